//! Every way to split the graph into at least so many cycles.
//!
//! What the cycles of such a split cost above a unit each adds up to a known slack at most. So
//! only cheap cycles matter, and choosing among them is an exact cover, searched from the edge
//! with the fewest choices.

use super::graph::{Graph, Next, edges_of};
use super::prices::Prices;
use crate::{Budget, Error, Result};

/// With more darts than this in the cycles to choose from, the search would never end.
const MAX_DARTS: usize = 1 << 26;

#[derive(Clone, Copy)]
struct Cycle {
    start: u32,
    end: u32,
    excess: u64,
}

/// A choice of the cycle through one edge.
struct Level {
    candidates: Vec<Cycle>,
    /// The cheapest is last. The one that is tried stays here until it is taken back.
    choices: Vec<Cycle>,
    trying: bool,
    slack: u64,
}

struct ExactCover {
    darts: Vec<u32>,
    covered: Vec<bool>,
    /// For each edge: how many candidates use it, and the least excess per edge among them.
    tally: Vec<(u32, u64)>,
}

/// Signs `values` by each split in turn, until `accept` takes one. Returns whether it did.
pub(super) fn any(
    graph: &Graph,
    prices: &Prices,
    fewest: usize,
    values: &mut [i32],
    budget: &Budget,
    mut accept: impl FnMut(&[i32]) -> Result<bool>,
) -> Result<bool> {
    let slack = prices.total() - fewest as u64 * prices.unit;
    let (darts, cycles) = cheap_cycles(graph, prices, slack, budget)?;
    let edges = graph.edges();
    let mut search = ExactCover { darts, covered: vec![false; edges], tally: vec![(0, 0); edges] };
    let (mut levels, mut uncovered) = (Vec::from_iter(search.level(&cycles, slack)), edges);
    while let Some(level) = levels.last_mut() {
        budget.check()?;
        if std::mem::replace(&mut level.trying, true)
            && let Some(tried) = level.choices.pop()
        {
            uncovered += search.cover(tried, false);
        }
        let Some(&cycle) = level.choices.last() else {
            levels.pop();
            continue;
        };
        uncovered -= search.cover(cycle, true);
        if uncovered > 0 {
            let next = search.level(&level.candidates, level.slack - cycle.excess);
            levels.extend(next);
            continue;
        }
        for &cycle in levels.iter().filter_map(|level| level.choices.last()) {
            graph.impose(cycle.darts(&search.darts), values);
        }
        if accept(values)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The darts of all cycles within `slack` of the unit, and the cycles from the dearest down.
fn cheap_cycles(
    graph: &Graph,
    prices: &Prices,
    slack: u64,
    budget: &Budget,
) -> Result<(Vec<u32>, Vec<Cycle>)> {
    let (mut darts, mut cycles) = (Vec::new(), Vec::new());
    graph.cycles(&prices.of_edge, prices.unit + slack, budget, |cycle, cost| {
        if darts.len() > MAX_DARTS {
            return Err(Error::limit(
                "this permutation has too many cycles to search; the bounds hold",
            ));
        }
        if cycles.len().is_multiple_of(1024) {
            budget.reserve((8 * darts.len() + 96 * cycles.len()) as f64, "the cycles to search")?;
        }
        let start = darts.len() as u32;
        darts.extend_from_slice(cycle);
        cycles.push(Cycle { start, end: darts.len() as u32, excess: cost - prices.unit });
        Ok(Next::Continue)
    })?;
    cycles.sort_unstable_by_key(|cycle| std::cmp::Reverse(cycle.excess));
    Ok((darts, cycles))
}

impl Cycle {
    fn darts(self, all: &[u32]) -> &[u32] {
        &all[self.start as usize..self.end as usize]
    }
}

impl ExactCover {
    /// Returns how many edges the cycle has.
    fn cover(&mut self, cycle: Cycle, covered: bool) -> usize {
        edges_of(cycle.darts(&self.darts)).for_each(|edge| self.covered[edge] = covered);
        (cycle.end - cycle.start) as usize
    }

    /// The next choice, unless the uncovered edges cannot be covered within `slack`.
    fn level(&mut self, cycles: &[Cycle], slack: u64) -> Option<Level> {
        self.tally.fill((0, slack + 1));
        let mut candidates = Vec::new();
        for &cycle in &cycles[cycles.partition_point(|cycle| cycle.excess > slack)..] {
            let edges = edges_of(cycle.darts(&self.darts));
            if !edges.clone().any(|edge| self.covered[edge]) {
                let share = cycle.excess / u64::from(cycle.end - cycle.start);
                for edge in edges {
                    let (count, least) = self.tally[edge];
                    self.tally[edge] = (count + 1, least.min(share));
                }
                candidates.push(cycle);
            }
        }
        let open = (0..self.covered.len()).filter(|&edge| !self.covered[edge]);
        if open.clone().map(|edge| self.tally[edge].1).sum::<u64>() > slack {
            return None;
        }
        let scarcest = open.min_by_key(|&edge| self.tally[edge].0)?;
        let through =
            |cycle: &Cycle| edges_of(cycle.darts(&self.darts)).any(|edge| edge == scarcest);
        let choices = candidates.iter().copied().filter(through).collect();
        Some(Level { candidates, choices, trying: false, slack })
    }
}
