//! Turns grids into planes and back.
//!
//! Sixteen cells of a grid make a 64-bit word, and that word of 64 lanes is a square of bits.
//! Transposing the square gives four planes for each cell.

use super::nodes::{Nodes, Site, for_boxes};
use super::planes::{Lane, Number, Plane};
use crate::grid::Grid;
use crate::solve::classic::rule::*;
use crate::solve::classic::sets::*;
use fearless_simd::prelude::*;

/// The words that are full. Each has eight cells in the low halves of its bytes, and the next eight
/// in the high halves. One more word has the last cell.
const FULL: usize = 5;
const LOW_HALVES: u64 = 0x0f0f_0f0f_0f0f_0f0f;

/// A grid for each lane, on its way in or out: 64 rows of six squares.
pub struct Squares<S: Simd>([[Plane<S>; 6]; 64]);

impl<S: Simd> Squares<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self([[Plane::<S>::splat(simd, 0); 6]; 64])
    }

    /// Comes before [`Self::transpose`] and [`Self::load`].
    #[inline(always)]
    pub fn put(&mut self, lane: Lane, grid: &Grid) {
        let (row, (eights, _)) = (&mut self.0[lane.bit], grid.0.as_chunks());
        for word in 0..FULL {
            row[word][lane.element] =
                u64::from_le_bytes(eights[word * 2]) | u64::from_le_bytes(eights[word * 2 + 1]) << 4;
        }
        row[FULL][lane.element] = grid.0[80].into();
    }

    /// Comes after [`Self::spell`] and [`Self::transpose`].
    #[inline(always)]
    pub fn get(&self, lane: Lane, grid: &mut Grid) {
        let (row, (eights, _)) = (&self.0[lane.bit], grid.0.as_chunks_mut());
        for (index, eight) in eights.iter_mut().enumerate() {
            *eight = (row[index / 2][lane.element] >> (index % 2 * 4) & LOW_HALVES).to_le_bytes();
        }
        grid.0[80] = row[FULL][lane.element] as u8 & 0x0f;
    }

    #[inline(always)]
    pub fn transpose(&mut self, simd: S) {
        apart!(simd => for square in 0..6 {
            self.swap_blocks::<1>(simd, square);
            self.swap_blocks::<8>(simd, square);
        });
    }

    /// Swaps blocks of `SIZE`, then of twice and four times that, across their diagonals.
    #[inline(always)]
    fn swap_blocks<const SIZE: usize>(&mut self, simd: S, square: usize) {
        for group in 0..8 {
            let first = group * 8 / SIZE;
            let mut rows = each!(i in 8 => self.0[first + i * SIZE][square]);
            three!(stage => {
                let size = (SIZE << stage) as u32;
                let low = Plane::<S>::splat(simd, u64::MAX / ((1 << size) + 1));
                rows = each!(i in 8 => {
                    let other = rows[i ^ 1 << stage];
                    if i >> stage & 1 == 0 { pick(low, rows[i], other << size) } else { pick(low, other >> size, rows[i]) }
                });
            });
            for (i, row) in rows.into_iter().enumerate() {
                self.0[first + i * SIZE][square] = row;
            }
        }
    }

    /// Enters the givens of the `fresh` lanes.
    #[inline(always)]
    pub fn load(&self, nodes: &mut Nodes<S>, fresh: Plane<S>) {
        for_boxes!(site => {
            let givens = three!(r => three!(c => {
                let (word, bit) = place(site, r, c);
                let [one, two, four, eight] = each!(i in 4 => self.0[bit + i][word] & fresh);
                let low = [one & !(two | eight), two & !one, one & two];
                let ([a, b, c], [e, f, g]) = (three!(i => low[i] & !four), three!(i => low[i] & four));
                [a, b, c, four & !(one | two), e, f, g, eight & !one, eight & one]
            }));
            for digit in 0..9 {
                let givens = three!(r => three!(c => givens[r][c][digit]));
                nodes.restrict(site, digit, open_triads(fresh | u64::MAX, givens));
            }
        });
    }

    /// Takes the cells of decided nodes, and returns the lanes with no empty cell.
    #[inline(always)]
    pub fn spell(&mut self, simd: S, nodes: &Nodes<S>) -> Plane<S> {
        let mut filled = Plane::<S>::splat(simd, u64::MAX);
        for_boxes!(site => {
            three!(r => {
                let mut values = [Number::<S, 4>::zero(simd).0; 3];
                three!(third => three!(i => {
                    let cells = cells(nodes.triads(site, third * 3 + i))[r];
                    values = three!(c => {
                        let value = Number::<S, 4>::new(third * 3 + i + 1, cells[c]).0;
                        each!(bit in 4 => values[c][bit] | value[bit])
                    });
                }));
                for (c, value) in values.into_iter().enumerate() {
                    filled &= value[0] | value[1] | value[2] | value[3];
                    let (word, bit) = place(site, r, c);
                    for (i, plane) in value.into_iter().enumerate() {
                        self.0[bit + i][word] = plane;
                    }
                }
            });
        });
        filled
    }
}

/// A cell's word, and its lowest bit there.
#[inline(always)]
fn place(site: Site, row: usize, column: usize) -> (usize, usize) {
    let cell = (site.band * 3 + row) * 9 + site.stack() * 3 + column;
    (cell / 16, cell % 8 * 8 + cell / 8 % 2 * 4)
}
