//! The progress bar of a long run.

use super::text::counted;
use indicatif::{ProgressBar, ProgressState, ProgressStyle};
use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

/// Shorter runs show nothing.
const DELAY: Duration = Duration::from_millis(400);

/// Shows on standard error, if that is a terminal and results are not scrolling through it.
pub struct Progress {
    is_wanted: bool,
    total: Option<u64>,
    done: u64,
    puzzles: u64,
    start: Instant,
    bar: Option<ProgressBar>,
}

impl Progress {
    /// `total` gives the size of the job, in any unit, if that is known.
    pub fn new(total: impl FnOnce() -> Option<u64>) -> Self {
        let is_wanted =
            io::stderr().is_terminal() && !io::stdout().is_terminal() && !super::output::is_dumb_terminal();
        Self {
            is_wanted,
            total: is_wanted.then(total).flatten(),
            done: 0,
            puzzles: 0,
            start: Instant::now(),
            bar: None,
        }
    }

    /// For `total` puzzles that may each take long: it also shows, and moves, while none comes.
    pub fn of_search(total: u64) -> Self {
        let mut progress = Self::new(|| None);
        progress.is_wanted = false;
        if io::stderr().is_terminal() && !super::output::is_dumb_terminal() {
            let write = move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
                if state.elapsed() > DELAY {
                    let _ = write!(
                        out,
                        "Searching: {} of {total} made in {} s",
                        state.pos(),
                        state.elapsed().as_secs()
                    );
                }
            };
            let style =
                ProgressStyle::with_template("{search}").unwrap_or_else(|_| ProgressStyle::default_bar());
            let bar = ProgressBar::new(total).with_style(style.with_key("search", write));
            bar.enable_steady_tick(DELAY);
            progress.bar = Some(bar);
        }
        progress
    }

    pub fn advance(&mut self, done: u64, puzzles: u64) {
        self.done += done;
        self.puzzles += puzzles;
        if let Some(bar) = &self.bar {
            bar.set_position(self.done);
        }
        if !self.is_wanted || self.start.elapsed() < DELAY {
            return;
        }
        let bar = self.bar.get_or_insert_with(|| {
            let (bar, template) = match self.total {
                Some(total) => (ProgressBar::new(total), "{wide_bar:.cyan} {percent:>3}%  {msg}, {eta} left"),
                None => (ProgressBar::no_length(), "{spinner} {msg}"),
            };
            let style =
                ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
            let bar = bar.with_style(style).with_position(self.done);
            bar.reset_eta();
            bar
        });
        let rate = self.puzzles as f64 / self.start.elapsed().as_secs_f64();
        bar.set_message(format!(
            "{}, {}/s",
            counted(self.puzzles, "puzzle"),
            super::text::number(rate as u64)
        ));
    }

    /// Runs `write` with the bar out of its way.
    pub fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}
