//! Singles: the last cell of a house, the last place of a digit, the last digit of a cell.

use crate::grid::{Candidate, Digit, House, Spots};
use crate::logic::position::Position;
use crate::logic::step::{Accept, Step};

pub fn hidden(position: &Position, accept: Accept<'_>) -> Option<Step> {
    let blanks_of = |house: House| house.cells() & position.blanks;
    let nearly_full = House::all().filter(|&house| blanks_of(house).only().is_some());
    // Taking one from a single bit changes all the bits below it, and no higher one is left.
    let is_single = |spots: Spots| spots.bits() ^ spots.bits().wrapping_sub(1) > spots.bits().wrapping_sub(1);
    nearly_full.chain(House::all()).find_map(|house| {
        let spots = position.spots(house);
        // Most houses have none, which this finds out without a branch for each digit.
        if !spots.iter().fold(false, |any, &spots| any | is_single(spots)) {
            return None;
        }
        Digit::classic().zip(spots).find_map(|(digit, spots)| {
            let single = Candidate { cell: house.members()[spots.only()?], digit };
            let is_last = blanks_of(house).only().is_some();
            Some(Step::hidden_single(single, house, house.cells(), is_last)).filter(&mut *accept)
        })
    })
}

pub fn naked(position: &Position, accept: Accept<'_>) -> Option<Step> {
    position.blanks.iter().find_map(|cell| {
        let single = Candidate { cell, digit: position.digits(cell).only()? };
        Some(Step::naked_single(single, House::of(cell)[0])).filter(&mut *accept)
    })
}
