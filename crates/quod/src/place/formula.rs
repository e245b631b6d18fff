//! The count of K pieces as a formula in the side n, by interpolation within proven bounds.
//!
//! | Piece | Degree | Period | From | Why |
//! |---|---|---|---|---|
//! | rook | 2K | 1 | 0 | choose K rows, K columns and a pairing |
//! | bishop | 2K | 2 | 0 | a colour's diagonals have lengths 1, 1, 3, 3, … or 2, 2, 4, 4, …, so each step of the diagonal recurrence sums a polynomial, which adds 2 to the degree; on a torus each colour is a full rook's board |
//! | leaper | 2K | 1 | see `clusters` | the logarithm's terms are linear in each side |

use std::fmt;

use dashu_int::IBig;
use dashu_int::ops::{Gcd, UnsignedAbs};

use super::Problem;
use super::methods::clusters::{self, Expansion};
use crate::board::{Board, Piece, Wrap};
use crate::count::job::Job;
use crate::count::tally::Want;
use crate::{Budget, Count, Error, Result, Solved};

const MAX_PIECES: u64 = 200;

/// A polynomial in n, or one for even and one for odd n. It displays in the notation of the OEIS.
///
/// ```
/// use quod::place::{Formula, Wrap};
///
/// let (bishop, budget) = ("bishop".parse()?, quod::Budget::new());
/// let formula = Formula::derive(&bishop, 2, (None, None), Wrap::None, &budget)?.answer;
/// assert_eq!(formula.to_string(), "(3*n^4 - 4*n^3 + 3*n^2 - 2*n)/6");
/// assert_eq!(formula.value(4).unwrap(), 92);
/// # Ok::<(), quod::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula {
    /// For even and for odd n, from the constant term up.
    numerators: [Vec<IBig>; 2],
    denominator: IBig,
    holds_from: u64,
}

impl Formula {
    /// The formula for this many pieces, up to 200. `sides` are the rows and the columns, where
    /// `None` stands for n. It is refused unless its degree, period and threshold are proven:
    /// for rooks, for leapers, and for bishops on a square or a square torus.
    pub fn derive(
        piece: &Piece,
        pieces: u64,
        sides: (Option<u64>, Option<u64>),
        wrap: Wrap,
        budget: &Budget,
    ) -> Result<Solved<Self>> {
        if pieces > MAX_PIECES {
            return Err(Error::limit(format!(
                "a formula takes up to {MAX_PIECES} pieces; ask for fewer"
            )));
        }
        let leaps = piece.rides().is_empty();
        Board::square(1)?.admits(piece)?;
        let (period, first) = match sides {
            (None, None) if piece.is_coloured() && piece.is("bishop") && wrap == Wrap::None => {
                (2, 1)
            }
            _ if piece.is_coloured() => {
                return Err(Error::input(format!("--formula takes the {piece} only on squares")));
            }
            _ if pieces < 2 || piece.is("rook") => (1, 0),
            _ if leaps => (1, clusters::threshold(piece, pieces, wrap != Wrap::None) + 2),
            (None, None) if piece.is("bishop") && wrap != Wrap::Cylinder => (2, 1),
            _ => {
                return Err(Error::input(format!(
                    "quod has no proof of a formula for the {piece} on such boards; --formula takes \
                     rooks, leapers, and bishops on squares"
                )));
            }
        };
        let mut expansion = Expansion::default();
        let mut count = |n: u64| {
            let board = Board::rectangle(sides.0.unwrap_or(n), sides.1.unwrap_or(n))?.wrapped(wrap);
            match expansion.count(
                &Job::new(&super::FAMILY, piece, &board, Want::Exactly(pieces), budget),
                budget,
            )? {
                Some(tally) => Ok(tally.into_count()),
                None => Ok(Problem::new(piece.clone(), board).count(pieces, budget)?.answer.0),
            }
        };
        let mut numerators = [Vec::new(), Vec::new()];
        for start in first..first + period {
            let values = (0..=2 * pieces).map(|step| count(start + step * period).map(IBig::from));
            numerators[(start % period) as usize] =
                interpolate(values.collect::<Result<_>>()?, start, period);
        }
        if period == 1 {
            numerators[1] = numerators[0].clone();
        }
        let denominator = (1..=2 * pieces).map(|factor| IBig::from(factor * period)).product();
        let mut formula = Self { numerators, denominator, holds_from: first };
        while let Some(below) = formula.holds_from.checked_sub(1)
            && formula.scaled(below) == count(below)? * &formula.denominator
        {
            formula.holds_from = below;
        }
        Ok(Solved::new(formula, "interpolation"))
    }

    /// The least n from which the formula is right.
    pub fn holds_from(&self) -> u64 {
        self.holds_from
    }

    /// 1, or 2 if even and odd n follow different polynomials.
    pub fn period(&self) -> u64 {
        1 + u64::from(self.numerators[0] != self.numerators[1])
    }

    /// The count for this n, unless the formula does not hold yet.
    pub fn value(&self, n: u64) -> Option<Count> {
        (n >= self.holds_from).then(|| Count((self.scaled(n) / &self.denominator).unsigned_abs()))
    }

    /// Its numbers as text, which [`from_text`](Self::from_text) takes back.
    #[doc(hidden)]
    pub fn to_text(&self) -> String {
        let joined =
            |terms: &Vec<IBig>| terms.iter().map(IBig::to_string).collect::<Vec<_>>().join(",");
        let numerators: Vec<String> = self.numerators.iter().map(joined).collect();
        format!("{};{};{}", self.holds_from, self.denominator, numerators.join(";"))
    }

    #[doc(hidden)]
    pub fn from_text(text: &str) -> Option<Self> {
        let mut fields = text.split(';');
        let holds_from = fields.next()?.parse().ok()?;
        let denominator = fields.next()?.parse().ok().filter(|below| *below > IBig::ZERO)?;
        let terms = |field: &str| field.split(',').map(|term| term.parse().ok()).collect();
        let numerators = fields.map(terms).collect::<Option<Vec<Vec<IBig>>>>()?;
        Some(Self { numerators: numerators.try_into().ok()?, denominator, holds_from })
    }

    fn scaled(&self, n: u64) -> IBig {
        self.numerators[n as usize % 2].iter().rev().fold(IBig::ZERO, |high, term| high * n + term)
    }
}

/// The polynomial through `values` at `start`, `start + step`, …, times d! stepᵈ for its degree d,
/// by Newton's forward differences.
fn interpolate(mut values: Vec<IBig>, start: u64, step: u64) -> Vec<IBig> {
    for order in 1..values.len() {
        for at in (order..values.len()).rev() {
            values[at] = &values[at] - &values[at - 1];
        }
    }
    let (mut polynomial, mut scale) = (Vec::new(), IBig::ONE);
    for (order, difference) in values.into_iter().enumerate().rev() {
        polynomial.insert(0, difference * &scale);
        for at in 1..polynomial.len() {
            let shifted = &polynomial[at] * (start + order as u64 * step);
            polynomial[at - 1] -= shifted;
        }
        scale *= order as u64 * step;
    }
    polynomial
}

/// A polynomial over a denominator in lowest terms, or `None` for 0.
fn fraction(numerator: &[IBig], denominator: &IBig) -> Option<String> {
    let common = numerator.iter().fold(denominator.unsigned_abs(), |common, term| common.gcd(term));
    let mut text = String::new();
    for (power, term) in numerator.iter().enumerate().rev().filter(|(_, term)| !term.is_zero()) {
        crate::arith::push_term(&mut text, &(term / &common), "n", power);
    }
    let below = denominator / common;
    (!text.is_empty()).then(|| if below == IBig::ONE { text } else { format!("({text})/{below}") })
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [even, odd] = &self.numerators;
        let half = |sign: i8| {
            let terms: Vec<IBig> =
                even.iter().zip(odd).map(|(even, odd)| even + odd * sign).collect();
            fraction(&terms, &(&self.denominator * 2))
        };
        f.write_str(half(1).as_deref().unwrap_or("0"))?;
        match half(-1) {
            Some(swing) if swing.starts_with('(') => write!(f, " + (-1)^n*{swing}"),
            Some(swing) => write!(f, " + (-1)^n*({swing})"),
            None => Ok(()),
        }
    }
}
