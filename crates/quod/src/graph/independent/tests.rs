use proptest::prelude::*;

use super::*;
use crate::graph::testing::Small;
use crate::testing::seeded;

/// Takes or leaves the last candidate, with no bound.
fn plain(neighbours: &[u64], weights: &[u32], candidates: u64) -> i64 {
    let Some(vertex) = candidates.checked_ilog2().map(|vertex| vertex as usize) else { return 0 };
    let rest = candidates ^ 1 << vertex;
    let with = i64::from(weights[vertex]) + plain(neighbours, weights, rest & !neighbours[vertex]);
    if rest & neighbours[vertex] == 0 { with } else { with.max(plain(neighbours, weights, rest)) }
}

#[track_caller]
fn weight_of(graph: &Adjacency, weights: &[u32], set: &[u32]) -> i64 {
    for (index, &one) in set.iter().enumerate() {
        assert!(
            set[..index]
                .iter()
                .all(|&other| one != other && !graph.joins(one as usize, other as usize))
        );
    }
    set.iter().map(|&member| i64::from(weights[member as usize])).sum()
}

fn by_bit_sets(graph: &Adjacency, weights: &[u32]) -> i64 {
    let sparse = Sparse::new(graph, |vertex| weights[vertex]);
    let set = dense::heavier(&sparse, 0, &mut Meter::new(&Budget::new())).0.unwrap();
    assert_eq!(weight_of(graph, weights, &set.members), set.weight);
    set.weight
}

fn weights(vertices: usize) -> impl Strategy<Value = Vec<u32>> {
    prop_oneof![Just(1u32), Just(2), Just(9)]
        .prop_flat_map(move |most| prop::collection::vec(1..=most, vertices))
}

#[test]
fn wide_bit_sets_find_planted_sets() {
    // Every vertex is joined to all but its own class, and the first class is one larger.
    for n in [65, 129, 257, 513] {
        let pairs = (0..n).flat_map(|one| (0..one).map(move |other| (one, other)));
        let graph =
            crate::Graph::from_edges(n, pairs.filter(|(one, other)| one % 16 != other % 16))
                .unwrap();
        assert_eq!(
            by_bit_sets(graph.adjacency(&Budget::new()).unwrap(), &vec![1; n]),
            n as i64 / 16 + 1
        );
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn small_graphs_match_plain_recursion(seed: u64, edges in 10..110usize, weights in weights(22)) {
        let (graph, budget) = (Small::random(22, edges, seed).graph(), Budget::new());
        let graph = graph.adjacency(&budget).unwrap();
        let masks: Vec<u64> = (0..22).map(|vertex| graph.neighbours(vertex).iter().map(|other| 1 << other).sum()).collect();
        let expected = plain(&masks, &weights, (1 << 22) - 1);
        prop_assert_eq!(by_bit_sets(graph, &weights), expected);
        prop_assert_eq!(weight_of(graph, &weights, &heaviest(graph, &weights, &budget).unwrap().chosen), expected);
        let sparse = Sparse::new(graph, |vertex| weights[vertex]);
        prop_assert!(Bounder::default().bound(&sparse, 0, &mut Meter::new(&budget)).unwrap() >= expected);
    }

    #[test]
    fn branching_matches_bit_sets(seed: u64, edges in 90..420usize, weights in weights(66)) {
        let (graph, budget) = (Small::random(66, edges, seed).graph(), Budget::new());
        let graph = graph.adjacency(&budget).unwrap();
        let expected = by_bit_sets(graph, &weights);
        prop_assert_eq!(weight_of(graph, &weights, &heaviest(graph, &weights, &budget).unwrap().chosen), expected);
        // With no greedy set to start from, the search has to find the optimum itself.
        let mut best = Set::default();
        branch::improve(&Sparse::new(graph, |vertex| weights[vertex]), &mut best, &budget).unwrap();
        prop_assert_eq!((best.weight, weight_of(graph, &weights, &best.members)), (expected, expected));
    }

    #[test]
    fn flow_matches_bit_sets(seed: u64, edges in 40..400usize, weights in weights(48)) {
        let (mut small, budget) = (Small::random(48, edges, seed), Budget::new());
        small.edges.retain(|(from, to)| from % 2 != to % 2);
        let graph = small.graph();
        let graph = graph.adjacency(&budget).unwrap();
        let chosen = in_bipartite(graph, &weights, |vertex| vertex % 2 == 0, &budget).unwrap();
        prop_assert_eq!(weight_of(graph, &weights, &chosen), by_bit_sets(graph, &weights));
    }
}
