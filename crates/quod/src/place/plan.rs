//! The methods among which the planner picks.

use super::methods::clusters::Clusters;
use super::methods::columns::Columns;
use super::methods::ferrers::{ClosedForm, Polynomial, ProductTree, Recurrence, Transform};
use super::methods::interpolation::Interpolation;
use super::methods::masks::Masks;
use super::methods::matching::Matching;
use super::methods::most::{Branch, Closures, Colours, FilledLines, Pattern};
use super::methods::pairs::Pairs;
use super::methods::rows::Rows;
use super::methods::triples::Triples;
use crate::board::peaceful;
use crate::count::elimination::Elimination;
use crate::count::frontier::Frontier;
use crate::count::halves::Halves;
use crate::count::job::Method;
use crate::count::pivots::Pivots;
use crate::count::search::Search;
use crate::count::strip::Strip;
use crate::count::sweep::Sweep;
use crate::count::{Condition, Family, independent_sets};

pub(crate) static FAMILY: Family = Family {
    name: "place",
    condition: Condition { independent: true, dominating: false, guarded: false },
    methods: METHODS,
    gamble: Some(&Branch),
    list: independent_sets,
    find: super::witness::find,
    verify: |setting, placement, _| Ok(peaceful(&setting.piece, &setting.board, placement).err()),
};

/// Those with cheap estimates come first, so that a tiny job never pays for the others.
pub(super) const METHODS: &[&dyn Method] = &[
    &ClosedForm,
    &Recurrence,
    &Transform,
    &ProductTree,
    &Polynomial,
    &Pattern,
    &Pairs,
    &Rows,
    &Triples,
    &Matching,
    &FilledLines,
    &Columns,
    &Masks,
    &Clusters,
    &Pivots,
    &Colours,
    &Sweep,
    &Strip,
    &Halves,
    &Closures,
    &Branch,
    &Frontier,
    &Elimination,
    &Search,
    &Interpolation,
];
