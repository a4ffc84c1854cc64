//! Naked sets, hidden sets and fish. All are one search: N of nine sets that have only N members
//! between them. The sets are the digits of cells, the places of digits, or a digit's places in lines.

use crate::grid::ones;
use crate::logic::cells::{CellSet, House};
use crate::logic::notes::Notes;
use crate::logic::scale::Technique;
use crate::logic::step::{Pattern, Step};
use crate::{Digit, DigitSet};

/// The number of bits in each set of nine.
static SIZES: [u8; 512] = {
    let (mut sizes, mut set) = ([0; 512], 0);
    while set < 512 {
        sizes[set] = set.count_ones() as u8;
        set += 1;
    }
    sizes
};

fn size_of(set: u16) -> usize {
    SIZES[usize::from(set & 511)].into()
}

/// Offers `accept` each choice of `count` non-empty sets that, with `start`, have exactly `size`
/// members. It gets the choice and the members, both as bits.
pub fn choose<T>(
    sets: &[u16; 9],
    start: u16,
    count: usize,
    size: usize,
    mut accept: impl FnMut(u16, u16) -> Option<T>,
) -> Option<T> {
    let fits = |set: u16| u16::from((set != 0) & (size_of(set | start) <= size));
    let open = sets.iter().enumerate().fold(0, |open, (index, &set)| open | fits(set) << index);
    extend(sets, (open, 0, start), count, size, &mut accept)
}

fn extend<T>(
    sets: &[u16; 9],
    (mut open, chosen, members): (u16, u16, u16),
    count: usize,
    size: usize,
    accept: &mut impl FnMut(u16, u16) -> Option<T>,
) -> Option<T> {
    if count == 0 {
        return (size_of(members) == size).then(|| accept(chosen, members)).flatten();
    }
    while size_of(open) >= count {
        let index = open.trailing_zeros() as usize;
        open &= open - 1;
        let members = members | sets[index];
        if size_of(members) <= size
            && let Some(found) = extend(sets, (open, chosen | 1 << index, members), count - 1, size, accept)
        {
            return Some(found);
        }
    }
    None
}

/// The houses with at least this many blanks.
fn houses_with(notes: &Notes, blanks: usize) -> impl Iterator<Item = House> {
    House::all()
        .filter(move |&house| size_of(notes.spots(house).iter().fold(0, |all, spots| all | spots)) >= blanks)
}

/// In a house with fewer blanks than twice its size, a naked set is a smaller hidden one.
pub fn naked(notes: &Notes, size: usize, technique: Technique) -> Option<Step> {
    houses_with(notes, size * 2).find_map(|house| {
        choose(&house.members().map(|cell| notes.digits(cell).bits()), 0, size, size, |spots, digits| {
            let (cells, digits) = (house.cells_at(spots), DigitSet::of_bits(digits));
            Step::removing(technique, notes.candidates(house.cells() - cells, digits), || Pattern::NakedSet {
                house,
                cells,
                digits,
            })
        })
    })
}

pub fn hidden(notes: &Notes, size: usize, technique: Technique) -> Option<Step> {
    houses_with(notes, size * 2 + 1).find_map(|house| {
        choose(notes.spots(house), 0, size, size, |digits, spots| {
            let (cells, digits) = (house.cells_at(spots), DigitSet::of_bits(digits));
            Step::removing(technique, notes.candidates(cells, DigitSet::ALL - digits), || {
                Pattern::HiddenSet { house, cells, digits }
            })
        })
    })
}

/// A hidden set that leaves another digit one place in its house.
pub fn direct(notes: &Notes, size: usize, technique: Technique) -> Option<Step> {
    houses_with(notes, size + 1).find_map(|house| {
        choose(notes.spots(house), 0, size, size, |digits, spots| {
            let (digit, left) = Digit::all()
                .zip(notes.spots(house))
                .map(|(digit, own)| (digit, own & !spots))
                .find(|(_, left)| left.is_power_of_two())?;
            let pattern =
                Pattern::HiddenSet { house, cells: house.cells_at(spots), digits: DigitSet::of_bits(digits) };
            Some(Step::placing(technique, house.cells_at(left).first()?, digit, pattern))
        })
    })
}

pub fn fish(notes: &Notes, size: usize, technique: Technique) -> Option<Step> {
    let [column, row]: [fn(usize) -> House; 2] = [House::column, House::row];
    [[column, row], [row, column]].into_iter().find_map(|[base, cover]| {
        Digit::all().find_map(|digit| {
            let sets: [u16; 9] = std::array::from_fn(|line| notes.spots(base(line))[digit.index()]);
            if sets.iter().filter(|&&set| set != 0).count() < size * 2 {
                return None;
            }
            choose(&sets, 0, size, size, |bases, covers| {
                let (base, cover) = (ones(bases.into()).map(base), ones(covers.into()).map(cover));
                let cells =
                    notes.cells(digit) & base.clone().fold(CellSet::EMPTY, |all, line| all | line.cells());
                let victims = cover.clone().fold(CellSet::EMPTY, |all, line| all | line.cells())
                    & (notes.cells(digit) - cells);
                Step::removing(technique, notes.candidates(victims, digit.into()), || Pattern::Fish {
                    digit,
                    cells,
                    base: base.collect(),
                    cover: cover.collect(),
                })
            })
        })
    })
}
