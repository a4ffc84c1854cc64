//! The first row of a complete grid, which reads 123456789 in all 23,328 ways.
//!
//! The second row decides among them. Each of its labels is the place of that digit in the first
//! row, so it starts with 456 or 457, and the first three columns then fix the order of the rest.

use super::lines::{Lanes, Lines};
use super::partial::Partial;
use crate::grid::Bits;
use fearless_simd::prelude::*;
use fearless_simd::u8x16;

/// For each lane, the other two of its stack: both ways round.
const NEIGHBOURS: [Lanes; 2] = [
    [1, 2, 0, 3, 5, 6, 4, 7, 9, 10, 8, 11, 12, 13, 14, 15],
    [2, 0, 1, 3, 6, 4, 5, 7, 10, 8, 9, 11, 12, 13, 14, 15],
];
const IS_SPARE: Lanes = [0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255, 255, 255, 255, 255];
const STACK: u8 = 0b1100;

/// Adds the arrangements of a first row with which the second starts least, and returns that first row.
#[inline(always)]
pub fn first_rows<S: Simd>(simd: S, lines: &Lines, least: &mut Vec<Partial>) -> Lanes {
    let load = |lanes: Lanes| u8x16::load_array(simd, lanes);
    // For two lines of a band: the lane in which the first has the digit that the second has here.
    let mut aboves = [load([0; 16]); 36];
    let mut starts = [[load([0; 16]); 2]; 36];
    let mut best = load([u8::MAX; 16]);
    for (pair, (above, starts)) in aboves.iter_mut().zip(&mut starts).enumerate() {
        let (first, second) = (pair / 2, pair / 6 * 3 + (pair / 2 + 1 + pair % 2) % 3);
        *above = load(lines.lanes[first]).swizzle_dyn(load(lines.values[second]));
        *starts = [start_of_second_row(simd, *above, 0), start_of_second_row(simd, *above, 1)];
        best = best.min(starts[0]).min(starts[1]);
    }
    let (best, mut row) = (best.reduce_min(), Lanes::default());
    for (pair, (above, starts)) in aboves.iter().zip(&starts).enumerate() {
        let lanes = starts[0].simd_eq(best).to_bitmask() | starts[1].simd_eq(best).to_bitmask() << 16;
        for (way, lane) in lanes.ones().map(|bit| (bit / 16, bit % 16)) {
            let stack = [lane as u8, NEIGHBOURS[way][lane], NEIGHBOURS[1 - way][lane]];
            let start = Partial::with_columns(pair / 2, columns(&above.to_array(), stack));
            row = start.extend(simd, lines, &start.read(simd, lines, pair / 2), least);
        }
    }
    row
}

/// For each lane as the first column, with its neighbours in one `way` after it: a number that
/// orders the first four digits of the second row.
#[inline(always)]
fn start_of_second_row<S: Simd>(simd: S, above: u8x16<S>, way: usize) -> u8x16<S> {
    let load = |lanes: Lanes| u8x16::load_array(simd, lanes);
    let (second, third) = (load(NEIGHBOURS[way]), load(NEIGHBOURS[1 - way]));
    let first = second.swizzle_dyn(third);
    // Above the fourth column is one of the first three, or else one of the last stack.
    let fourth = above.swizzle_dyn(above);
    let mut start = load([3; 16]);
    for (place, column) in [(0, first), (1, second), (2, third)] {
        start = fourth.simd_eq(column).select(load([place; 16]), start);
    }
    let stack = above & STACK;
    let start = stack.simd_eq(stack.swizzle_dyn(third)).select(start, start + 4);
    stack.simd_eq(stack.swizzle_dyn(second)).select(start, load([u8::MAX; 16])) | load(IS_SPARE)
}

/// All columns, if the first stack has these.
#[inline(always)]
fn columns(above: &Lanes, [a, b, c]: [u8; 3]) -> Lanes {
    let above = |lane: u8| above[usize::from(lane & 15)];
    let (d, e) = (above(a), above(b));
    let f = (d & STACK) + 3 - d % 4 - e % 4;
    let last_stack = STACK - (a & STACK) - (d & STACK);
    let (mut last, mut count) = ([0; 4], 0);
    for lane in [c, d, e, f].map(above) {
        last[count % 4] = lane;
        count += usize::from(lane & STACK == last_stack);
    }
    [a, b, c, a | 3, d, e, f, d | 3, last[0], last[1], last[2], last_stack | 3, 12, 13, 14, 15]
}
