use quod::place::{self, Board, Cell};

use super::adapt::prelude::*;

pub static PROBLEM: Problem = Problem {
    name: "cses-1624",
    title: "Chessboard and Queens",
    source: "CSES 1624",
    task: "Count the ways to put eight queens on the free squares, `.`, so that none attacks \
        another. A `*` holds no queen and stops no attack.",
    output: "the count",
    method: "a search row by row, with the attacked lines as bit masks",
    command: "quod place queen FILE 8",
    input: Input::new(r#"repeat 8 { row:string(8, ".*") }"#),
    solve: Solver::Each(solve),
    check: None,
};

fn solve(case: &mut Case<'_>, output: &mut String, budget: &Budget) -> Result<()> {
    let cell = |mark| if mark == '.' { Cell::Free } else { Cell::Hole };
    let board = Board::from_rows(case.words.iter().map(|row| row.chars().map(cell)))?;
    push_count(output, &place::Problem::new("queen".parse()?, board).count(8, budget)?.answer);
    Ok(())
}
