//! Reads puzzles as people save them. `docs/input.md` has the grammar.
//!
//! ```text
//!                              +-> variants ----------+
//! bytes -> input -> container -+-> lines ---> text ---+-> results at each size -> entries
//!                              +-> records -> record -+
//! ```
//!
//! Every record or block of rows gives exactly one entry, every puzzle stands in the input as it is
//! given, and nothing depends on how the bytes arrive.

mod container;
mod error;
mod input;
mod mark;
mod member;
mod names;
mod original;
mod plain;
mod record;
mod results;
mod size;
mod text;
mod value;
mod variant;

pub use error::{Cause, IoError, ReadError};
pub use names::Field;
pub use original::{Format, Original, Table};

use crate::grid::{Board, Grid, Rule, Shape, Symbols};
use container::Container;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use input::{Input, Place};
use plain::Template;
use results::Found;
use size::Trials;
use std::collections::VecDeque;
use std::io::Read;
use std::str::FromStr;
use variant::Variants;

/// A puzzle that was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// The line that it starts on, counting from 1.
    pub line: u64,
    /// Its givens.
    pub board: Board,
    /// The complete grid that stood in the same record or on the same line, if there was one.
    pub stored_solution: Option<Box<Board>>,
    /// Why its stored solution could not be read, with [`ReadOptions::keeps_bad_solutions`].
    pub solution_fault: Option<Box<Cause>>,
    /// Whether its record has a field for a solution, and that is empty.
    pub lacks_solution: bool,
    /// Whether it came with drawings or prose, which may state rules that its board lacks.
    pub has_unread_rules: bool,
    /// The first and last line of a grid below a killer, which was taken as that killer's givens.
    pub givens_lines: Option<(u64, u64)>,
}

/// A puzzle, or the damage that stands in its place.
pub type Entry = Result<Puzzle, ReadError>;

/// What a [`Reader`] would otherwise work out from its input. Start from the default, and set fields.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The size and boxes of every puzzle.
    pub shape: Option<Shape>,
    /// What single symbols stand for above 9×9.
    pub symbols: Option<Symbols>,
    /// Rules to add to every puzzle.
    pub rules: Vec<Rule>,
    /// The field of a record that holds its puzzle.
    pub puzzle_field: Option<Field>,
    /// The field of a record that holds its stored solution.
    pub solution_field: Option<Field>,
    /// Whether a puzzle is still read if its stored solution is damaged or incomplete.
    pub keeps_bad_solutions: bool,
    /// Words that take a puzzle's place in a list. A line with one, alone or before a grid, is an error.
    pub placeholders: &'static [&'static str],
}

impl ReadOptions {
    /// The same options, with this shape for every puzzle.
    pub fn with_shape(self, shape: impl Into<Option<Shape>>) -> Self {
        Self { shape: shape.into(), ..self }
    }
}

/// An iterator over the puzzles in a stream, in any common layout and in bounded memory.
///
/// A damaged puzzle is one error, and reading goes on after it. The reader does its own buffering.
///
/// ```
/// let text = "Grid 01\n1 . . 4\n. . 1 .\n. 3 . .\n4 . . 3\n";
/// let puzzle = ninefold::Reader::new(text.as_bytes()).next().unwrap()?;
/// assert_eq!((puzzle.line, puzzle.board.to_string().as_str()), (2, "1..4..1..3..4..3"));
/// # Ok::<(), ninefold::ReadError>(())
/// ```
pub struct Reader<R> {
    source: DecodeReaderBytes<R, Vec<u8>>,
    input: Input,
    container: Container,
    variants: Variants,
    trials: Trials,
    rules: Vec<Rule>,
    ready: VecDeque<Found>,
    /// The last line, if those after it can be read by the short cut.
    template: Option<Template>,
    /// The offset from which text is kept for the caller, and that up to which the caller has had it.
    keep_from: u64,
    given_until: u64,
    has_finished: bool,
}

impl<R: Read> Reader<R> {
    /// Reads `input`, whose size and symbols it works out.
    pub fn new(input: R) -> Self {
        Self::with_options(input, &ReadOptions::default())
    }

    /// Reads `input` as `options` say.
    pub fn with_options(input: R, options: &ReadOptions) -> Self {
        Self {
            source: DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input),
            input: Input::default(),
            container: Container::new(options.puzzle_field.clone()),
            variants: Variants::new(options),
            trials: Trials::new(options),
            rules: options.rules.clone(),
            ready: VecDeque::new(),
            template: None,
            keep_from: u64::MAX,
            given_until: 0,
            has_finished: false,
        }
    }

    /// Appends up to `most` entries, or one if that is 0, and returns how many. It waits for input
    /// only while it has none, so 0 means that the input has ended.
    pub fn read_batch(&mut self, entries: &mut Vec<Entry>, most: usize) -> usize {
        let start = entries.len();
        while entries.len() - start < most.max(1) {
            if let Some(found) = self.ready.pop_front() {
                entries.push(found.entry);
            } else if let Some(template) = &self.template
                && let Some(length) = template.read(self.input.unread(), self.input.place(0).line, entries)
            {
                self.input.consume(length, 1);
            } else if !self.advance(entries.len() == start) {
                break;
            }
        }
        entries.len() - start
    }

    /// The next entry, and its text as the input has it. Use it from the first entry on.
    pub fn next_with_original(&mut self) -> Option<(Entry, Original<'_>)> {
        self.keep_originals();
        while self.ready.is_empty() && self.advance(true) {}
        let Found { entry, place, origin } = self.ready.pop_front()?;
        let gap = Place { start: self.given_until.min(place.start), end: place.start, ..place };
        let shared = self.given_until.saturating_sub(place.start) as usize;
        self.keep_from = place.start;
        let ending = self.input.ending_at(place.end);
        self.given_until = self.given_until.max(place.end + ending.len() as u64);
        let within = |offset: u64| (offset.clamp(place.start, place.end) - place.start) as usize;
        let original = Original {
            before: self.input.has(gap).then(|| self.input.text(gap)),
            text: self.input.text(place),
            ending,
            format: origin.format,
            grids: origin.grids.into_iter().map(|grid| within(grid.start)..within(grid.end)).collect(),
            columns: origin.columns,
            shared,
        };
        Some((entry, original))
    }

    /// Whether [`Reader::next_with_original`] has an entry without waiting for input.
    pub fn has_original_ready(&mut self) -> bool {
        self.keep_originals();
        while self.ready.is_empty() && self.advance(false) {}
        !self.ready.is_empty()
    }

    /// The text after the last entry of [`Reader::next_with_original`], unless it is over 4 MiB.
    pub fn rest(&self) -> Option<&[u8]> {
        let rest = Place { start: self.given_until, end: self.offset().max(self.given_until), line: 0 };
        self.input.has(rest).then(|| self.input.text(rest))
    }

    fn keep_originals(&mut self) {
        if self.keep_from == u64::MAX {
            self.keep_from = 0;
            self.trials.note_origins();
        }
    }

    /// How many bytes of text have been read so far, for showing progress.
    pub fn offset(&self) -> u64 {
        self.input.place(0).start
    }

    /// Takes a step through the input or, if it `may_wait`, gets more. Returns whether it did anything.
    fn advance(&mut self, may_wait: bool) -> bool {
        if self.has_finished {
            return false;
        }
        let before = self.input.place(0);
        let outcome;
        if self
            .container
            .step(&mut self.input, &mut |unit| self.variants.read(unit, &mut |unit| self.trials.read(unit)))
        {
            outcome = self.collect(false);
            self.template = match self.ready.front() {
                Some(Found { entry: Ok(puzzle), .. })
                    if self.ready.len() == 1 && self.keep_from == u64::MAX && self.variants.is_idle() =>
                {
                    Template::of(self.input.text(Place { end: self.offset(), ..before }), puzzle)
                }
                _ => None,
            };
        } else if self.input.has_ended {
            self.has_finished = true;
            outcome = self.input.fault.take().map_or(Ok(()), Err);
        } else if !may_wait {
            return false;
        } else {
            let keep =
                if self.trials.is_settled() { self.keep_from.min(self.container.needs_from()) } else { 0 };
            outcome = self.input.fill(&mut self.source, keep);
        }
        self.has_finished |= outcome.is_err();
        if self.has_finished {
            self.template = None;
            self.container.finish(&self.input, &mut |unit| {
                self.variants.read(unit, &mut |unit| self.trials.read(unit))
            });
            if let Err(cause) = outcome.and(self.collect(true)) {
                self.ready.push_back(Found::new(Err(cause.at(before.line)), before));
            }
        }
        true
    }

    fn collect(&mut self, is_at_end: bool) -> Result<(), Cause> {
        if let Some(found) =
            self.trials.take_results(&self.input, is_at_end).filter(|found| !found.is_empty())
        {
            if found.len() > results::MOST_AT_ONCE {
                found.clear();
                return Err(Cause::TooLong);
            }
            for Found { entry, .. } in found.iter_mut().filter(|_| !self.rules.is_empty()) {
                let ruled = |puzzle: &Puzzle| {
                    let board = puzzle.board.clone().with_rules(self.rules.iter().cloned());
                    Ok(Puzzle {
                        board: board.map_err(|error| Cause::from(error).at(puzzle.line))?,
                        ..puzzle.clone()
                    })
                };
                *entry = entry.as_ref().map_or_else(|error| Err(error.clone()), ruled);
            }
            let spare = Vec::from(std::mem::take(&mut self.ready));
            self.ready = std::mem::replace(found, spare).into();
        }
        Ok(())
    }
}

impl<R> std::fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Reader").field("line", &self.input.place(0).line).finish_non_exhaustive()
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        let mut entries = Vec::with_capacity(1);
        self.read_batch(&mut entries, 1);
        entries.pop()
    }
}

fn read_one(text: &str, shape: Option<Shape>) -> Result<Board, ReadError> {
    let mut reader = Reader::with_options(text.as_bytes(), &ReadOptions { shape, ..ReadOptions::default() });
    let puzzle = reader.next().unwrap_or(Err(Cause::NoPuzzle.at(1)))?;
    match reader.next().transpose()? {
        Some(second) => Err(Cause::SecondPuzzle.at(second.line)),
        None => Ok(puzzle.board),
    }
}

/// Reads text that holds exactly one puzzle, of any size.
impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        plain::grid(text.trim_ascii().as_bytes()).map_or_else(|| read_one(text, None), |grid| Ok(grid.into()))
    }
}

/// Reads text that holds exactly one 9×9 puzzle.
impl FromStr for Grid {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        if let Some(grid) = plain::grid(text.trim_ascii().as_bytes()) {
            return Ok(grid);
        }
        read_one(text, Some(Shape::CLASSIC))?.as_grid().copied().ok_or(Cause::NoPuzzle.at(1))
    }
}
