//! Two *almost locked sets*: cells of a house that have one more candidate than they are cells.
//!
//! A digit that only one of the two can hold is *restricted*. The set that goes without it holds
//! all its other digits.

use super::step;
use crate::grid::{CellSet, Digit, DigitSet, House, Member, Set, Spots};
use crate::logic::grounds::Grounds;
use crate::logic::position::Position;
use crate::logic::scale::Technique;
use crate::logic::step::{Accept, Step};
use crate::logic::techniques::subsets::{as_digits, as_spots, size_of};
use crate::logic::wording::{all_of, any_of, one_holds};

/// Positions have a few hundred, and any beyond these are too large to be of help.
const MOST_SETS: usize = 512;

/// Some of a position's sets, by their numbers.
type Sets = Set<usize, [u64; MOST_SETS / 64]>;

struct AlmostLocked {
    house: House,
    cells: CellSet,
    digits: DigitSet,
    /// For each of its digits, the candidates that see all of that digit's places in it.
    seen: [CellSet; 9],
    /// The digits for which there are such candidates.
    active: DigitSet,
}

/// Each set of up to `most_cells` blanks of `house` that has at most `most_spare` more candidates
/// than cells, with those.
pub fn tight_sets(
    position: &Position,
    house: House,
    most_cells: usize,
    most_spare: usize,
) -> Vec<(CellSet, DigitSet)> {
    let blanks = size_of(position.blank_spots(house));
    let most_digits = (most_cells + most_spare).min(blanks);
    let (mut sets, mut count) = ([(Spots::EMPTY, Spots::EMPTY); 512], 1);
    for spot in position.blank_spots(house).iter() {
        let own = as_spots(position.digits(house.members()[spot]));
        let without = count;
        for index in 0..without {
            sets[count] = (sets[index].0 | spot, sets[index].1 | own);
            count += usize::from(size_of(sets[count].1) <= most_digits);
        }
    }
    let is_tight = |&&(spots, digits): &&(Spots, Spots)| {
        size_of(spots) <= most_cells
            && (1..=most_spare).contains(&size_of(digits).wrapping_sub(size_of(spots)))
    };
    sets[1..count]
        .iter()
        .filter(is_tight)
        .map(|&(spots, digits)| (house.cells_at(spots), as_digits(digits)))
        .collect()
}

/// The sets with up to `most_cells` cells that can remove something, smallest first.
fn almost_locked(position: &Position, most_cells: usize) -> Vec<AlmostLocked> {
    let mut found = Vec::with_capacity(MOST_SETS);
    for house in House::all() {
        // A set that is also in a box has been found there.
        let is_new = |(cells, _): &(CellSet, DigitSet)| cells.common_houses().next() == Some(house);
        let sets = tight_sets(position, house, most_cells, 1).into_iter().filter(is_new);
        found.extend(sets.map(|(cells, digits)| (house, cells, digits)));
    }
    found.sort_by_key(|&(.., digits)| size_of(as_spots(digits)));
    let complete = |(house, cells, digits): (House, CellSet, DigitSet)| {
        let (mut seen, mut active) = ([CellSet::EMPTY; 9], DigitSet::EMPTY);
        for digit in digits.iter() {
            seen[digit.index()] = (cells & position.cells(digit)).common_peers() & position.cells(digit);
            if !seen[digit.index()].is_empty() {
                active |= digit;
            }
        }
        (size_of(as_spots(active)) > 1).then_some(AlmostLocked { house, cells, digits, seen, active })
    };
    found.into_iter().filter_map(complete).take(MOST_SETS).collect()
}

/// For each digit and cell, some of the sets.
type Index = [[Sets; 81]; 9];

/// Offers `step_of` two sets with their restricted digits, smallest first. Comparing every two sets
/// would take too long, so each set looks its partners up among the smaller ones.
fn find(
    position: &Position,
    most_cells: usize,
    mut step_of: impl FnMut([&AlmostLocked; 2], DigitSet) -> Option<Step>,
) -> Option<Step> {
    let sets = almost_locked(position, most_cells);
    // The sets so far that have a candidate, those that see it, and those that have a digit.
    let (mut holding, mut seeing): (Index, Index) = ([[Sets::EMPTY; 81]; 9], [[Sets::EMPTY; 81]; 9]);
    let mut having = [Sets::EMPTY; 9];
    let any = |index: &[Sets; 81], cells: CellSet| {
        cells.iter().fold(Sets::EMPTY, |all, cell| all | index[cell.index()])
    };
    for (number, b) in sets.iter().enumerate() {
        // A partner has a restricted digit, and another that is restricted too or has a victim.
        let (mut restricting, mut partners) = ([Sets::EMPTY; 9], Sets::EMPTY);
        let (mut any_restricted, mut any_useful) = (Sets::EMPTY, Sets::EMPTY);
        for digit in b.active.iter() {
            let (own, seen) = (digit.index(), b.seen[digit.index()]);
            let restricted = having[own] - any(&holding[own], position.cells(digit) - seen);
            let useful = restricted | any(&seeing[own], seen);
            partners |= (restricted & any_useful) | (useful & any_restricted);
            any_restricted |= restricted;
            any_useful |= useful;
            restricting[own] = restricted;

            having[own].insert(number);
            (b.cells & position.cells(digit))
                .iter()
                .for_each(|cell| holding[own][cell.index()].insert(number));
            seen.iter().for_each(|cell| seeing[own][cell.index()].insert(number));
        }
        for partner in partners.iter() {
            let restricted = b.active.iter().filter(|digit| restricting[digit.index()].contains(partner));
            if let Some(step) = step_of([&sets[partner], b], restricted.collect()) {
                return Some(step);
            }
        }
    }
    None
}

/// Four cells with four digits, of which only one can be there twice.
pub fn wxyz_wing(position: &Position, accept: Accept<'_>) -> Option<Step> {
    find(position, 3, |[a, b], restricted| {
        let (cells, digits) = (a.cells | b.cells, a.digits | b.digits);
        let digit =
            ((a.digits & b.digits) - restricted).only().filter(|_| cells.len() == 4 && digits.len() == 4)?;
        let why = || {
            let start = format!("{} hold only {}.", all_of(cells.iter()), all_of(digits.iter()));
            let others = all_of((digits - digit).iter());
            let once = format!(
                "{others} can each fill only one of these four cells, since its places see each other."
            );
            let result = one_holds(cells & position.cells(digit), digit);
            let grounds = Grounds::new(cells, b.house).with_candidates_of(cells);
            (grounds, format!("{start} {once} That means {result}"))
        };
        let victims = a.seen[digit.index()] & b.seen[digit.index()];
        step(Technique::WxyzWing, position.candidates(victims, digit.into()), why).filter(&mut *accept)
    })
}

pub fn xz(position: &Position, accept: Accept<'_>) -> Option<Step> {
    find(position, 7, |[a, b], restricted| {
        let is_double = restricted.len() > 1;
        let victims = |digit: Digit| {
            let (of_a, of_b) = (a.seen[digit.index()], b.seen[digit.index()]);
            match (is_double, restricted.contains(digit)) {
                (true, false) => of_a | of_b,
                (false, true) => CellSet::EMPTY,
                _ => of_a & of_b,
            }
        };
        let removals =
            (a.active | b.active).iter().flat_map(|digit| position.candidates(victims(digit), digit.into()));
        let why = || {
            let cells = a.cells | b.cells;
            (Grounds::new(cells, b.house).with_candidates_of(cells), xz_reason([a, b], restricted))
        };
        step(Technique::AlsXz, removals.collect(), why).filter(&mut *accept)
    })
}

fn xz_reason([a, b]: [&AlmostLocked; 2], restricted: DigitSet) -> String {
    let has_victims = |digit: &Digit| !(a.seen[digit.index()] & b.seen[digit.index()]).is_empty();
    let describe = |set: &AlmostLocked| {
        format!("({}) takes all but one of {}", all_of(set.cells.iter()), all_of(set.digits.iter()))
    };
    let groups = format!("Group A {}. Group B {}.", describe(a), describe(b));
    let digits = all_of(restricted.iter());
    if restricted.len() > 1 {
        let once = format!("Each of {digits} fits in only one group, since its places see each other.");
        let result = "Each group then lacks one of those two, and needs all its other digits.";
        return format!("{groups} {once} {result}");
    }
    let once = format!("Only one group can have {digits}, since its places see each other.");
    let shared = any_of(((a.active & b.active) - restricted).iter().filter(has_victims));
    let result = format!("A cell that sees all their places for {shared} cannot have it.");
    format!("{groups} {once} The other then needs all its other digits, including {shared}. {result}")
}
