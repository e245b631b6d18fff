use super::adapt::placements;
use super::adapt::prelude::*;

pub static PROBLEM: Problem = Problem {
    name: "lightoj-1005",
    title: "Rooks",
    source: "LightOJ 1005",
    task: "Count the ways to put k identical rooks on an n by n board so that none attacks \
        another.",
    output: "`Case i: count` for each case, from 1",
    method: "choose the rows, choose the columns, and pair them up",
    command: "quod place rook N K",
    input: Input::new("T:1..350; repeat T { n:1..30 k:0..n^2 }")
        .promise("every answer is below 10^17", |n, k| {
            placements::is_below("rook", n, k, 10u64.pow(17))
        }),
    solve: Solver::Each(solve),
    check: None,
};

fn solve(case: &mut Case<'_>, output: &mut String, budget: &Budget) -> Result<()> {
    output.push_str(&format!("Case {}: ", case.number));
    placements::print_count("rook", case, output, budget)
}
