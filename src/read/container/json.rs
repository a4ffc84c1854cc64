//! JSON and JSON Lines. A record is the largest value with one puzzle in it, and is held whole. Only
//! the lists and objects around records are stepped through.

use super::scan::{DEEPEST, Leaf, TOO_LARGE, scan};
use super::table::add_record;
use crate::read::error::{Cause, invalid};
use crate::read::fields::{Fields, SHORTEST_GRID, Use, Value};
use crate::read::input::{Input, LONGEST, Role, count_lines};
use crate::read::options::ReadOptions;
use crate::read::puzzle::{Entry, is_open, pair};
use crate::read::text::grids_in;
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
        let Some((mut start, first)) = input.skip(0, b" \t\r\n,\x1a") else {
            return !self.outer.is_empty() && self.give_up(input, 0, "the text ends too early", out);
        };
        let mut name = self.level.name.clone();
        if let Some(outer) = self.outer.pop_if(|_| first == self.level.closer) {
            self.level = outer;
            return self.pass(input, Role::Close, start, 1);
        } else if self.outer.is_empty() && first.is_ascii_alphabetic() {
            // A line of words is a title, unless it is what is left of a record.
            let end = input.line_at(start).map_or(0, |(_, next)| next);
            if grids_in(&input.unread()[..end]).is_empty() {
                input.pass_as(Role::Other, 0..end);
                return true;
            }
        } else if self.level.closer == b'}' {
            let length = self.scan_at(input, start).ok().filter(|_| first == b'"');
            let Some((value, _)) = length.and_then(|length| input.skip(start + length, b" \t\r\n:")) else {
                return self.give_up(input, start, "a key is missing", out);
            };
            let key = self.leaves[0].text(&input.unread()[start..]);
            name = if key.iter().all(u8::is_ascii_digit) { name } else { key.into() };
            start = value;
        }
        self.read_value(input, start, name, out)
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

    fn read_value(&mut self, input: &mut Input<'_>, at: usize, name: Vec<u8>, out: &mut Vec<Entry>) -> bool {
        let length = self.scan_at(input, at);
        let Some(json @ &[opener, ..]) = input.unread().get(at..) else { return false };
        let line = input.line + count_lines(&input.unread()[..at]);
        let (values, is_solutions) = (self.values(json, &name, line), Use::of(&name) == Use::Solution);
        let is_leaf = !b"[{".contains(&opener) || self.leaves.first().is_some_and(|leaf| leaf.depth == 0);
        // The input's own list is never a record.
        let is_list = !is_leaf && ((opener == b'[' && self.outer.is_empty()) || self.has_several(&values));
        match length {
            Ok(length) if !is_list || are_columns(&values) => {
                let entries = match is_list {
                    true => self.read_columns(&values),
                    false => self.fields.read(line, &values),
                };
                let role = self.add(entries, line, is_solutions, out);
                self.pass(input, role, at, length)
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
                self.pass(input, Role::Open, at, 1)
            }
        }
    }

    /// Adds the `entries` of the value on `line` if that is a record, and says what it is.
    fn add(&mut self, mut entries: Vec<Entry>, line: u64, is_solutions: bool, out: &mut Vec<Entry>) -> Role {
        let is_keyed = self.level.closer == b'}';
        entries.pop_if(|last| {
            is_keyed && matches!(last, Err(own) if matches!(own.cause, Cause::NoSuchField(_)))
        });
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
        let is_twice =
            |own: &Value<'_>| values.iter().filter(|other| other.name == own.name).nth(1).is_some();
        let is_long = |own: &&Value<'_>| own.text.len() >= SHORTEST_GRID;
        let mut named = values.iter().filter(|value| value.usage == Use::Puzzle);
        if named.clone().filter(is_long).any(|own| own.index != usize::MAX && !is_twice(own)) {
            return false;
        }
        let mut grids = Vec::new();
        for own in values.iter().filter(is_long).filter(|own| matches!(own.usage, Use::Puzzle | Use::Unknown))
        {
            let Some(grid) = self.fields.grids_in(own).into_iter().find(Result::is_ok) else { continue };
            let is_repeated =
                is_open(&grid) && !matches!(own.name, b"" | b"user" | b"human") && is_twice(own);
            grids.push(grid);
            if is_repeated || pair(grids.clone(), false).len() > 1 {
                return true;
            }
            grids.truncate(4);
        }
        named.any(|value| !value.name.is_empty() && is_twice(value))
    }

    fn read_columns(&mut self, values: &[Value<'_>]) -> Vec<Entry> {
        let column = |usage: Use| values.iter().filter(move |value| value.usage == usage).cloned();
        let mut entries = Vec::new();
        for record in column(Use::Puzzle).zip(column(Use::Solution)).map(<[_; 2]>::from) {
            add_record(self.fields.read(record[0].line, &record), record[0].line, false, &mut entries);
        }
        entries
    }

    /// Passes over a part. If that is to be written back and ends a line by itself, so does its line ending.
    fn pass(&self, input: &mut Input<'_>, role: Role, start: usize, length: usize) -> bool {
        let (end, takes_ending) = (start + length, input.log.is_some() && self.outer.is_empty());
        let next = takes_ending.then(|| input.line_at(end)).flatten().map(|(_, next)| next);
        let end = next.filter(|&next| input.unread()[end..next].trim_ascii().is_empty()).unwrap_or(end);
        let length = input.unread().len();
        input.pass_as(role, start.min(length)..end.min(length));
        true
    }

    /// Reports the value at `start` as broken, and passes over its first line.
    fn give_up(&mut self, input: &mut Input<'_>, start: usize, message: &str, out: &mut Vec<Entry>) -> bool {
        let line = input.line + count_lines(input.unread().get(..start).unwrap_or_default());
        out.push(Err(Cause::Syntax("JSON", message.into()).at(line)));
        let is_list = self.outer.is_empty() && input.unread().get(start) == Some(&b'[');
        let end = input.line_at(start).map_or(input.unread().len(), |(_, next)| next);
        input.pass_as(Role::Record, 0..end);
        self.awaited = Some(if is_list { b'[' } else { b'{' });
        self.level = Level { has_records: self.level.has_records, ..Level::default() };
        self.outer.clear();
        true
    }
}

/// Whether `values` have a list of puzzles, and a list of as many solutions.
fn are_columns(values: &[Value<'_>]) -> bool {
    let mut usages: Vec<Use> = values.iter().map(|value| value.usage).collect();
    usages.retain(|usage| matches!(usage, Use::Puzzle | Use::Solution));
    usages.len() >= 4 && usages.chunk_by(Use::eq).map(<[Use]>::len).eq([usages.len() / 2; 2])
}
