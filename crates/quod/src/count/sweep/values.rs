//! What a sweep keeps for each state, and how two such values are joined.
//!
//! An exact count is in limbs of 62 bits. An addition passes each carry on by one limb only, so a
//! limb may exceed 2⁶² by 2, and no limb waits for another: the loops vectorise. A residue runs
//! from 1 to M, which leaves 0 to mean no placements at all.

use dashu_int::UBig;

use crate::Modulus;
use crate::count::tally::{Tally, Want};

pub(super) const LIMB_BITS: usize = 62;
pub(super) const LIMB: u64 = (1 << LIMB_BITS) - 1;
/// With every top limb below this, a sum cannot carry out of it.
const ROOMY: u64 = 1 << (LIMB_BITS - 2);

/// How the words of one value are arranged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Layout {
    pub(super) want: Want,
    pub(super) modulus: Option<Modulus>,
    /// How many counts: one for each number of pieces, or one in all.
    pub(super) terms: usize,
    pub(super) limbs: usize,
}

/// Something to do with the join of a layout, compiled for that layout.
pub(super) trait WithJoin {
    fn run(self, join: impl Join) -> u64;
}

impl Layout {
    pub(super) fn new(want: Want, modulus: Option<Modulus>) -> Self {
        Self { want, modulus, terms: 1, limbs: usize::from(want != Want::Most) }
    }

    /// A maximum starts with its number of pieces.
    fn head(self) -> usize {
        usize::from(matches!(self.want, Want::Most | Want::Max))
    }

    pub(super) fn is_table(self) -> bool {
        self.head() == 0 && self.want != Want::Total
    }

    pub(super) fn width(self) -> usize {
        self.head() + self.terms * self.limbs
    }

    /// Whether a sweep could have saved these values in this layout.
    pub(super) fn admits(self, values: &[u64], high: u64) -> bool {
        let most_limbs = if self.modulus.is_some() { 1 } else { usize::MAX };
        let limbs = if self.want == Want::Most { 0..=0 } else { 1..=most_limbs };
        let largest = self.modulus.map_or(LIMB + 3, Modulus::get);
        limbs.contains(&self.limbs)
            && (self.terms == 1 || (self.terms > 1 && self.is_table()))
            && values
                .chunks(self.width())
                .all(|value| value[self.head()..].iter().all(|&limb| limb <= largest))
            && (self.want != Want::Max
                || self.modulus.is_some()
                || high >= ROOMY
                || values.chunks(self.width()).all(|value| value[self.limbs] < ROOMY))
    }

    /// The pieces that a maximum has counted, or else 0.
    pub(super) fn pieces(self, value: &[u64]) -> u64 {
        value[..self.head()].iter().sum()
    }

    /// Compares the pieces of maxima, and exact counts term by term. Residues have no order.
    pub(super) fn is_at_most(self, value: &[u64], bound: &[u64]) -> bool {
        if self.head() == 1 || self.modulus.is_some() {
            return self.pieces(value) <= self.pieces(bound);
        }
        // The lower limbs cannot make up for a lead of 4, even with their late carries.
        let lead = |lead: i128, (&one, &other): (&u64, &u64)| {
            (lead.clamp(-4, 4) << LIMB_BITS) + i128::from(one) - i128::from(other)
        };
        let mut terms = value.chunks(self.limbs).zip(bound.chunks(self.limbs));
        terms.all(|(count, most)| count.iter().zip(most).rev().fold(0, lead) <= 0)
    }

    /// The value of the empty placement.
    pub(super) fn one(self) -> Vec<u64> {
        (0..self.width()).map(|word| u64::from(word == self.head())).collect()
    }

    /// A layout with room for more `joins`, which for a table must be one. `largest` is the value of the empty window, which
    /// bounds all others term by term; but for maxima, whose joins report their `high` limbs.
    pub(super) fn widened(self, largest: &[u64], high: u64, joins: usize) -> Self {
        let mut wider = self;
        let tops = largest[self.head()..].chunks(self.limbs.max(1)).filter_map(<[u64]>::last);
        if self.modulus.is_none() && tops.fold(high, |all, top| all | top) >= ROOMY >> (joins - 1) {
            wider.limbs += 1;
        }
        if self.is_table() && largest[self.width() - self.limbs..].iter().any(|&limb| limb != 0) {
            let terms = (self.terms + 2 + self.terms / 16) as u64;
            wider.terms = terms.min(self.want.cap().saturating_add(1)) as usize;
        }
        wider
    }

    /// Copies a value into a `wider` layout.
    pub(super) fn convert(self, value: &[u64], wider: Self, out: &mut [u64]) {
        let kept = if self.limbs == wider.limbs { self.width() } else { self.head() };
        out[..kept].copy_from_slice(&value[..kept]);
        out[kept..].fill(0);
        for (from, to) in value[kept..].chunks(self.limbs).zip(out[kept..].chunks_mut(wider.limbs))
        {
            to[..self.limbs].copy_from_slice(from);
        }
    }

    pub(super) fn read(self, value: &[u64]) -> Tally {
        let number = |limbs: &[u64]| {
            limbs.iter().rev().fold(UBig::ZERO, |high, &limb| (high << LIMB_BITS) + limb)
        };
        match self.want {
            Want::Most => Tally::most(value[0]),
            Want::Max => Tally::max(value[0], number(&value[1..])),
            Want::Total => Tally::count(number(value)),
            _ => Tally::trimmed(value.chunks(self.limbs).map(number)),
        }
    }

    pub(super) fn dispatch(self, work: impl WithJoin) -> u64 {
        let (width, limbs) = (self.width(), self.limbs);
        match (self.want, self.modulus.map(|modulus| Residue(modulus.get())), limbs) {
            (Want::Most, ..) => work.run(Best::<_, 1>(Word, width)),
            (Want::Max, Some(residue), _) => work.run(Best::<_, 2>(residue, width)),
            (Want::Max, None, 1) => work.run(Best::<_, 2>(Word, width)),
            (Want::Max, None, 2) => work.run(Best::<_, 3>(Carried, width)),
            (Want::Max, None, _) => work.run(Best::<_, 0>(Carried, width)),
            (Want::Total, Some(residue), _) => work.run(Sum::<_, 1>(residue, width)),
            (Want::Total, None, 1) => work.run(Sum::<_, 1>(Word, width)),
            (Want::Total, None, 2) => work.run(Sum::<_, 2>(Carried, width)),
            (Want::Total, None, 3) => work.run(Sum::<_, 3>(Carried, width)),
            (Want::Total, None, 4) => work.run(Sum::<_, 4>(Carried, width)),
            (Want::Total, None, 5) => work.run(Sum::<_, 5>(Carried, width)),
            (Want::Total, None, _) => work.run(Sum::<_, 0>(Carried, width)),
            (_, Some(add), _) => work.run(Table { add, width, limbs }),
            (_, None, 1) => work.run(Table { add: Word, width, limbs }),
            (_, None, _) => work.run(Table { add: Carried, width, limbs }),
        }
    }
}

/// Adds runs of counts, each operand under a mask of all ones or all zeros.
trait Add: Copy + Sync {
    fn add(self, out: &mut [u64], a: &[u64], b: &[u64], masks: (u64, u64));
}

#[derive(Clone, Copy)]
struct Word;
#[derive(Clone, Copy)]
struct Carried;
#[derive(Clone, Copy)]
struct Residue(u64);

impl Add for Word {
    #[inline(always)]
    fn add(self, out: &mut [u64], a: &[u64], b: &[u64], masks: (u64, u64)) {
        for ((out, a), b) in out.iter_mut().zip(a).zip(b) {
            *out = (a & masks.0) + (b & masks.1);
        }
    }
}

impl Add for Carried {
    #[inline(always)]
    fn add(self, out: &mut [u64], a: &[u64], b: &[u64], masks: (u64, u64)) {
        let mut below = 0;
        for ((out, a), b) in out.iter_mut().zip(a).zip(b) {
            let sum = (a & masks.0) + (b & masks.1);
            *out = (sum & LIMB) + (below >> LIMB_BITS);
            below = sum;
        }
    }
}

impl Add for Residue {
    #[inline(always)]
    fn add(self, out: &mut [u64], a: &[u64], b: &[u64], masks: (u64, u64)) {
        for ((out, a), b) in out.iter_mut().zip(a).zip(b) {
            let (a, b) = (a & masks.0, b & masks.1);
            *out = if a > self.0 - b { a - (self.0 - b) } else { a + b };
        }
    }
}

/// Joins the values of two states that differ only in the square that leaves the window.
pub(super) trait Join: Copy + Sync {
    fn width(self) -> usize;

    /// `out` becomes `empty`, and where `mask` is all ones also `taken` with one more piece.
    /// A maximum returns its top limb.
    fn join(self, out: &mut [u64], empty: &[u64], taken: &[u64], mask: u64) -> u64;
}

/// One count. A `WIDTH` of 0 stands for the width in the second field.
#[derive(Clone, Copy)]
struct Sum<A, const WIDTH: usize>(A, usize);

/// The most pieces, and the count of those placements.
#[derive(Clone, Copy)]
struct Best<A, const WIDTH: usize>(A, usize);

#[derive(Clone, Copy)]
struct Table<A> {
    add: A,
    width: usize,
    limbs: usize,
}

impl<A: Add, const WIDTH: usize> Join for Sum<A, WIDTH> {
    #[inline(always)]
    fn width(self) -> usize {
        if WIDTH == 0 { self.1 } else { WIDTH }
    }

    #[inline(always)]
    fn join(self, out: &mut [u64], empty: &[u64], taken: &[u64], mask: u64) -> u64 {
        self.0.add(out, empty, taken, (!0, mask));
        0
    }
}

impl<A: Add, const WIDTH: usize> Join for Best<A, WIDTH> {
    #[inline(always)]
    fn width(self) -> usize {
        if WIDTH == 0 { self.1 } else { WIDTH }
    }

    #[inline(always)]
    fn join(self, out: &mut [u64], empty: &[u64], taken: &[u64], mask: u64) -> u64 {
        let rivals = (empty[0], (taken[0] + 1) & mask);
        out[0] = rivals.0.max(rivals.1);
        let wins = |pieces: u64| u64::from(pieces == out[0]).wrapping_neg();
        let masks = (wins(rivals.0), wins(rivals.1) & mask);
        self.0.add(&mut out[1..], &empty[1..], &taken[1..], masks);
        out[1..].last().copied().unwrap_or(0)
    }
}

impl<A: Add> Join for Table<A> {
    #[inline(always)]
    fn width(self) -> usize {
        self.width
    }

    #[inline(always)]
    fn join(self, out: &mut [u64], empty: &[u64], taken: &[u64], mask: u64) -> u64 {
        if mask == 0 {
            out.copy_from_slice(empty);
        } else {
            let (none, more) = out.split_at_mut(self.limbs);
            none.iter_mut().zip(empty).for_each(|(out, limb)| *out = *limb);
            self.add.add(more, &empty[self.limbs..], taken, (!0, !0));
        }
        0
    }
}
