//! Solving and counting. A board goes to the `classic` solver if it can, and else to the `general` one.

mod classic;
pub(crate) mod general;
mod limit;
mod outcome;

pub use classic::{Batch, Solver};
pub use limit::{Limit, Stopped};
pub use outcome::{Count, Outcome, Solved};

use crate::grid::{Board, Cell, Grid};
use outcome::FirstOfTwo;
use std::ops::ControlFlow;

impl Board {
    /// The grid for the classic solver, if that can take the board.
    #[inline]
    fn classic(&self) -> Option<Grid> {
        self.digits().filter(|_| !self.has_marks())
    }

    /// Solves the board, and proves whether its solution is unique. `limit` is a [`Limit`] or a
    /// `Duration`. A classic grid takes milliseconds at most, and does not look at it.
    #[inline]
    pub fn solve(&self, limit: impl Into<Limit>) -> Result<Solved<Self>, Stopped> {
        if let Some(grid) = &self.classic() {
            let Solved { outcome, guesses } = Solver::new().solve(grid);
            return Ok(Solved { outcome: outcome.map(Self::from), guesses });
        }
        let mut found = FirstOfTwo::new();
        let guesses =
            general::search(self, &limit.into(), &mut |values| found.visit(|| self.with_values(values)))?;
        Ok(Solved { outcome: found.outcome(), guesses })
    }

    /// Up to `most` solutions, unless finding them takes more than `most_guesses`. Unlike a time
    /// limit, that is the same on every machine.
    pub(crate) fn first_solutions(&self, most: usize, most_guesses: u64) -> Option<Vec<Self>> {
        let mut found = Vec::new();
        let mut visit = |values: &[u8]| {
            found.push(self.with_values(values));
            if found.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let is_decided = match &self.classic() {
            Some(grid) => {
                Solver::new().search(grid, most_guesses, &mut |solution| visit(solution.values()))
                    < most_guesses
            }
            None => general::search_briefly(self, most_guesses, &mut visit),
        };
        is_decided.then_some(found)
    }

    /// The cells in which some other solution differs from `solution`; none if that is the only one.
    pub fn differences(&self, solution: &Self, limit: impl Into<Limit>) -> Result<Vec<Cell>, Stopped> {
        let mut cells = Vec::new();
        general::search(self, &limit.into(), &mut |values| {
            let pairs = self.shape().cells().zip(values.iter().zip(solution.values()));
            cells.extend(pairs.filter(|(_, (own, other))| own != other).map(|(cell, _)| cell));
            if cells.is_empty() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        Ok(cells)
    }

    /// Counts the board's solutions, up to `most`.
    pub fn count(&self, most: u64, limit: impl Into<Limit>) -> Result<Count, Stopped> {
        let limit = limit.into();
        let Some(grid) = &self.classic() else {
            return general::count(self, most, &limit).map(|found| Count::of(found, most));
        };
        let found = Batch::default().count_watched(&[grid], most, &mut |_| limit.is_reached())?;
        Ok(Count::of(found[0], most))
    }

    /// Calls `visit` with each solution in a fixed order, until it breaks.
    pub fn for_each_solution(
        &self,
        limit: impl Into<Limit>,
        mut visit: impl FnMut(&Self) -> ControlFlow<()>,
    ) -> Result<(), Stopped> {
        let limit = limit.into();
        let Some(grid) = &self.classic() else {
            return general::search(self, &limit, &mut |values| visit(&self.with_values(values))).map(drop);
        };
        let (mut found, mut is_stopped) = (0_u64, false);
        Solver::new().for_each_solution(grid, |&solution| {
            visit(&solution.into())?;
            found += 1;
            is_stopped = found.is_multiple_of(1024) && limit.is_reached();
            if is_stopped { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        if is_stopped { Err(Stopped { found }) } else { Ok(()) }
    }
}
