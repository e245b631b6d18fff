//! The permutations that the best reversal turns into a given one (AtCoder ARC 219 B).
//!
//! A step that brought a value home to position j, counted from 0, is undone by reversing from j
//! to any of the N − 1 − j later positions. Successive steps have rising j, all among the k
//! leading values in place. So S steps have e_S(N − 1, …, N − k) preimages, where e_S is the
//! elementary symmetric polynomial. The sorted permutation is also reached in fewer steps.

use super::symmetric::Sum;
use super::{Permutation, PreimagesMethod as Method};
use crate::{Budget, Count, Modulus, Result, Solved};

/// The permutations that [`Apply`](super::Apply) turns into a given one.
///
/// ```
/// use quod::reverse::Preimages;
///
/// let (preimages, budget) = (Preimages::new("1 2 6 4 5 3".parse()?), quod::Budget::new());
/// assert_eq!(preimages.count(&budget)?.answer, 9);
/// assert_eq!(preimages.steps(2).list(&budget)?.count(), 20);
/// # Ok::<(), quod::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Preimages {
    permutation: Permutation,
    steps: u64,
    modulus: Option<Modulus>,
    method: Option<Method>,
}

impl Preimages {
    /// Preimages under one step. The permutation must be unsigned.
    pub fn new(permutation: Permutation) -> Self {
        let permutation = permutation.without_plus_signs();
        Self { permutation, steps: 1, modulus: None, method: None }
    }

    /// Preimages under this many steps.
    #[must_use]
    pub fn steps(self, steps: u64) -> Self {
        Self { steps, ..self }
    }

    /// Counts modulo this.
    #[must_use]
    pub fn modulo(self, modulus: Modulus) -> Self {
        Self { modulus: Some(modulus), ..self }
    }

    /// The names of the methods that apply to this problem. Names may change between releases.
    pub fn methods(&self) -> Vec<&'static str> {
        Method::names(self.usable_methods())
    }

    /// Uses the named method, to cross-check. The error for an unknown name lists the known ones.
    pub fn method(self, name: &str) -> Result<Self> {
        Ok(Self { method: Some(Method::named(name)?), ..self })
    }

    /// How many steps are undone.
    pub fn step_count(&self) -> u64 {
        self.steps
    }

    /// What the count is reduced by.
    pub fn modulus(&self) -> Option<Modulus> {
        self.modulus
    }

    /// The given permutation.
    pub fn permutation(&self) -> &Permutation {
        &self.permutation
    }

    /// How many there are: O(N) time for one step, and O(N log² N) for more under a modulus.
    pub fn count(&self, budget: &Budget) -> Result<Solved<Count>> {
        let sum = self.sum()?;
        let method = Method::pick(self.method, self.usable_methods())?;
        let count = match method {
            Method::Formula => {
                let count = sum.of_degree_one();
                self.modulus.map_or(count, |modulus| count % modulus.get()).into()
            }
            Method::Product => sum.by_product(self.modulus, budget)?,
            Method::Recurrence => sum.by_recurrence(self.modulus, budget)?,
        };
        Ok(Solved::new(count, method.name()))
    }

    /// The preimages, each in O(N) time on average. Those of one step come in rising order.
    pub fn list(&self, budget: &Budget) -> Result<List> {
        let Sum { terms, degree, and_lower, .. } = self.sum()?;
        Ok(List {
            current: self.permutation.clone(),
            undone: Vec::new(),
            positions: terms as usize,
            most: degree as usize,
            fewest: if and_lower { 0 } else { degree as usize },
            started: false,
            budget: Some(budget.clone()),
        })
    }

    fn usable_methods(&self) -> &'static [Method] {
        if self.steps == 1 { Method::ALL } else { &[Method::Product, Method::Recurrence] }
    }

    /// The count under one step, if these are 1..N in some order and N is below 64. It is for a
    /// caller with too many short permutations to build each.
    #[doc(hidden)]
    #[inline]
    pub fn count_short(values: &[u32]) -> Option<u64> {
        let length = Some(values.len() as u64).filter(|length| (1..64).contains(length))?;
        let seen = values.iter().fold(1, |seen: u64, &value| seen | 1u64.unbounded_shl(value));
        let in_place =
            values.iter().zip(1..).take_while(|&(&value, home)| value == home).count() as u64;
        let (terms, and_lower) = (in_place.min(length - 1), in_place == length);
        let sum = Sum { largest: length - 1, terms, degree: 1, and_lower };
        (seen == u64::MAX >> (63 - length)).then(|| sum.of_degree_one())
    }

    fn sum(&self) -> Result<Sum> {
        self.permutation.require_unsigned()?;
        let (length, in_place) =
            (self.permutation.values().len() as u64, self.permutation.in_place() as u64);
        let (terms, and_lower) = (in_place.min(length - 1), in_place == length);
        let degree = self.steps.min(terms + u64::from(!and_lower));
        Ok(Sum { largest: length - 1, terms, degree, and_lower })
    }
}

/// The preimages of a permutation, found as they are asked for. An error, such as a time-out, is
/// its last item.
#[derive(Debug)]
pub struct List {
    current: Permutation,
    /// The segments reversed so far. Each starts left of the one before.
    undone: Vec<(usize, usize)>,
    /// A step may have ended at any position below this.
    positions: usize,
    fewest: usize,
    most: usize,
    started: bool,
    /// `None` once it has stopped the list.
    budget: Option<Budget>,
}

impl List {
    /// Reverses from `first` to wherever `value` stands, if there is such a value and the steps
    /// still to undo have room on the left.
    fn undo(&mut self, first: usize, value: i32) -> bool {
        let values = self.current.values_mut();
        if first + self.undone.len() + 1 < self.fewest {
            return false;
        }
        let Some(distance) = values[first..].iter().position(|&other| other == value) else {
            return false;
        };
        values[first..=first + distance].reverse();
        self.undone.push((first, first + distance));
        true
    }

    /// Undoes a step that ended just left of `position`, in the first of its ways.
    fn undo_left_of(&mut self, position: usize) -> bool {
        position > 0 && self.undo(position - 1, self.current.least() + position as i32)
    }

    /// Moves to the next node of the tree of undone steps, in preorder.
    fn advance(&mut self) -> bool {
        let leftmost = self.undone.last().map_or(self.positions, |&(first, _)| first);
        if self.undone.len() < self.most && self.undo_left_of(leftmost) {
            return true;
        }
        while let Some((first, last)) = self.undone.pop() {
            let value = self.current.values()[first];
            self.current.values_mut()[first..=last].reverse();
            if self.undo(first, value + 1) || self.undo_left_of(first) {
                return true;
            }
        }
        self.positions = 0;
        false
    }
}

impl Iterator for List {
    type Item = Result<Permutation>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Err(error) = self.budget.as_ref()?.check() {
            self.budget = None;
            return Some(Err(error));
        }
        while !std::mem::replace(&mut self.started, true) || self.advance() {
            if self.undone.len() >= self.fewest {
                return Some(Ok(self.current.clone()));
            }
        }
        None
    }
}
