use super::adapt::placements;
use super::adapt::prelude::*;

pub static PROBLEM: Problem = Problem {
    name: "bishops",
    title: "Bishops",
    source: "a classic exercise",
    task: "Count the ways to put K identical bishops on an N by N board so that no two share a \
        diagonal.",
    output: "the exact count",
    method: "each colour is a Ferrers board, whose rook numbers come from one convolution",
    command: "quod place bishop N K",
    input: Input::new("N:1..100 K:0..N^2").ours(&[("N", 0), ("K", 0)]),
    solve: Solver::Each(|case, output, budget| {
        placements::print_count("bishop", case, output, budget)
    }),
    check: None,
};
