//! Finds tables among lines, and parses their rows.

use super::tree::{Kind, Tree};
use super::{Sink, Unit};
use crate::read::input::{Input, LONG_LINE, Line, Place};
use crate::read::names::{Field, is_puzzle_name};
use crate::read::value::{has_long_run, is_grid, is_missing};
use crate::read::{Format, Table};
use csv_core::{ReadRecordResult, ReaderBuilder};
use std::sync::Arc;

const SEPARATORS: [u8; 3] = *b"\t;,";
/// The most lines that are held while they may be the start of a table, or one row's quoted field.
const MOST_LINES: usize = 100;

type Row = Vec<Vec<u8>>;

#[derive(Default)]
pub struct Tables {
    puzzle_field: Option<Field>,
    table: Option<Arc<Table>>,
    /// Lines with a separator, which are rows or a header if a row with a puzzle follows them.
    held: Vec<(Vec<u8>, Place)>,
    parsers: [Option<Box<csv_core::Reader>>; 3],
    /// The last row that was parsed: its fields, and where each ends.
    text: Vec<u8>,
    ends: Vec<usize>,
    tree: Tree,
}

impl Tables {
    pub fn new(puzzle_field: Option<Field>) -> Self {
        Self { puzzle_field, ..Self::default() }
    }

    pub fn is_open(&self) -> bool {
        self.table.is_some()
    }

    /// Whether the last line may be a header.
    pub fn is_holding(&self) -> bool {
        !self.held.is_empty()
    }

    /// Hands on `line` as a row or as text, or holds it. Returns the bytes and lines that it took,
    /// or `None` if a quoted field needs more input.
    pub fn read(&mut self, line: Line<'_>, input: &Input, sink: &mut Sink<'_>) -> Option<(usize, usize)> {
        let text = line.text;
        let has_separator = memchr::memchr3(b'\t', b';', b',', text).is_some();
        let may_be_row = text.len() < LONG_LINE && !(has_separator && is_grid_row(text));
        // Under a header whose every field is a word, even short fields are a record.
        let is_word = |name: &[u8]| name.len() > 1 && name[0].is_ascii_alphabetic();
        let is_names =
            |(above, _): &(Vec<u8>, Place)| above.split(|byte| SEPARATORS.contains(byte)).all(is_word);
        let may_start =
            has_separator && (may_be_row || (text.len() < 64 && self.held.last().is_some_and(is_names)));
        let mut taken = self.read_row(line, may_be_row, input, sink)?;
        if taken.is_none() && may_start && self.start_table(text, sink) {
            taken = self.read_row(line, may_be_row, input, sink)?;
        }
        if taken.is_some() {
            return taken;
        }
        let may_precede_table = has_separator || (text.trim_ascii().is_empty() && self.is_holding());
        if may_be_row && may_precede_table && !has_long_run(text) && self.held.len() < MOST_LINES {
            self.held.push((text.to_vec(), line.place));
        } else {
            self.release(sink);
            sink(Unit::Line(line));
        }
        Some((line.length(), line.ending.min(1)))
    }

    /// As [`Tables::read`], but takes nothing unless `line` starts a row of the open table.
    fn read_row(
        &mut self,
        line: Line<'_>,
        may_be_row: bool,
        input: &Input,
        sink: &mut Sink<'_>,
    ) -> Option<Option<(usize, usize)>> {
        let Some(table) = &self.table else { return Some(None) };
        let (text, separator, columns) = (line.text, table.separator, table.names.len());
        let (mut length, mut lines) = (line.length(), 1);
        let mut is_closed = self.parse(&input.unread()[..length], separator);
        while !is_closed && lines < MOST_LINES && length < LONG_LINE {
            match input.line(length) {
                Some(next) => length += next.length(),
                None if input.has_ended => break,
                None => return None,
            }
            lines += 1;
            is_closed = self.parse(&input.unread()[..length], separator);
        }
        let is_sound =
            || self.ends.len() == columns && do_quotes_end_fields(&input.unread()[..length], separator);
        if !is_closed || (lines > 1 && !is_sound()) {
            // A stray quote must not swallow the rows below.
            (length, lines) = (line.length(), 1);
            self.parse(&text.iter().copied().filter(|&byte| byte != b'"').collect::<Vec<_>>(), separator);
        }
        let is_cut = self.ends.len() == 1 && line.ending == 0 && text.iter().all(u8::is_ascii_graphic);
        let is_ragged = self.ends.len() > 1 && may_be_row && !is_comment(text);
        if self.ends.len() != columns && !is_ragged && (!is_cut || has_long_run(text)) {
            return Some(None);
        }
        self.release(sink);
        let row = &input.unread()[..length];
        let is_ended = row.ends_with(b"\n") || row.ends_with(b"\r");
        let end = row.iter().rposition(|byte| !b"\r\n".contains(byte)).map_or(0, |last| last + 1);
        self.emit(&row[..end], input.place(end), sink);
        Some(Some((length, lines - usize::from(!is_ended))))
    }

    /// Hands on the held lines as text.
    pub fn release(&mut self, sink: &mut Sink<'_>) {
        for (text, place) in self.held.drain(..) {
            sink(Unit::Line(Line { text: &text, ending: 1, place }));
        }
    }

    /// Starts a table if `text` has a puzzle in a field, or follows a header that names one.
    fn start_table(&mut self, text: &[u8], sink: &mut Sink<'_>) -> bool {
        for separator in SEPARATORS.into_iter().filter(|separator| text.contains(separator)) {
            let is_closed = self.parse(text, separator);
            let row = self.row(text, separator);
            let column = row.iter().position(|field| is_grid(field));
            let above = self.held.last().map(|(text, _)| text.clone());
            let above = above.map(|text| self.row(&text, separator)).unwrap_or_default();
            let is_named = (above.len() == row.len() || !is_closed)
                && above.len() > 1
                && self.is_header(above.iter().map(Vec::as_slice));
            let is_list_item = row.len() == 2 && row[1].is_empty();
            let is_row =
                is_named || (column.is_some() && row.len() > 1 && !is_list_item && !is_comment(text));
            if !is_row {
                continue;
            }
            let mut held = std::mem::take(&mut self.held);
            let mut table = Table { separator, header: Vec::new(), names: vec![Vec::new(); row.len()] };
            let mut rows = Vec::new();
            while let Some((text, place)) =
                held.pop_if(|(text, _)| text.is_empty() || text.contains(&separator))
            {
                let above = self.row(&text, separator);
                let field = column.and_then(|column| above.get(column)).map_or(&[][..], Vec::as_slice);
                let is_word = field.first().is_some_and(u8::is_ascii_alphabetic) && !is_missing(field);
                if is_named || (above.len() > 1 && (is_word || matches!(field, [b'0'..=b'9']))) {
                    if row.iter().skip(above.len()).all(Vec::is_empty) {
                        table.names = above;
                        table.header = text;
                    }
                    break;
                }
                let is_title =
                    above.iter().skip(1).all(Vec::is_empty) && text.iter().any(u8::is_ascii_alphabetic);
                if !text.is_empty() && (above.len() != row.len() || is_title || text.starts_with(b"# ")) {
                    held.push((text, place));
                    break;
                }
                rows.push((text, place));
            }
            self.held = held;
            self.release(sink);
            self.tree.format = Format::Table(self.table.insert(table.into()).clone());
            for (text, place) in rows.into_iter().rev() {
                self.parse(&text, separator);
                self.emit(&text, place, sink);
            }
            return true;
        }
        false
    }

    fn is_header<'a>(&self, mut fields: impl Iterator<Item = &'a [u8]> + Clone) -> bool {
        let is_chosen =
            |name: &[u8]| self.puzzle_field.as_ref().is_some_and(|field| field.is(name, usize::MAX));
        fields.clone().all(|name| !is_grid(name) && !name.first().is_some_and(u8::is_ascii_digit))
            && fields.any(|name| is_puzzle_name(name) || is_chosen(name))
    }

    /// Hands on the row that was parsed last, from `text`, unless it is empty or repeats the header.
    fn emit(&mut self, text: &[u8], place: Place, sink: &mut Sink<'_>) {
        let Some(table) = &self.table else { return };
        let fields = fields(&self.text, &self.ends);
        if fields.clone().all(<[u8]>::is_empty) || fields.clone().eq(table.names.iter().map(Vec::as_slice)) {
            return;
        }
        self.tree.clear();
        self.tree.open(Kind::Object, b"", place).unwrap_or_default();
        let (has_quotes, mut start) = (memchr::memchr(b'"', text).is_some(), 0);
        for (column, field) in fields.enumerate() {
            let end = if has_quotes { table.field_end(text, start) } else { self.ends[column] + column };
            let own =
                Place { start: place.start + start.min(end) as u64, end: place.start + end as u64, ..place };
            self.tree.add(table.names.get(column).map_or(&[], Vec::as_slice), field, own);
            start = end + 1;
        }
        sink(Unit::Record(&self.tree));
    }

    fn row(&mut self, text: &[u8], separator: u8) -> Row {
        self.parse(text, separator);
        fields(&self.text, &self.ends).map(<[u8]>::to_vec).collect()
    }

    /// Parses one row, and says whether its quotes are closed.
    fn parse(&mut self, text: &[u8], separator: u8) -> bool {
        let row = text.strip_suffix(b"\n").unwrap_or(text);
        let row = row.strip_suffix(b"\r").unwrap_or(row);
        if !row.is_empty() && memchr::memchr3(b'"', b'\n', b'\r', row).is_none() {
            // Without quotes, splitting is several times faster than parsing.
            self.text.clear();
            self.ends.clear();
            let mut start = 0;
            for end in memchr::memchr_iter(separator, row).chain([row.len()]) {
                self.text.extend_from_slice(&row[start..end]);
                self.ends.push(self.text.len());
                start = end + 1;
            }
            return true;
        }
        let slot = &mut self.parsers[SEPARATORS.iter().take_while(|&&other| other != separator).count()];
        let parser = slot.get_or_insert_with(|| Box::new(ReaderBuilder::new().delimiter(separator).build()));
        parser.reset();
        self.text.resize(text.len() + 2, 0);
        self.ends.resize(memchr::memchr_iter(separator, text).count() + 1, 0);
        let (mut result, _, written, mut count) = parser.read_record(text, &mut self.text, &mut self.ends);
        if result != ReadRecordResult::Record && !text.is_empty() {
            let (last, _, _, more) =
                parser.read_record(b"\n", &mut self.text[written..], &mut self.ends[count..]);
            (result, count) = (last, count + more);
        }
        self.text.truncate(written);
        self.ends.truncate(count);
        result == ReadRecordResult::Record || text.trim_ascii().is_empty()
    }
}

fn fields<'a>(text: &'a [u8], ends: &'a [usize]) -> impl Iterator<Item = &'a [u8]> + Clone {
    std::iter::once(&0).chain(ends).zip(ends).map(|(&start, &end)| text[start..end].trim_ascii())
}

/// A `#` before a digit is part of an id.
fn is_comment(text: &[u8]) -> bool {
    text.starts_with(b"#") && !text.get(1).is_some_and(u8::is_ascii_digit)
}

/// Whether each closing quote ends its field or is doubled. The parser takes any quote as closing.
fn do_quotes_end_fields(row: &[u8], separator: u8) -> bool {
    let ends_field = |after: &[u8]| after.first().is_none_or(|byte| [separator, b'\r', b'\n'].contains(byte));
    row.split(|&byte| byte == b'"').skip(2).step_by(2).all(ends_field)
}

/// Whether `text` is at least four cells between separators, perhaps after a label.
fn is_grid_row(text: &[u8]) -> bool {
    let is_word =
        |field: &[u8]| field.len() > 1 && field.iter().all(u8::is_ascii_alphabetic) && !is_missing(field);
    let is_cell = |field: &[u8]| field.len() <= 4 && !is_word(field);
    let has_short_label = text.iter().take(16).any(|byte| SEPARATORS.contains(byte));
    let has_grid =
        text.get(32..48).is_some_and(|run| run.iter().all(|byte| byte.is_ascii_digit() | (*byte == b'.')));
    if !has_short_label || has_grid {
        return false;
    }
    let mut cells = text.split(|byte| SEPARATORS.contains(byte)).skip(1);
    let count = cells.try_fold(1, |count, field| is_cell(field.trim_ascii()).then_some(count + 1));
    if count < Some(4) {
        return false;
    }
    let has_list = text.contains(&b',') && text.iter().any(|byte| b";\t".contains(byte));
    let has_long_field =
        has_list || text.windows(2).any(|pair| pair == b"\"[") || (count > Some(32) && text.contains(&b'"'));
    !has_long_field
}
