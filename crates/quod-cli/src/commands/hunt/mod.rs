//! `quod hunt`: bombings, rabbit hunts, and checks of plans for either.

mod check;

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use quod::hunt::{Bombs, Rabbit};
use quod::text::{names, number};
use quod::{ErrorKind, Graph, Header};

use crate::context::Context;
use crate::failure::Result;
use quod_report::hunt as report;

const EXAMPLES: &str = "\
Examples:
  quod hunt bomb 3                          Minimum bombings to kill all aliens (Codeforces 877 C)
  quod hunt rabbit 17                       the princess in a corridor of 17 rooms
  quod hunt rabbit grid:4x5 --hunters min   the fewest hunters, then the fewest rounds
  quod hunt check bomb 3 plan.txt           does this order destroy every target?";

const BOMB_EXAMPLES: &str = "\
Examples:
  quod hunt bomb 3                  a row of 3 buildings (Codeforces 877 C)
  quod hunt bomb cycle:7 --hits 4   a ring, with targets that take 4 hits
  quod hunt bomb edges.txt          any graph

Methods: closed-form, matching, branching.";

const RABBIT_EXAMPLES: &str = "\
Examples:
  quod hunt rabbit 17                       one hunter, on a row of 17
  quod hunt rabbit grid:4x5 --hunters min   the fewest hunters, then the fewest rounds
  quod hunt rabbit edges.txt --hunters 3 --may-stay

Methods: tree, sweep, search, subsets.";

const CHECK_EXAMPLES: &str = "\
Examples:
  echo 2 1 3 | quod hunt check bomb 3 -           shows the target that survives
  quod hunt rabbit 9 | quod hunt check rabbit 9 -
  quod hunt check rabbit grid:3x3 plan.txt --hunters 2";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// The fewest bombs that destroy every target; a target flees when it is hit
    #[command(after_help = BOMB_EXAMPLES)]
    Bomb(BombArguments),
    /// The fewest rounds that are sure to hit a rabbit that moves after every round
    #[command(after_help = RABBIT_EXAMPLES)]
    Rabbit(RabbitArguments),
    /// Replay a plan, and show how a target survives it
    #[command(subcommand, after_help = CHECK_EXAMPLES)]
    Check(Check),
}

#[derive(Subcommand)]
enum Check {
    /// Replay an order of bombs
    #[command(after_help = CHECK_EXAMPLES)]
    Bomb {
        #[command(flatten)]
        hunt: BombArguments,
        #[command(flatten)]
        plan: PlanArgument,
    },
    /// Replay rounds of shots
    #[command(after_help = CHECK_EXAMPLES)]
    Rabbit {
        #[command(flatten)]
        hunt: RabbitArguments,
        #[command(flatten)]
        plan: PlanArgument,
    },
}

#[derive(Args)]
struct GraphArgument {
    /// N (a row), path:N, cycle:N, star:N, complete:N, grid:RxC, cube:D, or a file: an edge list, DIMACS, Matrix Market, graph6, sparse6 or digraph6
    #[arg(allow_negative_numbers = true)]
    graph: PathBuf,
}

#[derive(Args)]
struct PlanArgument {
    /// A file with the bombs in order or with one round a line, or the output of the hunt itself
    plan: PathBuf,
    /// Whether the plan's first line is its length, when --header is needed for the graph
    #[arg(long, value_name = "yes|no")]
    plan_header: Option<Header>,
}

#[derive(Args)]
struct BombArguments {
    #[command(flatten)]
    graph: GraphArgument,
    /// How many hits destroy a target
    #[arg(long, value_name = "H", default_value = "2", value_parser = number::parse::<u64>, allow_negative_numbers = true)]
    hits: u64,
}

#[derive(Args)]
struct RabbitArguments {
    #[command(flatten)]
    graph: GraphArgument,
    /// Shots a round, or `min` for the fewest that can win [default: 1; in a check, any number]
    #[arg(long, value_name = "H|min", value_parser = hunters, allow_negative_numbers = true)]
    hunters: Option<Hunters>,
    /// The rabbit may also stay where it is
    #[arg(long)]
    may_stay: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Hunters {
    Exactly(usize),
    Fewest,
}

fn hunters(text: &str) -> quod::Result<Hunters> {
    if text.starts_with(char::is_alphabetic) {
        return names::find("number of hunters", text, &[("min", Hunters::Fewest)]);
    }
    number::parse(text).map(Hunters::Exactly)
}

impl GraphArgument {
    fn read(&self, context: &Context) -> Result<Graph> {
        self.read_inspecting(context, |_| {})
    }

    /// Shows `inspect` the text, if the graph is in a file.
    fn read_inspecting(&self, context: &Context, inspect: impl FnOnce(&str)) -> Result<Graph> {
        match self.graph.to_str().and_then(Graph::built_in) {
            // What only looks like a built-in form may still be a file.
            Some(Err(error)) if error.kind() == ErrorKind::Input && self.graph.is_file() => {}
            Some(graph) => return Ok(graph?),
            None => {}
        }
        context.read_source(&self.graph, |source| {
            inspect(source.text());
            Graph::read(source, false)
        })
    }

    fn is_standard_input(&self) -> bool {
        self.graph == Path::new("-")
    }
}

/// The argument GRAPH, for other commands.
pub fn read_graph(graph: &Path, context: &Context) -> Result<Graph> {
    GraphArgument { graph: graph.into() }.read(context)
}

impl BombArguments {
    fn on(&self, graph: Graph) -> Result<Bombs> {
        Ok(Bombs::new(graph)?.hits(self.hits)?)
    }
}

impl RabbitArguments {
    fn on(&self, graph: Graph, default: Hunters) -> Result<Rabbit> {
        let hunt = Rabbit::new(graph)?.may_stay(self.may_stay);
        Ok(match self.hunters.unwrap_or(default) {
            Hunters::Exactly(hunters) => hunt.hunters(hunters)?,
            Hunters::Fewest => hunt.fewest_hunters(),
        })
    }
}

pub fn run(arguments: Arguments, context: &Context) -> Result {
    match arguments.command {
        Command::Bomb(hunt) => bomb(&hunt, context),
        Command::Rabbit(hunt) => rabbit(&hunt, context),
        Command::Check(Check::Bomb { hunt, plan }) => check::bombs(&hunt, &plan, context),
        Command::Check(Check::Rabbit { hunt, plan }) => check::rabbit(&hunt, &plan, context),
    }
}

fn bomb(arguments: &BombArguments, context: &Context) -> Result {
    let mut hunt = arguments.on(arguments.graph.read(context)?)?;
    if let Some(method) = context.method() {
        hunt = hunt.method(method)?;
    }
    report::bomb(context, &hunt)
}

fn rabbit(arguments: &RabbitArguments, context: &Context) -> Result {
    let mut hunt = arguments.on(arguments.graph.read(context)?, Hunters::Exactly(1))?;
    if let Some(method) = context.method() {
        hunt = hunt.method(method)?;
    }
    report::rabbit(context, &hunt)
}
