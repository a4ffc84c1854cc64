//! What `annotate` finds out about a puzzle: only what is asked for, and in batches where it can be.

use crate::cli::args::Fact;
use crate::cli::status::Status;
use crate::cli::verdict::{Verdict, time_for};
use ninefold::read::Note;
use ninefold::write::Value;
use ninefold::{Batch, Board, Cause, Count, Difficulty, Entry, Grid, Level, Minlex, Puzzle};
use std::time::Duration;

/// How a stored solution fares.
#[derive(Clone, Copy, PartialEq)]
pub enum Check {
    Correct,
    Wrong,
    Incomplete,
    Malformed,
    Missing,
}

impl Check {
    pub const WORDS: [&str; 5] = ["correct", "wrong", "incomplete", "malformed", "missing"];

    fn of(puzzle: &Puzzle) -> Self {
        let fault = puzzle
            .notes
            .iter()
            .find_map(|note| if let Note::BadSolution(cause) = note { Some(cause) } else { None });
        match (fault, &puzzle.stored_solution) {
            (Some(Cause::IncompleteSolution), _) => Self::Incomplete,
            (Some(_), _) => Self::Malformed,
            (None, Some(answer)) if puzzle.board.is_solved_by(answer) => Self::Correct,
            (None, Some(_)) => Self::Wrong,
            (None, None) => Self::Missing,
        }
    }
}

#[derive(Default)]
pub struct Tools {
    batch: Batch,
    minlex: Minlex,
}

pub struct Wanted {
    pub facts: Vec<Fact>,
    /// The statuses of the records to write back, unless that is all.
    pub kept: Vec<Status>,
    pub limit: u64,
    pub timeout: Duration,
}

/// What is known about one entry.
pub struct Findings<'a> {
    /// Absent if it was readable, and nothing needed it solved.
    pub verdict: Option<Verdict<'a>>,
    pub check: Option<Check>,
    puzzle: Option<&'a Puzzle>,
    count: Option<Count>,
    difficulty: Option<Difficulty>,
    level: Option<Level>,
    form: Option<Board>,
}

impl Wanted {
    fn has(&self, facts: &[Fact]) -> bool {
        self.facts.iter().any(|fact| facts.contains(fact))
    }

    /// The findings for each of `entries`.
    pub fn find<'a>(
        &self,
        entries: impl Iterator<Item = &'a Entry> + Clone,
        tools: &mut Tools,
    ) -> Vec<Findings<'a>> {
        let grid_of = |entry: &'a Entry| -> Option<&'a Grid> { entry.as_ref().ok()?.board.as_grid() };
        let grids = |are_wanted: bool| entries.clone().filter(move |_| are_wanted).filter_map(grid_of);
        let (counts, is_timed) = (self.has(&[Fact::Count]), self.has(&[Fact::Guesses]));
        let (solves, rates) = (
            self.has(&[Fact::Status, Fact::Solution]) || !self.kept.is_empty(),
            self.has(&[Fact::Rating, Fact::Technique, Fact::Pearl, Fact::Diamond]),
        );
        let (checks, levels, forms) =
            (self.has(&[Fact::Check]), self.has(&[Fact::Level]), self.has(&[Fact::Canonical]));
        let mut batch_counts = tools.batch.count(grids(counts), self.limit).into_iter();
        let mut outcomes = tools.batch.solve(grids(solves)).iter();
        let mut all = Vec::new();
        for entry in entries.clone() {
            let (puzzle, grid) = (entry.as_ref().ok(), grid_of(entry));
            let mut verdict = match puzzle.zip(grid.and_then(|_| outcomes.next())) {
                Some((puzzle, outcome)) => {
                    // Only the recursive driver counts guesses, but it may show another solution.
                    let effort = if is_timed { Verdict::timed(entry, self.timeout).effort } else { None };
                    Some(Verdict { effort, ..Verdict::of(puzzle, Ok(outcome.map(Board::from))) })
                }
                None => (puzzle.is_none() || solves || is_timed).then(|| Verdict::timed(entry, self.timeout)),
            };
            let check = puzzle.filter(|_| checks).map(Check::of);
            if let (Some(verdict), Some(Check::Incomplete | Check::Malformed)) = (&mut verdict, check)
                && matches!(verdict.status, Status::Solved | Status::Multiple)
            {
                verdict.status = Status::Mismatch;
            }
            let board = puzzle.map(|puzzle| &puzzle.board);
            let mut count = grid.and_then(|_| batch_counts.next());
            if let (None, true, Some(puzzle)) = (count, counts, puzzle) {
                match puzzle.board.count(self.limit, time_for(&puzzle.board, self.timeout)) {
                    Ok(found) => count = Some(found),
                    Err(stopped) => verdict = Some(Verdict::of(puzzle, Err(stopped))),
                }
            }
            let rated = board.filter(|board| rates || (levels && board.as_grid().is_none()));
            let difficulty = rated.and_then(|board| Some(board.steps().ok()?.rate()));
            let level = difficulty.map(|difficulty| difficulty.rating.level());
            let level = level.or_else(|| board.filter(|_| levels)?.level().ok());
            let digits = board.filter(|board| forms && board.is_plain()).and_then(Board::digits);
            let form = digits.and_then(|digits| tools.minlex.of(&digits).ok()).map(Board::from);
            all.push(Findings { verdict, check, puzzle, count, difficulty, level, form });
        }
        all
    }
}

impl Findings<'_> {
    pub fn value(&self, fact: Fact) -> Value<'_> {
        // A figure with a plus is no number.
        let figure =
            |text: String| if text.ends_with('+') { Value::Text(text.into()) } else { Value::Number(text) };
        let verdict = self.verdict.as_ref();
        let value = match fact {
            Fact::Status => verdict.map(|verdict| Value::Text(verdict.status.word().into())),
            Fact::Solution => verdict.and_then(|verdict| verdict.solution.as_ref()).map(Value::Board),
            Fact::Check => self.check.map(|check| Value::Text(Check::WORDS[check as usize].into())),
            Fact::Clues => self.puzzle.map(|puzzle| figure(puzzle.board.clues().to_string())),
            Fact::Guesses => {
                verdict.and_then(|verdict| verdict.effort?.guesses).map(|guesses| figure(guesses.to_string()))
            }
            Fact::Count => self.count.map(|count| figure(count.to_string())),
            Fact::Rating => self.difficulty.map(|difficulty| figure(difficulty.rating.to_string())),
            Fact::Level => self.level.map(|level| Value::Text(level.to_string().into())),
            Fact::Technique => {
                self.difficulty.map(|difficulty| Value::Text(difficulty.technique_name().into()))
            }
            Fact::Pearl => self.difficulty.map(|difficulty| figure(difficulty.pearl.to_string())),
            Fact::Diamond => self.difficulty.map(|difficulty| figure(difficulty.diamond.to_string())),
            Fact::Canonical => self.form.as_ref().map(Value::Board),
        };
        value.unwrap_or(Value::Null)
    }

    /// What counts for the exit code.
    pub fn status(&self) -> Status {
        match (&self.verdict, self.check) {
            (Some(verdict), _) => verdict.status,
            (None, Some(Check::Wrong | Check::Incomplete | Check::Malformed)) => Status::Mismatch,
            (None, _) => Status::Solved,
        }
    }
}
