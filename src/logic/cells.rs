//! Sets of cells, and the units of a 9×9 grid as such sets.

use crate::{Cell, Unit};
use std::ops::{BitAnd, BitOr, Sub};

/// A set of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellSet(u128);

impl CellSet {
    pub const EMPTY: Self = Self(0);

    /// The twenty cells that share a unit with `cell`.
    pub fn peers(cell: Cell) -> Self {
        static PEERS: [CellSet; 81] = {
            let (mut peers, mut index) = ([CellSet::EMPTY; 81], 0);
            while index < 81 {
                let [a, b, c] = House::of(Cell::at(index));
                peers[index] = CellSet((a.cells().0 | b.cells().0 | c.cells().0) & !(1 << index));
                index += 1;
            }
            peers
        };
        PEERS[cell.index()]
    }

    /// The cells that are peers of all of these.
    pub fn common_peers(self) -> Self {
        self.iter().fold(Self(u128::MAX), |common, cell| common & Self::peers(cell))
    }

    pub fn contains(self, cell: Cell) -> bool {
        self.0 >> cell.index() & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    pub fn first(self) -> Option<Cell> {
        (self.0 != 0).then(|| Cell::at(self.0.trailing_zeros() as usize))
    }

    /// Its cell, if it has exactly one.
    pub fn only(self) -> Option<Cell> {
        self.first().filter(|_| !self.has_several())
    }

    pub fn iter(mut self) -> impl Iterator<Item = Cell> + Clone {
        std::iter::from_fn(move || {
            let first = self.first();
            self.0 &= self.0.wrapping_sub(1);
            first
        })
    }

    /// The units that hold all of these cells.
    pub fn common_houses(self) -> impl Iterator<Item = House> {
        self.first().into_iter().flat_map(House::of).filter(move |house| (self - house.cells()).is_empty())
    }
}

impl From<Cell> for CellSet {
    fn from(cell: Cell) -> Self {
        Self(1 << cell.index())
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self::EMPTY, |set, cell| set | cell)
    }
}

impl<T: Into<Self>> BitOr<T> for CellSet {
    type Output = Self;
    fn bitor(self, other: T) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl BitAnd for CellSet {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl<T: Into<Self>> Sub<T> for CellSet {
    type Output = Self;
    fn sub(self, other: T) -> Self {
        Self(self.0 & !other.into().0)
    }
}

/// A [`Unit`] of a 9×9 grid, numbered in the order of search: boxes, then columns, then rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct House(u8);

/// The cells of each house in reading order, and as a set.
static HOUSES: ([[Cell; 9]; 27], [CellSet; 27]) = {
    let (mut lists, mut sets, mut index) = ([[Cell::at(0); 9]; 27], [CellSet::EMPTY; 27], 0);
    while index < 81 * 3 {
        let (cell, kind) = (Cell::at(index / 3), index % 3);
        let house = House::of(cell)[kind].index();
        lists[house][House::spots_of(cell)[kind]] = cell;
        sets[house].0 |= 1 << cell.index();
        index += 1;
    }
    (lists, sets)
};

impl House {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..27).map(Self)
    }

    pub fn boxes() -> impl Iterator<Item = Self> + Clone {
        (0..9).map(Self)
    }

    pub fn lines() -> impl Iterator<Item = Self> + Clone {
        (9..27).map(Self)
    }

    pub const fn column(index: usize) -> Self {
        Self(9 + index as u8)
    }

    pub const fn row(index: usize) -> Self {
        Self(18 + index as u8)
    }

    /// The box, the column and the row of a cell.
    pub const fn of(cell: Cell) -> [Self; 3] {
        [Self(cell.box_index() as u8), Self::column(cell.column()), Self::row(cell.row())]
    }

    /// Which of the nine cells of its box, its column and its row a cell is.
    pub const fn spots_of(cell: Cell) -> [usize; 3] {
        [cell.row() % 3 * 3 + cell.column() % 3, cell.row(), cell.column()]
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Its place in [`House::of`]: 0 for a box, 1 for a column, 2 for a row.
    pub const fn kind(self) -> usize {
        self.index() / 9
    }

    pub const fn cells(self) -> CellSet {
        HOUSES.1[self.index()]
    }

    pub fn members(self) -> &'static [Cell; 9] {
        &HOUSES.0[self.index()]
    }

    /// The cells at the spots whose bits are set.
    pub fn cells_at(self, spots: u16) -> CellSet {
        crate::grid::ones(spots.into()).map(|spot| self.members()[spot]).collect()
    }
}

impl std::fmt::Display for House {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        [Unit::Box, Unit::Column, Unit::Row][self.kind()](self.0 % 9).fmt(f)
    }
}
