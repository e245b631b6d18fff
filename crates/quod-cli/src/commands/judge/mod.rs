//! `quod judge`: contest problems in their own formats.

mod catalogue;
mod export;
mod stress;

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use quod::text::number;
use quod::{Error, ErrorKind};
use quod_judge::{Bound, Format, Problem, Size, Verdict};

use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::{files, output};
use quod_report::Report;

const EXAMPLES: &str = "\
Examples:
  quod judge list                              the catalogue
  quod judge show arc219-d                     Grid game: format, limits and method
  quod judge solve arc219-b input.txt          Reverse permutation, as the contest prints it
  quod judge check arc219-a in.txt out.txt     Similarity: any valid string passes
  quod judge gen bishops --size max --seed 7   a valid input
  quod judge stress cf-877c -- ./bombings      the smallest input that breaks a solution
  quod judge export cf-877c tests --format oj  tests and a checker for `oj test`";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// List the problems, with the titles that people know
    #[command(after_help = "Example:\n  quod judge list")]
    List,
    /// Show a problem's format, limits, source and method
    #[command(after_help = "Example:\n  quod judge show arc219-d")]
    Show(Named),
    /// Print the contest's output for an input, which may exceed the contest's limits
    #[command(
        after_help = "Examples:\n  echo 8 6 | quod judge solve bishops\n  quod judge solve arc219-d input.txt"
    )]
    Solve {
        #[command(flatten)]
        named: Named,
        #[arg(default_value = "-", help = INPUT_HELP)]
        input: PathBuf,
    },
    /// Say whether an output is right, and if not, why
    #[command(
        after_help = "Examples:\n  quod judge check cf-877c in.txt out.txt\n  oj test -c ./a.out --judge-command 'quod judge check cf-877c'"
    )]
    Check {
        #[command(flatten)]
        named: Named,
        #[arg(help = INPUT_HELP)]
        input: PathBuf,
        /// The output to judge, or - for standard input
        output: PathBuf,
        /// The jury's answer, which `oj` and testlib set-ups pass; it is not read
        answer: Option<PathBuf>,
    },
    /// Say whether an input keeps the contest's format and limits strictly
    #[command(after_help = "Example:\n  quod judge validate arc219-a input.txt")]
    Validate {
        #[command(flatten)]
        named: Named,
        #[arg(default_value = "-", help = INPUT_HELP)]
        input: PathBuf,
        #[command(flatten)]
        bounds: Bounds,
    },
    /// Print a valid input, the same for the same seed on every platform
    #[command(
        after_help = "Examples:\n  quod judge gen arc219-b --seed 7\n  quod judge gen arc219-d --size max --bound n=15"
    )]
    Gen {
        #[command(flatten)]
        named: Named,
        /// The kind of input
        #[arg(long, default_value = "small", value_name = "small|edge|random|max")]
        size: Size,
        #[command(flatten)]
        drawing: Drawing,
    },
    /// Run a solution until it fails, then shrink the input
    Stress(stress::Arguments),
    /// Write a test set with its checker, for `oj test` or as an ICPC package
    Export(export::Arguments),
}

const INPUT_HELP: &str = "The contest's input, or - for standard input";

#[derive(Args)]
struct Named {
    /// A name from `quod judge list`
    #[arg(value_parser = quod_judge::find)]
    problem: &'static Problem,
}

#[derive(Args)]
struct Bounds {
    /// Change a limit: n=15 sets its upper end and n=5..15 both; may be repeated
    #[arg(long = "bound", value_name = "NAME=VALUE")]
    changes: Vec<Bound>,
}

/// The options of the commands that generate inputs.
#[derive(Args)]
struct Drawing {
    /// Picks the inputs
    #[arg(long, default_value_t = 0, value_name = "X", allow_negative_numbers = true, value_parser = number::parse::<u64>)]
    seed: u64,
    #[command(flatten)]
    bounds: Bounds,
}

impl Bounds {
    fn applied_to(&self, problem: &Problem) -> quod::Result<Format> {
        problem.format.with_bounds(&self.changes)
    }
}

impl Command {
    fn problem(&self) -> Option<&'static Problem> {
        match self {
            Self::List => None,
            Self::Stress(arguments) => arguments.problem,
            Self::Show(named)
            | Self::Solve { named, .. }
            | Self::Check { named, .. }
            | Self::Validate { named, .. }
            | Self::Gen { named, .. }
            | Self::Export(export::Arguments { named, .. }) => Some(named.problem),
        }
    }

    /// Each command has one method. The library picks its own within `solve`.
    fn method(&self) -> &'static str {
        match self {
            Self::List | Self::Show(_) => "catalogue",
            Self::Solve { .. } => "solver",
            Self::Check { .. } => "checker",
            Self::Validate { .. } => "validator",
            Self::Gen { .. } | Self::Export(_) => "generator",
            Self::Stress(_) => "stress",
        }
    }
}

pub fn run(Arguments { command }: Arguments, context: &Context) -> Result {
    let method = command.method();
    context.only_method(method)?;
    refuse_family_options(command.problem(), context)?;
    match command {
        Command::List => catalogue::list(method, context),
        Command::Show(named) => catalogue::show(named.problem, method, context),
        Command::Solve { named, input } => {
            let answer = context.read(&input, |text| {
                named.problem.solve(text, context.header(), &context.budget)
            })?;
            print_verbatim(answer, method, context)
        }
        Command::Check { named, input, output, answer: _ } => {
            check(named.problem, &input, &output, method, context)
        }
        Command::Validate { named, input, bounds } => {
            validate(&bounds.applied_to(named.problem)?, &input, method, context)
        }
        Command::Gen { named, size, drawing } => {
            let format = drawing.bounds.applied_to(named.problem)?;
            let input = quod_judge::generate(&format, size, drawing.seed, &context.budget)?;
            print_verbatim(input, method, context)
        }
        Command::Stress(arguments) => stress::run(arguments, method, context),
        Command::Export(arguments) => export::run(arguments, method, context),
    }
}

/// A contest's output has room for neither reasoning nor pictures.
fn refuse_family_options(problem: Option<&Problem>, context: &Context) -> Result {
    let option = match (context.options.explain, &context.options.svg) {
        (false, None) => return Ok(()),
        (true, _) => "--explain",
        (false, Some(_)) => "--svg",
    };
    let command = problem.map_or("quod place bishop N K", |problem| problem.command);
    Err(Failure::usage(format!(
        "`quod judge` has no {option}; give it to the family command, such as `{command}`"
    )))
}

fn print_verbatim(text: String, method: &str, context: &Context) -> Result {
    if context.options.json {
        Report::new(context, text, method).finish()
    } else {
        output::print(context, text)
    }
}

fn read_bytes(path: &Path, context: &Context) -> Result<Vec<u8>> {
    files::read_raw(path, &context.budget)
        .map_err(|error| Failure::in_file(files::display_name(path), error))
}

fn check(
    problem: &Problem,
    input: &Path,
    output: &Path,
    method: &str,
    context: &Context,
) -> Result {
    if input.as_os_str() == "-" && output.as_os_str() == "-" {
        return Err(Failure::usage(
            "INPUT and OUTPUT cannot both be standard input; put one in a file",
        ));
    }
    let bytes = read_bytes(output, context)?;
    let output = quod::text::decode(&bytes);
    let verdict = context.read(input, |text| {
        problem.check(
            text,
            output.as_deref().unwrap_or_default(),
            context.header(),
            &context.budget,
        )
    })?;
    match (output, verdict) {
        (Err(error), _) => {
            fault("WRONG", format!("the output is not text: {error}"), method, context)
        }
        (_, Verdict::Wrong(reason)) => fault("WRONG", reason, method, context),
        (_, Verdict::Right) => Report::new(context, "OK", method).finish(),
    }
}

fn validate(format: &Format, input: &Path, method: &str, context: &Context) -> Result {
    let bytes = read_bytes(input, context)?;
    let outcome = if bytes.starts_with(b"\xEF\xBB\xBF")
        || bytes.starts_with(b"\xFF\xFE")
        || bytes.starts_with(b"\xFE\xFF")
    {
        Err(Error::input("the file begins with a byte order mark; save it as plain ASCII"))
    } else {
        quod::text::decode(&bytes).and_then(|text| format.validate(&text))
    };
    match outcome {
        Ok(notes) => with_notes(Report::new(context, "OK", method), &notes).finish(),
        Err(error) if error.kind() == ErrorKind::Input => {
            fault("INVALID", error.to_string(), method, context)
        }
        Err(error) => Err(error.into()),
    }
}

fn fault(answer: &str, reason: String, method: &str, context: &Context) -> Result {
    Report::new(context, answer, method)
        .detail("reason", &reason, reason.as_str())
        .finish_with_fault()
}

fn with_notes<'a>(report: Report<'a>, notes: &[String]) -> Report<'a> {
    report.witness(
        "notes",
        || notes.iter().map(|note| format!("note: {note}\n")).collect(),
        || notes.into(),
    )
}

fn unwritable(path: &Path, error: &std::io::Error) -> Failure {
    Failure::usage(format!("cannot write {}: {error}", path.display()))
}
