//! Deduction and branching for a group of nodes, each stored as the placements of its six bands.

use super::lanes::{CHOICE, Group, PATH, TOTAL};
use crate::solve::classic::rule::*;
use crate::solve::classic::sets::*;
use fearless_simd::prelude::*;

/// The six placements of a digit in a band: the line that it takes in each of the three boxes.
const PLACEMENTS: [[usize; 3]; 6] = [[0, 1, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0], [0, 2, 1], [1, 0, 2]];
/// `THROUGH[box][line]`: the two placements that use this triad.
const THROUGH: [[[usize; 2]; 3]; 3] =
    [[[0, 4], [1, 5], [2, 3]], [[2, 5], [0, 3], [1, 4]], [[1, 3], [2, 4], [0, 5]]];
/// The placements of a decided node: one for each of nine digits in six bands.
const DECIDED: u16 = 54;
/// A node branches once a sweep removes no more placements than this. Waiting for none costs a
/// sweep at every node, to save a few guesses.
const STALLED: u16 = 10;

/// What a sweep left in each lane, as lane masks. The other lanes need another sweep.
pub struct Review {
    pub failed: u64,
    /// Every digit has its cells, though two may share one.
    pub decided: u64,
    /// These have their branch in [`CHOICE`].
    pub stalled: u64,
}

impl<S: Simd> Group<S> {
    #[inline(always)]
    pub fn triads(&self, band: usize, stack: usize) -> Triads<S::u16s> {
        let (across, down) = (&self.words[band * 6..], &self.words[18 + stack * 6..]);
        Triads {
            rows: three!(r => across[THROUGH[stack][r][0]] | across[THROUGH[stack][r][1]]),
            columns: three!(c => down[THROUGH[band][c][0]] | down[THROUGH[band][c][1]]),
        }
    }

    /// Keeps only the placements that go through the `open` triads of a box.
    #[inline(always)]
    pub fn restrict(&mut self, band: usize, stack: usize, open: Triads<S::u16s>) {
        for (placement, lines) in PLACEMENTS.iter().enumerate() {
            self.words[band * 6 + placement] &= open.rows[lines[stack]];
            self.words[18 + stack * 6 + placement] &= open.columns[lines[band]];
        }
    }

    /// Skims all nine boxes, along diagonals so that neighbours in time are independent.
    #[inline(always)]
    fn skim(&mut self, simd: S) {
        three!(diagonal => three!(band => inline_if_optimised(simd, #[inline(always)] || {
            let stack = (band + diagonal) % 3;
            self.restrict(band, stack, skim_box(simd, self.triads(band, stack)));
        })));
    }

    /// Skims and then revises all nine boxes.
    #[inline(always)]
    pub fn sweep(&mut self, simd: S) -> Review {
        self.skim(simd);
        let mut faults = S::u16s::splat(simd, 0);
        three!(diagonal => three!(band => inline_if_optimised(simd, #[inline(always)] || {
            let stack = (band + diagonal) % 3;
            let (open, contradiction) = revise_box::<false, S, _>(simd, self.triads(band, stack));
            self.restrict(band, stack, open);
            faults |= contradiction;
        })));
        self.review(simd, faults)
    }

    /// Picks for each node the undecided band with the fewest placements, and a digit that has two.
    #[inline(always)]
    fn review(&mut self, simd: S, mut faults: S::u16s) -> Review {
        let zero = S::u16s::splat(simd, 0);
        let tallies = [three!(band => self.tally(band)), three!(stack => self.tally(3 + stack))];
        let (mut total, mut best, mut digits) = (zero, !zero, zero);
        for (direction, bands) in tallies.iter().enumerate() {
            let crossing = majority(three!(i => tallies[1 - direction][i].open));
            for (index, band) in bands.iter().enumerate() {
                // A decided band has nine placements, and wraps round to the worst rank.
                let spare = (band.count - 10) & 0xff;
                let branch = best_branch(spare, band.open, band.pairs, crossing);
                let rank = branch.cost << 3 | (direction * 3 + index) as u16;
                digits = rank.simd_lt(best).select(branch.digits, digits);
                best = best.min(rank);
                total += band.count;
                faults |= band.possible ^ ALL;
            }
        }
        let lost = self.words[TOTAL] - total;
        self.words[TOTAL] = total;
        self.words[CHOICE] = lowest(digits) | best << 13;

        let failed = faults.simd_ne(0).to_bitmask() & self.live;
        let decided = total.simd_eq(DECIDED).to_bitmask() & self.live & !failed;
        let stalled = lost.simd_le(STALLED).to_bitmask() & self.live & !failed & !decided;
        Review { failed, decided, stalled }
    }

    #[inline(always)]
    fn tally(&self, band: usize) -> Tally<S::u16s> {
        tally([three!(i => self.words[band * 6 + i]), three!(i => self.words[band * 6 + 3 + i])])
    }

    /// Takes the chosen branch: the `left` lanes give the digit its first placement, and the
    /// `right` lanes rule that placement out.
    #[inline(always)]
    pub fn branch(&mut self, simd: S, left: u64, right: u64) {
        let zero = S::u16s::splat(simd, 0);
        let (left, either) =
            (S::mask16s::from_bitmask(simd, left), S::mask16s::from_bitmask(simd, left | right));
        let (digit, chosen_band) = (either.select(self.words[CHOICE] & ALL, zero), self.words[CHOICE] >> 13);
        for (band, placements) in self.words.chunks_exact_mut(6).enumerate() {
            let mut sought = chosen_band.simd_eq(band as u16).select(digit, zero);
            let cleared = left.select(sought, zero);
            for placement in placements {
                let before = *placement;
                *placement = before & !cleared ^ before & sought;
                sought &= !before;
            }
        }
        let path = self.words[PATH];
        let step = either.select(lowest(path) >> 1, zero);
        self.words[PATH] = left.select(path - step, path + step);
    }
}
