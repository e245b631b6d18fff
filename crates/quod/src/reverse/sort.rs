//! The fewest reversals that sort a permutation, or turn it into another.

use std::time::Duration;

use super::hurdles::{Breakpoints, Terms};
use super::unsigned::{self, Signing};
use super::{Permutation, Segment, signed};
use crate::text::names;
use crate::{Budget, Error, Outcome, Result, Solved, Unproven};

const HURDLES: &str = "hurdles";
const CYCLES: &str = "cycles";
/// Finding the reversals takes quadratic time: some minutes at this length.
const MAX_SORTED: usize = 1_000_000;
const OVERTIME: Duration = Duration::from_secs(1);

/// Sorts a permutation by the fewest reversals.
///
/// With signs, the distance takes O(N) time and the reversals O(N²). Without them the problem is
/// NP-hard: random permutations are within reach up to about N = 100, and nearly sorted ones far
/// beyond.
///
/// ```
/// let (sort, budget) = (quod::reverse::Sort::new("1 -5 4 -3 2".parse()?), quod::Budget::new());
/// let sorting = sort.solve(&budget)?.proven()?.answer;
/// assert_eq!(sorting.distance, 3);
/// assert!(sort.verify(&sorting.segments.unwrap(), &budget)?.is_none());
/// # Ok::<(), quod::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sort {
    permutation: Permutation,
    /// It holds the same values, and has signs only if `permutation` does.
    pub(super) goal: Option<Permutation>,
    distance_only: bool,
    method: Option<&'static str>,
}

/// A way to sort.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sorting {
    /// How many reversals it takes.
    pub distance: usize,
    /// The reversals in order, unless only the distance was asked for.
    pub segments: Option<Vec<Segment>>,
    /// The permutation with the goal renumbered 1..N, under the signs that were sorted.
    #[doc(hidden)]
    pub signed: Vec<i32>,
    #[doc(hidden)]
    pub terms: Terms,
}

impl Sort {
    /// Sorts into rising order, with every sign positive.
    pub fn new(permutation: Permutation) -> Self {
        Self { permutation, goal: None, distance_only: false, method: None }
    }

    /// Reaches this order of the same values instead. Signs count if either permutation has them.
    pub fn to(self, goal: Permutation) -> Result<Self> {
        let span =
            |order: &Permutation| (order.least(), order.values().len() as i32 + order.least() - 1);
        let (wanted, given) = (span(&goal), span(&self.permutation));
        if wanted != given {
            return Err(Error::input(format!(
                "the goal holds {} to {}, but the permutation holds {} to {}; give both the same values",
                wanted.0, wanted.1, given.0, given.1
            )));
        }
        let permutation =
            if goal.is_signed() { self.permutation.signed()? } else { self.permutation };
        Ok(Self { permutation, goal: Some(goal), ..self })
    }

    /// Sets whether to leave out the reversals themselves.
    #[must_use]
    pub fn distance_only(self, distance_only: bool) -> Self {
        Self { distance_only, ..self }
    }

    /// Uses the named method, to cross-check. The error for an unknown name lists the known ones.
    pub fn method(self, name: &str) -> Result<Self> {
        Ok(Self { method: Some(names::choose("method", name, &[HURDLES, CYCLES])?), ..self })
    }

    /// The order to reach, unless it is the sorted one.
    pub fn goal(&self) -> Option<&Permutation> {
        self.goal.as_ref()
    }

    /// The given permutation.
    pub fn permutation(&self) -> &Permutation {
        &self.permutation
    }

    /// A shortest sorting. If a limit stops the unsigned search, the shortest found so far.
    pub fn solve(&self, budget: &Budget) -> Result<Outcome<Sorting>> {
        let is_signed = self.permutation.is_signed();
        let method = if is_signed { HURDLES } else { CYCLES };
        if let Some(typed) = self.method {
            names::find(
                if is_signed { "signed method" } else { "unsigned method" },
                typed,
                &[(method, ())],
            )?;
        }
        let length = self.permutation.values().len();
        if length > MAX_SORTED && !self.distance_only {
            return Err(Error::limit(format!(
                "reversals are listed for at most {MAX_SORTED} values; ask for --distance"
            )));
        }
        budget.reserve(48.0 * length as f64, "sorting this permutation")?;
        let values = self.renumbered();
        let Signing { values, lower, limit } = if is_signed {
            Signing { values, lower: 0, limit: None }
        } else {
            unsigned::best_signs(&values, budget)?
        };
        let terms = Breakpoints::new(&values).terms();
        // A search that ran out of time still owes its witness.
        let late = limit.is_some() && budget.check().is_err();
        let overtime = late.then(|| budget.clone().with_timeout(OVERTIME));
        let segments = (!self.distance_only)
            .then(|| signed::sort(values.clone(), overtime.as_ref().unwrap_or(budget)));
        let segments = segments.transpose().map_err(|error| match &limit {
            Some(limit) if error.kind() == limit.kind() => limit.clone(),
            _ => error,
        })?;
        let best = Sorting { distance: terms.distance(), segments, signed: values, terms };
        Ok(match limit {
            None => Outcome::Proven(Solved::new(best, method)),
            Some(limit) => Outcome::Unproven(Unproven {
                lower: lower as u64,
                upper: best.distance as u64,
                best,
                method,
                limit,
            }),
        })
    }

    /// Each value's place in the goal, from 1, and negative where their signs differ.
    fn renumbered(&self) -> Vec<i32> {
        let (values, least) = (self.permutation.values(), self.permutation.least());
        let Some(goal) = &self.goal else {
            return values.iter().map(|value| value + 1 - least).collect();
        };
        let sign = |value: i32| if self.permutation.is_signed() { value.signum() } else { 1 };
        let mut places = vec![0; values.len() + 1];
        for (place, &value) in (1..).zip(goal.values()) {
            places[value.unsigned_abs() as usize] = place * sign(value);
        }
        values.iter().map(|&value| places[value.unsigned_abs() as usize] * sign(value)).collect()
    }
}
