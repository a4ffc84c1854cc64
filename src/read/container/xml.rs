//! XML and HTML. The attributes and texts of elements are the fields of a record, up to the next
//! element like one around its puzzle. A `<table>` is a grid.

use crate::read::fields::{Fields, Use};
use crate::read::input::{Input, LONGEST, MOST_ITEMS, count_lines};
use crate::read::types::{Cause, Entry, ReadOptions, is_slight};
use quick_xml::events::{BytesStart, Event};

pub fn starts_at(input: &mut Input<'_>, start: usize) -> bool {
    let mut byte = |at: usize| input.skip(at, b"").map_or(0, |(_, byte)| byte);
    byte(start) == b'<' && matches!(byte(start + 1), b'?' | b'!' | b'a'..=b'z' | b'A'..=b'Z')
}

pub struct Xml {
    fields: Fields,
    open: Vec<String>,
    /// The text since the last tag.
    text: String,
    /// The fields of the record so far, each with its name and line, and how long they are together.
    record: Vec<(String, String, u64)>,
    length: usize,
    /// The elements around the record's puzzle, once it has one.
    holders: Vec<String>,
}

impl Xml {
    pub fn new(options: &ReadOptions) -> Self {
        let (open, text, record, length, holders) = Default::default();
        Self { fields: Fields::new(options), open, text, record, length, holders }
    }

    pub fn step(&mut self, input: &mut Input<'_>, out: &mut Vec<Entry>) -> bool {
        let (line, text) = (input.line, input.unread());
        let mut parser = quick_xml::Reader::from_reader(text);
        parser.config_mut().allow_unmatched_ends = true;
        parser.config_mut().allow_dangling_amp = true;
        let (event, length) = (parser.read_event(), text.len() - parser.get_ref().len());
        let fault = match event {
            _ if (length == text.len() || event.is_err()) && !input.has_ended => return input.fill(),
            // HTML may leave out the ends of its elements, and a title in angle brackets has none.
            Ok(Event::Eof) if self.open.is_empty() || self.open[0] == "html" || self.length == 0 => None,
            Ok(Event::Eof) => Some("the text ends too early".into()),
            Err(error) => Some(error.to_string().replace(char::is_control, "?")),
            Ok(event) => {
                self.add(&event, line, out);
                input.pass(length, count_lines(&text[..length]));
                if self.length + self.text.len() > LONGEST || self.record.len() + self.open.len() > MOST_ITEMS
                {
                    input.end_at(0, Cause::TooLong);
                }
                return true;
            }
        };
        self.end_text(line);
        self.end_record(out);
        out.extend(fault.map(|message| Err(Cause::Syntax("XML", message.into()).at(line))));
        false
    }

    fn add(&mut self, event: &Event<'_>, line: u64, out: &mut Vec<Entry>) {
        let is_in_table = self.open.last().is_some_and(|name| name == "table");
        match event {
            Event::Text(text) => self.text += if is_in_table { text.trim() } else { text },
            Event::CData(text) => self.text += text,
            Event::GeneralRef(name) => self.text.push(name.resolve_char_ref().ok().flatten().unwrap_or(' ')),
            Event::Start(tag) | Event::Empty(tag) => match tag.name().as_ref().to_lowercase().as_str() {
                "tr" | "br" => self.text += "\n",
                "td" | "th" => self.text += "\t",
                _ if is_in_table => {}
                name => self.start(name, tag, matches!(event, Event::Empty(_)), line, out),
            },
            Event::End(tag) if !is_in_table || tag.name().as_ref().eq_ignore_ascii_case("table") => {
                self.end_text(line);
                let is_own = |open: &String| tag.name().as_ref().eq_ignore_ascii_case(open);
                let depth = self.open.iter().rev().take(64).position(is_own);
                self.open.truncate(self.open.len() - depth.map_or(0, |depth| depth + 1));
            }
            _ => {}
        }
    }

    fn start(&mut self, name: &str, tag: &BytesStart<'_>, is_empty: bool, line: u64, out: &mut Vec<Entry>) {
        self.end_text(line);
        if self.holders.get(self.open.len()).is_some_and(|holder| holder == name) {
            self.end_record(out);
        }
        self.open.push(name.into());
        for attribute in tag.html_attributes().with_checks(false).flatten().take(MOST_ITEMS) {
            let value = quick_xml::escape::unescape(&attribute.value);
            self.add_field(attribute.key.as_ref(), value.as_deref().unwrap_or(&attribute.value), line);
        }
        if is_empty && tag.attributes_raw().trim().is_empty() {
            self.add_field(name, "", line);
        }
        self.open.pop_if(|_| is_empty);
    }

    /// Makes the text up to a tag on `line` a field, with the name of its element.
    fn end_text(&mut self, line: u64) {
        let text = std::mem::take(&mut self.text);
        if !text.trim().is_empty() {
            let first = line.saturating_sub(count_lines(text.trim_start().as_bytes())).max(1);
            self.add_field(&self.open.last().cloned().unwrap_or_default(), &text, first);
        }
    }

    fn add_field(&mut self, name: &str, text: &str, line: u64) {
        let value = self.fields.value(name.as_bytes(), self.record.len(), line, text.as_bytes().into());
        let mut has_grid = || !self.fields.text.read_field(&value.text, value.line).iter().all(is_slight);
        if self.holders.is_empty() && (value.usage == Use::Puzzle || has_grid()) {
            self.holders.clone_from(&self.open);
        }
        self.length += name.len() + text.len();
        self.record.push((name.into(), text.into(), line));
    }

    fn end_record(&mut self, out: &mut Vec<Entry>) {
        let (record, mut values) = (std::mem::take(&mut self.record), Vec::new());
        for (index, (name, text, line)) in record.iter().enumerate() {
            values.push(self.fields.value(name.as_bytes(), index, *line, text.as_bytes().into()));
        }
        out.extend(values.last().map(|last| self.fields.read(last.line, &values)).unwrap_or_default());
        (self.length, self.holders) = (1, Vec::new());
    }
}
