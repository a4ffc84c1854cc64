//! Grids for Python, in the form that the puzzles came in.

use ninefold::{Board, Grid};
use numpy::{PyArray1, PyArrayMethods, PyReadwriteArray1};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

/// What puzzles are written as, and their shape.
#[derive(Clone)]
pub enum Form {
    Text(Vec<usize>),
    Lists(Vec<usize>),
    Array(Vec<usize>),
}

impl Form {
    pub fn shape(&self) -> &[usize] {
        let (Self::Text(shape) | Self::Lists(shape) | Self::Array(shape)) = self;
        shape
    }

    /// Whether its first index is that of a puzzle.
    pub fn is_many(&self) -> bool {
        !matches!(self.shape(), [81] | [9, 9])
    }

    pub fn of_board(&self, py: Python<'_>, board: &Board) -> PyResult<Py<PyAny>> {
        match self {
            Self::Text(_) => board.to_string().into_py_any(py),
            Self::Lists(shape) if shape.len() == 1 => numbers(board.values()).into_py_any(py),
            Self::Lists(shape) => {
                board.values().chunks(shape[1]).map(numbers).collect::<Vec<_>>().into_py_any(py)
            }
            Self::Array(shape) => {
                PyArray1::from_slice(py, board.values()).reshape(&shape[..])?.into_py_any(py)
            }
        }
    }

    /// Many grids are an array, or else strings, of which those that are not `present` are `None`.
    pub fn of_grids(&self, grids: Grids<'_>, is_present: impl Fn(usize) -> bool) -> PyResult<Py<PyAny>> {
        let (py, array) = (grids.0.py(), &grids.0);
        let mut each = array.as_slice()?.as_chunks().0.iter().filter_map(|&values| Grid::from_values(values));
        match (self, self.is_many()) {
            (Self::Text(_), true) => {
                let texts =
                    each.enumerate().map(|(number, grid)| is_present(number).then(|| grid.to_string()));
                texts.collect::<Vec<_>>().into_py_any(py)
            }
            (_, true) if self.shape() == [0] => array.reshape([0, 9, 9])?.into_py_any(py),
            (_, true) => array.reshape(self.shape())?.into_py_any(py),
            (_, false) => self.of_board(py, &each.next().unwrap_or(Grid::EMPTY).into()),
        }
    }
}

/// A list of bytes would become `bytes`.
fn numbers(values: &[u8]) -> Vec<u32> {
    values.iter().map(|&value| value.into()).collect()
}

/// A new array of empty grids, to be filled in.
pub struct Grids<'py>(PyReadwriteArray1<'py, u8>);

impl<'py> Grids<'py> {
    pub fn new(py: Python<'py>, count: usize) -> PyResult<Self> {
        // NumPy's own call raises MemoryError where there is no room.
        let array = py.import("numpy")?.call_method1("zeros", (count.saturating_mul(81), "uint8"))?;
        Ok(Self(array.extract()?))
    }

    pub fn slots(&mut self) -> PyResult<&mut [[u8; 81]]> {
        Ok(self.0.as_slice_mut()?.as_chunks_mut().0)
    }
}
