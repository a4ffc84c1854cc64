//! Patterns of one digit around *strings*: houses in which it has just two places.

use super::step;
use crate::grid::{Candidate, Cell, CellSet, Digit, House, HouseKind, Member};
use crate::logic::grounds::Grounds;
use crate::logic::position::Position;
use crate::logic::scale::Technique;
use crate::logic::step::{Accept, Step};
use crate::logic::techniques::subsets::size_of;
use crate::logic::wording::one_holds;

/// If the digit is not at `near`, it is at `far`.
#[derive(Clone, Copy)]
pub struct StrongLink {
    pub house: House,
    pub near: Cell,
    pub far: Cell,
}

impl StrongLink {
    /// The strings of `digit`, each both ways round.
    pub fn all(position: &Position, digit: Digit) -> Vec<Self> {
        let mut links = Vec::with_capacity(32);
        let has_two = |house: &House| size_of(position.spots(*house)[digit.index()]) == 2;
        for house in House::all().filter(has_two) {
            let mut places = (position.cells(digit) & house.cells()).iter();
            if let (Some(near), Some(far)) = (places.next(), places.next()) {
                links.extend([Self { house, near, far }, Self { house, near: far, far: near }]);
            }
        }
        links
    }

    pub fn cells(self) -> CellSet {
        CellSet::from(self.near) | self.far
    }

    pub fn sentence(self, digit: Digit) -> String {
        format!("In {}, {digit} is at {} or {}.", self.house, self.near, self.far)
    }
}

/// A Skyscraper has two parallel strings whose near ends share a line. A 2-String Kite has a row's
/// and a column's, whose near ends share a box.
pub fn two(position: &Position, technique: Technique, accept: Accept<'_>) -> Option<Step> {
    let share_line = |a: Cell, b: Cell| a.row() == b.row() || a.column() == b.column();
    let is_pattern = |a: StrongLink, b: StrongLink| match technique {
        Technique::Skyscraper => {
            a.house.kind == b.house.kind && share_line(a.near, b.near) && !share_line(a.far, b.far)
        }
        _ => a.house.kind != b.house.kind && House::of(a.near)[0] == House::of(b.near)[0],
    };
    Digit::classic().find_map(|digit| {
        let mut links = StrongLink::all(position, digit);
        links.retain(|link| link.house.kind != HouseKind::Box);
        let pairs =
            (0..links.len()).flat_map(|first| (first + 1..links.len()).map(move |second| (first, second)));
        pairs.map(|(first, second)| (links[first], links[second])).find_map(|(a, b)| {
            if !is_pattern(a, b) || !(a.cells() & b.cells()).is_empty() {
                return None;
            }
            let (cells, ends) = (a.cells() | b.cells(), CellSet::from(a.far) | b.far);
            let why = || {
                let strings = format!("{} {}", a.sentence(digit), b.sentence(digit));
                let clash = format!("{} and {} see each other and cannot both be {digit}.", a.near, b.near);
                let grounds = Grounds::new(cells, a.house).with_places_of(digit, [a.house, b.house]);
                (grounds, format!("{strings} {clash} That means {}", one_holds(ends, digit)))
            };
            step(technique, position.candidates(ends.common_peers() - cells, digit.into()), why)
                .filter(&mut *accept)
        })
    })
}

/// A box in which the digit keeps to one row and one column, and a string that ends on one of them.
pub fn empty_rectangle(position: &Position, accept: Accept<'_>) -> Option<Step> {
    Digit::classic().find_map(|digit| {
        let links = StrongLink::all(position, digit).into_iter();
        links.filter(|link| link.house.kind != HouseKind::Box).find_map(|link| {
            // The lines that cross the string at its ends.
            let across = |end: Cell| House::of(end)[if link.house.kind == HouseKind::Row { 1 } else { 2 }];
            let victims = (position.cells(digit) & across(link.far).cells()) - link.far;
            victims.iter().find_map(|victim| {
                let exit = House::of(victim)[link.house.kind as usize];
                let corner = (exit.cells() & across(link.near).cells()).first()?;
                crossing(position, digit, link, corner, victim).filter(&mut *accept)
            })
        })
    })
}

/// The Empty Rectangle whose row and column cross at `corner`, in line with `victim`.
fn crossing(position: &Position, digit: Digit, link: StrongLink, corner: Cell, victim: Cell) -> Option<Step> {
    let [own_box, column, row] = House::of(corner);
    let places = position.cells(digit) & own_box.cells();
    let (off_row, off_column) = (places - row.cells(), places - column.cells());
    let is_cross = !off_row.is_empty() && !off_column.is_empty() && (off_row & off_column).is_empty();
    if !is_cross || !((link.cells() | victim) & own_box.cells()).is_empty() {
        return None;
    }
    step(Technique::EmptyRectangle, vec![Candidate { cell: victim, digit }], || {
        let StrongLink { house, near, far } = link;
        let exit = if house.kind == HouseKind::Row { row } else { column };
        let cross = format!("In {own_box}, {digit} can only be in {row} or {column}.");
        let cases = format!(
            "At {far}, it sees {victim}. At {near}, it leaves {own_box} only {exit}, which sees {victim} too."
        );
        let grounds = Grounds::new(places | link.cells(), own_box).with_places_of(digit, [own_box, house]);
        (grounds, format!("{cross} {} {cases}", link.sentence(digit)))
    })
}
