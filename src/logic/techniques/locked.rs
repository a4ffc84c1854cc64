//! Locked candidates: a digit that a box confines to one line, or a line to one box.

use crate::Digit;
use crate::logic::cells::House;
use crate::logic::notes::Notes;
use crate::logic::scale::Technique;
use crate::logic::step::{Pattern, Step};

/// A `direct` step places the hidden single that the lock leaves in a unit beside the first.
pub fn find(notes: &Notes, direct: bool) -> Option<Step> {
    House::boxes().chain(House::lines()).find_map(|house| {
        let technique = match (direct, house.kind() == 0) {
            (true, true) => Technique::DirectPointing,
            (true, false) => Technique::DirectClaiming,
            (false, true) => Technique::Pointing,
            (false, false) => Technique::Claiming,
        };
        Digit::all().zip(notes.spots(house)).filter(|&(_, &spots)| lie_in_one_triad(spots, house)).find_map(
            |(digit, _)| {
                let cells = notes.cells(digit) & house.cells();
                let crossing = cells.common_houses().find(|&crossing| crossing != house)?;
                let victims = (notes.cells(digit) & crossing.cells()) - cells;
                let pattern = |then| Pattern::Locked { digit, cells, house, crossing, then };
                if !direct {
                    return Step::removing(technique, notes.candidates(victims, digit.into()), || {
                        pattern(None)
                    });
                }
                victims.iter().find_map(|victim| {
                    let beside = House::of(victim)[house.kind()];
                    let cell = ((notes.cells(digit) & beside.cells()) - victims).only()?;
                    Some(Step::placing(technique, cell, digit, pattern(Some(beside))))
                })
            },
        )
    })
}

fn lie_in_one_triad(spots: u16, house: House) -> bool {
    let within = |triads: [u16; 3]| triads.iter().fold(false, |any, triad| any | (spots & !triad == 0));
    (spots != 0) & (within([0o007, 0o070, 0o700]) | (house.kind() == 0 && within([0o111, 0o222, 0o444])))
}
