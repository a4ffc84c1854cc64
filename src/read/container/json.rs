//! Parses one JSON value as it streams by.

use super::columns::Parted;
use super::tree::{Kind, Tree};
use super::{Outcome, Sink, Unit, parsable};
use crate::read::Cause;
use crate::read::input::{Input, Place};
use json_event_parser::{JsonEvent, LowLevelJsonParser};

/// What Python writes in place of JSON's own words.
const PYTHON_WORDS: [&str; 6] = ["NaN", "None", "True", "False", "Infinity", "-Infinity"];

const WINDOW: usize = 1024;

pub struct Json {
    parser: LowLevelJsonParser,
    key: Vec<u8>,
    first_line: u64,
    /// How much of a long line to parse next.
    window: usize,
    /// Whether any object has a member so far. Lists alone may be source code.
    has_member: bool,
    /// Whether the value is an object whose first line could be a JSON Lines record that was cut short.
    may_be_cut: bool,
    parted: Parted,
}

impl Json {
    pub fn new(first_line: u64) -> Self {
        let parser = LowLevelJsonParser::new();
        Self {
            parser,
            key: Vec::new(),
            first_line,
            window: WINDOW,
            has_member: false,
            may_be_cut: false,
            parted: Parted::default(),
        }
    }

    /// Parses a line, or a part of a long one.
    pub fn step(&mut self, input: &mut Input, tree: &mut Tree, sink: &mut Sink<'_>) -> Outcome {
        let unread = input.unread();
        let window = &unread[..unread.len().min(self.window)];
        let is_long = window.len() < unread.len() && memchr::memchr2(b'\n', b'\r', window).is_none();
        let line = if is_long { None } else { input.line(0) };
        let length = match line {
            Some(line) => line.length(),
            // No word or number goes on past one of these.
            None if is_long => memchr::memrchr3(b',', b'[', b'{', window).map_or(0, |stop| stop + 1),
            None if input.has_ended => return broken("the text ends too early"),
            None => return Outcome::NeedsInput,
        };
        let place = input.place(length);
        if self.may_be_cut
            && place.line == self.first_line + 1
            && unread.starts_with(b"{")
            && input.is_at_line_start()
        {
            return broken("the line ends too early");
        }
        let piece = parsable(&unread[..length]);
        let (used, outcome) = self.parse(&piece, place, tree, sink);
        let ends_line = line.is_some() && piece[used..].trim_ascii().is_empty();
        if place.line == self.first_line {
            self.may_be_cut = tree.root().is_some_and(|root| root.kind() == Kind::Object)
                && !piece.trim_ascii_end().ends_with(b"[");
        }
        self.window = if used == 0 && is_long { self.window * 2 } else { WINDOW };
        let is_stuck = line.is_some() && !ends_line;
        input.consume(
            if ends_line { length } else { used },
            usize::from(ends_line && line.is_some_and(|line| line.ending > 0)),
        );
        match outcome {
            Outcome::Continues if is_stuck => broken("the line ends too early"),
            outcome => outcome,
        }
    }

    /// Returns how much of `piece` it used.
    fn parse(
        &mut self,
        piece: &[u8],
        place: Place,
        tree: &mut Tree,
        sink: &mut Sink<'_>,
    ) -> (usize, Outcome) {
        let mut used = 0;
        loop {
            let start = used + piece[used..].iter().take_while(|byte| b" \t,:".contains(byte)).count();
            let result = self.parser.parse_next(&piece[used..], false);
            used += result.consumed_bytes;
            let event = match result.event {
                None => return (used, Outcome::Continues),
                Some(Ok(event)) => event,
                // The parser goes on with the closing bracket.
                Some(Err(error)) if error.message().starts_with("Trailing comma") => continue,
                Some(Err(error)) => {
                    let token = &piece[start..];
                    let word = PYTHON_WORDS.into_iter().find(|word| token.starts_with(word.as_bytes()));
                    match word.map(|word| (word, self.parser.parse_next(b"null", false).event)) {
                        Some((word, Some(Ok(null)))) => {
                            used = start + word.len();
                            null
                        }
                        _ if !self.has_member || token.first().is_some_and(|byte| b"/#'(".contains(byte)) => {
                            return (start, Outcome::Doubtful(syntax(error.message())));
                        }
                        _ => return (start, broken(error.message())),
                    }
                }
            };
            let place = Place { start: place.start + start as u64, end: place.start + used as u64, ..place };
            match self.add(event, place, tree, sink) {
                Err(cause) => return (used, Outcome::Broken(cause)),
                Ok(()) if tree.innermost().is_none() => return (used, Outcome::Finished),
                Ok(()) => {}
            }
        }
    }

    fn add(
        &mut self,
        event: JsonEvent<'_>,
        at: Place,
        tree: &mut Tree,
        sink: &mut Sink<'_>,
    ) -> Result<(), Cause> {
        let has_key = !self.key.is_empty();
        match event {
            JsonEvent::ObjectKey(key) => {
                self.key.extend_from_slice(key.as_bytes());
                return Ok(());
            }
            JsonEvent::StartObject => tree.open(Kind::Object, &self.key, at)?,
            JsonEvent::StartArray => tree.open(Kind::List, &self.key, at)?,
            JsonEvent::EndObject | JsonEvent::EndArray => {
                tree.innermost()
                    .map_or(Ok(()), |node| self.parted.close(node))
                    .inspect_err(|_| tree.clear())?;
                tree.close(at.end);
            }
            JsonEvent::String(text) | JsonEvent::Number(text) => tree.add(&self.key, text.as_bytes(), at),
            JsonEvent::Boolean(truth) => tree.add(&self.key, if truth { b"true" } else { b"false" }, at),
            JsonEvent::Null => tree.add(&self.key, b"null", at),
        }
        self.has_member |= has_key;
        self.key.clear();
        if tree.is_large() {
            self.parted.note(tree).inspect_err(|_| tree.clear())?;
            sink(Unit::Record(tree));
            tree.forget_finished()?;
        }
        Ok(())
    }
}

fn syntax(message: &str) -> Cause {
    Cause::Syntax { format: "JSON", message: message.replace(char::is_control, "?").into() }
}

fn broken(message: &str) -> Outcome {
    Outcome::Broken(syntax(message))
}
