//! What a question about placements has to supply, to get all the rest.

use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};

use super::job::{Job, Method};
use super::{Question, Setting};
use crate::board::{Conflict, Square};
use crate::text::names;
use crate::{Budget, Outcome, Result, Solved};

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

/// A search that gives one placement after another. The required squares may be left out.
pub(crate) trait Lister: fmt::Debug + Send + Sync + UnwindSafe + RefUnwindSafe {
    fn advance(&mut self, budget: &Budget) -> Result<Option<Vec<Square>>>;
}

/// A placement, or the proof that there is none. The required squares may be left out.
pub(crate) type Found = Solved<Option<Vec<Square>>>;

/// Gives one checked placement that a question is about.
type Finder = fn(&Setting, Question, &Budget) -> Result<Outcome<Option<Vec<Square>>>>;

/// One condition, and the ways to count under it.
pub(crate) struct Family {
    /// How shares and checkpoints name it, such as `place`.
    pub(crate) name: &'static str,
    pub(crate) condition: Condition,
    /// Those with cheap estimates come first, so that a tiny job never pays for the others.
    pub(crate) methods: &'static [&'static dyn Method],
    /// The one of them, if any, that ends at once or never, and so gets a short try first.
    pub(crate) gamble: Option<&'static dyn Method>,
    /// For a job that asks for `Exactly` or `Total`.
    pub(crate) list: fn(&Job<'_>) -> Result<Box<dyn Lister>>,
    pub(crate) find: Finder,
    /// What is wrong with a placement, required squares aside.
    pub(crate) verify: fn(&Setting, &[Square], &Budget) -> Result<Option<Conflict>>,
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
