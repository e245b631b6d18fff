//! Reports on placements of pieces.

mod bishops;
mod counts;
pub mod explain;
pub mod forms;
pub mod picture;
mod shares;
pub mod squares;
mod view;
mod witness;

pub use counts::{count, forecasts, formula, range, recurrence};
pub use shares::{merge, part, read_shares};
pub use witness::{CHECK_METHOD, check, expected_pieces, find, list, sample};
