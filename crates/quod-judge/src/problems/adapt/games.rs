//! Problems that ask who wins.

use quod::game::{Game, Winner};

use super::prelude::*;

/// Appends the contest's word for the first or the second player.
pub fn push_winner(
    output: &mut String,
    game: &impl Game,
    [first, second]: [&str; 2],
    budget: &Budget,
) -> Result<()> {
    let first_wins = game.solve(budget)?.answer.winner == Winner::First;
    output.extend([if first_wins { first } else { second }, "\n"]);
    Ok(())
}
