//! Finned fish: a fish but for a few more places, its *fins*, which lie in one box.

use super::step;
use crate::grid::{CellSet, Digit, House, HouseKind, Member, Spots};
use crate::logic::grounds::Grounds;
use crate::logic::position::Position;
use crate::logic::scale::Technique;
use crate::logic::step::{Accept, Step};
use crate::logic::techniques::subsets::{Choice, cells_of, choose, size_of};
use crate::logic::wording::{all_of, any_of};

/// `size` is the number of its base lines.
pub fn find(position: &Position, size: usize, accept: Accept<'_>) -> Option<Step> {
    let directions = [(HouseKind::Row, HouseKind::Column), (HouseKind::Column, HouseKind::Row)];
    directions.into_iter().find_map(|(base, cover)| {
        Digit::classic().find_map(|digit| {
            let sets: [Spots; 9] =
                std::array::from_fn(|line| position.spots(base.house(line))[digit.index()]);
            // One of the three lines through the fins' box is a cover line, so the fins are in one or two.
            (1..=2).find_map(|count| {
                choose(&sets, Spots::EMPTY, size, size + count, |choice| {
                    fin_lines(&sets, choice, count).find_map(|lines| {
                        let base = choice.sets.iter().map(move |line| base.house(line));
                        let cover = (choice.members - lines).iter().map(move |line| cover.house(line));
                        fish(position, digit, base, cover).filter(&mut *accept)
                    })
                })
            })
        })
    })
}

/// The ways to take `count` of the crossing lines for fins, so that these lie in one box and a line
/// through that box is left as a cover.
fn fin_lines(sets: &[Spots; 9], choice: Choice, count: usize) -> impl Iterator<Item = Spots> {
    let third = |line: usize| Spots::from_bits(0b111 << (line / 3 * 3));
    choice.members.iter().filter_map(move |line| {
        let in_box = choice.members & third(line);
        let lines = if count == 1 { line.into() } else { third(line) - line };
        let finned: Spots = choice.sets.iter().filter(|&base| !(sets[base] & lines).is_empty()).collect();
        (size_of(in_box) > count && (finned - third(finned.first()?)).is_empty()).then_some(lines)
    })
}

fn fish(
    position: &Position,
    digit: Digit,
    base: impl Iterator<Item = House> + Clone,
    cover: impl Iterator<Item = House> + Clone,
) -> Option<Step> {
    let (cells, covered) = (position.cells(digit) & cells_of(base.clone()), cells_of(cover.clone()));
    let fins = cells - covered;
    let fin_box = fins.common_houses().find(|house| house.kind == HouseKind::Box)?;
    let victims = (position.cells(digit) & covered & fin_box.cells()) - cells;
    let fewest = base.clone().map(|line| (cells & covered & line.cells()).len()).min()?;
    let technique = match (base.clone().count(), fewest) {
        // Where a line has only fins, pointing does the same.
        (_, 0) => return None,
        (2, 1) => Technique::SashimiXWing,
        (2, _) => Technique::FinnedXWing,
        _ => Technique::FinnedSwordfish,
    };
    let first = base.clone().next()?;
    step(technique, position.candidates(victims, digit.into()), || {
        let (lines, cover, fins) = (all_of(base.clone()), all_of(cover), any_of(CellSet::iter(fins)));
        let start = format!("In {lines}, {digit} can only be in {cover}, or on a fin at {fins}.");
        let on_fin = format!("If a fin is {digit}, the rest of {fin_box} is not.");
        let cases = format!("{on_fin} If none is, those lines use up the {digit}s of {cover}.");
        let grounds = Grounds::new(cells, first).with_places_of(digit, base);
        (grounds, format!("{start} {cases} Some cells lose it either way."))
    })
}
