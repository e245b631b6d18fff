//! Maximal cliques that together hold every edge, for the fractional bound.

use super::Sparse;
use crate::{Meter, Result};

#[derive(Default)]
pub(super) struct Cliques {
    members: Vec<u32>,
    ends: Vec<usize>,
}

impl Cliques {
    /// Grows a clique from each edge that is in none yet, by the candidate that keeps the most
    /// others. The graph must be unchanged since it was made. `None` after `steps` steps.
    pub(super) fn of(graph: &Sparse, steps: u64, meter: &mut Meter<'_>) -> Result<Option<Self>> {
        let (mut cliques, end) = (Self::default(), meter.spent() + steps);
        let mut is_covered = vec![false; graph.entries()];
        let (mut is_marked, mut candidates) = (vec![false; graph.vertices()], Vec::new());
        for vertex in 0..graph.vertices() as u32 {
            for (index, &other) in graph.list(vertex).iter().enumerate() {
                if is_covered[graph.first_entry(vertex) + index] {
                    continue;
                }
                if meter.spent() > end {
                    return Ok(None);
                }
                let start = cliques.members.len();
                cliques.members.push(vertex);
                candidates.clear();
                candidates.extend(graph.list(vertex));
                cliques.grow(graph, other, &mut candidates, &mut is_marked, meter)?;
                cliques.ends.push(cliques.members.len());
                let clique = &cliques.members[start..];
                mark(&mut is_marked, clique, true);
                for &member in clique {
                    let flags = &mut is_covered[graph.first_entry(member)..];
                    flags
                        .iter_mut()
                        .zip(graph.list(member))
                        .for_each(|(flag, &end)| *flag |= is_marked[end as usize]);
                }
                mark(&mut is_marked, clique, false);
            }
        }
        Ok(Some(cliques))
    }

    /// Adds `next`, and then candidates for as long as any is joined to all members.
    fn grow(
        &mut self,
        graph: &Sparse,
        mut next: u32,
        candidates: &mut Vec<u32>,
        is_marked: &mut [bool],
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        loop {
            self.members.push(next);
            mark(is_marked, graph.list(next), true);
            candidates.retain(|&candidate| is_marked[candidate as usize]);
            mark(is_marked, graph.list(next), false);
            mark(is_marked, candidates, true);
            let kept = |&candidate: &u32| {
                graph.list(candidate).iter().filter(|&&other| is_marked[other as usize]).count()
            };
            let scores: Vec<usize> = candidates.iter().map(kept).collect();
            mark(is_marked, candidates, false);
            meter.spend(16 + (3 + candidates.len()) * graph.degree(next))?;
            let (mut rest, mut best) = (Vec::new(), None);
            for (&candidate, &score) in candidates.iter().zip(&scores) {
                if score + 1 == candidates.len() {
                    self.members.push(candidate);
                } else {
                    rest.push(candidate);
                    best = best.max(Some((score, candidate)));
                }
            }
            *candidates = rest;
            let Some((_, candidate)) = best else { return Ok(()) };
            next = candidate;
        }
    }

    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    /// The sum of the sizes.
    pub(super) fn entries(&self) -> usize {
        self.members.len()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &[u32]> {
        self.ends
            .iter()
            .scan(0, |start, &end| Some(&self.members[std::mem::replace(start, end)..end]))
    }
}

fn mark(is_marked: &mut [bool], vertices: &[u32], value: bool) {
    vertices.iter().for_each(|&vertex| is_marked[vertex as usize] = value);
}
