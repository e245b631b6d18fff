//! The states of a sweep as a sorted list of words, for windows whose diagrams would be large.
//!
//! Each target of the window has a bit. Leaving a candidate empty keeps the order, so a step sorts
//! only the states that take it, and merges.

use std::sync::Arc;

use super::States;
use super::wiring::{Block, Feed, Pattern, Wiring};
use crate::dominate::cover::Cover;
use crate::{Budget, Meter, Result};

pub(super) const MAX_WINDOW: usize = 64;
/// Two lists, the sorted states that take a piece, and the wiring.
pub(super) const BYTES_PER_STATE: f64 = 72.0;
const STATES_PER_BLOCK: usize = 1024;
/// No longer list is sorted between two looks at the budget.
const MAX_SORTED: usize = 1 << 18;

/// What one step does to the bits.
#[derive(Clone, Copy, Default)]
struct Masks {
    covered: u64,
    /// The targets that leave the window, and so must be covered.
    leaving: u64,
    /// The target that must not be covered yet, if the candidate is taken.
    own: u64,
    /// Whether a target has no other coverer.
    is_forced: bool,
}

pub(super) struct Listed {
    masks: Vec<Masks>,
    steps: usize,
    states: Vec<u64>,
    next: Vec<u64>,
    /// What taking the candidate leads to, and from which state.
    taking: Vec<(u64, u32)>,
}

impl Listed {
    /// The window must be at most [`MAX_WINDOW`] wide.
    pub(super) fn new(cover: &Cover) -> Self {
        let (mut bits, mut used) = (vec![0u64; cover.targets()], 0u64);
        let step = |candidate: u32| {
            let own = cover.own.get(candidate as usize).map_or(0, |&own| bits[own as usize]);
            let is_last = |target: u32| cover.coverers_of(target).last() == Some(&candidate);
            let mut masks = Masks { own, ..Masks::default() };
            for &target in cover.covered_by(candidate).iter().filter(|&&target| is_last(target)) {
                masks.leaving |= bits[target as usize];
                masks.is_forced |= bits[target as usize] == 0;
            }
            used &= !masks.leaving;
            for &target in cover.covered_by(candidate).iter().filter(|&&target| !is_last(target)) {
                if bits[target as usize] == 0 {
                    bits[target as usize] = 1 << used.trailing_ones();
                    used |= bits[target as usize];
                }
                masks.covered |= bits[target as usize];
            }
            masks
        };
        let masks = (0..cover.candidates() as u32).map(step).collect();
        Self { masks, steps: 0, states: vec![0], next: Vec::new(), taking: Vec::new() }
    }
}

fn sort(pairs: &mut [(u64, u32)], budget: &Budget) -> Result<()> {
    if pairs.len() <= MAX_SORTED {
        pairs.sort_unstable_by_key(|pair| pair.0);
        return budget.check();
    }
    let (low, _, high) = pairs.select_nth_unstable_by_key(pairs.len() / 2, |pair| pair.0);
    sort(low, budget).and_then(|()| sort(high, budget))
}

impl States for Listed {
    fn count(&self) -> u64 {
        self.states.len() as u64
    }

    fn advance(&mut self, _: usize, budget: &Budget) -> Result<Arc<Wiring>> {
        budget.reserve(BYTES_PER_STATE * self.states.len() as f64, "the states of this sweep")?;
        let Masks { covered, leaving, own, is_forced } = self.masks[self.steps];
        self.taking.clear();
        let allowed = self.states.iter().zip(0..).filter(|(state, _)| *state & own == 0);
        self.taking.extend(allowed.map(|(state, from)| ((state & !leaving) | covered, from)));
        sort(&mut self.taking, budget)?;
        let allowed = self
            .states
            .iter()
            .zip(0..)
            .filter(|(state, _)| !is_forced && *state & leaving == leaving);
        let mut leave = allowed.map(|(state, from)| (state & !leaving, from)).peekable();
        let mut take = self.taking.iter().copied().peekable();
        let (mut wiring, mut meter) = (Wiring::default(), Meter::new(budget));
        self.next.clear();
        while leave.peek().is_some() || take.peek().is_some() {
            let start = self.next.len();
            let mut singles =
                [(); 2].map(|()| Vec::with_capacity(STATES_PER_BLOCK.min(self.states.len())));
            for to in 0..STATES_PER_BLOCK as u32 {
                let state = match (leave.peek(), take.peek()) {
                    (Some(one), Some(other)) => one.0.min(other.0),
                    (Some(only), None) | (None, Some(only)) => only.0,
                    (None, None) => break,
                };
                if let Some((_, from)) = leave.next_if(|next| next.0 == state) {
                    singles[0].push([from, to]);
                }
                while let Some((_, from)) = take.next_if(|next| next.0 == state) {
                    singles[1].push([from, to]);
                }
                self.next.push(state);
            }
            let feeds = wiring.feeds.len();
            for (choice, singles) in (0..).zip(singles) {
                wiring.feeds.push(Feed { start: 0, choice, pattern: wiring.patterns.len() as u32 });
                wiring.patterns.push(Pattern { singles, ..Pattern::default() });
            }
            wiring.blocks.push(Block { states: start..self.next.len(), feeds: feeds..feeds + 2 });
            meter.spend(4 * STATES_PER_BLOCK)?;
        }
        std::mem::swap(&mut self.states, &mut self.next);
        self.steps += 1;
        Ok(Arc::new(wiring))
    }

    fn encode(&self, steps: usize, bytes: &mut Vec<u8>) {
        // The values may have stopped one step short of the states.
        let states = if steps == self.steps { &self.states } else { &self.next };
        bytes.extend((states.len() as u64).to_le_bytes());
        bytes.extend(states.iter().flat_map(|state| state.to_le_bytes()));
    }

    fn resume<'a>(
        &mut self,
        steps: usize,
        bytes: &'a [u8],
        _: &Budget,
    ) -> Result<Option<&'a [u8]>> {
        let mut read = || {
            let (count, rest) = bytes.split_first_chunk()?;
            let length = usize::try_from(u64::from_le_bytes(*count)).ok()?.checked_mul(8)?;
            let (states, rest) = rest.split_at_checked(length)?;
            self.states =
                states.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)).collect();
            self.steps = steps;
            let window = self.masks[..steps]
                .iter()
                .fold(0, |used, step| (used & !step.leaving) | step.covered);
            let is_in_window = self.states.iter().all(|state| state & !window == 0);
            (is_in_window && self.states.is_sorted_by(|one, other| one < other)).then_some(rest)
        };
        Ok(read())
    }
}
