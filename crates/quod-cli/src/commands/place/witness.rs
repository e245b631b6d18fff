//! Actual placements: lists, samples, checks, and an example for a picture.

use std::path::Path;
use std::time::Duration;

use quod::Unproven;
use quod::place::{self, Conflict, Most, Problem, Question, Square};
use quod::text::plural;
use serde_json::{Value, json};

use super::explain;
use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::report::Report;
use crate::stream::Stream;
use crate::{output, picture};

/// A picture of a count waits this long for each way to find an example.
const EXAMPLE_TIME: Duration = Duration::from_secs(2);

fn push_squares(line: &mut String, squares: &[Square]) {
    let mut digits = itoa::Buffer::new();
    for (index, (row, column)) in squares.iter().enumerate() {
        line.push_str(if index > 0 { " " } else { "" });
        line.push_str(digits.format(row + 1));
        line.push(',');
        line.push_str(digits.format(column + 1));
    }
}

fn squares_json(squares: &[Square]) -> Value {
    squares.iter().map(|(row, column)| json!([row + 1, column + 1])).collect()
}

/// What a stopped search for the most pieces has to show.
pub fn largest_so_far(context: &Context, unproven: &Unproven<Most>) -> Result {
    let placement = unproven.best.placement.as_deref().unwrap_or_default();
    let line = || {
        let mut line = String::new();
        push_squares(&mut line, placement);
        line
    };
    Report::unknown(context, unproven.method)
        .witness("placement", line, || squares_json(placement))
        .bounds(unproven)
        .finish_unproven(&unproven.limit)
}

pub fn list(
    context: &Context,
    problem: &Problem,
    question: Question,
    limit: Option<u64>,
) -> Result {
    context.only_method("backtracking")?;
    let reasoning = "The squares are tried row by row. A branch ends once the squares that are \
                     still open cannot hold the missing pieces.";
    let placements = problem.list(question, &context.budget)?;
    stream(context, problem, placements, limit.unwrap_or(u64::MAX), reasoning)
}

pub fn sample(
    context: &Context,
    problem: &Problem,
    question: Question,
    draws: u64,
    seed: u64,
) -> Result {
    let samples = problem.sample(question, seed, &context.budget)?;
    let (method, reasoning) = samples.method_and_reasoning();
    context.only_method(method)?;
    stream(context, problem, samples, draws, &format!("{reasoning} The seed is {seed}."))
}

fn stream(
    context: &Context,
    problem: &Problem,
    placements: impl Iterator<Item = quod::Result<Vec<Square>>>,
    limit: u64,
    reasoning: &str,
) -> Result {
    let mut placements = placements.take(limit.try_into().unwrap_or(usize::MAX));
    // The picture comes first, so that a closed pipe does not cost it.
    let shown = if context.options.svg.is_some() { picture::place::SHEET + 1 } else { 0 };
    let first = placements.by_ref().take(shown).collect::<quod::Result<Vec<_>>>()?;
    context.draw(|| Ok(picture::place::sheet(problem.piece(), problem.board(), &first)))?;
    let mut stream = Stream::list(context);
    let outcome = first.into_iter().map(Ok).chain(placements).try_for_each(|placement| {
        let placement = placement?;
        stream.row(|line| push_squares(line, &placement), || squares_json(&placement))
    });
    stream.finish_list(outcome)?;
    if !context.options.explain {
        return Ok(());
    }
    let reasoning = Report::empty(context).explain(|| Ok(explain::wrap(reasoning)))?;
    output::print(context, reasoning.render())
}

/// `question` is a further condition, where the command line gives a K.
pub fn check(context: &Context, problem: &Problem, question: Question, path: &Path) -> Result {
    const METHOD: &str = "definition";
    context.only_method(METHOD)?;
    let placement = context.read(path, |text| place::parse_placement(text, context.header()))?;
    let (piece, board) = (problem.piece(), problem.board());
    let conflict = problem.verify(&placement, &context.budget)?;
    let pieces = match question {
        Question::Exactly(pieces) => Some(pieces),
        Question::Max if conflict.is_none() => {
            Some(problem.most(&context.budget)?.proven()?.answer.pieces)
        }
        Question::Most => {
            return Err(Failure::usage("to check that a placement is largest, write max"));
        }
        _ => None,
    };
    let found = plural(placement.len(), "piece");
    let miscount = pieces.filter(|&k| k != placement.len() as u64);
    let reason = conflict
        .map(|conflict| conflict.to_string())
        .or_else(|| miscount.map(|k| format!("it has {found}, not {k}")));
    context.draw(|| Ok(picture::place::placement(piece, board, &placement)))?;
    let mut report = Report::new(context, if reason.is_none() { "Yes" } else { "No" }, METHOD);
    if let Some(Conflict::Attack(one, other)) = conflict {
        let mut line = String::new();
        push_squares(&mut line, &[one, other]);
        report = report.witness("pair", || line, || squares_json(&[one, other]));
    }
    if let Some(reason) = &reason {
        report = report.detail("reason", reason, reason.as_str());
    }
    let report = report.explain(|| {
        let text =
            format!("The file has {found}. The moves of the {piece} are replayed from each.");
        Ok(explain::wrap(&text))
    })?;
    if reason.is_none() { report.finish() } else { report.finish_with_fault() }
}

/// Draws one of the placements that were counted; for a count of all sizes, a largest.
pub fn draw_example(context: &Context, problem: &Problem, question: Question) -> Result {
    context.draw(|| {
        let question = if let Question::Exactly(_) = question { question } else { Question::Max };
        let brief = || context.budget.within(EXAMPLE_TIME);
        let drawn =
            problem.sample(question, 0, &brief()).and_then(|mut all| all.next().transpose());
        let example = drawn.or_else(|_| problem.list(question, &brief())?.next().transpose());
        let (piece, board) = (problem.piece(), problem.board());
        Ok(match example {
            Ok(Some(placement)) => picture::place::placement(piece, board, &placement),
            Ok(None) => picture::place::sheet(piece, board, &[]),
            Err(_) => picture::place::bare(board, "No example was found quickly; try --list."),
        })
    })
}
