//! Reads at every size side by side, until the first whole puzzle sets one.

use super::container::Unit;
use super::input::{Input, Place};
use super::mark::Boards;
use super::record::Records;
use super::results::{Found, Results, is_sound};
use super::text::{Classes, Text};
use super::{Cause, ReadOptions};
use crate::grid::{Board, Shape};

/// Input that has not shown its size in this many bytes gets the likeliest, since trying all is slow.
pub const LONGEST_SEARCH: u64 = 256 << 10;

/// With more results than this and no puzzle among them, a size is wrong.
const MOST_WEIGHED: usize = 20_000;

/// How much the results at one size say for it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    None,
    /// A whole grid, which may also be an id or a part of a larger one.
    Weak,
    Strong,
}

/// The reading at one size.
struct Trial {
    text: Text,
    records: Records,
    results: Results,
    evidence: Evidence,
    /// How many of its results have been weighed.
    weighed: usize,
}

/// The first is 9×9 while there are several.
pub struct Trials(Vec<Trial>);

impl Trials {
    pub fn new(options: &ReadOptions) -> Self {
        let others = Shape::ALL.into_iter().rev().filter(|&shape| shape != Shape::CLASSIC);
        let shapes = [options.shape.unwrap_or(Shape::CLASSIC)]
            .into_iter()
            .chain(others.filter(|_| options.shape.is_none()));
        let trial = |shape| Trial {
            text: Text::new(options.placeholders),
            records: Records::new(options),
            results: Results {
                boards: Boards::new(shape, options.symbols),
                found: Vec::new(),
                keeps_bad_solutions: options.keeps_bad_solutions,
            },
            evidence: Evidence::None,
            weighed: 0,
        };
        Self(shapes.map(trial).collect())
    }

    pub fn note_origins(&mut self) {
        self.0.iter_mut().for_each(|trial| trial.records.notes_origins = true);
    }

    pub fn is_settled(&self) -> bool {
        self.0.len() == 1
    }

    #[inline]
    pub fn read(&mut self, unit: Unit<'_>) {
        let Some((first, others)) = self.0.split_first_mut() else { return };
        let rows = first.text.rows;
        first.read(unit);
        if others.is_empty() {
            return;
        }
        if first.results.found.iter().skip(first.weighed).any(|found| found.entry.is_ok()) {
            return self.0.truncate(1);
        }
        let is_row_of_nine = first.text.rows > rows;
        let text = if let Unit::Line(line) | Unit::Row(line, _) = unit { line.text } else { b"" };
        let classes = Classes::of(text);
        // Rows of nine are never a smaller grid with labels or trailing separators. They can be
        // those of a larger one only with bars or tabs, between which blanks may be left out.
        let may_be_larger = classes.intersects(Classes::BAR | Classes::TAB | Classes::FOREIGN);
        let is_title = !is_row_of_nine && is_title_at_any_size(text);
        for trial in others {
            let is_ruled_out = is_row_of_nine && (trial.results.shape().size() < 9 || !may_be_larger);
            if !is_title && !is_ruled_out {
                trial.read(unit);
            } else if !trial.text.is_idle() {
                trial.read(Unit::End);
            }
            // A long line full of puzzles settles the size at once, before it fills memory at others.
            if trial.results.found.len() > MOST_WEIGHED {
                if trial.results.found.iter().any(|found| found.entry.is_ok()) {
                    break;
                }
                trial.results.found = Vec::new();
                trial.weighed = 0;
            }
        }
    }

    /// The results that are certain. `input` must still have their text while the size is open.
    #[inline]
    pub fn take_results(&mut self, input: &Input, is_at_end: bool) -> Option<&mut Vec<Found>> {
        if !self.is_settled() {
            self.0.iter_mut().for_each(|trial| trial.weigh(input));
            let best = self.0.iter().map(|trial| trial.evidence).max()?;
            if best == Evidence::Strong || is_at_end || input.place(0).start > LONGEST_SEARCH {
                self.settle();
            } else if best == Evidence::None
                && self.0.iter().all(|trial| trial.text.is_idle() && trial.text.rows == 0)
                && !self.0[0].results.found.is_empty()
            {
                // A damaged line or record is that at any size, and its writer may be waiting for an answer.
                self.0[1..].iter_mut().for_each(|trial| trial.results.found.clear());
                self.0.iter_mut().for_each(|trial| trial.weighed = 0);
            } else {
                return None;
            }
        }
        Some(&mut self.0[0].results.found)
    }

    /// Keeps the size with the best evidence or, with none, with the most cells in well-formed rows.
    fn settle(&mut self) {
        let merit = |trial: &Trial| {
            let (size, rows) = (trial.results.shape().size(), trial.text.rows);
            // A few rows of four or six digits are too common to mean anything.
            let are_enough = size == 9 || (size > 9 && rows >= 2) || (size > 4 && rows >= size / 2);
            (trial.evidence, if are_enough { rows * size } else { 0 })
        };
        let best = (0..self.0.len()).rev().max_by_key(|&index| merit(&self.0[index])).unwrap_or(0);
        self.0.swap(0, best);
        self.0.truncate(1);
    }
}

impl Trial {
    #[inline]
    fn read(&mut self, unit: Unit<'_>) {
        let Self { text, records, results, .. } = self;
        match unit {
            Unit::Line(line) => {
                if !line.text.is_empty() {
                    records.finish(results);
                }
                text.read(line, results);
            }
            Unit::Row(line, cells) => {
                records.finish(results);
                text.read_row(line, cells, results);
            }
            Unit::Record(tree) => {
                text.finish(results);
                records.read(tree, results);
            }
            Unit::Puzzle(..) | Unit::Damage(..) | Unit::End => {
                text.finish(results);
                records.finish(results);
            }
        }
        match unit {
            Unit::Puzzle(entry, place) => results.found.push(Found::new(entry.clone(), place)),
            Unit::Damage(cause, place) => results.push(Err(cause.clone().at(place.line)), place),
            _ => {}
        }
    }

    fn weigh(&mut self, input: &Input) {
        for found in &self.results.found[self.weighed..] {
            self.evidence = self.evidence.max(match &found.entry {
                Ok(puzzle) => evidence(
                    &puzzle.board,
                    input.text(Place { end: found.place.end.min(found.place.start + 1024), ..found.place }),
                ),
                Err(error) if matches!(error.cause, Cause::AmbiguousSymbols | Cause::MixedSymbols) => {
                    Evidence::Weak
                }
                Err(_) => Evidence::None,
            });
        }
        self.weighed = self.results.found.len();
    }
}

/// A quick test that spares most lines of prose and source code the reading at every size.
fn is_title_at_any_size(text: &[u8]) -> bool {
    let is_cell = |byte: &&u8| byte.is_ascii_digit() || b".[".contains(byte);
    let is_letter = |byte: &&u8| matches!(byte.to_ascii_lowercase(), b'h' | b'i' | b'm' | b'p'..=b't');
    text.iter().filter(is_cell).count() < 4
        && text.iter().filter(is_letter).count() > 2
        && !text.ends_with(b"[")
        && !text.trim_ascii_start().starts_with(b"#")
}

/// What `board`, which was read from `text`, says for its size.
fn evidence(board: &Board, text: &[u8]) -> Evidence {
    let mut clues = board.values().iter().filter(|&&value| value != 0);
    let has_words =
        text.iter().filter(|byte| byte.is_ascii_alphabetic() && !b"xX".contains(byte)).count() > 1;
    let is_number = text
        .split(u8::is_ascii_whitespace)
        .any(|word| word.len() == 16 && Classes::of(word) == Classes::DIGIT)
        || text.iter().all(|byte| byte.is_ascii_digit() || b"\r\n".contains(byte));
    match board.shape().size() {
        4 if is_number && (has_words || clues.clone().count() < 4 || !is_sound(board)) => Evidence::None,
        // Without a digit that repeats, a line of sixteen cells may be the first row of a 16×16.
        4 if !text.contains(&b'\n') && clues.nth(4).is_none() => Evidence::Weak,
        size if !is_sound(board) || (size < 9 && has_words) => Evidence::Weak,
        _ => Evidence::Strong,
    }
}
