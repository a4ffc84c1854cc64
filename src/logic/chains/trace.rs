//! The implication search: all that follows from one assumption, breadth first, and why.

use super::graph::{GROUPS, Graph, Id, Ids, Links};
use crate::logic::step::{Branch, Link, Reason};
use std::ops::{BitAnd, BitOr};

/// That a candidate is true, or that it is false.
#[derive(Clone, Copy, PartialEq)]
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
}

/// A set of facts: the candidates that are false, and those that are true.
#[derive(Clone, Copy, PartialEq)]
pub struct Facts<const W: usize> {
    pub falses: Ids<W>,
    pub trues: Ids<W>,
}

impl<const W: usize> Facts<W> {
    pub const NONE: Self = Self { falses: Ids::EMPTY, trues: Ids::EMPTY };

    pub fn with(mut self, fact: Fact) -> Self {
        *if fact.is_true { &mut self.trues } else { &mut self.falses } |= fact.id;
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

/// How a search uses what it has found.
#[derive(Clone, Copy, PartialEq)]
pub enum Memory {
    /// Only groups that have two members to begin with make a candidate true.
    Static,
    /// It remembers what it has ruled out, so that any group can come down to its last member.
    Dynamic,
}

/// A candidate that was found true.
struct Truth<const W: usize> {
    id: Id,
    /// The group that it is the last member of, unless it was assumed.
    group: Option<usize>,
    /// What it rests on, itself included.
    grounds: Facts<W>,
}

/// For one candidate, as places in the list of truths: what makes it false, and where it is true.
#[derive(Clone, Copy, Default)]
struct Sources {
    of_false: u16,
    of_true: u16,
}

pub struct Trace<const W: usize> {
    pub start: Fact,
    pub found: Facts<W>,
    truths: Vec<Truth<W>>,
    sources: Vec<Sources>,
    /// The first candidate that was found both true and false, which ends a dynamic search.
    pub contradiction: Option<Id>,
}

/// What a search needs only while it runs.
struct Search<'a, const W: usize> {
    graph: &'a Graph<W>,
    links: Links,
    memory: Memory,
    /// The false candidates, in the order in which they were found.
    falses: Vec<Id>,
    /// The false candidates that have been taken out of their groups, and what is left of each group.
    gone: Ids<W>,
    sizes: [u8; GROUPS],
}

impl<const W: usize> Trace<W> {
    pub fn of(graph: &Graph<W>, start: Fact, links: Links, memory: Memory) -> Self {
        let count = graph.candidates.len();
        let sources = vec![Sources::default(); count];
        let mut trace =
            Self { start, found: Facts::NONE, truths: Vec::with_capacity(32), sources, contradiction: None };
        let falses = Vec::with_capacity(count);
        let mut search = Search { graph, links, memory, falses, gone: Ids::EMPTY, sizes: graph.sizes };
        if start.is_true {
            trace.add_truth(graph, start.id, None);
        } else {
            trace.found.falses |= start.id;
            search.falses.push(start.id);
        }
        let (mut next_truth, mut next_false) = (0, 0);
        while trace.contradiction.is_none() {
            if next_truth < trace.truths.len() {
                trace.contradiction = trace.follow_truth(&mut search, next_truth);
                next_truth += 1;
            } else if let Some(&id) = search.falses.get(next_false) {
                trace.contradiction = trace.follow_false(&mut search, id);
                next_false += 1;
            } else {
                break;
            }
        }
        trace
    }

    /// Makes the other members of a true candidate's groups false. Returns any contradiction.
    #[inline(always)]
    fn follow_truth(&mut self, search: &mut Search<'_, W>, truth: usize) -> Option<Id> {
        let id = self.truths[truth].id;
        for &group in &search.graph.groups(id)[search.links.ruling_out()] {
            for other in (search.graph.members[group] - self.found.falses).iter().filter(|&other| other != id)
            {
                self.found.falses |= other;
                self.sources[other].of_false = truth as u16;
                search.falses.push(other);
                if search.memory == Memory::Dynamic && self.found.trues.contains(other) {
                    return Some(other);
                }
            }
        }
        None
    }

    /// Makes true the last member of any group that a false candidate leaves one. Returns any contradiction.
    #[inline(always)]
    fn follow_false(&mut self, search: &mut Search<'_, W>, id: Id) -> Option<Id> {
        let is_dynamic = search.memory == Memory::Dynamic;
        search.gone = if is_dynamic { search.gone | id } else { id.into() };
        for &group in &search.graph.groups(id)[search.links.making_true()] {
            let leaves_one = search.sizes[group] == 2;
            search.sizes[group] -= u8::from(is_dynamic);
            if leaves_one
                && let Some(last) = (search.graph.members[group] - search.gone - self.found.trues).first()
            {
                self.add_truth(search.graph, last, Some(group));
                if is_dynamic && self.found.falses.contains(last) {
                    return Some(last);
                }
            }
        }
        None
    }

    fn add_truth(&mut self, graph: &Graph<W>, id: Id, group: Option<usize>) {
        let others = group.map_or(Ids::EMPTY, |group| graph.members[group] - id);
        let grounds = others
            .iter()
            .fold(Facts::NONE.with(Fact::on(id)), |all, other| all | self.grounds(Fact::off(other)));
        self.found.trues |= id;
        self.sources[id].of_true = self.truths.len() as u16;
        self.truths.push(Truth { id, group, grounds });
    }

    /// What a fact of this trace rests on, itself included.
    pub fn grounds(&self, fact: Fact) -> Facts<W> {
        let sources = self.sources[fact.id];
        match fact.is_true {
            true => self.truths[usize::from(sources.of_true)].grounds,
            false if fact == self.start => Facts::NONE.with(fact),
            false => self.truths[usize::from(sources.of_false)].grounds.with(fact),
        }
    }

    /// How many facts the proof of `fact` has, which is what makes a chain hard.
    pub fn length(&self, fact: Fact) -> usize {
        let grounds = self.grounds(fact);
        grounds.falses.len() + grounds.trues.len()
    }

    /// The links that prove `facts`.
    pub fn branch(&self, graph: &Graph<W>, facts: &[Fact]) -> Branch {
        let needed = facts.iter().fold(Facts::NONE, |all, &fact| all | self.grounds(fact));
        let mut links = Vec::new();
        for (index, truth) in
            self.truths.iter().enumerate().filter(|(_, truth)| needed.trues.contains(truth.id))
        {
            let is_effect =
                |&id: &Id| Fact::off(id) != self.start && usize::from(self.sources[id].of_false) == index;
            links.push(Link {
                candidate: graph.candidates[truth.id],
                reason: truth.group.map_or(Reason::Assumed, Graph::<W>::reason),
                rules_out: needed.falses.iter().filter(is_effect).map(|id| graph.candidates[id]).collect(),
            });
        }
        Branch { assumed: graph.candidates[self.start.id], is_true: self.start.is_true, links }
    }
}
