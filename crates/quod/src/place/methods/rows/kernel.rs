//! The search itself, which has no branch that depends on a board.
//!
//! Each row keeps a stack of partial boards. A pass gives every board of a batch a piece on its
//! lowest open square, and packs together the boards that have more to try, and the children
//! that have a square in each of the next two rows.

use std::cell::RefCell;

use super::rule::{Attacks, Masks, Rule, Single, State};
use crate::runtime::Simd;
use crate::{Budget, Result};

const BATCH: usize = 256;
/// A stack is drained below one batch before it gains another. A store writes a whole vector.
const CAPACITY: usize = 2 * BATCH + 16;
const PASSES_PER_CHECK: u64 = 1 << 12;

/// A row that still needs a piece.
#[derive(Clone, Copy)]
pub(super) struct Row {
    pub(super) free: u32,
    /// How many filled rows lie between this one and the next.
    pub(super) skipped: usize,
}

/// Masks that can be loaded, tested and packed.
trait Lanes: Masks {
    const WIDTH: usize;
    /// Which lanes to keep.
    type Choice: Copy;

    fn load(self, from: &[u32; CAPACITY], at: usize) -> Self::Mask;
    fn lowest_bit(self, a: Self::Mask) -> Self::Mask;
    /// The lanes in which no mask is zero, and how many they are.
    fn all_nonzero(self, masks: [Self::Mask; 3]) -> (Self::Choice, usize);
    /// Stores the chosen lanes side by side. What follows them is overwritten.
    fn pack(self, a: Self::Mask, choice: Self::Choice, to: &mut [u32; CAPACITY], at: usize);
}

impl Lanes for Single {
    const WIDTH: usize = 1;
    type Choice = ();

    #[inline(always)]
    fn load(self, from: &[u32; CAPACITY], at: usize) -> u32 {
        from[at]
    }

    #[inline(always)]
    fn lowest_bit(self, a: u32) -> u32 {
        a & a.wrapping_neg()
    }

    #[inline(always)]
    fn all_nonzero(self, [a, b, c]: [u32; 3]) -> ((), usize) {
        ((), usize::from(a.min(b).min(c) != 0))
    }

    #[inline(always)]
    fn pack(self, a: u32, (): (), to: &mut [u32; CAPACITY], at: usize) {
        to[at] = a;
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::__m256i;

    use bytemuck::cast;
    use pulp::x86::V3;

    use super::{CAPACITY, Lanes, Masks};

    /// For each set of lanes to drop, the others in order.
    static KEPT: [[u32; 8]; 256] = {
        let (mut table, mut at) = ([[0; 8]; 256], 0u32);
        while at < 256 * 8 {
            let (dropped, lane) = (at / 8, at % 8);
            table[dropped as usize][(!dropped & ((1 << lane) - 1)).count_ones() as usize] = lane;
            at += 1;
        }
        table
    };

    impl Masks for V3 {
        type Mask = __m256i;

        #[inline(always)]
        fn splat(self, mask: u32) -> __m256i {
            cast([mask; 8])
        }

        #[inline(always)]
        fn or(self, a: __m256i, b: __m256i) -> __m256i {
            self.avx2._mm256_or_si256(a, b)
        }

        #[inline(always)]
        fn without(self, a: __m256i, b: __m256i) -> __m256i {
            self.avx2._mm256_andnot_si256(b, a)
        }

        #[inline(always)]
        fn left(self, a: __m256i, places: u32) -> __m256i {
            self.avx2._mm256_sllv_epi32(a, Masks::splat(self, places))
        }

        #[inline(always)]
        fn right(self, a: __m256i, places: u32) -> __m256i {
            self.avx2._mm256_srlv_epi32(a, Masks::splat(self, places))
        }
    }

    impl Lanes for V3 {
        const WIDTH: usize = 8;
        type Choice = __m256i;

        #[inline(always)]
        fn load(self, from: &[u32; CAPACITY], at: usize) -> __m256i {
            bytemuck::pod_read_unaligned(bytemuck::cast_slice(&from[at..at + 8]))
        }

        #[inline(always)]
        fn lowest_bit(self, a: __m256i) -> __m256i {
            self.avx2._mm256_and_si256(a, self.avx2._mm256_sub_epi32(Masks::splat(self, 0), a))
        }

        #[inline(always)]
        fn all_nonzero(self, [a, b, c]: [__m256i; 3]) -> (__m256i, usize) {
            let least = self.avx2._mm256_min_epu32(self.avx2._mm256_min_epu32(a, b), c);
            let zero = self.avx2._mm256_cmpeq_epi32(least, Masks::splat(self, 0));
            let dropped = self.avx._mm256_movemask_ps(cast(zero)) as u8;
            (cast(KEPT[usize::from(dropped)]), dropped.count_zeros() as usize)
        }

        #[inline(always)]
        fn pack(self, a: __m256i, choice: __m256i, to: &mut [u32; CAPACITY], at: usize) {
            let packed: [u32; 8] = cast(self.avx2._mm256_permutevar8x32_epi32(a, choice));
            to[at..at + 8].copy_from_slice(&packed);
        }
    }
}

/// Partial boards that are filled down to one row.
#[derive(Clone)]
struct Stack {
    /// The squares of this row that are still to be tried.
    open: [u32; CAPACITY],
    states: State<[u32; CAPACITY]>,
    len: usize,
}

thread_local! {
    /// Tasks are many and short, so each thread keeps its stacks.
    static STACKS: RefCell<Vec<Stack>> = const { RefCell::new(Vec::new()) };
}

/// The ways to give each of `rows` a piece.
pub(super) fn count(rule: Rule, rows: &[Row], budget: &Budget) -> Result<u128> {
    let Some(first) = rows.first() else { return Ok(1) };
    if rows.iter().any(|row| row.free == 0) {
        return Ok(0);
    }
    let mut stacks = STACKS.take();
    if stacks.len() < rows.len() {
        stacks
            .resize(rows.len(), Stack { open: [0; CAPACITY], states: [[0; CAPACITY]; 5], len: 0 });
    }
    stacks.iter_mut().for_each(|stack| stack.len = 0);
    stacks[0].states.iter_mut().for_each(|masks| masks[0] = 0);
    (stacks[0].open[0], stacks[0].len) = (first.free, 1);
    let mut search = Search { rule, simd: budget.simd(), budget, passes: 0, found: 0 };
    let outcome = search.work(rows, &mut stacks, 1);
    STACKS.set(stacks);
    outcome.map(|()| search.found)
}

struct Search<'a> {
    rule: Rule,
    simd: Simd,
    budget: &'a Budget,
    passes: u64,
    found: u128,
}

impl Search<'_> {
    /// Works until every stack has fewer than `least` boards.
    fn work(&mut self, rows: &[Row], stacks: &mut [Stack], least: usize) -> Result<()> {
        let Some((stack, below)) = stacks.split_first_mut() else { return Ok(()) };
        if rows.len() == 1 {
            let last_pieces = stack.open[..stack.len].iter().map(|open| open.count_ones());
            self.found += u128::from(self.simd.vectorize(
                #[inline(always)]
                || last_pieces.sum::<u32>(),
            ));
            stack.len = 0;
            return Ok(());
        }
        while stack.len >= least {
            self.pass(rows, stack, &mut below[0]);
            if below[0].len >= BATCH {
                self.work(&rows[1..], below, BATCH)?;
            }
            self.passes += 1;
            if self.passes.is_multiple_of(PASSES_PER_CHECK) {
                self.budget.check()?;
            }
        }
        if least == 1 { self.work(&rows[1..], below, 1) } else { Ok(()) }
    }

    fn pass(&self, rows: &[Row], stack: &mut Stack, children: &mut Stack) {
        #[cfg(target_arch = "x86_64")]
        if let Some(token) = self.simd.avx2() {
            return token.vectorize(
                #[inline(always)]
                || specialise(token, self.rule, rows, stack, children),
            );
        }
        specialise(Single, self.rule, rows, stack, children);
    }
}

/// Makes the kind of attacks a constant, so that each gets a loop of its own.
#[inline(always)]
fn specialise<L: Lanes>(
    lanes: L,
    rule: Rule,
    rows: &[Row],
    stack: &mut Stack,
    children: &mut Stack,
) {
    let with = |attacks| Rule { attacks, ..rule };
    match rule.attacks {
        Attacks::Queen => pass(lanes, with(Attacks::Queen), rows, stack, children),
        Attacks::Amazon => pass(lanes, with(Attacks::Amazon), rows, stack, children),
        Attacks::WrappedQueen => pass(lanes, with(Attacks::WrappedQueen), rows, stack, children),
    }
}

#[inline(always)]
fn pass<L: Lanes>(lanes: L, rule: Rule, rows: &[Row], stack: &mut Stack, children: &mut Stack) {
    let (start, end) = (stack.len.saturating_sub(BATCH), stack.len);
    // Lanes past the end have nothing to try, and so vanish.
    stack.open[end..end + 8].fill(0);
    let (none, row, next) = (lanes.splat(0), rows[0], rows[1]);
    // Above the last row there is no row to look ahead to, and these masks leave a square open.
    let (ahead, heed) = rows.get(2).map_or((1, 0), |ahead| (ahead.free, u32::MAX));
    let (next_free, ahead_free, ignored) =
        (lanes.splat(next.free), lanes.splat(ahead), lanes.splat(!heed));
    let (mut kept, mut born) = (start, children.len);
    for at in (start..end).step_by(L::WIDTH) {
        let (open, mut state) = (lanes.load(&stack.open, at), [none; 5]);
        for (mask, stored) in state.iter_mut().zip(&stack.states).take(rule.masks()) {
            *mask = lanes.load(stored, at);
        }
        let piece = lanes.lowest_bit(open);
        let untried = lanes.without(open, piece);
        let mut child = rule.advance_in(lanes, state, piece);
        for _ in 0..row.skipped {
            child = rule.advance_in(lanes, child, none);
        }
        let mut later = rule.advance_in(lanes, child, none);
        for _ in 0..next.skipped {
            later = rule.advance_in(lanes, later, none);
        }
        let child_open = lanes.without(next_free, rule.attacked_in(lanes, &child));
        let later_open =
            lanes.or(lanes.without(ahead_free, rule.attacked_in(lanes, &later)), ignored);
        store(lanes, rule, lanes.all_nonzero([untried; 3]), untried, &state, stack, &mut kept);
        store(
            lanes,
            rule,
            lanes.all_nonzero([piece, child_open, later_open]),
            child_open,
            &child,
            children,
            &mut born,
        );
    }
    (stack.len, children.len) = (kept, born);
}

#[inline(always)]
fn store<L: Lanes>(
    lanes: L,
    rule: Rule,
    (choice, count): (L::Choice, usize),
    open: L::Mask,
    state: &State<L::Mask>,
    stack: &mut Stack,
    len: &mut usize,
) {
    lanes.pack(open, choice, &mut stack.open, *len);
    for (&mask, stored) in state.iter().zip(&mut stack.states).take(rule.masks()) {
        lanes.pack(mask, choice, stored, *len);
    }
    *len += count;
}
