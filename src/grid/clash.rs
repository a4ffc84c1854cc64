//! Checks against the rules: clashing cells, and answers that do not fit their puzzle.

use super::{Board, Cell, DigitSet, House};

/// Two cells of one house that hold the same digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{symbol} is twice in {house}, at {first} and {second}")]
#[non_exhaustive]
pub struct Clash {
    /// The digit, as its board writes it.
    pub symbol: &'static str,
    /// The house that both cells are in.
    pub house: House,
    /// The earlier cell in reading order.
    pub first: Cell,
    /// The later cell.
    pub second: Cell,
}

/// Why a stored answer is not a solution of its puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Mismatch {
    /// The answer has another size than the puzzle.
    #[error("the stored solution has another size")]
    Size,
    /// A cell is wrong.
    #[error("the stored solution has {stored} at {at}, where {expected} belongs")]
    Cell {
        /// The first wrong cell.
        at: Cell,
        /// What the answer has there.
        stored: &'static str,
        /// What it should have.
        expected: &'static str,
    },
    /// The answer breaks a rule.
    #[error("in the stored solution, {0}")]
    Clash(#[source] Clash),
}

impl Board {
    /// Everything that breaks a rule, in the reading order of the cells that complete it.
    pub fn clashes(&self) -> Vec<Clash> {
        let mut clashes = Vec::new();
        // Rows come first, since a clash is easiest to see there.
        for (house, cells) in self.rules().houses().into_iter().rev() {
            let mut seen = DigitSet::EMPTY;
            for (second, digit) in cells.iter().filter_map(|&cell| Some((cell, self.get(cell)?))) {
                if seen.contains(digit) {
                    let earlier =
                        cells.iter().filter(|&&cell| cell < second && self.get(cell) == Some(digit));
                    clashes.extend(earlier.map(|&first| Clash {
                        symbol: self.symbol(second),
                        house,
                        first,
                        second,
                    }));
                }
                seen |= digit;
            }
        }
        clashes.sort_by_key(|clash| clash.second);
        clashes
    }

    /// The first of [`Board::clashes`].
    pub fn clash(&self) -> Option<Clash> {
        self.clashes().into_iter().next()
    }

    /// Checks that `answer` agrees with every digit and pencil mark of this board, is complete and
    /// obeys its rules. Call it on a puzzle to accept any of its solutions, or on the one solution.
    pub fn check_answer(&self, answer: &Self) -> Result<(), Mismatch> {
        if self.shape().size() != answer.shape().size() {
            return Err(Mismatch::Size);
        }
        let is_right = |&cell: &Cell| {
            let fits =
                |digit| self.marks(cell).contains(digit) && self.get(cell).is_none_or(|own| own == digit);
            answer.get(cell).is_some_and(fits)
        };
        if let Some(at) = self.shape().cells().find(|cell| !is_right(cell)) {
            let expected = if self.get(at).is_some() { self.symbol(at) } else { "another value" };
            return Err(Mismatch::Cell { at, stored: answer.symbol(at), expected });
        }
        self.with_values(answer.values()).clash().map_or(Ok(()), |clash| Err(Mismatch::Clash(clash)))
    }
}
