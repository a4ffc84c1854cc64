//! Adds fields to a row, to a header and to a JSON value.

use super::facts::{Findings, Value};
use crate::cli::args::Fact;
use crate::cli::records::{Record, RecordChunk};
use crate::cli::report::record::push_csv;
use ninefold::{Format, Symbols, Table};
use std::borrow::Cow;
use std::collections::HashMap;

/// The names of `facts`, each with as many prefixes as it takes to be no name of the user's.
fn names(facts: &[Fact], is_taken: impl Fn(&str) -> bool) -> Vec<String> {
    let name = |fact: &Fact| {
        let mut name = fact.name();
        while is_taken(&name) {
            name.insert_str(0, "ninefold_");
        }
        name
    };
    facts.iter().map(name).collect()
}

/// Whether a JSON object has `key`. One that cannot be parsed is taken to have it, if the word is there.
fn has_key(object: &[u8], key: &str) -> bool {
    let keys = || serde_json::from_slice::<HashMap<String, serde::de::IgnoredAny>>(object);
    memchr::memmem::find(object, key.as_bytes()).is_some()
        && keys().ok().is_none_or(|keys| keys.contains_key(key))
}

/// Where each field of a row ends.
fn field_ends(row: &[u8], table: &Table) -> impl Iterator<Item = usize> {
    let next = |&end: &usize| (end < row.len()).then(|| table.field_end(row, end + 1));
    std::iter::successors(Some(table.field_end(row, 0)), next)
}

/// Writes the records of one chunk.
pub struct Fields<'a> {
    facts: &'a [Fact],
    /// The keys for JSON, as the first record allows them.
    keys: Vec<String>,
    /// Whether plain text gets a column for its stored solutions.
    has_solutions: bool,
}

impl<'a> Fields<'a> {
    pub fn new(facts: &'a [Fact], chunk: &RecordChunk) -> Self {
        let (first, has_solutions) = &*chunk.first;
        Self { facts, keys: names(facts, |key| has_key(first, key)), has_solutions: *has_solutions }
    }

    /// The text before a record, with our names added to any header in it. Plain text gets a header.
    pub fn before<'r>(&self, record: &Record<'r>) -> Cow<'r, [u8]> {
        if *record.format == Format::Text && record.number == 0 {
            let own = &["puzzle", "solution"][..1 + usize::from(self.has_solutions)];
            let ours = names(self.facts, |name| own.contains(&name));
            let all: Vec<&str> = own.iter().copied().chain(ours.iter().map(String::as_str)).collect();
            return (all.join(",") + "\n").into_bytes().into();
        }
        let Format::Table(table) = record.format else { return record.before.into() };
        if table.header.is_empty() || record.before.len() < table.header.len() {
            return record.before.into();
        }
        let is_taken = |name: &str| table.names.iter().any(|own| own.eq_ignore_ascii_case(name.as_bytes()));
        let mut text = Vec::new();
        for line in record.before.split_inclusive(|byte| b"\r\n".contains(byte)) {
            let Some(ending @ (b"" | b"\r" | b"\n")) = line.strip_prefix(&table.header[..]) else {
                text.extend_from_slice(line);
                continue;
            };
            text.extend_from_slice(&table.header);
            for name in names(self.facts, is_taken) {
                text.push(table.separator);
                text.extend_from_slice(name.as_bytes());
            }
            text.extend_from_slice(ending);
        }
        text.into()
    }

    pub fn write(&self, record: &Record<'_>, findings: &Findings<'_>, out: &mut Vec<u8>) {
        match record.format {
            Format::Table(table) => self.write_row(record, table, findings, out),
            Format::Json => self.write_json(record, findings, out),
            Format::Text | Format::Xml => self.write_text(record, findings, out),
        }
    }

    fn write_row(&self, record: &Record<'_>, table: &Table, findings: &Findings<'_>, out: &mut Vec<u8>) {
        // Our fields must stand under their names: a short row is filled up, and a long one goes on
        // after them.
        let columns =
            if record.columns > 0 { record.columns } else { field_ends(record.text, table).count() };
        let is_long = !table.header.is_empty() && columns > table.names.len();
        let end = if is_long { field_ends(record.text, table).nth(table.names.len() - 1) } else { None };
        let (named, rest) = record.text.split_at(end.unwrap_or(record.text.len()));
        out.extend_from_slice(named);
        out.extend(std::iter::repeat_n(table.separator, table.names.len().saturating_sub(columns)));
        self.write_values(table.separator, findings, out);
        out.extend_from_slice(rest);
    }

    fn write_text(&self, record: &Record<'_>, findings: &Findings<'_>, out: &mut Vec<u8>) {
        let puzzle = record.entry.as_ref().ok();
        match puzzle {
            Some(puzzle) if puzzle.board.is_plain() => write_value(&Value::Board(&puzzle.board), false, out),
            Some(puzzle) => push_csv(out, &puzzle.board.to_puzzle_text()),
            None => push_csv(out, &String::from_utf8_lossy(record.text)),
        }
        if self.has_solutions {
            let stored = puzzle.and_then(|puzzle| puzzle.stored_solution.as_deref());
            out.push(b',');
            write_value(&stored.map_or(Value::Null, Value::Board), false, out);
        }
        self.write_values(b',', findings, out);
    }

    fn write_values(&self, separator: u8, findings: &Findings<'_>, out: &mut Vec<u8>) {
        for &fact in self.facts {
            out.push(separator);
            write_value(&findings.value(fact), false, out);
        }
    }

    /// An object gets more keys, a row more values, and a puzzle by itself an object around it.
    fn write_json(&self, record: &Record<'_>, findings: &Findings<'_>, out: &mut Vec<u8>) {
        let text = record.text.trim_ascii_end();
        let is_bare =
            record.grids.first().is_some_and(|grid| grid.len() >= text.len()) || text.starts_with(b"\"");
        let closer = match (text.first(), text.last()) {
            _ if !record.is_whole() => return out.extend_from_slice(record.text),
            _ if is_bare => b'}',
            (Some(b'{'), Some(b'}')) => b'}',
            (Some(b'['), Some(b']')) => b']',
            _ => return out.extend_from_slice(record.text),
        };
        let start = if is_bare { text } else { text[..text.len() - 1].trim_ascii_end() };
        out.extend_from_slice(if is_bare { b"{\"puzzle\":" } else { b"" });
        out.extend_from_slice(start);
        for (index, (&fact, key)) in self.facts.iter().zip(&self.keys).enumerate() {
            out.extend((index > 0 || !matches!(start.last(), Some(b'{' | b','))).then_some(b','));
            if closer == b'}' {
                let mut key = Cow::from(key);
                while !is_bare && has_key(text, &key) {
                    key.to_mut().insert_str(0, "ninefold_");
                }
                out.push(b'"');
                out.extend_from_slice(key.as_bytes());
                out.extend_from_slice(b"\":");
            }
            write_value(&findings.value(fact), true, out);
        }
        out.extend_from_slice(if is_bare { b"}" } else { &text[start.len()..] });
    }
}

fn write_value(value: &Value<'_>, is_json: bool, out: &mut Vec<u8>) {
    let quote = match value {
        Value::Null | Value::Number(_) => None,
        Value::Word(_) => is_json.then_some(b'"'),
        Value::Board(board) => (is_json || board.symbols() == Symbols::Numbers).then_some(b'"'),
    };
    out.extend(quote);
    match value {
        Value::Null => out.extend_from_slice(if is_json { b"null" } else { b"" }),
        Value::Number(text) => out.extend_from_slice(text.as_bytes()),
        Value::Word(text) => out.extend_from_slice(text.as_bytes()),
        Value::Board(board) => board.write_line(out),
    }
    out.extend(quote);
}
