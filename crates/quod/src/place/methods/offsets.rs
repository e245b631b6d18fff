//! Without walls, whether two squares attack each other depends only on their difference.

use crate::board::piece::{Vector, orientations};
use crate::board::{Board, Piece, Wrap};

/// Whether the rows, and whether the columns, close up into a ring.
pub(in crate::place) fn joined_axes(board: &Board) -> [bool; 2] {
    [board.wrap() == Wrap::Torus, board.wrap() != Wrap::None]
}

/// The one name of a difference, from 0 up along a joined axis; `None` if it does not fit.
#[inline]
pub(in crate::place) fn reduced(board: &Board, (down, right): Vector) -> Option<Vector> {
    let along = |by: i64, side: u64, joined: bool| match by {
        _ if (0..side as i64).contains(&by) => Some(by),
        _ if joined && (-(side as i64)..0).contains(&by) => Some(by + side as i64),
        _ if joined => Some(by.rem_euclid(side as i64)),
        _ => (by.unsigned_abs() < side).then_some(by),
    };
    let [rows_joined, columns_joined] = joined_axes(board);
    Some((along(down, board.rows(), rows_joined)?, along(right, board.columns(), columns_joined)?))
}

/// The differences that attack, reduced and sorted. The board has a square.
pub(in crate::place) fn attacking(piece: &Piece, board: &Board) -> Vec<Vector> {
    let leaps = orientations(piece.leaps());
    let mut offsets: Vec<Vector> = leaps.into_iter().filter_map(|by| reduced(board, by)).collect();
    for by in orientations(piece.rides()) {
        let further = |at: &Vector| reduced(board, (at.0 + by.0, at.1 + by.1));
        let ray = std::iter::successors(reduced(board, by), further);
        offsets.extend(ray.take_while(|&at| at != (0, 0)));
    }
    offsets.retain(|&offset| offset != (0, 0));
    offsets.sort_unstable();
    offsets.dedup();
    offsets
}

/// A bound on the number of [`attacking`] differences.
pub(super) fn how_many(piece: &Piece, board: &Board) -> f64 {
    let (sides, joined) = ([board.rows(), board.columns()], joined_axes(board));
    let ray = |&(down, right): &Vector| {
        let legs = [down, right].map(i64::unsigned_abs);
        let moving = || (0..2).filter(|&axis| legs[axis] != 0);
        let to_an_edge =
            moving().filter(|&axis| !joined[axis]).map(|axis| sides[axis] / legs[axis]);
        match to_an_edge.min() {
            Some(steps) => steps as f64,
            None if sides[0] == sides[1] => sides[0] as f64,
            None => moving().map(|axis| sides[axis] as f64).product(),
        }
    };
    2.0 * (piece.leaps().len() as f64 + piece.rides().iter().map(ray).sum::<f64>())
}
