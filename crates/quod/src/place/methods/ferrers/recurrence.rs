//! The row-by-row recurrence: with j rooks on shorter rows, a row of length L offers L − j squares.
//!
//! It costs a step for each row and number of pieces, and is the quickest way on small boards.

use dashu_int::UBig;

use super::{Ask, Lines, tally};
use crate::arith::{self, Ring};
use crate::count::job::{Cost, Job, Method};
use crate::count::tally::Tally;
use crate::{Budget, Meter, Result};

/// Exact or modular counts.
pub(super) trait Numbers: Copy {
    type Value: Clone + Default + Into<UBig>;

    fn one(self) -> Self::Value;
    fn add_multiple(self, sum: &mut Self::Value, value: &Self::Value, factor: u64);
    fn add_product(self, sum: &mut Self::Value, a: &Self::Value, b: &Self::Value);
    fn convolve(
        self,
        a: &[Self::Value],
        b: &[Self::Value],
        budget: &Budget,
    ) -> Result<Vec<Self::Value>>;
}

#[derive(Clone, Copy)]
struct Exact;

impl Numbers for Exact {
    type Value = UBig;

    fn one(self) -> UBig {
        UBig::ONE
    }

    fn add_multiple(self, sum: &mut UBig, value: &UBig, factor: u64) {
        *sum += value * factor;
    }

    fn add_product(self, sum: &mut UBig, a: &UBig, b: &UBig) {
        *sum += a * b;
    }

    fn convolve(self, a: &[UBig], b: &[UBig], budget: &Budget) -> Result<Vec<UBig>> {
        arith::convolve_exact(a, b, budget)
    }
}

impl Numbers for Ring {
    type Value = u64;

    fn one(self) -> u64 {
        self.reduce(1)
    }

    #[inline]
    fn add_multiple(self, sum: &mut u64, value: &u64, factor: u64) {
        self.add_product(sum, value, &self.reduce(factor));
    }

    #[inline]
    fn add_product(self, sum: &mut u64, a: &u64, b: &u64) {
        *sum = self.add(*sum, self.mul(*a, *b));
    }

    fn convolve(self, a: &[u64], b: &[u64], budget: &Budget) -> Result<Vec<u64>> {
        arith::convolve(a, b, self, budget)
    }
}

/// Adds a row that is at least as long as all before it, keeping the counts up to `cap` rooks.
pub(super) fn add_row<N: Numbers>(numbers: N, counts: &mut Vec<N::Value>, length: u64, cap: u64) {
    if counts.len() as u64 <= cap.min(length) {
        counts.push(N::Value::default());
    }
    for placed in (0..counts.len() - 1).rev() {
        let (fewer, more) = counts.split_at_mut(placed + 1);
        numbers.add_multiple(&mut more[0], &fewer[placed], length - placed as u64);
    }
}

fn count_rooks<N: Numbers>(
    numbers: N,
    lengths: impl Iterator<Item = u64>,
    cap: u64,
    budget: &Budget,
) -> Result<Vec<N::Value>> {
    let mut counts = Vec::with_capacity(16);
    counts.push(numbers.one());
    let mut meter = Meter::new(budget);
    for length in lengths {
        add_row(numbers, &mut counts, length, cap);
        meter.spend(8 * counts.len())?;
    }
    Ok(counts)
}

/// The exact counts of up to `cap` rooks on nested rows of ascending lengths.
pub(crate) fn rook_numbers(lengths: &[u64], cap: u64, budget: &Budget) -> Result<Vec<UBig>> {
    count_rooks(Exact, lengths.iter().copied(), cap, budget)
}

/// The ways to share `pieces` between two boards with these counts.
pub(super) fn share<N: Numbers>(
    numbers: N,
    first: &[N::Value],
    second: &[N::Value],
    pieces: u64,
) -> N::Value {
    let mut sum = N::Value::default();
    for (a, rest) in first.iter().zip((0..=pieces as usize).rev()) {
        if let Some(b) = second.get(rest) {
            numbers.add_product(&mut sum, a, b);
        }
    }
    sum
}

/// Answers `ask` from the counts on each kind of Ferrers board.
pub(super) fn combine<N: Numbers>(
    numbers: N,
    lines: &Lines,
    ask: Ask,
    boards: &[Vec<N::Value>],
    budget: &Budget,
) -> Result<Vec<N::Value>> {
    let nothing_else = [numbers.one()];
    let (first, second) = match lines {
        Lines::Bishops(_) => (&boards[0], &boards[boards.len() - 1][..]),
        Lines::Rooks(_) => (&boards[0], &nothing_else[..]),
    };
    let sum = |counts: &[N::Value]| {
        let mut sum = N::Value::default();
        counts.iter().for_each(|count| numbers.add_multiple(&mut sum, count, 1));
        [sum]
    };
    Ok(match ask {
        Ask::One(pieces) => vec![share(numbers, first, second, pieces)],
        Ask::Total => vec![share(numbers, &sum(first), &sum(second), 0)],
        Ask::Table(last) => {
            let mut table = numbers.convolve(first, second, budget)?;
            table.truncate(last as usize + 1);
            table
        }
    })
}

fn solve<N: Numbers>(numbers: N, lines: &Lines, ask: Ask, budget: &Budget) -> Result<Vec<UBig>> {
    let board = |kind| count_rooks(numbers, lines.lengths(kind), ask.cap(lines.most()), budget);
    let boards = (0..lines.kinds()).map(board).collect::<Result<Vec<_>>>()?;
    Ok(combine(numbers, lines, ask, &boards, budget)?.into_iter().map(Into::into).collect())
}

pub(crate) struct Recurrence;

impl Method for Recurrence {
    fn name(&self) -> &'static str {
        "recurrence"
    }

    fn estimate(&self, job: &Job<'_>) -> Option<Cost> {
        let (lines, ask) = Lines::asked(job)?;
        let (rows, cap) = (lines.rows() as f64, ask.cap(lines.most()).min(lines.rows()));
        let steps = lines.kinds() as f64 * (cap as f64 + 1.0) * (rows - cap as f64 / 2.0);
        let (step, bytes) = match job.modulus {
            Some(_) => (3.0, 8.0),
            None => {
                let words = lines.bits(Ask::Table(cap)) / 128.0;
                (if words < 1.5 { 10.0 } else { 30.0 + 0.5 * words }, 24.0 + 16.0 * words)
            }
        };
        let table = if ask.results() > 1.0 { 20.0 * ask.results() * bytes } else { 0.0 };
        Some(Cost::new(
            200.0 + steps * step + table,
            (2.0 * cap as f64 + 4.0 * ask.results()) * bytes,
        ))
    }

    fn run(&self, job: &Job<'_>, budget: &Budget) -> Result<Tally> {
        let (lines, ask) = Lines::asked(job).expect("the estimate accepted the job");
        let counts = match job.modulus {
            Some(modulus) => solve(Ring::from(modulus), &lines, ask, budget)?,
            None => solve(Exact, &lines, ask, budget)?,
        };
        Ok(tally(job.want, lines.most(), counts))
    }

    fn explain(&self, job: &Job<'_>) -> String {
        let lines = Lines::new(job).expect("the estimate accepted the job");
        format!(
            "{} The lines are added from short to long: with j pieces already down, one of length L \
             offers L - j squares.",
            lines.describe()
        )
    }
}
