//! The Grundy values of one rule, from whichever source serves it best.

use std::iter;
use std::sync::Arc;

use super::formula::Formula;
use super::memo::Memo;
use super::method::Method;
use super::rule::{Kind, unsplit_options};
use super::table::Table;
use super::{Moves, Period, Rule};
use crate::{Budget, Error, Result};

/// A built-in rule has up to n moves from heap n, so the plain method is quadratic.
const MAX_PLAIN_HEAP: u64 = 100_000;

pub(super) enum Grundy {
    Formula(Formula),
    Table(Box<Table>),
    Memo(Memo),
}

impl Grundy {
    /// `up_to` bounds the search for a period.
    pub(super) fn new(
        rule: &Rule,
        chosen: Option<Method>,
        up_to: Option<u64>,
        budget: &Budget,
    ) -> Result<Self> {
        let method = Method::pick(chosen, &rule.value_methods())?;
        let problem = || format!("game values {}", rule.identity());
        if let Kind::TakeAndBreak(moves) = rule.kind() {
            let table = Table::new(moves.clone(), problem(), chosen, up_to, budget)?;
            return Ok(Self::Table(Box::new(table)));
        }
        // The other sources have nothing to save, but another job's checkpoint is still a mistake.
        budget.checkpoint().map(|checkpoint| checkpoint.resume(&problem())).transpose()?;
        Ok(match rule.kind() {
            Kind::Formula(formula) if method == Method::Formula => Self::Formula(*formula),
            _ => Self::Memo(Memo::new(rule.clone())),
        })
    }

    pub(super) fn method(&self) -> Method {
        match self {
            Self::Formula(_) => Method::Formula,
            Self::Table(table) => table.method(),
            Self::Memo(_) => Method::Plain,
        }
    }

    pub(super) fn period(&self) -> Option<Period> {
        match self {
            Self::Table(table) => table.period(),
            _ => None,
        }
    }

    /// The value of `heap`, computed if need be. A table works ahead, but not beyond `last`.
    #[inline]
    pub(super) fn compute(&mut self, heap: u64, last: u64, budget: &Budget) -> Result<u64> {
        match self {
            Self::Formula(_) => {}
            Self::Table(table) => table.reach(heap, last, budget)?,
            Self::Memo(memo) => {
                if last > MAX_PLAIN_HEAP && !matches!(memo.rule().kind(), Kind::Custom(_)) {
                    return Err(Error::limit(format!(
                        "the plain method stops at heap {MAX_PLAIN_HEAP} for this rule; leave out --method"
                    )));
                }
                memo.reach(heap, budget)?;
            }
        }
        self.value(heap)
    }

    /// The value of a heap that was computed, or that a move from one leaves.
    #[inline]
    pub(super) fn value(&self, heap: u64) -> Result<u64> {
        match self {
            Self::Formula(formula) => Ok(formula.value(heap)),
            Self::Table(table) => Ok(table.value(heap)),
            Self::Memo(memo) => memo.value(heap).ok_or_else(|| {
                Error::input("a custom rule must list the same moves every time it is asked")
            }),
        }
    }

    /// What each move to the value `target` leaves of `heap`, which was computed.
    pub(super) fn options_with_value(self: &Arc<Self>, heap: u64, target: u64) -> Moves<Vec<u64>> {
        let grundy = self.clone();
        let has_target = move |leaves: &Vec<u64>| {
            Ok(leaves
                .iter()
                .try_fold(0, |xor, &left| grundy.value(left).map(|value| xor ^ value))?
                == target)
        };
        match &**self {
            Self::Formula(formula) => formula.options_with_value(heap, target),
            Self::Memo(memo) => memo.rule().options(heap).keep(has_target),
            Self::Table(table) => {
                let unsplit = Moves::new(unsplit_options(table.moves().clone(), heap));
                let (grundy, rests) =
                    (self.clone(), table.moves().splits_of(heap).collect::<Vec<_>>());
                let splits = rests.into_iter().flat_map(move |(rest, most)| {
                    grundy.clone().splits_with_value(rest, most, target)
                });
                Moves::fallible(unsplit.keep(has_target).chain(splits.map(Ok)))
            }
        }
    }

    /// The splits of `rest`, with a smaller part of at most `most`, that have the value `target`.
    fn splits_with_value(
        self: Arc<Self>,
        rest: u64,
        most: u64,
        target: u64,
    ) -> impl Iterator<Item = Vec<u64>> {
        let mut smaller = 0;
        iter::from_fn(move || {
            let last = self.end_of_search(smaller + 1, most);
            let value = |part: u64| Some(self.value(part).ok()? ^ self.value(rest - part).ok()?);
            smaller = (smaller + 1..=last).find(|&part| value(part) == Some(target))?;
            Some(vec![smaller, rest - smaller])
        })
    }

    /// How far to look from `from` towards `last`: what a whole period lacks never comes.
    pub(super) fn end_of_search(&self, from: u64, last: u64) -> u64 {
        self.period().map_or(last, |period| last.min(from.max(period.preperiod) + period.length))
    }
}
