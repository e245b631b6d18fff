//! The values of states, for each question.
//!
//! An exact count is in limbs that leave a few bits spare, so that a whole step adds without a
//! carry; storing then passes each carry on by one limb. A residue runs from 1 to M, which leaves 0
//! to mean no placements. A number of pieces counts down from a start, so that more is better and
//! 0 is worst.

use super::kernel::Join;

/// Where the pieces of [`FewestWays`] count down from. It is below every limb's size.
pub(super) const NO_PIECES: u64 = 1 << 30;

/// How counts are added.
pub(super) trait Digits: Copy + Sync {
    fn add(self, a: u64, b: u64) -> u64;

    #[inline(always)]
    fn carry(self, out: &mut [u64], sums: &[u64]) {
        out.copy_from_slice(sums);
    }
}

/// Limbs of this many bits.
#[derive(Clone, Copy)]
pub(super) struct Limbs(pub(super) u32);

/// Residues modulo this.
#[derive(Clone, Copy)]
pub(super) struct Residues(pub(super) u64);

impl Digits for Limbs {
    #[inline(always)]
    fn add(self, a: u64, b: u64) -> u64 {
        a + b
    }

    /// A top limb never carries, so the values need not be told apart.
    #[inline(always)]
    fn carry(self, out: &mut [u64], sums: &[u64]) {
        let mask = (1 << self.0) - 1;
        out[0] = sums[0] & mask;
        for ((out, sum), below) in out[1..].iter_mut().zip(&sums[1..]).zip(sums) {
            *out = (sum & mask) + (below >> self.0);
        }
    }
}

impl Digits for Residues {
    #[inline(always)]
    fn add(self, a: u64, b: u64) -> u64 {
        let room = self.0 - b;
        if a > room { a - room } else { a + b }
    }
}

#[inline(always)]
fn add_all(digits: impl Digits, sums: &mut [u64], values: &[u64]) {
    for (sum, &value) in sums.iter_mut().zip(values) {
        *sum = digits.add(*sum, value);
    }
}

/// One count. A `WIDTH` of 0 stands for the width in the second field.
#[derive(Clone, Copy)]
pub(super) struct Ways<D, const WIDTH: usize>(pub(super) D, pub(super) usize);

impl<D: Digits, const WIDTH: usize> Join for Ways<D, WIDTH> {
    type Word = u64;

    #[inline(always)]
    fn width(self) -> usize {
        if WIDTH == 0 { self.1 } else { WIDTH }
    }

    #[inline(always)]
    fn join(self, sums: &mut [u64], values: &[u64], _: u64) {
        add_all(self.0, sums, values);
    }

    #[inline(always)]
    fn store(self, out: &mut [u64], sums: &[u64]) {
        self.0.carry(out, sums);
    }
}

/// A count for each number of pieces.
#[derive(Clone, Copy)]
pub(super) struct Table<D> {
    pub(super) digits: D,
    pub(super) width: usize,
    pub(super) limbs: usize,
}

impl<D: Digits> Join for Table<D> {
    type Word = u64;

    #[inline(always)]
    fn width(self) -> usize {
        self.width
    }

    #[inline(always)]
    fn join(self, sums: &mut [u64], values: &[u64], pieces: u64) {
        if pieces == 0 {
            return add_all(self.digits, sums, values);
        }
        let shift = (pieces as usize * self.limbs).min(self.width);
        for (sum, value) in sums.chunks_mut(self.width).zip(values.chunks(self.width)) {
            add_all(self.digits, &mut sum[shift..], value);
        }
    }

    #[inline(always)]
    fn store(self, out: &mut [u64], sums: &[u64]) {
        self.digits.carry(out, sums);
    }
}

/// The fewest pieces, down from `u16::MAX`.
#[derive(Clone, Copy)]
pub(super) struct Fewest;

impl Join for Fewest {
    type Word = u16;

    #[inline(always)]
    fn width(self) -> usize {
        1
    }

    #[inline(always)]
    fn join(self, sums: &mut [u16], values: &[u16], pieces: u64) {
        for (sum, value) in sums.iter_mut().zip(values) {
            *sum = (*sum).max(value.saturating_sub(pieces as u16));
        }
    }
}

/// The fewest pieces, down from [`NO_PIECES`], and then the count of those placements.
#[derive(Clone, Copy)]
pub(super) struct FewestWays<D, const WIDTH: usize>(pub(super) D, pub(super) usize);

impl<D: Digits, const WIDTH: usize> Join for FewestWays<D, WIDTH> {
    type Word = u64;

    #[inline(always)]
    fn width(self) -> usize {
        if WIDTH == 0 { self.1 } else { WIDTH }
    }

    #[inline(always)]
    fn join(self, sums: &mut [u64], values: &[u64], pieces: u64) {
        let width = self.width();
        for (sum, value) in sums.chunks_exact_mut(width).zip(values.chunks_exact(width)) {
            let (held, offered) = (sum[0], value[0].saturating_sub(pieces));
            let keep = u64::from(held >= offered).wrapping_neg();
            let accept = u64::from(offered >= held).wrapping_neg();
            sum[0] = held.max(offered);
            for limb in 1..width {
                sum[limb] = self.0.add(sum[limb] & keep, value[limb] & accept);
            }
        }
    }

    #[inline(always)]
    fn store(self, out: &mut [u64], sums: &[u64]) {
        self.0.carry(out, sums);
    }
}
