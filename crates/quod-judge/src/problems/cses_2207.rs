use quod::game::{Game, Heaps};

use super::adapt::prelude::*;

pub static PROBLEM: Problem = Problem {
    name: "cses-2207",
    title: "Grundy's Game",
    source: "CSES 2207",
    task: "The game starts with one heap of n coins. A turn splits a heap into two of different \
        sizes, and whoever moves last wins. Who wins?",
    output: "`first` or `second` for each case",
    method: "the Grundy values up to the largest heap",
    command: "quod game heaps grundy N",
    input: Input::new("t:1..1e5; repeat t { n:1..1e6 }"),
    solve: Solver::Together(solve),
    check: None,
};

fn solve(cases: &[Case<'_>], output: &mut String, budget: &Budget) -> Result<()> {
    let heaps: Vec<u64> = cases.iter().map(|case| case.head[0]).collect();
    // No period is known, so every heap up to the largest needs its value.
    budget.reserve(heaps.iter().max().map_or(0.0, |&largest| largest as f64), "this heap")?;
    // The value of each part of a sum is that heap's value alone.
    let values = Heaps::new("grundy".parse()?, heaps)?.solve(budget)?.answer.parts;
    output.extend(values.iter().map(|&value| if value == 0 { "second\n" } else { "first\n" }));
    Ok(())
}
