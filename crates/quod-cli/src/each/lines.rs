//! The lines of a file or a pipe, handed out as they arrive.

use std::io::{BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::Duration;

use quod::text::decode;
use quod::{Budget, Result};

use crate::files;

/// So many lines travel together, unless the input pauses first.
const BATCH: usize = 256;
/// So many batches are read ahead of the work.
const READ_AHEAD: usize = 2;
const LONGEST_WAIT: Duration = Duration::from_millis(20);
/// A line is read in pieces of this size, so that an endless one meets a limit.
const PIECE: u64 = 1 << 20;

type Batch = Result<Vec<String>>;

pub(super) struct Lines {
    batches: Receiver<Batch>,
    batch: std::vec::IntoIter<String>,
}

impl Lines {
    /// Nobody waits for the thread that reads, since a pipe may never end.
    pub(super) fn of(path: &Path, budget: &Budget) -> Result<Self> {
        let (sender, batches) = mpsc::sync_channel(READ_AHEAD);
        let (path, budget): (PathBuf, _) = (path.into(), budget.clone());
        let read = move || {
            if let Err(error) = send_all(&path, &budget, &sender) {
                // If the work has ended, nobody needs to know.
                let _ = sender.send(Err(error));
            }
        };
        std::thread::Builder::new().spawn(read).map_err(files::unreadable)?;
        Ok(Self { batches, batch: Vec::new().into_iter() })
    }

    /// `None` at the end of the input. Waiting for it keeps to the budget.
    pub(super) fn next(&mut self, budget: &Budget) -> Result<Option<String>> {
        loop {
            if let Some(line) = self.batch.next() {
                return Ok(Some(line));
            }
            match self.batches.recv_timeout(LONGEST_WAIT) {
                Ok(batch) => self.batch = batch?.into_iter(),
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
                Err(RecvTimeoutError::Timeout) => {}
            }
            budget.check()?;
        }
    }
}

fn send_all(path: &Path, budget: &Budget, sender: &SyncSender<Batch>) -> Result<()> {
    let mut input = BufReader::new(files::open_stream(path)?);
    if matches!(input.fill_buf().map_err(files::unreadable)?, [0xFF | 0xFE, ..]) {
        // UTF-16 cannot be cut into lines as bytes.
        let text = decode(&files::read_bytes(input, 0, budget)?)?.into_owned();
        input = BufReader::new(Box::new(Cursor::new(text)));
    }
    let (mut batch, mut bytes) = (Vec::new(), Vec::new());
    loop {
        let count =
            (&mut input).take(PIECE).read_until(b'\n', &mut bytes).map_err(files::unreadable)?;
        if count as u64 == PIECE && !bytes.ends_with(b"\n") {
            budget.reserve(8.0 * bytes.len() as f64, "reading this line")?;
            continue;
        }
        // A byte that is no text is no letter of a graph either, and is refused as that.
        let text = String::from_utf8_lossy(&bytes);
        batch.extend(text.trim_end().split('\r').map(String::from));
        bytes.clear();
        let is_due = batch.len() >= BATCH || !input.buffer().contains(&b'\n');
        if (is_due && sender.send(Ok(std::mem::take(&mut batch))).is_err()) || count == 0 {
            return Ok(());
        }
    }
}
