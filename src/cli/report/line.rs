//! `--format line`: exactly one line a puzzle.

use super::Page;
use crate::cli::input::Name;
use crate::cli::status::Status;
use crate::cli::verdict::Verdict;
use ninefold::Grid;

#[inline(always)]
pub fn write_grid(page: &mut Page, status: Status, solution: &Grid) {
    write_line(page, status, Some(|out: &mut Vec<u8>| solution.write_line(out)));
}

pub fn write(page: &mut Page, name: &Name, verdict: &Verdict<'_>) {
    write_line(
        page,
        verdict.status,
        verdict.solution.as_ref().map(|solution| |out: &mut Vec<u8>| solution.write_line(out)),
    );
    page.totals.add_if_ambiguous(verdict);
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
    if let Some(write) = solution {
        write(&mut page.out);
    }
    page.out.push(b'\n');
}
