//! One step of a solution, and the pattern that justifies it.

use super::scale::{Rating, Technique};
use crate::grid::{Candidate, Cell, CellSet, Digit, DigitSet, House};

/// A digit placed or candidates removed, with the reason. It displays as a sentence.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// How it was found.
    pub technique: Technique,
    /// The technique's rating, with any bonus for size or length.
    pub rating: Rating,
    /// The digit that it places, if any.
    pub placed: Option<Candidate>,
    /// The candidates that it removes, besides those that a placed digit rules out.
    pub removed: Vec<Candidate>,
    pub(super) pattern: Pattern,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Pattern {
    LastCell(House),
    HiddenSingle(House),
    NakedSingle,
    /// In `house`, the digit can only be in `cells`, which are also in `crossing`. A direct step
    /// goes on to a hidden single in `then`.
    Locked {
        cells: CellSet,
        house: House,
        crossing: House,
        then: Option<House>,
    },
    NakedSet {
        house: House,
        cells: CellSet,
        digits: DigitSet,
    },
    HiddenSet {
        house: House,
        cells: CellSet,
        digits: DigitSet,
    },
    Fish {
        cells: CellSet,
        base: Vec<House>,
        cover: Vec<House>,
    },
    Wing {
        pivot: (Cell, DigitSet),
        pincers: [(Cell, DigitSet); 2],
    },
    /// `cells` must not all keep to `digits`; with no digits, the whole grid must not keep to pairs.
    Deadly {
        cells: CellSet,
        digits: DigitSet,
        extras: Vec<Candidate>,
        escape: Escape,
    },
    /// The cell that loses candidates and `other` both see the `excluders`.
    AlignedPair {
        other: Cell,
        excluders: Vec<(Cell, DigitSet)>,
    },
    Chain(Argument, Vec<Branch>),
    Trial(DigitSet),
}

/// How a step follows from the fact that one of a deadly pattern's extra candidates is true.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Escape {
    OneCell,
    OneDigit,
    NakedSet { house: House, others: CellSet, digits: DigitSet },
    HiddenSet { house: House, others: CellSet, digits: DigitSet },
    Locked { house: House, digit: Digit },
}

/// What the branches of a chain step show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Argument {
    /// The one branch makes this candidate both true and false.
    Contradiction(Candidate),
    /// The one branch returns to its start, so every other candidate on it is true, one way round or the other.
    Cycle,
    /// The branches cover every case, and agree.
    Cell(Cell),
    Place(Digit, House),
    EitherWay(Candidate),
}

/// A part of a chain step: what follows from one assumption.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Branch {
    /// The candidate that is assumed to be true or false.
    pub assumed: Candidate,
    /// Which of the two. If it is assumed true, it is also the first link.
    pub is_true: bool,
    /// What follows, in order.
    pub links: Vec<Link>,
}

/// A candidate that must be true in a branch. It displays as a sentence.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Link {
    /// The candidate.
    pub candidate: Candidate,
    /// Why it is true.
    pub reason: Reason,
    /// The candidates that it makes false, as far as they matter.
    pub rules_out: Vec<Candidate>,
}

/// Why a link's candidate is true.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reason {
    /// The branch assumes it.
    Assumed,
    /// Its cell has no other left.
    LastDigit,
    /// Its digit has no other place left in this house.
    LastPlace(House),
}

impl Step {
    pub(super) fn placing(technique: Technique, placed: Candidate, pattern: Pattern) -> Self {
        Self { technique, rating: technique.rating(), placed: Some(placed), removed: Vec::new(), pattern }
    }

    /// A step that removes candidates, if there are any.
    pub(super) fn removing(
        technique: Technique,
        removed: Vec<Candidate>,
        pattern: impl FnOnce() -> Pattern,
    ) -> Option<Self> {
        (!removed.is_empty()).then(|| Self {
            technique,
            rating: technique.rating(),
            placed: None,
            removed,
            pattern: pattern(),
        })
    }

    pub(super) fn with_bonus(self, tenths: usize) -> Self {
        Self { rating: self.rating.plus(tenths), ..self }
    }

    /// The cells that the reasoning uses, in reading order.
    pub fn cells(&self) -> Vec<Cell> {
        let set = match &self.pattern {
            Pattern::LastCell(house) | Pattern::HiddenSingle(house) => house.cells(),
            Pattern::NakedSingle | Pattern::Trial(_) => {
                self.placed.iter().map(|placed| placed.cell).collect()
            }
            Pattern::Deadly {
                cells,
                escape: Escape::NakedSet { others, .. } | Escape::HiddenSet { others, .. },
                ..
            } => *cells | *others,
            Pattern::Locked { cells, .. }
            | Pattern::NakedSet { cells, .. }
            | Pattern::HiddenSet { cells, .. }
            | Pattern::Fish { cells, .. }
            | Pattern::Deadly { cells, .. } => *cells,
            Pattern::Wing { pivot, pincers } => {
                pincers.iter().chain([pivot]).map(|&(cell, _)| cell).collect()
            }
            Pattern::AlignedPair { other, excluders } => {
                let removals = self.removed.iter().map(|removed| removed.cell);
                excluders.iter().map(|&(cell, _)| cell).chain(removals).chain([*other]).collect()
            }
            Pattern::Chain(_, branches) => {
                let links = branches.iter().flat_map(|branch| &branch.links);
                let candidates = links.flat_map(|link| link.rules_out.iter().chain([&link.candidate]));
                candidates
                    .chain(branches.iter().map(|branch| &branch.assumed))
                    .map(|candidate| candidate.cell)
                    .collect()
            }
        };
        set.iter().collect()
    }

    /// The branches of a chain, and nothing for other steps.
    pub fn branches(&self) -> &[Branch] {
        match &self.pattern {
            Pattern::Chain(_, branches) => branches,
            _ => &[],
        }
    }

    /// Whether a player needs pencil marks to see it.
    pub fn needs_candidates(&self) -> bool {
        !matches!(self.pattern, Pattern::LastCell(_) | Pattern::HiddenSingle(_) | Pattern::NakedSingle)
    }
}
