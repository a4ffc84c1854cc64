//! The batch driver: a search node in every vector lane.
//!
//! Each round sweeps all lanes with the box rule. A lane that stalls goes on with one side of a
//! branch and leaves the other in a pool; a lane that fails or is decided takes a new puzzle, or a
//! node from the pool. Nodes move by vector shuffles, never a lane at a time.
//!
//! ```text
//!   grids -> roots -> lanes -> decided -> ledger
//!                     |   ^
//!                     v   |
//!                      pool
//! ```

mod bands;
mod lanes;
mod ledger;
mod search;
mod transpose;

use super::Solver;
use crate::grid::Grid;
use crate::solve::{Count, Limit, Outcome, general};
use fearless_simd::dispatch;
use ledger::{FEW, Ledger, MOST_PUZZLES};
use std::any::Any;

/// Solves or counts many puzzles at once, which is several times faster than one by one.
///
/// It keeps its memory from call to call, so use one for a whole stream, a few thousand puzzles at
/// a time. A result never depends on the other puzzles.
#[derive(Default)]
pub struct Batch {
    solver: Solver,
    memory: Option<Box<dyn Any + Send>>,
    outcomes: Vec<Outcome>,
}

impl Batch {
    /// A batch that runs on `solver`'s instruction set. The default one runs on the fastest.
    pub fn new(solver: Solver) -> Self {
        Self { solver, memory: None, outcomes: Vec::new() }
    }

    /// The outcomes, in the order of the puzzles. A puzzle with several solutions may show another
    /// one than [`Solver::solve`] does.
    pub fn solve<'a>(&mut self, puzzles: impl IntoIterator<Item = &'a Grid>) -> &[Outcome] {
        let puzzles: Vec<&Grid> = puzzles.into_iter().collect();
        self.outcomes.clear();
        self.outcomes.extend(puzzles.iter().map(|_| Outcome::Unsolvable));
        for (puzzles, outcomes) in puzzles.chunks(MOST_PUZZLES).zip(self.outcomes.chunks_mut(MOST_PUZZLES)) {
            let mut ledger = Ledger::new(puzzles.len(), 2, outcomes);
            run(self.solver, puzzles, &mut ledger, &mut self.memory);
            ledger.finish(|index| self.solver.solve(puzzles[index]).outcome);
        }
        &self.outcomes
    }

    /// Counts the solutions of each puzzle, up to `limit`.
    pub fn count<'a>(&mut self, puzzles: impl IntoIterator<Item = &'a Grid>, limit: u64) -> Vec<Count> {
        let puzzles: Vec<&Grid> = puzzles.into_iter().collect();
        let found =
            puzzles.chunks(MOST_PUZZLES).flat_map(|puzzles| self.count_watched(puzzles, limit, |_| false).0);
        found.map(|found| Count::of(found, limit)).collect()
    }

    /// How many solutions it found of each of up to [`MOST_PUZZLES`], and whether it came to the end.
    /// `must_stop` is asked about once a millisecond, with the number for the first puzzle.
    pub(in crate::solve) fn count_watched(
        &mut self,
        puzzles: &[&Grid],
        most: u64,
        mut must_stop: impl FnMut(u64) -> bool,
    ) -> (Vec<u64>, bool) {
        let mut count = |puzzles: &[&Grid], is_patient: bool| {
            let mut ledger = Ledger::new(puzzles.len(), most, &mut []);
            ledger.watcher = Some(&mut must_stop);
            ledger.is_patient = is_patient;
            run(self.solver, puzzles, &mut ledger, &mut self.memory);
            (ledger.take_abandoned(), ledger.counts, ledger.has_stopped)
        };
        let (abandoned, mut counts, mut has_stopped) = count(puzzles, false);
        for index in abandoned {
            // The SAT solver gets through a hidden contradiction, but is no way to count far.
            counts[index] =
                general::count(&(*puzzles[index]).into(), FEW.min(most), &Limit::none()).unwrap_or(0);
            if counts[index] == FEW && most > FEW && !has_stopped {
                let again;
                (_, again, has_stopped) = count(&puzzles[index..=index], true);
                counts[index] = again[0];
            }
        }
        (counts, !has_stopped)
    }
}

impl std::fmt::Debug for Batch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Batch").field("solver", &self.solver).finish_non_exhaustive()
    }
}

fn run(solver: Solver, puzzles: &[&Grid], ledger: &mut Ledger<'_>, memory: &mut Option<Box<dyn Any + Send>>) {
    dispatch!(solver.level, simd => search::search(simd, puzzles, ledger, memory));
}
