//! `quod hunt check`.

use std::borrow::Cow;
use std::path::Path;

use quod::text::Source;
use quod::{Error, ErrorKind, Graph, Header};
use serde_json::Value;

use super::{
    BombArguments, GraphArgument, Hunters, PlanArgument, RabbitArguments, explain, labels,
};
use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::report::Report;
use crate::{output, picture};

const METHOD: &str = "replay";

fn admit(graph: &GraphArgument, plan: &PlanArgument, context: &Context) -> Result {
    if graph.is_standard_input() && plan.plan == Path::new("-") {
        return Err(Failure::usage(
            "the graph and the plan cannot both be standard input; put one in a file",
        ));
    }
    context.only_method(METHOD)
}

/// The graph, and whether its file could not be read without `--header`.
fn read_graph(graph: &GraphArgument, context: &Context) -> Result<(Graph, bool)> {
    let (flagged, mut took_header) = (context.options.header.is_some(), false);
    let graph = graph.read_inspecting(context, |text| {
        let source = Source::new(text, Header::Detect).within(&context.budget);
        took_header = flagged && Graph::read(&source, false).is_err();
    })?;
    Ok((graph, took_header))
}

/// Reads the plan. `--header` applies here only if it must, and if the graph had no need of it.
fn read<T>(
    plan: &PlanArgument,
    graph_took_header: bool,
    context: &Context,
    parse: impl Fn(&Source<'_>, Header) -> quod::Result<T>,
) -> Result<T> {
    let quietly =
        |text: &str, header| parse(&Source::new(text, header).within(&context.budget), header);
    context.read_source(&plan.plan, |source| match (from_json(source.text())?, plan.plan_header) {
        (Cow::Owned(plain), _) => quietly(&plain, Header::No).map_err(|error| match error.kind() {
            ErrorKind::Input => Error::input(error.message_with_flags()),
            _ => error,
        }),
        (_, Some(header)) => parse(source, header),
        _ if graph_took_header => parse(source, Header::Detect).map_err(|error| {
            let Some(place) = error.location() else { return error };
            Error::input(error.message_with_flags().replace("--header", "--plan-header")).at(place)
        }),
        _ if source.header() != Header::Detect
            && quietly(source.text(), Header::Detect).is_err() =>
        {
            parse(source, source.header())
        }
        _ => parse(source, Header::Detect),
    })
}

/// The plan in a hunt's JSON output as plain text; any other text as it is.
fn from_json(text: &str) -> quod::Result<Cow<'_, str>> {
    if !text.trim_start().starts_with("{\"") && !text.trim_start().starts_with("{\n") {
        return Ok(text.into());
    }
    let object: Value = serde_json::from_str(text)
        .map_err(|error| Error::input(format!("this is not JSON: {error}")))?;
    let rows = match (&object["order"], &object["plan"]) {
        (order @ Value::Array(_), _) => std::slice::from_ref(order),
        (_, Value::Array(rounds)) => rounds,
        _ => {
            return Err(Error::input(
                "this object has no `order` or `plan`; give the output of a hunt",
            ));
        }
    };
    let (mut plain, mut widest) = (String::new(), 0);
    for row in rows {
        let row = row.as_array().map_or(std::slice::from_ref(row), Vec::as_slice);
        if row.is_empty() {
            return Err(Error::input("a list in this plan is empty; fill it or remove it"));
        }
        widest = widest.max(row.len());
        for label in row {
            labels::push_name(
                &mut plain,
                &label.as_str().map_or_else(|| label.to_string(), String::from),
            );
            plain.push(' ');
        }
        plain.push('\n');
    }
    if object["plan"].is_array() {
        plain.extend(["hunters: ", object["hunters"].as_str().unwrap_or(&widest.to_string())]);
    }
    Ok(plain.into())
}

fn finish(report: Report<'_>, survived: bool) -> Result {
    if survived { report.finish_with_fault() } else { report.finish() }
}

pub fn bombs(arguments: &BombArguments, plan: &PlanArgument, context: &Context) -> Result {
    admit(&arguments.graph, plan, context)?;
    let (graph, took_header) = read_graph(&arguments.graph, context)?;
    let hunt = arguments.on(graph)?;
    let order = read(plan, took_header, context, |source, header| hunt.read_plan(source, header))?;
    let escape = hunt.verify(&order, &context.budget)?;
    context.draw(|| picture::hunt::bombs(&hunt, &order, escape.as_ref()))?;
    let mut report = Report::new(context, if escape.is_some() { "No" } else { "Yes" }, METHOD);
    if let Some(escape) = &escape {
        let (walk, bombs) =
            (|| escape.walk().iter().copied(), || escape.hits().iter().map(|bomb| bomb + 1));
        report = report
            .witness(
                "walk",
                || labels::spaced(hunt.graph(), walk()),
                || labels::json(hunt.graph(), walk()),
            )
            .witness(
                "hit_by",
                || match escape.hits() {
                    [] => String::new(),
                    _ => format!("hit_by: {}", output::spaced(bombs())),
                },
                || bombs().collect(),
            )
            .detail("reason", escape, escape.to_string());
    }
    let report =
        report.count("bombs", order.len()).explain(|| explain::checked_bombs(&hunt, &order))?;
    finish(report, escape.is_some())
}

pub fn rabbit(arguments: &RabbitArguments, plan: &PlanArgument, context: &Context) -> Result {
    admit(&arguments.graph, plan, context)?;
    let (graph, took_header) = read_graph(&arguments.graph, context)?;
    let hunt = arguments.on(graph, Hunters::Fewest)?;
    let rounds = read(plan, took_header, context, |source, header| hunt.read_plan(source, header))?;
    let escape = hunt.verify(&rounds, &context.budget)?;
    context.draw(|| picture::hunt::rounds(&hunt, &rounds, escape.as_ref()))?;
    let mut report = Report::new(context, if escape.is_some() { "No" } else { "Yes" }, METHOD);
    if let Some(escape) = &escape {
        let walk = || escape.walk().iter().copied();
        report = report
            .witness(
                "walk",
                || labels::spaced(hunt.graph(), walk()),
                || labels::json(hunt.graph(), walk()),
            )
            .detail("reason", escape, escape.to_string());
    }
    let report = report
        .count("rounds", rounds.len())
        .count("hunters", rounds.iter().map(Vec::len).max().unwrap_or(0))
        .explain(|| explain::checked_rounds(&hunt, &rounds))?;
    finish(report, escape.is_some())
}
