use quod::game::{Heaps, Rule};

use super::adapt::games::push_winner;
use super::adapt::prelude::*;

pub static PROBLEM: Problem = Problem {
    name: "cses-1730",
    title: "Nim Game I",
    source: "CSES 1730",
    task: "A turn takes any number of sticks from one of n heaps, and whoever takes the last \
        stick wins. Who wins?",
    output: "`first` or `second` for each case",
    method: "the XOR of the heaps",
    command: "quod game heaps nim SIZE...",
    input: Input::new("t:1..2e5; repeat t { n:1..2e5; x[n]:1..1e9 }; sum n <= 2e5"),
    solve: Solver::Each(solve),
    check: None,
};

fn solve(case: &mut Case<'_>, output: &mut String, budget: &Budget) -> Result<()> {
    push_winner(
        output,
        &Heaps::new(Rule::nim(), take(&mut case.values))?,
        ["first", "second"],
        budget,
    )
}
