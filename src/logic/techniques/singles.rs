//! Singles: the last cell of a unit, the last place of a digit, the last digit of a cell.

use crate::Digit;
use crate::logic::cells::House;
use crate::logic::notes::Notes;
use crate::logic::scale::Technique;
use crate::logic::step::{Pattern, Step};

pub fn hidden(notes: &Notes) -> Option<Step> {
    let single_in = |house: House| {
        let spots = notes.spots(house);
        let is_single = |spots: u16| spots ^ spots.wrapping_sub(1) > spots.wrapping_sub(1);
        // Most houses have none, which this finds out without a branch for each digit.
        spots.iter().fold(false, |any, &spots| any | is_single(spots)).then_some(())?;
        let index = spots.iter().position(|&spots| is_single(spots))?;
        Some((house, house.members()[spots[index].trailing_zeros() as usize], Digit::at(index)))
    };
    let mut last_cells = House::all().filter(|house| (house.cells() & notes.blanks).only().is_some());
    if let Some((house, cell, digit)) = last_cells.find_map(single_in) {
        return Some(Step::placing(Technique::LastCell, cell, digit, Pattern::LastCell(house)));
    }
    let (house, cell, digit) = House::all().find_map(single_in)?;
    let technique =
        if house.kind() == 0 { Technique::HiddenSingleInBox } else { Technique::HiddenSingleInLine };
    Some(Step::placing(technique, cell, digit, Pattern::HiddenSingle(house)))
}

pub fn naked(notes: &Notes) -> Option<Step> {
    let cell = notes.blanks.iter().find(|&cell| notes.digits(cell).len() == 1)?;
    Some(Step::placing(Technique::NakedSingle, cell, notes.digits(cell).iter().next()?, Pattern::NakedSingle))
}
