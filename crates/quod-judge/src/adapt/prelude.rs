//! What nearly every problem's file needs.

use quod::Count;
pub use quod::{Budget, Error, Result};

pub(crate) use crate::answer::{Answer, Checked, wrong};
pub(crate) use crate::format::{Body, Case, Format, Limit, Order, Tie};
pub(crate) use crate::problem::{Problem, Solver};
pub(crate) use quod::text::push_line;

pub const BILLION: u64 = 1_000_000_000;

pub fn size(value: u64) -> Result<usize> {
    usize::try_from(value)
        .map_err(|_| Error::limit(format!("a size of {value} is beyond this machine")))
}

/// Appends a count as a line.
pub fn push_count(output: &mut String, count: &Count) {
    match count.to_u64() {
        Some(small) => output.push_str(itoa::Buffer::new().format(small)),
        None => output.push_str(&count.to_string()),
    }
    output.push('\n');
}

/// Makes room for an answer that is far longer than its input, or refuses it.
pub fn reserve_numbers(
    output: &mut String,
    count: u64,
    largest: u64,
    budget: &Budget,
) -> Result<()> {
    let bytes = (count as f64 + 2.0) * f64::from(largest.max(1).ilog10() + 2);
    budget.reserve(bytes, "this answer")?;
    output
        .try_reserve(bytes as usize)
        .map_err(|_| Error::limit("this answer does not fit in memory"))
}
