//! Counts a loop's steps, so that it looks at its budget about once a millisecond.

use super::Budget;
use crate::Result;

/// About a millisecond of simple steps.
const STEPS_PER_CHECK: u64 = 1 << 17;

/// One for each thread of a long loop. A step is a few nanoseconds of work.
#[derive(Clone, Debug)]
pub struct Meter<'a> {
    /// The budget that is checked.
    pub budget: &'a Budget,
    spent: u64,
    next_check: u64,
}

impl<'a> Meter<'a> {
    /// A meter at zero.
    pub fn new(budget: &'a Budget) -> Self {
        Self { budget, spent: 0, next_check: STEPS_PER_CHECK }
    }

    /// Counts `steps` more, and fails once the job is cancelled or out of time.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<()> {
        self.spent += steps as u64;
        if self.spent < self.next_check { Ok(()) } else { self.check() }
    }

    /// The steps so far. A search that gives up by this does so at the same point on any machine.
    pub fn spent(&self) -> u64 {
        self.spent
    }

    #[cold]
    fn check(&mut self) -> Result<()> {
        self.next_check = self.spent + STEPS_PER_CHECK;
        self.budget.check()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_budget_is_checked_only_after_enough_steps() {
        let budget = Budget::new();
        budget.cancel();
        let mut meter = Meter::new(&budget);
        assert!(meter.spend(STEPS_PER_CHECK as usize - 1).is_ok());
        assert!(meter.spend(1).is_err());
        assert_eq!(meter.spent(), STEPS_PER_CHECK);
    }
}
