//! Chains that never branch: cycles, and assumptions that imply their own opposite.

use super::best::{Best, refutation, with_length};
use super::graph::{Graph, Id, Ids, Links};
use super::reach::Reach;
use super::trace::{Fact, Facts, Memory, Trace};
use crate::grid::CellSet;
use crate::logic::scale::Technique;
use crate::logic::step::{Accept, Argument, Pattern, Step};

pub fn find<const W: usize>(graph: &Graph<W>, accept: Accept<'_>) -> Option<Step> {
    let kinds = [
        (Links::OneDigit, Technique::XCycle, Some(Technique::XChain)),
        (Links::Cells, Technique::YCycle, None),
        (Links::All, Technique::Cycle, Some(Technique::ForcingChain)),
    ];
    let same_digit: Vec<Ids<W>> = graph.ids().map(|id| graph.weak(id, Links::OneDigit)).collect();
    let mut best = Best::default();
    for (links, cycle, chain) in kinds {
        if !best.would_take(cycle, 4) {
            continue;
        }
        let mut reach = Reach::of(graph, links);
        // For each candidate, the others that a cycle may yet be closed with.
        let mut partners = same_digit.clone();
        let mut offered = Ids::<W>::EMPTY;
        // A chain of `depth` true candidates has as many false ones, and one alone proves nothing.
        while best.would_take(cycle, reach.depth * 2 + 2) && reach.deepen() {
            let length = reach.depth * 2;
            let mut proved = Ids::<W>::EMPTY;
            for &(id, next) in &reach.strong {
                let trues = reach.found[next].trues;
                for partner in (trues & partners[id])
                    .iter()
                    .filter(|&partner| partner != next && same_digit[id] & same_digit[partner] != Ids::EMPTY)
                {
                    best.offer(cycle, length, || {
                        close_cycle(graph, cycle, links, &same_digit, id, partner)
                            .filter(|step| accept(&with_length(step.clone(), length)))
                    });
                }
                partners[id] = partners[id] - trues;
                proved |= trues & Ids::from(id);
            }
            let Some(chain) = chain.filter(|&chain| best.would_take(chain, length)) else { continue };
            let refuted = |id: Id| reach.found[id].falses.contains(id);
            let settled: Ids<W> = graph.ids().filter(|&id| refuted(id) || proved.contains(id)).collect();
            for id in (settled - offered).iter() {
                best.offer(chain, length, || {
                    let trace = Trace::of(graph, Fact { id, is_true: refuted(id) }, links, Memory::Static);
                    refutation(graph, chain, &trace, id)
                        .filter(|step| accept(&with_length(step.clone(), length)))
                });
            }
            offered = settled;
        }
    }
    best.step()
}

/// The cycle in which `start` being false makes `end` true, and so `start` false. Either all its
/// true candidates are true or all its false ones are, so what sees one of each goes.
fn close_cycle<const W: usize>(
    graph: &Graph<W>,
    technique: Technique,
    links: Links,
    same_digit: &[Ids<W>],
    start: Id,
    end: Id,
) -> Option<Step> {
    let trace = Trace::of(graph, Fact::off(start), links, Memory::Static);
    let Facts { falses, trues } = trace.grounds(Fact::on(end));
    if falses & trues != Ids::EMPTY {
        return None;
    }
    let cells: CellSet = (falses | trues).iter().map(|id| graph.candidates[id].cell).collect();
    let seen_from = |ids: Ids<W>| ids.iter().fold(Ids::EMPTY, |all, id| all | same_digit[id]);
    let victims = (seen_from(falses) & seen_from(trues)).iter().map(|id| graph.candidates[id]);
    Step::removing(technique, victims.filter(|victim| !cells.contains(victim.cell)).collect(), || {
        let mut branch = trace.branch(graph, &[Fact::on(end)]);
        if let Some(last) = branch.links.last_mut() {
            last.rules_out.push(graph.candidates[start]);
        }
        Pattern::Chain(Argument::Cycle, vec![branch])
    })
}
