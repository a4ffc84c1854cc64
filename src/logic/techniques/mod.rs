//! The techniques, a file for each family, and the order in which they are tried.

mod aligned;
mod locked;
mod singles;
mod subsets;
mod uniqueness;
mod wings;

use super::chains;
use super::position::Position;
use super::scale::{
    Rating,
    Technique::{self, *},
};
use super::step::Step;

type Finder = fn(&Position) -> Option<Step>;

/// Each finder with the easiest technique that it finds. A finder returns its own easiest step.
const LADDER: [(Technique, Finder); 23] = [
    (LastCell, singles::hidden),
    (DirectPointing, locked::direct),
    (DirectHiddenPair, |position| subsets::direct(position, 2, DirectHiddenPair)),
    (NakedSingle, singles::naked),
    (DirectHiddenTriple, |position| subsets::direct(position, 3, DirectHiddenTriple)),
    (Pointing, locked::removing),
    (NakedPair, |position| subsets::naked(position, 2, NakedPair)),
    (XWing, |position| subsets::fish(position, 2, XWing)),
    (HiddenPair, |position| subsets::hidden(position, 2, HiddenPair)),
    (NakedTriple, |position| subsets::naked(position, 3, NakedTriple)),
    (Swordfish, |position| subsets::fish(position, 3, Swordfish)),
    (HiddenTriple, |position| subsets::hidden(position, 3, HiddenTriple)),
    (XyWing, |position| wings::find(position, 2, XyWing)),
    (XyzWing, |position| wings::find(position, 3, XyzWing)),
    (UniqueRectangle, uniqueness::loops),
    (NakedQuad, |position| subsets::naked(position, 4, NakedQuad)),
    (Jellyfish, |position| subsets::fish(position, 4, Jellyfish)),
    (HiddenQuad, |position| subsets::hidden(position, 4, HiddenQuad)),
    (Bug, uniqueness::grave),
    (AlignedPairExclusion, aligned::find),
    (XCycle, chains::simple),
    (Nishio, chains::branching),
    (DynamicChains, chains::dynamic),
];

/// The easiest step, if one can be had by a technique that starts at or below `ceiling`.
pub fn next_step(position: &Position, ceiling: Rating) -> Option<Step> {
    LADDER
        .iter()
        .take_while(|(technique, _)| technique.rating() <= ceiling)
        .find_map(|(_, find)| find(position))
}
