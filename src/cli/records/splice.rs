//! Puts records and the text between them together again, when some have gone or been copied.

use super::Layout;
use anyhow::ensure;

/// Where a record is in the text of its chunk.
pub struct Piece {
    pub start: usize,
    pub end: usize,
    pub ending: &'static [u8],
    pub layout: Layout,
    pub is_copy: bool,
}

/// What a record is a part of.
#[derive(Clone, Copy, Default, PartialEq)]
enum Parent {
    /// Nothing: it ends its line.
    #[default]
    File,
    List,
    Key,
}

#[derive(Default)]
pub struct Splicer {
    parent: Parent,
    /// The last line ending of the input.
    ending: &'static [u8],
    /// In JSON: the white space before the last record and after it.
    indent: Vec<u8>,
    held_ending: &'static [u8],
    /// Whether the open list has no value yet.
    is_list_empty: bool,
}

impl Splicer {
    /// Adds the text `before` a record, and the record unless it has gone.
    pub fn add(
        &mut self,
        before: &[u8],
        record: Option<&[u8]>,
        piece: &Piece,
        out: &mut Vec<u8>,
    ) -> anyhow::Result<()> {
        match piece.layout {
            _ if piece.is_copy => {}
            Layout::Json => self.pass_on_json(before, out),
            Layout::Lines | Layout::Table => out.extend_from_slice(before),
        }
        let is_as_read = record.is_some() != piece.is_copy;
        let refusal = "records that are the values of keys cannot be dropped or copied; put them in a list";
        ensure!(is_as_read || self.parent != Parent::Key, refusal);
        if !piece.ending.is_empty() && piece.layout != Layout::Lines {
            self.ending = piece.ending;
        }
        self.held_ending = if self.parent == Parent::File { b"" } else { piece.ending };
        let Some(record) = record else { return Ok(()) };
        if self.parent == Parent::List && !std::mem::take(&mut self.is_list_empty) {
            out.push(b',');
        }
        out.extend_from_slice(&self.indent);
        out.extend_from_slice(record);
        if self.parent == Parent::File && !record.ends_with(b"\n") && !record.ends_with(b"\r") {
            out.extend_from_slice(if self.ending.is_empty() { b"\n" } else { self.ending });
        }
        Ok(())
    }

    /// Writes what stands before a record, but for the comma and the white space at its end.
    fn pass_on_json(&mut self, before: &[u8], out: &mut Vec<u8>) {
        let before = [self.held_ending, before].concat();
        let (text, indent) = before.split_at(before.trim_ascii_end().len());
        self.indent = indent.into();
        self.parent = match text.last() {
            Some(b',' | b'[') => Parent::List,
            Some(b':') => Parent::Key,
            _ => Parent::File,
        };
        if self.parent == Parent::File {
            self.indent.clear();
            return out.extend_from_slice(&before);
        }
        let rest = text.strip_suffix(b",").unwrap_or(text);
        if !rest.trim_ascii().is_empty() {
            self.write_after_record(rest, out);
            self.is_list_empty = rest.ends_with(b"[");
        }
    }

    /// Adds what follows the input's last record.
    pub fn finish(&mut self, rest: &[u8], out: &mut Vec<u8>) {
        let rest = [std::mem::take(&mut self.held_ending), rest].concat();
        self.write_after_record(&rest, out);
    }

    /// Leaves out the comma after a first record that has gone.
    fn write_after_record(&self, text: &[u8], out: &mut Vec<u8>) {
        out.extend_from_slice(
            text.trim_ascii_start().strip_prefix(b",").filter(|_| self.is_list_empty).unwrap_or(text),
        );
    }
}
