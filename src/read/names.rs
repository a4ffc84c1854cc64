//! How the fields of a record are named.

use std::convert::Infallible;
use std::fmt;
use std::num::NonZeroUsize;
use std::str::FromStr;

/// A field of a record: a column of a table, a key in JSON, an attribute or element in XML.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Field {
    /// By its name, in any letter case.
    Name(String),
    /// By its place in the record, counting from 1.
    Number(NonZeroUsize),
}

impl Field {
    /// The field with this name or, if it has none, at this index.
    pub(super) fn of(name: &[u8], index: usize) -> Self {
        match name {
            [] => Self::Number(NonZeroUsize::MIN.saturating_add(index)),
            _ => Self::Name(String::from_utf8_lossy(name).into()),
        }
    }

    #[inline]
    pub(super) fn is(&self, name: &[u8], index: usize) -> bool {
        match self {
            Self::Name(own) => own.as_bytes().eq_ignore_ascii_case(name),
            Self::Number(number) => number.get() == index.wrapping_add(1),
        }
    }
}

impl FromStr for Field {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(text.parse().map_or_else(|_| Self::Name(text.into()), Self::Number))
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => name.fmt(f),
            Self::Number(number) => number.fmt(f),
        }
    }
}

pub fn is_puzzle_name(name: &[u8]) -> bool {
    is_among(
        name,
        &["puzzle", "quiz", "question", "grid", "board", "data", "sudoku", "problem", "given", "input"],
    )
}

pub fn is_solution_name(name: &[u8]) -> bool {
    is_among(name, &["solution", "answer", "target", "solved", "output"])
}

/// Whether `name` is one of `words` or its plural, in any letter case.
fn is_among(name: &[u8], words: &[&str]) -> bool {
    words.iter().any(|word| {
        name.split_at_checked(word.len()).is_some_and(|(stem, ending)| {
            stem.eq_ignore_ascii_case(word.as_bytes())
                && ["", "s", "zes"].iter().any(|plural| ending.eq_ignore_ascii_case(plural.as_bytes()))
        })
    })
}
