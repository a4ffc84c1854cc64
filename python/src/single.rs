//! The functions that take one puzzle.

use crate::input;
use crate::work::interruptible;
use ninefold::{Board, Candidate, Count, Grid, Limit, Outcome, Stopped};
use pyo3::exceptions::{PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use std::time::Duration;

/// What `solve` found.
#[pyclass(frozen, get_all, module = "ninefold", name = "Result")]
pub struct Solved {
    /// "solved", "multiple" or "unsolvable".
    status: &'static str,
    /// The solution or one of them, in the form of the puzzle; None if there is none.
    solution: Option<Py<PyAny>>,
    /// How often the search had to branch, the proof of uniqueness included.
    guesses: u64,
}

#[pymethods]
impl Solved {
    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let solution = self.solution.as_ref().into_pyobject(py)?.repr()?;
        Ok(format!("Result(status='{}', solution={solution}, guesses={})", self.status, self.guesses))
    }
}

/// One step of a person's solution. Rows and columns count from 0.
#[pyclass(frozen, get_all, module = "ninefold")]
pub struct Step {
    /// The name of its technique.
    technique: &'static str,
    /// Its number on Sudoku Explainer's scale.
    rating: f64,
    /// The (row, column, digit) that it places, or None.
    placed: Option<(usize, usize, u8)>,
    /// Each (row, column, digit) that it rules out.
    removed: Vec<(usize, usize, u8)>,
    /// Why, in words.
    text: String,
    /// The sentences of its chains.
    links: Vec<String>,
}

#[pymethods]
impl Step {
    fn __repr__(&self) -> String {
        format!("<Step {} ({:.1}): {}>", self.technique, self.rating, self.text)
    }
}

fn search<T: Send>(
    py: Python<'_>,
    timeout: Option<f64>,
    work: impl FnOnce(Limit) -> Result<T, Stopped> + Send,
) -> PyResult<T> {
    let time = timeout.map(Duration::try_from_secs_f64).transpose();
    let limit = time.map_err(|_| PyValueError::new_err("timeout is a number of seconds"))?.map(Limit::from);
    let outcome = interruptible(py, limit.unwrap_or_default(), |limit| work(limit.clone()))?;
    outcome.map_err(|stopped| PyTimeoutError::new_err(stopped.to_string()))
}

/// Solves one puzzle, and proves whether its solution is the only one.
///
/// The puzzle is text in any layout that the command line reads, nested lists or an array, with 0 or
/// -1 for a blank. A variant or a grid above 9x9 raises TimeoutError after `timeout` seconds.
#[pyfunction]
#[pyo3(signature = (puzzle, *, timeout = None))]
pub fn solve(py: Python<'_>, puzzle: &Bound<'_, PyAny>, timeout: Option<f64>) -> PyResult<Solved> {
    let (board, form) = input::board(puzzle)?;
    let ninefold::Solved { outcome, guesses } = match board.as_grid() {
        Some(grid) => {
            let ninefold::Solved { outcome, guesses } = ninefold::Solver::new().solve(grid);
            ninefold::Solved { outcome: outcome.map(Board::from), guesses }
        }
        None => search(py, timeout, |limit| board.solve(limit))?,
    };
    let status = match outcome {
        Outcome::Unique(_) => "solved",
        Outcome::Multiple(_) => "multiple",
        Outcome::Unsolvable => "unsolvable",
    };
    let solution = outcome.solution().map(|solution| form.of_board(py, solution)).transpose()?;
    Ok(Solved { status, solution, guesses })
}

/// Counts one puzzle's solutions, and stops at `limit`.
#[pyfunction]
#[pyo3(signature = (puzzle, limit = 1_000_000, *, timeout = None))]
pub fn count(py: Python<'_>, puzzle: &Bound<'_, PyAny>, limit: u64, timeout: Option<f64>) -> PyResult<u64> {
    let (board, _) = input::board(puzzle)?;
    // Whether a grid has no solution, one or more is settled faster than a thread starts.
    match board.as_grid().map(Grid::solve) {
        Some(Outcome::Unsolvable) => return Ok(0),
        Some(Outcome::Unique(_)) => return Ok(limit.min(1)),
        Some(Outcome::Multiple(_)) if limit <= 2 => return Ok(limit),
        _ => {}
    }
    let (Count::Exactly(count) | Count::AtLeast(count)) =
        search(py, timeout, |time| board.count(limit, time))?;
    Ok(count)
}

/// The steps that a person would take to solve a proper 9x9 puzzle. Any other raises ValueError.
#[pyfunction]
pub fn explain(py: Python<'_>, puzzle: &Bound<'_, PyAny>) -> PyResult<Vec<Step>> {
    let (board, _) = input::board(puzzle)?;
    let steps = interruptible(py, Limit::none(), |limit| {
        board.steps().map(|steps| steps.with_limit(limit.clone()).collect::<Vec<_>>())
    })?;
    let triple = |&Candidate { cell, digit }: &Candidate| (cell.row(), cell.column(), digit.get());
    let convert = |step: ninefold::Step| Step {
        technique: step.technique.name(),
        rating: step.rating.value(),
        placed: step.placed.as_ref().map(triple),
        removed: step.removed.iter().map(triple).collect(),
        text: step.to_string(),
        links: step.branches().iter().flat_map(ninefold::Branch::sentences).collect(),
    };
    Ok(steps.map_err(|error| PyValueError::new_err(error.to_string()))?.into_iter().map(convert).collect())
}
