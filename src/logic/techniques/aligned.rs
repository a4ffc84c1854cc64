//! Aligned pair exclusion: two cells cannot take the two digits of a cell that both see.

use crate::grid::{Cell, CellSet, Digit, DigitSet};
use crate::logic::position::Position;
use crate::logic::scale::Technique;
use crate::logic::step::{Accept, Pattern, Step};

pub fn find(position: &Position, accept: Accept<'_>) -> Option<Step> {
    let two_digit_cells = position.two_digit_cells();
    position.blanks.iter().find_map(|cell| {
        // With one excluder the pattern is a naked pair.
        let (mut seen_once, mut seen_twice) = (CellSet::EMPTY, CellSet::EMPTY);
        let excluders = CellSet::peers(cell) & two_digit_cells;
        let relevant: CellSet = excluders
            .iter()
            .filter(|&excluder| !(position.digits(excluder) & position.digits(cell)).is_empty())
            .collect();
        for peers in relevant.iter().map(CellSet::peers) {
            seen_twice |= seen_once & peers;
            seen_once |= peers;
        }
        ((seen_twice & position.blanks) - cell).iter().find_map(|other| {
            exclude(position, cell, other, relevant & CellSet::peers(other)).filter(&mut *accept)
        })
    })
}

/// Removes the digits of `cell` that leave `other` no digit.
fn exclude(position: &Position, cell: Cell, other: Cell, excluders: CellSet) -> Option<Step> {
    let sees = CellSet::peers(cell).contains(other);
    let is_excluded = |&digit: &Digit| {
        let barred = position.digits_in(excluders & position.cells(digit)) - digit;
        (position.digits(other) - if sees { barred | digit } else { barred }).is_empty()
    };
    let digits: DigitSet = position.digits(cell).iter().filter(is_excluded).collect();
    Step::removing(Technique::AlignedPairExclusion, position.candidates(cell.into(), digits), || {
        let used = excluders
            .iter()
            .map(|cell| (cell, position.digits(cell)))
            .filter(|&(_, own)| !(own & digits).is_empty());
        Pattern::AlignedPair { other, excluders: used.collect() }
    })
}
