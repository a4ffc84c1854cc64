//! Tables, whose rows the `csv` parser alone splits.

use crate::read::error::{Cause, invalid};
use crate::read::fields::{Fields, Value};
use crate::read::input::{Input, MOST_ITEMS, Role, count_lines};
use crate::read::options::ReadOptions;
use crate::read::puzzle::Entry;
use crate::read::text::{is_comment, is_rule};
use csv_core::ReadRecordResult;

/// Splits one row at a time into fields.
pub struct Splitter {
    parser: Box<csv_core::Reader>,
    text: Vec<u8>,
    ends: Vec<usize>,
    /// How much of `text` and of `ends` is the row's.
    length: usize,
    count: usize,
}

impl Splitter {
    pub fn new(separator: u8) -> Self {
        let parser = csv_core::ReaderBuilder::new().delimiter(separator).build().into();
        Self { parser, text: Vec::new(), ends: Vec::new(), length: 0, count: 0 }
    }

    /// The fields of one `row`, without white space around them.
    pub fn fields_of(row: &[u8], separator: u8) -> Vec<Vec<u8>> {
        if !row.contains(&separator) && !row.contains(&b'"') {
            return vec![row.trim_ascii().into()];
        }
        Self::new(separator).split(row).fields().map(|field| field.trim_ascii().into()).collect()
    }

    pub fn split(&mut self, row: &[u8]) -> &Self {
        self.start();
        if !self.feed(row) {
            self.feed(b"");
        }
        self
    }

    fn start(&mut self) {
        self.parser.reset();
        (self.length, self.count) = (0, 0);
    }

    /// Takes a line of the row, or nothing at the end of the input, and says whether the row has ended.
    fn feed(&mut self, line: &[u8]) -> bool {
        self.text.resize(self.text.len().max(self.length + line.len() + 1), 0);
        self.ends.resize(self.ends.len().max(self.count + line.len() + 1).min(MOST_ITEMS), 0);
        let (text, ends) = (&mut self.text[self.length..], &mut self.ends[self.count..]);
        let (result, _, written, ended) = self.parser.read_record(line, text, ends);
        (self.length, self.count) = (self.length + written, self.count + ended);
        result != ReadRecordResult::InputEmpty
    }

    pub fn fields(&self) -> impl Iterator<Item = &[u8]> + Clone {
        let ends = &self.ends[..self.count];
        [0].iter().chain(ends).zip(ends).map(|(&start, &end)| &self.text[start..end])
    }
}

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
        let (splitter, fields) = (Splitter::new(separator), Fields::new(options));
        Self { separator, names: Vec::new(), has_header, splitter, fields }
    }

    pub fn step(&mut self, input: &mut Input<'_>, out: &mut Vec<Entry>) -> bool {
        let Some((first_end, mut end)) = input.line_at(0) else { return false };
        let mut start = 0;
        self.splitter.start();
        while first_end > 0 && !self.splitter.feed(input.unread().get(start..end).unwrap_or_default()) {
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
        let lacks_columns = count != self.names.len() || count == 1;
        let is_remark = lacks_columns && is_comment(row) && !row.get(1).is_some_and(u8::is_ascii_digit);
        if is_remark || (fields.clone().all(<[u8]>::is_empty) && row.trim_ascii() != b"\"\"") {
            return Role::Other;
        } else if fields.clone().eq(&self.names) || (self.separator == b'|' && is_rule(row)) {
            return Role::Header;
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
        let entries = self.fields.read(line, &values);
        // A line of words without the columns is a title or a footnote.
        if entries.is_empty() && count == 1 && !matches!(row[0], b'"' | b'.' | b'0'..=b'9') {
            return Role::Other;
        }
        add_record(entries, line, self.fields.options.keeps_text, out);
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
