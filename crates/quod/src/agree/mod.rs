//! Strings that agree with every given string in enough positions.
//!
//! ```
//! use quod::Budget;
//! use quod::agree::{Agreement, Strings};
//!
//! let strings = Strings::new(["000", "111", "110", "100", "011"])?;
//! let (problem, budget) = (Agreement::new(strings), Budget::new());
//! assert_eq!(problem.find(&budget)?.proven()?.answer.string.unwrap(), "010");
//! assert_eq!(problem.count(&budget)?.answer, 3);
//! assert_eq!(problem.best(&budget)?.proven()?.answer.agreement, 1);
//! # Ok::<(), quod::Error>(())
//! ```

mod alphabet;
mod answers;
mod collector;
mod complements;
mod cube;
mod method;
mod motif;
mod needs;
mod problem;
mod read;
mod search;
mod strings;
mod verify;

pub use answers::{Closest, Finding, List};
#[doc(hidden)]
pub use method::{Method, MotifMethod};
pub use motif::{Motif, Occurrences};
pub use problem::Agreement;
#[doc(hidden)]
pub use search::Effort;
pub use strings::Strings;

#[cfg(test)]
mod tests;
