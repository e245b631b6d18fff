use quod::game::{Heaps, Rule};

use super::adapt::games::push_winner;
use super::adapt::prelude::*;

pub static PROBLEM: Problem = Problem {
    name: "abc297-g",
    title: "Constrained Nim 2",
    source: "AtCoder Beginner Contest 297 G",
    task: "A turn takes L to R stones from one of N heaps, and whoever cannot move loses. Who \
        wins?",
    output: "`First` or `Second`",
    method: "the XOR of the heaps, each taken modulo L + R and then divided by L",
    command: "quod game heaps take:L..R SIZE...",
    input: Input::new("N:1..2e5 L:1..1e9 R:L..1e9; A[N]:1..1e9"),
    solve: Solver::Each(solve),
    check: None,
};

fn solve(case: &mut Case<'_>, output: &mut String, budget: &Budget) -> Result<()> {
    let [_, least, most] = case.head;
    let heaps = Heaps::new(Rule::take_range(least..=most)?, take(&mut case.values))?;
    push_winner(output, &heaps, ["First", "Second"], budget)
}
