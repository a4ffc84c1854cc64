//! The functions that take or make many 9×9 puzzles.

use crate::input::{Puzzles, with_puzzles};
use crate::output::{Form, Grids};
use crate::work::{Pace, Problem, interruptible, run_all};
use ninefold::{Generator, Grid, Limit, Minlex, Outcome, Reader, Transform, UnknownName};
use numpy::PyArray1;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;

/// The puzzles of one job: enough to keep the vector lanes busy.
const JOB: usize = 4096;
/// More for solving, where lanes fall idle at the end of each job.
const SOLVE_JOB: usize = 8192;
/// Fewer where each is drawn until it has a level, so that an interrupt is soon heard.
const LEVEL_JOB: usize = 256;

/// What `solve_many` found.
#[pyclass(frozen, get_all, module = "ninefold")]
pub struct Batch {
    /// A solution of each puzzle: a uint8 array of their shape with zeros for none, or strings with None.
    solutions: Py<PyAny>,
    /// How many solutions each has, as a uint8 array: 0, 1, or 2 for several.
    counts: Py<PyArray1<u8>>,
}

fn seed_or_random(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| RandomState::new().hash_one(()))
}

/// Solves many 9x9 puzzles: integers of the shape (N, 81) or (N, 9, 9), or strings.
#[pyfunction]
#[pyo3(signature = (puzzles, *, threads = None))]
pub fn solve_many(
    py: Python<'_>,
    puzzles: &Bound<'_, PyAny>,
    threads: Option<NonZeroUsize>,
) -> PyResult<Batch> {
    with_puzzles(puzzles, "puzzles", |puzzles| {
        if !puzzles.form.is_many() {
            return Err(PyValueError::new_err("puzzles is one puzzle; use solve, or put it in a list"));
        }
        let (mut solutions, mut counts) = (Grids::new(py, puzzles.count)?, vec![0; puzzles.count]);
        let jobs = solutions.slots()?.chunks_mut(SOLVE_JOB).zip(counts.chunks_mut(SOLVE_JOB)).enumerate();
        run_all(
            py,
            jobs,
            threads,
            Pace::Quick,
            |(batch, grids): &mut (ninefold::Batch, _), (job, (slots, counts)), _| {
                puzzles.read(job * SOLVE_JOB..job * SOLVE_JOB + slots.len(), grids)?;
                for ((slot, count), outcome) in slots.iter_mut().zip(counts).zip(batch.solve(&*grids)) {
                    if let Some(solution) = outcome.solution() {
                        *slot = *solution.values();
                        *count = if matches!(outcome, Outcome::Unique(_)) { 1 } else { 2 };
                    }
                }
                Ok(())
            },
        )?;
        let solutions = puzzles.form.of_grids(solutions, |number| counts[number] > 0)?;
        Ok(Batch { solutions, counts: PyArray1::from_vec(py, counts).unbind() })
    })
}

/// Each puzzle as `change` makes it from its number and its grid, in the form that they came in.
fn map_grids<Memory: Default>(
    py: Python<'_>,
    puzzles: &Puzzles<'_>,
    threads: Option<NonZeroUsize>,
    change: impl Fn(&mut Memory, usize, &Grid) -> Result<Grid, Problem> + Sync,
) -> PyResult<Py<PyAny>> {
    let mut changed = Grids::new(py, puzzles.count)?;
    let jobs = changed.slots()?.chunks_mut(JOB).enumerate();
    run_all(py, jobs, threads, Pace::Quick, |(memory, grids): &mut (Memory, _), (job, slots), _| {
        let numbers = job * JOB..job * JOB + slots.len();
        puzzles.read(numbers.clone(), grids)?;
        for ((slot, grid), number) in slots.iter_mut().zip(grids).zip(numbers) {
            *slot = *change(memory, number, grid)?.values();
        }
        Ok(())
    })?;
    puzzles.form.of_grids(changed, |_| true)
}

/// The minlex form of each puzzle, which it shares with all its disguises. A clash raises ValueError.
#[pyfunction]
#[pyo3(signature = (puzzles, *, threads = None))]
pub fn canonical(
    py: Python<'_>,
    puzzles: &Bound<'_, PyAny>,
    threads: Option<NonZeroUsize>,
) -> PyResult<Py<PyAny>> {
    with_puzzles(puzzles, "puzzles", |puzzles| {
        map_grids(py, puzzles, threads, |minlex: &mut Minlex, number, grid| {
            minlex.of(grid).map_err(|clash| format!("{}: {clash}", puzzles.name(number)))
        })
    })
}

/// Each puzzle in a random disguise. With `solutions`, returns both, each pair in the same one.
#[pyfunction]
#[pyo3(signature = (puzzles, solutions = None, *, seed = None, threads = None))]
pub fn shuffle(
    py: Python<'_>,
    puzzles: &Bound<'_, PyAny>,
    solutions: Option<&Bound<'_, PyAny>>,
    seed: Option<u64>,
    threads: Option<NonZeroUsize>,
) -> PyResult<Py<PyAny>> {
    let seed = seed_or_random(seed);
    let disguised = |grids: &Puzzles<'_>| {
        map_grids(py, grids, threads, |(): &mut (), number, grid| {
            Ok(Transform::random(seed, number as u64).apply(grid))
        })
    };
    with_puzzles(puzzles, "puzzles", |puzzles| {
        let Some(solutions) = solutions else { return disguised(puzzles) };
        with_puzzles(solutions, "solutions", |solutions| {
            if puzzles.count != solutions.count {
                let message =
                    format!("there are {} puzzles, but {} solutions", puzzles.count, solutions.count);
                return Err(PyValueError::new_err(message));
            }
            (disguised(puzzles)?, disguised(solutions)?).into_py_any(py)
        })
    })
}

/// Each puzzle's rating on Sudoku Explainer's scale, as floats, with NaN for one that is not proper.
#[pyfunction]
#[pyo3(signature = (puzzles, *, threads = None))]
pub fn rate(
    py: Python<'_>,
    puzzles: &Bound<'_, PyAny>,
    threads: Option<NonZeroUsize>,
) -> PyResult<Py<PyAny>> {
    with_puzzles(puzzles, "puzzles", |puzzles| {
        let mut ratings = vec![f64::NAN; puzzles.count];
        run_all(
            py,
            ratings.iter_mut().enumerate(),
            threads,
            Pace::Slow,
            |grids: &mut Vec<Grid>, (number, rating), limit| {
                puzzles.read(number..number + 1, grids)?;
                *rating = grids[0]
                    .steps()
                    .map_or(f64::NAN, |steps| steps.with_limit(limit.clone()).rate().rating.value());
                Ok(())
            },
        )?;
        if puzzles.form.is_many() {
            PyArray1::from_vec(py, ratings).into_py_any(py)
        } else {
            ratings[0].into_py_any(py)
        }
    })
}

fn parse<T: FromStr<Err = UnknownName>>(name: Option<&str>) -> PyResult<Option<T>> {
    name.map(str::parse).transpose().map_err(|error: UnknownName| PyValueError::new_err(error.to_string()))
}

/// Makes `count` proper puzzles as an (N, 9, 9) uint8 array: the same as the command line with this seed.
///
/// `difficulty` is easy, medium, hard, expert or extreme. `symmetry` is rotate180, rotate90, mirror,
/// flip or diagonal.
#[pyfunction]
#[pyo3(signature = (count = 1, *, seed = None, difficulty = None, symmetry = None, threads = None))]
pub fn generate(
    py: Python<'_>,
    count: usize,
    seed: Option<u64>,
    difficulty: Option<&str>,
    symmetry: Option<&str>,
    threads: Option<NonZeroUsize>,
) -> PyResult<Py<PyAny>> {
    let generator = Generator::new(seed_or_random(seed)).with_level(parse(difficulty)?);
    let generator = generator.with_symmetry(parse(symmetry)?.unwrap_or_default());
    let (mut puzzles, size) = (Grids::new(py, count)?, if difficulty.is_some() { LEVEL_JOB } else { JOB });
    run_all(
        py,
        puzzles.slots()?.chunks_mut(size).enumerate(),
        threads,
        Pace::Slow,
        |(): &mut (), (job, slots), _| {
            let first = (job * size) as u64;
            let grids = generator.grids(first..first + slots.len() as u64);
            slots.iter_mut().zip(grids).for_each(|(slot, grid)| *slot = *grid.values());
            Ok(())
        },
    )?;
    Form::Array(vec![count, 9, 9]).of_grids(puzzles, |_| true)
}

/// The 9x9 puzzles of a file, in any layout that the command line reads, as an (N, 9, 9) uint8 array.
///
/// With `solutions=True`, returns their stored solutions too, with zeros for none. A damaged puzzle
/// raises ValueError with its line.
#[pyfunction]
#[pyo3(signature = (path, *, solutions = false, puzzle_field = None, solution_field = None))]
pub fn read(
    py: Python<'_>,
    path: PathBuf,
    solutions: bool,
    puzzle_field: Option<&str>,
    solution_field: Option<&str>,
) -> PyResult<Py<PyAny>> {
    let mut options = ninefold::ReadOptions::default();
    options.puzzle_field = puzzle_field.map(ninefold::Field::new);
    options.solution_field = solution_field.map(ninefold::Field::new);
    let name = path.display();
    let file = std::fs::File::open(&path)
        .map_err(|error| std::io::Error::new(error.kind(), format!("{name}: {error}")))?;
    let read_all = |limit: &Limit| {
        let (mut puzzles, mut stored) = (Vec::new(), Vec::new());
        for entry in Reader::with_options(file, &options).take_while(|_| !limit.is_reached()) {
            let puzzle = entry.map_err(|error| format!("{name}:{}: {}", error.line, error.cause))?;
            let grid = puzzle.board.digits().filter(|_| puzzle.board.is_plain());
            puzzles.extend(
                grid.ok_or_else(|| format!("{name}:{}: not a classic 9x9 puzzle", puzzle.line))?.values(),
            );
            if solutions {
                stored.extend(
                    puzzle.stored_solution.and_then(|board| board.digits()).unwrap_or(Grid::EMPTY).values(),
                );
            }
        }
        if puzzles.is_empty() { Err(format!("{name}: no puzzle found")) } else { Ok((puzzles, stored)) }
    };
    let (puzzles, stored) = interruptible(py, Limit::none(), read_all)?.map_err(PyValueError::new_err)?;
    let array = |values: Vec<u8>| PyArray1::from_vec(py, values).call_method1("reshape", (-1, 9, 9));
    if solutions {
        (array(puzzles)?, array(stored)?).into_py_any(py)
    } else {
        array(puzzles)?.into_py_any(py)
    }
}
