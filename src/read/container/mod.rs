//! Finds out what each part of the text is written in, and cuts it into lines and records.

mod columns;
mod json;
mod table;
mod tree;
mod xml;

pub use tree::{Kind, Node, Tree};

use super::input::{Input, Line, Place};
use super::mark::Mark;
use super::{Cause, Entry, Field, Format, plain};
use json::Json;
use std::borrow::Cow;
use table::Tables;
use xml::Xml;

/// What the next stage gets.
#[derive(Clone, Copy)]
pub enum Unit<'a> {
    Line(Line<'a>),
    /// A line, and the cells that it is if the size is 9×9.
    Row(Line<'a>, [Mark; 9]),
    Record(&'a Tree),
    /// A variant, which is the same at every size.
    Puzzle(&'a Entry, Place),
    Damage(&'a Cause, Place),
    End,
}

pub type Sink<'a> = dyn FnMut(Unit<'_>) + 'a;

/// How a step through a JSON value or an XML element went.
enum Outcome {
    Continues,
    NeedsInput,
    Finished,
    Broken(Cause),
    /// It is broken, unless it is text that only began like JSON or XML.
    Doubtful(Cause),
}

#[derive(Default)]
enum State {
    #[default]
    Lines,
    Json(Json),
    Xml(Xml),
    /// Passing over the rest of a value that is broken in this line: to the end of its only line, or
    /// else up to the next value.
    Skipping(Cause, u64),
}

#[derive(Default)]
pub struct Container {
    state: State,
    tables: Tables,
    tree: Tree,
    /// Where the open value starts.
    start: Place,
    /// Whether the open value can still be read again as text, since none of it was handed on.
    can_reread: bool,
    /// The offset up to which the input is known to be neither JSON nor XML.
    text_until: u64,
    /// Whether the input has had a line of text, and so is no XML document.
    has_text: bool,
}

impl Container {
    pub fn new(puzzle_field: Option<Field>) -> Self {
        Self { tables: Tables::new(puzzle_field), ..Self::default() }
    }

    /// The offset from which text may be needed again.
    pub fn needs_from(&self) -> u64 {
        if self.can_reread { self.start.start } else { u64::MAX }
    }

    /// Reads a little, and says whether it can go on without more input.
    pub fn step(&mut self, input: &mut Input, sink: &mut Sink<'_>) -> bool {
        let mut sink_for_parts = |unit: Unit<'_>| {
            self.can_reread = false;
            sink(unit);
        };
        let outcome = match &mut self.state {
            State::Lines => return self.read_line(input, sink),
            &mut State::Skipping(_, line) => return self.skip(input, line == self.start.line, sink),
            State::Json(json) => json.step(input, &mut self.tree, &mut sink_for_parts),
            State::Xml(xml) => xml.step(input, &mut self.tree, &mut sink_for_parts),
        };
        let here = input.place(0);
        let is_text = match outcome {
            Outcome::Continues => return true,
            Outcome::NeedsInput => return false,
            Outcome::Finished => self.is_part_of_line(input),
            Outcome::Doubtful(_) => true,
            Outcome::Broken(_) => false,
        };
        self.state = State::Lines;
        if is_text && self.can_reread && input.rewind(self.start) {
            self.text_until = here.start.max(self.start.start + 1);
        } else if let Outcome::Broken(cause) | Outcome::Doubtful(cause) = outcome {
            self.tree.drop_unfinished();
            sink(Unit::Record(&self.tree));
            // A line that ends too early is only noticed at the start of the next.
            let line = self.start.line.max(here.line - u64::from(input.is_at_line_start()));
            self.state = State::Skipping(cause, line);
        } else {
            sink(Unit::Record(&self.tree));
        }
        self.can_reread = false;
        self.tree.clear();
        true
    }

    pub fn finish(&mut self, input: &Input, sink: &mut Sink<'_>) {
        self.end_skipping(input, sink);
        self.tables.release(sink);
        sink(Unit::End);
    }

    /// Whether the list that has just ended is a row of a grid, or the first field of a table's row.
    fn is_part_of_line(&self, input: &Input) -> bool {
        let has_more_fields = !input.is_at_line_start() && matches!(input.unread(), [b';' | b'\t', ..]);
        self.tree
            .root()
            .is_some_and(|root| root.kind() == Kind::List && (!root.is_puzzle_sized() || has_more_fields))
    }

    fn read_line(&mut self, input: &mut Input, sink: &mut Sink<'_>) -> bool {
        let here = input.place(0);
        while !self.tables.is_open()
            && !self.tables.is_holding()
            && let Some(line) = input.line(0)
            && let Some(cells) = plain::row(input.unread(), line.text.len())
        {
            sink(Unit::Row(line, cells));
            input.consume(line.length(), 1);
            self.has_text = true;
        }
        if input.place(0).start > here.start {
            return true;
        }
        let may_start_value = here.start >= self.text_until && !self.tables.is_open();
        let is_margin = |byte: &&u8| b" \t".contains(byte) || (**byte == b',' && !input.is_at_line_start());
        let margin = input.unread().iter().take_while(is_margin).count();
        // A list below a header is a field, and an indented one below text is part of source code.
        let may_be_row =
            self.tables.is_holding() || (self.has_text && margin > 0 && input.is_at_line_start());
        self.state = match input.unread().get(margin) {
            Some(b'[') if may_start_value && !may_be_row => State::Json(Json::new(here.line)),
            Some(b'{') if may_start_value => State::Json(Json::new(here.line)),
            Some(b'<') if may_start_value && !self.has_text => State::Xml(Xml::default()),
            _ => {
                let Some(line) = input.line(0) else { return false };
                self.has_text |= margin < line.text.len();
                let Some(table) = html_table(line.text)
                    .filter(|&at| here.start + at as u64 >= self.text_until && !self.tables.is_open())
                else {
                    let taken = self.tables.read(line, input, sink);
                    return taken.map(|(bytes, lines)| input.consume(bytes, lines)).is_some();
                };
                self.tables.release(sink);
                sink(Unit::Line(Line { text: &line.text[..table], ..line }));
                input.consume(table, 0);
                State::Xml(Xml::default())
            }
        };
        self.tables.release(sink);
        self.start = input.place(0);
        self.can_reread = true;
        self.tree.format = if matches!(self.state, State::Json(_)) { Format::Json } else { Format::Xml };
        if input.place(0).start == here.start && !input.unread().starts_with(b"<") {
            input.consume(margin, 0);
        }
        true
    }

    /// Hands on the broken value that has been passed over, if there is one.
    fn end_skipping(&mut self, input: &Input, sink: &mut Sink<'_>) {
        if let State::Skipping(cause, line) = std::mem::take(&mut self.state) {
            sink(Unit::Damage(&cause, Place { line, start: self.start.start, end: input.place(0).start }));
        }
    }

    fn skip(&mut self, input: &mut Input, is_one_line: bool, sink: &mut Sink<'_>) -> bool {
        if input.is_at_line_start() && (is_one_line || matches!(input.unread(), [b'{' | b'[', ..])) {
            self.end_skipping(input, sink);
            return true;
        }
        match input.line(0) {
            Some(line) => input.consume(line.length(), line.ending.min(1)),
            None if input.unread().len() > 1 => input.consume(input.unread().len() - 1, 0),
            None => return false,
        }
        true
    }
}

/// As much of the JSON value at the start of `text` as is well-formed.
pub fn parse_json(mut text: &[u8]) -> Tree {
    let (mut input, mut tree, mut json, mut is_whole) =
        (Input::default(), Tree::default(), Json::new(0), true);
    while !input.has_ended && input.fill(&mut text, 0).is_ok() {}
    while let Outcome::Continues = json.step(&mut input, &mut tree, &mut |_| is_whole = false) {}
    if is_whole { tree } else { Tree::default() }
}

/// Where an HTML table starts in `text`.
fn html_table(text: &[u8]) -> Option<usize> {
    memchr::memchr_iter(b'<', text)
        .find(|&at| text.get(at..at + 6).is_some_and(|tag| tag.eq_ignore_ascii_case(b"<table")))
}

/// `text` with spaces for the bytes that the JSON and XML parsers would refuse: those that are not
/// UTF-8, non-breaking spaces and byte order marks.
fn parsable(text: &[u8]) -> Cow<'_, [u8]> {
    if text.is_ascii() {
        return text.into();
    }
    let chunks = text.utf8_chunks().map(|chunk| {
        chunk.valid().replace('\u{a0}', "  ").replace('\u{feff}', "   ") + &" ".repeat(chunk.invalid().len())
    });
    chunks.collect::<String>().into_bytes().into()
}
