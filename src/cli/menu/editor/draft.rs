//! A grid that is being typed: its rows may still be short or long.

use ninefold::read::row_of;
use ninefold::{Board, Cell, Digit, Shape, Symbols};

/// A cell as it was typed: a symbol, `.` for a blank, or nothing yet.
type Typed = Option<String>;

#[derive(Clone, PartialEq)]
pub struct Draft {
    pub shape: Shape,
    /// Each has at least as many cells as the grid is wide.
    pub rows: Vec<Vec<Typed>>,
    pub row: usize,
    pub column: usize,
    /// The keys that made the cursor's row, unless anything else has changed it.
    line: Option<String>,
    /// The last key, if nothing else has happened since.
    last_key: Option<char>,
    /// Above 9×9: whether a character is a whole cell, so that `1` and `2` are not twelve.
    is_compact: bool,
}

impl Draft {
    pub fn new(shape: Shape) -> Self {
        let rows = vec![vec![None; shape.size()]; shape.size()];
        Self { shape, rows, row: 0, column: 0, line: Some(String::new()), last_key: None, is_compact: false }
    }

    pub fn of_board(board: &Board) -> Self {
        let spell = |&value: &u8| Some(board.symbols().spell(Digit::new(value)).to_owned());
        let rows = board.values().chunks(board.shape().size()).map(|row| row.iter().map(spell).collect());
        Self {
            rows: rows.collect(),
            line: None,
            is_compact: board.symbols() != Symbols::Numbers,
            ..Self::new(board.shape())
        }
    }

    pub fn is_empty(&self) -> bool {
        self.rows.iter().flatten().all(Option::is_none)
    }

    /// How many cells of a row have been typed.
    pub fn count(&self, row: usize) -> usize {
        self.rows[row].iter().flatten().count()
    }

    pub fn is_row_whole(&self, row: usize) -> bool {
        self.count(row) == self.shape.size() && self.rows[row].len() == self.shape.size()
    }

    /// The text for the reader, in which a cell that has not been typed is a blank.
    pub fn text(&self) -> String {
        let line = |row: &Vec<Typed>| {
            row.iter().map(|cell| cell.as_deref().unwrap_or(".")).collect::<Vec<_>>().join(" ")
        };
        self.rows.iter().map(|row| line(row) + "\n").collect()
    }

    /// The cells that clash, by what has been typed so far.
    pub fn clashing_cells(&self) -> Vec<Cell> {
        // Which digit a symbol stands for does not matter here, so each gets the next that is free.
        let mut symbols = vec!["."];
        let mut values = Vec::new();
        for cell in self.rows.iter().flat_map(|row| &row[..self.shape.size()]) {
            let symbol = cell.as_deref().filter(|&symbol| symbol != "0").unwrap_or(".");
            symbols.extend(Some(symbol).filter(|symbol| !symbols.contains(symbol)));
            let value =
                symbols.iter().position(|&known| known == symbol).filter(|&value| value <= self.shape.size());
            values.push(value.unwrap_or(0) as u8);
        }
        let clashes = Board::new(self.shape, Symbols::Numbers, &values).map(|board| board.clashes());
        clashes.iter().flatten().flat_map(|clash| [clash.first, clash.second]).collect()
    }

    /// Takes a key as a file would have it, and says whether it means anything.
    pub fn type_key(&mut self, key: char) -> bool {
        let (size, key) = (self.shape.size(), key.to_ascii_uppercase());
        let last_key = self.last_key.replace(key);
        self.line.iter_mut().for_each(|line| line.push(key));
        self.is_compact |= matches!(key, 'A'..='G');
        let previous =
            self.column.checked_sub(1).and_then(|column| self.rows[self.row].get_mut(column)?.as_mut());
        match (last_key, key, previous) {
            (Some('-'), '1', _) => self.last_key = Some(' '),
            (Some('0'..='9'), '0'..='9', Some(tens)) if size > 9 && !self.is_compact && tens.len() == 1 => {
                *tens = if (tens.as_str(), key) == ("0", '0') {
                    ".".into()
                } else {
                    format!("{}{key}", tens.trim_start_matches('0'))
                };
            }
            (_, '0', _) if size <= 9 => self.put("."),
            (_, '.' | '-' | '_' | 'X' | '*' | '?', _) => self.put("."),
            _ if key
                .to_digit(17)
                .is_some_and(|value| value as usize <= size && (value < 10 || size <= 16)) =>
            {
                self.put(&key.to_string())
            }
            _ => return " ,;\t|+[]\"'".contains(key),
        }
        true
    }

    fn put(&mut self, symbol: &str) {
        let row = &mut self.rows[self.row];
        if self.column >= self.shape.area() + self.shape.size() {
            return;
        }
        row.resize(row.len().max(self.column + 1), None);
        row[self.column] = Some(symbol.into());
        self.column += 1;
    }

    /// Makes of the cursor's row what the reader makes of its keys: `5,,3` has a blank, a rule is
    /// no row, and a line with all cells is the whole grid.
    pub fn end_line(&mut self) {
        let size = self.shape.size();
        let line = self.line.clone().unwrap_or_default();
        // What is typed after Enter is not joined to what came before it.
        self.type_key(' ');
        let row = row_of(&line, self.shape);
        if let Some(Ok(cells)) = &row {
            self.rows[self.row] = cells.iter().cloned().map(Some).collect();
        } else if self.row == 0 && self.rows[0].len() > size * 3 {
            let mut cells = std::mem::take(&mut self.rows[0]).into_iter();
            for row in 0..size {
                self.rows[row] =
                    cells.by_ref().take(if row + 1 < size { size } else { usize::MAX }).collect();
                let length = self.rows[row].len().max(size);
                self.rows[row].resize(length, None);
            }
            self.go_to_row(self.rows.iter().rposition(|row| row[0].is_some()).unwrap_or(0));
        } else if !line.is_empty()
            && !self.is_row_whole(self.row)
            && row.is_none()
            && !line.bytes().all(|byte| byte.is_ascii_digit())
        {
            self.rows[self.row] = vec![None; size];
            self.go_to_row(self.row);
        }
    }

    /// What has been typed, as a draft of another size, if it fits one.
    pub fn in_other_size(&self) -> Option<Self> {
        let typed = || self.rows.iter().filter(|row| row.iter().any(Option::is_some));
        // Above 9×9, two keys may be one cell, so the first row is typed again.
        let keys = self.line.clone().filter(|_| self.row == 0 && typed().count() == 1);
        let spell = |row: &Vec<Typed>| row.iter().flatten().cloned().collect::<Vec<_>>().join(" ");
        let lines: Vec<String> = keys.map_or_else(|| typed().map(spell).collect(), |keys| vec![keys]);
        let fits = |&shape: &Shape| {
            (1..=shape.size()).contains(&lines.len())
                && lines.iter().all(|line| matches!(row_of(line, shape), Some(Ok(_))))
        };
        let mut draft = Self::new(Shape::ALL.into_iter().filter(|&shape| shape != self.shape).find(fits)?);
        draft.type_lines(&lines.join("\n"));
        Some(draft)
    }

    /// Types lines that may be damaged. Each row that ends goes on to the next, whole or not.
    pub fn type_lines(&mut self, text: &str) {
        for line in text.split_inclusive(['\n', '\r']) {
            self.is_compact |= line.trim().len() == self.shape.size();
            for key in line.chars() {
                self.type_key(key);
            }
            self.line = self.line.take().map(|line| line.trim_end_matches(['\n', '\r']).into());
            self.end_line();
            if line.ends_with(['\n', '\r']) && self.count(self.row) > 0 && self.row + 1 < self.shape.size() {
                self.go_to_row(self.row + 1);
            }
        }
    }

    /// Goes to the first cell of a row that is still to be typed or too much, or else to its start.
    pub fn go_to_row(&mut self, row: usize) {
        let cells = &self.rows[row];
        let past_end = if cells.len() > self.shape.size() { cells.len() } else { 0 };
        self.column = cells.iter().position(Option::is_none).unwrap_or(past_end);
        self.line = (self.count(row) == 0).then(String::new);
        self.last_key = None;
        self.row = row;
    }

    pub fn move_by(&mut self, down: isize, right: isize) {
        self.row = self.row.saturating_add_signed(down).min(self.shape.size() - 1);
        self.column = self.column.saturating_add_signed(right).min(self.rows[self.row].len() - 1);
        self.line = (self.count(self.row) == 0 && self.column == 0).then(String::new);
        self.last_key = None;
    }

    /// Clears the cell that was just typed or, after a move, the symbol at the cursor.
    pub fn backspace(&mut self) {
        let is_on_symbol = self.rows[self.row]
            .get(self.column)
            .and_then(Option::as_deref)
            .is_some_and(|symbol| symbol != ".");
        if self.last_key.is_some() || !is_on_symbol {
            match (self.row, self.column) {
                (0, 0) => {}
                (_, 0) => self.move_by(-1, isize::MAX),
                _ => self.column -= 1,
            }
        }
        self.delete();
        self.last_key = Some(' ');
    }

    /// Makes room for a cell at the cursor: the rest of the row moves right.
    pub fn insert(&mut self) {
        let (size, row) = (self.shape.size(), &mut self.rows[self.row]);
        if self.column < row.len() && row.len() < size * 2 {
            row.insert(self.column, None);
            row.pop_if(|last| last.is_none());
        }
        self.move_by(0, 0);
    }

    /// Takes out the cell at the cursor: the rest of the row moves left.
    pub fn remove(&mut self) {
        let (size, row) = (self.shape.size(), &mut self.rows[self.row]);
        row.remove(self.column.min(row.len() - 1));
        row.resize(row.len().max(size), None);
        self.move_by(0, 0);
    }

    /// Clears the cell at the cursor. A row that is too long closes up.
    pub fn delete(&mut self) {
        let row = &mut self.rows[self.row];
        let column = self.column.min(row.len() - 1);
        if row.len() > self.shape.size() {
            row.remove(column);
        } else {
            row[column] = row.get(column + 1).is_some_and(Option::is_some).then(|| ".".into());
        }
        self.line = (self.count(self.row) == 0 && self.column == 0).then(String::new);
    }
}
