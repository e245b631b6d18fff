//! Arithmetic for counting: residues, polynomial products, and exact integers from residues.

mod convolve;
mod divisors;
mod lanes;
mod primes;
mod recover;
mod residues;
mod ring;
mod series;
mod transform;

pub(crate) use convolve::{MAX_COEFFICIENTS, convolve, convolve_exact, low_product};
pub(crate) use divisors::{gcd, is_prime};
pub(crate) use recover::{MAX_BITS, OverResidues, exact_by_lanes, exact_by_rings};
pub(crate) use residues::Residues;
pub(crate) use ring::Ring;
pub(crate) use series::{linear_product, multiply_by_linear, reciprocal};

#[cfg(test)]
mod tests;
