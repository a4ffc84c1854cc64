//! Aligned pair exclusion: two cells cannot take the two digits of a cell that both see.

use crate::logic::cells::CellSet;
use crate::logic::notes::Notes;
use crate::logic::scale::Technique;
use crate::logic::step::{Pattern, Step};
use crate::{Cell, DigitSet};

pub fn find(notes: &Notes) -> Option<Step> {
    let two_digit_cells = notes.two_digit_cells();
    notes.blanks.iter().find_map(|cell| {
        // With one excluder the pattern is a naked pair.
        let (mut seen_once, mut seen_twice) = (CellSet::EMPTY, CellSet::EMPTY);
        let excluders = CellSet::peers(cell) & two_digit_cells;
        let relevant: CellSet = excluders
            .iter()
            .filter(|&excluder| !(notes.digits(excluder) & notes.digits(cell)).is_empty())
            .collect();
        for peers in relevant.iter().map(CellSet::peers) {
            (seen_once, seen_twice) = (seen_once | peers, seen_twice | (seen_once & peers));
        }
        ((seen_twice & notes.blanks) - cell)
            .iter()
            .find_map(|other| exclude(notes, cell, other, relevant & CellSet::peers(other)))
    })
}

/// Removes the digits of `cell` that leave `other` no digit.
fn exclude(notes: &Notes, cell: Cell, other: Cell, excluders: CellSet) -> Option<Step> {
    let sees = CellSet::peers(cell).contains(other);
    let is_excluded = |&digit: &crate::Digit| {
        let barred = notes.digits_in(excluders & notes.cells(digit)) - digit;
        (notes.digits(other) - if sees { barred | digit } else { barred }).is_empty()
    };
    let digits: DigitSet = notes.digits(cell).iter().filter(is_excluded).collect();
    Step::removing(Technique::AlignedPairExclusion, notes.candidates(cell.into(), digits), || {
        let used = excluders
            .iter()
            .map(|cell| (cell, notes.digits(cell)))
            .filter(|&(_, own)| !(own & digits).is_empty());
        Pattern::AlignedPair { pair: [cell, other], excluders: used.collect() }
    })
}
