//! The candidates as a graph. Each is in four *groups*, of which each has exactly one true member:
//! its cell, and its digit in its box, its row and its column.

use crate::grid::{Candidate, CellSet, Digit, DigitSet, House, Member, Set};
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

    /// The same, as a bit for each group.
    #[inline]
    pub fn making_true_mask(self) -> u32 {
        (1 << self.making_true().end) - (1 << self.making_true().start)
    }
}

pub const GROUPS: usize = 81 * 4;

pub struct Graph<const W: usize> {
    /// By cell, then by digit.
    pub candidates: Vec<Candidate>,
    groups: Vec<[u16; 4]>,
    pub members: [Ids<W>; GROUPS],
    /// For each candidate, the others of its four groups.
    pub weak: Vec<Ids<W>>,
    /// Before any assumption.
    pub whole: State<W>,
}

/// The candidates that are left under some assumptions, and how many of them each group has.
#[derive(Clone)]
pub struct State<const W: usize> {
    pub alive: Ids<W>,
    pub sizes: [u8; GROUPS],
}

impl<const W: usize> Graph<W> {
    pub fn of(position: &Position) -> Self {
        let candidates = position.candidates(position.blanks, DigitSet::CLASSIC);
        let (mut members, mut whole) =
            ([Ids::EMPTY; GROUPS], State { alive: Ids::EMPTY, sizes: [0; GROUPS] });
        let mut groups = Vec::with_capacity(candidates.len());
        for (id, Candidate { cell, digit }) in candidates.iter().enumerate() {
            let [block, column, row] = House::of(*cell).map(|house| 81 + house.index() * 9 + digit.index());
            let own = [cell.index(), block, row, column];
            for group in own {
                members[group].insert(id);
                whole.sizes[group] += 1;
            }
            whole.alive.insert(id);
            groups.push(own.map(|group| group as u16));
        }
        let others = |(id, own): (Id, &[u16; 4])| {
            own.iter().fold(Ids::EMPTY, |all, &group| all | members[usize::from(group)]) - id
        };
        Self { weak: groups.iter().enumerate().map(others).collect(), candidates, groups, members, whole }
    }

    /// The state in which only these candidates are left.
    pub fn state(&self, alive: Ids<W>) -> State<W> {
        State { alive, sizes: self.members.map(|members| (members & alive).len() as u8) }
    }

    /// Its cell's group first.
    #[inline]
    pub fn groups(&self, id: Id) -> [usize; 4] {
        self.groups[id].map(usize::from)
    }

    /// Why the last member of a group is true.
    pub fn reason(group: usize) -> Reason {
        group
            .checked_sub(81)
            .map_or(Reason::LastDigit, |index| Reason::LastPlace(House::from_index(index / 9)))
    }

    /// The candidates among `digits` in `cells`.
    pub fn among(&self, cells: CellSet, digits: DigitSet) -> Ids<W> {
        let in_cells = cells.iter().fold(Ids::EMPTY, |all, cell| all | self.members[cell.index()]);
        let rows = |digit: Digit| (18..27).map(move |row| 81 + row * 9 + digit.index());
        match digits {
            DigitSet::CLASSIC => in_cells,
            _ => {
                in_cells
                    & digits.iter().flat_map(rows).fold(Ids::EMPTY, |all, group| all | self.members[group])
            }
        }
    }

    /// The other places of a candidate's digit that it sees.
    #[inline]
    pub fn same_digit(&self, id: Id) -> Ids<W> {
        self.weak[id] - self.members[self.groups(id)[0]]
    }

    pub fn same_digit_as_any(&self, ids: Ids<W>) -> Ids<W> {
        ids.iter().fold(Ids::EMPTY, |all, id| all | self.same_digit(id))
    }

    /// The candidates that are false if `id` is true.
    #[inline]
    pub fn ruled_out(&self, id: Id, links: Links) -> Ids<W> {
        if links == Links::OneDigit { self.same_digit(id) } else { self.weak[id] }
    }

    /// The candidates that are true if `id` is false.
    #[inline]
    pub fn strong(&self, state: &State<W>, id: Id, links: Links) -> Ids<W> {
        let groups = self.groups(id);
        let pairs = groups[links.making_true()].iter().filter(|&&group| state.sizes[group] == 2);
        (pairs.fold(Ids::EMPTY, |all, &group| all | self.members[group]) & state.alive) - id
    }

    /// The first group that has only these two left.
    pub fn pair(&self, state: &State<W>, a: Id, b: Id) -> Option<usize> {
        self.groups(a).into_iter().find(|&group| state.sizes[group] == 2 && self.members[group].contains(b))
    }

    /// How many candidates the cell of `id` has left.
    #[inline]
    pub fn in_cell(&self, state: &State<W>, id: Id) -> u8 {
        state.sizes[self.groups(id)[0]]
    }
}
