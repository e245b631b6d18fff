//! The methods that are special to lines, rows and rectangles. `count` has the general ones.

pub(super) mod clusters;
pub(super) mod ferrers;
pub(super) mod matching;
pub(super) mod most;
pub(super) mod pairs;
pub(super) mod rows;
