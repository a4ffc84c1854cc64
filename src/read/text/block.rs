//! Gathers rows up to a title, and makes grids of them.

use super::cells::{LONGEST_LINE, trimmed};
use super::chars::Line;
use super::frame::{self, Apart, GAP, Row};
use super::mark::{self, Kind, Mark};
use crate::grid::{Shape, Symbols};
use crate::read::types::{Cause, Entry, Puzzle, ReadOptions, excerpt};
use std::borrow::Cow;
use std::ops::Range;

/// After this many rows, a block ends at its next empty line between two grids.
const USUAL_ROWS: usize = 1000;
/// Without such a line it ends here, which is between two grids of any size, with spacers or without.
const MOST_ROWS: usize = 39_600;

/// A grid, or the damage in its place. It is not paired with any other.
pub struct Found {
    pub entry: Entry,
    pub lines: Range<u64>,
    pub follows_gap: bool,
    /// If they are kept: the line of each cell, and its characters counted from the start of that.
    pub cells: Vec<(u64, Range<usize>)>,
}

impl Found {
    pub fn new(entry: Entry, lines: Range<u64>) -> Self {
        Self { entry, lines, follows_gap: false, cells: Vec::new() }
    }
}

#[derive(Default)]
pub struct Block {
    pub options: ReadOptions,
    pub keeps_cells: bool,
    pub found: Vec<Found>,
    pub rows: Vec<Row>,
    /// The cells of the rows, and after them those of the line that is being looked at.
    pub marks: Vec<Mark>,
    /// The text of the rows, for messages.
    text: Vec<u8>,
    apart: Apart,
    /// The size and the symbols of the last puzzle.
    last: Option<(usize, Symbols)>,
}

impl Block {
    /// The size that the next puzzle probably has.
    pub fn expected(&self) -> usize {
        self.options.shape.map(Shape::size).or(self.last.map(|(size, _)| size)).unwrap_or(9)
    }

    /// Notes a rule or an empty line.
    pub fn set_apart(&mut self, apart: Apart) {
        self.apart = if apart == GAP { (self.apart + 1).clamp(GAP, GAP + 3) } else { self.apart.max(apart) };
        let height = || self.rows.iter().rev().take(26).take_while(|row| row.apart < GAP).count() + 1;
        if apart == GAP && self.rows.len() > USUAL_ROWS && self.rows[0].marks.len() == height() {
            self.end();
        }
    }

    pub fn add_line(&mut self, entry: Entry, line: u64) {
        self.end();
        self.found.push(Found::new(entry, line..line + 1));
    }

    /// Adds a line as a row, whose cells are the marks from `first` on.
    pub fn add(&mut self, Line { text, number, column }: Line<'_>, first: usize, is_number: bool) {
        let (start, marks) = (self.text.len(), first..self.marks.len());
        let add = |(all, any), own: &Mark| (all & own.is_blank(), any | (own.kind == Kind::Dash));
        let (is_empty, has_dash) = self.marks[first..].iter().fold((true, false), add);
        let apart = std::mem::take(&mut self.apart);
        self.rows.push(Row { line: number, column, start, marks, apart, is_number, is_empty, has_dash });
        self.text.extend_from_slice(text);
        if self.rows.len() == MOST_ROWS || self.text.len() > MOST_ROWS * 200 {
            let (first, all) = (self.found.len(), self.rows.clone());
            self.end();
            // After a lost row, many grids clash.
            let clashes = |found: &&Found| found.entry.iter().any(|puzzle| puzzle.board.clash().is_some());
            if self.found[first..].iter().rev().take(20).filter(clashes).count() > 5 {
                self.found.truncate(first);
                let cause = Cause::TooManyRows { found: all.len(), expected: self.expected() };
                self.found.push(Found::new(Err(cause.at(all[0].line)), lines_of(&all)));
            }
        }
    }

    /// Ends the block, and reads the marks of `line` as a whole puzzle.
    pub fn add_puzzle(&mut self, line: Line<'_>) {
        self.end();
        self.add(line.part(0..line.text.len().min(LONGEST_LINE)), 0, false);
        self.rows.pop().into_iter().for_each(|row| self.read_grid(&[row]));
        self.marks.clear();
        self.text.clear();
    }

    /// Ends the block. The marks of a line that is no row stay.
    pub fn end(&mut self) {
        let Some(end) = self.rows.last().map(|row| row.marks.end) else { return };
        let (mut rows, mut pieces) = (std::mem::take(&mut self.rows), Vec::new());
        let width = frame::tidy(&mut rows, &self.marks, self.expected(), self.options.shape.map(Shape::size));
        let is_small = |row: &&Row| {
            let mut values = self.marks[row.marks.clone()].iter().filter(|mark| mark.value > 0);
            values.clone().count() >= 4 && values.all(|mark| mark.value <= 4)
        };
        if width == 16 && rows.iter().filter(is_small).count() * 2 > rows.len() {
            // Each row is a 4×4.
            rows.chunks(1).for_each(|row| self.read_grid(row));
        } else if !rows.is_empty() {
            let shape = Shape::of_size(width).or(Shape::of_size(self.expected())).unwrap_or(Shape::CLASSIC);
            frame::cut(&rows, &self.marks, shape, &mut pieces);
            pieces.iter().for_each(|piece| self.read_piece(piece, shape.size()));
        }
        self.marks.drain(..end);
        self.text.clear();
    }

    fn read_piece(&mut self, rows: &[Row], expected: usize) {
        let (found, odd) = (rows.len(), rows.iter().find(|row| row.marks.len() != expected));
        let whole = || rows.iter().filter(|row| row.marks.len() == expected).count();
        let are_rows = || rows.iter().all(|row| row.marks.len().abs_diff(expected) <= 2);
        let cause = match odd.map(|row| row.marks.len()) {
            None if found == expected => return self.read_grid(rows),
            _ if found > expected && found.is_multiple_of(expected) && are_rows() => {
                return rows.chunks(expected).for_each(|rows| self.read_piece(rows, expected));
            }
            Some(cells) if found == 1 && cells > self.expected() + 3 => return self.read_grid(rows),
            Some(_) if found != expected && whole() < 4 => Cause::StrayCells,
            Some(found) => Cause::RowLength { found, expected },
            None if found < expected => Cause::TooFewRows { found, expected },
            None => Cause::TooManyRows { found, expected },
        };
        self.found.push(Found::new(Err(cause.at(odd.unwrap_or(&rows[0]).line)), lines_of(rows)));
    }

    /// Reads the rows of one grid, or the one row that has all its cells.
    fn read_grid(&mut self, rows: &[Row]) {
        let mut cells = Cow::from(&self.marks[rows[0].marks.start..rows[rows.len() - 1].marks.end]);
        if cells.len() != rows.len() * rows[0].marks.len() {
            cells = rows.iter().flat_map(|row| &self.marks[row.marks.clone()]).copied().collect();
        }
        let mut found = Found::new(self.puzzle(rows, &cells), lines_of(rows));
        found.entry.iter().for_each(|own| self.last = Some((own.board.shape().size(), own.board.symbols())));
        found.follows_gap = rows[0].apart >= GAP;
        for (mark, index) in cells.iter().zip(0..).take_while(|_| self.keeps_cells) {
            let Row { line, column, .. } = rows[index / rows[0].marks.len()];
            found.cells.push((line, column + mark.place().start..column + mark.place().end));
        }
        self.found.push(found);
    }

    fn puzzle(&self, rows: &[Row], cells: &[Mark]) -> Entry {
        let (size, line, expected) = (cells.len().isqrt(), rows[0].line, self.expected());
        let wrong_length = || Cause::LineLength { found: cells.len(), expected: expected.pow(2) }.at(line);
        let usual = Shape::of_size(size).ok().filter(|shape| shape.area() == cells.len());
        let shape = usual.map(|usual| self.options.shape.unwrap_or(usual)).ok_or_else(wrong_length)?;
        let is_bad = |mark: &Mark| !mark.is_value(size) && mark.candidates(size).is_none();
        if let Some(board) = mark::plain_board(shape, cells) {
            return Ok(Puzzle::new(line, board));
        } else if let Some(index) = cells.iter().position(is_bad) {
            let (row, cell) = (&rows[index / rows[0].marks.len()], index % rows[0].marks.len() + 1);
            let text = excerpt(trimmed(&self.text[row.start..][cells[index].place()]));
            let bad = Cause::BadCell { cell, text, size }.at(row.line);
            // A cut puzzle can have as many cells as a smaller one.
            return Err(if rows.len() == 1 && size < expected { wrong_length() } else { bad });
        } else if shape.size() != size {
            return Err(Cause::OtherSize { found: size, expected }.at(line));
        }
        let last = self.last.filter(|last| last.0 == size).map_or(Symbols::Numbers, |last| last.1);
        let symbols = mark::symbols_of(size, cells, self.options.symbols, last);
        let board = symbols.map_or(Err(Cause::AmbiguousSymbols), |own| mark::board(shape, own, cells));
        board.map(|board| Puzzle::new(line, board)).map_err(|cause| cause.at(line))
    }
}

fn lines_of(rows: &[Row]) -> Range<u64> {
    rows[0].line..rows[rows.len() - 1].line + 1
}
