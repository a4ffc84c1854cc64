//! The output for one chunk.

use super::Totals;
use crate::cli::input::Name;
use crate::cli::input::{Chunk, Note};
use crate::cli::output::{self, WriteError};
use crate::cli::progress::Progress;
use crate::cli::verdict::Verdict;
use ninefold::Entry;
use ninefold::write::Part;
use std::io::{IsTerminal, stderr};

const EXAMPLE: &str = "\
A puzzle is nine rows of nine cells, with 0, -1 or . for a blank:
  5 3 0 0 7 0 0 0 0
  6 0 0 1 9 5 0 0 0
  ...and seven more rows; or all 81 cells on one line:
  53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

/// Results, and the diagnostics that go between them.
#[derive(Default)]
pub struct Page {
    pub out: Vec<u8>,
    /// Lines for standard error, each with the length of `out` when it was made.
    remarks: Vec<(usize, String)>,
    pub totals: Totals,
}

impl Page {
    pub fn write(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }

    /// Calls `write` with each entry and the name of its source, and reports the notes between them.
    #[inline]
    pub fn for_each_entry<'a>(
        &mut self,
        chunk: &'a Chunk,
        mut write: impl FnMut(&mut Self, &Name, &'a Entry),
    ) {
        for (name, entries, note) in chunk.spans() {
            entries.iter().for_each(|entry| write(self, name, entry));
            if let Some(note) = note {
                self.note(name, note);
            }
        }
    }

    /// As [`Page::for_each_entry`], with every part of the input's text. Only a record has an entry.
    pub fn for_each_part<'a>(
        &mut self,
        chunk: &'a Chunk,
        mut write: impl FnMut(&mut Self, &Part, Option<(&Name, &'a Entry)>),
    ) {
        let mut parts = chunk.parts.iter();
        self.for_each_entry(chunk, |page, name, entry| {
            for part in parts.by_ref() {
                write(page, part, part.is_record().then_some((name, entry)));
                if part.is_record() {
                    break;
                }
            }
        });
        parts.for_each(|part| write(self, part, None));
    }

    /// Gives a puzzle's line to its status word, for a command that has no result for it.
    pub fn refuse(&mut self, name: &Name, verdict: &Verdict<'_>) {
        // On a screen, the message says the same.
        if output::columns().is_none() || !stderr().is_terminal() {
            self.write(verdict.status.word());
            self.write("\n");
        }
        self.totals.add_status(verdict.status);
        self.complain_about(name, verdict);
    }

    /// Reports on standard error why a puzzle is not solved.
    #[cold]
    pub fn complain_about(&mut self, name: &Name, verdict: &Verdict<'_>) {
        let message = verdict.message.as_deref().unwrap_or_default();
        self.complain(&format!("{}: {}: {message}", verdict.place(name), verdict.status.word()));
    }

    pub fn complain(&mut self, message: &str) {
        self.remark(output::complaint(message));
    }

    pub fn remark(&mut self, line: String) {
        self.remarks.push((self.out.len(), line));
    }

    /// Counts a note about a whole source, and reports it on standard error.
    pub fn note(&mut self, name: &Name, note: &Note) {
        self.totals.add_note(note);
        let name = name.shown();
        match note {
            Note::Skipped(reason) => self.remark(format!("{name}: skipped: {reason}")),
            Note::Failed(reason) => self.complain(&format!("{name}: {reason}")),
            Note::Empty => self.complain(&format!("{name}: no puzzle found\n{EXAMPLE}")),
        }
    }

    /// Writes the page out, and empties it.
    pub fn print(&mut self, progress: &Progress) -> Result<(), WriteError> {
        let mut start = 0;
        for (end, remark) in self.remarks.drain(..) {
            output::print(&self.out[start..end])?;
            progress.suspend(|| output::remark(&remark));
            start = end;
        }
        output::print(&self.out[start..])?;
        self.out.clear();
        Ok(())
    }
}
