//! Counts one open grid on several threads, by splitting it into grids that share its solutions out.

use super::Batch;
use crate::grid::{Board, Cell, Grid};
use crate::solve::Count;
use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

/// Parts differ widely in size, so each thread gets many.
const PARTS_A_THREAD: usize = 32;
/// Up to this many solutions, threads cost more than they save.
const FEWEST_TO_SHARE: u64 = 10_000;

impl Grid {
    /// As [`Grid::count`], on several threads.
    pub fn count_on(&self, threads: NonZeroUsize, limit: u64) -> Count {
        let alone = if threads.get() == 1 { limit } else { limit.min(FEWEST_TO_SHARE) };
        let count = self.count(alone);
        if alone == limit || matches!(count, Count::Exactly(_)) {
            return count;
        }
        let parts = split(self, threads.get().saturating_mul(PARTS_A_THREAD));
        let (next, total) = (AtomicUsize::new(0), AtomicU64::new(0));
        let work = || {
            let mut batch = Batch::default();
            while let Some(part) =
                parts.get(next.fetch_add(1, Relaxed)).filter(|_| total.load(Relaxed) < limit)
            {
                let mut reported = 0;
                let mut report = |found: u64| {
                    total.fetch_add(found.saturating_sub(reported), Relaxed);
                    reported = reported.max(found);
                    total.load(Relaxed) >= limit
                };
                if let Ok(found) = batch.count_watched(&[part], limit, &mut report) {
                    report(found[0]);
                }
            }
        };
        std::thread::scope(|scope| {
            for _ in 1..threads.get() {
                // If the system refuses a thread, the others do its share.
                let _ = std::thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
        Count::of(total.into_inner(), limit)
    }
}

/// Fills in cells with the fewest candidates, in every way, until there are `wanted` grids.
fn split(grid: &Grid, wanted: usize) -> VecDeque<Grid> {
    let mut parts = VecDeque::from([*grid]);
    while let Some(&part) = parts.front().filter(|_| parts.len() < wanted) {
        let board = Board::from(part);
        let blanks = Cell::classic().filter(|&cell| part.get(cell).is_none());
        let Some(cell) = blanks.min_by_key(|&cell| board.candidates(cell).len()) else { break };
        parts.pop_front();
        parts.extend(board.candidates(cell).iter().map(|digit| {
            let mut smaller = part;
            smaller.set(cell, Some(digit));
            smaller
        }));
    }
    parts
}
