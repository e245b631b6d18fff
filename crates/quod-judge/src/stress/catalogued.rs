//! The stress test of a catalogue problem: edge cases, small inputs in rising size, random ones,
//! and the largest.

use std::time::Instant;

use quod::{Budget, Header, Result};

use super::race::{Finish, first_failure};
use super::shrink::shrink;
use super::{Bench, Failure, Findings, Settings};
use crate::draft::Draft;
use crate::generate::{Recipe, edge_count, smallest_inputs};
use crate::{Format, Problem, Size};

/// Listing more inputs than this in order takes longer than it is worth.
pub(super) const MOST_LISTED: usize = 5000;

/// Tests a solution to `problem` on inputs of `format`, which is the problem's own with the
/// user's bounds.
pub fn stress(
    problem: &Problem,
    format: &Format,
    settings: &Settings,
    budget: &Budget,
) -> Result<Findings> {
    let tester = Tester { problem, format, bench: Bench::new(settings, budget) };
    let mut notes = Vec::new();
    let found = match tester.search(&mut notes)? {
        Search::Failed(found) => found,
        Search::Passed { is_exhaustive } => {
            return Ok(tester.bench.findings(None, is_exhaustive, notes));
        }
    };
    let (Found { mut failure, .. }, is_exhaustive) = shrink(&tester, found, &mut notes)?;
    // The user's deadline may have ended the shrinking, but the failure is still worth its report.
    let unhurried =
        Budget::new().with_threads(budget.threads()).with_max_memory(budget.max_memory());
    failure.expected = problem.solve(&failure.input, Header::No, &unhurried)?;
    match problem.format.validate(&failure.input) {
        Ok(reliances) => notes.extend(reliances),
        Err(beyond) => notes.push(format!("this input relies on --bound: {}", beyond.message())),
    }
    Ok(tester.bench.findings(Some(failure), is_exhaustive, notes))
}

pub(super) struct Tester<'a> {
    problem: &'a Problem,
    pub format: &'a Format,
    pub bench: Bench<'a>,
}

pub(super) struct Found {
    pub draft: Draft,
    pub failure: Failure,
}

/// Runs one kind of input until a deadline.
type Stage<'a> = &'a dyn Fn(Option<Instant>) -> Result<Finish<Found>>;

enum Search {
    Failed(Found),
    Passed { is_exhaustive: bool },
}

impl Tester<'_> {
    /// Runs the solution on the drafts that `build` makes of the candidates.
    pub fn race<C>(
        &self,
        candidates: impl Iterator<Item = C> + Send,
        deadline: Option<Instant>,
        build: impl Fn(C) -> Result<Option<Draft>> + Sync,
    ) -> Result<Finish<Found>> {
        let budget = self.bench.budget;
        first_failure(candidates, budget.threads(), deadline, |candidate| {
            let Some(draft) = build(candidate)? else {
                return Ok(None);
            };
            let judge =
                |input: &str, output: &str| self.problem.check(input, output, Header::No, budget);
            let failure = self.bench.attempt(self.format.render(&draft), judge)?;
            Ok(failure.map(|failure| Found { draft, failure }))
        })
    }

    /// Small random inputs, in rising size.
    pub fn small_recipes(&self, count: u64) -> impl Iterator<Item = Recipe> + use<> {
        const REACHES: [u64; 8] = [2, 3, 4, 5, 7, 10, 15, 25];
        let seed = self.bench.settings.seed;
        (0..count).map(move |index| {
            let step = u128::from(index) * REACHES.len() as u128 / u128::from(count);
            Recipe::new(Size::Small, seed, index).reaching(REACHES[step as usize])
        })
    }

    fn search(&self, notes: &mut Vec<String>) -> Result<Search> {
        let (format, bench) = (self.format, &self.bench);
        let runs = bench.planned_runs();
        let seed = bench.settings.seed;
        let edges = edge_count(format).min(runs.div_ceil(4));
        let largest = (runs - edges).div_ceil(100);
        let left = runs - edges - largest;
        let everything = smallest_inputs(format, u64::MAX, MOST_LISTED.min(runs as usize), None);
        let (listed, small, random) = if everything.is_complete {
            (everything.inputs, 0, 0)
        } else {
            let listed =
                smallest_inputs(format, 2, MOST_LISTED.min((left / 10) as usize), None).inputs;
            let left = left - listed.len() as u64;
            (listed, left - left / 2, left / 2)
        };

        let draft = |recipe: Recipe| recipe.draft(format, bench.budget).map(Some);
        let of_size =
            |size, seed, count| (0..count).map(move |index| Recipe::new(size, seed, index));
        let listed_until = if everything.is_complete { 85 } else { 35 };
        let stages: [(&str, u32, Stage<'_>); 5] = [
            ("edge cases", 25, &|end| self.race(of_size(Size::Edge, 0, edges), end, draft)),
            ("smallest inputs", listed_until, &|end| {
                self.race(listed.iter().cloned(), end, |draft| Ok(Some(draft)))
            }),
            ("small inputs", 60, &|end| self.race(self.small_recipes(small), end, draft)),
            ("random inputs", 85, &|end| {
                self.race(of_size(Size::Random, seed, random), end, draft)
            }),
            ("largest inputs", 100, &|end| {
                self.race(of_size(Size::Max, seed, largest), end, draft)
            }),
        ];
        let mut unfinished = Vec::new();
        for (name, percent, stage) in stages {
            match stage(bench.search_deadline(percent))? {
                Finish::Failed(_, found) => return Ok(Search::Failed(found)),
                Finish::OutOfTime => unfinished.push(name),
                Finish::AllPassed => {}
            }
        }
        if !unfinished.is_empty() {
            notes.push(format!(
                "time ran out among the {}; --runs {runs} tries them all",
                unfinished.join(", ")
            ));
        }
        Ok(Search::Passed { is_exhaustive: everything.is_complete && unfinished.is_empty() })
    }
}
