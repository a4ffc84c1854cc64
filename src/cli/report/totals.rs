//! Counts and times over a whole run.

use crate::cli::exit::Exit;
use crate::cli::input::Name;
use crate::cli::input::{NamedPuzzle, Note};
use crate::cli::output::{Ink, wrapped};
use crate::cli::status::Status;
use crate::cli::text::{counted, duration, number};
use crate::cli::verdict::Verdict;
use std::time::Duration;

#[derive(Default)]
pub struct Totals {
    by_status: [u64; Status::ALL.len()],
    confirmed: u64,
    /// Puzzles whose record has an empty field for a solution.
    without_solution: u64,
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
        self.without_solution += u64::from(verdict.puzzle.is_some_and(|puzzle| puzzle.lacks_solution));
        if let Some(effort) = verdict.effort {
            self.timed += 1;
            self.time += effort.elapsed;
            if self.slowest.as_ref().is_none_or(|slowest| effort.elapsed > slowest.0) {
                self.slowest = Some((effort.elapsed, verdict.place(name)));
            }
        }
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
