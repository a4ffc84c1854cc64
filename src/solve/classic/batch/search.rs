//! The loop that keeps every lane busy.

use super::lanes::{Group, OWNER, PATH, Pool};
use super::ledger::Ledger;
use super::transpose::{self, MOST_LANES};
use crate::grid::{Bits, Grid};
use crate::solve::classic::sets::apart;
use fearless_simd::prelude::*;
use std::any::Any;

/// Groups of puzzles that start before the pools get a turn. By then most have a first solution,
/// which makes the branches to its right needless as soon as there is a second.
const WAVE: usize = 32;
/// Each part of a wave has its own pool, and lanes draw from the pools in turn. So a branch has time
/// to end its puzzle's search before the next branch of that puzzle is started.
const POOLS: usize = 8;

/// The ledger checks on the search about once a millisecond.
const SWEEPS_BETWEEN_CHECKS: u64 = 2048;

/// Searches up to `MOST_PUZZLES` puzzles, each until `ledger` has enough solutions or there are no more.
/// `memory` keeps the pools from one search to the next; their type depends on the vector level.
pub fn search<S: Simd>(
    simd: S,
    puzzles: &[&Grid],
    ledger: &mut Ledger<'_>,
    memory: &mut Option<Box<dyn Any + Send>>,
) {
    let kept = memory.take().and_then(|pools| pools.downcast().ok());
    let mut search = Search {
        simd,
        puzzles,
        started: 0,
        wave: 0,
        roots: Group::empty(simd),
        lanes: Group::empty(simd),
        decided: Group::empty(simd),
        pools: kept.unwrap_or_else(|| Box::new([const { Pool::new() }; POOLS])),
        turn: 0,
        ledger,
        spelled: [Grid::EMPTY; MOST_LANES],
    };
    simd.vectorize(
        #[inline(always)]
        || search.run(),
    );
    *memory = Some(search.pools);
}

struct Search<'a, 'b, S: Simd> {
    simd: S,
    puzzles: &'a [&'a Grid],
    /// How many puzzles have been made roots.
    started: usize,
    /// How many more groups of roots go before the pools.
    wave: usize,
    roots: Group<S>,
    lanes: Group<S>,
    decided: Group<S>,
    pools: Box<[Pool<S>; POOLS]>,
    /// The pool that is pushed to.
    turn: usize,
    ledger: &'a mut Ledger<'b>,
    spelled: [Grid; MOST_LANES],
}

impl<S: Simd> Search<'_, '_, S> {
    #[inline(always)]
    fn run(&mut self) {
        let simd = self.simd;
        let mut stalled = 0;
        for sweep in 1_u64.. {
            let resumed = self.refill();
            if self.lanes.live == 0 {
                return self.record();
            }
            if sweep.is_multiple_of(SWEEPS_BETWEEN_CHECKS) {
                self.record();
                if self.ledger.check(&self.lanes) {
                    return;
                }
            }
            if stalled | resumed != 0 {
                self.lanes.branch(simd, stalled, resumed);
            }
            let review = self.lanes.sweep(simd);
            self.lanes.live &= !(review.failed | review.decided);
            self.ledger.abandon_deep(&mut self.lanes, review.stalled);
            let mut decided = review.decided;
            while decided != 0 {
                decided ^= self.decided.take(simd, &self.lanes, decided);
                if self.decided.live == Group::<S>::FULL {
                    self.record();
                    self.ledger.drop_needless(simd, &mut self.lanes, true);
                }
            }
            stalled = review.stalled & self.lanes.live;
            self.pools[self.turn].push(simd, &self.lanes, stalled);
        }
    }

    /// Fills the free lanes, and returns those that came from a pool.
    #[inline(always)]
    fn refill(&mut self) -> u64 {
        let (simd, mut resumed, mut empty_pools) = (self.simd, 0, 0);
        if self.wave == 0 && self.roots.live == 0 && self.ledger.has_cutoffs() {
            self.turn = (self.turn + 1) % POOLS;
        }
        while self.lanes.live != Group::<S>::FULL {
            if self.roots.live != 0 {
                self.roots.live ^= self.lanes.take(simd, &self.roots, self.roots.live);
            } else if self.wave > 0 {
                self.start_puzzles();
            } else if let Some(top) = self.pools[self.turn].top() {
                self.ledger.drop_needless(simd, top, false);
                if top.live != 0 {
                    let before = self.lanes.live;
                    top.live ^= self.lanes.take(simd, top, top.live);
                    resumed |= self.lanes.live ^ before;
                }
            } else if empty_pools < POOLS {
                (self.turn, empty_pools) = ((self.turn + 1) % POOLS, empty_pools + 1);
            } else if self.started < self.puzzles.len() {
                self.wave = WAVE;
            } else {
                break;
            }
        }
        resumed
    }

    #[inline(always)]
    fn start_puzzles(&mut self) {
        let waiting = &self.puzzles[self.started..];
        let puzzles = &waiting[..waiting.len().min(S::u16s::LEN)];
        let simd = self.simd;
        apart(
            simd,
            #[inline(always)]
            || transpose::load(simd, puzzles, self.started, &mut self.roots),
        );
        self.started += puzzles.len();
        self.wave -= 1;
        self.turn = self.wave * POOLS / WAVE;
        if self.started == self.puzzles.len() {
            self.wave = 0;
        }
    }

    /// Enters the decided nodes that are solutions in the ledger.
    #[inline(always)]
    fn record(&mut self) {
        let simd = self.simd;
        apart(
            simd,
            #[inline(always)]
            || {
                let (cells, solved) = transpose::verify(simd, &self.decided);
                if self.ledger.wants_solutions() {
                    transpose::spell(simd, &cells, &mut self.spelled);
                }
                for lane in solved.ones() {
                    self.ledger.record(
                        self.decided.words[OWNER][lane],
                        self.decided.words[PATH][lane],
                        &self.spelled[lane],
                    );
                }
                self.decided.live = 0;
            },
        );
    }
}
