//! Textbook backtracking, written to be read and watched. [`Solver`](crate::Solver) is the fast one.

use crate::grid::{Cell, Digit, DigitSet, Grid, House};
use std::ops::ControlFlow;

/// One move of the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// A digit that fits is tried in the first empty cell.
    Place(Cell, Digit),
    /// That digit led to a dead end, and is taken out again.
    Undo(Cell, Digit),
}

/// How the search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It filled the grid. It does not look for a second solution.
    Filled(Grid),
    /// It tried everything, or the givens clash.
    NoSolution,
    /// The observer stopped it, which says nothing about the puzzle.
    Stopped,
}

/// Solves `puzzle` by plain backtracking, and tells `observe` of every move until that breaks.
///
/// ```
/// use ninefold::backtrack::{Ending, search};
/// use std::ops::ControlFlow;
///
/// let mut moves = 0;
/// let ending = search(&ninefold::Grid::EMPTY, |_| {
///     moves += 1;
///     ControlFlow::Continue(())
/// });
/// assert!(matches!(ending, Ending::Filled(_)) && moves > 81);
/// ```
pub fn search(puzzle: &Grid, mut observe: impl FnMut(Move) -> ControlFlow<()>) -> Ending {
    if puzzle.clash().is_some() {
        return Ending::NoSolution;
    }
    let mut paper = Paper::of(puzzle);
    let blanks: Vec<Cell> = Cell::classic().filter(|&cell| puzzle.get(cell).is_none()).collect();
    match fill(&mut paper, &blanks, &mut observe) {
        ControlFlow::Continue(true) => Ending::Filled(paper.grid),
        ControlFlow::Continue(false) => Ending::NoSolution,
        ControlFlow::Break(()) => Ending::Stopped,
    }
}

/// Fills the `blanks` in order, and says whether that worked. If not, they are blank again.
fn fill(
    paper: &mut Paper,
    blanks: &[Cell],
    observe: &mut impl FnMut(Move) -> ControlFlow<()>,
) -> ControlFlow<(), bool> {
    let Some((&cell, rest)) = blanks.split_first() else {
        return ControlFlow::Continue(true);
    };
    for digit in paper.digits_that_fit(cell).iter() {
        paper.write(cell, digit);
        observe(Move::Place(cell, digit))?;
        if fill(paper, rest, observe)? {
            return ControlFlow::Continue(true);
        }
        paper.erase(cell, digit);
        observe(Move::Undo(cell, digit))?;
    }
    ControlFlow::Continue(false)
}

/// The grid, and the digits that each row, column and box has.
struct Paper {
    grid: Grid,
    used: [DigitSet; 27],
}

impl Paper {
    fn of(puzzle: &Grid) -> Self {
        let mut paper = Self { grid: Grid::EMPTY, used: [DigitSet::EMPTY; 27] };
        for cell in Cell::classic() {
            if let Some(digit) = puzzle.get(cell) {
                paper.write(cell, digit);
            }
        }
        paper
    }

    fn digits_that_fit(&self, cell: Cell) -> DigitSet {
        House::of(cell).into_iter().fold(DigitSet::CLASSIC, |fit, house| fit - self.used[house.index()])
    }

    fn write(&mut self, cell: Cell, digit: Digit) {
        self.grid.set(cell, Some(digit));
        for house in House::of(cell) {
            self.used[house.index()] |= digit;
        }
    }

    fn erase(&mut self, cell: Cell, digit: Digit) {
        self.grid.set(cell, None);
        for house in House::of(cell) {
            self.used[house.index()] = self.used[house.index()] - digit;
        }
    }
}
