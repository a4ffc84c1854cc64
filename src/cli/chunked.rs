//! The loop that the reading commands share: chunks in, work on all threads, pages out.

use super::args::Threads;
use super::input::{Chunk, Feed, Source};
use super::output::{complain, remark};
use super::pipeline::{Pipeline, TASK_TIME};
use super::progress::Progress;
use super::report::{Page, Totals};
use ninefold::ReadOptions;

/// Reads `sources` in chunks of up to `most` puzzles, has `work` make a page of each on all threads,
/// and prints the pages in order. A `T` goes with each page, and is reused.
pub fn write_pages<T: Default + Send + 'static>(
    sources: Vec<Source>,
    options: ReadOptions,
    threads: Threads,
    most: usize,
    work: impl Fn(&Chunk, &mut Page, &mut T) + Send + Sync + 'static,
) -> anyhow::Result<Totals> {
    Ok(collect_pages(sources, options, threads, most, work, (), |(), _, _| Ok(()))?.0)
}

/// As [`write_pages`], and has `collect` gather what each `T` holds in a `C`, in order and
/// before its page is printed.
pub fn collect_pages<T: Default + Send + 'static, C: Send + 'static>(
    sources: Vec<Source>,
    options: ReadOptions,
    threads: Threads,
    most: usize,
    work: impl Fn(&Chunk, &mut Page, &mut T) + Send + Sync + 'static,
    collected: C,
    collect: impl Fn(&mut C, &mut T, &mut Page) -> anyhow::Result<()> + Send + Sync + 'static,
) -> anyhow::Result<(Totals, C)> {
    let progress =
        Progress::new(|| sources.iter().map(|source| source.size().or(source.is_found.then_some(0))).sum());
    let mut feed = Feed::new(sources, options);
    let (progress, totals, collected) = Pipeline { threads, most, task_time: TASK_TIME }.run(
        move |chunk: &mut Chunk, most| {
            feed.fill(chunk, most);
            !chunk.is_empty()
        },
        move |chunk, done: &mut Done<T>| {
            done.bytes = chunk.bytes;
            done.puzzles = chunk.entries.len() as u64;
            done.page.totals.add_unread_rules(chunk);
            work(chunk, &mut done.page, &mut done.extra);
        },
        (progress, Totals::default(), collected),
        move |(progress, totals, collected), done| {
            totals.absorb(std::mem::take(&mut done.page.totals));
            collect(collected, &mut done.extra, &mut done.page)?;
            done.page.print(progress).map_err(|error| error.after(totals.exit()))?;
            progress.advance(done.bytes, done.puzzles);
            Ok(())
        },
    )?;
    drop(progress);
    Ok((conclude(totals), collected))
}

/// What came of one chunk.
#[derive(Default)]
struct Done<T> {
    page: Page,
    extra: T,
    bytes: u64,
    puzzles: u64,
}

/// Ends a run, for which it is an error to have met no puzzle.
pub fn conclude(mut totals: Totals) -> Totals {
    totals.remarks().for_each(|text| remark(&text));
    if totals.puzzles() == 0 && totals.exit() == super::exit::Exit::Success {
        complain("no puzzle found");
        totals.add_failure();
    }
    totals
}
