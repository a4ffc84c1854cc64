//! JSON and JSON Lines. A record is the largest value with one puzzle in it, and is held whole. Only
//! the lists and objects around records are stepped through.

use super::scan::{DEEPEST, Leaf, TOO_LARGE, scan};
use super::table::add_record;
use crate::read::fields::{Fields, SHORTEST_GRID, Use, Value};
use crate::read::input::{Input, LONGEST, MOST_ITEMS, Role, count_lines};
use crate::read::text::grids_in;
use crate::read::types::{Cause, Entry, ReadError, ReadOptions, invalid, is_open, pair};
use jiter::JiterError;

const UNPAIRED: &str = "these solutions cannot be paired with their puzzles; save a record for each puzzle";
const TOO_DEEP: &str = "a value is over 16 MiB, or nested over 64 deep";

/// A list or an object that records are in, or the input itself.
#[derive(Default)]
struct Level {
    closer: u8,
    /// The key that it is under, which names the values of a list.
    name: Vec<u8>,
    /// Whether a value in it was a record. In a list, those after it are too.
    has_records: bool,
}

pub struct Json {
    fields: Fields,
    leaves: Vec<Leaf>,
    /// The innermost level, and those around it.
    level: Level,
    outer: Vec<Level>,
    /// After a broken value, reading goes on at a line that starts with this.
    awaited: Option<u8>,
}

/// Whether JSON starts this far into the input: brackets, and a quote before any of them ends. A list
/// of grids is JSON too, and a single grid as a list of rows is plain text.
pub fn starts_at(input: &mut Input<'_>, start: usize) -> bool {
    let Some((_, b'[' | b'{')) = input.skip(start, b" \t") else { return false };
    let Some((end, next)) = input.skip(start, b" \t\r\n[{,-.0123456789nul") else { return false };
    let depth = input.unread()[start..end].iter().filter(|&&byte| byte == b'[').count();
    next == b'"' || (next == b']' && depth == 3 && input.unread()[start..end].contains(&b','))
}

impl Json {
    pub fn new(options: &ReadOptions) -> Self {
        let (leaves, level, outer) = Default::default();
        Self { fields: Fields::new(options), leaves, level, outer, awaited: None }
    }

    pub fn step(&mut self, input: &mut Input<'_>, out: &mut Vec<Entry>) -> bool {
        while let Some(opener) = self.awaited
            && let Some((_, next)) = input.line_at(0).filter(|_| input.unread()[0] != opener)
        {
            input.pass_as(Role::Other, 0..next);
        }
        self.awaited = None;
        match input.skip(0, b" \t\r\n,\x1a") {
            None if self.outer.is_empty() => return false,
            None => self.give_up(input, 0, "the text ends too early", out),
            Some((at, first)) if first == self.level.closer && !self.outer.is_empty() => {
                self.level = self.outer.pop().unwrap_or_default();
                input.pass_as(Role::Close, at..at + 1);
            }
            Some((at, _)) if self.level.closer == b'}' => match self.key_at(input, at) {
                Some((value, name)) => self.read_value(input, value, name, out),
                None => self.give_up(input, at, "a key is missing", out),
            },
            Some((at, _)) => self.read_value(input, at, self.level.name.clone(), out),
        }
        true
    }

    /// Where the value of the key at `start` is, and its name. A number is no name.
    fn key_at(&mut self, input: &mut Input<'_>, start: usize) -> Option<(usize, Vec<u8>)> {
        let length = self.scan_at(input, start).ok()?;
        let key = self.leaves.first()?.text(input.unread().get(start..)?);
        let name = if key.iter().all(u8::is_ascii_digit) { self.level.name.clone() } else { key.into() };
        Some((input.skip(start + length, b" \t\r\n:")?.0, name))
    }

    /// Scans the value at `start`, with as much input as it needs and may have.
    fn scan_at(&mut self, input: &mut Input<'_>, start: usize) -> Result<usize, JiterError> {
        loop {
            let json = input.unread().get(start..).unwrap_or_default();
            let outcome = scan(json, &mut self.leaves);
            let may_go_on = match &outcome {
                Ok(length) => *length == json.len() && !b"\"]}".contains(&json[length - 1]),
                Err(error) if error.error_type == TOO_LARGE => false,
                Err(error) => !json.iter().skip(error.index).any(|&byte| byte == b'\n'),
            };
            if !may_go_on || input.unread().len() > LONGEST || !input.fill() {
                return outcome;
            }
        }
    }

    fn read_value(&mut self, input: &mut Input<'_>, at: usize, name: Vec<u8>, out: &mut Vec<Entry>) {
        let length = self.scan_at(input, at);
        let Some(json @ &[opener, ..]) = input.unread().get(at..) else { return };
        let line = input.line + count_lines(&input.unread()[..at]);
        let (values, is_solutions) = (self.values(json, &name, line), Use::of(&name) == Use::Solution);
        let is_leaf = !b"[{".contains(&opener) || self.leaves.first().is_some_and(|leaf| leaf.depth == 0);
        // The input's own list is never a record.
        let is_list = !is_leaf && ((opener == b'[' && self.outer.is_empty()) || self.has_several(&values));
        match length {
            Ok(length) if !is_list || are_columns(&values) => {
                let own = if is_list { self.read_columns(&values) } else { self.fields.read(line, &values) };
                let role = self.add(own, line, is_solutions, out);
                input.pass_as(role, at..at + length);
            }
            Err(error) if !is_list && error.error_type != TOO_LARGE && json.len() + at <= LONGEST => {
                self.give_up(input, at, &error.error_type.to_string(), out)
            }
            _ if is_solutions => self.give_up(input, at, UNPAIRED, out),
            _ if is_leaf || self.outer.len() == DEEPEST => self.give_up(input, at, TOO_DEEP, out),
            _ => {
                let closer = if opener == b'[' { b']' } else { b'}' };
                let outer = std::mem::replace(&mut self.level, Level { closer, name, has_records: false });
                self.outer.push(outer);
                input.pass_as(Role::Open, at..at + 1);
            }
        }
    }

    /// Adds the `entries` of the value on `line` if that is a record, and says what it is.
    fn add(&mut self, mut entries: Vec<Entry>, line: u64, is_solutions: bool, out: &mut Vec<Entry>) -> Role {
        let is_keyed = self.level.closer == b'}';
        let lacks_field = |error: &ReadError| matches!(error.cause, Cause::NoSuchField(_));
        entries.pop_if(|last| is_keyed && last.as_ref().is_err_and(lacks_field));
        if entries.is_empty() && (is_keyed || !self.level.has_records) {
            return Role::Other;
        }
        self.level.has_records = true;
        let entries = if is_solutions { vec![Err(invalid(UNPAIRED).at(line))] } else { entries };
        add_record(entries, line, self.fields.options.keeps_text, out);
        Role::Record
    }

    /// The fields of the value that was scanned, which is on `line` and under the key `outer`.
    fn values<'a>(&self, json: &'a [u8], outer: &'a [u8], mut line: u64) -> Vec<Value<'a>> {
        let (mut values, mut counted) = (Vec::with_capacity(self.leaves.len()), 0);
        for leaf in &self.leaves {
            (line, counted) = (line + count_lines(&json[counted..leaf.place.start]), leaf.place.start);
            let name = if leaf.name.is_empty() { outer } else { &json[leaf.name.clone()] };
            let index = if leaf.depth == 1 { leaf.index } else { usize::MAX };
            values.push(self.fields.value(name, index, line, leaf.text(json)));
        }
        values
    }

    /// Whether a value with these fields has more than one puzzle, and so is no record. The name of a
    /// puzzle's field says so too if it comes twice, since the second puzzle may be damaged.
    fn has_several(&mut self, values: &[Value<'_>]) -> bool {
        let is_twice = |name: &[u8]| values.iter().filter(|other| other.name == name).nth(1).is_some();
        let is_long = |own: &&Value<'_>| own.text.len() >= SHORTEST_GRID;
        let mut named = values.iter().filter(|value| value.usage == Use::Puzzle);
        if named.clone().filter(is_long).any(|own| own.index != usize::MAX && !is_twice(own.name)) {
            return false;
        }
        let (mut grids, may_be_puzzles) = (Vec::new(), [Use::Puzzle, Use::Unknown]);
        for own in values.iter().filter(is_long).filter(|own| may_be_puzzles.contains(&own.usage)) {
            let Some(grid) = self.fields.text.read_field(&own.text, own.line).into_iter().find(Result::is_ok)
            else {
                continue;
            };
            let is_named = is_open(&grid) && !matches!(own.name, b"" | b"user" | b"human");
            grids.push(grid);
            if (is_named && is_twice(own.name)) || pair(grids.clone(), false).len() > 1 {
                return true;
            }
            grids.truncate(4);
        }
        named.any(|value| !value.name.is_empty() && is_twice(value.name))
    }

    fn read_columns(&mut self, values: &[Value<'_>]) -> Vec<Entry> {
        let column = |usage: Use| values.iter().filter(move |value| value.usage == usage).cloned();
        let mut entries = Vec::new();
        for record in column(Use::Puzzle).zip(column(Use::Solution)).map(<[_; 2]>::from) {
            add_record(self.fields.read(record[0].line, &record), record[0].line, false, &mut entries);
        }
        entries
    }

    /// Reports the value at `start` as broken, unless it is a title, and passes over its first line.
    fn give_up(&mut self, input: &mut Input<'_>, start: usize, message: &str, out: &mut Vec<Entry>) {
        let line = input.line + count_lines(input.unread().get(..start).unwrap_or_default());
        let end = input.line_at(start).map_or(input.unread().len(), |(_, next)| next);
        let first = input.unread().get(start).copied().filter(|_| self.outer.is_empty()).unwrap_or(b'{');
        if !b"[{\"".contains(&first) && grids_in(&input.unread()[..end]).is_empty() {
            return input.pass_as(Role::Other, 0..end);
        }
        out.push(Err(Cause::Syntax("JSON", message.into()).at(line)));
        input.pass_as(Role::Record, 0..end);
        self.awaited = Some(first).filter(|first| b"[{".contains(first));
        self.level = Level { has_records: self.level.has_records, ..Level::default() };
        self.outer.clear();
    }
}

/// Whether `values` have a list of puzzles, and a list of as many solutions.
fn are_columns(values: &[Value<'_>]) -> bool {
    let mut usages: Vec<Use> = values.iter().map(|value| value.usage).collect();
    usages.retain(|usage| matches!(usage, Use::Puzzle | Use::Solution));
    (4..=MOST_ITEMS / 2).contains(&usages.len())
        && usages.chunk_by(Use::eq).map(<[Use]>::len).eq([usages.len() / 2; 2])
}
