//! The techniques of the scale, a file for each family, and the order in which all are tried.

mod aligned;
mod locked;
pub mod singles;
pub mod subsets;
mod uniqueness;
mod wings;

use super::chains::{self, Family};
use super::named;
use super::position::Position;
use super::scale::{
    Rating,
    Technique::{self, *},
};
use super::step::{Accept, Step};
use crate::solve::Limit;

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
    (AlignedPairExclusion, aligned::pair),
];

const SIMPLE_CHAINS: &[(Technique, Finder)] =
    &[(XCycle, |position, accept| chains::find(position, &[Family::Simple], None, accept))];

const TRIPLETS: &[(Technique, Finder)] = &[(AlignedTripletExclusion, aligned::triplet)];

const BRANCHING_CHAINS: [Family; 8] = [
    Family::Nishio,
    Family::Multiple,
    Family::Dynamic(0),
    Family::Dynamic(1),
    Family::Dynamic(2),
    Family::Dynamic(3),
    Family::Dynamic(4),
    Family::Dynamic(5),
];

/// The step that counts for a rating, unless it is sure to rate above `cap`.
pub fn rated_step(position: &Position, cap: Rating, limit: Option<&Limit>) -> Option<Step> {
    // A proof with steps inside it is never so short that it gains nothing.
    let least = |family: &Family| family.rating().plus(matches!(family, Family::Dynamic(1..)).into());
    first_step(position, &[], |technique| technique.rating() <= cap, |family| least(family) <= cap, limit)
}

/// The step to teach: as [`rated_step`], but with the named patterns before the chains, and no
/// finder that comes after `last`.
pub fn taught_step(position: &Position, last: Technique, limit: Option<&Limit>) -> Option<Step> {
    first_step(
        position,
        named::FINDERS,
        |technique| technique <= last,
        |family| family.technique() <= last,
        limit,
    )
}

/// Goes up the ladder for as long as its finders and families of chains are allowed.
fn first_step(
    position: &Position,
    named: &[(Technique, Finder)],
    allows_finder: impl Fn(Technique) -> bool,
    allows_family: impl Fn(&Family) -> bool,
    limit: Option<&Limit>,
) -> Option<Step> {
    let ladder = [PATTERNS, named, SIMPLE_CHAINS, TRIPLETS].into_iter().flatten();
    let mut ladder = ladder.take_while(|&&(technique, _)| allows_finder(technique));
    ladder.find_map(|(_, find)| find(position, &mut |_| true)).or_else(|| {
        let count = BRANCHING_CHAINS.into_iter().take_while(allows_family).count();
        chains::find(position, &BRANCHING_CHAINS[..count], limit, &mut |_| true)
    })
}

/// All steps of the first pattern that has any, among those that a chain may have inside it.
pub fn inner_steps(position: &Position) -> Vec<Step> {
    let mut steps = Vec::new();
    let finder_of = |technique: Technique| PATTERNS.iter().find(|&&(own, _)| own == technique);
    for (_, find) in [Pointing, HiddenPair, NakedPair, XWing].into_iter().filter_map(finder_of) {
        find(position, &mut |step| {
            steps.push(step.clone());
            false
        });
        if !steps.is_empty() {
            break;
        }
    }
    steps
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
