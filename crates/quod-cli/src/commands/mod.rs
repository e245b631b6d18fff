//! The commands: one module each, with its arguments and the problem that they describe.

mod agree;
mod dominate;
mod game;
mod hunt;
mod judge;
mod manual;
mod place;
mod reverse;

use clap::Subcommand;

use crate::context::Context;
use crate::failure::Result;

// Only the chosen command's arguments are built, which is much of a small job's time.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Count, list or sample placements of pieces that do not attack each other
    Place(place::Arguments),
    /// Count, list or find placements of pieces that attack every square
    Dominate(dominate::Arguments),
    /// Join the shares that `place --part` or `dominate --part` made
    Merge(place::MergeArguments),
    /// Solve impartial games: who wins, and by which move
    Game(game::Arguments),
    /// Find the shortest sure way to hit a hidden target on a graph
    Hunt(hunt::Arguments),
    /// Find a string that agrees with every given string
    Agree(agree::Arguments),
    /// Reverse segments of a permutation: the best one, its preimages, or a shortest sort
    Reverse(reverse::Arguments),
    /// Solve, check, generate and stress-test contest problems in their own formats
    Judge(judge::Arguments),
    /// Print a script that completes quod's commands and options in a shell
    Completions(manual::CompletionsArguments),
    /// Print the manual page
    Man(manual::ManArguments),
}

/// `grammar` describes the whole command line, for the commands that print it.
pub fn run(command: Command, grammar: fn() -> clap::Command, context: &Context) -> Result {
    match command {
        Command::Place(arguments) => place::run(arguments, context),
        Command::Dominate(arguments) => dominate::run(arguments, context),
        Command::Merge(arguments) => place::merge(arguments, context),
        Command::Game(arguments) => game::run(arguments, context),
        Command::Hunt(arguments) => hunt::run(arguments, context),
        Command::Agree(arguments) => agree::run(arguments, context),
        Command::Reverse(arguments) => reverse::run(arguments, context),
        Command::Judge(arguments) => judge::run(arguments, context),
        Command::Completions(arguments) => manual::completions(&arguments, grammar(), context),
        Command::Man(_) => manual::man(grammar(), context),
    }
}
