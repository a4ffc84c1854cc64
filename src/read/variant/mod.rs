//! Puzzles that carry their own rules, and so also their own size. `docs/variants.md` has the forms.

mod block;
mod draft;
mod fpuzzles;
mod iss;
mod killer;
mod line;
mod link;
mod map;

use super::container::{Sink, Unit};
use super::input::{Line, Place};
use super::member::{Member, Record};
use super::names::{is_puzzle_name, is_solution_name};
use super::{Cause, Entry, Puzzle, ReadOptions, read_one};
use crate::grid::Shape;
use block::Block;
use draft::Draft;
pub use fpuzzles::is_puzzle as is_fpuzzles;

/// The most text of one puzzle, also once a link is unpacked.
const LONGEST: usize = 1 << 20;

/// Takes the lines of variants out of the text, and hands on a puzzle for them.
pub struct Variants {
    options: ReadOptions,
    block: Option<Block>,
}

/// A form that is one word.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    Iss,
    Killer,
    Link,
}

fn invalid(message: impl Into<Box<str>>) -> Cause {
    Cause::BadRule(message.into())
}

impl Form {
    #[inline]
    fn of(word: &[u8]) -> Option<Self> {
        match word {
            [b'.', ..] if iss::is_text(word) => Some(Self::Iss),
            _ if link::is_link(word) => Some(Self::Link),
            _ => killer::is_string(word).then_some(Self::Killer),
        }
    }

    fn read(self, text: &str, line: u64, shape: Option<Shape>) -> Entry {
        match self {
            _ if text.len() > LONGEST => Err(Cause::VariantTooLong.at(line)),
            Self::Iss => iss::read(&[(text, line)], None, shape)?.puzzle(line),
            Self::Killer => killer::read(text, line, shape).map_err(|cause| cause.at(line))?.puzzle(line),
            Self::Link => link::read(text, line, shape),
        }
    }
}

/// Whether a field is a variant.
pub fn is_variant(text: &[u8]) -> bool {
    Form::of(text.trim_ascii()).is_some()
}

/// The variants of a record that is one, or has some in its fields.
pub fn read_record(record: &Record<'_>, shape: Option<Shape>, keeps_bad_solutions: bool) -> Vec<Entry> {
    if is_fpuzzles(record.node) {
        return vec![fpuzzles::read(record.node, None, shape)];
    }
    let is_solution = |member: &&Member<'_>| match member.name {
        [] => is_digits(member.node.text()),
        name => is_solution_name(name) && member.node.text().len() >= 16,
    };
    let solution =
        record.members.iter().find(is_solution).map(|member| String::from_utf8_lossy(member.node.text()));
    let has_named = record.members.iter().any(|member| is_puzzle_name(member.name));
    let variants = record
        .members
        .iter()
        .filter(|member| !has_named || is_puzzle_name(member.name))
        .filter_map(|member| {
            let text = member.node.text().trim_ascii();
            let entry = Form::of(text)?.read(&String::from_utf8_lossy(text), member.node.place().line, shape);
            Some(with_solution(entry, solution.as_deref(), keeps_bad_solutions))
        });
    variants.collect()
}

fn is_digits(word: &[u8]) -> bool {
    word.len() >= 16 && word.iter().all(u8::is_ascii_digit)
}

fn with_solution(entry: Entry, solution: Option<&str>, keeps_bad: bool) -> Entry {
    let Some(solution) = solution else { return entry };
    let puzzle = entry?;
    let line = puzzle.line;
    let solution = read_one(solution, Some(puzzle.board.shape())).map_err(|error| error.cause);
    puzzle.with_answer(Some(solution), keeps_bad).map_err(|cause| cause.at(line))
}

impl Variants {
    pub fn new(options: &ReadOptions) -> Self {
        Self { options: ReadOptions { rules: Vec::new(), ..options.clone() }, block: None }
    }

    pub fn is_idle(&self) -> bool {
        self.block.is_none()
    }

    #[inline]
    pub fn read(&mut self, unit: Unit<'_>, sink: &mut Sink<'_>) {
        let is_taken = match unit {
            Unit::Row(..) | Unit::Record(_) if self.is_idle() => false,
            Unit::Line(line) | Unit::Row(line, _) => self.take(line, sink),
            _ => {
                self.finish(sink);
                false
            }
        };
        if !is_taken {
            sink(unit);
        }
    }

    fn take(&mut self, line: Line<'_>, sink: &mut Sink<'_>) -> bool {
        if self.is_idle() && !may_start(line.text) {
            return false;
        }
        let text = String::from_utf8_lossy(line.text);
        let text = text.split(" #").next().unwrap_or_default();
        let text = text.trim_matches(|character: char| character.is_whitespace() || character == '\u{feff}');
        if let Some(block) = &mut self.block
            && block.take(text, line, &self.options)
        {
            return true;
        }
        self.finish(sink);
        if text.starts_with('#') || text.starts_with("//") {
            return false;
        }
        self.block = Block::start(text, line, &self.options);
        !self.is_idle() || self.read_line(text, line.place, sink)
    }

    /// Reads a variant that is all on this line, with an id before it or a solution after it.
    fn read_line(&self, text: &str, place: Place, sink: &mut Sink<'_>) -> bool {
        let words = || text.split(char::is_whitespace).map(|word| word.trim_matches(['"', ';']));
        let fields = || text.split([' ', '\t', ',', ';', '"']).filter(|field| !field.is_empty());
        // The short form of a killer can have commas in it.
        let whole = words().find(|word| killer::is_string(word.as_bytes())).map(|word| (Form::Killer, word));
        let Some((form, word)) =
            whole.or_else(|| fields().find_map(|word| Some((Form::of(word.as_bytes())?, word))))
        else {
            return false;
        };
        // A link in a sentence says where a puzzle is from.
        if form == Form::Link && !text.trim_start_matches('"').starts_with(word) && word.len() < 100 {
            return false;
        }
        let rest = &text[text.find(word).unwrap_or(0)..];
        let solution = fields().rfind(|field| is_digits(field.as_bytes()));
        let parts: String;
        let word = match form {
            Form::Iss => {
                parts = fields().filter(|field| iss::is_part(field)).collect();
                &parts
            }
            Form::Link => rest.split(['\t', ',', '"']).next().unwrap_or(rest),
            Form::Killer => word,
        };
        sink(Unit::Puzzle(
            &with_solution(
                form.read(word, place.line, self.options.shape),
                solution,
                self.options.keeps_bad_solutions,
            ),
            place,
        ));
        true
    }

    fn finish(&mut self, sink: &mut Sink<'_>) {
        if let Some(block) = self.block.take().filter(|block| !block.is_title()) {
            let place = block.place;
            block.finish(&self.options).iter().for_each(|entry| sink(Unit::Puzzle(entry, place)));
        }
    }
}

/// A quick test that spares the lines of ordinary puzzles a closer look.
#[inline]
fn may_start(text: &[u8]) -> bool {
    text.iter().fold(false, |any, &byte| any | (byte > b'9' && byte != b'|'))
}

impl Draft {
    fn puzzle(self, line: u64) -> Entry {
        Ok(Puzzle::new(line, self.board()?))
    }
}
