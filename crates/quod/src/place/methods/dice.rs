//! Random choices for searches, the same on every run.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

pub(in crate::place) struct Dice(ChaCha8Rng);

impl Dice {
    pub(in crate::place) fn new() -> Self {
        Self(ChaCha8Rng::seed_from_u64(0))
    }

    /// Nearly uniform, which is enough for a search.
    #[inline]
    pub(in crate::place) fn below(&mut self, bound: usize) -> usize {
        self.wide_below(bound as u64) as usize
    }

    #[inline]
    pub(in crate::place) fn wide_below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.0.next_u64()) * u128::from(bound)) >> 64) as u64
    }
}
