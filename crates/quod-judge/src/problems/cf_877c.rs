use quod::Graph;
use quod::hunt::Bombs;

use super::adapt::prelude::*;

pub static PROBLEM: Problem = Problem {
    name: "cf-877c",
    title: "Slava and tanks, or Minimum bombings to kill all aliens",
    source: "Codeforces 877 C",
    task: "Each of N buildings in a row hides targets. A bomb hits all in one building. After \
        its first hit a target moves to a neighbouring building, and the second destroys it. \
        Find the fewest bombs that are sure to destroy all.",
    output: "the count, then any such order of buildings",
    method: "bomb the even buildings, the odd ones, and the even ones again",
    command: "quod hunt bomb N",
    input: Input::new("N:2..1e5"),
    solve: Solver::Each(solve),
    check: Some(check),
};

fn row(case: &Case<'_>) -> Result<Bombs> {
    Bombs::new(Graph::path(size(case.head[0])?)?)
}

fn solve(case: &mut Case<'_>, output: &mut String, budget: &Budget) -> Result<()> {
    let plan = row(case)?.solve(budget)?.proven()?.answer;
    reserve_numbers(output, plan.bombs(), case.head[0], budget)?;
    push_line(output, [plan.bombs()]);
    push_line(output, plan.order().map(|building| building as u64 + 1));
    Ok(())
}

fn check(case: &Case<'_>, answer: &mut Answer<'_>, budget: &Budget) -> Checked {
    let row = row(case)?;
    let fewest = row.solve(budget)?.proven()?.answer.bombs();
    let bombs = answer.number("the number of bombs")?;
    if let Some(escape) = row.verify(&answer.places(bombs, "bomb", 1, case.head[0])?, budget)? {
        return wrong(escape.to_string());
    }
    if bombs > fewest {
        wrong(format!("{bombs} bombs are used, but {fewest} are enough"))
    } else {
        Ok(())
    }
}
