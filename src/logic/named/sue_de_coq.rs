//! Sue de Coq: cells where a line crosses a box, and more cells of each, that have just enough digits.

use super::almost_locked::tight_sets;
use super::step;
use crate::grid::{CellSet, DigitSet, House, HouseKind};
use crate::logic::grounds::Grounds;
use crate::logic::position::Position;
use crate::logic::scale::Technique;
use crate::logic::step::{Accept, Step};
use crate::logic::wording::all_of;

/// Cells of one of the two houses that use up some of the crossing's digits.
struct Side {
    house: House,
    cells: CellSet,
    digits: DigitSet,
    /// How many more cells it has than digits that the crossing lacks.
    gain: usize,
}

/// Between them, the two sides have no more spare digits than the crossing has cells.
const MOST_SPARE: usize = 2;

pub fn find(position: &Position, accept: Accept<'_>) -> Option<Step> {
    let sets: Vec<_> = House::all().map(|house| tight_sets(position, house, 5, MOST_SPARE)).collect();
    let (boxes, lines): (Vec<House>, Vec<House>) =
        House::all().partition(|house| house.kind == HouseKind::Box);
    let mut steps = Vec::new();
    for (&line, &own_box) in lines.iter().flat_map(|line| boxes.iter().map(move |own_box| (line, own_box))) {
        let blanks = line.cells() & own_box.cells() & position.blanks;
        for crossing in blanks.iter().map(|spared| blanks - spared).chain([blanks]) {
            let digits = position.digits_in(crossing);
            let surplus = digits.len().saturating_sub(crossing.len());
            if crossing.only().is_some() || surplus < 2 {
                continue;
            }
            let sides = |house: House| {
                let apart =
                    sets[house.index()].iter().filter(move |&&(cells, _)| (cells & crossing).is_empty());
                apart.filter_map(move |&(cells, own)| Side::new(house, cells, own, digits))
            };
            let in_box: Vec<Side> = sides(own_box).collect();
            for a in sides(line).take_while(|_| !in_box.is_empty()) {
                let fits = |b: &&Side| {
                    a.gain + b.gain == surplus
                        && (a.cells & b.cells).is_empty()
                        && (a.digits & b.digits & digits).is_empty()
                };
                steps.extend(in_box.iter().filter(fits).filter_map(|b| close(position, crossing, [&a, b])));
            }
        }
    }
    steps.sort_by_cached_key(|step| step.cells().len());
    steps.into_iter().find(accept)
}

impl Side {
    fn new(house: House, cells: CellSet, digits: DigitSet, of_crossing: DigitSet) -> Option<Self> {
        // The other side needs at least two of the crossing's digits.
        (of_crossing - digits).iter().nth(1)?;
        let gain = cells.len().checked_sub((digits - of_crossing).len()).filter(|&gain| gain > 0)?;
        Some(Self { house, cells, digits, gain })
    }
}

fn close(position: &Position, crossing: CellSet, [a, b]: [&Side; 2]) -> Option<Step> {
    let cells = crossing | a.cells | b.cells;
    let own = position.digits_in(crossing) - a.digits - b.digits;
    let victims =
        |side: &Side| position.candidates(side.house.cells() - crossing - side.cells, side.digits | own);
    let mut removed = [victims(a), victims(b)].concat();
    removed.sort_by_key(|removed| (removed.cell, removed.digit));
    removed.dedup();
    step(Technique::SueDeCoq, removed, || {
        let once = |side: &Side| format!("{} in {}", all_of(side.digits.iter()), side.house);
        let both = own.first().map(|_| format!("{} where those cross", all_of(own.iter())));
        let room = [once(a), once(b)].into_iter().chain(both).collect::<Vec<_>>().join("; ");
        let (count, names) = (cells.len(), all_of(cells.iter()));
        let start = format!("The {count} cells {names} have just {count} digits to use, once each: {room}.");
        let result =
            format!("They need them all, which leaves none for the rest of {} or {}.", a.house, b.house);
        (Grounds::new(cells, b.house).with_candidates_of(cells), format!("{start} {result}"))
    })
}
