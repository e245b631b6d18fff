//! Components, and their colourings with two colours, by one breadth-first search. Linear time.

use crate::Meter;
use crate::{Adjacency, Budget, Result};

pub(crate) struct Colouring {
    /// The side of each included vertex, or `None` throughout a component with an odd cycle.
    pub(crate) sides: Vec<Option<bool>>,
    /// The included vertices breadth first, which keeps neighbours close in memory.
    pub(crate) order: Vec<u32>,
}

/// Colours the subgraph of the `included` vertices. A component's first vertex is on the side `false`.
pub(crate) fn two_colour(
    graph: &Adjacency,
    included: impl Fn(usize) -> bool,
    budget: &Budget,
) -> Result<Colouring> {
    let mut meter = Meter::new(budget);
    let (mut sides, mut order) = (vec![None; graph.vertices()], Vec::new());
    for_each_component(
        graph,
        included,
        |steps| meter.spend(steps),
        |component, parities| {
            let is_odd = |&vertex: &u32| {
                let parity = parities[vertex as usize];
                graph
                    .neighbours(vertex as usize)
                    .iter()
                    .any(|&other| parities[other as usize] == parity)
            };
            if !component.iter().any(is_odd) {
                component
                    .iter()
                    .for_each(|&vertex| sides[vertex as usize] = parities[vertex as usize]);
            }
            order.extend(component);
        },
    )?;
    Ok(Colouring { sides, order })
}

/// For each `included` vertex, the first vertex of its component among those; else `u32::MAX`.
pub(crate) fn components(graph: &Adjacency, included: impl Fn(usize) -> bool) -> Vec<u32> {
    let mut firsts = vec![u32::MAX; graph.vertices()];
    let Ok(()) = for_each_component(
        graph,
        included,
        |_| Ok::<_, std::convert::Infallible>(()),
        |component, _| {
            component.iter().for_each(|&vertex| firsts[vertex as usize] = component[0]);
        },
    );
    firsts
}

/// Shows `visit` each component breadth first, with the parity of every distance found so far.
fn for_each_component<E>(
    graph: &Adjacency,
    included: impl Fn(usize) -> bool,
    mut spend: impl FnMut(usize) -> Result<(), E>,
    mut visit: impl FnMut(&[u32], &[Option<bool>]),
) -> Result<(), E> {
    let mut waiting: Vec<bool> = (0..graph.vertices()).map(included).collect();
    let (mut parities, mut queue) = (vec![None; graph.vertices()], Vec::new());
    for root in 0..graph.vertices() {
        if !std::mem::take(&mut waiting[root]) {
            continue;
        }
        parities[root] = Some(false);
        queue.clear();
        queue.push(root as u32);
        let mut next = 0;
        while let Some(&vertex) = queue.get(next) {
            next += 1;
            let parity = parities[vertex as usize].map(|parity| !parity);
            let neighbours = graph.neighbours(vertex as usize);
            for &other in neighbours {
                if std::mem::take(&mut waiting[other as usize]) {
                    parities[other as usize] = parity;
                    queue.push(other);
                }
            }
            spend(1 + neighbours.len())?;
        }
        visit(&queue, &parities);
    }
    Ok(())
}
