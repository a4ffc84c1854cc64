//! The minlex form: of all disguises of a grid, the one that comes first as a string.
//!
//! It is built a row at a time. After each row, only the [`Partial`] arrangements that give the
//! least rows so far are kept.

mod complete;
mod lines;
mod partial;

use crate::grid::{Bits, Board, Clash, Grid};
use fearless_simd::{Level, Simd, dispatch};
use lines::{LANES, Lanes, Lines};
use partial::{Partial, Reading};

impl Grid {
    /// The least of its disguises, with blanks lowest. Two grids have the same form exactly if one
    /// is a [`Transform`](crate::Transform) of the other. Any grid without a clash has one.
    pub fn canonical(&self) -> Result<Self, Clash> {
        Minlex::default().of(self)
    }
}

/// Finds the minlex forms of many grids. It is faster than [`Grid::canonical`], since it keeps its memory.
#[derive(Debug, Default)]
pub struct Minlex {
    /// The arrangements that give the least rows so far, and those for the next row.
    least: Vec<Partial>,
    next: Vec<Partial>,
    /// The lines that read least so far as the next row, each with its place in `least`.
    options: Vec<(usize, Reading)>,
}

impl Minlex {
    /// As [`Grid::canonical`].
    pub fn of(&mut self, grid: &Grid) -> Result<Grid, Clash> {
        let form = dispatch!(Level::new(), simd => self.search(simd, grid));
        form.ok_or_else(|| grid.clash().expect("only a grid with a clash has no form"))
    }

    #[inline(always)]
    fn search<S: Simd>(&mut self, simd: S, grid: &Grid) -> Option<Grid> {
        let lines = &Lines::of(simd, grid)?;
        let mut form = Grid::EMPTY;
        self.least.clear();
        for (number, row) in form.0.chunks_exact_mut(9).enumerate() {
            let labels = match number {
                0 if grid.clues() == 81 => complete::first_rows(simd, lines, &mut self.least),
                0 => self.first_rows(simd, lines),
                _ => self.add_row(simd, lines),
            };
            row.copy_from_slice(&LANES.map(|lane| labels[lane]));
        }
        Some(form)
    }

    /// In the first row every digit is new, so only the places of its clues count.
    #[inline(always)]
    fn first_rows<S: Simd>(&mut self, simd: S, lines: &Lines) -> Lanes {
        let mut row = Lanes::default();
        for line in lines.without_twins(lines.sparsest()).ones() {
            let start = Partial::start(line);
            row = start.extend(simd, lines, &start.read(simd, lines, line), &mut self.least);
        }
        row
    }

    #[inline(always)]
    fn add_row<S: Simd>(&mut self, simd: S, lines: &Lines) -> Lanes {
        self.options.resize(self.options.len().max(self.least.len() * 6 + 1), Default::default());
        let (mut best, mut count) = (u128::MAX, 0);
        for (index, partial) in self.least.iter().enumerate() {
            for line in lines.without_twins(partial.next_lines()).ones() {
                // Which line is least cannot be predicted, so this has no branch.
                let reading = partial.read(simd, lines, line);
                let key = reading.key();
                count *= usize::from(key >= best);
                self.options[count] = (index, reading);
                count += usize::from(key <= best);
                best = best.min(key);
            }
        }
        self.next.clear();
        let mut row = Lanes::default();
        for (index, reading) in &self.options[..count] {
            row = self.least[*index].extend(simd, lines, reading, &mut self.next);
        }
        std::mem::swap(&mut self.least, &mut self.next);
        row
    }
}

impl Board {
    /// Whether it is zeros and ones that mark cells.
    pub(crate) fn is_mask(&self) -> bool {
        self.values().iter().all(|&value| value <= 1) && self.clues() > self.shape().size()
    }

    /// Whether it is another grid than `puzzle` that only says something about that: a mask of its
    /// cells, its minlex form, or a number that reads as a smaller grid.
    pub(crate) fn accompanies(&self, puzzle: &Self) -> bool {
        let is_form =
            |(form, grid): (&Grid, &Grid)| form.clues() == grid.clues() && grid.canonical() == Ok(*form);
        let is_smaller = self.shape().size() < puzzle.shape().size();
        self != puzzle
            && (is_smaller || self.is_mask() || self.as_grid().zip(puzzle.as_grid()).is_some_and(is_form))
    }
}
