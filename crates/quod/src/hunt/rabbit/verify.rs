//! Replays rounds by the rules: a rabbit survives at a vertex that is not shot, if it survived
//! at a neighbour the round before.
//!
//! Its places differ little from those two rounds earlier, so one set is kept for even rounds and
//! one for odd rounds, and only their changes are passed on. Undoing the changes finds a walk.

use crate::Meter;
use crate::hunt::Escape;
use crate::{Budget, Graph, Result};

pub(super) fn survivor(
    graph: &Graph,
    may_stay: bool,
    rounds: &[impl AsRef<[usize]>],
    budget: &Budget,
    mut watch: impl FnMut(&[bool]),
) -> Result<Option<Escape>> {
    let n = graph.vertices();
    let fixed_bytes = 32.0 * n as f64 + 16.0 * rounds.len() as f64;
    budget.reserve(fixed_bytes, "checking this plan")?;
    let (adjacency, mut meter) = (graph.adjacency(budget)?, Meter::new(budget));
    let ways = |vertex: usize| {
        let neighbours = adjacency.neighbours(vertex);
        let stay = (may_stay || neighbours.is_empty()).then_some(vertex);
        neighbours.iter().map(|&other| other as usize).chain(stay)
    };
    let turned = graph.is_directed().then(|| adjacency.reversed(budget)).transpose()?;
    let ways_in = |vertex: usize| {
        let sources = turned.as_ref().unwrap_or(adjacency).neighbours(vertex);
        let stay = (may_stay || adjacency.degree(vertex) == 0).then_some(vertex);
        sources.iter().map(|&other| other as usize).chain(stay)
    };
    let mut survives = [vec![true; n], vec![true; n]];
    // From how many places of the round before a rabbit can come to each vertex.
    let all_ways: Vec<u32> = (0..n).map(|vertex| ways_in(vertex).count() as u32).collect();
    // A rabbit can start where no edge leads, but is never there again.
    let starts: Vec<usize> = (0..n).filter(|&vertex| all_ways[vertex] == 0).collect();
    let mut arrivals = [all_ways.clone(), all_ways];
    let mut shot_in = vec![usize::MAX; n];
    let (mut changes, mut changes_before) = (Vec::<u32>::new(), Vec::with_capacity(rounds.len()));
    let mut doubtful = Vec::new();
    for (round, shots) in rounds.iter().map(AsRef::as_ref).enumerate() {
        let (now, first_change) = (round % 2, changes.len());
        changes_before.push(first_change);
        shots.iter().for_each(|&vertex| shot_in[vertex] = round);
        doubtful.extend(shots);
        doubtful.extend(if matches!(round, 1 | 2) { &starts[..] } else { &[] });
        doubtful.extend(round.checked_sub(2).map_or(&[][..], |earlier| rounds[earlier].as_ref()));
        if changes.capacity() - changes.len() < doubtful.len() {
            let bytes = 8.0 * (changes.capacity() + doubtful.len()) as f64;
            budget.reserve(fixed_bytes + bytes, "checking this plan")?;
        }
        for vertex in doubtful.drain(..) {
            let alive = shot_in[vertex] != round && (round == 0 || arrivals[now][vertex] > 0);
            if std::mem::replace(&mut survives[now][vertex], alive) != alive {
                changes.push(vertex as u32);
            }
        }
        for vertex in changes[first_change..].iter().map(|&vertex| vertex as usize) {
            for other in ways(vertex) {
                let count = &mut arrivals[1 - now][other];
                *count = if survives[now][vertex] { *count + 1 } else { *count - 1 };
                if *count <= 1 {
                    doubtful.push(other);
                }
            }
            meter.spend(1 + adjacency.neighbours(vertex).len())?;
        }
        watch(&survives[now]);
    }

    let last = rounds.len().saturating_sub(1);
    let Some(end) = survives[last % 2].iter().position(|&alive| alive) else {
        return Ok(None);
    };
    let mut walk = vec![end];
    for round in (1..rounds.len()).rev() {
        for vertex in changes.drain(changes_before[round]..) {
            survives[round % 2][vertex as usize] ^= true;
        }
        // Going to and fro where that is safe keeps the walk easy to read.
        let (here, later) = (walk[walk.len() - 1], walk.iter().rev().nth(1).copied());
        let later = later.filter(|&later| later == here || adjacency.joins(later, here));
        let before =
            later.into_iter().chain(ways_in(here)).find(|&other| survives[1 - round % 2][other]);
        walk.push(before.expect("a survivor came from a place where it survived"));
        meter.spend(1 + adjacency.neighbours(here).len() / 16)?;
    }
    walk.reverse();
    Ok(Some(Escape { graph: graph.clone(), walk, hits: None }))
}
