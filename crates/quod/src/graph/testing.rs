//! Small graphs for tests.

use proptest::prelude::*;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::Graph;

#[derive(Clone, Debug)]
pub(crate) struct Small {
    pub(crate) vertices: usize,
    pub(crate) edges: Vec<(usize, usize)>,
}

impl Small {
    pub(crate) fn graph(&self) -> Graph {
        Graph::from_edges(self.vertices, self.edges.clone()).unwrap()
    }

    /// Where a target may go from `vertex`, straight from the rules.
    pub(crate) fn ways(&self, vertex: usize, may_stay: bool) -> Vec<usize> {
        let joined =
            |other| self.edges.contains(&(vertex, other)) || self.edges.contains(&(other, vertex));
        let stays = may_stay || !(0..self.vertices).any(joined);
        (0..self.vertices).filter(|&other| joined(other) || (stays && other == vertex)).collect()
    }

    /// About `edges` random edges, without loops.
    pub(crate) fn random(vertices: usize, edges: usize, seed: u64) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut vertex = || random.next_u32() as usize % vertices;
        let edges =
            (0..edges).map(|_| (vertex(), vertex())).filter(|(from, to)| from != to).collect();
        Self { vertices, edges }
    }
}

/// Graphs of any density, with loops, repeated edges and isolated vertices.
pub(crate) fn graphs(most: usize) -> impl Strategy<Value = Small> {
    (1..=most).prop_flat_map(|vertices| {
        prop::collection::vec((0..vertices, 0..vertices), 0..=vertices * vertices / 2 + 1)
            .prop_map(move |edges| Small { vertices, edges })
    })
}

/// Forests with long branches, shuffled labels and a loop here and there.
pub(crate) fn forests(most: usize) -> impl Strategy<Value = Small> {
    (1..=most).prop_flat_map(|vertices| {
        let links = prop::collection::vec((0..24u8, any::<prop::sample::Index>()), vertices);
        (links, Just(Vec::from_iter(0..vertices)).prop_shuffle()).prop_map(move |(links, names)| {
            let mut edges = Vec::new();
            for (vertex, (kind, parent)) in links.into_iter().enumerate() {
                if kind == 1 {
                    edges.push((names[vertex], names[vertex]));
                }
                if kind > 0 && vertex > 0 {
                    let parent = if kind < 12 { parent.index(vertex) } else { vertex - 1 };
                    edges.push((names[vertex], names[parent]));
                }
            }
            Small { vertices, edges }
        })
    })
}
