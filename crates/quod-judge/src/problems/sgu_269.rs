use quod::place::{self, Board};

use super::adapt::prelude::*;

pub static PROBLEM: Problem = Problem {
    name: "sgu-269",
    title: "Rooks",
    source: "SGU 269",
    task: "A board has n rows of the given lengths, all starting at the left edge. Count the \
        ways to put k identical rooks on it so that no two share a row or a column, gaps or \
        not.",
    output: "the exact count",
    method: "sorted by length, the rows make a Ferrers board",
    command: "quod place rook ferrers:B,B,... K",
    input: Input::new("n:1..250 k:1..250; b[n]:1..250"),
    solve: Solver::Each(solve),
    check: None,
};

fn solve(case: &mut Case<'_>, output: &mut String, budget: &Budget) -> Result<()> {
    let rooks = place::Problem::new("rook".parse()?, Board::ferrers(case.values.iter().copied())?);
    push_count(output, &rooks.count(case.head[1], budget)?.answer);
    Ok(())
}
