//! Cells that alternate: those of one *colour* all have a digit, or else those of the other all do.

use super::step;
use super::strings::StrongLink;
use crate::grid::{Cell, CellSet, Digit, House};
use crate::logic::grounds::Grounds;
use crate::logic::position::Position;
use crate::logic::scale::Technique;
use crate::logic::step::{Accept, Step};
use crate::logic::wording::all_of;

/// Fewer cells than this show only what a pair or pointing does.
const FEWEST_CELLS: usize = 4;

/// The connected groups among `cells`, each in two colours so that `neighbours` differ.
fn colour(mut cells: CellSet, neighbours: impl Fn(Cell) -> CellSet) -> Vec<[CellSet; 2]> {
    let around = |cells: CellSet| cells.iter().fold(CellSet::EMPTY, |all, cell| all | neighbours(cell));
    let mut groups = Vec::new();
    while let Some(start) = cells.first() {
        let mut colours = [CellSet::from(start), CellSet::EMPTY];
        while colours[1] != around(colours[0]) {
            colours[1] = around(colours[0]);
            colours[0] |= around(colours[1]);
        }
        cells = cells - colours[0] - colours[1];
        groups.push(colours);
    }
    groups.retain(|&[first, second]| (first | second).len() >= FEWEST_CELLS);
    groups
}

fn seen_from(cells: CellSet) -> CellSet {
    cells.iter().fold(CellSet::EMPTY, |all, cell| all | CellSet::peers(cell))
}

/// Cells with the same two candidates that see each other in turn.
pub fn remote_pair(position: &Position, accept: Accept<'_>) -> Option<Step> {
    let mut open = position.two_digit_cells();
    while let Some(start) = open.first() {
        let digits = position.digits(start);
        let alike = digits.iter().fold(open, |alike, digit| alike & position.cells(digit));
        open = open - alike;
        for [first, second] in colour(alike, |cell| CellSet::peers(cell) & alike) {
            let cells = first | second;
            let home = House::of(first.first()?)[0];
            let why = || {
                let (digits, first, second) =
                    (all_of(digits.iter()), all_of(first.iter()), all_of(second.iter()));
                let start = format!("Cells that hold only {digits} and see each other must alternate.");
                let cases = format!("One of the digits is at {first}, and the other at {second}.");
                let result = "A cell that sees one of each group can have neither.";
                (Grounds::new(cells, home).with_candidates_of(cells), format!("{start} {cases} {result}"))
            };
            let removed = position.candidates((seen_from(first) & seen_from(second)) - cells, digits);
            if let Some(step) = step(Technique::RemotePair, removed, why).filter(&mut *accept) {
                return Some(step);
            }
        }
    }
    None
}

/// The places of one digit that its strings join.
pub fn simple(position: &Position, accept: Accept<'_>) -> Option<Step> {
    Digit::classic().find_map(|digit| {
        let links = StrongLink::all(position, digit);
        let neighbours =
            |cell: Cell| links.iter().filter(|link| link.near == cell).map(|link| link.far).collect();
        let groups = colour(links.iter().map(|link| link.near).collect(), neighbours);
        groups.into_iter().find_map(|[first, second]| {
            let cells = first | second;
            let houses = links.iter().filter(|link| cells.contains(link.near) && link.near < link.far);
            let houses: Vec<House> = houses.map(|link| link.house).collect();
            let with_end = |victims: CellSet, end: String| {
                step(Technique::SimpleColouring, position.candidates(victims, digit.into()), || {
                    let start = format!("In each of {}, {digit} has two places.", all_of(&houses));
                    let (first, second) = (all_of(first.iter()), all_of(second.iter()));
                    let cases =
                        format!("Going from one to the next, it is either at {first}, or else at {second}.");
                    let grounds = Grounds::new(cells, houses[0]).with_places_of(digit, houses.clone());
                    (grounds, format!("{start} {cases} {end}"))
                })
            };
            let wraps = [first, second].into_iter().filter_map(|colour| {
                let cell = (colour & seen_from(colour)).first()?;
                let other = (colour & CellSet::peers(cell)).first()?;
                with_end(colour, format!("But {cell} and {other} see each other, so their group is wrong."))
            });
            let victims = (seen_from(first) & seen_from(second)) - cells;
            let trap = with_end(victims, format!("A cell that sees one of each group cannot be {digit}."));
            wraps.chain(trap).find(&mut *accept)
        })
    })
}
