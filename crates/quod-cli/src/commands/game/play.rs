//! `--play`: a game against the user, with moves on standard input.

use std::io::{self, BufRead, IsTerminal, Read};
use std::path::Path;

use quod::Budget;
use quod::game::Winner;
use quod::text::printable;
use quod_report::game::{Notation, best_move};
use quod_report::prose;

use super::arguments::Manner;
use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::output::print;

const LONGEST_LINE: u64 = 1 << 16;

pub fn keep_input_free(manner: &Manner, file: &Path) -> Result {
    if manner.play && file.as_os_str() == "-" {
        return Err(Failure::usage(
            "--play reads your moves from standard input; put the game in a file",
        ));
    }
    Ok(())
}

pub fn run<G: Notation>(
    mut game: G,
    manner: &Manner,
    budget: &Budget,
    context: &Context,
) -> Result {
    context.no_picture("a game in play")?;
    if context.options.json || context.options.explain {
        return Err(Failure::usage("--play is a dialogue; leave out --json and --explain"));
    }
    // A game that is out of reach is refused before it begins.
    game.solve(budget)?;
    let goal = if game.is_misere() { "loses" } else { "wins" };
    let say = |line: String| print(context, line + "\n");
    say(format!(
        "The last move {goal}. To move, {}; or type `hint`, `undo`, `help` or `quit`.",
        game.instructions()
    ))?;
    let mut users_turn = !manner.second;
    // The positions from which the user has moved.
    let mut earlier = Vec::new();
    while game.moves().next().is_some() {
        if users_turn {
            say(game.write_position())?;
            match users_move(&game, &mut earlier, budget, context)? {
                Reply::Move(after) => earlier.push(std::mem::replace(&mut game, after)),
                Reply::Undo(before) => {
                    game = before;
                    continue;
                }
                Reply::Quit => return say("The game is left unfinished.".into()),
            }
        } else if let Some(chosen) = best_move(&game, budget)? {
            say(format!("quod plays {}", game.write_move(&chosen)))?;
            game = game.play(&chosen)?;
        }
        users_turn = !users_turn;
    }
    let stuck = if users_turn { "You have" } else { "quod has" };
    let ending = if users_turn == game.is_misere() { "you win" } else { "quod wins" };
    say(format!("{stuck} no move: {ending}."))
}

enum Reply<G> {
    /// With the position after it.
    Move(G),
    /// With the position before the user's last move.
    Undo(G),
    Quit,
}

/// Asks until the reply changes something.
fn users_move<G: Notation>(
    game: &G,
    earlier: &mut Vec<G>,
    budget: &Budget,
    context: &Context,
) -> Result<Reply<G>> {
    loop {
        print(context, "your move: ")?;
        let mut line = Vec::new();
        let length = (io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut line))
            .map_err(|error| Failure::usage(format!("cannot read your move: {error}")))?;
        if length as u64 == LONGEST_LINE {
            return Err(Failure::usage("this line is too long to be a move"));
        }
        let line = String::from_utf8_lossy(&line);
        let line = line.trim();
        // A terminal has shown the line already.
        if length == 0 || !io::stdin().is_terminal() {
            print(context, printable(line) + "\n")?;
        }
        let reply = match line.to_lowercase().as_str() {
            "quit" | "q" | "exit" => return Ok(Reply::Quit),
            "" if length == 0 => return Ok(Reply::Quit),
            "undo" => match earlier.pop() {
                Some(before) => return Ok(Reply::Undo(before)),
                None => "You have made no move yet.".into(),
            },
            "help" | "?" => help(game),
            "hint" => hint(game, budget)?,
            _ => match game.read_move(line).and_then(|chosen| game.play(&chosen)) {
                Ok(after) => return Ok(Reply::Move(after)),
                Err(error) => format!("That is no legal move: {error}."),
            },
        };
        print(context, reply + "\n")?;
    }
}

fn help(game: &impl Notation) -> String {
    let words = "`hint` names a best move, `undo` takes back your last move and quod's reply, and `quit` ends the game.";
    prose::wrap(&format!("{}\nTo move, {}. {words}", game.rules(), game.instructions()))
        .trim_end()
        .into()
}

fn hint<G: Notation>(game: &G, budget: &Budget) -> Result<String> {
    Ok(match (game.solve(budget)?.answer.winner, best_move(game, budget)?) {
        (Winner::First, Some(chosen)) => format!("This wins: {}", game.write_move(&chosen)),
        (Winner::Draw, Some(chosen)) => {
            format!("This keeps the draw: {}", game.write_move(&chosen))
        }
        _ => "Every move loses against the best play.".into(),
    })
}
