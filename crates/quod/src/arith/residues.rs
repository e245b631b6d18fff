//! The number types that a method with division is written over: one modulus, or several primes
//! side by side.

use bytemuck::Zeroable;

use super::Ring;
use super::convolve::low_product;
use super::lanes::{Lanes, from_lanes, words};
use super::primes::TransformModulus;
use super::transform::{Transform, vectors_for};
use crate::runtime::Buffer;
use crate::{Budget, Result};

/// Working memory that serves one product after another. Fresh memory costs a page fault a page.
#[derive(Default)]
pub(crate) struct Scratch([Buffer; 2]);

pub(crate) trait Residues: Copy + Send + Sync {
    type Value: Copy + Send + Sync;

    /// Whether one job in this type should spread over threads itself.
    const THREADED: bool;

    /// Runs a loop that is inlined throughout, compiled for this type.
    fn vectorize<T>(self, kernel: impl FnOnce() -> T) -> T;
    /// The residue of a number below 2⁴⁸.
    fn number(self, value: u64) -> Self::Value;
    fn plus(self, a: Self::Value, b: Self::Value) -> Self::Value;
    fn minus(self, a: Self::Value, b: Self::Value) -> Self::Value;
    fn times(self, a: Self::Value, b: Self::Value) -> Self::Value;
    fn reciprocal(self, a: Self::Value) -> Option<Self::Value>;
    /// Multiplies the series `a` by `b`, or by itself, to as many terms as it has.
    fn multiply_series(
        self,
        a: &mut Vec<Self::Value>,
        b: Option<&[Self::Value]>,
        scratch: &mut Scratch,
        budget: &Budget,
    ) -> Result<()>;
}

impl Residues for Ring {
    type Value = u64;

    const THREADED: bool = true;

    #[inline(always)]
    fn vectorize<T>(self, kernel: impl FnOnce() -> T) -> T {
        kernel()
    }

    #[inline(always)]
    fn number(self, value: u64) -> u64 {
        if value < self.modulus() { value } else { self.reduce(value) }
    }

    #[inline(always)]
    fn plus(self, a: u64, b: u64) -> u64 {
        self.add(a, b)
    }

    #[inline(always)]
    fn minus(self, a: u64, b: u64) -> u64 {
        self.sub(a, b)
    }

    #[inline(always)]
    fn times(self, a: u64, b: u64) -> u64 {
        self.mul(a, b)
    }

    fn reciprocal(self, a: u64) -> Option<u64> {
        self.inverse(a)
    }

    fn multiply_series(
        self,
        a: &mut Vec<u64>,
        b: Option<&[u64]>,
        _: &mut Scratch,
        budget: &Budget,
    ) -> Result<()> {
        *a = low_product(a, b.unwrap_or(a), a.len(), self, budget)?;
        Ok(())
    }
}

/// One transform prime in each lane.
#[derive(Clone, Copy)]
pub(super) struct PrimeLanes<'a, L> {
    lanes: L,
    primes: &'a [TransformModulus],
}

impl<'a, L: Lanes> PrimeLanes<'a, L> {
    pub(super) fn new(lanes: L, primes: &'a [TransformModulus]) -> Self {
        Self { lanes: lanes.with_rings(|lane| primes[lane].ring), primes }
    }

    /// The residue under each prime.
    pub(super) fn residues(self, value: L::Vector) -> Vec<u64> {
        words(&self.lanes.store(value)).to_vec()
    }

    /// Turns each square of `WIDTH` terms, so that a vector holds consecutive terms of one prime.
    #[inline(always)]
    fn transpose_squares(self, series: &mut [L::Vector]) {
        for square in series.chunks_exact_mut(L::WIDTH) {
            square.copy_from_slice(&self.lanes.transpose(square)[..L::WIDTH]);
        }
    }
}

impl<L: Lanes> Residues for PrimeLanes<'_, L> {
    type Value = L::Vector;

    /// The other threads have other primes.
    const THREADED: bool = false;

    #[inline(always)]
    fn vectorize<T>(self, kernel: impl FnOnce() -> T) -> T {
        self.lanes.vectorize(kernel)
    }

    #[inline(always)]
    fn number(self, value: u64) -> Self::Value {
        self.lanes.constant(value)
    }

    #[inline(always)]
    fn plus(self, a: Self::Value, b: Self::Value) -> Self::Value {
        self.lanes.reduce(self.lanes.add(a, b))
    }

    #[inline(always)]
    fn minus(self, a: Self::Value, b: Self::Value) -> Self::Value {
        self.lanes.reduce(self.lanes.sub(a, b))
    }

    #[inline(always)]
    fn times(self, a: Self::Value, b: Self::Value) -> Self::Value {
        self.lanes.mul(a, b)
    }

    fn reciprocal(self, a: Self::Value) -> Option<Self::Value> {
        let inverse = |(residue, prime): (_, &TransformModulus)| prime.ring.inverse(residue);
        let inverses: Vec<u64> =
            self.residues(a).into_iter().zip(self.primes).map(inverse).collect::<Option<_>>()?;
        Some(self.lanes.load(from_lanes(|lane| inverses[lane])))
    }

    /// One prime at a time, which keeps the transform in the cache.
    fn multiply_series(
        self,
        a: &mut Vec<Self::Value>,
        b: Option<&[Self::Value]>,
        Scratch([first, second]): &mut Scratch,
        budget: &Budget,
    ) -> Result<()> {
        let terms = a.len();
        let coefficients = (terms + b.unwrap_or(a).len()).saturating_sub(1);
        let size = L::WIDTH * vectors_for::<L>(coefficients);
        let first: &mut [L::Vector] = first.resized(size).view();
        let mut second = b.map(|b| (b, second.resized(size).view::<L::Word>()));
        a.resize(terms.next_multiple_of(L::WIDTH), Zeroable::zeroed());
        self.vectorize(
            #[inline(always)]
            || self.transpose_squares(a),
        );
        for (lane, &prime) in self.primes.iter().enumerate() {
            let (filled, padding) = first.split_at_mut(a.len() / L::WIDTH);
            self.vectorize(
                #[inline(always)]
                || {
                    for (vector, square) in filled.iter_mut().zip(a.chunks_exact(L::WIDTH)) {
                        *vector = square[lane];
                    }
                },
            );
            padding.fill(Zeroable::zeroed());
            let other = second.as_mut().map(|(b, buffer)| {
                let (filled, padding) = buffer.split_at_mut(b.len());
                filled.iter_mut().zip(*b).for_each(|(to, from)| *to = words(from)[lane]);
                padding.fill(Zeroable::zeroed());
                bytemuck::cast_slice_mut(buffer)
            });
            let transform = Transform::new(self.lanes, prime, coefficients, false, budget);
            transform.multiply(first, other)?;
            self.vectorize(
                #[inline(always)]
                || {
                    for (square, &product) in a.chunks_exact_mut(L::WIDTH).zip(&*first) {
                        square[lane] = transform.scaled(product);
                    }
                },
            );
        }
        self.vectorize(
            #[inline(always)]
            || self.transpose_squares(a),
        );
        a.truncate(terms);
        Ok(())
    }
}
