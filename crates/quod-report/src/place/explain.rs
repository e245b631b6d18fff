//! The reasoning behind a count, in this input's own numbers.

use std::fmt::Display;

use quod::place::{Answer, Board, Formula, Piece, Problem, Question, Square};
use quod::text::plural;
use quod::{Budget, Count, Result};

use crate::prose::modulus_note;

/// The numbers of larger boards do not fit on a screen.
const MAX_WORKED_SIDE: u64 = 12;

/// `method` is the one that gave the answer.
pub fn count(
    problem: &Problem,
    question: Question,
    method: &str,
    budget: &Budget,
) -> Result<String> {
    // Which method finds the size can depend on how a first try went.
    let is_size = matches!(question, Question::Most | Question::Least);
    let may_vary = is_size || (problem.is_dominating() && !problem.is_distinct());
    let used = may_vary.then(|| problem.clone().method(method).ok()).flatten();
    let problem = used.as_ref().unwrap_or(problem);
    let side = problem.board().rows();
    let lesson = (is_plain_bishops(problem) && side > 1).then(|| diagonals(side, question, budget));
    let reasoning = match lesson.transpose()? {
        // The lesson is that very method.
        Some(lesson) if method == "recurrence" => lesson,
        lesson => lesson.unwrap_or_default() + &problem.explain(question, budget)? + "\n",
    };
    Ok(reasoning + &modulus_note(problem.modulus().filter(|_| !is_size)))
}

pub fn formula(formula: &Formula, pieces: u64) -> String {
    let degree = 2 * pieces;
    format!(
        "From a proven size on, the count is a polynomial in n of degree at most {degree}; for \
         bishops, one for even and one for odd n. So {} exact counts fix each polynomial. The \
         smaller boards were then counted one by one, and agree down to n = {}.",
        degree + 1,
        formula.holds_from()
    )
}

/// `method` proved the number of pieces if that was asked, and otherwise searched.
pub fn found(
    problem: &Problem,
    question: Question,
    placement: Option<&[Square]>,
    method: &str,
    budget: &Budget,
) -> Result<String> {
    let size = match question {
        Question::Least | Question::Min => count(problem, Question::Least, method, budget)?,
        _ => String::new(),
    };
    Ok(size
        + &match placement {
            Some(placement) => format!(
                "A search found this one, and it was checked. {}",
                checked(problem, placement.len())
            ),
            None => format!("The method `{method}` has ruled out every placement."),
        })
}

pub fn checked(problem: &Problem, pieces: usize) -> String {
    let (found, piece) = (plural(pieces, "piece"), problem.piece());
    format!("The placement has {found}. The moves of the {piece} are replayed from each.")
}

/// Bishops on a square, with no option but a modulus.
fn is_plain_bishops(problem: &Problem) -> bool {
    let board = problem.board();
    *problem.piece() == Piece::bishop()
        && !problem.is_dominating()
        && !problem.is_distinct()
        && problem.required().is_empty()
        && Board::square(board.rows()).is_ok_and(|square| square == *board)
}

fn joined(values: impl IntoIterator<Item = impl Display>) -> String {
    values.into_iter().map(|value| value.to_string()).collect::<Vec<_>>().join(", ")
}

/// Each colour's diagonals and counts, and how the colours combine.
fn diagonals(side: u64, question: Question, budget: &Budget) -> Result<String> {
    let mut text = String::from(
        "Bishops on different colours never meet, so each colour is counted alone. Take its \
         diagonals from short to long: with j bishops down, one of length L offers L - j squares.\n",
    );
    if side > MAX_WORKED_SIDE {
        let (odd, even) = (side - 1 + side % 2, side - side % 2);
        text += &format!(
            "  One colour has diagonals of 1, 1, 3, 3, … up to {odd} squares, the other of 2, 2, \
             4, 4, … up to {even}.\n"
        );
        return Ok(text);
    }
    let mut colours: Vec<Vec<u128>> = Vec::new();
    for (name, shortest) in [("One colour", 1), ("The other", 2)] {
        let twice = (shortest..=side).step_by(2).flat_map(|length| [length; 2]);
        let mut lengths: Vec<u64> = twice.collect();
        lengths.pop_if(|longest| *longest == side);
        let rooks = Problem::new("rook".parse()?, Board::ferrers(lengths.clone())?);
        let Answer::Table(counts) = rooks.answer(Question::Every, budget)?.answer else { continue };
        text += &format!("  {name} has diagonals of {} squares.\n", joined(lengths));
        text += &format!("    Ways for 0, 1, 2, … bishops: {}\n", joined(&counts));
        colours.push(counts.iter().filter_map(Count::to_u128).collect());
    }
    let (one, other) = (&colours[0], &colours[1]);
    let most = one.len() + other.len() - 2;
    let split = |pieces: usize| {
        let pairs = (pieces.saturating_sub(other.len() - 1)..one.len().min(pieces + 1))
            .map(|own| (one[own], other[pieces - own]));
        let terms: Vec<String> = pairs.clone().map(|(a, b)| format!("{a}×{b}")).collect();
        let sum: u128 = pairs.map(|(a, b)| a * b).sum();
        format!(
            "Split {} between the colours:\n  {} = {sum}",
            plural(pieces, "bishop"),
            terms.join(" + ")
        )
    };
    text += &match question {
        Question::Exactly(pieces) if pieces <= most as u64 => split(pieces as usize),
        Question::Max => split(most),
        Question::Every => {
            "For K bishops, sum the products of the ways for j and for K - j.".into()
        }
        Question::Total => {
            let [a, b] = [one, other].map(|counts| counts.iter().sum::<u128>());
            format!("Any placement of one colour goes with any of the other: {a}×{b} = {}", a * b)
        }
        _ => format!("The colours hold {} and {} bishops at most.", one.len() - 1, other.len() - 1),
    };
    Ok(text + "\n")
}
