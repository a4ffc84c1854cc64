//! A puzzle of any size: its rules, its givens, and what a player has written in it.

use super::{Cell, Digit, DigitSet, Grid, Rule, RuleError, Rules, Shape, Symbols};
use std::fmt;
use std::hash::{Hash, Hasher};

/// A grid of any [`Shape`], with its [`Rules`]. It tells givens, a player's entries and pencil marks
/// apart. A classic 9×9 with only givens is a [`Grid`], and needs no allocation.
///
/// It displays on one line, with `.` for a blank. Its [`Symbols`] count for nothing in comparisons.
#[derive(Clone)]
pub struct Board(Storage);

#[derive(Clone)]
enum Storage {
    Classic(Grid),
    General(General),
}

#[derive(Clone)]
struct General {
    rules: Rules,
    symbols: Symbols,
    values: Box<[u8]>,
    /// The cells whose digits are not givens, in reading order.
    entries: Vec<Cell>,
    /// Each cell's pencil marks, unless no cell has any.
    marks: Vec<DigitSet>,
}

static CLASSIC_RULES: Rules = Rules::standard(Shape::CLASSIC);

impl Board {
    /// The board with these givens, row by row and 0 for a blank, if they fit the shape.
    ///
    /// Sizes that have only one way to be written ignore `symbols`.
    pub fn new(shape: Shape, symbols: Symbols, values: &[u8]) -> Option<Self> {
        let highest = values.iter().fold(0, |highest, &value| value.max(highest));
        let fits = usize::from(highest) <= shape.size() && values.len() == shape.area();
        fits.then(|| Self::of(Rules::standard(shape), symbols, values))
    }

    /// The board whose cells may have these `candidates`. A cell with only one has it as a given.
    pub(crate) fn of_candidates(rules: Rules, symbols: Symbols, candidates: &[DigitSet]) -> Self {
        let values: Vec<u8> = candidates.iter().map(|set| set.only().map_or(0, Digit::get)).collect();
        let (shape, mut board) = (rules.shape(), Self::of(rules, symbols, &values));
        for (cell, &set) in shape.cells().zip(candidates) {
            if set.len() != 1 && set != shape.digits() {
                board.mark(cell, set);
            }
        }
        board
    }

    /// As [`Board::new`], for values that are known to fit.
    #[inline]
    pub(crate) fn of(rules: Rules, symbols: Symbols, values: &[u8]) -> Self {
        if let Some(values) = values.try_into().ok().filter(|_| rules == CLASSIC_RULES) {
            return Grid(values).into();
        }
        let symbols = symbols.for_shape(rules.shape());
        Self(Storage::General(General {
            rules,
            symbols,
            values: values.into(),
            entries: Vec::new(),
            marks: Vec::new(),
        }))
    }

    /// A board with the same rules and symbols, and these givens.
    pub(crate) fn with_values(&self, values: &[u8]) -> Self {
        Self::of(self.rules().clone(), self.symbols(), values)
    }

    /// The same board, with another given in `cell` or with none. Its entries become givens.
    pub fn with_given(&self, cell: Cell, digit: Option<Digit>) -> Self {
        let mut values = self.values().to_vec();
        values[self.shape().index(cell)] =
            digit.filter(|&digit| self.shape().digits().contains(digit)).map_or(0, Digit::get);
        let mut board = self.with_values(&values);
        if self.has_marks() {
            board.change(|general| general.marks = self.all_marks().into());
        }
        board
    }

    /// The same board, with `more` rules.
    pub fn with_rules(mut self, more: impl IntoIterator<Item = Rule>) -> Result<Self, RuleError> {
        let rules = self.rules().with(more)?;
        self.change(|general| general.rules = rules);
        Ok(self)
    }

    /// Whether it has more rules than standard Sudoku.
    #[inline]
    pub fn is_variant(&self) -> bool {
        self.general().is_some_and(|general| !general.rules.extra().is_empty())
    }

    /// Whether pencil marks rule any digit out.
    #[inline]
    pub fn has_marks(&self) -> bool {
        !self.all_marks().is_empty()
    }

    /// Whether its digits alone are the whole puzzle: it has no extra rules and no pencil marks.
    #[inline]
    pub fn is_plain(&self) -> bool {
        !self.is_variant() && !self.has_marks()
    }

    /// The puzzle that it started as: without entries and pencil marks.
    pub fn givens(&self) -> Self {
        let mut values = self.values().to_vec();
        for &cell in self.entries() {
            values[self.shape().index(cell)] = 0;
        }
        self.with_values(&values)
    }

    /// Its givens and entries as a [`Grid`], if it is a 9×9 with standard rules.
    #[inline]
    pub fn digits(&self) -> Option<Grid> {
        self.values().try_into().ok().filter(|_| !self.is_variant()).map(Grid)
    }

    /// The digits that a blank `cell` may take by its pencil marks and by the digits in its houses.
    pub fn candidates(&self, cell: Cell) -> DigitSet {
        if self.get(cell).is_some() {
            return DigitSet::EMPTY;
        }
        let seen: DigitSet = self.rules().peers(cell).filter_map(|peer| self.get(peer)).collect();
        self.marks(cell) - seen
    }

    /// The board as a [`Grid`], if it is a classic 9×9 with only givens.
    #[inline]
    pub fn as_grid(&self) -> Option<&Grid> {
        match &self.0 {
            Storage::Classic(grid) => Some(grid),
            Storage::General(_) => None,
        }
    }

    #[inline]
    pub(crate) fn as_grid_mut(&mut self) -> Option<&mut Grid> {
        match &mut self.0 {
            Storage::Classic(grid) => Some(grid),
            Storage::General(_) => None,
        }
    }

    /// What a solution has to obey.
    #[inline]
    pub fn rules(&self) -> &Rules {
        self.general().map_or(&CLASSIC_RULES, |general| &general.rules)
    }

    /// Its size and boxes.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.rules().shape()
    }

    /// How its digits are written.
    pub fn symbols(&self) -> Symbols {
        self.general().map_or(Symbols::FromOne, |general| general.symbols)
    }

    /// Its givens and entries row by row, from 1 to its size, and 0 for a blank.
    #[inline]
    pub fn values(&self) -> &[u8] {
        match &self.0 {
            Storage::Classic(grid) => grid.values(),
            Storage::General(general) => &general.values,
        }
    }

    /// The given or the entry in `cell`. Like all that take a cell, it panics if the board lacks it.
    pub fn get(&self, cell: Cell) -> Option<Digit> {
        Digit::new(self.values()[self.shape().index(cell)])
    }

    /// How the digit in `cell` is written, or `.` for a blank.
    pub fn symbol(&self, cell: Cell) -> &'static str {
        self.symbols().spell(self.get(cell))
    }

    /// Whether `cell` has a digit that is part of the puzzle.
    pub fn is_given(&self, cell: Cell) -> bool {
        self.get(cell).is_some() && !self.entries().contains(&cell)
    }

    /// The digits that its pencil marks leave `cell`: all of them, if it has none.
    pub fn marks(&self, cell: Cell) -> DigitSet {
        self.all_marks().get(self.shape().index(cell)).copied().unwrap_or(self.shape().digits())
    }

    /// How many cells have a digit.
    pub fn clues(&self) -> usize {
        self.values().iter().filter(|&&value| value != 0).count()
    }

    /// Whether no cell is blank.
    #[inline]
    pub fn is_complete(&self) -> bool {
        self.values().iter().fold(u8::MAX, |least, &value| least.min(value)) != 0
    }

    /// Writes a player's digit in `cell`, or erases it. Says whether it did, which it does not for a
    /// given or for a digit that is too high.
    pub fn enter(&mut self, cell: Cell, digit: Option<Digit>) -> bool {
        let (shape, is_given) = (self.shape(), self.is_given(cell));
        let is_allowed = !is_given && digit.is_none_or(|digit| shape.digits().contains(digit));
        if is_allowed {
            self.change(|general| {
                general.values[shape.index(cell)] = digit.map_or(0, Digit::get);
                general.entries.retain(|&entry| entry != cell);
                general.entries.extend(digit.map(|_| cell));
                general.entries.sort();
            });
        }
        is_allowed
    }

    /// Sets the pencil marks of `cell`. A solution has one of them there.
    pub fn mark(&mut self, cell: Cell, digits: DigitSet) {
        let shape = self.shape();
        self.change(|general| {
            general.marks.resize(shape.area(), shape.digits());
            general.marks[shape.index(cell)] = digits & shape.digits();
            if general.marks.iter().all(|&marks| marks == shape.digits()) {
                general.marks.clear();
            }
        });
    }

    /// The same givens, with the boxes turned by a right angle.
    pub fn with_turned_boxes(&self) -> Self {
        Self::of(Rules::standard(self.shape().turned()), self.symbols(), self.values())
    }

    /// Appends the board as it displays, in ASCII.
    #[inline]
    pub fn write_line(&self, out: &mut Vec<u8>) {
        let General { symbols, values, .. } = match &self.0 {
            Storage::Classic(grid) => return grid.write_line(out),
            Storage::General(general) => general,
        };
        for (index, &value) in values.iter().enumerate() {
            if index > 0 && *symbols == Symbols::Numbers {
                out.push(b',');
            }
            out.extend_from_slice(symbols.spell(Digit::new(value)).as_bytes());
        }
    }

    #[inline]
    fn general(&self) -> Option<&General> {
        match &self.0 {
            Storage::Classic(_) => None,
            Storage::General(general) => Some(general),
        }
    }

    fn entries(&self) -> &[Cell] {
        self.general().map_or(&[], |general| &general.entries)
    }

    /// Each cell's pencil marks, or nothing if no cell has any.
    pub(crate) fn all_marks(&self) -> &[DigitSet] {
        self.general().map_or(&[], |general| &general.marks)
    }

    /// Makes a change, after which the board is a [`Grid`] again if it can be.
    fn change(&mut self, change: impl FnOnce(&mut General)) {
        let mut general = match std::mem::replace(&mut self.0, Storage::Classic(Grid::EMPTY)) {
            Storage::General(general) => general,
            Storage::Classic(grid) => General {
                rules: CLASSIC_RULES.clone(),
                symbols: Symbols::FromOne,
                values: grid.0.into(),
                entries: Vec::new(),
                marks: Vec::new(),
            },
        };
        change(&mut general);
        *self = if general.entries.is_empty() && general.marks.is_empty() {
            Self::of(general.rules, general.symbols, &general.values)
        } else {
            Self(Storage::General(general))
        };
    }

    /// All that counts in comparisons.
    fn content(&self) -> (&[u8], &Rules, &[Cell], &[DigitSet]) {
        (self.values(), self.rules(), self.entries(), self.all_marks())
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.content() == other.content()
    }
}

impl Eq for Board {}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.content().hash(state);
    }
}

impl From<Grid> for Board {
    #[inline]
    fn from(grid: Grid) -> Self {
        Self(Storage::Classic(grid))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = Vec::new();
        self.write_line(&mut line);
        f.pad(&String::from_utf8_lossy(&line))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}
