//! A puzzle that was read, and how it gets its stored solution.

use super::error::{Cause, ReadError};
use crate::grid::Board;
use std::mem::discriminant;

/// A puzzle, or the damage that stands in its place.
pub type Entry = Result<Puzzle, ReadError>;

/// A puzzle that was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// The line that it starts on, counting from 1.
    pub line: u64,
    /// Its rules and givens.
    pub board: Board,
    /// The complete grid that stood in the same record or on the same line, if there was one.
    pub stored_solution: Option<Box<Board>>,
    /// What else the reader saw.
    pub notes: Box<[Note]>,
}

/// Something about how a puzzle was written.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// Its record has a field for a solution, and that is empty.
    EmptySolution,
    /// Why its stored solution could not be read, if the options keep such puzzles.
    BadSolution(Cause),
    /// It came with this, which was not read and may hold rules.
    UnreadRules(String),
    /// These lines, a grid below a killer, were taken as its givens.
    GivensLines(std::ops::RangeInclusive<u64>),
    /// It is constraint text, and so is the line above it, which was read as another puzzle.
    ReadApart,
    /// It states its own size, so it may be smaller than the puzzles before it.
    OwnSize,
}

impl Puzzle {
    pub(crate) fn new(line: u64, board: Board) -> Self {
        Self { line, board, stored_solution: None, notes: Box::default() }
    }

    pub(crate) fn add_note(&mut self, note: Note) {
        let others = self.notes.iter().filter(|&own| discriminant(own) != discriminant(&note));
        self.notes = others.chain([&note]).cloned().collect();
    }

    /// Gives it a stored solution. Of two, a wrong one is never the one that is dropped.
    pub fn store_solution(&mut self, solution: Board) -> Result<(), Cause> {
        if !solution.is_complete() {
            return Err(Cause::IncompleteSolution);
        } else if self.stored_solution.as_ref().is_none_or(|stored| self.board.is_solved_by(stored)) {
            self.stored_solution = Some(Box::new(solution));
        }
        Ok(())
    }
}

pub fn is_open(entry: &Entry) -> bool {
    entry.as_ref().is_ok_and(|puzzle| !puzzle.board.is_complete())
}

pub fn is_slight(entry: &Entry) -> bool {
    entry.as_ref().is_err_and(|error| error.cause.is_slight())
}

/// Gives `entry` a stored solution, or what is wrong with that: as a note if it `keeps_bad` ones.
pub fn attach(entry: &mut Entry, solution: Entry, keeps_bad: bool) {
    let Ok(puzzle) = entry else { return };
    let solution = solution.map_err(|error| Cause::DamagedSolution(error.cause.into()));
    match solution.and_then(|solution| puzzle.store_solution(solution.board)) {
        Ok(()) => {}
        Err(cause) if keeps_bad => puzzle.add_note(Note::BadSolution(cause)),
        Err(cause) => *entry = Err(cause.at(puzzle.line)),
    }
}

/// The results of the grids of one line or record, where no name says which is which. An open grid is
/// a puzzle, and a complete one is its solution. A solution never stands in for a damaged puzzle.
pub fn pair(mut grids: Vec<Entry>, keeps_bad: bool) -> Vec<Entry> {
    // A mask, a minlex form or a number that reads as a smaller grid only goes with the puzzle.
    let boards = || grids.iter().flatten().map(|grid| &grid.board);
    if let Some(main) = boards().rev().max_by_key(|board| (board.shape().size(), !board.is_mask())).cloned() {
        grids.retain(|grid| !grid.as_ref().is_ok_and(|grid| grid.board.accompanies(&main)));
    }
    let (mut puzzles, mut others): (Vec<Entry>, Vec<Entry>) = grids.into_iter().partition(is_open);
    if puzzles.is_empty() {
        others.dedup();
        return others.iter().position(Result::is_err).map_or(others.clone(), |at| vec![others[at].clone()]);
    }
    others.retain(|other| !is_slight(other));
    if puzzles.len() != 1 && puzzles.len() != others.len() {
        return [puzzles, others].concat();
    }
    let count = puzzles.len();
    for (at, solution) in others.into_iter().enumerate() {
        attach(&mut puzzles[at % count], solution, keeps_bad);
    }
    puzzles
}
