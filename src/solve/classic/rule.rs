//! The deductions that both drivers share, written once for both ways to lay out a set of digits.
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
//! A deduction first looks at all `N` [`Word`]s of the sets, and is then applied to each word.

use super::sets::*;
use fearless_simd::prelude::*;

/// The six triads of a box in each lane.
#[derive(Clone, Copy)]
pub struct Triads<V> {
    pub rows: [V; 3],
    pub columns: [V; 3],
}

/// The nine cells of a box in each lane, row by row.
pub type Cells<V> = [[V; 3]; 3];

/// The digits in each triad of a box's nine cells.
#[inline(always)]
pub fn triads_of<S: Simd, V: SimdInt<S>>(cells: Cells<V>) -> Triads<V> {
    Triads { rows: three!(r => union(cells[r])), columns: three!(c => union(three!(r => cells[r][c]))) }
}

/// The candidates of a box's nine cells.
#[inline(always)]
pub fn cells<S: Simd, V: SimdInt<S>>(Triads { rows, columns }: Triads<V>) -> Cells<V> {
    three!(r => three!(c => rows[r] & columns[c]))
}

/// What is left of `open` when a digit that a triad has `held` leaves the two triads beside it.
#[inline(always)]
pub fn hold<S: Simd, V: SimdInt<S>>(open: Triads<V>, held: Triads<V>) -> Triads<V> {
    Triads { rows: exclude(open.rows, held.rows), columns: exclude(open.columns, held.columns) }
}

/// The triads that a box's givens leave to the digits of `all`.
#[inline(always)]
pub fn open_triads<S: Simd, V: SimdInt<S>>(all: V, givens: Cells<V>) -> Triads<V> {
    hold(Triads { rows: [all; 3], columns: [all; 3] }, triads_of(givens))
}

/// What a box's *sure* digits claim, which are those with one triad left either way. A digit that is
/// sure both ways is a hidden single, and takes the cell where the two cross. Three digits that are
/// sure of a triad fill it.
pub struct Claims<V, const N: usize> {
    sure: [Triads<V>; N],
    /// The hidden singles.
    placed: [V; N],
    /// Not empty in the cells that they take, and in the triads that are filled.
    taken: Cells<V>,
    full: Triads<V>,
}

impl<V, const N: usize> Claims<V, N> {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S) -> Self
    where
        V: Word<S, N>,
    {
        let none = V::splat(simd, V::NONE);
        let triads = Triads { rows: [none; 3], columns: [none; 3] };
        Self { sure: [triads; N], placed: [none; N], taken: [[none; 3]; 3], full: triads }
    }

    /// Looks at a box, of whose triads `open` gives each word. Flags the lanes in which two hidden
    /// singles share a cell, unless two others do as well.
    #[inline(always)]
    pub fn find<S: Simd>(&mut self, simd: S, open: impl Fn(usize) -> Triads<V>) -> V
    where
        V: Word<S, N>,
    {
        let none = V::splat(simd, V::NONE);
        let (mut singles, mut placed) = ([[none; 3]; 3], none);
        for word in 0..N {
            let sure = hold(open(word), open(word));
            singles = three!(r => three!(c => singles[r][c] | cells(sure)[r][c]));
            (self.sure[word], self.placed[word]) = (sure, union(sure.rows) & union(sure.columns));
            placed ^= self.placed[word];
        }
        self.taken = singles;
        self.full = Triads {
            rows: three!(r => V::has_three(each!(word in N => self.sure[word].rows[r]))),
            columns: three!(c => V::has_three(each!(word in N => self.sure[word].columns[c]))),
        };
        placed.is_odd() ^ parity(three!(r => parity(three!(c => singles[r][c].has_any()))))
    }

    /// One word of the candidates that the claims leave.
    #[inline(always)]
    pub fn cells<S: Simd>(&self, word: usize, open: Triads<V>) -> Cells<V>
    where
        V: Word<S, N>,
    {
        let cells = cells(Triads {
            rows: three!(r => open.rows[r].keep_if(self.full.rows[r], self.sure[word].rows[r])),
            columns: three!(c => open.columns[c].keep_if(self.full.columns[c], self.sure[word].columns[c])),
        });
        three!(r => three!(c => cells[r][c].keep_if(self.taken[r][c], self.placed[word])))
    }
}

/// A box's naked singles: the cells with one candidate.
pub struct Naked<V> {
    lone: Cells<V>,
    /// Flags a box in which a cell has no candidate. Once every digit has one triad each way, a box
    /// without such a gap is correctly filled.
    pub has_gap: V,
}

impl<V> Naked<V> {
    /// `cells` gives each word of the candidates.
    #[inline(always)]
    pub fn find<S: Simd, const N: usize>(simd: S, cells: impl Fn(usize) -> Cells<V>) -> Self
    where
        V: Word<S, N>,
    {
        // A row at a time, which leaves enough registers.
        let rows = three!(r => {
            let (mut once, mut twice) = (cells(0)[r], [V::splat(simd, V::NONE); 3]);
            for word in 1..N {
                let row = cells(word)[r];
                twice = three!(c => twice[c] | once[c] & row[c]);
                once = three!(c => once[c] | row[c]);
            }
            (once, three!(c => once[c].if_single() & !twice[c]))
        });
        Self { lone: three!(r => rows[r].1), has_gap: V::has_gap(three!(r => rows[r].0)) }
    }

    /// One word of the naked singles in each triad.
    #[inline(always)]
    pub fn held<S: Simd>(&self, cells: Cells<V>) -> Triads<V>
    where
        V: SimdInt<S>,
    {
        triads_of(three!(r => three!(c => cells[r][c] & self.lone[r][c])))
    }
}

/// Counts a digit's *placements* in a band: the six ways in which it can take a different line in
/// each of three boxes. Returns the ones, the twos and the fours of the count.
#[inline(always)]
pub fn tally<S: Simd, V: SimdInt<S>>([a, b]: [[V; 3]; 2]) -> [V; 3] {
    let carries = [majority(a), majority(b), parity(a) & parity(b)];
    [parity(a) ^ parity(b), parity(carries), majority(carries)]
}

/// The best digit to guess has two placements, in a band that has few. If it is also open in the
/// crossing bands it decides more, which is worth this many placements.
pub const WORTH_OF_CROSSING: u16 = 3;
