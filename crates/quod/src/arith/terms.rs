//! The terms of a polynomial as text, in the notation of the OEIS.

use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, Sign, UBig};

/// Appends a term that is not 0, such as ` - 3*n^2`.
pub(crate) fn push_term(text: &mut String, coefficient: &IBig, variable: &str, power: usize) {
    *text += match (text.is_empty(), coefficient.sign()) {
        (true, Sign::Positive) => "",
        (true, Sign::Negative) => "-",
        (false, Sign::Positive) => " + ",
        (false, Sign::Negative) => " - ",
    };
    let size = coefficient.unsigned_abs();
    let factor = if size == UBig::ONE { String::new() } else { format!("{size}*") };
    *text += &match power {
        0 => size.to_string(),
        1 => format!("{factor}{variable}"),
        _ => format!("{factor}{variable}^{power}"),
    };
}
