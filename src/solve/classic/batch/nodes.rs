//! A search node in every lane, stored as the placements that each digit has left in each band.

use super::planes::Plane;
use crate::solve::classic::rule::*;
use crate::solve::classic::sets::*;
use fearless_simd::prelude::*;

/// A plane for each of a digit's six placements, for each digit, for three bands and three stacks.
pub type Table<S> = [[[Plane<S>; 6]; 9]; 6];

/// One of the nine boxes.
#[derive(Clone, Copy)]
pub struct Site {
    pub band: usize,
    pub diagonal: usize,
}

impl Site {
    #[inline(always)]
    pub fn stack(self) -> usize {
        (self.band + self.diagonal) % 3
    }

    /// The two placements that take this line of the box. From one diagonal to the next, the first
    /// three placements go back a line and the other three go on by one.
    #[inline(always)]
    fn through(self, line: usize) -> [usize; 2] {
        [(line + self.diagonal) % 3, 3 + (line + 2 * self.diagonal) % 3]
    }
}

/// Runs a block for each box, along diagonals so that neighbours in time are independent.
macro_rules! for_boxes {
    ($site:ident => $block:block) => {
        three!(diagonal => for band in 0..3 {
            let $site = Site { band, diagonal };
            $block
        })
    };
}
pub(super) use for_boxes;

pub struct Nodes<S: Simd>(pub Table<S>);

impl<S: Simd> Nodes<S> {
    #[inline(always)]
    pub fn triads(&self, site: Site, digit: usize) -> Triads<Plane<S>> {
        let (across, down) = (&self.0[site.band][digit], &self.0[3 + site.stack()][digit]);
        Triads {
            rows: three!(r => across[site.through(r)[0]] | across[site.through(r)[1]]),
            columns: three!(c => down[site.through(c)[0]] | down[site.through(c)[1]]),
        }
    }

    /// Keeps only the placements that go through the `open` triads of a box.
    #[inline(always)]
    pub fn restrict(&mut self, site: Site, digit: usize, open: Triads<Plane<S>>) {
        for line in 0..3 {
            for placement in site.through(line) {
                self.0[site.band][digit][placement] &= open.rows[line];
                self.0[3 + site.stack()][digit][placement] &= open.columns[line];
            }
        }
    }

    /// Narrows every node, and returns the lanes that met a contradiction.
    #[inline(always)]
    pub fn sweep(&mut self, simd: S) -> Plane<S> {
        apart!(simd => self.apply_claims(simd)) | apart!(simd => self.apply_naked(simd))
    }

    #[inline(always)]
    fn apply_claims(&mut self, simd: S) -> Plane<S> {
        let mut faults = Plane::<S>::splat(simd, 0);
        let mut claims = Claims::<_, 9>::new(simd);
        // Sure digits make most of the progress, so they go twice.
        for _ in 0..2 {
            for_boxes!(site => {
                faults |= claims.find(simd, #[inline(always)] |digit| self.triads(site, digit));
                for digit in 0..9 {
                    self.restrict(site, digit, triads_of(claims.cells(digit, self.triads(site, digit))));
                }
            });
        }
        faults
    }

    #[inline(always)]
    fn apply_naked(&mut self, simd: S) -> Plane<S> {
        let mut faults = Plane::<S>::splat(simd, 0);
        let all = Triads { rows: [!faults; 3], columns: [!faults; 3] };
        for_boxes!(site => {
            let naked = Naked::find::<S, 9>(simd, #[inline(always)] |digit| cells(self.triads(site, digit)));
            for digit in 0..9 {
                self.restrict(site, digit, hold(all, naked.held(cells(self.triads(site, digit)))));
            }
            faults |= naked.has_gap;
        });
        faults
    }
}
