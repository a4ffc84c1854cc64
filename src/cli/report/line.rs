//! `--format line`: exactly one line a puzzle, from the batch driver.

use super::Page;
use crate::cli::input::Chunk;
use crate::cli::verdict::{Status, Verdict};
use ninefold::{Board, Entry, Grid, Outcome, Solver};
use std::time::Duration;

/// The 9×9 puzzle of an entry, if it has one.
#[inline]
pub fn grid_of(entry: &Entry) -> Option<&Grid> {
    entry.as_ref().ok()?.board.as_grid()
}

pub fn solve_and_write(chunk: &Chunk, page: &mut Page, timeout: Duration) {
    let outcomes = Solver::new().solve_batch(chunk.entries.iter().filter_map(grid_of));
    let mut outcomes = outcomes.iter();
    page.for_each_entry(chunk, |page, name, entry| {
        match (entry, grid_of(entry).and_then(|_| outcomes.next())) {
            // Nearly every line, which needs no verdict.
            (Ok(puzzle), Some(Outcome::Unique(solution)))
                if puzzle
                    .stored_solution
                    .as_ref()
                    .is_none_or(|stored| stored.as_grid() == Some(solution)) =>
            {
                page.out.extend_from_slice(&solution.to_ascii());
                page.out.push(b'\n');
                page.totals.add_status(Status::Solved);
            }
            (Ok(puzzle), Some(outcome)) => {
                write(page, name, &Verdict::of(puzzle, Ok(outcome.map(Board::from))))
            }
            _ => write(page, name, &Verdict::timed(entry, timeout)),
        }
    });
}

fn write(page: &mut Page, name: &str, verdict: &Verdict<'_>) {
    page.totals.add_status(verdict.status);
    if verdict.status != Status::Solved {
        page.write(verdict.status.word());
        page.write(if verdict.solution.is_some() { " " } else { "" });
    }
    verdict.solution.iter().for_each(|solution| solution.write_line(&mut page.out));
    page.write("\n");
    if !matches!(verdict.status, Status::Solved | Status::Multiple) {
        page.complain_about(name, verdict);
    }
}
