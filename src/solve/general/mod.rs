//! The solver for every board but a classic 9×9: backtracking over candidates, with propagation.
//!
//! Inside it, a cell is its index in reading order, and a set of digits is a `u32` whose bit 0 is 1.

mod constraints;
mod guess;
mod innies;
mod model;
mod sat;
mod search;
mod state;

use super::limit::{Limit, Stopped};
use crate::grid::{Board, Grid};
use model::Model;
use search::{Job, Stop};
use std::ops::ControlFlow;

/// The guesses that a puzzle with cages gets before more sums are derived for it.
const GUESSES_BEFORE_INNIES: u64 = 12;

type Visit<'a> = &'a mut dyn FnMut(&[u8]) -> ControlFlow<()>;

/// As [`search`], for a 9×9 grid that the classic solver has given up on.
#[cold]
pub(super) fn search_stubborn(puzzle: &Grid, visit: &mut dyn FnMut(&Grid) -> ControlFlow<()>) -> u64 {
    let mut visit = |values: &[u8]| visit(&Grid(std::array::from_fn(|cell| values[cell])));
    search(&Board::from(*puzzle), &Limit::none(), &mut visit).unwrap_or_default()
}

/// The number of solutions, up to `most`.
pub(super) fn count(board: &Board, most: u64, limit: &Limit) -> Result<u64, Stopped> {
    let mut found = 0;
    search(board, limit, &mut |_| {
        found += 1;
        if found < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    Ok(found)
}

/// Calls `visit` with the values of each solution until it breaks, and returns the number of guesses.
pub(super) fn search(board: &Board, limit: &Limit, visit: Visit<'_>) -> Result<u64, Stopped> {
    let mut model = Model::shared(board.rules());
    let job = Job { board, excluded: None, limit: Some(limit), most_guesses: u64::MAX };
    let mut spent = 0;
    if !model.cages.is_empty() {
        // Deriving sums takes longer than most puzzles do without them.
        let mut solutions = Vec::new();
        let trial = Job { most_guesses: GUESSES_BEFORE_INNIES, ..job }.run(&model, &mut |values| {
            solutions.push(values.to_vec());
            ControlFlow::Continue(())
        });
        spent = trial.guesses;
        if trial.stop.is_none() {
            for values in &solutions {
                if visit(values).is_break() {
                    break;
                }
            }
            return Ok(spent);
        }
        if !board.wrong_sums().is_empty() {
            return Ok(spent);
        }
        model = model.with_innies(board.rules()).into();
    }
    let report = job.run(&model, visit);
    if report.stop == Some(Stop::Limit) {
        Err(Stopped { found: report.found })
    } else {
        Ok(spent + report.guesses)
    }
}

/// As [`search`], by backtracking alone. Says whether `most_guesses` were enough.
pub(super) fn search_briefly(board: &Board, most_guesses: u64, visit: Visit<'_>) -> bool {
    let job = Job { board, excluded: None, limit: None, most_guesses };
    job.run(&Model::shared(board.rules()), visit).stop != Some(Stop::Guesses)
}

/// Whether backtracking proves within `most_guesses` that every solution has `value` in the blank
/// cell `index`.
pub(crate) fn forces(board: &Board, index: usize, value: u8, most_guesses: u64) -> bool {
    let job = Job { board, excluded: Some((index, value)), limit: None, most_guesses };
    job.run(&Model::shared(board.rules()), &mut |_| ControlFlow::Break(())).stop.is_none()
}
