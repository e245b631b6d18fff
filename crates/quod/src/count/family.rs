//! What a question about placements has to supply, to get all the rest.

use std::fmt;

use super::Setting;
use super::job::Method;
use super::tally::Want;
use crate::board::Square;
use crate::text::names;
use crate::{Budget, Result};

/// What a set of squares must satisfy to be counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Condition {
    /// No piece attacks another.
    pub(crate) independent: bool,
    /// Every free square holds a piece or is attacked.
    pub(crate) dominating: bool,
    /// Every piece is attacked.
    pub(crate) guarded: bool,
}

/// The placements of `Exactly` or `Total`, one of each class if the setting asks for that.
pub(crate) type Listing = Box<dyn Iterator<Item = Result<Vec<Square>>>>;

/// One condition, and the ways to count under it.
pub(crate) struct Family {
    /// How shares and checkpoints name it, such as `place`.
    pub(crate) name: &'static str,
    pub(crate) condition: Condition,
    /// Those with cheap estimates come first, so that a tiny job never pays for the others.
    pub(crate) methods: &'static [&'static dyn Method],
    /// The one of them, if any, that ends at once or never, and so gets a short try first.
    pub(crate) gamble: Option<&'static dyn Method>,
    pub(crate) list: fn(&Setting, Want, &Budget) -> Result<Listing>,
}

impl Family {
    pub(crate) fn method_names(&self) -> Vec<&'static str> {
        self.methods.iter().map(|method| method.name()).collect()
    }

    /// The method that the user means.
    pub(crate) fn find(&self, typed: &str) -> Result<&'static str> {
        names::choose("method", typed, &self.method_names())
    }
}

impl fmt::Debug for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

impl Condition {
    /// The words that go before `placements` in a message, with a space after each.
    pub(super) fn adjectives(self) -> &'static str {
        match (self.dominating, self.independent, self.guarded) {
            (false, ..) => "",
            (true, true, _) => "independent dominating ",
            (true, false, true) => "guarded dominating ",
            (true, false, false) => "dominating ",
        }
    }
}
