//! Why input could not be read.

use crate::grid::RuleError;
use std::io;
use std::sync::Arc;

/// Something that looks like a puzzle and is not one, or input that cannot be read on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ReadError {
    /// Where it was found, counting from 1.
    pub line: u64,
    /// What is wrong.
    #[source]
    pub cause: Cause,
}

/// What is wrong with a piece of input. Each variant is described by its message, in which quoted
/// text has its control characters escaped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Cause {
    #[error("this row has {found} cells, not {expected}")]
    RowLength { found: usize, expected: usize },
    #[error("this puzzle has {found} cells, not {expected}")]
    LineLength { found: usize, expected: usize },
    #[error("cell {cell} is {text:?}, which is neither a blank nor a value from 1 to {size}")]
    BadCell { cell: usize, text: Box<str>, size: usize },
    #[error("some cells are run together; separate all of them, or none")]
    UnevenGroups,
    #[error("the rows that start here have text in them that is neither a value nor a blank")]
    TextInRows,
    #[error("this row has {found} fields, not {expected}, and its puzzle is in the wrong one")]
    ShiftedFields { found: usize, expected: usize },
    #[error("the grid that starts here is cut short: it has {found} of {expected} rows")]
    TooFewRows { found: usize, expected: usize },
    #[error("{found} rows follow each other from here, but a grid has {expected}")]
    TooManyRows { found: usize, expected: usize },
    #[error("rows are lost or doubled from here on, and nothing marks where a grid ends")]
    OutOfStep,
    #[error("this grid is {found}×{found}, but the puzzles of this input are {expected}×{expected}")]
    OtherSize { found: usize, expected: usize },
    #[error("the grid that starts here reads in more than one way: {0}")]
    Ambiguous(&'static str),
    #[error("with no 0 and no G, the symbols can be 1-G or 0-F")]
    AmbiguousSymbols,
    #[error("the puzzle that starts here has a symbol that is too high for symbols from 0")]
    MixedSymbols,
    #[error("this grid has both blanks and pencil marks; give each cell a digit or its candidates")]
    PencilMarks,
    #[error("{0:?} is not a deleted candidate, which is a digit, a row and a column, as in 436")]
    BadCandidate(Box<str>),
    #[error("the stored solution has blank cells")]
    IncompleteSolution,
    #[error("the stored solution is damaged: {0}")]
    DamagedSolution(#[source] Box<Cause>),
    #[error("this record's puzzle is missing")]
    MissingPuzzle,
    #[error("this record has no field {0:?}")]
    NoSuchField(Box<str>),
    #[error("{0:?} stands in place of a grid")]
    NotAGrid(Box<str>),
    #[error("a spreadsheet has rounded the grid to {0}; export it again with that column as text")]
    Rounded(Box<str>),
    #[error("broken {format}: {message}")]
    Syntax { format: &'static str, message: Box<str> },
    #[error("the rule {0:?} is not one that Ninefold knows")]
    UnknownRule(Box<str>),
    #[error("{0}")]
    BadRule(Box<str>),
    #[error("this link needs the network; open it, and give the link or file that holds the whole puzzle")]
    NeedsNetwork,
    #[error("this variant has more than 1 MiB of text")]
    VariantTooLong,
    #[error("lists or elements are nested more than 64 deep")]
    TooDeep,
    #[error("a line or value is longer than 16 MiB or holds over 200,000 puzzles; the rest is not read")]
    TooLong,
    /// JSON has the puzzles in one long list, and their solutions in another.
    #[error(
        "these lists of puzzles and solutions are too long to pair; save a record for each puzzle, or CSV"
    )]
    ColumnsTooLong,
    #[error("not a text file")]
    NotText,
    #[error("a workbook or archive, not text; save the sheet as CSV")]
    Workbook,
    #[error("{0}")]
    Io(#[source] IoError),
    #[error("no puzzle found")]
    NoPuzzle,
    #[error("a second puzzle, where one was expected")]
    SecondPuzzle,
}

/// The error of a stream. Two are equal if they are of one kind.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct IoError(#[source] pub Arc<io::Error>);

impl PartialEq for IoError {
    fn eq(&self, other: &Self) -> bool {
        self.0.kind() == other.0.kind()
    }
}

impl Eq for IoError {}

impl From<RuleError> for Cause {
    fn from(error: RuleError) -> Self {
        Self::BadRule(error.to_string().into())
    }
}

impl Cause {
    /// Whether it was found in a puzzle that has rules of its own.
    pub fn is_about_variant(&self) -> bool {
        matches!(self, Self::UnknownRule(_) | Self::BadRule(_) | Self::NeedsNetwork | Self::VariantTooLong)
    }

    /// Whether it ends the input, rather than standing for one puzzle.
    pub fn is_about_whole_input(&self) -> bool {
        matches!(self, Self::NotText | Self::Workbook | Self::Io(..))
    }

    pub(super) fn at(self, line: u64) -> ReadError {
        ReadError { line, cause: self }
    }
}

/// The start of `text`, for a message.
pub fn excerpt(text: &[u8]) -> Box<str> {
    String::from_utf8_lossy(&text[..text.len().min(24)]).into()
}
