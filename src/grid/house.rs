//! Houses: groups of cells that hold each digit once.

use super::set::{Member, Set};
use super::{Cell, Shape};
use std::fmt;

/// A row, a column or a box. It displays as `row 4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct House {
    /// Which of the three it is.
    pub kind: HouseKind,
    number: u8,
}

/// In the order in which houses are numbered and searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HouseKind {
    /// Boxes count in reading order.
    Box,
    /// Columns count from the left.
    Column,
    /// Rows count from the top.
    Row,
}

impl HouseKind {
    /// All three.
    pub const ALL: [Self; 3] = [Self::Box, Self::Column, Self::Row];

    pub(crate) const fn house(self, number: usize) -> House {
        House { kind: self, number: number as u8 }
    }
}

/// A set of the cells of a classic grid.
pub(crate) type CellSet = Set<Cell, u128>;

impl Member for Cell {
    #[inline(always)]
    fn index(self) -> usize {
        self.index()
    }

    #[inline(always)]
    fn from_index(index: usize) -> Self {
        Self::classic_at(index)
    }
}

/// The geometry of a classic grid, worked out once.
struct Tables {
    houses_of: [[House; 3]; 81],
    /// Which of the nine cells of each of its houses a cell is.
    spots_of: [[u8; 3]; 81],
    members: [[Cell; 9]; 27],
    cells: [CellSet; 27],
}

static CLASSIC: Tables = {
    let mut tables = Tables {
        houses_of: [[HouseKind::Box.house(0); 3]; 81],
        spots_of: [[0; 3]; 81],
        members: [[Cell::at(0, 0); 9]; 27],
        cells: [CellSet::EMPTY; 27],
    };
    let mut step = 0;
    while step < 81 * 3 {
        let (cell, kind) = (Cell::classic_at(step / 3), step % 3);
        let house = Shape::CLASSIC.houses_of(cell)[kind];
        let earlier = tables.cells[house.index()].bits();
        let spot = earlier.count_ones() as usize;
        tables.houses_of[cell.index()][kind] = house;
        tables.spots_of[cell.index()][kind] = spot as u8;
        tables.members[house.index()][spot] = cell;
        tables.cells[house.index()] = CellSet::from_bits(earlier | 1 << cell.index());
        step += 1;
    }
    tables
};

impl House {
    /// Which one of its kind it is, counted from 0.
    pub const fn number(self) -> usize {
        self.number as usize
    }
}

/// The houses of a classic grid.
impl House {
    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        (0..27).map(Self::from_index)
    }

    /// The box, the column and the row of a cell.
    #[inline]
    pub(crate) fn of(cell: Cell) -> [Self; 3] {
        CLASSIC.houses_of[cell.index()]
    }

    /// Which of the nine cells of its box, its column and its row a cell is.
    #[inline]
    pub(crate) fn spots_of(cell: Cell) -> [usize; 3] {
        CLASSIC.spots_of[cell.index()].map(usize::from)
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.kind as usize * 9 + self.number()
    }

    #[inline]
    pub(crate) fn cells(self) -> CellSet {
        CLASSIC.cells[self.index()]
    }

    /// Its cells in reading order.
    #[inline]
    pub(crate) fn members(self) -> &'static [Cell; 9] {
        &CLASSIC.members[self.index()]
    }

    /// The cells at these of its nine spots.
    pub(crate) fn cells_at(self, spots: Spots) -> CellSet {
        spots.iter().map(|spot| self.members()[spot]).collect()
    }
}

/// Some of the nine places in a house, or some of nine lines.
pub(crate) type Spots = Set<usize, u16>;

impl Member for House {
    #[inline(always)]
    fn index(self) -> usize {
        self.index()
    }

    #[inline(always)]
    fn from_index(index: usize) -> Self {
        static HOUSES: [House; 27] = {
            let (mut houses, mut index) = ([HouseKind::Box.house(0); 27], 0);
            while index < 27 {
                houses[index] = HouseKind::ALL[index / 9].house(index % 9);
                index += 1;
            }
            houses
        };
        HOUSES[index]
    }
}

impl CellSet {
    /// The twenty cells that share a house with `cell`.
    #[inline]
    pub(crate) fn peers(cell: Cell) -> Self {
        static PEERS: [CellSet; 81] = {
            let (mut peers, mut index) = ([CellSet::EMPTY; 81], 0);
            while index < 81 {
                let [a, b, c] = CLASSIC.houses_of[index];
                let seen = CLASSIC.cells[a.index()].bits()
                    | CLASSIC.cells[b.index()].bits()
                    | CLASSIC.cells[c.index()].bits();
                peers[index] = CellSet::from_bits(seen & !(1 << index));
                index += 1;
            }
            peers
        };
        PEERS[cell.index()]
    }

    /// The cells that are peers of all of these.
    pub(crate) fn common_peers(self) -> Self {
        self.iter().fold(Self::from_bits(u128::MAX), |common, cell| common & Self::peers(cell))
    }

    /// The houses that hold all of these cells.
    pub(crate) fn common_houses(self) -> impl Iterator<Item = House> {
        self.first().into_iter().flat_map(House::of).filter(move |house| (self - house.cells()).is_empty())
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self.kind {
            HouseKind::Box => "box",
            HouseKind::Column => "column",
            HouseKind::Row => "row",
        };
        write!(f, "{kind} {}", self.number() + 1)
    }
}
