//! Who attacks whom. A placement is an independent set of this graph.

use super::piece::orientations;
use super::symmetry::Symmetry;
use super::{Board, Cell, Piece, Square};
use crate::{Budget, Meter, Result};

/// The most squares and attacks that are written down.
pub(super) const MAX_SIZE: f64 = 4e7;

const NONE: u32 = u32::MAX;

/// A vertex is a free square or, in a quotient, an orbit of squares that are taken together.
#[derive(Clone, Debug, Default)]
pub(super) struct Graph {
    /// Each vertex's square; for an orbit, its first. A new graph has them row by row.
    pub(super) squares: Vec<Square>,
    /// How many pieces each vertex stands for.
    pub(super) weights: Vec<u32>,
    /// Where each vertex's sorted neighbours end.
    ends: Vec<u32>,
    neighbours: Vec<u32>,
}

impl Graph {
    /// A bound on the squares and attacks.
    pub(super) fn size(piece: &Piece, board: &Board) -> f64 {
        let (short, long) = (board.rows().min(board.columns()), board.rows().max(board.columns()));
        let ray = |&(a, b): &(u32, u32)| match board.wrap() {
            super::Wrap::None if a == 0 => (short as f64 + long as f64) / f64::from(b),
            super::Wrap::None => 4.0 * short as f64 / f64::from(a + b),
            _ if short == long || a == 0 => 8.0 * long as f64,
            _ => 8.0 * board.area() as f64,
        };
        let attacks = 8.0 * piece.leaps().len() as f64 + piece.rides().iter().map(ray).sum::<f64>();
        board.area() as f64 * (1.0 + attacks)
    }

    /// A bound on the memory.
    pub(super) fn bytes(piece: &Piece, board: &Board) -> f64 {
        4.0 * Self::size(piece, board) + 28.0 * board.area() as f64
    }

    /// The size must be at most [`MAX_SIZE`].
    pub(super) fn new(piece: &Piece, board: &Board, budget: &Budget) -> Result<Self> {
        let squares: Vec<_> =
            board.squares().filter(|&at| board.cell(at) == Some(Cell::Free)).collect();
        let place = |(row, column): Square| (row * board.columns() + column) as usize;
        let mut vertices = vec![NONE; board.area() as usize];
        (0..).zip(&squares).for_each(|(vertex, &at)| vertices[place(at)] = vertex);
        let (leaps, rides) = (orientations(piece.leaps()), orientations(piece.rides()));
        let mut graph = Self::default();
        // Growing would briefly need twice the memory.
        graph.neighbours.reserve(Self::size(piece, board) as usize);
        let mut meter = Meter::new(budget);
        for &from in &squares {
            let leapt = leaps.iter().filter_map(|&by| board.step(from, by));
            let ridden = rides.iter().flat_map(|&by| board.ray(from, by));
            graph.push(from, 1, leapt.chain(ridden).map(|to| vertices[place(to)]));
            meter.spend(8 + 4 * graph.neighbours(graph.len() - 1).len())?;
        }
        Ok(graph)
    }

    /// Adds a vertex. Repeats, `NONE` and the vertex itself are dropped from its neighbours.
    fn push(&mut self, square: Square, weight: u32, neighbours: impl Iterator<Item = u32>) {
        let (vertex, start) = (self.len() as u32, self.neighbours.len());
        self.neighbours.extend(neighbours.filter(|&other| other != NONE && other != vertex));
        self.neighbours[start..].sort_unstable();
        let mut end = start;
        for at in start..self.neighbours.len() {
            if end == start || self.neighbours[end - 1] != self.neighbours[at] {
                self.neighbours[end] = self.neighbours[at];
                end += 1;
            }
        }
        self.neighbours.truncate(end);
        self.ends.push(end as u32);
        self.squares.push(square);
        self.weights.push(weight);
    }

    pub(super) fn len(&self) -> usize {
        self.squares.len()
    }

    pub(super) fn neighbours(&self, vertex: usize) -> &[u32] {
        let start = vertex.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.neighbours[start as usize..self.ends[vertex] as usize]
    }

    pub(super) fn adjacent(&self, one: usize, other: usize) -> bool {
        self.neighbours(one).binary_search(&(other as u32)).is_ok()
    }

    /// For each vertex that `keep` accepts, twice the first vertex of its component, plus the
    /// parity of its distance from there.
    fn reach(&self, keep: impl Fn(u32) -> bool) -> Vec<u32> {
        let mut marks = vec![NONE; self.len()];
        for first in (0..self.len() as u32).filter(|&vertex| keep(vertex)) {
            let mut pending = Vec::new();
            if marks[first as usize] == NONE {
                marks[first as usize] = 2 * first;
                pending.push(first as usize);
            }
            while let Some(vertex) = pending.pop() {
                for &other in self.neighbours(vertex) {
                    if marks[other as usize] == NONE && keep(other) {
                        marks[other as usize] = marks[vertex] ^ 1;
                        pending.push(other as usize);
                    }
                }
            }
        }
        marks
    }

    /// For each vertex that `keep` accepts, the first vertex of its component among those.
    pub(super) fn components(&self, keep: impl Fn(u32) -> bool) -> Vec<u32> {
        self.reach(keep).into_iter().map(|mark| mark / 2).collect()
    }

    /// Two sets of vertices with no attack inside either, if there are such.
    pub(super) fn sides(&self) -> Option<[Vec<u32>; 2]> {
        let (marks, mut sides) = (self.reach(|_| true), [Vec::new(), Vec::new()]);
        for (vertex, &mark) in marks.iter().enumerate() {
            if self.neighbours(vertex).iter().any(|&other| marks[other as usize] == mark) {
                return None;
            }
            sides[mark as usize % 2].push(vertex as u32);
        }
        Some(sides)
    }

    /// Where a symmetry of the board takes a vertex. The vertices must still be row by row.
    pub(super) fn image(&self, board: &Board, symmetry: Symmetry, vertex: usize) -> usize {
        let image = symmetry.apply(board, self.squares[vertex]);
        self.squares.partition_point(|&square| square < image)
    }

    /// The graph on these vertices alone, in this order.
    pub(super) fn induced(&self, order: &[u32]) -> Self {
        let mut renamed = vec![NONE; self.len()];
        (0..).zip(order).for_each(|(new, &old)| renamed[old as usize] = new);
        let mut graph = Self::default();
        graph
            .neighbours
            .reserve(order.iter().map(|&old| self.neighbours(old as usize).len()).sum());
        for old in order.iter().map(|&old| old as usize) {
            let neighbours = self.neighbours(old).iter().map(|&other| renamed[other as usize]);
            graph.push(self.squares[old], self.weights[old], neighbours);
        }
        graph
    }

    /// The graph whose independent sets are the placements that `symmetry` keeps: its vertices
    /// are the orbits that do not attack themselves.
    pub(super) fn quotient(&self, board: &Board, symmetry: Symmetry) -> Self {
        let (mut seen, mut renamed) = (vec![false; self.len()], vec![NONE; self.len()]);
        let mut orbits = Vec::new();
        for first in 0..self.len() {
            let mut orbit = Vec::new();
            let mut at = first;
            while !std::mem::replace(&mut seen[at], true) {
                orbit.push(at);
                at = self.image(board, symmetry, at);
            }
            if !orbit.is_empty() && !orbit.iter().any(|&other| self.adjacent(first, other)) {
                orbit.iter().for_each(|&member| renamed[member] = orbits.len() as u32);
                orbits.push((first, orbit.len() as u32));
            }
        }
        let mut graph = Self::default();
        for (first, size) in orbits {
            let neighbours = self.neighbours(first).iter().map(|&other| renamed[other as usize]);
            graph.push(self.squares[first], size, neighbours);
        }
        graph
    }

    /// Each vertex's clique, in a greedy cover from the last vertex back.
    pub(super) fn cover(&self) -> Vec<usize> {
        let mut clique_of = vec![0; self.len()];
        // Each clique's size, and how many of it the vertex attacks.
        let mut cliques: Vec<(u32, u32)> = Vec::new();
        for vertex in (0..self.len()).rev() {
            let neighbours = self.neighbours(vertex);
            let later = &neighbours[neighbours.partition_point(|&other| other < vertex as u32)..];
            let touched = || later.iter().map(|&other| clique_of[other as usize]);
            touched().for_each(|clique: usize| cliques[clique].1 += 1);
            let joined = touched().find(|&clique| cliques[clique].0 == cliques[clique].1);
            touched().for_each(|clique| cliques[clique].1 = 0);
            clique_of[vertex] = joined.unwrap_or_else(|| {
                cliques.push((0, 0));
                cliques.len() - 1
            });
            cliques[clique_of[vertex]].0 += 1;
        }
        clique_of
    }

    /// For each vertex and for the end, a bound on the pieces that fit from there on: a clique
    /// holds its heaviest vertex at most.
    pub(super) fn room(&self) -> Vec<u64> {
        let (mut room, mut heaviest) = (vec![0; self.len() + 1], vec![0; self.len()]);
        for (vertex, clique) in self.cover().into_iter().enumerate().rev() {
            let gain = self.weights[vertex].saturating_sub(heaviest[clique]);
            heaviest[clique] += gain;
            room[vertex] = room[vertex + 1] + u64::from(gain);
        }
        room
    }
}
