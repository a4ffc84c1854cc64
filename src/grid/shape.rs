//! The sizes that a board can have.

use super::{Position, Unit};
use std::fmt;
use std::str::FromStr;

/// The height and width of a board's boxes, which fix its size. It displays as `9×9`.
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

    /// The cell at this place in reading order.
    pub const fn position(self, index: usize) -> Position {
        Position { row: index / self.size(), column: index % self.size() }
    }

    /// The indices of the row, the column and the box of a cell.
    pub(crate) const fn unit_indices(self, at: Position) -> [usize; 3] {
        let band = at.row / self.box_height();
        [at.row, at.column, band * self.box_height() + at.column / self.box_width()]
    }

    /// The row, the column and the box of a cell.
    pub const fn units(self, at: Position) -> [Unit; 3] {
        let [row, column, block] = self.unit_indices(at);
        [Unit::Row(row as u8), Unit::Column(column as u8), Unit::Box(block as u8)]
    }
}

/// Reads a box as `HEIGHTxWIDTH`, such as `3x2`.
impl FromStr for Shape {
    type Err = ShapeError;

    fn from_str(text: &str) -> Result<Self, ShapeError> {
        let (height, width) = text.split_once(['x', 'X', '×']).ok_or(ShapeError::Box)?;
        let side = |text: &str| text.parse().map_err(|_| ShapeError::Box);
        Self::of_box(side(height)?, side(width)?)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0}×{0}", self.size())
    }
}
