//! The search for proofs. Every family asks traces, and a trace that runs dry may ask a family in turn.

use super::facts::{Fact, Facts};
use super::graph::{Graph, Id, Ids, Links, State};
use super::inner::{Round, Source};
use super::proof::{Claim, Family, Keep, Proof, Proofs, Rank};
use super::reach::Reach;
use super::trace::{Method, Trace};
use crate::logic::position::Position;
use crate::solve::Limit;
use std::collections::HashMap;
use std::rc::Rc;

pub struct Search<'a, const W: usize> {
    pub position: &'a Position,
    pub graph: &'a Graph<W>,
    pub limit: Option<&'a Limit>,
    /// Traces that are not in use.
    pub spare: &'a mut Vec<Trace<W>>,
    /// The inner steps of the states that have been met, since many assumptions lead to the same.
    pub rounds: HashMap<(Source, Ids<W>), Option<Rc<Round<W>>>>,
}

/// The facts that a proof consists of, each with its trace.
pub type Branches<'t, const W: usize> = [(&'t Trace<W>, Fact)];

impl<'a, const W: usize> Search<'a, W> {
    /// The proofs of a family in `state`, best first.
    pub fn proofs(&mut self, state: &State<W>, family: Family, keep: Keep) -> Vec<Proof<W>> {
        let mut proofs = Proofs::new(keep);
        match family {
            Family::Simple => self.simple(state, &mut proofs),
            Family::Nishio => self.nishio(state, &mut proofs),
            Family::Multiple => self.multiple(state, &mut proofs),
            Family::Dynamic(_) => self.dynamic(state, family, &mut proofs),
        }
        proofs.into_sorted()
    }

    /// All that follows from `start` in `state`, by the means of a family that is not the simple one.
    pub fn trace(&mut self, state: &State<W>, start: Fact, family: Family) -> Trace<W> {
        let (method, level) = match family {
            Family::Nishio => (Method::dynamic(Links::OneDigit), 0),
            Family::Simple | Family::Multiple => (Method::fixed(Links::All, usize::MAX), 0),
            Family::Dynamic(level) => (Method::dynamic(Links::All), level),
        };
        let (mut trace, mut state) = (self.spare.pop().unwrap_or_default(), state.clone());
        trace.run(self.graph, &mut state, start, method);
        while level > 0 && trace.contradiction.is_none() && self.add_inner_steps(&mut trace, &state, level) {
            trace.follow(self.graph, &mut state, method);
        }
        trace
    }

    fn nishio(&mut self, state: &State<W>, proofs: &mut Proofs<W>) {
        let mut cleared = Facts::NONE;
        for start in state.alive.iter().flat_map(|id| [Fact::on(id), Fact::off(id)]) {
            // What follows from a harmless assumption is harmless too.
            if !cleared.contains(start) && (start.is_true || self.is_linked(state, start.id)) {
                let trace = self.trace(state, start, Family::Nishio);
                self.offer_contradiction(state, Family::Nishio, &trace, proofs);
                if trace.contradiction.is_none() {
                    cleared = cleared | trace.found;
                }
                self.spare.push(trace);
            }
        }
    }

    fn multiple(&mut self, state: &State<W>, proofs: &mut Proofs<W>) {
        let (graph, reach) = (self.graph, Reach::of(self.graph, state));
        let mut falses = vec![Ids::EMPTY; graph.candidates.len()];
        state.alive.iter().for_each(|id| falses[id] = reach.if_true(graph, state, id));
        let mut traces: Vec<Option<Trace<W>>> = Vec::new();
        for (group, members) in self.groups(state, 3) {
            let shared = members.iter().fold(state.alive, |shared, id| shared & falses[id]);
            // Sudoku Explainer passes over a house whose first place has only two candidates, and the
            // scale is defined by what it does.
            if !shared.is_empty() && members.first().is_some_and(|first| graph.in_cell(state, first) > 2) {
                traces.resize_with(graph.candidates.len(), || None);
                for id in members.iter() {
                    if traces[id].is_none() {
                        traces[id] = Some(self.trace(state, Fact::on(id), Family::Multiple));
                    }
                }
                let cases = members.iter().filter_map(|id| traces[id].as_ref());
                self.offer_shared(state, Family::Multiple, Claim::Group(group), cases, proofs);
            }
        }
        self.spare.extend(traces.into_iter().flatten());
    }

    fn dynamic(&mut self, state: &State<W>, family: Family, proofs: &mut Proofs<W>) {
        let graph = self.graph;
        let mut if_true: Vec<Trace<W>> = Vec::with_capacity(state.alive.len());
        let mut places = vec![0; graph.candidates.len()];
        for id in state.alive.iter().filter(|&id| graph.in_cell(state, id) > 1) {
            let is_nested = family != Family::Dynamic(0);
            if is_nested && self.limit.is_some_and(Limit::is_reached) {
                return;
            }
            let on = self.trace(state, Fact::on(id), family);
            self.offer_contradiction(state, family, &on, proofs);
            if is_nested || self.is_linked(state, id) {
                let off = self.trace(state, Fact::off(id), family);
                self.offer_contradiction(state, family, &off, proofs);
                if graph.in_cell(state, id) > 2 {
                    self.offer_shared(state, family, Claim::EitherWay(id), [&on, &off].into_iter(), proofs);
                }
                self.spare.push(off);
            }
            places[id] = if_true.len();
            if_true.push(on);
        }
        for (group, members) in self.groups(state, 2) {
            let cases = members.iter().map(|id| &if_true[places[id]]);
            self.offer_shared(state, family, Claim::Group(group), cases, proofs);
        }
        self.spare.append(&mut if_true);
    }

    fn is_linked(&self, state: &State<W>, id: Id) -> bool {
        self.graph.groups(id).iter().any(|&group| state.sizes[group] == 2)
    }

    /// The groups with at least `fewest` members, and those.
    fn groups<'s>(
        &self,
        state: &'s State<W>,
        fewest: u8,
    ) -> impl Iterator<Item = (usize, Ids<W>)> + use<'s, 'a, W> {
        let members = self.graph.members.iter().enumerate();
        members
            .filter(move |&(group, _)| state.sizes[group] >= fewest)
            .map(|(group, &members)| (group, members & state.alive))
    }

    /// Offers the opposite of an assumption that has led to a contradiction.
    fn offer_contradiction(
        &self,
        state: &State<W>,
        family: Family,
        trace: &Trace<W>,
        proofs: &mut Proofs<W>,
    ) {
        let Some(absurd) = trace.contradiction else { return };
        let target = trace.start.opposite();
        let turn = (target.id, target.is_true.into());
        let branches = [(trace, Fact::on(absurd)), (trace, Fact::off(absurd))];
        self.offer(state, family, (Claim::Absurd(absurd), target, turn), &branches, proofs);
    }

    /// Offers each fact that all `cases` share. Between them they cover every case.
    #[inline]
    fn offer_shared<'t>(
        &self,
        state: &State<W>,
        family: Family,
        claim: Claim,
        cases: impl Iterator<Item = &'t Trace<W>> + Clone,
        proofs: &mut Proofs<W>,
    ) {
        let Some(shared) = cases
            .clone()
            .map(|trace| trace.found)
            .reduce(|a, b| a & b)
            .filter(|&shared| shared != Facts::NONE)
        else {
            return;
        };
        let mut branches: Vec<(&Trace<W>, Fact)> = cases.map(|trace| (trace, trace.start)).collect();
        let first = branches[0].0;
        let assumption = match claim {
            Claim::Group(group) => {
                first.start.id * 4
                    + self.graph.groups(first.start.id).iter().take_while(|&&own| own != group).count()
            }
            _ => first.start.id * 4,
        };
        for target in shared.iter() {
            if branches.iter().map(|(trace, _)| trace.length(target)).sum::<usize>()
                <= proofs.length_to_beat(target)
            {
                branches.iter_mut().for_each(|(_, fact)| *fact = target);
                self.offer(
                    state,
                    family,
                    (claim, target, (assumption, first.turn(target))),
                    &branches,
                    proofs,
                );
            }
        }
    }

    /// Offers the proof of a claim and its target that was found at some turn.
    pub fn offer(
        &self,
        state: &State<W>,
        family: Family,
        (claim, target, turn): (Claim, Fact, (usize, usize)),
        branches: &Branches<'_, W>,
        proofs: &mut Proofs<W>,
    ) {
        let mut length: usize = branches.iter().map(|(trace, fact)| trace.length(*fact)).sum();
        let longest_inner =
            branches.iter().map(|(trace, fact)| trace.longest_inner(*fact)).max().unwrap_or(0);
        if family != Family::Simple && length + longest_inner > proofs.length_to_beat(target) {
            return;
        }
        if longest_inner > 0 {
            length += inner_length(branches);
        }
        let (rank, keep) = (Rank::new(family, claim, length, turn), proofs.keep);
        proofs.offer(rank, claim, target, || {
            let cell = self.graph.members[self.graph.groups(target.id)[0]];
            let removed = if target.is_true { (cell & state.alive) - target.id } else { target.id.into() };
            let proof = Proof { rank, claim, target, removed, relied: Ids::EMPTY, fingerprint: 0 };
            if keep == Keep::Each { self.with_reliance(proof, branches) } else { proof }
        });
    }

    /// Adds what the trace around an inner proof needs to know of it.
    pub fn with_reliance(&self, mut proof: Proof<W>, branches: &Branches<'_, W>) -> Proof<W> {
        if let Claim::Group(group) = proof.claim {
            proof.relied |= self.graph.members[group];
        }
        for &(trace, fact) in branches {
            let grounds = trace.grounds(fact);
            proof.relied =
                trace.groups_in(grounds).fold(proof.relied, |all, group| all | self.graph.members[group]);
            if !trace.inner.is_empty() {
                proof.relied = trace.inner_in(grounds).fold(proof.relied, |all, inner| all | inner.relied());
            }
            for word in grounds.falses.bits().into_iter().chain(grounds.trues.bits()).chain([fact.id as u64])
            {
                proof.fingerprint =
                    (proof.fingerprint ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
            }
        }
        proof
    }
}

/// The lengths of the different inner chains in a proof, together.
fn inner_length<const W: usize>(branches: &Branches<'_, W>) -> usize {
    let inner = branches.iter().flat_map(|&(trace, fact)| trace.inner_in(trace.grounds(fact)));
    let mut chains: Vec<(u64, usize)> = inner.map(|inner| (inner.fingerprint(), inner.length())).collect();
    chains.sort_unstable();
    chains.dedup();
    chains.iter().map(|&(_, length)| length).sum()
}
