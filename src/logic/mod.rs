//! Solving as a person does: always the easiest step, each with its reason.

mod chains;
mod position;
mod scale;
mod step;
mod techniques;
mod wording;

pub use scale::{Level, Rating, Technique};
pub use step::{Branch, Link, Reason, Step};

use crate::grid::{Candidate, Cell, DigitSet, Grid};
use crate::solve::Outcome;
use position::Position;
use step::Pattern;

/// A puzzle does not have exactly one solution, so it has no rating and no sound next step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Improper {
    /// It has none.
    #[error("the puzzle has no solution")]
    Unsolvable,
    /// It has several.
    #[error("the puzzle has more than one solution")]
    Multiple,
}

/// How hard a puzzle is. It displays as `4.2 hard XY-Wing`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Difficulty {
    /// The rating of its hardest step; 0.0 for a complete grid.
    pub rating: Rating,
    /// The technique of that step.
    pub hardest: Option<Technique>,
}

impl Difficulty {
    /// Takes one more step into account. Steps after a trial do not count, since they depend on it.
    pub fn include(&mut self, step: &Step) {
        if step.rating > self.rating && !self.rating.is_beyond() {
            *self = Self { rating: self.rating.joined(step.rating), hardest: Some(step.technique) };
        }
    }
}

impl std::fmt::Display for Difficulty {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {} {}", self.rating, self.rating.level(), self.hardest.map_or("none", Technique::name))
    }
}

/// An iterator over the steps from a puzzle to its solution.
#[derive(Clone, Debug)]
pub struct Steps {
    position: Position,
    solution: Grid,
}

impl Steps {
    /// The grid before the next step.
    pub fn grid(&self) -> &Grid {
        &self.position.grid
    }

    /// The candidates of `cell` before the next step; none if it is filled.
    pub fn candidates(&self, cell: Cell) -> DigitSet {
        self.position.digits(cell)
    }

    /// Places the solution's digit in a cell with the fewest candidates.
    fn trial(&self) -> Option<Step> {
        let cell = self.position.blanks.iter().min_by_key(|&cell| self.position.digits(cell).len())?;
        let placed = Candidate { cell, digit: self.solution.get(cell)? };
        Some(Step::placing(Technique::Trial, placed, Pattern::Trial(self.position.digits(cell))))
    }
}

impl Iterator for Steps {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        if self.position.blanks.is_empty() {
            return None;
        }
        let step =
            techniques::next_step(&self.position, Level::Extreme.ceiling()).or_else(|| self.trial())?;
        self.position.apply(&step);
        Some(step)
    }
}

impl Position {
    fn apply(&mut self, step: &Step) {
        for &candidate in &step.removed {
            self.remove(candidate);
        }
        if let Some(candidate) = step.placed {
            self.place(candidate);
        }
    }
}

impl Grid {
    /// The steps that a person would take, easiest first. The same grid always gives the same ones.
    ///
    /// ```
    /// # let puzzle: ninefold::Grid = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
    /// let hint = puzzle.steps()?.next().expect("the grid has blanks");
    /// assert_eq!(hint.to_string(), "In box 2, 8 has only one place left, so r1c6 is 8.");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn steps(&self) -> Result<Steps, Improper> {
        match self.solve() {
            Outcome::Unique(solution) => Ok(Steps { position: Position::of(self), solution }),
            Outcome::Multiple(_) => Err(Improper::Multiple),
            Outcome::Unsolvable => Err(Improper::Unsolvable),
        }
    }

    /// Rates the puzzle by its hardest step.
    pub fn rate(&self) -> Result<Difficulty, Improper> {
        let (mut steps, mut difficulty) = (self.steps()?, Difficulty::default());
        while !difficulty.rating.is_beyond()
            && let Some(step) = steps.next()
        {
            difficulty.include(&step);
        }
        Ok(difficulty)
    }

    /// The level that [`Grid::rate`] gives, which takes far less time for the hardest puzzles.
    pub fn level(&self) -> Result<Level, Improper> {
        self.steps().map(|_| self.level_up_to(Level::Extreme).unwrap_or(Level::Extreme))
    }

    /// The level of a proper puzzle, unless it is above `highest`. Rating stops as soon as either
    /// is known.
    pub(crate) fn level_up_to(&self, highest: Level) -> Option<Level> {
        let (mut position, mut level) = (Position::of(self), Level::Easy);
        let ceiling = highest.min(Level::Expert).ceiling();
        while !position.blanks.is_empty() && level <= highest.min(Level::Expert) {
            match techniques::next_step(&position, ceiling) {
                Some(step) => {
                    level = level.max(step.rating.level());
                    position.apply(&step);
                }
                None => level = Level::Extreme,
            }
        }
        (level <= highest).then_some(level)
    }
}
