//! Reads sources in order, a chunk of puzzles at a time.

use super::foreign::{is_meant_as_puzzle, is_something_else};
use super::name::{Name, NamedPuzzle};
use super::source::{Origin, Source, Stream};
use crate::cli::text::reason;
use ninefold::write::{Cutter, Part};
use ninefold::{Cause, Entry, Grid, Puzzle, ReadError, ReadOptions, Reader};
use std::path::PathBuf;

/// What there is to say about a source as a whole.
pub enum Note {
    /// A sweep passed over it, which is no error.
    Skipped(String),
    Failed(String),
    /// It was asked for by name, and has no puzzle.
    Empty,
}

/// Entries that follow each other, from one source or several.
#[derive(Default)]
pub struct Chunk {
    pub entries: Vec<Entry>,
    /// For writing back: the text of the entries, and what stands between them.
    pub parts: Vec<Part>,
    /// How many entries came before it.
    pub first: u64,
    spans: Vec<Span>,
    /// How many bytes of input it stands for.
    pub bytes: u64,
}

/// The entries up to `end` that come from one source, and a note that follows them.
struct Span {
    name: Name,
    end: usize,
    note: Option<Note>,
}

impl Chunk {
    /// Each source's name, entries and note.
    pub fn spans(&self) -> impl Iterator<Item = (&Name, &[Entry], Option<&Note>)> {
        let starts = [0].into_iter().chain(self.spans.iter().map(|span| span.end));
        self.spans
            .iter()
            .zip(starts)
            .map(|(span, start)| (&span.name, &self.entries[start..span.end], span.note.as_ref()))
    }

    /// Its 9×9 puzzles.
    pub fn grids(&self) -> impl Iterator<Item = &Grid> {
        self.entries.iter().filter_map(|entry| entry.as_ref().ok()?.board.as_grid())
    }

    pub fn is_empty(&self) -> bool {
        self.spans.is_empty() && self.parts.is_empty()
    }

    fn end_span(&mut self, name: &Name, note: Option<Note>) {
        if note.is_some() || self.spans.last().map_or(0, |span| span.end) < self.entries.len() {
            self.spans.push(Span { name: name.clone(), end: self.entries.len(), note });
        }
    }
}

struct Open {
    name: Name,
    reader: Reader<Stream>,
    cutter: Cutter,
    is_found: bool,
    has_entries: bool,
    /// Whether reading on may have to wait, as for a pipe.
    may_wait: bool,
    /// The path of a file that a sweep found, which is skipped if it is something other than puzzles.
    found_file: Option<PathBuf>,
    answers: Option<Box<Open>>,
}

pub struct Feed {
    sources: std::vec::IntoIter<Source>,
    open: Option<Open>,
    options: ReadOptions,
    count: u64,
}

impl Feed {
    pub fn new(sources: Vec<Source>, options: ReadOptions) -> Self {
        Self { sources: sources.into_iter(), open: None, options, count: 0 }
    }

    /// Refills `chunk` with up to `most` entries, and leaves it empty at the end of the input.
    /// It waits for a stream only while it has nothing else to offer.
    pub fn fill(&mut self, chunk: &mut Chunk, most: usize) {
        chunk.entries.clear();
        chunk.parts.clear();
        chunk.spans.clear();
        (chunk.first, chunk.bytes) = (self.count, 0);
        self.read(chunk, most);
        self.count += chunk.entries.len() as u64;
    }

    fn read(&mut self, chunk: &mut Chunk, most: usize) {
        while chunk.entries.len().max(chunk.spans.len()) < most {
            let is_found = self.open.as_ref().map(|open| open.is_found).or(self
                .sources
                .as_slice()
                .first()
                .map(|source| source.is_found));
            // Only what a sweep found is known to be a regular file.
            if is_found.is_none_or(|is_found| !is_found && !chunk.is_empty()) {
                return;
            }
            match &mut self.open {
                Some(open) => {
                    if !open.read(chunk, most - chunk.entries.len(), &self.options) {
                        self.open = None;
                    }
                }
                None => {
                    self.open = self.sources.next().and_then(|source| Open::new(source, &self.options, chunk))
                }
            }
        }
    }
}

impl Open {
    fn new(mut source: Source, options: &ReadOptions, chunk: &mut Chunk) -> Option<Self> {
        let (name, is_found, answers) = (Name::new(&source.name()), source.is_found, source.answers.take());
        let note = if matches!(source.origin, Origin::Skipped(_)) { Note::Skipped } else { Note::Failed };
        let found_file = (is_found && matches!(source.origin, Origin::File)).then(|| source.path.clone());
        let may_wait = source.may_wait();
        let stream = source.open().map_err(|error| chunk.end_span(&name, Some(note(reason(&error))))).ok();
        let answers = answers.and_then(|answers| Self::new(*answers, options, chunk)).map(Box::new);
        Some(Self {
            name,
            reader: Reader::with_options(stream?, options),
            cutter: Cutter::default(),
            is_found,
            has_entries: false,
            may_wait,
            found_file,
            answers,
        })
    }

    /// Adds up to `most` entries to `chunk`, and returns whether there may be more.
    fn read(&mut self, chunk: &mut Chunk, most: usize, options: &ReadOptions) -> bool {
        let offset = self.reader.offset();
        let mut count =
            self.reader.read_batch(&mut chunk.entries, if self.has_entries { most } else { most.max(2) });
        let has_ended = count == 0;
        if count == 1 && !self.has_entries && !self.may_wait {
            count += self.reader.read_batch(&mut chunk.entries, 1);
        }
        let new = &chunk.entries[chunk.entries.len() - count..];
        if let Err(refusal) = self.cutter.cut(&mut self.reader, new, &mut chunk.parts) {
            chunk.entries.truncate(chunk.entries.len() - count);
            chunk.parts.clear();
            chunk.end_span(&self.name, Some(Note::Failed(refusal.to_string())));
            return false;
        }
        self.name.is_lone = count == 1 && !self.has_entries;
        chunk.bytes += self.reader.offset() - offset;
        let fatal = chunk
            .entries
            .pop_if(|entry| {
                count > 0 && entry.as_ref().is_err_and(|error| error.cause.is_about_whole_input())
            })
            .and_then(Result::err);
        count -= usize::from(fatal.is_some());
        let first = chunk.entries.len() - count;
        if let Some(path) = self.found_file.take()
            && chunk.entries.get(first).is_some_and(|entry| !is_meant_as_puzzle(entry))
            && is_something_else(&path, options)
        {
            chunk.entries.truncate(first);
            chunk.end_span(&self.name, Some(Note::Skipped(Cause::NoPuzzle.to_string())));
            return false;
        }
        self.has_entries |= count > 0;
        if self.answers.is_some() {
            self.attach_answers(chunk, count);
        }
        let note = match fatal.as_ref().map(|error| &error.cause) {
            Some(cause @ (Cause::NotText | Cause::Workbook)) if self.is_found && !self.has_entries => {
                Some(Note::Skipped(cause.to_string()))
            }
            Some(Cause::Io(_, message)) => Some(Note::Failed(reason(message))),
            Some(Cause::TooLong) => fatal.map(|error| Note::Failed(error.to_string())),
            Some(cause) => Some(Note::Failed(cause.to_string())),
            None if !has_ended || self.has_entries => None,
            None if self.is_found => Some(Note::Skipped(Cause::NoPuzzle.to_string())),
            None => Some(Note::Empty),
        };
        let goes_on = !has_ended && note.is_none();
        chunk.end_span(&self.name, note);
        if let Some(mut answers) = self.answers.take_if(|_| !goes_on)
            && answers.reader.next().is_some()
        {
            chunk.end_span(&answers.name, Some(Note::Failed("more solutions than there are puzzles".into())));
        }
        goes_on
    }

    /// Gives the last `count` entries their stored solutions. A damaged solution takes the place of
    /// its puzzle, under the name of its own file.
    fn attach_answers(&mut self, chunk: &mut Chunk, count: usize) {
        for mut entry in chunk.entries.split_off(chunk.entries.len() - count) {
            let Some(answers) = &mut self.answers else {
                chunk.entries.push(entry);
                continue;
            };
            let answer = answers.reader.next().map(|answer| match &mut entry {
                Ok(puzzle) => answer.and_then(|Puzzle { line, board, .. }| {
                    puzzle.store_solution(board).map_err(|cause| ReadError { line, cause })
                }),
                Err(_) => Ok(()),
            });
            match answer {
                Some(Ok(())) => {}
                Some(Err(error)) => {
                    chunk.end_span(&self.name, None);
                    chunk.entries.push(Err(error));
                    chunk.end_span(&answers.name, None);
                    continue;
                }
                None => {
                    chunk.end_span(&self.name, None);
                    chunk.end_span(
                        &answers.name,
                        Some(Note::Failed("fewer solutions than there are puzzles".into())),
                    );
                    self.answers = None;
                }
            }
            chunk.entries.push(entry);
        }
    }
}

/// The first puzzle of `sources`, for a command that needs just one.
pub fn first_puzzle(sources: Vec<Source>, options: ReadOptions) -> anyhow::Result<NamedPuzzle> {
    let mut chunk = Chunk::default();
    Feed::new(sources, options).fill(&mut chunk, 1);
    let Some((name, entries, note)) = chunk.spans().next() else { anyhow::bail!("no puzzle found") };
    match (entries.first(), note) {
        (Some(Ok(puzzle)), _) => {
            Ok(NamedPuzzle { name: name.of_puzzle(puzzle.line), board: puzzle.board.clone() })
        }
        (Some(Err(error)), _) => anyhow::bail!("{}: unreadable: {}", name.at_line(error.line), error.cause),
        (None, Some(Note::Skipped(reason) | Note::Failed(reason))) => {
            anyhow::bail!("{}: {reason}", name.shown())
        }
        (None, _) => anyhow::bail!("{}: no puzzle found", name.shown()),
    }
}
