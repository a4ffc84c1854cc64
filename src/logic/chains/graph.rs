//! The candidates as a graph. Each is in four *groups*, of which each has exactly one true member:
//! its cell, and its digit in its box, its row and its column.

use crate::logic::cells::House;
use crate::logic::notes::{Candidate, Notes};
use crate::logic::step::Cause;
use crate::{Cell, DigitSet};
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

/// A candidate's place in [`Graph::candidates`].
pub type Id = usize;

/// A set of candidates, in `W` words.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Bits<const W: usize>([u64; W]);

impl<const W: usize> Bits<W> {
    pub const EMPTY: Self = Self([0; W]);

    pub fn of(id: Id) -> Self {
        Self(std::array::from_fn(|word| u64::from(word == id / 64) << (id % 64)))
    }

    pub fn contains(&self, id: Id) -> bool {
        self.0[id / 64] >> (id % 64) & 1 == 1
    }

    pub fn insert(&mut self, id: Id) {
        self.0[id / 64] |= 1 << (id % 64);
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn first(self) -> Option<Id> {
        self.0
            .iter()
            .position(|&word| word != 0)
            .map(|word| word * 64 + self.0[word].trailing_zeros() as usize)
    }

    pub fn iter(self) -> impl Iterator<Item = Id> + Clone {
        let (mut word, mut bits) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while bits == 0 {
                word += 1;
                bits = *self.0.get(word)?;
            }
            let id = word * 64 + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(id)
        })
    }

    /// The union of `sets[id]` over the members.
    pub fn gather(self, sets: &[Self]) -> Self {
        self.iter().fold(Self::EMPTY, |all, id| all | sets[id])
    }
}

impl<const W: usize> BitOr for Bits<W> {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const W: usize> BitOrAssign for Bits<W> {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const W: usize> BitAnd for Bits<W> {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const W: usize> Sub for Bits<W> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}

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
    /// Which of a candidate's four groups make others false, and which make the last one true.
    pub fn groups(self) -> [std::ops::Range<usize>; 2] {
        match self {
            Self::OneDigit => [1..4, 1..4],
            Self::Cells => [0..4, 0..1],
            Self::All => [0..4, 0..4],
        }
    }
}

pub const GROUPS: usize = 81 * 4;

pub struct Graph<const W: usize> {
    /// By cell, then by digit.
    pub candidates: Vec<Candidate>,
    groups: Vec<[u16; 4]>,
    pub members: [Bits<W>; GROUPS],
    pub sizes: [u8; GROUPS],
}

impl<const W: usize> Graph<W> {
    pub fn of(notes: &Notes) -> Self {
        let candidates = notes.candidates(notes.blanks, DigitSet::ALL);
        let mut graph = Self {
            groups: Vec::with_capacity(candidates.len()),
            candidates,
            members: [Bits::EMPTY; GROUPS],
            sizes: [0; GROUPS],
        };
        for (id, Candidate { cell, digit }) in graph.candidates.iter().enumerate() {
            let [block, column, row] = House::of(*cell).map(|house| 81 + house.index() * 9 + digit.index());
            let groups = [cell.index(), block, row, column];
            for group in groups {
                graph.members[group].insert(id);
                graph.sizes[group] += 1;
            }
            graph.groups.push(groups.map(|group| group as u16));
        }
        graph
    }

    pub fn ids(&self) -> std::ops::Range<Id> {
        0..self.candidates.len()
    }

    /// Its cell's group first.
    pub fn groups(&self, id: Id) -> [usize; 4] {
        self.groups[id].map(usize::from)
    }

    /// Why the last member of a group is true.
    pub fn cause(group: usize) -> Cause {
        group
            .checked_sub(81)
            .and_then(|index| House::all().nth(index / 9))
            .map_or(Cause::LastDigit, Cause::LastPlace)
    }

    pub fn in_cell(&self, cell: Cell) -> Bits<W> {
        self.members[cell.index()]
    }

    /// The candidates that are false if `id` is true.
    pub fn weak(&self, id: Id, links: Links) -> Bits<W> {
        let [groups, _] = links.groups();
        self.groups(id)[groups].iter().fold(Bits::EMPTY, |all, &group| all | self.members[group])
            - Bits::of(id)
    }

    /// The candidates that are true if `id` is false.
    pub fn strong(&self, id: Id, links: Links) -> Bits<W> {
        let [_, groups] = links.groups();
        self.groups(id)[groups]
            .iter()
            .filter(|&&group| self.sizes[group] == 2)
            .fold(Bits::EMPTY, |all, &group| all | self.members[group])
            - Bits::of(id)
    }
}
