//! Rules as people write them.

use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::Arc;

use super::{Kind, Rule};
use crate::game::formula::Formula;
use crate::game::take_and_break::TakeAndBreak;
use crate::text::{names, number, quote};
use crate::{Error, Result};

const MAX_DIGITS: usize = 256;
const MAX_LISTED_MOVES: u64 = 1_000_000;

const NAMES: [&str; 7] = ["nim", "kayles", "dawson", "officers", "grundy", "lasker", "wythoff"];

const CODES: [(&str, &str); 3] = [("kayles", "0.77"), ("dawson", "0.137"), ("officers", "0.6")];

fn code_of(name: &str) -> Option<&'static str> {
    CODES.iter().find(|(known, _)| *known == name).map(|(_, code)| *code)
}

impl Rule {
    /// One name for all the spellings of a rule.
    pub(in crate::game) fn identity(&self) -> &str {
        code_of(&self.0.0).unwrap_or(&self.0.0)
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        if let Some((word, amounts)) = text.split_once(':') {
            return names::find("kind of rule", word.trim(), &[("take", ())])
                .and_then(|()| take(amounts));
        }
        if text.starts_with(|first: char| first == '.' || first.is_ascii_digit()) {
            return octal(text).map(|(code, kind)| Self::new(code, kind));
        }
        let name = names::choose("rule", text, &NAMES).map_err(|error| {
            Error::input(format!("{error} (a rule can also be a code such as 0.07, or take:1,3,4)"))
        })?;
        if let Some(code) = code_of(name) {
            return Ok(Self::new(name, octal(code)?.1));
        }
        let kind = match name {
            "nim" => Kind::Formula(Formula::Nim),
            "lasker" => Kind::Formula(Formula::Lasker),
            "wythoff" => Kind::Wythoff,
            _ => recurrence(TakeAndBreak { unequal: true, ..TakeAndBreak::octal(&[4]) }),
        };
        Ok(Self::new(name, kind))
    }
}

fn recurrence(moves: TakeAndBreak) -> Kind {
    Kind::TakeAndBreak(Arc::new(moves))
}

/// The code in its usual spelling, and its moves.
fn octal(text: &str) -> Result<(String, Kind)> {
    let refuse =
        |cause: &str| Error::input(format!("{} is not an octal code: {cause}", quote(text)));
    let (first, rest) = match text.split_once('.') {
        Some(("" | "0", rest)) => (0, rest),
        Some(("4", rest)) => (4, rest),
        Some(_) => return Err(refuse("before the point stands 0 or 4")),
        None => return Err(refuse("write a code like 0.07, or a subtraction set like take:1,3,4")),
    };
    if !rest.bytes().all(|digit| matches!(digit, b'0'..=b'7')) || (rest.is_empty() && first == 0) {
        return Err(refuse("after the point stand digits from 0 to 7"));
    }
    let rest = rest.trim_end_matches('0');
    if rest.len() > MAX_DIGITS {
        return Err(Error::limit(format!("an octal code may have at most {MAX_DIGITS} digits")));
    }
    let digits: Vec<u8> =
        [first].into_iter().chain(rest.bytes().map(|digit| digit - b'0')).collect();
    let name = format!("{first}.{}", if rest.is_empty() { "0" } else { rest });
    Ok((name, recurrence(TakeAndBreak::octal(&digits))))
}

fn take(amounts: &str) -> Result<Rule> {
    let amounts = amounts.trim().trim_start_matches(['[', '{']).trim_end_matches([']', '}']);
    if amounts.starts_with(char::is_alphabetic) {
        return Ok(
            if names::find("set of moves", amounts, &[("squares", true), ("half", false)])? {
                Rule::new(
                    "take:squares",
                    recurrence(TakeAndBreak { squares: true, ..TakeAndBreak::default() }),
                )
            } else {
                Rule::new("take:half", Kind::Formula(Formula::Half))
            },
        );
    }
    let items =
        amounts.split(|c: char| c == ',' || c.is_whitespace()).filter(|item| !item.is_empty());
    let ranges = items.map(range).collect::<Result<Vec<_>>>()?;
    if let [only] = &ranges[..] {
        return Rule::take_range(only.clone());
    }
    let listed =
        ranges.iter().fold(0_u64, |sum, range| sum.saturating_add(range.end() - range.start() + 1));
    if listed > MAX_LISTED_MOVES {
        return Err(Error::limit(format!(
            "a list may hold at most {MAX_LISTED_MOVES} moves; a single range L..R may hold more"
        )));
    }
    Rule::take(ranges.into_iter().flatten())
}

fn range(item: &str) -> Result<RangeInclusive<u64>> {
    let (least, most) = item.split_once("..").unwrap_or((item, item));
    // `1-5` is surely meant as a range, so it must not be read as a difference.
    let amount = |text: &str| {
        number::parse_value(text).map_err(|error| match number::is_numeric(text) {
            true => error,
            false => Error::input(format!(
                "{} is neither a number nor a range; write take:1,3,4 or take:1..5",
                quote(item)
            )),
        })
    };
    Rule::checked_range(amount(least)?..=amount(most)?)
}
