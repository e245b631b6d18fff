//! `string(…)`.

use quod::text::expression::{
    Expression, Input, Parsed, Range, Spacing, blank, expected, quoted, refuse,
};
use winnow::Parser as _;
use winnow::ascii::multispace0;
use winnow::combinator::opt;
use winnow::stream::{Location, Stream};

use super::{Parser, demand};
use crate::format::{Item, Kind, Limit, List, ListKind, ListRules};

impl Parser {
    /// The rest of `string(…)`. A length that varies becomes an item of its own.
    pub(super) fn word(
        &mut self,
        input: &mut Input<'_>,
        name: &str,
        items: &mut Vec<Item>,
    ) -> Parsed<List> {
        let start = input.checkpoint();
        let fixed = if input.starts_with('{') { None } else { Some(self.formula(input)?) };
        blank(input)?;
        let length = match fixed.filter(|_| !input.starts_with("..")) {
            Some(length) => length,
            None => {
                input.reset(&start);
                let limit = self.whole_numbers(input, name, Spacing::Loose)?;
                let slot = self.new_slot("", Kind::Whole);
                items.push(Item::Length(self.field(slot, Limit { is_length: true, ..limit })));
                Expression::Variable(slot)
            }
        };
        demand(input, ',', " and the characters, as in string(n, \"a-z\")")?;
        multispace0.parse_next(input)?;
        let at = input.current_token_start();
        let set = opt(quoted)
            .parse_next(input)?
            .ok_or_else(|| expected(input, "characters in quotation marks"))?;
        if set.is_empty() || set.contains(|c: char| c.is_whitespace() || c.is_control()) {
            return Err(refuse(
                at,
                "a string is one word, so it needs characters, and none may be a space",
            ));
        }
        demand(input, ')', "")?;
        let (slot, alphabet) = (self.declare(name, Kind::List(ListKind::Word)), alphabet(&set));
        let indices =
            Range::Between(Expression::Number(0), Expression::Number(alphabet.len() as i128 - 1));
        self.format.variables[slot].alphabet = alphabet;
        let rules = ListRules { kind: ListKind::Word, ..ListRules::default() };
        Ok(List { field: self.field(slot, Limit::new("", indices)), length, rules })
    }
}

/// A hyphen spans a range only between two letters or digits, so that `+-*/` means itself.
fn alphabet(set: &str) -> Vec<char> {
    let (mut rest, mut alphabet) = (&set.chars().collect::<Vec<_>>()[..], Vec::new());
    loop {
        let (span, taken) = match *rest {
            [first, '-', last, ..]
                if first.is_ascii_alphanumeric()
                    && last.is_ascii_alphanumeric()
                    && first <= last =>
            {
                (first..=last, 3)
            }
            [only, ..] => (only..=only, 1),
            [] => return alphabet,
        };
        for character in span {
            if !alphabet.contains(&character) {
                alphabet.push(character);
            }
        }
        rest = &rest[taken..];
    }
}
