//! Counts and times over a whole run.

use crate::cli::exit::Exit;
use crate::cli::input::Name;
use crate::cli::input::{Chunk, NamedPuzzle, Note};
use crate::cli::output::{Ink, wrapped};
use crate::cli::status::Status;
use crate::cli::text::{counted, duration, number, printable};
use crate::cli::verdict::{Verdict, unread_rules};
use ninefold::read;
use std::time::Duration;

#[derive(Default)]
pub struct Totals {
    by_status: [u64; Status::ALL.len()],
    confirmed: u64,
    /// Puzzles whose record has an empty field for a solution.
    without_solution: u64,
    /// Puzzles that came with rules that were not read, and what there is to say about the first.
    unread: u64,
    first_unread: Option<String>,
    /// Lines of constraint text that were read apart from their neighbours, and have several solutions.
    apart: u64,
    skipped: u64,
    failed: u64,
    timed: u64,
    time: Duration,
    /// The longest time, and where that puzzle is.
    slowest: Option<(Duration, String)>,
    /// The last puzzle that was read, for the menu.
    pub last_puzzle: Option<NamedPuzzle>,
}

impl Totals {
    #[inline]
    pub fn add_status(&mut self, status: Status) {
        self.by_status[status as usize] += 1;
    }

    #[inline]
    pub fn add(&mut self, name: &Name, verdict: &Verdict<'_>) {
        self.add_status(verdict.status);
        self.confirmed += u64::from(verdict.confirms_stored_solution());
        self.without_solution += u64::from(verdict.has_note(&read::Note::EmptySolution));
        self.add_if_ambiguous(verdict);
        if let Some(effort) = verdict.effort {
            self.timed += 1;
            self.time += effort.elapsed;
            if self.slowest.as_ref().is_none_or(|slowest| effort.elapsed > slowest.0) {
                self.slowest = Some((effort.elapsed, verdict.place(name)));
            }
        }
    }

    /// Notes a `puzzle` that has several solutions.
    pub fn add_ambiguous(&mut self, puzzle: &read::Puzzle) {
        self.apart += u64::from(puzzle.notes.contains(&read::Note::ReadApart));
    }

    pub fn add_if_ambiguous(&mut self, verdict: &Verdict<'_>) {
        if let (Status::Multiple, Some(puzzle)) = (verdict.status, verdict.puzzle) {
            self.add_ambiguous(puzzle);
        }
    }

    pub fn add_unread_rules(&mut self, chunk: &Chunk) {
        for (name, entries, _) in chunk.spans() {
            for (puzzle, unread) in
                entries.iter().flatten().filter_map(|puzzle| Some((puzzle, unread_rules(puzzle)?)))
            {
                self.unread += 1;
                self.first_unread.get_or_insert_with(|| {
                    format!("{}: {}", name.of_puzzle(puzzle.line), printable(&unread))
                });
            }
        }
    }

    /// What every command says on standard error at the end of a run.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        let others = if self.unread > 1 {
            format!(" (and {} more like it)", number(self.unread - 1))
        } else {
            String::new()
        };
        let unread = self.first_unread.as_ref().map(|first| format!("{first}{others}"));
        let apart = "Neighbouring lines of constraints were read as separate puzzles, each with several solutions. \
            To make them one puzzle, indent every line but the first.";
        unread.into_iter().chain((self.apart > 0).then(|| apart.into()))
    }

    pub fn add_note(&mut self, note: &Note) {
        match note {
            Note::Skipped(_) => self.skipped += 1,
            Note::Failed(_) | Note::Empty => self.add_failure(),
        }
    }

    /// Counts an error that is no puzzle's status.
    pub fn add_failure(&mut self) {
        self.failed += 1;
    }

    /// Adds the totals of what came next.
    pub fn absorb(&mut self, next: Self) {
        self.by_status.iter_mut().zip(next.by_status).for_each(|(own, next)| *own += next);
        self.confirmed += next.confirmed;
        self.without_solution += next.without_solution;
        self.unread += next.unread;
        self.first_unread = self.first_unread.take().or(next.first_unread);
        self.apart += next.apart;
        self.skipped += next.skipped;
        self.failed += next.failed;
        self.timed += next.timed;
        self.time += next.time;
        self.slowest = self.slowest.take().max(next.slowest);
        self.last_puzzle = next.last_puzzle.or(self.last_puzzle.take());
    }

    pub fn puzzles(&self) -> u64 {
        self.by_status.iter().sum()
    }

    fn statuses(&self) -> impl Iterator<Item = (Status, u64)> {
        Status::ALL.into_iter().zip(self.by_status).filter(|&(_, count)| count > 0)
    }

    pub fn exit(&self) -> Exit {
        let least = if self.failed > 0 { Exit::Error } else { Exit::Success };
        self.statuses().map(|(status, _)| Exit::from(status)).fold(least, Exit::max)
    }

    /// The closing lines of a run.
    pub fn summary(&self) -> String {
        let statuses: Vec<String> = self
            .statuses()
            .map(|(status, count)| Ink::from(status).paint(&format!("{} {}", number(count), status.word())))
            .collect();
        let mut text = Ink::Strong.paint(&counted(self.puzzles(), "puzzle"));
        if !statuses.is_empty() {
            text += &format!(": {}", statuses.join(", "));
        }
        for (count, noun, verb) in [
            (self.confirmed, "stored solution", "confirmed"),
            (self.without_solution, "puzzle", "had no stored solution"),
            (self.skipped, "file", "skipped"),
            (self.failed, "error", "reported"),
        ] {
            if count > 0 {
                text += &format!("; {} {verb}", counted(count, noun));
            }
        }
        if let Some((slowest, place)) = &self.slowest {
            let mean = self.time.div_f64(self.timed as f64);
            text += &format!(
                "\nTotal {}, mean {}, slowest {} ({place})",
                duration(self.time),
                duration(mean),
                duration(*slowest)
            );
        }
        text.lines().map(|line| wrapped(line, 2)).collect()
    }
}
