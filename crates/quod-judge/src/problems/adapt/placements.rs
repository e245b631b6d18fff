//! Problems whose head is the side of a board and a number of pieces.

use quod::place::{self, Board};

use super::prelude::*;

pub fn on_square(piece: &str, side: u64) -> Result<place::Problem> {
    Ok(place::Problem::new(piece.parse()?, Board::square(side)?))
}

pub fn print_count(
    piece: &str,
    case: &Case<'_>,
    output: &mut String,
    budget: &Budget,
) -> Result<()> {
    let [side, pieces, _] = case.head;
    push_count(output, &on_square(piece, side)?.count(pieces, budget)?.answer);
    Ok(())
}

/// For the statements that promise a small answer.
pub fn is_below(piece: &str, side: u64, pieces: u64, ceiling: u64) -> bool {
    let count = on_square(piece, side).and_then(|problem| problem.count(pieces, &Budget::new()));
    count.is_ok_and(|count| count.answer < ceiling.into())
}
