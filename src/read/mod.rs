//! Reads puzzles as people save them. `docs/input.md` says what is read, and `docs/architecture.md` how.

pub(crate) mod container;
mod fields;
pub(crate) mod input;
pub(crate) mod text;
mod types;
mod variant;

pub use text::row_of;
pub use types::{Cause, Entry, Field, Note, Puzzle, ReadError, ReadOptions};

use crate::grid::{Board, Grid, Shape};
use container::Container;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use input::{Buffered, Log};
use std::collections::VecDeque;
use std::io::Read;
use std::str::FromStr;

/// An iterator over the puzzles in a stream, in any common layout and in bounded memory.
///
/// A damaged puzzle is one error, and reading goes on after it. The reader does its own buffering.
pub struct Reader<R> {
    pub(crate) input: Buffered<DecodeReaderBytes<R, Vec<u8>>>,
    /// Absent until the first line that says anything has been seen.
    pub(crate) container: Option<Container>,
    options: ReadOptions,
    ready: VecDeque<Entry>,
    /// The size of the largest puzzle so far.
    size: usize,
    has_finished: bool,
}

impl<R: Read> Reader<R> {
    /// Reads `input`, whose size and symbols it works out.
    pub fn new(input: R) -> Self {
        Self::with_options(input, &ReadOptions::default())
    }

    /// Reads `input` as `options` say.
    pub fn with_options(input: R, options: &ReadOptions) -> Self {
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        let (input, options) = (Buffered::new(text, options.keeps_text.then(Log::default)), options.clone());
        Self { input, container: None, options, ready: VecDeque::new(), size: 0, has_finished: false }
    }

    /// Appends up to `most` entries, or one if that is 0, and returns how many. It waits for input
    /// only while it has none, so 0 means that the input has ended.
    pub fn read_batch(&mut self, entries: &mut Vec<Entry>, most: usize) -> usize {
        let (start, wanted) = (entries.len(), entries.len().saturating_add(most.max(1)));
        entries.extend(self.ready.drain(..self.ready.len().min(wanted - start)));
        while entries.len() < wanted && !self.has_finished {
            let (first, input) = (entries.len(), &mut self.input);
            if first > start && !input.is_ready() {
                break;
            }
            let container = self.container.get_or_insert_with(|| Container::of(input, &self.options));
            self.has_finished = !container.step(input, entries, wanted);
            entries.extend(input.fault.take_if(|_| self.has_finished).map(|cause| Err(cause.at(input.line))));
            for entry in &mut entries[first..] {
                self.check(entry);
            }
        }
        self.ready.extend(entries.drain(wanted.min(entries.len())..));
        entries.len() - start
    }

    /// Refuses a puzzle that is smaller than one before it, as a cut one can be, and adds rules.
    fn check(&mut self, entry: &mut Entry) {
        let Ok(puzzle) = entry else { return };
        let (found, expected) = (puzzle.board.shape().size(), self.size);
        if found != expected && !puzzle.notes.contains(&Note::OwnSize) && !puzzle.board.is_complete() {
            if found < expected {
                return *entry = Err(Cause::OtherSize { found, expected }.at(puzzle.line));
            }
            self.size = found;
        }
        if !self.options.rules.is_empty() {
            match puzzle.board.clone().with_rules(self.options.rules.iter().cloned()) {
                Ok(board) => puzzle.board = board,
                Err(error) => *entry = Err(Cause::from(error).at(puzzle.line)),
            }
        }
    }

    /// How many bytes of text have been read so far, for showing progress.
    pub fn offset(&self) -> u64 {
        self.input.offset()
    }
}

impl<R> std::fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Reader").field("line", &self.input.line).finish_non_exhaustive()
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
    if let Some(grid) = Grid::of_plain_text(text.trim_ascii().as_bytes()) {
        return Ok(grid.into());
    }
    let mut reader = Reader::with_options(text.as_bytes(), &ReadOptions::default().with_shape(shape));
    let puzzle = reader.next().unwrap_or(Err(Cause::NoPuzzle.at(1)))?;
    reader.next().transpose()?.map_or(Ok(puzzle.board), |second| Err(Cause::SecondPuzzle.at(second.line)))
}

/// Reads text that holds exactly one puzzle, of any size.
impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        read_one(text, None)
    }
}

/// Reads text that holds exactly one 9×9 puzzle.
impl FromStr for Grid {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        read_one(text, Some(Shape::CLASSIC))?.as_grid().copied().ok_or(Cause::NoPuzzle.at(1))
    }
}
