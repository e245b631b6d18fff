//! Take-and-break rules: a move removes stones from a heap, and leaves the rest in up to three.

mod named;
mod options;

use std::sync::Arc;

pub(super) use named::Named;

pub(super) const MAX_PARTS: usize = 3;

/// Which moves a heap has. Each list holds numbers of stones, in rising order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct TakeAndBreak {
    /// Heaps that may be removed whole.
    pub(super) whole: Vec<u64>,
    /// What may be removed so that one heap is left.
    pub(super) takes: Vec<u64>,
    /// What may be removed so that two heaps are left.
    pub(super) splits: Vec<u64>,
    /// What may be removed so that three are left.
    pub(super) triples: Vec<u64>,
    /// Whether two heaps that are left must differ.
    pub(super) unequal: bool,
    pub(super) tail: Tail,
}

/// How the lists go on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Tail {
    #[default]
    None,
    /// The entries from `from` on are one lap of `every` stones, and repeat for ever.
    Repeats { from: u64, every: u64 },
    /// A subtraction set, whose members are listed only up to `listed`.
    Named { set: Named, listed: u64 },
}

impl TakeAndBreak {
    /// `digits[k]` says what removing k stones may leave: 1 for no heap, 2 for one, 4 for two and
    /// 8 for three. The last `repeating` digits repeat.
    pub(super) fn code(digits: &[u8], repeating: usize) -> Self {
        let with = |bit| {
            (0..).zip(digits).filter(|(_, digit)| *digit & bit != 0).map(|(k, _)| k).collect()
        };
        let tail = match repeating as u64 {
            0 => Tail::None,
            every => Tail::Repeats { from: digits.len() as u64 - every, every },
        };
        let (whole, takes, splits, triples) = (with(1), with(2), with(4), with(8));
        Self { whole, takes, splits, triples, unequal: false, tail }
    }

    pub(super) fn subtraction(amounts: Vec<u64>, tail: Tail) -> Self {
        Self { whole: amounts.clone(), takes: amounts, tail, ..Self::default() }
    }

    /// Grundy's game.
    pub(super) fn unequal_split() -> Self {
        Self { unequal: true, ..Self::code(&[4], 0) }
    }

    /// What may be removed so that this many heaps are left.
    pub(super) fn list(&self, parts: usize) -> &[u64] {
        [&self.whole, &self.takes, &self.splits, &self.triples][parts]
    }

    /// Whether no move leaves three heaps and no digit repeats. The vector kernels need that.
    pub(super) fn is_octal(&self) -> bool {
        self.triples.is_empty() && !matches!(self.tail, Tail::Repeats { .. })
    }

    pub(super) fn can_split(&self) -> bool {
        !(self.splits.is_empty() && self.triples.is_empty())
    }

    pub(super) fn is_subtraction(&self) -> bool {
        !self.can_split() && self.whole == self.takes
    }

    /// Whether a move may remove `taken` stones and leave this many heaps.
    pub(super) fn allows(&self, taken: u64, parts: usize) -> bool {
        let listed = match self.tail {
            _ if parts > MAX_PARTS => return false,
            Tail::Named { set, .. } => return parts < 2 && set.contains(taken),
            Tail::Repeats { from, every } if taken >= from => from + (taken - from) % every,
            _ => taken,
        };
        self.list(parts).binary_search(&listed).is_ok()
    }

    /// Makes the lists of a named set complete up to `heap`.
    pub(super) fn list_to(self: &mut Arc<Self>, heap: u64) {
        if let Tail::Named { set, listed } = self.tail
            && listed < heap
        {
            let listed = heap.max(2 * listed);
            *self = Arc::new(Self::subtraction(set.up_to(listed), Tail::Named { set, listed }));
        }
    }

    /// The listed amounts that leave one heap of `heap`.
    pub(super) fn takes_from(&self, heap: u64) -> &[u64] {
        &self.takes[..self.takes.partition_point(|&taken| taken < heap)]
    }

    /// About how many amounts leave one heap of `heap`, listed or not.
    pub(super) fn count_takes(&self, heap: u64) -> usize {
        match self.tail {
            Tail::Named { set, .. } => set.count(heap) as usize,
            _ => self.takes_from(heap).len(),
        }
    }

    /// For each listed way to split `heap` in two: the stones that stay, and the most that the
    /// smaller part has.
    pub(super) fn splits_of(&self, heap: u64) -> impl Iterator<Item = (u64, u64)> {
        let rests = self.splits.iter().filter_map(move |&taken| heap.checked_sub(taken));
        rests.filter(|&rest| rest >= 2).map(|rest| (rest, self.largest_smaller_part(rest)))
    }

    pub(super) fn largest_smaller_part(&self, rest: u64) -> u64 {
        rest.saturating_sub(u64::from(self.unequal)) / 2
    }

    /// No smaller heap has a move.
    pub(super) fn least_playable(&self) -> u64 {
        let firsts =
            (0..=MAX_PARTS).filter_map(|parts| Some(self.list(parts).first()? + parts as u64));
        let unlisted = if matches!(self.tail, Tail::Named { .. }) { 1 } else { u64::MAX };
        firsts.fold(unlisted, u64::min)
    }

    /// The largest amount in the lists.
    pub(super) fn reach(&self) -> u64 {
        (0..=MAX_PARTS).filter_map(|parts| self.list(parts).last().copied()).max().unwrap_or(0)
    }
}
