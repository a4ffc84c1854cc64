//! `--format grid` for a sweep: a row for each puzzle.

use super::Page;
use crate::cli::input::Name;
use crate::cli::input::{Note, Source};
use crate::cli::output::{Ink, columns, wrapped};
use crate::cli::status::Status;
use crate::cli::text::duration;
use crate::cli::verdict::Verdict;
use std::io::IsTerminal;

/// The width of the status, the time, the guesses and the shortest note.
const OTHER_COLUMNS: usize = 40;

pub struct Table {
    /// The width of the first column.
    width: usize,
    /// The width of the terminal, if the table goes to one.
    columns: Option<usize>,
    /// Whether errors must go to standard error too, since the table is not on the screen.
    repeats_errors: bool,
}

impl Table {
    pub fn new(sources: &[Source]) -> Self {
        let longest = sources.iter().map(|source| source.name().chars().count()).max().unwrap_or(0);
        let columns = columns();
        let widest = columns.map_or(60, |columns| columns.saturating_sub(OTHER_COLUMNS).clamp(8, 60));
        Self {
            width: (longest + 4).clamp(8, widest),
            columns,
            repeats_errors: !std::io::stdout().is_terminal(),
        }
    }

    pub fn header(&self) -> String {
        let mut header = String::new();
        Ink::Strong.write(
            &mut header,
            self.row("Puzzle", ("Status", Ink::Plain), ["Time", "Guesses"], "").trim_end(),
        );
        header + "\n"
    }

    pub fn write(&self, page: &mut Page, name: &Name, verdict: &Verdict<'_>) {
        let time = verdict.effort.map(|effort| duration(effort.elapsed)).unwrap_or_default();
        let guesses = verdict
            .effort
            .and_then(|effort| effort.guesses)
            .map(|guesses| guesses.to_string())
            .unwrap_or_default();
        let (place, status) = (verdict.place(name), verdict.status);
        let is_narrow = self.columns.is_some_and(|columns| columns < self.width + OTHER_COLUMNS + 20);
        let note =
            if is_narrow && verdict.confirms_stored_solution() { Some("confirmed") } else { verdict.note() };
        page.write(&self.row(
            &place,
            (status.word(), Ink::from(status)),
            [&time, &guesses],
            note.unwrap_or_default(),
        ));
        if let Some(advice) = self.columns.and_then(|_| verdict.trouble()) {
            page.write(&wrapped(&format!("    {advice}"), 4));
        }
        if status == Status::Unreadable && self.repeats_errors {
            page.complain_about(name, verdict);
        }
    }

    pub fn write_note(&self, page: &mut Page, name: &Name, note: &Note) {
        let (status, reason) = match note {
            Note::Skipped(reason) => (("skipped", Ink::Faint), reason.as_str()),
            Note::Failed(reason) => (("error", Ink::Bad), reason.as_str()),
            Note::Empty => (("error", Ink::Bad), "no puzzle found"),
        };
        page.write(&self.row(&name.shown(), status, ["", ""], reason));
        if self.repeats_errors && !matches!(note, Note::Skipped(_)) {
            page.note(name, note)
        } else {
            page.totals.add_note(note)
        }
    }

    fn row(&self, place: &str, (status, ink): (&str, Ink), [time, guesses]: [&str; 2], note: &str) -> String {
        let pad = |row: &mut String, columns: usize, text: &str| {
            let width = if text.is_ascii() { text.len() } else { console::measure_text_width(text) };
            row.extend(std::iter::repeat_n(' ', columns.saturating_sub(width)));
        };
        let mut row = String::with_capacity(self.width + 80);
        row.push_str(place);
        if self.columns.is_some() && console::measure_text_width(place) > self.width {
            row.push('\n');
            pad(&mut row, self.width, "");
        } else {
            pad(&mut row, self.width, place);
        }
        row.push(' ');
        ink.write(&mut row, status);
        pad(&mut row, 10, status);
        for text in [time, guesses] {
            pad(&mut row, 9, text);
            row.push_str(text);
        }
        let last_line = |row: &str| console::measure_text_width(row.lines().last().unwrap_or_default());
        if self
            .columns
            .is_some_and(|columns| last_line(&row) + 2 + console::measure_text_width(note) > columns)
            && !note.is_empty()
        {
            return format!("{}\n{}", row.trim_end(), wrapped(&format!("    {note}"), 4));
        } else if !note.is_empty() {
            row.extend(["  ", note]);
        }
        row + "\n"
    }
}
