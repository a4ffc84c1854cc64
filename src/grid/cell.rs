//! The places of a grid.

use super::Digit;
use std::fmt;

/// A place in a grid of any size. It displays as `r4c7`, counting from 1, and sorts in reading order.
///
/// The 81 cells of a classic grid are numbered 0 to 80, which is what its tables and sets go by. The
/// cells outside it follow after them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cell(u16);

const OUTSIDE: usize = 128;
const LARGEST_SIZE: usize = 25;

impl Cell {
    /// The cell at this row and column, both counted from 0, if the largest grid has one.
    pub const fn new(row: usize, column: usize) -> Option<Self> {
        if row < LARGEST_SIZE && column < LARGEST_SIZE { Some(Self::at(row, column)) } else { None }
    }

    pub(crate) const fn at(row: usize, column: usize) -> Self {
        let is_classic = row < 9 && column < 9;
        Self(if is_classic { row * 9 + column } else { OUTSIDE + row * LARGEST_SIZE + column } as u16)
    }

    /// The 81 of a classic grid, row by row.
    pub fn classic() -> impl Iterator<Item = Self> + Clone {
        (0..81).map(Self)
    }

    /// Its row, counted from 0.
    #[inline]
    pub const fn row(self) -> usize {
        match self.index().checked_sub(OUTSIDE) {
            Some(index) => index / LARGEST_SIZE,
            None => self.index() / 9,
        }
    }

    /// Its column, counted from 0.
    #[inline]
    pub const fn column(self) -> usize {
        match self.index().checked_sub(OUTSIDE) {
            Some(index) => index % LARGEST_SIZE,
            None => self.index() % 9,
        }
    }

    /// Whether it shares a side with `other`.
    pub(crate) fn touches(self, other: Self) -> bool {
        self.row().abs_diff(other.row()) + self.column().abs_diff(other.column()) == 1
    }

    /// Its place in a classic grid. [`Shape::index`](super::Shape::index) is for any grid.
    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline(always)]
    pub(crate) const fn classic_at(index: usize) -> Self {
        Self(index as u16)
    }
}

impl Ord for Cell {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        (self.row(), self.column()).cmp(&(other.row(), other.column()))
    }
}

impl PartialOrd for Cell {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row() + 1, self.column() + 1)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Candidate {
    /// Where.
    pub cell: Cell,
    /// What.
    pub digit: Digit,
}
