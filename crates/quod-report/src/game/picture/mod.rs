//! Pictures of games: positions with their winning move, and the values of a rule.

mod positions;
mod sequences;

pub use positions::{grid, heaps, tokens};
pub use sequences::{losing, period, values};

/// A label, cut short to this many characters.
fn short(label: impl ToString, most: usize) -> String {
    let label = label.to_string();
    if label.chars().count() <= most {
        label
    } else {
        label.chars().take(most - 1).chain(['…']).collect()
    }
}
