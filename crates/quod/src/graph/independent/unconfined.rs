//! The rule of unconfined vertices (Xiao and Nagamochi), with weights.
//!
//! Suppose that every heaviest set holds the vertices S. Take a neighbour u of exactly one of
//! them, and at least as heavy. Since u could replace it, every such set also holds a neighbour
//! of u that touches nothing of S. If u has just one, it joins S. If u has none, the supposition
//! is false, and some heaviest set does without the first vertex of S.

use super::Sparse;

/// A trial gives up once it has met this many vertices, beyond the first one's neighbours.
const MOST_MET: usize = 400;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Outside,
    /// It touches one vertex of S, and can replace it.
    Rival,
    /// It is in S, or touches S and can replace nothing.
    Covered,
}

/// Buffers that are reused from one trial to the next.
#[derive(Default)]
pub(super) struct Confiner {
    marks: Vec<Mark>,
    met: Vec<u32>,
    /// The entries that all trials have read.
    pub(super) steps: usize,
}

impl Confiner {
    pub(super) fn is_unconfined(&mut self, graph: &Sparse, vertex: u32) -> bool {
        self.marks.resize(graph.vertices(), Mark::Outside);
        let verdict = self.trial(graph, vertex);
        self.met.drain(..).for_each(|met| self.marks[met as usize] = Mark::Outside);
        verdict
    }

    fn trial(&mut self, graph: &Sparse, vertex: u32) -> bool {
        self.suppose(graph, vertex);
        let most = self.met.len() + MOST_MET;
        loop {
            let (mut has_grown, mut next) = (false, 0);
            while let Some(&rival) = self.met.get(next) {
                next += 1;
                if self.marks[rival as usize] != Mark::Rival {
                    continue;
                }
                let read = graph.neighbours(rival).inspect(|_| self.steps += 1);
                let mut outside = read.filter(|&other| self.marks[other as usize] == Mark::Outside);
                let found = (outside.next(), outside.next());
                drop(outside);
                match found {
                    (None, _) => return true,
                    (Some(only), None) if self.met.len() + graph.degree(only) <= most => {
                        self.suppose(graph, only);
                        has_grown = true;
                    }
                    _ => {}
                }
            }
            if !has_grown {
                return false;
            }
        }
    }

    /// Adds a vertex to S.
    fn suppose(&mut self, graph: &Sparse, member: u32) {
        self.marks[member as usize] = Mark::Covered;
        self.met.push(member);
        self.steps += graph.degree(member);
        for other in graph.neighbours(member) {
            let is_new = self.marks[other as usize] == Mark::Outside;
            let is_rival = is_new && graph.weight(other) >= graph.weight(member);
            self.marks[other as usize] = if is_rival { Mark::Rival } else { Mark::Covered };
            self.met.extend(is_new.then_some(other));
        }
    }
}
