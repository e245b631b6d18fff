//! Problems in which one hunter chases a rabbit.

use quod::Graph;
use quod::hunt::Rabbit;
use quod::text::plural;

use super::prelude::*;

/// The hunt on a case's graph, whose vertices are numbered from `first`.
pub fn hunt(case: &Case<'_>, first: u64) -> Result<Rabbit> {
    let vertices = size(case.head[0])?;
    // A number out of range stays out of range, and the library refuses it.
    let vertex = |number: u64| {
        usize::try_from(number.wrapping_sub(first)).unwrap_or(usize::MAX).min(vertices)
    };
    let edges = case.values.as_chunks().0.iter().map(|&[from, to]| (vertex(from), vertex(to)));
    let graph = Graph::from_edges(vertices, edges)?;
    // Messages name vertices as the input does. The library's own labels count from 1.
    Rabbit::new(if first == 1 {
        graph
    } else {
        graph.with_labels((first..).take(vertices).map(|number| number.to_string()))?
    })
}

/// The vertex to shoot at in each round.
pub fn shortest_plan(hunt: &Rabbit, budget: &Budget) -> Result<Option<Vec<usize>>> {
    Ok(hunt.solve(budget)?.proven()?.answer.map(|plan| plan.shots().flatten().collect()))
}

/// Requires a plan that works and is as short as `best`, or no plan where there is none.
pub fn check_plan(
    hunt: &Rabbit,
    plan: Option<&[usize]>,
    best: Option<&[usize]>,
    budget: &Budget,
) -> Checked {
    let rounds: Vec<&[usize]> = plan.unwrap_or_default().chunks(1).collect();
    if plan.is_some()
        && let Some(escape) = hunt.verify(&rounds, budget)?
    {
        return wrong(escape.to_string());
    }
    match (plan, best) {
        (None, Some(best)) => wrong(format!("there is a plan of {}", plural(best.len(), "round"))),
        (Some(plan), Some(best)) if plan.len() > best.len() => {
            wrong(format!("the plan has {} rounds, but one of {} exists", plan.len(), best.len()))
        }
        _ => Ok(()),
    }
}
