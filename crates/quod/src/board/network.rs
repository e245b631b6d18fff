//! A graph as a board.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::graph::MAX_SIZE;
use super::{Board, Outline};
use crate::graph::Adjacency;
use crate::{Budget, Error, Graph, Result};

/// The graph that a board was made of, and the attacks on it.
#[derive(Debug)]
pub(super) struct Network {
    graph: Graph,
    has_loops: bool,
    /// Its edges both ways, and without loops.
    edges: Adjacency,
    /// Whether two vertices attack each other where they have no edge, and not where they have.
    is_complement: bool,
}

impl Network {
    pub(super) fn attacks(&self, one: u64, other: u64) -> bool {
        one != other && self.edges.joins(one as usize, other as usize) != self.is_complement
    }

    /// The vertices that `from` attacks, rising.
    pub(super) fn targets(&self, from: u64) -> impl Iterator<Item = u64> {
        let listed = if self.is_complement { &[] } else { self.edges.neighbours(from as usize) };
        let unlisted = 0..if self.is_complement { self.edges.vertices() as u64 } else { 0 };
        listed.iter().map(|&to| to.into()).chain(unlisted.filter(move |&to| self.attacks(from, to)))
    }

    pub(super) fn is_complement(&self) -> bool {
        self.is_complement
    }

    /// The vertices and the attacks together.
    pub(super) fn size(&self) -> f64 {
        let (vertices, entries) = (self.edges.vertices() as f64, self.edges.entries() as f64);
        if self.is_complement { vertices * vertices - entries } else { vertices + entries }
    }

    pub(super) fn feed(&self, checksum: &mut crc32fast::Hasher) {
        checksum.update(&[self.is_complement.into()]);
        for vertex in 0..self.edges.vertices() {
            let list = self.edges.neighbours(vertex).iter().chain(&[Adjacency::NONE]);
            list.for_each(|other| checksum.update(&other.to_le_bytes()));
        }
    }
}

/// Labels make no difference to any answer.
impl PartialEq for Network {
    fn eq(&self, other: &Self) -> bool {
        self.edges == other.edges && self.is_complement == other.is_complement
    }
}

impl Eq for Network {}

impl Hash for Network {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.edges.vertices(), self.edges.entries()).hash(state);
    }
}

impl Board {
    /// A board for [`Piece::graph`](super::Piece::graph), on which vertex v is the square (0, v). An edge attacks both
    /// ways even if it is directed, and a loop attacks nothing. It may have 4×10⁷ vertices.
    ///
    /// ```
    /// use quod::place::{Board, Piece, Problem};
    ///
    /// let budget = quod::Budget::new();
    /// let ring = Board::from_graph(&quod::Graph::cycle(5)?, &budget)?;
    /// assert_eq!(Problem::new(Piece::graph(), ring).total(&budget)?.answer, 11);
    /// # Ok::<(), quod::Error>(())
    /// ```
    pub fn from_graph(graph: &Graph, budget: &Budget) -> Result<Self> {
        Self::of_network(graph, false, budget)
    }

    /// The same for the graph's complement, whose placements are the graph's cliques.
    pub fn from_complement(graph: &Graph, budget: &Budget) -> Result<Self> {
        Self::of_network(graph, true, budget)
    }

    fn of_network(graph: &Graph, is_complement: bool, budget: &Budget) -> Result<Self> {
        let vertices = graph.vertices();
        if vertices as f64 > MAX_SIZE {
            return Err(Error::limit(
                "pieces take graphs of up to 4×10^7 vertices; try a smaller one",
            ));
        }
        let forwards = graph.adjacency(budget)?;
        let backwards = graph.is_directed().then(|| forwards.reversed(budget)).transpose()?;
        let entries = forwards.entries() as u64 * if graph.is_directed() { 2 } else { 1 };
        let edges = Adjacency::of_unsorted_lists(vertices, entries, budget, |vertex, list| {
            let both =
                backwards.iter().chain([forwards]).flat_map(|lists| lists.neighbours(vertex));
            list.extend(both.filter(|&&other| other as usize != vertex));
        })?;
        let has_loops = (0..vertices).any(|vertex| forwards.joins(vertex, vertex));
        let network =
            Some(Arc::new(Network { graph: graph.clone(), has_loops, edges, is_complement }));
        Ok(Self { outline: Outline::Graph, network, ..Self::rectangle(1, vertices as u64)? })
    }

    /// Whether it was made of a graph with a loop, which attacks nothing.
    #[doc(hidden)]
    pub fn ignores_loops(&self) -> bool {
        self.network.as_ref().is_some_and(|network| network.has_loops)
    }

    /// The graph that it was made of, if any.
    pub fn graph(&self) -> Option<&Graph> {
        self.network.as_ref().map(|network| &network.graph)
    }

    /// For a complement, the edges along which there is no attack.
    pub(crate) fn complemented(&self) -> Option<&Adjacency> {
        self.network.as_ref().filter(|network| network.is_complement).map(|network| &network.edges)
    }
}
