//! Naked sets, hidden sets and fish. All are one search: N of nine sets that have only N members
//! between them. The sets are the digits of cells, the places of digits, or a digit's places in lines.

use crate::grid::{Candidate, CellSet, Digit, DigitSet, House, HouseKind, Member, Spots};
use crate::logic::position::Position;
use crate::logic::scale::Technique;
use crate::logic::step::{Accept, Pattern, Step};

/// The search takes digits as the spots 0 to 8.
pub fn as_spots(digits: DigitSet) -> Spots {
    Spots::from_bits(digits.bits() as u16)
}

pub fn as_digits(spots: Spots) -> DigitSet {
    DigitSet::from_bits(spots.bits().into())
}

/// The same as `len`, and faster on a CPU that is not known to count bits.
pub fn size_of(set: Spots) -> usize {
    static SIZES: [u8; 512] = {
        let (mut sizes, mut set) = ([0; 512], 0);
        while set < 512 {
            sizes[set] = set.count_ones() as u8;
            set += 1;
        }
        sizes
    };
    SIZES[usize::from(set.bits() & 511)].into()
}

/// Some of the nine sets, and the members that they have between them.
#[derive(Clone, Copy)]
pub struct Choice {
    pub sets: Spots,
    pub members: Spots,
}

/// Offers `accept` each choice of `count` non-empty sets that, with `start`, have exactly `size` members.
pub fn choose<T>(
    sets: &[Spots; 9],
    start: Spots,
    count: usize,
    size: usize,
    mut accept: impl FnMut(Choice) -> Option<T>,
) -> Option<T> {
    let fits = |set: Spots| u16::from(!set.is_empty() & (size_of(set | start) <= size));
    let open = sets.iter().enumerate().fold(0, |open, (index, &set)| open | fits(set) << index);
    extend(
        sets,
        Spots::from_bits(open),
        Choice { sets: Spots::EMPTY, members: start },
        count,
        size,
        &mut accept,
    )
}

/// Adds `count` of the `open` sets to `choice`.
fn extend<T>(
    sets: &[Spots; 9],
    mut open: Spots,
    choice: Choice,
    count: usize,
    size: usize,
    accept: &mut impl FnMut(Choice) -> Option<T>,
) -> Option<T> {
    if count == 0 {
        return if size_of(choice.members) == size { accept(choice) } else { None };
    }
    while size_of(open) >= count {
        let index = open.first()?;
        open = open - index;
        let larger = Choice { sets: choice.sets | index, members: choice.members | sets[index] };
        if size_of(larger.members) <= size
            && let Some(found) = extend(sets, open, larger, count - 1, size, accept)
        {
            return Some(found);
        }
    }
    None
}

/// The houses with at least this many blanks.
fn houses_with(position: &Position, blanks: usize) -> impl Iterator<Item = House> {
    House::all().filter(move |&house| size_of(position.blank_spots(house)) >= blanks)
}

/// In a house with fewer blanks than twice its size, a naked set is a smaller hidden one.
pub fn naked(position: &Position, size: usize, technique: Technique, accept: Accept<'_>) -> Option<Step> {
    houses_with(position, size * 2).find_map(|house| {
        let sets = house.members().map(|cell| as_spots(position.digits(cell)));
        choose(&sets, Spots::EMPTY, size, size, |choice| {
            let (cells, digits) = (house.cells_at(choice.sets), as_digits(choice.members));
            let removed = position.candidates(house.cells() - cells, digits);
            Step::removing(technique, removed, || Pattern::NakedSet { house, cells, digits })
                .filter(&mut *accept)
        })
    })
}

pub fn hidden(position: &Position, size: usize, technique: Technique, accept: Accept<'_>) -> Option<Step> {
    houses_with(position, size * 2 + 1).find_map(|house| {
        choose(position.spots(house), Spots::EMPTY, size, size, |choice| {
            let (cells, digits) = (house.cells_at(choice.members), as_digits(choice.sets));
            let removed = position.candidates(cells, DigitSet::CLASSIC - digits);
            Step::removing(technique, removed, || Pattern::HiddenSet { house, cells, digits })
                .filter(&mut *accept)
        })
    })
}

/// A hidden set that leaves another digit one place in its house.
pub fn direct(position: &Position, size: usize, technique: Technique, accept: Accept<'_>) -> Option<Step> {
    houses_with(position, size + 1).find_map(|house| {
        choose(position.spots(house), Spots::EMPTY, size, size, |choice| {
            let single = Digit::classic().zip(position.spots(house)).find_map(|(digit, &spots)| {
                Some(Candidate { cell: house.members()[(spots - choice.members).only()?], digit })
            })?;
            let (cells, digits) = (house.cells_at(choice.members), as_digits(choice.sets));
            Some(Step::placing(technique, single, Pattern::HiddenSet { house, cells, digits }))
                .filter(&mut *accept)
        })
    })
}

pub fn fish(position: &Position, size: usize, technique: Technique, accept: Accept<'_>) -> Option<Step> {
    let directions = [(HouseKind::Column, HouseKind::Row), (HouseKind::Row, HouseKind::Column)];
    directions.into_iter().find_map(|(base, cover)| {
        Digit::classic().find_map(|digit| {
            let sets: [Spots; 9] =
                std::array::from_fn(|line| position.spots(base.house(line))[digit.index()]);
            // With fewer lines, a fish is a smaller one in the other direction.
            if sets.iter().filter(|set| !set.is_empty()).count() < size * 2 {
                return None;
            }
            choose(&sets, Spots::EMPTY, size, size, |choice| {
                let base = choice.sets.iter().map(|line| base.house(line));
                let cover = choice.members.iter().map(|line| cover.house(line));
                let cells = position.cells(digit) & cells_of(base.clone());
                let victims = (position.cells(digit) & cells_of(cover.clone())) - cells;
                let pattern = || Pattern::Fish { cells, base: base.collect(), cover: cover.collect() };
                Step::removing(technique, position.candidates(victims, digit.into()), pattern)
                    .filter(&mut *accept)
            })
        })
    })
}

pub fn cells_of(houses: impl Iterator<Item = House>) -> CellSet {
    houses.fold(CellSet::EMPTY, |all, house| all | house.cells())
}
