//! Reports on impartial games.

pub mod explain;
mod notation;
pub mod picture;
pub mod positions;
pub mod tables;
mod verdict;

pub use notation::{Notation, read_heaps, read_position, read_sum};
pub use verdict::{best_move, verdict};
