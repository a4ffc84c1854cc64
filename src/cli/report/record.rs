//! `--format json` and `--format csv`: the same fields for each puzzle.

use super::Page;
use crate::cli::status::Status;
use crate::cli::text::printable;
use crate::cli::verdict::Verdict;
use ninefold::{Board, Symbols};
use serde::Serialize;
use std::borrow::Cow;

pub const CSV_HEADER: &str = "source,line,puzzle,status,solution,guesses,elapsed_ns,message\n";

/// Appends `value` as JSON.
pub fn push_json(out: &mut Vec<u8>, value: &impl Serialize) {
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

/// Writes the records of one source. Only text from outside goes through a serialiser, since boards,
/// numbers and status words need no escapes, and checking them would take as long as solving.
pub struct Records<'a> {
    name: &'a str,
    /// The record up to its second field.
    start: Vec<u8>,
    is_json: bool,
}

impl<'a> Records<'a> {
    pub fn json(name: &'a str) -> Self {
        let mut start = br#"{"source":"#.to_vec();
        push_json(&mut start, &name);
        Self { name, start, is_json: true }
    }

    pub fn csv(name: &'a str) -> Self {
        let mut start = Vec::new();
        push_csv(&mut start, name);
        Self { name, start, is_json: false }
    }

    pub fn write(&self, page: &mut Page, verdict: &Verdict<'_>) {
        let (out, effort) = (&mut page.out, verdict.effort);
        let number = |out: &mut Vec<u8>, number: u64| {
            out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes())
        };
        let board = |out: &mut Vec<u8>, board: &Board| {
            self.quoted(out, board.symbols() == Symbols::Numbers, |out| board.write_line(out))
        };
        out.extend_from_slice(&self.start);
        self.field(out, "line", Some(verdict.line), number);
        self.field(out, "puzzle", verdict.puzzle.map(|puzzle| &puzzle.board), board);
        self.field(out, "status", Some(verdict.status.word()), |out, word| {
            self.quoted(out, false, |out| out.extend_from_slice(word.as_bytes()))
        });
        self.field(out, "solution", verdict.solution.as_ref(), board);
        self.field(out, "guesses", effort.and_then(|effort| effort.guesses), number);
        self.field(out, "elapsed_ns", effort.map(|effort| effort.elapsed.as_nanos() as u64), number);
        self.field(out, "message", verdict.message.as_deref(), |out, message| {
            if self.is_json { push_json(out, &message) } else { push_csv(out, message) }
        });
        page.write(if self.is_json { "}\n" } else { "\n" });
        if verdict.status == Status::Unreadable {
            page.complain_about(self.name, verdict);
        }
    }

    #[inline(always)]
    fn field<T>(&self, out: &mut Vec<u8>, key: &str, value: Option<T>, push: impl FnOnce(&mut Vec<u8>, T)) {
        out.push(b',');
        if self.is_json {
            out.push(b'"');
            out.extend_from_slice(key.as_bytes());
            out.extend_from_slice(b"\":");
        }
        match value {
            Some(value) => push(out, value),
            None if self.is_json => out.extend_from_slice(b"null"),
            None => {}
        }
    }

    #[inline(always)]
    fn quoted(&self, out: &mut Vec<u8>, has_commas: bool, push: impl FnOnce(&mut Vec<u8>)) {
        let quote = (self.is_json || has_commas).then_some(b'"');
        out.extend(quote);
        push(out);
        out.extend(quote);
    }
}
