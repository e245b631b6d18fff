//! How many pieces fit, found without counting any placements.

mod branch;
mod colours;
mod pattern;

pub(crate) use branch::Branch;
pub(crate) use colours::Colours;
pub(crate) use pattern::Pattern;
