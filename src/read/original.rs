//! An entry as its input has it, for programs that write records back.

use super::input::Place;
use std::ops::Range;
use std::sync::Arc;

/// What a record is written in.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// A line or a block of rows, or what is left of broken JSON or XML.
    #[default]
    Text,
    /// A row of this table.
    Table(Arc<Table>),
    /// An object, a list or a string.
    Json,
    /// An element.
    Xml,
}

/// The layout of a table.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Table {
    /// A comma, a semicolon or a tab.
    pub separator: u8,
    /// The line of the header, without its ending. It is empty if there is none.
    pub header: Vec<u8>,
    /// The name of each column, or nothing for each if there is no header.
    pub names: Vec<Vec<u8>>,
}

impl Table {
    /// Where the field that starts at `start` ends in a row as it is written.
    pub fn field_end(&self, row: &[u8], start: usize) -> usize {
        let (is_quoted, mut is_open) = (row.get(start) == Some(&b'"'), false);
        let ends_field = |&at: &usize| {
            is_open ^= is_quoted && row[at] == b'"';
            !is_open && row[at] == self.separator
        };
        (start..row.len()).find(ends_field).unwrap_or(row.len())
    }
}

/// The text of an entry, from [`Reader::next_with_original`](crate::Reader::next_with_original).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Original<'a> {
    /// What stands between the entry before and this one, unless that or `text` is over 4 MiB.
    pub before: Option<&'a [u8]>,
    /// Its record, line or rows. Of a text over 4 MiB, this is only the end.
    pub text: &'a [u8],
    /// The line ending that follows `text` directly, if one does. It is not part of the next `before`.
    pub ending: &'static [u8],
    /// What it is written in.
    pub format: Format,
    /// Where the fields with its puzzle and stored solution are in `text`, with any quotes.
    pub grids: Vec<Range<usize>>,
    /// How many fields a table's row has.
    pub columns: usize,
    /// How many bytes at the start of `text` the entries before have had too.
    pub shared: usize,
}

/// What is noted about a record while it is read.
#[derive(Default)]
pub struct Origin {
    pub format: Format,
    pub grids: Vec<Place>,
    pub columns: usize,
}
