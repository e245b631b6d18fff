//! Take-and-break rules: octal codes, subtraction sets, squares and Grundy's game.

/// Which moves a heap has. Each list holds numbers of stones, in rising order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct TakeAndBreak {
    /// Heaps that may be removed whole.
    pub(super) whole: Vec<u64>,
    /// What may be removed so that one heap is left.
    pub(super) takes: Vec<u64>,
    /// What may be removed so that two heaps are left.
    pub(super) splits: Vec<u64>,
    /// Whether those two must differ.
    pub(super) unequal: bool,
    /// Whether any square may be removed. The lists are then empty.
    pub(super) squares: bool,
}

impl TakeAndBreak {
    /// `digits[k]` says what removing k stones may leave: 1 for no heap, 2 for one, 4 for two.
    pub(super) fn octal(digits: &[u8]) -> Self {
        let with = |bit| {
            (0..).zip(digits).filter(|(_, digit)| *digit & bit != 0).map(|(k, _)| k).collect()
        };
        Self { whole: with(1), takes: with(2), splits: with(4), ..Self::default() }
    }

    pub(super) fn can_clear(&self, heap: u64) -> bool {
        if self.squares {
            heap > 0 && heap.isqrt().pow(2) == heap
        } else {
            self.whole.binary_search(&heap).is_ok()
        }
    }

    /// The heaps from `first` on that may be removed whole.
    pub(super) fn cleared_from(&self, first: u64) -> impl Iterator<Item = u64> {
        let roots = self.squares.then(|| first.saturating_sub(1).isqrt() + 1..);
        let listed = &self.whole[self.whole.partition_point(|&heap| heap < first)..];
        roots.into_iter().flatten().map(|root| root * root).chain(listed.iter().copied())
    }

    /// How many moves leave one heap of `heap`.
    pub(super) fn count_takes(&self, heap: u64) -> usize {
        if self.squares {
            heap.saturating_sub(1).isqrt() as usize
        } else {
            self.takes.partition_point(|&taken| taken < heap)
        }
    }

    /// What the take with this index removes.
    pub(super) fn take(&self, index: usize) -> u64 {
        if self.squares { (index as u64 + 1).pow(2) } else { self.takes[index] }
    }

    /// What may be removed from `heap` so that one heap is left.
    pub(super) fn takes_from(&self, heap: u64) -> impl Iterator<Item = u64> {
        (0..self.count_takes(heap)).map(|index| self.take(index))
    }

    /// For each way to split `heap`: the stones that stay, and the most that the smaller part has.
    pub(super) fn splits_of(&self, heap: u64) -> impl Iterator<Item = (u64, u64)> {
        let rests = self.splits.iter().filter_map(move |&taken| heap.checked_sub(taken));
        rests.filter(|&rest| rest >= 2).map(|rest| (rest, self.largest_smaller_part(rest)))
    }

    pub(super) fn largest_smaller_part(&self, rest: u64) -> u64 {
        rest.saturating_sub(u64::from(self.unequal)) / 2
    }

    /// The most that a move removes, if there is a most.
    pub(super) fn reach(&self) -> Option<u64> {
        let most = [&self.whole, &self.takes, &self.splits].map(|list| list.last().copied());
        (!self.squares).then(|| most.into_iter().flatten().max().unwrap_or(0))
    }
}
