//! `--format line`: exactly one line a puzzle, from the batch driver.

use super::Page;
use crate::cli::input::Chunk;
use crate::cli::verdict::{Status, Verdict};
use ninefold::{Batch, Board, Entry, Grid, Outcome};
use std::time::Duration;

/// The 9×9 puzzle of an entry, if it has one.
#[inline]
pub fn grid_of(entry: &Entry) -> Option<&Grid> {
    entry.as_ref().ok()?.board.as_grid()
}

pub fn solve_and_write(chunk: &Chunk, page: &mut Page, batch: &mut Batch, timeout: Duration) {
    let mut outcomes = batch.solve(chunk.entries.iter().filter_map(grid_of)).iter();
    page.for_each_entry(chunk, |page, name, entry| {
        match (entry, grid_of(entry).and_then(|_| outcomes.next())) {
            // Nearly every line is one of these two, which need no verdict.
            (Ok(puzzle), Some(Outcome::Unique(solution)))
                if puzzle
                    .stored_solution
                    .as_ref()
                    .is_none_or(|stored| stored.as_grid() == Some(solution)) =>
            {
                write_line(page, Status::Solved, Some(|out: &mut Vec<u8>| solution.write_line(out)));
            }
            (Ok(puzzle), Some(Outcome::Multiple(solution))) if puzzle.stored_solution.is_none() => {
                write_line(page, Status::Multiple, Some(|out: &mut Vec<u8>| solution.write_line(out)));
            }
            (Ok(puzzle), Some(outcome)) => {
                write(page, name, &Verdict::of(puzzle, Ok(outcome.map(Board::from))))
            }
            _ => write(page, name, &Verdict::timed(entry, timeout)),
        }
    });
}

fn write(page: &mut Page, name: &str, verdict: &Verdict<'_>) {
    write_line(
        page,
        verdict.status,
        verdict.solution.as_ref().map(|solution| |out: &mut Vec<u8>| solution.write_line(out)),
    );
    if !matches!(verdict.status, Status::Solved | Status::Multiple) {
        page.complain_about(name, verdict);
    }
}

#[inline(always)]
fn write_line(page: &mut Page, status: Status, solution: Option<impl FnOnce(&mut Vec<u8>)>) {
    page.totals.add_status(status);
    if status != Status::Solved {
        page.write(status.word());
        page.out.extend(solution.is_some().then_some(b' '));
    }
    solution.into_iter().for_each(|write| write(&mut page.out));
    page.out.push(b'\n');
}
