//! The stack of the programs under test, which judges make far larger than a shell does.

pub(super) const BYTES: u64 = 256 << 20;

/// Raises our own limit, which the programs inherit, as far towards [`BYTES`] as is allowed.
/// Returns the limit, unless there is none to set.
#[cfg(unix)]
pub(super) fn kibibytes() -> Option<u64> {
    use std::sync::OnceLock;

    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    static LIMIT: OnceLock<Option<u64>> = OnceLock::new();
    *LIMIT.get_or_init(|| {
        let Rlimit { current, maximum } = getrlimit(Resource::Stack);
        let wanted = maximum.map_or(BYTES, |maximum| maximum.min(BYTES)).max(current?);
        setrlimit(Resource::Stack, Rlimit { current: Some(wanted), maximum }).ok()?;
        Some(wanted >> 10)
    })
}

/// Elsewhere the linker sets the stack.
#[cfg(not(unix))]
pub(super) fn kibibytes() -> Option<u64> {
    None
}
