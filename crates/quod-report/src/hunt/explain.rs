//! The reasoning behind a hunt, and where a target can be as a plan unfolds.
//!
//! Replays here have a budget of their own, since a search may have used up the time.

use quod::hunt::{BombMethod, BombPlan, Bombs, Rabbit, RabbitMethod, RabbitPlan, Refuge};
use quod::text::plural;
use quod::{Budget, Graph, Outcome, Result};

use super::labels;

/// Longer lists and replays are shown by their two ends.
const SHOWN_VERTICES: usize = 10;
const SHOWN_STEPS: usize = 16;
/// The most shots, and the most vertices, of a plan that is replayed.
const MOST_REPLAYED: usize = 3000;

fn listed(graph: &Graph, vertices: impl IntoIterator<Item = usize>) -> String {
    let vertices: Vec<usize> = vertices.into_iter().collect();
    let spaced = |part: &[usize]| labels::spaced(graph, part.iter().copied());
    match vertices.len() {
        0 => "none".into(),
        1..=SHOWN_VERTICES => spaced(&vertices),
        all => {
            format!("{} … {} ({all} in all)", spaced(&vertices[..4]), spaced(&vertices[all - 2..]))
        }
    }
}

fn is_shown(step: usize, steps: usize) -> bool {
    step < SHOWN_STEPS / 2 || step + SHOWN_STEPS / 2 >= steps
}

/// Adds the line for a step, or one ellipsis for all hidden steps.
fn show(text: &mut String, step: usize, steps: usize, line: impl FnOnce() -> String) {
    if is_shown(step, steps) {
        text.extend(["  ", &line(), "\n"]);
    } else if is_shown(step - 1, steps) {
        text.push_str("  …\n");
    }
}

/// Where targets can be after each group of bombs.
fn replay_bombs(hunt: &Bombs, passes: &[Vec<usize>]) -> Result<String> {
    let (graph, hits) = (hunt.graph(), hunt.hits_to_destroy());
    let mut text =
        String::from("Where a target can still be, by the fewest hits that it can have:\n");
    let (mut pass, mut dropped) = (0, 0);
    hunt.replay(&passes.concat(), &Budget::new(), |fewest| {
        dropped += 1;
        if dropped < passes[pass].len() {
            return;
        }
        show(&mut text, pass, passes.len(), || {
            let mut levels: Vec<u32> =
                fewest.iter().copied().filter(|&taken| taken < hits).collect();
            levels.sort_unstable();
            levels.dedup();
            let at = |&taken: &u32| {
                let places =
                    listed(graph, (0..fewest.len()).filter(|&vertex| fewest[vertex] == taken));
                format!(
                    "{} at {places}",
                    if taken == 0 { "unhit".into() } else { plural(taken, "hit") }
                )
            };
            let left = if levels.is_empty() {
                "nowhere".into()
            } else {
                levels.iter().map(at).collect::<Vec<_>>().join("; ")
            };
            format!("after bombing {}: {left}", listed(graph, passes[pass].iter().copied()))
        });
        (pass, dropped) = (pass + 1, 0);
    })?;
    Ok(text)
}

pub fn bombs(hunt: &Bombs, outcome: &Outcome<BombPlan>) -> Result<String> {
    let (graph, hits, plan) = (hunt.graph(), u64::from(hunt.hits_to_destroy()), outcome.best());
    let (n, bombs) = (graph.vertices(), plan.bombs());
    if hits == 1 {
        return Ok(format!(
            "One hit is enough, so no target ever moves. Each vertex takes one bomb: {bombs} in all.\n"
        ));
    }
    if n == 1 {
        return Ok(format!(
            "The target has nowhere to go, so its one vertex takes all {hits} bombs.\n"
        ));
    }
    let groups: Vec<Vec<usize>> = plan
        .passes()
        .take(3)
        .map(|pass| pass.iter().map(|&vertex| vertex as usize).collect())
        .collect();
    let (first, between, second) = (&groups[0], &groups[1], &groups[2]);
    let list = |group: &[usize]| listed(graph, group.iter().copied());
    let mut text = if hits == 2 {
        let cover = [&first[..], between].concat();
        format!(
            "Every vertex needs a bomb. On every edge one end needs a second, since a target can flee \
             from the end that is bombed later to the other. So the vertices bombed twice touch every \
             edge: they form a vertex cover. Bombing a cover, the rest, and the cover again is enough.\n  \
             the cover: {}\n  the rest: {}\n  bombs: {n} + {} = {bombs}\n",
            list(&cover),
            list(second),
            cover.len()
        )
    } else {
        format!(
            "A plan works exactly when every walk of {hits} vertices appears in it, in order. Some shortest \
             plan bombs two sets J and I in turn, neither with an edge inside it, and the rest X between.\n  \
             J, {} each: {}\n  I, {} each: {}\n  X, {} each: {}\n  bombs: {}×{} + {}×{} + {hits}×{} = {bombs}\n",
            plural(hits / 2 + 1, "bomb"),
            list(first),
            plural(hits.div_ceil(2), "bomb"),
            list(second),
            plural(hits, "bomb"),
            list(between),
            hits / 2 + 1,
            first.len(),
            hits.div_ceil(2),
            second.len(),
            between.len()
        )
    };
    text += &match outcome {
        Outcome::Unproven(stopped) => format!(
            "The search for a better choice was not finished. Covering the graph with cliques shows that \
             no plan has fewer than {} bombs.\n",
            stopped.lower
        ),
        Outcome::Proven(solved) => match BombMethod::of(solved.method) {
            BombMethod::ClosedForm if between.is_empty() => "No choice is better: a matching pairs every vertex of the smaller side with one of the other.\n",
            BombMethod::ClosedForm => "No choice is better: in this graph no larger set is free of edges.\n",
            BombMethod::Matching => "Vertices where a target can stay need every hit. The others form a bipartite graph, where a maximum matching, with weights if they differ, shows that no choice is better.\n",
            BombMethod::Branching => "Finding the best choice is NP-hard. Rules removed the easy vertices, and bounds and a search of what was left showed that no choice is better.\n",
        }.into(),
    };
    if bombs <= MOST_REPLAYED as u64 {
        let passes = plan.passes().filter(|pass| !pass.is_empty());
        let passes: Vec<Vec<usize>> =
            passes.map(|pass| pass.iter().map(|&vertex| vertex as usize).collect()).collect();
        text += &replay_bombs(hunt, &passes)?;
    } else if hits == 2 {
        text += "After the first pass no unhit target is in the cover. After the second, all that are left are hit and in the cover. The third destroys them.\n";
    }
    Ok(text)
}

const TOO_LONG: &str = "The plan was replayed step by step; it is too large to show here.\n";

pub fn checked_bombs(hunt: &Bombs, order: &[usize]) -> Result<String> {
    if order.len().max(hunt.graph().vertices()) > MOST_REPLAYED {
        return Ok(TOO_LONG.into());
    }
    replay_bombs(hunt, &order.iter().map(|&vertex| vec![vertex]).collect::<Vec<_>>())
}

pub fn checked_rounds(hunt: &Rabbit, rounds: &[Vec<usize>]) -> Result<String> {
    let graph = hunt.graph();
    if rounds.len().max(graph.vertices()) > MOST_REPLAYED {
        return Ok(TOO_LONG.into());
    }
    let (mut text, mut round) =
        (String::from("Where the rabbit can be after each round's shots:\n"), 0);
    hunt.replay(rounds, &Budget::new(), |survives| {
        show(&mut text, round, rounds.len(), || {
            let places = if survives.contains(&true) {
                listed(graph, (0..survives.len()).filter(|&vertex| survives[vertex]))
            } else {
                "nowhere".into()
            };
            format!(
                "round {}, shooting at {}: {places}",
                round + 1,
                listed(graph, rounds[round].iter().copied())
            )
        });
        round += 1;
    })?;
    Ok(text)
}

fn against_one(graph: &Graph, refuge: &Refuge) -> String {
    let label = |vertex| labels::spaced(graph, [vertex]);
    match *refuge {
        Refuge::Cycle([one, other]) => format!(
            "The edge from {} to {} lies on a cycle. There the rabbit always has two moves, and one hunter covers only one of them.\n",
            label(one),
            label(other)
        ),
        Refuge::Stays([one, other]) => format!(
            "The rabbit may stay at {} and at {}. On the way between them it always has two moves, and one hunter covers only one of them.\n",
            label(one),
            label(other)
        ),
        Refuge::Spider(centre) => format!(
            "Three branches of at least three steps leave {} (one may turn round at a loop). While one hunter clears a branch, the rabbit slips from a second into the third (Britnell and Wildon).\n",
            label(centre)
        ),
    }
}

const SEARCH: &str = "A search followed the sets of vertices that the hunters can clear, round by round, keeping only those that no other contains";
const SUBSETS: &str = "Tables over all sets of vertices were filled backwards from the last round, marking those where the rabbit can be finished off in time";
const SWEEP: &str = "The hunters push a front through the graph from a far vertex, so that the rabbit cannot get behind it, and back again if its steps can have the other parity";

pub fn rabbit(hunt: &Rabbit, outcome: &Outcome<Option<RabbitPlan>>) -> Result<String> {
    let method = RabbitMethod::of(outcome.method());
    let Some(plan) = outcome.best() else {
        return Ok(match (method, hunt.refuge(&Budget::new())?) {
            (RabbitMethod::Tree, Some(refuge)) => against_one(hunt.graph(), &refuge),
            (RabbitMethod::Search, _) => format!("{SEARCH}. It ran out of new sets before the graph was clear.\n"),
            (RabbitMethod::Subsets, _) => format!("{SUBSETS}. They stopped growing short of the whole graph.\n"),
            (RabbitMethod::Tree | RabbitMethod::Sweep, _) => "There are too few hunters. If in some part of the graph the rabbit always has d moves, it takes d of them. A grid takes half its shorter side plus one, and a cube the number that Bolkema and Groothuis proved.\n".into(),
        });
    };
    let rounds = plural(plan.rounds(), "round");
    let mut text = match (outcome, method) {
        (Outcome::Unproven(stopped), _) => format!(
            "{SWEEP}. That wins in {rounds}.\nNo plan has fewer than {}, and the lengths between were not settled.\n",
            stopped.lower
        ),
        (_, RabbitMethod::Tree) => format!(
            "The graph is a forest in which every vertex is within two steps of a longest path. The hunter \
             walks along that path, leaving out its ends and turning into each branch of depth two. A \
             rabbit in step with the hunter cannot get past. The same walk backwards catches a rabbit \
             that was out of step. No shot can be spared (Britnell and Wildon), which makes {rounds}.\n"
        ),
        (_, RabbitMethod::Search) => format!("{SEARCH}. No plan wins in fewer than {rounds}.\n"),
        (_, RabbitMethod::Subsets) => format!("{SUBSETS}. No plan wins in fewer than {rounds}.\n"),
        (_, RabbitMethod::Sweep) => format!(
            "{SWEEP}. Counting the shots that any plan needs shows that none wins in fewer than {rounds}.\n"
        ),
    };
    if hunt.hunter_count().is_none() && plan.hunters_lower() > 1 {
        text += &format!(
            "With {} the rabbit can escape for ever.\n",
            plural(plan.hunters_lower() - 1, "hunter")
        );
    }
    if plan.rounds().max(hunt.graph().vertices()) <= MOST_REPLAYED {
        text += &checked_rounds(hunt, &plan.shots().collect::<Vec<_>>())?;
    }
    Ok(text)
}
