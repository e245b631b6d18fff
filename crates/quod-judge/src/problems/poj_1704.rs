use quod::game::Grid;

use super::adapt::games::push_winner;
use super::adapt::prelude::*;

pub static PROBLEM: Problem = Problem {
    name: "poj-1704",
    title: "Georgia and Bob",
    source: "POJ 1704",
    task: "Coins lie on a strip of cells numbered from 1. Georgia starts. A turn slides one \
        coin to the left, neither onto nor past another, and whoever cannot move loses. Who \
        wins?",
    output: "`Georgia will win` or `Bob will win` for each case",
    method: "the gaps between the coins are a staircase, with the floor to the right of the last \
        coin",
    command: "quod game grid FILE",
    input: Input::new("T:1..20; repeat T { N:1..1000; P[N]:1..1e4 distinct }"),
    solve: Solver::Each(solve),
    check: None,
};

fn solve(case: &mut Case<'_>, output: &mut String, budget: &Budget) -> Result<()> {
    let mut coins = [&[0], case.values.as_slice()].concat();
    coins.sort_unstable();
    let gaps = coins.windows(2).rev().map(|pair| (pair[1] - pair[0]).checked_sub(1));
    let stairs: Option<Vec<u64>> = [Some(0)].into_iter().chain(gaps).collect();
    let stairs = stairs
        .ok_or_else(|| Error::input("the coins must lie on different cells, numbered from 1"))?;
    push_winner(output, &Grid::new([stairs])?, ["Georgia will win", "Bob will win"], budget)
}
