use super::adapt::hunts::{check_plan, hunt, shortest_plan};
use super::adapt::prelude::*;

pub static PROBLEM: Problem = Problem {
    name: "ceoi2021-newspapers",
    title: "Newspapers",
    source: "CEOI 2021",
    task: "A seeker names one vertex a round. An unseen runner moves along an edge after every \
        miss. Find a plan with the fewest rounds that is sure to find the runner.",
    output: "`NO`, or `YES`, the fewest rounds and any such plan",
    method: "only a tree with no three disjoint branches of three edges has a plan, which sweeps \
        it twice",
    command: "quod hunt rabbit FILE",
    input: Input::new("N:1..1000 M:N-1..N*(N-1)/2; graph(N, M, connected)"),
    solve: Solver::Each(solve),
    check: Some(check),
};

fn solve(case: &mut Case<'_>, output: &mut String, budget: &Budget) -> Result<()> {
    match shortest_plan(&hunt(case, 1)?, budget)? {
        Some(plan) => {
            output.push_str("YES\n");
            push_line(output, [plan.len() as u64]);
            push_line(output, plan.iter().map(|&vertex| vertex as u64 + 1));
        }
        None => output.push_str("NO\n"),
    }
    Ok(())
}

fn check(case: &Case<'_>, answer: &mut Answer<'_>, budget: &Budget) -> Checked {
    let hunt = hunt(case, 1)?;
    let best = shortest_plan(&hunt, budget)?;
    let mut plan = None;
    if answer.choice("YES", "NO")? {
        let rounds = answer.number("the number of rounds")?;
        plan = Some(answer.places(rounds, "round", 1, case.head[0])?);
    }
    check_plan(&hunt, plan.as_deref(), best.as_deref(), budget)
}
