//! The most pieces of any kind, on up to 4,096 squares, by branch and bound.
//!
//! Local search finds a large placement. If it does not meet the bound of a cover by cliques,
//! each of which holds one piece, a search with that bound settles the rest (Tomita and Seki's
//! rule). Its time is exponential at worst and cannot be foreseen.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::board::Square;
use crate::board::graph::AttackGraph;
use crate::count::job::{Cost, Job, Method};
use crate::count::tally::{Tally, Want};
use crate::{Budget, Error, ErrorKind, Result, Unproven};

const MAX_VERTICES: u128 = 4096;
/// Beyond this the forecast says nothing, so it must not get the search refused.
const UNFORESEEABLE_NANOS: f64 = 1e9;
const SWAPS_PER_VERTEX: usize = 200;

pub(crate) struct Branch;

impl Method for Branch {
    fn name(&self) -> &'static str {
        "branch"
    }

    fn estimate(&self, job: &Job<'_>) -> Option<Cost> {
        let applies = job.want == Want::Most && job.board.free_squares() <= MAX_VERTICES;
        let graph = applies.then(|| job.graph())??;
        let (size, room) = (graph.len() as f64, graph.room()[0] as f64);
        let nanos = 3.0 * job.graph_nanos() + 20.0 * size * room.exp2();
        Some(Cost::new(nanos.min(UNFORESEEABLE_NANOS), size * size))
    }

    fn run(&self, job: &Job<'_>, budget: &Budget) -> Result<Tally> {
        let graph = job.graph().expect("the estimate found a graph");
        let labels = graph.components(|_| true);
        let mut vertices: Vec<u32> = (0..graph.len() as u32).collect();
        vertices.sort_by_key(|&vertex| labels[vertex as usize]);
        let components = vertices.chunk_by(|&a, &b| labels[a as usize] == labels[b as usize]);
        let mut searches: Vec<_> =
            components.map(|component| Search::new(graph, component, budget)).collect();
        let outcome = searches.iter_mut().try_for_each(|search| search.settle(budget));
        let found: Vec<Square> = searches.iter().flat_map(Search::placement).collect();
        let (lower, upper) =
            (found.len() as u64, searches.iter().map(|search| search.bound as u64).sum());
        let Err(limit) = outcome else { return Ok(Tally::most(lower)) };
        if limit.kind() != ErrorKind::Limit {
            return Err(limit);
        }
        let error = Error::limit(format!("from {lower} to {upper} pieces fit: {limit}"));
        job.unproven.get_or_init(|| Unproven {
            best: found,
            lower,
            upper,
            method: self.name(),
            limit,
        });
        Err(error)
    }

    fn explain(&self, _: &Job<'_>) -> String {
        "Local search finds a large placement. A group of squares that all attack each other holds \
         one piece, so covering the board with such groups gives a bound. Where the two differ, a \
         search on one thread rules out every larger placement."
            .into()
    }

    fn exceeded_cap(&self, job: &Job<'_>) -> Option<String> {
        (job.want == Want::Most && job.board.free_squares() > MAX_VERTICES)
            .then(|| format!("{MAX_VERTICES} free squares"))
    }

    fn survey_nanos(&self, job: &Job<'_>) -> f64 {
        job.graph_nanos()
    }

    fn takes_any_board(&self) -> bool {
        true
    }
}

/// One component.
struct Search {
    attacks: Vec<Vec<u64>>,
    squares: Vec<Square>,
    best: Vec<usize>,
    bound: usize,
}

impl Search {
    fn new(whole: &AttackGraph, component: &[u32], budget: &Budget) -> Self {
        let mut by_columns = component.to_vec();
        by_columns.sort_by_key(|&vertex| whole.squares[vertex as usize].1);
        let orders = [component, &by_columns].map(|order| whole.induced(order));
        let graph = orders.iter().min_by_key(|graph| graph.room()[0]).expect("there are two");
        let row = |vertex| set(graph.len(), graph.neighbours(vertex).iter().map(|&v| v as usize));
        let bound = graph.room()[0] as usize;
        let best = local_search(graph, bound, budget);
        Self {
            attacks: (0..graph.len()).map(row).collect(),
            squares: graph.squares.clone(),
            best,
            bound,
        }
    }

    fn placement(&self) -> impl Iterator<Item = Square> {
        self.best.iter().map(|&vertex| self.squares[vertex])
    }

    fn settle(&mut self, budget: &Budget) -> Result<()> {
        self.extend(set(self.attacks.len(), 0..self.attacks.len()), &mut Vec::new(), budget)?;
        self.bound = self.best.len();
        Ok(())
    }

    fn extend(
        &mut self,
        mut free: Vec<u64>,
        placed: &mut Vec<usize>,
        budget: &Budget,
    ) -> Result<()> {
        budget.check()?;
        if placed.len() > self.best.len() {
            self.best.clone_from(placed);
        }
        for (vertex, cliques) in self.cover(&free).into_iter().rev() {
            if placed.len() + cliques <= self.best.len() || self.best.len() == self.bound {
                break;
            }
            free[vertex / 64] &= !(1 << (vertex % 64));
            let spared = free.iter().zip(&self.attacks[vertex]).map(|(free, hit)| free & !hit);
            placed.push(vertex);
            self.extend(spared.collect(), placed, budget)?;
            placed.pop();
        }
        Ok(())
    }

    /// The free vertices, each with the number of cliques that cover it and those before it.
    fn cover(&self, free: &[u64]) -> Vec<(usize, usize)> {
        let first = |set: &[u64]| {
            let word = set.iter().position(|&bits| bits != 0)?;
            Some(64 * word + set[word].trailing_zeros() as usize)
        };
        let (mut left, mut fitting) = (free.to_vec(), free.to_vec());
        let (mut covered, mut cliques) = (Vec::new(), 0);
        while first(&left).is_some() {
            cliques += 1;
            fitting.copy_from_slice(&left);
            while let Some(vertex) = first(&fitting) {
                left[vertex / 64] &= !(1 << (vertex % 64));
                fitting.iter_mut().zip(&self.attacks[vertex]).for_each(|(bits, hit)| *bits &= hit);
                covered.push((vertex, cliques));
            }
        }
        covered
    }
}

fn set(size: usize, members: impl Iterator<Item = usize>) -> Vec<u64> {
    let mut words = vec![0; size.div_ceil(64)];
    members.for_each(|member| words[member / 64] |= 1 << (member % 64));
    words
}

/// A placement found by putting pieces where they displace at most one other, and
/// now and then more.
fn local_search(graph: &AttackGraph, bound: usize, budget: &Budget) -> Vec<usize> {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let (mut taken, mut attackers) = (vec![false; graph.len()], vec![0i32; graph.len()]);
    let (mut size, mut best) = (0, Vec::new());
    for swap in 0..SWAPS_PER_VERTEX * graph.len() {
        // The search that follows reports a limit.
        if best.len() == bound || budget.check().is_err() {
            break;
        }
        let start = random.next_u32() as usize % graph.len();
        let with = |count| {
            (start..graph.len()).chain(0..start).find(|&v| !taken[v] && attackers[v] == count)
        };
        let Some(vertex) = with(0).or_else(|| with(if swap % 64 == 63 { 2 } else { 1 })) else {
            continue;
        };
        let neighbours = graph.neighbours(vertex).iter().map(|&other| other as usize);
        for flipped in neighbours.filter(|&other| taken[other]).chain([vertex]).collect::<Vec<_>>()
        {
            taken[flipped] ^= true;
            let change = if taken[flipped] { 1 } else { -1 };
            graph.neighbours(flipped).iter().for_each(|&other| attackers[other as usize] += change);
            size += change;
        }
        if size as usize > best.len() {
            best = (0..graph.len()).filter(|&vertex| taken[vertex]).collect();
        }
    }
    best
}
