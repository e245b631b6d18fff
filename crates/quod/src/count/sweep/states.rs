//! The sorted states of a sweep, and one pass over them.
//!
//! A key has a bit for each square of the window, the oldest lowest. A piece is counted when its
//! square leaves. Every subset of a key is a key, so an odd key follows its even partner, and
//! dropping the oldest square joins neighbours. The new square is the top bit, so the successors
//! that leave it empty, followed by those that take it, are sorted again. Nothing is hashed.

use rayon::prelude::*;

use super::values::{Join, Layout, WithJoin};
use crate::count::tally::Tally;
use crate::{Budget, Result};

/// The states that are sifted at a time, so that their indices stay in the first-level cache.
const BLOCK: usize = 256;
/// The words in a thread's share of a pass.
const CHUNK_WORDS: usize = 1 << 15;
const MAX_CHUNKS_PER_THREAD: usize = 64;

/// The oldest square leaves the window, or a new one enters it, or both.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pass {
    /// 1 if the oldest square leaves, else 0.
    pub(super) drops: u64,
    /// The new square's bit in the new keys, or 0 if there is none.
    pub(super) bit: u64,
    /// The bits of the old keys that attack the new square.
    pub(super) attackers: u64,
    /// The new square stays empty in a key with this many pieces.
    pub(super) cap: u64,
}

impl Pass {
    /// Whether a key leads its successor with the new square empty, and that with it taken.
    #[inline(always)]
    fn leads<const CAPPED: bool>(self, key: u64) -> (bool, bool) {
        let room = !CAPPED || u64::from(key.count_ones()) < self.cap;
        (key & self.drops == 0, (key & (self.drops | self.attackers) == 0) & room & (self.bit != 0))
    }

    fn is_capped(self) -> bool {
        self.cap <= u64::from(self.bit.trailing_zeros())
    }

    #[inline(always)]
    fn successors<const CAPPED: bool>(self, keys: &[u64]) -> [usize; 2] {
        keys.iter().fold([0, 0], |[empty, taken], &key| {
            let leads = self.leads::<CAPPED>(key);
            [empty + usize::from(leads.0), taken + usize::from(leads.1)]
        })
    }
}

/// Keys with their values. Both go on past `len` with at least one spare state, whose key is even.
#[derive(Default)]
struct Buffer {
    keys: Vec<u64>,
    values: Vec<u64>,
}

pub(super) struct States {
    len: usize,
    layout: Layout,
    /// The top limbs that the last pass reported.
    high: u64,
    now: Buffer,
    next: Buffer,
}

impl States {
    /// The empty window, with its one placement.
    pub(super) fn new(layout: Layout) -> Self {
        let now = Buffer { keys: vec![0; 2], values: layout.one().repeat(2) };
        Self { len: 1, layout, high: 0, now, next: Buffer::default() }
    }

    pub(super) fn words(&self) -> usize {
        self.len * (1 + self.layout.width())
    }

    pub(super) fn layout(&self) -> Layout {
        self.layout
    }

    pub(super) fn keys(&self) -> &[u64] {
        &self.now.keys[..self.len]
    }

    pub(super) fn value(&self, index: usize) -> &[u64] {
        &self.now.values[index * self.layout.width()..][..self.layout.width()]
    }

    /// The value of the empty window.
    pub(super) fn tally(&self) -> Tally {
        self.layout.read(self.value(0))
    }

    fn make_room(&mut self, len: usize, width: usize, budget: &Budget) -> Result<()> {
        let (keys, values) = (len + 1, (len + 1) * width);
        if self.next.keys.len() < keys || self.next.values.len() < values {
            budget.reserve(8.0 * (self.words() + keys + values) as f64, "this sweep")?;
        }
        for (words, needed) in [(&mut self.next.keys, keys), (&mut self.next.values, values)] {
            if words.len() < needed {
                // Growing in place keeps the pages that are already mapped.
                words.reserve_exact(needed - words.len());
                words.resize(needed, 0);
            }
        }
        Ok(())
    }

    fn widen(&mut self, budget: &Budget) -> Result<()> {
        let (layout, width) = (self.layout, self.layout.width());
        let wider = layout.widened(self.value(0), self.high);
        if wider != layout {
            self.make_room(self.len, wider.width(), budget)?;
            let targets = self.next.values.chunks_mut(wider.width());
            for (value, out) in self.now.values.chunks(width).zip(targets).take(self.len + 1) {
                layout.convert(value, wider, out);
            }
            std::mem::swap(&mut self.now.values, &mut self.next.values);
            (self.layout, self.high) = (wider, 0);
        }
        Ok(())
    }

    /// With more than one thread, the caller must be inside `budget.parallel`.
    pub(super) fn advance(&mut self, pass: Pass, threads: usize, budget: &Budget) -> Result<()> {
        self.widen(budget)?;
        let (simd, width) = (budget.simd(), self.layout.width());
        let chunks = (self.words() / CHUNK_WORDS).clamp(1, MAX_CHUNKS_PER_THREAD * threads);
        let (chunk, shared) = (self.len.div_ceil(chunks), threads > 1 && chunks > 1);
        let count = |keys: &[u64]| {
            simd.vectorize(
                #[inline(always)]
                || match pass.is_capped() {
                    true => pass.successors::<true>(keys),
                    false => pass.successors::<false>(keys),
                },
            )
        };
        let keys = &self.now.keys[..self.len];
        let sizes: Vec<[usize; 2]> = match shared {
            true => keys.par_chunks(chunk).map(count).collect(),
            false => keys.chunks(chunk).map(count).collect(),
        };
        let [empties, takens] =
            [0, 1].map(|side| sizes.iter().map(|size| size[side]).sum::<usize>());
        self.make_room(empties + takens, width, budget)?;
        self.next.keys[empties + takens] = 0;

        let mut rest = Target { keys: &mut self.next.keys, values: &mut self.next.values };
        let mut rest = [rest.split_off(empties, width), rest];
        let (now, len, layout) = (&self.now, self.len, self.layout);
        let shares = sizes.iter().enumerate().map(|(index, size)| Share {
            pass,
            budget,
            len: chunk.min(len - index * chunk),
            keys: &now.keys[index * chunk..],
            values: &now.values[index * chunk * width..],
            targets: [0, 1].map(|side| rest[side].split_off(size[side], width)),
        });
        let run = |share: Share<'_>| {
            if chunks > MAX_CHUNKS_PER_THREAD / 2 {
                budget.check()?;
            }
            Ok(layout.dispatch(share))
        };
        let highs: Result<Vec<u64>> = match shared {
            true => shares.collect::<Vec<_>>().into_par_iter().map(run).collect(),
            false => shares.map(run).collect(),
        };
        self.high = highs?.into_iter().max().unwrap_or(0);
        self.len = empties + takens;
        std::mem::swap(&mut self.now, &mut self.next);
        Ok(())
    }

    /// Little-endian words: the passes done, the sizes, the keys and the values.
    pub(super) fn encode(&self, passes: usize) -> Vec<u8> {
        let Layout { terms, limbs, .. } = self.layout;
        let head = [passes as u64, self.len as u64, terms as u64, limbs as u64, self.high];
        let values = &self.now.values[..self.len * self.layout.width()];
        let mut bytes = Vec::with_capacity(8 * (head.len() + self.words()));
        for words in [&head, &self.now.keys[..self.len], values] {
            bytes.extend(words.iter().flat_map(|word| word.to_le_bytes()));
        }
        bytes
    }

    pub(super) fn decode(layout: Layout, bytes: &[u8]) -> Option<(usize, Self)> {
        let mut words = bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word));
        let mut size = || u32::try_from(words.next()?).ok().map(|size| size as usize);
        let (passes, len) = (size()?, size()?);
        let (layout, high) = (Layout { terms: size()?, limbs: size()?, ..layout }, words.next()?);
        if len == 0 || Some(words.len()) != len.checked_mul(1 + layout.width()) {
            return None;
        }
        let (mut keys, mut values): (Vec<_>, Vec<_>) =
            (words.by_ref().take(len).collect(), words.collect());
        if !layout.admits(&values, high) {
            return None;
        }
        keys.push(0);
        values.extend(layout.one());
        let now = Buffer { keys, values };
        Some((passes, Self { len, layout, high, now, next: Buffer::default() }))
    }
}

/// Where successors go.
struct Target<'a> {
    keys: &'a mut [u64],
    values: &'a mut [u64],
}

impl Target<'_> {
    #[inline(always)]
    fn split_off(&mut self, states: usize, width: usize) -> Self {
        let (keys, later_keys) = std::mem::take(&mut self.keys).split_at_mut(states);
        let (values, later_values) = std::mem::take(&mut self.values).split_at_mut(states * width);
        *self = Self { keys: later_keys, values: later_values };
        Self { keys, values }
    }
}

/// A run of `len` states, and the room for exactly their successors.
struct Share<'a> {
    pass: Pass,
    budget: &'a Budget,
    len: usize,
    keys: &'a [u64],
    values: &'a [u64],
    targets: [Target<'a>; 2],
}

impl WithJoin for Share<'_> {
    fn run(self, join: impl Join) -> u64 {
        self.budget.simd().vectorize_widest(
            #[inline(always)]
            || self.fill(join),
        )
    }
}

impl Share<'_> {
    #[inline(always)]
    fn fill(mut self, join: impl Join) -> u64 {
        let (pass, width, mut high) = (self.pass, join.width(), 0);
        let mut leaders = [[0u8; BLOCK]; 2];
        for start in (0..self.len).step_by(BLOCK) {
            let block = &self.keys[start..self.len.min(start + BLOCK)];
            let found = match pass.is_capped() {
                true => sift::<true>(pass, block, &mut leaders),
                false => sift::<false>(pass, block, &mut leaders),
            };
            let (keys, values) = (&self.keys[start..], &self.values[start * width..]);
            for side in 0..2 {
                let target = self.targets[side].split_off(found[side], width);
                let (bit, joins) =
                    [(0, pass.drops), (pass.bit, pass.drops & !pass.attackers)][side];
                let leaders = &leaders[side][..found[side]];
                high |= gather(join, leaders, keys, values, (pass.drops, bit, joins), target);
            }
        }
        high
    }
}

/// Lists the keys that lead a successor of each kind, without a branch.
#[inline(always)]
fn sift<const CAPPED: bool>(
    pass: Pass,
    keys: &[u64],
    leaders: &mut [[u8; BLOCK]; 2],
) -> [usize; 2] {
    let (mut empties, mut takens) = (0, 0);
    for (index, &key) in keys.iter().enumerate() {
        let (empty, taken) = pass.leads::<CAPPED>(key);
        leaders[0][empties % BLOCK] = index as u8;
        leaders[1][takens % BLOCK] = index as u8;
        empties += usize::from(empty);
        takens += usize::from(taken);
    }
    [empties, takens]
}

#[inline(always)]
fn gather(
    join: impl Join,
    leaders: &[u8],
    keys: &[u64],
    values: &[u64],
    (drops, bit, joins): (u64, u64, u64),
    target: Target<'_>,
) -> u64 {
    let (width, mut high) = (join.width(), 0);
    let outs = target.keys.iter_mut().zip(target.values.chunks_exact_mut(width));
    for (&leader, (key, out)) in leaders.iter().zip(outs) {
        let pair = &keys[usize::from(leader)..][..2];
        let (empty, taken) = values[usize::from(leader) * width..][..2 * width].split_at(width);
        *key = pair[0] >> drops | bit;
        high |= join.join(out, empty, taken, (pair[1] & joins).wrapping_neg());
    }
    high
}
