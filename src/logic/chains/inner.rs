//! Steps inside a chain. When a dynamic trace runs dry, the grid under its assumption is searched
//! like any other, and all that is found there becomes false in the trace.

use super::graph::{Ids, State};
use super::proof::{Family, Keep, Proof};
use super::search::Search;
use super::trace::Trace;
use crate::grid::{Candidate, DigitSet};
use crate::logic::step::Step;
use crate::logic::techniques;
use std::rc::Rc;

/// Where inner steps come from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Source {
    /// Locked candidates, pairs and X-Wings.
    Patterns,
    Chains(Family),
}

/// The sources that a level of dynamic chains tries, in order.
fn sources(level: u8) -> &'static [Source] {
    use Source::{Chains, Patterns};
    match level {
        0 => &[],
        1 => &[Patterns],
        2 => &[Patterns, Chains(Family::Simple)],
        3 => &[Patterns, Chains(Family::Simple), Chains(Family::Multiple)],
        4 => &[Patterns, Chains(Family::Dynamic(0))],
        _ => &[Patterns, Chains(Family::Dynamic(0)), Chains(Family::Dynamic(2))],
    }
}

/// All that one source finds in one state.
pub enum Round<const W: usize> {
    /// Each with what it removes, and what it counts on.
    Patterns(Vec<(Step, Ids<W>, Ids<W>)>),
    Chains {
        family: Family,
        alive: Ids<W>,
        proofs: Vec<Proof<W>>,
    },
}

/// One step of a round.
#[derive(Clone)]
pub struct Inner<const W: usize> {
    pub round: Rc<Round<W>>,
    pub index: usize,
}

impl<const W: usize> Round<W> {
    fn len(&self) -> usize {
        match self {
            Self::Patterns(steps) => steps.len(),
            Self::Chains { proofs, .. } => proofs.len(),
        }
    }
}

impl<const W: usize> Inner<W> {
    fn proof(&self) -> Option<&Proof<W>> {
        match &*self.round {
            Round::Patterns(_) => None,
            Round::Chains { proofs, .. } => Some(&proofs[self.index]),
        }
    }

    pub fn removed(&self) -> Ids<W> {
        match &*self.round {
            Round::Patterns(steps) => steps[self.index].1,
            Round::Chains { proofs, .. } => proofs[self.index].removed,
        }
    }

    pub fn relied(&self) -> Ids<W> {
        match &*self.round {
            Round::Patterns(steps) => steps[self.index].2,
            Round::Chains { proofs, .. } => proofs[self.index].relied,
        }
    }

    /// What it adds to the length of a proof. A pattern adds nothing.
    pub fn length(&self) -> usize {
        self.proof().map_or(0, |proof| proof.rank.length)
    }

    pub fn fingerprint(&self) -> u64 {
        self.proof().map_or(0, |proof| proof.fingerprint)
    }
}

impl<const W: usize> Search<'_, W> {
    /// Adds the steps of the first source that has any news for `trace`, and says whether one had.
    pub fn add_inner_steps(&mut self, trace: &mut Trace<W>, state: &State<W>, level: u8) -> bool {
        sources(level).iter().any(|&source| {
            if let Some(round) = self.round(source, state) {
                (0..round.len())
                    .for_each(|index| trace.add_inner(state, Inner { round: round.clone(), index }));
            }
            trace.has_news()
        })
    }

    fn round(&mut self, source: Source, state: &State<W>) -> Option<Rc<Round<W>>> {
        if let Some(known) = self.rounds.get(&(source, state.alive)) {
            return known.clone();
        }
        let round = match source {
            Source::Patterns => Round::Patterns(self.patterns(state)),
            Source::Chains(family) => {
                Round::Chains { family, alive: state.alive, proofs: self.proofs(state, family, Keep::Each) }
            }
        };
        let round = (round.len() > 0).then(|| Rc::new(round));
        if self.rounds.len() == MOST_ROUNDS {
            self.rounds.clear();
        }
        self.rounds.insert((source, state.alive), round.clone());
        round
    }

    fn patterns(&self, state: &State<W>) -> Vec<(Step, Ids<W>, Ids<W>)> {
        let (graph, mut position) = (self.graph, self.position.clone());
        (graph.whole.alive - state.alive).iter().for_each(|id| position.remove(graph.candidates[id]));
        let id_of = |removed: &Candidate| {
            let in_cell = graph.among(removed.cell.into(), DigitSet::CLASSIC);
            in_cell.iter().find(|&id| graph.candidates[id] == *removed)
        };
        let with_ids = |step: Step| {
            let relied = step
                .grounds()
                .counted()
                .fold(Ids::EMPTY, |all, (cells, digits)| all | graph.among(cells, digits));
            let removed = step.removed.iter().filter_map(id_of).collect();
            (step, removed, relied)
        };
        techniques::inner_steps(&position).into_iter().map(with_ids).collect()
    }
}

/// Keeps the memory of a search to some tens of megabytes.
const MOST_ROUNDS: usize = 10_000;
