//! A variant while it is read: its parts, each with its line.

use super::invalid;
use crate::grid::{Board, Cell, Digit, DigitSet, Rule, Rules, Shape, Symbols};
use crate::read::error::excerpt;
use crate::read::{Cause, ReadError};

pub struct Draft {
    pub shape: Shape,
    pub rules: Vec<(Rule, u64)>,
    /// The digits that each cell may have.
    sets: Vec<DigitSet>,
}

impl Draft {
    /// An empty grid with `size` rows. Its boxes are those that were `asked` for.
    pub fn new(size: usize, asked: Option<Shape>) -> Result<Self, Cause> {
        let usual =
            Shape::of_size(size).map_err(|error| invalid(format!("this grid has {size} rows, but {error}")));
        let shape = asked.unwrap_or(usual?);
        if shape.size() != size {
            return Err(Cause::OtherSize { found: size, expected: shape.size() });
        }
        Ok(Self { shape, rules: Vec::new(), sets: vec![shape.digits(); shape.area()] })
    }

    /// The cell that `name` gives as this row and column, counted from 1.
    pub fn cell(&self, name: &str, place: Option<(usize, usize)>) -> Result<Cell, Cause> {
        let cell = place.and_then(|(row, column)| Cell::new(row.checked_sub(1)?, column.checked_sub(1)?));
        cell.filter(|&cell| self.shape.contains(cell)).ok_or_else(|| {
            invalid(format!("{:?} is not a cell of a {} grid", excerpt(name.as_bytes()), self.shape))
        })
    }

    /// Leaves `cell` only these `values`.
    pub fn allow(&mut self, cell: Cell, values: impl IntoIterator<Item = i32>) -> Result<(), Cause> {
        let size = self.shape.size();
        let digit = |value: i32| {
            let digit = u8::try_from(value)
                .ok()
                .and_then(Digit::new)
                .filter(|digit| usize::from(digit.get()) <= size);
            digit.ok_or_else(|| invalid(format!("{cell} has {value}, which is not a value from 1 to {size}")))
        };
        let set = &mut self.sets[self.shape.index(cell)];
        *set = *set & values.into_iter().map(digit).collect::<Result<DigitSet, Cause>>()?;
        Ok(())
    }

    pub fn board(self) -> Result<Board, ReadError> {
        let mut line = 0;
        let rules = self.rules.into_iter().map(|(rule, own)| {
            line = own;
            rule
        });
        let rules = Rules::standard(self.shape).with(rules).map_err(|error| Cause::from(error).at(line))?;
        let values: Vec<u8> = self.sets.iter().map(|set| set.only().map_or(0, Digit::get)).collect();
        let symbols = if self.shape.size() > 16 { Symbols::Numbers } else { Symbols::FromOne };
        let mut board = Board::of(rules, symbols, &values);
        for (cell, set) in self.shape.cells().zip(self.sets) {
            if set != self.shape.digits() && set.only().is_none() {
                board.mark(cell, set);
            }
        }
        Ok(board)
    }
}

pub fn number(text: &str) -> Result<i32, Cause> {
    text.trim().parse().map_err(|_| invalid(format!("{:?} is not a number", excerpt(text.as_bytes()))))
}
