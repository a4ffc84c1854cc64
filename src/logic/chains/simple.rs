//! Chains that never branch: cycles, and assumptions that imply their own opposite.

use super::facts::{Fact, Facts};
use super::graph::{Id, Ids, Links, State};
use super::proof::{Claim, Family, Keep, Proof, Proofs, Rank};
use super::reach::{Paths, Reach};
use super::search::Search;
use super::trace::{Method, Origin, Trace};

impl<const W: usize> Search<'_, W> {
    pub fn simple(&mut self, state: &State<W>, proofs: &mut Proofs<W>) {
        let (graph, reach) = (self.graph, Reach::of(self.graph, state));
        // Whatever a simple chain removes implies its own opposite.
        let refuted = reach.refuted(graph);
        if refuted.is_empty() {
            return;
        }
        let is_proved =
            |id: Id| reach.linked.contains(id) && !(graph.strong(state, id, Links::All) & refuted).is_empty();
        let absurd =
            |id: Id| [refuted.contains(id).then_some(Fact::on(id)), is_proved(id).then_some(Fact::off(id))];
        let absurd: Vec<Fact> = (refuted | reach.linked).iter().flat_map(absurd).flatten().collect();
        let on_cycles = reach.on_cycles(graph, state);
        let (mut trace, mut state) = (self.spare.pop().unwrap_or_default(), state.clone());
        for links in [Links::OneDigit, Links::Cells, Links::All] {
            let cycle = Claim::Cycle { start: 0, last: 0, closing: 0, links };
            if proofs.longest(Family::Simple, cycle) < 4 || (links == Links::Cells && on_cycles.is_empty()) {
                continue;
            }
            let paths = Paths::of(graph, &state, reach.linked, links);
            let absurd = if links == Links::Cells { &[] } else { absurd.as_slice() };
            for (start, length) in worth_tracing(absurd, &paths, links, proofs) {
                trace.run(graph, &mut state, start, Method::fixed(links, length));
                let target = start.opposite();
                let turn = (target.id, usize::MAX - usize::from(start.is_true));
                self.offer(
                    &state,
                    Family::Simple,
                    (Claim::Opposite(links), target, turn),
                    &[(&trace, target)],
                    proofs,
                );
            }
            let mut longest = proofs.longest(Family::Simple, cycle);
            // What a cycle removes has a chain of its own along it, and sees a candidate on it.
            let is_near = |&id: &Id| paths.to_opposite(Fact::on(id), longest.saturating_add(2)).is_some();
            let victims = (refuted & graph.same_digit_as_any(on_cycles)).iter().filter(is_near).collect();
            for id in (on_cycles & graph.same_digit_as_any(victims)).iter() {
                if paths.may_return_to(id, longest) {
                    trace.run(graph, &mut state, Fact::on(id), Method::fixed(links, longest - 1));
                    self.offer_cycles(&state, &trace, links, proofs);
                    longest = proofs.longest(Family::Simple, cycle);
                }
            }
        }
        self.spare.push(trace);
    }

    /// Offers each way from the true start of `trace` back to it.
    fn offer_cycles(&self, state: &State<W>, trace: &Trace<W>, links: Links, proofs: &mut Proofs<W>) {
        let (graph, start) = (self.graph, trace.start.id);
        let partners = graph.strong(state, start, links);
        for (index, cause) in trace.causes.iter().enumerate().skip(1) {
            let Origin::Truth(last, _) = cause.origin else { continue };
            for closing in ((graph.ruled_out(last, links) & partners) - cause.grounds.falses).iter() {
                let facts = cause.grounds.with(Fact::off(closing));
                let removed = self.victims(facts) & state.alive;
                let Some(target) = removed.first().map(Fact::off) else { continue };
                let (claim, keep) = (Claim::Cycle { start, last, closing, links }, proofs.keep);
                let rank = Rank::new(Family::Simple, claim, trace.length(Fact::on(last)) + 1, (start, index));
                proofs.offer(rank, claim, target, || {
                    let proof = Proof {
                        rank,
                        claim,
                        target,
                        removed,
                        relied: Ids::EMPTY,
                        fingerprint: closing as u64,
                    };
                    if keep == Keep::Best {
                        return proof;
                    }
                    let relied = self.groups_of_cycle(state, trace, cause.grounds.falses, (closing, last));
                    self.with_reliance(Proof { relied, ..proof }, &[(trace, Fact::on(last))])
                });
            }
        }
    }

    /// The groups that a cycle's links lie in. Read backwards, the scale counts each of them.
    fn groups_of_cycle(
        &self,
        state: &State<W>,
        trace: &Trace<W>,
        falses: Ids<W>,
        (closing, last): (Id, Id),
    ) -> Ids<W> {
        let graph = self.graph;
        let cause_of = |id: Id| match trace.causes[trace.source(Fact::off(id))].origin {
            Origin::Truth(truth, _) => (id, truth),
            _ => (id, last),
        };
        let joining = |(a, b): (Id, Id)| {
            graph.groups(a).into_iter().map(|group| graph.members[group]).find(|members| members.contains(b))
        };
        let closed = graph.pair(state, closing, trace.start.id).map(|group| graph.members[group]);
        let ends = falses.iter().map(cause_of).chain([(closing, last)]);
        ends.filter_map(joining).chain(closed).fold(Ids::EMPTY, |all, members| all | members)
    }

    /// Either all true candidates of a cycle are true or all its false ones are, so what sees one of each goes.
    fn victims(&self, Facts { falses, trues }: Facts<W>) -> Ids<W> {
        let graph = self.graph;
        let victims = graph.same_digit_as_any(falses) & graph.same_digit_as_any(trues);
        (falses | trues).iter().fold(victims, |victims, id| victims - graph.members[graph.groups(id)[0]])
    }
}

/// Those of `starts` whose way to their own opposite would be kept, each with its length.
fn worth_tracing<const W: usize>(
    starts: &[Fact],
    paths: &Paths<W>,
    links: Links,
    proofs: &Proofs<W>,
) -> Vec<(Fact, usize)> {
    let (mut longest, mut found) = (proofs.longest(Family::Simple, Claim::Opposite(links)), Vec::new());
    for &start in starts {
        let Some(length) = paths.to_opposite(start, longest) else { continue };
        if proofs.keep == Keep::Best {
            found.clear();
            longest = length - 2;
        }
        found.push((start, length));
    }
    found
}
