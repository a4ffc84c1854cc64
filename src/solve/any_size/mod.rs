//! Solving boards of any size: 9×9 by the vector solver, the others by backtracking and then SAT.

mod backtrack;
mod candidates;
mod sat;

use super::outcome::FirstOfTwo;
use crate::{Board, Count, Grid, Solved, Solver};
use backtrack::{Backtracker, Stop};
use candidates::{Candidates, Layout};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

/// The guesses that backtracking gets before the SAT solver takes over.
const PATIENCE: u64 = 100;

/// A board above 9×9 was still undecided when its time ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("undecided when the time ran out")]
pub struct Timeout;

impl Timeout {
    fn check(deadline: Option<Instant>) -> Result<(), Self> {
        if deadline.is_some_and(|deadline| Instant::now() >= deadline) { Err(Self) } else { Ok(()) }
    }
}

/// Solves a 9×9 grid that the vector solver has given up on.
#[cold]
pub(super) fn solve_stubborn(puzzle: &Grid) -> Solved {
    let mut found = FirstOfTwo::new();
    let searched = Board::from(*puzzle).search(Duration::MAX, &mut |solution| {
        found.visit(&Grid(std::array::from_fn(|cell| solution.value(cell))))
    });
    Solved { outcome: found.outcome(), guesses: searched.expect("a 9×9 has no time limit") }
}

impl Board {
    /// Solves the board, and proves whether its solution is unique. `timeout` holds above 9×9.
    #[inline]
    pub fn solve(&self, timeout: Duration) -> Result<Solved<Self>, Timeout> {
        if let Some(grid) = self.as_grid() {
            let Solved { outcome, guesses } = Solver::new().solve(grid);
            return Ok(Solved { outcome: outcome.map(Self::from), guesses });
        }
        let mut found = FirstOfTwo::new();
        let guesses = self.search(timeout, &mut |solution| found.visit(&solution.to_board(self)))?;
        Ok(Solved { outcome: found.outcome(), guesses })
    }

    /// Counts the board's solutions, up to `limit`. `timeout` holds above 9×9.
    pub fn count(&self, limit: u64, timeout: Duration) -> Result<Count, Timeout> {
        if let Some(grid) = self.as_grid() {
            return Ok(grid.count(limit));
        }
        let mut found = 0;
        self.search(timeout, &mut |_| {
            found += 1;
            if found < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        Ok(Count::of(found, limit))
    }

    /// Calls `visit` with each solution in a fixed order, until it breaks. `timeout` holds above 9×9.
    pub fn for_each_solution(
        &self,
        timeout: Duration,
        mut visit: impl FnMut(&Self) -> ControlFlow<()>,
    ) -> Result<(), Timeout> {
        match self.as_grid() {
            Some(grid) => Solver::new().for_each_solution(grid, |&solution| visit(&solution.into())),
            None => drop(self.search(timeout, &mut |solution| visit(&solution.to_board(self)))?),
        }
        Ok(())
    }

    /// Returns the number of guesses.
    fn search(
        &self,
        timeout: Duration,
        visit: &mut dyn FnMut(&Candidates) -> ControlFlow<()>,
    ) -> Result<u64, Timeout> {
        let deadline = (self.shape().size() > 9).then(|| Instant::now().checked_add(timeout)).flatten();
        let layout = Layout::of(self.shape());
        let mut root = Candidates::of(self.values(), &layout);
        if !root.settle(&layout) {
            return Ok(0);
        }
        let mut in_time = Ok(());
        let mut visit_in_time = |solution: &Candidates| {
            visit(solution)?;
            in_time = Timeout::check(deadline);
            if in_time.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let mut backtracker = Backtracker::new(&layout, PATIENCE, &mut visit_in_time);
        let flow = backtracker.descend(root.clone());
        let Backtracker { searched, mut guesses, .. } = backtracker;
        if let ControlFlow::Break(Stop::Stalled) = flow {
            guesses += sat::search(&layout, &root, &searched, deadline, &mut visit_in_time)?;
        }
        in_time.map(|()| guesses)
    }

    /// Whether backtracking proves within `patience` guesses that every solution has `value` in
    /// the blank cell `index`.
    pub(crate) fn forces(&self, index: usize, value: u8, patience: u64) -> bool {
        let layout = Layout::of(self.shape());
        let mut root = Candidates::of(self.values(), &layout);
        root.0[index] &= !(1 << (value - 1));
        Backtracker::new(&layout, patience, &mut |_| ControlFlow::Break(())).descend(root).is_continue()
    }
}
