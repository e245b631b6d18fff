use super::adapt::placements;
use super::adapt::prelude::*;

pub static PROBLEM: Problem = Problem {
    name: "sgu-222",
    title: "Little Rooks",
    source: "SGU 222",
    task: "Count the ways to put k identical rooks on an n by n board so that none attacks \
        another.",
    output: "the exact count",
    method: "choose the rows, choose the columns, and pair them up",
    command: "quod place rook N K",
    input: Input::new("n:1..10 k:0..n^2"),
    solve: Solver::Each(|case, output, budget| {
        placements::print_count("rook", case, output, budget)
    }),
    check: None,
};
