//! Chains: steps that follow from what an assumption implies.
//!
//! Every family is a question put to one implication search, the [`trace`], and a trace that runs dry
//! can put such a question in turn; see [`inner`]. The shortest proof wins, and its length adds to
//! the rating. Orders and ties are those of Sudoku Explainer, which define its scale.

mod facts;
mod graph;
mod inner;
mod proof;
mod reach;
mod search;
mod show;
mod simple;
mod trace;

pub use proof::Family;

use super::position::Position;
use super::step::{Accept, Step};
use crate::grid::Digit;
use crate::solve::Limit;
use graph::Graph;
use proof::Keep;
use search::Search;
use std::any::Any;
use std::cell::RefCell;
use std::collections::HashMap;
use trace::Trace;

/// Offers the steps of the first of `families` that has any, best first, until `limit` is reached.
pub fn find(
    position: &Position,
    families: &[Family],
    limit: Option<&Limit>,
    accept: Accept<'_>,
) -> Option<Step> {
    // The smallest bit sets that hold all candidates.
    match Digit::classic().map(|digit| position.cells(digit).len()).sum::<usize>() {
        _ if families.is_empty() => None,
        ..=128 => find_in::<2>(position, families, limit, accept),
        129..=256 => find_in::<4>(position, families, limit, accept),
        _ => find_in::<12>(position, families, limit, accept),
    }
}

fn find_in<const W: usize>(
    position: &Position,
    families: &[Family],
    limit: Option<&Limit>,
    accept: Accept<'_>,
) -> Option<Step> {
    // A search takes hundreds of traces, whose memory each thread keeps for every size of set.
    thread_local!(static SPARE: RefCell<HashMap<usize, Box<dyn Any>>> = RefCell::default());
    let kept = SPARE.with_borrow_mut(|spare| spare.remove(&W)).and_then(|spare| spare.downcast().ok());
    let (mut spare, graph): (Box<Vec<Trace<W>>>, _) = (kept.unwrap_or_default(), &Graph::of(position));
    let mut search = Search { position, graph, limit, spare: &mut spare, rounds: HashMap::new() };
    let step = families.iter().find_map(|&family| {
        let best = search.proofs(&graph.whole, family, Keep::Best).pop()?;
        Some(search.step(&graph.whole, family, &best)).filter(&mut *accept).or_else(|| {
            let all = search.proofs(&graph.whole, family, Keep::Each);
            all.iter().map(|proof| search.step(&graph.whole, family, proof)).find(&mut *accept)
        })
    });
    spare.iter_mut().for_each(|trace| trace.inner.clear());
    SPARE.with_borrow_mut(|kept| kept.insert(W, spare));
    step.filter(|_| !limit.is_some_and(Limit::is_reached))
}
