//! Locked candidates: a digit that a box confines to one line, or a line to one box.

use crate::grid::{Candidate, CellSet, Digit, House, HouseKind, Spots};
use crate::logic::position::Position;
use crate::logic::scale::Technique;
use crate::logic::step::{Accept, Pattern, Step};

/// In `house`, `digit` can only be in `cells`, which are also in `crossing`.
struct Lock {
    digit: Digit,
    cells: CellSet,
    house: House,
    crossing: House,
}

/// Removes the digit from the rest of the crossing house.
pub fn removing(position: &Position, accept: Accept<'_>) -> Option<Step> {
    find(position, House::all(), |lock| {
        let technique =
            if lock.house.kind == HouseKind::Box { Technique::Pointing } else { Technique::Claiming };
        Step::removing(technique, position.candidates(lock.victims(position), lock.digit.into()), || {
            lock.pattern(None)
        })
        .filter(&mut *accept)
    })
}

/// Places the hidden single that a box's lock leaves in another box. A line's lock that leaves one
/// in another line always comes with such a step, so there is no direct claiming.
pub fn direct(position: &Position, accept: Accept<'_>) -> Option<Step> {
    find(position, House::all().take_while(|house| house.kind == HouseKind::Box), |lock| {
        let victims = lock.victims(position);
        victims.iter().find_map(|victim| {
            let [beside, ..] = House::of(victim);
            let cell = ((position.cells(lock.digit) & beside.cells()) - victims).only()?;
            Some(Step::placing(
                Technique::DirectPointing,
                Candidate { cell, digit: lock.digit },
                lock.pattern(Some(beside)),
            ))
            .filter(&mut *accept)
        })
    })
}

/// The first step that `step_of` makes of a lock.
fn find(
    position: &Position,
    mut houses: impl Iterator<Item = House>,
    mut step_of: impl FnMut(Lock) -> Option<Step>,
) -> Option<Step> {
    houses.find_map(|house| {
        let mut locked =
            Digit::classic().zip(position.spots(house)).filter(|&(_, &spots)| lie_in_one_triad(spots, house));
        locked.find_map(|(digit, _)| {
            let cells = position.cells(digit) & house.cells();
            let crossing = cells.common_houses().find(|&crossing| crossing != house)?;
            step_of(Lock { digit, cells, house, crossing })
        })
    })
}

impl Lock {
    fn victims(&self, position: &Position) -> CellSet {
        (position.cells(self.digit) & self.crossing.cells()) - self.cells
    }

    fn pattern(&self, then: Option<House>) -> Pattern {
        Pattern::Locked { cells: self.cells, house: self.house, crossing: self.crossing, then }
    }
}

fn lie_in_one_triad(spots: Spots, house: House) -> bool {
    const THREE_IN_A_ROW: [u16; 3] = [0o007, 0o070, 0o700];
    const COLUMNS_OF_A_BOX: [u16; 3] = [0o111, 0o222, 0o444];
    let within =
        |triads: [u16; 3]| triads.iter().fold(false, |any, triad| any | (spots.bits() & !triad == 0));
    !spots.is_empty() & (within(THREE_IN_A_ROW) | (house.kind == HouseKind::Box && within(COLUMNS_OF_A_BOX)))
}
