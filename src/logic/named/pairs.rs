//! Patterns of cells that have two candidates: W-Wings and XY-Chains.

use super::step;
use super::strings::StrongLink;
use crate::grid::{Candidate, Cell, CellSet, Digit, House, Member};
use crate::logic::grounds::Grounds;
use crate::logic::position::Position;
use crate::logic::scale::Technique;
use crate::logic::step::{Accept, Argument, Branch, Link, Pattern, Reason, Step};
use crate::logic::wording::{any_of, one_holds};

/// A shorter XY-Chain is an XY-Wing or a naked pair.
const FEWEST_CELLS: usize = 4;

/// Two cells with the same two candidates, of which each sees one end of a string of one of them.
pub fn w_wing(position: &Position, accept: Accept<'_>) -> Option<Step> {
    Digit::classic().find_map(|linked| {
        let holders = position.two_digit_cells() & position.cells(linked);
        let links = StrongLink::all(position, linked);
        links.into_iter().filter(|link| link.near < link.far).find_map(|link| {
            let beside = |end: Cell| (holders & CellSet::peers(end)) - link.cells();
            beside(link.near).iter().find_map(|first| {
                let digits = position.digits(first);
                let digit = (digits - linked).only()?;
                let partners = (beside(link.far) & position.cells(digit)) - CellSet::peers(first) - first;
                partners.iter().find_map(|second| {
                    let wings = CellSet::from(first) | second;
                    let why = || {
                        let start = format!("{first} and {second} are each {}.", any_of(digits.iter()));
                        let clash = format!("That keeps {linked} out of {first} or out of {second}.");
                        let grounds = Grounds::new(wings | link.cells(), House::of(first)[0]);
                        let grounds = grounds.with_candidates_of(wings).with_places_of(linked, [link.house]);
                        (
                            grounds,
                            format!(
                                "{start} {} {clash} Then {}",
                                link.sentence(linked),
                                one_holds(wings, digit)
                            ),
                        )
                    };
                    let removed = position.candidates(wings.common_peers(), digit.into());
                    step(Technique::WWing, removed, why).filter(&mut *accept)
                })
            })
        })
    })
}

/// If the first cell is not some digit, each cell settles the next, and the last is that digit.
pub fn xy_chain(position: &Position, accept: Accept<'_>) -> Option<Step> {
    let starts = position.candidates(position.two_digit_cells(), position.digits_in(position.blanks));
    let mut chains: Vec<Vec<Candidate>> =
        starts.into_iter().flat_map(|start| chains_from(position, start)).collect();
    chains.sort_by_key(Vec::len);
    chains.into_iter().find_map(|chain| {
        let (first, last) = (*chain.first()?, *chain.last()?);
        let ends = CellSet::from(first.cell) | last.cell;
        let pattern = || {
            let link = |(index, &candidate): (usize, &Candidate)| {
                let next = chain.get(index + 1).map(|next| Candidate { cell: next.cell, ..candidate });
                Link { candidate, reason: Reason::LastDigit, rules_out: Vec::from_iter(next) }
            };
            let (assumed, links) =
                (Candidate { cell: first.cell, ..last }, chain.iter().enumerate().map(link));
            Pattern::Chain(
                Argument::Ends(last),
                vec![Branch { assumed, is_true: false, links: links.collect(), inner: Vec::new() }],
            )
        };
        let removed = position.candidates(ends.common_peers(), last.digit.into());
        Step::removing(Technique::XyChain, removed, pattern).filter(&mut *accept)
    })
}

/// A cell's digit in a chain.
struct Node {
    truth: Candidate,
    /// The place of the node before it, and all cells from the start on.
    parent: Option<usize>,
    cells: CellSet,
}

/// For each end that removes something, the shortest chain that starts with `start` being false.
fn chains_from(position: &Position, start: Candidate) -> Vec<Vec<Candidate>> {
    let other =
        |cell: Cell, digit: Digit| Some(Candidate { cell, digit: (position.digits(cell) - digit).only()? });
    let two_digit_cells = position.two_digit_cells();
    let targets = position.cells(start.digit) & CellSet::peers(start.cell);
    let first =
        other(start.cell, start.digit).map(|truth| Node { truth, parent: None, cells: start.cell.into() });
    let (mut nodes, mut chains) = (Vec::from_iter(first), Vec::new());
    // For each digit, the cells in which it has been ruled out.
    let mut ruled_out = [CellSet::EMPTY; 9];
    let mut next = 0;
    while let Some(&Node { truth: Candidate { cell, digit }, cells, .. }) = nodes.get(next) {
        let is_end = digit == start.digit && start.cell < cell && cells.len() >= FEWEST_CELLS;
        if is_end && !(targets & CellSet::peers(cell)).is_empty() {
            let path = std::iter::successors(Some(next), |&index| nodes[index].parent);
            let mut chain: Vec<Candidate> = path.map(|index| nodes[index].truth).collect();
            chain.reverse();
            chains.push(chain);
        }
        let reached = (two_digit_cells & position.cells(digit) & CellSet::peers(cell))
            - ruled_out[digit.index()]
            - cells;
        ruled_out[digit.index()] |= reached;
        for truth in reached.iter().filter_map(|cell| other(cell, digit)) {
            nodes.push(Node { truth, parent: Some(next), cells: cells | truth.cell });
        }
        next += 1;
    }
    chains
}
