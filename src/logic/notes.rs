//! A grid with a player's pencil marks.

use super::cells::{CellSet, House};
use crate::{Cell, Digit, DigitSet, Grid};

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candidate {
    /// Where.
    pub cell: Cell,
    /// What.
    pub digit: Digit,
}

/// The candidates of every blank cell, kept three ways. A filled cell has none.
#[derive(Clone)]
pub struct Notes {
    pub grid: Grid,
    pub blanks: CellSet,
    by_cell: [DigitSet; 81],
    by_digit: [CellSet; 9],
    /// For each house and digit, a bit for each spot of the house where the digit can go.
    by_house: [[u16; 9]; 27],
}

impl Notes {
    pub fn of(grid: &Grid) -> Self {
        let mut notes = Self {
            grid: *grid,
            blanks: CellSet::EMPTY,
            by_cell: [DigitSet::EMPTY; 81],
            by_digit: [CellSet::EMPTY; 9],
            by_house: [[0; 9]; 27],
        };
        let mut used = [DigitSet::EMPTY; 27];
        for (cell, digit) in Cell::all().filter_map(|cell| Some((cell, grid.get(cell)?))) {
            House::of(cell).iter().for_each(|house| used[house.index()] = used[house.index()] | digit);
        }
        for cell in Cell::all().filter(|&cell| grid.get(cell).is_none()) {
            notes.blanks = notes.blanks | cell;
            let digits =
                House::of(cell).iter().fold(DigitSet::ALL, |digits, house| digits - used[house.index()]);
            digits.iter().for_each(|digit| notes.toggle(Candidate { cell, digit }));
        }
        notes
    }

    pub fn digits(&self, cell: Cell) -> DigitSet {
        self.by_cell[cell.index()]
    }

    /// The candidates of all these cells together.
    pub fn digits_in(&self, cells: CellSet) -> DigitSet {
        cells.iter().fold(DigitSet::EMPTY, |digits, cell| digits | self.digits(cell))
    }

    pub fn cells(&self, digit: Digit) -> CellSet {
        self.by_digit[digit.index()]
    }

    /// For each digit, the spots of `house` where it can go.
    pub fn spots(&self, house: House) -> &[u16; 9] {
        &self.by_house[house.index()]
    }

    /// The cells with exactly two candidates.
    pub fn two_digit_cells(&self) -> CellSet {
        let (mut once, mut twice, mut more) = (CellSet::EMPTY, CellSet::EMPTY, CellSet::EMPTY);
        for &cells in &self.by_digit {
            (once, twice, more) = (once | cells, twice | (once & cells), more | (twice & cells));
        }
        twice - more
    }

    /// The candidates among `digits` in `cells`.
    pub fn candidates(&self, cells: CellSet, digits: DigitSet) -> Vec<Candidate> {
        cells
            .iter()
            .flat_map(|cell| (self.digits(cell) & digits).iter().map(move |digit| Candidate { cell, digit }))
            .collect()
    }

    pub fn remove(&mut self, candidate: Candidate) {
        if self.digits(candidate.cell).contains(candidate.digit) {
            self.toggle(candidate);
        }
    }

    pub fn place(&mut self, Candidate { cell, digit }: Candidate) {
        self.digits(cell).iter().for_each(|digit| self.toggle(Candidate { cell, digit }));
        (self.cells(digit) & CellSet::peers(cell))
            .iter()
            .for_each(|cell| self.toggle(Candidate { cell, digit }));
        self.grid.set(cell, Some(digit));
        self.blanks = self.blanks - cell;
    }

    fn toggle(&mut self, Candidate { cell, digit }: Candidate) {
        let (digits, cells) = (self.digits(cell), self.cells(digit));
        (self.by_cell[cell.index()], self.by_digit[digit.index()]) = if digits.contains(digit) {
            (digits - digit, cells - cell)
        } else {
            (digits | digit, cells | cell)
        };
        for (house, spot) in House::of(cell).into_iter().zip(House::spots_of(cell)) {
            self.by_house[house.index()][digit.index()] ^= 1 << spot;
        }
    }
}
