//! A typed map of cages or regions: a symbol for each cell.

use super::invalid;
use crate::grid::{Cell, Shape};
use crate::read::ReadError;

pub struct Map {
    /// The line of its heading.
    pub line: u64,
    rows: Vec<(Vec<String>, u64)>,
}

impl Map {
    pub fn new(line: u64) -> Self {
        Self { line, rows: Vec::new() }
    }

    /// The length that most of its rows have, if that is a size.
    pub fn size(&self) -> Option<usize> {
        let rows_of = |size: &usize| self.rows.iter().filter(|(row, _)| row.len() == *size).count();
        Shape::ALL.map(Shape::size).into_iter().filter(|size| rows_of(size) > 0).max_by_key(rows_of)
    }

    pub fn is_full(&self) -> bool {
        self.rows.len() >= self.size().unwrap_or(25)
    }

    /// Adds a row whose symbols are apart, or all single characters.
    pub fn push(&mut self, text: &str, line: u64) {
        let words = text.split(|character: char| character.is_whitespace() || ",;|\"".contains(character));
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        let is_compact = words.len() < 4 || words.iter().all(|word| word.len() > 2);
        let row = if is_compact {
            words.concat().chars().map(String::from).collect()
        } else {
            words.into_iter().map(String::from).collect()
        };
        self.rows.push((row, line));
    }

    /// Its symbols in reading order, if it has this `shape`.
    pub fn symbols(&self, shape: Shape) -> Result<Vec<&str>, ReadError> {
        let expected = shape.size();
        if let Some((row, line)) = self.rows.iter().find(|(row, _)| row.len() != expected) {
            return Err(
                invalid(format!("this row of the map has {} cells, not {expected}", row.len())).at(*line)
            );
        }
        if self.rows.len() != expected {
            return Err(
                invalid(format!("this map has {} rows, not {expected}", self.rows.len())).at(self.line)
            );
        }
        Ok(self.rows.iter().flat_map(|(row, _)| row).map(String::as_str).collect())
    }

    /// The line of the row of `cell`.
    pub fn line_of(&self, cell: Cell) -> u64 {
        self.rows[cell.row()].1
    }

    /// The connected patches of one symbol, in the order of their first cells. `.` is in none.
    pub fn patches(&self, shape: Shape) -> Result<Vec<Vec<Cell>>, ReadError> {
        let (mut symbols, mut patches) = (self.symbols(shape)?, Vec::new());
        for first in shape.cells() {
            let (symbol, mut patch, mut open) = (symbols[shape.index(first)], Vec::new(), vec![first]);
            while let Some(cell) = open.pop() {
                if symbol != "." && symbols[shape.index(cell)] == symbol {
                    symbols[shape.index(cell)] = ".";
                    patch.push(cell);
                    open.extend(
                        [(0, 1), (1, 0), (0, -1), (-1, 0)].iter().filter_map(|&step| shape.moved(cell, step)),
                    );
                }
            }
            patch.sort();
            patches.extend((!patch.is_empty()).then_some(patch));
        }
        Ok(patches)
    }
}
