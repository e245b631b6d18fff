//! K rooks on an R×C rectangle: choose the rows, choose the columns, and pair them up.
//!
//! From K to K + 1 the count gains the factor (R − K)(C − K)/(K + 1).

use dashu_int::UBig;

use super::Ask;
use crate::arith::Ring;
use crate::{Budget, Pace, Result};

/// The exact counts of up to `last` rooks, which is at most the shorter side.
pub(crate) fn exact_table(
    rows: u64,
    columns: u64,
    last: u64,
    budget: &Budget,
) -> Result<Vec<UBig>> {
    let (mut counts, mut pace) = (vec![UBig::ONE], Pace::default());
    for k in 0..last {
        counts
            .push(&counts[k as usize] * (u128::from(rows - k) * u128::from(columns - k)) / (k + 1));
        if pace.is_due(counts[k as usize].as_words().len() + 16) {
            budget.advance(k, last)?;
        }
    }
    Ok(counts)
}

pub(super) fn exact(rows: u64, columns: u64, ask: Ask, budget: &Budget) -> Result<Vec<UBig>> {
    let cap = ask.cap(rows.min(columns));
    if matches!(ask, Ask::Table(_)) || cap == 0 {
        return exact_table(rows, columns, cap, budget);
    }
    let [product, divisor, sum] = split(rows, columns, 0..cap, ask == Ask::Total, budget)?;
    Ok(vec![if ask == Ask::Total { sum / divisor + UBig::ONE } else { product / divisor }])
}

/// Binary splitting: the product of the steps' numerators, that of their denominators, and, if
/// `summed`, the sum of the partial products over that denominator.
fn split(
    rows: u64,
    columns: u64,
    steps: std::ops::Range<u64>,
    summed: bool,
    budget: &Budget,
) -> Result<[UBig; 3]> {
    let (k, middle) = (steps.start, steps.start.midpoint(steps.end));
    if middle == k {
        let factor = UBig::from(u128::from(rows - k) * u128::from(columns - k));
        return Ok([factor.clone(), (k + 1).into(), factor]);
    }
    if middle - k > 64 {
        budget.check()?;
    }
    let [product, divisor, sum] = split(rows, columns, k..middle, summed, budget)?;
    let [later_product, later_divisor, later_sum] =
        split(rows, columns, middle..steps.end, summed, budget)?;
    let sum = if summed { sum * &later_divisor + &product * later_sum } else { UBig::ZERO };
    Ok([product * later_product, divisor * later_divisor, sum])
}

/// The counts modulo any number, in one step for each rook.
pub(super) fn modular(
    rows: u64,
    columns: u64,
    ask: Ask,
    ring: Ring,
    budget: &Budget,
) -> Result<Vec<u64>> {
    // The count is a multiple of K!, so it vanishes from K = modulus on.
    let cap = ask.cap(rows.min(columns));
    let last = cap.min(ring.modulus());
    if ask == Ask::One(cap) && cap >= ring.modulus() {
        return Ok(vec![0]);
    }
    let mut shared = SharedPrimes::new(ring.modulus(), last, budget)?;
    let one = ring.reduce(1);
    // `count` and `sum` are still to be divided by `divisor`, which is coprime to the modulus.
    let (mut unit, mut divisor, mut count, mut sum) = (one, one, one, one);
    let (mut table, mut pace) = (vec![(one, one)], Pace::default());
    for k in 0..last {
        let factors = [rows - k, columns - k].map(|factor| ring.reduce(shared.strip(factor, 1)));
        let step = ring.reduce(shared.strip(k + 1, -1));
        unit = ring.mul(unit, ring.mul(factors[0], factors[1]));
        divisor = ring.mul(divisor, step);
        count = shared.restore(unit, ring);
        sum = ring.add(ring.mul(sum, step), count);
        if matches!(ask, Ask::Table(_)) {
            table.push((count, step));
        }
        if pace.is_due(32) {
            budget.advance(k, last)?;
        }
    }
    let mut inverse = ring.inverse(divisor).expect("the shared primes were stripped");
    if !matches!(ask, Ask::Table(_)) {
        return Ok(vec![ring.mul(if ask == Ask::Total { sum } else { count }, inverse)]);
    }
    let mut counts = vec![0; cap as usize + 1];
    for (result, (count, step)) in counts.iter_mut().zip(table).rev() {
        *result = ring.mul(count, inverse);
        inverse = ring.mul(inverse, step);
    }
    Ok(counts)
}

/// The primes of the modulus that also divide a denominator, each with its power in the count.
struct SharedPrimes(Vec<(u64, i64)>);

impl SharedPrimes {
    fn new(modulus: u64, largest: u64, budget: &Budget) -> Result<Self> {
        let (mut primes, mut rest, mut candidate) = (Vec::new(), modulus, 2);
        while candidate <= largest && candidate * candidate <= rest {
            if rest.is_multiple_of(candidate) {
                primes.push((candidate, 0));
            }
            while rest.is_multiple_of(candidate) {
                rest /= candidate;
            }
            candidate += 1;
            if candidate.is_multiple_of(1 << 20) {
                budget.check()?;
            }
        }
        primes.extend((2..=largest).contains(&rest).then_some((rest, 0)));
        Ok(Self(primes))
    }

    /// Moves the shared primes out of a positive factor, which has this exponent.
    fn strip(&mut self, mut factor: u64, exponent: i64) -> u64 {
        for (prime, power) in &mut self.0 {
            while factor.is_multiple_of(*prime) {
                (factor, *power) = (factor / *prime, *power + exponent);
            }
        }
        factor
    }

    fn restore(&self, unit: u64, ring: Ring) -> u64 {
        self.0.iter().fold(unit, |count, &(prime, power)| {
            ring.mul(count, ring.pow(ring.reduce(prime), power as u64))
        })
    }
}
