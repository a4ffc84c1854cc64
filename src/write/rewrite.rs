//! Adds fields to a record, or changes their text.

use super::part::{Format, Part, Table};
use crate::csv_row::{Splitter, write_row};
use crate::grid::Board;
use crate::read::Entry;
use crate::read::container::scan::{Leaf, scan};
use crate::read::input::{MOST_ITEMS, Role};
use crate::read::text::is_rule;
use jiter::{Jiter, JsonWriter};
use std::borrow::Cow;

/// What a new field holds.
#[derive(Clone, Debug)]
pub enum Value<'a> {
    /// Nothing: `null` in JSON.
    Null,
    /// A number, as it is to be written.
    Number(String),
    /// Text.
    Text(Cow<'a, str>),
    /// A grid, on one line.
    Board(&'a Board),
}

impl Value<'_> {
    fn text(&self) -> Cow<'_, [u8]> {
        match self {
            Self::Null => Cow::Borrowed(b""),
            Self::Number(text) => text.as_bytes().into(),
            Self::Text(text) => text.as_bytes().into(),
            Self::Board(board) => {
                let mut line = Vec::with_capacity(81);
                board.write_line(&mut line);
                line.into()
            }
        }
    }
}

/// Makes the new text of parts. Keep one, since it reuses its memory.
#[derive(Default)]
pub struct Rewriter {
    splitter: Option<(u8, Splitter)>,
    leaves: Vec<Leaf>,
}

impl std::fmt::Debug for Rewriter {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Rewriter").finish_non_exhaustive()
    }
}

impl Rewriter {
    /// Appends `part` with more fields. A header gets their `names`, and the record of an `entry` their
    /// `values`. A name that is taken gets the prefix `ninefold_`.
    ///
    /// Plain text becomes CSV, unless its first line has other fields, which then go on.
    pub fn add_fields(
        &mut self,
        part: &Part,
        entry: Option<&Entry>,
        names: &[String],
        values: &[Value<'_>],
        out: &mut Vec<u8>,
    ) {
        let texts = || values.iter().map(Value::text);
        match (&part.format, part.role, entry) {
            (Format::Text { first, .. }, Role::Header, _) if !first.other_fields => {
                let own = &["puzzle", "solution"][..1 + usize::from(first.solution)];
                let new =
                    names.iter().map(|name| free_name(name, |name| own.contains(&name)).into_bytes().into());
                write_row(b',', own.iter().map(|name| name.as_bytes().into()).chain(new), out);
            }
            (Format::Text { own, first }, _, Some(entry)) if !first.other_fields => {
                let puzzle = entry
                    .as_ref()
                    .map_or(Cow::from(&part.text), |puzzle| puzzle.to_text().into_bytes().into());
                let stored = entry.as_ref().ok().and_then(|puzzle| puzzle.stored_solution.as_deref());
                // What the header has no name for goes after the new fields, as the whole line.
                let rest = (own.other_fields || (stored.is_some() && !first.solution))
                    .then(|| Cow::from(&part.text));
                let stored = stored.map_or(Value::Null, Value::Board);
                write_row(
                    b',',
                    [puzzle]
                        .into_iter()
                        .chain(first.solution.then(|| stored.text()))
                        .chain(texts())
                        .chain(rest),
                    out,
                );
            }
            _ if names.is_empty() => out.extend_from_slice(&part.text),
            (Format::Text { .. }, Role::Record, _) => {
                let separator = if part.text.contains(&b'\t') { b'\t' } else { b' ' };
                out.extend_from_slice(&part.text);
                write_row(separator, [Cow::Borrowed(&b""[..])].into_iter().chain(texts()), out);
            }
            (Format::Table(table), Role::Header, _) if is_rule(&part.text) => {
                self.extend_row(part, table, names.iter().map(|_| b"---".into()), out)
            }
            (Format::Table(table), Role::Header, _) => {
                let is_taken =
                    |name: &str| table.names.iter().any(|own| own.eq_ignore_ascii_case(name.as_bytes()));
                self.extend_row(
                    part,
                    table,
                    names.iter().map(|name| free_name(name, is_taken).into_bytes().into()),
                    out,
                );
            }
            (Format::Table(table), Role::Record, _) => self.extend_row(part, table, texts(), out),
            (Format::Json { .. }, Role::Record, _) => self.extend_json(&part.text, names, values, out),
            _ => out.extend_from_slice(&part.text),
        }
    }

    fn split(&mut self, row: &[u8], separator: u8) -> &Splitter {
        self.splitter.take_if(|(own, _)| *own != separator);
        let (_, splitter) =
            self.splitter.get_or_insert_with(|| (separator, Splitter::new(separator, MOST_ITEMS)));
        splitter.split(row)
    }

    /// The `new` fields must stand under their names: a short row is filled up, and a long one goes on after them.
    fn extend_row<'a>(
        &'a mut self,
        part: &Part,
        table: &Table,
        new: impl Iterator<Item = Cow<'a, [u8]>>,
        out: &mut Vec<u8>,
    ) {
        let has_frame = table.separator == b'|' && part.text.trim_ascii_end().ends_with(b"|");
        let named = table.names.iter().rposition(|name| !name.is_empty()).map(|last| last + 1);
        let width = named.unwrap_or(table.names.len() - usize::from(has_frame));
        let fields = self.split(&part.text, table.separator).fields().map(Cow::from);
        let before = fields.clone().chain(std::iter::repeat(Cow::Borrowed(&b""[..]))).take(width);
        write_row(table.separator, before.chain(new).chain(fields.skip(width)), out);
    }

    /// An object gets more keys, a row more values, and a puzzle by itself an object around it.
    fn extend_json(&mut self, json: &[u8], names: &[String], values: &[Value<'_>], out: &mut Vec<u8>) {
        let is_bare =
            scan(json, &mut self.leaves).is_err() || self.leaves.first().is_some_and(|leaf| leaf.depth == 0);
        let (start, end) = match is_bare {
            true => (json, &b"}"[..]),
            false => json.split_at(json[..json.len() - 1].trim_ascii_end().len()),
        };
        out.extend_from_slice(if is_bare { b"{\"puzzle\":" } else { b"" });
        out.extend_from_slice(start);
        for (index, (name, value)) in names.iter().zip(values).enumerate() {
            out.extend((index > 0 || is_bare || start.len() > 1).then_some(b','));
            if end.ends_with(b"}") {
                write_string(&free_name(name, |name| !is_bare && has_key(json, name)), out);
                out.push(b':');
            }
            match value {
                Value::Null => out.extend_from_slice(b"null"),
                Value::Number(text) => out.extend_from_slice(text.as_bytes()),
                _ => write_string(&String::from_utf8_lossy(&value.text()), out),
            }
        }
        out.extend_from_slice(end);
    }

    /// Appends the record `part`, in which `change` has the name and the text of each field, and gives
    /// any new text. A line of plain text is one field, and a JSON list of cells is one as it is written.
    pub fn change_fields<E>(
        &mut self,
        part: &Part,
        mut change: impl FnMut(&[u8], &[u8]) -> Result<Option<Vec<u8>>, E>,
        out: &mut Vec<u8>,
    ) -> Result<(), E> {
        let text = &part.text[..];
        match &part.format {
            Format::Table(table) => {
                let mut fields = Vec::new();
                for (index, field) in self.split(text, table.separator).fields().enumerate() {
                    let name = table.names.get(index).map_or(&[][..], Vec::as_slice);
                    fields.push(change(name, field)?.map_or(Cow::from(field), Cow::from));
                }
                write_row(table.separator, fields.into_iter(), out);
            }
            Format::Json { .. } if scan(text, &mut self.leaves).is_ok() => {
                let mut copied = 0;
                for leaf in &self.leaves {
                    let Some(new) = change(&text[leaf.name.clone()], &leaf.text(text))? else { continue };
                    out.extend_from_slice(&text[copied..leaf.place.start]);
                    // A number must not start with a zero, so such a one becomes a string.
                    if text[leaf.place.start] == b'"' || new.starts_with(b"0") {
                        write_string(&String::from_utf8_lossy(&new), out);
                    } else {
                        out.extend_from_slice(&new);
                    }
                    copied = leaf.place.end;
                }
                out.extend_from_slice(&text[copied..]);
            }
            _ => out.extend_from_slice(change(b"", text)?.as_deref().unwrap_or(text)),
        }
        Ok(())
    }
}

fn free_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut name = name.to_owned();
    while is_taken(&name) {
        name.insert_str(0, "ninefold_");
    }
    name
}

fn has_key(object: &[u8], key: &str) -> bool {
    let mut parser = Jiter::new(object).with_allow_inf_nan();
    let mut next = parser.next_object_bytes().map(|own| own.map(|own| own == key.as_bytes()));
    while matches!(next, Ok(Some(false))) && parser.next_skip().is_ok() {
        next = parser.next_key_bytes().map(|own| own.map(|own| own == key.as_bytes()));
    }
    matches!(next, Ok(Some(true)))
}

fn write_string(text: &str, out: &mut Vec<u8>) {
    let mut writer = JsonWriter::new(out);
    writer.write_str(text).expect("a list has room for a string that is in memory");
    writer.finish();
}
