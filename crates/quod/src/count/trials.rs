//! Two forecasts can be far off, and running is the only way to know.
//!
//! The states of `frontier` may merge far more than its bound says, so it gets a trial before a long
//! sweep or search; the trial ends as soon as its rest looks longer than the other. And the random dives
//! of `search` miss a tree whose few deep branches hold all the work, so a search that overruns its
//! forecast gives way to the next best method.

use std::sync::Arc;
use std::time::Duration;

use super::frontier::{Course, Frontier};
use super::job::{Job, Method, Part};
use super::plan::{self, Plan};
use super::search::Search;
use super::sweep::Sweep;
use super::tally::{Tally, Want};
use crate::{Result, Solved};

const FIRST_TRY: Duration = Duration::from_millis(10);
const WORTH_A_TRIAL_NANOS: f64 = 1e7;
/// The bound on the states is seldom too high by more than this factor.
const USUAL_MERGING: f64 = 30.0;
/// Where it would have to be, the trial gets only this share of the chosen method's time.
const LONG_SHOT: f64 = 0.1;
/// A search has overrun once it has taken this many times its forecast.
const OVERRUN: f64 = 8.0;
const LEAST_PATIENCE_NANOS: f64 = 1e8;
/// A method is not tried with less than its forecast divided by this.
const MOST_MERGING: f64 = 1000.0;
/// A longer forecast comes from dives that did go deep.
const DOUBTFUL_BELOW_NANOS: f64 = 2e9;

/// Branching settles most graphs sooner than the other methods are forecast.
pub(super) fn before_planning(job: &Job<'_>) -> Option<Solved<Tally>> {
    let is_alone = job.part == Part::WHOLE && job.slot.is_none();
    if !is_alone || job.want != Want::Most || job.board.graph().is_none() {
        return None;
    }
    // What a stopped try has found must not stand in for the best of a longer search.
    let mut trial = job.clone();
    trial.unproven = Arc::default();
    let plan = plan::offer(job.family.gamble?, &trial)?;
    let is_affordable = job.budget.affords(plan.bytes(job));
    let brief = job.budget.within(FIRST_TRY);
    let tally = is_affordable.then(|| plan::execute(&trial, plan, &brief))?.ok()?;
    Some(Solved::new(tally, plan.method.name()))
}

/// The answer, if a trial has found it. Otherwise the plan is still to be run.
pub(super) fn run(job: &Job<'_>, chosen: Plan) -> Result<Option<Solved<Tally>>> {
    let (name, condition) = (chosen.method.name(), job.family.condition);
    if job.part != Part::WHOLE || job.slot.is_some() || condition.dominating || job.want.is_size() {
        return Ok(None);
    }
    if [Sweep.name(), Search.name()].contains(&name)
        && chosen.cost.nanos > WORTH_A_TRIAL_NANOS + 10.0 * Frontier.survey_nanos(job)
        && let Some(course) = Course::best(job)
    {
        let rival = chosen.cost.nanos / job.budget.threads() as f64;
        let nanos =
            if course.cost.nanos < USUAL_MERGING * rival { rival } else { LONG_SHOT * rival };
        if let Ok(tally) = course.within(nanos).count(job.want, job.budget) {
            return Ok(Some(Solved::new(tally.reduce(job.modulus), Frontier.name())));
        }
    }
    let is_doubtful = name == Search.name()
        && matches!(chosen.want, Want::Exactly(4..))
        && chosen.cost.nanos < DOUBTFUL_BELOW_NANOS;
    if is_doubtful { watch(job, chosen) } else { Ok(None) }
}

fn watch(job: &Job<'_>, search: Plan) -> Result<Option<Solved<Tally>>> {
    let attempt = |plan: Plan, nanos: f64| {
        let tally =
            plan::execute(job, plan, &job.budget.within(Duration::from_nanos(nanos as u64)));
        tally.ok().map(|tally| Solved::new(tally, plan.method.name()))
    };
    let patience = (OVERRUN * search.cost.nanos).max(LEAST_PATIENCE_NANOS);
    if let Some(solved) = attempt(search, patience) {
        return Ok(Some(solved));
    }
    let is_other =
        |plan: &Plan| plan.method.name() != Search.name() && job.budget.affords(plan.bytes(job));
    let Some(other) = plan::cheapest(&job.asking(search.want), None, is_other) else {
        return Ok(None);
    };
    // Neither forecast can be trusted now, so the two take turns with ever more time.
    let mut patience = patience;
    loop {
        job.budget.check()?;
        patience *= 4.0;
        let has_a_chance = other.cost.nanos < MOST_MERGING * patience;
        let solved = has_a_chance.then(|| attempt(other, patience)).flatten();
        let solved = solved.or_else(|| attempt(search, patience));
        if solved.is_some() {
            return Ok(solved);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::Budget;
    use crate::place::{Problem, Question};

    fn problem(piece: &str, board: &str) -> Problem {
        Problem::new(piece.parse().unwrap(), board.parse().unwrap())
    }

    #[test]
    fn the_frontier_wins_its_trial_only_where_its_states_merge() {
        let budget = Budget::new().with_threads(1);
        for (piece, board, winner) in [("zebra", "8", "frontier"), ("king", "22", "sweep")] {
            let problem = problem(piece, board);
            let forecasts = problem.forecasts(Question::Total, &budget).unwrap();
            let favourite = forecasts.iter().min_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
            assert_eq!(favourite.0, "sweep");
            let solved = problem.total(&budget).unwrap();
            assert_eq!(solved.method, winner);
            let swept = problem.method("sweep").unwrap().total(&budget).unwrap();
            assert_eq!(solved.answer, swept.answer);
        }
    }

    /// Each placement is a step of some nanoseconds, and symmetry saves a factor of 8 at most.
    #[test]
    fn a_search_is_forecast_by_its_placements() {
        let budget = Budget::new();
        for (piece, board) in [("nightrider", "7"), ("bishop+knight", "8"), ("king", "7")] {
            let problem = problem(piece, board);
            let total: f64 = problem.total(&budget).unwrap().answer.to_string().parse().unwrap();
            let forecasts = problem.forecasts(Question::Total, &budget).unwrap();
            let (_, nanos) = forecasts.into_iter().find(|(name, _)| *name == "search").unwrap();
            assert!((4.0..40.0).contains(&(nanos / total)), "{piece}: {}", nanos / total);
        }
    }
}
