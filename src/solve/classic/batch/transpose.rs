//! Turns grids into nodes and back, a vector's worth at a time.
//!
//! Cells travel two to a 16-bit lane. A *tile* is as many lanes of each grid as a vector has, so
//! that it is square; the last tile ends at the last cell and overlaps the one before.

use super::lanes::{Group, OWNER, PATH, TOTAL};
use super::ledger::ROOT;
use crate::grid::Grid;
use crate::solve::classic::rule::*;
use crate::solve::classic::sets::*;
use fearless_simd::prelude::*;

/// The lanes of the widest vector.
pub const MOST_LANES: usize = 32;

/// Runs a block for `$i` from 0 to 5, unrolled so that what a tile does not need is never computed.
macro_rules! six {
    ($i:ident => $block:block) => {
        three!(half => {
            { let $i = half * 2; $block }
            { let $i = half * 2 + 1; $block }
        })
    };
}

/// Transposes the first `LEN` vectors.
#[inline(always)]
fn transpose<S: Simd>(tile: &mut [S::u16s; MOST_LANES]) {
    let half = S::u16s::LEN / 2;
    six!(stage => {
        if 1 << stage < S::u16s::LEN {
            let before = *tile;
            for row in 0..half {
                (tile[row * 2], tile[row * 2 + 1]) = before[row].interleave(before[half + row]);
            }
        }
    });
}

/// A tile's first cell, and the first of its lanes that the tile before it does not cover.
#[inline(always)]
fn extent<S: Simd>(tile: usize) -> Option<(usize, usize)> {
    let (cells, from) = (S::u8s::LEN, tile * S::u8s::LEN);
    let start = from.min(81 - cells);
    if from < 81 { Some((start, (from - start) / 2)) } else { None }
}

/// Makes `group` the roots of up to a vector's worth of puzzles, numbered from `first`.
#[inline(always)]
pub fn load<S: Simd>(simd: S, puzzles: &[&Grid], first: usize, group: &mut Group<S>) {
    const LOW: [u8; 16] = [0, 0, 2, 2, 4, 4, 6, 6, 8, 8, 10, 10, 12, 12, 14, 14];
    const HIGH: [u8; 16] = [1, 1, 3, 3, 5, 5, 7, 7, 9, 9, 11, 11, 13, 13, 15, 15];
    let zero = S::u16s::splat(simd, 0);
    let mut givens = [zero; 81];
    let mut padded = [puzzles[0]; MOST_LANES];
    padded[..puzzles.len()].copy_from_slice(puzzles);
    six!(index => {
        if let Some((start, first_new)) = extent::<S>(index) {
            let mut tile = [zero; MOST_LANES];
            for lane in 0..S::u16s::LEN {
                tile[lane] = S::u8s::from_slice(simd, &padded[lane].0[start..][..S::u8s::LEN]).bitcast();
            }
            transpose::<S>(&mut tile);
            for lane in first_new..S::u16s::LEN {
                givens[start + lane * 2] = sets_of_values(simd, tile[lane], LOW);
                givens[start + lane * 2 + 1] = sets_of_values(simd, tile[lane], HIGH);
            }
        }
    });
    group.words.fill(zero | ALL);
    three!(band => three!(stack => {
        let givens = three!(r => three!(c => givens[(band * 3 + r) * 9 + stack * 3 + c]));
        group.restrict(band, stack, open_triads(simd, givens));
    }));
    group.words[OWNER] = S::u16s::from_fn(
        simd,
        #[inline(always)]
        |lane| lane as u16,
    ) + first as u16;
    group.words[PATH] = zero | ROOT;
    group.words[TOTAL] = !zero;
    group.live = (1 << puzzles.len()) - 1;
}

/// The cells of decided nodes, and the lanes among them that are solutions.
#[inline(always)]
pub fn verify<S: Simd>(simd: S, group: &Group<S>) -> ([S::u16s; 81], u64) {
    let mut sets = [S::u16s::splat(simd, 0); 81];
    let mut solved = group.live;
    three!(band => three!(stack => {
        let cells = cells(group.triads(band, stack));
        solved &= !has_empty_cell(cells).to_bitmask();
        three!(r => three!(c => sets[(band * 3 + r) * 9 + stack * 3 + c] = cells[r][c]))
    }));
    (sets, solved)
}

/// Writes the solution in each lane to the grid of that index.
#[inline(always)]
pub fn spell<S: Simd>(simd: S, cells: &[S::u16s; 81], grids: &mut [Grid; MOST_LANES]) {
    // Last tile first, since its overlap is left for the tile before it to fill.
    six!(index => {
        if let Some((start, first_new)) = extent::<S>(5 - index) {
            let mut tile = [S::u16s::splat(simd, 0); MOST_LANES];
            for lane in first_new..S::u16s::LEN {
                tile[lane] = values_of_sets(cells[start + lane * 2]) | values_of_sets(cells[start + lane * 2 + 1]) << 8;
            }
            transpose::<S>(&mut tile);
            for lane in 0..S::u16s::LEN {
                tile[lane].to_bytes().store_slice(&mut grids[lane].0[start..][..S::u8s::LEN]);
            }
        }
    });
}
