//! The recursive driver: one puzzle, with its nine boxes side by side in vector lanes.
//!
//! ```text
//!   lane   0  1  2  3     4  5  6  7     8  9 10 11    12 13 14 15
//!   box    1  2  3 (1)    4  5  6 (4)    7  8  9 (7)   (1  2  3  1)
//! ```
//!
//! Lanes in brackets always repeat another, so no test needs to mask them out. With AVX-512 the two
//! sides of a branch are narrowed together, in the two halves of a vector.

use super::rule::*;
use super::sets::*;
use crate::grid::Grid;
use fearless_simd::{prelude::*, u16x16, u16x32, u64x4};
use std::ops::ControlFlow;

/// A state of the search.
type Node<S> = Triads<u16x16<S>>;

/// Calls `visit` with each solution until it breaks or `budget` guesses are made, and returns their number.
#[inline(always)]
pub fn search<S: Simd>(
    simd: S,
    puzzle: &Grid,
    budget: u64,
    visit: &mut dyn FnMut(&Grid) -> ControlFlow<()>,
) -> u64 {
    let mut search = Search { visit, budget, guesses: 0, dead_ends: 0 };
    let (root, failed) = narrow(simd, load(simd, puzzle), u32::MAX);
    if failed == 0 {
        let _ = search.descend(simd, &root);
    }
    search.guesses
}

/// Rounds of the rules after a guess. More would cost more than the guesses that they save.
const ROUNDS: u32 = 3;

struct Search<'a> {
    visit: &'a mut dyn FnMut(&Grid) -> ControlFlow<()>,
    budget: u64,
    guesses: u64,
    dead_ends: u64,
}

/// What lies below a node.
enum Below<S: Simd> {
    Solution(Grid),
    Nothing,
    /// The two sides of a branch, and whether each may hold a solution.
    Sides([Node<S>; 2], [bool; 2]),
}

impl Search<'_> {
    /// Backtracks below a node. The vector work is in functions of its own, which keeps this one's
    /// stack frame small even in an unoptimised build.
    fn descend<S: Simd>(&mut self, simd: S, node: &Node<S>) -> ControlFlow<()> {
        // Guesses that keep working suggest a wide-open grid, where deduction finds little.
        let rounds = if self.guesses > 0 && self.dead_ends < 2 { 1 } else { ROUNDS };
        match &mut simd.vectorize(
            #[inline(always)]
            || branch(simd, node, rounds),
        ) {
            Below::Solution(solution) => (self.visit)(solution)?,
            Below::Nothing => self.dead_ends += 1,
            Below::Sides(sides, alive) => {
                self.guesses += 1;
                if self.guesses == self.budget {
                    return ControlFlow::Break(());
                }
                for (side, &mut alive) in sides.iter_mut().zip(alive) {
                    if alive
                        && (is_wide::<S>()
                            || simd.vectorize(
                                #[inline(always)]
                                || narrow_in_place(simd, side, rounds),
                            ))
                    {
                        self.descend(simd, side)?;
                    } else {
                        self.dead_ends += 1;
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }
}

/// Takes the best branch, if anything is left to decide. With AVX-512 its sides come narrowed.
#[inline(always)]
fn branch<S: Simd>(simd: S, node: &Node<S>, rounds: u32) -> Below<S> {
    if is_decided(node) {
        return if Naked::find::<S, 1>(
            simd,
            #[inline(always)]
            |_| cells(*node),
        )
        .has_gap
        .simd_ne(0)
        .any_true()
        {
            Below::Nothing
        } else {
            Below::Solution(spell(simd, node))
        };
    }
    let (row_digit, column_digit) = choose(simd, node);
    let (rows, columns) = (split(node.rows, row_digit), split(node.columns, column_digit));
    if !is_wide::<S>() {
        return Below::Sides(
            [Triads { rows: rows[0], columns: columns[0] }, Triads { rows: rows[1], columns: columns[1] }],
            [true; 2],
        );
    }
    let both: Triads<u16x32<S>> = Triads {
        rows: three!(i => rows[0][i].combine(rows[1][i])),
        columns: three!(i => columns[0][i].combine(columns[1][i])),
    };
    let (Triads { rows, columns }, failed) = narrow(simd, both, rounds);
    let first = Triads { rows: three!(i => rows[i].split().0), columns: three!(i => columns[i].split().0) };
    let second = Triads { rows: three!(i => rows[i].split().1), columns: three!(i => columns[i].split().1) };
    Below::Sides([first, second], [failed & 0xffff == 0, failed >> 16 == 0])
}

#[inline(always)]
fn is_decided<S: Simd, V: Sets<S>>(node: &Triads<V>) -> bool {
    (majority(node.rows) | majority(node.columns)).simd_eq(0).all_true()
}

#[inline(always)]
fn narrow_in_place<S: Simd>(simd: S, node: &mut Node<S>, rounds: u32) -> bool {
    let failed;
    (*node, failed) = narrow(simd, *node, rounds);
    failed == 0
}

/// Applies the rules to one node, or to two side by side, for at most `rounds`. It stops early once
/// each node has failed or has stopped changing. The second value has bits in the lanes that failed.
///
/// A node that has stopped changing is left as it is by the further rounds that its neighbour needs,
/// so the result does not depend on the vector width. A node that is decided, but wrongly, fails
/// either in such a round or in [`branch`].
#[inline(always)]
fn narrow<S: Simd, V: Sets<S>>(simd: S, node: Triads<V>, mut rounds: u32) -> (Triads<V>, u64) {
    let mut node = revise_bands(simd, node);
    let mut faults = V::splat(simd, 0);
    loop {
        node = revise_bands(simd, triads_of(unclaimed(simd, node).0));
        let (next, contradiction) = revise_boxes(simd, node);
        let next = revise_bands(simd, next);
        let changed = union(three!(i => node.rows[i] ^ next.rows[i] | node.columns[i] ^ next.columns[i]));
        faults |= contradiction | union(next.rows) & union(next.columns) ^ ALL;
        node = next;
        rounds -= 1;
        if V::LEN == 16 {
            let failed = faults.simd_ne(0).any_true();
            if failed | (rounds == 0) | changed.simd_eq(0).all_true() | is_decided(&node) {
                return (node, failed.into());
            }
        } else {
            let (changed, failed) = (changed.simd_ne(0).to_bitmask(), faults.simd_ne(0).to_bitmask());
            let busy = |shift: u32| ((changed >> shift) as u16 != 0) & ((failed >> shift) as u16 == 0);
            if rounds == 0 || !(busy(0) | busy(16)) {
                return (node, failed);
            }
        }
    }
}

/// The candidates that each box's sure digits leave, and a flag for a contradiction.
#[inline(always)]
fn unclaimed<S: Simd, V: Sets<S>>(simd: S, node: Triads<V>) -> (Cells<V>, V) {
    let mut claims = Claims::<V, 1>::new(simd);
    let is_crowded = claims.find(
        simd,
        #[inline(always)]
        |_| node,
    );
    (claims.cells(0, node), is_crowded)
}

/// Narrows each box by its sure digits and naked singles. The second value flags a contradiction.
#[inline(always)]
fn revise_boxes<S: Simd, V: Sets<S>>(simd: S, node: Triads<V>) -> (Triads<V>, V) {
    let (cells, is_crowded) = unclaimed(simd, node);
    let naked = Naked::find::<S, 1>(
        simd,
        #[inline(always)]
        |_| cells,
    );
    // A triad also holds all its candidates once only three are left.
    let (open, singles) = (triads_of(cells), naked.held(cells));
    let held = Triads {
        rows: three!(i => at_most::<3, S, V>(open.rows[i]).select(open.rows[i], singles.rows[i])),
        columns: three!(i => at_most::<3, S, V>(open.columns[i]).select(open.columns[i], singles.columns[i])),
    };
    (hold(open, held), is_crowded | naked.has_gap)
}

/// The band and the stack of the box in a lane.
const fn box_of(lane: usize) -> (usize, usize) {
    (lane / 4 % 4 % 3, lane % 4 % 3)
}

/// Byte indices that bring to each box the one `step` further across its band, or down its stack.
const fn neighbour(across: bool, step: usize) -> [u8; 64] {
    let (mut bytes, mut byte) = ([0; 64], 0);
    while byte < 64 {
        let lane = byte / 2;
        let (band, stack) = box_of(lane);
        let source = if across {
            lane / 4 % 2 * 4 + (stack + step) % 3
        } else {
            lane / 16 * 16 + (band + step) % 3 * 4 + lane % 4
        };
        bytes[byte] = (source * 2 + byte % 2) as u8;
        byte += 1;
    }
    bytes
}

/// Each triad's digits that can go on through the other two boxes of its band or stack, by one
/// order of the remaining lines and by the other.
#[inline(always)]
fn onward<const ACROSS: bool, S: Simd, V: Sets<S>>(simd: S, triads: [V; 3]) -> [[V; 3]; 2] {
    let next = V::ByteVector::from_slice(simd, &const { neighbour(ACROSS, 1) }[..V::LEN * 2]);
    let last = V::ByteVector::from_slice(simd, &const { neighbour(ACROSS, 2) }[..V::LEN * 2]);
    let (a, b) = if ACROSS {
        (
            three!(i => triads[i].swizzle_dyn_within_blocks(next)),
            three!(i => triads[i].swizzle_dyn_within_blocks(last)),
        )
    } else {
        (three!(i => triads[i].swizzle_dyn(next)), three!(i => triads[i].swizzle_dyn(last)))
    };
    [three!(i => a[(i + 1) % 3] & b[(i + 2) % 3]), three!(i => a[(i + 2) % 3] & b[(i + 1) % 3])]
}

/// Keeps a digit in a triad only if a placement goes through it.
#[inline(always)]
fn revise_bands<S: Simd, V: Sets<S>>(simd: S, Triads { rows, columns }: Triads<V>) -> Triads<V> {
    let (across, down) = (onward::<true, S, V>(simd, rows), onward::<false, S, V>(simd, columns));
    Triads {
        rows: three!(i => rows[i] & (across[0][i] | across[1][i])),
        columns: three!(i => columns[i] & (down[0][i] | down[1][i])),
    }
}

/// For each box, how good a branch on its row or column triads is, and on which digits. A lower
/// rank is better, and its low five bits tell the lane and the direction.
#[inline(always)]
fn rank<const ACROSS: bool, S: Simd>(
    simd: S,
    triads: [u16x16<S>; 3],
    crossing: [u16x16<S>; 3],
) -> (u16x16<S>, u16x16<S>) {
    let onward = onward::<ACROSS, S, _>(simd, triads);
    let [ones, twos, fours] =
        tally([three!(i => triads[i] & onward[0][i]), three!(i => triads[i] & onward[1][i])]);
    let placements = ones.count_ones() + ((twos.count_ones() + (fours.count_ones() << 1)) << 1);
    let open = majority(triads);
    let pairs = open & twos & !ones & !fours;
    let best = pairs & majority(crossing);
    // A branch without a digit that has exactly two placements is worse than any that has one.
    let cost = pairs.simd_eq(0).select(placements + 64, placements);
    let cost = best.simd_eq(0).select(cost + WORTH_OF_CROSSING, cost);
    let digits = or_else(best, or_else(pairs, open));
    let rank = cost << 5 | tags::<ACROSS, S>(simd);
    (open.simd_eq(0).select(u16x16::splat(simd, u16::MAX), rank), digits)
}

#[inline(always)]
fn tags<const ACROSS: bool, S: Simd>(simd: S) -> u16x16<S> {
    u16x16::from_fn(
        simd,
        #[inline(always)]
        |lane| (box_of(lane).0 * 4 + box_of(lane).1 + if ACROSS { 0 } else { 16 }) as u16,
    )
}

/// The digit to branch on, in the lanes of one box, for its row triads or for its column triads.
#[inline(always)]
fn choose<S: Simd>(simd: S, node: &Node<S>) -> (u16x16<S>, u16x16<S>) {
    let (row_rank, row_digits) = rank::<true, S>(simd, node.rows, node.columns);
    let (column_rank, column_digits) = rank::<false, S>(simd, node.columns, node.rows);
    let (best, none) = (row_rank.min(column_rank).reduce_min(), u16x16::splat(simd, 0));
    (
        row_rank.simd_eq(best).select(lowest(row_digits), none),
        column_rank.simd_eq(best).select(lowest(column_digits), none),
    )
}

/// The triads with `digit` put in its first open triad, and with that triad ruled out.
#[inline(always)]
fn split<S: Simd>([a, b, c]: [u16x16<S>; 3], digit: u16x16<S>) -> [[u16x16<S>; 3]; 2] {
    let first = a & digit;
    let second = b & digit & !first;
    [[a, b & !first, c & !digit], [a & !first, b & !second, c]]
}

#[inline(always)]
fn load<S: Simd>(simd: S, puzzle: &Grid) -> Node<S> {
    let givens = three!(r => three!(c => {
        // Eight bytes of each band's row: from its first cell, or for the third column its second.
        let skip = c / 2;
        let rows = three!(band => {
            let mut bytes = [0; 8];
            bytes.copy_from_slice(&puzzle.0[(band * 3 + r) * 9 + skip..][..8]);
            u64::from_ne_bytes(bytes)
        });
        let values: u16x16<S> = u64x4::load_array(simd, [rows[0], rows[1], rows[2], rows[0]]).bitcast();
        let [a, b, c] = three!(stack => (stack * 3 + c - skip) as u8);
        let [d, e, f] = [a + 8, b + 8, c + 8];
        sets_of_values(simd, values, [a, a, b, b, c, c, a, a, d, d, e, e, f, f, d, d])
    }));
    open_triads(u16x16::splat(simd, ALL), givens)
}

#[inline(always)]
fn spell<S: Simd>(simd: S, node: &Node<S>) -> Grid {
    // Byte indices into a band's four lanes; the high byte of a value, such as byte 1, is zero.
    const PAIRS: [u8; 16] = [0, 1, 0, 2, 3, 0, 4, 5, 8, 9, 8, 10, 11, 8, 12, 13];
    const THIRDS: [u8; 16] = [1, 1, 0, 1, 1, 2, 1, 1, 9, 9, 8, 9, 9, 10, 9, 9];
    let (cells, mut grid) = (cells(*node), Grid::EMPTY);
    three!(r => {
        let [a, b, c] = three!(c => values_of_sets(cells[r][c]));
        let pairs = (a | b << 8).swizzle_dyn_within_blocks(repeat::<S, u16x16<S>>(simd, PAIRS));
        let thirds = c.swizzle_dyn_within_blocks(repeat::<S, u16x16<S>>(simd, THIRDS));
        let eights = thirds.to_bytes().simd_eq(0).select(pairs.to_bytes(), thirds.to_bytes());
        three!(band => {
            let row = &mut grid.0[(band * 3 + r) * 9..][..9];
            row[..8].copy_from_slice(&eights.as_slice()[band * 8..][..8]);
            row[8] = c[band * 4 + 2] as u8;
        })
    });
    grid
}
