//! Writes an input back record by record, for `annotate`, `dedupe` and `shuffle`.
//!
//! A command rewrites each record's own text. All that stands between records, such as a header or
//! the brackets of a list, is passed on, so the output keeps the container of the input.

mod chunk;
mod respell;
mod splice;

pub use chunk::{Record, RecordChunk};
pub use respell::{disguise, disguise_answers};

use super::args::RecordArgs;
use super::chunked::conclude;
use super::input::sources_of;
use super::pipeline::{Pipeline, TASK_TIME};
use super::progress::Progress;
use super::report::{Page, Totals};
use anyhow::{Context, ensure};
use chunk::RecordFeed;
use ninefold::{Format, ReadOptions};
use splice::{Piece, Splicer};

/// What a command does with records.
pub trait Rewrite: Send + Sync + 'static {
    /// What a thread keeps from chunk to chunk, and hands to the judge.
    type Memory: Default + Send + 'static;
    /// What sees the records in order.
    type Judge: Send + 'static;

    /// How often each record is handed to it.
    fn copies(&self) -> u64 {
        1
    }

    /// Adds each record of `chunk` to `out`.
    fn rewrite(&self, chunk: &RecordChunk, memory: &mut Self::Memory, out: &mut Rewritten);

    /// Whether the record with this `index` in its chunk stays.
    fn keeps(judge: &mut Self::Judge, memory: &mut Self::Memory, index: usize) -> anyhow::Result<bool>;
}

/// The records of a chunk as they are to be written, and what there is to report about them.
#[derive(Default)]
pub struct Rewritten {
    pub text: Vec<u8>,
    pub page: Page,
    pieces: Vec<Piece>,
}

impl Rewritten {
    /// Adds what stands `before` a record, and then what `write` makes of it. If that is nothing, it goes.
    pub fn add(&mut self, record: &Record<'_>, before: &[u8], write: impl FnOnce(&mut Vec<u8>, &mut Page)) {
        self.text.extend_from_slice(before);
        let start = self.text.len();
        write(&mut self.text, &mut self.page);
        let (end, layout) = (self.text.len(), Layout::from(record.format));
        self.pieces.push(Piece { start, end, ending: record.ending, layout, is_copy: record.copy > 0 });
    }
}

/// Runs `command` on the records of the input.
pub fn write_back<R: Rewrite>(
    arguments: &RecordArgs,
    options: ReadOptions,
    command: R,
    judge: R::Judge,
) -> anyhow::Result<(Totals, R::Judge)> {
    ensure!(!arguments.input.as_ref().is_some_and(|input| input.is_dir()), "give one file, not a directory");
    let source = sources_of(arguments.input.as_slice()).pop().context("no input")?;
    let progress = Progress::new(|| source.size());
    let mut feed = RecordFeed::open(source, &options, command.copies())?;
    let (progress, _, totals, judge) =
        Pipeline { threads: arguments.threads, most: 4096, task_time: TASK_TIME }.run(
            move |chunk: &mut RecordChunk, most| feed.fill(chunk, most),
            move |chunk, done: &mut Done<R::Memory>| {
                command.rewrite(chunk, &mut done.memory, &mut done.out);
                done.out.text.extend_from_slice(chunk.rest());
                done.bytes = chunk.bytes;
                done.is_last = chunk.is_last;
                done.failure = chunk.failure.clone();
            },
            (progress, Splicer::default(), Totals::default(), judge),
            |(progress, splicer, totals, judge), Done { out, memory, bytes, failure, is_last }| {
                let (records, mut from) = (out.pieces.len() as u64, 0);
                for (index, piece) in out.pieces.drain(..).enumerate() {
                    let is_kept = piece.end > piece.start && R::keeps(judge, memory, index)?;
                    let record = is_kept.then(|| &out.text[piece.start..piece.end]);
                    splicer.add(&out.text[from..piece.start], record, &piece, &mut out.page.out)?;
                    from = piece.end;
                }
                if *is_last {
                    splicer.finish(&out.text[from..], &mut out.page.out);
                }
                out.text.clear();
                totals.absorb(std::mem::take(&mut out.page.totals));
                out.page.print(progress).map_err(|error| error.after(totals.exit()))?;
                progress.advance(*bytes, records);
                failure.take().map_or(Ok(()), |failure| Err(anyhow::anyhow!(failure)))
            },
        )?;
    drop(progress);
    Ok((conclude(totals), judge))
}

#[derive(Default)]
struct Done<M> {
    out: Rewritten,
    memory: M,
    bytes: u64,
    is_last: bool,
    failure: Option<String>,
}

/// How records are set apart.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Layout {
    /// Each gets a line, and nothing else is kept.
    #[default]
    Lines,
    Table,
    Json,
}

impl From<&Format> for Layout {
    fn from(format: &Format) -> Self {
        match format {
            Format::Text | Format::Xml => Self::Lines,
            Format::Table(_) => Self::Table,
            Format::Json => Self::Json,
        }
    }
}
