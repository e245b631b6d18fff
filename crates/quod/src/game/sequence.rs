//! The single heaps of a rule: their values, the losing ones, and the period.

use std::fmt;
use std::ops::RangeInclusive;

use super::formula::Formula;
use super::grundy::Grundy;
use super::method::Method;
use super::rule::{Kind, one_heap};
use super::search::GameTree;
use super::sieve::Sieve;
use super::{Period, PeriodSearch, Rule, heaps};
use crate::{Budget, Error, ErrorKind, Result, Solved};

/// Longer lists come from values, which can be periodic and so need no memory.
const MAX_SIEVED_HEAP: u64 = 1 << 32;
const HEAPS_PER_CHECK: u64 = 1 << 16;

/// The heaps 0, 1, 2, … under one [`Rule`], each played alone.
///
/// ```
/// use quod::Budget;
/// use quod::game::Sequence;
///
/// let (budget, sequence) = (Budget::new(), Sequence::new("take:1,3,4".parse()?)?);
/// let values: Vec<u64> = sequence.values(7, &budget)?.collect::<Result<_, _>>()?;
/// assert_eq!(values, [0, 1, 0, 1, 2, 3, 2, 0]);
/// let losing: Vec<u64> = sequence.losing(9, &budget)?.collect::<Result<_, _>>()?;
/// assert_eq!(losing, [0, 2, 7, 9]);
/// # Ok::<(), quod::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sequence {
    rule: Rule,
    misere: bool,
    method: Option<Method>,
    up_to: Option<u64>,
}

/// The values of the heaps from 0 to some last one, in brief.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Summary {
    /// The value of the last heap.
    pub last: u64,
    /// The largest value.
    pub largest: u64,
    /// How many heaps have the value 0, heap 0 included.
    pub zeros: u64,
}

impl Sequence {
    /// Any rule will do but Wythoff's, which has two heaps.
    pub fn new(rule: Rule) -> Result<Self> {
        if rule.is_wythoff() {
            return Err(Error::input(
                "Wythoff's game has no single heaps; ask about a pair, as in `game heaps wythoff 3 5`",
            ));
        }
        Ok(Self { rule, misere: false, method: None, up_to: None })
    }

    /// Makes the last move lose. Only [`losing`](Self::losing) applies then.
    #[must_use]
    pub fn misere(self, misere: bool) -> Self {
        Self { misere, ..self }
    }

    /// The names of the methods that answer some question here. Names may change between releases.
    pub fn methods(&self) -> Vec<&'static str> {
        Method::names(&self.usable_methods(false))
    }

    /// Uses the named method, to cross-check. The error for an unknown name lists the known ones.
    pub fn method(self, name: &str) -> Result<Self> {
        Ok(Self { method: Some(Method::named(name)?), ..self })
    }

    /// Those that find losing heaps, which include all that find values.
    fn usable_methods(&self, sieve_first: bool) -> Vec<Method> {
        let mut usable = if self.misere { Vec::new() } else { self.rule.value_methods() };
        match self.rule.kind() {
            Kind::Formula(formula) if self.misere && formula.knows_losing(true) => {
                usable.push(Method::Formula);
            }
            Kind::TakeAndBreak(moves) if moves.splits.is_empty() => {
                usable.insert(if sieve_first { 0 } else { usable.len() }, Method::Sieve);
            }
            _ => {}
        }
        usable.push(Method::Search);
        usable
    }

    /// Looks for a period up to this heap. By default the search ends at heap 2^25, or sooner
    /// for rules whose values are slow to compute.
    #[must_use]
    pub fn up_to(self, heap: u64) -> Self {
        Self { up_to: Some(heap), ..self }
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// Whether the player who makes the last move loses.
    pub fn is_misere(&self) -> bool {
        self.misere
    }

    fn grundy(&self, last: u64, budget: &Budget) -> Result<Grundy> {
        if self.misere {
            return Err(Error::input(
                "misère play has no Grundy values; leave out --misere, or list the losing heaps",
            ));
        }
        self.rule.admit(last)?;
        Grundy::new(&self.rule, self.method, self.up_to, budget)
    }

    /// The Grundy values of the heaps from 0 to `last`, computed as they are asked for.
    pub fn values(&self, last: u64, budget: &Budget) -> Result<Values> {
        Ok(Values { grundy: self.grundy(last, budget)?, heaps: 0..=last, budget: budget.clone() })
    }

    /// The values up to `last`, in brief. With a closed form or a period, any `last` is quick.
    pub fn summary(&self, last: u64, budget: &Budget) -> Result<Solved<Summary>> {
        let mut grundy = self.grundy(last, budget)?;
        let mut summary =
            Summary { last: grundy.compute(last, last, budget)?, largest: 0, zeros: 0 };
        match &grundy {
            Grundy::Formula(formula) => summary = formula.summary(last),
            Grundy::Table(table) => summary = table.summary(last),
            Grundy::Memo(_) => {
                for heap in 0..=last {
                    let value = grundy.compute(heap, last, budget)?;
                    summary.largest = summary.largest.max(value);
                    summary.zeros += u64::from(value == 0);
                }
            }
        }
        Ok(Solved::new(summary, grundy.method().name()))
    }

    /// The heaps from 0 to `last` that lose for the player to move, in rising order.
    pub fn losing(&self, last: u64, budget: &Budget) -> Result<Losing> {
        self.rule.admit(last)?;
        // Only a table of values can be saved.
        let usable = self.usable_methods(last <= MAX_SIEVED_HEAP && budget.checkpoint().is_none());
        let source = match (Method::pick(self.method, &usable)?, self.rule.kind()) {
            (method @ (Method::Sieve | Method::Search), _) if budget.checkpoint().is_some() => {
                let name = method.name();
                return Err(Error::input(format!(
                    "the method `{name}` cannot save; leave out --checkpoint"
                )));
            }
            (Method::Search, _) => {
                Source::Search(heaps::search(&self.rule, last, self.misere, budget)?)
            }
            (Method::Sieve, Kind::TakeAndBreak(moves)) => {
                Source::Sieve(Sieve::new(moves.clone(), self.misere))
            }
            (Method::Formula, Kind::Formula(formula)) if self.misere => {
                Source::Formula(*formula, true)
            }
            _ => match self.grundy(last, budget)? {
                Grundy::Formula(formula) => Source::Formula(formula, false),
                grundy => Source::Values(grundy),
            },
        };
        Ok(Losing { source, next: Some(0), last, budget: budget.clone() })
    }

    /// The least period and preperiod of the values, if they can be proven.
    ///
    /// The search stops once the proof is complete, or at the limit of [`up_to`](Self::up_to)
    /// or of the budget.
    pub fn period(&self, budget: &Budget) -> Result<PeriodSearch> {
        let mut grundy = self.grundy(0, budget)?;
        let (searched, found) = match &mut grundy {
            Grundy::Table(table) => {
                let found = table.prove_period(budget);
                (table.searched(), found)
            }
            Grundy::Formula(Formula::Range { least, most }) => {
                (0, Ok(Period { length: *least + *most, preperiod: 0, proven_at: 0 }))
            }
            Grundy::Formula(_) => (
                0,
                Err(Error::limit(format!(
                    "the values of {} grow without bound, so they have no period",
                    self.rule
                ))),
            ),
            Grundy::Memo(_) if matches!(self.rule.kind(), Kind::Formula(_)) => {
                return Method::pick(self.method, &[Method::Formula])
                    .and_then(|_| self.period(budget));
            }
            Grundy::Memo(_) => {
                (0, Err(Error::limit("no table can prove a period of a custom rule")))
            }
        };
        let method = match &grundy {
            Grundy::Table(table) => table.engine().name(),
            _ => grundy.method().name(),
        };
        match found {
            Ok(period) => Ok(PeriodSearch::Proven(Solved::new(period, method))),
            Err(limit) if limit.kind() == ErrorKind::Limit => {
                Ok(PeriodSearch::Unproven { searched, method, limit })
            }
            Err(error) => Err(error),
        }
    }
}

/// Grundy values from heap 0 on. An error, such as a time-out, is its last item.
pub struct Values {
    grundy: Grundy,
    heaps: RangeInclusive<u64>,
    budget: Budget,
}

impl Values {
    /// The name of the method that gave the latest values. Names may change between releases.
    pub fn method(&self) -> &'static str {
        self.grundy.method().name()
    }
}

impl Iterator for Values {
    type Item = Result<u64>;

    #[inline]
    fn next(&mut self) -> Option<Result<u64>> {
        let (heap, last) = (self.heaps.next()?, *self.heaps.end());
        let checked = if heap % HEAPS_PER_CHECK == 0 { self.budget.check() } else { Ok(()) };
        let value = checked.and_then(|()| self.grundy.compute(heap, last, &self.budget));
        if value.is_err() {
            self.heaps = RangeInclusive::new(1, 0);
        }
        Some(value)
    }
}

enum Source {
    /// With whether play is misère.
    Formula(Formula, bool),
    Sieve(Sieve),
    Values(Grundy),
    Search(GameTree),
}

/// Losing heaps in rising order. An error, such as a time-out, is its last item.
pub struct Losing {
    source: Source,
    next: Option<u64>,
    last: u64,
    budget: Budget,
}

impl Losing {
    /// The name of the method that gave the latest heaps. Names may change between releases.
    pub fn method(&self) -> &'static str {
        match &self.source {
            Source::Formula(..) => Method::Formula.name(),
            Source::Sieve(_) => Method::Sieve.name(),
            Source::Values(grundy) => grundy.method().name(),
            Source::Search(_) => Method::Search.name(),
        }
    }

    fn find(&mut self, from: u64) -> Result<Option<u64>> {
        let (last, budget) = (self.last, &self.budget);
        match &mut self.source {
            Source::Formula(formula, misere) => {
                return Ok(formula.next_losing(from, *misere).filter(|&heap| heap <= last));
            }
            Source::Sieve(sieve) => return sieve.next_losing(from, last, budget),
            Source::Values(grundy) => {
                for heap in from..=last {
                    if grundy.compute(heap, last, budget)? == 0 {
                        return Ok(Some(heap));
                    } else if heap >= grundy.end_of_search(from, last) {
                        break;
                    }
                }
            }
            Source::Search(search) => {
                for heap in from..=last {
                    if !search.wins(one_heap(heap))? {
                        return Ok(Some(heap));
                    }
                }
            }
        }
        Ok(None)
    }
}

impl Iterator for Losing {
    type Item = Result<u64>;

    fn next(&mut self) -> Option<Result<u64>> {
        let from = self.next.take()?;
        let found = self.find(from).transpose()?;
        if let Ok(heap) = found {
            self.next = heap.checked_add(1);
            if heap / HEAPS_PER_CHECK != from.saturating_sub(1) / HEAPS_PER_CHECK
                && let Err(error) = self.budget.check()
            {
                self.next = None;
                return Some(Err(error));
            }
        }
        Some(found)
    }
}

impl fmt::Debug for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Values").field("heaps", &self.heaps).finish_non_exhaustive()
    }
}

impl fmt::Debug for Losing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Losing").field("last", &self.last).finish_non_exhaustive()
    }
}
