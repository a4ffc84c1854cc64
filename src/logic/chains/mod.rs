//! Chains: steps that follow from what an assumption implies.
//!
//! Every kind is a question put to one search, [`trace`]. The shortest proof wins, and its length
//! adds to the rating.

mod graph;
mod reach;
mod simple;
mod trace;

use super::notes::Notes;
use super::scale::{Rating, Technique};
use super::step::{Argument, Pattern, Step};
use crate::Digit;
use graph::{Bits, GROUPS, Graph, Id, Links};
use reach::Reach;
use trace::{Fact, Trace};

/// Calls a finder with the smallest bit sets that hold all candidates.
macro_rules! on_graph {
    ($notes:expr, $find:expr) => {
        match Digit::all().map(|digit| $notes.cells(digit).len()).sum::<usize>() {
            ..=128 => $find(&Graph::<2>::of($notes)),
            129..=256 => $find(&Graph::<4>::of($notes)),
            _ => $find(&Graph::<12>::of($notes)),
        }
    };
}

/// Cycles and forcing chains.
pub fn simple(notes: &Notes) -> Option<Step> {
    on_graph!(notes, simple::find)
}

/// Nishio, and failing that multiple forcing chains.
pub fn branching(notes: &Notes) -> Option<Step> {
    on_graph!(notes, |graph| nishio(graph).or_else(|| multiple(graph)))
}

/// Dynamic forcing chains.
pub fn dynamic(notes: &Notes) -> Option<Step> {
    on_graph!(notes, dynamic_chains)
}

/// The tenths that a proof of `length` facts adds: one for each of 6, 8, 10, 14, 18, 26… that it exceeds.
fn length_bonus(length: usize) -> usize {
    (0..).take_while(|step| length > 2 + ((4 + step % 2 * 2) << (step / 2))).count()
}

/// The best step so far: the lowest rating, then the shortest proof, then the first found.
#[derive(Default)]
struct Best(Option<(usize, Step)>);

impl Best {
    fn would_take(&self, technique: Technique, length: usize) -> bool {
        let rating: Rating = technique.rating().plus(length_bonus(length));
        self.0.as_ref().is_none_or(|(shortest, step)| (rating, length) < (step.rating, *shortest))
    }

    fn offer(&mut self, technique: Technique, length: usize, step: impl FnOnce() -> Option<Step>) {
        if self.would_take(technique, length)
            && let Some(step) = step()
        {
            self.0 = Some((length, step.with_bonus(length_bonus(length))));
        }
    }

    /// Offers the opposite of the assumption of a trace that makes `absurd` both true and false.
    fn offer_contradiction<const W: usize>(
        &mut self,
        graph: &Graph<W>,
        technique: Technique,
        trace: &Trace<W>,
        absurd: Id,
        length: usize,
    ) {
        self.offer(technique, length, || {
            let branch = trace.branch(graph, &[Fact::on(absurd), Fact::off(absurd)]);
            let proved = Fact { is_true: !trace.start.is_true, ..trace.start };
            proving(
                graph,
                technique,
                proved,
                Pattern::Chain(Argument::Contradiction(graph.candidates[absurd]), vec![branch]),
            )
        });
    }

    /// Traces an assumption dynamically, and offers the contradiction if there is one.
    fn refute<const W: usize>(
        &mut self,
        graph: &Graph<W>,
        technique: Technique,
        start: Fact,
        links: Links,
    ) -> Trace<W> {
        let trace = Trace::of(graph, start, links, true);
        if let Some(absurd) = trace.contradiction {
            self.offer_contradiction(
                graph,
                technique,
                &trace,
                absurd,
                trace.length(Fact::on(absurd)) + trace.length(Fact::off(absurd)),
            );
        }
        trace
    }

    /// Offers each fact that all `traces` share. Between them they cover every case.
    fn offer_shared<const W: usize>(
        &mut self,
        graph: &Graph<W>,
        technique: Technique,
        argument: Argument,
        traces: &[&Trace<W>],
    ) {
        for is_true in [true, false] {
            let shared = traces
                .iter()
                .map(|trace| trace.found[usize::from(is_true)])
                .reduce(|a, b| a & b)
                .unwrap_or(Bits::EMPTY);
            for fact in shared.iter().map(|id| Fact { id, is_true }) {
                self.offer(technique, traces.iter().map(|trace| trace.length(fact)).sum(), || {
                    proving(
                        graph,
                        technique,
                        fact,
                        Pattern::Chain(
                            argument,
                            traces.iter().map(|trace| trace.branch(graph, &[fact])).collect(),
                        ),
                    )
                });
            }
        }
    }

    fn step(self) -> Option<Step> {
        self.0.map(|(_, step)| step)
    }
}

fn proving<const W: usize>(
    graph: &Graph<W>,
    technique: Technique,
    fact: Fact,
    pattern: Pattern,
) -> Option<Step> {
    let candidate = graph.candidates[fact.id];
    if fact.is_true {
        Some(Step::placing(technique, candidate.cell, candidate.digit, pattern))
    } else {
        Step::removing(technique, vec![candidate], || pattern)
    }
}

/// What it means to go through every member of a group.
fn argument_of<const W: usize>(graph: &Graph<W>, group: usize, member: Id) -> Argument {
    let candidate = graph.candidates[member];
    match Graph::<W>::cause(group) {
        super::step::Cause::LastPlace(house) => Argument::Place(candidate.digit, house),
        _ => Argument::Cell(candidate.cell),
    }
}

/// A contradiction that one digit reaches by itself.
fn nishio<const W: usize>(graph: &Graph<W>) -> Option<Step> {
    let (mut best, mut cleared) = (Best::default(), [Bits::EMPTY; 2]);
    for start in graph.ids().flat_map(|id| [Fact::on(id), Fact::off(id)]) {
        // What follows from a harmless assumption is harmless too.
        if !cleared[usize::from(start.is_true)].contains(start.id) {
            let trace = best.refute(graph, Technique::Nishio, start, Links::OneDigit);
            if trace.contradiction.is_none() {
                cleared = [cleared[0] | trace.found[0], cleared[1] | trace.found[1]];
            }
        }
    }
    best.step()
}

/// Static chains from every member of a group that agree.
fn multiple<const W: usize>(graph: &Graph<W>) -> Option<Step> {
    let (mut best, mut reach) = (Best::default(), Reach::of(graph, Links::All));
    while reach.deepen() {}
    let mut traces: Vec<Option<Trace<W>>> = graph.ids().map(|_| None).collect();
    for group in (0..GROUPS).filter(|&group| graph.sizes[group] > 2) {
        let members = graph.members[group];
        let shared = members.iter().map(|id| reach.found[id][0]).reduce(|a, b| a & b)?;
        // Sudoku Explainer passes over a unit whose first place has only two candidates, and the
        // scale is defined by what it does.
        let first = members.first()?;
        if shared != Bits::EMPTY && graph.in_cell(graph.candidates[first].cell).len() > 2 {
            members.iter().for_each(|id| {
                _ = traces[id].get_or_insert_with(|| Trace::of(graph, Fact::on(id), Links::All, false))
            });
            let traces: Vec<&Trace<W>> = members.iter().filter_map(|id| traces[id].as_ref()).collect();
            best.offer_shared(graph, Technique::MultipleChains, argument_of(graph, group, first), &traces);
        }
    }
    best.step()
}

/// Contradictions, and agreement among all cases, by the dynamic search.
fn dynamic_chains<const W: usize>(graph: &Graph<W>) -> Option<Step> {
    const TECHNIQUE: Technique = Technique::DynamicChains;
    let mut best = Best::default();
    let if_true: Vec<Trace<W>> =
        graph.ids().map(|id| best.refute(graph, TECHNIQUE, Fact::on(id), Links::All)).collect();
    for id in graph.ids().filter(|&id| graph.strong(id, Links::All) != Bits::EMPTY) {
        let if_false = best.refute(graph, TECHNIQUE, Fact::off(id), Links::All);
        if graph.in_cell(graph.candidates[id].cell).len() > 2 {
            best.offer_shared(
                graph,
                TECHNIQUE,
                Argument::EitherWay(graph.candidates[id]),
                &[&if_true[id], &if_false],
            );
        }
    }
    for (group, members) in graph.members.iter().enumerate() {
        if let Some(first) = members.first() {
            best.offer_shared(
                graph,
                TECHNIQUE,
                argument_of(graph, group, first),
                &members.iter().map(|id| &if_true[id]).collect::<Vec<_>>(),
            );
        }
    }
    best.step()
}
