//! The fewest bombs on a small directed graph, by A* over the fewest hits at each vertex.
//!
//! Every vertex with a target needs a bomb. On a cycle, the last of them to get it still holds a
//! target that can go round until it is destroyed. Cycles without a common vertex add up.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::graph::feedback;
use crate::{Adjacency, Allowance, Error, Result};

const MAX_VERTICES: usize = 64;
const MAX_HITS: u32 = 254;
/// A state's place in the list, the index and the queue, beside its own bytes.
const BYTES_PER_STATE: usize = 160;

/// The fewest hits of any target at each vertex. The full number of hits stands for no target.
type State = Rc<[u8]>;

struct Step {
    state: State,
    bombs: u32,
    /// The step before, and the bomb that led from it to this one.
    from: (usize, u32),
}

struct Rules<'a> {
    graph: &'a Adjacency,
    hits: u8,
    cycles: Vec<Vec<u32>>,
}

impl Rules<'_> {
    fn bomb(&self, state: &mut [u8], vertex: usize) {
        let taken = std::mem::replace(&mut state[vertex], self.hits) + 1;
        for &refuge in self.graph.neighbours(vertex) {
            state[refuge as usize] = taken.min(state[refuge as usize]);
        }
    }

    /// No fewer bombs finish from `state`.
    fn bound(&self, state: &[u8]) -> usize {
        let lives = |&taken: &u8| Some(usize::from(self.hits - taken)).filter(|&lives| lives > 0);
        let beyond_one_each = |cycle: &Vec<u32>| {
            let on_cycle = || cycle.iter().filter_map(|&vertex| lives(&state[vertex as usize]));
            let by_last = on_cycle().min().map_or(0, |least| least - 1);
            by_last.max(on_cycle().max().unwrap_or(0).saturating_sub(on_cycle().count()))
        };
        let by_cycles = state.iter().filter_map(lives).count()
            + self.cycles.iter().map(beyond_one_each).sum::<usize>();
        by_cycles.max(state.iter().filter_map(lives).max().unwrap_or(0))
    }
}

/// Replaces `best` by a shortest order. `lower` rises as lengths are ruled out. Every vertex of
/// the graph has a successor.
pub(super) fn improve(
    graph: &Adjacency,
    hits: u32,
    best: &mut Vec<u32>,
    lower: &mut u64,
    allowance: &mut Allowance<'_>,
) -> Result<()> {
    let n = graph.vertices();
    if n > MAX_VERTICES || hits > MAX_HITS {
        return Err(Error::limit(format!(
            "the search on directed cycles takes {MAX_VERTICES} vertices and {MAX_HITS} hits; use the \
             bounds, or 2 hits"
        )));
    }
    let cycles = feedback::disjoint_cycles(graph, &mut allowance.meter)?;
    let rules = Rules { graph, hits: hits as u8, cycles };
    let start: State = vec![0; n].into();
    // The steps to try, by the fewest bombs of any order through them.
    let mut queues = vec![Vec::new(); best.len()];
    queues[0].push(0);
    let mut fewest = FxHashMap::from_iter([(start.clone(), 0)]);
    let (mut steps, mut after) = (vec![Step { state: start, bombs: 0, from: (0, 0) }], vec![0; n]);
    for length in 0..best.len() {
        *lower = (length as u64).max(*lower);
        while let Some(index) = queues[length].pop() {
            let (state, bombs) = (steps[index].state.clone(), steps[index].bombs);
            if fewest[&state] < bombs {
                continue;
            }
            if state.iter().all(|&taken| taken == rules.hits) {
                let back = std::iter::successors(Some(index), |&step| Some(steps[step].from.0));
                *best = back.take_while(|&step| step > 0).map(|step| steps[step].from.1).collect();
                best.reverse();
                return Ok(());
            }
            for vertex in (0..n).filter(|&vertex| state[vertex] < rules.hits) {
                allowance.spend(32 + 4 * n)?;
                after.copy_from_slice(&state);
                rules.bomb(&mut after, vertex);
                let total = length.max(bombs as usize + 1 + rules.bound(&after));
                if total >= best.len()
                    || fewest.get(&*after).is_some_and(|&known| known <= bombs + 1)
                {
                    continue;
                }
                if steps.len().is_multiple_of(1 << 10) {
                    let bytes = steps.len() as f64 * (BYTES_PER_STATE + n) as f64;
                    allowance.meter.budget.reserve(bytes, "this search")?;
                }
                let state = State::from(&*after);
                fewest.insert(state.clone(), bombs + 1);
                queues[total].push(steps.len());
                steps.push(Step { state, bombs: bombs + 1, from: (index, vertex as u32) });
            }
        }
    }
    Ok(())
}
