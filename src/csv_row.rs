//! One row of a table, split and written by the `csv` crate's own parser and writer.

use csv_core::ReadRecordResult;
use std::borrow::Cow;

/// Splits one row at a time into fields.
pub struct Splitter {
    separator: u8,
    /// It ends a row that has this many fields.
    most_fields: usize,
    parser: Box<csv_core::Reader>,
    text: Vec<u8>,
    ends: Vec<usize>,
    /// How much of `text` and of `ends` is the row's.
    length: usize,
    pub count: usize,
}

impl Splitter {
    pub fn new(separator: u8, most_fields: usize) -> Self {
        let parser = csv_core::ReaderBuilder::new().delimiter(separator).build().into();
        Self { separator, most_fields, parser, text: Vec::new(), ends: Vec::new(), length: 0, count: 0 }
    }

    /// The fields of one `row`, without white space around them.
    pub fn fields_of(row: &[u8], separator: u8, most_fields: usize) -> Vec<Vec<u8>> {
        if !row.contains(&separator) && !row.contains(&b'"') {
            return vec![row.trim_ascii().into()];
        }
        Self::new(separator, most_fields).split(row).fields().map(|field| field.trim_ascii().into()).collect()
    }

    /// Splits a whole `row` without its ending.
    pub fn split(&mut self, row: &[u8]) -> &Self {
        if !self.split_bare(row) && !self.feed(row) {
            self.feed(b"");
        }
        self
    }

    /// Takes a line of the row, or nothing at the end of the input, and says whether the row has ended.
    pub fn feed(&mut self, line: &[u8]) -> bool {
        self.text.resize(self.text.len().max(self.length + line.len() + 1), 0);
        self.ends.resize(self.ends.len().max(self.count + line.len() + 1).min(self.most_fields), 0);
        let (text, ends) = (&mut self.text[self.length..], &mut self.ends[self.count..]);
        let (result, _, written, ended) = self.parser.read_record(line, text, ends);
        (self.length, self.count) = (self.length + written, self.count + ended);
        result != ReadRecordResult::InputEmpty
    }

    /// Splits a `row` without its ending, which is three times as fast as feeding it. If it has quotes,
    /// this only starts the row, and says so with `false`.
    pub fn split_bare(&mut self, row: &[u8]) -> bool {
        let mut start = 0;
        self.parser.reset();
        (self.length, self.count) = (0, 0);
        self.text.clear();
        self.ends.clear();
        for end in memchr::memchr2_iter(self.separator, b'"', row).chain([row.len()]).take(self.most_fields) {
            if row.get(end) == Some(&b'"') {
                return false;
            }
            self.text.extend_from_slice(&row[start..end]);
            self.ends.push(self.text.len());
            start = end + 1;
        }
        self.count = self.ends.len();
        true
    }

    pub fn fields(&self) -> impl Iterator<Item = &[u8]> + Clone {
        let ends = &self.ends[..self.count];
        [0].iter().chain(ends).zip(ends).map(|(&start, &end)| &self.text[start..end])
    }
}

/// Appends a row without its ending.
pub fn write_row<'a>(separator: u8, fields: impl Iterator<Item = Cow<'a, [u8]>>, out: &mut Vec<u8>) {
    let mut writer = csv_core::WriterBuilder::new().delimiter(separator).build();
    let mut length = out.len();
    for (index, field) in fields.enumerate() {
        // Room for a quote before each byte, for those around the field, and for a separator.
        out.resize(length + 2 * field.len() + 6, 0);
        if index > 0 {
            length += writer.delimiter(&mut out[length..]).1;
        }
        length += writer.field(&field, &mut out[length..]).2;
    }
    length += writer.finish(&mut out[length..]).1;
    out.truncate(length);
}
