//! The deductions that both drivers share, written once for vectors of any width.
//!
//! A *triad* is the three cells that a box shares with a row or a column. The solver's whole state
//! is the set of digits that each triad may hold; a cell's candidates are those of its row triad
//! and its column triad.
//!
//! ```text
//!             columns[0]  columns[1]  columns[2]
//!   rows[0]       .           .           .
//!   rows[1]       .           .           .    <- rows[1] & columns[2]
//!   rows[2]       .           .           .
//! ```
//!
//! There is no branch and no table here, so a lane can be one box of a puzzle or one puzzle of many.

use super::sets::*;
use fearless_simd::prelude::*;

/// The six triads of a box in each lane.
#[derive(Clone, Copy)]
pub struct Triads<V> {
    pub rows: [V; 3],
    pub columns: [V; 3],
}

/// The triads that a box's givens leave open: a given rules its digit out of the other triads.
#[inline(always)]
pub fn open_triads<S: Simd, V: Sets<S>>(simd: S, givens: [[V; 3]; 3]) -> Triads<V> {
    let (all, held) = ([V::splat(simd, ALL); 3], triads_of(givens));
    Triads { rows: exclude(all, held.rows), columns: exclude(all, held.columns) }
}

/// The digits in each triad of a box's nine cells.
#[inline(always)]
fn triads_of<S: Simd, V: Sets<S>>(cells: [[V; 3]; 3]) -> Triads<V> {
    Triads { rows: three!(r => union(cells[r])), columns: three!(c => union(three!(r => cells[r][c]))) }
}

/// The candidates of a box's nine cells.
#[inline(always)]
pub fn cells<S: Simd, V: Sets<S>>(Triads { rows, columns }: Triads<V>) -> [[V; 3]; 3] {
    three!(r => three!(c => rows[r] & columns[c]))
}

/// The lanes in which a cell has no candidate.
///
/// Once every digit has one triad each way, a box with no empty cell is correctly filled.
#[inline(always)]
pub fn has_empty_cell<S: Simd, V: Sets<S>>(cells: [[V; 3]; 3]) -> V::Mask {
    let [a, b, c] = three!(r => cells[r][0].min(cells[r][1]).min(cells[r][2]));
    a.min(b).min(c).simd_eq(0)
}

/// A box's cells after hidden singles, and those digits: a digit that is *sure*, with one triad
/// left, both ways takes the cell where the two cross. With `FILL`, three digits that are sure of a
/// triad also drive the others out of it.
#[inline(always)]
fn place_sure_digits<const FILL: bool, S: Simd, V: Sets<S>>(
    simd: S,
    mut open: Triads<V>,
) -> ([[V; 3]; 3], V) {
    let sure = Triads { rows: exclude(open.rows, open.rows), columns: exclude(open.columns, open.columns) };
    if FILL {
        open.rows = three!(i => at_most::<2, S, V>(sure.rows[i]).select(open.rows[i], sure.rows[i]));
        open.columns =
            three!(i => at_most::<2, S, V>(sure.columns[i]).select(open.columns[i], sure.columns[i]));
    }
    // Both mean any digit. The first compiles better with mask registers, the second without.
    let any = V::splat(simd, if is_wide::<S>() { ALL } else { u16::MAX });
    let placed = union(sure.rows) & union(sure.columns);
    let allowed = three!(r => three!(c => (sure.rows[r] & sure.columns[c]).simd_eq(0).select(any, placed)));
    (three!(r => three!(c => open.rows[r] & open.columns[c] & allowed[r][c])), placed)
}

/// The cheap half of [`revise_box`], which makes most of the progress. Drivers alternate the two.
#[inline(always)]
pub fn skim_box<S: Simd, V: Sets<S>>(simd: S, open: Triads<V>) -> Triads<V> {
    triads_of(place_sure_digits::<true, S, V>(simd, open).0)
}

/// Narrows a box by hidden and naked singles. With `FILL` it adds "a triad holds exactly three
/// digits", and finds all that [`skim_box`] does. The second value is not zero on a contradiction.
#[inline(always)]
pub fn revise_box<const FILL: bool, S: Simd, V: Sets<S>>(simd: S, open: Triads<V>) -> (Triads<V>, V) {
    let (cells, placed) = place_sure_digits::<FILL, S, V>(simd, open);
    let naked = three!(r => three!(c => singles(simd, cells[r][c])));

    // Taking one from an empty cell sets the top bits, and AVX-512 has done that already.
    let empty = if is_wide::<S>() {
        union(three!(r => union(three!(c => cells[r][c] - 1)))) & !ALL
    } else {
        has_empty_cell(cells).select(V::splat(simd, ALL), V::splat(simd, 0))
    };
    let naked = triads_of(naked);
    // Two hidden singles may not share a cell.
    let crowded = placed & !union(naked.rows);

    // A triad holds its naked singles, and all its candidates once only three are left.
    let Triads { rows, columns } = triads_of(cells);
    let mut held = naked;
    if FILL {
        held.rows = three!(i => at_most::<3, S, V>(rows[i]).select(rows[i], naked.rows[i]));
        held.columns = three!(i => at_most::<3, S, V>(columns[i]).select(columns[i], naked.columns[i]));
    }
    (Triads { rows: exclude(rows, held.rows), columns: exclude(columns, held.columns) }, empty | crowded)
}

/// How many ways the digits of a band can still go.
pub struct Tally<V> {
    /// The placements of all digits together: nine once the band is decided.
    pub count: V,
    /// The digits with a placement.
    pub possible: V,
    /// The digits with more than one.
    pub open: V,
    /// The digits with exactly two, which are the best to branch on.
    pub pairs: V,
}

/// Counts a band's *placements*: the six ways in which a digit can take a different line in each of
/// three boxes. Each set holds the digits that can still take one placement.
#[inline(always)]
pub fn tally<S: Simd, V: Sets<S>>([a, b]: [[V; 3]; 2]) -> Tally<V> {
    // Adders that sum six bits for each digit.
    let (odd_a, odd_b) = (a[0] ^ a[1] ^ a[2], b[0] ^ b[1] ^ b[2]);
    let carries = [majority(a), majority(b), odd_a & odd_b];
    let (ones, twos, fours) = (odd_a ^ odd_b, carries[0] ^ carries[1] ^ carries[2], majority(carries));
    let upper = twos.count_ones() + (fours.count_ones() << 1);
    Tally {
        count: ones.count_ones() + (upper << 1),
        possible: ones | twos | fours,
        open: twos | fours,
        pairs: twos & !ones & !fours,
    }
}

/// A branch without a digit that has exactly two placements is worse than any that has one.
const COST_WITHOUT_PAIR: u16 = 64;
/// A digit that is also open in the crossing bands decides more, which is worth three placements.
const COST_WITHOUT_CROSSING: u16 = 3;

/// A way to guess in a band. The lower its cost, the better.
pub struct Branch<V> {
    pub cost: V,
    /// Any of these will do.
    pub digits: V,
}

/// The best branch in a band that has `placements`. Of its `open` digits, `pairs` have exactly two,
/// and `crossing` are the digits that are open the other way.
#[inline(always)]
pub fn best_branch<S: Simd, V: Sets<S>>(placements: V, open: V, pairs: V, crossing: V) -> Branch<V> {
    let best = pairs & crossing;
    let cost = pairs.simd_eq(0).select(placements + COST_WITHOUT_PAIR, placements);
    let cost = best.simd_eq(0).select(cost + COST_WITHOUT_CROSSING, cost);
    Branch { cost, digits: or_else(best, or_else(pairs, open)) }
}
