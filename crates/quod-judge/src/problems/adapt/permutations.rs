//! Problems whose body is a permutation.

use quod::reverse::Permutation;

use super::prelude::*;

/// The library would also take 0..N−1, which in a contest's input is a mistake.
#[inline]
pub fn permutation(case: &mut Case<'_>) -> Result<Permutation> {
    let values = take(&mut case.permutation)
        .into_iter()
        .map(|value| i32::try_from(value).unwrap_or(i32::MAX));
    let permutation = Permutation::new(values.collect())?;
    if permutation.least() == 1 {
        Ok(permutation)
    } else {
        Err(Error::input("the values must count from 1"))
    }
}
