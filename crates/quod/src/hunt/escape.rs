//! The proof that a plan fails: a target that outlives it.

use std::fmt;

use crate::Graph;
use crate::text::{plural, printable};

/// A longer walk is shown by its two ends.
const SHOWN_STEPS: usize = 12;

/// How a target survives a plan. It displays as a sentence with the graph's labels.
#[derive(Clone, Debug)]
pub struct Escape {
    pub(super) graph: Graph,
    pub(super) walk: Vec<usize>,
    /// `None` for a rabbit.
    pub(super) hits: Option<Vec<usize>>,
}

impl Escape {
    /// Where the target is: at the start and after each hit, or for a rabbit in each round.
    pub fn walk(&self) -> &[usize] {
        &self.walk
    }

    /// The positions in the order, from 0, of the bombs that hit the target. A rabbit has none.
    pub fn hits(&self) -> &[usize] {
        self.hits.as_deref().unwrap_or_default()
    }
}

fn write_steps(
    f: &mut fmt::Formatter<'_>,
    steps: usize,
    separator: &str,
    step: impl Fn(usize) -> String,
) -> fmt::Result {
    let (head, tail) = (steps.min(SHOWN_STEPS / 2), steps.saturating_sub(SHOWN_STEPS / 2));
    let mut shown: Vec<String> = (0..head).map(&step).collect();
    shown.extend((head < tail).then(|| "…".into()));
    shown.extend((head.max(tail)..steps).map(step));
    f.write_str(&shown.join(separator))
}

impl fmt::Display for Escape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = |step: usize| printable(&self.graph.label(self.walk[step]));
        match self.hits.as_deref() {
            None => {
                f.write_str("a rabbit is never hit if it is ")?;
                write_steps(f, self.walk.len(), ", ", |round| {
                    format!("at {} in round {}", place(round), round + 1)
                })
            }
            Some([]) => write!(f, "no bomb falls on {}, so the target there survives", place(0)),
            Some(hits) => {
                write!(f, "a target starts at {}; ", place(0))?;
                write_steps(f, hits.len(), "; ", |hit| {
                    let verb =
                        if self.walk[hit] == self.walk[hit + 1] { "stays at" } else { "runs to" };
                    format!(
                        "the {} bomb hits it, and it {verb} {}",
                        ordinal(hits[hit] + 1),
                        place(hit + 1)
                    )
                })?;
                write!(
                    f,
                    "; no later bomb falls there, so it survives with {}",
                    plural(hits.len(), "hit")
                )
            }
        }
    }
}

fn ordinal(number: usize) -> String {
    let ending = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{ending}")
}
