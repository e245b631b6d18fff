//! The two arrays of values, which widen as the counts grow.

use dashu_int::UBig;

use super::joins::{Fewest, FewestWays, Limbs, NO_PIECES, Residues, Table, Ways};
use super::kernel::Step;
use crate::count::tally::{Tally, Want};
use crate::dominate::cover::Cover;
use crate::runtime::Buffer;
use crate::{Budget, Meter, Modulus, Result};

/// No step merges more states than this into one, since there are no more.
pub(super) const MAX_STATES: u64 = (1 << 31) - 1;
/// Values are widened once they have room for fewer steps than this.
const LEAST_ROOM: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Ways,
    /// For up to this many pieces.
    Table(u64),
    Fewest,
    FewestWays,
}

/// How the words of one value are arranged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Layout {
    pub(super) kind: Kind,
    pub(super) modulus: Option<Modulus>,
    pub(super) limb_bits: u32,
    heaviest: usize,
    /// How many counts: one for each number of pieces, or one in all.
    pub(super) terms: usize,
    pub(super) limbs: usize,
}

impl Layout {
    /// `want` is `Total`, `UpTo`, `Least` or `Min`.
    pub(super) fn new(cover: &Cover, want: Want, modulus: Option<Modulus>) -> Self {
        let kind = match want {
            Want::Total => Kind::Ways,
            Want::Least if cover.total_weight() < u16::MAX.into() => Kind::Fewest,
            Want::Least | Want::Min => Kind::FewestWays,
            _ => Kind::Table(want.cap().min(cover.total_weight())),
        };
        // Up to 2^reach + 1 states merge, and a limb is below twice its nominal size.
        let limb_bits = 64 - (cover.widest_reach() + 2).min(32) as u32;
        let heaviest = cover.weights.iter().max().map_or(1, |&weight| weight as usize);
        // A count that nobody asked for is kept to one word.
        let modulus = if want == Want::Least { Modulus::new(2).ok() } else { modulus };
        Self { kind, modulus, limb_bits, heaviest, terms: 1, limbs: 1 }
    }

    fn head(self) -> usize {
        usize::from(self.kind == Kind::FewestWays)
    }

    pub(super) fn width(self) -> usize {
        self.head() + self.terms * self.limbs
    }

    /// The words of 64 bits that hold this many values.
    pub(super) fn words(self, states: usize) -> usize {
        if self.kind == Kind::Fewest {
            states.div_ceil(4)
        } else {
            states.saturating_mul(self.width())
        }
    }

    pub(super) fn number(self, limbs: &[u64]) -> UBig {
        limbs.iter().rev().fold(UBig::ZERO, |high, &limb| (high << self.limb_bits as usize) + limb)
    }

    fn run(self, step: Step<'_>, old: &mut Buffer, new: &mut Buffer) -> Result<()> {
        if self.kind == Kind::Fewest {
            return step.run(Fewest, old.view(), new.view());
        }
        let (old, new) = (&*old.view::<u64>(), new.view::<u64>());
        let (width, limbs, exact) = (self.width(), self.limbs, Limbs(self.limb_bits));
        match (self.kind, self.modulus.map(|modulus| Residues(modulus.get())), limbs) {
            (Kind::Ways, Some(digits), _) => step.run(Ways::<_, 1>(digits, width), old, new),
            (Kind::Ways, None, 1) => step.run(Ways::<_, 1>(exact, width), old, new),
            (Kind::Ways, None, 2) => step.run(Ways::<_, 2>(exact, width), old, new),
            (Kind::Ways, None, 3) => step.run(Ways::<_, 3>(exact, width), old, new),
            (Kind::Ways, None, 4) => step.run(Ways::<_, 4>(exact, width), old, new),
            (Kind::Ways, None, _) => step.run(Ways::<_, 0>(exact, width), old, new),
            (Kind::Table(_), Some(digits), _) => step.run(Table { digits, width, limbs }, old, new),
            (Kind::Table(_), None, _) => step.run(Table { digits: exact, width, limbs }, old, new),
            (_, Some(digits), _) => step.run(FewestWays::<_, 2>(digits, width), old, new),
            (_, None, 1) => step.run(FewestWays::<_, 2>(exact, width), old, new),
            (_, None, _) => step.run(FewestWays::<_, 0>(exact, width), old, new),
        }
    }
}

/// A value for each state, and room for the next step's.
pub(super) struct Values {
    pub(super) layout: Layout,
    pub(super) states: usize,
    /// How many states a new array is made for.
    capacity: usize,
    current: Buffer,
    spare: Option<Buffer>,
    /// How many more steps surely fit the layout.
    room: usize,
}

fn allocate(layout: Layout, capacity: usize, budget: &Budget) -> Result<Buffer> {
    let words = layout.words(capacity);
    budget.reserve(16.0 * words as f64, "the states of this sweep")?;
    Ok(Buffer::new(words))
}

impl Values {
    /// The one state before the first step.
    pub(super) fn new(layout: Layout, capacity: usize, budget: &Budget) -> Result<Self> {
        let mut current = allocate(layout, capacity, budget)?;
        match layout.kind {
            Kind::Fewest => current.view()[0] = u16::MAX,
            Kind::FewestWays => current.view()[..2].copy_from_slice(&[NO_PIECES, 1]),
            _ => current.view()[0] = 1u64,
        }
        Ok(Self { layout, states: 1, capacity, current, spare: None, room: 0 })
    }

    pub(super) fn words(&mut self) -> &mut [u64] {
        &mut self.current.view()[..self.layout.words(self.states)]
    }

    pub(super) fn fewest(&mut self) -> &[u16] {
        &self.current.view()[..self.states]
    }

    /// A step that fails leaves the values as they were.
    pub(super) fn advance(&mut self, step: Step<'_>) -> Result<()> {
        let states = step.wiring.blocks.last().map_or(0, |block| block.states.end);
        if states > self.capacity {
            self.capacity = states + states / 8;
        }
        let is_roomy = |spare: &mut Buffer| spare.view::<u64>().len() >= self.layout.words(states);
        let mut next = match self.spare.take_if(is_roomy) {
            Some(spare) => spare,
            None => {
                self.spare = None;
                allocate(self.layout, self.capacity, step.budget)?
            }
        };
        self.layout.run(step, &mut self.current, &mut next)?;
        self.spare = Some(std::mem::replace(&mut self.current, next));
        self.states = states;
        self.room -= 1;
        Ok(())
    }

    /// Makes sure that the next step fits. Each state has two successors at most, so a step at
    /// most doubles the sum of all counts, which bounds each of them.
    pub(super) fn make_room(&mut self, budget: &Budget) -> Result<()> {
        if self.room > 0 {
            return Ok(());
        }
        let (layout, mut wider) = (self.layout, self.layout);
        let is_exact = layout.modulus.is_none();
        let cap = if let Kind::Table(cap) = layout.kind { cap as usize } else { 0 };
        if !is_exact && layout.terms > cap {
            self.room = usize::MAX;
            return Ok(());
        }
        let (top_bits, most_pieces) = self.measure(budget)?;
        let room_in_limbs = |wider: Layout| {
            let bits = (wider.limbs - layout.limbs + 1) * layout.limb_bits as usize;
            if is_exact { bits.saturating_sub(top_bits) } else { usize::MAX }
        };
        let room_in_terms = |wider: Layout| match wider.terms > cap {
            true => usize::MAX,
            false => (wider.terms - 1 - most_pieces) / layout.heaviest,
        };
        while room_in_limbs(wider) < LEAST_ROOM {
            wider.limbs += 1;
        }
        if room_in_terms(wider) < LEAST_ROOM {
            let more = 2 * LEAST_ROOM * layout.heaviest + layout.terms / 8;
            wider.terms = (layout.terms + more).min(cap + 1);
        }
        if wider != layout {
            self.widen(wider, budget)?;
        }
        self.room = room_in_limbs(wider).min(room_in_terms(wider));
        Ok(())
    }

    /// The bits of a bound on the sum of all counts, in units of the top limb; and for a table,
    /// the most pieces that any state has counted.
    fn measure(&mut self, budget: &Budget) -> Result<(usize, usize)> {
        let (layout, mut meter) = (self.layout, Meter::new(budget));
        let (mut sum, mut seen) = (0u128, vec![0; layout.width()]);
        for value in self.words().chunks_exact(layout.width()) {
            let mut top = layout.head() + layout.limbs - 1;
            while top < value.len() {
                // The lower limbs, with their late carries, are worth less than 3.
                sum += u128::from(value[top]) + if layout.limbs > 1 { 3 } else { 0 };
                top += layout.limbs;
            }
            if layout.terms > 1 {
                seen.iter_mut().zip(value).for_each(|(seen, word)| *seen |= word);
            }
            meter.spend(value.len())?;
        }
        let last = seen.iter().rposition(|&word| word != 0).unwrap_or(0);
        Ok(((u128::BITS - sum.leading_zeros()) as usize, last / layout.limbs))
    }

    fn widen(&mut self, wider: Layout, budget: &Budget) -> Result<()> {
        self.spare = None;
        let (layout, mut meter) = (self.layout, Meter::new(budget));
        let mut widened = allocate(wider, self.capacity, budget)?;
        let place = |word: usize| match word.checked_sub(layout.head()) {
            Some(at) => layout.head() + at / layout.limbs * wider.limbs + at % layout.limbs,
            None => word,
        };
        let places: Vec<usize> = (0..layout.width()).map(place).collect();
        let outs = widened.view::<u64>().chunks_exact_mut(wider.width());
        for (value, out) in self.words().chunks_exact(layout.width()).zip(outs) {
            value.iter().zip(&places).for_each(|(&word, &place)| out[place] = word);
            meter.spend(value.len())?;
        }
        (self.layout, self.current) = (wider, widened);
        Ok(())
    }

    /// The answer, once one state is left or none.
    pub(super) fn tally(&mut self) -> Tally {
        let layout = self.layout;
        match layout.kind {
            _ if self.states == 0 => Tally::default(),
            Kind::Fewest => Tally::least((u16::MAX - self.fewest()[0]).into()),
            Kind::FewestWays => {
                let value = self.words();
                Tally::min(NO_PIECES - value[0], layout.number(&value[1..]))
            }
            Kind::Ways => Tally::count(layout.number(self.words())),
            Kind::Table(_) => {
                Tally::trimmed(self.words().chunks(layout.limbs).map(|count| layout.number(count)))
            }
        }
    }

    /// Appends the numbers of terms and limbs and then the values, all little-endian.
    pub(super) fn encode(&mut self, bytes: &mut Vec<u8>) {
        let sizes = [self.layout.terms as u64, self.layout.limbs as u64];
        bytes.reserve_exact(16 + 8 * self.words().len());
        bytes.extend(sizes.iter().flat_map(|size| size.to_le_bytes()));
        match self.layout.kind {
            Kind::Fewest => bytes.extend(self.fewest().iter().flat_map(|word| word.to_le_bytes())),
            _ => bytes.extend(self.words().iter().flat_map(|word| word.to_le_bytes())),
        }
    }

    /// Replaces the values by saved ones; `None` if no sweep could have saved those.
    pub(super) fn decode(
        &mut self,
        bytes: &[u8],
        states: usize,
        budget: &Budget,
    ) -> Result<Option<()>> {
        let Some((layout, saved)) = self.saved_layout(bytes, states) else { return Ok(None) };
        (self.layout, self.states, self.room) = (layout, states, 0);
        self.capacity = self.capacity.max(states);
        self.current = allocate(layout, self.capacity, budget)?;
        if layout.kind == Kind::Fewest {
            let values = self.current.view::<u16>().iter_mut().zip(saved.as_chunks().0);
            values.for_each(|(value, &bytes)| *value = u16::from_le_bytes(bytes));
            return Ok((!self.fewest().contains(&0)).then_some(()));
        }
        let values = self.words().iter_mut().zip(saved.as_chunks().0);
        values.for_each(|(value, &bytes)| *value = u64::from_le_bytes(bytes));
        let largest = layout.modulus.map_or((2 << layout.limb_bits) - 1, Modulus::get);
        let is_possible = |value: &[u64]| {
            let (pieces, limbs) = value.split_at(layout.head());
            pieces.iter().all(|left| (1..=NO_PIECES).contains(left))
                && limbs.iter().all(|&limb| limb <= largest)
        };
        Ok(self.words().chunks(layout.width()).all(is_possible).then_some(()))
    }

    fn saved_layout<'a>(&self, bytes: &'a [u8], states: usize) -> Option<(Layout, &'a [u8])> {
        let (terms, rest) = bytes.split_first_chunk()?;
        let (limbs, saved) = rest.split_first_chunk()?;
        let size = |bytes: &[u8; 8]| u64::from_le_bytes(*bytes).try_into().ok().filter(|&n| n > 0);
        let layout = Layout { terms: size(terms)?, limbs: size(limbs)?, ..self.layout };
        let cap = if let Kind::Table(cap) = layout.kind { cap as usize } else { 0 };
        let words = layout.terms.checked_mul(layout.limbs)?.checked_add(layout.head())?;
        let word_size = if layout.kind == Kind::Fewest { 2 } else { 8 };
        (layout.terms <= cap + 1
            && (layout.limbs == 1 || layout.modulus.is_none())
            && words.checked_mul(states)?.checked_mul(word_size)? == saved.len())
        .then_some((layout, saved))
    }
}
