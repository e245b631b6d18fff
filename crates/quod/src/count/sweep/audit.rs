//! Refuses saved states that no sweep could have reached, since the passes trust their shape.

use super::pass::Pass;
use super::states::States;
use crate::board::graph::AttackGraph;

/// Whether the keys are all the placements on the window that `done` leaves, and no value exceeds
/// that of its key without the newest piece. Passes keep both true, and rely on both.
pub(super) fn is_reachable(states: &States, graph: &AttackGraph, done: &[Pass], cap: u64) -> bool {
    let oldest = done.iter().map(|pass| pass.drops as usize).sum::<usize>();
    let entered = done.iter().filter(|pass| pass.bit != 0).count();
    let (keys, layout) = (states.keys(), states.layout());
    let mut checked = 1;
    for vertex in oldest..entered {
        let places = graph.neighbours(vertex).iter().map(|&other| other as usize);
        let attackers = places
            .filter(|other| (oldest..vertex).contains(other))
            .fold(0u64, |mask, other| mask | 1 << (other - oldest));
        for (parent, &key) in keys[..checked].iter().enumerate() {
            if key & attackers == 0 && u64::from(key.count_ones()) < cap {
                if keys.get(checked) != Some(&(key | 1 << (vertex - oldest)))
                    || !layout.is_at_most(states.value(checked), states.value(parent))
                {
                    return false;
                }
                checked += 1;
            }
        }
    }
    keys[0] == 0 && checked == keys.len() && layout.pieces(states.value(0)) <= oldest as u64
}
