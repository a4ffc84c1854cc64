//! Works out an input's size from its first lines.
//!
//! Input is 9×9 unless another size explains it better. The lines are kept until that is clear, and
//! are then read again at the size that won.

use super::parser::Parser;
use super::{Cause, Entry, Puzzle, ReadError};
use crate::{Shape, Symbols};

/// The most lines and bytes that are looked at.
const MOST_LINES: usize = 400;
const MOST_BYTES: usize = 64 << 10;

/// Input with nothing like a puzzle in this many bytes is 9×9, since trying every size is slow.
pub const LONGEST_SEARCH: u64 = 256 << 10;

/// The first lines of an input whose size is open.
#[derive(Default)]
pub struct Head {
    /// Each line ends in `\n`.
    text: Vec<u8>,
    lines: usize,
    first_line: u64,
}

/// How one shape fares on the head.
struct Trial {
    shape: Shape,
    /// The cells that it explains.
    cells: usize,
    puzzles: usize,
    /// Of the puzzles, those without a clash.
    sound: usize,
    errors: usize,
}

impl Head {
    pub fn starting_at(first_line: u64) -> Self {
        Self { first_line, text: Vec::with_capacity(512), ..Self::default() }
    }

    /// Keeps a line, or its start. Returns whether there is room for all of it and for more.
    pub fn push(&mut self, line: &[u8]) -> bool {
        self.text.extend_from_slice(&line[..line.len().min(MOST_BYTES)]);
        self.text.push(b'\n');
        self.lines += 1;
        self.lines < MOST_LINES && self.text.len() < MOST_BYTES
    }

    fn lines(&self) -> impl Iterator<Item = (u64, &[u8])> {
        (self.first_line..).zip(self.text.split(|&byte| byte == b'\n').take(self.lines))
    }

    /// Whether it is worth deciding before more input comes, for a writer that waits for an answer.
    /// Input that stops after a row is a grid still arriving, or has ended.
    pub fn may_end_in_puzzle(&self) -> bool {
        self.lines().last().is_some_and(|(_, text)| {
            text.len() >= 16 && (self.lines < 4 || text.len() >= 36) || text.is_empty()
        })
    }

    /// Forgets the last line, which may have been cut.
    pub fn pop(&mut self) {
        self.lines -= 1;
    }

    /// A parser that has been fed the head.
    pub fn replay(&self, shape: Shape, symbols: Option<Symbols>) -> Parser {
        let mut parser = Parser::new(shape, symbols);
        // A line of the head is too short to fail.
        self.lines().for_each(|(line, text)| parser.feed(line, text).unwrap_or_default());
        parser
    }

    /// The shape that explains the head best, if any explains something. While `more_may_come`,
    /// only a whole puzzle counts, or a damaged line for 9×9.
    pub fn best_shape(&self, symbols: Option<Symbols>, more_may_come: bool) -> Option<Shape> {
        let mut classic = self.replay(Shape::CLASSIC, symbols);
        let is_near_81 = |entry: &Entry| {
            matches!(
                entry,
                Err(ReadError { cause: Cause::LineLength { found: ..144, .. } | Cause::BadCell { .. }, .. })
            )
        };
        let is_short = self.lines().last().is_some_and(|(_, text)| text.len() < 256);
        let is_classic_line =
            classic.saw_one_line && is_short && classic.entries().back().is_some_and(is_near_81);
        classic.finish();
        // Rows of nine are never a smaller grid with labels or trailing separators.
        let is_cut_short = classic
            .entries()
            .iter()
            .any(|entry| entry.as_ref().is_err_and(|error| matches!(error.cause, Cause::TooFewRows { .. })));
        let has_puzzle = classic.entries().iter().any(Result::is_ok);
        let others = Shape::ALL
            .into_iter()
            .rev()
            .filter(|&shape| shape != Shape::CLASSIC)
            .map(|shape| self.trial(shape, symbols, more_may_come));
        let best = others
            .filter(|trial| trial.cells > 0 && (trial.sound > 0 || !has_puzzle))
            .filter(|trial| {
                trial.shape.size() > 9
                    || (trial.puzzles >= trial.errors && !is_cut_short)
                    || (trial.puzzles == 0 && classic.row_cells == 0)
            })
            .filter(|trial| trial.sound > 0 || trial.cells > classic.row_cells)
            .max_by_key(|trial| (trial.cells, trial.sound));
        match best {
            Some(trial) if !more_may_come => Some(trial.shape),
            Some(trial) => {
                (trial.sound > 0 || (trial.puzzles > 0 && trial.shape.size() > 9)).then_some(trial.shape)
            }
            None if more_may_come => is_classic_line.then_some(Shape::CLASSIC),
            None => (!classic.entries().is_empty()).then_some(Shape::CLASSIC),
        }
    }

    fn trial(&self, shape: Shape, symbols: Option<Symbols>, more_may_come: bool) -> Trial {
        let mut parser = self.replay(shape, symbols);
        if !more_may_come {
            parser.finish();
        }
        let (row_cells, entries) = (parser.row_cells, parser.entries());
        let puzzles: Vec<&Puzzle> = entries
            .iter()
            .flatten()
            .filter(|puzzle| shape.size() > 4 || self.is_credible(puzzle, more_may_come))
            .collect();
        let is_only_unclear = |entry: &&Entry| {
            entry
                .as_ref()
                .is_err_and(|error| matches!(error.cause, Cause::AmbiguousSymbols | Cause::MixedSymbols))
        };
        let whole = puzzles.len() + entries.iter().filter(is_only_unclear).count();
        // A few rows of four or six digits, or one long number, are too common to mean anything.
        let rows_needed = match shape.size() {
            4 => None,
            size @ ..9 => Some(size / 2),
            _ => Some(2),
        };
        let rows =
            if rows_needed.is_some_and(|rows| row_cells >= rows * shape.size()) { row_cells } else { 0 };
        // Rows alone never outweigh a whole puzzle below 9×9, where one size's rows can pass for another's.
        let rows = if shape.size() < 9 { (rows / shape.size()).min(16) } else { rows };
        let sound = puzzles
            .iter()
            .filter(|puzzle| {
                puzzle.board.clash().is_none() || puzzle.board.with_turned_boxes().clash().is_none()
            })
            .count();
        Trial {
            shape,
            cells: rows.max(whole * shape.area() + whole),
            puzzles: whole,
            sound,
            errors: entries.iter().filter(|entry| entry.is_err()).count(),
        }
    }

    /// Whether a 4×4 is more likely a puzzle than a number, a title, or the first row of a 16×16.
    fn is_credible(&self, puzzle: &Puzzle, more_may_come: bool) -> bool {
        let text = self
            .lines()
            .find(|&(line, _)| line == puzzle.line)
            .map_or(&[][..], |(_, text)| text.trim_ascii());
        let values = puzzle.board.values();
        let clues = values.iter().filter(|&&value| value != 0).count();
        let is_number = text.iter().all(u8::is_ascii_digit)
            || text.windows(16).any(|digits| {
                digits.iter().all(u8::is_ascii_digit)
                    && !puzzle.board.is_complete()
                    && puzzle.stored_solution.is_none()
            });
        let has_words =
            text.iter().filter(|byte| byte.is_ascii_alphabetic() && !b"xX".contains(byte)).count() > 1;
        let could_be_row = !(1..=4).any(|value| values.iter().filter(|&&other| other == value).count() > 1);
        !(more_may_come && could_be_row)
            && (!is_number || (!has_words && clues >= 4 && puzzle.board.clash().is_none()))
    }
}
