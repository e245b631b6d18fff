//! The bound of a fractional cover by cliques, the dual of the linear relaxation.
//!
//! Give each clique a price y ≥ 0. An independent set has at most one vertex in a clique, so it
//! weighs at most Σy, plus whatever weight the prices of a vertex's cliques fall short of. Good
//! prices come from the primal-dual method of Chambolle and Pock, with Halpern's averaging and
//! restarts (Lu and Yang). They are rounded and summed as integers, so the bound is exact however
//! far the method got.

use super::Sparse;
use super::cliques::Cliques;
use crate::{Meter, Result};

/// Prices are summed in these parts of a unit of weight.
const SCALE: i64 = 1 << 16;
const FIRST_STAGE: usize = 24;
const LONGEST_STAGE: usize = 400;

pub(super) struct Relaxation {
    /// The sum of the prices and shortfalls, and for each vertex how far prices exceed its weight.
    total: i128,
    surplus: Vec<i64>,
    /// How much of each vertex a best fractional set takes, roughly.
    pub(super) shares: Vec<f32>,
}

impl Relaxation {
    /// No independent set is heavier.
    pub(super) fn bound(&self) -> i64 {
        (self.total / i128::from(SCALE)) as i64
    }

    /// Whether every set that holds `vertex` weighs `floor` at most.
    pub(super) fn excludes(&self, vertex: u32, floor: i64) -> bool {
        self.total - i128::from(self.surplus[vertex as usize])
            < i128::from(floor + 1) * i128::from(SCALE)
    }
}

/// Shares of the vertices, and prices of the cliques in units of the greatest weight.
#[derive(Clone)]
struct Point {
    shares: Vec<f32>,
    prices: Vec<f32>,
}

struct Program<'a> {
    graph: &'a Sparse,
    cliques: &'a Cliques,
    unit: f64,
    weights: Vec<f32>,
    step_sizes: Vec<f32>,
}

/// The graph must be unchanged since it was made. Stops at a bound of `floor`, once no better
/// whole bound can come, or after about `steps` steps.
pub(super) fn relax(
    graph: &Sparse,
    cliques: &Cliques,
    floor: i64,
    steps: u64,
    meter: &mut Meter<'_>,
) -> Result<Relaxation> {
    let program = Program::new(graph, cliques);
    let mut point = Point { shares: vec![0.0; graph.vertices()], prices: vec![0.0; cliques.len()] };
    let (end, mut length) = (meter.spent() + steps, FIRST_STAGE);
    let mut best = program.certify(&point);
    loop {
        point = program.stage(&point, length, meter)?;
        let found = program.certify(&point);
        if found.total <= best.total {
            best = found;
        }
        let bound = best.total as f64 / SCALE as f64;
        let reached = program.feasible_weight(&point.shares);
        let is_settled = reached >= bound.floor() || bound - reached < 0.02;
        // Far above the floor, a rough bound serves as well as a fine one.
        let is_hopeless = reached - (floor + 1) as f64 > 2.0 * (bound - reached);
        if best.bound() <= floor || is_settled || is_hopeless || meter.spent() >= end {
            return Ok(best);
        }
        length = (length * 5 / 4).min(LONGEST_STAGE);
    }
}

impl<'a> Program<'a> {
    fn new(graph: &'a Sparse, cliques: &'a Cliques) -> Self {
        let weights = || (0..graph.vertices() as u32).map(|vertex| graph.weight(vertex));
        let unit = f64::from(weights().max().unwrap_or(1));
        let mut memberships = vec![0u32; graph.vertices()];
        cliques.iter().flatten().for_each(|&member| memberships[member as usize] += 1);
        Self {
            graph,
            cliques,
            unit,
            weights: weights().map(|weight| (f64::from(weight) / unit) as f32).collect(),
            step_sizes: memberships.iter().map(|&count| 1.0 / count.max(1) as f32).collect(),
        }
    }

    /// Takes `length` steps, each reflected and then pulled towards `anchor`.
    fn stage(&self, anchor: &Point, length: usize, meter: &mut Meter<'_>) -> Result<Point> {
        let (mut point, mut stepped) = (anchor.clone(), anchor.clone());
        let mut paid = vec![0.0; self.weights.len()];
        let mut reflected = paid.clone();
        for (clique, price) in self.cliques.iter().zip(&point.prices) {
            clique.iter().for_each(|&member| paid[member as usize] += price);
        }
        for step in 0..length {
            let pull = 1.0 / (step + 2) as f32;
            for vertex in 0..self.weights.len() {
                let (share, profit) = (point.shares[vertex], self.weights[vertex] - paid[vertex]);
                stepped.shares[vertex] = (share + self.step_sizes[vertex] * profit).clamp(0.0, 1.0);
                reflected[vertex] = 2.0 * stepped.shares[vertex] - share;
                point.shares[vertex] =
                    reflected[vertex] + pull * (anchor.shares[vertex] - reflected[vertex]);
            }
            paid.fill(0.0);
            for (index, clique) in self.cliques.iter().enumerate() {
                let load: f32 = clique.iter().map(|&member| reflected[member as usize]).sum();
                let price = point.prices[index];
                stepped.prices[index] = (price + (load - 1.0) / clique.len() as f32).max(0.0);
                let beyond = 2.0 * stepped.prices[index] - price;
                point.prices[index] = beyond + pull * (anchor.prices[index] - beyond);
                clique.iter().for_each(|&member| paid[member as usize] += point.prices[index]);
            }
            meter.spend(self.cliques.entries() + self.weights.len())?;
        }
        Ok(stepped)
    }

    /// The weight of the shares, once each is cut down to fit its fullest clique.
    fn feasible_weight(&self, shares: &[f32]) -> f64 {
        let mut fullest = vec![1.0f32; shares.len()];
        for clique in self.cliques.iter() {
            let load = clique.iter().map(|&member| shares[member as usize]).sum();
            clique
                .iter()
                .for_each(|&member| fullest[member as usize] = fullest[member as usize].max(load));
        }
        let weight =
            |vertex: usize| f64::from(self.weights[vertex] * shares[vertex] / fullest[vertex]);
        self.unit * (0..shares.len()).map(weight).sum::<f64>()
    }

    fn certify(&self, point: &Point) -> Relaxation {
        let weight = |vertex| SCALE * i64::from(self.graph.weight(vertex));
        let mut surplus: Vec<i64> =
            (0..self.weights.len() as u32).map(|vertex| -weight(vertex)).collect();
        let mut total = 0;
        for (clique, &price) in self.cliques.iter().zip(&point.prices) {
            let price = (f64::from(price.clamp(0.0, 1.0)) * self.unit * SCALE as f64) as i64;
            total += i128::from(price);
            for &member in clique {
                surplus[member as usize] = surplus[member as usize].saturating_add(price);
            }
        }
        for surplus in surplus.iter_mut().filter(|surplus| **surplus < 0) {
            total -= i128::from(std::mem::take(surplus));
        }
        Relaxation { total, surplus, shares: point.shares.clone() }
    }
}
