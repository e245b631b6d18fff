//! One or two pieces on a plain rectangle of any size: all pairs, less those that attack.
//!
//! A move of (a, b) fits in (R − a)(C − b) places, and the sum over a rider's multiples has a
//! closed form. It applies unless two of the piece's rides share a direction.

use dashu_int::{IBig, UBig};

use crate::board::piece::{Vector, legs};
use crate::count::job::{Cost, Job, Method};
use crate::count::tally::Tally;
use crate::{Budget, Result};

pub(crate) struct Pairs;

fn parallel(one: Vector, other: Vector) -> bool {
    one.0 * other.1 == one.1 * other.0
}

/// The pairs of squares that 1 to `times` steps of this move join.
fn joined(job: &Job<'_>, (down, across): Vector, times: u64) -> IBig {
    let (rows, columns) = (job.board.rows(), job.board.columns());
    let (down, across) = (down.unsigned_abs(), across.unsigned_abs());
    let fit = |side: u64, leg: u64| (side - 1).checked_div(leg).unwrap_or(u64::MAX);
    let m = IBig::from(times.min(fit(rows, down)).min(fit(columns, across)));
    let sum = &m * (&m + 1) / 2;
    let squares = &sum * (2 * &m + 1) / 3;
    let mixed = IBig::from(rows) * across + IBig::from(columns) * down;
    m * rows * columns - sum * mixed + squares * down * across
}

fn attacking(job: &Job<'_>) -> IBig {
    let rides = job.piece.rides();
    let ridden = |leap: Vector| {
        rides.iter().any(|&ride| parallel(ride, leap) && legs(leap).1.is_multiple_of(legs(ride).1))
    };
    let leaps = job.piece.leaps().iter().filter(|&&leap| !ridden(leap)).map(|&leap| (leap, 1));
    let moves = leaps.chain(rides.iter().map(|&ride| (ride, u64::MAX)));
    moves.map(|(step, times)| joined(job, step, times)).sum()
}

impl Method for Pairs {
    fn name(&self) -> &'static str {
        "pairs"
    }

    fn estimate(&self, job: &Job<'_>) -> Option<Cost> {
        let rides = job.piece.rides();
        let apart = || (0..rides.len()).all(|i| (0..i).all(|j| !parallel(rides[i], rides[j])));
        let applies =
            job.want.cap() < 2 || (job.want.cap() == 2 && job.board.is_plain() && apart());
        applies.then(|| Cost::new(1000.0, 0.0))
    }

    fn takes_any_board(&self) -> bool {
        true
    }

    fn run(&self, job: &Job<'_>, _: &Budget) -> Result<Tally> {
        let squares = UBig::from(job.board.free_squares());
        let mut counts = vec![UBig::ONE, squares.clone()];
        if job.want.cap() == 2 {
            let peaceful = IBig::from(&squares * (&squares - 1u8) / 2u8) - attacking(job);
            counts.push(peaceful.try_into().expect("attacking pairs are pairs"));
        }
        Ok(Tally::trimmed(counts).narrow(job.want))
    }

    fn explain(&self, job: &Job<'_>) -> String {
        let squares = job.board.free_squares();
        if job.want.cap() < 2 {
            return format!("A lone piece may stand on any of the {squares} free squares.");
        }
        format!(
            "Of all pairs of the {squares} squares, {} attack each other: a move of a rows and b \
             columns fits in (rows - a)(columns - b) places. The other pairs are the placements.",
            attacking(job)
        )
    }
}
