//! The three ways to point at a square: its place in the rectangle, the coordinates and names
//! that people use, and its point in space.

use super::{Board, Outline, Square};
use crate::text::{number, quote};
use crate::{Error, Result};

/// A place in space, or a move there. On a flat board the last number is 0.
pub(crate) type Point = [i64; 3];

impl Board {
    /// The columns of a row that lie within the outline.
    pub(super) fn row_span(&self, row: u64) -> std::ops::Range<u64> {
        match self.outline {
            Outline::Triangle(_) => 0..row + 1,
            Outline::Hexagon(side) => (row + 1).saturating_sub(side)..self.columns.min(row + side),
            _ => 0..self.columns,
        }
    }

    /// The square with these coordinates, from 0, if the board has it: a row and a place in that
    /// row, three numbers in a solid, or a vertex of a graph.
    pub fn square_at(&self, coordinates: &[u64]) -> Option<Square> {
        self.locate(coordinates)
            .filter(|&(row, column)| row < self.rows && self.row_span(row).contains(&column))
    }

    /// The same, for a square that may lie beyond the last row or the end of its own.
    pub(super) fn locate(&self, coordinates: &[u64]) -> Option<Square> {
        match (self.outline, coordinates) {
            (Outline::Solid([_, _, depth]), &[a, b, c]) if c < depth => {
                Some((a, b.checked_mul(depth)?.checked_add(c)?))
            }
            (Outline::Graph, &[vertex]) => Some((0, vertex)),
            (Outline::Hexagon(side), &[row, place]) => {
                Some((row, place.checked_add(row.checked_add(1)?.saturating_sub(side))?))
            }
            (Outline::Rectangle | Outline::Triangle(_), &[row, place]) => Some((row, place)),
            _ => None,
        }
    }

    /// The inverse of [`square_at`](Self::square_at).
    pub fn coordinates(&self, (row, column): Square) -> Vec<u64> {
        match self.outline {
            Outline::Solid([_, _, depth]) if depth > 0 => vec![row, column / depth, column % depth],
            Outline::Graph => vec![column],
            Outline::Hexagon(side) => {
                vec![row, column.saturating_sub(row.saturating_add(1).saturating_sub(side))]
            }
            _ => vec![row, column],
        }
    }

    /// How many coordinates a square has.
    pub(super) fn dimensions(&self) -> usize {
        match self.outline {
            Outline::Solid(_) => 3,
            Outline::Graph => 1,
            _ => 2,
        }
    }

    /// A square as the command line writes it: its coordinates from 1, or its vertex's label.
    pub fn square_name(&self, square: Square) -> String {
        if let Some(graph) = self.graph().filter(|_| self.cell(square).is_some()) {
            return graph.label(square.1 as usize);
        }
        let from_one = |at: u64| (u128::from(at) + 1).to_string();
        self.coordinates(square).into_iter().map(from_one).collect::<Vec<_>>().join(",")
    }

    /// The inverse of [`square_name`](Self::square_name), for a square of this board.
    pub fn square_named(&self, name: &str) -> Result<Square> {
        if let Some(graph) = self.graph() {
            return Ok((0, graph.vertex(name)? as u64));
        }
        let form = if self.dimensions() == 3 { "a,b,c from 1,1,1" } else { "row,column from 1,1" };
        let malformed = || Error::input(format!("{} is not a square; write {form}", quote(name)));
        if name.split(',').count() != self.dimensions() {
            return Err(malformed());
        }
        let position = |text: &str| match number::parse::<i64>(text.trim())? {
            position @ 1.. => Ok(position as u64 - 1),
            _ => Err(malformed()),
        };
        let coordinates = name.split(',').map(position).collect::<Result<Vec<_>>>()?;
        self.square_at(&coordinates).ok_or_else(|| {
            Error::input(format!("the square {} lies outside the board {self}", quote(name)))
        })
    }

    pub(crate) fn point(&self, (row, column): Square) -> Point {
        match self.outline {
            Outline::Solid([_, _, depth]) => {
                [row, column / depth, column % depth].map(|at| at as i64)
            }
            _ => [row as i64, column as i64, 0],
        }
    }

    /// The sides of the box in which the points lie.
    pub(crate) fn sides(&self) -> [u64; 3] {
        match self.outline {
            Outline::Solid(sides) => sides,
            _ => [self.rows, self.columns, 1],
        }
    }

    /// The square at a point, unless that lies outside the box.
    pub(super) fn square_of(&self, point: Point) -> Option<Square> {
        let (sides, [a, b, c]) = (self.sides(), point.map(|at| at as u64));
        (a < sides[0] && b < sides[1] && c < sides[2]).then(|| (a, b * sides[2] + c))
    }
}
