//! The Python package: conversions and threads around the library, and no Sudoku logic.

#![forbid(unsafe_code)]

mod input;
mod many;
mod output;
mod single;
mod work;

/// A very fast Sudoku solver that also counts, explains, rates and generates.
///
/// A puzzle is text, nested lists or an integer array, with 0 or -1 for a blank. Long calls release
/// the GIL, use all cores unless `threads` says otherwise, and stop on Ctrl-C.
#[pyo3::pymodule(name = "ninefold")]
mod module {
    #[pymodule_export]
    use super::many::{Batch, canonical, generate, rate, read, shuffle, solve_many};
    #[pymodule_export]
    use super::single::{Solved, Step, count, explain, solve};

    #[pymodule_export]
    #[allow(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
