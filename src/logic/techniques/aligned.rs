//! Aligned exclusion: two or three cells cannot take all the digits of a cell that they all see.

use crate::grid::{Candidate, Cell, CellSet, Digit, DigitSet, House};
use crate::logic::grounds::Grounds;
use crate::logic::position::Position;
use crate::logic::scale::Technique;
use crate::logic::step::{Accept, Pattern, Step};
use crate::logic::wording::{all_of, with_candidates};

pub fn pair(position: &Position, accept: Accept<'_>) -> Option<Step> {
    let two_digit_cells = position.two_digit_cells();
    position.blanks.iter().find_map(|cell| {
        // With one excluder that has the digit, the pattern is a naked pair.
        let excluders = CellSet::peers(cell) & two_digit_cells;
        let others = position.digits(cell).iter().map(|digit| seeing_two(excluders & position.cells(digit)));
        ((others.fold(CellSet::EMPTY, |all, others| all | others) & position.blanks) - cell).iter().find_map(
            |other| exclude(position, cell, other, excluders & CellSet::peers(other)).filter(&mut *accept),
        )
    })
}

/// The cells that see at least two of these.
fn seeing_two(cells: CellSet) -> CellSet {
    let (mut once, mut twice) = (CellSet::EMPTY, CellSet::EMPTY);
    for peers in cells.iter().map(CellSet::peers) {
        twice |= once & peers;
        once |= peers;
    }
    twice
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

/// Three cells, of which one has at most three candidates and sees another.
pub fn triplet(position: &Position, accept: Accept<'_>) -> Option<Step> {
    let small: CellSet = position.blanks.iter().filter(|&cell| position.digits(cell).len() <= 3).collect();
    let mut found = Vec::new();
    for tail in small.iter() {
        let near = CellSet::peers(tail) & small;
        let others = seeing_two(near) & position.blanks;
        for second in (others & CellSet::peers(tail)).iter() {
            let near = near & CellSet::peers(second);
            // Cells of one house whose excluders are all in it only make a naked set.
            let house = (near | tail | second).common_houses().next().map_or(CellSet::EMPTY, House::cells);
            let open = position.digits(tail) | position.digits(second);
            let near: CellSet =
                near.iter().filter(|&cell| (position.digits(cell) - open).iter().nth(1).is_none()).collect();
            for third in ((seeing_two(near) & others) - house - tail - second).iter() {
                let (cells, open) = ([tail, second, third], open | position.digits(third));
                let can_be_emptied = |&cell: &Cell| (position.digits(cell) - open).is_empty();
                let excluders: CellSet =
                    (near & CellSet::peers(third)).iter().filter(can_be_emptied).collect();
                // With only one, a naked set does as much.
                if excluders.iter().nth(1).is_none() {
                    continue;
                }
                let removed = unfit(position, cells, excluders);
                if !removed.is_empty() {
                    found.push(((second.max(third), second.min(third), tail), cells, excluders, removed));
                }
            }
        }
    }
    found.sort_by_key(|&(order, ..)| order);
    found.into_iter().find_map(|(_, cells, excluders, removed)| {
        let pattern = || {
            let all: CellSet = cells.into_iter().collect();
            let seen = all_of(excluders.iter().map(|cell| with_candidates(&(cell, position.digits(cell)))));
            let start = format!("{} all see {seen}.", all_of(all.iter()));
            let rule =
                "Some candidates fit no way of filling the three that leaves each of those cells a digit.";
            let grounds =
                Grounds::new(all | excluders, House::of(cells[0])[0]).with_candidates_of(all | excluders);
            Pattern::Named(grounds.into(), format!("{start} {rule}"))
        };
        Step::removing(Technique::AlignedTripletExclusion, removed, pattern).filter(&mut *accept)
    })
}

/// The candidates of three cells that are in no way of filling them that leaves each excluder a digit.
fn unfit(position: &Position, cells: [Cell; 3], excluders: CellSet) -> Vec<Candidate> {
    let [a, b, c] = cells.map(|cell| position.digits(cell));
    let barred_by = |cell: Cell, digit: Digit| {
        if CellSet::peers(cell).contains(cells[2]) { digit.into() } else { DigitSet::EMPTY }
    };
    let mut fit = [DigitSet::EMPTY; 3];
    for first in a.iter() {
        for second in (b - first).iter() {
            let mut thirds = c - barred_by(cells[0], first) - barred_by(cells[1], second);
            for left in excluders.iter().map(|excluder| position.digits(excluder) - first - second) {
                if left.iter().nth(1).is_none() {
                    thirds = if left.is_empty() { left } else { thirds - left };
                }
            }
            if !thirds.is_empty() {
                fit = [fit[0] | first, fit[1] | second, fit[2] | thirds];
            }
        }
        if fit == [a, b, c] {
            return Vec::new();
        }
    }
    cells
        .into_iter()
        .zip(fit)
        .flat_map(|(cell, fit)| position.candidates(cell.into(), DigitSet::CLASSIC - fit))
        .collect()
}
