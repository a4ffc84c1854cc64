//! What a Sudoku is: digits, cells, units and grids. Nothing here searches, reads or prints.

mod board;
mod cell;
mod clash;
mod classic;
mod digit;
mod shape;

pub use board::{Board, Symbols};
pub use cell::{Cell, Position, Unit};
pub use clash::{Clash, Mismatch};
pub use classic::Grid;
pub use digit::{Digit, DigitSet};
pub use shape::{Shape, ShapeError};

/// The indices of the set bits, lowest first.
#[inline(always)]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let index = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        index
    })
}
