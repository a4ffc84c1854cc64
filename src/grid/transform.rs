//! Disguises: the changes that turn a puzzle into one that is the same but for its looks.

use super::{Cell, Digit, Grid, Shape};
use crate::random;
use fastrand::Rng;

const LARGEST_SIZE: usize = 25;

/// Other digits, bands and stacks in another order, lines in another order within them, and
/// perhaps rows for columns.
///
/// ```
/// # let puzzle: ninefold::Grid = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// let disguised = ninefold::Transform::random(7, 0).apply(&puzzle);
/// assert_ne!(disguised, puzzle);
/// assert_eq!(disguised.canonical(), puzzle.canonical());
/// # Ok::<(), ninefold::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transform {
    /// The line that each new row and each new column comes from.
    rows: [u8; LARGEST_SIZE],
    columns: [u8; LARGEST_SIZE],
    /// What each value becomes. A blank stays 0.
    values: [u8; LARGEST_SIZE + 1],
    transposes: bool,
}

impl Transform {
    /// One of an endless series of 9×9 disguises, in which each of the 1,218,998,108,160 is as
    /// likely as any other.
    pub fn random(seed: u64, number: u64) -> Self {
        let rng = &mut random::series(seed, number);
        let transform = Self::draw(Shape::CLASSIC, &[1, 2, 3, 4, 5, 6, 7, 8, 9], rng);
        Self { transposes: rng.bool(), ..transform }
    }

    /// A disguise for any shape, which shuffles `digits` and does not transpose.
    pub(crate) fn draw(shape: Shape, digits: &[u8], rng: &mut Rng) -> Self {
        let mut values = [0; LARGEST_SIZE + 1];
        values[1..=shape.size()].copy_from_slice(digits);
        rng.shuffle(&mut values[1..=shape.size()]);
        let rows = shuffled_lines(shape.box_width(), shape.box_height(), rng);
        let columns = shuffled_lines(shape.box_height(), shape.box_width(), rng);
        Self { rows, columns, values, transposes: false }
    }

    /// The grid in this disguise.
    pub fn apply(&self, grid: &Grid) -> Grid {
        let mut disguised = Grid::EMPTY;
        self.apply_to_values(9, &grid.0, &mut disguised.0);
        disguised
    }

    #[inline]
    pub(crate) fn apply_to_values(&self, size: usize, from: &[u8], to: &mut [u8]) {
        let (down, across) = if self.transposes { (1, size) } else { (size, 1) };
        for (line, &row) in to.chunks_exact_mut(size).zip(&self.rows) {
            for (value, &column) in line.iter_mut().zip(&self.columns) {
                *value =
                    self.values[usize::from(from[usize::from(row) * down + usize::from(column) * across])];
            }
        }
    }

    /// The cell whose content moves to `cell`, which must be one of a 9×9 grid.
    pub fn source(&self, cell: Cell) -> Cell {
        let (row, column) = (self.rows[cell.row()].into(), self.columns[cell.column()].into());
        if self.transposes { Cell::at(column, row) } else { Cell::at(row, column) }
    }

    /// What `digit` becomes.
    pub fn digit(&self, digit: Digit) -> Digit {
        Digit::new(self.values[usize::from(digit.get())]).unwrap_or(digit)
    }
}

/// An order of the lines that keeps each of the `groups` of `length` lines together.
fn shuffled_lines(groups: usize, length: usize, rng: &mut Rng) -> [u8; LARGEST_SIZE] {
    let mut order = [0, 1, 2, 3, 4];
    rng.shuffle(&mut order[..groups]);
    let mut lines = [0; LARGEST_SIZE];
    for (lines, &group) in lines.chunks_exact_mut(length).zip(&order[..groups]) {
        for (line, number) in lines.iter_mut().zip(group * length..) {
            *line = number as u8;
        }
        rng.shuffle(lines);
    }
    lines
}
