//! A stack of pancakes on its plate, and its gaps.

/// The values from the top down, and then the plate, N + 1. If the stack is `BURNT`, a negative
/// value lies burnt side up.
#[derive(Clone)]
pub(super) struct Stack<const BURNT: bool>(Vec<i32>);

impl<const BURNT: bool> Stack<BURNT> {
    /// `values` is an order of 1..N.
    pub(super) fn new(values: &[i32]) -> Self {
        Self(values.iter().copied().chain([values.len() as i32 + 1]).collect())
    }

    /// How many pancakes there are.
    #[inline(always)]
    pub(super) fn height(&self) -> usize {
        self.0.len() - 1
    }

    #[inline(always)]
    pub(super) fn at(&self, position: usize) -> i32 {
        self.0[position]
    }

    /// Whether `upper` lies on `lower` as in the sorted stack, or in that turned over.
    #[inline(always)]
    fn fits(upper: i32, lower: i32) -> bool {
        lower == upper + 1 || (!BURNT && lower == upper - 1)
    }

    #[inline(always)]
    fn turned(value: i32) -> i32 {
        if BURNT { -value } else { value }
    }

    /// Whether there is a gap under the top `count` pancakes.
    #[inline(always)]
    pub(super) fn has_gap(&self, count: usize) -> bool {
        !Self::fits(self.0[count - 1], self.0[count])
    }

    /// Only the sorted stack has none.
    pub(super) fn gaps(&self) -> usize {
        (1..=self.height()).filter(|&count| self.has_gap(count)).count()
    }

    /// How far flipping `count` pancakes falls short of closing a gap: 0, 1, or 2 if it opens one.
    #[inline(always)]
    pub(super) fn waste(&self, count: usize) -> usize {
        let leaves_gap = !Self::fits(Self::turned(self.0[0]), self.0[count]);
        usize::from(!self.has_gap(count)) + usize::from(leaves_gap)
    }

    /// The flips that close a gap. They put the top pancake on a neighbour in size, so there are
    /// at most two.
    #[inline(always)]
    pub(super) fn closing_flips(&self) -> [Option<usize>; 2] {
        let onto = |lower: i32| {
            // With no early exit, this vectorises.
            let places =
                self.0.iter().zip(0u32..).map(|(&value, at)| if value == lower { at } else { 0 });
            let count = places.fold(0, |found, at| found | at) as usize;
            (count > 0 && self.has_gap(count)).then_some(count)
        };
        let top = Self::turned(self.0[0]);
        [onto(top + 1), if BURNT { None } else { onto(top - 1) }]
    }

    /// Writes where each pancake lies, by its size. There is none of size 0.
    #[inline(always)]
    pub(super) fn locate(&self, positions: &mut Vec<u32>) {
        positions.clear();
        positions.resize(self.0.len() + 1, 0);
        for (&value, position) in self.0.iter().zip(0..) {
            positions[value.unsigned_abs() as usize] = position;
        }
    }

    /// False if no flip closes a gap after flipping `count` pancakes, but perhaps that one again.
    /// It takes constant time, given the `positions` from [`locate`](Self::locate).
    #[inline(always)]
    pub(super) fn may_close_after(&self, count: usize, positions: &[u32]) -> bool {
        let next_top = self.0[count - 1];
        let is_open = |lower: i32| {
            let position = positions[lower.unsigned_abs() as usize] as usize;
            let is_flipped = position < count;
            match (lower, BURNT) {
                (0, _) => false,
                (_, true) => self.0[position] == if is_flipped { -lower } else { lower },
                (_, false) => self.has_gap(if is_flipped { position + 1 } else { position }),
            }
        };
        is_open(next_top + 1) || (!BURNT && is_open(next_top - 1))
    }

    #[inline(always)]
    pub(super) fn flip(&mut self, count: usize) {
        let top = &mut self.0[..count];
        top.reverse();
        if BURNT {
            top.iter_mut().for_each(|value| *value = -*value);
        }
    }
}
