use quod::agree::{Agreement, Strings};

use super::adapt::prelude::*;

pub static PROBLEM: Problem = Problem {
    name: "arc219-a",
    title: "Similarity",
    source: "AtCoder Regular Contest 219 A",
    task: "Find a binary string of length M that equals each given string in at least one \
        position.",
    output: "`Yes` and any such string, or `No`",
    method: "only the complement of a given string fails, so one of the first N + 1 candidates \
        works",
    command: "quod agree FILE",
    input: Input::new(r#"N:1..20000 M:1..100; repeat N distinct { S:string(M, "01") }"#),
    solve: Solver::Each(solve),
    check: Some(check),
};

fn find(case: &Case<'_>, budget: &Budget) -> Result<Option<String>> {
    Ok(Agreement::new(Strings::new(&case.words)?).find(budget)?.proven()?.answer.string)
}

fn solve(case: &mut Case<'_>, output: &mut String, budget: &Budget) -> Result<()> {
    match find(case, budget)? {
        Some(string) => output.extend(["Yes\n", &string, "\n"]),
        None => output.push_str("No\n"),
    }
    Ok(())
}

fn check(case: &Case<'_>, answer: &mut Answer<'_>, budget: &Budget) -> Checked {
    if answer.choice("Yes", "No")? {
        let problem = Agreement::new(Strings::new(&case.words)?);
        let flaw = problem.verify(answer.word("the string")?, budget)?;
        return flaw.map_or(Ok(()), |flaw| wrong(flaw.to_string()));
    }
    find(case, budget)?
        .map_or(Ok(()), |string| wrong(format!("the answer is `Yes`: {string} works")))
}
