//! The batch driver: a depth-first search in every bit of a vector.
//!
//! A *sweep* applies the box rule in all lanes. Then a lane that stalls guesses, one that fails takes
//! a guess back, and one that is done gets the next puzzle. When none is left, it helps another.
//!
//! ```text
//!   grids -> transpose -> nodes -> review -> transpose -> ledger
//!                           ^        |
//!                           +- trail +
//! ```

mod ledger;
mod nodes;
mod planes;
mod review;
mod search;
mod trail;
mod transpose;

use super::Solver;
use crate::grid::Grid;
use crate::solve::{Count, Limit, Outcome, Stopped, general};
use fearless_simd::dispatch;
use ledger::{FEW, Ledger};
use std::any::Any;
use std::ops::ControlFlow;

/// Fewer puzzles would leave so many lanes idle that the recursive driver is faster.
const FEWEST_FOR_LANES: usize = 100;
/// A count that needs more guesses is worth the lanes even alone.
const GUESSES_ALONE: u64 = 1000;

/// Solves or counts many puzzles at once, which is several times faster than one by one.
///
/// It keeps its memory from call to call, so use one for a whole stream, several thousand puzzles
/// at a time. A result never depends on the other puzzles.
#[derive(Default)]
pub struct Batch {
    lanes: Lanes,
    outcomes: Vec<Outcome>,
}

#[derive(Default)]
struct Lanes {
    solver: Solver,
    /// Its type depends on the vector level.
    memory: Option<Box<dyn Any + Send>>,
}

impl Batch {
    /// A batch that runs on `solver`'s instruction set. The default one runs on the fastest.
    pub fn new(solver: Solver) -> Self {
        Self { lanes: Lanes { solver, memory: None }, outcomes: Vec::new() }
    }

    /// The outcomes, in the order of the puzzles. A puzzle with several solutions may show another
    /// one than [`Solver::solve`] does.
    pub fn solve<'a>(&mut self, puzzles: impl IntoIterator<Item = &'a Grid>) -> &[Outcome] {
        let puzzles: Vec<&Grid> = puzzles.into_iter().collect();
        self.outcomes.clear();
        // The lanes settle nearly all puzzles.
        let unsettled = if puzzles.len() < FEWEST_FOR_LANES {
            self.outcomes.resize(puzzles.len(), Outcome::Unsolvable);
            (0..puzzles.len()).collect()
        } else {
            self.lanes.solve(&puzzles, Ledger::solving(&mut self.outcomes))
        };
        // The recursive driver settles the rest.
        let mut improper = Vec::new();
        for index in unsettled {
            self.outcomes[index] = self.lanes.solver.solve(puzzles[index]).outcome;
            if matches!(self.outcomes[index], Outcome::Multiple(_)) {
                improper.push(index);
            }
        }
        // Whichever driver settled a puzzle, it must show the same one of several solutions: the
        // first that a lane finds without help. If the lane gives up, it does so in any company.
        let mut firsts = Vec::new();
        self.lanes.solve(&subset(&puzzles, &improper), Ledger::first_alone(&mut firsts));
        for (index, first) in improper.into_iter().zip(firsts) {
            if let Some(&first) = first.solution() {
                self.outcomes[index] = Outcome::Multiple(first);
            }
        }
        &self.outcomes
    }

    /// Counts the solutions of each puzzle, up to `limit`.
    pub fn count<'a>(&mut self, puzzles: impl IntoIterator<Item = &'a Grid>, limit: u64) -> Vec<Count> {
        let puzzles: Vec<&Grid> = puzzles.into_iter().collect();
        let found = self.count_watched(&puzzles, limit, &mut |_| false).unwrap_or_default();
        found.into_iter().map(|found| Count::of(found, limit)).collect()
    }

    /// How many solutions it found of each puzzle, which can be more than `most`. `must_stop` is
    /// asked about once a millisecond, with the number so far if there is one puzzle.
    pub(in crate::solve) fn count_watched(
        &mut self,
        puzzles: &[&Grid],
        most: u64,
        must_stop: &mut dyn FnMut(u64) -> bool,
    ) -> Result<Vec<u64>, Stopped> {
        if puzzles.len() >= FEWEST_FOR_LANES {
            return self.lanes.count(puzzles, most, must_stop);
        }
        let (mut counts, mut long) = (vec![0; puzzles.len()], Vec::new());
        for (index, count) in counts.iter_mut().enumerate() {
            let guesses = self.lanes.solver.search(puzzles[index], GUESSES_ALONE, &mut |_| {
                *count += 1;
                if *count < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            long.extend((guesses == GUESSES_ALONE).then_some(index));
        }
        for (&index, count) in long.iter().zip(self.lanes.count(&subset(puzzles, &long), most, must_stop)?) {
            counts[index] = count;
        }
        Ok(counts)
    }
}

impl Lanes {
    /// Fills in the ledger's outcomes, and returns the indices of those that cannot be relied on.
    fn solve(&mut self, puzzles: &[&Grid], mut ledger: Ledger<'_>) -> Vec<usize> {
        // Nothing stops it.
        let _ = self.search(puzzles, &mut ledger, &mut |_| false);
        ledger.take_unsettled()
    }

    fn count(
        &mut self,
        puzzles: &[&Grid],
        most: u64,
        must_stop: &mut dyn FnMut(u64) -> bool,
    ) -> Result<Vec<u64>, Stopped> {
        let mut ledger = Ledger::counting(most);
        self.search(puzzles, &mut ledger, must_stop)?;
        for index in ledger.take_unsettled() {
            if must_stop(ledger.counts[0]) {
                return Err(Stopped { found: ledger.counts[0] });
            }
            // The general solver gets through a hidden contradiction, but is no way to count far.
            ledger.counts[index] = general::count(&(*puzzles[index]).into(), FEW.min(most), &Limit::none())?;
            if ledger.counts[index] == FEW && most > FEW {
                let mut patient = Ledger::counting_patiently(most);
                self.search(&puzzles[index..=index], &mut patient, must_stop)?;
                ledger.counts[index] = patient.counts[0];
            }
        }
        Ok(ledger.counts)
    }

    fn search(
        &mut self,
        puzzles: &[&Grid],
        ledger: &mut Ledger<'_>,
        must_stop: &mut dyn FnMut(u64) -> bool,
    ) -> Result<(), Stopped> {
        if puzzles.is_empty() {
            return Ok(());
        }
        dispatch!(self.solver.level, simd => search::search(simd, puzzles, ledger, must_stop, &mut self.memory))
    }
}

fn subset<'a>(puzzles: &[&'a Grid], indices: &[usize]) -> Vec<&'a Grid> {
    indices.iter().map(|&index| puzzles[index]).collect()
}

impl std::fmt::Debug for Batch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Batch").field("solver", &self.lanes.solver).finish_non_exhaustive()
    }
}
