//! Solving as a person does: always the easiest step, each with its reason.

mod chains;
mod grounds;
mod hint;
mod named;
mod position;
mod scale;
mod step;
mod techniques;
mod wording;

pub use hint::Hint;
pub use scale::{Level, NotARating, Rating, Technique};
pub use step::{Branch, Link, Reason, Step};

use crate::grid::{Board, Candidate, Cell, DigitSet, Grid, House};
use crate::solve::{Limit, Outcome};
use position::Position;
use std::borrow::Cow;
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

/// Why a board has no steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoSteps {
    /// It is a variant, or of a size that has no steps.
    #[error("the puzzle is a variant, or of a size that has no steps")]
    Unsupported,
    /// With its entries and pencil marks, it does not have exactly one solution.
    #[error(transparent)]
    Improper(#[from] Improper),
}

impl<G> Outcome<G> {
    fn proper(self) -> Result<G, Improper> {
        match self {
            Self::Unique(solution) => Ok(solution),
            Self::Multiple(_) => Err(Improper::Multiple),
            Self::Unsolvable => Err(Improper::Unsolvable),
        }
    }
}

/// How hard a puzzle is. It displays as `4.2 hard XY-Wing`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difficulty {
    /// The rating of its hardest step; 0.0 for a complete grid.
    pub rating: Rating,
    /// The technique of that step, unless there is none or rating stopped at a cap before finding it.
    pub hardest: Option<Technique>,
    /// The rating of its hardest step up to the first digit, which Sudoku Explainer calls EP.
    pub pearl: Rating,
    /// The rating of its first step, or ED.
    pub diamond: Rating,
}

impl Difficulty {
    /// Its level, unless rating stopped at a cap before that was known.
    pub fn level(&self) -> Option<Level> {
        Some(self.rating.level()).filter(|&level| level == Level::Extreme || !self.rating.is_beyond())
    }

    /// The name of its hardest technique, `none` for a complete grid, or `unknown` past a cap.
    pub fn technique_name(&self) -> &'static str {
        self.hardest.map_or(if self.rating.is_beyond() { "unknown" } else { "none" }, Technique::name)
    }
}

impl std::fmt::Display for Difficulty {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let level = self.level().map_or("unknown".into(), |level| level.to_string());
        write!(f, "{} {level} {}", self.rating, self.technique_name())
    }
}

/// An iterator over the steps from a puzzle to its solution.
#[derive(Clone, Debug)]
pub struct Steps {
    position: Position,
    solution: Grid,
    limit: Option<Limit>,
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

    /// Every step that could come next, up to the simple chains, in the order in which they are tried.
    pub fn alternatives(&self) -> Vec<Step> {
        techniques::all_steps(&self.position)
    }

    /// Rates what is left to do by its hardest step. The scale knows none of the named chains, so
    /// that step need not be among those of this iterator.
    pub fn rate(&self) -> Difficulty {
        self.rate_up_to(Level::Extreme.ceiling())
    }

    /// As [`Steps::rate`], but gives `cap` with a plus as soon as the rating is known to be higher.
    pub fn rate_up_to(&self, cap: Rating) -> Difficulty {
        self.position.clone().rate(&[], cap, self.limit.as_ref())
    }

    /// Takes all steps that are left, and gives them with what [`Steps::rate`] gave before. That is
    /// faster than doing one after the other.
    pub fn finish(&mut self) -> (Vec<Step>, Difficulty) {
        let start = self.position.clone();
        let steps: Vec<Step> = self.by_ref().collect();
        let shared = steps.iter().take_while(|step| step.technique.is_rated()).count();
        let difficulty = start.rate(&steps[..shared], Level::Extreme.ceiling(), self.limit.as_ref());
        (steps, difficulty)
    }

    /// The same steps, which end early once `limit` is reached. A rating then has a plus.
    pub fn with_limit(self, limit: impl Into<Limit>) -> Self {
        Self { limit: Some(limit.into()), ..self }
    }

    /// Places the solution's digit in a cell with the fewest candidates.
    fn trial(&self) -> Option<Step> {
        let cell = self.position.blanks.iter().min_by_key(|&cell| self.position.digits(cell).len())?;
        let placed = Candidate { cell, digit: self.solution.get(cell)? };
        Some(Step::placing(
            Technique::Trial,
            placed,
            Pattern::Trial(House::of(cell)[0], self.position.digits(cell)),
        ))
    }
}

impl Iterator for Steps {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let limit = self.limit.as_ref();
        let is_stopped = || limit.is_some_and(Limit::is_reached);
        if self.position.blanks.is_empty() || is_stopped() {
            return None;
        }
        let step = techniques::taught_step(&self.position, Technique::Trial, limit);
        let step = step.or_else(|| self.trial().filter(|_| !is_stopped()))?;
        self.position.apply(&step);
        Some(step)
    }
}

impl Position {
    /// The first steps may be `known`.
    fn rate(mut self, known: &[Step], cap: Rating, limit: Option<&Limit>) -> Difficulty {
        let (mut difficulty, blanks) = (Difficulty::default(), self.blanks);
        let mut known = known.iter();
        while !self.blanks.is_empty() && !difficulty.rating.is_beyond() {
            let step = known
                .next()
                .map(Cow::Borrowed)
                .or_else(|| techniques::rated_step(&self, cap, limit).map(Cow::Owned));
            let (rating, technique) = match &step {
                Some(step) if step.rating <= cap => (step.rating, Some(step.technique)),
                Some(_) => (cap.beyond(), None),
                None if limit.is_some_and(Limit::is_reached) => (difficulty.rating.beyond(), None),
                None if cap < Technique::Trial.rating() => (cap.beyond(), None),
                None => (Technique::Trial.rating().max(difficulty.rating.beyond()), Some(Technique::Trial)),
            };
            if rating > difficulty.rating {
                (difficulty.rating, difficulty.hardest) = (rating, technique);
            }
            if difficulty.diamond == Rating::default() {
                difficulty.diamond = rating;
            }
            if self.blanks == blanks {
                difficulty.pearl = difficulty.rating;
            }
            if let Some(step) = step {
                self.apply(&step);
            }
        }
        difficulty
    }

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
        Ok(Steps { solution: self.solve().proper()?, position: Position::of(self), limit: None })
    }

    /// Rates the puzzle by its hardest step.
    pub fn rate(&self) -> Result<Difficulty, Improper> {
        Ok(self.steps()?.rate())
    }

    /// The level that [`Grid::rate`] gives, which takes far less time for the hardest puzzles.
    pub fn level(&self) -> Result<Level, Improper> {
        self.steps().map(|_| self.rating_up_to(Level::Expert.ceiling()).level())
    }

    /// The rating of a proper puzzle, or `cap` with a plus as soon as it is known to be higher.
    pub(crate) fn rating_up_to(&self, cap: Rating) -> Rating {
        Position::of(self).rate(&[], cap, None).rating
    }

    /// How the steps of a proper puzzle go while none comes after `last`: the latest technique among
    /// them, and whether they finish it.
    pub(crate) fn steps_up_to(&self, last: Technique) -> (Option<Technique>, bool) {
        let (mut position, mut latest) = (Position::of(self), None);
        while let Some(step) =
            techniques::taught_step(&position, last, None).filter(|step| step.technique <= last)
        {
            latest = latest.max(Some(step.technique));
            position.apply(&step);
            if position.blanks.is_empty() {
                break;
            }
        }
        (latest, position.blanks.is_empty())
    }
}

impl Board {
    /// As [`Grid::steps`], from the entries and pencil marks of a classic 9×9.
    ///
    /// Every pattern that assumes uniqueness has a second solution within the candidates that are
    /// left, so these steps are sound even if only the marks make the solution unique.
    pub fn steps(&self) -> Result<Steps, NoSteps> {
        let position = Position::of_board(self).ok_or(NoSteps::Unsupported)?;
        Ok(Steps {
            position,
            limit: None,
            solution: self.only_solution()?.digits().ok_or(NoSteps::Unsupported)?,
        })
    }

    /// The level of a proper, standard puzzle up to 9×9. Below that size it is easy if singles
    /// suffice, and else hard.
    pub fn level(&self) -> Result<Level, NoSteps> {
        match self.digits().filter(|_| self.is_plain()) {
            Some(grid) => Ok(grid.level()?),
            None if self.shape().size() < 9 && self.is_plain() => {
                // The solver deduces nothing but singles from houses.
                let solved = self.solve(Limit::none()).map_err(|_| NoSteps::Unsupported)?;
                solved.outcome.proper()?;
                Ok(if solved.guesses == 0 { Level::Easy } else { Level::Hard })
            }
            None => Err(NoSteps::Unsupported),
        }
    }

    fn only_solution(&self) -> Result<Self, Improper> {
        self.solve(Limit::none()).map_or(Err(Improper::Multiple), |solved| solved.outcome.proper())
    }
}
