//! Placements of identical pieces on a board, none attacking another.
//!
//! ```
//! use quod::Budget;
//! use quod::place::{Board, Problem};
//!
//! let bishops = Problem::new("bishop".parse()?, Board::square(8)?);
//! assert_eq!(bishops.count(6, &Budget::new())?.answer, 5_599_888);
//! # Ok::<(), quod::Error>(())
//! ```

mod board;
mod burnside;
mod clusters;
mod ferrers;
mod formula;
mod frontier;
mod graph;
mod halves;
mod job;
mod list;
mod matching;
mod most;
mod notation;
mod order;
mod pairs;
mod piece;
mod plan;
mod problem;
mod refusal;
mod rows;
mod sample;
mod search;
mod share;
mod slot;
mod sweep;
mod symmetry;
mod tally;
mod tasks;
#[cfg(test)]
mod tests;
mod threats;
mod verify;

pub use board::{Board, Cell, Square, Wrap};
pub use formula::Formula;
pub use list::Placements;
#[doc(hidden)]
pub use notation::parse_placement;
pub use piece::Piece;
pub use problem::{Answer, Max, Most, Problem, Question};
pub use sample::Samples;
pub use share::Share;
#[doc(hidden)]
pub use threats::Threats;
pub use verify::Conflict;
#[doc(hidden)]
pub use verify::peaceful;
