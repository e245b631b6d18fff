use quod::Modulus;

use super::adapt::placements;
use super::adapt::prelude::*;

pub static PROBLEM: Problem = Problem {
    name: "cses-2176",
    title: "Counting Bishops",
    source: "CSES 2176",
    task: "Count the ways to put k identical bishops on an n by n board so that none attacks \
        another.",
    output: "the count modulo 1000000007",
    method: "each colour is a Ferrers board, whose rook numbers come from one convolution",
    command: "quod place bishop N K --mod 1e9+7",
    input: Input::new("n:1..500 k:1..n^2"),
    solve: Solver::Each(solve),
    check: None,
};

fn solve(case: &mut Case<'_>, output: &mut String, budget: &Budget) -> Result<()> {
    let [side, pieces, _] = case.head;
    let bishops = placements::on_square("bishop", side)?.modulo(Modulus::new(1_000_000_007)?);
    push_count(output, &bishops.count(pieces, budget)?.answer);
    Ok(())
}
