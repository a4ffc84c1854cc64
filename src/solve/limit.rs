//! Limiting and cancelling a search.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// When a search gives up: at a deadline, when it is cancelled, or never.
///
/// A [`Duration`] converts to a limit from now. Clones share their cancellation, so another thread
/// can end a search through one.
#[derive(Clone, Debug, Default)]
pub struct Limit {
    deadline: Option<Instant>,
    is_cancelled: Arc<AtomicBool>,
}

/// A search was still undecided when its [`Limit`] was reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("undecided when the time ran out")]
#[non_exhaustive]
pub struct Stopped {
    /// How many solutions it had found.
    pub found: u64,
}

impl Limit {
    /// No deadline.
    pub fn none() -> Self {
        Self::default()
    }

    /// Ends every search that has this limit or a clone of it.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// Whether it has been cancelled, or its deadline has passed.
    pub fn is_reached(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

impl From<Duration> for Limit {
    fn from(time: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(time), ..Self::none() }
    }
}
