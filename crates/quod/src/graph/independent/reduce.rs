//! Rules that shrink a graph and keep a heaviest independent set within reach.
//!
//! They are the weighted forms of domination and of the funnel (Xiao and Nagamochi), which covers
//! the folding of a vertex of degree two. Only vertices near a change are examined again.

use std::collections::BinaryHeap;

use super::{Set, Sparse};
use crate::Meter;
use crate::Result;

/// The rules cost the square of the degree, and rarely apply beyond it.
const MAX_DEGREE: usize = 8;

/// A vertex that joins the set in the end: `otherwise`, unless one of `witnesses` is in it.
struct Funnel {
    spout: u32,
    otherwise: u32,
    witnesses: std::ops::Range<usize>,
}

pub(super) struct Reducer {
    pub(super) graph: Sparse,
    /// The weight that the rules have made sure of.
    pub(super) gained: i64,
    taken: Vec<u32>,
    funnels: Vec<Funnel>,
    witnesses: Vec<u32>,
    pending: Vec<u32>,
    is_pending: Vec<bool>,
}

impl Reducer {
    pub(super) fn new(graph: Sparse) -> Self {
        Self {
            is_pending: vec![false; graph.vertices()],
            graph,
            gained: 0,
            taken: Vec::new(),
            funnels: Vec::new(),
            witnesses: Vec::new(),
            pending: Vec::with_capacity(64),
        }
    }

    pub(super) fn examine_all(&mut self) {
        self.pending = (0..self.graph.vertices() as u32).rev().collect();
        self.is_pending.fill(true);
    }

    fn examine(&mut self, vertex: u32) {
        if !std::mem::replace(&mut self.is_pending[vertex as usize], true) {
            self.pending.push(vertex);
        }
    }

    pub(super) fn discard(&mut self, vertex: u32) {
        let Self { graph, pending, is_pending, .. } = self;
        graph.remove(vertex, |other| {
            if !std::mem::replace(&mut is_pending[other as usize], true) {
                pending.push(other);
            }
        });
    }

    pub(super) fn take(&mut self, vertex: u32) {
        self.gained += i64::from(self.graph.weight(vertex));
        self.taken.push(vertex);
        // A removed vertex keeps its list as it is.
        self.graph.remove(vertex, |_| {});
        for index in 0..self.graph.list(vertex).len() {
            let other = self.graph.list(vertex)[index];
            if self.graph.has(other) {
                self.discard(other);
            }
        }
    }

    /// Applies rules until none fits.
    pub(super) fn reduce(&mut self, meter: &mut Meter<'_>) -> Result<()> {
        while let Some(vertex) = self.pending.pop() {
            self.is_pending[vertex as usize] = false;
            if self.graph.has(vertex) && self.graph.degree(vertex) <= MAX_DEGREE {
                self.apply_rules(vertex);
                meter.spend(64)?;
            }
        }
        Ok(())
    }

    fn apply_rules(&mut self, vertex: u32) {
        let (graph, weight) = (&self.graph, self.graph.weight(vertex));
        let (mut around, degree) = ([0; MAX_DEGREE], graph.degree(vertex));
        around.iter_mut().zip(graph.neighbours(vertex)).for_each(|(slot, other)| *slot = other);
        let around = &around[..degree];
        if around.iter().map(|&other| u64::from(graph.weight(other))).sum::<u64>() <= weight.into()
        {
            return self.take(vertex);
        }
        // How many of the other neighbours each one is not joined to.
        let (mut strangers, mut missing) = ([0; MAX_DEGREE], 0);
        for one in 0..degree {
            for other in one + 1..degree {
                let apart = usize::from(!graph.joins(around[one], around[other]));
                strangers[one] += apart;
                strangers[other] += apart;
                missing += apart;
            }
        }
        let is_light = |index: usize| graph.weight(around[index]) <= weight;
        if let Some(index) = (0..degree).find(|&index| strangers[index] == 0 && is_light(index)) {
            // The vertex can stand in for this neighbour in any set.
            return self.discard(around[index]);
        }
        let spouts = (0..degree).filter(|&index| strangers[index] == missing);
        if let Some(spout) =
            spouts.map(|index| around[index]).min_by_key(|&spout| graph.degree(spout))
            && (0..degree).all(is_light)
        {
            self.fold_funnel(vertex, spout, around);
        }
    }

    /// The neighbours but `spout` form a clique, and none outweighs `vertex`. So some heaviest
    /// set holds `vertex`, or else `spout` with one of the clique, which from now on stands for both.
    fn fold_funnel(&mut self, vertex: u32, spout: u32, around: &[u32]) {
        let loss = self.graph.weight(vertex) - self.graph.weight(spout);
        self.gained += i64::from(self.graph.weight(vertex));
        self.discard(vertex);
        let start = self.witnesses.len();
        for &other in around.iter().filter(|&&other| other != spout) {
            if self.graph.weight(other) <= loss || self.graph.joins(other, spout) {
                self.discard(other);
            } else {
                self.graph.set_weight(other, self.graph.weight(other) - loss);
                self.witnesses.push(other);
            }
        }
        self.discard(spout);
        for index in start..self.witnesses.len() {
            let witness = self.witnesses[index];
            for entry in 0..self.graph.list(spout).len() {
                let other = self.graph.list(spout)[entry];
                if self.graph.has(other) && !self.graph.joins(witness, other) {
                    self.graph.join(witness, other);
                }
            }
            // A new edge may have closed a triangle over any neighbour.
            if self.graph.degree(witness) <= 4 * MAX_DEGREE {
                for entry in 0..self.graph.list(witness).len() {
                    self.examine(self.graph.list(witness)[entry]);
                }
            }
        }
        self.funnels.push(Funnel {
            spout,
            otherwise: vertex,
            witnesses: start..self.witnesses.len(),
        });
    }

    /// Turns a set of the reduced graph into one of the original graph.
    pub(super) fn lift(&self, mut set: Set) -> Set {
        set.members.extend(&self.taken);
        let mut is_member = vec![false; self.graph.vertices()];
        set.members.iter().for_each(|&member| is_member[member as usize] = true);
        for funnel in self.funnels.iter().rev() {
            let witnessed = self.witnesses[funnel.witnesses.clone()]
                .iter()
                .any(|&other| is_member[other as usize]);
            let member = if witnessed { funnel.spout } else { funnel.otherwise };
            is_member[member as usize] = true;
            set.members.push(member);
        }
        Set { weight: set.weight + self.gained, ..set }
    }

    /// A good set: whenever no rule fits, a vertex of high degree is given up.
    pub(super) fn greedy(mut self, meter: &mut Meter<'_>) -> Result<Set> {
        let all = 0..self.graph.vertices() as u32;
        let mut heap: BinaryHeap<_> =
            all.map(|vertex| (self.graph.degree(vertex), vertex)).collect();
        let mut folded = 0;
        while let Some((degree, vertex)) = heap.pop() {
            if !self.graph.has(vertex) {
                continue;
            }
            if self.graph.degree(vertex) < degree {
                heap.push((self.graph.degree(vertex), vertex));
                continue;
            }
            self.discard(vertex);
            meter.spend(64 + degree)?;
            self.reduce(meter)?;
            heap.extend(
                self.witnesses[folded..].iter().map(|&grown| (self.graph.degree(grown), grown)),
            );
            folded = self.witnesses.len();
        }
        Ok(self.lift(Set::default()))
    }
}
