//! What the problems share: turning a case into the library's types, and an answer into text.

pub mod games;
pub mod hunts;
pub mod permutations;
pub mod placements;
pub mod prelude;
