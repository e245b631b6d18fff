//! The problem type, and the questions that it answers.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use dashu_int::UBig;

use super::board::Shape;
use super::job::{Job, Part};
use super::piece::orientations;
use super::slot::Slot;
use super::tally::{Tally, Want};
use super::{Board, Cell, Piece, Square, burnside, peaceful, plan};
use crate::{Budget, Count, Error, ErrorKind, Modulus, Outcome, Result, Solved, Unproven};

/// The largest board on which squares may be required.
const MAX_MARKED_SQUARES: u128 = 1 << 26;

/// Which placements are meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Question {
    /// Those of exactly this many pieces.
    Exactly(u64),
    /// Those of each number of pieces, counted apart.
    Every,
    /// Those of any number of pieces, none included.
    Total,
    /// None: only how many pieces fit.
    Most,
    /// Those of as many pieces as fit.
    Max,
}

/// The answer to a [`Question`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// For `Exactly` and `Total`.
    Count(Count),
    /// For `Every`: a count for 0 pieces, 1 piece, and so on to the most that fit.
    Table(Vec<Count>),
    /// For `Most`.
    Most(u64),
    /// For `Max`.
    Max(Max),
}

/// How many pieces fit.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Most {
    /// That number.
    pub pieces: u64,
    /// A placement of that many, if a limit stopped the search. Once the number is proven,
    /// [`Problem::list`] gives the placements.
    pub placement: Option<Vec<Square>>,
}

/// The placements of as many pieces as fit.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Max {
    /// How many pieces fit.
    pub pieces: u64,
    /// In how many ways.
    pub count: Count,
}

/// Identical pieces on a board, none attacking another.
///
/// The cost of an answer depends on the method, which is picked by a forecast. A job that cannot
/// fit the budget is refused before it starts.
///
/// ```
/// use quod::Budget;
/// use quod::place::{Board, Problem};
///
/// let queens = Problem::new("queen".parse()?, Board::square(8)?);
/// assert_eq!(queens.count(8, &Budget::new())?.answer, 92);
/// assert_eq!(queens.distinct(true).count(8, &Budget::new())?.answer, 12);
/// # Ok::<(), quod::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Problem {
    pub(super) piece: Piece,
    pub(super) board: Board,
    pub(super) modulus: Option<Modulus>,
    pub(super) distinct: bool,
    /// Sorted, without repeats.
    pub(super) required: Vec<Square>,
    pub(super) method: Option<&'static str>,
}

/// A tally whose counts are still to be divided by the number of symmetries.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Undivided {
    pub(super) tally: Tally,
    pub(super) divisor: u64,
}

impl Problem {
    /// Exact counts of all placements.
    pub fn new(piece: Piece, board: Board) -> Self {
        Self { piece, board, modulus: None, distinct: false, required: Vec::new(), method: None }
    }

    /// Gives every count modulo this.
    #[must_use]
    pub fn modulo(self, modulus: Modulus) -> Self {
        Self { modulus: Some(modulus), ..self }
    }

    /// Sets whether to take as one the placements that a symmetry of the board maps onto each
    /// other.
    #[must_use]
    pub fn distinct(self, distinct: bool) -> Self {
        Self { distinct, ..self }
    }

    /// Keeps only the placements with a piece on this square, which must be on the board.
    pub fn require(mut self, square: Square) -> Result<Self> {
        if self.board.cell(square).is_none() {
            let message = format!("a required square lies outside the board {}", self.board);
            return Err(Error::input(message));
        }
        if let Err(at) = self.required.binary_search(&square) {
            self.required.insert(at, square);
        }
        Ok(self)
    }

    /// The names of the methods that apply to a question; some may not fit the budget. There are
    /// none where nothing is left to count. Names may change between releases.
    pub fn methods(&self, question: Question, budget: &Budget) -> Result<Vec<&'static str>> {
        let Some((board, want)) = self.rest(question.want(), budget)? else {
            return Ok(Vec::new());
        };
        let mut job = Job::new(&self.piece, &board, want, budget);
        job.modulus = self.modulus;
        Ok(if is_trivial(&job) { Vec::new() } else { plan::usable(&job) })
    }

    /// Uses the named method, to cross-check. The error for an unknown name lists the known ones.
    pub fn method(self, name: &str) -> Result<Self> {
        Ok(Self { method: Some(plan::find(name)?), ..self })
    }

    /// The piece.
    pub fn piece(&self) -> &Piece {
        &self.piece
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// What the counts are reduced by.
    pub fn modulus(&self) -> Option<Modulus> {
        self.modulus
    }

    /// Whether symmetric placements count as one.
    pub fn is_distinct(&self) -> bool {
        self.distinct
    }

    /// The squares that must hold a piece, in order.
    pub fn required(&self) -> &[Square] {
        &self.required
    }

    /// The number of placements of exactly this many pieces.
    pub fn count(&self, pieces: u64, budget: &Budget) -> Result<Solved<Count>> {
        Ok(self.tally(Want::Exactly(pieces), budget)?.map(|tally| Count(tally.into_count())))
    }

    /// The counts for 0 pieces, 1 piece, and so on to the most that fit.
    pub fn counts(&self, budget: &Budget) -> Result<Solved<Vec<Count>>> {
        Ok(self.tally(Want::Every, budget)?.map(|all| all.counts.into_iter().map(Count).collect()))
    }

    /// The number of placements of any number of pieces, none included.
    pub fn total(&self, budget: &Budget) -> Result<Solved<Count>> {
        Ok(self.tally(Want::Total, budget)?.map(|tally| Count(tally.into_count())))
    }

    /// How many pieces fit: 0 if the required squares attack each other.
    pub fn most(&self, budget: &Budget) -> Result<Outcome<Most>> {
        let found = Arc::default();
        let limit = match self.solve_noting(Want::Most, Part::WHOLE, budget, &found) {
            Ok(solved) => {
                let most = solved.map(|whole| Most { pieces: whole.tally.pieces, placement: None });
                return Ok(Outcome::Proven(most));
            }
            Err(error) => error,
        };
        let Some(stopped) = found.get().filter(|_| limit.kind() == ErrorKind::Limit) else {
            return Err(limit);
        };
        let mut placement = [&stopped.best[..], &self.required].concat();
        placement.sort_unstable();
        let fixed = self.required.len() as u64;
        Ok(Outcome::Unproven(Unproven {
            best: Most { pieces: placement.len() as u64, placement: Some(placement) },
            lower: stopped.lower + fixed,
            upper: stopped.upper + fixed,
            method: stopped.method,
            limit: budget.check().err().unwrap_or(limit),
        }))
    }

    /// How many pieces fit, and in how many ways.
    pub fn max(&self, budget: &Budget) -> Result<Solved<Max>> {
        Ok(self.tally(Want::Max, budget)?.map(Max::of))
    }

    /// Answers a question that is chosen at run time.
    pub fn answer(&self, question: Question, budget: &Budget) -> Result<Solved<Answer>> {
        Ok(self.tally(question.want(), budget)?.map(|tally| question.answer(tally)))
    }

    fn tally(&self, want: Want, budget: &Budget) -> Result<Solved<Tally>> {
        Ok(self.solve(want, Part::WHOLE, budget)?.map(|whole| whole.divide(self.modulus)))
    }

    pub(super) fn solve(
        &self,
        want: Want,
        part: Part,
        budget: &Budget,
    ) -> Result<Solved<Undivided>> {
        self.solve_noting(want, part, budget, &Arc::default())
    }

    fn solve_noting(
        &self,
        want: Want,
        part: Part,
        budget: &Budget,
        unproven: &Arc<OnceLock<Unproven<Vec<Square>>>>,
    ) -> Result<Solved<Undivided>> {
        let rest = self.rest(want, budget)?;
        let (board, wanted) = rest.as_ref().map_or((&self.board, want), |(b, want)| (b, *want));
        let mut job = Job::new(&self.piece, board, wanted, budget);
        (job.modulus, job.part, job.unproven) = (self.modulus, part, unproven.clone());
        if let Some(checkpoint) = budget.checkpoint() {
            let problem =
                format!("{}, part {} of {}", self.identity(want), part.index + 1, part.of);
            job.slot = Some(Slot::new(checkpoint, &problem)?);
        }
        let mut solved = if rest.is_none() || is_trivial(&job) {
            // At most the empty placement is left, and it goes to the first share.
            let ways = u8::from(rest.is_some() && part.index == 0);
            Solved::new(Tally::table(vec![ways.into()]).narrow(wanted), plan::TRIVIAL)
        } else if !self.distinct || want == Want::Most {
            plan::solve(&job, self.method)?
        } else if self.required.is_empty() {
            return burnside::solve(job, self.method);
        } else {
            return burnside::solve_by_listing(self, want, part, budget);
        };
        let fixed = if rest.is_some() { self.required.len() } else { 0 };
        match want {
            Want::Most | Want::Max => solved.answer.pieces += fixed as u64,
            Want::Every => drop(solved.answer.counts.splice(..0, vec![UBig::ZERO; fixed])),
            _ => {}
        }
        Ok(solved.map(|tally| Undivided { tally, divisor: 1 }))
    }

    /// How the question is answered, in a paragraph for each step.
    #[doc(hidden)]
    pub fn explain(&self, question: Question, budget: &Budget) -> Result<String> {
        let Some((board, want)) = self.rest(question.want(), budget)? else {
            return Ok("The required squares are not part of any such placement.".into());
        };
        let (mut job, mut steps) = (Job::new(&self.piece, &board, want, budget), Vec::new());
        if !self.required.is_empty() {
            let left = board.free_squares();
            steps
                .push(format!("The required pieces leave {left} squares unattacked for the rest."));
        }
        let classes = self.distinct && want != Want::Most;
        if is_trivial(&job) {
            steps.push(match want {
                Want::Exactly(1..) => "There are more pieces than free squares.".into(),
                _ => "There is one way to place no pieces.".into(),
            });
        } else if classes && !self.required.is_empty() {
            steps.push("The placements are listed, and the first of each class is counted.".into());
        } else {
            steps.extend(classes.then(|| burnside::explain(&job)).transpose()?);
            job.modulus = self.modulus;
            let plan = plan::prepare(&job, self.method)?;
            steps.push(plan.method.explain(&job.asking(plan.want)));
        }
        Ok(steps.join("\n"))
    }

    /// What is left once the required pieces stand: the board on which their squares and all that
    /// they attack are holes, and the question for it. `None` if they leave no placement.
    pub(super) fn rest(
        &self,
        want: Want,
        budget: &Budget,
    ) -> Result<Option<(Cow<'_, Board>, Want)>> {
        let board = &self.board;
        let want = match (want, self.required.len() as u64) {
            (_, 0) => return Ok(Some((Cow::Borrowed(board), want))),
            (Want::Exactly(pieces), fixed) if pieces < fixed => return Ok(None),
            (Want::Exactly(pieces), fixed) => Want::Exactly(pieces - fixed),
            _ => want,
        };
        if peaceful(&self.piece, board, &self.required).is_err() {
            return Ok(None);
        }
        if board.area() > MAX_MARKED_SQUARES {
            return Err(Error::limit(
                "--with takes boards of up to 2^26 squares; try a smaller one",
            ));
        }
        budget.reserve(2.0 * board.area() as f64, "marking the required squares")?;
        let mut cells: Vec<Cell> = board.squares().filter_map(|at| board.cell(at)).collect();
        let (leaps, rides) = (orientations(self.piece.leaps()), orientations(self.piece.rides()));
        for &from in &self.required {
            let leapt = leaps.iter().filter_map(|&by| board.step(from, by));
            let ridden = rides.iter().flat_map(|&by| board.ray(from, by));
            for (row, column) in leapt.chain(ridden).chain([from]) {
                let cell = &mut cells[(row * board.columns() + column) as usize];
                if *cell == Cell::Free {
                    *cell = Cell::Hole;
                }
            }
        }
        Ok(Some((Cow::Owned(board.with_cells(cells)), want)))
    }

    /// One line that tells this problem from every other, for shares and checkpoints.
    pub(super) fn identity(&self, want: Want) -> String {
        let mut words = format!("place {} {}", self.piece, self.board);
        let mut contents = crc32fast::Hasher::new();
        match self.board.shape() {
            Shape::Full => {}
            Shape::Ferrers(rows) => rows.iter().for_each(|row| contents.update(&row.to_le_bytes())),
            Shape::Cells(cells) => cells.iter().for_each(|&cell| contents.update(&[cell as u8])),
        }
        if !self.board.is_full() {
            words += &format!(" ({:08x})", contents.finalize());
        }
        words += &format!(", {want:?}").to_lowercase();
        words.extend(self.modulus.map(|modulus| format!(", modulo {modulus}")));
        words.extend(self.distinct.then_some(", distinct"));
        words.extend(self.required.iter().map(|(r, c)| format!(", with {},{}", r + 1, c + 1)));
        words
    }
}

/// Whether no placement but the empty one can count.
fn is_trivial(job: &Job<'_>) -> bool {
    match (job.want, job.board.free_squares()) {
        (Want::Exactly(pieces), free) => pieces == 0 || u128::from(pieces) > free,
        (_, free) => free == 0,
    }
}

impl Undivided {
    pub(super) fn divide(mut self, modulus: Option<Modulus>) -> Tally {
        if self.divisor > 1 {
            self.tally.counts.iter_mut().for_each(|count| *count /= self.divisor);
        }
        self.tally.reduce(modulus)
    }
}

impl Max {
    fn of(tally: Tally) -> Self {
        Self { pieces: tally.pieces, count: Count(tally.into_count()) }
    }
}

impl Question {
    pub(super) fn want(self) -> Want {
        match self {
            Self::Exactly(pieces) => Want::Exactly(pieces),
            Self::Every => Want::Every,
            Self::Total => Want::Total,
            Self::Most => Want::Most,
            Self::Max => Want::Max,
        }
    }

    pub(super) fn answer(self, tally: Tally) -> Answer {
        match self {
            Self::Exactly(_) | Self::Total => Answer::Count(Count(tally.into_count())),
            Self::Every => Answer::Table(tally.counts.into_iter().map(Count).collect()),
            Self::Most => Answer::Most(tally.pieces),
            Self::Max => Answer::Max(Max::of(tally)),
        }
    }
}
