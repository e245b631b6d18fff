//! `judge list` and `judge show`.

use quod_judge::{CATALOGUE, Problem};
use serde_json::json;

use crate::context::Context;
use crate::failure::Result;
use quod_report::Report;

pub fn list(method: &str, context: &Context) -> Result {
    let width = CATALOGUE.iter().map(|problem| problem.name.len()).max().unwrap_or_default();
    let line = |Problem { name, title, source, .. }: &Problem| {
        format!("{name:width$}  {title} ({source})\n")
    };
    let row = |problem: &Problem| json!([problem.name, problem.title, problem.source]);
    let problems = || CATALOGUE.iter().copied();
    Report::with_answer(
        context,
        method,
        || problems().map(line).collect(),
        || problems().map(row).collect(),
    )
    .finish()
}

pub fn show(problem: &Problem, method: &str, context: &Context) -> Result {
    let limits = problem.format.limits();
    let line = |(limit, is_ours): &(String, bool)| {
        format!("limit: {limit}{}\n", if *is_ours { " (ours, not the contest's)" } else { "" })
    };
    let object = |(limit, is_ours): &(String, bool)| json!({"limit": limit, "ours": is_ours});
    let layout = problem.format.layout();
    Report::new(context, problem.title, method)
        .json_only("name", problem.name)
        .detail("source", problem.source, problem.source)
        .detail("task", problem.task, problem.task)
        .detail("input", &layout, layout.as_str())
        .witness(
            "limits",
            || limits.iter().map(line).collect(),
            || limits.iter().map(object).collect(),
        )
        .detail("output", problem.output, problem.output)
        .detail("method", problem.method, problem.method)
        .detail("command", problem.command, problem.command)
        .finish()
}
