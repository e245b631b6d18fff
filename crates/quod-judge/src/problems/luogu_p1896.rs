use super::adapt::placements;
use super::adapt::prelude::*;

pub static PROBLEM: Problem = Problem {
    name: "luogu-p1896",
    title: "Non-attacking kings",
    source: "Luogu P1896, from SCOI 2005",
    task: "Count the ways to put k identical kings on an n by n board so that none attacks \
        another.",
    output: "the exact count",
    method: "a sweep over the squares that remembers the last ones occupied",
    command: "quod place king N K",
    input: Input::new("n:1..9 k:0..n^2"),
    solve: Solver::Each(|case, output, budget| {
        placements::print_count("king", case, output, budget)
    }),
    check: None,
};
