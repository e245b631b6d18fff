//! Saved progress: an envelope that ties a solver's state to its problem.
//!
//! Format 1 is the line `quod checkpoint 1`, a line that names the problem and the method,
//! the solver's bytes, and a little-endian CRC-32 of all that.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;
use std::{fmt, io};

use super::clock::Clock;
use crate::{Error, Result};

const MAGIC: &str = "quod checkpoint ";
const FORMAT: &str = "1";

/// Saving may take at most about one part in this many of the running time.
const WORK_PER_SAVE: u32 = 20;

type Store = dyn Fn(&[&[u8]]) -> io::Result<()> + Send + Sync;

/// The state that an earlier run saved, and a place to save to.
///
/// The bytes are those of the command line's `--checkpoint` file, and later releases open them.
///
/// ```
/// use std::sync::{Arc, Mutex};
/// use std::time::Duration;
///
/// use quod::place::Problem;
/// use quod::{Budget, Checkpoint};
///
/// let disk = Arc::new(Mutex::new(None));
/// let run = |pieces| {
///     let (saved, disk) = (disk.lock().unwrap().clone(), Arc::clone(&disk));
///     let checkpoint = Checkpoint::new(saved, Duration::from_secs(5), move |bytes| {
///         *disk.lock().unwrap() = Some(bytes.concat());
///         Ok(())
///     })?;
///     let budget = Budget::new().with_checkpoint(checkpoint);
///     Problem::new("queen".parse()?, "10".parse()?).count(pieces, &budget)
/// };
/// assert_eq!(run(10)?.answer, 724);
/// assert_eq!(run(10)?.answer, 724, "read from the checkpoint");
/// assert!(run(9).is_err(), "the checkpoint is another job's");
/// # Ok::<(), quod::Error>(())
/// ```
pub struct Checkpoint {
    /// The problem that was loaded, or else the first that was saved.
    owner: OnceLock<String>,
    saved: Option<Vec<u8>>,
    store: Box<Store>,
    interval: Duration,
    schedule: Mutex<Schedule>,
}

#[derive(Default)]
struct Schedule {
    clock: Clock,
    next_save: Duration,
}

impl Checkpoint {
    /// `saved` is what `store` last received, if anything; it is refused if it is damaged.
    /// `store` must replace that with the given pieces, joined, in one atomic step. It is called
    /// at most once an `interval`, and when the job ends or stops. Its error ends the job.
    pub fn new(
        saved: Option<Vec<u8>>,
        interval: Duration,
        store: impl Fn(&[&[u8]]) -> io::Result<()> + Send + Sync + 'static,
    ) -> Result<Self> {
        let (owner, saved) = saved.map(open).transpose()?.unzip();
        Ok(Self {
            owner: owner.map_or_else(OnceLock::new, OnceLock::from),
            saved,
            store: Box::new(store),
            interval,
            schedule: Mutex::default(),
        })
    }

    /// Starts the wait for the first save.
    pub(super) fn start(&self, clock: Clock) {
        *self.schedule() = Schedule { clock, next_save: clock.now().saturating_add(self.interval) };
    }

    fn schedule(&self) -> MutexGuard<'_, Schedule> {
        self.schedule.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The line that names the problem and the method, once a state is loaded or saved.
    pub(crate) fn owner(&self) -> Option<&str> {
        self.owner.get().map(String::as_str)
    }

    /// The saved state, unless it belongs to another problem. `problem` is one line.
    pub(crate) fn resume(&self, problem: &str) -> Result<Option<&[u8]>> {
        match self.owner() {
            Some(owner) if owner != problem => Err(Error::input(format!(
                "the checkpoint belongs to `{owner}`, not to `{problem}`; name another file"
            ))),
            _ => Ok(self.saved.as_deref()),
        }
    }

    /// Whether it is time to save again.
    pub(crate) fn due(&self) -> bool {
        let schedule = self.schedule();
        schedule.clock.now() >= schedule.next_save
    }

    pub(crate) fn save(&self, problem: &str, state: &[u8]) -> Result<()> {
        debug_assert!(!problem.contains('\n'));
        self.owner.get_or_init(|| problem.into());
        self.resume(problem)?;
        let mut schedule = self.schedule();
        let start = schedule.clock.now();
        let head = format!("{MAGIC}{FORMAT}\n{problem}\n");
        let mut checksum = crc32fast::Hasher::new();
        checksum.update(head.as_bytes());
        checksum.update(state);
        (self.store)(&[head.as_bytes(), state, &checksum.finalize().to_le_bytes()])
            .map_err(|error| Error::input(format!("cannot write the checkpoint: {error}")))?;
        // An interval of zero asks for a save at every chance.
        if !self.interval.is_zero() {
            let end = schedule.clock.now();
            let pause = self.interval.max(end.saturating_sub(start) * WORK_PER_SAVE);
            schedule.next_save = end.saturating_add(pause);
        }
        Ok(())
    }

    /// The error for a state that a solver cannot read.
    pub(crate) fn damaged() -> Error {
        Error::input("the checkpoint is damaged; delete it to start again, or name another file")
    }
}

impl fmt::Debug for Checkpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Checkpoint").field("interval", &self.interval).finish_non_exhaustive()
    }
}

/// The problem and its state.
fn open(mut bytes: Vec<u8>) -> Result<(String, Vec<u8>)> {
    if !bytes.starts_with(MAGIC.as_bytes()) {
        return Err(Error::input(
            "this is not a quod checkpoint; name a file that does not exist yet",
        ));
    }
    let (body, _) = bytes
        .split_last_chunk::<4>()
        .filter(|(body, checksum)| crc32fast::hash(body).to_le_bytes() == **checksum)
        .ok_or_else(Checkpoint::damaged)?;
    let mut parts = body.splitn(3, |&byte| byte == b'\n');
    let (Some(head), Some(problem), Some(state)) = (parts.next(), parts.next(), parts.next())
    else {
        return Err(Checkpoint::damaged());
    };
    if head.strip_prefix(MAGIC.as_bytes()) != Some(FORMAT.as_bytes()) {
        return Err(Error::input("the checkpoint has a newer format; upgrade quod to resume it"));
    }
    let problem = String::from_utf8_lossy(problem).into_owned();
    let (start, end) = (body.len() - state.len(), body.len());
    bytes.truncate(end);
    bytes.drain(..start);
    Ok((problem, bytes))
}

#[cfg(test)]
mod tests {
    use crate::testing::Saves;

    fn saved() -> Vec<u8> {
        let saves = Saves::default();
        saves.checkpoint(None).unwrap().save("a problem", b"some\nstate").unwrap();
        saves.all().remove(0)
    }

    #[test]
    fn a_state_resumes_only_its_own_problem() {
        let checkpoint = Saves::default().checkpoint(Some(saved())).unwrap();
        assert_eq!(checkpoint.resume("a problem"), Ok(Some(&b"some\nstate"[..])));
        assert!(checkpoint.resume("another").is_err());
    }

    #[test]
    fn a_second_problem_cannot_overwrite_the_first() {
        let saves = Saves::default();
        let checkpoint = saves.checkpoint(None).unwrap();
        checkpoint.save("a problem", b"").unwrap();
        assert!(checkpoint.resume("another").is_err());
        assert!(checkpoint.save("another", b"").is_err());
        assert_eq!(saves.all().len(), 1);
    }

    #[test]
    fn every_cut_and_every_changed_byte_is_refused() {
        let whole = saved();
        for at in 0..whole.len() {
            let mut changed = whole.clone();
            changed[at] ^= 1;
            assert!(Saves::default().checkpoint(Some(changed)).is_err());
            assert!(Saves::default().checkpoint(Some(whole[..at].to_vec())).is_err());
        }
    }
}
