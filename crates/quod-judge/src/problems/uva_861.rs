use super::adapt::placements;
use super::adapt::prelude::*;

pub static PROBLEM: Problem = Problem {
    name: "uva-861",
    title: "Little Bishops",
    source: "UVa 861",
    task: "Count the ways to put k identical bishops on an n by n board so that none attacks \
        another.",
    output: "each count, one a line",
    method: "each colour is a Ferrers board, whose rook numbers come from one convolution",
    command: "quod place bishop N K",
    input: Input::new("repeat cases:1..1000 { n:1..8 k:0..n^2 }; 0 0").ours(&[("cases", 2)]),
    solve: Solver::Each(|case, output, budget| {
        placements::print_count("bishop", case, output, budget)
    }),
    check: None,
};
