//! The sizes that a board can have.

use super::{Cell, DigitSet, House, HouseKind};
use std::fmt;
use std::str::FromStr;

/// The height and width of a board's boxes, which fix its size. It displays as `9×9`, or as
/// `6×6 with 3×2 boxes` if they are higher than wide, and parses from the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    height: u8,
    width: u8,
}

/// A size or box that is not supported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ShapeError {
    /// No board has that many rows.
    #[error("the sizes are 4, 6, 8, 9, 12, 16 and 25")]
    Size,
    /// No board has such boxes.
    #[error("a box is HEIGHTxWIDTH: 2x2, 2x3, 3x2, 2x4, 4x2, 3x3, 3x4, 4x3, 4x4 or 5x5")]
    Box,
}

impl Shape {
    /// 9×9.
    pub const CLASSIC: Self = Self { height: 3, width: 3 };

    /// Every size, smallest first, with its usual boxes: never higher than wide.
    pub const ALL: [Self; 7] = [
        Self { height: 2, width: 2 },
        Self { height: 2, width: 3 },
        Self { height: 2, width: 4 },
        Self::CLASSIC,
        Self { height: 3, width: 4 },
        Self { height: 4, width: 4 },
        Self { height: 5, width: 5 },
    ];

    /// The usual shape of a board with `size` rows.
    pub fn of_size(size: usize) -> Result<Self, ShapeError> {
        Self::ALL.into_iter().find(|shape| shape.size() == size).ok_or(ShapeError::Size)
    }

    /// The shape whose boxes are `height` rows by `width` columns.
    pub fn of_box(height: usize, width: usize) -> Result<Self, ShapeError> {
        let mut shapes = Self::ALL.into_iter().flat_map(|shape| [shape, shape.turned()]);
        shapes.find(|shape| (shape.box_height(), shape.box_width()) == (height, width)).ok_or(ShapeError::Box)
    }

    /// The same size, with its boxes turned by a right angle.
    pub const fn turned(self) -> Self {
        Self { height: self.width, width: self.height }
    }

    /// The rows in a box.
    pub const fn box_height(self) -> usize {
        self.height as usize
    }

    /// The columns in a box.
    pub const fn box_width(self) -> usize {
        self.width as usize
    }

    /// The number of rows, which is also that of columns, boxes and values.
    pub const fn size(self) -> usize {
        self.box_height() * self.box_width()
    }

    /// The number of cells.
    pub const fn area(self) -> usize {
        self.size() * self.size()
    }

    /// All digits that a cell can hold.
    pub const fn digits(self) -> DigitSet {
        DigitSet::from_bits((1 << self.size()) - 1)
    }

    /// All cells, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let size = self.size();
        (0..size).flat_map(move |row| (0..size).map(move |column| Cell::at(row, column)))
    }

    /// The cell at this place in reading order.
    pub const fn cell(self, index: usize) -> Cell {
        assert!(index < self.area(), "the grid has no such cell");
        Cell::at(index / self.size(), index % self.size())
    }

    /// The place of `cell` in reading order.
    #[inline]
    pub const fn index(self, cell: Cell) -> usize {
        assert!(self.contains(cell), "the grid has no such cell");
        cell.row() * self.size() + cell.column()
    }

    /// Whether the grid has `cell`.
    #[inline]
    pub const fn contains(self, cell: Cell) -> bool {
        cell.row() < self.size() && cell.column() < self.size()
    }

    /// The cell that is so many rows down and columns right of `cell`, if the grid has it.
    pub fn moved(self, cell: Cell, (down, right): (isize, isize)) -> Option<Cell> {
        Cell::new(cell.row().checked_add_signed(down)?, cell.column().checked_add_signed(right)?)
            .filter(|&cell| self.contains(cell))
    }

    /// The cells that share a side with `cell`.
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter().filter_map(move |step| self.moved(cell, step))
    }

    /// Whether `cells`, which are all different, are one patch.
    pub fn is_connected(self, cells: &[Cell]) -> bool {
        let (mut reached, mut next) = (Vec::from_iter(cells.first().copied()), 0);
        while let Some(&cell) = reached.get(next) {
            for neighbour in self.neighbours(cell) {
                reached
                    .extend(Some(neighbour).filter(|cell| cells.contains(cell) && !reached.contains(cell)));
            }
            next += 1;
        }
        reached.len() == cells.len()
    }

    /// The cells from `first` to the edge, in steps of so many rows and columns.
    pub(crate) fn ray(self, first: Cell, step: (isize, isize)) -> Vec<Cell> {
        std::iter::successors(Some(first), |&cell| self.moved(cell, step)).collect()
    }

    /// The connected patches of cells with one `label`, in the order of their first cells.
    pub(crate) fn patches<T: PartialEq>(self, label: impl Fn(Cell) -> T) -> Vec<Vec<Cell>> {
        let (mut is_taken, mut patches) = (vec![false; self.area()], Vec::new());
        for first in self.cells() {
            let (mut patch, mut open) = (Vec::new(), vec![first]);
            while let Some(cell) = open.pop() {
                if label(cell) == label(first) && !std::mem::replace(&mut is_taken[self.index(cell)], true) {
                    patch.push(cell);
                    open.extend(self.neighbours(cell));
                }
            }
            patch.sort();
            patches.extend((!patch.is_empty()).then_some(patch));
        }
        patches
    }

    /// The box, the column and the row of a cell.
    pub const fn houses_of(self, cell: Cell) -> [House; 3] {
        let (band, stack) = (cell.row() / self.box_height(), cell.column() / self.box_width());
        [
            HouseKind::Box.house(band * self.box_height() + stack),
            HouseKind::Column.house(cell.column()),
            HouseKind::Row.house(cell.row()),
        ]
    }

    /// Reads the shape of a box as `HEIGHTxWIDTH`, such as `3x2`.
    pub fn parse_box(text: &str) -> Result<Self, ShapeError> {
        let (height, width) = sides(text).ok_or(ShapeError::Box)?;
        Self::of_box(height, width)
    }
}

fn sides(text: &str) -> Option<(usize, usize)> {
    let (height, width) = text.split_once(['x', 'X', '×'])?;
    Some((height.parse().ok()?, width.parse().ok()?))
}

impl FromStr for Shape {
    type Err = ShapeError;

    fn from_str(text: &str) -> Result<Self, ShapeError> {
        let (grid, boxes) = text.split_once(" with ").unwrap_or((text, ""));
        let (size, _) = sides(grid).filter(|(height, width)| height == width).ok_or(ShapeError::Size)?;
        if boxes.is_empty() {
            return Self::of_size(size);
        }
        let shape = Self::parse_box(boxes.trim_end_matches(" boxes"))?;
        if shape.size() == size { Ok(shape) } else { Err(ShapeError::Box) }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0}×{0}", self.size())?;
        if self.height > self.width {
            write!(f, " with {}×{} boxes", self.height, self.width)?;
        }
        Ok(())
    }
}
