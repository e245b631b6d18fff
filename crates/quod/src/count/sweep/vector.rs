//! The pass of a total, with a state in each vector lane.
//!
//! The values of `LANES` states fill `LIMBS` vectors. Each is added to its partners' values, which
//! lie one state further on, and the lanes that lead a successor are packed side by side. A top
//! limb never carries, so carries may pass from word to word without regard to the states.

use bytemuck::{Pod, cast};

use super::pass::{Pass, Share, Target};
use super::values::{LIMB, LIMB_BITS, Layout};
use crate::count::tally::Want;
use crate::runtime::lanes::words::{self, Choice, Kernel, Words};

/// Does a share, and returns what is left of it: its last few states, or all if vectors do not pay.
pub(super) fn advance(share: Share<'_>, layout: Layout) -> Share<'_> {
    if layout.want != Want::Total {
        return share;
    }
    words::dispatch(share.budget.simd(), Sums { share, layout }).share
}

struct Sums<'a> {
    share: Share<'a>,
    layout: Layout,
}

impl Kernel for Sums<'_> {
    #[inline(always)]
    fn run<const LANES: usize>(mut self, words: impl Words<LANES>) -> Self {
        let share = &mut self.share;
        match (self.layout.modulus, self.layout.limbs) {
            (Some(modulus), _) => fill::<LANES, 1, _>(share, Some(modulus.get()), words),
            (None, 1) => fill::<LANES, 1, _>(share, None, words),
            (None, 2) => fill::<LANES, 2, _>(share, None, words),
            (None, 3) => fill::<LANES, 3, _>(share, None, words),
            // A value that fills a vector gains nothing.
            (None, limbs) if limbs >= LANES => {}
            (None, 4) => fill::<LANES, 4, _>(share, None, words),
            (None, 5) => fill::<LANES, 5, _>(share, None, words),
            _ => {}
        }
        self
    }
}

#[inline(always)]
fn fill<const LANES: usize, const LIMBS: usize, W: Words<LANES>>(
    share: &mut Share<'_>,
    modulus: Option<u64>,
    words: W,
) {
    let (pass, done) = (share.pass, share.len / LANES * LANES);
    for (target, (bit, attackers)) in
        share.targets.iter_mut().zip([(0, 0), (pass.bit, pass.attackers)])
    {
        let mut side = Side {
            pass: Pass { bit, attackers, ..pass },
            modulus,
            keys: &share.keys[..=done],
            values: &share.values[..(done + 1) * LIMBS],
        };
        let room = target.keys.len();
        let filled = side.write::<LANES, LIMBS, W>(words, target, room.saturating_sub(LANES));
        target.split_off(filled, LIMBS);
        // A whole vector would now reach into another share's room, so the last go by a detour.
        let (mut keys, mut values) = ([[0; LANES]; 2], [[[0; LANES]; LIMBS]; 2]);
        let (keys, values) =
            (keys.as_flattened_mut(), values.as_flattened_mut().as_flattened_mut());
        let wanted = LANES.min(room - filled);
        let filled = side.write::<LANES, LIMBS, W>(words, &mut Target { keys, values }, wanted);
        let last = target.split_off(filled, LIMBS);
        last.keys.copy_from_slice(&keys[..filled]);
        last.values.copy_from_slice(&values[..filled * LIMBS]);
    }
    share.len -= done;
    (share.keys, share.values) = (&share.keys[done..], &share.values[done * LIMBS..]);
}

/// The states whose successors of one kind are still to be written, and one spare state.
struct Side<'a> {
    /// For the successors that leave the new square empty, it has no bit and no attackers.
    pass: Pass,
    modulus: Option<u64>,
    keys: &'a [u64],
    values: &'a [u64],
}

impl Side<'_> {
    /// Writes successors until they are `enough`, and says how many. There must be room for a
    /// vector more.
    #[inline(always)]
    fn write<const LANES: usize, const LIMBS: usize, W: Words<LANES>>(
        &mut self,
        words: W,
        target: &mut Target<'_>,
        enough: usize,
    ) -> usize {
        let Pass { drops, bit, attackers, .. } = self.pass;
        // Where the oldest square attacks the new one, no partner joins.
        let (hindrances, joining) =
            (cast([drops | attackers; LANES]), cast([drops & !attackers; LANES]));
        let (drops, bit) = (cast([drops; LANES]), cast([bit; LANES]));
        let (mut keys, mut values, mut filled) = (self.keys, self.values, 0);
        while filled < enough && keys.len() > LANES {
            let (own, read) = (load(keys, 0), &values[..(LANES + 1) * LIMBS]);
            let leaders = words.disjoint(own, hindrances);
            let joins = spread::<LIMBS>(!words.disjoint(load(keys, 1), joining));
            let (limbs, mut below) = (spread::<LIMBS>(leaders), cast([0u64; LANES]));
            let room = &mut target.values[filled * LIMBS..][..LANES * LIMBS];
            for first in (0..LIMBS).map(|part| part * LANES) {
                let partners = words.keep(load(read, first + LIMBS), (joins >> first) as Choice);
                let sums = words.add(load(read, first), partners);
                let sums = match self.modulus {
                    Some(modulus) => reduce(words, sums, modulus),
                    None if LIMBS == 1 => sums,
                    None => carry(words, std::mem::replace(&mut below, sums), sums),
                };
                let place = (limbs % (1 << first)).count_ones() as usize;
                store(words.pack(sums, (limbs >> first) as Choice), room, place);
            }
            let successors = words.add(words.shift_right(own, drops), bit);
            store(words.pack(successors, leaders), target.keys, filled);
            filled += leaders.count_ones() as usize;
            (keys, values) = (&keys[LANES..], &values[LANES * LIMBS..]);
        }
        (self.keys, self.values) = (keys, values);
        filled
    }
}

/// Takes the modulus, which is at most 2⁶³, from the sums that exceed it.
#[inline(always)]
fn reduce<const LANES: usize, W: Words<LANES>>(
    words: W,
    sums: W::Vector,
    modulus: u64,
) -> W::Vector {
    let modulus = cast([modulus; LANES]);
    let fitting = words.disjoint(words.sub(modulus, sums), cast([1u64 << 63; LANES]));
    words.sub(sums, words.keep(modulus, !fitting))
}

/// Passes each carry on by one limb. `below` holds the sums of the vector before.
#[inline(always)]
fn carry<const LANES: usize, W: Words<LANES>>(
    words: W,
    below: W::Vector,
    sums: W::Vector,
) -> W::Vector {
    let carries = words.shift_right(words.slide(below, sums), cast([LIMB_BITS as u64; LANES]));
    words.add(words.and(sums, cast([LIMB; LANES])), carries)
}

/// Repeats each state's bit for each of its limbs.
#[inline(always)]
fn spread<const LIMBS: usize>(states: Choice) -> u64 {
    let table: &[u64; 256] = &const {
        let (mut table, mut states) = ([0; 256], 1);
        while states < 256 {
            table[states] = table[states / 2] << LIMBS | (states as u64 % 2 * ((1 << LIMBS) - 1));
            states += 1;
        }
        table
    };
    if LIMBS == 1 { states.into() } else { table[usize::from(states)] }
}

#[inline(always)]
fn load<Vector: Pod>(words: &[u64], at: usize) -> Vector {
    bytemuck::pod_read_unaligned(&bytemuck::cast_slice(&words[at..])[..size_of::<Vector>()])
}

#[inline(always)]
fn store<Vector: Pod>(vector: Vector, words: &mut [u64], at: usize) {
    let room = &mut bytemuck::cast_slice_mut(&mut words[at..])[..size_of::<Vector>()];
    room.copy_from_slice(bytemuck::bytes_of(&vector));
}
