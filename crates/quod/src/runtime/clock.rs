//! The source of time: the system's, or one that the caller supplies.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

#[derive(Clone, Copy)]
pub(super) struct Clock(pub(super) fn() -> Duration);

impl Clock {
    /// The time since some fixed moment.
    pub(super) fn now(self) -> Duration {
        (self.0)()
    }
}

impl Default for Clock {
    fn default() -> Self {
        // Bare WebAssembly has no clock, and asking for the time would panic.
        let has_clock = !cfg!(all(target_family = "wasm", target_os = "unknown"));
        Self(if has_clock { system_time } else { Duration::default })
    }
}

fn system_time() -> Duration {
    static START: OnceLock<Instant> = OnceLock::new();
    START.get_or_init(Instant::now).elapsed()
}
