//! Digits, alone and in sets.

use super::set::{Member, Set};
use std::fmt;

/// What a cell holds: 1 to 9 in a classic grid, and up to 25 in larger ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digit(u8);

/// A set of digits, such as the candidates of a cell.
pub type DigitSet = Set<Digit, u32>;

impl Digit {
    /// The digit with this value, if it is from 1 to 25.
    #[inline]
    pub const fn new(value: u8) -> Option<Self> {
        if matches!(value, 1..=25) { Some(Self(value)) } else { None }
    }

    /// Its value.
    pub const fn get(self) -> u8 {
        self.0
    }

    /// The nine of a classic grid, in ascending order.
    pub fn classic() -> impl Iterator<Item = Self> + Clone {
        (1..=9).map(Self)
    }
}

impl Member for Digit {
    #[inline(always)]
    fn index(self) -> usize {
        usize::from(self.0) - 1
    }

    #[inline(always)]
    fn from_index(index: usize) -> Self {
        Self(index as u8 + 1)
    }
}

impl DigitSet {
    /// The nine digits of a classic grid.
    pub const CLASSIC: Self = Self::from_bits(0x1ff);
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
