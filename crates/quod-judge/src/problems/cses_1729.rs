use quod::game::{Rule, Sequence};

use super::adapt::prelude::*;

pub static PROBLEM: Problem = Problem {
    name: "cses-1729",
    title: "Stick Game",
    source: "CSES 1729",
    task: "A turn takes from the heap one of the k given numbers of sticks, and whoever takes \
        the last stick wins. Who wins each heap from 1 to n?",
    output: "one string of n letters, `W` where the player to move wins and `L` elsewhere",
    method: "a heap wins exactly when a move leads to one that loses",
    command: "quod game losing take:P,P,... N",
    input: Input::new("n:1..1e6 k:1..min(n, 100); p[k]:1..n distinct including 1"),
    solve: Solver::Each(solve),
    check: None,
};

fn solve(case: &mut Case<'_>, output: &mut String, budget: &Budget) -> Result<()> {
    let last = case.head[0];
    budget.reserve(2.0 * last as f64, "this answer")?;
    let mut letters = vec![b'W'; size(last)? + 1];
    for heap in Sequence::new(Rule::take(case.values.iter().copied())?)?.losing(last, budget)? {
        letters[heap? as usize] = b'L';
    }
    output.push_str(&String::from_utf8_lossy(&letters[1..]));
    output.push('\n');
    Ok(())
}
