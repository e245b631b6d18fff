//! The plan of a rabbit hunt.

use quod::Outcome;
use serde_json::Value;

use super::labels::{self, Printer};
use super::{explain, picture};
use crate::{Output, Report, Result};
use quod::hunt::Rabbit;

pub fn rabbit(output: &dyn Output, hunt: &Rabbit) -> Result {
    let outcome = hunt.solve(output.budget())?;
    let graph = hunt.graph();
    output.draw(|| picture::rabbit_plan(hunt, outcome.best().as_ref()))?;
    let reasoning = || Ok(explain::rabbit(hunt, &outcome)?);
    let Some(plan) = outcome.best() else {
        let method = outcome.clone().proven()?.method;
        return Report::new(output, "No", method).explain(reasoning)?.finish();
    };

    let opening = Report::of_outcome(output, &outcome, plan.rounds() as u64);
    let mut report = if output.wanted().json {
        labels::admit_json(output, plan.slices().map(|shots| 1.0 + shots.len() as f64).sum())?;
        opening.json_only(
            "plan",
            plan.shots().map(|shots| labels::json(graph, shots)).collect::<Value>(),
        )
    } else {
        let mut printer = Printer::new(output, graph, opening.render());
        for shots in plan.slices() {
            printer.extend(shots)?;
            printer.end_line();
        }
        printer.finish()?;
        Report::empty(output)
    };
    report = report.count("hunters", plan.hunters());
    if matches!(outcome, Outcome::Unproven(_)) && plan.hunters_lower() < plan.hunters() {
        report = report.count("hunters_lower", plan.hunters_lower());
    }
    report.finish_outcome(&outcome, reasoning)
}
