//! `--format grid` for `solve`: the puzzle and its solution, boxed.

use super::Page;
use crate::cli::input::Name;
use crate::cli::output::{Ink, wrapped};
use crate::cli::status::Status;
use crate::cli::text::{counted, duration};
use crate::cli::trouble::HOW_TO_CHECK;
use crate::cli::verdict::{ADVICE_TIME, Verdict};
use crate::cli::{draw, variant};
use ninefold::Board;

/// `columns` is the width of the terminal, or 0.
pub fn write(page: &mut Page, name: &Name, verdict: &Verdict<'_>, columns: usize) {
    let Some(puzzle) = verdict.puzzle else { return page.complain_about(name, verdict) };
    let mut text = draw::place(name, verdict.line);
    text.reserve(2048);
    let title = if verdict.status == Status::Multiple { "One of its solutions" } else { "Solution" };
    let solution = verdict.solution.as_ref().filter(|_| !puzzle.board.is_complete());
    let is_one_of_several = |_: &&Board| verdict.status == Status::Multiple;
    let differences = solution
        .filter(is_one_of_several)
        .and_then(|shown| puzzle.board.differences(shown, ADVICE_TIME).ok());
    let differences = differences.unwrap_or_default();
    draw::puzzle_and_solution(
        &mut text,
        &puzzle.board,
        solution.map(|solution| (title, solution)),
        &differences,
        columns,
    );
    if puzzle.board.is_variant() {
        variant::list_rules(&mut text, &puzzle.board);
    }
    text += &wrapped(&status_line(verdict), 2);
    if !differences.is_empty() {
        text += &wrapped("Another solution differs in the cells marked +; `ninefold analyse` tells more.", 2);
    }
    if let Some(trouble) = verdict.trouble() {
        text += &wrapped(&trouble, 2);
        if puzzle.board.as_grid().is_some() {
            text += &wrapped(HOW_TO_CHECK, 2);
        }
    }
    text += "\n";
    page.write(&text);
}

/// Such as `solved in 1.9 µs, 0 guesses`. Any other status leads with its cause.
pub fn status_line(verdict: &Verdict<'_>) -> String {
    let status = Ink::from(verdict.status).paint(verdict.status.word());
    let note = verdict.note().map(|note| format!(": {note}")).unwrap_or_default();
    let Some(effort) = verdict.effort else { return status + &note };
    let guesses =
        effort.guesses.map(|guesses| format!(", {}", counted(guesses, "guess"))).unwrap_or_default();
    let time = duration(effort.elapsed);
    match verdict.status {
        Status::Solved => format!("{status} in {time}{guesses}{note}"),
        _ => format!("{status}{note} ({time}{guesses})"),
    }
}
