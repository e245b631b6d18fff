//! The lexicographically smallest of one hunter's shortest plans, on at most 64 vertices.
//!
//! A breadth-first search over the rabbit's possible places that tries shots in rising order
//! reaches each set first by its smallest plan. A tree with b branches has about 2^b such sets.

use rustc_hash::FxHashSet;

use super::Moves;
use super::plan::Rounds;
use crate::{Budget, Pace, Result};

pub(super) const MAX_VERTICES: usize = 64;

pub(super) fn plan(moves: Moves<'_>, budget: &Budget) -> Result<Option<Rounds>> {
    let (n, moves, mut pace) = (moves.vertices(), moves.as_words(), Pace::default());
    let everywhere = u64::MAX >> (64 - n);
    let mut seen = FxHashSet::from_iter([everywhere]);
    // Each set, with the set and the shot that led to it.
    let mut queue = vec![(everywhere, 0, 0)];
    let mut next = 0;
    while let Some(&(places, ..)) = queue.get(next) {
        let occupied = || (0..n).filter(|vertex| places >> vertex & 1 == 1);
        let (once, twice) = occupied().fold((0, 0), |(once, twice), vertex| {
            (once | moves[vertex], twice | once & moves[vertex])
        });
        for (shot, ways) in moves.iter().enumerate() {
            let spared = if places >> shot & 1 == 1 { ways & !twice } else { 0 };
            if seen.insert(once & !spared) {
                queue.push((once & !spared, next, shot));
            }
            if once == spared {
                let steps =
                    std::iter::successors(Some(queue.len() - 1), |&step| Some(queue[step].1));
                let shots: Vec<usize> =
                    steps.take_while(|&step| step > 0).map(|step| queue[step].2).collect();
                let mut rounds = Rounds::default();
                shots.into_iter().rev().for_each(|shot| rounds.push([shot]));
                return Ok(Some(rounds));
            }
        }
        next += 1;
        if pace.is_due(8 * n) {
            budget.check()?;
            budget.reserve(80.0 * queue.len() as f64, "this search")?;
        }
    }
    Ok(None)
}
