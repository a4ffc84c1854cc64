//! The solver for classic 9×9 grids: one rule for a box, and two drivers that apply it in vector lanes.

mod batch;
mod rule;
mod sets;
mod single;
mod split;

pub use batch::Batch;

use super::general;
use super::outcome::{Count, FirstOfTwo, Outcome, Solved};
use crate::grid::Grid;
use fearless_simd::{Level, dispatch};
use std::collections::HashSet;
use std::ops::ControlFlow;

/// The guesses after which the general solver takes over. The hardest proper puzzles known take a small
/// part of this. But a sparse grid can hide a contradiction that backtracking meets again under
/// every unrelated guess, and that clause learning meets once.
const BUDGET: u64 = 10_000;
/// A grid that gives this many solutions within the budget is listed by backtracking alone.
const OPEN: usize = 100;

/// The 9×9 solver, for one set of vector instructions. Results are the same for every set.
#[derive(Clone, Copy, Debug)]
pub struct Solver {
    level: Level,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// The fastest solver that this CPU can run.
    #[inline]
    pub fn new() -> Self {
        Self { level: Level::new() }
    }

    /// Every solver that this CPU can run, fastest first, with the name of its instruction set.
    pub fn all() -> Vec<(&'static str, Self)> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let levels = {
            use fearless_simd::Simd;
            [
                ("avx512", best.as_avx512().map(Simd::level)),
                ("avx2", best.as_avx2().map(Simd::level)),
                ("sse4.2", best.as_sse4_2().map(Simd::level)),
                ("baseline", Some(Level::baseline())),
            ]
        };
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let levels = [("baseline", Some(best))];
        levels.into_iter().filter_map(|(name, level)| Some((name, Self { level: level? }))).collect()
    }

    /// Solves one puzzle by recursive backtracking, and proves whether its solution is unique.
    pub fn solve(self, puzzle: &Grid) -> Solved {
        let mut found = FirstOfTwo::new();
        let mut guesses = self.search(puzzle, BUDGET, &mut |solution| found.visit(|| *solution));
        if guesses == BUDGET {
            found = FirstOfTwo::new();
            guesses += general::search_stubborn(puzzle, &mut |solution| found.visit(|| *solution));
        }
        Solved { outcome: found.outcome(), guesses }
    }

    /// Calls `visit` with each solution in a fixed order, until it breaks.
    pub fn for_each_solution(self, puzzle: &Grid, mut visit: impl FnMut(&Grid) -> ControlFlow<()>) {
        let mut seen = Vec::new();
        let guesses = self.search(puzzle, BUDGET, &mut |solution| {
            visit(solution)?;
            seen.push(*solution);
            ControlFlow::Continue(())
        });
        if guesses < BUDGET {
            return;
        }
        // The search starts again, by a way that sees it through.
        let is_open = seen.len() >= OPEN;
        let mut seen: HashSet<Grid> = seen.into_iter().collect();
        let mut visit_new = |solution: &Grid| {
            let is_new = seen.is_empty() || !seen.remove(solution);
            if is_new { visit(solution) } else { ControlFlow::Continue(()) }
        };
        if is_open {
            self.search(puzzle, u64::MAX, &mut visit_new);
        } else {
            general::search_stubborn(puzzle, &mut visit_new);
        }
    }

    pub(super) fn search(
        self,
        puzzle: &Grid,
        budget: u64,
        visit: &mut dyn FnMut(&Grid) -> ControlFlow<()>,
    ) -> u64 {
        dispatch!(self.level, simd => single::search(simd, puzzle, budget, visit))
    }
}

impl Grid {
    /// Solves the puzzle, and proves whether its solution is unique.
    pub fn solve(&self) -> Outcome {
        Solver::new().solve(self).outcome
    }

    /// Counts the puzzle's solutions, up to `limit`.
    pub fn count(&self, limit: u64) -> Count {
        Batch::default().count([self], limit)[0]
    }
}
