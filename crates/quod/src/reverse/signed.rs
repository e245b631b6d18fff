//! A shortest sequence of reversals for a signed permutation.
//!
//! Hurdles go first. Then each reversal joins a pair v, v + 1 of opposite signs. When none is
//! left too early, steps are taken back until a pair that was never joined has opposite signs,
//! and the missing steps go in there (Tannier, Bergeron and Sagot). A reversal is one vectorised
//! pass, so the whole costs O(N²) with a small constant.

use super::Segment;
use super::hurdles::Breakpoints;
use crate::runtime::Simd;
use crate::{Budget, Result};

/// Pairs are scanned this many at a time.
const BLOCK: usize = 64;

pub(super) fn sort(mut values: Vec<i32>, budget: &Budget) -> Result<Vec<Segment>> {
    let mut segments = Vec::new();
    while let Some(segment) = Breakpoints::new(&values).clearing_reversal() {
        budget.check()?;
        segment.reverse(&mut values, true);
        segments.push(segment);
    }
    let mut starts = Starts::new(&values, budget.simd());
    let pairs = joining_order(starts.clone(), budget)?;
    for (done, &pair) in pairs.iter().enumerate() {
        budget.advance(done as u64, pairs.len() as u64)?;
        let gaps = starts.gaps(pair);
        starts.reverse(gaps);
        segments.push(Segment { first: gaps.0 as usize - 1, last: gaps.1 as usize - 2 });
    }
    Ok(segments)
}

/// The pairs to join, for a permutation without hurdles. Pair v is the values v and v + 1.
fn joining_order(mut starts: Starts, budget: &Budget) -> Result<Vec<usize>> {
    let pairs = starts.sides.len() - 1;
    let mut waiting = vec![1; pairs];
    let (mut front, mut back, mut cursor) = (Vec::new(), Vec::new(), 0);
    loop {
        while let Some(pair) = starts.find_opposed(&waiting, cursor) {
            budget.advance((front.len() + back.len()) as u64, pairs as u64)?;
            let gaps = starts.gaps(pair);
            starts.reverse(gaps);
            front.push((pair, gaps));
            (waiting[pair], cursor) = (0, pair);
        }
        for (pair, waits) in waiting.iter_mut().enumerate() {
            let (a, b) = starts.gaps(pair);
            *waits &= u32::from(a != b);
        }
        // The steps that go in must leave the later ones possible; at most their last does not.
        if back.last().is_some_and(|&next| !starts.is_opposed(next))
            && let Some((_, gaps)) = front.pop()
        {
            starts.reverse(gaps);
        }
        if !waiting.contains(&1) {
            return Ok(front
                .into_iter()
                .map(|(pair, _)| pair)
                .chain(back.into_iter().rev())
                .collect());
        }
        while starts.find_opposed(&waiting, cursor).is_none() {
            budget.check()?;
            let (pair, gaps) =
                front.pop().expect("without hurdles, a waiting pair was once opposed");
            starts.reverse(gaps);
            back.push(pair);
        }
    }
}

/// Where each of 0..N + 1 starts: twice its position, plus 1 if it is negative.
#[derive(Clone)]
struct Starts {
    sides: Vec<u32>,
    simd: Simd,
}

impl Starts {
    fn new(values: &[i32], simd: Simd) -> Self {
        let mut sides = vec![0; values.len() + 2];
        for (position, value) in (1..).zip(values.iter().copied().chain([values.len() as i32 + 1]))
        {
            sides[value.unsigned_abs() as usize] = 2 * position + u32::from(value < 0);
        }
        Self { sides, simd }
    }

    fn is_opposed(&self, pair: usize) -> bool {
        (self.sides[pair] ^ self.sides[pair + 1]) & 1 == 1
    }

    /// The gaps where the pair's smaller value ends and its larger one starts, left one first.
    fn gaps(&self, pair: usize) -> (u32, u32) {
        let (a, b) = ((self.sides[pair] ^ 1).div_ceil(2), self.sides[pair + 1].div_ceil(2));
        (a.min(b), a.max(b))
    }

    fn reverse(&mut self, (left, right): (u32, u32)) {
        let (first, width, mirror) = (2 * left, 2 * (right - left), 2 * (left + right) - 1);
        let sides = &mut self.sides[..];
        self.simd.vectorize(
            #[inline(always)]
            move || {
                for side in sides {
                    let inside = side.wrapping_sub(first) < width;
                    *side = if inside { mirror.wrapping_sub(*side) } else { *side };
                }
            },
        );
    }

    /// A waiting pair of opposite signs, looking from `cursor` on and then from the start.
    fn find_opposed(&self, waiting: &[u32], cursor: usize) -> Option<usize> {
        let from = cursor - cursor % BLOCK;
        (from..waiting.len()).step_by(BLOCK).chain((0..from).step_by(BLOCK)).find_map(|start| {
            let end = waiting.len().min(start + BLOCK);
            let signs = self.sides[start..].iter().zip(&self.sides[start + 1..]);
            let mut marks =
                waiting[start..end].iter().zip(signs).map(|(waits, (a, b))| waits & (a ^ b));
            if marks.clone().fold(0, |any, mark| any | mark) == 0 {
                return None;
            }
            marks.position(|mark| mark == 1).map(|at| start + at)
        })
    }
}
