//! The one function that picks a method: the cheapest that applies and fits, or a refusal.

use std::time::Duration;

use super::clusters::Clusters;
use super::ferrers::{ClosedForm, Polynomial, ProductTree, Recurrence, Transform};
use super::frontier::Frontier;
use super::halves::Halves;
use super::job::{Cost, Job, Method, Part};
use super::matching::Matching;
use super::most::{Branch, Colours, Pattern};
use super::pairs::Pairs;
use super::rows::Rows;
use super::search::Search;
use super::sweep::Sweep;
use super::tally::{Tally, Want};
use crate::text::{names, plural};
use crate::{Budget, Checkpoint, Error, Result, Solved};

/// Those with cheap estimates come first, so that a tiny job never pays for the others.
pub(super) const METHODS: &[&dyn Method] = &[
    &ClosedForm,
    &Recurrence,
    &Transform,
    &ProductTree,
    &Polynomial,
    &Pattern,
    &Pairs,
    &Rows,
    &Matching,
    &Clusters,
    &Colours,
    &Sweep,
    &Halves,
    &Branch,
    &Frontier,
    &Search,
];

/// Stands for the method where there is nothing to count.
pub(super) const TRIVIAL: &str = "trivial";

/// A year of one core. A longer job must be split.
const HOPELESS_NANOS: f64 = 3.15e16;
/// Forecasts are rough, so only one this far beyond the deadline is refused untried.
const FORECAST_SLACK: f64 = 30.0;
/// A method that cannot save on its way still takes a checkpoint if it ends this soon.
const UNSAVED_NANOS: f64 = 6e10;
/// A sure way to find the size that takes longer than this waits for a try at branching.
const WORTH_A_TRY_NANOS: f64 = 2e6;
/// Marks the checkpoint of a finished job.
const FINISHED: &str = "finished ";

/// A method, the question that it is to answer, and its forecast.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub(super) method: &'static dyn Method,
    pub(super) want: Want,
    pub(super) cost: Cost,
}

pub(super) fn find(typed: &str) -> Result<&'static str> {
    names::choose("method", typed, &METHODS.iter().map(|method| method.name()).collect::<Vec<_>>())
}

/// What a method offers for the job: the question itself, or else the whole table.
fn offer(method: &'static dyn Method, job: &Job<'_>) -> Option<Plan> {
    if job.fixed_by.is_some() && !method.takes_orbits() {
        return None;
    }
    let plan = |job: &Job<'_>| Some(Plan { method, want: job.want, cost: method.estimate(job)? });
    plan(job).or_else(|| (job.want != Want::Every).then(|| plan(&job.asking(Want::Every)))?)
}

/// The quickest offer among those that `accept` takes.
pub(super) fn cheapest(
    job: &Job<'_>,
    only: Option<&str>,
    accept: impl Fn(&Plan) -> bool,
) -> Option<Plan> {
    let mut best: Option<Plan> = None;
    for &method in METHODS {
        if only.is_none_or(|name| name == method.name())
            && best.is_none_or(|best| best.cost.nanos > method.survey_nanos(job))
            && let Some(plan) = offer(method, job).filter(&accept)
            && best.is_none_or(|best| plan.cost.nanos < best.cost.nanos)
        {
            best = Some(plan);
            if method.is_unrivalled(job) {
                break;
            }
        }
    }
    best
}

/// For a share, neither memory nor threads have a say in the choice.
fn fits(job: &Job<'_>, &Plan { cost, .. }: &Plan, budget: &Budget) -> bool {
    (job.label.is_none() || cost.saves || cost.nanos < UNSAVED_NANOS)
        && if job.part == Part::WHOLE { budget.affords(cost.bytes) } else { cost.splits }
}

/// The plan for a job, or the reason why there is none.
pub(super) fn choose(job: &Job<'_>, only: Option<&str>, budget: &Budget) -> Result<Plan> {
    let best = cheapest(job, only, |plan| fits(job, plan, budget));
    if let Some(plan) = best.filter(|plan| plan.cost.nanos < UNSAVED_NANOS) {
        return admit(job, plan, budget);
    }
    let Some(quickest) = cheapest(job, only, |_| true) else {
        return Err(no_method(job, only));
    };
    // A method that fits is no way out if it takes a thousand times as long.
    if let Some(plan) = best.filter(|plan| plan.cost.nanos < 1e3 * quickest.cost.nanos) {
        return admit(job, plan, budget);
    }
    let name = quickest.method.name();
    if job.part != Part::WHOLE && !quickest.cost.splits {
        return Err(Error::input(format!(
            "the method `{name}` cannot be split, and the others are far slower; leave out --part"
        )));
    }
    admit(job, quickest, budget)?;
    Err(Error::input(format!(
        "the method `{name}` cannot save its progress; leave out --checkpoint"
    )))
}

fn admit(job: &Job<'_>, plan: Plan, budget: &Budget) -> Result<Plan> {
    budget.reserve(plan.cost.bytes, Described(job))?;
    let nanos = plan.cost.nanos / job.part.of as f64;
    let refuse = |limit: &str| {
        let time = duration(nanos);
        Err(Error::limit(format!(
            "{} would take about {time} of one core, {limit}",
            Described(job)
        )))
    };
    if nanos > HOPELESS_NANOS {
        let remedy = match plan.cost.splits {
            true if job.part.of > 1 => "split it into more parts",
            true => "split it with --part",
            false => "try a smaller board",
        };
        return refuse(&format!("and the limit is a year; {remedy}"));
    }
    // A run with a checkpoint is worth starting even if it cannot end.
    if nanos > 1e9
        && job.label.is_none()
        && budget.timeout().is_some_and(|timeout| {
            nanos > FORECAST_SLACK * (timeout.as_nanos() * budget.threads() as u128) as f64
        })
    {
        return refuse("far more than is allowed; raise --timeout");
    }
    Ok(plan)
}

fn no_method(job: &Job<'_>, only: Option<&str>) -> Error {
    let usable = METHODS.iter().filter(|method| offer(**method, job).is_some());
    let usable: Vec<_> = usable.map(|method| method.name()).collect();
    match only {
        Some(name) if !usable.is_empty() => Error::input(format!(
            "the method `{name}` does not apply to {}; choose from {}",
            Described(job),
            usable.join(", ")
        )),
        _ => Error::limit(format!(
            "{} is beyond the limits of every method; try fewer pieces or a smaller board",
            Described(job)
        )),
    }
}

/// Plans, and for `max` also weighs finding the size first and then counting that size alone.
pub(super) fn prepare(job: &Job<'_>, only: Option<&str>, budget: &Budget) -> Result<Plan> {
    if job.want != Want::Max {
        return choose(job, only, budget);
    }
    // All shares must take the same way, whatever their budgets.
    let forecast = |job: &Job<'_>| {
        let plan = cheapest(job, only, |plan| fits(job, plan, budget));
        plan.map_or(f64::INFINITY, |plan| plan.cost.nanos)
    };
    let (nanos, size) = (forecast(job), job.aside(Want::Most));
    let sizing = (nanos > 1e5).then(|| cheapest(&size, None, |_| true)).flatten();
    if let Some(sizing) = sizing.filter(|plan| plan.cost.nanos < (nanos / 8.0).min(UNSAVED_NANOS)) {
        let pieces = execute(&size, admit(&size, sizing, budget)?, budget)?.pieces;
        let sized = job.asking(Want::Exactly(pieces));
        if forecast(&sized) < nanos {
            return choose(&sized, only, budget);
        }
    }
    choose(job, only, budget)
}

pub(super) fn solve(job: &Job<'_>, only: Option<&str>, budget: &Budget) -> Result<Solved<Tally>> {
    let plan = prepare(job, only, budget)?;
    let run = |plan: Plan, budget: &Budget| {
        Ok(Solved::new(execute(job, plan, budget)?, plan.method.name()))
    };
    let gamble = (only.is_none() && job.label.is_none() && plan.cost.nanos > WORTH_A_TRY_NANOS)
        .then(|| offer(&Branch, job).filter(|gamble| fits(job, gamble, budget)))
        .flatten();
    let Some(gamble) = gamble else { return run(plan, budget) };
    // Branching ends at once or never, so it gets a fraction of the time of a sure method.
    let sure =
        cheapest(job, None, |plan| plan.method.name() != Branch.name() && fits(job, plan, budget))
            .filter(|&sure| sure.cost.nanos < UNSAVED_NANOS && admit(job, sure, budget).is_ok());
    let Some(sure) = sure else { return run(gamble, budget) };
    let patience = Duration::from_nanos(sure.cost.nanos as u64 / 4).max(Duration::from_millis(50));
    let patience = budget.timeout().map_or(patience, |all| patience.min(all / 2));
    run(gamble, &budget.within(patience)).or_else(|_: Error| run(sure, budget))
}

fn execute(job: &Job<'_>, plan: Plan, budget: &Budget) -> Result<Tally> {
    budget.check()?;
    let mut planned = job.asking(plan.want);
    planned.nanos = plan.cost.nanos / job.part.of as f64;
    planned.label = job.label.as_ref().map(|label| {
        format!("{label}, by {} for {:?}", plan.method.name(), plan.want).to_lowercase()
    });
    if let Some(saved) = planned.resume(budget)?.and_then(|s| s.strip_prefix(FINISHED.as_bytes())) {
        return str::from_utf8(saved).ok().and_then(Tally::decode).ok_or_else(Checkpoint::damaged);
    }
    let tally = plan.method.run(&planned, budget)?;
    let tally = match plan.want {
        Want::Exactly(pieces) if job.want == Want::Max => Tally::max(pieces, tally.into_count()),
        Want::Every | Want::UpTo(_) => tally.narrow(job.want),
        _ => tally,
    };
    let tally = tally.reduce(job.modulus);
    planned.save(budget, true, || format!("{FINISHED}{}", tally.encode()).into_bytes())?;
    Ok(tally)
}

/// A job in words, for messages.
struct Described<'a>(&'a Job<'a>);

impl std::fmt::Display for Described<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Job { piece, board, want, fixed_by, .. } = self.0;
        let which = if fixed_by.is_some() { "symmetric " } else { "" };
        match want {
            Want::Exactly(k) | Want::UpTo(k) => {
                write!(f, "counting {which}{piece} placements of {} on {board}", plural(k, "piece"))
            }
            Want::Most => write!(f, "finding the largest {piece} placement on {board}"),
            _ => write!(f, "counting {which}{piece} placements on {board}"),
        }
    }
}

/// A rough time in words.
fn duration(nanos: f64) -> String {
    let units =
        [("year", 3.15e16), ("day", 8.64e13), ("hour", 3.6e12), ("minute", 6e10), ("second", 1e9)];
    match units.iter().find(|(_, unit)| nanos >= 2.0 * unit) {
        _ if nanos > 1e22 => {
            format!("10^{:.0} years or more", (nanos.min(1e300) / 3.15e16).log10())
        }
        Some((name, unit)) => plural((nanos / unit).round(), name),
        None => "a second".into(),
    }
}
