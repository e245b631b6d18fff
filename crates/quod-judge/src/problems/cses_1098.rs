use quod::game::{Heaps, Rule};

use super::adapt::games::push_winner;
use super::adapt::prelude::*;

pub static PROBLEM: Problem = Problem {
    name: "cses-1098",
    title: "Nim Game II",
    source: "CSES 1098",
    task: "A turn takes 1, 2 or 3 sticks from one of n heaps, and whoever takes the last stick \
        wins. Who wins?",
    output: "`first` or `second` for each case",
    method: "the XOR of the heaps modulo 4",
    command: "quod game heaps take:1..3 SIZE...",
    input: Input::new("t:1..2e5; repeat t { n:1..2e5; x[n]:1..1e9 }; sum n <= 2e5"),
    solve: Solver::Each(solve),
    check: None,
};

fn solve(case: &mut Case<'_>, output: &mut String, budget: &Budget) -> Result<()> {
    let heaps = Heaps::new(Rule::take_range(1..=3)?, take(&mut case.values))?;
    push_winner(output, &heaps, ["first", "second"], budget)
}
