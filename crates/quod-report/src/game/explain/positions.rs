//! Why a grid, a sum of heaps or tokens on a graph win or lose.

use quod::game::{
    Game, Grid, GridMove, HeapMove, Heaps, Method, TokenMove, Tokens, Verdict, Winner,
};
use quod::text::{plural, printable};
use quod::{Budget, Result, Solved};

use super::sequences::closed_form;
use super::{SHOWN, abridged, method, paragraphs};
use crate::game::Notation;

/// Indented lines, of which only the first few are shown.
fn table(lines: impl Iterator<Item = String>) -> String {
    let lines = abridged(lines, "\n  ");
    if lines.is_empty() { "  (none)".into() } else { format!("  {lines}") }
}

fn xor(parts: impl Iterator<Item = u64>, value: u64) -> String {
    let parts: Vec<u64> = parts.take(SHOWN + 1).collect();
    let sum = if parts.len() < 2 { String::new() } else { abridged(parts.iter(), " xor ") + " = " };
    let outcome = match value {
        0 => {
            "Every move makes it something else, which the opponent turns back to 0, so the second player wins."
        }
        _ => "That is not 0, so the first player wins by always moving to 0.",
    };
    format!("Their XOR is {sum}{value}. {outcome}")
}

fn searched<G: Notation>(game: &G, verdict: &Verdict<G::Move>) -> String {
    let play = if game.is_misere() {
        "The last move loses, so the XOR of values does not apply. "
    } else {
        ""
    };
    let ending = match (verdict.winner, &verdict.winning_move) {
        _ if game.moves().next().is_none() => "Here the first player has no move at all.".into(),
        (_, Some(chosen)) => {
            format!("Here the move {} leaves a position that loses.", game.write_move(chosen))
        }
        (Winner::Draw, _) => "Here neither player can force an end without losing.".into(),
        _ => "Here every move leaves a position that wins for the opponent.".to_owned(),
    };
    paragraphs([format!("{play}{}", method(Method::Search)), ending])
}

pub fn grid(grid: &Grid, solved: &Solved<Verdict<GridMove>>) -> String {
    let Some(value) = solved.answer.value else {
        return searched(grid, &solved.answer);
    };
    let modulus = grid.most_stones().map(|most| u128::from(most) + 1);
    let rule = match modulus {
        Some(modulus) => format!(
            "A move shifts fewer than {modulus} stones, and the reply can make that up to {modulus}, \
             so each odd cell counts modulo {modulus}:"
        ),
        None => "So each odd cell is a heap of nim:".into(),
    };
    let cells = grid.odd_cells().map(|((row, column), stones, remainder)| {
        let reduced = modulus.map(|_| format!(", remainder {remainder}")).unwrap_or_default();
        format!("cell {},{}: {}{reduced}", row + 1, column + 1, plural(stones, "stone"))
    });
    let reply = solved.answer.winning_move.and_then(|GridMove { from, to, stones }| {
        let (cell, held, now) = grid.odd_cells().find(|&(cell, ..)| cell == from || cell == to)?;
        Some(format!(
            "Moving {} {} cell {},{} leaves {} there. Its part of the XOR turns from {now} into {now} xor {value} = {}, which makes the XOR 0.",
            plural(stones, "stone"),
            if cell == from { "out of" } else { "into" },
            cell.0 + 1,
            cell.1 + 1,
            if cell == from { u128::from(held - stones) } else { u128::from(held) + u128::from(stones) },
            now ^ value
        ))
    });
    paragraphs([
        format!(
            "Only the cells at an odd distance from the top left corner matter: stones that leave \
             an even cell can be moved on at once, to another even cell. {rule}"
        ),
        table(cells),
        xor(grid.odd_cells().map(|(.., remainder)| remainder), value),
        reply.unwrap_or_default(),
    ])
}

pub fn heaps(heaps: &Heaps, solved: &Solved<Verdict<HeapMove>>, budget: &Budget) -> Result<String> {
    let verdict = &solved.answer;
    if Method::of(solved.method) == Method::Search {
        return Ok(searched(heaps, verdict));
    }
    let Some(value) = verdict.value.filter(|_| !heaps.rule().is_wythoff()) else {
        return Ok(without_values(heaps, verdict));
    };
    let source = match verdict.period {
        Some(period) => format!(
            "From heap {} on, the values are proven to repeat with period {}.",
            period.preperiod, period.length
        ),
        None if Method::of(solved.method) == Method::Formula => closed_form(heaps.rule()),
        None => method(Method::of(solved.method)),
    };
    let parts = (1..).zip(heaps.sizes()).zip(&verdict.parts).map(|((heap, &size), part)| {
        let like = verdict.period.map(|period| period.fold(size)).filter(|&like| like != size);
        let like = like.map(|like| format!(", like a heap of {like}")).unwrap_or_default();
        format!("heap {heap}: {}{like}, value {part}", plural(size, "stone"))
    });
    let mut reply = String::new();
    if let Some(chosen @ HeapMove { heap: Some(heap), .. }) = &verdict.winning_move {
        let own = verdict.parts[*heap];
        reply = format!(
            "The move {} turns the value {own} into {own} xor {value} = {}",
            heaps.write_move(chosen),
            own ^ value
        );
        // The values of the parts are only worth showing where they cost nothing to find again.
        if chosen.leaves.len() == 2 && chosen.leaves[1] <= 10_000 {
            let parts =
                Heaps::new(heaps.rule().clone(), &chosen.leaves[..])?.solve(budget)?.answer.parts;
            reply += &format!(": its parts have the values {}", abridged(parts.iter(), " and "));
        }
        reply += ".";
    }
    Ok(paragraphs([
        format!("A heap's value is the least one that no move from it reaches. {source}"),
        table(parts),
        xor(verdict.parts.iter().copied(), value),
        reply,
    ]))
}

/// Wythoff's game, and the misère games that have a closed form.
fn without_values(heaps: &Heaps, verdict: &Verdict<HeapMove>) -> String {
    let sizes = heaps.sizes();
    let law = if heaps.rule().is_wythoff() {
        let misere = if heaps.is_misere() {
            " In misère play (0, 1) and (2, 2) replace the first two."
        } else {
            ""
        };
        format!(
            "The pairs that lose are (⌊kφ⌋, ⌊kφ⌋ + k), where φ is the golden ratio: (0, 0), (1, 2), \
             (3, 5), (4, 7), and so on. Each heap and each difference occurs once among them, so no \
             move leads from one to another.{misere} These heaps differ by {}.",
            sizes[0].abs_diff(sizes[1])
        )
    } else if heaps.rule().to_string() == "nim" {
        format!(
            "In misère nim a position loses if some heap is above 1 and the XOR of the heaps is 0, \
             or if none is above 1 and the XOR is 1. Here the largest heap is {} and the XOR is {}.",
            sizes.iter().max().unwrap_or(&0),
            sizes.iter().fold(0, |xor, size| xor ^ size)
        )
    } else {
        format!(
            "Under this rule a single heap loses in misère play exactly when its value in normal play is 1. {}",
            closed_form(heaps.rule())
        )
    };
    let ending = match (verdict.winner, &verdict.winning_move) {
        (_, Some(chosen)) => format!(
            "This position does not lose, and the move {} leaves one that does.",
            heaps.write_move(chosen)
        ),
        (Winner::First, None) => "The first player has no move, and so wins.".into(),
        _ => "This position is one of those that lose.".into(),
    };
    paragraphs([law, ending])
}

pub fn tokens(
    game: &Tokens,
    solved: &Solved<Verdict<TokenMove>>,
    budget: &Budget,
) -> Result<String> {
    let verdict = &solved.answer;
    if Method::of(solved.method) == Method::Search {
        return Ok(searched(game, verdict));
    }
    let (graph, values) = (game.graph(), game.values(budget)?);
    let edges = graph.adjacency(budget)?;
    let show = |vertex: usize| values[vertex].map_or("infinite".into(), |value| value.to_string());
    let lines = game.tokens().iter().map(|&vertex| {
        let followers =
            abridged(edges.neighbours(vertex).iter().map(|&to| show(to as usize)), ", ");
        let followers = if followers.is_empty() {
            "it cannot move".into()
        } else {
            format!("it can move to values {followers}")
        };
        format!("token on {}: value {}; {followers}", printable(&graph.label(vertex)), show(vertex))
    });
    let finite = game.tokens().iter().filter_map(|&vertex| values[vertex]);
    let others = finite.clone().fold(0, |xor, value| xor ^ value);
    let outcome = match (
        verdict.value,
        game.tokens().len() - finite.clone().count(),
        verdict.winner,
    ) {
        (Some(value), ..) => xor(finite, value),
        (_, 1, Winner::First) => format!(
            "The other tokens have the XOR {others}, and the infinite one can move to that value."
        ),
        (_, 1, _) => format!(
            "The other tokens have the XOR {others}, and the infinite one cannot move to that value, so the game is drawn."
        ),
        _ => "One move cannot make two infinite tokens finite, so the game is drawn.".into(),
    };
    let cycles = if values.contains(&None) {
        " It is infinite if a move can dodge that value for good, round a cycle."
    } else {
        ""
    };
    let reply = verdict.winning_move.map(|chosen| {
        format!(
            "The move {} reaches the value {}, which makes the XOR 0.",
            game.write_move(&chosen),
            show(chosen.to)
        )
    });
    Ok(paragraphs([
        format!("A vertex's value is the least one that no move from it reaches.{cycles}"),
        table(lines),
        outcome,
        reply.unwrap_or_default(),
    ]))
}
