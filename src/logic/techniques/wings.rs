//! XY-Wings and XYZ-Wings: a pivot whose every digit forces one digit into a pincer, or is it.

use crate::logic::cells::CellSet;
use crate::logic::notes::Notes;
use crate::logic::scale::Technique;
use crate::logic::step::{Pattern, Step};

/// `size` is the number of the pivot's candidates.
pub fn find(notes: &Notes, size: usize, technique: Technique) -> Option<Step> {
    let two_digit_cells = notes.two_digit_cells();
    notes.blanks.iter().filter(|&pivot| notes.digits(pivot).len() == size).find_map(|pivot| {
        let pivot_digits = notes.digits(pivot);
        let peers = (CellSet::peers(pivot) & two_digit_cells).iter().map(|cell| (cell, notes.digits(cell)));
        let mut pincers = peers.filter(|&(_, digits)| (digits & pivot_digits).len() == size - 1);
        while let Some(a) = pincers.next() {
            for b in pincers.clone().filter(|b| b.1 != a.1 && (a.1 | b.1 | pivot_digits).len() == 3) {
                let shared = a.1 & b.1;
                if size == 2 && !(shared & pivot_digits).is_empty() {
                    continue;
                }
                let holders = if size == 3 { CellSet::from(pivot) } else { CellSet::EMPTY } | a.0 | b.0;
                let removed = notes.candidates(holders.common_peers(), shared);
                if let Some(step) = Step::removing(technique, removed, || Pattern::Wing {
                    pivot,
                    pincers: [a, b],
                    pivot_digits,
                }) {
                    return Some(step);
                }
            }
        }
        None
    })
}
