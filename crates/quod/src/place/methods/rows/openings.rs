//! The first few pieces, chosen once for all their images under the board's symmetries.

use super::Position;
use super::kernel::Row;
use super::rule::{Attacks, State};
use crate::place::methods::borders::borders;

/// Below this side, listing the borders takes longer than they save.
const BORDERS_FROM: usize = 11;

/// Pieces as row and column, and how many openings these stand for.
pub(super) struct Opening {
    pub(super) squares: Vec<(usize, u32)>,
    pub(super) copies: u32,
}

#[derive(Clone, Copy)]
pub(super) enum Symmetry {
    None,
    Mirror,
    /// Shifts along the rows, and the mirror.
    Shifts,
    /// All eight turns and reflections of a square, applied to the pieces on its four borders.
    Borders,
}

impl Symmetry {
    pub(super) fn of(position: &Position) -> Self {
        let rows = position.free.len();
        match position.rule.attacks {
            _ if !position.is_full || rows < 2 => Self::None,
            Attacks::WrappedQueen => Self::Shifts,
            _ if rows == position.rule.columns as usize && rows >= BORDERS_FROM => Self::Borders,
            _ => Self::Mirror,
        }
    }

    /// By about what factor the search shrinks. Pieces on the borders also prune it.
    pub(super) fn gain(self, position: &Position) -> f64 {
        match self {
            Self::None => 1.0,
            Self::Mirror => 2.0,
            Self::Shifts => 2.0 * f64::from(position.rule.columns),
            Self::Borders => 12.0,
        }
    }

    pub(super) fn describe(self) -> &'static str {
        match self {
            Self::None => "It uses no symmetry.",
            Self::Mirror => "The mirror image halves the first row's choices.",
            Self::Shifts => {
                "Shifts fix the first row's piece, and the mirror image halves the second row's choices."
            }
            Self::Borders => {
                "The pieces on the four borders come first, once for all their turns and reflections."
            }
        }
    }

    pub(super) fn openings(self, position: &Position) -> Vec<Opening> {
        let columns = position.rule.columns;
        let mirrored = |on_axis: bool| if on_axis { 1 } else { 2 };
        let (rows, hits) = (position.free.len(), |column| attacks(position, column));
        let hits: Vec<Vec<u32>> = (0..columns).map(|c| hits(c).take(rows).collect()).collect();
        let clash = |(row, column): (usize, u32), other: (usize, u32)| match row.abs_diff(other.0) {
            0 => column != other.1,
            away => hits[column as usize][away - 1] >> other.1 & 1 == 1,
        };
        let mut openings = Vec::new();
        let mut offer = |squares: &[(usize, u32)], copies| {
            if (1..squares.len()).all(|at| !squares[..at].iter().any(|&s| clash(s, squares[at]))) {
                openings.push(Opening { squares: squares.to_vec(), copies });
            }
        };
        match self {
            Self::None => offer(&[], 1),
            Self::Mirror => (0..columns.div_ceil(2))
                .for_each(|c| offer(&[(0, c)], mirrored(2 * c + 1 == columns))),
            Self::Shifts => (1..=columns / 2)
                .for_each(|c| offer(&[(0, 0), (1, c)], columns * mirrored(2 * c == columns))),
            Self::Borders => {
                borders(columns, 0).for_each(|(squares, copies)| offer(&squares, copies))
            }
        }
        openings
    }
}

/// What a piece in this column attacks 1, 2, 3, … rows away.
fn attacks(position: &Position, column: u32) -> impl Iterator<Item = u32> {
    let rule = position.rule;
    let first = rule.advance(State::default(), 1 << column);
    std::iter::successors(Some(first), move |&state| Some(rule.advance(state, 0)))
        .map(move |state| rule.attacked(&state))
}

/// The rows that an opening leaves empty, without the squares that it attacks.
pub(super) fn remaining_rows(position: &Position, squares: &[(usize, u32)]) -> Vec<Row> {
    let mut free = position.free.clone();
    for &(row, column) in squares {
        let (above, below) = free.split_at_mut(row);
        above.iter_mut().rev().zip(attacks(position, column)).for_each(|(free, hit)| *free &= !hit);
        below[1..].iter_mut().zip(attacks(position, column)).for_each(|(free, hit)| *free &= !hit);
    }
    let empty: Vec<usize> =
        (0..free.len()).filter(|&row| squares.iter().all(|square| square.0 != row)).collect();
    let skipped = |at: usize| empty.get(at + 1).map_or(0, |next| next - empty[at] - 1);
    (0..empty.len()).map(|at| Row { free: free[empty[at]], skipped: skipped(at) }).collect()
}
