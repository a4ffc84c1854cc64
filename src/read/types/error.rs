//! Why input could not be read.

use crate::grid::RuleError;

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
    #[error("the grid that starts here is cut short: it has {found} of {expected} rows")]
    TooFewRows { found: usize, expected: usize },
    #[error("{found} rows follow each other from here, but a grid has {expected}")]
    TooManyRows { found: usize, expected: usize },
    #[error("this line has cells, but is neither a puzzle nor a part of a grid")]
    StrayCells,
    #[error("this grid is {found}×{found}, but {expected}×{expected} was expected")]
    OtherSize { found: usize, expected: usize },
    #[error("with no 0 and no G, the symbols can be 1-G or 0-F")]
    AmbiguousSymbols,
    #[error("this grid has both blanks and pencil marks; give each cell a digit or its candidates")]
    PencilMarks,
    #[error("the stored solution has blank cells")]
    IncompleteSolution,
    #[error("the stored solution is damaged: {0}")]
    DamagedSolution(#[source] Box<Cause>),
    #[error("this record's puzzle is missing")]
    MissingPuzzle,
    #[error("this record has no field {0:?}")]
    NoSuchField(Box<str>),
    #[error("broken {0}: {1}")]
    Syntax(&'static str, Box<str>),
    #[error("the rule {0:?} is not one that Ninefold knows")]
    UnknownRule(Box<str>),
    #[error(transparent)]
    Rule(#[from] RuleError),
    #[error("this variant has more than 1 MiB of text")]
    VariantTooLong,
    #[error("this link needs the network; open it, and give the link or file that holds the whole puzzle")]
    NeedsNetwork,
    #[error("{0}")]
    Invalid(Box<str>),
    #[error("a line or a record has over 16 MiB, or over 200,000 puzzles or fields; the rest is not read")]
    TooLong,
    #[error("not a text file")]
    NotText,
    #[error("a workbook or archive, not text; save the sheet as CSV")]
    Workbook,
    #[error("{1}")]
    Io(std::io::ErrorKind, Box<str>),
    #[error("no puzzle found")]
    NoPuzzle,
    #[error("a second puzzle, where one was expected")]
    SecondPuzzle,
}

impl Cause {
    /// Whether it ends the input, rather than standing for one puzzle.
    pub fn is_about_whole_input(&self) -> bool {
        matches!(self, Self::NotText | Self::Workbook | Self::Io(..) | Self::TooLong)
    }

    /// Whether what it was found in may never have been meant as a puzzle, such as a long number.
    pub fn is_slight(&self) -> bool {
        match *self {
            Self::LineLength { found, expected } => found.abs_diff(expected) > expected / 8,
            Self::TooFewRows { found, .. } => found < 4,
            Self::StrayCells | Self::MissingPuzzle | Self::NoSuchField(_) | Self::Syntax(..) => true,
            _ => false,
        }
    }

    pub(crate) fn at(self, line: u64) -> ReadError {
        ReadError { line, cause: self }
    }
}

pub fn invalid(message: impl Into<Box<str>>) -> Cause {
    Cause::Invalid(message.into())
}

/// The start of `text`, for a message.
pub fn excerpt(text: impl AsRef<[u8]>) -> Box<str> {
    String::from_utf8_lossy(text.as_ref().chunks(24).next().unwrap_or_default()).into()
}
