//! An upper bound on independent sets: cover the graph with cliques, then find sets of cliques
//! that cannot all have a member chosen (the MaxSAT reasoning of Li and Quan).
//!
//! Sparse graphs are covered mostly by edges, so the cover is first improved along alternating
//! paths, and a conflict is typically two odd cycles. Work is capped at a multiple of the edges.

use super::Sparse;
use crate::Meter;
use crate::Result;

const NONE: u32 = u32::MAX;
const STEPS_PER_ENTRY: usize = 40;

#[derive(Clone, Copy)]
struct Clique {
    start: u32,
    size: u32,
    /// The heaviest member's weight, less what conflicts have claimed.
    weight: u32,
    /// Members not ruled out in the current trial.
    open: u32,
    /// The last conflict that this clique was traced in.
    traced: u32,
}

/// Buffers that are reused from one bound to the next.
#[derive(Default)]
pub(super) struct Bounder {
    clique_of: Vec<u32>,
    cliques: Vec<Clique>,
    members: Vec<u32>,
    /// The chosen vertex that ruled each vertex out in the current trial, or led a path to it.
    cause: Vec<u32>,
    touched: Vec<u32>,
    chosen: Vec<u32>,
    /// Whether choosing a vertex is known to lead to no conflict.
    harmless: Vec<bool>,
    conflict: Vec<u32>,
    steps: usize,
}

impl Bounder {
    /// The graph must be unchanged since it was made. Stops once the bound is down to `enough`.
    pub(super) fn bound(
        &mut self,
        graph: &Sparse,
        enough: i64,
        meter: &mut Meter<'_>,
    ) -> Result<i64> {
        self.cover(graph, meter)?;
        let allowance = STEPS_PER_ENTRY * graph.entries();
        self.steps = 0;
        for index in 0..self.cliques.len() {
            if self.cliques[index].size == 1 && self.steps < allowance / 2 {
                self.augment(graph, index);
                meter.spend(8 * self.chosen.len())?;
            }
        }
        let mut bound = 0;
        for clique in &mut self.cliques {
            let members = &self.members[clique.start as usize..][..clique.size as usize];
            clique.weight = members.iter().map(|&member| graph.weight(member)).max().unwrap_or(0);
            clique.open = clique.size;
            bound += i64::from(clique.weight);
        }
        let mut trial = 0;
        for size in 1..=3 {
            for index in 0..self.cliques.len() {
                if bound <= enough || self.steps > allowance {
                    return Ok(bound);
                }
                if self.cliques[index].size == size && self.cliques[index].weight > 0 {
                    let before = self.steps;
                    bound -= i64::from(self.claim_conflict(graph, index, &mut trial));
                    meter.spend(self.steps - before)?;
                }
            }
        }
        Ok(bound)
    }

    fn members_of(&self, clique: usize) -> &[u32] {
        let Clique { start, size, .. } = self.cliques[clique];
        &self.members[start as usize..][..size as usize]
    }

    /// Grows a clique from each uncovered vertex, heavy ones and those of low degree first.
    fn cover(&mut self, graph: &Sparse, meter: &mut Meter<'_>) -> Result<()> {
        let n = graph.vertices();
        for buffer in [&mut self.clique_of, &mut self.cause] {
            buffer.clear();
            buffer.resize(n, NONE);
        }
        self.harmless.clear();
        self.harmless.resize(n, false);
        self.cliques.clear();
        self.members.clear();
        let rank =
            |vertex: u32| (u64::from(!graph.weight(vertex)) << 32) | graph.degree(vertex) as u64;
        let mut order = std::mem::take(&mut self.conflict);
        order.clear();
        order.extend(0..n as u32);
        order.sort_by_key(|&vertex| rank(vertex));
        for &first in &order {
            if self.clique_of[first as usize] != NONE {
                continue;
            }
            let (start, candidates) = (self.members.len(), &mut self.chosen);
            candidates.clear();
            candidates.extend(
                graph.list(first).iter().filter(|&&other| self.clique_of[other as usize] == NONE),
            );
            let mut next = Some(first);
            while let Some(member) = next {
                self.clique_of[member as usize] = self.cliques.len() as u32;
                self.members.push(member);
                if member != first {
                    candidates.retain(|&other| other != member && graph.joins(member, other));
                }
                meter.spend(8 + candidates.len() * graph.degree(member))?;
                next = candidates.iter().copied().min_by_key(|&other| rank(other));
            }
            let size = (self.members.len() - start) as u32;
            // A lone vertex keeps room for a partner.
            self.members.resize(start + size.max(2) as usize, NONE);
            self.cliques.push(Clique { start: start as u32, size, weight: 0, open: 0, traced: 0 });
        }
        self.conflict = order;
        Ok(())
    }

    /// Pairs a lone vertex with another along a path that alternates with pairs of its weight.
    fn augment(&mut self, graph: &Sparse, lone: usize) {
        let root = self.members_of(lone)[0];
        self.chosen.clear();
        self.chosen.push(root);
        self.cause[root as usize] = root;
        self.touched.push(root);
        let mut next = 0;
        'search: while let Some(&vertex) = self.chosen.get(next) {
            next += 1;
            self.steps += graph.degree(vertex);
            for &other in graph.list(vertex) {
                let clique = self.clique_of[other as usize] as usize;
                if self.cause[other as usize] != NONE || graph.weight(other) != graph.weight(root) {
                    continue;
                }
                match *self.members_of(clique) {
                    [_] => {
                        self.shift_pairs(vertex, clique, root);
                        self.cliques[lone].size = 0;
                        break 'search;
                    }
                    [one, two] if graph.weight(one) == graph.weight(two) => {
                        (self.cause[one as usize], self.cause[two as usize]) = (vertex, vertex);
                        self.touched.extend([one, two]);
                        self.chosen.push(one ^ two ^ other);
                    }
                    _ => {}
                }
            }
        }
        self.touched.drain(..).for_each(|vertex| self.cause[vertex as usize] = NONE);
    }

    /// Moves `vertex` into the clique `target`, and so on back to `root`.
    fn shift_pairs(&mut self, mut vertex: u32, mut target: usize, root: u32) {
        self.cliques[target].size = 2;
        let mut slot = self.cliques[target].start as usize + 1;
        loop {
            self.members[slot] = vertex;
            target =
                std::mem::replace(&mut self.clique_of[vertex as usize], target as u32) as usize;
            if vertex == root {
                return;
            }
            slot = self.cliques[target].start as usize
                + usize::from(self.members_of(target)[1] == vertex);
            vertex = self.cause[vertex as usize];
        }
    }

    /// If each member of a clique leads to a conflict, takes weight from all cliques involved.
    fn claim_conflict(&mut self, graph: &Sparse, clique: usize, trial: &mut u32) -> u32 {
        if self.members_of(clique).iter().any(|&member| self.harmless[member as usize]) {
            return 0;
        }
        self.conflict.clear();
        let first_trial = *trial + 1;
        for index in 0..self.cliques[clique].size as usize {
            *trial += 1;
            let emptied = self.propagate(graph, self.members_of(clique)[index]);
            match emptied {
                Some(emptied) => self.trace(emptied, clique, first_trial, *trial),
                None => {
                    self.chosen.iter().for_each(|&vertex| self.harmless[vertex as usize] = true)
                }
            }
            for vertex in self.touched.drain(..) {
                self.cause[vertex as usize] = NONE;
                self.cliques[self.clique_of[vertex as usize] as usize].open += 1;
            }
            if emptied.is_none() {
                return 0;
            }
        }
        self.conflict.push(clique as u32);
        let weights = self.conflict.iter().map(|&involved| self.cliques[involved as usize].weight);
        let claimed = weights.min().unwrap_or(0);
        self.conflict
            .iter()
            .for_each(|&involved| self.cliques[involved as usize].weight -= claimed);
        claimed
    }

    /// Chooses `first`, then each last open member of a clique. Returns a clique left with none.
    fn propagate(&mut self, graph: &Sparse, first: u32) -> Option<u32> {
        self.chosen.clear();
        self.chosen.push(first);
        let mut next = 0;
        while let Some(&vertex) = self.chosen.get(next) {
            next += 1;
            self.steps += graph.degree(vertex);
            for &other in graph.list(vertex) {
                let index = self.clique_of[other as usize];
                let clique = &mut self.cliques[index as usize];
                if clique.weight == 0 || self.cause[other as usize] != NONE {
                    continue;
                }
                self.cause[other as usize] = vertex;
                self.touched.push(other);
                clique.open -= 1;
                if clique.open == 0 {
                    return Some(index);
                }
                if clique.open == 1 && index != self.clique_of[first as usize] {
                    let members = &self.members[clique.start as usize..][..clique.size as usize];
                    self.chosen.extend(
                        members.iter().find(|&&member| self.cause[member as usize] == NONE),
                    );
                }
            }
        }
        None
    }

    /// Adds to the conflict the cliques whose choices emptied one, back to the clique on trial.
    fn trace(&mut self, emptied: u32, on_trial: usize, first_trial: u32, trial: u32) {
        self.chosen.clear();
        self.chosen.push(emptied);
        while let Some(index) = self.chosen.pop() {
            let clique = &mut self.cliques[index as usize];
            if index as usize == on_trial || clique.traced == trial {
                continue;
            }
            if std::mem::replace(&mut clique.traced, trial) < first_trial {
                self.conflict.push(index);
            }
            let members = &self.members[clique.start as usize..][..clique.size as usize];
            let causes = members
                .iter()
                .map(|&member| self.cause[member as usize])
                .filter(|&cause| cause != NONE);
            self.chosen.extend(causes.map(|cause| self.clique_of[cause as usize]));
        }
    }
}
