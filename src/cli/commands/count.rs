//! `ninefold count`.

use crate::cli::args::CountArgs;
use crate::cli::chunked::{conclude, write_pages};
use crate::cli::exit::Exit;
use crate::cli::input::Name;
use crate::cli::input::{Chunk, Feed, sources_of};
use crate::cli::output::WriteError;
use crate::cli::progress::Progress;
use crate::cli::report::Page;
use crate::cli::status::Status;
use crate::cli::text::counted;
use crate::cli::verdict::{Verdict, time_for};
use ninefold::{Batch, Count, Entry, Puzzle, Stopped};
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::Duration;

pub fn run(arguments: &CountArgs) -> anyhow::Result<Exit> {
    let (sources, options) = (sources_of(&arguments.inputs.inputs), arguments.reading.read_options()?);
    let (limit, timeout) = (arguments.limit.get(), arguments.reading.timeout());
    if arguments.list {
        return list(Feed::new(sources, options), limit, timeout);
    }
    let (threads, turn) = (arguments.threads.count(), Mutex::new(()));
    let totals =
        write_pages(sources, options, arguments.threads, 8192, move |chunk, page, batch: &mut Batch| {
            // A puzzle is alone in its chunk if it is the first, or if puzzles are slow. One such at a
            // time gets all threads.
            let counts = if chunk.entries.len() == 1
                && let Ok(_turn) = turn.try_lock()
            {
                chunk.grids().map(|grid| grid.count_on(threads, limit)).collect()
            } else {
                batch.count(chunk.grids(), limit)
            };
            let mut counts = counts.into_iter();
            page.for_each_entry(chunk, |page, name, entry| {
                let Some(puzzle) = readable(page, name, entry) else { return };
                let count = puzzle
                    .board
                    .as_grid()
                    .and_then(|_| counts.next())
                    .map_or_else(|| puzzle.board.count(limit, time_for(&puzzle.board, timeout)), Ok);
                if !matches!(count, Ok(Count::Exactly(0 | 1)) | Err(_)) {
                    page.totals.add_ambiguous(puzzle);
                }
                write_result(page, name, puzzle, count.map(|count| format!("{count}\n")));
            });
        })?;
    Ok(totals.exit())
}

/// Prints solutions as they are found, so one puzzle at a time.
fn list(mut feed: Feed, limit: u64, timeout: Duration) -> anyhow::Result<Exit> {
    let (mut chunk, mut page, progress) = (Chunk::default(), Page::default(), Progress::new(|| None));
    let mut written: Result<(), WriteError> = Ok(());
    loop {
        feed.fill(&mut chunk, 64);
        if chunk.is_empty() {
            return Ok(conclude(page.totals).exit());
        }
        page.for_each_entry(&chunk, |page, name, entry| {
            let Some(puzzle) = readable(page, name, entry).filter(|_| written.is_ok()) else { return };
            let mut count = 0;
            let outcome = puzzle.board.for_each_solution(time_for(&puzzle.board, timeout), |solution| {
                solution.write_line(&mut page.out);
                page.write("\n");
                count += 1;
                if page.out.len() >= 32 << 10 || solution.as_grid().is_none() {
                    written = page.print(&progress);
                }
                if count < limit && written.is_ok() {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            });
            if count == limit {
                let (place, listed) = (name.of_puzzle(puzzle.line), counted(limit, "solution"));
                page.remark(format!("{place}: stopped at {listed}; --limit allows more"));
            }
            write_result(page, name, puzzle, outcome.map(|()| String::new()));
        });
        let outcome = std::mem::replace(&mut written, Ok(())).and_then(|()| page.print(&progress));
        outcome.map_err(|error| error.after(page.totals.exit()))?;
    }
}

fn readable<'a>(page: &mut Page, name: &Name, entry: &'a Entry) -> Option<&'a Puzzle> {
    entry.as_ref().map_err(|error| page.refuse(name, &Verdict::unreadable(error))).ok()
}

fn write_result(page: &mut Page, name: &Name, puzzle: &Puzzle, text: Result<String, Stopped>) {
    match text {
        Ok(text) => {
            page.write(&text);
            page.totals.add_status(Status::Solved);
        }
        Err(timeout) => page.refuse(name, &Verdict::of(puzzle, Err(timeout))),
    }
}
