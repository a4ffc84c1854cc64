//! A very fast Sudoku solver that also counts, explains, rates and generates.
//!
//! ```
//! use ninefold::{Count, Grid, Outcome};
//!
//! let puzzle: Grid = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
//! let Outcome::Unique(solution) = puzzle.solve() else { panic!("not a proper puzzle") };
//! assert!(solution.to_string().starts_with("534678912"));
//! assert_eq!(Grid::EMPTY.count(1000), Count::AtLeast(1000));
//! # Ok::<(), ninefold::ReadError>(())
//! ```
//!
//! The library never prints, prompts or exits, and only [`Grid::count_on`] starts threads. Turn off
//! the default `cli` feature to leave out the command line's dependencies.

#![forbid(unsafe_code)]
#![warn(missing_docs, missing_debug_implementations)]

#[cfg(target_endian = "big")]
compile_error!("the solver packs cells into vector lanes in little-endian order");

mod analyse;
pub mod backtrack;
mod canon;
mod csv_row;
mod diagnose;
mod generate;
mod grid;
mod logic;
mod lz_string;
mod name;
mod random;
pub mod read;
mod solve;
pub mod write;

pub use analyse::Analysis;
pub use canon::Minlex;
pub use diagnose::{Mistake, NotFromOriginal, Repair};
pub use generate::{Generator, Impossible, Order, Symmetry};
pub use grid::{
    Board, Broken, Candidate, Cell, Clash, Digit, DigitSet, Grid, House, HouseKind, Mismatch, Rule,
    RuleError, RuleKind, Rules, Set, Shape, ShapeError, Symbols, Transform, WrongSum,
};
pub use logic::{
    Branch, Difficulty, Hint, Improper, Level, Link, NoSteps, NotARating, Rating, Reason, Step, Steps,
    Technique,
};
pub use name::UnknownName;
pub use read::{Cause, Entry, Field, Puzzle, ReadError, ReadOptions, Reader};
pub use solve::{Batch, Count, Limit, Outcome, Solved, Solver, Stopped};

/// Makes the example in the manual a test.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
