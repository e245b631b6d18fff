//! Branch and bound on bit sets, for small or dense graphs of up to 1024 vertices.
//!
//! It is the clique search of Tomita and San Segundo on the complement: a greedy cover by cliques
//! bounds each prefix of the candidates, and only vertices beyond the bound are branched on.

use super::{Set, Sparse};
use crate::Meter;
use crate::Result;
use crate::graph::bits::Bits;

/// The heaviest set found that weighs more than `floor`, and whether the search was finished.
pub(super) fn heavier(
    graph: &Sparse,
    floor: i64,
    meter: &mut Meter<'_>,
) -> (Option<Set>, Result<()>) {
    match graph.vertices() {
        ..=64 => run::<1>(graph, floor, meter),
        65..=128 => run::<2>(graph, floor, meter),
        129..=256 => run::<4>(graph, floor, meter),
        257..=512 => run::<8>(graph, floor, meter),
        _ => run::<16>(graph, floor, meter),
    }
}

struct Search<'a, 'b, const WORDS: usize> {
    neighbours: Vec<Bits<WORDS>>,
    weights: Vec<i64>,
    /// For each level, the vertices to branch on, each with a bound on the candidates up to it.
    branches: Vec<(usize, i64)>,
    floor: i64,
    best: Option<Bits<WORDS>>,
    meter: &'a mut Meter<'b>,
}

/// Heavy vertices first, so that a clique's first member is its heaviest; then low degrees first.
fn order(graph: &Sparse) -> Vec<u32> {
    let mut order: Vec<u32> = (0..graph.vertices() as u32).collect();
    let mut degrees: Vec<usize> = order.iter().map(|&vertex| graph.degree(vertex)).collect();
    for end in (0..order.len()).rev() {
        let last = (0..=end)
            .max_by_key(|&index| (!graph.weight(order[index]), degrees[order[index] as usize]));
        order.swap(last.unwrap_or(end), end);
        graph.list(order[end]).iter().for_each(|&other| degrees[other as usize] -= 1);
    }
    order
}

fn run<const WORDS: usize>(
    graph: &Sparse,
    floor: i64,
    meter: &mut Meter<'_>,
) -> (Option<Set>, Result<()>) {
    let (order, mut ranks) = (order(graph), vec![0; graph.vertices()]);
    order.iter().enumerate().for_each(|(rank, &vertex)| ranks[vertex as usize] = rank);
    let row =
        |&vertex: &u32| graph.list(vertex).iter().map(|&other| ranks[other as usize]).collect();
    let mut search = Search::<WORDS> {
        neighbours: order.iter().map(row).collect(),
        weights: order.iter().map(|&vertex| graph.weight(vertex).into()).collect(),
        branches: Vec::new(),
        floor,
        best: None,
        meter,
    };
    let finished = search.extend(Bits::EMPTY, 0, (0..order.len()).collect());
    let set = |best: Bits<WORDS>| Set {
        weight: search.floor,
        members: best.members().map(|rank| order[rank]).collect(),
    };
    (search.best.map(set), finished)
}

impl<const WORDS: usize> Search<'_, '_, WORDS> {
    fn extend(
        &mut self,
        chosen: Bits<WORDS>,
        weight: i64,
        mut candidates: Bits<WORDS>,
    ) -> Result<()> {
        if weight > self.floor {
            (self.floor, self.best) = (weight, Some(chosen));
        }
        self.meter.spend(self.weights.len())?;
        let (start, mut uncovered, mut bound) = (self.branches.len(), candidates, weight);
        while let Some(heaviest) = uncovered.first() {
            bound += self.weights[heaviest];
            let mut fitting = uncovered;
            while let Some(member) = fitting.first() {
                uncovered.remove(member);
                fitting = fitting & self.neighbours[member];
                if bound > self.floor {
                    self.branches.push((member, bound));
                }
            }
        }
        for index in (start..self.branches.len()).rev() {
            let (vertex, bound) = self.branches[index];
            if bound <= self.floor {
                break;
            }
            candidates.remove(vertex);
            let mut more = chosen;
            more.insert(vertex);
            self.extend(more, weight + self.weights[vertex], candidates - self.neighbours[vertex])?;
        }
        self.branches.truncate(start);
        Ok(())
    }
}
