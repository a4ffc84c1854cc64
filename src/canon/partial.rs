//! An arrangement of the first few rows, which leaves open all that they do not decide.
//!
//! A column that is blank so far is *free*: it can still change places with the other free ones of
//! its stack, and comes before the rest. Stacks that are blank so far are free likewise. So the
//! least way to write the next row is to sort its free columns and stacks. Only digits that have
//! not appeared yet can tie, and then each order is an arrangement of its own.

use super::lines::{Lanes, Lines, sorted};
use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u32x4};

// A cell is sorted as one byte: two bits for the rank of its column, four for its label, and two
// for its place in the stack. A free column has rank 0, and a blank has label 0.
const LABEL: u8 = 0b0011_1100;
const PLACE: u8 = 0b0000_0011;
const LABEL_SHIFT: u32 = 2;
/// The label of a digit that has not appeared yet, which will be higher than all that have.
const NEW: u8 = LABEL;
const RANKS: Lanes = [64, 128, 192, 0, 64, 128, 192, 0, 64, 128, 192, 0, 0, 0, 0, 0];

const IN_PLACE: Lanes = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
/// Brings each column of a stack the next one, going round.
const ROTATED: Lanes = [1, 2, 0, 3, 5, 6, 4, 7, 9, 10, 8, 11, 12, 13, 14, 15];

#[derive(Clone, Copy, Debug)]
pub struct Partial {
    /// The original lane at each place, and its rank.
    columns: Lanes,
    ranks: Lanes,
    /// For each digit, its label.
    labels: Lanes,
    /// How many digits have appeared, and how many stacks are free.
    digits: u8,
    free_stacks: u8,
    /// A bit for each line that is not placed yet, and for those of them in the band that has begun.
    unplaced: u32,
    band: u32,
}

/// The least way that a line can read as the next row.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reading {
    line: usize,
    /// Its sorted cells, and the present place of the first lane of each one's stack.
    cells: Lanes,
    stacks: Lanes,
}

impl Reading {
    /// Keys compare as rows do.
    #[inline(always)]
    pub fn key(&self) -> u128 {
        u128::from_be_bytes(self.cells) & u128::from_be_bytes([LABEL; 16])
    }
}

/// The orders of three sorted things: bit 0 of `ties` says that the first two tie, and bit 1 the last two.
#[inline(always)]
fn orders(ties: u64) -> &'static [[u8; 4]] {
    static ORDERS: [[u8; 4]; 6] =
        [[1, 0, 2, 3], [0, 1, 2, 3], [0, 2, 1, 3], [1, 2, 0, 3], [2, 0, 1, 3], [2, 1, 0, 3]];
    let (start, end) = [(1, 2), (0, 2), (1, 3), (0, 6)][ties as usize & 3];
    &ORDERS[start..end]
}

/// Sorts the three lanes of each stack.
#[inline(always)]
fn sort_stacks<S: Simd>(simd: S, a: u8x16<S>) -> u8x16<S> {
    let rotated = u8x16::load_array(simd, ROTATED);
    let b = a.swizzle_dyn(rotated);
    let c = b.swizzle_dyn(rotated);
    let (low, high) = (a.min(b).min(c), a.max(b).max(c));
    let place = u8x16::load_array(simd, IN_PLACE) & PLACE;
    place.simd_eq(0).select(low, place.simd_eq(1).select(a ^ b ^ c ^ low ^ high, high))
}

/// The order of an arrangement of columns divides 36, so its 35th power undoes it.
#[inline(always)]
fn inverse<S: Simd>(columns: u8x16<S>) -> u8x16<S> {
    let second = columns.swizzle_dyn(columns);
    let mut power = second;
    for _ in 0..4 {
        power = power.swizzle_dyn(power);
    }
    power.swizzle_dyn(second.swizzle_dyn(columns))
}

/// The shuffle that takes these stacks in turn, each with its lanes in its own order.
#[inline(always)]
fn shuffle<S: Simd>(simd: S, stacks: [u8; 4], orders: [[u8; 4]; 3]) -> u8x16<S> {
    let lanes = |at: usize| u32::from_le_bytes(orders[at]) + u32::from(stacks[at]) * 0x0404_0404;
    u32x4::load_array(simd, [lanes(0), lanes(1), lanes(2), 0x0f0e_0d0c]).to_bytes()
}

impl Partial {
    /// No row yet, in the direction of `line`.
    #[inline(always)]
    pub fn start(line: usize) -> Self {
        let mut labels = [NEW; 16];
        labels[0] = 0;
        let unplaced = 0x1ff << (line / 9 * 9);
        Self { columns: IN_PLACE, ranks: [0; 16], labels, digits: 0, free_stacks: 3, unplaced, band: 0 }
    }

    /// As [`Partial::start`], with all columns decided.
    #[inline(always)]
    pub fn with_columns(line: usize, columns: Lanes) -> Self {
        Self { columns, ranks: RANKS, free_stacks: 0, ..Self::start(line) }
    }

    /// A bit for each line that can be the next row.
    #[inline(always)]
    pub fn next_lines(&self) -> u32 {
        if self.band == 0 { self.unplaced } else { self.band }
    }

    #[inline(always)]
    pub fn read<S: Simd>(&self, simd: S, lines: &Lines, line: usize) -> Reading {
        let load = |lanes: Lanes| u8x16::load_array(simd, lanes);
        let labels = load(self.labels).swizzle_dyn(load(lines.values[line]).swizzle_dyn(load(self.columns)));
        let mut cells = sort_stacks(simd, load(self.ranks) | labels | (load(IN_PLACE) & PLACE));
        let mut stacks = load(IN_PLACE);
        if self.free_stacks > 1 {
            // The last stack may have a rank, which keeps it last. Each sorts with its number in its spare lane.
            let [a, b, c, _] = u32x4::from_bytes(cells & !PLACE).to_array().map(u32::swap_bytes);
            let c = if self.free_stacks == 2 { u32::MAX << 8 } else { c };
            let [a, b, c] = sorted([a, b | 1, c | 2]);
            stacks = shuffle(simd, [a as u8, b as u8, c as u8, 3], [[0, 1, 2, 3]; 3]);
            cells = cells.swizzle_dyn(stacks);
        }
        Reading { line, cells: cells.to_array(), stacks: (stacks & !PLACE).to_array() }
    }

    /// Adds each arrangement in which the next row reads so, and returns its digits.
    #[inline(always)]
    pub fn extend<S: Simd>(&self, simd: S, lines: &Lines, reading: &Reading, all: &mut Vec<Self>) -> Lanes {
        let load = |lanes: Lanes| u8x16::load_array(simd, lanes);
        let cells = load(reading.cells);
        let columns = load(self.columns).swizzle_dyn(load(reading.stacks) | (cells & PLACE));
        let (labels, ranked) = (cells & LABEL, cells & !PLACE);
        let is_new = labels.simd_eq(NEW);

        // New digits are numbered in reading order.
        let mut counts = is_new.select(load([1; 16]), load([0; 16]));
        counts += counts.shift_elements_right::<1>(0);
        counts += counts.shift_elements_right::<2>(0);
        counts += counts.shift_elements_right::<4>(0);
        counts += counts.shift_elements_right::<8>(0);
        let row = is_new.select(counts + self.digits, labels >> LABEL_SHIFT);

        let is_decided = ranked.simd_ne(0);
        let unplaced = self.unplaced & !(1 << reading.line);
        let next = Self {
            ranks: is_decided.select(load(RANKS), load([0; 16])).to_array(),
            digits: self.digits + is_new.to_bitmask().count_ones() as u8,
            free_stacks: ((is_decided.to_bitmask() | 1 << 12).trailing_zeros() / 4) as u8,
            unplaced,
            band: unplaced & 0b111 << (reading.line / 3 * 3),
            ..*self
        };
        let new_labels = is_new.select(row << LABEL_SHIFT, load([NEW; 16]));
        let lanes = load(lines.lanes[reading.line]);

        // Blanks that tie stay free, and so need no order.
        let ties = (ranked.simd_eq(ranked.shift_elements_left::<1>(0)) & is_new).to_bitmask();
        let [a, b, c, _] = u32x4::from_bytes(ranked).to_array();
        let stack_ties = u64::from((a == b) & (a != 0) & (self.free_stacks > 1))
            | u64::from((b == c) & (b != 0) & (self.free_stacks > 2)) << 1;
        if ties | stack_ties == 0 {
            all.push(next.arranged(columns, new_labels, lanes));
            return row.to_array();
        }
        for &stacks in orders(stack_ties) {
            for &first in orders(ties) {
                for &second in orders(ties >> 4) {
                    for &third in orders(ties >> 8) {
                        let columns = columns.swizzle_dyn(shuffle(simd, stacks, [first, second, third]));
                        all.push(next.arranged(columns, new_labels, lanes));
                    }
                }
            }
        }
        row.to_array()
    }

    /// With these `columns`, at whose places the digits of a line with these `lanes` get `new_labels`.
    #[inline(always)]
    fn arranged<S: Simd>(self, columns: u8x16<S>, new_labels: u8x16<S>, lanes: u8x16<S>) -> Self {
        let by_digit = new_labels.swizzle_dyn(inverse(columns)).swizzle_dyn(lanes);
        let labels = by_digit.min(u8x16::load_array(columns.simd, self.labels));
        Self { columns: columns.to_array(), labels: labels.to_array(), ..self }
    }
}
