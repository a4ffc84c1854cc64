//! What has been found for each puzzle, and which of its open branches still matter.
//!
//! Lanes explore one puzzle's branches in an order that depends on the vector width and on the other
//! puzzles. For a result that does not, the solution kept is the leftmost in the search tree. A
//! node's *path* orders it: as in a binary search tree, the root is the middle of the `u16` range,
//! and a child lies half its parent's lowest bit to one side.

use super::lanes::{Group, OWNER, PATH};
use crate::grid::{Bits, Grid};
use crate::solve::Outcome;
use crate::solve::classic::sets::drop_lowest;
use fearless_simd::prelude::*;

/// The most puzzles in one search.
pub const MOST_PUZZLES: usize = 8192;
/// The path of a root.
pub const ROOT: u16 = 0x8000;

/// A count that drags on with fewer solutions than this is abandoned.
pub const FEW: u64 = 1000;

pub struct Ledger<'a> {
    /// How many solutions of a puzzle are enough.
    most: u64,
    /// Is told now and then how many solutions the first puzzle has, and says whether to stop.
    pub watcher: Option<&'a mut dyn FnMut(u64) -> bool>,
    pub has_stopped: bool,
    /// Whether no count is abandoned.
    pub is_patient: bool,
    /// The puzzles that were being counted at the last check.
    running: Vec<usize>,
    /// The solutions seen for each puzzle, which can be more than enough.
    pub counts: Vec<u64>,
    /// The path of each puzzle's leftmost solution or abandoned node.
    leftmost: Vec<u16>,
    /// Each puzzle's outcome so far. Empty if only counts are wanted.
    outcomes: &'a mut [Outcome],
    /// For each puzzle, the greatest path that still matters.
    cutoffs: [u16; MOST_PUZZLES],
    /// The puzzles that had a node abandoned.
    abandoned: Vec<usize>,
    /// How many more groups are checked against the cutoffs, which takes a tenth of a sweep. A node
    /// that slips through wastes time and does no harm.
    checks: u64,
}

impl<'a> Ledger<'a> {
    /// `outcomes` start as unsolvable.
    pub fn new(puzzles: usize, most: u64, outcomes: &'a mut [Outcome]) -> Self {
        let leftmost = vec![if outcomes.is_empty() { 1 } else { u16::MAX }; puzzles];
        Self {
            most,
            watcher: None,
            has_stopped: false,
            is_patient: !outcomes.is_empty(),
            running: Vec::new(),
            counts: vec![0; puzzles],
            leftmost,
            outcomes,
            cutoffs: [u16::MAX; MOST_PUZZLES],
            abandoned: Vec::new(),
            checks: 0,
        }
    }

    pub fn wants_solutions(&self) -> bool {
        !self.outcomes.is_empty()
    }

    /// Abandons the counts that drag on, and says whether the search must stop.
    #[cold]
    pub fn check<S: Simd>(&mut self, lanes: &Group<S>) -> bool {
        let running = lanes.live.ones().map(|lane| usize::from(lanes.words[OWNER][lane])).collect();
        for owner in std::mem::replace(&mut self.running, running) {
            if !self.is_patient && self.running.contains(&owner) && self.counts[owner] < FEW.min(self.most) {
                self.cut_off(owner, u64::MAX);
                self.abandoned.push(owner);
            }
        }
        self.has_stopped = self.watcher.as_mut().is_some_and(|must_stop| must_stop(self.counts[0]));
        self.has_stopped
    }

    pub fn has_cutoffs(&self) -> bool {
        self.checks > 0
    }

    /// Frees the lanes whose nodes can no longer change a result. A node that `is_running` stands
    /// for its whole subtree, and a waiting one for the right half of it.
    #[inline(always)]
    pub fn drop_needless<S: Simd>(&mut self, simd: S, group: &mut Group<S>, is_running: bool) {
        if self.has_cutoffs() {
            self.checks -= 1;
            let (owners, paths) = (&group.words[OWNER], group.words[PATH]);
            let cutoffs = S::u16s::from_fn(
                simd,
                #[inline(always)]
                |lane| self.cutoffs[usize::from(owners[lane]) % MOST_PUZZLES],
            );
            group.live &=
                if is_running { drop_lowest(paths) + 1 } else { paths }.simd_le(cutoffs).to_bitmask();
        }
    }

    #[inline(always)]
    pub fn record(&mut self, owner: u16, path: u16, solution: &Grid) {
        let owner = usize::from(owner);
        let (count, leftmost) = (&mut self.counts[owner], &mut self.leftmost[owner]);
        *count += 1;
        if let Some(outcome) = self.outcomes.get_mut(owner) {
            if path <= *leftmost {
                *leftmost = path;
                match *count {
                    1 => *outcome = Outcome::Unique(*solution),
                    _ => *outcome = Outcome::Multiple(*solution),
                }
            } else if let Outcome::Unique(first) = outcome {
                *outcome = Outcome::Multiple(*first);
            }
        }
        if *count >= self.most {
            self.cut_off(owner, u64::MAX);
        }
    }

    /// Gives up on the `stalled` nodes whose children would have no path of their own, if solutions
    /// are wanted. That also bounds the search, which a sparse grid could otherwise drag out.
    #[inline(always)]
    pub fn abandon_deep<S: Simd>(&mut self, group: &mut Group<S>, stalled: u64) {
        if self.wants_solutions() {
            let deep = (group.words[PATH] & 1).simd_eq(1).to_bitmask() & stalled;
            for lane in deep.ones() {
                let (owner, path) = (usize::from(group.words[OWNER][lane]), group.words[PATH][lane]);
                if path < self.leftmost[owner] {
                    (self.leftmost[owner], self.outcomes[owner]) = (path, Outcome::Unsolvable);
                }
                self.cut_off(owner, 64);
                self.abandoned.push(owner);
            }
            group.live ^= deep;
        }
    }

    fn cut_off(&mut self, owner: usize, checks: u64) {
        self.cutoffs[owner] = self.leftmost[owner] - 1;
        self.checks = self.checks.max(checks);
    }

    /// The puzzles that had a node abandoned.
    pub fn take_abandoned(&mut self) -> Vec<usize> {
        self.abandoned.sort_unstable();
        self.abandoned.dedup();
        std::mem::take(&mut self.abandoned)
    }

    /// Has `solve` finish the puzzles that had a node abandoned. A solution to the left of every
    /// such node stays the one that is shown, since other lanes might not have come to those nodes.
    pub fn finish(mut self, mut solve: impl FnMut(usize) -> Outcome) {
        for owner in self.take_abandoned() {
            self.outcomes[owner] = match self.outcomes[owner] {
                Outcome::Multiple(leftmost) => Outcome::Multiple(leftmost),
                Outcome::Unique(leftmost) => solve(owner).map(|_| leftmost),
                Outcome::Unsolvable => solve(owner),
            };
        }
    }
}
