//! The output for one chunk, and the loop that every reading command shares.

use super::Totals;
use crate::cli::args::Threads;
use crate::cli::input::{Chunk, Feed, Note, Source};
use crate::cli::output::{self, WriteError};
use crate::cli::pipeline::Pipeline;
use crate::cli::progress::Progress;
use crate::cli::text::printable;
use crate::cli::verdict::Verdict;
use ninefold::{Entry, ReadOptions};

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
    /// How much of the input it stands for, in bytes and in entries.
    progress: (u64, u64),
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
        mut write: impl FnMut(&mut Self, &str, &'a Entry),
    ) {
        for (name, entries, note) in chunk.spans() {
            entries.iter().for_each(|entry| write(self, name, entry));
            note.into_iter().for_each(|note| self.note(name, note));
        }
    }

    /// Gives a puzzle's line to its status word, for a command that has no result for it.
    pub fn refuse(&mut self, name: &str, verdict: &Verdict<'_>) {
        self.write(verdict.status.word());
        self.write("\n");
        self.totals.add_status(verdict.status);
        self.complain_about(name, verdict);
    }

    /// Reports on standard error why a puzzle is not solved.
    #[cold]
    pub fn complain_about(&mut self, name: &str, verdict: &Verdict<'_>) {
        let message = verdict.message.as_deref().unwrap_or_default();
        self.complain(&format!("{}:{}: {}: {message}", printable(name), verdict.line, verdict.status.word()));
    }

    pub fn complain(&mut self, message: &str) {
        self.remarks.push((self.out.len(), output::complaint(message)));
    }

    /// Counts a note about a whole source, and reports it on standard error.
    pub fn note(&mut self, name: &str, note: &Note) {
        self.totals.add_note(note);
        let name = printable(name);
        match note {
            Note::Skipped(reason) => {
                self.remarks.push((self.out.len(), format!("{name}: skipped: {reason}")))
            }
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

/// Reads `sources` in chunks of up to `most` puzzles, has `work` make a page of each on all threads,
/// and prints the pages in order.
pub fn write_pages(
    sources: Vec<Source>,
    options: ReadOptions,
    threads: Threads,
    most: usize,
    work: impl Fn(&Chunk, &mut Page) + Sync,
) -> anyhow::Result<Totals> {
    collect_pages(sources, options, threads, most, |chunk, page, ()| work(chunk, page), |()| Ok(()))
}

/// As [`write_pages`], with a `T` that goes with each page to `collect`, in order, and is then reused.
pub fn collect_pages<T: Default + Send>(
    sources: Vec<Source>,
    options: ReadOptions,
    threads: Threads,
    most: usize,
    work: impl Fn(&Chunk, &mut Page, &mut T) + Sync,
    mut collect: impl FnMut(&mut T) -> anyhow::Result<()> + Send,
) -> anyhow::Result<Totals> {
    let mut progress =
        Progress::new(|| sources.iter().map(|source| source.size().or(source.is_found.then_some(0))).sum());
    let (mut feed, mut totals) = (Feed::new(sources, options), Totals::default());
    Pipeline { threads, most }.run(
        |chunk: &mut Chunk, most| {
            feed.fill(chunk, most);
            !chunk.is_empty()
        },
        |chunk, (page, result): &mut (Page, T)| {
            page.progress = (chunk.bytes, chunk.entries.len() as u64);
            work(chunk, page, result);
        },
        |(page, result)| {
            page.print(&progress)?;
            progress.advance(page.progress.0, page.progress.1);
            totals.absorb(std::mem::take(&mut page.totals));
            collect(result)
        },
    )?;
    drop(progress);
    Ok(totals.finish())
}
