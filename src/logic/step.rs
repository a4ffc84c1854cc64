//! One step of a solution, and the pattern that justifies it.

use super::grounds::Grounds;
use super::scale::{Rating, Technique};
use crate::grid::{Candidate, Cell, CellSet, Digit, DigitSet, House, HouseKind};

/// A digit placed or candidates removed, with the reason. It displays as a few sentences.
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

/// Says whether a step is the one that is looked for. If not, the search goes on.
pub(super) type Accept<'a> = &'a mut dyn FnMut(&Step) -> bool;

/// Rating a puzzle takes many steps and words none, so a pattern is kept as data and worded later.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Pattern {
    /// With the cells of the house.
    HiddenSingle(House, CellSet),
    /// With the box of the cell.
    NakedSingle(House),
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
    /// With the box and the candidates of the cell.
    Trial(House, DigitSet),
    /// A pattern that is only taught, and so comes with its reason.
    Named(Box<Grounds>, String),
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
    /// The one branch leads from a false candidate to this true one.
    Ends(Candidate),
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
    /// The steps that hold under the assumption, each with the number of links before it.
    pub inner: Vec<(usize, Step)>,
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

    #[inline]
    pub(super) fn hidden_single(placed: Candidate, house: House, cells: CellSet, is_last: bool) -> Self {
        let technique = match house.kind {
            _ if is_last => Technique::LastCell,
            HouseKind::Box => Technique::HiddenSingleInBox,
            HouseKind::Column | HouseKind::Row => Technique::HiddenSingleInLine,
        };
        Self::placing(technique, placed, Pattern::HiddenSingle(house, cells))
    }

    #[inline]
    pub(super) fn naked_single(placed: Candidate, own_box: House) -> Self {
        Self::placing(Technique::NakedSingle, placed, Pattern::NakedSingle(own_box))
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
        self.grounds().cells.iter().collect()
    }

    /// The row, column or box in which to start looking for it.
    pub fn house(&self) -> House {
        self.grounds().house
    }

    /// The type of a unique rectangle or loop, from 1 to 5, as HoDoKu numbers them.
    pub fn type_number(&self) -> Option<u8> {
        let Pattern::Deadly { extras, escape, .. } = &self.pattern else { return None };
        let owners: CellSet = extras.iter().map(|extra| extra.cell).collect();
        let number = match escape {
            _ if self.technique == Technique::Bug => return None,
            Escape::OneCell => 1,
            Escape::OneDigit if owners.common_houses().next().is_some() => 2,
            Escape::NakedSet { .. } | Escape::HiddenSet { .. } => 3,
            Escape::Locked { .. } => 4,
            Escape::OneDigit => 5,
        };
        Some(number)
    }

    /// The name of its technique, with any type number.
    pub fn name(&self) -> String {
        match self.type_number() {
            Some(number) => format!("{} type {number}", self.technique),
            None => self.technique.to_string(),
        }
    }

    /// The candidate that it places, or the first that it removes.
    pub(super) fn subject(&self) -> Candidate {
        self.placed.unwrap_or_else(|| self.removed[0])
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
        !matches!(self.pattern, Pattern::HiddenSingle(..) | Pattern::NakedSingle(_))
    }
}
