//! What a solution has to obey.

use super::{Cell, House, HouseKind, Shape};

/// The rules of a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    shape: Shape,
}

impl Rules {
    /// Standard Sudoku: each row, column and box has every digit once.
    pub const fn standard(shape: Shape) -> Self {
        Self { shape }
    }

    /// The size of the grid, and its boxes.
    pub const fn shape(&self) -> Shape {
        self.shape
    }

    /// Each house, with its cells in reading order.
    pub fn houses(&self) -> Vec<(House, Vec<Cell>)> {
        let size = self.shape.size();
        let all = HouseKind::ALL.into_iter().flat_map(|kind| (0..size).map(move |number| kind.house(number)));
        let mut houses: Vec<_> = all.map(|house| (house, Vec::with_capacity(size))).collect();
        for cell in self.shape.cells() {
            for house in self.shape.houses_of(cell) {
                houses[house.kind as usize * size + house.number()].1.push(cell);
            }
        }
        houses
    }
}
