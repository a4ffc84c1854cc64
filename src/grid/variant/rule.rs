//! One rule of a variant, and what makes it well-formed.

use super::RuleKind;
use crate::grid::{Cell, Shape};

/// Keeps every sum far inside an `i32`.
const LARGEST_NUMBER: u32 = 20_000;

/// A rule beyond those of standard Sudoku. It displays as Interactive Sudoku Solver's text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    /// What it says of its numbers and cells.
    pub kind: RuleKind,
    /// Its total or the like.
    pub numbers: Vec<i32>,
    /// The cells that it is about.
    pub cells: Vec<Cell>,
}

/// Why a rule does not fit its grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the {kind} rule {problem}")]
#[non_exhaustive]
pub struct RuleError {
    /// The kind of the rule.
    pub kind: RuleKind,
    pub(crate) problem: String,
}

impl From<RuleKind> for Rule {
    /// A rule that needs no numbers and no cells.
    fn from(kind: RuleKind) -> Self {
        Self::new(kind, [], [])
    }
}

impl Rule {
    /// A rule of this kind. [`Rules::with`](crate::Rules::with) checks it.
    pub fn new(kind: RuleKind, numbers: impl Into<Vec<i32>>, cells: impl Into<Vec<Cell>>) -> Self {
        Self { kind, numbers: numbers.into(), cells: cells.into() }
    }

    /// An arrow whose `bulb` has the digits of a number, in the order in which its cells are listed.
    pub(crate) fn arrow(bulb: &[Cell], shaft: &[Cell]) -> Self {
        let cells = [bulb, shaft].concat();
        match bulb.len() {
            1 => Self::new(RuleKind::Arrow, [], cells),
            2 | 3 if !bulb.is_sorted() => {
                let places = &[-100, -10, -1][3 - bulb.len()..];
                Self::new(RuleKind::Sum, [&[0], places, &vec![1; shaft.len()]].concat(), cells)
            }
            digits => Self::new(RuleKind::PillArrow, [digits as i32], cells),
        }
    }

    /// Regions, from something for each cell that its region is known by.
    pub fn jigsaw<T: PartialEq>(labels: impl IntoIterator<Item = T>) -> Self {
        let mut seen = Vec::new();
        let number = |label: T| {
            let at = seen.iter().position(|known| *known == label).unwrap_or(seen.len());
            seen.extend((at == seen.len()).then_some(label));
            at as i32
        };
        Self::new(RuleKind::Jigsaw, labels.into_iter().map(number).collect::<Vec<_>>(), [])
    }

    /// The rules that one of these words stands for: diagonal, windoku, anti-knight, anti-king,
    /// non-consecutive, disjoint.
    pub fn named(word: &str) -> Result<Vec<Self>, crate::UnknownName> {
        use RuleKind::*;
        let kinds = [Diagonal, Windoku, AntiKnight, AntiKing, AntiConsecutive, DisjointSets];
        Ok(match crate::name::parse_name(word, &kinds)? {
            Diagonal => vec![Self::new(Diagonal, [1], []), Self::new(Diagonal, [-1], [])],
            kind => vec![kind.into()],
        })
    }

    pub(crate) fn check(&self, shape: Shape) -> Result<(), RuleError> {
        self.problem(shape).map_or(Ok(()), |problem| Err(RuleError { kind: self.kind, problem }))
    }

    fn problem(&self, shape: Shape) -> Option<String> {
        use RuleKind::*;
        let Self { kind, numbers, cells } = self;
        let (size, area) = (shape.size(), shape.area());
        let (wanted_numbers, wanted_cells) = match kind {
            NoBoxes | Windoku | DisjointSets | AntiKnight | AntiKing | AntiConsecutive | StrictKropki
            | StrictXV => (0..=0, 0..=0),
            Diagonal => (1..=1, 0..=0),
            Jigsaw => (area..=area, 0..=0),
            Renban => (0..=0, 1..=size),
            Cage => (1..=1, 1..=area),
            Sum if numbers.len() > 1 => (cells.len() + 1..=cells.len() + 1, 1..=area),
            Sum => (1..=1, 1..=area),
            LittleKiller => (1..=1, 1..=1),
            AllDifferent | Thermo | Palindrome | RegionSumLine => (0..=0, 1..=area),
            Arrow | WhiteDot | BlackDot | X | V | GreaterThan => (0..=0, 2..=area),
            PillArrow | Whisper => (1..=1, 2..=area),
            Between => (0..=0, 3..=area),
            Quad => (1..=4, 1..=1),
            Sandwich => (1..=1, size..=size),
            Pair => (0..=area.div_ceil(6), 2..=area),
        };
        for (what, found, wanted) in
            [("cells", cells.len(), wanted_cells), ("numbers", numbers.len(), wanted_numbers)]
        {
            if !wanted.contains(&found) {
                let nearest = found.clamp(*wanted.start(), *wanted.end());
                let side = if found < nearest { "few" } else { "many" };
                return Some(format!("has too {side} {what}: {found}, where {nearest} would do"));
            }
        }
        if let Some(cell) = cells.iter().find(|&&cell| !shape.contains(cell)) {
            return Some(format!("names {cell}, which is outside the {shape} grid"));
        }
        let is_allowed = |&number: &i32| match kind {
            Diagonal => matches!(number, 1 | -1),
            PillArrow => (1..=3.min(cells.len() as i32 - 1)).contains(&number),
            Quad => (1..=size as i32).contains(&number),
            Pair => (0..64).contains(&number),
            Jigsaw => number >= 0,
            _ => number.unsigned_abs() <= LARGEST_NUMBER && (number >= 0 || *kind == Sum),
        };
        if let Some(number) = numbers.iter().find(|number| !is_allowed(number)) {
            return Some(format!("cannot have the number {number}"));
        }
        let is_line = |along: fn(Cell) -> usize, across: fn(Cell) -> usize| {
            cells.iter().enumerate().all(|(at, &cell)| along(cell) == at && across(cell) == across(cells[0]))
        };
        match kind {
            Jigsaw => numbers.iter().enumerate().find_map(|(index, region)| {
                let count = numbers.iter().filter(|&other| other == region).count();
                let cell = shape.cell(index);
                (count != size || *region >= size as i32)
                    .then(|| format!("has {count} cells in the region of {cell}, not {size}"))
            }),
            AllDifferent | Cage if cells.len() > size && self.distinct_cells().len() > size => {
                Some(format!("at {} has more than {size} cells", cells[0]))
            }
            Renban => (1..cells.len())
                .find(|&at| cells[..at].contains(&cells[at]))
                .map(|at| format!("names {} twice", cells[at])),
            WhiteDot | BlackDot | X | V | GreaterThan => cells
                .iter()
                .find(|cell| !cells.iter().any(|&other| cell.touches(other)))
                .map(|cell| format!("names {cell}, but none of its neighbours")),
            Windoku if shape.box_height() != shape.box_width() => Some("needs square boxes".into()),
            LittleKiller if self.little_killer(shape).len() < 2 => {
                Some(format!("cannot start at {}", cells[0]))
            }
            Quad if cells[0].row().max(cells[0].column()) + 1 == size => {
                Some(format!("has no room below and right of {}", cells[0]))
            }
            Sandwich if !is_line(Cell::row, Cell::column) && !is_line(Cell::column, Cell::row) => {
                Some("needs a row or a column".into())
            }
            _ => None,
        }
    }
}
