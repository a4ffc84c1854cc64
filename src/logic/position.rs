//! A classic grid on its way to being solved.

use crate::grid::{Board, Candidate, Cell, CellSet, Digit, DigitSet, Grid, House, Member, Spots};

/// The candidates of every blank cell, kept three ways. A filled cell has none.
#[derive(Clone, Debug)]
pub struct Position {
    pub grid: Grid,
    pub blanks: CellSet,
    by_cell: [DigitSet; 81],
    by_digit: [CellSet; 9],
    /// For each house and digit, where in the house the digit can go.
    by_house: [[Spots; 9]; 27],
}

impl Position {
    pub fn of(grid: &Grid) -> Self {
        let mut position = Self {
            grid: *grid,
            blanks: CellSet::EMPTY,
            by_cell: [DigitSet::EMPTY; 81],
            by_digit: [CellSet::EMPTY; 9],
            by_house: [[Spots::EMPTY; 9]; 27],
        };
        let mut used = [DigitSet::EMPTY; 27];
        for (cell, digit) in Cell::classic().filter_map(|cell| Some((cell, grid.get(cell)?))) {
            for house in House::of(cell) {
                used[house.index()] |= digit;
            }
        }
        for cell in Cell::classic().filter(|&cell| grid.get(cell).is_none()) {
            position.blanks |= cell;
            let digits =
                House::of(cell).iter().fold(DigitSet::CLASSIC, |digits, house| digits - used[house.index()]);
            digits.iter().for_each(|digit| position.toggle(Candidate { cell, digit }));
        }
        position
    }

    /// The position of a board that is a classic 9×9, with its pencil marks.
    pub fn of_board(board: &Board) -> Option<Self> {
        let mut position = Self::of(&board.digits()?);
        for cell in Cell::classic().filter(|_| board.has_marks()) {
            for digit in (position.digits(cell) - board.marks(cell)).iter() {
                position.remove(Candidate { cell, digit });
            }
        }
        Some(position)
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
    pub fn spots(&self, house: House) -> &[Spots; 9] {
        &self.by_house[house.index()]
    }

    pub fn blank_spots(&self, house: House) -> Spots {
        self.spots(house).iter().fold(Spots::EMPTY, |all, &spots| all | spots)
    }

    /// The cells with exactly two candidates.
    pub fn two_digit_cells(&self) -> CellSet {
        let (mut once, mut twice, mut more) = (CellSet::EMPTY, CellSet::EMPTY, CellSet::EMPTY);
        for &cells in &self.by_digit {
            more |= twice & cells;
            twice |= once & cells;
            once |= cells;
        }
        twice - more
    }

    /// The candidates among `digits` in `cells`.
    pub fn candidates(&self, cells: CellSet, digits: DigitSet) -> Vec<Candidate> {
        let holders = digits.iter().fold(CellSet::EMPTY, |all, digit| all | self.cells(digit));
        let mut candidates = Vec::new();
        for cell in (cells & holders).iter() {
            candidates.extend((self.digits(cell) & digits).iter().map(|digit| Candidate { cell, digit }));
        }
        candidates
    }

    pub fn remove(&mut self, candidate: Candidate) {
        if self.digits(candidate.cell).contains(candidate.digit) {
            self.toggle(candidate);
        }
    }

    pub fn place(&mut self, Candidate { cell, digit }: Candidate) {
        for digit in self.digits(cell).iter() {
            self.toggle(Candidate { cell, digit });
        }
        for cell in (self.cells(digit) & CellSet::peers(cell)).iter() {
            self.toggle(Candidate { cell, digit });
        }
        self.grid.set(cell, Some(digit));
        self.blanks = self.blanks - cell;
    }

    /// Adds a candidate that is not there, or removes one that is.
    fn toggle(&mut self, Candidate { cell, digit }: Candidate) {
        self.by_cell[cell.index()] ^= digit.into();
        self.by_digit[digit.index()] ^= cell.into();
        for (house, spot) in House::of(cell).into_iter().zip(House::spots_of(cell)) {
            self.by_house[house.index()][digit.index()] ^= spot.into();
        }
    }
}
