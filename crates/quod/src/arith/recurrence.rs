//! Linear recurrences with constant coefficients: finding the shortest, and far terms of one.
//!
//! Coefficients c₁ … c_L mean a(n) = Σ cᵢ·a(n − i) for n ≥ L; the last ones may be 0.
//!
//! Let a sequence come from S states, so that by Cayley and Hamilton it obeys some recurrence of
//! length S. The errors of any other recurrence then obey that one too, and S errors of 0 in a row
//! prove that all later ones are 0. That holds modulo any number, and is the only proof used here.
//!
//! Sources: J. L. Massey, "Shift-register synthesis and BCH decoding" (1969); A. Bostan and
//! R. Mori, "A simple and fast algorithm for computing the N-th term of a linearly recurrent
//! sequence" (2021).

use dashu_int::{IBig, UBig};

use super::primes::primes;
use super::{Ring, convolve, low_product};
use crate::{Budget, Error, Result};

/// Σ cᵢ·a(n − i), where `terms` end with a(n − 1).
pub(crate) fn next_term(coefficients: &[u64], terms: &[u64], ring: Ring) -> u64 {
    // So many products fit 128 bits.
    let run = if ring.modulus() <= 1 << 50 { 1 << 20 } else { 4 };
    let runs = coefficients.chunks(run).zip(terms.rchunks(run));
    runs.fold(0, |sum, (coefficients, terms)| {
        let products = coefficients.iter().zip(terms.iter().rev());
        ring.add(
            sum,
            ring.reduce_wide(products.map(|(&c, &a)| u128::from(c) * u128::from(a)).sum()),
        )
    })
}

/// The shortest recurrence of a sequence from `states` states, whose terms `next` gives in turn.
/// It asks for at most twice that many. `None` if the modulus is composite and a division fails.
pub(crate) fn berlekamp_massey(
    states: usize,
    ring: Ring,
    mut next: impl FnMut(usize) -> Result<u64>,
    budget: &Budget,
) -> Result<Option<Vec<u64>>> {
    let (mut terms, mut current) = (Vec::new(), Vec::new());
    // The recurrence before the last growth, the inverse of its error, and how long ago that was.
    let (mut previous, mut inverse, mut age) = (Vec::new(), ring.reduce(1), 0);
    while terms.len() < states + current.len() {
        budget.advance(terms.len() as u64, 2 * states as u64)?;
        let term = next(terms.len())?;
        let error = ring.sub(term, next_term(&current, &terms, ring));
        terms.push(term);
        age += 1;
        if error == 0 {
            continue;
        }
        let before = (2 * current.len() < terms.len()).then(|| current.clone());
        let scale = ring.mul(error, inverse);
        current.resize(current.len().max(age + previous.len()), 0);
        current[age - 1] = ring.add(current[age - 1], scale);
        for (own, &old) in current[age..].iter_mut().zip(&previous) {
            *own = ring.sub(*own, ring.mul(scale, old));
        }
        if let Some(before) = before {
            let Some(reciprocal) = ring.inverse(error) else { return Ok(None) };
            (previous, inverse, age) = (before, reciprocal, 0);
        }
    }
    Ok(Some(current))
}

/// The same over the integers, with the terms that it took.
///
/// The coefficients are whole (Fatou's lemma), so they are lifted from primes until they stop
/// changing, and then proven on the exact terms. None is shorter, since none is modulo a prime.
pub(crate) fn integer_recurrence(
    states: usize,
    mut next: impl FnMut(usize) -> Result<UBig>,
    budget: &Budget,
) -> Result<(Vec<IBig>, Vec<UBig>)> {
    let (mut terms, mut lifted, mut product) = (Vec::<UBig>::new(), Vec::<IBig>::new(), IBig::ONE);
    for ring in primes().map(|prime| prime.ring) {
        let residue = |n: usize| {
            if n == terms.len() {
                terms.push(next(n)?);
            }
            Ok(ring.reduce_big(&terms[n]))
        };
        let found = berlekamp_massey(states, ring, residue, budget)?.expect("the modulus is prime");
        // A prime may divide what tells two recurrences apart, and then shows a shorter one.
        if found.len() < lifted.len() {
            continue;
        }
        if found.len() > lifted.len() {
            (lifted, product) = (vec![IBig::ZERO; found.len()], IBig::ONE);
        }
        let (prime, mut changed) = (ring.modulus(), false);
        let inverse = ring.inverse(signed_residue(&product, ring)).expect("the primes differ");
        for (coefficient, residue) in lifted.iter_mut().zip(found) {
            let digit = ring.mul(ring.sub(residue, signed_residue(coefficient, ring)), inverse);
            *coefficient +=
                &product * (digit as i64 - if digit > prime / 2 { prime as i64 } else { 0 });
            changed |= digit != 0;
        }
        product *= prime;
        if !changed && holds(&lifted, &terms[..states + lifted.len()], budget)? {
            return Ok((lifted, terms));
        }
    }
    Err(Error::limit("the coefficients of this recurrence are too large; try a narrower board"))
}

fn holds(coefficients: &[IBig], terms: &[UBig], budget: &Budget) -> Result<bool> {
    for window in terms.windows(coefficients.len() + 1) {
        budget.check()?;
        let (last, earlier) = window.split_last().expect("a window has a term");
        let sum: IBig = coefficients.iter().zip(earlier.iter().rev()).map(|(c, a)| c * a).sum();
        if sum != IBig::from(last.clone()) {
            return Ok(false);
        }
    }
    Ok(true)
}

pub(crate) fn signed_residue(value: &IBig, ring: Ring) -> u64 {
    let remainder: i128 = value % i128::from(ring.modulus());
    remainder.rem_euclid(ring.modulus().into()) as u64
}

/// The term a(n), from the first terms, in O(log n) products of polynomials and with no division.
pub(crate) fn bostan_mori(
    coefficients: &[u64],
    first: &[u64],
    mut n: u64,
    ring: Ring,
    budget: &Budget,
) -> Result<u64> {
    let negated = |value: u64| ring.sub(0, value);
    let mut denominator = vec![ring.reduce(1)];
    denominator.extend(coefficients.iter().copied().map(negated));
    let mut numerator = low_product(first, &denominator, coefficients.len(), ring, budget)?;
    // P(x)/Q(x) = P(x)Q(−x)/Q(x)Q(−x), whose denominator has only even powers.
    while n > 0 && !numerator.is_empty() {
        budget.check()?;
        let mut mirrored = denominator.clone();
        mirrored.iter_mut().skip(1).step_by(2).for_each(|term| *term = negated(*term));
        let half = |series: &[u64], parity: u64| -> Result<Vec<u64>> {
            let product = convolve(series, &mirrored, ring, budget)?;
            Ok(product.into_iter().skip(parity as usize).step_by(2).collect())
        };
        (numerator, denominator) = (half(&numerator, n % 2)?, half(&denominator, 0)?);
        n /= 2;
    }
    Ok(numerator.first().copied().unwrap_or(0))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn a_found_recurrence_gives_the_later_terms(
            rule in prop::collection::vec((prop_oneof![0..3u64, any::<u64>()], 0..4u64), 0..7),
            modulus in prop::sample::select(vec![1, 2, 6, 1_000_000_007, 1 << 63]),
        ) {
            let (budget, ring) = (Budget::new(), Ring::new(modulus));
            let mut terms: Vec<UBig> = rule.iter().map(|&(_, first)| first.into()).collect();
            while terms.len() < 40 {
                terms.push(rule.iter().zip(terms.iter().rev()).map(|(&(c, _), a)| a * c).sum());
            }
            let residues: Vec<u64> = terms.iter().map(|term| ring.reduce_big(term)).collect();
            let (exact, _) = integer_recurrence(rule.len(), |n| Ok(terms[n].clone()), &budget)?;
            prop_assert!(exact.len() <= rule.len() && holds(&exact, &terms, &budget)?);
            let reduced = exact.iter().map(|c| signed_residue(c, ring)).collect();
            let direct = berlekamp_massey(rule.len(), ring, |n| Ok(residues[n]), &budget)?;
            for coefficients in direct.into_iter().chain([reduced]) {
                for n in [0, 1, 6, 39] {
                    let term = bostan_mori(&coefficients, &residues, n, ring, &budget)?;
                    prop_assert_eq!(term, residues[n as usize]);
                }
            }
        }
    }
}
