use super::adapt::placements;
use super::adapt::prelude::*;

pub static PROBLEM: Problem = Problem {
    name: "sgu-220",
    title: "Little Bishops",
    source: "SGU 220",
    task: "Count the ways to put k identical bishops on an n by n board so that none attacks \
        another.",
    output: "the exact count",
    method: "each colour is a Ferrers board, whose rook numbers come from one convolution",
    command: "quod place bishop N K",
    input: Input::new("n:1..10 k:0..n^2"),
    solve: Solver::Each(|case, output, budget| {
        placements::print_count("bishop", case, output, budget)
    }),
    check: None,
};
