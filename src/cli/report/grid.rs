//! `--format grid` for `solve`: the puzzle and its solution, boxed.

use super::Page;
use crate::cli::draw;
use crate::cli::output::Ink;
use crate::cli::status::Status;
use crate::cli::text::{counted, duration};
use crate::cli::verdict::Verdict;

/// `columns` is the width of the terminal, or 0.
pub fn write(page: &mut Page, name: &str, verdict: &Verdict<'_>, columns: usize) {
    let Some(puzzle) = verdict.puzzle else { return page.complain_about(name, verdict) };
    let mut text = draw::place(name, verdict.line);
    text.reserve(2048);
    let title = if verdict.status == Status::Multiple { "One of its solutions" } else { "Solution" };
    let solution = verdict.solution.as_ref().filter(|_| !puzzle.board.is_complete());
    draw::puzzle_and_solution(&mut text, &puzzle.board, solution.map(|solution| (title, solution)), columns);
    text += &status_line(verdict);
    text += "\n\n";
    page.write(&text);
}

/// Such as `solved in 1.9 µs, 0 guesses`.
pub fn status_line(verdict: &Verdict<'_>) -> String {
    let mut line = Ink::from(verdict.status).paint(verdict.status.word());
    if let Some(effort) = verdict.effort {
        line.extend([
            if verdict.status == Status::Solved { " in " } else { " after " },
            &duration(effort.elapsed),
        ]);
        line.extend(effort.guesses.map(|guesses| format!(", {}", counted(guesses, "guess"))));
    }
    line.extend(verdict.note().map(|note| format!(": {note}")));
    line
}
