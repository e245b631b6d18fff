//! A winning plan on a directed graph, not always the shortest, and a bound on the rounds.
//!
//! A rabbit that leaves a strongly connected component never returns. So the hunters win exactly
//! if they win on each component alone, and can take the components one by one along the edges.
//! They keep a prefix of that order clear and shoot just beyond it; where that stalls, the
//! component gets a plan of its own.

use std::ops::Range;

use super::plan::Rounds;
use crate::graph::feedback;
use crate::hunt::one_way::OneWay;
use crate::{Adjacency, Budget, Meter, Result};

/// What is known of a number of hunters.
pub(super) enum Verdict {
    Wins(Rounds),
    Loses,
    Open,
}

/// `alone` judges a component that is not the whole graph.
pub(super) fn plan(
    moves: &OneWay,
    hunters: usize,
    budget: &Budget,
    alone: impl Fn(Adjacency) -> Result<Verdict>,
) -> Result<Verdict> {
    let OneWay { forward, backward, components } = moves;
    let (order, mut meter) = (&components.order, Meter::new(budget));
    // How long a prefix holds all that leads to the vertex at this place.
    let reach = |place: usize| {
        let sources = backward.neighbours(order[place] as usize).iter();
        sources.map(|&source| components.places[source as usize] as usize + 1).max().unwrap_or(0)
    };
    let mut rounds = Rounds { vertices: order.clone(), windows: Vec::new() };
    let (mut clear, mut is_open) = (0, false);
    for range in components.ranges() {
        let (before, mut has_stalled) = (rounds.len(), false);
        while clear < range.end && !has_stalled {
            let end = clear.saturating_add(hunters).min(order.len());
            rounds.windows.push([clear as u32, end as u32]);
            let gained = (clear..order.len()).take_while(|&place| reach(place) <= end).count();
            (clear, has_stalled) = (clear + gained, gained == 0);
            meter.spend(16 * (1 + gained))?;
        }
        if !has_stalled {
            continue;
        }
        rounds.windows.truncate(before);
        let inside = components.inside(forward, range.clone());
        let is_whole = range.len() == order.len();
        match if is_whole { guard(&inside, hunters, &mut meter)? } else { alone(inside)? } {
            Verdict::Wins(own) => append(&mut rounds, &own, range.clone()),
            Verdict::Loses => return Ok(Verdict::Loses),
            Verdict::Open => is_open = true,
        }
        clear = range.end;
    }
    Ok(if is_open { Verdict::Open } else { Verdict::Wins(rounds) })
}

/// Adds the rounds of a component, whose vertices stand at `range` of the list.
fn append(rounds: &mut Rounds, own: &Rounds, range: Range<usize>) {
    let base = rounds.vertices.len() as u32;
    for &vertex in &own.vertices {
        rounds.vertices.push(rounds.vertices[range.start + vertex as usize]);
    }
    rounds.windows.extend(own.windows.iter().map(|window| window.map(|end| base + end)));
}

/// Shoots at vertices that touch every cycle, until the longest way round them has run out.
fn guard(graph: &Adjacency, hunters: usize, meter: &mut Meter<'_>) -> Result<Verdict> {
    let vertices = feedback::greedy(graph, meter)?;
    if vertices.len() > hunters {
        return Ok(Verdict::Open);
    }
    let mut longest = vec![0; graph.vertices()];
    for vertex in feedback::order_without(graph, &vertices).into_iter().rev() {
        let onward = graph.neighbours(vertex as usize).iter().map(|&to| longest[to as usize]).max();
        longest[vertex as usize] = 1 + onward.unwrap_or(0);
    }
    let rounds = 1 + longest.into_iter().max().unwrap_or(0);
    Ok(Verdict::Wins(Rounds { windows: vec![[0, vertices.len() as u32]; rounds], vertices }))
}

/// No plan for this many hunters is shorter. Give most vertices a next one, no two the same.
/// Rabbits that follow those steps never meet, so each that lasts needs a shot of its own.
pub(super) fn fewest_rounds(moves: &OneWay, hunters: usize) -> usize {
    let (graph, n) = (&moves.forward, moves.forward.vertices());
    let mut is_entered: Vec<bool> = (0..n).map(|vertex| graph.joins(vertex, vertex)).collect();
    let mut next = vec![None; n];
    for vertex in moves.components.order.iter().map(|&vertex| vertex as usize) {
        let free = graph.neighbours(vertex).iter().find(|&&to| !is_entered[to as usize]);
        if let Some(&to) = free.filter(|_| !graph.joins(vertex, vertex)) {
            (next[vertex], is_entered[to as usize]) = (Some(to as usize), true);
        }
    }
    // How many rabbits come to the end of a path in each round. The others go round for ever.
    let mut ending = vec![0; n + 1];
    for start in (0..n).filter(|&vertex| !is_entered[vertex]) {
        let length = std::iter::successors(Some(start), |&vertex| next[vertex]).count();
        ending[1..=length].iter_mut().for_each(|count| *count += 1);
    }
    let (mut rounds, mut rabbits) = (1, n);
    while rabbits.div_ceil(hunters) > rounds {
        rabbits -= ending[rounds];
        rounds += 1;
    }
    rounds
}
