//! Contest formats, checkers and stress tests behind `quod judge`. Not a public API.
//!
//! A problem declares its [`Format`] once. Reading, strict validation, generation and shrinking
//! all follow from that declaration, and the answers come from the `quod` library.
#![doc(hidden)]

mod adapt;
mod answer;
mod draft;
pub mod export;
mod format;
mod generate;
mod problem;
mod problems;
#[cfg(not(target_family = "wasm"))]
pub mod stress;

pub use answer::Verdict;
pub use format::{Bound, Format};
pub use generate::{Size, generate};
pub use problem::Problem;
pub use problems::{CATALOGUE, find};
pub use quod::text::push_line;
