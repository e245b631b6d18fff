//! The rules of heap games: which moves a heap has.

mod parse;

use std::fmt;
use std::iter;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Moves;
use super::formula::Formula;
use super::method::Method;
use super::take_and_break::TakeAndBreak;
use crate::{Error, Result};

/// With this bound, sums of two heaps and five times a heap's square fit their integer types.
const MAX_HEAP: u64 = 1 << 62;

type Options = dyn Fn(u64) -> Vec<Vec<u64>> + Send + Sync;

/// What a move may do to a heap.
///
/// It parses from `nim`, `kayles`, `dawson`, `officers`, `grundy`, `lasker`, `wythoff`, an octal
/// code such as `0.07` or `4.3`, `take:1,3,4`, `take:1..5`, `take:squares` or `take:half`.
#[derive(Clone)]
pub struct Rule(Arc<(String, Kind)>);

pub(super) enum Kind {
    Formula(Formula),
    TakeAndBreak(Arc<TakeAndBreak>),
    Wythoff,
    Custom(Box<Options>),
}

impl Rule {
    fn new(name: impl Into<String>, kind: Kind) -> Self {
        Self(Arc::new((name.into(), kind)))
    }

    #[doc(hidden)]
    pub fn nim() -> Self {
        Self::new("nim", Kind::Formula(Formula::Nim))
    }

    /// A move removes one of these numbers of stones. Each is from 1 to 2^62.
    pub fn take(amounts: impl IntoIterator<Item = u64>) -> Result<Self> {
        let mut amounts: Vec<u64> = amounts.into_iter().collect();
        amounts.sort_unstable();
        amounts.dedup();
        let (Some(&least), Some(&most)) = (amounts.first(), amounts.last()) else {
            return Err(Error::input("the rule has no move; list some, as in take:1,3,4"));
        };
        let range = Self::take_range(least..=most)?;
        if most - least + 1 == amounts.len() as u64 {
            return Ok(range);
        }
        let listed: Vec<String> = amounts.iter().map(u64::to_string).collect();
        let moves =
            TakeAndBreak { whole: amounts.clone(), takes: amounts, ..TakeAndBreak::default() };
        Ok(Self::new(format!("take:{}", listed.join(",")), Kind::TakeAndBreak(Arc::new(moves))))
    }

    /// A move removes any number of stones in this range, which lies within 1 to 2^62.
    pub fn take_range(amounts: RangeInclusive<u64>) -> Result<Self> {
        let (least, most) = Self::checked_range(amounts)?.into_inner();
        let name =
            if least == most { format!("take:{least}") } else { format!("take:{least}..{most}") };
        Ok(Self::new(name, Kind::Formula(Formula::Range { least, most })))
    }

    fn checked_range(amounts: RangeInclusive<u64>) -> Result<RangeInclusive<u64>> {
        match (*amounts.start(), *amounts.end()) {
            (0, _) => Err(Error::input("a move must remove at least 1 stone, or play never ends")),
            (least, most) if least > most => Err(Error::input(format!(
                "the range {least}..{most} is empty; put the smaller number first"
            ))),
            (_, most) if most > MAX_HEAP => {
                Err(Error::limit("a move may remove at most 2^62 stones"))
            }
            _ => Ok(amounts),
        }
    }

    /// A rule of your own: `options(heap)` lists, for each move, the heaps that it leaves.
    ///
    /// Those must be smaller than `heap`, and the list must be the same on every call. Values are
    /// memoised, and only the heaps that play can reach are visited.
    ///
    /// ```
    /// use quod::Budget;
    /// use quod::game::{Game, Heaps, Rule, Winner};
    ///
    /// let divide = Rule::custom("divide by 2 or 3", |heap| vec![vec![heap / 2], vec![heap / 3]]);
    /// let twins = Heaps::new(divide, [10_u64.pow(18); 2])?;
    /// assert_eq!(twins.solve(&Budget::new())?.answer.winner, Winner::Second);
    /// # Ok::<(), quod::Error>(())
    /// ```
    pub fn custom(
        name: impl Into<String>,
        options: impl Fn(u64) -> Vec<Vec<u64>> + Send + Sync + 'static,
    ) -> Self {
        Self::new(name, Kind::Custom(Box::new(options)))
    }

    pub(super) fn kind(&self) -> &Kind {
        &self.0.1
    }

    /// Whether a move may change both of exactly two heaps.
    #[doc(hidden)]
    pub fn is_wythoff(&self) -> bool {
        matches!(self.kind(), Kind::Wythoff)
    }

    /// The least and the most that a move removes, if any number between will do.
    #[doc(hidden)]
    pub fn range(&self) -> Option<(u64, u64)> {
        match *self.kind() {
            Kind::Formula(Formula::Range { least, most }) => Some((least, most)),
            _ => None,
        }
    }

    /// Whether this is an octal code, or Grundy's game, in which a move may leave two heaps.
    #[doc(hidden)]
    pub fn can_split(&self) -> bool {
        matches!(self.kind(), Kind::TakeAndBreak(moves) if !moves.splits.is_empty())
    }

    pub(super) fn admit(&self, heap: u64) -> Result<()> {
        if heap <= MAX_HEAP || matches!(self.kind(), Kind::Formula(Formula::Nim) | Kind::Custom(_))
        {
            return Ok(());
        }
        Err(Error::limit(format!(
            "a heap may hold at most 2^62 stones under this rule, not {heap}"
        )))
    }

    /// The methods that give values. A table picks among its own, so it is listed as `period`.
    pub(super) fn value_methods(&self) -> Vec<Method> {
        match self.kind() {
            Kind::Formula(_) => vec![Method::Formula, Method::Plain],
            Kind::Wythoff => vec![Method::Formula],
            Kind::Custom(_) => vec![Method::Plain],
            Kind::TakeAndBreak(moves) if moves.squares => vec![Method::Subtraction, Method::Plain],
            Kind::TakeAndBreak(moves) if moves.splits.is_empty() => {
                vec![Method::Period, Method::Subtraction, Method::Plain]
            }
            Kind::TakeAndBreak(_) => {
                vec![Method::Period, Method::Sparse, Method::Dense, Method::Plain]
            }
        }
    }

    /// What each move leaves of `heap`: heaps that are not empty, in rising order.
    /// Moves that remove more come first, since a search settles them sooner.
    pub(super) fn options(&self, heap: u64) -> Moves<Vec<u64>> {
        let shrink = move |least: u64, most: u64| {
            (least..=most.min(heap)).rev().map(move |taken| one_heap(heap - taken))
        };
        match *self.kind() {
            _ if heap == 0 => Moves::new(iter::empty()),
            Kind::Formula(Formula::Nim) | Kind::Wythoff => Moves::new(shrink(1, heap)),
            Kind::Formula(Formula::Half) => Moves::new(shrink(1, heap / 2)),
            Kind::Formula(Formula::Range { least, most }) => Moves::new(shrink(least, most)),
            Kind::Formula(Formula::Lasker) => {
                Moves::new(shrink(1, heap).chain(two_heaps(heap, heap / 2)))
            }
            Kind::TakeAndBreak(ref moves) => {
                let splits: Vec<_> = moves.splits_of(heap).collect();
                let splits =
                    splits.into_iter().rev().flat_map(|(rest, most)| two_heaps(rest, most));
                Moves::new(unsplit_options(moves.clone(), heap).chain(splits))
            }
            Kind::Custom(ref options) => {
                let rule = self.clone();
                let mut options: Vec<_> = options(heap).into_iter().map(tidy).collect();
                options.sort_unstable();
                options.dedup();
                Moves::fallible(options.into_iter().map(move |leaves| rule.vet(heap, leaves)))
            }
        }
    }

    /// Whether `heap` is known to have no move, at less cost than listing its options.
    pub(super) fn is_stuck(&self, heap: u64) -> bool {
        match self.kind() {
            Kind::TakeAndBreak(moves) => {
                moves.splits_of(heap).all(|(_, most)| most == 0)
                    && moves.count_takes(heap) == 0
                    && !moves.can_clear(heap)
            }
            Kind::Formula(Formula::Range { least, .. }) => heap < *least,
            _ => false,
        }
    }

    fn vet(&self, heap: u64, leaves: Vec<u64>) -> Result<Vec<u64>> {
        match leaves.iter().find(|&&left| left >= heap) {
            Some(left) => Err(Error::input(format!(
                "the rule `{self}` turns a heap of {heap} into one of {left}; heaps must shrink"
            ))),
            None => Ok(leaves),
        }
    }

    /// Whether one move can turn `heap` into `leaves`, which are [`tidy`]. It costs no search.
    pub(super) fn allows(&self, heap: u64, leaves: &[u64]) -> bool {
        let taken = leaves.iter().try_fold(heap, |rest, &left| rest.checked_sub(left));
        match (self.kind(), taken, leaves) {
            (Kind::Custom(_), ..) => self.options(heap).flatten().any(|option| option == leaves),
            (Kind::Formula(formula), Some(taken), [] | [_]) => match *formula {
                Formula::Nim | Formula::Lasker => taken > 0,
                Formula::Half => taken > 0 && taken <= heap / 2,
                Formula::Range { least, most } => (least..=most).contains(&taken),
            },
            (Kind::Formula(Formula::Lasker), Some(0), [_, _]) => true,
            (Kind::TakeAndBreak(moves), Some(taken), [] | [_]) if moves.squares => {
                taken > 0 && taken.isqrt().pow(2) == taken
            }
            (Kind::TakeAndBreak(moves), Some(taken), []) => moves.whole.contains(&taken),
            (Kind::TakeAndBreak(moves), Some(taken), [_]) => moves.takes.contains(&taken),
            (Kind::TakeAndBreak(moves), Some(taken), [a, b]) => {
                moves.splits.contains(&taken) && !(moves.unequal && a == b)
            }
            _ => false,
        }
    }
}

/// Heaps in rising order, without the empty ones.
pub(super) fn tidy(mut heaps: Vec<u64>) -> Vec<u64> {
    heaps.retain(|&heap| heap > 0);
    heaps.sort_unstable();
    heaps
}

pub(super) fn one_heap(stones: u64) -> Vec<u64> {
    if stones == 0 { Vec::new() } else { vec![stones] }
}

fn two_heaps(stones: u64, most: u64) -> impl Iterator<Item = Vec<u64>> {
    (1..=most).rev().map(move |smaller| vec![smaller, stones - smaller])
}

/// What the moves that leave at most one heap leave of `heap`.
pub(super) fn unsplit_options(
    moves: Arc<TakeAndBreak>,
    heap: u64,
) -> impl Iterator<Item = Vec<u64>> {
    let cleared = moves.can_clear(heap).then(Vec::new);
    let takes = (0..moves.count_takes(heap)).rev().map(move |index| vec![heap - moves.take(index)]);
    cleared.into_iter().chain(takes)
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.0)
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rule").field(&self.0.0).finish()
    }
}
