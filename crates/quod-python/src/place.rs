//! Placements.

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};
use quod::place::{self, Answer, Board, Cell, Conflict, Max, Question, Square, Wrap};
use quod::text::names;
use quod_report::place::{explain, picture};

use crate::convert::{Ending, Int, OrRaise, Whole, ending, given, modulus, pair, whole};
use crate::drawing::{Drawing, wrapped};
use crate::items::Items;
use crate::job::Job;

/// A piece, a board and a question about them.
#[pyclass(frozen, module = "quod._quod")]
pub struct Problem {
    pub problem: place::Problem,
    pub question: Question,
}

#[pymethods]
impl Problem {
    #[new]
    #[expect(clippy::too_many_arguments, reason = "one for each keyword of `quod.place`")]
    fn new(
        piece: String,
        board: &Bound<'_, PyAny>,
        k: &Bound<'_, PyAny>,
        modulo: Option<Whole<i128>>,
        wrap: &Bound<'_, PyAny>,
        distinct: bool,
        required: &Bound<'_, PyAny>,
        method: Option<String>,
    ) -> PyResult<Self> {
        let piece = piece.parse().or_raise()?;
        let mut problem = place::Problem::new(piece, read_board(board)?.wrapped(read_wrap(wrap)?))
            .distinct(distinct);
        if let Some(value) = modulo {
            problem = problem.modulo(modulus(value)?);
        }
        for square in read_squares(required, "required")? {
            problem = problem.require(square).or_raise()?;
        }
        let problem = given(problem, method.as_deref(), place::Problem::method)?;
        Ok(Self { problem, question: read_question(k)? })
    }

    fn answer(&self, py: Python<'_>, limits: Job) -> PyResult<Py<PyAny>> {
        answer(py, limits.run(py, |budget| self.problem.answer(self.question, budget))?.answer)
    }

    fn explain(&self, py: Python<'_>, limits: Job) -> PyResult<String> {
        limits.run(py, |budget| {
            let method = self.problem.answer(self.question, budget)?.method;
            Ok(wrapped(&explain::count(&self.problem, self.question, method, budget)?))
        })
    }

    #[getter]
    fn asks_most(&self) -> bool {
        self.question == Question::Most
    }

    /// How many pieces fit and, if a limit stopped the search, the largest placement so far.
    fn most(&self, py: Python<'_>, limits: Job) -> PyResult<(u64, Option<Vec<Square>>, Ending)> {
        let outcome = limits.run(py, |budget| self.problem.most(budget))?;
        Ok((outcome.best().pieces, outcome.best().placement.clone(), ending(&outcome)))
    }

    fn placements(&self, py: Python<'_>, limits: Job) -> PyResult<Items> {
        let placements = limits.run(py, |budget| self.problem.list(self.question, budget))?;
        Ok(Items::new(limits, placements))
    }

    fn samples(
        &self,
        py: Python<'_>,
        count: Whole<usize>,
        seed: Whole<u64>,
        limits: Job,
    ) -> PyResult<Items> {
        let samples =
            limits.run(py, |budget| self.problem.sample(self.question, seed.0, budget))?;
        Ok(Items::new(limits, samples.take(count.0)))
    }

    /// What is wrong, and on which squares.
    fn conflict(
        &self,
        py: Python<'_>,
        squares: &Bound<'_, PyAny>,
        limits: Job,
    ) -> PyResult<Option<(String, Vec<Square>)>> {
        let squares = read_squares(squares, "the squares")?;
        let conflict = limits.run(py, |budget| self.problem.verify(&squares, budget))?;
        // The library's own wording counts from 1.
        Ok(conflict.map(|conflict| match conflict {
            Conflict::NotFree(at) => (format!("{at:?} is not a free square"), vec![at]),
            Conflict::Repeated(at) => (format!("{at:?} holds two pieces"), vec![at]),
            Conflict::Empty(at) => (format!("the required square {at:?} is empty"), vec![at]),
            Conflict::Attack(one, other) => {
                (format!("{one:?} attacks {other:?}"), vec![one, other])
            }
            other => (other.to_string(), Vec::new()),
        }))
    }

    fn drawing(&self, squares: &Bound<'_, PyAny>) -> PyResult<Drawing> {
        let (problem, squares) = (self.problem.clone(), read_squares(squares, "the squares")?);
        Ok(Drawing::of(
            (problem, squares),
            |(problem, squares), _| {
                Ok(picture::placement(problem.piece(), problem.board(), squares))
            },
            |(problem, squares), _| Ok(explain::checked(problem, squares.len())),
        ))
    }
}

pub fn answer(py: Python<'_>, answer: Answer) -> PyResult<Py<PyAny>> {
    match answer {
        Answer::Count(count) | Answer::Max(Max { count, .. }) => Int(count).into_py_any(py),
        Answer::Table(counts) => PyList::new(py, counts.into_iter().map(Int))?.into_py_any(py),
        Answer::Most(pieces) => pieces.into_py_any(py),
        _ => unreachable!("no other question can be asked from Python"),
    }
}

/// The count of a fixed number of pieces as a formula in n. Call it for its value at some n.
#[pyclass(frozen, module = "quod")]
pub struct Formula(place::Formula);

#[pymethods]
impl Formula {
    #[staticmethod]
    #[pyo3(name = "_derive")]
    fn derive(
        py: Python<'_>,
        piece: String,
        k: Whole<u64>,
        sides: (Option<Whole<u64>>, Option<Whole<u64>>),
        wrap: &Bound<'_, PyAny>,
        limits: Job,
    ) -> PyResult<Self> {
        let (piece, wrap) = (piece.parse().or_raise()?, read_wrap(wrap)?);
        let sides = (sides.0.map(|rows| rows.0), sides.1.map(|columns| columns.0));
        let derive = |budget: &_| place::Formula::derive(&piece, k.0, sides, wrap, budget);
        Ok(Self(limits.run(py, derive)?.answer))
    }

    /// The least n from which the formula is right.
    #[getter]
    fn holds_from(&self) -> u64 {
        self.0.holds_from()
    }

    /// 1, or 2 if even and odd n follow different polynomials.
    #[getter]
    fn period(&self) -> u64 {
        self.0.period()
    }

    fn __call__(&self, n: Whole<u64>) -> PyResult<Int> {
        self.0.value(n.0).map(Int).ok_or_else(|| {
            let from = self.holds_from();
            PyValueError::new_err(format!(
                "the formula holds from n = {from}; for a smaller n, use quod.place"
            ))
        })
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Formula {}, for n >= {}>", self.0, self.holds_from())
    }
}

fn read_wrap(wrap: &Bound<'_, PyAny>) -> PyResult<Wrap> {
    match wrap.extract::<Option<String>>() {
        Ok(name) => name.map_or(Ok(Wrap::None), |name| name.parse().or_raise()),
        Err(_) => Err(PyTypeError::new_err(format!(
            "wrap must be 'torus', 'cylinder' or None, not {}",
            wrap.repr()?
        ))),
    }
}

fn read_squares(squares: &Bound<'_, PyAny>, what: &str) -> PyResult<Vec<Square>> {
    let misshapen = |_| PyTypeError::new_err(format!("{what} must be a list of (row, column)"));
    let read =
        |square: PyResult<Bound<'_, PyAny>>| pair(square?.try_iter().map_err(misshapen)?.as_any());
    squares.try_iter().map_err(misshapen)?.map(read).collect()
}

fn read_question(k: &Bound<'_, PyAny>) -> PyResult<Question> {
    if k.is_none() {
        return Ok(Question::Every);
    }
    let Ok(word) = k.cast::<PyString>() else {
        return whole(k).map(Question::Exactly);
    };
    let words = [("total", Question::Total), ("most", Question::Most), ("max", Question::Max)];
    names::find("count", &word.to_cow()?, &words).or_raise()
}

fn read_board(board: &Bound<'_, PyAny>) -> PyResult<Board> {
    if let Ok(form) = board.cast::<PyString>() {
        return form.to_cow()?.parse().or_raise();
    }
    if !board.is_instance_of::<PyList>() && !board.is_instance_of::<PyTuple>() {
        return Board::square(whole(board)?).or_raise();
    }
    let is_sides = board.is_instance_of::<PyTuple>()
        && board.len()? == 2
        && !board.get_item(0)?.hasattr("__iter__")?;
    if is_sides {
        let (rows, columns) = pair(board)?;
        return Board::rectangle(rows, columns).or_raise();
    }
    let rows = board.try_iter()?.enumerate().map(|(row, cells)| {
        let cells = cells?.try_iter().map_err(|_| {
            PyTypeError::new_err("a board is a side, a tuple (rows, columns), or a list of rows")
        })?;
        cells.enumerate().map(|(column, cell)| read_cell(&cell?, (row, column))).collect()
    });
    Board::from_rows(rows.collect::<PyResult<Vec<Vec<Cell>>>>()?).or_raise()
}

fn read_cell(cell: &Bound<'_, PyAny>, at: (usize, usize)) -> PyResult<Cell> {
    let mark = match cell.cast::<PyString>() {
        Ok(text) => text.extract::<char>().ok(),
        Err(_) if cell.eq(1)? => Some('1'),
        Err(_) => cell.eq(0)?.then_some('0'),
    };
    match mark.and_then(|mark| Cell::of_mark(mark, "")) {
        Some(cell) => Ok(cell),
        None => Err(PyValueError::new_err(format!(
            "{} at {at:?} is not a square; use . or 1 (free), x, * or 0 (hole), or # (wall)",
            cell.repr()?
        ))),
    }
}
