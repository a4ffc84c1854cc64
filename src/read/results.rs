//! What has been read at one size, and how puzzles get their stored solutions.

use super::input::Place;
use super::mark::Boards;
use super::original::Origin;
use super::{Cause, Entry, Puzzle, ReadError};
use crate::grid::{Board, Shape};

/// The most results of one line, which bounds memory.
pub const MOST_AT_ONCE: usize = 200_000;

/// A result, and the text that it stands for.
pub struct Found {
    pub entry: Entry,
    pub place: Place,
    pub origin: Origin,
}

impl Found {
    #[inline]
    pub fn new(entry: Entry, place: Place) -> Self {
        Self { entry, place, origin: Origin::default() }
    }
}

/// A grid in a field or on a line, or the damage in its place.
pub struct Candidate {
    pub board: Result<Board, Cause>,
    pub line: u64,
}

pub struct Results {
    pub boards: Boards,
    pub found: Vec<Found>,
    /// As [`ReadOptions::keeps_bad_solutions`](super::ReadOptions::keeps_bad_solutions).
    pub keeps_bad_solutions: bool,
}

/// Whether a board has no clash, with its boxes one way or the other.
pub fn is_sound(board: &Board) -> bool {
    board.clash().is_none() || board.with_turned_boxes().clash().is_none()
}

impl Candidate {
    pub fn is_complete(&self) -> bool {
        self.board.as_ref().is_ok_and(Board::is_complete)
    }
}

impl Results {
    pub fn shape(&self) -> Shape {
        self.boards.shape
    }

    #[inline]
    pub fn push(&mut self, board: Result<Board, ReadError>, place: Place) {
        if self.found.len() <= MOST_AT_ONCE {
            self.found.push(Found::new(board.map(|board| Puzzle::new(place.line, board)), place));
        }
    }

    /// Gives a result for each of the `grids` of one line or record, with its stored solution: one of
    /// `answers` or, if there are none, a complete grid among them. Both lists end up empty.
    pub fn pair(
        &mut self,
        grids: &mut Vec<Candidate>,
        answers: &mut Vec<Option<Result<Board, Cause>>>,
        place: Place,
    ) {
        if answers.is_empty() && grids.len() > 1 {
            let complete = grids.iter().filter(|grid| grid.is_complete()).count();
            if complete + 1 == grids.len() || complete * 2 == grids.len() {
                answers.extend(grids.extract_if(.., |grid| grid.is_complete()).map(|grid| Some(grid.board)));
            } else if complete == 2 && grids.len() == 2 && grids[0].board == grids[1].board {
                answers.extend(grids.pop().map(|grid| Some(grid.board)));
            }
        }
        if grids.len() > 1 && answers.len() != grids.len() {
            // Nothing says which belongs to which, so each stands for itself.
            grids.extend(answers.drain(..).flatten().map(|board| Candidate { board, line: place.line }));
        }
        let share = if grids.len() == 1 { usize::MAX } else { 1 };
        let mut answers = answers.drain(..);
        for Candidate { board, line } in grids.drain(..) {
            let mut entry = board.map(|board| Puzzle::new(line, board));
            for answer in answers.by_ref().take(share) {
                entry = entry.and_then(|puzzle| puzzle.with_answer(answer, self.keeps_bad_solutions));
            }
            self.found.push(Found::new(entry.map_err(|cause| cause.at(line)), place));
        }
    }

    /// Pairs the results from `first` on, if all of them are on the line of `place`.
    pub fn pair_since(&mut self, first: usize, place: Place) {
        if self.found.len() > first + 1 && self.found[first].place.line == place.line {
            let boards = self.found.drain(first..).map(|found| found.entry.map(|puzzle| puzzle.board));
            let candidate = |board: Result<Board, ReadError>| Candidate {
                board: board.map_err(|error| error.cause),
                line: place.line,
            };
            let mut grids = boards.map(candidate).collect();
            self.pair(&mut grids, &mut Vec::new(), place);
        }
    }
}

impl Puzzle {
    #[inline]
    pub(super) fn new(line: u64, board: Board) -> Self {
        Self {
            line,
            board,
            stored_solution: None,
            solution_fault: None,
            lacks_solution: false,
            has_unread_rules: false,
            givens_lines: None,
        }
    }

    pub(super) fn with_answer(
        mut self,
        answer: Option<Result<Board, Cause>>,
        keeps_bad: bool,
    ) -> Result<Self, Cause> {
        self.lacks_solution |= answer.is_none();
        let damaged = |cause| Cause::DamagedSolution(Box::new(cause));
        match answer.map(|answer| answer.map_err(damaged).and_then(|answer| self.store_solution(answer))) {
            Some(Err(cause)) if keeps_bad => self.solution_fault = Some(cause.into()),
            Some(Err(cause)) => return Err(cause),
            Some(Ok(())) | None => {}
        }
        Ok(self)
    }

    /// Gives it a stored solution. Of two, a wrong one is never the one that is dropped.
    pub fn store_solution(&mut self, solution: Board) -> Result<(), Cause> {
        if !solution.is_complete() {
            return Err(Cause::IncompleteSolution);
        }
        if self.stored_solution.as_ref().is_none_or(|stored| self.board.check_answer(stored).is_ok()) {
            self.stored_solution = Some(Box::new(solution));
        }
        Ok(())
    }
}
