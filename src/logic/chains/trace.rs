//! The implication search: all that follows from one assumption, breadth first, and why.

use super::graph::{Bits, Graph, Id, Links};
use crate::logic::step::{Branch, Cause, Link};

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

/// A candidate that was found true.
struct Truth<const W: usize> {
    id: Id,
    /// The group that it is the last member of, unless it was assumed.
    group: Option<usize>,
    /// The false and the true candidates that it rests on, itself included.
    grounds: [Bits<W>; 2],
}

pub struct Trace<const W: usize> {
    pub start: Fact,
    /// The candidates found false, and those found true.
    pub found: [Bits<W>; 2],
    truths: Vec<Truth<W>>,
    /// For each candidate, as places in `truths`: what makes it false, and where it is true.
    sources: Vec<[u16; 2]>,
    /// The first candidate that was found both true and false, which ends a dynamic search.
    pub contradiction: Option<Id>,
}

impl<const W: usize> Trace<W> {
    /// A `dynamic` search remembers what it has ruled out, so that any group can come down to its
    /// last member. A static one uses only the groups that have two members to begin with.
    pub fn of(graph: &Graph<W>, start: Fact, links: Links, dynamic: bool) -> Self {
        let mut trace = Self {
            start,
            found: [Bits::EMPTY; 2],
            truths: Vec::with_capacity(32),
            sources: vec![[0; 2]; graph.candidates.len()],
            contradiction: None,
        };
        let (mut queue, mut sizes, mut gone) =
            (Vec::with_capacity(graph.candidates.len()), graph.sizes, Bits::EMPTY);
        if start.is_true {
            trace.add_truth(graph, start.id, None);
        } else {
            trace.found[0].insert(start.id);
            queue.push(start.id);
        }
        let [weak, strong] = links.groups();
        let (mut next_truth, mut next_false) = (0, 0);
        loop {
            if let Some(&Truth { id, .. }) = trace.truths.get(next_truth) {
                for &group in &graph.groups(id)[weak.clone()] {
                    for other in (graph.members[group] - trace.found[0]).iter().filter(|&other| other != id) {
                        trace.found[0].insert(other);
                        trace.sources[other][0] = next_truth as u16;
                        queue.push(other);
                        if dynamic && trace.found[1].contains(other) {
                            return Self { contradiction: Some(other), ..trace };
                        }
                    }
                }
                next_truth += 1;
            } else if let Some(&id) = queue.get(next_false) {
                gone = if dynamic { gone } else { Bits::EMPTY } | Bits::of(id);
                for &group in &graph.groups(id)[strong.clone()] {
                    let is_last_but_one = sizes[group] == 2;
                    sizes[group] -= u8::from(dynamic);
                    if is_last_but_one
                        && let Some(last) = (graph.members[group] - gone - trace.found[1]).first()
                    {
                        trace.add_truth(graph, last, Some(group));
                        if dynamic && trace.found[0].contains(last) {
                            return Self { contradiction: Some(last), ..trace };
                        }
                    }
                }
                next_false += 1;
            } else {
                return trace;
            }
        }
    }

    fn add_truth(&mut self, graph: &Graph<W>, id: Id, group: Option<usize>) {
        let mut grounds = [Bits::EMPTY, Bits::of(id)];
        for other in group.map_or(Bits::EMPTY, |group| graph.members[group] - Bits::of(id)).iter() {
            let [falses, trues] = self.grounds(Fact::off(other));
            grounds = [grounds[0] | falses, grounds[1] | trues];
        }
        self.found[1].insert(id);
        self.sources[id][1] = self.truths.len() as u16;
        self.truths.push(Truth { id, group, grounds });
    }

    /// The false and the true candidates that a fact of this trace rests on, itself included.
    pub fn grounds(&self, fact: Fact) -> [Bits<W>; 2] {
        if fact == self.start && !fact.is_true {
            return [Bits::of(fact.id), Bits::EMPTY];
        }
        let mut grounds = self.truths[usize::from(self.sources[fact.id][usize::from(fact.is_true)])].grounds;
        grounds[usize::from(fact.is_true)].insert(fact.id);
        grounds
    }

    /// How many facts the proof of `fact` has, which is what makes a chain hard.
    pub fn length(&self, fact: Fact) -> usize {
        self.grounds(fact).into_iter().map(Bits::len).sum()
    }

    /// The links that prove `facts`.
    pub fn branch(&self, graph: &Graph<W>, facts: &[Fact]) -> Branch {
        let [falses, trues] = facts
            .iter()
            .map(|&fact| self.grounds(fact))
            .fold([Bits::EMPTY; 2], |a, b| [a[0] | b[0], a[1] | b[1]]);
        let links = self.truths.iter().enumerate().filter(|(_, truth)| trues.contains(truth.id)).map(
            |(index, truth)| {
                let effects = falses
                    .iter()
                    .filter(|&id| Fact::off(id) != self.start && usize::from(self.sources[id][0]) == index);
                let cause = truth.group.map_or(Cause::Assumed, Graph::<W>::cause);
                Link {
                    candidate: graph.candidates[truth.id],
                    cause,
                    rules_out: effects.map(|id| graph.candidates[id]).collect(),
                }
            },
        );
        Branch {
            assumed: graph.candidates[self.start.id],
            is_true: self.start.is_true,
            links: links.collect(),
        }
    }
}
