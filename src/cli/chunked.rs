//! The loop that the reading commands share: chunks in, work on all threads, pages out.

use super::args::Threads;
use super::input::{Chunk, Feed, Source};
use super::output::complain;
use super::pipeline::Pipeline;
use super::progress::Progress;
use super::report::{Page, Totals};
use ninefold::ReadOptions;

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
        |chunk, (page, result, done): &mut (Page, T, (u64, u64))| {
            *done = (chunk.bytes, chunk.entries.len() as u64);
            work(chunk, page, result);
        },
        |(page, result, (bytes, puzzles))| {
            page.print(&progress)?;
            progress.advance(*bytes, *puzzles);
            totals.absorb(std::mem::take(&mut page.totals));
            collect(result)
        },
    )?;
    drop(progress);
    Ok(conclude(totals))
}

/// Ends a run, for which it is an error to have met no puzzle.
pub fn conclude(mut totals: Totals) -> Totals {
    if totals.puzzles() == 0 && totals.exit() == super::exit::Exit::Success {
        complain("no puzzle found");
        totals.add_failure();
    }
    totals
}
