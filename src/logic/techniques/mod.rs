//! The techniques of the scale, a file for each family, and the order in which all are tried.

mod aligned;
mod locked;
pub mod singles;
pub mod subsets;
mod uniqueness;
mod wings;

use super::position::Position;
use super::scale::{
    Rating,
    Technique::{self, *},
};
use super::step::{Accept, Step};
use super::{chains, named};

/// Offers its steps, easiest first, and returns the first that is accepted.
pub type Finder = fn(&Position, Accept<'_>) -> Option<Step>;

/// Each finder with the easiest technique that it finds.
const PATTERNS: &[(Technique, Finder)] = &[
    (LastCell, singles::hidden),
    (DirectPointing, locked::direct),
    (DirectHiddenPair, |position, accept| subsets::direct(position, 2, DirectHiddenPair, accept)),
    (NakedSingle, singles::naked),
    (DirectHiddenTriple, |position, accept| subsets::direct(position, 3, DirectHiddenTriple, accept)),
    (Pointing, locked::removing),
    (NakedPair, |position, accept| subsets::naked(position, 2, NakedPair, accept)),
    (XWing, |position, accept| subsets::fish(position, 2, XWing, accept)),
    (HiddenPair, |position, accept| subsets::hidden(position, 2, HiddenPair, accept)),
    (NakedTriple, |position, accept| subsets::naked(position, 3, NakedTriple, accept)),
    (Swordfish, |position, accept| subsets::fish(position, 3, Swordfish, accept)),
    (HiddenTriple, |position, accept| subsets::hidden(position, 3, HiddenTriple, accept)),
    (XyWing, |position, accept| wings::find(position, 2, XyWing, accept)),
    (XyzWing, |position, accept| wings::find(position, 3, XyzWing, accept)),
    (UniqueRectangle, uniqueness::loops),
    (NakedQuad, |position, accept| subsets::naked(position, 4, NakedQuad, accept)),
    (Jellyfish, |position, accept| subsets::fish(position, 4, Jellyfish, accept)),
    (HiddenQuad, |position, accept| subsets::hidden(position, 4, HiddenQuad, accept)),
    (Bug, uniqueness::grave),
    (AlignedPairExclusion, aligned::find),
];

const SIMPLE_CHAINS: &[(Technique, Finder)] = &[(XCycle, chains::simple)];

const BRANCHING_CHAINS: &[(Technique, Finder)] = &[
    (Nishio, |position, _| chains::branching(position)),
    (DynamicChains, |position, _| chains::dynamic(position)),
];

/// The step that counts for a rating, if one can be had by a technique that starts at or below `ceiling`.
pub fn rated_step(position: &Position, ceiling: Rating) -> Option<Step> {
    let ladder = [PATTERNS, SIMPLE_CHAINS, BRANCHING_CHAINS].into_iter().flatten();
    ladder
        .take_while(|(technique, _)| technique.rating() <= ceiling)
        .find_map(|(_, find)| find(position, &mut |_| true))
}

/// The step to teach: as [`rated_step`], but with the named patterns before the chains, and no
/// finder that comes after `last`.
pub fn taught_step(position: &Position, last: Technique) -> Option<Step> {
    let ladder = [PATTERNS, named::FINDERS, SIMPLE_CHAINS, BRANCHING_CHAINS];
    ladder
        .into_iter()
        .flatten()
        .take_while(|&&(technique, _)| technique <= last)
        .find_map(|(_, find)| find(position, &mut |_| true))
}

/// Every step up to the simple chains. A digit is placed only once, a technique makes the same
/// removals only once, and a chain has to remove something new.
pub fn all_steps(position: &Position) -> Vec<Step> {
    let mut steps: Vec<Step> = Vec::new();
    for (first, find) in [PATTERNS, named::FINDERS, SIMPLE_CHAINS].into_iter().flatten() {
        find(position, &mut |step| {
            let is_removed = |removed| steps.iter().any(|known| known.removed.contains(removed));
            let is_known = match step.placed {
                Some(_) => steps.iter().any(|known| known.placed == step.placed),
                None if *first == XCycle => step.removed.iter().all(is_removed),
                None => steps
                    .iter()
                    .any(|known| known.technique == step.technique && known.removed == step.removed),
            };
            if !is_known {
                steps.push(step.clone());
            }
            false
        });
    }
    steps
}
