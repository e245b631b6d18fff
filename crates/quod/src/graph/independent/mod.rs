//! Heaviest independent sets, whose complements are lightest vertex covers.
//!
//! Reductions shrink a graph of any size in near-linear time. A greedy set and a bound often
//! settle what is left of a component; otherwise it is searched, if it is small enough.

mod bound;
mod branch;
mod dense;
mod reduce;
mod sparse;
#[cfg(test)]
mod tests;

use bound::Bounder;
use reduce::Reducer;
use sparse::Sparse;

use super::colouring::two_colour;
use super::flow::in_bipartite;
use crate::Meter;
use crate::{Adjacency, Budget, Error, ErrorKind, Result};

/// The largest irreducible component that is searched. It also bounds the depth of recursion.
const MAX_SEARCHED: usize = 1024;

pub(crate) struct Found {
    pub(crate) chosen: Vec<u32>,
    pub(crate) gap: Option<Gap>,
}

/// How much heavier a set might be, and what kept that from being settled.
pub(crate) struct Gap {
    pub(crate) weight: u64,
    pub(crate) limit: Error,
}

/// An independent set with its weight.
#[derive(Clone, Debug, Default)]
struct Set {
    weight: i64,
    members: Vec<u32>,
}

/// A largest independent set. A vertex with a loop is in none.
pub(crate) fn largest(graph: &Adjacency, budget: &Budget) -> Result<Found> {
    heaviest(graph, &vec![1; graph.vertices()], budget)
}

/// A heaviest independent set. The weights are positive, and a vertex with a loop is in no set.
pub(crate) fn heaviest(graph: &Adjacency, weights: &[u32], budget: &Budget) -> Result<Found> {
    let bytes = 200.0 * graph.vertices() as f64 + 32.0 * graph.entries() as f64;
    budget.reserve(bytes, "searching this graph")?;
    let mut meter = Meter::new(budget);
    let mut reducer = Reducer::new(Sparse::new(graph, |vertex| weights[vertex]));
    reducer.examine_all();
    for vertex in (0..graph.vertices()).filter(|&vertex| graph.joins(vertex, vertex)) {
        reducer.discard(vertex as u32);
    }
    reducer.reduce(&mut meter)?;

    // Every component has a greedy set before any is searched, in case time runs out.
    let (mut bounder, mut parts) = (Bounder::default(), Vec::new());
    for part in reducer.graph.components() {
        let best = Reducer::new(part.graph.clone()).greedy(&mut meter)?;
        let bound = bounder.bound(&part.graph, best.weight, &mut meter)?;
        parts.push((part, best, bound));
    }
    let (mut chosen, mut gap) = (Vec::new(), None::<Gap>);
    for (part, mut best, bound) in parts {
        if best.weight < bound
            && let Err(limit) = settle(&part.graph, &mut best, budget)
        {
            if limit.kind() == ErrorKind::Cancelled {
                return Err(limit);
            }
            if best.weight < bound {
                gap.get_or_insert(Gap { weight: 0, limit }).weight += (bound - best.weight) as u64;
            }
        }
        chosen.extend(best.members.iter().map(|&member| part.names[member as usize]));
    }
    Ok(Found { chosen: reducer.lift(Set { weight: 0, members: chosen }).members, gap })
}

/// Makes `best` a heaviest set, or improves it as far as the limits allow.
fn settle(graph: &Sparse, best: &mut Set, budget: &Budget) -> Result<()> {
    budget.check()?;
    if graph.vertices() <= MAX_SEARCHED {
        return branch::improve(graph, best, budget);
    }
    let adjacency = graph.adjacency(budget)?;
    let sides = two_colour(&adjacency, |_| true, budget)?.sides;
    if sides[0].is_none() {
        return Err(Error::limit(format!(
            "after all reductions a piece of {} vertices is left, and the search takes {MAX_SEARCHED}; \
             use this plan, or a smaller graph",
            graph.vertices()
        )));
    }
    let weights: Vec<u32> =
        (0..graph.vertices() as u32).map(|vertex| graph.weight(vertex)).collect();
    let members = in_bipartite(&adjacency, &weights, |vertex| sides[vertex] == Some(true), budget)?;
    *best = Set {
        weight: members.iter().map(|&member| i64::from(graph.weight(member))).sum(),
        members,
    };
    Ok(())
}
