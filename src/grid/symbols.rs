//! How digits are written.

use super::{Digit, Shape};

/// How a board's digits are written. Up to 9×9 they are always [`Symbols::FromOne`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symbols {
    /// One character a cell: `1` to `9`, then `A` to `G`.
    FromOne,
    /// Hexadoku's: `0` to `9`, then `A` to `F`.
    FromZero,
    /// Decimal numbers, comma-separated on a line.
    Numbers,
}

impl Symbols {
    /// How a digit is written, or `.` for a blank. Above 16 there are only numbers.
    #[inline]
    pub fn spell(self, digit: Option<Digit>) -> &'static str {
        const CHARACTERS: &str = "0123456789ABCDEFG";
        const TEENS: &str = "10111213141516171819202122232425";
        let Some(value) = digit.map(|digit| usize::from(digit.get())) else { return "." };
        match (self, value) {
            (Self::Numbers, 10..) | (_, 17..) => &TEENS[(value - 10) * 2..][..2],
            (Self::FromZero, _) => &CHARACTERS[value - 1..value],
            _ => &CHARACTERS[value..=value],
        }
    }

    /// These symbols, unless `shape` has only one way to be written.
    pub(super) fn for_shape(self, shape: Shape) -> Self {
        match shape.size() {
            ..=9 => Self::FromOne,
            10..=16 => self,
            17.. => Self::Numbers,
        }
    }
}
