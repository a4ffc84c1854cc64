//! Python's puzzles as grids: text, nested lists or arrays of any integer type.

use crate::output::Form;
use crate::work::Problem;
use ninefold::{Board, Grid, Shape, Symbols};
use numpy::{Element, PyReadonlyArrayDyn, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyString};
use std::fmt::Display;
use std::ops::Range;

/// Converts the values from a place on. An error has the place and the text of a bad one.
pub type Convert<'a> = dyn Fn(usize, &mut [u8]) -> Result<(), (usize, String)> + Sync + 'a;

/// Any number of 9×9 puzzles. Threads convert their own parts, without the GIL.
pub struct Puzzles<'a> {
    name: &'a str,
    pub form: Form,
    pub count: usize,
    convert: &'a Convert<'a>,
}

fn invalid(message: String) -> PyErr {
    PyValueError::new_err(message)
}

/// Such as `puzzles[3][0]`.
fn indexed(name: &str, index: &[usize]) -> String {
    index.iter().fold(name.into(), |text, at| format!("{text}[{at}]"))
}

fn bad_value(name: &str, shape: &[usize], (mut place, value): (usize, String), size: usize) -> Problem {
    let mut index = vec![0; shape.len()];
    for (at, &length) in index.iter_mut().zip(shape).rev() {
        (*at, place) = (place % length, place / length);
    }
    format!(
        "{} is {value}, which is neither a blank (0 or -1) nor a digit from 1 to {size}",
        indexed(name, &index)
    )
}

impl Puzzles<'_> {
    /// Replaces `grids` with these of the puzzles.
    pub fn read(&self, numbers: Range<usize>, grids: &mut Vec<Grid>) -> Result<(), Problem> {
        grids.clear();
        for number in numbers {
            let mut values = [0; 81];
            let converted = (self.convert)(number * 81, &mut values).and_then(|()| {
                let too_high = || values.iter().position(|&value| value > 9).unwrap_or_default();
                Grid::from_values(values)
                    .ok_or_else(|| (number * 81 + too_high(), values[too_high()].to_string()))
            });
            grids.push(converted.map_err(|bad| bad_value(self.name, self.form.shape(), bad, 9))?);
        }
        Ok(())
    }

    /// How to call the puzzle with this number.
    pub fn name(&self, number: usize) -> String {
        indexed(self.name, &[number][..usize::from(self.form.is_many())])
    }
}

/// Calls `use_them` with `object` as one 9×9 puzzle or many.
pub fn with_puzzles<T>(
    object: &Bound<'_, PyAny>,
    name: &str,
    use_them: impl FnOnce(&Puzzles<'_>) -> PyResult<T>,
) -> PyResult<T> {
    let puzzles = |form: Form, convert: &Convert<'_>| {
        let count = match form.shape() {
            [81] | [9, 9] => 1,
            &[count, 81] | &[count, 9, 9] => count,
            [0] => 0,
            shape => {
                return Err(invalid(format!("{name} has the shape {shape:?}, not (N, 81) or (N, 9, 9)")));
            }
        };
        use_them(&Puzzles { name, form, count, convert })
    };
    let Some(texts) = texts_of(object)? else { return with_values(object, name, puzzles) };
    let is_many = !object.is_instance_of::<PyString>();
    let mut values = Vec::with_capacity(texts.len() * 81);
    for (number, text) in texts.iter().enumerate() {
        let name = || indexed(name, &[number][..usize::from(is_many)]);
        let text = text.cast::<PyString>().map_err(|_| invalid(format!("{} is not a string", name())))?;
        let grid: Grid = text.to_str()?.parse().map_err(|error| invalid(format!("{}: {error}", name())))?;
        values.extend_from_slice(grid.values());
        object.py().check_signals()?;
    }
    let shape = if is_many { vec![texts.len(), 81] } else { vec![81] };
    puzzles(Form::Text(shape), &|start, out| convert(&values, start, out))
}

/// The strings that `object` is, if it is one or starts with one.
fn texts_of<'py>(object: &Bound<'py, PyAny>) -> PyResult<Option<Vec<Bound<'py, PyAny>>>> {
    if object.is_instance_of::<PyString>() {
        return Ok(Some(vec![object.clone()]));
    }
    let first = object.len().and_then(|_| object.try_iter()?.next().transpose());
    let is_text = first.is_ok_and(|first| first.is_some_and(|first| first.is_instance_of::<PyString>()));
    is_text.then(|| object.try_iter()?.collect()).transpose()
}

/// One puzzle of any size, which as text may also be a variant or have pencil marks.
pub fn board(object: &Bound<'_, PyAny>) -> PyResult<(Board, Form)> {
    const NAME: &str = "puzzle";
    if let Ok(text) = object.cast::<PyString>() {
        let board = text.to_str()?.parse().map_err(|error| invalid(format!("{NAME}: {error}")))?;
        return Ok((board, Form::Text(Vec::new())));
    }
    with_values(object, NAME, |form, convert| {
        let fits = |shape: &Shape| form.shape() == [shape.area()] || form.shape() == [shape.size(); 2];
        let shape = Shape::ALL.into_iter().find(fits);
        let shape = shape.ok_or_else(|| {
            invalid(format!("{NAME} has the shape {:?}, not (9, 9) or (81,)", form.shape()))
        })?;
        let mut values = vec![0; shape.area()];
        let board = convert(0, &mut values).and_then(|()| {
            let too_high =
                values.iter().position(|&value| usize::from(value) > shape.size()).unwrap_or_default();
            Board::new(shape, Symbols::Numbers, &values)
                .ok_or_else(|| (too_high, values[too_high].to_string()))
        });
        Ok((board.map_err(|bad| invalid(bad_value(NAME, form.shape(), bad, shape.size())))?, form))
    })
}

/// Calls `use_them` with the form of nested lists or an array, and with a way to get at its values.
fn with_values<T>(
    object: &Bound<'_, PyAny>,
    name: &str,
    use_them: impl FnOnce(Form, &Convert<'_>) -> PyResult<T>,
) -> PyResult<T> {
    if !object.hasattr("__array__")? {
        let (mut shape, mut values) = (Vec::new(), Vec::new());
        flatten(object, name, &mut Vec::new(), &mut shape, &mut values)?;
        return use_them(Form::Lists(shape), &|start, out| convert(&values, start, out));
    }
    let numpy = object.py().import("numpy")?;
    let array = numpy.call_method1("asarray", (object,))?;
    let native = array.getattr("dtype")?.call_method1("newbyteorder", ("=",))?;
    let array = numpy.call_method1("require", (array, &native, "CA"))?;
    let form = Form::Array(array.cast::<PyUntypedArray>()?.shape().into());
    macro_rules! try_types {
        ($($number:ty),*) => {$(
            if let Ok(array) = array.extract::<PyReadonlyArrayDyn<'_, $number>>() {
                let values = array.as_slice()?;
                return use_them(form, &|start, out| convert(values, start, out));
            }
        )*};
    }
    try_types!(u8, i8, u16, i16, u32, i32, u64, i64);
    Err(invalid(format!("{name} is an array of {native}, not of integers")))
}

/// Appends the integers of nested lists. The first list at each depth sets the `shape`.
fn flatten(
    object: &Bound<'_, PyAny>,
    name: &str,
    index: &mut Vec<usize>,
    shape: &mut Vec<usize>,
    values: &mut Vec<i64>,
) -> PyResult<()> {
    let is_text = object.is_instance_of::<PyString>() || object.is_instance_of::<PyBytes>();
    let is_deepest = index.len() == 3 || (!values.is_empty() && index.len() == shape.len());
    let Some(length) = (!is_text && !is_deepest).then(|| object.len().ok()).flatten() else {
        let value = object
            .extract()
            .ok()
            .filter(|_| index.len() == shape.len() && !object.is_instance_of::<PyBool>());
        let wanted = if index.len() == shape.len() { "a digit or a blank" } else { "a list" };
        values
            .push(value.ok_or_else(|| {
                invalid(format!("{} is {object:.40?}, not {wanted}", indexed(name, index)))
            })?);
        return Ok(());
    };
    shape.extend((index.len() == shape.len()).then_some(length));
    if length != shape[index.len()] {
        return Err(invalid(format!(
            "{} has {length} items, not {}",
            indexed(name, index),
            shape[index.len()]
        )));
    }
    let mut items = object.try_iter()?;
    for at in 0..length {
        index.push(at);
        let item = items.next().ok_or_else(|| invalid(format!("{} is missing", indexed(name, index))))?;
        flatten(&item?, name, index, shape, values)?;
        index.pop();
    }
    object.py().check_signals()
}

/// Fills `out` from `start` on, with 0 for -1. A value that no byte holds is an error.
#[inline]
fn convert<T>(values: &[T], start: usize, out: &mut [u8]) -> Result<(), (usize, String)>
where
    T: Element + Copy + Display + PartialEq + TryFrom<i8> + TryInto<u8>,
{
    let (values, minus_one) = (&values[start..][..out.len()], T::try_from(-1).ok());
    let mut are_bytes = true;
    for (out, &value) in out.iter_mut().zip(values) {
        let byte = value.try_into().ok();
        *out = byte.unwrap_or(0);
        are_bytes &= byte.is_some() | (Some(value) == minus_one);
    }
    if are_bytes {
        return Ok(());
    }
    let is_bad = |&value: &T| value.try_into().is_err() && Some(value) != minus_one;
    let at = values.iter().position(is_bad).unwrap_or_default();
    Err((start + at, values[at].to_string()))
}
