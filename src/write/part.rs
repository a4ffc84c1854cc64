//! Cuts the text that a reader has kept into the parts that it is written back in.

use crate::grid::Shape;
use crate::read::container::Container;
use crate::read::input::Role;
use crate::read::text::grids_in;
use crate::read::{Entry, Note, Puzzle, Reader};
use std::io::Read;
use std::ops::Range;
use std::sync::Arc;

/// A record, or something that stands between records.
#[derive(Clone, Debug)]
pub struct Part {
    pub(super) role: Role,
    pub(super) format: Format,
    /// In JSON, the white space and the key before it.
    pub(super) lead: Vec<u8>,
    pub(super) text: Vec<u8>,
    pub(super) ending: &'static [u8],
}

#[derive(Clone, Debug)]
pub(super) enum Format {
    /// A puzzle on a line, and what that line and the input's first such line have.
    Text {
        own: LineHas,
        first: LineHas,
    },
    Table(Arc<Table>),
    /// A whole value, inside a list or an object or not.
    Json {
        is_nested: bool,
    },
    /// Text that is only ever copied.
    Verbatim,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct LineHas {
    pub other_fields: bool,
    pub solution: bool,
}

#[derive(Debug)]
pub(super) struct Table {
    pub separator: u8,
    pub names: Vec<Vec<u8>>,
}

impl Part {
    /// Whether it is the text of an entry.
    pub fn is_record(&self) -> bool {
        self.role == Role::Record
    }

    /// Whether it is the value of a key in JSON, which cannot be there twice.
    pub fn has_key(&self) -> bool {
        self.lead.contains(&b':')
    }

    fn new(role: Role, format: Format, text: &[u8]) -> Self {
        let endings: [&'static [u8]; 3] = [b"\r\n", b"\n", b"\r"];
        let ending = endings.into_iter().find(|ending| text.ends_with(ending)).unwrap_or_default();
        Self { role, format, lead: Vec::new(), text: text[..text.len() - ending.len()].into(), ending }
    }
}

/// An input that cannot be written back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("XML cannot be written back; use a table, JSON or plain text")]
pub struct Unwritable;

/// Takes the parts of one input from a reader with [`ReadOptions::keeps_text`](crate::ReadOptions::keeps_text).
#[derive(Debug, Default)]
pub struct Cutter {
    /// How many bytes, or in plain text how many lines, have been taken.
    taken: u64,
    table: Option<Arc<Table>>,
    /// How the last row of a table ended, or how the lines of JSON do.
    ending: Option<&'static [u8]>,
    /// How many JSON lists and objects are open.
    depth: usize,
    first: Option<LineHas>,
    /// The lines of the last puzzle in plain text.
    last_lines: Range<u64>,
}

impl Cutter {
    /// Appends the text of the `entries` that `reader` has just given, and of what stands before each.
    /// With no entries, that is what follows the last one.
    pub fn cut<R: Read>(
        &mut self,
        reader: &mut Reader<R>,
        entries: &[Entry],
        parts: &mut Vec<Part>,
    ) -> Result<(), Unwritable> {
        let is_json = matches!(reader.container, Some(Container::Json(_)));
        let unread = is_json.then(|| reader.input.skip(0, b"")).flatten().map(|(_, byte)| byte);
        let (Some(log), Some(container)) = (&mut reader.input.log, &reader.container) else { return Ok(()) };
        let (mut rest, mut entries, mut count) = (&log.text[..], entries.iter(), 0);
        let takes_all = entries.len() == 0;
        for (index, (role, place)) in log.spans.iter().cloned().enumerate() {
            if entries.len() == 0 && !takes_all {
                break;
            }
            let entry = if role == Role::Record { entries.next() } else { None };
            count += 1;
            match (container, entry) {
                (Container::Xml(_), _) => return Err(Unwritable),
                (Container::Plain(_), Some(entry)) => {
                    let is_alone = self.last_lines != place
                        && log.spans.get(index + 1).is_none_or(|(_, next)| *next != place);
                    rest = &rest[length_of_lines(rest, (place.start - 1).saturating_sub(self.taken))..];
                    self.taken = self.taken.max(place.start - 1);
                    let lines = &rest[..length_of_lines(rest, place.end - place.start)];
                    self.add_puzzle(entry, lines, is_alone, parts);
                    self.last_lines = place;
                }
                _ => {
                    let (start, end) =
                        ((place.start - self.taken) as usize, (place.end - self.taken) as usize);
                    let (before, text) = rest[..end].split_at(start);
                    (rest, self.taken) = (&rest[end..], place.end);
                    if is_json && self.ending.is_none() && rest.first().copied().or(unread) == Some(b'\r') {
                        self.ending = Some(b"\r\n");
                    }
                    parts.push(self.part(container, role, entry, before, text));
                }
            }
        }
        log.text.drain(..log.text.len() - rest.len());
        log.spans.drain(..count);
        Ok(())
    }

    fn part(
        &mut self,
        container: &Container,
        role: Role,
        entry: Option<&Entry>,
        before: &[u8],
        text: &[u8],
    ) -> Part {
        let is_broken = entry.is_some_and(|entry| {
            entry.as_ref().is_err_and(|error| matches!(error.cause, crate::Cause::Syntax(..)))
        });
        if let Container::Table(table) = container {
            let own = || Table { separator: table.separator, names: table.names.clone() }.into();
            let has_names = role != Role::Other && !is_broken;
            let format = if has_names {
                Format::Table(self.table.get_or_insert_with(own).clone())
            } else {
                Format::Verbatim
            };
            // The last row may lack its ending, which a copy of it needs.
            let mut part = Part::new(role, format, text);
            if part.ending.is_empty() && !part.text.is_empty() {
                part.ending = self.ending.unwrap_or(b"\n");
            }
            self.ending = Some(part.ending).filter(|ending| !ending.is_empty());
            return part;
        }
        // A broken value leaves all that it is in, and titles are in nothing.
        self.depth = if is_broken { 0 } else { self.depth };
        let mut part = match is_broken || (role == Role::Other && self.depth == 0) {
            true => Part::new(role, Format::Verbatim, text.trim_ascii_start()),
            false => Part::new(role, Format::Json { is_nested: self.depth > 0 }, text),
        };
        if self.depth > 0 {
            part.lead = before.trim_ascii_start().strip_prefix(b",").unwrap_or(before).into();
        }
        self.depth = self.depth + usize::from(role == Role::Open) - usize::from(role == Role::Close);
        if self.depth == 0 && part.ending.is_empty() && !part.text.is_empty() {
            part.ending = self.ending.unwrap_or(b"\n");
        }
        part
    }

    /// A puzzle that `is_alone` on its line keeps that, as damage keeps its lines. Any other gets a line.
    fn add_puzzle(&mut self, entry: &Entry, lines: &[u8], is_alone: bool, parts: &mut Vec<Part>) {
        let (mut text, mut own) =
            (lines.trim_ascii_end().to_vec(), LineHas { other_fields: false, solution: false });
        if let Ok(puzzle) = entry {
            let words = text.split(|byte| b" \t,;:\"".contains(byte)).filter(|word| !word.is_empty());
            let (grids, others): (Vec<&[u8]>, Vec<&[u8]>) =
                words.partition(|word| word.len() >= 16 || word.starts_with(b"."));
            own.solution = puzzle.stored_solution.is_some();
            own.other_fields =
                grids.len() + others.len() > 1 + usize::from(own.solution) && !text.starts_with(b":");
            let is_whole = || {
                !puzzle.board.is_variant()
                    || grids_in(&text)
                        .first()
                        .is_some_and(|found| found.as_ref().is_ok_and(|own| own.board.is_variant()))
            };
            if !is_alone
                || text.contains(&b'\n')
                || text.contains(&b'\r')
                || grids.iter().all(|word| word.len() < 16)
                || !is_whole()
            {
                let solution = puzzle.stored_solution.as_ref().map(|solution| format!(" {solution}"));
                (text, own.other_fields) = ((puzzle.to_text() + &solution.unwrap_or_default()).into(), false);
            }
        }
        let format = Format::Text { own, first: self.first.unwrap_or(own) };
        if self.first.replace(self.first.unwrap_or(own)).is_none() {
            parts.push(Part::new(Role::Header, format.clone(), b"\n"));
        }
        parts.push(Part { ending: b"\n", ..Part::new(Role::Record, format, &text) });
    }
}

/// How many bytes the first `count` lines of `text` have.
fn length_of_lines(text: &[u8], count: u64) -> usize {
    let mut ends = memchr::memchr2_iter(b'\n', b'\r', text).filter(|&at| !text[at..].starts_with(b"\r\n"));
    count.checked_sub(1).map_or(0, |last| ends.nth(last as usize).map_or(text.len(), |at| at + 1))
}

impl Puzzle {
    /// The puzzle on one line that reads back as the same, also among larger ones.
    pub fn to_text(&self) -> String {
        if self.is_written_as_digits() { self.board.to_string() } else { self.board.to_rule_text() }
    }

    /// Whether [`Puzzle::to_text`] is how its board displays.
    #[inline]
    pub fn is_written_as_digits(&self) -> bool {
        (self.board.is_plain() && self.board.shape() == Shape::CLASSIC)
            || (self.board.is_only_digits() && !self.notes.contains(&Note::OwnSize))
    }
}
