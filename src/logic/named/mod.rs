//! The chains that people know by name. They are taught, and count for nothing in a rating.

mod almost_locked;
mod colours;
mod finned;
mod pairs;
mod strings;
mod sue_de_coq;

use super::grounds::Grounds;
use super::scale::Technique::{self, *};
use super::step::{Pattern, Step};
use super::techniques::Finder;
use crate::grid::Candidate;

/// Those that are easiest to see come first.
pub const FINDERS: &[(Technique, Finder)] = &[
    (Skyscraper, |position, accept| strings::two(position, Skyscraper, accept)),
    (TwoStringKite, |position, accept| strings::two(position, TwoStringKite, accept)),
    (RemotePair, colours::remote_pair),
    (EmptyRectangle, strings::empty_rectangle),
    (WWing, pairs::w_wing),
    (FinnedXWing, |position, accept| finned::find(position, 2, accept)),
    (SimpleColouring, colours::simple),
    (FinnedSwordfish, |position, accept| finned::find(position, 3, accept)),
    (WxyzWing, almost_locked::wxyz_wing),
    (XyChain, pairs::xy_chain),
    (SueDeCoq, sue_de_coq::find),
    (AlsXz, almost_locked::xz),
];

/// The step that removes `removed`, if there is anything to remove.
fn step(
    technique: Technique,
    removed: Vec<Candidate>,
    why: impl FnOnce() -> (Grounds, String),
) -> Option<Step> {
    Step::removing(technique, removed, || {
        let (grounds, reason) = why();
        Pattern::Named(Box::new(grounds), reason)
    })
}
