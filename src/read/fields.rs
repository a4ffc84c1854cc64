//! Picks the puzzle and its stored solution from the fields of a record, whatever its container.

use super::text::{Text, has_words, is_missing_word, is_rounded};
use super::types::{Cause, Entry, Field, Note, ReadOptions, attach, invalid, is_open, is_slight, pair};
use crate::grid::Grid;
use std::borrow::Cow;

/// No puzzle is written in fewer bytes.
pub const SHORTEST_GRID: usize = 16;
const MISPLACED: &str = "this record's puzzle is complete, and another field has an open one";

/// One field of a record.
#[derive(Clone)]
pub struct Value<'a> {
    pub name: &'a [u8],
    pub index: usize,
    pub line: u64,
    pub text: Cow<'a, [u8]>,
    pub usage: Use,
}

impl Value<'_> {
    fn field(&self) -> Field {
        let index = self.name.is_empty().then_some(self.index);
        Field { name: String::from_utf8_lossy(self.name).into(), index }
    }
}

/// What a field is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Use {
    Puzzle,
    Solution,
    /// A model's turn in a chat, which may hold a solution but is never the puzzle.
    Reply,
    Rules,
    Unknown,
}

impl Use {
    /// By its usual names, in any letter case and in the plural.
    pub fn of(name: &[u8]) -> Self {
        let mut lower = [0; 12];
        let Some(lower) = lower.get_mut(..name.len()) else { return Self::Unknown };
        lower.iter_mut().zip(name).for_each(|(own, byte)| *own = byte.to_ascii_lowercase());
        match (lower.strip_suffix(b"s").unwrap_or(lower), &*lower) {
            (b"puzzle" | b"quiz" | b"quizze" | b"question" | b"grid" | b"board", _) => Self::Puzzle,
            (b"data" | b"sudoku" | b"problem" | b"given" | b"input", _) => Self::Puzzle,
            (b"solution" | b"answer" | b"target" | b"solved" | b"output", _) => Self::Solution,
            (b"assistant" | b"gpt", _) => Self::Reply,
            (_, b"cages" | b"rules" | b"regions" | b"constraints") => Self::Rules,
            _ => Self::Unknown,
        }
    }
}

pub struct Fields {
    pub options: ReadOptions,
    pub text: Text,
    /// Where an earlier record had its puzzle and its solution, if no name said so.
    known: [Option<Field>; 2],
}

impl Fields {
    pub fn new(options: &ReadOptions) -> Self {
        Self { options: options.clone(), text: Text::new(options), known: [None, None] }
    }

    /// An option decides what a field is for; else its name does, or what an earlier record had there.
    pub fn value<'a>(&self, name: &'a [u8], index: usize, line: u64, text: Cow<'a, [u8]>) -> Value<'a> {
        let is = |field: &Option<Field>| field.as_ref().is_some_and(|field| field.is(name, index));
        let usage = match Use::of(name) {
            _ if is(&self.options.puzzle_field) => Use::Puzzle,
            _ if is(&self.options.solution_field) => Use::Solution,
            Use::Puzzle if self.options.puzzle_field.is_some() => Use::Unknown,
            Use::Solution if self.options.solution_field.is_some() => Use::Unknown,
            Use::Unknown if is(&self.known[0]) => Use::Puzzle,
            Use::Unknown if is(&self.known[1]) => Use::Solution,
            usual => usual,
        };
        Value { name, index, line, text, usage }
    }

    /// The results of the record on `line`: nearly always one, and none if it has no trace of a puzzle.
    pub fn read(&mut self, line: u64, values: &[Value<'_>]) -> Vec<Entry> {
        for field in [&self.options.puzzle_field, &self.options.solution_field].into_iter().flatten() {
            if !values.iter().any(|value| field.is(value.name, value.index)) {
                return vec![Err(Cause::NoSuchField(field.name.as_str().into()).at(line))];
            }
        }
        let mut entries = self.puzzles(line, values);
        if let [entry] = &mut entries[..] {
            self.add_solutions(entry, values);
        }
        entries
    }

    /// Gives a puzzle what is named as its solution, or else each complete grid of its size.
    fn add_solutions(&mut self, entry: &mut Entry, values: &[Value<'_>]) {
        let is_named = |value: &Value<'_>| value.usage == Use::Solution && !is_flag_or_count(value, values);
        let takes_any = !values.iter().any(is_named) && is_open(entry);
        for value in values.iter().filter(|value| value.usage != Use::Puzzle) {
            let Ok(puzzle) = entry else { break };
            let plain = Grid::of_plain_text(&value.text).filter(|_| value.usage == Use::Solution);
            if plain.is_some_and(|grid| puzzle.store_solution(grid.into()).is_ok()) {
                continue;
            }
            let area = puzzle.board.shape().area();
            let fits = |grid: &Entry| grid.iter().any(|grid| grid.board.clues() == area) && !is_open(grid);
            if value.usage == Use::Rules && !is_empty(&value.text) {
                puzzle.add_note(Note::UnreadRules(format!("`{}`", String::from_utf8_lossy(value.name))));
            } else if is_named(value) && is_empty(&value.text) {
                puzzle.add_note(Note::EmptySolution);
            } else if is_named(value) || (takes_any && value.text.len() + 9 > area) {
                // Of several grids, such as a puzzle that is stated again, the last complete one counts.
                let grids = self.text.read_field(&value.text, value.line);
                let best = grids.into_iter().max_by_key(fits).unwrap_or(Err(Cause::NoPuzzle.at(value.line)));
                let is_cut = || value.text.iter().all(|byte| matches!(byte, b'1'..=b'9'));
                if is_named(value) || fits(&best) || is_cut() {
                    self.known[1] = takes_any.then(|| value.field()).or(self.known[1].take());
                    attach(entry, best, self.options.keeps_bad_solutions);
                }
            }
        }
    }

    /// The grid in a field that is named as a puzzle; else each open grid; else each complete one.
    fn puzzles(&mut self, line: u64, values: &[Value<'_>]) -> Vec<Entry> {
        let (mut grids, is_told) = (Vec::new(), self.options.puzzle_field.is_some());
        let named = || values.iter().filter(|value| value.usage == Use::Puzzle);
        for value in named() {
            match self.text.read_field(&value.text, value.line) {
                own if own.len() == 1 && is_open(&own[0]) => return own,
                own => grids.extend(own),
            }
        }
        if grids.is_empty() && named().any(|value| is_told || is_empty(&value.text)) {
            return vec![Err(Cause::MissingPuzzle.at(line))];
        } else if is_told || grids.iter().any(|grid| is_open(grid) || grid.is_err()) {
            return pair_whole(grids);
        }
        let (mut others, mut place) = (Vec::new(), None);
        let mut is_missing = named().any(|value| !has_words(&value.text));
        let is_long = |value: &&Value<'_>| value.text.len() >= SHORTEST_GRID || is_rounded(&value.text);
        for value in values.iter().filter(is_long).filter(|value| value.usage != Use::Puzzle) {
            let mut own = self.text.read_field(&value.text, value.line);
            is_missing |= own.iter().any(Result::is_ok);
            // An id with letters or dashes is no cut puzzle, but a long number may be one.
            let is_id = !value.text.iter().all(|byte| b"0123456789.,[] \n".contains(byte));
            own.retain(|grid| value.usage == Use::Unknown && !(is_id && is_slight(grid)));
            place = place.or(own.iter().any(is_open).then_some(value));
            others.extend(own);
        }
        let others = pair_whole(others);
        self.known[0] = place.filter(|_| others.len() == 1).map(Value::field).or(self.known[0].take());
        match &others[..] {
            _ if !grids.is_empty() && place.is_some() => vec![Err(invalid(MISPLACED).at(line))],
            _ if !grids.is_empty() => pair(grids, false),
            [Ok(_), ..] if place.is_some() || named().next().is_none() => others,
            [error @ Err(_)] if is_missing || !is_slight(error) => others,
            _ => Vec::from_iter(is_missing.then(|| Err(Cause::MissingPuzzle.at(line)))),
        }
    }
}

/// Beside a whole puzzle, what looks like a damaged one is other text.
fn pair_whole(mut grids: Vec<Entry>) -> Vec<Entry> {
    if grids.iter().any(is_open) {
        grids.retain(Result::is_ok);
    }
    pair(grids, false)
}

fn is_empty(text: &[u8]) -> bool {
    text.len() < 8 && (matches!(text.trim_ascii(), b"" | b"[]" | b"{}") || is_missing_word(text))
}

/// Whether a field says that the puzzle was `solved`, or how many `solutions` one `puzzle` has.
fn is_flag_or_count(value: &Value<'_>, values: &[Value<'_>]) -> bool {
    let is = |value: &Value<'_>, name: &str| value.name.eq_ignore_ascii_case(name.as_bytes());
    let is_count = || is(value, "solutions") && values.iter().any(|other| is(other, "puzzle"));
    value.text.len() < SHORTEST_GRID && (is(value, "solved") || is_count())
}
