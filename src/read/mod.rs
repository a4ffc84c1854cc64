//! Reads puzzles as people save them. `docs/input.md` has the grammar.
//!
//! ```text
//! bytes -> lines -> parser -+-> one_line -----------------+-> entries
//!                           +-> row -> block -> table ----+
//! ```

mod block;
mod cells;
mod chars;
mod error;
mod lines;
mod mark;
mod one_line;
mod parser;
mod row;
mod size;
mod status;
mod table;
mod typed;

pub use error::{Cause, ReadError};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use lines::decode;
pub use status::Status;
pub use typed::LineKind;

use crate::{Board, Grid, Shape, Symbols};
use lines::Lines;
use parser::Parser;
use size::Head;
use std::io::Read;
use std::str::FromStr;

/// A puzzle that was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// The line that it starts on, counting from 1.
    pub line: u64,
    /// Its givens.
    pub board: Board,
    /// The complete grid that stood on the same line, if there was one.
    pub stored_solution: Option<Box<Board>>,
}

/// A puzzle, or the damage that stands in its place.
pub type Entry = Result<Puzzle, ReadError>;

/// What a [`Reader`] would otherwise work out from its input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ReadOptions {
    /// The size and boxes of every puzzle.
    pub shape: Option<Shape>,
    /// What single symbols stand for above 9×9.
    pub symbols: Option<Symbols>,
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
    lines: Lines<R>,
    parser: Parser,
    /// Present while the size is open. Until then the parser's results are held back.
    head: Option<Head>,
    symbols: Option<Symbols>,
    /// The number of the last line that was read.
    line: u64,
    finished: bool,
    /// The iterator's batch of one.
    next: Vec<Entry>,
}

impl<R: Read> Reader<R> {
    /// Reads `input`, whose size and symbols it works out.
    pub fn new(input: R) -> Self {
        Self::with_options(input, ReadOptions::default())
    }

    /// Reads `input` as `options` say.
    pub fn with_options(input: R, ReadOptions { shape, symbols }: ReadOptions) -> Self {
        let parser = Parser::new(shape.unwrap_or(Shape::CLASSIC), symbols);
        Self {
            lines: Lines::new(input),
            parser,
            head: shape.is_none().then(|| Head::starting_at(1)),
            symbols,
            line: 0,
            finished: false,
            next: Vec::new(),
        }
    }

    /// Appends up to `most` entries, or one if that is 0, and returns how many. It waits for input only while it has
    /// none, so 0 means that the input has ended.
    pub fn read_batch(&mut self, entries: &mut Vec<Entry>, most: usize) -> usize {
        let start = entries.len();
        while entries.len() - start < most.max(1) {
            if !self.take_ready(entries) && !self.advance(entries.len() == start) {
                break;
            }
        }
        entries.len() - start
    }

    /// How many bytes of text have been read so far, for showing progress.
    pub fn offset(&self) -> u64 {
        self.lines.offset()
    }

    /// Appends the next entry if it takes no parsing and no waiting, and says whether it did.
    #[inline(always)]
    fn take_ready(&mut self, entries: &mut Vec<Entry>) -> bool {
        if self.head.is_some() {
            return false;
        }
        if !self.parser.entries().is_empty() || !self.parser.is_in_plain_list() || self.finished {
            return self.parser.entries().pop_front().map(|entry| entries.push(entry)).is_some();
        }
        let Some(length) = one_line::read_plain(self.line + 1, self.lines.unread(), entries) else {
            return false;
        };
        self.lines.skip(length);
        self.line += 1;
        true
    }

    /// Reads a line or, if it `may_wait`, more input. Returns whether it did anything.
    fn advance(&mut self, may_wait: bool) -> bool {
        if self.finished {
            return false;
        }
        let offset = self.lines.offset();
        let outcome = if let Some(text) = self.lines.next_line() {
            self.line += 1;
            if let Some(head) = &mut self.head
                && !head.push(text)
            {
                let shape = head.best_shape(self.symbols, false);
                head.pop();
                self.parser = head.replay(shape.unwrap_or(Shape::CLASSIC), self.symbols);
                let is_open = shape.is_none() && offset < size::LONGEST_SEARCH;
                self.head = is_open.then(|| Head::starting_at(self.line + 1));
            }
            let before = self.parser.entries().len();
            let outcome = self.parser.feed(self.line, text).map_err(|cause| cause.at(self.line));
            self.notice_classic(before);
            outcome
        } else if self.lines.at_end() {
            self.finish();
            Ok(())
        } else if !may_wait {
            return false;
        } else if self.lines.has_paused()
            && self.head.as_ref().is_some_and(Head::may_end_in_puzzle)
            && self.settle_size(true)
        {
            Ok(())
        } else {
            self.lines.fill().map_err(|cause| cause.at(self.line + 1))
        };
        if let Err(error) = outcome {
            self.finish();
            self.parser.entries().push_back(Err(error));
        }
        true
    }

    /// Settles on 9×9 if a result from `first` on is a puzzle of that size beyond doubt.
    fn notice_classic(&mut self, first: usize) {
        let is_one_line = self.parser.saw_one_line;
        if self.head.is_some()
            && self
                .parser
                .entries()
                .range(first..)
                .flatten()
                .any(|puzzle| is_one_line || puzzle.board.clash().is_none())
        {
            self.head = None;
        }
    }

    fn settle_size(&mut self, more_may_come: bool) -> bool {
        let Some(head) = &self.head else { return false };
        let Some(shape) = head.best_shape(self.symbols, more_may_come) else { return false };
        (self.parser, self.head) = (head.replay(shape, self.symbols), None);
        true
    }

    fn finish(&mut self) {
        let before = self.parser.entries().len();
        self.parser.finish();
        self.notice_classic(before);
        if self.settle_size(false) {
            self.parser.finish();
        }
        (self.head, self.finished) = (None, true);
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        let mut next = std::mem::take(&mut self.next);
        self.read_batch(&mut next, 1);
        self.next = next;
        self.next.pop()
    }
}

fn read_one(text: &str, shape: Option<Shape>) -> Result<Board, ReadError> {
    let mut reader = Reader::with_options(text.as_bytes(), ReadOptions { shape, symbols: None });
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
        read_one(text, None)
    }
}

/// Reads text that holds exactly one 9×9 puzzle.
impl FromStr for Grid {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        if let Some(cells) =
            text.trim_ascii().as_bytes().try_into().ok().filter(|cells: &&[u8; 81]| one_line::is_plain(cells))
        {
            return Ok(one_line::plain_grid(cells));
        }
        read_one(text, Some(Shape::CLASSIC))?.as_grid().copied().ok_or(Cause::NoPuzzle.at(1))
    }
}
