//! How far static chains reach, for all candidates at once.
//!
//! This only tells which assumptions are worth a [`Trace`](super::trace::Trace), and is far faster
//! than tracing them all.

use super::facts::Fact;
use super::graph::{GROUPS, Graph, Id, Ids, Links, State};

pub struct Reach<const W: usize> {
    /// The candidates that are in a group of two.
    pub linked: Ids<W>,
    /// For each of those, all that is false if it is.
    if_false: Vec<Ids<W>>,
}

impl<const W: usize> Reach<W> {
    pub fn of(graph: &Graph<W>, state: &State<W>) -> Self {
        let (mut linked, mut if_false) = (Ids::EMPTY, vec![Ids::EMPTY; graph.candidates.len()]);
        for group in (0..GROUPS).filter(|&group| state.sizes[group] == 2) {
            let members = graph.members[group] & state.alive;
            let mut both = members.iter();
            let (Some(a), Some(b)) = (both.next(), both.next()) else { continue };
            linked |= members;
            if_false[a] |= graph.weak[b] & state.alive;
            if_false[b] |= graph.weak[a] & state.alive;
        }
        // Each takes on what follows from those that it has reached, which are complete if they came before.
        let mut complete = Ids::<W>::EMPTY;
        for id in linked.iter() {
            let (mut falses, mut followed) = (if_false[id], Ids::from(id));
            while let Some(next) = ((falses & linked) - followed).first() {
                followed.insert(next);
                falses |= if_false[next];
                if complete.contains(next) {
                    followed |= if_false[next];
                }
            }
            if_false[id] = falses;
            complete.insert(id);
        }
        Self { linked, if_false }
    }

    /// All that is false if `id` is true.
    pub fn if_true(&self, graph: &Graph<W>, state: &State<W>, id: Id) -> Ids<W> {
        let seen = graph.weak[id] & state.alive;
        (seen & self.linked).iter().fold(seen, |all, next| all | self.if_false[next])
    }

    /// The candidates that may be on a cycle that removes something. Every other one on a cycle is
    /// false if any of them is, and what goes sees both one of those and one of their partners.
    pub fn on_cycles(&self, graph: &Graph<W>, state: &State<W>) -> Ids<W> {
        let (mut open, mut found) = (self.linked, Ids::EMPTY);
        while let Some(id) = open.first() {
            let follows = (self.if_false[id] & open).iter();
            let ring: Ids<W> = follows.filter(|&other| self.if_false[other].contains(id)).collect();
            open = open - ring - id;
            if ring.only().is_none() {
                let partners =
                    ring.iter().fold(Ids::EMPTY, |all, id| all | graph.strong(state, id, Links::All));
                let removed = graph.same_digit_as_any(ring) & graph.same_digit_as_any(partners) & state.alive;
                if !removed.is_empty() {
                    found |= ring;
                }
            }
        }
        found
    }

    /// The candidates that imply their own opposite. Each sees one that is false, and is false if that is.
    pub fn refuted(&self, graph: &Graph<W>) -> Ids<W> {
        self.linked.iter().fold(Ids::EMPTY, |all, id| all | (graph.weak[id] & self.if_false[id]))
    }
}

/// Measures simple chains of at most so many facts, without keeping their way.
pub struct Paths<const W: usize> {
    linked: Ids<W>,
    /// For each candidate, what is true if it is false.
    strong: Vec<Ids<W>>,
    /// For each candidate, what is false if it is true.
    weak: Vec<Ids<W>>,
}

impl<const W: usize> Paths<W> {
    pub fn of(graph: &Graph<W>, state: &State<W>, linked: Ids<W>, links: Links) -> Self {
        let mut strong = vec![Ids::EMPTY; graph.candidates.len()];
        linked.iter().for_each(|id| strong[id] = graph.strong(state, id, links));
        let weak = |id| graph.ruled_out(id, links);
        Self { linked, weak: (0..strong.len()).map(weak).collect(), strong }
    }

    /// The length of the shortest chain from `start` to its opposite.
    pub fn to_opposite(&self, Fact { id, is_true }: Fact, longest: usize) -> Option<usize> {
        if is_true {
            self.length(self.weak[id], id.into(), id.into(), longest)
        } else {
            self.length(id.into(), Ids::EMPTY, self.strong[id], longest)
        }
    }

    /// Whether a true `id` makes one of its partners false in a roundabout way, as on a cycle.
    pub fn may_return_to(&self, id: Id, longest: usize) -> bool {
        self.strong[id]
            .iter()
            .any(|partner| self.length(self.weak[id] - partner, id.into(), partner.into(), longest).is_some())
    }

    /// The length of the shortest chain from `falses` to one of `goals` being false, plus one.
    fn length(&self, mut falses: Ids<W>, mut trues: Ids<W>, goals: Ids<W>, longest: usize) -> Option<usize> {
        let union = |ids: Ids<W>, of: &[Ids<W>]| ids.iter().fold(Ids::EMPTY, |all, id| all | of[id]);
        let mut open = self.linked;
        for links in 2..=longest / 2 {
            let followed = falses & open;
            let news = union(followed, &self.strong) - trues;
            (open, trues, falses) = (open - followed, trues | news, union(news, &self.weak));
            if news.is_empty() || !(falses & goals).is_empty() {
                return (!news.is_empty()).then_some(links * 2);
            }
        }
        None
    }
}
