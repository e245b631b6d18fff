use quod::reverse::Apply;

use super::adapt::permutations::permutation;
use super::adapt::prelude::*;

pub static PROBLEM: Problem = Problem {
    name: "cf-1638a",
    title: "Reverse",
    source: "Codeforces 1638 A",
    task: "Reverse exactly one segment, perhaps of length one, to make the permutation \
        lexicographically smallest.",
    output: "each resulting permutation on a line",
    method: "the reversal that brings the first misplaced value home",
    command: "quod reverse apply VALUE...",
    input: Input::new("t:1..500; repeat t { n:1..500; p:perm(n) }"),
    solve: Solver::Each(solve),
    check: None,
};

fn solve(case: &mut Case<'_>, output: &mut String, budget: &Budget) -> Result<()> {
    let smallest = Apply::new(permutation(case)?).solve(budget)?.answer.permutation;
    push_line(output, smallest.values().iter().map(|value| value.unsigned_abs().into()));
    Ok(())
}
