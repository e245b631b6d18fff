//! `judge stress`.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use quod::Error;
use quod::text::{number, plural};
use quod_judge::run::{
    Failure as Found, Fault, Findings, Program, Settings, Task, escaped, printable, shell, stress,
};
use quod_report::Report;

use super::{Drawing, Named, unwritable, with_notes};
use crate::context::Context;
use crate::failure::Result;

const SHOWN_LINES: usize = 20;
const SHOWN_CHARACTERS: usize = 200;
/// A longer input may need more stack than a shell gives.
const LONGEST_SHALLOW_INPUT: usize = 10_000;

const EXAMPLES: &str = "\
Examples:
  quod judge stress cf-877c -- ./bombings
  quod judge stress bishops --bound n=15 -- python3 bishops.py
  quod judge stress --input 'n:1..2e5; a[n]:-1e9..1e9' --reference brute.py -- fast.cpp
  quod judge stress --gen gen.py --reference ./slow -- ./fast

The solution reads standard input and prints to standard output. No shell runs it.
A source file (.c .cpp .cc .rs .go .java .py) will do for any program.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Draw this many inputs, however long it takes; repeats are skipped [default: 1000, 3000 with --input, or what fits in 11 s]
    #[arg(long, value_name = "R", allow_negative_numbers = true, value_parser = runs)]
    runs: Option<u64>,
    /// Write the failure to input.txt, expected.txt and got.txt in this folder
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    #[command(flatten)]
    drawing: Drawing,
    #[command(flatten)]
    named: Named,
    /// The solution, with its arguments
    #[arg(last = true, required = true, help_heading = None::<&str>)]
    command: Vec<OsString>,
}

fn runs(text: &str) -> quod::Result<u64> {
    match number::parse(text)? {
        0 => Err(Error::input("ask for at least one run")),
        runs => Ok(runs),
    }
}

pub fn run(
    Arguments { named, runs, save, drawing, command }: Arguments,
    method: &str,
    context: &Context,
) -> Result {
    let has_file = named.problem.as_deref().is_some_and(super::is_problem_file);
    let task = named.task(&drawing.bounds.changes, context)?;
    let settings = Settings { solution: Program::new(command)?, runs, seed: drawing.seed };
    if let Some(folder) = &save {
        fs::create_dir_all(folder).map_err(|error| unwritable(folder, &error))?;
    }
    let findings = stress(&task, &settings, &context.budget)?;
    let is_released = task.problem.is_some() || (task.own.format.is_none() && !has_file);
    let outcome = match &findings.failure {
        None => report_no_failure(&task, &findings, is_released, method, context),
        Some(found) => {
            let repeat = repeat(found, &findings, &settings.solution, save.as_deref())?;
            with_counts(report_failure(found, &findings, &repeat, method, context), &findings)
                .finish_with_fault()
        }
    };
    findings
        .remarks
        .iter()
        .filter(|_| !context.options.json)
        .for_each(|remark| context.note(remark));
    outcome
}

/// The forms of the first release print no new line, so they give the largest size as a note.
fn report_no_failure(
    task: &Task,
    findings: &Findings,
    is_released: bool,
    method: &str,
    context: &Context,
) -> Result {
    let largest = match task.own.generator {
        Some(_) => format!("size {}", findings.largest_size),
        None => plural(findings.largest_size, "value"),
    };
    let is_exhaustive = findings.is_exhaustive;
    let report = if findings.limit.is_some() {
        Report::unknown(context, method)
    } else {
        Report::new(context, "OK", method)
    };
    let report = report
        .json_only("proven", is_exhaustive)
        .count("runs", findings.runs)
        .witness(
            "largest_size",
            || if is_released { String::new() } else { format!("largest: {largest}") },
            || ().into(),
        )
        .witness(
            "exhaustive",
            || if is_exhaustive { "coverage: every valid input" } else { "" }.into(),
            || is_exhaustive.into(),
        );
    let report = ["input", "expected", "got"]
        .into_iter()
        .fold(report, |report, key| report.json_only(key, ()));
    let (report, is_brief) = (with_counts(report, findings), is_released && !context.options.json);
    let outcome = match &findings.limit {
        Some(limit) if is_brief => Err(limit.clone().into()),
        Some(limit) => report.finish_unproven(limit),
        None => report.finish(),
    };
    if is_brief && !is_exhaustive {
        context.note(format!("no failure in {}, up to {largest}", plural(findings.runs, "run")));
    }
    outcome
}

fn report_failure<'a>(
    found: &Found,
    findings: &Findings,
    repeat: &str,
    method: &str,
    context: &'a Context,
) -> Report<'a> {
    let answer = match found.fault {
        Fault::Wrong => "WRONG",
        Fault::Crash => "CRASH",
        Fault::Timeout => "TIMEOUT",
    };
    let texts = [
        ("input", Some(&found.input)),
        ("expected", found.expected.as_ref()),
        ("got", Some(&found.got)),
    ];
    let report =
        texts.into_iter().fold(Report::new(context, answer, method), |report, (label, bytes)| {
            let text = bytes.map(|bytes| escaped(bytes));
            let unknown = || format!("{label}: unknown, since this input is beyond the reference");
            report.witness(
                label,
                || text.as_ref().map_or_else(unknown, |text| block(label, text.lines())),
                || text.as_deref().into(),
            )
        });
    let last_errors = || {
        let lines: Vec<&str> = found.errors.lines().collect();
        let tail = &lines[lines.len().saturating_sub(SHOWN_LINES)..];
        if tail.is_empty() { String::new() } else { block("stderr", tail.iter().copied()) }
    };
    let coverage = if findings.is_exhaustive { "coverage: every smaller input passes" } else { "" };
    report
        .witness("stderr", last_errors, || found.errors.as_str().into())
        .detail("reason", printable(&found.reason), found.reason.as_str())
        .detail("repeat", repeat, repeat)
        .count("runs", findings.runs)
        .witness("exhaustive", || coverage.into(), || findings.is_exhaustive.into())
}

/// Adds the notes, and the counts that only JSON has.
fn with_counts<'a>(report: Report<'a>, findings: &Findings) -> Report<'a> {
    with_notes(report, &findings.notes)
        .json_only("notes", [&findings.notes[..], &findings.remarks].concat())
        .json_only("largest_size", findings.largest_size.to_string())
        .json_only("reruns", findings.reruns.to_string())
        .json_only("reproduced", findings.reproduced.to_string())
}

/// A command that repeats the failure. The test fed a file, so a pipe is used only if that is the same.
fn repeat(
    found: &Found,
    findings: &Findings,
    solution: &Program,
    save: Option<&Path>,
) -> Result<String> {
    let piped =
        shell::piped(&solution.to_string(), &found.input).filter(|_| findings.fails_in_a_pipe);
    let folder = match (save, piped) {
        (Some(folder), _) => folder.to_owned(),
        (None, Some(piped)) => return Ok(piped),
        (None, None) => {
            let folder = tempfile::Builder::new().prefix("quod-stress-").tempdir();
            folder.map_err(|error| unwritable(&std::env::temp_dir(), &error))?.keep()
        }
    };
    let expected = found.expected.as_deref().unwrap_or_default();
    for (name, bytes) in
        [("input.txt", &found.input[..]), ("expected.txt", expected), ("got.txt", &found.got)]
    {
        let path = folder.join(name);
        fs::write(&path, bytes).map_err(|error| unwritable(&path, &error))?;
    }
    Ok(shell::redirected(
        &solution.to_string(),
        &folder.join("input.txt"),
        found.input.len() > LONGEST_SHALLOW_INPUT,
    ))
}

/// A label, then the start of a text, indented.
fn block<'a>(label: &str, mut lines: impl Iterator<Item = &'a str>) -> String {
    let clip = |line: &str| match line.char_indices().nth(SHOWN_CHARACTERS) {
        Some((end, _)) => format!("  {} …\n", printable(&line[..end])),
        None => format!("  {}\n", printable(line)),
    };
    let shown: String = lines.by_ref().take(SHOWN_LINES).map(clip).collect();
    match lines.count() {
        0 if shown.is_empty() => format!("{label}: nothing"),
        0 => format!("{label}:\n{shown}"),
        more => format!("{label}:\n{shown}  … and {}", plural(more, "more line")),
    }
}
