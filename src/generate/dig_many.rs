//! Digs many 9×9 grids side by side, so that their searches share the batch driver's lanes.
//!
//! Most clues need no search: one can go if the others make it a single, and must stay if two lines
//! could trade digits without it.

use crate::grid::{Cell, Digit, DigitSet, Grid, House, Member, Set, Spots};
use crate::solve::{Batch, Count};
use fastrand::Rng;

/// Nine bits for the boxes, nine for the columns and nine for the rows.
type Houses = Set<usize, u32>;

/// A grid on its way to being a puzzle.
pub struct Dig<'a> {
    pub grid: Grid,
    solution: Grid,
    orbits: &'a [Vec<usize>],
    /// The orbits yet to be tried, from the back. Thousands of digs must fit the cache, so a byte each.
    untried: Vec<u8>,
    /// The clues of each house.
    clues: [DigitSet; 27],
    /// The houses that have a clue of each digit.
    holders: [Houses; 9],
    blanks: [Spots; 27],
    /// For each column and each row, how far along it each digit is in the solution.
    homes: [[[u8; 9]; 9]; 2],
}

impl<'a> Dig<'a> {
    pub fn new(solution: Grid, orbits: &'a [Vec<usize>], rng: &mut Rng) -> Self {
        let mut untried: Vec<u8> = (0..orbits.len() as u8).collect();
        rng.shuffle(&mut untried);
        let (clues, homes) = ([DigitSet::CLASSIC; 27], [[[0; 9]; 9]; 2]);
        let (holders, blanks) = ([(0..27).collect(); 9], [Spots::EMPTY; 27]);
        let mut dig = Self { grid: solution, solution, orbits, untried, clues, holders, blanks, homes };
        for (row, values) in (0..).zip(solution.0.chunks_exact(9)) {
            for (column, &value) in (0..).zip(values) {
                dig.homes[0][usize::from(column)][usize::from(value) - 1] = row;
                dig.homes[1][usize::from(row)][usize::from(value) - 1] = column;
            }
        }
        dig
    }

    /// Settles orbits until one needs a search, and returns whether one does. That one is removed,
    /// and is still the last of `untried`.
    fn advance(&mut self) -> bool {
        while let Some(&number) = self.untried.last() {
            let orbit = &self.orbits[usize::from(number)];
            let (mut are_forced, mut is_needed) = (true, false);
            for cell in orbit.iter().map(|&index| Cell::classic_at(index)) {
                self.toggle(cell);
                if !is_needed && !self.is_single(cell) {
                    are_forced = false;
                    is_needed = self.lines_can_trade(cell);
                }
            }
            if !are_forced && !is_needed {
                return true;
            }
            self.finish_orbit(is_needed);
        }
        false
    }

    #[inline(always)]
    fn finish_orbit(&mut self, is_needed: bool) {
        if let Some(number) = self.untried.pop().filter(|_| is_needed) {
            for &index in &self.orbits[usize::from(number)] {
                self.toggle(Cell::classic_at(index));
            }
        }
    }

    #[inline(always)]
    fn digit(&self, cell: Cell) -> Digit {
        Digit::from_index(usize::from(self.solution.0[cell.index()]) - 1)
    }

    /// Removes a clue or puts it back.
    #[inline(always)]
    fn toggle(&mut self, cell: Cell) {
        let digit = self.digit(cell);
        self.grid.0[cell.index()] ^= digit.get();
        for (house, spot) in House::of(cell).into_iter().zip(House::spots_of(cell)) {
            self.holders[digit.index()] ^= house.index().into();
            self.clues[house.index()] ^= digit.into();
            self.blanks[house.index()] ^= spot.into();
        }
    }

    /// Whether the clues force its digit into the blank `cell`, as a naked or a hidden single.
    #[inline(always)]
    fn is_single(&self, cell: Cell) -> bool {
        const THIRDS: [u32; 8] = [0, 0o7, 0o70, 0o77, 0o700, 0o707, 0o770, 0o777];
        let boxes = self.holders[self.digit(cell).index()].bits();
        let (columns, rows, band, stack) = (boxes >> 9, boxes >> 18, cell.row() / 3, cell.column() / 3);
        let thirds = |three: u32| THIRDS[three as usize & 7];
        // The spots of its box, its column and its row that see a clue of the digit. An octal digit
        // is three spots, so `* 0o111` makes columns of a box, and `* 7` thirds of a column.
        let seen = [
            thirds(rows >> (band * 3)) | ((columns >> (stack * 3) & 7) * 0o111),
            rows | ((boxes >> stack & 0o111) * 7),
            columns | thirds(boxes >> (band * 3)),
        ];
        let (houses, spots) = (House::of(cell), House::spots_of(cell));
        let others = |kind: usize| {
            self.blanks[houses[kind].index()] - Spots::from_bits(seen[kind] as u16) - spots[kind]
        };
        let taken = houses
            .iter()
            .fold(self.digit(cell).into(), |all: DigitSet, house| all | self.clues[house.index()]);
        others(0).is_empty() | others(1).is_empty() | others(2).is_empty() | (taken == DigitSet::CLASSIC)
    }

    /// Whether a line through `cell` can trade two or three blanks with another line through its box.
    /// Longer trades are rare, and a fixed number of steps needs no branch.
    fn lines_can_trade(&self, cell: Cell) -> bool {
        let (lines, mut can_trade) = ([cell.column(), cell.row()], false);
        for (kind, (across, along)) in [(1, 9), (9, 1)].into_iter().enumerate() {
            let (line, start, blanks) = (lines[kind], lines[1 - kind], &self.blanks[9 + kind * 9..]);
            for other in [1, 2].map(|step| line / 3 * 3 + (line + step) % 3) {
                // Where this line has the digit that the other has at `spot`.
                let next = |spot: usize| {
                    let digit = self.digit(Cell::classic_at(other * across + spot * along));
                    usize::from(self.homes[kind][line][digit.index()])
                };
                let second = next(start);
                let third = next(second);
                let spots = Spots::from_iter([start, second, third]);
                let is_cycle = (third == start) | (next(third) == start);
                can_trade |= is_cycle & (spots - (blanks[line] & blanks[other])).is_empty();
            }
        }
        can_trade
    }
}

pub fn dig_grids(batch: &mut Batch, digs: &mut [Dig<'_>]) {
    let mut open: Vec<&mut Dig<'_>> = digs.iter_mut().collect();
    open.retain_mut(|dig| dig.advance());
    while !open.is_empty() {
        let mut counts = batch.count(open.iter().map(|dig| &dig.grid), 2).into_iter();
        open.retain_mut(|dig| {
            dig.finish_orbit(counts.next() != Some(Count::Exactly(1)));
            dig.advance()
        });
    }
}
