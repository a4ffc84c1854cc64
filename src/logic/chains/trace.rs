//! The implication search: all that follows from one assumption, breadth first, and why.

use super::facts::{Fact, Facts};
use super::graph::{Graph, Id, Ids, Links, State};
use super::inner::Inner;
use crate::grid::Bits;

/// How a trace goes about it.
#[derive(Clone, Copy)]
pub struct Method {
    pub links: Links,
    /// Whether it remembers what it has ruled out, so that any group can come down to its last
    /// member, and ends at a contradiction. Otherwise only groups of two make a candidate true.
    pub is_dynamic: bool,
    /// It need not go on from a fact whose proof is this long.
    longest: usize,
}

impl Method {
    pub const fn dynamic(links: Links) -> Self {
        Self { links, is_dynamic: true, longest: usize::MAX }
    }

    pub const fn fixed(links: Links, longest: usize) -> Self {
        Self { links, is_dynamic: false, longest }
    }
}

/// What makes candidates false.
#[derive(Clone, Copy)]
pub enum Origin {
    /// The assumption that one is.
    Denial,
    /// A true candidate, and the group that it is the last member of unless it was assumed.
    Truth(Id, Option<usize>),
    /// The inner step at this place in [`Trace::inner`].
    Inner(usize),
}

#[derive(Clone, Copy)]
pub struct Cause<const W: usize> {
    pub origin: Origin,
    /// The facts that it rests on, a true candidate itself included, and their number.
    pub grounds: Facts<W>,
    length: usize,
    /// The length of the longest inner step among those.
    inner_length: usize,
}

/// For one candidate, as places among the causes: what makes it false, and where it is true.
#[derive(Clone, Copy, Default)]
struct Sources {
    of_false: u16,
    of_true: u16,
    /// Its place among the false ones.
    turn: u16,
}

/// It keeps its memory from one assumption to the next.
pub struct Trace<const W: usize> {
    pub start: Fact,
    /// All but the fact that makes a contradiction.
    pub found: Facts<W>,
    /// The first candidate that was found both true and false.
    pub contradiction: Option<Id>,
    pub causes: Vec<Cause<W>>,
    pub inner: Vec<Inner<W>>,
    sources: Vec<Sources>,
    /// The false candidates in the order in which they were found, and how many have been followed.
    falses: Vec<u16>,
    followed: usize,
}

impl<const W: usize> Default for Trace<W> {
    fn default() -> Self {
        let (causes, inner, falses) = Default::default();
        let sources = vec![Sources::default(); W * 64];
        Self {
            start: Fact::on(0),
            found: Facts::NONE,
            contradiction: None,
            causes,
            inner,
            sources,
            falses,
            followed: 0,
        }
    }
}

impl<const W: usize> Trace<W> {
    /// Starts again from an assumption, and follows it. A dynamic trace changes `state` as it goes.
    pub fn run(&mut self, graph: &Graph<W>, state: &mut State<W>, start: Fact, method: Method) {
        (self.start, self.found, self.contradiction, self.followed) = (start, Facts::NONE, None, 0);
        self.causes.clear();
        self.inner.clear();
        self.falses.clear();
        if start.is_true {
            let grounds = Facts::NONE.with(start);
            self.add_truth(
                Cause { origin: Origin::Truth(start.id, None), grounds, length: 1, inner_length: 0 },
                start.id,
            );
            self.found.trues.insert(start.id);
            self.contradiction = self.follow_truth(graph, state, 0, start.id, method);
        } else {
            self.causes.push(Cause {
                origin: Origin::Denial,
                grounds: Facts::NONE,
                length: 0,
                inner_length: 0,
            });
            self.add_false(start.id, 0);
        }
        self.follow(graph, state, method);
    }

    /// Follows the false candidates in turn, and each true one as soon as it is found.
    pub fn follow(&mut self, graph: &Graph<W>, state: &mut State<W>, method: Method) {
        while self.contradiction.is_none()
            && let Some(id) = self.falses.get(self.followed).map(|&id| Id::from(id))
        {
            self.followed += 1;
            let (groups, mut pairs) = (graph.groups(id), 0_u32);
            for (index, group) in groups.into_iter().enumerate() {
                pairs |= u32::from(state.sizes[group] == 2) << index;
                state.sizes[group] -= u8::from(method.is_dynamic);
            }
            if method.is_dynamic {
                state.alive.remove(id);
            }
            pairs &= method.links.making_true_mask();
            if pairs != 0 {
                if self.length(Fact::off(id)) >= method.longest {
                    return;
                }
                self.contradiction = self.follow_false(graph, state, id, pairs, method);
            }
        }
    }

    /// Makes true the last member of those groups of a false candidate that are `pairs`, and
    /// follows those. Returns any contradiction.
    fn follow_false(
        &mut self,
        graph: &Graph<W>,
        state: &State<W>,
        id: Id,
        pairs: u32,
        method: Method,
    ) -> Option<Id> {
        let first = self.causes.len();
        for group in pairs.ones().map(|index| graph.groups(id)[index]) {
            let open = (graph.members[group] & state.alive) - self.found.trues;
            let Some(last) = open.iter().find(|&other| other != id) else { continue };
            let parents =
                if method.is_dynamic { graph.members[group] & self.found.falses } else { id.into() };
            let mut cause = self.cause_of(Origin::Truth(last, Some(group)), parents, last);
            cause.grounds.trues.insert(last);
            cause.length += 1;
            self.add_truth(cause, last);
            if method.is_dynamic && self.found.falses.contains(last) {
                return Some(last);
            }
            self.found.trues.insert(last);
        }
        (first..self.causes.len()).find_map(|index| match self.causes[index].origin {
            Origin::Truth(id, _) => self.follow_truth(graph, state, index, id, method),
            _ => None,
        })
    }

    /// Makes the other members of a true candidate's groups false. Returns any contradiction.
    #[inline(always)]
    fn follow_truth(
        &mut self,
        graph: &Graph<W>,
        state: &State<W>,
        cause: usize,
        id: Id,
        method: Method,
    ) -> Option<Id> {
        let mut open = (graph.weak[id] & state.alive) - self.found.falses;
        for &group in &graph.groups(id)[method.links.ruling_out()] {
            for other in (graph.members[group] & open).iter() {
                if method.is_dynamic && self.found.trues.contains(other) {
                    self.sources[other].of_false = cause as u16;
                    return Some(other);
                }
                self.add_false(other, cause);
            }
            open = open - graph.members[group];
        }
        None
    }

    /// Makes false what an inner step removes, if that is news and rests on what this trace has found.
    pub fn add_inner(&mut self, state: &State<W>, inner: Inner<W>) {
        let removed = inner.removed() - self.found.falses;
        let parents = (inner.relied() & self.found.falses) - state.alive;
        if removed.is_empty() || parents.is_empty() {
            return;
        }
        let mut cause = self.cause_of(Origin::Inner(self.inner.len()), parents, Id::MAX);
        cause.inner_length = cause.inner_length.max(inner.length());
        self.inner.push(inner);
        self.causes.push(cause);
        for id in removed.iter() {
            self.add_false(id, self.causes.len() - 1);
        }
    }

    pub fn has_news(&self) -> bool {
        self.followed < self.falses.len()
    }

    /// The cause that rests on these candidates being false, but for one.
    #[inline(always)]
    fn cause_of(&self, origin: Origin, parents: Ids<W>, except: Id) -> Cause<W> {
        let mut cause = Cause { origin, grounds: Facts::NONE, length: 0, inner_length: 0 };
        let mut count = 0;
        for parent in parents.iter().filter(|&parent| parent != except) {
            let source = &self.causes[usize::from(self.sources[parent].of_false)];
            cause.grounds = cause.grounds | source.grounds;
            cause.grounds.falses.insert(parent);
            cause.length = source.length + 1;
            cause.inner_length = cause.inner_length.max(source.inner_length);
            count += 1;
        }
        if count > 1 {
            cause.length = cause.grounds.falses.len() + cause.grounds.trues.len();
        }
        cause
    }

    #[inline(always)]
    fn add_truth(&mut self, cause: Cause<W>, id: Id) {
        self.sources[id].of_true = self.causes.len() as u16;
        self.causes.push(cause);
    }

    #[inline(always)]
    fn add_false(&mut self, id: Id, cause: usize) {
        self.found.falses.insert(id);
        self.sources[id].of_false = cause as u16;
        self.sources[id].turn = self.falses.len() as u16;
        self.falses.push(id as u16);
    }

    /// The place among the causes of the one that a fact of this trace comes from.
    #[inline(always)]
    pub fn source(&self, fact: Fact) -> usize {
        let sources = self.sources[fact.id];
        if fact.is_true { sources.of_true } else { sources.of_false }.into()
    }

    /// Orders the facts: the true ones first, and each kind as it was found.
    pub fn turn(&self, fact: Fact) -> usize {
        if fact.is_true { self.source(fact) } else { W * 128 + usize::from(self.sources[fact.id].turn) }
    }

    /// What a fact rests on, itself included.
    pub fn grounds(&self, fact: Fact) -> Facts<W> {
        self.causes[self.source(fact)].grounds.with(fact)
    }

    /// How many facts the proof of `fact` has, which is what makes a chain hard.
    #[inline(always)]
    pub fn length(&self, fact: Fact) -> usize {
        self.causes[self.source(fact)].length + usize::from(!fact.is_true)
    }

    /// The length of the longest inner step in the proof of `fact`.
    #[inline(always)]
    pub fn longest_inner(&self, fact: Fact) -> usize {
        self.causes[self.source(fact)].inner_length
    }

    /// The groups whose last members are in `grounds`.
    pub fn groups_in(&self, grounds: Facts<W>) -> impl Iterator<Item = usize> {
        grounds.trues.iter().filter_map(|id| match self.causes[self.source(Fact::on(id))].origin {
            Origin::Truth(_, group) => group,
            _ => None,
        })
    }

    /// The inner steps that make something in `grounds` false, perhaps more than once.
    pub fn inner_in(&self, grounds: Facts<W>) -> impl Iterator<Item = &Inner<W>> {
        grounds.falses.iter().filter_map(|id| match self.causes[self.source(Fact::off(id))].origin {
            Origin::Inner(index) => Some(&self.inner[index]),
            _ => None,
        })
    }
}
