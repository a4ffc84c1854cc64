//! Deadly patterns: candidates that, left to themselves, would allow a second solution.
//!
//! A proper puzzle has none, so one of the pattern's *extra* candidates is true. Unique loops and
//! the bivalue universal grave differ in the pattern, and share the ways to draw a step from that.

use super::subsets::choose;
use crate::logic::cells::{CellSet, House};
use crate::logic::notes::{Candidate, Notes};
use crate::logic::scale::Technique;
use crate::logic::step::{Escape, Pattern, Step};
use crate::{Cell, Digit, DigitSet};

struct Deadly<'a> {
    notes: &'a Notes,
    technique: Technique,
    cells: CellSet,
    /// The two digits of a loop; none for a grave.
    digits: DigitSet,
    extras: Vec<Candidate>,
}

impl Deadly<'_> {
    fn owners(&self) -> CellSet {
        self.extras.iter().map(|extra| extra.cell).collect()
    }

    fn extra_digits(&self) -> DigitSet {
        self.extras.iter().map(|extra| extra.digit).collect()
    }

    fn step(&self, removed: Vec<Candidate>, escape: Escape) -> Option<Step> {
        Step::removing(self.technique, removed, || Pattern::Deadly {
            cells: self.cells,
            digits: self.digits,
            extras: self.extras.clone(),
            escape,
        })
    }

    /// The owners' candidates that belong to the pattern.
    fn own_candidates(&self) -> Vec<Candidate> {
        let mut candidates = self.notes.candidates(self.owners(), DigitSet::ALL);
        candidates.retain(|candidate| !self.extras.contains(candidate));
        candidates
    }

    /// Type 1: one cell has all the extras.
    fn one_cell(&self) -> Option<Step> {
        self.owners().only().and_then(|_| self.step(self.own_candidates(), Escape::OneCell))
    }

    /// Type 2: the extras are one digit, which no cell that sees them all can have.
    fn one_digit(&self) -> Option<Step> {
        let digits = Some(self.extra_digits()).filter(|digits| digits.len() == 1)?;
        self.step(self.notes.candidates(self.owners().common_peers(), digits), Escape::OneDigit)
    }

    /// Type 4: one of two owners holds a digit of the pattern, so the other must hold an extra.
    fn locked(&self) -> Option<Step> {
        let owners = Some(self.owners()).filter(|owners| owners.len() == 2)?;
        owners.common_houses().find_map(|house| {
            let digit = (DigitSet::ALL - self.extra_digits())
                .iter()
                .find(|&digit| self.notes.cells(digit) & house.cells() == owners)?;
            let removed = self.own_candidates().into_iter().filter(|candidate| candidate.digit != digit);
            self.step(removed.collect(), Escape::Locked { house, digit })
        })
    }

    /// Type 3: the extras act as one cell of a naked set of `size`.
    fn naked_set(&self, size: usize) -> Option<Step> {
        let (owners, extra) = (self.owners(), self.extra_digits());
        let houses = owners
            .common_houses()
            .filter(|house| self.digits.is_empty() || size * 2 <= (house.cells() & self.notes.blanks).len());
        houses.filter(|_| extra.len() > 1).find_map(|house| {
            let sets = house
                .members()
                .map(|cell| if owners.contains(cell) { 0 } else { self.notes.digits(cell).bits() });
            choose(&sets, extra.bits(), size - 1, size, |spots, digits| {
                let (others, digits) = (house.cells_at(spots), DigitSet::of_bits(digits));
                self.step(
                    self.notes.candidates(house.cells() - owners - others, digits),
                    Escape::NakedSet { house, others, digits },
                )
            })
        })
    }

    /// Type 3: the two owners act as one cell of a hidden set of `size` with the loop's digits.
    fn hidden_set(&self, size: usize) -> Option<Step> {
        let (owners, extra) = (self.owners(), self.extra_digits());
        let houses =
            owners.common_houses().filter(|house| size * 2 < (house.cells() & self.notes.blanks).len());
        houses.filter(|_| extra.len() > 1).find_map(|house| {
            let spots = self.notes.spots(house);
            let start = self.digits.iter().fold(0, |start, digit| start | spots[digit.index()]);
            let sets = std::array::from_fn(|index| {
                if (extra | self.digits).contains(Digit::at(index)) { 0 } else { spots[index] }
            });
            choose(&sets, start, size - 2, size + 1, |digits, spots| {
                let (others, digits) =
                    (house.cells_at(spots) - owners, DigitSet::of_bits(digits) | self.digits);
                self.step(
                    self.notes.candidates(others, DigitSet::ALL - digits),
                    Escape::HiddenSet { house, others, digits },
                )
            })
        })
    }
}

/// Unique rectangles and loops: cells with two digits in common, two to each of their units.
pub fn loops(notes: &Notes) -> Option<Step> {
    let two_digit_cells = notes.two_digit_cells();
    let mut walk = Walk { notes, two_digit_cells, digits: DigitSet::EMPTY, best: None };
    for start in two_digit_cells.iter() {
        walk.digits = notes.digits(start);
        let holders = walk.digits.iter().fold(notes.blanks, |holders, digit| holders & notes.cells(digit));
        // A loop through an earlier two-digit cell has been seen from there.
        let open: CellSet =
            holders.iter().filter(|&cell| cell > start || !two_digit_cells.contains(cell)).collect();
        walk.extend(open, start.into(), [houses_of(start), 0]);
    }
    walk.best
}

fn houses_of(cell: Cell) -> u32 {
    House::of(cell).iter().fold(0, |houses, house| houses | 1 << house.index())
}

struct Walk<'a> {
    notes: &'a Notes,
    two_digit_cells: CellSet,
    digits: DigitSet,
    best: Option<Step>,
}

impl Walk<'_> {
    /// `houses` has, for each of the two digits, the units in which the loop so far places it.
    /// A unit that has only one of them needs another cell.
    fn extend(&mut self, open: CellSet, cells: CellSet, houses: [u32; 2]) {
        let owners = cells - self.two_digit_cells;
        if owners.len() > 2 && self.notes.digits_in(owners).len() > 3 {
            return;
        }
        let unfinished = House::all().filter(|house| (houses[0] ^ houses[1]) >> house.index() & 1 == 1);
        let Some(house) = unfinished.min_by_key(|house| (house.cells() & open).len()) else {
            return self.consider(cells);
        };
        let side = (houses[0] >> house.index() & 1) as usize;
        for cell in (house.cells() & open).iter().filter(|&cell| houses_of(cell) & houses[side] == 0) {
            let mut houses = houses;
            houses[side] |= houses_of(cell);
            self.extend(open - cell, cells | cell, houses);
        }
    }

    fn consider(&mut self, cells: CellSet) {
        let technique = if cells.len() == 4 { Technique::UniqueRectangle } else { Technique::UniqueLoop };
        let extras = self.notes.candidates(cells, DigitSet::ALL - self.digits);
        let deadly = Deadly { notes: self.notes, technique, cells, digits: self.digits, extras };
        let plain = deadly.one_cell().or_else(|| deadly.one_digit());
        let sets = (2..5).flat_map(|size| {
            [
                deadly.hidden_set(size).map(|step| step.with_bonus(size - 2)),
                deadly.naked_set(size).map(|step| step.with_bonus(size - 1)),
            ]
        });
        let length_bonus = match cells.len() {
            ..8 => 0,
            8 => 1,
            _ => 4,
        };
        let steps = [plain]
            .into_iter()
            .chain(sets)
            .chain([deadly.locked()])
            .flatten()
            .map(|step| step.with_bonus(length_bonus));
        self.best = self.best.take().into_iter().chain(steps).min_by_key(|step| step.rating);
    }
}

/// The bivalue universal grave: but for the extras, every blank has two candidates and every
/// candidate two places in each unit.
pub fn grave(notes: &Notes) -> Option<Step> {
    let crowded = notes.blanks - notes.two_digit_cells();
    let mut extras = Vec::new();
    for (house, digit) in House::all().flat_map(|house| Digit::all().map(move |digit| (house, digit))) {
        let places = notes.cells(digit) & house.cells();
        if places.len() > 2 {
            (places & crowded).first()?;
            extras.extend(
                (places & crowded)
                    .only()
                    .map(|cell| Candidate { cell, digit })
                    .filter(|extra| !extras.contains(extra)),
            );
        }
    }
    let mut rest = notes.clone();
    extras.iter().for_each(|&extra| rest.remove(extra));
    let has_pairs = |house: House| {
        rest.spots(house)
            .iter()
            .zip(notes.spots(house))
            .all(|(spots, &before)| before == 0 || spots.count_ones() == 2)
    };
    if rest.two_digit_cells() != notes.blanks || !House::all().all(has_pairs) {
        return None;
    }
    let deadly = Deadly { notes, technique: Technique::Bug, cells: crowded, digits: DigitSet::EMPTY, extras };
    let by_set = || (2..5).find_map(|size| Some(deadly.naked_set(size)?.with_bonus(size)));
    deadly
        .one_cell()
        .or_else(|| Some(deadly.one_digit().or_else(|| deadly.locked())?.with_bonus(1)))
        .or_else(by_set)
}
