//! Keeps the best of the proofs that a search offers.

use super::graph::{Graph, Id, Links};
use super::trace::{Fact, Facts, Memory, Trace};
use crate::logic::scale::{Rating, Technique};
use crate::logic::step::{Argument, Pattern, Step};

/// The tenths that a proof of `length` facts adds: one for each of 6, 8, 10, 14, 18, 26… that it exceeds.
fn length_bonus(length: usize) -> usize {
    (0..).take_while(|step| length > 2 + ((4 + step % 2 * 2) << (step / 2))).count()
}

/// `step`, rated for a proof of `length` facts.
pub fn with_length(step: Step, length: usize) -> Step {
    step.with_bonus(length_bonus(length))
}

/// The best step so far: the lowest rating, then the shortest proof, then the first found.
#[derive(Default)]
pub struct Best(Option<(usize, Step)>);

impl Best {
    pub fn would_take(&self, technique: Technique, length: usize) -> bool {
        let rating: Rating = technique.rating().plus(length_bonus(length));
        self.0.as_ref().is_none_or(|(shortest, step)| (rating, length) < (step.rating, *shortest))
    }

    pub fn offer(&mut self, technique: Technique, length: usize, step: impl FnOnce() -> Option<Step>) {
        if self.would_take(technique, length)
            && let Some(step) = step()
        {
            self.0 = Some((length, with_length(step, length)));
        }
    }

    /// Traces an assumption dynamically, and offers the contradiction if there is one.
    pub fn refute<const W: usize>(
        &mut self,
        graph: &Graph<W>,
        technique: Technique,
        start: Fact,
        links: Links,
    ) -> Trace<W> {
        let trace = Trace::of(graph, start, links, Memory::Dynamic);
        if let Some(absurd) = trace.contradiction {
            let length = trace.length(Fact::on(absurd)) + trace.length(Fact::off(absurd));
            self.offer(technique, length, || refutation(graph, technique, &trace, absurd));
        }
        trace
    }

    /// Offers each fact that all `traces` share. Between them they cover every case.
    pub fn offer_shared<const W: usize>(
        &mut self,
        graph: &Graph<W>,
        technique: Technique,
        argument: Argument,
        traces: &[&Trace<W>],
    ) {
        let shared = traces.iter().map(|trace| trace.found).reduce(|a, b| a & b).unwrap_or(Facts::NONE);
        for fact in shared.iter() {
            let length = traces.iter().map(|trace| trace.length(fact)).sum();
            self.offer(technique, length, || {
                let branches = traces.iter().map(|trace| trace.branch(graph, &[fact])).collect();
                proving(graph, technique, fact, Pattern::Chain(argument, branches))
            });
        }
    }

    pub fn step(self) -> Option<Step> {
        self.0.map(|(_, step)| step)
    }
}

/// The opposite of the assumption of a trace that makes `absurd` both true and false.
pub fn refutation<const W: usize>(
    graph: &Graph<W>,
    technique: Technique,
    trace: &Trace<W>,
    absurd: Id,
) -> Option<Step> {
    let branch = trace.branch(graph, &[Fact::on(absurd), Fact::off(absurd)]);
    let proved = Fact { is_true: !trace.start.is_true, ..trace.start };
    let argument = Argument::Contradiction(graph.candidates[absurd]);
    proving(graph, technique, proved, Pattern::Chain(argument, vec![branch]))
}

fn proving<const W: usize>(
    graph: &Graph<W>,
    technique: Technique,
    fact: Fact,
    pattern: Pattern,
) -> Option<Step> {
    let candidate = graph.candidates[fact.id];
    if fact.is_true {
        Some(Step::placing(technique, candidate, pattern))
    } else {
        Step::removing(technique, vec![candidate], || pattern)
    }
}
