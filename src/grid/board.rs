//! A grid of any size, with the symbols that it is written in.

use super::{Grid, Shape};
use std::fmt;

/// How a board's values are written. Up to 9×9 they are always [`Symbols::FromOne`].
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
    /// How `value` is written; 0, a blank, is `.`.
    ///
    /// # Panics
    /// If `value` is above 25, or above 16 for single characters.
    pub fn spell(self, value: u8) -> &'static str {
        const CHARACTERS: &str = "0123456789ABCDEFG";
        const TEENS: &str = "10111213141516171819202122232425";
        let value = usize::from(value);
        match self {
            _ if value == 0 => ".",
            Self::FromZero => &CHARACTERS[value - 1..value],
            Self::Numbers if value > 9 => &TEENS[(value - 10) * 2..][..2],
            Self::FromOne | Self::Numbers => &CHARACTERS[value..=value],
        }
    }
}

/// A grid of any [`Shape`]. A 9×9 board is a [`Grid`] and needs no allocation.
///
/// It displays on one line, with `.` for a blank.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board(Storage);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Storage {
    Classic(Grid),
    Other { shape: Shape, symbols: Symbols, values: Box<[u8]> },
}

impl Board {
    /// The board with these values, row by row and 0 for a blank, if they fit the shape.
    ///
    /// Sizes that have only one way to be written ignore `symbols`.
    pub fn new(shape: Shape, symbols: Symbols, values: &[u8]) -> Option<Self> {
        let fits = values.iter().all(|&value| usize::from(value) <= shape.size());
        (fits && values.len() == shape.area()).then(|| Self::of(shape, symbols, values))
    }

    /// As [`Board::new`], for values that are known to fit.
    pub(crate) fn of(shape: Shape, symbols: Symbols, values: &[u8]) -> Self {
        if let Ok(values) = values.try_into() {
            return Grid(values).into();
        }
        let symbols = match shape.size() {
            ..=9 => Symbols::FromOne,
            10..=16 => symbols,
            17.. => Symbols::Numbers,
        };
        Self(Storage::Other { shape, symbols, values: values.into() })
    }

    /// The board as a [`Grid`], if it is 9×9.
    #[inline]
    pub fn as_grid(&self) -> Option<&Grid> {
        match &self.0 {
            Storage::Classic(grid) => Some(grid),
            Storage::Other { .. } => None,
        }
    }

    #[inline]
    pub(crate) fn as_grid_mut(&mut self) -> Option<&mut Grid> {
        match &mut self.0 {
            Storage::Classic(grid) => Some(grid),
            Storage::Other { .. } => None,
        }
    }

    /// Its size and boxes.
    #[inline]
    pub fn shape(&self) -> Shape {
        match self.0 {
            Storage::Classic(_) => Shape::CLASSIC,
            Storage::Other { shape, .. } => shape,
        }
    }

    /// How its values are written.
    pub fn symbols(&self) -> Symbols {
        match self.0 {
            Storage::Classic(_) => Symbols::FromOne,
            Storage::Other { symbols, .. } => symbols,
        }
    }

    /// Its values row by row, from 1 to its size, and 0 for a blank.
    #[inline]
    pub fn values(&self) -> &[u8] {
        match &self.0 {
            Storage::Classic(grid) => grid.values(),
            Storage::Other { values, .. } => values,
        }
    }

    /// Whether no cell is blank.
    #[inline]
    pub fn is_complete(&self) -> bool {
        self.values().iter().fold(u8::MAX, |least, &value| least.min(value)) != 0
    }

    /// The same values, with the boxes turned by a right angle.
    pub fn with_turned_boxes(&self) -> Self {
        Self::of(self.shape().turned(), self.symbols(), self.values())
    }

    /// Appends the board as it displays, in ASCII.
    #[inline]
    pub fn write_line(&self, out: &mut Vec<u8>) {
        match &self.0 {
            Storage::Classic(grid) => grid.write_line(out),
            Storage::Other { symbols, values, .. } => {
                for (index, &value) in values.iter().enumerate() {
                    if index > 0 && *symbols == Symbols::Numbers {
                        out.push(b',');
                    }
                    out.extend_from_slice(symbols.spell(value).as_bytes());
                }
            }
        }
    }
}

impl From<Grid> for Board {
    #[inline]
    fn from(grid: Grid) -> Self {
        Self(Storage::Classic(grid))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = Vec::new();
        self.write_line(&mut line);
        f.pad(&String::from_utf8_lossy(&line))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}
