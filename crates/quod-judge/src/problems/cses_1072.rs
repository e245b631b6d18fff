use super::adapt::placements;
use super::adapt::prelude::*;

pub static PROBLEM: Problem = Problem {
    name: "cses-1072",
    title: "Two Knights",
    source: "CSES 1072",
    task: "For each side from 1 to n, count the ways to put two identical knights on a square \
        board so that neither attacks the other.",
    output: "the n counts, one a line",
    method: "all pairs of squares, less the pairs a leap apart",
    command: "quod place knight 1..N 2",
    input: Input::new("n:1..1e4"),
    solve: Solver::Each(solve),
    check: None,
};

fn solve(case: &mut Case<'_>, output: &mut String, budget: &Budget) -> Result<()> {
    let last = case.head[0];
    reserve_numbers(output, last, last.saturating_pow(4), budget)?;
    for side in 1..=last {
        budget.advance(side, last)?;
        push_count(output, &placements::on_square("knight", side)?.count(2, budget)?.answer);
    }
    Ok(())
}
