//! Where a rule's values, losing heaps and period come from.

use std::collections::BTreeSet;

use quod::game::{Game, Heaps, Method, Period, Rule, Sequence};
use quod::text::plural;
use quod::{Budget, Result, Solved};

use super::{abridged, method, paragraphs};

/// The largest heap whose value is worked out move by move.
const WORKED_HEAP: u64 = 12;
const LAST_SHOWN_HEAP: u64 = 10_000;

/// The formula of a rule that has one.
pub fn closed_form(rule: &Rule) -> String {
    match (rule.to_string().as_str(), rule.range()) {
        (_, Some((1, most))) => format!("Here it is the heap modulo {}.", most + 1),
        (_, Some((least, most))) => {
            format!(
                "Here it is the heap modulo {}, divided by {least} and rounded down.",
                least + most
            )
        }
        ("lasker", _) => {
            "Here it is the heap itself, except that 4k + 3 and 4k + 4 trade values.".into()
        }
        ("take:half", _) => {
            "Here a heap of 2k has the value k, and one of 2k + 1 plays like one of k.".into()
        }
        _ => "In nim it is the heap itself.".into(),
    }
}

fn source(rule: &Rule, name: &str) -> String {
    match Method::of(name) {
        Method::Formula => closed_form(rule),
        other => method(other),
    }
}

fn first_values(rule: &Rule, last: u64, budget: &Budget) -> Result<Vec<u64>> {
    Sequence::new(rule.clone())?.values(last, budget)?.collect()
}

pub fn values(sequence: &Sequence, last: u64, method: &str, budget: &Budget) -> Result<String> {
    let (rule, heap) = (sequence.rule(), last.min(WORKED_HEAP));
    let values = first_values(rule, heap, budget)?;
    let (mut lines, mut reached) = (Vec::new(), BTreeSet::new());
    for chosen in Heaps::new(rule.clone(), [heap])?.moves() {
        let leaves = chosen?.leaves;
        let parts = leaves.iter().map(|&left| values[left as usize]);
        let value = parts.clone().fold(0, |xor, part| xor ^ part);
        let left =
            if leaves.is_empty() { "nothing".into() } else { abridged(leaves.iter(), " + ") };
        let sum = if leaves.len() > 1 { abridged(parts, " xor ") + " = " } else { String::new() };
        lines.push(format!("leaving {left}: value {sum}{value}"));
        reached.insert(value);
    }
    let own = values[heap as usize];
    let worked = match lines.len() {
        0 => [
            format!("A heap of {heap} has no move, so its value is 0."),
            String::new(),
            String::new(),
        ],
        moves => [
            format!("A heap of {heap}, for one, has {}:", plural(moves, "move")),
            format!("  {}", abridged(lines.iter(), "\n  ")),
            format!("They reach {}, so its value is {own}.", abridged(reached.iter(), ", ")),
        ],
    };
    let law = format!(
        "A heap's value is the least one that no move from it reaches. {}",
        source(rule, method)
    );
    Ok(paragraphs([law].into_iter().chain(worked)))
}

pub fn losing(sequence: &Sequence, last: u64, count: u64, method: &str) -> String {
    let stuck = if sequence.is_misere() { "wins" } else { "loses" };
    let by_value = match (Method::of(method), sequence.is_misere()) {
        (Method::Sieve | Method::Search, _) => "",
        (_, true) => "Under this rule those are the heaps whose value in normal play is 1. ",
        (_, false) => "Those are the heaps of value 0. ",
    };
    paragraphs([
        format!(
            "A heap with no move {stuck}. Any other loses when every move leaves the opponent a win."
        ),
        format!("{by_value}{}", source(sequence.rule(), method)),
        format!("Of the heaps from 0 to {last}, that leaves {}.", plural(count, "losing heap")),
    ])
}

pub fn period(sequence: &Sequence, solved: &Solved<Period>, budget: &Budget) -> Result<String> {
    let (rule, Period { length, preperiod, proven_at, .. }) = (sequence.rule(), solved.answer);
    if Method::of(solved.method) == Method::Formula {
        return Ok(paragraphs([format!(
            "A heap's value has a closed form. {}",
            closed_form(rule)
        )]));
    }
    let (mut repeating, mut exception) = (String::new(), String::new());
    if preperiod + length <= LAST_SHOWN_HEAP {
        let values = first_values(rule, preperiod + length - 1, budget)?;
        repeating = format!(
            " The values that repeat are {}.",
            abridged(values[preperiod as usize..].iter(), ", ")
        );
        if let (Some(before), Some(after)) = (preperiod.checked_sub(1), values.last()) {
            let (own, later) = (values[before as usize], before + length);
            exception = format!(
                " It starts no sooner: heap {before} has the value {own}, and heap {later} has {after}."
            );
        }
    }
    let reason = if rule.can_split() {
        "That is enough (Guy and Smith): from a larger heap, the larger part of any move lies in the \
         range that repeats, so the heap reaches the same values as the one a period below it."
    } else {
        "That is enough: it spans the longest move, and a value depends only on the heaps that one move reaches."
    };
    Ok(paragraphs([
        format!(
            "For every n from {preperiod} to {}, the heaps n and n + {length} have the same value. {reason}",
            proven_at - length
        ),
        format!("No smaller shift agrees over that range.{exception}{repeating}"),
        method(Method::of(solved.method)),
    ]))
}

pub fn no_period(searched: u64) -> String {
    paragraphs([format!(
        "A period is proven only when moves remove a bounded number of stones, and the values repeat \
         for about as long again as they took to settle. The heaps up to {searched} give no such proof. \
         Values that merely look periodic are not reported."
    )])
}
