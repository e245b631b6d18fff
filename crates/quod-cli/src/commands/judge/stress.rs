//! `judge stress`.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use quod::Error;
use quod::text::{number, plural};
use quod_judge::Problem;
use quod_judge::stress::{self, Custom, Failure as Found, Fault, Program, Settings};

use super::{Drawing, unwritable, with_notes};
use crate::context::Context;
use crate::failure::{Failure, Result};
use quod_report::Report;
use quod_report::limits::seconds;

const SHOWN_LINES: usize = 20;
const SHOWN_CHARACTERS: usize = 200;
/// A longer input is no use inside a command, so it goes to a temporary folder.
const LONGEST_INLINE_INPUT: usize = 300;

const EXAMPLES: &str = "\
Examples:
  quod judge stress cf-877c -- ./bombings
  quod judge stress bishops --bound n=15 -- python3 bishops.py
  quod judge stress --gen 'python3 gen.py' --reference ./slow -- ./fast

The solution reads standard input and prints to standard output. No shell runs it.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A name from `quod judge list`; leave it out with --gen
    #[arg(value_parser = quod_judge::find, required_unless_present = "generator", conflicts_with_all = ["generator", "reference", "checker"])]
    pub(super) problem: Option<&'static Problem>,
    /// Draw this many inputs, however long it takes; repeats are skipped [default: 1000, or what fits in 11 s]
    #[arg(long, value_name = "R", allow_negative_numbers = true, value_parser = runs)]
    runs: Option<u64>,
    /// Seconds for one run of the solution
    #[arg(long, default_value = "2", value_name = "S", allow_negative_numbers = true, value_parser = seconds)]
    time_limit: Duration,
    /// Write the failure to input.txt, expected.txt and got.txt in this folder
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    #[command(flatten)]
    drawing: Drawing,
    /// For your own problem: a command that gets a seed and a size, and prints an input
    #[arg(long = "gen", value_name = "CMD", requires = "reference")]
    generator: Option<Program>,
    /// For your own problem: a solution that is right
    #[arg(long, value_name = "CMD", requires = "generator")]
    reference: Option<Program>,
    /// For your own problem: a command that gets the input, output and answer files, and exits with 0 if the output is right, else 1 or 2
    #[arg(long, value_name = "CMD", requires = "generator")]
    checker: Option<Program>,
    /// The solution, with its arguments
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

fn runs(text: &str) -> quod::Result<u64> {
    match number::parse(text)? {
        0 => Err(Error::input("ask for at least one run")),
        runs => Ok(runs),
    }
}

pub fn run(arguments: Arguments, method: &str, context: &Context) -> Result {
    let Arguments {
        problem,
        runs,
        time_limit,
        save,
        drawing,
        generator,
        reference,
        checker,
        command,
    } = arguments;
    let settings =
        Settings { solution: Program::new(command)?, runs, seed: drawing.seed, time_limit };
    if let Some(folder) = &save {
        fs::create_dir_all(folder).map_err(|error| unwritable(folder, &error))?;
    }
    let findings = match (problem, generator.zip(reference)) {
        (Some(problem), _) => stress::stress(
            problem,
            &drawing.bounds.applied_to(problem)?,
            &settings,
            &context.budget,
        )?,
        (None, Some((generator, reference))) => {
            let custom = Custom { generator, reference, checker, bounds: drawing.bounds.changes };
            custom.stress(&settings, &context.budget)?
        }
        (None, None) => {
            return Err(Failure::usage("name a problem, or give --gen and --reference"));
        }
    };
    let is_exhaustive = findings.is_exhaustive;
    let Some(found) = &findings.failure else {
        let coverage = if is_exhaustive { "coverage: every valid input" } else { "" };
        let report = Report::new(context, "OK", method)
            .json_only("proven", is_exhaustive)
            .count("runs", findings.runs)
            .witness("exhaustive", || coverage.into(), || is_exhaustive.into());
        let report = ["input", "expected", "got"]
            .into_iter()
            .fold(report, |report, key| report.json_only(key, ()));
        return with_notes(report, &findings.notes).finish();
    };

    let from_file = |folder: &Path| {
        keep(found, folder).map(|input| {
            format!("{} < {}", settings.solution, shell_words::quote(&input.to_string_lossy()))
        })
    };
    let repeat = match &save {
        Some(folder) => from_file(folder)?,
        None if found.input.len() <= LONGEST_INLINE_INPUT => {
            format!("{} | {}", printer(&found.input), settings.solution)
        }
        None => {
            let folder = tempfile::Builder::new().prefix("quod-stress-").tempdir();
            from_file(&folder.map_err(|error| unwritable(&std::env::temp_dir(), &error))?.keep())?
        }
    };
    let answer = match found.fault {
        Fault::Wrong => "WRONG",
        Fault::Crash => "CRASH",
        Fault::Timeout => "TIMEOUT",
    };
    let texts = [("input", &found.input), ("expected", &found.expected), ("got", &found.got)];
    let report =
        texts.into_iter().fold(Report::new(context, answer, method), |report, (label, text)| {
            report.witness(label, || block(label, text.lines()), || text.as_str().into())
        });
    let last_errors = || {
        let lines: Vec<&str> = found.errors.lines().collect();
        let tail = &lines[lines.len().saturating_sub(SHOWN_LINES)..];
        if tail.is_empty() { String::new() } else { block("stderr", tail.iter().copied()) }
    };
    let coverage = if is_exhaustive { "coverage: every smaller input passes" } else { "" };
    let report = report
        .witness("stderr", last_errors, || found.errors.as_str().into())
        .detail("reason", printable(&found.reason), found.reason.as_str())
        .detail("repeat", &repeat, repeat.as_str())
        .count("runs", findings.runs)
        .witness("exhaustive", || coverage.into(), || is_exhaustive.into());
    with_notes(report, &findings.notes).finish_with_fault()
}

/// Returns the path of the input.
fn keep(found: &Found, folder: &Path) -> Result<PathBuf> {
    for (name, text) in
        [("input.txt", &found.input), ("expected.txt", &found.expected), ("got.txt", &found.got)]
    {
        let path = folder.join(name);
        fs::write(&path, text).map_err(|error| unwritable(&path, &error))?;
    }
    Ok(folder.join("input.txt"))
}

/// A command that prints `text`.
fn printer(text: &str) -> String {
    let is_plain = |line: &&str| line.bytes().all(|byte| byte.is_ascii_digit() || byte == b' ');
    if let Some(line) = text.strip_suffix('\n').filter(is_plain) {
        return format!("echo {}", shell_words::quote(line));
    }
    let escaped =
        text.replace('\\', "\\\\").replace('%', "%%").replace('\n', "\\n").replace('\r', "\\r");
    format!(
        "printf {}{}",
        if text.starts_with('-') { "-- " } else { "" },
        shell_words::quote(&escaped)
    )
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

/// A broken solution may print anything, and the terminal must not obey it.
fn printable(text: &str) -> String {
    let shown = |c: char| {
        if c.is_control() && c != '\t' { c.escape_default().to_string() } else { c.into() }
    };
    text.chars().map(shown).collect()
}
