//! What has gone wrong in a position that has no solution.

use crate::grid::{Board, Candidate, Cell};
use crate::solve::{Limit, Stopped};

/// A player's mistake in a proper puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// The cell, and the digit that belongs there.
    pub right: Candidate,
    /// Whether the cell has a wrong entry. If not, its pencil marks have lost that digit.
    pub is_entry: bool,
}

impl Board {
    /// The entries and pencil marks that rule out the solution, if the givens have exactly one.
    pub fn mistakes(&self, limit: impl Into<Limit>) -> Result<Vec<Mistake>, Stopped> {
        let Ok(solution) = self.givens().solve(limit)?.outcome.proper() else { return Ok(Vec::new()) };
        let mistake = |cell: Cell| {
            let digit = solution.get(cell)?;
            let is_entry = self.get(cell).is_some_and(|own| own != digit);
            (is_entry || !self.marks(cell).contains(digit))
                .then_some(Mistake { right: Candidate { cell, digit }, is_entry })
        };
        Ok(self.shape().cells().filter_map(mistake).collect())
    }

    /// If its digits allow no solution: each cell without whose digit there is one. Entries are
    /// the only suspects unless the givens alone have no solution either.
    pub fn suspects(&self, limit: impl Into<Limit>) -> Result<Vec<Cell>, Stopped> {
        let limit = limit.into();
        let is_solvable = |values: &[u8]| -> Result<bool, Stopped> {
            Ok(self.with_values(values).solve(limit.clone())?.outcome.solution().is_some())
        };
        let mut suspects = Vec::new();
        if is_solvable(self.values())? {
            return Ok(suspects);
        }
        let trusts_givens = is_solvable(self.givens().values())?;
        for cell in self.shape().cells().filter(|&cell| self.get(cell).is_some()) {
            let mut values = self.values().to_vec();
            values[self.shape().index(cell)] = 0;
            if !(trusts_givens && self.is_given(cell)) && is_solvable(&values)? {
                suspects.push(cell);
            }
        }
        Ok(suspects)
    }
}
