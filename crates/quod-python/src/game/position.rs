//! One position of any game: its verdict, and its winning moves.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use quod::game::{Game, Grid, GridMove, HeapMove, Heaps, Placing, Sum, SumMove, TokenMove, Tokens};
use quod::place::{Piece, Square};
use quod_report::game::Notation;

use super::read_rule;
use crate::board::{Shape, read_squares};
use crate::convert::{OrRaise, Whole, given, wholes};
use crate::drawing::Drawing;
use crate::graph::Graph;
use crate::items::Items;
use crate::job::Job;

/// The winner, the value, a winning move, the method and the picture.
type Solution = (String, Option<u64>, Py<PyAny>, &'static str, Drawing);

/// A game whose moves Python can hold.
trait Shown: Notation<Move: Sync> + Send + Sync + 'static {
    type Fields: for<'py> IntoPyObject<'py> + Send;

    fn fields(&self, chosen: Self::Move) -> Self::Fields;
}

impl Shown for Heaps {
    type Fields = (Option<usize>, Vec<u64>);

    fn fields(&self, chosen: HeapMove) -> Self::Fields {
        (chosen.heap, chosen.leaves)
    }
}

impl Shown for Grid {
    type Fields = ((usize, usize), (usize, usize), u64);

    fn fields(&self, chosen: GridMove) -> Self::Fields {
        (chosen.from, chosen.to, chosen.stones)
    }
}

impl Shown for Tokens {
    type Fields = (usize, usize);

    fn fields(&self, chosen: TokenMove) -> Self::Fields {
        (chosen.from, chosen.to)
    }
}

impl Shown for Sum {
    type Fields = (usize, Option<usize>, Vec<u64>);

    fn fields(&self, chosen: SumMove) -> Self::Fields {
        (chosen.game, chosen.within.heap, chosen.within.leaves)
    }
}

impl Shown for Placing {
    type Fields = Vec<u64>;

    fn fields(&self, square: Square) -> Self::Fields {
        self.board().coordinates(square)
    }
}

/// [`Shown`] without its types, so that one class holds any game.
trait AnyGame: Send + Sync {
    fn solution(&self, py: Python<'_>, job: &Job) -> PyResult<Solution>;

    fn all_winning(&self, py: Python<'_>, job: &Job) -> PyResult<Items>;
}

impl<G: Shown> AnyGame for G {
    fn solution(&self, py: Python<'_>, job: &Job) -> PyResult<Solution> {
        let solved = job.run(py, |budget| self.solve(budget))?;
        let (verdict, method) = (&solved.answer, solved.method);
        let (winner, value) = (verdict.winner.to_string(), verdict.value);
        let chosen =
            verdict.winning_move.clone().map(|chosen| self.fields(chosen)).into_py_any(py)?;
        let drawing = Drawing::of(
            (self.clone(), solved),
            |(game, solved), budget| game.picture(&solved.answer, budget),
            |(game, solved), budget| game.explain(solved, budget),
        );
        Ok((winner, value, chosen, method, drawing))
    }

    fn all_winning(&self, py: Python<'_>, job: &Job) -> PyResult<Items> {
        let moves = job.run(py, |budget| self.winning_moves(budget))?;
        let game = self.clone();
        Ok(Items::new(job.clone(), moves.map(move |found| Ok(game.fields(found?)))))
    }
}

#[pyclass(frozen, module = "quod._quod")]
pub struct Position {
    game: Box<dyn AnyGame>,
    job: Job,
}

#[pymethods]
impl Position {
    #[staticmethod]
    fn heaps(
        rule: &Bound<'_, PyAny>,
        sizes: &Bound<'_, PyAny>,
        up_to: Option<Whole<u64>>,
        misere: bool,
        method: Option<String>,
        limits: Job,
    ) -> PyResult<Self> {
        let game = Heaps::new(read_rule(rule, &limits)?, wholes(sizes)?).or_raise()?;
        let game = given(game.misere(misere), up_to, |game, heap| Ok(game.up_to(heap.0)))?;
        Ok(Self { game: Box::new(given(game, method.as_deref(), Heaps::method)?), job: limits })
    }

    #[staticmethod]
    fn grid(
        rows: &Bound<'_, PyAny>,
        take: Option<Whole<u64>>,
        misere: bool,
        method: Option<String>,
        limits: Job,
    ) -> PyResult<Self> {
        let rows: Vec<Vec<u64>> =
            rows.try_iter()?.map(|row| wholes(&row?)).collect::<PyResult<_>>()?;
        let game = Grid::new(rows).or_raise()?.misere(misere);
        let game = given(game, take, |game, most| game.take(most.0))?;
        Ok(Self { game: Box::new(given(game, method.as_deref(), Grid::method)?), job: limits })
    }

    #[staticmethod]
    fn tokens(
        graph: &Graph,
        tokens: Vec<usize>,
        misere: bool,
        method: Option<String>,
        limits: Job,
    ) -> PyResult<Self> {
        let game = Tokens::new(graph.0.clone(), tokens).or_raise()?.misere(misere);
        Ok(Self { game: Box::new(given(game, method.as_deref(), Tokens::method)?), job: limits })
    }

    /// `games` are pairs of a rule and its sizes.
    #[staticmethod]
    fn sum(
        games: Vec<(Bound<'_, PyAny>, Bound<'_, PyAny>)>,
        up_to: Option<Whole<u64>>,
        limits: Job,
    ) -> PyResult<Self> {
        let game = |(rule, sizes): &(Bound<'_, PyAny>, Bound<'_, PyAny>)| {
            let game = Heaps::new(read_rule(rule, &limits)?, wholes(sizes)?).or_raise()?;
            given(game, up_to.as_ref(), |game, heap| Ok(game.up_to(heap.0)))
        };
        let sum = Sum::new(games.iter().map(game).collect::<PyResult<Vec<_>>>()?).or_raise()?;
        Ok(Self { game: Box::new(sum), job: limits })
    }

    #[staticmethod]
    fn placing(
        piece: &str,
        shape: Shape<'_>,
        wrap: Option<String>,
        placed: &Bound<'_, PyAny>,
        misere: bool,
        method: Option<String>,
        limits: Job,
    ) -> PyResult<Self> {
        let piece: Piece = piece.parse().or_raise()?;
        let wrap = wrap.map(|wrap| wrap.parse()).transpose().or_raise()?;
        let (board, mut pieces) = shape.read(&piece, wrap.unwrap_or_default())?;
        pieces.extend(read_squares(&board, placed, "placed")?);
        let empty = Placing::new(piece, board).or_raise()?.misere(misere);
        let game = pieces.iter().try_fold(empty, |game, square| game.play(square)).or_raise()?;
        Ok(Self { game: Box::new(given(game, method.as_deref(), Placing::method)?), job: limits })
    }

    fn solve(&self, py: Python<'_>) -> PyResult<Solution> {
        self.game.solution(py, &self.job)
    }

    fn winning_moves(&self, py: Python<'_>) -> PyResult<Items> {
        self.game.all_winning(py, &self.job)
    }
}
