//! `quod game`: its arguments, and the library's problem that they describe.

mod play;

use std::path::PathBuf;

use clap::{Args, Subcommand};
use quod::game::{Grid, Heaps, Rule, Sequence, Tokens};
use quod::text::number;
use quod::{Budget, Graph};
use quod_report::game::{self as report, Notation, tables};

use crate::context::Context;
use crate::failure::Result;

const EXAMPLES: &str = "\
Examples:
  quod game grid grid.txt --take 2       Grid game (AtCoder ARC 219 D)
  quod game heaps nim 3 4 5              who wins, and by which move
  quod game graph edges.txt --tokens 1,4 tokens on a directed graph
  quod game values officers 100          Grundy values
  quod game losing take:squares 100      the heaps that lose
  quod game period kayles                the proven period";

const RULES: &str = "\
nim, kayles, dawson, officers, grundy, lasker, wythoff, an octal code such as 0.07, \
take:1,3,4, take:1..5, take:squares or take:half";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Stones move up or left on a rectangle
    #[command(
        after_help = "Examples:\n  quod game grid grid.txt\n  quod game grid grid.txt --take 2 --all-moves"
    )]
    Grid {
        /// Rows of stone counts
        file: PathBuf,
        /// Move 1 to K stones at a time [default: any number]
        #[arg(long, value_name = "K", value_parser = number::parse::<u64>, allow_hyphen_values = true)]
        take: Option<u64>,
        #[command(flatten)]
        manner: Manner,
    },
    /// A sum of heaps
    #[command(
        allow_negative_numbers = true,
        after_help = "Examples:\n  quod game heaps nim 3 4 5\n  quod game heaps kayles 10^18 7\n  quod game heaps take:1..3 21 --misere --play"
    )]
    Heaps {
        #[arg(help = RULES)]
        rule: Rule,
        /// The stones in each heap
        #[arg(required = true, value_name = "SIZE", value_parser = number::parse::<u64>)]
        sizes: Vec<u64>,
        #[command(flatten)]
        manner: Manner,
        #[command(flatten)]
        effort: Effort,
    },
    /// Tokens slide along the edges of a directed graph
    #[command(
        after_help = "Examples:\n  quod game graph edges.txt --tokens 1,4\n  quod game graph maze.txt --tokens hall --play"
    )]
    Graph {
        /// One edge a line, from the first vertex to the second; numbers or names
        file: PathBuf,
        /// Where the tokens stand
        #[arg(
            long,
            required = true,
            value_name = "V,V",
            value_delimiter = ',',
            allow_negative_numbers = true
        )]
        tokens: Vec<String>,
        #[command(flatten)]
        manner: Manner,
    },
    /// The Grundy values of the heaps from 0 to N
    #[command(
        after_help = "Examples:\n  quod game values kayles 20\n  quod game values officers 1e6 --summary"
    )]
    Values {
        #[command(flatten)]
        range: Range,
        /// Print only the last value, the largest and the number of zeros
        #[arg(long)]
        summary: bool,
        #[arg(long, hide = true)]
        misere: bool,
    },
    /// The heaps up to N that lose for the player to move
    #[command(
        after_help = "Examples:\n  quod game losing take:squares 100\n  quod game losing kayles 30 --misere"
    )]
    Losing {
        #[command(flatten)]
        range: Range,
        /// The last move loses
        #[arg(long, conflicts_with = "checkpoint")]
        misere: bool,
    },
    /// The proven period of the Grundy values, and where it starts
    #[command(
        allow_negative_numbers = true,
        after_help = "Examples:\n  quod game period kayles\n  quod game period 0.104 --up-to 5e8 --checkpoint run.quod"
    )]
    Period {
        #[arg(help = RULES)]
        rule: Rule,
        #[arg(long, hide = true)]
        misere: bool,
        #[command(flatten)]
        effort: Effort,
    },
}

#[derive(Args)]
struct Manner {
    /// The last move loses
    #[arg(long)]
    misere: bool,
    /// List every winning move
    #[arg(long)]
    all_moves: bool,
    /// Play against quod, with your moves on standard input
    #[arg(long, conflicts_with = "all_moves")]
    play: bool,
    /// With --play: you move second
    #[arg(long, requires = "play")]
    second: bool,
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
struct Range {
    #[arg(help = RULES)]
    rule: Rule,
    /// The last heap
    #[arg(value_name = "N", value_parser = number::parse::<u64>)]
    last: u64,
    #[command(flatten)]
    effort: Effort,
}

#[derive(Args)]
struct Effort {
    /// Look for a period up to this heap [default: 2^25, or less where values are slow]
    #[arg(long, value_name = "N", value_parser = number::parse::<u64>)]
    up_to: Option<u64>,
    /// Save the values to FILE as they are found, and resume from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
}

pub fn run(arguments: Arguments, context: &Context) -> Result {
    let method = context.method().into_iter();
    let sequence = |rule, misere, effort: Effort| -> Result<_> {
        let sequence =
            method.clone().try_fold(Sequence::new(rule)?.misere(misere), Sequence::method)?;
        let budget = context.budget_with_checkpoint(effort.checkpoint.as_deref())?;
        Ok((effort.up_to.into_iter().fold(sequence, Sequence::up_to), budget))
    };
    match arguments.command {
        Command::Grid { file, take, manner } => {
            play::keep_input_free(&manner, &file)?;
            let grid = context.read_source(&file, |source| Grid::read(source, take))?;
            let grid = method.clone().try_fold(grid.misere(manner.misere), Grid::method)?;
            decide(grid, &manner, &context.budget, context)
        }
        Command::Heaps { rule, sizes, manner, effort } => {
            let heaps = method
                .clone()
                .try_fold(Heaps::new(rule, sizes)?.misere(manner.misere), Heaps::method)?;
            let budget = context.budget_with_checkpoint(effort.checkpoint.as_deref())?;
            decide(effort.up_to.into_iter().fold(heaps, Heaps::up_to), &manner, &budget, context)
        }
        Command::Graph { file, tokens, manner } => {
            play::keep_input_free(&manner, &file)?;
            let graph = context.read_source(&file, |source| Graph::read(source, true))?;
            let tokens = tokens
                .iter()
                .map(|label| graph.vertex(label.trim()))
                .collect::<quod::Result<Vec<_>>>()?;
            let tokens = method
                .clone()
                .try_fold(Tokens::new(graph, tokens)?.misere(manner.misere), Tokens::method)?;
            decide(tokens, &manner, &context.budget, context)
        }
        Command::Values { range, summary, misere } => {
            let (sequence, budget) = sequence(range.rule, misere, range.effort)?;
            let print = if summary { tables::summary } else { tables::values };
            print(context, &sequence, range.last, &budget)
        }
        Command::Losing { range, misere } => {
            let (sequence, budget) = sequence(range.rule, misere, range.effort)?;
            tables::losing(context, &sequence, range.last, &budget)
        }
        Command::Period { rule, misere, effort } => {
            let (sequence, budget) = sequence(rule, misere, effort)?;
            tables::period(context, &sequence, &budget)
        }
    }
}

fn decide(game: impl Notation, manner: &Manner, budget: &Budget, context: &Context) -> Result {
    if manner.play {
        play::run(game, manner, budget, context)
    } else {
        report::verdict(context, &game, manner.all_moves, budget)
    }
}
