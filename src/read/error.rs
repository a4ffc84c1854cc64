//! Why input could not be read.

use super::Status;
use std::io;

/// Something that looks like a puzzle and is not one, or input that cannot be read on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ReadError {
    /// Where it was found, counting from 1.
    pub line: u64,
    /// What is wrong.
    pub cause: Cause,
}

/// What is wrong with a piece of input. Quoted text has its control characters escaped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// A row is too short or too long.
    #[error("this row has {found} cells, not {expected}")]
    RowLength {
        /// The cells in the row.
        found: usize,
        /// The size of the grid.
        expected: usize,
    },
    /// A one-line puzzle is too short or too long.
    #[error("this puzzle has {found} cells, not {expected}")]
    LineLength {
        /// The cells on the line.
        found: usize,
        /// The cells of a grid.
        expected: usize,
    },
    /// A cell holds something that is neither a value nor a blank.
    #[error("cell {cell} is {text:?}, which is neither a blank nor a value from 1 to {size}")]
    BadCell {
        /// Its place in the row or line, counting from 1.
        cell: usize,
        /// The start of what it holds.
        text: Box<str>,
        /// The size of the grid.
        size: usize,
    },
    /// Some cells are separated and others are not.
    #[error("some cells are run together; separate all of them, or none")]
    UnevenGroups,
    /// A line in the middle of a grid is not a row.
    #[error("this line is inside a grid, but is not a row of {0} cells")]
    NotARow(usize),
    /// A grid ends early.
    #[error("the grid that starts here is cut short: it has {found} of {expected} rows")]
    TooFewRows {
        /// The rows that it has.
        found: usize,
        /// The size of the grid.
        expected: usize,
    },
    /// Rows follow each other in a number that makes no whole grids.
    #[error("{found} rows follow each other from here, but a grid has {expected}")]
    TooManyRows {
        /// The rows in the block.
        found: usize,
        /// The size of the grid.
        expected: usize,
    },
    /// More than one grid can be read from the same rows.
    #[error("the grid that starts here reads in more than one way: {0}")]
    Ambiguous(&'static str),
    /// Both sets of single symbols fit a 16×16 board.
    #[error("with no 0 and no G, the symbols can be 1-G or 0-F; say which with --symbols")]
    AmbiguousSymbols,
    /// A board whose symbols start at 0 also has the last of those that start at 1.
    #[error("the puzzle that starts here has a symbol that is too high for symbols from 0")]
    MixedSymbols,
    /// Cells list candidates.
    #[error("this is a grid of pencil marks; give one value or a blank for each cell")]
    PencilMarks,
    /// A grid that stands as the answer to a puzzle has blanks.
    #[error("the stored solution has blank cells")]
    IncompleteSolution,
    /// A line has a solution, and not the puzzle that the lines before it have.
    #[error("this line has a solution, but its puzzle is missing")]
    MissingPuzzle,
    /// The line is the report of a puzzle that was not solved.
    #[error("this line is the status \"{}\" from an earlier run, not a puzzle", .0.word())]
    Status(Status),
    /// A line is over the limit, which ends the input.
    #[error("the line is longer than 16 MiB or holds over 200,000 puzzles; the rest is not read")]
    LineTooLong,
    /// The input is binary.
    #[error("not a text file")]
    NotText,
    /// The input is a spreadsheet's own format, or some other archive.
    #[error("a workbook or archive, not text; save the sheet as CSV")]
    Workbook,
    /// The input failed.
    #[error("{1}")]
    Io(io::ErrorKind, Box<str>),
    /// Text that had to hold one puzzle holds none.
    #[error("no puzzle found")]
    NoPuzzle,
    /// Text that had to hold one puzzle holds more.
    #[error("a second puzzle, where one was expected")]
    SecondPuzzle,
}

impl Cause {
    pub(super) fn at(self, line: u64) -> ReadError {
        ReadError { line, cause: self }
    }

    pub(super) fn bad_cell(index: usize, text: &[u8], size: usize) -> Self {
        let text = String::from_utf8_lossy(&text[..text.len().min(12)]).into();
        Self::BadCell { cell: index + 1, text, size }
    }
}
