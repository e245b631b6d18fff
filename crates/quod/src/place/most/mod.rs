//! How many pieces fit, found without counting any placements.

mod branch;
mod colours;
mod pattern;

pub(super) use branch::Branch;
pub(super) use colours::Colours;
pub(super) use pattern::Pattern;
