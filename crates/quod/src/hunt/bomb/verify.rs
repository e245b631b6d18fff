//! Replays bombs by the rules. Of the targets at a vertex, only one with the fewest hits matters.

use crate::Meter;
use crate::hunt::Escape;
use crate::{Budget, Graph, Result};

/// In place of a bomb, for a target that has not been hit.
const NEVER: usize = usize::MAX;

pub(super) fn survivor(
    graph: &Graph,
    hits: u32,
    order: &[usize],
    budget: &Budget,
    mut watch: impl FnMut(&[u32]),
) -> Result<Option<Escape>> {
    budget
        .reserve(12.0 * graph.vertices() as f64 + 8.0 * order.len() as f64, "checking this plan")?;
    let (adjacency, mut meter) = (graph.adjacency(budget)?, Meter::new(budget));
    let mut fewest_hits = vec![0; graph.vertices()];
    // The last bomb to hit the target at each vertex, and the bomb that hit it before that one.
    let mut last_hit = vec![NEVER; graph.vertices()];
    let mut hit_before = Vec::with_capacity(order.len());
    for (bomb, &vertex) in order.iter().enumerate() {
        hit_before.push(last_hit[vertex]);
        let taken = std::mem::replace(&mut fewest_hits[vertex], hits) + 1;
        if taken < hits {
            let stay = [vertex as u32];
            let ways_out =
                Some(adjacency.neighbours(vertex)).filter(|list| !list.is_empty()).unwrap_or(&stay);
            for refuge in ways_out.iter().map(|&refuge| refuge as usize) {
                if taken < fewest_hits[refuge] {
                    (fewest_hits[refuge], last_hit[refuge]) = (taken, bomb);
                }
            }
            meter.spend(ways_out.len())?;
        }
        watch(&fewest_hits);
    }
    let survivor = (0..graph.vertices()).min_by_key(|&vertex| fewest_hits[vertex]);
    Ok(survivor.filter(|&vertex| fewest_hits[vertex] < hits).map(|end| {
        let (mut bombs, mut bomb) = (Vec::new(), last_hit[end]);
        while bomb != NEVER {
            bombs.push(bomb);
            bomb = hit_before[bomb];
        }
        bombs.reverse();
        let walk = bombs.iter().map(|&bomb| order[bomb]).chain([end]).collect();
        Escape { graph: graph.clone(), walk, hits: Some(bombs) }
    }))
}
