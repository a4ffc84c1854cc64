//! Removes clues from complete grids for as long as the solution stays unique.
//!
//! Each orbit is tried once. A clue that had to stay has to stay in any sparser puzzle too, so what
//! is left is minimal.

use crate::grid::{Board, Cell, Digit, DigitSet, Grid, House, HouseKind, Member};
use crate::solve::{Batch, Count, Outcome, general};

/// The guesses that proving a clue needless may take above 9×9; a clue that takes more stays.
const PATIENCE: u64 = 4;
/// The same for a variant.
const VARIANT_PATIENCE: u64 = 300;

/// A 9×9 grid on its way to being a puzzle.
pub struct Dig<'a> {
    pub grid: Grid,
    solution: Grid,
    /// The orbits yet to be tried, from the back.
    orbits: Vec<&'a [usize]>,
    /// The clues of each house.
    clues: [DigitSet; 27],
}

impl<'a> Dig<'a> {
    pub fn new(solution: Grid, orbits: Vec<&'a [usize]>) -> Self {
        Self { grid: solution, solution, orbits, clues: [DigitSet::CLASSIC; 27] }
    }

    /// Removes orbits until one needs a search, and returns whether one does. That one is removed
    /// too, and is still the last of `orbits`.
    fn advance(&mut self) -> bool {
        while let Some(&orbit) = self.orbits.last() {
            let mut are_forced = true;
            for cell in orbit.iter().map(|&index| Cell::classic_at(index)) {
                let digit = self.toggle(cell);
                are_forced &= self.is_single(cell, digit);
            }
            if !are_forced {
                return true;
            }
            self.orbits.pop();
        }
        false
    }

    /// Puts the last orbit back, unless the puzzle is unique without it.
    fn finish_orbit(&mut self, is_unique: bool) {
        let orbit = self.orbits.pop().unwrap_or_default();
        if !is_unique {
            for &index in orbit {
                self.toggle(Cell::classic_at(index));
            }
        }
    }

    /// Removes a clue or puts it back, and returns its digit.
    fn toggle(&mut self, cell: Cell) -> Digit {
        let digit = Digit::from_index(usize::from(self.solution.0[cell.index()]) - 1);
        self.grid.0[cell.index()] ^= digit.get();
        for house in House::of(cell) {
            let clues = &mut self.clues[house.index()];
            *clues = DigitSet::from_bits(clues.bits() ^ DigitSet::from(digit).bits());
        }
        digit
    }

    /// Whether the clues force `digit` into the blank `cell`, as a naked single or one hidden in its box.
    fn is_single(&self, cell: Cell, digit: Digit) -> bool {
        let clues = |house: House| self.clues[house.index()];
        let [block, column, row] = House::of(cell);
        let (top, left) = (row.number() / 3 * 3, column.number() / 3 * 3);
        let mut places = 0;
        for (row, column) in (0..9).map(|spot| (top + spot / 3, left + spot % 3)) {
            let seen = clues(HouseKind::Row.house(row)) | clues(HouseKind::Column.house(column));
            places += u8::from((self.grid.0[row * 9 + column] == 0) & !seen.contains(digit));
        }
        (places == 1) | (clues(block) | clues(column) | clues(row) | digit == DigitSet::CLASSIC)
    }
}

/// Digs all grids side by side, so that their uniqueness checks share the batch driver's lanes.
pub fn dig_grids(batch: &mut Batch, digs: &mut [Dig<'_>]) {
    let mut open: Vec<&mut Dig<'_>> = digs.iter_mut().collect();
    while !open.is_empty() {
        open.retain_mut(|dig| dig.advance());
        let counts = batch.count(open.iter().map(|dig| &dig.grid), 2);
        open.iter_mut().zip(counts).for_each(|(dig, count)| dig.finish_orbit(count == Count::Exactly(1)));
    }
}

/// Digs one proper puzzle of any size and rules, but not below `floor` clues.
pub fn dig_board(puzzle: &Board, solution: &Board, orbits: &[&[usize]], floor: usize) -> Board {
    let patience = match solution.shape().size() {
        10.. => PATIENCE,
        _ if solution.is_variant() => VARIANT_PATIENCE,
        _ => u64::MAX / 2,
    };
    let (mut puzzle, mut clues) = (puzzle.clone(), puzzle.clues());
    for orbit in orbits {
        if puzzle.values()[orbit[0]] == 0 || clues < floor + orbit.len() {
            continue;
        }
        let mut values = puzzle.values().to_vec();
        orbit.iter().for_each(|&index| values[index] = 0);
        let sparser = solution.with_values(&values);
        let is_proper = match sparser.as_grid() {
            Some(grid) => matches!(grid.solve(), Outcome::Unique(_)),
            None => orbit
                .iter()
                .all(|&index| general::forces(&sparser, index, solution.values()[index], patience)),
        };
        if is_proper {
            puzzle = sparser;
            clues -= orbit.len();
        }
    }
    puzzle
}
