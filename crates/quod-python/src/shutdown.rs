//! Keeps daemon threads out of Python while the interpreter ends.
//!
//! Before 3.14, Python ends such a thread by unwinding its stack, which aborts the process if
//! Rust frames are on it. So an exit handler closes the way back into Python, and waits for those
//! that are inside.

use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use pyo3::prelude::*;

/// The thread that ends the interpreter. Later exit handlers may still call quod on it.
static CLOSER: OnceLock<ThreadId> = OnceLock::new();
static INSIDE: AtomicUsize = AtomicUsize::new(0);

struct Visit;

impl Drop for Visit {
    fn drop(&mut self) {
        INSIDE.fetch_sub(1, SeqCst);
    }
}

/// Calls back into Python for a job of the thread `owner`, unless the interpreter is ending.
pub fn attach<T>(owner: ThreadId, function: impl FnOnce(Python<'_>) -> T) -> Option<T> {
    INSIDE.fetch_add(1, SeqCst);
    let _visit = Visit;
    CLOSER.get().is_none_or(|&closer| closer == owner).then(|| Python::attach(function))
}

/// Lets no other thread call back into Python. False if one is still there after `seconds`.
#[pyfunction]
pub fn close(py: Python<'_>, seconds: f64) -> bool {
    CLOSER.get_or_init(|| thread::current().id());
    let start = Instant::now();
    while INSIDE.fetch_add(0, SeqCst) > 0 {
        if start.elapsed().as_secs_f64() > seconds {
            return false;
        }
        py.detach(|| thread::sleep(Duration::from_millis(1)));
    }
    true
}
