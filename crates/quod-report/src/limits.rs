//! The limits that every front end takes from its user.

use std::time::Duration;

use quod::Error;
use quod::text::{number, quote};

/// A number of threads, as typed.
pub fn threads(text: &str) -> quod::Result<usize> {
    admit_threads(number::parse(text)?)
}

/// Refuses a number of threads that no user can mean.
pub fn admit_threads(threads: usize) -> quod::Result<usize> {
    match threads {
        1..=1024 => Ok(threads),
        _ => Err(Error::input("choose from 1 to 1024 threads")),
    }
}

/// A positive time, such as `0.5` or `1e3`.
pub fn seconds(text: &str) -> quod::Result<Duration> {
    let whole = || number::parse::<u64>(text).ok().map(|seconds| seconds as f64);
    let positive = text.parse().ok().or_else(whole).filter(|&seconds| seconds > 0.0);
    positive.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()).ok_or_else(|| {
        Error::input(format!(
            "{} is not a positive number of seconds, such as 10 or 0.5",
            quote(text)
        ))
    })
}
