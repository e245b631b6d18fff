//! From a failing input to the smallest: the fewest values, then the least in reading order.
//!
//! Edits lead to an input that no single edit improves. Failure is seldom monotone, so the
//! smaller inputs are then tried in order: all of them where they are few, which proves the
//! result, and otherwise those with small values.

use std::time::Instant;

use quod::{ErrorKind, Result};

use super::catalogued::{Found, MOST_LISTED, Tester};
use super::edits::{Edit, edits};
use super::race::Finish;
use crate::draft::Draft;
use crate::generate::{Recipe, smallest_inputs};

/// The smallest failure found, and whether every smaller input passed.
pub(super) fn shrink(
    tester: &Tester<'_>,
    found: Found,
    notes: &mut Vec<String>,
) -> Result<(Found, bool)> {
    let (now, time) = (Instant::now(), tester.bench.shrinking_time());
    let mut shrinker = Shrinker { tester, best: found, deadline: now + time, is_late: false };
    let is_exhaustive = match shrinker.run(now + time / 6) {
        Err(error) if error.kind() == ErrorKind::Limit => {
            shrinker.is_late = true;
            false
        }
        outcome => outcome?,
    };
    if shrinker.is_late {
        notes.push("time ran out before every smaller candidate was tried".into());
    }
    Ok((shrinker.best, is_exhaustive))
}

struct Shrinker<'a> {
    tester: &'a Tester<'a>,
    best: Found,
    deadline: Instant,
    is_late: bool,
}

impl Shrinker<'_> {
    fn run(&mut self, restart_deadline: Instant) -> Result<bool> {
        /// How far above their lower limits the listed values go, and how many inputs to list.
        const SWEEPS: [(u64, usize); 3] = [(1, 100), (3, 300), (8, 400)];
        let format = self.tester.format;
        self.restart_small(restart_deadline)?;
        'edit: loop {
            while self.edit_round()? {}
            let below = Some(&self.best.draft);
            let everything = smallest_inputs(format, u64::MAX, MOST_LISTED, below);
            if everything.is_complete {
                self.sweep(everything.inputs)?;
                return Ok(!self.is_late);
            }
            for (reach, most) in SWEEPS {
                if self
                    .sweep(smallest_inputs(format, reach, most, Some(&self.best.draft)).inputs)?
                {
                    continue 'edit;
                }
            }
            return Ok(false);
        }
    }

    /// A large edge case may have failed before any small input ran.
    fn restart_small(&mut self, deadline: Instant) -> Result<()> {
        const LARGE: u64 = 100;
        let (tester, format) = (self.tester, self.tester.format);
        if format.values_in(&self.best.draft) > LARGE {
            let build =
                |recipe: Recipe| Ok(self.if_smaller(recipe.draft(format, tester.bench.budget)?));
            if let Finish::Failed(_, found) =
                tester.race(tester.small_recipes(100), Some(deadline), build)?
            {
                self.best = found;
            }
        }
        Ok(())
    }

    fn if_smaller(&self, draft: Draft) -> Option<Draft> {
        let format = self.tester.format;
        let is_smaller = format.rank(&draft) < format.rank(&self.best.draft);
        (is_smaller && format.validate(&format.render(&draft)).is_ok()).then_some(draft)
    }

    /// Tries each edit in turn; whether any was kept. After a success it goes on from the same
    /// place, since the edits before it have just failed on nearly the same input.
    fn edit_round(&mut self) -> Result<bool> {
        /// Taking 2 from a billion may succeed for hours, while bolder edits wait their turn.
        const MOST_REPEATS: u32 = 3;
        let format = self.tester.format;
        let (mut from, mut repeats, mut improved) = (0, 0, false);
        loop {
            let draft = &self.best.draft;
            let values = format.values_in(draft);
            let candidates = edits(format, draft).into_iter().skip(from);
            let build = |edit: Edit| Ok(self.if_smaller(edit.apply(format, draft)));
            let finish = self.tester.race(candidates, Some(self.deadline), build)?;
            let Some(index) = self.keep(finish) else {
                return Ok(improved && !self.is_late);
            };
            let is_creeping = index == 0 && format.values_in(&self.best.draft) == values;
            repeats = if is_creeping { repeats + 1 } else { 0 };
            // A large cut leaves another input, on which the boldest edits may succeed again.
            let was_large_cut = values - format.values_in(&self.best.draft) > values / 8;
            from =
                if was_large_cut { 0 } else { from + index + usize::from(repeats >= MOST_REPEATS) };
            improved = true;
        }
    }

    fn sweep(&mut self, inputs: Vec<Draft>) -> Result<bool> {
        let finish =
            self.tester.race(inputs.into_iter(), Some(self.deadline), |draft| Ok(Some(draft)))?;
        Ok(self.keep(finish).is_some())
    }

    fn keep(&mut self, finish: Finish<Found>) -> Option<usize> {
        match finish {
            Finish::Failed(index, found) => {
                self.best = found;
                return Some(index);
            }
            Finish::OutOfTime => self.is_late = true,
            Finish::AllPassed => {}
        }
        None
    }
}
