//! Covers of a graph by cliques. An independent set holds at most one vertex of each.

use crate::Adjacency;

/// Each vertex's clique, in a greedy cover from the last vertex back. Linear time.
pub(crate) fn greedy_cover(graph: &Adjacency) -> Vec<usize> {
    let mut clique_of = vec![0; graph.vertices()];
    // Each clique's size, and how many of it are joined to the vertex.
    let mut cliques: Vec<(u32, u32)> = Vec::new();
    for vertex in (0..graph.vertices()).rev() {
        let neighbours = graph.neighbours(vertex);
        let later = &neighbours[neighbours.partition_point(|&other| other <= vertex as u32)..];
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
