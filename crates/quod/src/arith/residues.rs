//! The number types that a method with division is written over: one modulus, or four primes
//! side by side.

use bytemuck::{Zeroable, cast, cast_slice_mut};

use super::Ring;
use super::convolve::low_product;
use super::lanes::Lanes;
use super::primes::TransformModulus;
use super::transform::{Transform, quads_for};
use crate::runtime::Buffer;
use crate::{Budget, Result};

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

    fn multiply_series(self, a: &mut Vec<u64>, b: Option<&[u64]>, budget: &Budget) -> Result<()> {
        *a = low_product(a, b.unwrap_or(a), a.len(), self, budget)?;
        Ok(())
    }
}

/// One transform prime in each lane.
#[derive(Clone, Copy)]
pub(super) struct FourPrimes<L> {
    pub(super) lanes: L,
    pub(super) primes: [TransformModulus; 4],
}

impl<L: Lanes> Residues for FourPrimes<L> {
    type Value = [L::Word; 4];

    /// The other threads have other primes.
    const THREADED: bool = false;

    #[inline(always)]
    fn vectorize<T>(self, kernel: impl FnOnce() -> T) -> T {
        self.lanes.vectorize(kernel)
    }

    #[inline(always)]
    fn number(self, value: u64) -> Self::Value {
        cast(self.lanes.load([value; 4]))
    }

    #[inline(always)]
    fn plus(self, a: Self::Value, b: Self::Value) -> Self::Value {
        cast(self.lanes.reduce(self.lanes.add(cast(a), cast(b))))
    }

    #[inline(always)]
    fn minus(self, a: Self::Value, b: Self::Value) -> Self::Value {
        cast(self.lanes.reduce(self.lanes.sub(cast(a), cast(b))))
    }

    #[inline(always)]
    fn times(self, a: Self::Value, b: Self::Value) -> Self::Value {
        cast(self.lanes.mul(cast(a), cast(b)))
    }

    fn reciprocal(self, a: Self::Value) -> Option<Self::Value> {
        let mut residues = self.lanes.store(cast(a));
        for (residue, prime) in residues.iter_mut().zip(self.primes) {
            *residue = prime.ring.inverse(*residue)?;
        }
        Some(cast(self.lanes.load(residues)))
    }

    /// One prime at a time, which keeps the transform in the cache.
    fn multiply_series(
        self,
        a: &mut Vec<Self::Value>,
        b: Option<&[Self::Value]>,
        budget: &Budget,
    ) -> Result<()> {
        let coefficients = (a.len() + b.unwrap_or(a).len()).saturating_sub(1);
        let buffer = || Buffer::new(4 * quads_for(coefficients));
        let (mut first, mut second) = (buffer(), b.map(|_| buffer()));
        let (first, mut second) = (first.view(), second.as_mut().map(Buffer::view));
        for (lane, prime) in self.primes.into_iter().enumerate() {
            let extract = |series: &[Self::Value], buffer: &mut [L::Quad]| {
                let (words, padding) =
                    cast_slice_mut::<_, L::Word>(buffer).split_at_mut(series.len());
                words.iter_mut().zip(series).for_each(|(word, quad)| *word = quad[lane]);
                padding.fill(Zeroable::zeroed());
            };
            extract(a, first);
            if let Some((b, second)) = b.zip(second.as_mut()) {
                extract(b, second);
            }
            let transform = Transform::new(self.lanes, prime, coefficients, false, budget);
            transform.multiply(first, second.as_deref_mut())?;
            self.vectorize(
                #[inline(always)]
                || {
                    for (quads, &product) in a.chunks_mut(4).zip(&*first) {
                        let words: [L::Word; 4] = cast(transform.scaled(product));
                        quads.iter_mut().zip(words).for_each(|(quad, word)| quad[lane] = word);
                    }
                },
            );
        }
        Ok(())
    }
}
