//! Impartial games: who wins, by which move, and the values and periods behind the answer.
//!
//! A position is a [`Grid`] of stones, a sum of [`Heaps`] under a [`Rule`], or [`Tokens`] on a
//! graph; each is a [`Game`].
//! A [`Sequence`] studies the single heaps of a rule, and [`Rule::custom`] makes a rule of your own.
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
mod grid;
mod grundy;
mod heaps;
mod memo;
mod method;
mod period;
mod position;
mod rule;
mod search;
mod sequence;
mod sieve;
mod table;
mod take_and_break;
#[cfg(test)]
mod tests;
mod tokens;
mod verify;
mod wythoff;

pub use grid::{Grid, GridMove};
pub use heaps::{HeapMove, Heaps};
#[doc(hidden)]
pub use method::Method;
pub use period::{Period, PeriodSearch};
pub use position::{Game, Moves, Verdict, Winner};
pub use rule::Rule;
pub use sequence::{Losing, Sequence, Summary, Values};
pub use tokens::{TokenMove, Tokens};
