//! The transfer sweep: square by square, with the pieces on a window of recent squares as state.
//!
//! It applies where some order keeps every attack within 63 squares: leapers on boards with one
//! short side, and riders on small or walled ones. A pass costs about a nanosecond for each state
//! and word of its value. Independent components follow each other, each with its own window.
//! On a torus the first rows are filled in beforehand, one task for each filling up to symmetry.

mod audit;
mod band;
mod blocked;
mod mirror;
mod pass;
mod states;
mod values;

use std::ops::Range;

use super::job::{Cost, Job, Method};
use super::order;
use super::tally::{Tally, Want};
use crate::board::graph::AttackGraph;
use crate::{Budget, Checkpoint, Result};
use band::Band;
use pass::Pass;
use states::States;
use values::{LIMB_BITS, Layout};

const MAX_WINDOW: usize = 63;
/// Threads pay once a sweep is this long.
const WORTH_THREADS_NANOS: f64 = 3e6;
/// Riders have few passes over many states, so a state's fresh memory and its search for its
/// mirror image outweigh the passes.
const NANOS_PER_RIDER_STATE: f64 = 100.0;
const WORDS_PER_REPORT: usize = 1 << 18;

pub(crate) struct Sweep;

impl Method for Sweep {
    fn name(&self) -> &'static str {
        "sweep"
    }

    fn estimate(&self, job: &Job<'_>) -> Option<Cost> {
        Some(Route::best(job)?.cost)
    }

    fn run(&self, job: &Job<'_>, budget: &Budget) -> Result<Tally> {
        let route = Route::best(job).expect("the estimate found a route");
        if let Some(band) = &route.band {
            return band.run(job, &route, budget);
        }
        let threads = if job.nanos < WORTH_THREADS_NANOS { 1 } else { budget.threads() };
        let work = || sweep(&route.graph, job, Some(threads), budget);
        let tally = if threads > 1 { budget.parallel(work) } else { work() }?;
        Ok(if let Want::Exactly(_) = job.want { tally.narrow(job.want) } else { tally })
    }

    fn explain(&self, job: &Job<'_>) -> String {
        let route = Route::best(job).expect("the estimate found a route");
        let split = match &route.band {
            Some(band) => format!(
                "The torus is cut open along {} squares; each way to fill those, up to symmetry, \
                 is a task of its own.",
                band.len()
            ),
            None if mirror::middle(&route.graph, &order::last_neighbours(&route.graph))
                .is_some() =>
            {
                "The second half of the board mirrors the first, so the sweep stops in the middle. \
                 The threads share the patterns of each step."
                    .into()
            }
            None => "The threads share the patterns of each step.".into(),
        };
        format!(
            "A sweep takes the {} squares in turn. No attack spans more than {} of them, so the \
             pieces on those decide what may follow. It keeps one tally for each pattern there, \
             about {:.0} at a time. {split}",
            route.graph.len(),
            route.window,
            route.states
        )
    }

    fn survey_nanos(&self, job: &Job<'_>) -> f64 {
        job.graph_nanos()
    }

    fn takes_any_board(&self) -> bool {
        true
    }
}

/// An order of the squares, with its forecast.
struct Route {
    /// The swept vertices, in order.
    graph: AttackGraph,
    /// Their numbers in the job's graph.
    order: Vec<u32>,
    band: Option<Band>,
    window: usize,
    states: f64,
    cost: Cost,
}

impl Route {
    fn best(job: &Job<'_>) -> Option<Self> {
        let graph = (!order::is_too_wide(job)).then(|| job.graph())??;
        if (0..graph.len()).any(|vertex| graph.neighbours(vertex).len() > 2 * MAX_WINDOW) {
            return None;
        }
        let cheapest = |routes: &mut dyn Iterator<Item = Self>| {
            routes.min_by(|one, other| one.cost.nanos.total_cmp(&other.cost.nanos))
        };
        let over = |keep: &dyn Fn(u32) -> bool| {
            let orders = order::candidates(graph, job.board, keep);
            cheapest(&mut orders.into_iter().filter_map(|order| Self::new(job, graph, order)))
        };
        let cut = Band::new(job, graph).and_then(|band| {
            let rest = over(&|vertex| !band.contains(vertex))?;
            Some(Self { cost: band.cost(job, graph, rest.cost), band: Some(band), ..rest })
        });
        // Only a cut board can be shared, and it never needs more memory.
        cut.or_else(|| over(&|_| true))
    }

    fn new(job: &Job<'_>, whole: &AttackGraph, order: Vec<u32>) -> Option<Self> {
        let window = order::window(whole, &order, MAX_WINDOW)?;
        let graph = whole.induced(&order);
        let (last, room, cap) = (order::last_neighbours(&graph), graph.room(), job.want.cap());
        let layout = Layout::new(job.want, job.modulus);
        let (mut nanos, mut bytes, mut most_states, mut bits) = (0.0, 0.0f64, 1.0f64, 0.0);
        let length = mirror::middle(&graph, &last).map_or(graph.len(), |middle| middle.end);
        let rides = !job.piece.rides().is_empty();
        for (at, passes) in order::samples(length) {
            let oldest = (at.saturating_sub(window)..at).find(|&old| last[old] >= at).unwrap_or(at);
            let squares: Vec<u32> = (oldest as u32..=at as u32).collect();
            let mut states = order::placements(&graph, &squares[1..], cap);
            if rides {
                states = states.max(order::dived_placements(&graph, &squares[1..], cap));
            }
            bits += passes * order::placements(&graph, &squares, u64::MAX).log2()
                / squares.len() as f64;
            let pieces = cap.min(room[0] - room[at]) as f64;
            let needed = bits.min(pieces * (3.0 * (at + 1) as f64 / pieces.max(1.0)).log2());
            let limbs = match (job.want, job.modulus) {
                (Want::Most, _) | (_, Some(_)) => 1.0,
                (Want::Max, _) => 2.0 + (needed / (4 * LIMB_BITS) as f64).floor(),
                _ => 1.0 + (needed / LIMB_BITS as f64).floor(),
            };
            let words = limbs * if layout.is_table() { pieces + 1.0 } else { 1.0 };
            nanos += passes * (250.0 + states * (1.5 + 0.4 * words));
            bytes = bytes.max(20.0 * states * (1.0 + words));
            most_states = most_states.max(states);
        }
        nanos += if rides { NANOS_PER_RIDER_STATE * most_states } else { 0.0 };
        let cost = Cost { saves: true, ..Cost::new(nanos, bytes) };
        Some(Self { graph, order, band: None, window, states: most_states, cost })
    }
}

/// A square leaves the window once it is the oldest and all its neighbours have entered.
/// The passes end with the vertices of `kept` as the window.
fn passes(graph: &AttackGraph, mut last: Vec<usize>, kept: Range<usize>, cap: u64) -> Vec<Pass> {
    last[kept.clone()].fill(usize::MAX);
    let (mut passes, mut oldest) = (Vec::new(), 0);
    for vertex in 0..kept.end {
        let earlier = graph.neighbours(vertex).iter().take_while(|&&other| other < vertex as u32);
        let attackers = earlier.fold(0, |mask, &other| mask | 1 << (other as usize - oldest));
        let drops = oldest < vertex && last[oldest] <= vertex;
        oldest += usize::from(drops);
        passes.push(Pass { drops: drops.into(), bit: 1 << (vertex - oldest), attackers, cap });
        while oldest <= vertex && last[oldest] <= vertex {
            passes.push(Pass { drops: 1, bit: 0, attackers: 0, cap: u64::MAX });
            oldest += 1;
        }
    }
    passes
}

/// Sweeps a graph in its own order; a count of exactly K comes back as a table right at K.
/// A sweep that is given `threads` is the whole job, and so reports progress.
fn sweep(
    graph: &AttackGraph,
    job: &Job<'_>,
    threads: Option<usize>,
    budget: &Budget,
) -> Result<Tally> {
    let (layout, last) = (Layout::new(job.want, job.modulus), order::last_neighbours(graph));
    let middle = mirror::middle(graph, &last);
    let kept = middle.clone().unwrap_or(graph.len()..graph.len());
    let passes = passes(graph, last, kept, job.want.cap());
    let (mut done, mut states) = match job.resume() {
        Some(saved) => States::decode(layout, saved)
            .filter(|(done, states)| {
                let done = passes.get(..*done);
                done.is_some_and(|done| audit::is_reachable(states, graph, done, job.want.cap()))
            })
            .ok_or_else(Checkpoint::damaged)?,
        None => (0, States::new(layout)),
    };
    let mut unreported = 0;
    let mut passes_at_once = 1;
    while done < passes.len() {
        unreported += passes_at_once * (states.words() + 256);
        let report = match threads {
            _ if unreported < WORDS_PER_REPORT => Ok(()),
            Some(_) => budget.advance(done as u64, passes.len() as u64),
            None => budget.check(),
        };
        unreported %= WORDS_PER_REPORT;
        // A pass that fails leaves the states as they were.
        let outcome = report
            .and_then(|()| states.advance_some(&passes[done..], threads.unwrap_or(1), budget));
        passes_at_once = *outcome.as_ref().unwrap_or(&0);
        done += passes_at_once;
        job.save(outcome.is_err(), || states.encode(done))?;
        outcome?;
    }
    match middle {
        Some(middle) => mirror::meet(&states, middle.len(), threads.unwrap_or(1), budget),
        None => Ok(states.tally()),
    }
}
