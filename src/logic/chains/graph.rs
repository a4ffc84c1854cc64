//! The candidates as a graph. Each is in four *groups*, of which each has exactly one true member:
//! its cell, and its digit in its box, its row and its column.

use crate::grid::{Candidate, Cell, DigitSet, House, Member, Set};
use crate::logic::position::Position;
use crate::logic::step::Reason;
use std::ops::Range;

/// A candidate's place in [`Graph::candidates`].
pub type Id = usize;

/// A set of candidates, in `W` words.
pub type Ids<const W: usize> = Set<Id, [u64; W]>;

/// Which links a chain may use.
#[derive(Clone, Copy, PartialEq)]
pub enum Links {
    /// Only those between places of one digit.
    OneDigit,
    /// Any that rule a candidate out, but only a cell's last candidate becomes true.
    Cells,
    All,
}

impl Links {
    /// In which of its four groups a true candidate makes the others false.
    pub fn ruling_out(self) -> Range<usize> {
        if self == Self::OneDigit { 1..4 } else { 0..4 }
    }

    /// In which of its four groups a false candidate can make the last one true.
    pub fn making_true(self) -> Range<usize> {
        match self {
            Self::OneDigit => 1..4,
            Self::Cells => 0..1,
            Self::All => 0..4,
        }
    }
}

pub const GROUPS: usize = 81 * 4;

pub struct Graph<const W: usize> {
    /// By cell, then by digit.
    pub candidates: Vec<Candidate>,
    groups: Vec<[u16; 4]>,
    pub members: [Ids<W>; GROUPS],
    pub sizes: [u8; GROUPS],
}

impl<const W: usize> Graph<W> {
    pub fn of(position: &Position) -> Self {
        let candidates = position.candidates(position.blanks, DigitSet::CLASSIC);
        let mut graph = Self {
            groups: Vec::with_capacity(candidates.len()),
            candidates,
            members: [Ids::EMPTY; GROUPS],
            sizes: [0; GROUPS],
        };
        for (id, Candidate { cell, digit }) in graph.candidates.iter().enumerate() {
            let [block, column, row] = House::of(*cell).map(|house| 81 + house.index() * 9 + digit.index());
            let groups = [cell.index(), block, row, column];
            for group in groups {
                graph.members[group] |= id;
                graph.sizes[group] += 1;
            }
            graph.groups.push(groups.map(|group| group as u16));
        }
        graph
    }

    pub fn ids(&self) -> Range<Id> {
        0..self.candidates.len()
    }

    /// Its cell's group first.
    pub fn groups(&self, id: Id) -> [usize; 4] {
        self.groups[id].map(usize::from)
    }

    /// Why the last member of a group is true.
    pub fn reason(group: usize) -> Reason {
        group
            .checked_sub(81)
            .map_or(Reason::LastDigit, |index| Reason::LastPlace(House::from_index(index / 9)))
    }

    pub fn in_cell(&self, cell: Cell) -> Ids<W> {
        self.members[cell.index()]
    }

    /// The candidates that are false if `id` is true.
    pub fn weak(&self, id: Id, links: Links) -> Ids<W> {
        self.groups(id)[links.ruling_out()].iter().fold(Ids::EMPTY, |all, &group| all | self.members[group])
            - id
    }

    /// The candidates that are true if `id` is false.
    pub fn strong(&self, id: Id, links: Links) -> Ids<W> {
        let groups = self.groups(id);
        let pairs = groups[links.making_true()].iter().filter(|&&group| self.sizes[group] == 2);
        pairs.fold(Ids::EMPTY, |all, &group| all | self.members[group]) - id
    }
}
