//! Runs the solution on one input at a time, and keeps the counts and the clock.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use quod::{Budget, Result};

use super::compare::{escaped, printable};
use super::process::{Ending, Feed};
use super::reach::{Reach, Weight};
use super::task::{Sample, broken, within};
use super::{Failure, Fault, Settings, Task};
use crate::Verdict;

/// The search gives up after this long unless the user says how many inputs to try.
const SEARCH_TIME: Duration = Duration::from_secs(11);
/// The search and the shrinking together.
const WHOLE_TIME: Duration = Duration::from_secs(17);

pub(crate) struct Bench<'a> {
    pub task: &'a Task,
    pub settings: &'a Settings,
    pub budget: &'a Budget,
    start: Instant,
    tally: Mutex<Tally>,
}

#[derive(Default)]
pub(crate) struct Tally {
    pub runs: u64,
    /// In values, or the size that a generator was given.
    pub largest_size: i128,
    pub reach: Reach,
    /// How many inputs the validator rejected, and why the last.
    pub rejected: (u64, String),
    /// Digests of the inputs that need no other try, since the inputs may be large.
    settled: HashSet<u64>,
}

/// Why an input is run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Search,
    /// A time-out must then be clear, or the smallest input would sit right at the limit.
    Shrink,
    /// It has failed before.
    Confirm,
}

impl<'a> Bench<'a> {
    pub fn new(task: &'a Task, settings: &'a Settings, budget: &'a Budget) -> Self {
        Self { task, settings, budget, start: Instant::now(), tally: Mutex::default() }
    }

    /// How many inputs are drawn. A format needs no process for one, and so gets more.
    pub fn planned_runs(&self) -> u64 {
        let draws_itself = self.task.problem.is_none() && self.task.own.generator.is_none();
        self.settings.runs.unwrap_or(if draws_itself { 3000 } else { 1000 })
    }

    /// When this share of the search time is over.
    pub fn search_deadline(&self, percent: u32) -> Option<Instant> {
        self.settings.runs.is_none().then(|| self.start + SEARCH_TIME * percent / 100)
    }

    /// A long search or a long time limit must not leave shrinking with no time.
    pub fn shrinking_deadline(&self, fault: Fault) -> Instant {
        let spent =
            if self.settings.runs.is_some() { Duration::ZERO } else { self.start.elapsed() };
        let limit = self.task.time_limit().min(Duration::from_secs(3600));
        // The last try and the rerun of a time-out take their time too.
        let closing = if fault == Fault::Timeout { limit * 2 } else { Duration::ZERO };
        Instant::now() + WHOLE_TIME.saturating_sub(spent + closing).max(limit * 2)
    }

    pub fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs the solution, unless it has passed this input or the validator rejects it.
    pub fn attempt(&self, sample: Sample, size: i128, purpose: Purpose) -> Result<Option<Failure>> {
        self.budget.check()?;
        let digest = BuildHasherDefault::<DefaultHasher>::new().hash_one(&sample.bytes);
        if self.tally().settled.contains(&digest) {
            return Ok(None);
        }
        if let Some(objection) = self.task.objection(&sample.bytes, self.budget)? {
            let mut tally = self.tally();
            tally.settled.insert(digest);
            tally.rejected = (tally.rejected.0 + 1, objection);
            return Ok(None);
        }
        let failure = self.test(&sample, Feed::File(&sample.bytes), purpose, self.budget)?;
        let mut tally = self.tally();
        // Two threads may have run the same input.
        tally.runs += u64::from(failure.is_some() || tally.settled.insert(digest));
        tally.largest_size = tally.largest_size.max(size);
        let runs = tally.runs;
        drop(tally);
        if failure.is_none() {
            self.budget.advance(runs, self.planned_runs().max(runs + 1))?;
        }
        Ok(failure)
    }

    /// One run of the solution, judged.
    pub fn test(
        &self,
        sample: &Sample,
        feed: Feed<'_>,
        purpose: Purpose,
        budget: &Budget,
    ) -> Result<Option<Failure>> {
        let limit = self.task.time_limit();
        let margin = if purpose == Purpose::Shrink { limit / 4 } else { Duration::ZERO };
        let run = self.settings.solution.run(feed, limit.saturating_add(margin), budget)?;
        let (fault, reason, expected) = match run.ending.fault().zip(run.ending.trouble(limit)) {
            Some((fault, trouble)) => (fault, format!("the solution {trouble}"), None),
            None => {
                let expected = if self.task.problem.is_some() {
                    None
                } else {
                    self.answer(sample, purpose, budget)?
                };
                if self.task.problem.is_none() && expected.is_none() {
                    self.tally().reach.unanswered += 1;
                    return Ok(None);
                }
                match self.task.judge(
                    &sample.bytes,
                    &run.output,
                    expected.as_deref().unwrap_or_default(),
                    budget,
                )? {
                    Verdict::Wrong(reason) => (Fault::Wrong, reason, expected),
                    Verdict::Right => return Ok(None),
                }
            }
        };
        let (input, values) = (sample.bytes.clone(), sample.values);
        Ok(Some(Failure {
            fault,
            reason,
            input,
            values,
            expected,
            got: run.output,
            errors: run.errors,
        }))
    }

    /// The reference's output, unless the input is beyond it.
    pub fn answer(
        &self,
        sample: &Sample,
        purpose: Purpose,
        budget: &Budget,
    ) -> Result<Option<Vec<u8>>> {
        let (task, weight) = (self.task, Weight::of(sample));
        let is_hurried = self.settings.runs.is_none() && purpose == Purpose::Search;
        let longest = if purpose == Purpose::Shrink && self.settings.runs.is_none() {
            task.time_limit()
        } else {
            task.tool_time()
        };
        let patience = self.tally().reach.patience(weight, task.time_limit(), longest, is_hurried);
        let Some(patience) = patience.or((purpose == Purpose::Confirm).then(|| task.time_limit()))
        else {
            return Ok(None);
        };
        let run = task.reference()?.run(Feed::File(&sample.bytes), patience, budget)?;
        let Some(trouble) = run.ending.trouble(patience) else {
            self.tally().reach.answered(weight, run.time);
            return Ok(Some(run.output));
        };
        if self.tally().reach.excuses(weight, matches!(run.ending, Ending::TimedOut)) {
            return Ok(None);
        }
        let shown =
            printable(&escaped(&sample.bytes[..sample.bytes.len().min(200)])).replace('\n', "\\n");
        Err(within(
            &format!("on the input `{shown}`"),
            broken("reference", task.reference()?, &trouble, &run),
        ))
    }
}
