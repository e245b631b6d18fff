//! The tallies of the automaton's walks, row after row.
//!
//! A count is in limbs of 40 bits, so that a step is plain additions of words. The carries are
//! passed on, or the modulus applied, only when a word could next reach 2⁶³.

use dashu_int::UBig;

use super::automaton::{Automaton, Layer};
use crate::arith::Ring;
use crate::count::tally::{Tally, Want};
use crate::{Budget, Meter, Modulus, Result};

const LIMB_BYTES: usize = 5;
pub(super) const LIMB_BITS: usize = 8 * LIMB_BYTES;
const LIMB: u64 = (1 << LIMB_BITS) - 1;
/// The score of a state that no walk has reached.
const UNREACHED: i64 = i64::MIN / 2;

/// The walks from one state.
pub(super) struct Walk {
    want: Want,
    ring: Option<Ring>,
    /// For each state, `terms` counts of `limbs` words each.
    words: Vec<u64>,
    spare: Vec<u64>,
    terms: usize,
    limbs: usize,
    /// No word exceeds this.
    bound: u64,
    /// For each state the most pieces, or minus the fewest. A total needs none.
    scores: Vec<i64>,
    /// The memory of this many such walks is checked.
    siblings: usize,
}

impl Walk {
    /// Any `want` with a number of pieces gives the table up to that number.
    pub(super) fn new(
        automaton: &Automaton,
        start: usize,
        want: Want,
        modulus: Option<Modulus>,
    ) -> Self {
        let limbs = match modulus {
            _ if want.is_size() => 0,
            Some(modulus) if modulus.get() > LIMB => 2,
            _ => 1,
        };
        let mut words = vec![0; automaton.states() * limbs];
        words.iter_mut().skip(start * limbs).take(1).for_each(|word| *word = 1);
        let score = |state: usize| if state == start { 0 } else { UNREACHED };
        let scored = if want == Want::Total { 0 } else { automaton.states() };
        let (ring, scores) = (modulus.map(Ring::from), (0..scored).map(score).collect());
        let siblings = automaton.starts();
        Self { want, ring, words, spare: Vec::new(), terms: 1, limbs, bound: 1, scores, siblings }
    }

    fn is_table(&self) -> bool {
        matches!(self.want, Want::Exactly(_) | Want::UpTo(_) | Want::Every)
    }

    /// What a piece adds to a score.
    fn gain(&self) -> i64 {
        if self.want.seeks_fewest() { -1 } else { 1 }
    }

    pub(super) fn add_row(
        &mut self,
        automaton: &Automaton,
        meter: &mut Meter<'_>,
        budget: &Budget,
    ) -> Result<()> {
        let layers = &automaton.layers;
        let most = self.scores.iter().copied().max().filter(|_| self.is_table());
        let needed =
            most.map_or(0, |most| most.max(0) as u64 + layers.len() as u64).min(self.want.cap());
        if needed as usize >= self.terms {
            self.tidy((needed + needed / 16).min(self.want.cap()) as usize + 1, budget)?;
        }
        for (place, layer) in layers.iter().enumerate() {
            if self.bound.saturating_mul(layer.in_degree) > 1 << 63 {
                self.tidy(self.terms, budget)?;
            }
            self.bound *= layer.in_degree;
            let targets = layers[(place + 1) % layers.len()].successors.len();
            budget.simd().vectorize(
                #[inline(always)]
                || self.pass(layer, targets),
            );
            meter.spend(self.words.len() + targets)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn pass(&mut self, layer: &Layer, targets: usize) {
        let (width, gain) = (self.terms * self.limbs, self.gain());
        // Dead moves go to one more state, which is then cut off.
        let target = |to: u32| (to as usize).min(targets);
        let mut scores = vec![UNREACHED; if self.want == Want::Total { 0 } else { targets + 1 }];
        for (&score, &[empty, taken]) in self.scores.iter().zip(&layer.successors) {
            scores[target(empty)] = scores[target(empty)].max(score);
            scores[target(taken)] = scores[target(taken)].max(score + gain);
        }
        let mut next = std::mem::take(&mut self.spare);
        next.clear();
        next.resize((targets + 1) * width, 0);
        if self.want == Want::Total && width == 1 {
            for (&word, &[empty, taken]) in self.words.iter().zip(&layer.successors) {
                next[target(empty)] = next[target(empty)].wrapping_add(word);
                next[target(taken)] = next[target(taken)].wrapping_add(word);
            }
        } else if width > 0 {
            let (shift, only_best) =
                (if self.is_table() { self.limbs } else { 0 }, self.want.size().is_some());
            for (from, (value, moves)) in
                self.words.chunks_exact(width).zip(&layer.successors).enumerate()
            {
                for (to, shift, gain) in [(moves[0], 0, 0), (moves[1], shift, gain)] {
                    if to != Layer::DEAD
                        && !(only_best && self.scores[from] + gain < scores[to as usize])
                    {
                        let sums = &mut next[to as usize * width..][shift..width];
                        sums.iter_mut().zip(value).for_each(|(sum, word)| *sum += word);
                    }
                }
            }
        }
        next.truncate(targets * width);
        scores.truncate(targets);
        self.spare = std::mem::replace(&mut self.words, next);
        self.scores = scores;
    }

    /// Brings every word below 2⁴⁰, and makes room for this many terms.
    fn tidy(&mut self, terms: usize, budget: &Budget) -> Result<()> {
        self.bound = LIMB;
        let (old, width) = (self.limbs, self.terms * self.limbs);
        if old == 0 {
            return Ok(());
        }
        let is_full = || self.words.iter().skip(old - 1).step_by(old).any(|&top| top > LIMB / 2);
        let limbs = old + usize::from(self.ring.is_none() && is_full());
        let words = self.words.len() / width * terms * limbs;
        // The layers differ in size, and there are two buffers.
        budget
            .reserve(32.0 * words as f64 * self.siblings as f64, "the counts along this strip")?;
        self.spare.clear();
        self.spare.resize(words, 0);
        for (value, room) in self.words.chunks(width).zip(self.spare.chunks_mut(terms * limbs)) {
            for (count, out) in value.chunks(old).zip(room.chunks_mut(limbs)) {
                let mut carry = match (self.ring, count) {
                    (None, _) => 0,
                    (Some(ring), &[low, high]) => {
                        ring.reduce_wide(u128::from(low) + (u128::from(high) << LIMB_BITS))
                    }
                    (Some(ring), _) => ring.reduce(count[0]),
                };
                for (place, word) in out.iter_mut().enumerate() {
                    carry += count.get(place).filter(|_| self.ring.is_none()).unwrap_or(&0);
                    (*word, carry) = (carry & LIMB, carry >> LIMB_BITS);
                }
            }
        }
        std::mem::swap(&mut self.words, &mut self.spare);
        (self.terms, self.limbs) = (terms, limbs);
        Ok(())
    }

    /// The tally of the walks that end in one of these states. It is not reduced.
    pub(super) fn tally(&self, ends: &[u32]) -> Tally {
        let score = |&end: &u32| self.scores.get(end as usize).copied().unwrap_or(0);
        let Some(best) = ends.iter().map(score).max().filter(|&best| best > UNREACHED / 2) else {
            return Tally::default();
        };
        let width = self.terms * self.limbs;
        let mut sums = vec![0u128; width];
        for &end in ends.iter().filter(|end| self.want.size().is_none() || score(end) == best) {
            let value = &self.words[end as usize * width..][..width];
            sums.iter_mut().zip(value).for_each(|(sum, &word)| *sum += u128::from(word));
        }
        let pieces = best.unsigned_abs();
        match self.want {
            Want::Total => Tally::count(number(&sums)),
            Want::Most => Tally::most(pieces),
            Want::Least => Tally::least(pieces),
            Want::Max => Tally::max(pieces, number(&sums)),
            Want::Min => Tally::min(pieces, number(&sums)),
            _ => Tally::table(
                sums.chunks(self.limbs).take(pieces as usize + 1).map(number).collect(),
            ),
        }
    }
}

fn number(limbs: &[u128]) -> UBig {
    if let [only] = *limbs {
        return only.into();
    }
    let (mut bytes, mut carry) = (Vec::with_capacity(LIMB_BYTES * limbs.len() + 16), 0);
    for limb in limbs {
        carry += limb;
        bytes.extend_from_slice(&u128::to_le_bytes(carry)[..LIMB_BYTES]);
        carry >>= LIMB_BITS;
    }
    bytes.extend(carry.to_le_bytes());
    UBig::from_le_bytes(&bytes)
}
