//! Reports on impartial games.

pub mod explain;
mod notation;
pub mod picture;
pub mod tables;
mod verdict;

pub use notation::Notation;
pub use verdict::{best_move, verdict};
