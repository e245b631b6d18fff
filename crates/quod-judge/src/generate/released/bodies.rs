//! The cells of a body. Uniform noise nearly always has the same dull answer, so each kind of
//! body mixes it with shapes that have the other answers.

use std::collections::HashSet;

use quod::Result;

use crate::format::ListRules;
use crate::format::outline::{Body, Head, Outline};
use crate::generate::dice::Dice;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fill {
    /// The least values, the identity, a path.
    Low,
    /// The greatest values, the reversed identity, a star.
    High,
    Mixed,
}

/// A body for a head that the format admits. Free values stay within `reach` of their least.
pub(super) fn cells(
    format: &Outline,
    head: Head,
    fill: Fill,
    reach: u64,
    dice: &mut Dice,
) -> Result<Vec<u64>> {
    let shape = format.shape(head);
    let count = shape.cells() as usize;
    let (least, most) = format.cell_range(head);
    let near = |reach| (least, most.min(least.saturating_add(reach)));
    match format.body {
        Body::None => Ok(Vec::new()),
        Body::Grid { .. } | Body::List { rules: ListRules { is_distinct: false, .. }, .. } => {
            numbers(count, near(reach), fill, dice)
        }
        Body::List { rules, .. } => {
            let mut values = distinct(count, near(reach.max(2 * count as u64)), fill, dice)?;
            if rules.including.is_some() && !values.contains(&1) {
                values[dice.index(count)] = 1;
            }
            if rules.is_sorted {
                values.sort_unstable();
            }
            Ok(values)
        }
        Body::Permutation { .. } => permutation(count, fill, dice),
        Body::Strings { distinct: true, .. } => {
            distinct_strings(shape.rows as usize, shape.columns, fill, dice)
        }
        Body::Strings { .. } | Body::Board { .. } => bits(count, fill, dice),
        Body::Edges { vertices, first, .. } => {
            let edges = graph(head[vertices], shape.rows as usize, fill, dice)?;
            Ok(edges.into_iter().flatten().map(|vertex| vertex + first).collect())
        }
    }
}

fn numbers(
    count: usize,
    (least, most): (u64, u64),
    fill: Fill,
    dice: &mut Dice,
) -> Result<Vec<u64>> {
    let (least, most) = match fill {
        Fill::Low => (least, least),
        Fill::High => (most, most),
        Fill::Mixed if dice.one_in(4) => (least, dice.spread(least, most)),
        Fill::Mixed => (least, most),
    };
    let mut values = dice.many(count, |dice, _| dice.between(least, most))?;
    // In a sum of games equal parts cancel, so a palindrome tends to be a loss.
    if dice.one_in(3) {
        for index in 0..count / 2 {
            values[count - 1 - index] = values[index];
        }
    }
    Ok(values)
}

fn distinct(
    count: usize,
    (least, most): (u64, u64),
    fill: Fill,
    dice: &mut Dice,
) -> Result<Vec<u64>> {
    let span = count as u64 - 1;
    let most = match fill {
        Fill::Low => return dice.many(count, |_, index| least + index as u64),
        Fill::High => return dice.many(count, |_, index| most - index as u64),
        Fill::Mixed if dice.one_in(2) => dice.spread(least + span, most),
        Fill::Mixed => most,
    };
    // Floyd's sampling: one draw for each value, however full the range.
    let mut taken = HashSet::with_capacity(count);
    let mut values = dice.many(count, |dice, index| {
        let top = most - span + index as u64;
        let drawn = dice.between(least, top);
        let value = if taken.contains(&drawn) { top } else { drawn };
        taken.insert(value);
        value
    })?;
    dice.shuffle(&mut values)?;
    Ok(values)
}

fn permutation(count: usize, fill: Fill, dice: &mut Dice) -> Result<Vec<u64>> {
    let mut values = dice.many(count, |_, index| index as u64 + 1)?;
    match fill {
        Fill::Low => {}
        Fill::High => values.reverse(),
        Fill::Mixed => {
            let in_place = if dice.one_in(4) { 0 } else { dice.index(count + 1) };
            dice.shuffle(&mut values[in_place..])?;
        }
    }
    Ok(values)
}

fn bits(count: usize, fill: Fill, dice: &mut Dice) -> Result<Vec<u64>> {
    let rarity = if dice.one_in(2) { 2 } else { dice.between(3, 16) };
    let bit = |dice: &mut Dice| match fill {
        Fill::Low => false,
        Fill::High => true,
        Fill::Mixed => dice.one_in(rarity),
    };
    dice.many(count, |dice, _| bit(dice).into())
}

/// The strings differ in their last 63 characters at most. Counting up from all zeros, or down
/// from all ones, rules out the candidates that a solution tries first.
fn distinct_strings(count: usize, length: u64, fill: Fill, dice: &mut Dice) -> Result<Vec<u64>> {
    let tail = length.min(63);
    let style = match fill {
        Fill::Mixed => [Fill::Low, Fill::High, Fill::Mixed, Fill::Mixed][dice.index(4)],
        fixed => fixed,
    };
    let mut tails = distinct(count, (0, (1 << tail) - 1), style, dice)?;
    if fill == Fill::Mixed {
        dice.shuffle(&mut tails)?;
    }
    let mut cells = Vec::with_capacity(count * length as usize);
    for number in tails {
        dice.tick()?;
        cells.extend(bits((length - tail) as usize, style, dice)?);
        cells.extend((0..tail).rev().map(|bit| number >> bit & 1));
    }
    Ok(cells)
}

fn graph(vertices: u64, count: usize, fill: Fill, dice: &mut Dice) -> Result<Vec<[u64; 2]>> {
    let mut edges = tree(vertices, fill, dice)?;
    let mut taken = HashSet::with_capacity(edges.len());
    for &edge in &edges {
        dice.tick()?;
        taken.insert(edge);
    }
    let missing = count - edges.len();
    // Drawing at random would mostly meet taken pairs in a dense graph.
    if 4 * missing as u64 > vertices * vertices / 2 {
        let pairs = (0..vertices).flat_map(|high| (0..high).map(move |low| [low, high]));
        let mut free = Vec::new();
        for pair in pairs.filter(|pair| !taken.contains(pair)) {
            dice.tick()?;
            free.push(pair);
        }
        dice.shuffle(&mut free)?;
        edges.extend(&free[..missing]);
    }
    while edges.len() < count {
        dice.tick()?;
        let high = dice.between(1, vertices - 1);
        let pair = [dice.between(0, high - 1), high];
        if taken.insert(pair) {
            edges.push(pair);
        }
    }
    if fill == Fill::Mixed {
        let mut labels: Vec<u64> = (0..vertices).collect();
        dice.shuffle(&mut labels)?;
        dice.shuffle(&mut edges)?;
        for edge in &mut edges {
            *edge = edge.map(|vertex| labels[vertex as usize]);
            dice.shuffle(edge)?;
        }
    }
    Ok(edges)
}

/// A path with branches. One hunter wins when they are at most two deep, and seldom otherwise.
fn tree(vertices: u64, fill: Fill, dice: &mut Dice) -> Result<Vec<[u64; 2]>> {
    let (spine, deepest) = match fill {
        Fill::Low => (vertices, 1),
        Fill::High => (1, 1),
        Fill::Mixed => (dice.between(1, vertices), [1, 2, 2, 3, u64::MAX][dice.index(5)]),
    };
    let mut edges: Vec<[u64; 2]> = (1..spine).map(|vertex| [vertex - 1, vertex]).collect();
    let mut hosts: Vec<(u64, u64)> = (0..spine).map(|vertex| (vertex, 0)).collect();
    for vertex in spine..vertices {
        dice.tick()?;
        let (host, depth) =
            hosts[if dice.one_in(3) { hosts.len() - 1 } else { dice.index(hosts.len()) }];
        edges.push([host, vertex]);
        if depth + 1 < deepest {
            hosts.push((vertex, depth + 1));
        }
    }
    Ok(edges)
}
