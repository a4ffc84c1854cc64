//! What a setter wants to know about a grid: why it has several solutions or none, or what is spare.

use crate::grid::{Board, Candidate, Cell, DigitSet};
use crate::solve::{Limit, Outcome, Stopped};
use std::collections::HashSet;

/// What [`Board::analyse`] finds, by the number of solutions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Analysis {
    /// None.
    Unsolvable {
        /// Givens that have no solution by themselves, and have one without any of them.
        conflict: Vec<Cell>,
    },
    /// One.
    Unique {
        /// The clues of which any one can go.
        redundant: Vec<Cell>,
        /// A puzzle of some of its clues, from which none can go.
        minimal: Board,
    },
    /// Several.
    Multiple {
        /// For each cell in reading order, the digits that some solution has there.
        candidates: Vec<DigitSet>,
        /// The clues of which any one leaves a single solution.
        fixes: Vec<Candidate>,
    },
}

impl Board {
    /// Analyses the board by testing single clues and candidates, so the time does not grow with
    /// the number of solutions.
    pub fn analyse(&self, limit: impl Into<Limit>) -> Result<Analysis, Stopped> {
        let limit = &limit.into();
        let is_proper = |board: &Self| Ok(matches!(board.outcome(limit)?, Outcome::Unique(_)));
        match self.outcome(limit)? {
            Outcome::Multiple(_) => self.analyse_solutions(limit),
            Outcome::Unique(_) => {
                let mut redundant = Vec::new();
                for cell in self.filled_cells() {
                    redundant.extend(is_proper(&self.with_given(cell, None))?.then_some(cell));
                }
                Ok(Analysis::Unique { minimal: self.thinned(&redundant, is_proper)?, redundant })
            }
            Outcome::Unsolvable => {
                // Two digits that clash are the smallest conflict, so they are the last to be tried.
                let (mut cells, clash) = (self.filled_cells(), self.clash());
                cells.sort_by_key(|cell| {
                    clash.is_some_and(|clash| [clash.first, clash.second].contains(cell))
                });
                let least = self.thinned(&cells, |board| Ok(board.outcome(limit)? == Outcome::Unsolvable))?;
                Ok(Analysis::Unsolvable { conflict: least.filled_cells() })
            }
        }
    }

    /// The cells that have a digit, in reading order.
    pub fn filled_cells(&self) -> Vec<Cell> {
        self.shape().cells().filter(|&cell| self.get(cell).is_some()).collect()
    }

    fn outcome(&self, limit: &Limit) -> Result<Outcome<Self>, Stopped> {
        if limit.is_reached() {
            return Err(Stopped { found: 0 });
        }
        Ok(self.solve(limit.clone())?.outcome)
    }

    /// Takes out each of `cells` in turn, if what is left still `holds`.
    fn thinned(
        &self,
        cells: &[Cell],
        holds: impl Fn(&Self) -> Result<bool, Stopped>,
    ) -> Result<Self, Stopped> {
        cells.iter().try_fold(self.clone(), |board, &cell| {
            let thinner = board.with_given(cell, None);
            Ok(if holds(&thinner)? { thinner } else { board })
        })
    }

    fn analyse_solutions(&self, limit: &Limit) -> Result<Analysis, Stopped> {
        let shape = self.shape();
        // What two known solutions have is possible and is no fix, and so needs no test.
        let (mut once, mut twice) =
            (vec![DigitSet::EMPTY; shape.area()], vec![DigitSet::EMPTY; shape.area()]);
        let (mut known, mut fixes) = (HashSet::new(), Vec::new());
        for (index, cell) in shape.cells().enumerate() {
            for digit in self.candidates(cell).iter() {
                if twice[index].contains(digit) {
                    continue;
                }
                let outcome = self.with_given(cell, Some(digit)).outcome(limit)?;
                fixes.extend(matches!(outcome, Outcome::Unique(_)).then_some(Candidate { cell, digit }));
                let Some(solution) =
                    outcome.solution().filter(|solution| known.insert(solution.values().to_vec()))
                else {
                    continue;
                };
                for (index, digit) in shape.cells().filter_map(|cell| solution.get(cell)).enumerate() {
                    twice[index] |= once[index] & digit.into();
                    once[index] |= digit;
                }
            }
        }
        Ok(Analysis::Multiple { candidates: once, fixes })
    }
}
