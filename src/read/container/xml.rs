//! Parses one XML element, or one HTML table, as it streams by.

use super::tree::{Kind, Tree};
use super::{Outcome, Sink, Unit, parsable};
use crate::read::Cause;
use crate::read::error::excerpt;
use crate::read::input::{Input, LONG_LINE, Place};
use quick_xml::events::{BytesStart, Event};

/// A file that starts with one of these is a web page, which is text but for its tables.
const HTML_TAGS: [&str; 13] =
    ["html", "head", "body", "div", "p", "pre", "h1", "h2", "h3", "img", "br", "meta", "style"];

#[derive(Default)]
pub struct Xml {
    /// The text since the last tag, and where it starts.
    text: Vec<u8>,
    text_place: Place,
    /// Whether any element has ended. Until then the first may be a title in angle brackets.
    has_element: bool,
    /// In an HTML table: whether a cell is open.
    in_cell: Option<bool>,
}

impl Xml {
    /// Parses a tag, or the text up to one.
    pub fn step(&mut self, input: &mut Input, tree: &mut Tree, sink: &mut Sink<'_>) -> Outcome {
        let unread = input.unread();
        // Only comments and the like can hold a `<`.
        let next_tag = memchr::memchr(b'<', unread.get(1..).unwrap_or_default()).map(|at| at + 2);
        let piece = parsable(&unread[..next_tag.unwrap_or(unread.len())]);
        let text = if piece.starts_with(b"<!") { unread } else { &piece };
        let mut parser = quick_xml::Reader::from_reader(text);
        parser.config_mut().allow_unmatched_ends = true;
        parser.config_mut().allow_dangling_amp = true;
        let event = parser.read_event();
        let length = parser.buffer_position() as usize;
        let may_go_on = text.len() == unread.len() && (event.is_err() || length == unread.len());
        let result = match event {
            _ if may_go_on && !input.has_ended => return Outcome::NeedsInput,
            Ok(Event::Eof) => Err(syntax("the text ends too early")),
            Ok(event) => self.add(event, input.place(length), tree),
            Err(error) => Err(syntax(&error.to_string())),
        };
        let ends_line = |&at: &usize| unread[at] == b'\n' || unread.get(at + 1) != Some(&b'\n');
        let lines = memchr::memchr2_iter(b'\n', b'\r', &unread[..length]).filter(ends_line).count();
        input.consume(length, lines);
        match result {
            Err(cause) if cause != Cause::TooDeep && (!self.has_element || self.in_cell.is_some()) => {
                Outcome::Doubtful(cause)
            }
            Err(cause) => Outcome::Broken(cause),
            Ok(()) if tree.innermost().is_none() => Outcome::Finished,
            Ok(()) if tree.is_large() => {
                sink(Unit::Record(tree));
                tree.forget_finished().map_or_else(Outcome::Broken, |()| Outcome::Continues)
            }
            Ok(()) => Outcome::Continues,
        }
    }

    fn add(&mut self, event: Event<'_>, place: Place, tree: &mut Tree) -> Result<(), Cause> {
        if self.text.is_empty() {
            self.text_place = place;
        }
        match event {
            Event::Text(text) => self.text.extend_from_slice(text.as_bytes()),
            Event::CData(text) => self.text.extend_from_slice(text.as_bytes()),
            Event::GeneralRef(reference) => {
                let character = reference.resolve_char_ref().ok().flatten().unwrap_or(' ');
                self.text.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes());
            }
            Event::Start(tag) => self.start(&tag, place, tree)?,
            Event::End(tag) => self.end(tag.name().as_ref(), place, tree)?,
            Event::Empty(tag) => {
                self.start(&tag, place, tree)?;
                self.end(tag.name().as_ref(), place, tree)?;
            }
            _ => {}
        }
        if self.text.len() > 256 * LONG_LINE { Err(Cause::TooLong) } else { Ok(()) }
    }

    fn start(&mut self, tag: &BytesStart<'_>, place: Place, tree: &mut Tree) -> Result<(), Cause> {
        let name = tag.name().as_ref().to_ascii_lowercase();
        let mut attributes = tag.html_attributes();
        let attributes = attributes.with_checks(false).flatten();
        match (name.as_str(), self.in_cell) {
            ("table", None) if tree.root().is_none() => {
                self.in_cell = Some(false);
                tree.open(Kind::List, b"", place)?;
            }
            ("tr", Some(_)) => {
                self.end("tr", place, tree)?;
                tree.open(Kind::List, b"row", place)?;
            }
            ("td" | "th", Some(_)) => {
                self.end("td", place, tree)?;
                self.in_cell = Some(name == "td");
            }
            ("input", Some(_)) => {
                let values = attributes.filter(|attribute| attribute.key.as_ref() == "value");
                self.text.extend(values.flat_map(|attribute| attribute.value.as_bytes().to_vec()));
            }
            ("br", Some(_)) => self.text.push(b'\n'),
            (_, Some(_)) => {}
            (name, None) if tree.root().is_none() && HTML_TAGS.contains(&name) => return Err(syntax("HTML")),
            (_, None) => {
                self.add_text(tree);
                tree.open(Kind::Object, tag.name().as_ref().as_bytes(), place)?;
                for attribute in attributes {
                    let value = quick_xml::escape::unescape(&attribute.value);
                    let value = value.as_deref().unwrap_or(&attribute.value);
                    tree.add(attribute.key.as_ref().as_bytes(), value.as_bytes(), place);
                }
            }
        }
        Ok(())
    }

    fn end(&mut self, name: &str, place: Place, tree: &mut Tree) -> Result<(), Cause> {
        if let Some(in_cell) = self.in_cell {
            // HTML may leave out the ends of cells and rows, so each also ends what is inside it.
            let levels = ["td", "tr", "table"].iter().position(|tag| name.eq_ignore_ascii_case(tag));
            let Some(levels) = levels else { return Ok(()) };
            if in_cell {
                tree.add(b"", self.text.trim_ascii(), self.text_place);
            }
            self.text.clear();
            self.in_cell = Some(false);
            while tree.innermost().is_some_and(|node| levels == 2 || (levels == 1 && node.name() == b"row")) {
                tree.close(place.end);
            }
            return Ok(());
        }
        let element = tree.innermost().filter(|element| element.name() == name.as_bytes());
        let element =
            element.ok_or_else(|| syntax(&format!("</{}> ends no element", excerpt(name.as_bytes()))))?;
        if element.children().next().is_none() && self.text.trim_ascii().is_empty() {
            tree.add(name.as_bytes(), b"", place);
        }
        self.add_text(tree);
        tree.close(place.end);
        self.has_element = true;
        Ok(())
    }

    /// Makes the text since the last tag a field, with the name of its element.
    fn add_text(&mut self, tree: &mut Tree) {
        if let Some(element) = tree.innermost().filter(|_| !self.text.trim_ascii().is_empty()) {
            let name = element.name().to_vec();
            tree.add(&name, &self.text, self.text_place);
        }
        self.text.clear();
    }
}

fn syntax(message: &str) -> Cause {
    Cause::Syntax { format: "XML", message: message.replace(char::is_control, "?").into() }
}
