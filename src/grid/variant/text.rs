//! Writes variants as Interactive Sudoku Solver's text.

use super::{Rule, RuleKind};
use crate::grid::{Board, Cell, DigitSet, HouseKind, Shape};
use std::fmt;

/// Rows and columns in a cell's name, and the regions of a jigsaw.
pub const CELL_LETTERS: &[u8] = b"0123456789abcdefghijklmnop";
/// The numbers of a [`RuleKind::Pair`].
pub const KEY_LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

impl Board {
    /// The whole puzzle on a line that parses back. Where its digits do not say everything, that is a
    /// line of HoDoKu's library for a classic 9×9, and else Interactive Sudoku Solver's text.
    pub fn to_puzzle_text(&self) -> String {
        if self.is_only_digits() { self.to_string() } else { self.to_rule_text() }
    }

    /// Whether it reads back from how it displays.
    pub fn is_only_digits(&self) -> bool {
        let shape = self.shape();
        self.as_grid().is_some()
            || (self.is_plain() && shape != Shape::CLASSIC && shape.box_height() <= shape.box_width())
    }

    pub(crate) fn to_rule_text(&self) -> String {
        if self.digits().is_some() {
            return self.to_library_line();
        }
        let shape = self.shape();
        let mut text = String::new();
        if shape != Shape::CLASSIC {
            text += &format!(".Shape~{0}x{0}", shape.size());
        }
        let mut rules = self.rules().extra().to_vec();
        if shape.box_height() > shape.box_width() {
            // The text has no word for turned boxes, so they are written as regions.
            let boxes = self.rules().houses().into_iter().filter(|(house, _)| house.kind == HouseKind::Box);
            let boxes: Vec<_> =
                boxes.map(|(_, cells)| Rule::new(RuleKind::AllDifferent, [], cells)).collect();
            let regions: Vec<_> = shape.cells().map(|cell| self.rules().region(cell) as i32).collect();
            rules.push(RuleKind::NoBoxes.into());
            if boxes.is_empty() || self.rules().find(RuleKind::Jigsaw).is_some() {
                rules.extend(boxes);
            } else {
                rules.push(Rule::new(RuleKind::Jigsaw, regions, []));
            }
            for rule in rules.extract_if(.., |rule| rule.kind == RuleKind::DisjointSets).collect::<Vec<_>>() {
                let groups = rule.constraints(self.rules());
                rules.extend(groups.iter().map(|group| Rule::new(RuleKind::AllDifferent, [], group.cells())));
            }
        }
        text.extend(rules.iter().map(Rule::to_string));
        let mut start = ".";
        for cell in shape.cells() {
            let digits = self.get(cell).map_or(shape.digits(), DigitSet::from) & self.marks(cell);
            if digits != shape.digits() {
                text.extend([std::mem::take(&mut start), "~", &cell.id()]);
                text.extend(digits.iter().map(|digit| format!("_{digit}")));
            }
        }
        text
    }

    fn to_library_line(&self) -> String {
        let (mut grid, mut deleted) = (String::new(), Vec::new());
        for cell in Cell::classic() {
            if self.get(cell).is_some() && !self.is_given(cell) {
                grid.push('+');
            }
            grid += self.symbol(cell);
            for digit in (DigitSet::CLASSIC - self.marks(cell)).iter() {
                deleted.push(format!("{digit}{}{}", cell.row() + 1, cell.column() + 1));
            }
        }
        format!(":0000:x:{grid}:{}::", deleted.join(" "))
    }
}

impl Cell {
    /// Its name in Interactive Sudoku Solver's text.
    pub(crate) fn id(self) -> String {
        let [row, column] = [self.row(), self.column()].map(|at| char::from(CELL_LETTERS[at + 1]));
        format!("R{row}C{column}")
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spelt = |letters: &[u8]| -> String {
            let letter = |&number: &i32| char::from(*letters.get(number as usize).unwrap_or(&b'?'));
            self.numbers.iter().map(letter).collect()
        };
        let numbers = self.numbers.iter().map(i32::to_string);
        let cells = self.cells.iter().map(|cell| cell.id());
        let arguments: Vec<String> = match (self.kind, &self.numbers[..], &self.cells[..]) {
            (RuleKind::Jigsaw, ..) => vec![spelt(CELL_LETTERS)],
            (RuleKind::Pair, ..) => [spelt(KEY_LETTERS), "_".into()].into_iter().chain(cells).collect(),
            (RuleKind::Quad, ..) => cells.chain(numbers).collect(),
            (RuleKind::Sum, [total, _, ..], _) => {
                let factors = numbers.skip(1).collect::<Vec<_>>().join("_");
                [format!("{total}_=_{factors}")].into_iter().chain(cells).collect()
            }
            (RuleKind::Sandwich, _, [first, second, ..]) => {
                let line = if first.row() == second.row() { 0..2 } else { 2..4 };
                numbers.chain([first.id()[line].into()]).collect()
            }
            _ => numbers.chain(cells).collect(),
        };
        write!(f, ".{}", self.kind.keyword())?;
        arguments.iter().try_for_each(|argument| write!(f, "~{argument}"))
    }
}
