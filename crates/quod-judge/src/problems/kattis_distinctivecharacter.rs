use quod::agree::{Agreement, Closest, Strings};
use quod::text::{plural, quote};

use super::adapt::prelude::*;

pub static PROBLEM: Problem = Problem {
    name: "kattis-distinctivecharacter",
    title: "Distinctive Character",
    source: "Kattis, from NCPC 2017",
    task: "Find a binary string of length k whose greatest agreement with any given string is \
        least.",
    output: "any such string",
    method: "the complement of the string whose least agreement is greatest, found over the whole \
        cube",
    command: "tail -n +2 FILE | tr 01 10 | quod agree - --best",
    input: Input::new(r#"n:1..1e5 k:1..20; repeat n { s:string(k, "01") }"#),
    solve: Solver::Each(solve),
    check: Some(check),
};

/// The complement of the answer.
fn closest(case: &Case<'_>, budget: &Budget) -> Result<Closest> {
    Ok(Agreement::new(Strings::new(&case.words)?).best(budget)?.proven()?.answer)
}

fn complement(string: &str) -> String {
    string.chars().map(|bit| if bit == '0' { '1' } else { '0' }).collect()
}

fn solve(case: &mut Case<'_>, output: &mut String, budget: &Budget) -> Result<()> {
    output.extend([&complement(&closest(case, budget)?.string), "\n"]);
    Ok(())
}

fn check(case: &Case<'_>, answer: &mut Answer<'_>, budget: &Budget) -> Checked {
    let best = closest(case, budget)?;
    let (string, length) = (answer.word("the string")?, best.string.len());
    if string.len() != length || string.contains(|bit| bit != '0' && bit != '1') {
        return wrong(format!("{} is not a binary string of length {length}", quote(string)));
    }
    let allowed = length - best.agreement;
    for (index, given) in case.words.iter().enumerate() {
        let equal = given.bytes().zip(string.bytes()).filter(|(a, b)| a == b).count();
        if equal > allowed {
            return wrong(format!(
                "{string} equals string {}, {given}, in {}, but {} equals none in more than {allowed}",
                index + 1,
                plural(equal, "position"),
                complement(&best.string)
            ));
        }
    }
    Ok(())
}
