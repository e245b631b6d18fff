//! The placements in order, by backtracking, in memory that does not grow with their number.
//!
//! The squares are covered by cliques, and a branch ends once too few cliques still have an
//! open square. A board too large for a graph is searched without that bound.

use super::graph::{self, Graph};
use super::piece::orientations;
use super::symmetry::{self, Symmetry};
use super::tally::Want;
use super::{Board, Cell, Problem, Question, Square};
use crate::{Budget, Error, Result};

const MAX_SQUARES: u128 = 1 << 30;
const WORK_PER_REPORT: u64 = 1 << 18;
const PROGRESS_STEPS: u64 = 1 << 20;

/// Turns the pieces on the rest of the board into a placement of the problem.
#[derive(Debug)]
pub(super) struct Finish {
    board: Board,
    required: Vec<Square>,
    group: Vec<Symmetry>,
}

impl Finish {
    pub(super) fn new(problem: &Problem, budget: &Budget) -> Result<Self> {
        let board = problem.board.clone();
        let group = if problem.distinct { symmetry::group(&board, budget)? } else { Vec::new() };
        Ok(Self { board, required: problem.required.clone(), group })
    }

    /// Adds the required squares; `None` if an earlier placement stands for this one.
    pub(super) fn apply(&self, mut placement: Vec<Square>) -> Option<Vec<Square>> {
        placement.extend(&self.required);
        placement.sort_unstable();
        let mut image = Vec::new();
        for symmetry in self.group.iter().skip(1) {
            image.clear();
            image.extend(placement.iter().map(|&square| symmetry.apply(&self.board, square)));
            image.sort_unstable();
            if image < placement && self.required.iter().all(|square| image.contains(square)) {
                return None;
            }
        }
        Some(placement)
    }
}

impl Problem {
    /// The placements that `question` counts, each with its squares row by row.
    ///
    /// They are found one at a time, on a board of up to 2³⁰ squares.
    ///
    /// ```
    /// use quod::place::{Board, Problem, Question};
    ///
    /// let queens = Problem::new("queen".parse()?, Board::square(4)?);
    /// let mut all = queens.list(Question::Max, &quod::Budget::new())?;
    /// assert_eq!(all.next(), Some(Ok(vec![(0, 1), (1, 3), (2, 0), (3, 2)])));
    /// # Ok::<(), quod::Error>(())
    /// ```
    pub fn list(&self, question: Question, budget: &Budget) -> Result<Placements> {
        let want = self.size_of(question, budget)?;
        let walk = match self.rest(want, budget)? {
            Some((board, want)) => Some(Walk::new(self, board.into_owned(), want, budget)?),
            None => None,
        };
        Ok(Placements { walk, finish: Finish::new(self, budget)?, budget: budget.clone() })
    }

    /// `Exactly` or `Total`: the placements that a question is about.
    pub(super) fn size_of(&self, question: Question, budget: &Budget) -> Result<Want> {
        match question {
            Question::Exactly(pieces) => Ok(Want::Exactly(pieces)),
            Question::Total | Question::Every => Ok(Want::Total),
            Question::Max => {
                let any_method = Self { method: None, ..self.clone() };
                Ok(Want::Exactly(any_method.most(budget)?.proven()?.answer.pieces))
            }
            Question::Most => {
                Err(Error::input("`most` is a number, not a placement; ask for `max`"))
            }
        }
    }
}

/// The iterator of [`Problem::list`]. It ends after an error, which only the budget causes.
#[derive(Debug)]
pub struct Placements {
    walk: Option<Walk>,
    finish: Finish,
    budget: Budget,
}

impl Iterator for Placements {
    type Item = Result<Vec<Square>>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.walk.as_mut()?.advance(&self.budget) {
                Ok(Some(rest)) => match self.finish.apply(rest) {
                    Some(placement) => return Some(Ok(placement)),
                    None => continue,
                },
                ended => {
                    self.walk = None;
                    return ended.transpose();
                }
            }
        }
    }
}

#[derive(Debug)]
enum Attacks {
    Listed(Graph),
    /// A vertex is a square's number, row by row.
    Walked {
        board: Board,
        leaps: Vec<(i64, i64)>,
        rides: Vec<(i64, i64)>,
    },
}

/// Which vertices are open, and how many cliques have such a vertex.
#[derive(Debug, Default)]
struct Marks {
    /// How many reasons each vertex has to be closed.
    closed: Vec<u32>,
    /// Empty where there is no cover.
    clique_of: Vec<usize>,
    open_in: Vec<u32>,
    open_cliques: u64,
}

impl Marks {
    #[inline]
    fn change(&mut self, vertex: usize, close: bool) {
        let reasons = &mut self.closed[vertex];
        *reasons = if close { *reasons + 1 } else { *reasons - 1 };
        let flipped = u32::from(*reasons == u32::from(close));
        if let Some(&clique) = self.clique_of.get(vertex) {
            let open = &mut self.open_in[clique];
            self.open_cliques -= u64::from(*open > 0);
            *open = if close { *open - flipped } else { *open + flipped };
            self.open_cliques += u64::from(*open > 0);
        }
    }
}

#[derive(Debug)]
struct Walk {
    attacks: Attacks,
    marks: Marks,
    floor: u64,
    cap: u64,
    placed: Vec<usize>,
    /// Every vertex before this is decided.
    cursor: usize,
    started: bool,
    /// About how many squares a piece attacks.
    work_per_step: u64,
    work: u64,
}

impl Walk {
    fn new(problem: &Problem, board: Board, want: Want, budget: &Budget) -> Result<Self> {
        let piece = &problem.piece;
        let size = Graph::size(piece, &board);
        let work_per_step = 1 + (size / board.area().max(1) as f64) as u64;
        let listed = size <= graph::MAX_SIZE && budget.affords(2.0 * Graph::bytes(piece, &board));
        let graph = listed.then(|| Graph::new(piece, &board, budget)).transpose()?;
        let (attacks, marks) = if let Some(graph) = graph {
            let (clique_of, mut open_in) = (graph.cover(), vec![0; graph.len()]);
            clique_of.iter().for_each(|&clique| open_in[clique] += 1);
            let open_cliques = open_in.iter().filter(|&&open| open > 0).count() as u64;
            let marks = Marks { closed: vec![0; graph.len()], clique_of, open_in, open_cliques };
            (Attacks::Listed(graph), marks)
        } else if board.area() <= MAX_SQUARES {
            budget.reserve(4.0 * board.area() as f64, "listing these placements")?;
            let closed = vec![0; board.area() as usize];
            let marks =
                Marks { closed, open_cliques: board.free_squares() as u64, ..Marks::default() };
            let (leaps, rides) = (orientations(piece.leaps()), orientations(piece.rides()));
            (Attacks::Walked { board, leaps, rides }, marks)
        } else {
            return Err(Error::limit("a list takes boards of up to 2^30 squares; try --sample"));
        };
        let floor = if let Want::Exactly(pieces) = want { pieces } else { 0 };
        let (cap, placed) = (want.cap(), Vec::new());
        Ok(Self {
            attacks,
            marks,
            floor,
            cap,
            placed,
            cursor: 0,
            started: false,
            work_per_step,
            work: 0,
        })
    }

    fn square(&self, vertex: usize) -> Square {
        match &self.attacks {
            Attacks::Listed(graph) => graph.squares[vertex],
            Attacks::Walked { board, .. } => {
                (vertex as u64 / board.columns(), vertex as u64 % board.columns())
            }
        }
    }

    fn is_open(&self, vertex: usize) -> bool {
        self.marks.closed[vertex] == 0
            && match &self.attacks {
                Attacks::Listed(_) => true,
                Attacks::Walked { board, .. } => {
                    board.cell(self.square(vertex)) == Some(Cell::Free)
                }
            }
    }

    /// Closes, or opens again, the later vertices that `vertex` attacks.
    fn mark_attacks(&mut self, vertex: usize, close: bool) {
        let from = self.square(vertex);
        match &self.attacks {
            Attacks::Listed(graph) => {
                let attacked = graph.neighbours(vertex).iter().rev().map(|&other| other as usize);
                attacked
                    .take_while(|&other| other > vertex)
                    .for_each(|v| self.marks.change(v, close));
            }
            Attacks::Walked { board, leaps, rides } => {
                let leapt = leaps.iter().filter_map(|&by| board.step(from, by));
                let ridden = rides.iter().flat_map(|&by| board.ray(from, by));
                for (row, column) in leapt.chain(ridden).filter(|&to| to > from) {
                    self.marks.change((row * board.columns() + column) as usize, close);
                }
            }
        }
    }

    /// Roughly the share of the search that lies behind, as if no piece attacked another: then
    /// the first of K pieces lies beyond a share x of the squares in (1 − x)ᴷ of the placements.
    fn passed(&self) -> f64 {
        let (mut start, mut width, mut passed) = (0, 1.0, 0.0);
        let end = self.marks.closed.len();
        for (depth, &vertex) in self.placed.iter().enumerate().take(8) {
            let missing = self.cap.min(end as u64 / 4).saturating_sub(depth as u64).max(1) as f64;
            let beyond = |at: usize| ((end - at) as f64 / (end - start) as f64).powf(missing);
            passed += width * (1.0 - beyond(vertex));
            width *= beyond(vertex) - beyond(vertex + 1);
            start = vertex + 1;
        }
        passed
    }

    fn advance(&mut self, budget: &Budget) -> Result<Option<Vec<Square>>> {
        if !std::mem::replace(&mut self.started, true) && self.floor == 0 {
            return Ok(Some(Vec::new()));
        }
        loop {
            self.work += self.work_per_step;
            if self.work >= WORK_PER_REPORT {
                self.work = 0;
                budget.advance((self.passed() * PROGRESS_STEPS as f64) as u64, PROGRESS_STEPS)?;
            }
            let pieces = self.placed.len() as u64;
            if pieces < self.cap
                && pieces + self.marks.open_cliques >= self.floor
                && self.cursor < self.marks.closed.len()
            {
                let (vertex, open) = (self.cursor, self.is_open(self.cursor));
                self.marks.change(vertex, true);
                self.cursor += 1;
                if open {
                    self.placed.push(vertex);
                    if pieces + 1 < self.cap {
                        self.mark_attacks(vertex, true);
                    }
                    if pieces + 1 >= self.floor {
                        return Ok(Some(self.placed.iter().map(|&at| self.square(at)).collect()));
                    }
                }
            } else {
                let Some(vertex) = self.placed.pop() else { return Ok(None) };
                (vertex + 1..self.cursor).for_each(|passed| self.marks.change(passed, false));
                if pieces < self.cap {
                    self.mark_attacks(vertex, false);
                }
                self.cursor = vertex + 1;
            }
        }
    }
}
