//! Chains: steps that follow from what an assumption implies.
//!
//! Every kind is a question put to one search, [`trace`]. The shortest proof wins, and its length
//! adds to the rating.

mod best;
mod graph;
mod reach;
mod simple;
mod trace;

use super::position::Position;
use super::scale::Technique;
use super::step::{Accept, Argument, Reason, Step};
use crate::grid::Digit;
use best::Best;
use graph::{GROUPS, Graph, Id, Links};
use reach::Reach;
use trace::{Fact, Facts, Memory, Trace};

/// Calls a finder with the smallest bit sets that hold all candidates.
macro_rules! on_graph {
    ($position:expr, $find:expr) => {
        match Digit::classic().map(|digit| $position.cells(digit).len()).sum::<usize>() {
            ..=128 => $find(&Graph::<2>::of($position)),
            129..=256 => $find(&Graph::<4>::of($position)),
            _ => $find(&Graph::<12>::of($position)),
        }
    };
}

/// Cycles and forcing chains.
pub fn simple(position: &Position, accept: Accept<'_>) -> Option<Step> {
    on_graph!(position, |graph| simple::find(graph, accept))
}

/// Nishio, and failing that multiple forcing chains.
pub fn branching(position: &Position) -> Option<Step> {
    on_graph!(position, |graph| nishio(graph).or_else(|| multiple(graph)))
}

/// Dynamic forcing chains.
pub fn dynamic(position: &Position) -> Option<Step> {
    on_graph!(position, dynamic_chains)
}

/// What it means to go through every member of a group.
fn argument_of<const W: usize>(graph: &Graph<W>, group: usize, member: Id) -> Argument {
    let candidate = graph.candidates[member];
    match Graph::<W>::reason(group) {
        Reason::LastPlace(house) => Argument::Place(candidate.digit, house),
        _ => Argument::Cell(candidate.cell),
    }
}

/// A contradiction that one digit reaches by itself.
fn nishio<const W: usize>(graph: &Graph<W>) -> Option<Step> {
    let (mut best, mut cleared) = (Best::default(), Facts::NONE);
    for start in graph.ids().flat_map(|id| [Fact::on(id), Fact::off(id)]) {
        // What follows from a harmless assumption is harmless too.
        if !cleared.contains(start) {
            let trace = best.refute(graph, Technique::Nishio, start, Links::OneDigit);
            if trace.contradiction.is_none() {
                cleared = cleared | trace.found;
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
        let shared = members.iter().map(|id| reach.found[id].falses).reduce(|a, b| a & b)?;
        // Sudoku Explainer passes over a house whose first place has only two candidates, and the
        // scale is defined by what it does.
        let first = members.first()?;
        if !shared.is_empty() && graph.in_cell(graph.candidates[first].cell).len() > 2 {
            for id in members.iter() {
                traces[id].get_or_insert_with(|| Trace::of(graph, Fact::on(id), Links::All, Memory::Static));
            }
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
    for id in graph.ids().filter(|&id| !graph.strong(id, Links::All).is_empty()) {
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
