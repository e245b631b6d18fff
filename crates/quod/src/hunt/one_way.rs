//! The moves of a target that follows directed edges.

use crate::graph::strong::StrongComponents;
use crate::{Adjacency, Budget, Graph, Result};

/// Every vertex has a move: where a target may or must stay, that is a loop.
pub(super) struct OneWay {
    pub(super) forward: Adjacency,
    pub(super) backward: Adjacency,
    pub(super) components: StrongComponents,
}

impl OneWay {
    /// `None` if every edge can be taken both ways, so that the undirected methods are right.
    pub(super) fn of(graph: &Graph, may_stay: bool, budget: &Budget) -> Result<Option<Self>> {
        if !graph.is_directed() {
            return Ok(None);
        }
        Ok(Some(Self::new(graph, may_stay, budget)?)
            .filter(|moves| moves.forward != moves.backward))
    }

    pub(super) fn new(graph: &Graph, may_stay: bool, budget: &Budget) -> Result<Self> {
        let edges = graph.adjacency(budget)?;
        let (n, entries) = (edges.vertices(), edges.entries() as u64);
        budget.reserve(64.0 * n as f64 + 20.0 * entries as f64, "following these edges")?;
        let forward =
            Adjacency::of_unsorted_lists(n, entries + n as u64, budget, |vertex, list| {
                list.extend(edges.neighbours(vertex));
                list.extend((may_stay || edges.degree(vertex) == 0).then_some(vertex as u32));
            })?;
        let backward = forward.reversed(budget)?;
        let components = StrongComponents::new(&forward, &backward, budget)?;
        Ok(Self { forward, backward, components })
    }
}
