//! Singles: the last cell of a house, the last place of a digit, the last digit of a cell.

use crate::grid::{Candidate, Digit, House, HouseKind, Spots};
use crate::logic::position::Position;
use crate::logic::scale::Technique;
use crate::logic::step::{Pattern, Step};

pub fn hidden(position: &Position) -> Option<Step> {
    let single_in = |house: House| Some((house, hidden_in(position, house)?));
    let mut nearly_full = House::all().filter(|house| (house.cells() & position.blanks).only().is_some());
    if let Some((house, single)) = nearly_full.find_map(single_in) {
        return Some(Step::placing(Technique::LastCell, single, Pattern::LastCell(house)));
    }
    let (house, single) = House::all().find_map(single_in)?;
    let technique = match house.kind {
        HouseKind::Box => Technique::HiddenSingleInBox,
        HouseKind::Column | HouseKind::Row => Technique::HiddenSingleInLine,
    };
    Some(Step::placing(technique, single, Pattern::HiddenSingle(house)))
}

/// The lowest digit that has one place in `house`.
#[inline]
fn hidden_in(position: &Position, house: House) -> Option<Candidate> {
    let spots = position.spots(house);
    // Taking one from a single bit changes all the bits below it, and no higher one is left.
    let is_single = |spots: Spots| spots.bits() ^ spots.bits().wrapping_sub(1) > spots.bits().wrapping_sub(1);
    // Most houses have none, which this finds out without a branch for each digit.
    if !spots.iter().fold(false, |any, &spots| any | is_single(spots)) {
        return None;
    }
    let (digit, spots) = Digit::classic().zip(spots).find(|&(_, &spots)| is_single(spots))?;
    Some(Candidate { cell: house.members()[spots.first()?], digit })
}

pub fn naked(position: &Position) -> Option<Step> {
    let single = position
        .blanks
        .iter()
        .find_map(|cell| Some(Candidate { cell, digit: position.digits(cell).only()? }))?;
    Some(Step::placing(Technique::NakedSingle, single, Pattern::NakedSingle))
}
