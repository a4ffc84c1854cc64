//! A typed map of cages or regions: a symbol for each cell.

use crate::grid::{Cell, Rule, Shape};
use crate::read::types::{ReadError, invalid};

pub struct Map {
    /// The line of its heading.
    pub line: u64,
    pub rows: Vec<(Vec<String>, u64)>,
}

impl Map {
    /// The shape that most of its rows fit, if any does.
    pub fn shape(&self) -> Option<Shape> {
        let rows_of = |shape: &Shape| self.rows.iter().filter(|(row, _)| row.len() == shape.size()).count();
        Shape::ALL.into_iter().filter(|shape| rows_of(shape) > 0).max_by_key(rows_of)
    }

    pub fn is_full(&self) -> bool {
        self.rows.len() >= self.shape().map_or(25, Shape::size)
    }

    /// Adds a row whose symbols are apart, or all single characters, unless it is a rule.
    pub fn push(&mut self, text: &str, line: u64) {
        let words = text.split(|own: char| own.is_whitespace() || ",;|\"".contains(own));
        let mut row: Vec<String> = words.filter(|word| !word.is_empty()).map(String::from).collect();
        if row.len() < 4 || row.iter().all(|word| word.len() > 2) {
            row = row.concat().chars().map(String::from).collect();
        }
        self.rows.extend((!text.chars().all(|own| "-+=| ".contains(own))).then_some((row, line)));
    }

    /// Its symbols in reading order, if it has this `shape`.
    fn symbols(&self, shape: Shape) -> Result<Vec<&str>, ReadError> {
        let (size, rows) = (shape.size(), self.rows.len());
        if let Some((row, line)) = self.rows.iter().find(|(row, _)| row.len() != size) {
            return Err(invalid(format!("this row of the map has {} cells, not {size}", row.len())).at(*line));
        } else if rows != size {
            return Err(invalid(format!("this map has {rows} rows, not {size}")).at(self.line));
        }
        Ok(self.rows.iter().flat_map(|(row, _)| row).map(String::as_str).collect())
    }

    /// The connected patches of one symbol, in the order of their first cells. `.` is in none.
    pub fn patches(&self, shape: Shape) -> Result<Vec<Vec<Cell>>, ReadError> {
        let symbols = self.symbols(shape)?;
        let mut patches = shape.patches(|cell| symbols[shape.index(cell)]);
        patches.retain(|patch| symbols[shape.index(patch[0])] != ".");
        Ok(patches)
    }

    pub fn has_more_patches(&self, than: usize) -> bool {
        self.shape().and_then(|shape| self.patches(shape).ok()).is_none_or(|patches| patches.len() > than)
    }

    /// Its regions: the patches if there are as many as rows, and else the cells with one symbol.
    pub fn regions(&self, shape: Shape) -> Result<Rule, ReadError> {
        let patches = Some(self.patches(shape)?).filter(|patches| patches.len() == shape.size());
        let patch = |cell: Cell| patches.iter().flatten().position(|patch| patch.contains(&cell));
        Ok(Rule::jigsaw(shape.cells().map(patch).zip(self.symbols(shape)?)))
    }
}
