//! An input as numbers, which the generator builds and the shrinker edits.

use quod::{Budget, Result};

use crate::format::{Cases, Format, Head};
use quod::text::push_line;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct DraftCase {
    pub head: Head,
    /// The body by rows. Each character of a string is a cell, 0 or 1.
    pub cells: Vec<u64>,
}

pub(crate) type Draft = Vec<DraftCase>;

impl Format {
    /// How many values the cases have; the count above or the zeros below are the same for all.
    pub(crate) fn values_in(&self, draft: &[DraftCase]) -> u64 {
        draft.iter().map(|case| self.fields().len() as u64 + self.shape(case.head).values()).sum()
    }

    /// Orders inputs: the fewest values first, then the least in the order they are read.
    pub(crate) fn rank<'a>(&self, draft: &'a [DraftCase]) -> impl Ord + use<'a> {
        let count = matches!(self.cases, Cases::Counted(_)).then_some(draft.len());
        (self.values_in(draft), count, draft)
    }

    /// The input as the contest would write it.
    pub(crate) fn render(&self, draft: &[DraftCase]) -> String {
        self.render_within(draft, &Budget::new()).expect("this budget has no deadline")
    }

    pub(crate) fn render_within(&self, draft: &[DraftCase], budget: &Budget) -> Result<String> {
        const BATCH: usize = 1 << 16;
        let mut text = String::new();
        if let Cases::Counted(_) = self.cases {
            push_line(&mut text, [draft.len() as u64]);
        }
        for (index, case) in draft.iter().enumerate() {
            if index % BATCH == 0 {
                budget.check()?;
            }
            if !self.fields().is_empty() {
                push_line(&mut text, case.head.into_iter().take(self.fields().len()));
            }
            let shape = self.shape(case.head);
            for row in case.cells.chunks(shape.columns.max(1) as usize) {
                match shape.symbols {
                    Some(symbols) => {
                        text.extend(row.iter().map(|&cell| symbols[usize::from(cell > 0)]));
                        text.push('\n');
                    }
                    None => {
                        for batch in row.chunks(BATCH) {
                            if row.len() > 16 {
                                budget.check()?;
                            }
                            push_line(&mut text, batch.iter().copied());
                            text.pop();
                            text.push(' ');
                        }
                        text.pop();
                        text.push('\n');
                    }
                }
            }
            if self.blank_line_after_case {
                text.push('\n');
            }
        }
        if let Cases::UntilZeros(_) = self.cases {
            text.push_str(&self.zeros());
            text.push('\n');
        }
        Ok(text)
    }
}
