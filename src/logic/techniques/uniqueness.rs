//! Deadly patterns: candidates that, left to themselves, would allow a second solution.
//!
//! A proper puzzle has none, so one of the pattern's *extra* candidates is true. Unique loops and
//! the bivalue universal grave differ in the pattern, and share the ways to draw a step from that.

use super::subsets::{as_digits, as_spots, choose, size_of};
use crate::grid::{Candidate, Cell, CellSet, Digit, DigitSet, House, Member, Set, Spots};
use crate::logic::position::Position;
use crate::logic::scale::Technique;
use crate::logic::step::{Accept, Escape, Pattern, Step};

struct Deadly<'a> {
    position: &'a Position,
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
        let mut candidates = self.position.candidates(self.owners(), DigitSet::CLASSIC);
        candidates.retain(|candidate| !self.extras.contains(candidate));
        candidates
    }

    /// Type 1: one cell has all the extras.
    fn one_cell(&self) -> Option<Step> {
        self.owners().only().and_then(|_| self.step(self.own_candidates(), Escape::OneCell))
    }

    /// Type 2: the extras are one digit, which no cell that sees them all can have.
    fn one_digit(&self) -> Option<Step> {
        let digit = self.extra_digits().only()?;
        self.step(self.position.candidates(self.owners().common_peers(), digit.into()), Escape::OneDigit)
    }

    /// Type 4: one of two owners holds a digit of the pattern, so the other must hold an extra.
    fn locked(&self) -> Option<Step> {
        let owners = self.owners();
        if owners.len() != 2 {
            return None;
        }
        owners.common_houses().find_map(|house| {
            let digit = (DigitSet::CLASSIC - self.extra_digits())
                .iter()
                .find(|&digit| self.position.cells(digit) & house.cells() == owners)?;
            let removed = self.own_candidates().into_iter().filter(|candidate| candidate.digit != digit);
            self.step(removed.collect(), Escape::Locked { house, digit })
        })
    }

    /// Type 3: the extras act as one cell of a naked set of `size`.
    fn naked_set(&self, size: usize) -> Option<Step> {
        let (owners, extra) = (self.owners(), self.extra_digits());
        let houses = owners.common_houses().filter(|house| {
            self.digits.is_empty() || size * 2 <= (house.cells() & self.position.blanks).len()
        });
        houses.filter(|_| extra.len() > 1).find_map(|house| {
            let sets = house.members().map(|cell| {
                if owners.contains(cell) { Spots::EMPTY } else { as_spots(self.position.digits(cell)) }
            });
            choose(&sets, as_spots(extra), size - 1, size, |choice| {
                let (others, digits) = (house.cells_at(choice.sets), as_digits(choice.members));
                self.step(
                    self.position.candidates(house.cells() - owners - others, digits),
                    Escape::NakedSet { house, others, digits },
                )
            })
        })
    }

    /// Type 3: the two owners act as one cell of a hidden set of `size` with the loop's digits.
    fn hidden_set(&self, size: usize) -> Option<Step> {
        let (owners, extra) = (self.owners(), self.extra_digits());
        let houses =
            owners.common_houses().filter(|house| size * 2 < (house.cells() & self.position.blanks).len());
        houses.filter(|_| extra.len() > 1).find_map(|house| {
            let spots = self.position.spots(house);
            let start = self.digits.iter().fold(Spots::EMPTY, |start, digit| start | spots[digit.index()]);
            let sets = std::array::from_fn(|index| {
                if (extra | self.digits).contains(Digit::from_index(index)) {
                    Spots::EMPTY
                } else {
                    spots[index]
                }
            });
            choose(&sets, start, size - 2, size + 1, |choice| {
                let (others, digits) =
                    (house.cells_at(choice.members) - owners, as_digits(choice.sets) | self.digits);
                self.step(
                    self.position.candidates(others, DigitSet::CLASSIC - digits),
                    Escape::HiddenSet { house, others, digits },
                )
            })
        })
    }
}

/// Unique rectangles and loops: cells with two digits in common, two to each of their houses.
pub fn loops(position: &Position, accept: Accept<'_>) -> Option<Step> {
    let two_digit_cells = position.two_digit_cells();
    let mut walk = Walk { position, two_digit_cells, digits: DigitSet::EMPTY, accept, best: None };
    for start in two_digit_cells.iter() {
        walk.digits = position.digits(start);
        let holders =
            walk.digits.iter().fold(position.blanks, |holders, digit| holders & position.cells(digit));
        // A loop through an earlier two-digit cell has been seen from there.
        let open: CellSet = holders
            .iter()
            .filter(|&cell| cell.index() > start.index() || !two_digit_cells.contains(cell))
            .collect();
        walk.extend(open, start.into(), [houses_of(start), Houses::EMPTY]);
    }
    walk.best
}

type Houses = Set<House, u32>;

fn houses_of(cell: Cell) -> Houses {
    House::of(cell).into_iter().collect()
}

struct Walk<'a> {
    position: &'a Position,
    two_digit_cells: CellSet,
    digits: DigitSet,
    accept: Accept<'a>,
    best: Option<Step>,
}

impl Walk<'_> {
    /// `houses` has, for each of the two digits, the houses in which the loop so far places it.
    /// A house that has only one of them needs another cell.
    fn extend(&mut self, open: CellSet, cells: CellSet, houses: [Houses; 2]) {
        let owners = cells - self.two_digit_cells;
        if owners.len() > 2 && self.position.digits_in(owners).len() > 3 {
            return;
        }
        let [first, second] = houses;
        let unfinished = (first | second) - (first & second);
        let Some(house) = unfinished.iter().min_by_key(|house| (house.cells() & open).len()) else {
            return self.consider(cells);
        };
        // The next cell takes the digit that the house lacks.
        let side = usize::from(first.contains(house));
        for cell in (house.cells() & open).iter().filter(|&cell| (houses_of(cell) & houses[side]).is_empty())
        {
            let mut houses = houses;
            houses[side] |= houses_of(cell);
            self.extend(open - cell, cells | cell, houses);
        }
    }

    fn consider(&mut self, cells: CellSet) {
        let technique = if cells.len() == 4 { Technique::UniqueRectangle } else { Technique::UniqueLoop };
        let extras = self.position.candidates(cells, DigitSet::CLASSIC - self.digits);
        let deadly = Deadly { position: self.position, technique, cells, digits: self.digits, extras };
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
            .map(|step| step.with_bonus(length_bonus))
            .filter(&mut *self.accept);
        self.best = self.best.take().into_iter().chain(steps).min_by_key(|step| step.rating);
    }
}

/// The bivalue universal grave: but for the extras, every blank has two candidates and every
/// candidate two places in each house.
pub fn grave(position: &Position, accept: Accept<'_>) -> Option<Step> {
    let crowded = position.blanks - position.two_digit_cells();
    let mut extras = Vec::new();
    for (house, digit) in House::all().flat_map(|house| Digit::classic().map(move |digit| (house, digit))) {
        if size_of(position.spots(house)[digit.index()]) > 2 {
            let places = position.cells(digit) & house.cells();
            if (places & crowded).is_empty() {
                return None;
            }
            extras.extend(
                (places & crowded)
                    .only()
                    .map(|cell| Candidate { cell, digit })
                    .filter(|extra| !extras.contains(extra)),
            );
        }
    }
    let mut rest = position.clone();
    extras.iter().for_each(|&extra| rest.remove(extra));
    let has_pairs = |house: House| {
        rest.spots(house)
            .iter()
            .zip(position.spots(house))
            .all(|(spots, &before)| before.is_empty() || spots.len() == 2)
    };
    if rest.two_digit_cells() != position.blanks || !House::all().all(has_pairs) {
        return None;
    }
    let deadly =
        Deadly { position, technique: Technique::Bug, cells: crowded, digits: DigitSet::EMPTY, extras };
    let by_set = || (2..5).find_map(|size| Some(deadly.naked_set(size)?.with_bonus(size)));
    deadly
        .one_cell()
        .or_else(|| Some(deadly.one_digit().or_else(|| deadly.locked())?.with_bonus(1)))
        .or_else(by_set)
        .filter(accept)
}
