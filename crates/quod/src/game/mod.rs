//! Impartial games: who wins, by which move, and the values and periods behind the answer.
//!
//! A position is a [`Grid`] of stones, [`Heaps`] under a [`Rule`], a [`Sum`] of such games,
//! [`Tokens`] on a graph, or the [`Placing`] of pieces on a board; each is a [`Game`].
//! A [`Sequence`] studies the single heaps of a rule, and a [`PositionTable`] its positions of
//! several numbers. A rule of your own is written as text, or given to [`Rule::custom`].
//!
//! ```
//! use quod::Budget;
//! use quod::game::{Game, Heaps, Sequence, Winner};
//!
//! let budget = Budget::new();
//! let nim = Heaps::new("nim".parse()?, [3, 4, 5])?.solve(&budget)?.answer;
//! assert_eq!((nim.winner, nim.value), (Winner::First, Some(2)));
//!
//! let kayles = Sequence::new("kayles".parse()?)?.period(&budget)?.proven()?.answer;
//! assert_eq!((kayles.length, kayles.preperiod), (12, 71));
//! # Ok::<(), quod::Error>(())
//! ```

mod formula;
mod game_tree;
mod grid;
mod grundy;
mod heaps;
mod joint;
mod memo;
mod method;
mod misere;
mod period;
mod placing;
mod position;
mod position_table;
mod quotient;
mod rule;
mod sequence;
mod sieve;
mod sum;
mod table;
mod take_and_break;
#[cfg(test)]
mod tests;
mod tokens;
mod verify;

pub use grid::{Grid, GridMove};
pub use heaps::{HeapMove, Heaps};
#[doc(hidden)]
pub use method::Method;
#[doc(hidden)]
pub use period::observed_period;
pub use period::{Period, PeriodSearch};
pub use placing::Placing;
pub use position::{Game, Moves, Verdict, Winner};
pub use position_table::PositionTable;
pub use quotient::{Quotient, QuotientSearch};
pub use rule::Rule;
pub use sequence::{Losing, Sequence, Summary, Values};
pub use sum::{Sum, SumMove};
#[doc(hidden)]
pub use table::SparseSpace;
pub use tokens::{TokenMove, Tokens};
