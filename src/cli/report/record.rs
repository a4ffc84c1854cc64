//! `--format json` and `--format csv`: the same fields for each puzzle.

use super::Page;
use crate::cli::input::Name;
use crate::cli::status::Status;
use crate::cli::text::printable;
use crate::cli::verdict::Verdict;
use ninefold::{Board, Symbols};
use serde::Serialize;
use std::borrow::Cow;

pub const CSV_HEADER: &str = "source,line,puzzle,status,solution,guesses,elapsed_ns,message\n";

/// Appends `value` as JSON.
fn push_json(out: &mut Vec<u8>, value: &impl Serialize) {
    let start = out.len();
    serde_json::to_writer(&mut *out, value).expect("plain data serialises, and a Vec takes every byte");
    // JSON lets the controls from U+007F to U+009F stand as they are, but a terminal obeys them.
    if memchr::memchr2(0x7f, 0xc2, &out[start..]).is_some() {
        for character in String::from_utf8_lossy(&out.split_off(start)).chars() {
            let text = if character.is_control() {
                format!("\\u{:04x}", u32::from(character))
            } else {
                character.into()
            };
            out.extend_from_slice(text.as_bytes());
        }
    }
}

/// Appends `text` as a CSV field that no spreadsheet takes for a formula.
fn push_csv(out: &mut Vec<u8>, text: &str) {
    let is_active = text.starts_with(['=', '+', '-', '@']);
    let text = if is_active { Cow::from(format!("'{}", printable(text))) } else { printable(text) };
    let (mut writer, start) = (csv_core::Writer::new(), out.len());
    out.resize(start + 2 * text.len() + 2, 0);
    let (_, _, mut length) = writer.field(text.as_bytes(), &mut out[start..]);
    length += writer.finish(&mut out[start + length..]).1;
    out.truncate(start + length);
}

/// Writes the records of one source.
///
/// Only text from outside goes through a serialiser, since boards,
/// numbers and status words need no escapes, and checking them would take as long as solving.
pub struct Records<'a> {
    name: &'a Name,
    /// The record up to its second field.
    start: Vec<u8>,
    is_json: bool,
}

impl<'a> Records<'a> {
    pub fn json(name: &'a Name) -> Self {
        let mut start = br#"{"source":"#.to_vec();
        push_json(&mut start, &name.raw());
        Self { name, start, is_json: true }
    }

    pub fn csv(name: &'a Name) -> Self {
        let mut start = Vec::new();
        push_csv(&mut start, name.raw());
        Self { name, start, is_json: false }
    }

    /// Writes what `solve` says about a puzzle.
    pub fn write_solved(&self, page: &mut Page, verdict: &Verdict<'_>) {
        self.write(&mut page.out, verdict, |record| {
            record.board("solution", verdict.solution.as_ref());
            record.number("guesses", verdict.effort.and_then(|effort| effort.guesses));
            record.number("elapsed_ns", verdict.effort.map(|effort| effort.elapsed.as_nanos() as u64));
        });
        if verdict.status == Status::Unreadable {
            page.complain_about(self.name, verdict);
        }
    }

    /// Writes the fields that every command's records have, around its own `details`.
    #[inline]
    pub fn write(&self, out: &mut Vec<u8>, verdict: &Verdict<'_>, details: impl FnOnce(&mut Record<'_>)) {
        out.extend_from_slice(&self.start);
        let mut record = Record { out, is_json: self.is_json };
        record.number("line", Some(verdict.line));
        match verdict.puzzle {
            Some(puzzle) if !puzzle.is_written_as_digits() => record.text("puzzle", Some(&puzzle.to_text())),
            puzzle => record.board("puzzle", puzzle.map(|puzzle| &puzzle.board)),
        }
        record.field("status", Some(verdict.status.word()), |record, word| {
            record.quoted(false, |out| out.extend_from_slice(word.as_bytes()));
        });
        details(&mut record);
        record.text("message", verdict.message.as_deref());
        out.extend_from_slice(if self.is_json { b"}\n" } else { b"\n" });
    }
}

/// A record that takes more fields. One that is `None` is null in JSON, and empty in CSV.
pub struct Record<'a> {
    out: &'a mut Vec<u8>,
    is_json: bool,
}

impl Record<'_> {
    #[inline(always)]
    pub fn number(&mut self, key: &str, number: Option<u64>) {
        self.field(key, number, |record, number| {
            record.out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes())
        });
    }

    #[inline(always)]
    pub fn board(&mut self, key: &str, board: Option<&Board>) {
        self.field(key, board, |record, board| {
            record.quoted(board.symbols() == Symbols::Numbers, |out| board.write_line(out))
        });
    }

    #[inline(always)]
    fn text(&mut self, key: &str, text: Option<&str>) {
        self.field(key, text, |record, text| {
            if record.is_json { push_json(record.out, &text) } else { push_csv(record.out, text) }
        });
    }

    /// Any value, for a command that writes only JSON.
    pub fn json(&mut self, key: &str, value: Option<impl Serialize>) {
        self.field(key, value, |record, value| push_json(record.out, &value));
    }

    #[inline(always)]
    fn field<T>(&mut self, key: &str, value: Option<T>, push: impl FnOnce(&mut Self, T)) {
        self.out.push(b',');
        if self.is_json {
            self.out.push(b'"');
            self.out.extend_from_slice(key.as_bytes());
            self.out.extend_from_slice(b"\":");
        }
        match value {
            Some(value) => push(self, value),
            None if self.is_json => self.out.extend_from_slice(b"null"),
            None => {}
        }
    }

    #[inline(always)]
    fn quoted(&mut self, has_commas: bool, push: impl FnOnce(&mut Vec<u8>)) {
        let quote = (self.is_json || has_commas).then_some(b'"');
        self.out.extend(quote);
        push(self.out);
        self.out.extend(quote);
    }
}
