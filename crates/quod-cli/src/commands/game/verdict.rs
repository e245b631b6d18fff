//! Prints who wins a position, and by which moves.

use quod::game::Winner;
use quod::{Budget, Error};
use serde_json::Value;

use super::notation::Notation;
use super::{Manner, play};
use crate::context::Context;
use crate::failure::Result;
use crate::report::Report;
use crate::stream::Stream;

/// One JSON object has to be held in memory, while text streams.
const MAX_JSON_MOVES: usize = 1_000_000;
const MOVES_PER_CHECK: usize = 1 << 10;

pub fn run(game: impl Notation, manner: &Manner, budget: &Budget, context: &Context) -> Result {
    if manner.play {
        return play::run(game, manner, budget, context);
    }
    let solved = game.solve(budget)?;
    let verdict = &solved.answer;
    context.draw(|| game.picture(verdict, budget))?;
    let explanation = || Ok(game.explain(&solved, &context.budget)?);
    let mut report = Report::new(context, verdict.winner, solved.method);
    if let Some(value) = verdict.value {
        report = report.detail("value", value, value);
    }
    let streams = manner.all_moves && !context.options.json;
    if let Some(chosen) = verdict.winning_move.as_ref().filter(|_| !streams) {
        report = report.detail("move", game.write_move(chosen), game.move_json(chosen));
    }
    if manner.all_moves {
        let winning = (verdict.winner == Winner::First).then(|| game.winning_moves(budget));
        let mut winning = winning.transpose()?.into_iter().flatten();
        if streams {
            report.finish()?;
            let mut stream = Stream::list(context);
            let outcome = winning.try_for_each(|chosen| {
                let line = format!("move: {}", game.write_move(&chosen?));
                stream.row(|text| text.push_str(&line), || Value::Null)
            });
            stream.finish_list(outcome)?;
            report = Report::empty(context);
        } else {
            let moves = winning.map(|chosen| Ok(game.move_json(&chosen?)));
            let moves = json_items(moves, budget)?;
            let after = Report::empty(context).explain(explanation)?;
            return report.finish_around_list("moves", &moves, after);
        }
    }
    report.explain(explanation)?.finish()
}

/// The items of a JSON list as text, which takes a thirtieth of the memory of their trees.
fn json_items(
    moves: impl Iterator<Item = quod::Result<Value>>,
    budget: &Budget,
) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    for (count, chosen) in moves.enumerate() {
        if count == MAX_JSON_MOVES {
            let message =
                format!("more than {MAX_JSON_MOVES} moves win; leave out --json to stream them");
            return Err(Error::limit(message).into());
        }
        if count % MOVES_PER_CHECK == 0 {
            budget.reserve(text.len() as f64, "this list of moves").and(budget.check())?;
        }
        if count > 0 {
            text.push(b',');
        }
        serde_json::to_writer(&mut text, &chosen?).expect("a value can be written to memory");
    }
    Ok(text)
}
