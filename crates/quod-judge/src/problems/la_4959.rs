use quod::text::quote;

use super::adapt::hunts::{check_plan, hunt, shortest_plan};
use super::adapt::prelude::*;
use super::answer::plain_number;

pub static PROBLEM: Problem = Problem {
    name: "la-4959",
    title: "Jumping monkey",
    source: "ICPC Live Archive 4959, from SWERC 2010",
    task: "A hunter shoots at one vertex a round. An unseen monkey jumps along an edge after \
        every miss. Find the lexicographically smallest of the shortest plans that are sure \
        to hit.",
    output: "`Impossible`, or `L: v1 ... vL`, for each case",
    method: "a search over the sets of places where the monkey could be",
    command: "quod hunt rabbit FILE",
    input: Input::new(
        "repeat cases:1..100 { n:1..21 m:n-1..n*(n-1)/2; graph(n, m, connected, from0); blank }
        0 0",
    )
    .ours(&[("cases", 3)]),
    solve: Solver::Each(solve),
    check: Some(check),
};

fn smallest_plan(case: &Case<'_>, budget: &Budget) -> Result<Option<Vec<usize>>> {
    shortest_plan(&hunt(case, 0)?.lexicographic(true), budget)
}

fn solve(case: &mut Case<'_>, output: &mut String, budget: &Budget) -> Result<()> {
    match smallest_plan(case, budget)? {
        Some(plan) => {
            output.push_str(&format!("{}: ", plan.len()));
            push_line(output, plan.iter().map(|&vertex| vertex as u64));
        }
        None => output.push_str("Impossible\n"),
    }
    Ok(())
}

fn check(case: &Case<'_>, answer: &mut Answer<'_>, budget: &Budget) -> Checked {
    let best = smallest_plan(case, budget)?;
    let word = answer.word("this case's answer")?;
    let plan = match word.strip_suffix(':').and_then(plain_number) {
        Some(shots) => Some(answer.places(shots, "shot", 0, case.head[0])?),
        None if word == "Impossible" => None,
        None => {
            return wrong(format!(
                "expected `Impossible` or a count and a colon, but found {}",
                quote(word)
            ));
        }
    };
    check_plan(&hunt(case, 0)?, plan.as_deref(), best.as_deref(), budget)?;
    match best.filter(|best| Some(best) != plan.as_ref()) {
        Some(best) => {
            let mut smaller = String::new();
            push_line(&mut smaller, best.iter().map(|&vertex| vertex as u64));
            wrong(format!("the plan is a shortest one, but {} is smaller", smaller.trim_end()))
        }
        None => Ok(()),
    }
}
