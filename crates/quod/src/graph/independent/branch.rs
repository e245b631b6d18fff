//! Branch and reduce (after Akiba and Iwata): a vertex of the highest degree is left out or
//! taken, the rules shrink what remains, and components are solved one by one. Exponential time.

use super::{Bounder, Reducer, Set, Sparse, dense};
use crate::Meter;
use crate::{Budget, Error, Result};

/// From this average degree on, the rules rarely fit and bit sets are faster.
const DENSE_DEGREE: usize = 12;
/// Bit sets are also faster on any graph as small as this.
const SMALL: usize = 32;

struct Search<'a> {
    meter: Meter<'a>,
    bounder: Bounder,
    /// Once set, every branch fails at once, and the best sets so far come back up.
    stopped: Option<Error>,
}

/// Replaces `best` by any heavier set of a connected graph. An error leaves the best so far.
pub(super) fn improve(graph: &Sparse, best: &mut Set, budget: &Budget) -> Result<()> {
    let mut search =
        Search { meter: Meter::new(budget), bounder: Bounder::default(), stopped: None };
    if let Some(heavier) = search.connected(graph.clone(), best.weight) {
        *best = heavier;
    }
    search.stopped.map_or(Ok(()), Err)
}

impl Search<'_> {
    fn unless_stopped<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.stopped = Some(error)).ok()
    }

    /// The heaviest set, if it weighs more than `floor`.
    fn connected(&mut self, graph: Sparse, floor: i64) -> Option<Set> {
        let n = graph.vertices();
        if n <= SMALL || graph.entries() >= DENSE_DEGREE * n {
            let (best, finished) = dense::heavier(&graph, floor, &mut self.meter);
            self.unless_stopped(finished);
            return best;
        }
        let bound = self.bounder.bound(&graph, floor, &mut self.meter);
        let bound = self.unless_stopped(bound).filter(|&bound| bound > floor)?;
        let reach = |vertex: u32| {
            graph.list(vertex).iter().map(|&other| graph.degree(other)).sum::<usize>()
        };
        let highest = (0..n as u32).map(|vertex| graph.degree(vertex)).max()?;
        let pivot = (0..n as u32)
            .filter(|&vertex| graph.degree(vertex) == highest)
            .max_by_key(|&vertex| reach(vertex))?;

        let mut without = Reducer::new(graph.clone());
        without.discard(pivot);
        let best = self.reduced(without, floor);
        let floor = best.as_ref().map_or(floor, |best| best.weight);
        if floor >= bound {
            return best;
        }
        let mut with = Reducer::new(graph);
        with.take(pivot);
        self.reduced(with, floor).or(best)
    }

    fn reduced(&mut self, mut reducer: Reducer, floor: i64) -> Option<Set> {
        if self.stopped.is_some() {
            return None;
        }
        let reduced = reducer.reduce(&mut self.meter);
        self.unless_stopped(reduced)?;
        let (parts, mut set) = (reducer.graph.components(), Set::default());
        let count = parts.len();
        for (index, part) in parts.into_iter().enumerate() {
            // Only the last and largest component knows how much it has to yield.
            let needed = if index + 1 == count { floor - reducer.gained - set.weight } else { 0 };
            let found = self.connected(part.graph, needed.max(0))?;
            set.weight += found.weight;
            set.members.extend(found.members.iter().map(|&member| part.names[member as usize]));
        }
        (reducer.gained + set.weight > floor).then(|| reducer.lift(set))
    }
}
