//! The techniques, a file for each family, and the order in which they are tried.

mod aligned;
mod locked;
mod singles;
mod subsets;
mod uniqueness;
mod wings;

use super::chains;
use super::notes::Notes;
use super::scale::{
    Rating,
    Technique::{self, *},
};
use super::step::Step;

type Finder = fn(&Notes) -> Option<Step>;

/// Each finder with the easiest technique that it finds. A finder returns its own easiest step.
const LADDER: [(Technique, Finder); 23] = [
    (LastCell, singles::hidden),
    (DirectPointing, |notes| locked::find(notes, true)),
    (DirectHiddenPair, |notes| subsets::direct(notes, 2, DirectHiddenPair)),
    (NakedSingle, singles::naked),
    (DirectHiddenTriple, |notes| subsets::direct(notes, 3, DirectHiddenTriple)),
    (Pointing, |notes| locked::find(notes, false)),
    (NakedPair, |notes| subsets::naked(notes, 2, NakedPair)),
    (XWing, |notes| subsets::fish(notes, 2, XWing)),
    (HiddenPair, |notes| subsets::hidden(notes, 2, HiddenPair)),
    (NakedTriple, |notes| subsets::naked(notes, 3, NakedTriple)),
    (Swordfish, |notes| subsets::fish(notes, 3, Swordfish)),
    (HiddenTriple, |notes| subsets::hidden(notes, 3, HiddenTriple)),
    (XyWing, |notes| wings::find(notes, 2, XyWing)),
    (XyzWing, |notes| wings::find(notes, 3, XyzWing)),
    (UniqueRectangle, uniqueness::loops),
    (NakedQuad, |notes| subsets::naked(notes, 4, NakedQuad)),
    (Jellyfish, |notes| subsets::fish(notes, 4, Jellyfish)),
    (HiddenQuad, |notes| subsets::hidden(notes, 4, HiddenQuad)),
    (Bug, uniqueness::grave),
    (AlignedPairExclusion, aligned::find),
    (XCycle, chains::simple),
    (Nishio, chains::branching),
    (DynamicChains, chains::dynamic),
];

/// The easiest step, if one can be had by a technique that starts at or below `ceiling`.
pub fn next_step(notes: &Notes, ceiling: Rating) -> Option<Step> {
    LADDER.iter().take_while(|(technique, _)| technique.rating() <= ceiling).find_map(|(_, find)| find(notes))
}
