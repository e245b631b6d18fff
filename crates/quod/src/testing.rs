//! What the unit tests of all families share.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use proptest::sample::select;
use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed};

use crate::runtime::Simd;
use crate::{Budget, Checkpoint, Result};

/// Property tests run the same cases every time, unless `PROPTEST_RNG_SEED` picks others.
pub(crate) fn seeded(cases: u32) -> Config {
    let mut config = Config { cases, failure_persistence: None, ..Config::default() };
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(1);
    }
    config
}

/// One budget for each level of kernels that this processor has.
pub(crate) fn every_level() -> Vec<Budget> {
    Simd::available().into_iter().map(|level| Budget::new().with_simd(level)).collect()
}

/// The budget of one of those levels, for a property test to draw.
pub(crate) fn any_level() -> impl Strategy<Value = Budget> {
    select(Simd::available()).prop_map(|level| Budget::new().with_simd(level))
}

/// Records every state that a job saves, so that a test can resume from each.
#[derive(Clone, Default)]
pub(crate) struct Saves(Arc<Mutex<Vec<Vec<u8>>>>);

impl Saves {
    /// A checkpoint that starts from `saved` and is always due.
    pub(crate) fn checkpoint(&self, saved: Option<Vec<u8>>) -> Result<Checkpoint> {
        let saves = self.clone();
        Checkpoint::new(saved, Duration::ZERO, move |pieces| {
            saves.0.lock().unwrap().push(pieces.concat());
            Ok(())
        })
    }

    pub(crate) fn all(&self) -> Vec<Vec<u8>> {
        self.0.lock().unwrap().clone()
    }
}
