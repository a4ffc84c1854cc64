//! Backtracking in place, in all lanes at once.
//!
//! A lane's *depth* is the number of guesses that it may have to take back. Each removed placement
//! has a *stamp*: the code of the depth at which it was removed, XOR the code of the present depth.
//! So taking a guess back revives the placements whose stamp is zero. The code is a Gray code, of
//! which one bit flips at each step, so a step changes only one bit of a lane's stamps.
//!
//! ```text
//! depth                                   0    1    2    3    2    1
//! its code                               00   01   11   10   11   01
//! stamp of a placement removed at 1           00   10   11   10   00   going back from here revives it
//! ```

use super::nodes::{Nodes, Table};
use super::planes::{Plane, is_empty};
use super::review::Branch;
use crate::solve::classic::sets::each;
use fearless_simd::prelude::*;

/// A guess decides one of nine digits in one of six bands, so no lane gets deeper than 54.
const MOST_STAMP_BITS: usize = 6;

/// What each lane does next. A lane in none of these stays as it is.
#[derive(Clone, Copy)]
pub struct Moves<S: Simd> {
    /// Give the branch's digit its first placement.
    pub left: Plane<S>,
    /// Rule that placement out.
    pub right: Plane<S>,
    /// Those that go left and will come back.
    pub push: Plane<S>,
    /// Those that take back their last guess, to go right there.
    pub pop: Plane<S>,
    /// Start over on an empty grid.
    pub reset: Plane<S>,
}

/// The guesses at one depth.
struct Level<S: Simd> {
    lanes: Plane<S>,
    branch: Branch<S>,
}

pub struct Trail<S: Simd> {
    /// As many as the deepest lane needs.
    levels: Vec<Level<S>>,
    /// A table for each bit of the stamps. A placement that is not removed has zero.
    stamps: Vec<Table<S>>,
}

impl<S: Simd> Trail<S> {
    pub const fn new() -> Self {
        Self { levels: Vec::new(), stamps: Vec::new() }
    }

    /// The lanes that are deeper than `depth`.
    #[inline(always)]
    pub fn deeper_than(&self, simd: S, depth: usize) -> Plane<S> {
        match self.levels.get(depth) {
            Some(level) => level.lanes,
            None => Plane::<S>::splat(simd, 0),
        }
    }

    /// Makes the `moves`. The lanes that pop get their `branch` back.
    #[inline(always)]
    pub fn step(&mut self, simd: S, nodes: &mut Nodes<S>, branch: &mut Branch<S>, moves: Moves<S>) {
        let flips = self.change_depth(simd, branch, moves);
        let bits = (usize::BITS - self.levels.len().leading_zeros()) as usize;
        while self.stamps.len() < bits {
            self.stamps.push([[[Plane::<S>::splat(simd, 0); 6]; 9]; 6]);
        }
        let stamps = &mut self.stamps[..bits];
        for band in 0..6 {
            let in_band = branch.band.0[band] & (moves.left | moves.right);
            for (digit, placements) in nodes.0[band].iter_mut().enumerate() {
                let mut stay_removed = [!moves.pop; 6];
                for table in stamps.iter() {
                    stay_removed = each!(i in 6 => stay_removed[i] | table[band][digit][i]);
                }
                let alive = each!(i in 6 => placements[i] | !stay_removed[i] | moves.reset);
                for (table, &flip) in stamps.iter_mut().zip(&flips) {
                    table[band][digit] = each!(i in 6 => (table[band][digit][i] ^ flip) & !alive[i]);
                }
                // Left removes the placements after the first one, and right those up to it.
                let mut before_first = in_band & branch.digit.0[digit];
                let goes_left = before_first & moves.left;
                for (placement, alive) in placements.iter_mut().zip(alive) {
                    *placement = alive & !(goes_left ^ before_first);
                    before_first &= !alive;
                }
            }
        }
        while self.levels.last().is_some_and(|level| level.lanes.as_slice().iter().all(|&bits| bits == 0)) {
            self.levels.pop();
        }
    }

    /// Pushes and pops the branches, and returns the lanes in which each bit of the code flips.
    #[inline(always)]
    fn change_depth(
        &mut self,
        simd: S,
        branch: &mut Branch<S>,
        moves: Moves<S>,
    ) -> [Plane<S>; MOST_STAMP_BITS] {
        let none = Plane::<S>::splat(simd, 0);
        let (mut flips, mut pushing, mut depth) = ([none; MOST_STAMP_BITS], moves.push, 0);
        while depth < self.levels.len() || !is_empty::<S>(pushing) {
            if depth == self.levels.len() {
                self.levels.push(Level { lanes: none, branch: *branch });
            }
            let deeper = self.deeper_than(simd, depth + 1);
            let level = &mut self.levels[depth];
            let (entering, leaving) = (pushing & !level.lanes, moves.pop & level.lanes & !deeper);
            if !is_empty::<S>(entering | leaving) {
                level.branch.set(entering, branch);
                branch.set(leaving, &level.branch);
            }
            pushing &= level.lanes;
            level.lanes = (level.lanes ^ (entering | leaving)) & !moves.reset;
            depth += 1;
            flips[depth.trailing_zeros() as usize] |= entering | leaving;
        }
        flips
    }
}
