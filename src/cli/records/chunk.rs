//! Reads records with their text, a chunk at a time.

use super::respell::stretches;
use crate::cli::input::{Name, Source, Stream};
use anyhow::Context;
use ninefold::{Cause, Entry, Format, Grid, Original, ReadOptions, Reader};
use std::ops::Range;
use std::sync::Arc;

/// An entry, and its text.
pub struct Record<'a> {
    pub entry: &'a Entry,
    pub before: &'a [u8],
    pub text: &'a [u8],
    pub ending: &'static [u8],
    /// That of the container that it is in, even if it is too damaged to be a record of that.
    pub format: &'a Format,
    /// The fields with its puzzle and stored solution.
    pub grids: &'a [Range<usize>],
    /// How many fields it has, if it is a row.
    pub columns: usize,
    /// Its place among all that are handed out, and among the copies of this record.
    pub number: u64,
    pub copy: u64,
}

impl Record<'_> {
    /// Whether it is a value of its container, and not what is left of a broken one.
    pub fn is_whole(&self) -> bool {
        !is_broken(self.entry)
    }

    /// Where `grids` are, if it is a line of text that has them as runs of 81 characters, and no others.
    pub fn places_in_line(&self, grids: &[Grid]) -> Option<Vec<Range<usize>>> {
        if !self.grids.is_empty() || self.text.contains(&b'\n') || self.text.contains(&b'\r') {
            return None;
        }
        let runs = stretches(self.text, |byte| !byte.is_ascii_digit() && byte != b'.');
        let runs: Vec<Range<usize>> = runs.filter(|run| run.len() > 16).collect();
        let is_grid = |run: &Range<usize>| {
            let values = self.text[run.clone()].iter().map(|byte| byte.saturating_sub(b'0'));
            grids.iter().any(|grid| values.clone().eq(grid.values().iter().copied()))
        };
        (runs.len() == grids.len() && runs.iter().all(is_grid)).then_some(runs)
    }
}

#[derive(Clone)]
struct Stored {
    entry: Entry,
    /// In the chunk's text. What stands before it starts where the record before ends.
    text: Range<usize>,
    ending: &'static [u8],
    format: Format,
    grids: Vec<Range<usize>>,
    columns: usize,
    copy: u64,
}

#[derive(Default)]
pub struct RecordChunk {
    pub name: Name,
    /// The input's first record, by which the rest are laid out, and whether it has a stored solution.
    pub first: Arc<(Vec<u8>, bool)>,
    text: Vec<u8>,
    records: Vec<Stored>,
    first_number: u64,
    pub bytes: u64,
    pub is_last: bool,
    /// Why the input cannot be written back beyond this chunk.
    pub failure: Option<String>,
}

impl RecordChunk {
    pub fn records(&self) -> impl Iterator<Item = Record<'_>> + Clone {
        let starts = [0].into_iter().chain(self.records.iter().map(|stored| stored.text.end));
        self.records.iter().zip(starts).zip(self.first_number..).map(|((stored, start), number)| Record {
            entry: &stored.entry,
            before: &self.text[start..stored.text.start],
            text: &self.text[stored.text.clone()],
            ending: stored.ending,
            format: &stored.format,
            grids: &stored.grids,
            columns: stored.columns,
            number,
            copy: stored.copy,
        })
    }

    /// What follows the input's last record.
    pub fn rest(&self) -> &[u8] {
        &self.text[self.records.last().map_or(0, |stored| stored.text.end)..]
    }

    fn push(&mut self, before: &[u8], text: &[u8], mut stored: Stored) {
        self.text.extend_from_slice(before);
        stored.text = self.text.len()..self.text.len() + text.len();
        self.text.extend_from_slice(text);
        self.records.push(stored);
    }
}

pub struct RecordFeed {
    name: Name,
    reader: Option<Reader<Stream>>,
    copies: u64,
    /// The last record, while more copies of it are due.
    repeated: Option<(Vec<u8>, Stored)>,
    /// That of the last record that had one.
    format: Format,
    first: Arc<(Vec<u8>, bool)>,
    count: u64,
}

const TOO_LONG: &str = "a record, or the text between two, is over 4 MiB";

impl RecordFeed {
    pub fn open(source: Source, options: &ReadOptions, copies: u64) -> anyhow::Result<Self> {
        let name = Name::new(&source.name());
        let reader = Reader::with_options(source.open().with_context(|| name.shown())?, options);
        let (format, first) = Default::default();
        Ok(Self { name, reader: Some(reader), copies, repeated: None, format, first, count: 0 })
    }

    /// Refills `chunk` with up to `most` records, and says whether there is anything in it. It waits
    /// for input only while it has nothing.
    pub fn fill(&mut self, chunk: &mut RecordChunk, most: usize) -> bool {
        let Some(mut reader) = self.reader.take() else { return false };
        let offset = reader.offset();
        chunk.text.clear();
        chunk.records.clear();
        let outcome = self.read(&mut reader, chunk, most);
        chunk.name = self.name.clone();
        chunk.first = self.first.clone();
        chunk.first_number = self.count;
        chunk.bytes = reader.offset() - offset;
        self.count += chunk.records.len() as u64;
        chunk.is_last = outcome != Ok(true);
        self.reader = (!chunk.is_last).then_some(reader);
        chunk.failure = outcome.err().map(|failure| format!("{}{failure}", self.name.shown()));
        true
    }

    /// Says whether there may be more, or else what went wrong, after the name of the input.
    fn read(
        &mut self,
        reader: &mut Reader<Stream>,
        chunk: &mut RecordChunk,
        most: usize,
    ) -> Result<bool, String> {
        while chunk.records.len() < most {
            if let Some((text, stored)) = &mut self.repeated {
                stored.copy += 1;
                chunk.push(b"", text, stored.clone());
                self.repeated.take_if(|(_, stored)| stored.copy + 1 == self.copies);
            } else if !chunk.records.is_empty() && !reader.has_original_ready() {
                break;
            } else if let Some((entry, original)) = reader.next_with_original() {
                self.add(entry, original, chunk)?;
            } else {
                if self.format != Format::Text {
                    chunk.text.extend(reader.rest().ok_or(format!(": {TOO_LONG}"))?);
                }
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn add(&mut self, entry: Entry, original: Original<'_>, chunk: &mut RecordChunk) -> Result<(), String> {
        let line = entry.as_ref().map_or_else(|error| error.line, |puzzle| puzzle.line);
        let refuse = |cause: &str| Err(format!(":{line}: {cause}"));
        let Original { before, mut text, ending, format, grids, columns, shared, .. } = original;
        let is_shared = shared > 0;
        match (&entry, &format) {
            (Err(error), _) if error.cause.is_about_whole_input() || error.cause == Cause::TooLong => {
                return Err(format!(": {}", error.cause));
            }
            (_, Format::Xml) => return refuse("XML cannot be written back; use a table, JSON or plain text"),
            (_, Format::Text) if is_broken(&entry) && self.format == Format::Text => {
                self.format = Format::Json
            }
            (_, Format::Text) => {}
            _ if is_shared
                || (grids.is_empty() && entry.as_ref().is_ok_and(|puzzle| puzzle.board.is_plain())) =>
            {
                return refuse(
                    "this record has several puzzles; choose one with --puzzle-field, or give each a record",
                );
            }
            _ => self.format = format,
        }
        let Some(before) = (if self.format == Format::Text { Some(&[][..]) } else { before }) else {
            return refuse(TOO_LONG);
        };
        if self.format != Format::Text {
            // A broken value includes the records in it that were whole.
            text = &text[shared.min(text.len())..];
        }
        if self.count == 0 && chunk.records.is_empty() {
            self.first = (text.into(), entry.as_ref().is_ok_and(has_solution_field)).into();
        }
        let stored =
            Stored { entry, text: 0..0, ending, format: self.format.clone(), grids, columns, copy: 0 };
        if self.copies > 1 && stored.entry.is_ok() {
            self.repeated = Some((text.into(), stored.clone()));
        }
        chunk.push(before, text, stored);
        Ok(())
    }
}

fn is_broken(entry: &Entry) -> bool {
    entry.as_ref().is_err_and(|error| matches!(error.cause, Cause::Syntax { .. } | Cause::TooDeep))
}

fn has_solution_field(puzzle: &ninefold::Puzzle) -> bool {
    puzzle.stored_solution.is_some() || puzzle.solution_fault.is_some()
}
