//! Elementary symmetric polynomials of a run of consecutive numbers.
//!
//! They are the coefficients of the product of (1 + v·x). A product tree costs O(k log² S) under
//! a modulus; the recurrence that multiplies in one factor at a time costs O(kS).

use std::ops::Range;

use dashu_int::UBig;

use crate::arith::{Ring, convolve_exact, linear_product};
use crate::{Budget, Count, Error, Modulus, Result};

/// More steps of the recurrence than this take hours.
const MAX_RECURRENCE_WORK: f64 = 1e12;
/// A degree this many times below the number of values needs no exact product.
const SHORT_DEGREES: u64 = 4;
/// All the coefficients of an exact product may have this many bits together.
const MAX_EXACT_BITS: f64 = (1u64 << 30) as f64;

/// e_degree(largest, largest − 1, …), over `terms` positive numbers.
#[derive(Clone, Copy)]
pub(super) struct Sum {
    pub(super) largest: u64,
    pub(super) terms: u64,
    pub(super) degree: u64,
    /// Whether the polynomials of every lower degree are added.
    pub(super) and_lower: bool,
}

impl Sum {
    #[inline]
    pub(super) fn of_degree_one(self) -> u64 {
        self.terms * (self.largest + 1) - self.terms * (self.terms + 1) / 2
            + u64::from(self.and_lower)
    }

    pub(super) fn by_product(self, modulus: Option<Modulus>, budget: &Budget) -> Result<Count> {
        if self.degree > self.terms {
            return Ok(Count::default());
        }
        let Some(modulus) = modulus else {
            return self.exactly(budget).map(Count);
        };
        let ring = Ring::from(modulus);
        if self.and_lower && self.degree == self.terms {
            let factorial = self
                .values()
                .fold(ring.reduce(1), |product, value| ring.mul(product, ring.reduce(value + 1)));
            return Ok(factorial.into());
        }
        budget.reserve(64.0 * self.terms as f64, "this count")?;
        let values: Vec<u64> = self.values().map(|value| ring.reduce(value)).collect();
        let sums = linear_product(&values, self.degree as usize + 1, ring, budget)?;
        Ok(self.wanted(&sums).iter().fold(0, |total, &sum| ring.add(total, sum)).into())
    }

    /// Works from whichever end of the product is nearer to the degree.
    fn exactly(self, budget: &Budget) -> Result<UBig> {
        if SHORT_DEGREES * self.degree <= self.terms {
            return self.by_shifting(budget);
        }
        let from_top = 2 * self.degree > self.terms;
        let kept = self.degree.min(self.terms - self.degree) as usize + 1;
        let bits = kept as f64 * self.bits();
        if bits > MAX_EXACT_BITS {
            return Err(too_large());
        }
        budget.reserve(4.0 * bits, "this exact count")?;
        let factor = |value: u64| if from_top { [value, 1] } else { [1, value] };
        let sums = product(self.values(), kept, &factor, budget)?;
        Ok(match (self.and_lower, from_top) {
            (false, _) => sums[kept - 1].clone(),
            (true, false) => sums.iter().sum(),
            (true, true) => {
                let all = product(self.values(), 1, &|value| [value + 1, 0], budget)?;
                &all[0] - sums[..kept - 1].iter().sum::<UBig>()
            }
        })
    }

    /// For P(x), the product of (x + v) over a ≤ v < b, (x + a) P(x + 1) = (x + b) P(x). That
    /// gives each coefficient from those before it, in O(S²) steps however many values there are.
    fn by_shifting(self, budget: &Budget) -> Result<UBig> {
        if (self.degree as f64).powi(2) * self.bits() / 64.0 > MAX_RECURRENCE_WORK {
            return Err(too_large());
        }
        budget.reserve(self.degree as f64 * self.bits() / 4.0, "this exact count")?;
        // Before degree m, entry j is e_j times C(terms − j, m − j).
        let (mut scaled, mut last, mut total) =
            (vec![UBig::from(self.terms)], UBig::ONE, UBig::ONE);
        for degree in 1..=self.degree {
            budget.advance(degree, self.degree)?;
            let mut sum = scaled.iter().sum::<UBig>() * self.values().start;
            for (lower, entry) in (0..).zip(&mut scaled) {
                *entry *= self.terms - degree;
                *entry /= degree + 1 - lower;
                sum += &*entry;
            }
            last = sum / degree;
            scaled.push(&last * (self.terms - degree));
            total += &last;
        }
        Ok(if self.and_lower { total } else { last })
    }

    pub(super) fn by_recurrence(self, modulus: Option<Modulus>, budget: &Budget) -> Result<Count> {
        let words = if modulus.is_some() { 1.0 } else { 1.0 + self.bits() / 64.0 };
        if self.terms as f64 * self.degree as f64 * words > MAX_RECURRENCE_WORK {
            return Err(Error::limit("the recurrence would take hours here; leave out --method"));
        }
        budget.reserve(self.degree as f64 * (24.0 + 8.0 * words), "the recurrence")?;
        let reduce = |value: UBig| match modulus {
            Some(modulus) => (value % modulus.get()).into(),
            None => value,
        };
        let mut sums = vec![UBig::ZERO; self.degree as usize + 1];
        sums[0] = UBig::ONE;
        for (done, value) in self.values().enumerate() {
            budget.advance(done as u64, self.terms)?;
            for degree in (1..sums.len().min(done + 2)).rev() {
                sums[degree] = reduce(&sums[degree - 1] * value + &sums[degree]);
            }
        }
        Ok(Count(reduce(self.wanted(&sums).iter().sum())))
    }

    fn values(self) -> Range<u64> {
        self.largest + 1 - self.terms..self.largest + 1
    }

    /// The coefficients that count, out of those up to the degree.
    fn wanted<T>(self, coefficients: &[T]) -> &[T] {
        &coefficients[if self.and_lower { 0 } else { self.degree as usize }..]
    }

    /// About how long the largest coefficient is.
    fn bits(self) -> f64 {
        (2 * self.degree).min(self.terms) as f64 * (self.largest as f64 + 1.0).log2()
    }
}

fn too_large() -> Error {
    Error::limit("this count is too large to find exactly; ask for it with --mod")
}

/// The first `kept` coefficients of the product of one linear factor for each value.
fn product(
    values: Range<u64>,
    kept: usize,
    factor: &impl Fn(u64) -> [u64; 2],
    budget: &Budget,
) -> Result<Vec<UBig>> {
    let mut coefficients = match values.end - values.start {
        0 => vec![UBig::ONE],
        1 => factor(values.start).map(UBig::from).to_vec(),
        _ => {
            budget.check()?;
            let middle = values.start.midpoint(values.end);
            let low = product(values.start..middle, kept, factor, budget)?;
            convolve_exact(&low, &product(middle..values.end, kept, factor, budget)?, budget)?
        }
    };
    coefficients.truncate(kept);
    Ok(coefficients)
}
