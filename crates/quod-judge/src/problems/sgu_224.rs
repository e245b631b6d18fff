use super::adapt::placements;
use super::adapt::prelude::*;

pub static PROBLEM: Problem = Problem {
    name: "sgu-224",
    title: "Little Queens",
    source: "SGU 224",
    task: "Count the ways to put k identical queens on an n by n board so that none attacks \
        another.",
    output: "the exact count",
    method: "a search row by row, with the attacked lines as bit masks",
    command: "quod place queen N K",
    input: Input::new("n:1..10 k:0..n^2"),
    solve: Solver::Each(|case, output, budget| {
        placements::print_count("queen", case, output, budget)
    }),
    check: None,
};
