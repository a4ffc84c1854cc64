//! Tables, whose rows the `csv` parser alone splits.

use crate::csv_row::Splitter;
use crate::read::fields::{Fields, Value};
use crate::read::input::{Input, MOST_ITEMS, Role, count_lines};
use crate::read::text::{grids_in, has_words, is_comment, is_rule};
use crate::read::types::{Cause, Entry, ReadOptions, invalid};

pub struct Table {
    pub separator: u8,
    /// The header's fields, or as many empty names as the first row has fields.
    pub names: Vec<Vec<u8>>,
    has_header: bool,
    splitter: Splitter,
    fields: Fields,
}

impl Table {
    pub fn new(options: &ReadOptions, separator: u8, has_header: bool) -> Self {
        let (splitter, fields) = (Splitter::new(separator, MOST_ITEMS), Fields::new(options));
        Self { separator, names: Vec::new(), has_header, splitter, fields }
    }

    pub fn step(&mut self, input: &mut Input<'_>, out: &mut Vec<Entry>) -> bool {
        let Some((first_end, mut end)) = input.line_at(0) else { return false };
        let (mut start, is_bare) = (0, self.splitter.split_bare(&input.unread()[..first_end]));
        while !is_bare && !self.splitter.feed(input.unread().get(start..end).unwrap_or_default()) {
            (start, end) = (end, input.line_at(end).map_or(end, |(_, next)| next));
        }
        if self.splitter.count == MOST_ITEMS {
            input.end_at(0, Cause::TooLong);
        }
        let Some(row) = input.unread().get(..end) else { return false };
        let role = self.read_row(row, start > 0, input.line, out);
        input.pass_as(role, 0..end);
        true
    }

    fn read_row(&mut self, row: &[u8], has_lines: bool, line: u64, out: &mut Vec<Entry>) -> Role {
        let (fields, count) = (self.splitter.fields().map(<[u8]>::trim_ascii), self.splitter.count);
        if self.names.is_empty() {
            let name = |field: &[u8]| if self.has_header { field.into() } else { Vec::new() };
            self.names = fields.clone().map(name).collect();
        }
        let is_remark = count != self.names.len() && is_comment(row) && !matches!(row, [_, b'0'..=b'9', ..]);
        let is_text = count == 1 && !row.contains(&b'"') && (has_words(row) || b"`#".contains(&row[0]));
        let is_empty = fields.clone().all(|own| matches!(own, b"" | b"\x1a")) && row.trim_ascii() != b"\"\"";
        if !is_empty && (fields.clone().eq(&self.names) || (self.separator == b'|' && is_rule(row))) {
            return Role::Header;
        } else if is_empty || is_remark || (is_text && grids_in(row).is_empty()) {
            return Role::Other;
        } else if has_lines && memchr::memchr_iter(b'"', row).count() % 2 == 1 {
            let last = line + count_lines(row.trim_ascii_end());
            let cause = invalid(format!("a quote is not closed, so this row runs on to line {last}"));
            out.push(Err(cause.at(line)));
            return Role::Record;
        }
        let names = self.names.iter().map(Vec::as_slice).chain(std::iter::repeat(&[][..]));
        let mut values: Vec<Value<'_>> = Vec::with_capacity(count);
        for (index, (text, name)) in fields.zip(names).enumerate() {
            values.push(self.fields.value(name, index, line, text.into()));
        }
        add_record(self.fields.read(line, &values), line, self.fields.options.keeps_text, out);
        Role::Record
    }
}

/// Adds the `entries` of the record on `line`: at least one, and exactly one if it `is_written_back`.
pub fn add_record(mut entries: Vec<Entry>, line: u64, is_written_back: bool, out: &mut Vec<Entry>) {
    let several = "this record has several puzzles; choose one with --puzzle-field, or give each a record";
    match entries.len() {
        0 => out.push(Err(Cause::MissingPuzzle.at(line))),
        2.. if is_written_back => out.push(Err(invalid(several).at(line))),
        _ => out.append(&mut entries),
    }
}
