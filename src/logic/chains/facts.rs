//! What a trace finds out about candidates.

use super::graph::{Id, Ids};
use std::ops::{BitAnd, BitOr};

/// That a candidate is true, or that it is false.
#[derive(Clone, Copy, PartialEq, Hash)]
pub struct Fact {
    pub id: Id,
    pub is_true: bool,
}

impl Fact {
    pub const fn on(id: Id) -> Self {
        Self { id, is_true: true }
    }

    pub const fn off(id: Id) -> Self {
        Self { id, is_true: false }
    }

    pub const fn opposite(self) -> Self {
        Self { is_true: !self.is_true, ..self }
    }
}

/// A set of facts: the candidates that are false, and those that are true.
#[derive(Clone, Copy, PartialEq, Hash)]
pub struct Facts<const W: usize> {
    pub falses: Ids<W>,
    pub trues: Ids<W>,
}

impl<const W: usize> Facts<W> {
    pub const NONE: Self = Self { falses: Ids::EMPTY, trues: Ids::EMPTY };

    pub fn with(mut self, fact: Fact) -> Self {
        if fact.is_true { &mut self.trues } else { &mut self.falses }.insert(fact.id);
        self
    }

    pub fn contains(&self, fact: Fact) -> bool {
        if fact.is_true { self.trues.contains(fact.id) } else { self.falses.contains(fact.id) }
    }

    /// The true ones first.
    pub fn iter(self) -> impl Iterator<Item = Fact> {
        self.trues.iter().map(Fact::on).chain(self.falses.iter().map(Fact::off))
    }
}

impl<const W: usize> BitOr for Facts<W> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self { falses: self.falses | other.falses, trues: self.trues | other.trues }
    }
}

impl<const W: usize> BitAnd for Facts<W> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self { falses: self.falses & other.falses, trues: self.trues & other.trues }
    }
}
