//! The 9×9 grid.

use super::{Board, Cell, Clash, Digit};
use std::fmt;

/// A 9×9 grid, full or with blanks: a small `Copy` value.
///
/// It parses from any layout that [`Reader`](crate::Reader) takes, and displays as one line of 81
/// characters with `.` for a blank.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid(pub(crate) [u8; 81]);

impl Grid {
    /// The grid with every cell blank.
    pub const EMPTY: Self = Self([0; 81]);

    /// The grid with these values, row by row and 0 for a blank, if none is above 9.
    #[inline]
    pub fn from_values(values: [u8; 81]) -> Option<Self> {
        (values.iter().fold(0, |highest, &value| value.max(highest)) <= 9).then_some(Self(values))
    }

    /// The grid that `text` is, if it is 81 digits and dots.
    #[inline(always)]
    pub(crate) fn of_plain_text(text: &[u8]) -> Option<Self> {
        <&[u8; 81]>::try_from(text).ok().filter(|cells| Self::are_plain(cells)).map(Self::of_plain_cells)
    }

    /// Whether `cells` are digits and dots. Having no branch, this compiles to vector instructions.
    #[inline(always)]
    pub(crate) fn are_plain(cells: &[u8; 81]) -> bool {
        cells.iter().fold(true, |all, &byte| all & (byte.is_ascii_digit() | (byte == b'.')))
    }

    #[inline(always)]
    pub(crate) fn of_plain_cells(cells: &[u8; 81]) -> Self {
        Self(std::array::from_fn(|cell| cells[cell].saturating_sub(b'0')))
    }

    /// Its values row by row, 0 for a blank.
    pub const fn values(&self) -> &[u8; 81] {
        &self.0
    }

    /// The digit in `cell`, unless it is blank. It panics for a cell outside the grid.
    pub const fn get(&self, cell: Cell) -> Option<Digit> {
        Digit::new(self.0[cell.index()])
    }

    /// Fills `cell`, or blanks it. It panics for a cell or a digit that a classic grid lacks.
    pub fn set(&mut self, cell: Cell, digit: Option<Digit>) {
        assert!(digit.is_none_or(|digit| digit.get() <= 9), "a classic grid has no such digit");
        self.0[cell.index()] = digit.map_or(0, Digit::get);
    }

    /// How many cells are filled.
    pub fn clues(&self) -> usize {
        self.0.iter().filter(|&&value| value != 0).count()
    }

    /// The first two cells that break a rule, if any do.
    pub fn clash(&self) -> Option<Clash> {
        Board::from(*self).clash()
    }

    /// Appends the grid as it displays, in ASCII.
    #[inline(always)]
    pub fn write_line(&self, out: &mut Vec<u8>) {
        out.extend(self.0.iter().map(|&value| if value == 0 { b'.' } else { value | b'0' }));
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Board::from(*self).fmt(f)
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({self})")
    }
}
