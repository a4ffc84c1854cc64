//! What solving and counting return.

use crate::grid::{Board, Grid, Mismatch};
use std::ops::ControlFlow;

/// How many solutions a puzzle has, with one of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome<G = Grid> {
    /// Exactly one: the puzzle is proper.
    Unique(G),
    /// More than one. The same call gives the same one on every run and machine.
    Multiple(G),
    /// None.
    Unsolvable,
}

impl<G> Outcome<G> {
    /// The solution, or one of the solutions.
    pub fn solution(&self) -> Option<&G> {
        match self {
            Self::Unique(solution) | Self::Multiple(solution) => Some(solution),
            Self::Unsolvable => None,
        }
    }

    /// The same outcome, with its solution converted.
    #[inline]
    pub fn map<H>(self, convert: impl FnOnce(G) -> H) -> Outcome<H> {
        match self {
            Self::Unique(solution) => Outcome::Unique(convert(solution)),
            Self::Multiple(solution) => Outcome::Multiple(convert(solution)),
            Self::Unsolvable => Outcome::Unsolvable,
        }
    }

    #[inline]
    pub(super) fn of(count: u64, solution: G) -> Self {
        match count {
            0 => Self::Unsolvable,
            1 => Self::Unique(solution),
            _ => Self::Multiple(solution),
        }
    }
}

impl Outcome<Board> {
    /// Judges a solution that was stored with `puzzle`, whose outcome this is. Of several solutions
    /// any will do, and where there is none there is nothing to compare with.
    #[inline]
    pub fn judge(&self, puzzle: &Board, stored: &Board) -> Result<(), Mismatch> {
        match self {
            Self::Unique(solution) if solution.values() != stored.values() => solution.check_answer(stored),
            Self::Multiple(_) => puzzle.check_answer(stored),
            _ => Ok(()),
        }
    }
}

/// An outcome, and the search that it took.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solved<G = Grid> {
    /// What was found.
    pub outcome: Outcome<G>,
    /// How often the search had to branch, the proof of uniqueness included.
    pub guesses: u64,
}

/// The number of a puzzle's solutions, up to a limit. It displays as `125` or `1000+`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    /// There are this many, which is below the limit.
    Exactly(u64),
    /// Counting stopped at this limit.
    AtLeast(u64),
}

impl Count {
    pub(super) fn of(found: u64, limit: u64) -> Self {
        if found < limit { Self::Exactly(found) } else { Self::AtLeast(limit) }
    }
}

impl std::fmt::Display for Count {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Exactly(count) => write!(f, "{count}"),
            Self::AtLeast(limit) => write!(f, "{limit}+"),
        }
    }
}

/// Keeps the first solution of a search, and stops it at the second.
pub(super) struct FirstOfTwo<G> {
    first: Option<G>,
    has_second: bool,
}

impl<G> FirstOfTwo<G> {
    pub fn new() -> Self {
        Self { first: None, has_second: false }
    }

    #[inline]
    pub fn visit(&mut self, solution: impl FnOnce() -> G) -> ControlFlow<()> {
        self.has_second = self.first.is_some();
        if self.has_second {
            return ControlFlow::Break(());
        }
        self.first = Some(solution());
        ControlFlow::Continue(())
    }

    #[inline]
    pub fn outcome(self) -> Outcome<G> {
        self.first.map_or(Outcome::Unsolvable, |first| Outcome::of(1 + u64::from(self.has_second), first))
    }
}
