//! A player's work, held against the puzzle as it was printed.

use crate::grid::{Board, Candidate, Cell};
use crate::solve::{Limit, Outcome, Stopped};

/// A player's mistake in a proper puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// The cell, and the digit that belongs there.
    pub right: Candidate,
    /// Whether the cell has a wrong entry. If not, its pencil marks have lost that digit.
    pub is_entry: bool,
}

/// Why a half-solved grid cannot have started as the puzzle that was named as its original.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum NotFromOriginal {
    #[error("this grid and the original differ in size")]
    Size,
    #[error("{cell} is {here} here, but {original} in the original")]
    Given { cell: Cell, here: &'static str, original: &'static str },
    #[error("this is only a part of the original, so the two may be the wrong way round")]
    OnlyAPart,
}

impl Board {
    /// The entries and pencil marks that rule out the solution, if the givens have exactly one.
    pub fn mistakes(&self, limit: impl Into<Limit>) -> Result<Vec<Mistake>, Stopped> {
        let Outcome::Unique(solution) = self.as_printed().solve(limit)?.outcome else {
            return Ok(Vec::new());
        };
        let mistake = |cell: Cell| {
            let digit = solution.get(cell)?;
            let is_entry = self.get(cell).is_some_and(|own| own != digit);
            (is_entry || !self.marks(cell).contains(digit))
                .then_some(Mistake { right: Candidate { cell, digit }, is_entry })
        };
        Ok(self.shape().cells().filter_map(mistake).collect())
    }

    /// The position that has the givens of `original`, and this board's other digits as entries.
    pub fn played_from(&self, original: &Self) -> Result<Self, NotFromOriginal> {
        if self.shape().size() != original.shape().size() {
            return Err(NotFromOriginal::Size);
        }
        let mut position = original.givens();
        for cell in self.shape().cells() {
            match (self.get(cell), position.get(cell)) {
                (Some(own), Some(given)) if own != given => {
                    let (here, original) = (self.symbol(cell), position.symbol(cell));
                    return Err(NotFromOriginal::Given { cell, here, original });
                }
                (_, Some(_)) => {}
                (Some(digit), None) => drop(position.enter(cell, Some(digit))),
                (None, None) => position.mark(cell, self.marks(cell)),
            }
        }
        if (1..position.clues()).contains(&self.clues()) && position == original.givens() {
            return Err(NotFromOriginal::OnlyAPart);
        }
        Ok(position)
    }

    /// The board without a player's work. A variant's marks, such as odd cells, are its setter's.
    pub(super) fn as_printed(&self) -> Self {
        let mut printed = self.givens();
        if self.is_variant() {
            for cell in self.shape().cells() {
                printed.mark(cell, self.marks(cell));
            }
        }
        printed
    }
}
