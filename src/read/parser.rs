//! Takes lines one at a time and decides what each is, for one shape.

use super::block::Block;
use super::cells::Cells;
use super::chars::{Kinds, make_plain};
use super::mark::{Mark, Speller};
use super::row::{self, Piece};
use super::{Cause, Entry, Status, one_line};
use crate::{Shape, Symbols};
use std::collections::VecDeque;

/// The most results of one line, which bounds memory.
const MOST_PER_LINE: usize = 200_000;

pub struct Parser {
    shape: Shape,
    block: Block,
    cells: Cells,
    plain: Vec<u8>,
    /// The lines of a list that has been opened with `[` and holds only values so far.
    list: Option<Vec<(u64, Vec<u8>)>>,
    /// Whether the last square bracket closed a list, so that another one closes a list of lists.
    after_list: bool,
    /// Whether the last one-line puzzle came with a solution.
    has_pairs: bool,
    has_sections: bool,
    in_other_section: bool,
    /// The cells of the well-formed rows so far, which tell how well the shape fits the input.
    pub row_cells: usize,
    /// Whether the line that was fed last held a one-line puzzle, whole or damaged.
    pub saw_one_line: bool,
    /// How many results the current line may take the queue to.
    ceiling: usize,
}

impl Parser {
    pub fn new(shape: Shape, symbols: Option<Symbols>) -> Self {
        let block = Block::new(Speller::new(shape, symbols));
        Self {
            shape,
            block,
            cells: Cells::default(),
            plain: Vec::new(),
            list: None,
            after_list: false,
            has_pairs: false,
            has_sections: false,
            in_other_section: false,
            row_cells: 0,
            saw_one_line: false,
            ceiling: 0,
        }
    }

    /// The results that have not been taken yet.
    pub fn entries(&mut self) -> &mut VecDeque<Entry> {
        &mut self.block.entries
    }

    /// Whether one-line 9×9 puzzles that follow this one can be read without the parser.
    pub fn is_in_plain_list(&self) -> bool {
        self.saw_one_line && self.shape == Shape::CLASSIC && self.block.is_empty() && self.list.is_none()
    }

    pub fn feed(&mut self, line: u64, text: &[u8]) -> Result<(), Cause> {
        let before = self.block.entries.len();
        (self.saw_one_line, self.ceiling) = (false, before + MOST_PER_LINE);
        let kinds = Kinds::of(text);
        if kinds.any(Kinds::FOREIGN) {
            let mut plain = std::mem::take(&mut self.plain);
            make_plain(text, &mut plain);
            self.read_line(line, &plain, Kinds::of(&plain));
            self.plain = plain;
        } else {
            self.read_line(line, text, kinds);
        }
        let entries = &mut self.block.entries;
        if entries.len() > self.ceiling {
            entries.truncate(before);
            return Err(Cause::LineTooLong);
        }
        let own = entries
            .range(before..)
            .rev()
            .take_while(|entry| entry.as_ref().map_or_else(|error| error.line, |puzzle| puzzle.line) == line)
            .count();
        if own > 1 {
            let first = entries.len() - own;
            let kept = one_line::pair_up(&mut entries.make_contiguous()[first..]);
            entries.truncate(first + kept);
        }
        if let Some(entry) = entries.back_mut().filter(|_| own > 0 && self.saw_one_line)
            && let Ok(puzzle) = entry
        {
            // Among puzzles with solutions, a solution with fields but no puzzle beside it has lost one.
            let is_orphan = self.has_pairs
                && own == 1
                && puzzle.board.is_complete()
                && kinds.any(Kinds::COMMA)
                && text.len() < 2 * self.shape.area();
            self.has_pairs = is_orphan || puzzle.stored_solution.is_some();
            if is_orphan {
                *entry = Err(Cause::MissingPuzzle.at(line));
            }
        }
        Ok(())
    }

    /// Ends the input.
    pub fn finish(&mut self) {
        self.ceiling = usize::MAX;
        self.close_list();
        self.block.finish();
    }

    fn read_line(&mut self, line: u64, text: &[u8], kinds: Kinds) {
        let trimmed = text.trim_ascii();
        if kinds.any(Kinds::LETTER) && self.read_section(trimmed) || self.in_other_section {
            return;
        }
        if trimmed.starts_with(b"#") || trimmed.starts_with(b"//") {
            return self.block.gap();
        }
        if let Some(status) =
            kinds.any(Kinds::LETTER).then(|| Status::of_line(trimmed, self.block.beside_puzzle)).flatten()
        {
            return self.one_line(Err(Cause::Status(status).at(line)));
        }
        if text.len() >= row::flat_threshold(self.shape) && self.read_compact_puzzles(line, text) {
            return;
        }
        match memchr::memchr(b'#', if kinds.any(Kinds::HASH) { text } else { b"" }) {
            Some(comment) => self.read_values(line, &text[..comment], Kinds::of(&text[..comment])),
            None => self.read_values(line, text, kinds),
        }
    }

    /// Follows `[Puzzle]` and the other section names of an `.sdk` file.
    fn read_section(&mut self, text: &[u8]) -> bool {
        let name = text.strip_prefix(b"[").and_then(|text| text.strip_suffix(b"]"));
        let is_name = |name: &&[u8]| {
            name.iter().all(|&byte| byte.is_ascii_alphabetic() || byte == b' ')
                && name.iter().any(|byte| !b"xX ".contains(byte))
        };
        let Some(name) = name.filter(is_name).filter(|name| name.len() < 20) else { return false };
        let is_puzzle = name.eq_ignore_ascii_case(b"puzzle");
        self.has_sections |= is_puzzle || name.eq_ignore_ascii_case(b"state");
        self.in_other_section = self.has_sections && !is_puzzle;
        self.block.finish();
        true
    }

    fn read_compact_puzzles(&mut self, line: u64, text: &[u8]) -> bool {
        let mut found = VecDeque::new();
        one_line::find(line, text, &mut self.block.speller, &mut self.cells, &mut |entry| {
            if found.len() <= MOST_PER_LINE {
                found.push_back(entry);
            }
        });
        let Some(first) = found.pop_front() else { return false };
        self.one_line(first);
        // The results of a very long line are not copied.
        while found.len() > self.block.entries.len()
            && let Some(earlier) = self.block.entries.pop_back()
        {
            found.push_front(earlier);
        }
        if self.block.entries.is_empty() {
            self.block.entries = found
        } else {
            self.block.entries.append(&mut found)
        }
        true
    }

    fn one_line(&mut self, entry: Entry) {
        self.close_list();
        self.block.beside_puzzle |= self.block.is_open();
        self.block.finish();
        self.block.entries.push_back(entry);
        (self.block.beside_puzzle, self.saw_one_line) = (true, true);
    }

    fn read_values(&mut self, line: u64, text: &[u8], kinds: Kinds) {
        if self.list.is_some() && self.extend_list(line, text) {
            return;
        }
        let is_quoted_puzzle =
            kinds.any(Kinds::QUOTE) && text.len() > self.shape.area() && self.read_strings(line, text);
        let is_read = is_quoted_puzzle || (kinds.any(Kinds::BRACKET) && self.read_lists(line, text));
        if !is_read {
            self.read_piece(line, text, kinds);
        }
    }

    /// Reads the quoted fields that are puzzles of separated values.
    fn read_strings(&mut self, line: u64, text: &[u8]) -> bool {
        for string in text.split(|&byte| byte == b'"').skip(1).step_by(2) {
            if string.len() > self.shape.area()
                && matches!(self.classify(line, string, Kinds::of(string)), Piece::Flat)
            {
                self.take(line, Piece::Flat);
            }
        }
        self.saw_one_line
    }

    /// Reads each innermost pair of brackets as a line of its own, if any of them holds cells.
    fn read_lists(&mut self, line: u64, text: &[u8]) -> bool {
        let (mut open, mut found) = (None, false);
        for (at, &byte) in text.iter().enumerate() {
            match (byte, open) {
                (b'[' | b'{' | b'(', _) => (open, self.after_list) = (Some(at), false),
                (b']' | b'}' | b')', Some(start)) => {
                    let inner = &text[start + 1..at];
                    let piece = self.classify(line, inner, Kinds::of(inner));
                    found |= matches!(piece, Piece::Row(_) | Piece::Flat);
                    if found {
                        self.take(line, piece);
                    }
                    (open, self.after_list) = (None, byte == b']');
                }
                (b']', None)
                    if self.after_list && (found || !Kinds::of(&text[..at.min(256)]).any(Kinds::DIGIT)) =>
                {
                    self.block.finish()
                }
                _ => {}
            }
        }
        if let Some(start) = open.filter(|&start| text[start] == b'[') {
            self.list = Some(Vec::new());
            return self.extend_list(line, &text[start + 1..]) || found;
        }
        found
    }

    /// Adds a line to the open list if it has only values, and closes the list otherwise.
    fn extend_list(&mut self, line: u64, text: &[u8]) -> bool {
        let end = memchr::memchr(b']', text);
        let values = &text[..end.unwrap_or(text.len())];
        let kinds = Kinds::of(values);
        self.cells.split(values, kinds, self.shape);
        let is_short = values.len() < 64 * self.shape.area()
            && self.list.as_ref().is_some_and(|list| list.len() < 2 * self.shape.area());
        let is_compact_row = self.cells.spelling.compact && self.cells.count > 2;
        if kinds.any(Kinds::BRACKET) || self.cells.words > 0 || is_compact_row || !is_short {
            self.close_list();
            return false;
        }
        if !values.trim_ascii().is_empty() {
            self.list.get_or_insert_default().push((line, values.to_vec()));
        }
        if let Some(end) = end {
            self.close_list();
            self.after_list = true;
            self.read_lists(line, &text[end + 1..]);
        }
        true
    }

    /// Reads a list's lines as rows if most are, and otherwise as one line.
    fn close_list(&mut self) {
        let Some(lines) = self.list.take().filter(|lines| !lines.is_empty()) else { return };
        let is_row = |cells: &Cells| {
            cells.count - usize::from(cells.marks.last() == Some(&Mark::EMPTY)) == self.shape.size()
        };
        let rows = lines.iter().filter(|(_, text)| {
            self.cells.split(text, Kinds::of(text), self.shape);
            is_row(&self.cells)
        });
        if rows.count() * 2 > lines.len() {
            return lines.iter().for_each(|(line, text)| self.read_piece(*line, text, Kinds::of(text)));
        }
        let joined = lines.iter().map(|(_, text)| text.as_slice()).collect::<Vec<_>>().join(&b' ');
        self.read_piece(lines[0].0, &joined, Kinds::of(&joined));
    }

    fn read_piece(&mut self, line: u64, text: &[u8], kinds: Kinds) {
        let piece = self.classify(line, text, kinds);
        self.take(line, piece);
    }

    fn classify(&mut self, line: u64, text: &[u8], kinds: Kinds) -> Piece {
        row::classify(line, text, kinds, self.shape, &mut self.cells)
    }

    #[inline(always)]
    fn take(&mut self, line: u64, piece: Piece) {
        match piece {
            _ if self.block.entries.len() > self.ceiling => {}
            Piece::Gap => self.block.gap(),
            Piece::Text { has_words } => self.block.text(line, has_words),
            Piece::Row(row) => {
                self.row_cells += if row.is_well_formed(self.shape.size()) { self.shape.size() } else { 0 };
                self.block.row(row);
            }
            Piece::Flat => {
                let entry = one_line::read(line, &self.cells, &mut self.block.speller);
                self.one_line(entry);
            }
        }
    }
}
