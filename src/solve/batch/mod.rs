//! The batch driver: a search node in every vector lane.
//!
//! Each round sweeps all lanes with the box rule. A lane that stalls goes on with one side of a
//! branch and leaves the other in a pool; a lane that fails or is decided takes a new puzzle, or a
//! node from the pool. Nodes move by vector shuffles, never a lane at a time.
//!
//! ```text
//!   grids -> roots -> lanes -> decided -> ledger
//!                     |   ^
//!                     v   |
//!                      pool
//! ```

mod bands;
mod lanes;
mod ledger;
mod transpose;

use crate::Grid;
use crate::grid::ones;
use fearless_simd::prelude::*;
use lanes::{Group, OWNER, PATH, Pool};
pub use ledger::Finding;
use ledger::Ledger;
use transpose::MOST_LANES;

/// The most puzzles in one call, so that a lane can hold a puzzle's number.
pub const MOST_PUZZLES: usize = 1 << 15;

/// Groups of puzzles that start before the pool gets a turn. By then most have a first solution,
/// which makes the branches to its right needless as soon as there is a second.
const WAVE: usize = 8;

/// Searches every puzzle until it has `limit` solutions or no more. Unless `solutions` is empty, it
/// receives the leftmost solution of each.
pub fn search<S: Simd>(simd: S, puzzles: &[&Grid], limit: u64, solutions: &mut [Grid]) -> Vec<Finding> {
    let mut batch = Batch {
        simd,
        puzzles,
        started: 0,
        wave: 0,
        roots: Group::empty(simd),
        lanes: Group::empty(simd),
        decided: Group::empty(simd),
        pool: Pool::new(),
        ledger: Ledger::new(puzzles.len(), limit, solutions),
        spelled: [Grid::EMPTY; MOST_LANES],
    };
    simd.vectorize(
        #[inline(always)]
        || batch.run(),
    );
    batch.ledger.findings
}

struct Batch<'a, S: Simd> {
    simd: S,
    puzzles: &'a [&'a Grid],
    /// How many puzzles have been made roots.
    started: usize,
    /// How many more groups of roots go before the pool.
    wave: usize,
    roots: Group<S>,
    lanes: Group<S>,
    decided: Group<S>,
    pool: Pool<S>,
    ledger: Ledger<'a>,
    spelled: [Grid; MOST_LANES],
}

impl<S: Simd> Batch<'_, S> {
    #[inline(always)]
    fn run(&mut self) {
        let simd = self.simd;
        let mut stalled = 0;
        loop {
            let resumed = self.refill();
            if self.lanes.live == 0 {
                return self.record();
            }
            if stalled | resumed != 0 {
                self.lanes.branch(simd, stalled, resumed);
            }
            let review = self.lanes.sweep(simd);
            stalled = review.stalled;
            self.pool.push(simd, &self.lanes, stalled);
            let mut decided = review.decided;
            while decided != 0 {
                decided ^= self.decided.take(simd, &self.lanes, decided);
                if self.decided.live == Group::<S>::FULL {
                    self.record();
                }
            }
            self.lanes.live &= !(review.failed | review.decided);
        }
    }

    /// Fills the free lanes, and returns those that came from the pool.
    #[inline(always)]
    fn refill(&mut self) -> u64 {
        let (simd, mut resumed) = (self.simd, 0);
        while self.lanes.live != Group::<S>::FULL {
            let more_puzzles = self.started < self.puzzles.len();
            if self.roots.live != 0 {
                self.roots.live ^= self.lanes.take(simd, &self.roots, self.roots.live);
            } else if self.wave > 0 && more_puzzles {
                self.start_puzzles();
            } else if let Some(top) = self.pool.top() {
                if self.ledger.has_cutoffs {
                    let cutoffs = S::u16s::from_fn(
                        simd,
                        #[inline(always)]
                        |lane| self.ledger.cutoff(top.words[OWNER][lane]),
                    );
                    top.live &= top.words[PATH].simd_le(cutoffs).to_bitmask();
                }
                let before = self.lanes.live;
                top.live ^= self.lanes.take(simd, top, top.live);
                resumed |= self.lanes.live ^ before;
            } else if more_puzzles {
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
                for lane in ones(solved) {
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

/// Runs vector code as a function of its own, which keeps it out of the hot loop's registers.
#[inline(never)]
fn apart<S: Simd>(simd: S, code: impl FnOnce()) {
    simd.vectorize(code);
}
