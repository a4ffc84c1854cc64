//! Gathers rows until it is clear where a grid ends.
//!
//! A *paragraph* is the rows between two gaps. Paragraphs add up to a grid, as bands do; one that
//! does not fit starts afresh, so damage stays with its own puzzle.

use super::chars::Kinds;
use super::mark::Speller;
use super::row::{Doubt, Row};
use super::{Cause, Entry, table};
use std::collections::VecDeque;

/// The most rows that are held while nothing separates their grids.
const LONGEST_RUN: usize = 21_600;

pub struct Block {
    pub speller: Speller,
    /// The results so far.
    pub entries: VecDeque<Entry>,
    rows: Vec<Row>,
    /// Where the open paragraph starts in `rows`.
    paragraph: usize,
    /// The gap since the last row.
    gap: u8,
    /// A line of text before the open paragraph that may be a damaged row, and whether it has words.
    text: Option<(u64, bool)>,
    /// Whether the rows touch a one-line puzzle.
    pub beside_puzzle: bool,
    /// Whether the last result was damage, with no title since.
    after_damage: bool,
    /// The bands that have been passed over as the rest of that damage.
    passed_over: Vec<Row>,
    /// Whether the rows belong to a long run that has been refused already.
    refused: bool,
}

/// The blanks of these rows that rules are also drawn with.
fn faint_blanks(rows: &[Row]) -> Kinds {
    rows.iter().filter(|row| row.doubt != Doubt::Rule).fold(Kinds::default(), |used, row| used.and(row.faint))
}

/// The rows less those that are rules, since no other row uses their blank.
fn without_rules(rows: &[Row], blanks: Kinds) -> impl Iterator<Item = &Row> {
    rows.iter().filter(move |row| row.doubt != Doubt::Rule || row.faint.any(blanks))
}

/// The rows that are left when these are judged by themselves.
fn grid_rows(rows: &[Row]) -> Vec<&Row> {
    without_rules(rows, faint_blanks(rows)).collect()
}

impl Block {
    pub fn new(speller: Speller) -> Self {
        Self {
            speller,
            entries: VecDeque::new(),
            rows: Vec::new(),
            paragraph: 0,
            gap: 0,
            text: None,
            beside_puzzle: false,
            after_damage: false,
            passed_over: Vec::new(),
            refused: false,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Whether the last line was a row.
    pub fn is_open(&self) -> bool {
        self.paragraph < self.rows.len()
    }

    pub fn row(&mut self, mut row: Row) {
        // After a row with another sign for blanks, there is no doubt that this is a rule.
        let has_other_blanks = |last: &Row| {
            last.doubt == Doubt::None
                && !last.faint.any(row.faint)
                && last.marks().iter().any(|mark| mark.is_written_blank())
        };
        if row.doubt == Doubt::Rule
            && self.rows.last().is_some_and(has_other_blanks)
            && !faint_blanks(&self.rows[self.rows.len().saturating_sub(self.size())..]).any(row.faint)
        {
            return self.gap();
        }
        row.gap = std::mem::take(&mut self.gap);
        self.rows.push(row);
        if self.rows.len() >= LONGEST_RUN {
            self.shorten_run();
        }
    }

    pub fn gap(&mut self) {
        self.end_paragraph();
        if self.beside_puzzle {
            self.beside_puzzle = !self.rows.is_empty();
        }
        self.gap = self.gap.saturating_add(1);
    }

    pub fn text(&mut self, line: u64, has_words: bool) {
        self.end_paragraph();
        if self.text.is_some() || self.rows.len() >= self.size() || self.beside_puzzle {
            self.finish();
        }
        self.text = (!self.rows.is_empty()).then_some((line, has_words));
        self.after_damage &= !has_words;
    }

    /// Ends the grid that is open, whole or not.
    pub fn finish(&mut self) {
        self.end_paragraph();
        self.emit(self.rows.len());
        (self.text, self.beside_puzzle, self.after_damage, self.refused) = (None, false, false, false);
    }

    fn size(&self) -> usize {
        self.speller.shape.size()
    }

    /// How many rows of a grid `rows` are, at most.
    fn weight(rows: &[Row], blanks: Kinds) -> usize {
        without_rules(rows, blanks).count()
            - usize::from(rows.first().is_some_and(|row| row.doubt == Doubt::Header))
    }

    /// Whether the rows each stand alone, at even distances.
    fn is_double_spaced(&self) -> bool {
        let mut gaps = self.rows.iter().skip(1).rev().take(self.size()).map(|row| row.gap);
        self.rows.len() > 1 && gaps.all(|gap| gap > 0 && gap == self.rows[1].gap)
    }

    fn end_paragraph(&mut self) {
        if self.paragraph == self.rows.len() {
            return;
        }
        if self.text.is_some() || !self.is_double_spaced() {
            if self.paragraph > 0 && !self.continues_grid() {
                self.emit(self.paragraph);
            }
            if Self::weight(&self.rows, faint_blanks(&self.rows)) >= self.size() {
                self.emit_whole_grid();
            }
        }
        self.paragraph = self.rows.len();
    }

    /// Whether the open paragraph belongs with the rows before it.
    fn continues_grid(&mut self) -> bool {
        let (size, band) = (self.size(), self.speller.shape.box_height());
        let (before, open) = self.rows.split_at(self.paragraph);
        let blanks = faint_blanks(&self.rows);
        let (held, new) = (Self::weight(before, blanks), without_rules(open, blanks).count());
        if let Some((line, has_words)) = self.text.take() {
            // Spacers after the text must not pass for the rows that stand before it.
            let spacers = open.iter().take_while(|row| row.doubt == Doubt::Spacer).count();
            let is_row = held + 1 + new == size
                || (held + new < size && !has_words)
                || (spacers > 0 && held + new - spacers == size);
            if is_row {
                self.rows.insert(self.paragraph, Row::damaged(line, Cause::NotARow(size)));
            }
            return is_row;
        }
        if held + new > size {
            return held < size && new + 1 < size && held + new - size < size - held;
        }
        let widest = before[1..].iter().map(|row| row.gap).max().unwrap_or(0);
        // A gap that is wider than those inside the grid ends it, unless it is the first between bands.
        let is_spaced = before[1..].iter().all(|row| row.gap > 0);
        let is_out_of_place =
            if is_spaced { new == 1 && held != band } else { new == band && held % band != 0 };
        !(widest > 0 && open[0].gap > widest && is_out_of_place)
    }

    /// Emits rows that come to a grid. If they are bands that clash, and damage or an odd gap
    /// suggests that they come from two grids, only those before the gap go.
    fn emit_whole_grid(&mut self) {
        let gaps = self
            .rows
            .iter()
            .enumerate()
            .skip(1)
            .map(|(index, row)| (row.gap, index))
            .filter(|&(gap, _)| gap > 0);
        let widest = gaps.clone().rev().max_by_key(|&(gap, _)| gap);
        let is_spaced = gaps.clone().count() + 1 == self.size();
        let is_in_place = |index: usize| is_spaced || index.is_multiple_of(self.speller.shape.box_height());
        let is_even = gaps
            .clone()
            .all(|(gap, index)| widest.is_some_and(|widest| widest.0 == gap) && is_in_place(index));
        if let Some((_, cut)) =
            widest.filter(|_| self.rows.len() == self.size() && (self.after_damage || !is_even))
        {
            let is_lopsided = is_spaced
                && gaps.filter(|&(gap, _)| gap == self.rows[cut].gap).count() == 1
                && self.size() > 4;
            if is_lopsided || !self.is_sound(0..self.rows.len()) {
                return if is_even { self.pass_over(cut) } else { self.emit(cut) };
            }
        }
        self.emit(self.rows.len());
    }

    /// Sets the first `count` rows aside. Damage leaves less than a grid behind, so a grid's worth is
    /// a puzzle of its own that happens to clash.
    fn pass_over(&mut self, count: usize) {
        self.passed_over.extend(self.rows.drain(..count));
        if self.passed_over.len() >= self.size() {
            let rows = std::mem::take(&mut self.passed_over);
            table::read_grids(&grid_rows(&rows), &mut self.speller, &mut |entry| {
                self.entries.push_back(entry)
            });
            self.after_damage = false;
        }
    }

    /// Whether most grids in these rows have no clash, which rows out of step nearly always have.
    fn is_sound(&mut self, range: std::ops::Range<usize>) -> bool {
        let (rows, mut balance) = (grid_rows(&self.rows[range]), 0);
        table::read_grids(&rows, &mut self.speller, &mut |entry| {
            balance += if entry.is_ok_and(|puzzle| puzzle.board.clash().is_some()) { -1 } else { 1 }
        });
        balance > 0
    }

    /// Emits the first half of a very long run if the second half is still in step with it, and
    /// otherwise refuses the run.
    fn shorten_run(&mut self) {
        let (size, half) = (self.size(), LONGEST_RUN / 2);
        let is_spacer = |row: &Row| row.doubt != Doubt::None;
        let period = (size..size + 4)
            .rev()
            .find(|&period| self.rows.chunks(period).all(|grid| grid.iter().skip(size).all(is_spacer)))
            .unwrap_or(size);
        let cut = half / period * period;
        if !self.refused && !self.is_sound(cut..cut + 50 * period) {
            let (found, line) = (self.rows.len(), self.rows[0].line);
            self.entries.push_back(Err(Cause::TooManyRows { found, expected: size }.at(line)));
            self.refused = true;
        }
        let refused = self.refused;
        self.emit(cut - (period - size));
        self.rows.drain(..period - size);
        self.paragraph = self.paragraph.saturating_sub(period - size);
        self.refused = refused;
    }

    /// Turns the first `count` rows into results.
    fn emit(&mut self, count: usize) {
        let size = self.size();
        let rows = grid_rows(&self.rows[..count]);
        let firm = rows.iter().filter(|row| row.doubt == Doubt::None);
        // With no good row near them, a few odd lines are text, and so are short codes like `E450023`.
        let is_odd = |row: &&Row| {
            !row.is_well_formed(size) && (rows.len() < 3 || (row.fault.is_some() && row.count < size))
        };
        let is_stray =
            !self.beside_puzzle && rows.len() != size && firm.clone().count() > 0 && firm.clone().all(is_odd);
        let is_frame = rows.len() != size
            && firm.count() == 0
            && rows.iter().filter(|row| row.doubt == Doubt::Header).count() < 2;
        if !std::mem::take(&mut self.refused) && !is_stray && !is_frame {
            table::read_grids(&rows, &mut self.speller, &mut |entry| self.entries.push_back(entry));
            self.after_damage = rows.len() != size && matches!(self.entries.back(), Some(Err(_)));
        }
        self.passed_over.clear();
        self.rows.drain(..count);
        self.paragraph = self.paragraph.saturating_sub(count);
    }
}
