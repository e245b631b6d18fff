//! `quod agree`.

use std::path::PathBuf;

use quod::agree::{Agreement, Strings};
use quod::text::{Reader, number};

use crate::context::Context;
use crate::failure::Result;
use quod_report::agree as report;

const EXAMPLES: &str = "\
Examples:
  quod agree strings.txt                        Similarity (AtCoder ARC 219 A)
  quod agree strings.txt --at-least 3 --count   how many strings agree with each in 3 positions
  quod agree strings.txt --list --limit 10      the first ten that agree with each somewhere
  quod agree genes.fasta --best --timeout 10    the closest string, or bounds after 10 s

Methods: complements, cube, search, and needs for --count.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Arguments {
    /// One string a line, with or without names; or FASTA, Clustal, Stockholm, PHYLIP or .csp
    file: PathBuf,
    /// In how many positions the answer must equal each string
    #[arg(long, value_name = "D", default_value = "1", value_parser = number::parse::<usize>)]
    at_least: usize,
    /// Find the largest D that can be met (the closest string)
    #[arg(long, conflicts_with_all = ["at_least", "count", "list"])]
    best: bool,
    /// Count the strings that agree enough
    #[arg(long, conflicts_with = "list")]
    count: bool,
    /// List the strings that agree enough, in order
    #[arg(long)]
    list: bool,
    /// Stop the list after this many
    #[arg(long, value_name = "L", requires = "list", conflicts_with_all = ["best", "count"], value_parser = number::parse::<usize>)]
    limit: Option<usize>,
    /// The letters that an answer may use [default: 01 for binary strings, else those that occur]
    #[arg(long, value_name = "LETTERS", allow_hyphen_values = true)]
    alphabet: Option<String>,
}

pub fn run(arguments: Arguments, context: &Context) -> Result {
    if arguments.count || arguments.list {
        context.no_picture("a count or a list of strings")?;
    }
    let strings = context.read_source(&arguments.file, |source| {
        let strings = Strings::read(source)?;
        match &arguments.alphabet {
            Some(letters) => strings.with_alphabet(&Reader::words(letters).collect::<String>()),
            None => Ok(strings),
        }
    })?;
    let mut problem = Agreement::new(strings).at_least(arguments.at_least);
    if let Some(name) = context.method() {
        problem = problem.method(name)?;
    }
    if arguments.best {
        report::best(context, &problem)
    } else if arguments.count {
        report::count(context, &problem)
    } else if arguments.list {
        report::list(context, &problem, arguments.limit.unwrap_or(usize::MAX))
    } else {
        report::find(context, &problem)
    }
}
