//! Sums of heaps. In normal play the value is the XOR of the heaps' values (Sprague and Grundy).

use std::sync::Arc;

use super::formula::{self, Formula};
use super::grundy::Grundy;
use super::method::Method;
use super::position::Sealed;
use super::rule::{Kind, one_heap, tidy};
use super::search::GameTree;
use super::{Game, Moves, Rule, Verdict, Winner, wythoff};
use crate::text::plural;
use crate::{Budget, Error, Result, Solved};

/// Heaps of stones under one [`Rule`]. A move changes one heap, except in Wythoff's game.
///
/// Heaps of any size are answered at once where the rule has a closed form or a period that is
/// soon proven. Otherwise the values are computed up to the largest heap.
///
/// ```
/// use quod::Budget;
/// use quod::game::{Game, Heaps, Winner};
///
/// let budget = Budget::new();
/// let kayles = Heaps::new("kayles".parse()?, [10_u64.pow(18), 7])?;
/// let winning = kayles.solve(&budget)?.answer.winning_move.unwrap();
/// assert_eq!(kayles.play(&winning)?.solve(&budget)?.answer.winner, Winner::Second);
/// # Ok::<(), quod::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Heaps {
    rule: Rule,
    sizes: Arc<Vec<u64>>,
    misere: bool,
    method: Option<Method>,
    up_to: Option<u64>,
}

/// A move in a sum of heaps.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct HeapMove {
    /// Which heap changes. `None` in Wythoff's game.
    pub heap: Option<usize>,
    /// The heaps that replace it, in rising order and none empty. In Wythoff's game, both heaps.
    pub leaves: Vec<u64>,
}

impl HeapMove {
    /// The move that replaces the heap with this index by `leaves`.
    pub fn new(heap: usize, leaves: impl Into<Vec<u64>>) -> Self {
        Self { heap: Some(heap), leaves: tidy(leaves.into()) }
    }

    /// The move of Wythoff's game that leaves these two heaps.
    pub fn both(leaves: [u64; 2]) -> Self {
        Self { heap: None, leaves: leaves.into() }
    }
}

impl Heaps {
    /// Heaps of these sizes: at most 2^62 each, but for nim and custom rules.
    pub fn new(rule: Rule, sizes: impl Into<Vec<u64>>) -> Result<Self> {
        let sizes = sizes.into();
        if rule.is_wythoff() && sizes.len() != 2 {
            let given = sizes.len();
            return Err(Error::input(format!("Wythoff's game has exactly two heaps, not {given}")));
        }
        let heaps = Self { rule, sizes: Arc::new(sizes), misere: false, method: None, up_to: None };
        heaps.rule.admit(heaps.largest())?;
        Ok(heaps)
    }

    /// Makes the last move lose. Nim, Wythoff's game and one heap of `take:L..R` or `take:half`
    /// may then have any size. Other games are searched, so they must be small.
    #[must_use]
    pub fn misere(self, misere: bool) -> Self {
        Self { misere, ..self }
    }

    /// The names of the methods that apply to this problem. Names may change between releases.
    pub fn methods(&self) -> Vec<&'static str> {
        Method::names(&self.usable_methods())
    }

    /// Uses the named method, to cross-check. The error for an unknown name lists the known ones.
    pub fn method(self, name: &str) -> Result<Self> {
        Ok(Self { method: Some(Method::named(name)?), ..self })
    }

    /// Looks this far for a period where a heap needs one; see [`Sequence::up_to`](super::Sequence::up_to).
    #[must_use]
    pub fn up_to(self, heap: u64) -> Self {
        Self { up_to: Some(heap), ..self }
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The sizes of the heaps.
    pub fn sizes(&self) -> &[u64] {
        &self.sizes
    }

    fn largest(&self) -> u64 {
        self.sizes.iter().copied().max().unwrap_or(0)
    }

    fn pair(&self) -> wythoff::Pair {
        [self.sizes[0], self.sizes[1]]
    }

    fn chosen_method(&self) -> Result<Method> {
        Method::pick(self.method, &self.usable_methods())
    }

    fn usable_methods(&self) -> Vec<Method> {
        let one_heap = || self.sizes.iter().filter(|&&size| size > 0).count() <= 1;
        let mut usable = match self.rule.kind() {
            _ if !self.misere => self.rule.value_methods(),
            Kind::Formula(Formula::Nim) | Kind::Wythoff => vec![Method::Formula],
            Kind::Formula(formula) if formula.knows_losing(true) && one_heap() => {
                vec![Method::Formula]
            }
            _ => Vec::new(),
        };
        usable.push(Method::Search);
        usable
    }

    /// The winning moves, where they do not come from values.
    fn moves_without_values(
        &self,
        method: Method,
        budget: &Budget,
    ) -> Result<Option<Moves<HeapMove>>> {
        Ok(Some(match *self.rule.kind() {
            _ if method == Method::Search => {
                let (heaps, mut search) =
                    (self.clone(), search(&self.rule, self.largest(), self.misere, budget)?);
                self.moves().keep(move |chosen| Ok(!search.wins(heaps.key_after(chosen))?))
            }
            Kind::Wythoff => Moves::new(
                wythoff::winning_moves(self.pair(), self.misere).into_iter().map(HeapMove::both),
            ),
            Kind::Formula(Formula::Nim) if self.misere => {
                let left_of = formula::misere_nim(&self.sizes);
                self.each_heap(move |size| Moves::new(left_of(size).into_iter().map(one_heap)))
            }
            Kind::Formula(formula) if self.misere => self.each_heap(move |size| {
                // Under these rules the heaps that lose alone in misère play are those of value 1.
                formula.options_with_value(size, 1)
            }),
            _ => return Ok(None),
        }))
    }

    /// The moves that `options` offers for each heap, given its size.
    fn each_heap(
        &self,
        options: impl Fn(u64) -> Moves<Vec<u64>> + Send + 'static,
    ) -> Moves<HeapMove> {
        let sizes = self.sizes.clone();
        Moves::fallible((0..sizes.len()).flat_map(move |heap| {
            options(sizes[heap])
                .map(move |leaves| Ok(HeapMove { heap: Some(heap), leaves: leaves? }))
        }))
    }

    /// The source of values, the value of each heap, and their XOR.
    fn values(&self, budget: &Budget) -> Result<(Arc<Grundy>, Vec<u64>, u64)> {
        let (mut grundy, largest) =
            (Grundy::new(&self.rule, self.method, self.up_to, budget)?, self.largest());
        grundy.compute(largest, largest, budget)?;
        let mut parts = Vec::with_capacity(self.sizes.len());
        for &size in self.sizes.iter() {
            parts.push(grundy.compute(size, largest, budget)?);
        }
        let value = parts.iter().fold(0, |xor, part| xor ^ part);
        Ok((Arc::new(grundy), parts, value))
    }

    fn key_after(&self, chosen: &HeapMove) -> Vec<u64> {
        let Some(heap) = chosen.heap else {
            return chosen.leaves.clone();
        };
        tidy([&self.sizes[..heap], &chosen.leaves, &self.sizes[heap + 1..]].concat())
    }
}

/// A search over the sums of heaps of `rule` that are at most `largest`.
pub(super) fn search(rule: &Rule, largest: u64, misere: bool, budget: &Budget) -> Result<GameTree> {
    let least_removed = match rule.kind() {
        Kind::Formula(Formula::Range { least, .. }) => *least,
        Kind::TakeAndBreak(moves) if moves.splits.is_empty() && !moves.squares => {
            moves.takes.first().copied().unwrap_or(u64::MAX)
        }
        Kind::Custom(_) => u64::MAX,
        _ => 1,
    };
    GameTree::admit(largest / least_removed)?;
    let rule = rule.clone();
    let followers = move |sizes: &[u64]| {
        if rule.is_wythoff() {
            return Moves::new(wythoff::options([sizes[0], sizes[1]]).map(Vec::from));
        }
        let (rule, sizes) = (rule.clone(), Arc::<[u64]>::from(sizes));
        // Equal heaps have equal moves, and heaps without moves are left out.
        let is_new = {
            let sizes = sizes.clone();
            move |&heap: &usize| heap == 0 || sizes[heap] != sizes[heap - 1]
        };
        Moves::fallible((0..sizes.len()).rev().filter(is_new).flat_map(move |heap| {
            let (rule, sizes) = (rule.clone(), sizes.clone());
            rule.options(sizes[heap]).map(move |leaves| {
                let leaves = leaves?;
                let mut after = Vec::with_capacity(sizes.len() - 1 + leaves.len());
                after.extend(sizes[..heap].iter().chain(&sizes[heap + 1..]));
                after.extend(leaves.into_iter().filter(|&left| !rule.is_stuck(left)));
                after.sort_unstable();
                Ok(after)
            })
        }))
    };
    Ok(GameTree::new(followers, misere, budget))
}

impl Sealed for Heaps {
    fn key(&self) -> Vec<u64> {
        if self.rule.is_wythoff() { self.sizes.to_vec() } else { tidy(self.sizes.to_vec()) }
    }
}

impl Game for Heaps {
    type Move = HeapMove;

    fn solve(&self, budget: &Budget) -> Result<Solved<Verdict<HeapMove>>> {
        let method = self.chosen_method()?;
        if let Some(moves) = self.moves_without_values(method, budget)? {
            let mut verdict = Verdict::of_moves(self, moves)?;
            if self.rule.is_wythoff() && !self.misere {
                let lost = verdict.winner == Winner::Second;
                verdict.value = if lost { Some(0) } else { wythoff::value(self.pair()) };
            }
            return Ok(Solved::new(verdict, method.name()));
        }
        let (grundy, parts, value) = self.values(budget)?;
        // Every value below a heap's own is one move away.
        let winning_move = parts.iter().position(|part| part ^ value < *part).and_then(|heap| {
            let leaves = grundy.options_with_value(self.sizes[heap], parts[heap] ^ value).next()?;
            Some(leaves.map(|leaves| HeapMove { heap: Some(heap), leaves }))
        });
        let verdict = Verdict::of_value(value, winning_move.transpose()?);
        Ok(Solved::new(
            Verdict { parts, period: grundy.period(), ..verdict },
            grundy.method().name(),
        ))
    }

    fn winning_moves(&self, budget: &Budget) -> Result<Moves<HeapMove>> {
        if let Some(moves) = self.moves_without_values(self.chosen_method()?, budget)? {
            return Ok(moves);
        }
        let ((grundy, _, value), budget) = (self.values(budget)?, budget.clone());
        if value == 0 {
            return Ok(Moves::new(std::iter::empty()));
        }
        Ok(self.each_heap(move |size| {
            let own = budget.check().and_then(|()| grundy.value(size));
            Moves::or_error(own.map(|own| grundy.options_with_value(size, own ^ value)))
        }))
    }

    fn moves(&self) -> Moves<HeapMove> {
        if self.rule.is_wythoff() {
            return Moves::new(wythoff::options(self.pair()).map(HeapMove::both));
        }
        let rule = self.rule.clone();
        self.each_heap(move |size| rule.options(size))
    }

    fn play(&self, chosen: &HeapMove) -> Result<Self> {
        let mut sizes = self.sizes.to_vec();
        match (self.rule.is_wythoff(), chosen.heap, &chosen.leaves[..]) {
            (true, None, &[a, b]) => match (sizes[0].checked_sub(a), sizes[1].checked_sub(b)) {
                (Some(x), Some(y)) if x + y > 0 && (x == 0 || y == 0 || x == y) => {
                    sizes = vec![a, b]
                }
                _ => return Err(Error::input("take from one heap, or equally many from both")),
            },
            (true, ..) => return Err(Error::input("a move of Wythoff's game names both heaps")),
            (false, Some(heap), leaves) if heap < sizes.len() => {
                let leaves = tidy(leaves.to_vec());
                let shown = if leaves.is_empty() { vec![0] } else { leaves.clone() };
                if !self.rule.allows(sizes[heap], &leaves) {
                    let shown: Vec<String> = shown.iter().map(u64::to_string).collect();
                    return Err(Error::input(format!(
                        "no move of {} turns a heap of {} into {}",
                        crate::text::quote(&self.rule.to_string()),
                        sizes[heap],
                        shown.join(" + ")
                    )));
                }
                // An emptied heap keeps its place, so that the others keep their numbers.
                sizes.splice(heap..=heap, shown);
            }
            _ => {
                let count = plural(sizes.len(), "heap");
                return Err(Error::input(format!("there is no such heap: the game has {count}")));
            }
        }
        Ok(Self { sizes: Arc::new(sizes), ..self.clone() })
    }

    fn is_misere(&self) -> bool {
        self.misere
    }
}
