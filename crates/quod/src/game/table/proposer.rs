//! For each new heap, the least common value that none of a fixed list of moves reaches.
//!
//! For a rule without splits that is the heap's value. In a sparse space it is a proposal.
//! A move of distance d can be applied to d heaps at once, so the moves are sorted by distance:
//! the far ones are applied a block ahead on other threads, the middle ones a run or a step at a
//! time, and only the nearest heap by heap. A far move costs one vector load per 256 / planes heaps.

use rayon::prelude::*;

use super::classes::Classes;
use super::planes::{Groups, Planes, RUN, Reached, Tap};
use crate::runtime::Simd;
use crate::{Budget, Result};

const STEP: usize = 32;
const MAX_BLOCK: usize = 1 << 12;
/// Longer moves are applied heap by heap, which bounds the size of the planes.
const MAX_PLANE_DISTANCE: usize = 1 << 22;
/// Far moves times planes: from here on, a block takes longer than waking a thread.
const LEAST_SHARED_WORK: usize = 1000;
/// The planes cover all but one in `SAMPLE_MISSES` of the last `SAMPLE` values.
const SAMPLE: usize = 512;
const SAMPLE_MISSES: usize = 200;

pub(super) struct Proposer {
    classes: Classes,
    /// The least heap that a move may leave.
    lowest: usize,
    near: Planes,
    far: Planes,
}

/// The moves, sorted by how they are applied.
struct Plan<'a> {
    classes: Classes,
    lowest: usize,
    block: usize,
    all: &'a [Tap],
    by_heap: Vec<Tap>,
    distant: Vec<Tap>,
    by_step: Groups,
    by_run: Groups,
    far: Groups,
    /// The symbols that are not common, on a run of heaps.
    blank: Reached,
    values: Vec<u32>,
    simd: Simd,
}

impl Proposer {
    pub(super) fn new(classes: Classes, lowest: usize) -> Self {
        Self {
            classes,
            lowest,
            near: Planes::new(classes, lowest),
            far: Planes::new(classes, lowest),
        }
    }

    /// Drops the heaps from `first` on, which the last call proposed.
    pub(super) fn forget(&mut self, first: usize) {
        self.near.forget(first);
        self.far.forget(first);
    }

    /// Appends proposals up to `end`, or until one reaches `bound`, a power of two above all values.
    /// `takes` are at most `RUN`, and may reach a common value from a rare heap.
    /// `taps` are sorted, and there are more than `RUN` values already.
    pub(super) fn propose(
        &mut self,
        takes: &[u64],
        taps: &[Tap],
        values: &mut Vec<u32>,
        (end, bound): (usize, usize),
        budget: &Budget,
    ) -> Result<()> {
        let mut plan = Plan::new(self.classes, self.lowest, taps, values, budget);
        plan.by_heap.extend(takes.iter().map(|&taken| Tap { beside: 0, distance: taken as u32 }));
        let (near, far, block) = (&mut self.near, &mut self.far, plan.block);
        near.cover(values.len(), 2 * block, end + block, budget)?;
        far.cover(values.len(), plan.far.longest(), end + 2 * block, budget)?;
        let has_far = plan.far.len() > 0;
        let shared = plan.far.len() * plan.blank.len() >= LEAST_SHARED_WORK && budget.threads() > 1;
        let mut marks = vec![0; bound];
        let mut now = vec![plan.blank.clone(); block / RUN];
        let mut next = now.clone();
        let mut work = || {
            let mut first = values.len();
            plan.simd.vectorize(
                #[inline(always)]
                || far.record(values),
            );
            plan.look_far(far, first..end, &mut now, shared);
            while first < end && values.len() == first {
                if has_far {
                    plan.simd.vectorize(
                        #[inline(always)]
                        || far.record(values),
                    );
                }
                let mut fill = || plan.fill_block(near, &mut now, &mut marks, values, end);
                let mut look = || plan.look_far(far, first + block..end, &mut next, shared);
                let (fits, ()) = if shared { rayon::join(fill, look) } else { (fill(), look()) };
                if !fits {
                    break;
                }
                std::mem::swap(&mut now, &mut next);
                first += block;
            }
        };
        if shared {
            budget.parallel(work)
        } else {
            work()
        }
        Ok(())
    }
}

impl<'a> Plan<'a> {
    fn new(
        classes: Classes,
        lowest: usize,
        all: &'a [Tap],
        values: &[u32],
        budget: &Budget,
    ) -> Self {
        let mut recent = values[values.len().saturating_sub(SAMPLE)..].to_vec();
        let high = recent.len() - 1 - recent.len() / SAMPLE_MISSES;
        let planes = classes.symbol(*recent.select_nth_unstable(high).1) / 8 + 1;
        let rare = |plane: usize, heap: usize| {
            (0..8).fold(0, |bits, bit| {
                bits | u8::from(!classes.is_common(classes.value(8 * plane + bit), heap)) << bit
            })
        };
        let blank = (0..planes).map(|plane| {
            let pattern = [rare(plane, values.len()), rare(plane, values.len() + 1)];
            std::array::from_fn(|offset| pattern[offset % 2])
        });
        // Longer blocks mean fewer meetings of the threads, but more moves that one thread applies.
        let mut block = RUN * (2 * budget.threads()).clamp(4, 16);
        let nearer =
            |distance: usize| all.iter().filter(|tap| (tap.distance as usize) < distance).count();
        while block < MAX_BLOCK && 6 * nearer(4 * block) < all.len() {
            block *= 2;
        }
        let mut plan = Self {
            classes,
            lowest,
            block,
            all,
            by_heap: Vec::new(),
            distant: Vec::new(),
            by_step: Groups::default(),
            by_run: Groups::default(),
            far: Groups::default(),
            blank: blank.collect(),
            values: (0..8 * planes).map(|symbol| classes.value(symbol)).collect(),
            simd: budget.simd(),
        };
        let limits = [STEP, RUN, 2 * plan.block, MAX_PLANE_DISTANCE];
        let level = |tap: &Tap| limits.partition_point(|&limit| limit <= tap.distance as usize);
        for taps in all.chunk_by(|a, b| a.beside == b.beside && level(a) == level(b)) {
            // A group has a fixed cost on each plane, of about ten moves' worth.
            let pays = |heaps: usize| {
                2 * heaps * taps.len() > planes * (10 + taps.len()) * heaps.div_ceil(64)
            };
            match level(&taps[0]) {
                1 if pays(STEP) => plan.by_step.push(classes, taps),
                0 | 1 => plan.by_heap.extend(taps),
                2 if pays(RUN) => plan.by_run.push(classes, taps),
                3 if pays(RUN) => plan.far.push(classes, taps),
                _ => plan.distant.extend(taps),
            }
        }
        plan
    }

    /// Starts the runs of the block at the front of `heaps` with what the far moves reach.
    fn look_far(
        &self,
        far: &Planes,
        heaps: std::ops::Range<usize>,
        runs: &mut [Reached],
        shared: bool,
    ) {
        let look = |(run, reached): (usize, &mut Reached)| {
            if run * RUN < heaps.len() {
                reached.copy_from_slice(&self.blank);
                far.apply::<{ RUN / 8 }>(
                    &self.far,
                    heaps.start + run * RUN,
                    (reached, 0),
                    self.simd,
                );
            }
        };
        if shared {
            runs.par_iter_mut().enumerate().for_each(look);
        } else {
            runs.iter_mut().enumerate().for_each(look);
        }
    }

    /// Appends the proposals of one block. False if one is too large for `marks`.
    fn fill_block(
        &self,
        near: &mut Planes,
        runs: &mut [Reached],
        marks: &mut [u32],
        values: &mut Vec<u32>,
        end: usize,
    ) -> bool {
        self.simd.vectorize(
            #[inline(always)]
            || {
                let mut free = vec![[0_u64; STEP]; self.blank.len().div_ceil(8)];
                for reached in runs {
                    for offset in (0..RUN).step_by(STEP) {
                        let first = values.len();
                        near.record(values);
                        if offset == 0 {
                            near.apply::<{ RUN / 8 }>(&self.by_run, first, (reached, 0), self.simd);
                        }
                        near.apply::<{ STEP / 8 }>(
                            &self.by_step,
                            first,
                            (reached, offset),
                            self.simd,
                        );
                        transpose(reached, offset, &mut free);
                        for lane in 0..STEP.min(end - first) {
                            let value = self.least_free(&free, lane, marks, values);
                            values.push(value);
                            if value as usize >= marks.len() {
                                return false;
                            }
                        }
                        if values.len() == end {
                            return true;
                        }
                    }
                }
                true
            },
        )
    }

    /// The proposal for the next heap. `marks` holds, for each value, the last heap that reached it.
    #[inline(always)]
    fn least_free(
        &self,
        free: &[[u64; STEP]],
        lane: usize,
        marks: &mut [u32],
        values: &[u32],
    ) -> u32 {
        let heap = values.len();
        let (window, all_bits) = (values.last_chunk::<RUN>().unwrap_or(&[0; RUN]), marks.len() - 1);
        let marks = &mut marks[..=all_bits];
        for tap in &self.by_heap {
            let left = window[tap.distance.wrapping_neg() as usize % RUN];
            marks[(left ^ tap.beside) as usize & all_bits] = heap as u32;
        }
        self.mark(&self.distant, marks, values);
        for (word, lanes) in free.iter().enumerate() {
            let mut bits = lanes[lane];
            while bits != 0 {
                let value = self.values[64 * word + bits.trailing_zeros() as usize];
                if marks.get(value as usize) != Some(&(heap as u32)) {
                    return value;
                }
                bits &= bits - 1;
            }
        }
        self.beyond_the_planes(marks, values)
    }

    #[inline(always)]
    fn mark(&self, taps: &[Tap], marks: &mut [u32], values: &[u32]) {
        let heap = values.len();
        for tap in taps.iter().filter(|tap| tap.distance as usize + self.lowest <= heap) {
            marks[(values[heap - tap.distance as usize] ^ tap.beside) as usize] = heap as u32;
        }
    }

    #[cold]
    fn beyond_the_planes(&self, marks: &mut [u32], values: &[u32]) -> u32 {
        let (heap, mut value) = (values.len(), 0);
        self.mark(self.all, marks, values);
        while marks.get(value as usize) == Some(&(heap as u32))
            || !self.classes.is_common(value, heap)
        {
            value += 1;
        }
        value
    }
}

/// Turns a step of the planes into words of 64 symbols a heap, in which a bit is set if it is free.
#[inline(always)]
fn transpose(reached: &[[u8; RUN]], offset: usize, free: &mut [[u64; STEP]]) {
    for (planes, lanes) in reached.chunks(8).zip(free) {
        let mut words = [0; STEP];
        for (index, plane) in planes.iter().enumerate() {
            for (word, byte) in words.iter_mut().zip(&plane[offset..][..STEP]) {
                *word |= u64::from(!byte) << (8 * index);
            }
        }
        *lanes = words;
    }
}
