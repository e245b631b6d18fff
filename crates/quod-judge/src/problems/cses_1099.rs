use quod::game::Grid;

use super::adapt::games::push_winner;
use super::adapt::prelude::*;

pub static PROBLEM: Problem = Problem {
    name: "cses-1099",
    title: "Stair Game",
    source: "CSES 1099",
    task: "Stair i holds the i-th number of balls. A turn moves any number of balls one stair \
        down, stair 1 is the floor, and whoever moves last wins. Who wins?",
    output: "`first` or `second` for each case",
    method: "the XOR of the even stairs",
    command: "quod game grid FILE",
    input: Input::new("t:1..2e5; repeat t { n:1..2e5; x[n]:0..1e9 }; sum n <= 2e5"),
    solve: Solver::Each(solve),
    check: None,
};

fn solve(case: &mut Case<'_>, output: &mut String, budget: &Budget) -> Result<()> {
    push_winner(
        output,
        &Grid::from_cells(case.values.len(), take(&mut case.values))?,
        ["first", "second"],
        budget,
    )
}
