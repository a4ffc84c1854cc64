//! Turns a proof into a step, by tracing its branches again.

use super::facts::{Fact, Facts};
use super::graph::{Graph, Id, State};
use super::inner::{Inner, Round};
use super::proof::{Claim, Family, Proof};
use super::search::Search;
use super::trace::{Method, Origin, Trace};
use crate::logic::step::{Argument, Branch, Link, Pattern, Reason, Step};

impl<const W: usize> Search<'_, W> {
    pub fn step(&mut self, state: &State<W>, family: Family, proof: &Proof<W>) -> Step {
        let (graph, target) = (self.graph, proof.target);
        let opposite = target.opposite();
        let (argument, starts, ends) = match proof.claim {
            Claim::EitherWay(id) => {
                (Argument::EitherWay(graph.candidates[id]), vec![Fact::on(id), Fact::off(id)], vec![target])
            }
            Claim::Cycle { start, last, .. } => {
                (Argument::Cycle, vec![Fact::on(start)], vec![Fact::on(last)])
            }
            Claim::Opposite(_) => {
                (Argument::Contradiction(graph.candidates[target.id]), vec![opposite], vec![target])
            }
            Claim::Absurd(id) => (
                Argument::Contradiction(graph.candidates[id]),
                vec![opposite],
                vec![Fact::on(id), Fact::off(id)],
            ),
            Claim::Group(group) => {
                let starts: Vec<Fact> = (graph.members[group] & state.alive).iter().map(Fact::on).collect();
                let first = graph.candidates[starts[0].id];
                let argument = match Graph::<W>::reason(group) {
                    Reason::LastPlace(house) => Argument::Place(first.digit, house),
                    _ => Argument::Cell(first.cell),
                };
                (argument, starts, vec![target])
            }
        };
        let branches =
            starts.into_iter().map(|start| self.branch(state, family, proof, start, &ends)).collect();
        let placed = target.is_true.then(|| graph.candidates[target.id]);
        let removed =
            proof.removed.iter().filter(|_| placed.is_none()).map(|id| graph.candidates[id]).collect();
        let (technique, rating) = (proof.claim.technique(family), proof.rank.rating);
        Step { technique, rating, placed, removed, pattern: Pattern::Chain(argument, branches) }
    }

    /// What leads from `start` to `ends`.
    fn branch(
        &mut self,
        state: &State<W>,
        family: Family,
        proof: &Proof<W>,
        start: Fact,
        ends: &[Fact],
    ) -> Branch {
        let (graph, claim) = (self.graph, proof.claim);
        let trace = match claim {
            Claim::Cycle { links, .. } | Claim::Opposite(links) => {
                let mut trace: Trace<W> = self.spare.pop().unwrap_or_default();
                trace.run(graph, &mut state.clone(), start, Method::fixed(links, proof.rank.length));
                trace
            }
            _ => self.trace(state, start, family),
        };
        // A search that has been stopped may not have come to them.
        let is_there = |end: &&Fact| trace.found.contains(**end) || trace.contradiction == Some(end.id);
        let needed = ends.iter().filter(is_there).fold(Facts::NONE, |all, &end| all | trace.grounds(end));
        let mut branch = Branch {
            assumed: graph.candidates[start.id],
            is_true: start.is_true,
            links: Vec::new(),
            inner: Vec::new(),
        };
        for (index, cause) in trace.causes.iter().enumerate() {
            let is_effect = |&id: &Id| trace.source(Fact::off(id)) == index;
            let rules_out =
                || needed.falses.iter().filter(is_effect).map(|id| graph.candidates[id]).collect::<Vec<_>>();
            match cause.origin {
                Origin::Truth(id, group) if needed.trues.contains(id) => {
                    let reason = group.map_or(Reason::Assumed, Graph::<W>::reason);
                    branch.links.push(Link {
                        candidate: graph.candidates[id],
                        reason,
                        rules_out: rules_out(),
                    });
                }
                Origin::Inner(place) if !rules_out().is_empty() => {
                    let step = self.inner_step(&trace.inner[place]);
                    let removed = if step.placed.is_some() { Vec::new() } else { rules_out() };
                    branch.inner.push((branch.links.len(), Step { removed, ..step }));
                }
                _ => {}
            }
        }
        if let (Claim::Cycle { closing, .. }, Some(last)) = (claim, branch.links.last_mut()) {
            last.rules_out.push(graph.candidates[closing]);
            let reason = graph.pair(state, closing, start.id).map_or(Reason::Assumed, Graph::<W>::reason);
            branch.links.push(Link { candidate: branch.assumed, reason, rules_out: Vec::new() });
        }
        self.spare.push(trace);
        branch
    }

    fn inner_step(&mut self, inner: &Inner<W>) -> Step {
        match &*inner.round {
            Round::Patterns(steps) => steps[inner.index].0.clone(),
            Round::Chains { family, alive, proofs } => {
                self.step(&self.graph.state(*alive), *family, &proofs[inner.index])
            }
        }
    }
}
