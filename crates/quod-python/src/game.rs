//! Impartial games.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyString;
use quod::Budget;
use quod::game::{self, Grid, GridMove, HeapMove, Heaps, Rule, TokenMove, Tokens};
use quod_report::game::{Notation, explain, picture};

use crate::convert::{OrRaise, Whole, given, wholes};
use crate::drawing::Drawing;
use crate::graph::Graph;
use crate::items::Items;
use crate::job::{Job, admit_list};

/// Values from a closed form never look at the budget, so it is checked after this many.
const ITEMS_PER_CHECK: usize = 1 << 16;

/// The winner, the value, a winning move, the method and the picture.
type Solution = (String, Option<u64>, Py<PyAny>, &'static str, Drawing);

/// A name, a function from a heap to its options, or the amounts that may be taken.
fn read_rule(rule: &Bound<'_, PyAny>, job: &Job) -> PyResult<Rule> {
    if let Ok(name) = rule.cast::<PyString>() {
        return name.to_cow()?.parse().or_raise();
    }
    if !rule.is_callable() {
        return Rule::take(wholes(rule)?).or_raise();
    }
    let name = rule.getattr("__name__").map_or("custom".into(), |name| name.to_string());
    let (function, job) = (rule.clone().unbind(), job.clone());
    Ok(Rule::custom(name, move |heap| {
        let options = job.call(|py| {
            let options = function.bind(py).call1((heap,))?;
            options.try_iter()?.map(|leaves| read_leaves(&leaves?)).collect()
        });
        options.unwrap_or_default()
    }))
}

/// One heap may stand for a list of one.
fn read_leaves(leaves: &Bound<'_, PyAny>) -> PyResult<Vec<u64>> {
    match leaves.extract() {
        Ok(heap) => Ok(vec![heap]),
        Err(_) if leaves.hasattr("__iter__")? => wholes(leaves),
        Err(_) => leaves.extract().map(|Whole(heap)| vec![heap]),
    }
}

/// The heaps 0, 1, 2, … under one rule.
#[pyclass(frozen, module = "quod._quod")]
pub struct Sequence {
    sequence: game::Sequence,
    job: Job,
}

#[pymethods]
impl Sequence {
    #[new]
    fn new(
        rule: &Bound<'_, PyAny>,
        misere: bool,
        method: Option<String>,
        limits: Job,
    ) -> PyResult<Self> {
        let sequence = game::Sequence::new(read_rule(rule, &limits)?).or_raise()?.misere(misere);
        let sequence = given(sequence, method.as_deref(), game::Sequence::method)?;
        Ok(Self { sequence, job: limits })
    }

    fn values(&self, py: Python<'_>, last: Whole<u64>) -> PyResult<Vec<u64>> {
        self.job.run(py, |budget| {
            admit_list(budget, last.0 as f64)?;
            collect(self.sequence.values(last.0, budget)?, budget)
        })
    }

    fn summary(&self, py: Python<'_>, last: Whole<u64>) -> PyResult<(u64, u64, u64)> {
        let summary = self.job.run(py, |budget| self.sequence.summary(last.0, budget))?.answer;
        Ok((summary.last, summary.largest, summary.zeros))
    }

    fn losing(&self, py: Python<'_>, last: Whole<u64>) -> PyResult<Items> {
        let losing = self.job.run(py, |budget| self.sequence.losing(last.0, budget))?;
        Ok(Items::new(self.job.clone(), losing))
    }

    fn period(
        &self,
        py: Python<'_>,
        up_to: Option<Whole<u64>>,
    ) -> PyResult<(u64, u64, &'static str, Drawing)> {
        let sequence = given(self.sequence.clone(), up_to, |all, heap| Ok(all.up_to(heap.0)))?;
        let solved = self.job.run(py, |budget| sequence.period(budget)?.proven())?;
        let period = solved.answer;
        let method = solved.method;
        let drawing = Drawing::of(
            (sequence, solved),
            |(sequence, solved), budget| picture::period(sequence, &solved.answer, budget),
            |(sequence, solved), budget| explain::period(sequence, solved, budget),
        );
        Ok((period.length, period.preperiod, method, drawing))
    }
}

fn collect(values: game::Values, budget: &Budget) -> quod::Result<Vec<u64>> {
    let checked = values.enumerate().map(|(heap, value)| {
        if heap % ITEMS_PER_CHECK == 0 { budget.check().and(value) } else { value }
    });
    checked.collect()
}

/// A game whose moves Python can hold.
trait Shown: Notation<Move: Sync> + Send + Sync + 'static {
    type Fields: for<'py> IntoPyObject<'py> + Send;

    fn fields(chosen: Self::Move) -> Self::Fields;
}

impl Shown for Heaps {
    type Fields = (Option<usize>, Vec<u64>);

    fn fields(chosen: HeapMove) -> Self::Fields {
        (chosen.heap, chosen.leaves)
    }
}

impl Shown for Grid {
    type Fields = ((usize, usize), (usize, usize), u64);

    fn fields(chosen: GridMove) -> Self::Fields {
        (chosen.from, chosen.to, chosen.stones)
    }
}

impl Shown for Tokens {
    type Fields = (usize, usize);

    fn fields(chosen: TokenMove) -> Self::Fields {
        (chosen.from, chosen.to)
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
        let chosen = verdict.winning_move.clone().map(G::fields).into_py_any(py)?;
        let drawing = Drawing::of(
            (self.clone(), solved),
            |(game, solved), budget| game.picture(&solved.answer, budget),
            |(game, solved), budget| game.explain(solved, budget),
        );
        Ok((winner, value, chosen, method, drawing))
    }

    fn all_winning(&self, py: Python<'_>, job: &Job) -> PyResult<Items> {
        let moves = job.run(py, |budget| self.winning_moves(budget))?;
        Ok(Items::new(job.clone(), moves.map(|found| found.map(G::fields))))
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

    fn solve(&self, py: Python<'_>) -> PyResult<Solution> {
        self.game.solution(py, &self.job)
    }

    fn winning_moves(&self, py: Python<'_>) -> PyResult<Items> {
        self.game.all_winning(py, &self.job)
    }
}
