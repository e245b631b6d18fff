//! One hunter on any graph, in linear time (Britnell and Wildon, "Finding a princess in a palace").
//!
//! The hunter wins on a tree exactly when every vertex is within two steps of a longest path.
//! A sweep along that path, with a detour into each branch of depth two, catches a rabbit of one
//! parity, and the same sweep backwards catches the other. No shot can be spared, in a forest too.
//! A tree with one loop is hunted as two copies joined at the loop, where the rabbit has only one
//! parity. A cycle, or a second loop, lets the rabbit escape.

use super::Moves;
use super::plan::Rounds;
use crate::Meter;
use crate::{Budget, Result};

const UNSEEN: u32 = u32::MAX;

/// A part of the graph in which the rabbit outlasts one hunter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refuge {
    /// An edge that lies on a cycle.
    Cycle([usize; 2]),
    /// Two connected vertices where the rabbit may stay.
    Stays([usize; 2]),
    /// A vertex with three branches of at least three steps; one may pass through a loop.
    Spider(usize),
}

struct Forest<'a> {
    moves: Moves<'a>,
    parent: Vec<u32>,
    /// The component searched last, nearest vertices first.
    order: Vec<u32>,
    meter: Meter<'a>,
}

pub(super) fn plan(moves: Moves<'_>, budget: &Budget) -> Result<Result<Rounds, Refuge>> {
    let parent = vec![UNSEEN; moves.vertices()];
    let mut forest = Forest { moves, parent, order: Vec::new(), meter: Meter::new(budget) };
    let mut rounds = Rounds::default();
    for root in 0..moves.vertices() {
        if forest.parent[root] == UNSEEN
            && let Some(refuge) = forest.hunt_component(root, &mut rounds)?
        {
            return Ok(Err(refuge));
        }
    }
    Ok(Ok(rounds))
}

impl Forest<'_> {
    fn hunt_component(&mut self, root: usize, rounds: &mut Rounds) -> Result<Option<Refuge>> {
        if let Some(edge) = self.search(root)? {
            return Ok(Some(Refuge::Cycle(edge)));
        }
        let moves = self.moves;
        let vertices = self.order.iter().map(|&vertex| vertex as usize);
        let mut stays = vertices.filter(|&vertex| moves.from(vertex).any(|other| other == vertex));
        let looped = stays.next();
        if let (Some(one), Some(other)) = (looped, stays.next()) {
            return Ok(Some(Refuge::Stays([one, other])));
        }
        if self.order.len() == 1 {
            rounds.push([root]);
            return Ok(None);
        }
        // A longest path ends at a farthest vertex; with a loop, half of it ends at the loop.
        let end = looped.unwrap_or(self.order[self.order.len() - 1] as usize);
        self.order.iter().for_each(|&vertex| self.parent[vertex as usize] = UNSEEN);
        self.search(end)?;
        let first = rounds.len();
        let mut previous = self.order[self.order.len() - 1] as usize;
        loop {
            let vertex = self.parent[previous] as usize;
            let next = self.parent[vertex] as usize;
            rounds.push([vertex]);
            let is_fork = |&branch: &usize| moves.graph.neighbours(branch).len() > 1;
            for branch in moves
                .from(vertex)
                .filter(|other| ![previous, vertex, next].contains(other))
                .filter(is_fork)
            {
                if moves.from(branch).any(|twig| twig != vertex && is_fork(&twig)) {
                    return Ok(Some(Refuge::Spider(vertex)));
                }
                rounds.push([branch]);
                rounds.push([vertex]);
            }
            self.meter.spend(16)?;
            if vertex == end || (next == end && looped.is_none()) {
                break;
            }
            previous = vertex;
        }
        rounds.mirror(first);
        Ok(None)
    }

    /// A breadth-first search that makes `root` its own parent. Stops at an edge on a cycle.
    fn search(&mut self, root: usize) -> Result<Option<[usize; 2]>> {
        self.order.clear();
        self.order.push(root as u32);
        self.parent[root] = root as u32;
        let mut next = 0;
        while let Some(&vertex) = self.order.get(next) {
            next += 1;
            let neighbours = self.moves.graph.neighbours(vertex as usize);
            let parent = self.parent[vertex as usize];
            for &other in neighbours.iter().filter(|&&other| other != vertex && other != parent) {
                if self.parent[other as usize] != UNSEEN {
                    return Ok(Some([vertex as usize, other as usize]));
                }
                self.parent[other as usize] = vertex;
                self.order.push(other);
            }
            self.meter.spend(4 * neighbours.len())?;
        }
        Ok(None)
    }
}
