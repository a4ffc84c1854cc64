//! `ninefold solve` and `ninefold sweep`.

use crate::cli::args::{Format, SolveArgs, SolveOptions, SweepArgs};
use crate::cli::chunked::write_pages;
use crate::cli::exit::Exit;
use crate::cli::input::{Chunk, NamedPuzzle, Source, bundled_puzzles, sources_of};
use crate::cli::output::{columns, print, remark, wrapped};
use crate::cli::report::record::{CSV_HEADER, Records};
use crate::cli::report::table::Table;
use crate::cli::report::{Page, Totals, grid, line};
use crate::cli::status::Status;
use crate::cli::text::printable;
use crate::cli::verdict::{Verdict, warm_up};
use anyhow::Context;
use ninefold::{Batch, Board, Outcome, Puzzle};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// How `--format grid` shows puzzles.
#[derive(Clone, Copy, PartialEq)]
pub enum View {
    Boxes,
    Table,
}

pub fn run(arguments: &SolveArgs) -> anyhow::Result<Exit> {
    Ok(solve(sources_of(&arguments.inputs.inputs), &arguments.options, View::Boxes)?.exit())
}

pub fn run_sweep(arguments: &SweepArgs) -> anyhow::Result<Exit> {
    let view = if arguments.grids { View::Boxes } else { View::Table };
    Ok(sweep(arguments.directory.as_deref(), &arguments.options, view)?.exit())
}

/// Solves files, or shows a sweep's table if there is a directory among them.
pub fn solve_paths(paths: &[PathBuf], options: &SolveOptions) -> anyhow::Result<Totals> {
    let view = if paths.iter().any(|path| path.is_dir()) { View::Table } else { View::Boxes };
    solve(sources_of(paths), options, view)
}

/// Sweeps `directory`, or the default one.
pub fn sweep(directory: Option<&Path>, options: &SolveOptions, view: View) -> anyhow::Result<Totals> {
    let say = |text: &str| {
        if options.format == Format::Grid {
            return print(wrapped(text, 0));
        }
        remark(text);
        Ok(())
    };
    let sources = match directory {
        Some(directory) => {
            directory.metadata().with_context(|| printable(&directory.to_string_lossy()).into_owned())?;
            sources_of(&[directory.into()])
        }
        None if Path::new("puzzles").is_dir() => {
            say("Sweeping ./puzzles")?;
            sources_of(&["puzzles".into()])
        }
        None => {
            say("Sweeping the built-in puzzles, since there is no ./puzzles here")?;
            bundled_puzzles()
        }
    };
    solve(sources, options, view)
}

pub fn solve(sources: Vec<Source>, options: &SolveOptions, view: View) -> anyhow::Result<Totals> {
    let &SolveOptions { format, threads, ref reading } = options;
    let (read_options, timeout) = (reading.read_options()?, reading.timeout());
    if format == Format::Line {
        let work =
            move |chunk: &Chunk, page: &mut Page, batch: &mut Batch| solve_lines(chunk, page, batch, timeout);
        return write_pages(sources, read_options, threads, 8192, work);
    }
    let table = (format == Format::Grid && view == View::Table).then(|| Table::new(&sources));
    match &table {
        Some(table) if !sources.is_empty() => print(table.header())?,
        None if format == Format::Csv => print(CSV_HEADER)?,
        _ => {}
    }
    let columns = columns().unwrap_or(0);
    warm_up();
    let is_table = table.is_some();
    let work = move |chunk: &Chunk, page: &mut Page, (): &mut ()| {
        for (name, entries, note) in chunk.spans() {
            let records = match format {
                Format::Json => Some(Records::json(name)),
                Format::Csv => Some(Records::csv(name)),
                Format::Grid | Format::Line => None,
            };
            for entry in entries {
                let verdict = Verdict::timed(entry, timeout);
                page.totals.add(name, &verdict);
                match (&records, &table) {
                    (Some(records), _) => records.write_solved(page, &verdict),
                    (None, Some(table)) => table.write(page, name, &verdict),
                    (None, None) => grid::write(page, name, &verdict, columns),
                }
            }
            if let Some(Puzzle { line, board, .. }) =
                entries.iter().flatten().next_back().filter(|_| !is_table)
            {
                page.totals.last_puzzle =
                    Some(NamedPuzzle { name: name.of_puzzle(*line), board: board.clone() });
            }
            match (note, &table) {
                (Some(note), Some(table)) => table.write_note(page, name, note),
                (Some(note), None) => page.note(name, note),
                (None, _) => {}
            }
        }
    };
    let totals = write_pages(sources, read_options, threads, 512, work)?;
    if format == Format::Grid && totals.puzzles() > u64::from(!is_table) {
        let gap = if is_table { "\n" } else { "" };
        print(format!("{gap}{}", totals.summary())).map_err(|error| error.after(totals.exit()))?;
    }
    Ok(totals)
}

/// Solves the 9×9 puzzles of a chunk together, and any others one by one.
fn solve_lines(chunk: &Chunk, page: &mut Page, batch: &mut Batch, timeout: Duration) {
    let mut outcomes = batch.solve(chunk.grids()).iter();
    page.for_each_entry(chunk, |page, name, entry| {
        let classic = entry.as_ref().ok().filter(|puzzle| puzzle.board.as_grid().is_some());
        let Some((puzzle, outcome)) = classic.and_then(|puzzle| Some((puzzle, outcomes.next()?))) else {
            return line::write(page, name, &Verdict::timed(entry, timeout));
        };
        // Nearly every line is one of the first two, which need no verdict.
        match (outcome, puzzle.stored_solution.as_deref()) {
            (Outcome::Unique(solution), stored)
                if stored.is_none_or(|stored| stored.as_grid() == Some(solution)) =>
            {
                line::write_grid(page, Status::Solved, solution)
            }
            (Outcome::Multiple(solution), None) => line::write_grid(page, Status::Multiple, solution),
            _ => line::write(page, name, &Verdict::of(puzzle, Ok(outcome.map(Board::from)))),
        }
    });
}
