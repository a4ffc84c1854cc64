//! A variant while it is read: its parts, each with its line.

use crate::grid::{Board, Cell, Digit, DigitSet, Rule, Rules, Shape, Symbols};
use crate::read::types::{Cause, Entry, Note, Puzzle, ReadError, excerpt, invalid};

/// The most text of one puzzle, also once a link is unpacked.
pub const LONGEST: usize = 1 << 20;

/// Some text, and its line.
pub type Item = (String, u64);
pub type Drafted = Result<Draft, ReadError>;

pub fn number(text: &str) -> Result<i32, Cause> {
    text.trim().parse().map_err(|_| invalid(format!("{:?} is not a number", excerpt(text))))
}

pub struct Draft {
    pub shape: Shape,
    pub rules: Vec<Rule>,
    pub notes: Vec<Note>,
    lines: Vec<u64>,
    /// The digits that each cell may have.
    sets: Vec<DigitSet>,
}

impl Draft {
    /// An empty grid with `size` rows. Its boxes are those that were `asked` for.
    pub fn new(size: usize, asked: Option<Shape>) -> Result<Self, Cause> {
        let unfit = |error| invalid(format!("this grid has {size} rows, but {error}"));
        let shape = asked.unwrap_or(Shape::of_size(size).map_err(unfit)?);
        if shape.size() != size {
            return Err(Cause::OtherSize { found: size, expected: shape.size() });
        }
        let sets = vec![shape.digits(); shape.area()];
        Ok(Self { shape, rules: Vec::new(), notes: vec![Note::OwnSize], lines: Vec::new(), sets })
    }

    pub fn add(&mut self, rules: impl IntoIterator<Item = Rule>, line: u64) {
        self.rules.extend(rules);
        self.lines.resize(self.rules.len(), line);
    }

    /// The cell that `name` gives as this row and column, counted from 1.
    pub fn cell(&self, name: &str, place: Option<(usize, usize)>) -> Result<Cell, Cause> {
        let cell = place.and_then(|(row, column)| Cell::new(row.checked_sub(1)?, column.checked_sub(1)?));
        let outside = || invalid(format!("{:?} is not a cell of a {} grid", excerpt(name), self.shape));
        cell.filter(|&cell| self.shape.contains(cell)).ok_or_else(outside)
    }

    /// Leaves `cell` only these `values`.
    pub fn allow(&mut self, cell: Cell, values: impl IntoIterator<Item = i32>) -> Result<(), Cause> {
        let (size, set) = (self.shape.size(), &mut self.sets[self.shape.index(cell)]);
        let digit = |value: i32| {
            let digit = (1..=size as i32).contains(&value).then_some(value as u8).and_then(Digit::new);
            digit.ok_or_else(|| invalid(format!("{cell} has {value}, which is not a value from 1 to {size}")))
        };
        *set = *set & values.into_iter().map(digit).collect::<Result<DigitSet, Cause>>()?;
        Ok(())
    }

    /// The puzzle that starts on `line`, with the digits and pencil marks of any `grid` below its rules.
    pub fn puzzle(mut self, grid: Option<&Board>, line: u64) -> Entry {
        // The rule that is being added when one is refused is the one at fault.
        let (shape, mut count) = (self.shape, 0);
        let rules = Rules::standard(shape).with(self.rules.into_iter().inspect(|_| count += 1));
        let rules = rules.map_err(|error| Cause::from(error).at(self.lines[count - 1]))?;
        let cells = || grid.into_iter().flat_map(|grid| shape.cells().map(move |cell| (grid, cell)));
        for ((grid, cell), set) in cells().zip(&mut self.sets) {
            let given = grid.get(cell).filter(|_| grid.is_given(cell));
            *set = *set & given.map_or(grid.marks(cell), DigitSet::from);
        }
        let mut board = Board::of_candidates(rules.with_regions_as_boxes(), Symbols::FromOne, &self.sets);
        for (grid, cell) in cells().filter(|(grid, cell)| grid.get(*cell).is_some()) {
            board.enter(cell, grid.get(cell));
        }
        Ok(Puzzle { notes: self.notes.into(), ..Puzzle::new(line, board) })
    }
}
