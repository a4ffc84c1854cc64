//! Takes one JSON value apart into its fields, at any depth.

use crate::read::fields::Use;
use crate::read::input::MOST_ITEMS;
use jiter::{Jiter, JiterError, JiterErrorType, JsonErrorType, Peek};
use std::borrow::Cow;
use std::ops::Range;

pub const DEEPEST: usize = 64;
/// The error of a value that is too deep, or has too many fields, to be a record.
pub const TOO_LARGE: JiterErrorType = JiterErrorType::JsonError(JsonErrorType::RecursionLimitExceeded);
/// The most cells in a row of a grid.
const LONGEST_ROW: usize = 25;

/// A value that is read as text: a string, a number, a list of cells or rows, or an f-puzzles object.
#[derive(Clone, Default)]
pub struct Leaf {
    /// Where its nearest key is, without the quotes. In a chat, the speaker takes the key's place.
    pub name: Range<usize>,
    pub place: Range<usize>,
    /// Its place among the values beside it, and how many lists and objects are around it.
    pub index: usize,
    pub depth: usize,
}

impl Leaf {
    /// Its text, without the quotes and escapes of a string.
    pub fn text<'a>(&self, json: &'a [u8]) -> Cow<'a, [u8]> {
        let written = &json[self.place.clone()];
        match written {
            [b'"', inner @ .., b'"'] if memchr::memchr(b'\\', inner).is_none() => inner.into(),
            [b'"', ..] => Jiter::new(written).next_str().map_or(written, str::as_bytes).to_vec().into(),
            _ => written.into(),
        }
    }
}

/// What a value is to the list that it is in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Cell,
    Row,
    Other,
}

/// Fills `leaves` with the fields of the value that `json` starts with, and returns its length.
/// After an error, they are those before it.
pub fn scan(json: &[u8], leaves: &mut Vec<Leaf>) -> Result<usize, JiterError> {
    leaves.clear();
    let mut scanner = Scanner { parser: Jiter::new(json).with_allow_inf_nan(), json, leaves };
    scanner.value(Leaf::default())?;
    Ok(scanner.parser.current_index())
}

struct Scanner<'a> {
    parser: Jiter<'a>,
    json: &'a [u8],
    leaves: &'a mut Vec<Leaf>,
}

impl Scanner<'_> {
    /// Scans the next value, which becomes `leaf` unless it has fields of its own.
    fn value(&mut self, leaf: Leaf) -> Result<Kind, JiterError> {
        let (peek, start, first) = (self.parser.peek()?, self.parser.current_index(), self.leaves.len());
        if leaf.depth > DEEPEST || first > MOST_ITEMS {
            return Err(JiterError { error_type: TOO_LARGE, index: start });
        }
        let is_cell = |byte: &&u8| !b" ,|".contains(byte);
        let (kind, is_leaf) = match peek {
            Peek::Array => self.list(&leaf)?,
            Peek::Object => (Kind::Other, self.object(&leaf)?),
            Peek::String => match self.parser.known_bytes()?.iter().filter(is_cell).take(26).count() {
                ..=3 => (Kind::Cell, true),
                4..=LONGEST_ROW => (Kind::Row, true),
                _ => (Kind::Other, true),
            },
            _ => self.parser.known_skip(peek).map(|()| (Kind::Cell, true))?,
        };
        if is_leaf || Use::of(&self.json[leaf.name.clone()]) == Use::Rules {
            self.leaves.truncate(first);
            self.leaves.push(Leaf { place: start..self.parser.current_index(), ..leaf });
        }
        Ok(kind)
    }

    /// Also says whether it is a list of cells or of rows.
    fn list(&mut self, list: &Leaf) -> Result<(Kind, bool), JiterError> {
        let (mut next, mut index, mut widest) = (self.parser.known_array()?, 0, Kind::Cell);
        while next.is_some() {
            widest = widest.max(self.value(Leaf { index, depth: list.depth + 1, ..list.clone() })?);
            // Millions of numbers are no fields.
            self.leaves.pop_if(|_| widest == Kind::Cell && index >= LONGEST_ROW);
            (next, index) = (self.parser.array_step()?, index + 1);
        }
        Ok(match (widest, index) {
            (Kind::Cell, ..=LONGEST_ROW) => (Kind::Row, true),
            (Kind::Cell, _) | (Kind::Row, ..=LONGEST_ROW) => (Kind::Other, true),
            _ => (Kind::Other, false),
        })
    }

    /// Says whether it is an f-puzzles object: one with a `size`, and a `grid` of objects.
    fn object(&mut self, object: &Leaf) -> Result<bool, JiterError> {
        let (json, first, outer) = (self.json, self.leaves.len(), &self.json[object.name.clone()]);
        let offset = |key: &[u8]| key.as_ptr().addr() - json.as_ptr().addr();
        let place = |key: &[u8]| offset(key)..offset(key) + key.len();
        let (mut next, mut index) = (self.parser.next_object_bytes()?.map(place), 0);
        let (mut has_size, mut has_cells, mut speaker) = (false, false, 0..0);
        while let Some(key) = next {
            let (start, word) = (self.parser.current_index(), &json[key.clone()]);
            // A number is no name, and neither is a `grid` that is under a `solution`.
            let is_solution = Use::of(word) == Use::Puzzle && Use::of(outer) == Use::Solution;
            let is_number = word.iter().all(u8::is_ascii_digit);
            let name = if is_solution || is_number { object.name.clone() } else { key };
            self.value(Leaf { name, place: 0..0, index, depth: object.depth + 1 })?;
            let end = self.parser.current_index();
            let written = json[start..end].iter().filter(|byte| !byte.is_ascii_whitespace());
            match (word, self.leaves.last().map(|last| last.place.clone())) {
                (b"size", _) => has_size = true,
                (b"grid", _) => has_cells = written.take(3).eq(b"[[{"),
                (b"role" | b"from", Some(own)) if json[end - 1] == b'"' => speaker = own.start + 1..end - 1,
                _ => {}
            }
            (next, index) = (self.parser.next_key_bytes()?.map(place), index + 1);
        }
        for leaf in self.leaves[first..].iter_mut().take_while(|_| !speaker.is_empty()) {
            if matches!(&json[leaf.name.clone()], b"content" | b"value" | b"text") {
                leaf.name = speaker.clone();
            }
        }
        Ok(has_size && has_cells)
    }
}
