//! `quod place`.

mod boards;
mod shares;

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use quod::Modulus;
use quod::place::{Board, Piece, Problem, Question, Square, Wrap};
use quod::text::number;
use quod_report::place as report;
use quod_report::place::forms::{self, Boards, Pieces, Sides};

use crate::context::Context;
use crate::failure::{Failure, Result};
pub use shares::{MergeArguments, merge};

const EXAMPLES: &str = "\
Examples:
  quod place bishop 8 6                       Bishops: 6 on an 8x8 board, none attacking
  quod place bishop 1e6 n --mod 1e9+7         a million of them, modulo a prime
  quod place queen 4..12 n --distinct         the n queens problem up to symmetry, as a b-file
  quod place king 8 max                       the ways to fit as many kings as possible
  quod place knight 10 total --wrap cylinder  any number of knights
  quod place rook board.txt                   the rook polynomial of a board with holes
  quod place queen 8 n --with 1,1 --list      the solutions with a queen in the corner
  quod place knight n 3 --formula             a formula in n

In a board file . or 1 is free; x, X, * or 0 is a hole; # is a wall, which also stops riders.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group = clap::ArgGroup::new("uncounted").args(["list", "sample", "check", "formula"])
    .conflicts_with_all(["modulus", "part", "checkpoint"]))]
pub struct Arguments {
    /// bishop, rook, queen, king, knight, wazir, ferz, camel, zebra, nightrider, amazon,
    /// leaper:A,B, rider:A,B, or several joined by +
    #[arg(allow_negative_numbers = true)]
    piece: Piece,
    /// 8, 8x12 (rows x columns), a range 0..20 or 3x1..20, ferrers:1,2,2,4, or a file
    #[arg(allow_negative_numbers = true)]
    board: PathBuf,
    /// A number; n, n-1 or 2n-2; total; most; max [default: a table for every K]
    #[arg(value_name = "K", value_parser = Pieces::parse, allow_negative_numbers = true)]
    pieces: Option<Pieces>,
    /// Count modulo M, from 1 to 2^63
    #[arg(long = "mod", value_name = "M", allow_negative_numbers = true)]
    modulus: Option<Modulus>,
    /// Join both pairs of edges, or left to right
    #[arg(long, value_name = "torus|cylinder")]
    wrap: Option<Wrap>,
    /// Count once the placements that a symmetry of the board maps onto each other
    #[arg(long)]
    distinct: bool,
    /// Only placements with a piece on this square; may be repeated
    #[arg(long, value_name = "R,C", value_parser = forms::square, allow_hyphen_values = true)]
    with: Vec<Square>,
    /// More characters that are walls in the board file
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    walls: Option<String>,
    /// Print the placements, one a line, as row,column pairs
    #[arg(long)]
    list: bool,
    /// Stop the list after L placements
    #[arg(long, value_name = "L", value_parser = number::parse::<u64>)]
    #[arg(allow_negative_numbers = true)]
    limit: Option<u64>,
    /// Print S placements, drawn exactly uniformly
    #[arg(long, value_name = "S", value_parser = number::parse::<u64>)]
    #[arg(allow_negative_numbers = true)]
    sample: Option<u64>,
    /// Draw the same samples every time [default: a new seed]
    #[arg(long, value_name = "X", value_parser = number::parse::<u64>)]
    #[arg(allow_negative_numbers = true)]
    seed: Option<u64>,
    /// Say whether the placement in FILE is non-attacking
    #[arg(long, value_name = "FILE", conflicts_with = "distinct")]
    check: Option<PathBuf>,
    /// For a fixed K and the board n or 3xn: the count as a formula in n
    #[arg(long, conflicts_with_all = ["distinct", "with"])]
    formula: bool,
    /// Do the I-th of N shares of the work; `quod merge` joins their --json outputs
    #[arg(long, value_name = "I/N", value_parser = forms::part, allow_hyphen_values = true)]
    part: Option<(u64, u64)>,
    /// Save progress to FILE, and resume from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
}

impl Arguments {
    fn problem(&self, board: Board, context: &Context) -> Result<Problem> {
        let mut problem =
            Problem::new(self.piece.clone(), board.wrapped(self.wrap.unwrap_or_default()))
                .distinct(self.distinct);
        if let Some(modulus) = self.modulus {
            problem = problem.modulo(modulus);
        }
        // Lists, samples and checks have methods of their own.
        let counts = !self.list && self.sample.is_none() && self.check.is_none();
        if let Some(name) = context.method().filter(|_| counts) {
            problem = problem.method(name)?;
        }
        Ok(self.with.iter().try_fold(problem, |problem, &square| problem.require(square))?)
    }

    fn pieces(&self) -> Pieces {
        self.pieces.unwrap_or(Pieces::Fixed(Question::Every))
    }

    fn one(&self, board: Board, context: &Context) -> Result {
        let question = self.pieces().at(board.rows())?.ok_or_else(|| {
            Failure::usage(format!("K is negative for n = {}; ask for more pieces", board.rows()))
        })?;
        let problem = self.problem(board, context)?;
        if self.list {
            return report::list(context, &problem, question, self.limit);
        }
        if let Some(draws) = self.sample {
            let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(0));
            return report::sample(context, &problem, question, draws, seed);
        }
        if let Some(path) = &self.check {
            context.only_method(report::CHECK_METHOD)?;
            let read = |text: &str| quod::place::parse_placement(text, context.header());
            return report::check(context, &problem, question, &context.read(path, read)?);
        }
        let budget = context.budget_with_checkpoint(self.checkpoint.as_deref())?;
        if let Some(part) = self.part {
            context.no_picture("a share")?;
            return report::part(context, &problem, question, part, &budget);
        }
        report::count(context, &problem, question, &budget)
    }

    fn formula(&self, sides: Sides, context: &Context) -> Result {
        let Pieces::Fixed(Question::Exactly(pieces)) = self.pieces() else {
            return Err(Failure::usage("--formula needs a fixed number of pieces, as in `n 3`"));
        };
        context.no_picture("a formula")?;
        report::formula(context, &self.piece, pieces, sides, self.wrap.unwrap_or_default())
    }
}

pub fn run(arguments: Arguments, context: &Context) -> Result {
    if arguments.limit.is_some() && !arguments.list {
        return Err(Failure::usage("--limit shortens a list; add --list"));
    }
    if arguments.seed.is_some() && arguments.sample.is_none() {
        return Err(Failure::usage("--seed fixes the samples; add --sample"));
    }
    match (boards::read(&arguments.board, arguments.walls.as_deref(), context)?, arguments.formula)
    {
        (Boards::Symbolic(sides), true) => arguments.formula(sides, context),
        (Boards::Symbolic(_), false) => {
            Err(Failure::usage("a side of n needs --formula; for a table, give a range like 1..10"))
        }
        (_, true) => Err(Failure::usage("--formula needs the letter n as the board, or 3xn")),
        (Boards::One(board), _) => arguments.one(board, context),
        (Boards::Range(sides, range), _) => {
            let for_one_board = [
                ("--list", arguments.list),
                ("--sample", arguments.sample.is_some()),
                ("--check", arguments.check.is_some()),
                ("--part", arguments.part.is_some()),
                ("--checkpoint", arguments.checkpoint.is_some()),
                ("--svg", context.options.svg.is_some()),
            ];
            if let Some((option, _)) = for_one_board.iter().find(|(_, given)| *given) {
                return Err(Failure::usage(format!("{option} takes one board, not a range")));
            }
            report::range(context, range, arguments.pieces(), |n| {
                arguments.problem(forms::board_at(sides, n)?, context)
            })
        }
    }
}
