//! XY-Wings and XYZ-Wings: a pivot whose every digit forces one digit into a pincer, or is it.

use crate::grid::{Cell, CellSet};
use crate::logic::position::Position;
use crate::logic::scale::Technique;
use crate::logic::step::{Accept, Pattern, Step};

/// `size` is the number of the pivot's candidates.
pub fn find(position: &Position, size: usize, technique: Technique, accept: Accept<'_>) -> Option<Step> {
    let two_digit_cells = position.two_digit_cells();
    position.blanks.iter().filter(|&pivot| position.digits(pivot).len() == size).find_map(|pivot| {
        let peers = CellSet::peers(pivot) & two_digit_cells;
        let mut pincers =
            peers.iter().filter(|&cell| (position.digits(cell) & position.digits(pivot)).len() == size - 1);
        while let Some(first) = pincers.next() {
            if let Some(step) = pincers
                .clone()
                .find_map(|second| wing(position, technique, pivot, [first, second]).filter(&mut *accept))
            {
                return Some(step);
            }
        }
        None
    })
}

fn wing(position: &Position, technique: Technique, pivot: Cell, pincers: [Cell; 2]) -> Option<Step> {
    let (own, [first, second]) = (position.digits(pivot), pincers.map(|cell| position.digits(cell)));
    let shared = first & second;
    let has_shared = !(shared & own).is_empty();
    // The pivot has the shared digit exactly if it has three.
    if first == second || (first | second | own).len() != 3 || has_shared != (own.len() == 3) {
        return None;
    }
    let holders: CellSet = pincers.into_iter().chain(has_shared.then_some(pivot)).collect();
    let pattern =
        || Pattern::Wing { pivot: (pivot, own), pincers: pincers.map(|cell| (cell, position.digits(cell))) };
    Step::removing(technique, position.candidates(holders.common_peers(), shared), pattern)
}
