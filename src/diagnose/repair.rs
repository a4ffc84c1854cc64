//! Finds the typing slips that would explain why a puzzle has no solution.

use crate::grid::{Board, Cell, Digit, Rule, Rules};
use crate::solve::{Limit, Outcome, Stopped};
use std::fmt;

/// One slip taken back, after which the puzzle has exactly one solution.
///
/// It displays as what was meant, such as `7 9 at r9c8 and r9c9`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repair {
    /// The mended puzzle.
    pub puzzle: Board,
    /// The cells that change, or the first cell of each cage whose total does.
    pub cells: Vec<Cell>,
    meant: String,
}

impl fmt::Display for Repair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.meant)
    }
}

impl Board {
    /// Every way to make a proper puzzle of this one by taking back a single slip: two neighbouring
    /// cells or sums swapped, a row moved by one cell, a wrong digit or sum, or a digit too many.
    /// The list is empty if the puzzle has a solution as it is. A player's entries are left out.
    ///
    /// Few swaps and moves work by chance, so those are the likeliest and come first.
    pub fn repairs(&self, limit: impl Into<Limit>) -> Result<Vec<Repair>, Stopped> {
        let puzzle = self.as_printed();
        let mut search = Search { puzzle: &puzzle, limit: limit.into(), found: Vec::new() };
        if search.outcome(&puzzle)? == Outcome::Unsolvable {
            search.swap_neighbours()?;
            search.move_rows()?;
            // The more digits a change moves, the less likely it is to work by chance.
            let digits =
                |repair: &Repair| repair.cells.iter().filter(|&&cell| puzzle.get(cell).is_some()).count();
            search.found.sort_by_key(|repair| std::cmp::Reverse(digits(repair)));
            search.swap_sums()?;
            search.change_sums()?;
            search.change_digits()?;
        }
        Ok(search.found)
    }

    /// The same puzzle, with other totals for the cages at these places among its rules.
    fn with_totals(&self, totals: &[(usize, i32)]) -> Self {
        let mut rules: Vec<Rule> = self.rules().extra().to_vec();
        for &(place, total) in totals {
            rules[place].numbers = vec![total];
        }
        let rules = Rules::standard(self.shape()).with(rules).expect("any total fits a cage");
        let mut board = Self::of(rules, self.symbols(), self.values());
        for cell in self.shape().cells() {
            board.mark(cell, self.marks(cell));
        }
        board
    }
}

struct Search<'a> {
    puzzle: &'a Board,
    limit: Limit,
    found: Vec<Repair>,
}

impl Search<'_> {
    fn outcome(&self, board: &Board) -> Result<Outcome<Board>, Stopped> {
        if self.limit.is_reached() {
            return Err(Stopped { found: 0 });
        }
        Ok(board.solve(self.limit.clone())?.outcome)
    }

    /// Keeps `mended` if it is proper and new.
    fn consider(
        &mut self,
        mended: Board,
        cells: &[Cell],
        meant: impl Fn(&Board) -> String,
    ) -> Result<(), Stopped> {
        let is_new = mended != *self.puzzle && self.found.iter().all(|known| known.puzzle != mended);
        if is_new && matches!(self.outcome(&mended)?, Outcome::Unique(_)) {
            self.found.push(Repair { meant: meant(&mended), cells: cells.into(), puzzle: mended });
        }
        Ok(())
    }

    fn swap_neighbours(&mut self) -> Result<(), Stopped> {
        let (puzzle, shape) = (self.puzzle, self.puzzle.shape());
        for first in shape.cells() {
            for second in shape.neighbours(first).filter(|&second| second > first) {
                let mended =
                    puzzle.with_given(first, puzzle.get(second)).with_given(second, puzzle.get(first));
                self.consider(mended, &[first, second], |mended| {
                    match (mended.get(first), mended.get(second)) {
                        (_, None) => format!("the {} of {second} at {first}", mended.symbol(first)),
                        (None, _) => format!("the {} of {first} at {second}", mended.symbol(second)),
                        _ => format!(
                            "{} {} at {first} and {second}",
                            mended.symbol(first),
                            mended.symbol(second)
                        ),
                    }
                })?;
            }
        }
        Ok(())
    }

    /// What leaves a row at one end comes in at the other.
    fn move_rows(&mut self) -> Result<(), Stopped> {
        let (puzzle, size) = (self.puzzle, self.puzzle.shape().size());
        for row in 0..size {
            for (direction, step) in [("left", 1), ("right", size - 1)] {
                let (mut mended, mut changed) = (puzzle.clone(), Vec::new());
                for column in 0..size {
                    let (cell, digit) =
                        (Cell::at(row, column), puzzle.get(Cell::at(row, (column + step) % size)));
                    if digit != puzzle.get(cell) {
                        mended = mended.with_given(cell, digit);
                        changed.push(cell);
                    }
                }
                self.consider(mended, &changed, |_| format!("row {} one cell further {direction}", row + 1))?;
            }
        }
        Ok(())
    }

    fn change_digits(&mut self) -> Result<(), Stopped> {
        let (puzzle, mut suspects) = (self.puzzle, Vec::new());
        for cell in puzzle.filled_cells() {
            if self.outcome(&puzzle.with_given(cell, None))? != Outcome::Unsolvable {
                suspects.push(cell);
            }
        }
        let digits: Vec<Digit> = puzzle.shape().digits().iter().collect();
        for &cell in &suspects {
            for &digit in &digits {
                let mended = puzzle.with_given(cell, Some(digit));
                self.consider(mended, &[cell], |mended| format!("{} at {cell}", mended.symbol(cell)))?;
            }
        }
        for &cell in &suspects {
            self.consider(puzzle.with_given(cell, None), &[cell], |_| format!("a blank at {cell}"))?;
        }
        Ok(())
    }

    /// Sums are neighbours if one is typed after the other.
    fn swap_sums(&mut self) -> Result<(), Stopped> {
        let cages: Vec<(usize, &Rule)> = self.puzzle.summed_cages().collect();
        for (&(first_place, first), &(second_place, second)) in cages.iter().zip(cages.iter().skip(1)) {
            let ([one, other], cells) =
                ([second.numbers[0], first.numbers[0]], [first.cells[0], second.cells[0]]);
            let mended = self.puzzle.with_totals(&[(first_place, one), (second_place, other)]);
            self.consider(mended, &cells, |_| {
                format!("the sums {one} {other} for the cages at {} and {}", cells[0], cells[1])
            })?;
        }
        Ok(())
    }

    fn change_sums(&mut self) -> Result<(), Stopped> {
        for (place, cage) in self.puzzle.summed_cages() {
            let (least, most) = cage.reach(self.puzzle.shape().size() as i32);
            for total in least..=most {
                let (mended, at) = (self.puzzle.with_totals(&[(place, total)]), cage.cells[0]);
                self.consider(mended, &[at], |_| format!("the sum {total} for the cage at {at}"))?;
            }
        }
        Ok(())
    }
}
