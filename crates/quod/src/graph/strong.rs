//! Strongly connected components, by Kosaraju's two searches. Linear time.

use crate::{Adjacency, Budget, Meter, Result};

/// The vertices, component by component. Every edge between two components leads to the later one.
pub(crate) struct StrongComponents {
    /// Within a component the order is breadth first, against the edges.
    pub(crate) order: Vec<u32>,
    /// Each vertex's place in `order`.
    pub(crate) places: Vec<u32>,
    ends: Vec<u32>,
}

/// The vertices in the order in which a depth-first search leaves them.
fn finishing_order(graph: &Adjacency, meter: &mut Meter<'_>) -> Result<Vec<u32>> {
    let (mut is_seen, mut finished) = (vec![false; graph.vertices()], Vec::new());
    // Each vertex of the path, and how many of its neighbours were tried.
    let mut path: Vec<(u32, u32)> = Vec::new();
    for root in 0..graph.vertices() {
        if !std::mem::replace(&mut is_seen[root], true) {
            path.push((root as u32, 0));
        }
        while let Some((vertex, tried)) = path.last_mut() {
            meter.spend(4)?;
            let Some(&next) = graph.neighbours(*vertex as usize).get(*tried as usize) else {
                finished.push(*vertex);
                path.pop();
                continue;
            };
            *tried += 1;
            if !std::mem::replace(&mut is_seen[next as usize], true) {
                path.push((next, 0));
            }
        }
    }
    Ok(finished)
}

impl StrongComponents {
    /// `backward` is `forward` with every edge turned round.
    pub(crate) fn new(forward: &Adjacency, backward: &Adjacency, budget: &Budget) -> Result<Self> {
        budget.reserve(32.0 * forward.vertices() as f64, "ordering this graph")?;
        let mut meter = Meter::new(budget);
        let (mut order, mut ends) = (Vec::new(), Vec::new());
        let mut places = vec![Adjacency::NONE; forward.vertices()];
        for root in finishing_order(forward, &mut meter)?.into_iter().rev() {
            if places[root as usize] != Adjacency::NONE {
                continue;
            }
            let mut next = order.len();
            places[root as usize] = next as u32;
            order.push(root);
            while let Some(&vertex) = order.get(next) {
                next += 1;
                for &source in backward.neighbours(vertex as usize) {
                    if places[source as usize] == Adjacency::NONE {
                        places[source as usize] = order.len() as u32;
                        order.push(source);
                    }
                }
                meter.spend(4 + backward.degree(vertex as usize))?;
            }
            ends.push(order.len() as u32);
        }
        Ok(Self { order, places, ends })
    }

    /// The places of each component in `order`.
    pub(crate) fn ranges(&self) -> impl Iterator<Item = std::ops::Range<usize>> {
        self.ends
            .iter()
            .scan(0, |start, &end| Some(std::mem::replace(start, end as usize)..end as usize))
    }

    /// The edges within one component, whose vertices count from the start of its `range`.
    pub(crate) fn inside(&self, graph: &Adjacency, range: std::ops::Range<usize>) -> Adjacency {
        let mut inside = Adjacency::default();
        for &vertex in &self.order[range.clone()] {
            let places =
                graph.neighbours(vertex as usize).iter().map(|&to| self.places[to as usize]);
            let kept = places.filter(|&place| range.contains(&(place as usize)));
            inside.push(kept.map(|place| place - range.start as u32));
        }
        inside
    }
}
