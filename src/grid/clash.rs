//! Checks against the rules: clashing cells, and answers that do not fit their puzzle.

use super::{Board, Cell, Constraint, DigitSet, House, RuleKind};
use std::fmt;

/// Digits that break a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clash {
    /// The digit in the later cell, as its board writes it.
    pub symbol: &'static str,
    /// What they break.
    pub broken: Broken,
    /// The earliest of their cells in reading order.
    pub first: Cell,
    /// The latest.
    pub second: Cell,
}

/// What a [`Clash`] breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Broken {
    /// A digit is twice in this house.
    House(House),
    /// A digit is twice where a rule of this kind forbids it.
    Repeat(RuleKind),
    /// The digits do not fit a rule of this kind in another way.
    Rule(RuleKind),
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { symbol, broken, first, second } = self;
        match broken {
            Broken::House(house) => write!(f, "{symbol} is twice in {house}, at {first} and {second}"),
            Broken::Repeat(kind) => write!(f, "{symbol} is at {first} and {second}, against the {kind} rule"),
            Broken::Rule(kind) if first == second => write!(f, "{symbol} at {first} breaks the {kind} rule"),
            Broken::Rule(kind) => write!(f, "the digits from {first} to {second} break the {kind} rule"),
        }
    }
}

impl std::error::Error for Clash {}

/// Why a stored answer is not a solution of its puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Mismatch {
    /// The answer has another size than the puzzle.
    #[error("the stored solution has another size")]
    Size,
    /// A cell is wrong.
    #[error("the stored solution has {stored} at {at}, where {expected} belongs")]
    Cell {
        /// The first wrong cell.
        at: Cell,
        /// What the answer has there.
        stored: &'static str,
        /// What it should have.
        expected: &'static str,
    },
    /// The answer breaks a rule.
    #[error("in the stored solution, {0}")]
    Clash(#[source] Clash),
}

impl Board {
    /// Everything that breaks a rule, in the reading order of the cells that complete it. Apart from
    /// repeats, a rule is judged once all its cells have digits.
    pub fn clashes(&self) -> Vec<Clash> {
        let mut clashes = Vec::new();
        // Rows come first, since a clash is easiest to see there.
        for (house, cells) in self.rules().houses().into_iter().rev() {
            self.find_repeats(&cells, Broken::House(house), &mut clashes);
        }
        for rule in self.rules().extra() {
            for constraint in rule.constraints(self.rules()) {
                let mut cells = constraint.cells();
                let values: Option<Vec<i32>> =
                    cells.iter().map(|&cell| Some(self.get(cell)?.get().into())).collect();
                cells.sort();
                if let Constraint::Different(_) = constraint {
                    self.find_repeats(&cells, Broken::Repeat(rule.kind), &mut clashes);
                } else if values.is_some_and(|values| !constraint.holds(&values)) {
                    let (first, second) = (cells[0], cells[cells.len() - 1]);
                    let broken = Broken::Rule(rule.kind);
                    clashes.push(Clash { symbol: self.symbol(second), broken, first, second });
                }
            }
        }
        clashes.sort_by_key(|clash| clash.second);
        clashes
    }

    fn find_repeats(&self, cells: &[Cell], broken: Broken, clashes: &mut Vec<Clash>) {
        let mut seen = DigitSet::EMPTY;
        for (second, digit) in cells.iter().filter_map(|&cell| Some((cell, self.get(cell)?))) {
            if seen.contains(digit) {
                let earlier = cells.iter().filter(|&&cell| cell < second && self.get(cell) == Some(digit));
                clashes.extend(earlier.map(|&first| Clash {
                    symbol: self.symbol(second),
                    broken,
                    first,
                    second,
                }));
            }
            seen |= digit;
        }
    }

    /// The first of [`Board::clashes`].
    pub fn clash(&self) -> Option<Clash> {
        self.clashes().into_iter().next()
    }

    /// Whether [`Board::check_answer`] passes, which for classic grids this finds out far faster.
    pub fn is_solved_by(&self, answer: &Self) -> bool {
        let Some((puzzle, answer)) = self.as_grid().zip(answer.as_grid()) else {
            return self.check_answer(answer).is_ok();
        };
        let mut houses = [0_u32; 27];
        for (cell, &value) in Cell::classic().zip(answer.values()) {
            House::of(cell).into_iter().for_each(|house| houses[house.index()] |= 1 << value);
        }
        let fits = |all: bool, (&given, &value): (&u8, &u8)| all & ((given == 0) | (given == value));
        houses == [DigitSet::CLASSIC.bits() << 1; 27]
            && puzzle.values().iter().zip(answer.values()).fold(true, fits)
    }

    /// Checks that `answer` agrees with every digit and pencil mark of this board, is complete and
    /// obeys its rules. Call it on a puzzle to accept any of its solutions, or on the one solution.
    pub fn check_answer(&self, answer: &Self) -> Result<(), Mismatch> {
        if self.shape().size() != answer.shape().size() {
            return Err(Mismatch::Size);
        }
        let is_right = |&cell: &Cell| {
            let fits =
                |digit| self.marks(cell).contains(digit) && self.get(cell).is_none_or(|own| own == digit);
            answer.get(cell).is_some_and(fits)
        };
        if let Some(at) = self.shape().cells().find(|cell| !is_right(cell)) {
            let expected = if self.get(at).is_some() { self.symbol(at) } else { "another value" };
            return Err(Mismatch::Cell { at, stored: answer.symbol(at), expected });
        }
        self.with_values(answer.values()).clash().map_or(Ok(()), |clash| Err(Mismatch::Clash(clash)))
    }
}
