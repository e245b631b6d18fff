//! A sure order of bombs, kept as passes so that many hits take no room.

use std::sync::Arc;

/// An order of bombs that destroys every target.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BombPlan(Arc<Passes>);

#[derive(Debug, PartialEq, Eq)]
enum Passes {
    Alternating {
        groups: Groups,
        hits: u32,
    },
    /// One pass that holds every bomb.
    Listed(Vec<u32>),
}

/// The sets J, I and X, each in rising order.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Groups {
    pub(super) first: Vec<u32>,
    pub(super) second: Vec<u32>,
    pub(super) between: Vec<u32>,
}

impl Groups {
    /// The passes are J, X, I, X, J, …: 2H + 1 in all.
    pub(super) fn pass(&self, index: u32) -> &[u32] {
        match index % 4 {
            0 => &self.first,
            2 => &self.second,
            _ => &self.between,
        }
    }

    pub(super) fn bombs(&self, hits: u32) -> u64 {
        let (hits, size) = (u64::from(hits), |pass| self.pass(pass).len() as u64);
        (hits / 2 + 1) * size(0) + hits * size(1) + hits.div_ceil(2) * size(2)
    }
}

impl Passes {
    fn last(&self) -> u32 {
        match self {
            Self::Alternating { hits, .. } => 2 * hits,
            Self::Listed(_) => 0,
        }
    }

    fn get(&self, index: u32) -> &[u32] {
        match self {
            Self::Alternating { groups, .. } => groups.pass(index),
            Self::Listed(order) => order,
        }
    }
}

impl BombPlan {
    pub(super) fn alternating(groups: Groups, hits: u32) -> Self {
        Self(Arc::new(Passes::Alternating { groups, hits }))
    }

    pub(super) fn listed(order: Vec<u32>) -> Self {
        Self(Arc::new(Passes::Listed(order)))
    }

    /// How many bombs are dropped.
    pub fn bombs(&self) -> u64 {
        match &*self.0 {
            Passes::Alternating { groups, hits } => groups.bombs(*hits),
            Passes::Listed(order) => order.len() as u64,
        }
    }

    /// The vertices to bomb, in order.
    pub fn order(&self) -> impl Iterator<Item = usize> + Send + 'static + use<> {
        let passes = self.0.clone();
        (0..=passes.last()).flat_map(move |pass| {
            let passes = passes.clone();
            (0..passes.get(pass).len()).map(move |index| passes.get(pass)[index] as usize)
        })
    }

    /// The order as passes over J, X, I, X, J, …, of which some may be empty. On a directed graph
    /// it is one pass.
    #[doc(hidden)]
    pub fn passes(&self) -> impl Iterator<Item = &[u32]> {
        (0..=self.0.last()).map(|pass| self.0.get(pass))
    }
}
