//! Checks against the rules: clashing cells, and answers that do not fit their puzzle.

use super::{Board, Position, Unit};

/// Two cells of one unit that hold the same value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{symbol} is twice in {unit}, at {first} and {second}")]
pub struct Clash {
    /// The value, as its board writes it.
    pub symbol: &'static str,
    /// The unit that both cells are in.
    pub unit: Unit,
    /// The earlier cell in reading order.
    pub first: Position,
    /// The later cell.
    pub second: Position,
}

/// Why a stored answer is not a solution of its puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Mismatch {
    /// The answer has another size than the puzzle.
    #[error("the stored solution has another size")]
    Size,
    /// A cell is wrong.
    #[error("the stored solution has {stored} at {at}, where {expected} belongs")]
    Cell {
        /// The first wrong cell.
        at: Position,
        /// What the answer has there.
        stored: &'static str,
        /// What it should have.
        expected: &'static str,
    },
    /// The answer breaks a rule.
    #[error("in the stored solution, {0}")]
    Clash(Clash),
}

impl Board {
    /// The first two cells that break a rule, if any do.
    pub fn clash(&self) -> Option<Clash> {
        let (shape, values) = (self.shape(), self.values());
        let mut seen = [[0_u32; 25]; 3];
        for (index, &value) in values.iter().enumerate().filter(|&(_, &value)| value != 0) {
            let second = shape.position(index);
            for (kind, unit) in shape.unit_indices(second).into_iter().enumerate() {
                if seen[kind][unit] >> value & 1 == 1 {
                    let unit = shape.units(second)[kind];
                    let first = (0..index)
                        .filter(|&earlier| values[earlier] == value)
                        .map(|earlier| shape.position(earlier))
                        .find(|&at| shape.units(at)[kind] == unit)?;
                    return Some(Clash { symbol: self.symbols().spell(value), unit, first, second });
                }
                seen[kind][unit] |= 1 << value;
            }
        }
        None
    }

    /// Checks that `answer` agrees with every filled cell of this board, is complete and obeys the
    /// rules. Call it on a puzzle to accept any of its solutions, or on the one solution.
    pub fn check_answer(&self, answer: &Self) -> Result<(), Mismatch> {
        if self.shape() != answer.shape() {
            return Err(Mismatch::Size);
        }
        let mut cells = self.values().iter().zip(answer.values()).enumerate();
        let wrong = cells.find(|&(_, (&own, &stored))| stored == 0 || (own != 0 && own != stored));
        if let Some((index, (&own, &stored))) = wrong {
            return Err(Mismatch::Cell {
                at: self.shape().position(index),
                stored: answer.symbols().spell(stored),
                expected: if own == 0 { "a value" } else { self.symbols().spell(own) },
            });
        }
        answer.clash().map_or(Ok(()), |clash| Err(Mismatch::Clash(clash)))
    }
}
