//! A small front end on the documented API: it counts placements by every method that applies.
//!
//! ```text
//! cargo run -p quod --example ask -- king 6 9
//! ```
//!
//! It shows progress and sets a deadline, and pressing Enter stops it.

use std::io;
use std::process::ExitCode;
use std::time::Duration;

use quod::place::{Problem, Question};
use quod::{Budget, ErrorKind, Progress};

fn main() -> ExitCode {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let request = match &words[..] {
        [piece, board, pieces] => pieces.parse().ok().map(|pieces| (piece, board, pieces)),
        _ => None,
    };
    let Some((piece, board, pieces)) = request else {
        eprintln!("usage: ask PIECE BOARD K");
        return ExitCode::from(2);
    };
    match cross_check(piece, board, pieces) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(if error.kind() == ErrorKind::Input { 2 } else { 3 })
        }
    }
}

fn cross_check(piece: &str, board: &str, pieces: u64) -> quod::Result<()> {
    let problem = Problem::new(piece.parse()?, board.parse()?);
    let budget = Budget::new()
        .with_progress(|Progress { done, total, .. }| eprint!("\r{done} of {total}\r"));
    stop_on_enter(budget.clone());

    let question = Question::Exactly(pieces);
    for method in problem.methods(question, &budget)? {
        let brief = budget.within(Duration::from_secs(10));
        match problem.clone().method(method)?.count(pieces, &brief) {
            Ok(solved) => println!("{method}: {}", solved.answer),
            Err(error) if error.kind() == ErrorKind::Limit => println!("{method}: {error}"),
            Err(error) => return Err(error),
        }
    }
    if let Some(placement) = problem.list(question, &budget)?.next().transpose()? {
        let verdict = problem.verify(&placement, &budget)?;
        println!("{placement:?} {}", verdict.map_or("is right".into(), |flaw| flaw.to_string()));
    }
    Ok(())
}

/// Clones of a budget share its cancellation.
fn stop_on_enter(budget: Budget) {
    std::thread::spawn(move || {
        if io::stdin().lines().next().is_some() {
            budget.cancel();
        }
    });
}
