//! Valid inputs of any format: its extremes, and random ones of each size.

mod bodies;
mod dice;
mod enumerate;

use std::str::FromStr;

use quod::text::names;
use quod::{Budget, Error, Result};

use crate::draft::{Draft, DraftCase};
use crate::format::{Body, Format, Head, Order, Tie};
use bodies::Fill;
use dice::Dice;
pub(crate) use enumerate::smallest_inputs;

/// How far above their lower limits the values of a small input go.
const SMALL_REACH: u64 = 7;

/// The kinds of input that can be generated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// Few and small values, to follow by hand.
    Small,
    /// Values at the ends of their ranges. The seed picks from a fixed list.
    Edge,
    /// Any order of magnitude.
    Random,
    /// As large as the limits allow.
    Max,
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let sizes = [
            ("small", Self::Small),
            ("edge", Self::Edge),
            ("random", Self::Random),
            ("max", Self::Max),
        ];
        names::find("size", text, &sizes)
    }
}

/// One valid input, the same for the same seed on every platform.
pub fn generate(format: &Format, size: Size, seed: u64, budget: &Budget) -> Result<String> {
    format.render_within(&Recipe::new(size, seed, 0).draft(format, budget)?, budget)
}

/// All that determines one input. It is cheap, so that threads can do the drafting.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Recipe {
    size: Size,
    seed: u64,
    /// Tells apart the inputs of one seed.
    index: u64,
    /// How far above its lower limit a value may go.
    reach: u64,
}

impl Recipe {
    pub fn new(size: Size, seed: u64, index: u64) -> Self {
        let reach = if size == Size::Small { SMALL_REACH } else { u64::MAX };
        Self { size, seed, index, reach }
    }

    /// The same, with the head's values at most this far above their lower limits.
    pub fn reaching(self, reach: u64) -> Self {
        Self { reach, ..self }
    }

    pub fn draft(self, format: &Format, budget: &Budget) -> Result<Draft> {
        let dice = Dice::new(self.seed, self.index << 2 | self.size as u64, budget);
        let mut drafter = Drafter { format, recipe: self, dice, bytes: 0.0 };
        match self.size {
            Size::Edge => drafter.edge(self.seed.wrapping_add(self.index) % edge_count(format)),
            _ => drafter.random(),
        }
    }
}

/// How many edge cases a format has, repeats included. The small ones come first.
pub(crate) fn edge_count(format: &Format) -> u64 {
    let head = Head::default();
    let heads: usize =
        (0..format.fields().len()).map(|field| landmarks(format, field, head).len()).product();
    (heads * edge_fills(format).len()) as u64 + 1
}

fn edge_fills(format: &Format) -> &'static [Fill] {
    match format.body {
        Body::None => &[Fill::Low],
        _ => &[Fill::Low, Fill::High, Fill::Mixed],
    }
}

/// The values of a field at which solutions tend to go wrong. Their number is fixed.
fn landmarks(format: &Format, field: usize, head: Head) -> Vec<u64> {
    let (least, most) = format.field_range(field, head);
    let above = |steps| least.saturating_add(steps);
    let marks = match (format.fields()[field].tie, format.body) {
        (Some((Tie::SquaresOf, side)), _) => {
            // The most rooks, bishops and knights that fit, and one more of each.
            let side = head[format.index(side)];
            let full = [
                side,
                side.saturating_mul(2).saturating_sub(2),
                side.saturating_mul(side).div_ceil(2),
            ];
            let around = full.into_iter().flat_map(|pieces| [pieces, pieces.saturating_add(1)]);
            [least, above(1)].into_iter().chain(around).chain([most]).collect()
        }
        // A string may just fill a machine word.
        (_, Body::Strings { length, .. }) if format.index(length) == field => {
            vec![least, above(1), 32, 64, most]
        }
        (_, Body::None) => vec![least, above(1), above(2), most.saturating_sub(1), most],
        _ => vec![least, above(1), most],
    };
    marks.into_iter().map(|mark| mark.min(most).max(least)).collect()
}

struct Drafter<'a> {
    format: &'a Format,
    recipe: Recipe,
    dice: Dice<'a>,
    /// What the cases so far need, as numbers and as text.
    bytes: f64,
}

impl Drafter<'_> {
    fn edge(&mut self, index: u64) -> Result<Draft> {
        let format = self.format;
        let (least_cases, most_cases) = self.case_range();
        let mut stride = edge_count(format) - 1;
        if index == stride {
            let head = self.least_head();
            return (0..most_cases).map(|_| self.case(head, Fill::Mixed)).collect();
        }
        let mut head = Head::default();
        for field in 0..format.fields().len() {
            let marks = landmarks(format, field, head);
            stride /= marks.len() as u64;
            head[field] = marks[(index / stride % marks.len() as u64) as usize];
        }
        let head =
            self.fitted(head, format.cells_each(least_cases)).unwrap_or_else(|| self.least_head());
        let fill = edge_fills(format)[(index % stride) as usize];
        (0..least_cases).map(|_| self.case(head, fill)).collect()
    }

    fn random(&mut self) -> Result<Draft> {
        const ATTEMPTS: usize = 200;
        let count = self.case_count();
        let cells = self.format.cells_each(count);
        let mut draft = Vec::new();
        for number in 0..count {
            // A run of heads alone would be one value repeated, were they all the largest.
            let largest = self.recipe.size == Size::Max
                && (number == 0 || !matches!(self.format.body, Body::None));
            let head = (0..ATTEMPTS).find_map(|_| {
                let head = self.head(largest);
                self.fitted(head, cells)
            });
            let head = head.unwrap_or_else(|| self.least_head());
            draft.push(self.case(head, Fill::Mixed)?);
        }
        Ok(draft)
    }

    fn least_head(&self) -> Head {
        self.format.least_head().expect("a format's limits allow some input")
    }

    fn case_range(&self) -> (u64, u64) {
        let limit = self.format.case_limit();
        let cells = self.format.shape(self.least_head()).cells().max(1);
        (limit.least, limit.most.min(self.format.cells_each(cells)))
    }

    fn case_count(&mut self) -> u64 {
        let (least, most) = self.case_range();
        let shares_a_total = self.format.total.is_some();
        match self.recipe.size {
            Size::Max if !shares_a_total => most,
            Size::Max if self.recipe.seed.wrapping_add(self.recipe.index) % 4 != 3 => least,
            Size::Small => self.dice.between(least, most.min(least + 3)),
            _ => self.dice.spread(least, most.min(least.saturating_add(self.recipe.reach))),
        }
    }

    fn head(&mut self, largest: bool) -> Head {
        let format = self.format;
        let mut head = Head::default();
        for (field, limit) in format.fields().iter().enumerate() {
            let (least, most) = format.field_range(field, head);
            let most = most.max(least);
            let near = most.min(least.saturating_add(self.recipe.reach));
            head[field] = match limit.tie {
                // Only trees have a plan, and only a few pieces leave a count above zero.
                Some((Tie::EdgesOn, _)) if !self.dice.one_in(3) => least,
                Some((Tie::SquaresOf, side)) => {
                    let side = head[format.index(side)];
                    let top = if self.dice.one_in(3) { most } else { side.saturating_mul(2) };
                    self.dice.between(least, top.clamp(least, most))
                }
                _ if largest && (self.gives_size(field) || self.dice.one_in(3)) => most,
                _ if self.recipe.size == Size::Small || self.dice.one_in(4) => {
                    self.dice.between(least, near)
                }
                _ => self.dice.spread(least, near),
            };
        }
        head
    }

    /// Whether a larger value of this field means more work.
    fn gives_size(&self, field: usize) -> bool {
        let (name, body) = (self.format.fields()[field].name, self.format.body);
        let caps_values =
            matches!(body, Body::List { value, .. } if value.tie == Some((Tie::AtMost, name)));
        field == 0 || body.is_shaped_by(name) || caps_values
    }

    /// The head with its body cut down to what fits, if that makes it valid.
    fn fitted(&self, mut head: Head, cells: u64) -> Option<Head> {
        let format = self.format;
        if let Some(name) = format.body.size_field() {
            let affordable =
                if matches!(format.body, Body::Grid { .. }) { cells.isqrt() } else { cells };
            let field = format.index(name);
            head[field] = head[field].min(format.room(head)).min(affordable);
        }
        format.admits(head, cells).then_some(head)
    }

    fn case(&mut self, head: Head, fill: Fill) -> Result<DraftCase> {
        const BYTES_PER_CASE: f64 = 128.0;
        // A value, its text, and a hash set where values must differ.
        let bytes_per_cell = match self.format.body {
            Body::List { order, .. } if order != Order::Any => 48.0,
            Body::Edges { .. } => 48.0,
            Body::Strings { .. } => 10.0,
            _ => 10.0 + f64::from(self.format.cell_range(head).1.max(1).ilog10()),
        };
        self.bytes += BYTES_PER_CASE + bytes_per_cell * self.format.shape(head).cells() as f64;
        self.dice.budget.reserve(self.bytes, "this input")?;
        self.dice.tick()?;
        let is_small = self.recipe.size == Size::Small;
        let reach = if is_small { self.recipe.reach.saturating_mul(2) } else { u64::MAX };
        Ok(DraftCase {
            head,
            cells: bodies::cells(self.format, head, fill, reach, &mut self.dice)?,
        })
    }
}
