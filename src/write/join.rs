//! Puts parts together again.

use super::part::{Format, Part};
use crate::read::input::Role;

/// The new text of some parts.
#[derive(Debug, Default)]
pub struct Written {
    text: Vec<u8>,
    pieces: Vec<Piece>,
}

#[derive(Debug)]
struct Piece {
    end: usize,
    role: Role,
    /// Whether it is inside a JSON list or object, where commas set values apart.
    is_nested: bool,
}

impl Written {
    /// Adds `part` as it was read.
    pub fn copy(&mut self, part: &Part) {
        self.add(part, |text| text.extend_from_slice(&part.text));
    }

    /// Adds `part`, with the text that `write` appends.
    pub fn add(&mut self, part: &Part, write: impl FnOnce(&mut Vec<u8>)) {
        self.text.extend_from_slice(&part.lead);
        let start = self.text.len();
        write(&mut self.text);
        // Plain text has a header only if one is written for it.
        if self.text.len() > start || !matches!(part.format, Format::Text { .. }) {
            self.text.extend_from_slice(part.ending);
        }
        let is_nested = matches!(part.format, Format::Json { is_nested: true });
        self.pieces.push(Piece { end: self.text.len(), role: part.role, is_nested });
    }
}

/// Joins all parts of one input.
#[derive(Debug, Default)]
pub struct Joiner {
    follows_value: bool,
}

impl Joiner {
    /// Moves `written` to `out`. `keeps` is asked about each record in turn.
    pub fn join(&mut self, written: &mut Written, mut keeps: impl FnMut() -> bool, out: &mut Vec<u8>) {
        let mut start = 0;
        for Piece { end, role, is_nested } in written.pieces.drain(..) {
            if role != Role::Record || keeps() {
                out.extend((is_nested && self.follows_value && role != Role::Close).then_some(b','));
                out.extend_from_slice(&written.text[start..end]);
                self.follows_value = role != Role::Open;
            }
            start = end;
        }
        written.text.clear();
    }
}
