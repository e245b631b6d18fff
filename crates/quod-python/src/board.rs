//! Boards and their squares. A square is a tuple of coordinates, and a vertex a tuple of one.

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyList, PyString, PyTuple};
use quod::Header;
use quod::place::{Board, Drawing, Marks, Outline, Piece, Square, Wrap};
use quod::text::Source;

use crate::convert::{OrRaise, whole, wholes};
use crate::graph::Graph;
use crate::job::Job;

/// A `quod._boards.Shape`.
#[derive(FromPyObject)]
pub struct Shape<'py> {
    form: Bound<'py, PyAny>,
    free: String,
    holes: String,
    walls: String,
    pieces: String,
    without: Bound<'py, PyAny>,
    complement: bool,
}

impl Shape<'_> {
    /// The board, and the pieces that are drawn on it.
    pub fn read(&self, piece: &Piece, wrap: Wrap) -> PyResult<(Board, Vec<Square>)> {
        let marks = || {
            let mut marks = Marks::for_piece(piece);
            (marks.free, marks.holes) = (self.free.clone(), self.holes.clone());
            (marks.walls, marks.pieces) = (self.walls.clone(), self.pieces.clone());
            marks
        };
        let named = [&self.free, &self.holes, &self.walls, &self.pieces];
        let (board, pieces) = match self.drawing(marks)? {
            Some(drawing) => (drawing.board, drawing.pieces),
            None if named.iter().all(|marks| marks.is_empty()) => (self.built_in()?, Vec::new()),
            None => return Err(PyValueError::new_err("marks need a drawn board, or rows")),
        };
        let holes = read_squares(&board, &self.without, "without")?;
        let board = board.wrapped(wrap).without(holes).or_raise()?;
        board.admits(piece).or_raise()?;
        Ok((board, pieces))
    }

    fn job(&self) -> PyResult<Job> {
        PyDict::new(self.form.py()).extract()
    }

    fn is_sides(&self) -> PyResult<bool> {
        Ok(self.form.is_instance_of::<PyTuple>()
            && matches!(self.form.len()?, 2 | 3)
            && !self.form.get_item(0)?.hasattr("__iter__")?)
    }

    fn built_in(&self) -> PyResult<Board> {
        if !self.form.is_instance_of::<PyInt>() && self.form.hasattr("native")? {
            let graph = self.form.call_method0("native")?.cast_into::<Graph>()?.get().0.clone();
            let make = if self.complement { Board::from_complement } else { Board::from_graph };
            return self.job()?.run(self.form.py(), |budget| make(&graph, budget));
        }
        if let Ok(form) = self.form.cast::<PyString>() {
            return form.to_cow()?.parse().or_raise();
        }
        let sides =
            if self.is_sides()? { wholes(&self.form)? } else { vec![whole(&self.form)?; 2] };
        match sides[..] {
            [a, b, c] => Board::solid(a, b, c).or_raise(),
            _ => Board::rectangle(sides[0], sides[1]).or_raise(),
        }
    }

    fn drawing(&self, marks: impl Fn() -> Marks) -> PyResult<Option<Drawing>> {
        if let Ok(text) = self.form.cast::<PyString>() {
            let text = text.to_cow()?;
            let is_form = !text.contains('\n')
                && (text.contains(':') || text.contains(|c: char| c.is_ascii_digit()));
            if is_form && !text.starts_with(['.', '#', '[']) {
                return Ok(None);
            }
            let marks = &marks();
            // No keyword settles a doubtful first line, so it is a row where it can be one.
            let read = |source: &Source<'_>| {
                Drawing::read(source, marks).or_else(|error| {
                    Drawing::parse(source.text(), marks, Header::No).or(Err(error))
                })
            };
            return self.job()?.read(self.form.py(), &text, read).map(Some);
        }
        if !(self.form.is_instance_of::<PyList>() || self.form.is_instance_of::<PyTuple>())
            || self.is_sides()?
        {
            return Ok(None);
        }
        let rows = self.form.try_iter()?.enumerate().map(|(row, cells)| {
            let cells = cells?.try_iter().map_err(|_| {
                PyTypeError::new_err(
                    "a board is a side, a tuple (rows, columns), or a list of rows",
                )
            })?;
            cells.enumerate().map(|(column, cell)| read_mark(&cell?, (row, column))).collect()
        });
        Drawing::of_marks(&rows.collect::<PyResult<Vec<_>>>()?, &marks()).or_raise().map(Some)
    }
}

fn read_mark(cell: &Bound<'_, PyAny>, at: (usize, usize)) -> PyResult<char> {
    let mark = match cell.cast::<PyString>() {
        Ok(text) => text.extract::<char>().ok(),
        Err(_) => (0..10)
            .find(|&digit| cell.eq(digit).unwrap_or(false))
            .map(|digit: u8| (b'0' + digit).into()),
    };
    match mark {
        Some(mark) => Ok(mark),
        None => Err(PyValueError::new_err(format!(
            "{} at {at:?} is not a square; use . or 1 (free), x, * or 0 (hole), or # (wall)",
            cell.repr()?
        ))),
    }
}

pub fn read_squares(
    board: &Board,
    squares: &Bound<'_, PyAny>,
    what: &str,
) -> PyResult<Vec<Square>> {
    let misshapen = |_| PyTypeError::new_err(format!("{what} must be a list of (row, column)"));
    let read = |square: PyResult<Bound<'_, PyAny>>| {
        let numbers: Vec<u64> = wholes(square?.try_iter().map_err(misshapen)?.as_any())?;
        match (board.outline(), &numbers[..]) {
            (Outline::Rectangle, &[row, column]) => Ok((row, column)),
            (Outline::Rectangle, _) => {
                Err(PyValueError::new_err(format!("expected two numbers, not {}", numbers.len())))
            }
            _ => board.square_at(&numbers).ok_or_else(|| {
                PyValueError::new_err(format!("the board {board} has no square {numbers:?}"))
            }),
        }
    };
    squares.try_iter().map_err(misshapen)?.map(read).collect()
}

/// Squares on their way to a list of tuples.
pub struct Squares(pub Board, pub Vec<Square>);

impl<'py> IntoPyObject<'py> for Squares {
    type Target = PyList;
    type Output = Bound<'py, PyList>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let Self(board, squares) = self;
        if board.outline() == Outline::Rectangle {
            return PyList::new(py, squares);
        }
        let tuples = squares.into_iter().map(|square| PyTuple::new(py, board.coordinates(square)));
        PyList::new(py, tuples.collect::<PyResult<Vec<_>>>()?)
    }
}
