//! Counts a job's steps, to look at the clock rarely and to give up at the same point on any machine.

use crate::{Budget, Error, Result};

/// About a millisecond of simple steps.
const STEPS_PER_CHECK: u64 = 1 << 17;

pub(crate) struct Meter<'a> {
    pub(crate) budget: &'a Budget,
    spent: u64,
    next_check: u64,
    allowance: u64,
}

impl<'a> Meter<'a> {
    pub(crate) fn new(budget: &'a Budget) -> Self {
        Self::with_allowance(budget, u64::MAX)
    }

    pub(crate) fn with_allowance(budget: &'a Budget, allowance: u64) -> Self {
        Self { budget, spent: 0, next_check: STEPS_PER_CHECK, allowance }
    }

    #[inline]
    pub(crate) fn spend(&mut self, steps: usize) -> Result<()> {
        self.spent += steps as u64;
        if self.spent < self.next_check { Ok(()) } else { self.check() }
    }

    #[cold]
    fn check(&mut self) -> Result<()> {
        self.budget.check()?;
        if self.spent > self.allowance {
            return Err(Error::limit(
                "a short search did not settle this graph; --method search goes on for as long as it takes",
            ));
        }
        self.next_check = self.spent + STEPS_PER_CHECK;
        Ok(())
    }
}
