//! The reasoning behind an answer about agreement, in the input's own numbers.

use std::collections::BTreeMap;

use quod::Outcome;
use quod::agree::{Agreement, Closest, Effort, Finding, Method, Strings};
use quod::text::plural;

use super::picture::tightest;

const SHOWN_STRINGS: usize = 8;
const SHOWN_LETTERS: usize = 56;

#[derive(Clone, Copy)]
struct Reasoning<'a> {
    strings: &'a Strings,
    at_least: usize,
}

/// How a string that agrees enough was found, or why there is none.
pub fn find(problem: &Agreement, outcome: &Outcome<Finding>) -> String {
    let finding = outcome.best();
    let string = finding.string.as_deref().or(finding.nearest.as_deref());
    Reasoning::of(problem).of_string(outcome.method(), string, finding.effort)
}

pub fn best(problem: &Agreement, outcome: &Outcome<Closest>) -> String {
    let (closest, at_least) = (outcome.best(), outcome.best().agreement);
    let reasoning = Reasoning { strings: problem.strings(), at_least };
    let text = reasoning.of_string(outcome.method(), Some(&closest.string), closest.effort);
    match outcome {
        Outcome::Proven(_) => format!("{text}No string agrees with all in {}.\n", at_least + 1),
        Outcome::Unproven(_) => text,
    }
}

/// For a count or a list.
pub fn count(problem: &Agreement, method: &str) -> String {
    Reasoning::of(problem).method(method, None)
}

pub fn checked(problem: &Agreement, string: &str) -> String {
    Reasoning::of(problem).comparison(string)
}

/// The middle of a long string gives way, because strings in order differ at their ends.
fn shortened(string: &str, room: usize) -> String {
    let length = string.chars().count();
    if length <= room {
        return string.into();
    }
    string
        .chars()
        .take(room / 2)
        .chain(['…'])
        .chain(string.chars().skip(length - room / 2 + 1))
        .collect()
}

impl<'a> Reasoning<'a> {
    fn of(problem: &'a Agreement) -> Self {
        Self { strings: problem.strings(), at_least: problem.least_agreement() }
    }

    fn of_string(self, method: &str, string: Option<&str>, effort: Option<Effort>) -> String {
        let ending = match string {
            Some(string) => self.comparison(string),
            None => {
                format!("So no string agrees with all in {}.\n", plural(self.at_least, "position"))
            }
        };
        self.method(method, effort) + &ending
    }

    fn possible(self) -> String {
        format!("{}^{}", self.strings.alphabet().len(), self.strings.length())
    }

    fn method(self, method: &str, effort: Option<Effort>) -> String {
        let (given, length) = (plural(self.strings.count(), "given string"), self.strings.length());
        match (Method::of(method), effort) {
            (Method::Complements, _) => self.complements(),
            (Method::Cube, _) => format!(
                "There are only {} possible strings, so a table can hold each one's least agreement \
                 with the {given}. Agreement adds up over positions, so the table is \
                 filled in {}, one for each position, however many strings are given.\n",
                self.possible(),
                plural(length, "sweep")
            ),
            (Method::Needs, _) => format!(
                "The {} possible strings are built a letter at a time. Each of the {given} \
                 starts out needing {}, and an equal letter takes 1 off. Prefixes that leave the same \
                 needs have the same endings, so they are counted together.\n",
                self.possible(),
                self.at_least
            ),
            (Method::Search, Some(effort)) => self.search(effort),
            (Method::Search, None) => format!(
                "The {} possible strings are taken in order, a letter at a time. A prefix is kept \
                 only if a search finds an ending that gives each of the {given} its {}.\n",
                self.possible(),
                plural(self.at_least, "position")
            ),
        }
    }

    fn complements(self) -> String {
        let letters = self.strings.alphabet();
        let flip = |letter: char| letters[usize::from(letter == letters[0])];
        let mut excluded = BTreeMap::new();
        for (number, string) in (1..).zip(self.strings.iter()) {
            excluded.entry(string.chars().map(flip).collect::<String>()).or_insert(number);
        }
        let mut text = String::from(
            "With two letters, only one string differs from a given one everywhere: its complement. \
             So each given string excludes one candidate. From the smallest:\n",
        );
        for (complement, number) in excluded.iter().take(SHOWN_STRINGS) {
            let given: String = complement.chars().map(flip).collect();
            let [complement, given] =
                [complement, &given].map(|string| shortened(string, SHOWN_LETTERS / 2));
            text += &format!("  {complement}  excluded by string {number}, {given}\n");
        }
        if excluded.len() > SHOWN_STRINGS {
            text += &format!("  and {} more\n", excluded.len() - SHOWN_STRINGS);
        }
        let left = match self.strings.length() {
            length @ ..64 => format!(" = {}", (1u64 << length) - excluded.len() as u64),
            _ => String::new(),
        };
        text + &format!("That leaves {} - {}{left} candidates.\n", self.possible(), excluded.len())
    }

    fn search(self, effort: Effort) -> String {
        let mut text = String::from(
            "A local search copies letters from whichever string is furthest behind.\n",
        );
        let Some(relaxed) = effort.relaxed else {
            return text
                + &format!("No bound was used but the length, {}.\n", self.strings.length());
        };
        text += &format!(
            "For a bound, the {} fall into {} by how they split the strings. \
             No string's least agreement exceeds a weighted average of its agreements. Under the \
             weights that a linear program chose, checked in integers, that allows at most {relaxed}.\n",
            plural(self.strings.length(), "column"),
            plural(effort.kinds_of_column, "kind")
        );
        if effort.by_parity {
            text += &format!(
                "Changing a letter changes every agreement by 1, so their parities are tied together. \
                 With each need rounded up to its parity, the same bound rules out {relaxed}.\n"
            );
        }
        if effort.nodes > 0 {
            text += &format!(
                "Branching on the letters of columns bounded {}.\n",
                plural(effort.nodes, "case")
            );
        }
        text
    }

    fn comparison(self, answer: &str) -> String {
        let rows = tightest(self.strings, answer, SHOWN_STRINGS);
        let width = rows.iter().map(|row| row.number.to_string().len()).max().unwrap_or(1);
        let mut text = if rows.len() < self.strings.count() {
            format!("The string found, and where the {} that agree least equal it:\n", rows.len())
        } else {
            "The string found, and where each given one equals it:\n".into()
        };
        text += &format!("  {:width$}  {}\n", "", shortened(answer, SHOWN_LETTERS));
        for row in rows {
            let equal: String = row
                .string
                .chars()
                .zip(answer.chars())
                .map(|(a, b)| if a == b { a } else { '·' })
                .collect();
            let positions = plural(row.agreement, "position");
            text += &format!(
                "  {:width$}  {}  {positions}\n",
                row.number,
                shortened(&equal, SHOWN_LETTERS)
            );
        }
        text
    }
}
