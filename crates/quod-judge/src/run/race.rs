//! Tries candidates on all threads, yet finds the failure that one thread would find first.

use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use quod::Result;

pub(crate) enum Finish<F> {
    /// The first candidate to fail, by its index.
    Failed(usize, F),
    AllPassed,
    OutOfTime,
}

struct State<I, F> {
    candidates: std::iter::Enumerate<I>,
    first: Option<(usize, Result<F>)>,
    is_late: bool,
}

/// No candidate starts after `deadline`. The attempts under way are finished.
pub(crate) fn first_failure<I, F>(
    candidates: I,
    threads: usize,
    deadline: Option<Instant>,
    attempt: impl Fn(I::Item) -> Result<Option<F>> + Sync,
) -> Result<Finish<F>>
where
    I: Iterator + Send,
    F: Send,
{
    let threads = threads.min(candidates.size_hint().1.unwrap_or(usize::MAX));
    let state =
        Mutex::new(State { candidates: candidates.enumerate(), first: None, is_late: false });
    let lock = || state.lock().unwrap_or_else(PoisonError::into_inner);
    let next = || {
        let mut state = lock();
        if state.first.is_some() || state.is_late {
            return None;
        }
        let candidate = state.candidates.next()?;
        state.is_late = deadline.is_some_and(|deadline| Instant::now() >= deadline);
        (!state.is_late).then_some(candidate)
    };
    let work = || {
        while let Some((index, candidate)) = next() {
            if let Some(found) = attempt(candidate).transpose() {
                let mut state = lock();
                if state.first.as_ref().is_none_or(|(earliest, _)| index < *earliest) {
                    state.first = Some((index, found));
                }
            }
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..threads {
            // Where no more threads can be had, fewer do the work.
            let _ = std::thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
    let state = state.into_inner().unwrap_or_else(PoisonError::into_inner);
    Ok(match state.first {
        Some((index, found)) => Finish::Failed(index, found?),
        None if state.is_late => Finish::OutOfTime,
        None => Finish::AllPassed,
    })
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_slow_early_failure_beats_a_quick_later_one() {
        let attempt = |candidate: u64| {
            std::thread::sleep(Duration::from_millis(if candidate == 2 { 50 } else { 0 }));
            Ok((candidate >= 2).then_some(candidate))
        };
        assert!(matches!(first_failure(0..9, 4, None, attempt), Ok(Finish::Failed(2, 2))));
    }

    #[test]
    fn running_out_of_time_is_not_a_pass() {
        let finish = first_failure(0..9, 2, Some(Instant::now()), |_| Ok(None::<()>));
        assert!(matches!(finish, Ok(Finish::OutOfTime)));
    }
}
