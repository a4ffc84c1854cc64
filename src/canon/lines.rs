//! A grid as 18 lines in vectors: its rows, and then its columns as the rows of the transposed grid.

use crate::grid::Grid;
use fearless_simd::prelude::*;
use fearless_simd::u8x16;

/// A line has four lanes for each stack, of which the last is spare, and then four spare ones.
pub type Lanes = [u8; 16];

/// The lane of each column.
pub const LANES: [usize; 9] = [0, 1, 2, 4, 5, 6, 8, 9, 10];
pub const SPARE_LANE: u8 = 15;

pub struct Lines {
    pub values: [Lanes; 18],
    /// For each digit, the lane that has it, or the spare one. That of a blank means nothing.
    pub lanes: [Lanes; 18],
    /// The clues in each stack of a line, sorted, as one number.
    patterns: [u16; 18],
    /// A bit for each line that has no clue.
    empty: u32,
}

impl Lines {
    /// The lines of `grid`, unless it has a clash.
    #[inline(always)]
    pub fn of<S: Simd>(simd: S, grid: &Grid) -> Option<Self> {
        let mut lines =
            Self { values: [[0; 16]; 18], lanes: [[SPARE_LANE; 16]; 18], patterns: [0; 18], empty: 0 };
        // For each box, column and row, a bit for each value that it has.
        let mut houses = [[0_u32; 9]; 3];
        for (row, values) in grid.0.as_chunks::<9>().0.iter().enumerate() {
            let bits = values.map(|value| 1 << (value & 15));
            for (column, &value) in values.iter().enumerate() {
                lines.values[row][LANES[column]] = value;
                lines.values[9 + column][LANES[row]] = value;
                lines.lanes[row][usize::from(value & 15)] = LANES[column] as u8;
                lines.lanes[9 + column][usize::from(value & 15)] = LANES[row] as u8;
                houses[1][column] |= bits[column];
            }
            for (stack, &[a, b, c]) in bits.as_chunks::<3>().0.iter().enumerate() {
                houses[0][row / 3 * 3 + stack] |= a | b | c;
                houses[2][row] |= a | b | c;
            }
        }
        for line in 0..18 {
            let clues = u8x16::load_array(simd, lines.values[line]).simd_ne(0).to_bitmask();
            let [a, b, c] = sorted([0, 4, 8].map(|lane| (clues >> lane & 7).count_ones()));
            lines.patterns[line] = (a << 4 | b << 2 | c) as u16;
            lines.empty |= u32::from(clues == 0) << line;
        }
        let distinct: u32 = houses.as_flattened().iter().map(|values| (values >> 1).count_ones()).sum();
        (distinct as usize == 3 * grid.clues()).then_some(lines)
    }

    /// A bit for each line that can be the first row.
    #[inline(always)]
    pub fn sparsest(&self) -> u32 {
        let least = self.patterns.into_iter().fold(u16::MAX, u16::min);
        (0..18).fold(0, |lines, line| lines | u32::from(self.patterns[line] == least) << line)
    }

    /// Of the empty lines of a band, one stands for all.
    #[inline(always)]
    pub fn without_twins(&self, lines: u32) -> u32 {
        const SECONDS: u32 = 0o222_222;
        const THIRDS: u32 = 0o444_444;
        let twins = lines & self.empty;
        lines & !(self.empty & ((twins << 1 & (SECONDS | THIRDS)) | (twins << 2 & THIRDS)))
    }
}

#[inline(always)]
pub fn sorted([a, b, c]: [u32; 3]) -> [u32; 3] {
    let (low, high) = (a.min(b), a.max(b));
    [low.min(c), high.min(low.max(c)), high.max(c)]
}
