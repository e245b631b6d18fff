//! Progress on standard error: only on a terminal, and only after a second.
//!
//! A job that knows its share done gets a bar. Any other shows its time, and its bounds if it has any.

use std::io::{IsTerminal, stderr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::ProgressStyle;
use quod::{Bounds, Budget, Progress};

const QUIET_TIME: Duration = Duration::from_secs(1);

pub struct ProgressBar(Option<Arc<Mutex<State>>>);

struct State {
    quiet_since: Instant,
    progress: Option<Progress>,
    bounds: Option<Bounds>,
    bar: Option<indicatif::ProgressBar>,
}

impl ProgressBar {
    pub fn on_terminal() -> Self {
        let state =
            || State { quiet_since: Instant::now(), progress: None, bounds: None, bar: None };
        Self(stderr().is_terminal().then(|| Arc::new(Mutex::new(state()))))
    }

    /// The display moves whenever the job checks its budget, so never while it waits for input.
    pub fn observe(&self, budget: Budget) -> Budget {
        let Some(state) = &self.0 else { return budget };
        let [for_progress, for_bounds, for_drawing] = [(); 3].map(|()| Arc::clone(state));
        budget
            .with_progress(move |progress| lock(&for_progress).progress = Some(progress))
            .with_bounds(move |bounds| lock(&for_bounds).bounds = Some(bounds))
            .with_interrupt(move |_| lock(&for_drawing).draw())
    }

    /// Makes way for output. The bar returns after another quiet second.
    pub fn clear(&self) {
        if let Some(state) = &self.0 {
            let mut state = lock(state);
            state.quiet_since = Instant::now();
            if let Some(bar) = state.bar.take() {
                bar.finish_and_clear();
            }
        }
    }
}

impl Drop for ProgressBar {
    fn drop(&mut self) {
        self.clear();
    }
}

fn lock(state: &Mutex<State>) -> MutexGuard<'_, State> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}

impl State {
    fn draw(&mut self) {
        if self.quiet_since.elapsed() < QUIET_TIME {
            return;
        }
        let share = self.progress.filter(|progress| progress.done < progress.total);
        let total = share.map(|share| share.total);
        // Each stage has its own bar, and so its own estimate of the time left.
        if let Some(finished) = self.bar.take_if(|bar| bar.length() != total) {
            finished.finish_and_clear();
        }
        let bar = self.bar.get_or_insert_with(|| new_bar(total, self.quiet_since.elapsed()));
        let bounds = self
            .bounds
            .map(|Bounds { lower, upper, .. }| format!("; the answer is from {lower} to {upper}"));
        bar.set_position(share.map_or(0, |share| share.done));
        bar.set_message(bounds.unwrap_or_default());
    }
}

fn new_bar(total: Option<u64>, elapsed: Duration) -> indicatif::ProgressBar {
    let (bar, template) = match total {
        Some(total) => {
            (indicatif::ProgressBar::new(total), "{bar:30} {percent}%, about {eta} left{msg}")
        }
        None => (
            indicatif::ProgressBar::no_length().with_elapsed(elapsed),
            "working for {elapsed}{msg}",
        ),
    };
    let style = ProgressStyle::with_template(template);
    bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}
