//! Where the rabbit may go from each vertex.

use crate::Adjacency;
use crate::graph::bits::Bits;

#[derive(Clone, Copy)]
pub(super) struct Moves<'a> {
    pub(super) graph: &'a Adjacency,
    pub(super) may_stay: bool,
}

impl<'a> Moves<'a> {
    pub(super) fn new(graph: &'a Adjacency, may_stay: bool) -> Self {
        Self { graph, may_stay }
    }

    pub(super) fn vertices(self) -> usize {
        self.graph.vertices()
    }

    /// Never empty, and without repeats.
    #[inline]
    pub(super) fn from(self, vertex: usize) -> impl DoubleEndedIterator<Item = usize> + 'a {
        let neighbours = self.graph.neighbours(vertex);
        let stays = neighbours.is_empty() || (self.may_stay && !self.graph.joins(vertex, vertex));
        stays.then_some(vertex).into_iter().chain(neighbours.iter().map(|&other| other as usize))
    }

    pub(super) fn as_bits<const WORDS: usize>(self) -> Vec<Bits<WORDS>> {
        (0..self.vertices()).map(|vertex| self.from(vertex).collect()).collect()
    }

    /// For graphs of at most 64 vertices.
    pub(super) fn as_words(self) -> Vec<u64> {
        (0..self.vertices()).map(|vertex| self.from(vertex).map(|other| 1 << other).sum()).collect()
    }
}
