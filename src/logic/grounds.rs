//! What a step rests on, which tells where to look for it and which earlier steps it needs.

use super::step::{Argument, Branch, Escape, Pattern, Reason, Step};
use crate::grid::{Candidate, Cell, CellSet, Digit, DigitSet, House};

#[derive(Clone, Debug, PartialEq)]
pub struct Grounds {
    /// The cells that the reasoning uses.
    pub cells: CellSet,
    /// Where to start looking.
    pub house: House,
    /// The reasoning counts on these cells having no more of these digits than they have.
    counted: Vec<(CellSet, DigitSet)>,
}

impl Grounds {
    pub fn new(cells: CellSet, house: House) -> Self {
        Self { cells, house, counted: Vec::new() }
    }

    /// Counts on what the candidates of `cells` are.
    pub fn with_candidates_of(mut self, cells: impl Into<CellSet>) -> Self {
        self.counted.push((cells.into(), DigitSet::CLASSIC));
        self
    }

    /// Counts on where `digits` can go in each of `houses`.
    pub fn with_places_of(
        mut self,
        digits: impl Into<DigitSet>,
        houses: impl IntoIterator<Item = House>,
    ) -> Self {
        let digits = digits.into();
        self.counted.extend(houses.into_iter().map(|house| (house.cells(), digits)));
        self
    }

    pub fn counted(&self) -> impl Iterator<Item = (CellSet, DigitSet)> {
        self.counted.iter().copied()
    }

    /// Whether the reasoning would fail if `removed` were still a candidate.
    pub fn needs_removal_of(&self, removed: Candidate) -> bool {
        self.counted
            .iter()
            .any(|(cells, digits)| cells.contains(removed.cell) && digits.contains(removed.digit))
    }
}

impl Step {
    pub(super) fn grounds(&self) -> Grounds {
        let Candidate { cell, digit } = self.subject();
        match self.pattern {
            Pattern::HiddenSingle(house, cells) => {
                Grounds { cells, house, counted: vec![(cells, digit.into())] }
            }
            Pattern::NakedSingle(house) | Pattern::Trial(house, _) => {
                Grounds::new(cell.into(), house).with_candidates_of(cell)
            }
            Pattern::Locked { cells, house, crossing, then } => {
                let counted = vec![(house.cells() - crossing.cells(), digit.into())];
                Grounds { cells, house, counted }.with_places_of(digit, then)
            }
            Pattern::NakedSet { house, cells, .. } => Grounds::new(cells, house).with_candidates_of(cells),
            Pattern::HiddenSet { house, cells, digits } => {
                let placed: DigitSet = self.placed.iter().map(|placed| placed.digit).collect();
                Grounds::new(cells, house).with_places_of(digits | placed, [house])
            }
            Pattern::Fish { cells, ref base, .. } => {
                Grounds::new(cells, base[0]).with_places_of(digit, base.clone())
            }
            Pattern::Wing { pivot: (pivot, _), pincers: [(first, _), (second, _)] } => {
                let cells = CellSet::from(pivot) | first | second;
                Grounds::new(cells, House::of(pivot)[0]).with_candidates_of(cells)
            }
            Pattern::Deadly { cells, digits, ref extras, ref escape } => {
                let grounds = Grounds::new(cells, House::of(extras[0].cell)[0]);
                // A grave has no digits of its own, and is the whole grid.
                let pattern = if digits.is_empty() { Cell::classic().collect() } else { cells };
                with_escape(grounds.with_candidates_of(pattern), escape)
            }
            Pattern::AlignedPair { other, ref excluders } => {
                let counted = excluders.iter().map(|&(cell, _)| cell).collect::<CellSet>() | other;
                Grounds::new(counted | cell, House::of(cell)[0]).with_candidates_of(counted)
            }
            Pattern::Chain(argument, ref branches) => of_chain(argument, branches),
            Pattern::Named(ref grounds, _) => Grounds::clone(grounds),
        }
    }
}

fn with_escape(grounds: Grounds, escape: &Escape) -> Grounds {
    match *escape {
        Escape::OneCell | Escape::OneDigit => grounds,
        Escape::NakedSet { others, .. } => {
            Grounds { cells: grounds.cells | others, ..grounds }.with_candidates_of(others)
        }
        Escape::HiddenSet { house, others, digits } => {
            Grounds { cells: grounds.cells | others, ..grounds }.with_places_of(digits, [house])
        }
        Escape::Locked { house, digit } => grounds.with_places_of(digit, [house]),
    }
}

fn of_chain(argument: Argument, branches: &[Branch]) -> Grounds {
    let start = Grounds::new(CellSet::EMPTY, House::of(branches[0].assumed.cell)[0]);
    let with_places = |grounds: Grounds, digit: Digit, house: House| grounds.with_places_of(digit, [house]);
    let mut grounds = match argument {
        Argument::Cell(cell) => start.with_candidates_of(cell),
        Argument::Place(digit, house) => with_places(Grounds { house, ..start }, digit, house),
        _ => start,
    };
    for branch in branches {
        grounds.cells |= branch.assumed.cell;
        for inner in branch.inner.iter().map(|(_, step)| step.grounds()) {
            grounds.cells |= inner.cells;
            grounds.counted.extend(inner.counted);
        }
        for link in &branch.links {
            let Candidate { cell, digit } = link.candidate;
            grounds.cells |=
                link.rules_out.iter().map(|ruled_out| ruled_out.cell).collect::<CellSet>() | cell;
            grounds = match link.reason {
                Reason::Assumed => grounds,
                Reason::LastDigit => grounds.with_candidates_of(cell),
                Reason::LastPlace(house) => with_places(grounds, digit, house),
            };
        }
    }
    grounds
}
