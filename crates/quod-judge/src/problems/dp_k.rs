use quod::game::{Heaps, Rule};

use super::adapt::games::push_winner;
use super::adapt::prelude::*;

pub static PROBLEM: Problem = Problem {
    name: "dp-k",
    title: "Stones",
    source: "AtCoder Educational DP Contest K",
    task: "A turn takes from a heap of K stones one of the N given numbers of stones, and \
        whoever cannot move loses. Who wins?",
    output: "`First` or `Second`",
    method: "the Grundy values up to K, or up to a proven period",
    command: "quod game heaps take:A,A,... K",
    input: Input::new("N:1..100 K:1..1e5; a[N]:1..K distinct sorted"),
    solve: Solver::Each(solve),
    check: None,
};

fn solve(case: &mut Case<'_>, output: &mut String, budget: &Budget) -> Result<()> {
    let heap = Heaps::new(Rule::take(case.values.iter().copied())?, [case.head[1]])?;
    push_winner(output, &heap, ["First", "Second"], budget)
}
