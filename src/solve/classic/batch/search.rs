//! The loop that keeps every lane busy.

use super::ledger::Ledger;
use super::nodes::Nodes;
use super::planes::*;
use super::review::{Branch, review};
use super::trail::{Moves, Trail};
use super::transpose::Squares;
use crate::grid::Grid;
use crate::solve::Stopped;
use crate::solve::classic::sets::*;
use fearless_simd::prelude::*;
use std::any::Any;

/// A search drags on when a lane has had no solution for 2¹¹ sweeps, about ten milliseconds.
const AGE_BITS: usize = 12;
/// About a millisecond.
const SWEEPS_BETWEEN_CHECKS: usize = 256;

/// A lane guesses once a sweep removes fewer placements than this. Waiting for none costs a sweep at
/// every node, to save a few guesses. Like the choice of branch, it decides which of several
/// solutions is shown.
const PROGRESS: usize = 11;
const PROGRESS_BITS: usize = PROGRESS.ilog2() as usize + 1;
/// Grids go in and out for all lanes at once, which costs about a third of a sweep.
const EXCHANGES_A_SWEEP: usize = 3;

/// Searches each puzzle until `ledger` has enough solutions or there are no more. `must_stop` is asked
/// now and then, with the first puzzle's count. `memory` keeps the lanes for the next search.
#[inline(always)]
pub fn search<S: Simd>(
    simd: S,
    puzzles: &[&Grid],
    ledger: &mut Ledger<'_>,
    must_stop: &mut dyn FnMut(u64) -> bool,
    memory: &mut Option<Box<dyn Any + Send>>,
) -> Result<(), Stopped> {
    let mut search = match memory.take().and_then(|search| search.downcast().ok()) {
        Some(search) => search,
        None => Box::new(Search::new(simd)),
    };
    // A search that is stopped has lanes in use, so only a finished one is kept.
    search.run(puzzles, ledger, must_stop)?;
    *memory = Some(search);
    Ok(())
}

struct Search<S: Simd> {
    simd: S,
    nodes: Nodes<S>,
    trail: Trail<S>,
    squares: Squares<S>,
    branch: Branch<S>,
    /// The sweeps since a lane's puzzle started or it last found a solution.
    age: Number<S, AGE_BITS>,
    /// The puzzle of each lane that has one.
    owners: [usize; MOST_LANES],
    /// The lanes that have a puzzle.
    live: Plane<S>,
    /// Of those, the ones that must guess, that must go back, and that have every digit placed.
    stalled: Plane<S>,
    failed: Plane<S>,
    decided: Plane<S>,
    /// The lanes that have met no dead end since their puzzle started, or since its last solution.
    lucky: Plane<S>,
}

impl<S: Simd> Search<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        let none = Plane::<S>::splat(simd, 0);
        Self {
            simd,
            nodes: Nodes([[[none; 6]; 9]; 6]),
            trail: Trail::new(),
            squares: Squares::new(simd),
            branch: Branch::none(simd),
            age: Number::zero(simd),
            owners: [0; MOST_LANES],
            live: none,
            stalled: none,
            failed: none,
            decided: none,
            lucky: none,
        }
    }

    #[inline(always)]
    fn run(
        &mut self,
        puzzles: &[&Grid],
        ledger: &mut Ledger<'_>,
        must_stop: &mut dyn FnMut(u64) -> bool,
    ) -> Result<(), Stopped> {
        let (simd, width) = (self.simd, Plane::<S>::LEN * 64);
        let (mut sweeps, mut waited) = (0, 0);
        loop {
            // Grids are exchanged once the lanes that wait for it have lost as much time as it takes.
            let mut fresh = Plane::<S>::splat(simd, 0);
            waited += count::<S>(self.decided | !self.live);
            if waited >= width / EXCHANGES_A_SWEEP || is_empty::<S>(self.live & !self.decided) {
                waited = 0;
                self.record(ledger);
                fresh = self.start(&puzzles[ledger.started()..], ledger);
                if is_empty::<S>(self.live | fresh) {
                    return Ok(());
                }
            }
            let (left, right) = (self.stalled & self.live, self.failed & self.live);
            let mut moves = Moves { left, right, push: left, pop: right, reset: !self.live };
            if ledger.may_share && ledger.started() == puzzles.len() {
                self.share(Pairing::new(sweeps), fresh, &mut moves, ledger);
            }
            if !is_empty::<S>(moves.left | moves.right | fresh) {
                apart!(simd => self.trail.step(simd, &mut self.nodes, &mut self.branch, moves));
            }
            self.load(fresh);
            self.sweep(ledger);
            sweeps += 1;
            if sweeps % SWEEPS_BETWEEN_CHECKS == 0 && must_stop(ledger.counts[0]) {
                return Err(Stopped { found: ledger.counts[0] });
            }
        }
    }

    /// Narrows every node, and sorts the lanes by what became of it.
    #[inline(always)]
    fn sweep(&mut self, ledger: &mut Ledger<'_>) {
        let simd = self.simd;
        let faults = self.nodes.sweep(simd);
        let review = apart!(simd => review(simd, &self.nodes));
        let is_slow = self
            .branch
            .size
            .below(review.branch.size.plus(Number::<S, PROGRESS_BITS>::new(PROGRESS, self.live)));
        // Guesses that keep working suggest a wide-open grid, where deduction finds little.
        let is_slow = is_slow | self.lucky & self.trail.deeper_than(simd, 1);
        self.failed = self.live & (faults | !review.possible);
        self.lucky &= !self.failed;
        self.decided = self.live & !self.failed & !review.open;
        self.stalled = self.live & !self.failed & review.open & is_slow;
        self.branch = review.branch;
        self.end_exhausted();

        self.age = self.age.plus(Number([self.live & !self.decided]));
        let old = std::mem::replace(&mut self.age.0[AGE_BITS - 1], Plane::<S>::splat(simd, 0)) & self.live;
        if !is_empty::<S>(old) {
            let mut abandoned = Vec::new();
            for_each::<S>(old, |lane| abandoned.push(self.owners[lane.index()]));
            abandoned.retain(|&puzzle| ledger.abandons(puzzle));
            self.live = filter::<S>(self.live, |lane| !abandoned.contains(&self.owners[lane.index()]));
        }
    }

    /// Enters the decided nodes that are solutions in the ledger. The others fail in the next sweep.
    #[inline(always)]
    fn record(&mut self, ledger: &mut Ledger<'_>) {
        let simd = self.simd;
        if is_empty::<S>(self.decided) {
            return;
        }
        let solved = self.live & self.decided & apart!(simd => self.squares.spell(simd, &self.nodes));
        if ledger.wants_solutions() {
            self.squares.transpose(simd);
        }
        let done = apart!(simd => filter::<S>(solved, #[inline(always)] |lane| {
            let owner = self.owners[lane.index()];
            ledger.record(owner, #[inline(always)] |grid| self.squares.get(lane, grid));
            ledger.is_done(owner)
        }));
        self.age.set(solved, &Number::zero(simd));
        self.failed |= solved;
        self.lucky |= solved;
        self.live &= !done;
        self.end_exhausted();
        if ledger.has_shared && !is_empty::<S>(done) {
            self.live = filter::<S>(self.live, |lane| !ledger.is_done(self.owners[lane.index()]));
        }
    }

    /// Frees the lanes that have failed with no guess to take back.
    #[inline(always)]
    fn end_exhausted(&mut self) {
        self.live &= !self.failed | self.trail.deeper_than(self.simd, 0);
    }

    /// Gives free lanes the first of the `waiting` puzzles, and returns those lanes.
    #[inline(always)]
    fn start(&mut self, waiting: &[&Grid], ledger: &mut Ledger<'_>) -> Plane<S> {
        let mut waiting = waiting.iter().zip(ledger.started()..);
        let fresh = apart!(self.simd => filter::<S>(!self.live, #[inline(always)] |lane| {
            let Some((puzzle, owner)) = waiting.next() else { return false };
            self.squares.put(lane, puzzle);
            self.owners[lane.index()] = owner;
            true
        }));
        ledger.start(count::<S>(fresh));
        fresh
    }

    /// Makes the `fresh` lanes, which have been reset, the roots of their puzzles.
    #[inline(always)]
    fn load(&mut self, fresh: Plane<S>) {
        if !is_empty::<S>(fresh) {
            self.squares.transpose(self.simd);
            apart!(self.simd => self.squares.load(&mut self.nodes, fresh));
            self.branch.size.set(fresh, &Number::new(usize::MAX, fresh));
            self.age.set(fresh, &Number::zero(self.simd));
            self.live |= fresh;
            self.lucky |= fresh;
        }
    }

    /// Has each free lane whose partner is about to guess take the other side of that guess. It copies
    /// the partner's node and goes right, and the partner goes left with nothing to come back to.
    #[inline(always)]
    fn share(&mut self, pairing: Pairing, fresh: Plane<S>, moves: &mut Moves<S>, ledger: &mut Ledger<'_>) {
        // A lane that has just been freed still has its guesses, until the next step resets it.
        let busy = self.live | fresh | self.trail.deeper_than(self.simd, 0);
        let helpers = pairing.fetch::<S>(moves.push) & !busy;
        if is_empty::<S>(helpers) {
            return;
        }
        for_each::<S>(helpers, |lane| {
            self.owners[lane.index()] = self.owners[pairing.partner::<S>(lane).index()];
        });
        let Branch { band, digit, size } = &mut self.branch;
        let placements = self.nodes.0.as_flattened_mut().as_flattened_mut();
        for planes in [placements, &mut band.0, &mut digit.0, &mut size.0, &mut self.age.0] {
            for plane in planes {
                *plane = pick(helpers, pairing.fetch::<S>(*plane), *plane);
            }
        }
        self.live |= helpers;
        moves.push &= !pairing.partners::<S>(helpers);
        moves.right |= helpers;
        moves.reset &= !helpers;
        ledger.has_shared = true;
    }
}
