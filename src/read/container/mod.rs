//! What an input is. Its first line that says anything decides, once and for all.

mod json;
mod plain;
pub mod scan;
pub mod table;
mod xml;

use super::fields::Use;
use super::input::{Input, MOST_ITEMS, Role};
use super::text::{Text, grids_in, has_words, is_comment, is_rule};
use super::types::{Entry, ReadOptions, is_slight};
use crate::csv_row::Splitter;
use table::Table;

/// An input that has said nothing in this many bytes is plain text.
const LONGEST_PREAMBLE: usize = 64 << 10;

pub enum Container {
    Plain(Text),
    Table(Table),
    Json(json::Json),
    Xml(xml::Xml),
}

impl Container {
    /// Decides, and passes over the titles above a table, JSON or XML.
    pub fn of(input: &mut Input<'_>, options: &ReadOptions) -> Self {
        let found = Self::find(input, options).filter(|found| found.0 <= input.unread().len());
        // A damaged puzzle is never passed over as a title.
        let are_titles = |end| grids_in(&input.unread()[..end]).iter().all(is_slight);
        let Some((start, container)) = found.filter(|found| are_titles(found.0)) else {
            return Self::Plain(Text::new(options));
        };
        input.pass_as(Role::Other, 0..start);
        container
    }

    /// Reads a little, or until there are the `wanted` entries, and says whether there is more.
    pub fn step(&mut self, input: &mut Input<'_>, out: &mut Vec<Entry>, wanted: usize) -> bool {
        match self {
            Self::Plain(text) => plain::step(text, input, out, wanted),
            Self::Table(table) => table.step(input, out),
            Self::Json(json) => json.step(input, out),
            Self::Xml(xml) => xml.step(input, out),
        }
    }

    /// Where the records start, unless the input is plain text.
    fn find(input: &mut Input<'_>, options: &ReadOptions) -> Option<(usize, Self)> {
        let (mut above, mut start, mut may_be_json) = (Vec::<(usize, Vec<Vec<u8>>)>::new(), 0, true);
        let is_told = |name: &[u8]| options.puzzle_field.iter().any(|field| field.is(name, usize::MAX));
        while start < LONGEST_PREAMBLE {
            if may_be_json && json::starts_at(input, start) {
                return Some((start, Self::Json(json::Json::new(options))));
            } else if xml::starts_at(input, start) {
                return Some((start, Self::Xml(xml::Xml::new(options))));
            }
            let (end, next) = input.line_at(start)?;
            let line = input.unread()[start..end].to_vec();
            let separator = separator_of(&line);
            let fields = Splitter::fields_of(&line, separator, MOST_ITEMS);
            let has_name = fields.iter().any(|name| Use::of(name) == Use::Puzzle || is_told(name));
            if has_name && is_header(&fields, separator, input, next) {
                return Some((start, Self::Table(Table::new(options, separator, true))));
            } else if fields.len() > 1 && !is_comment(&line) && has_puzzle(&fields) {
                // The lines above it that have as many fields belong to the table, and may be its header.
                let top = above.iter().rev().take_while(|(_, own)| own.len() == fields.len()).last();
                let is_name = |name: &Vec<u8>| !name.first().is_some_and(u8::is_ascii_digit);
                let table = Table::new(options, separator, top.is_some_and(|top| top.1.iter().all(is_name)));
                return Some((top.map_or(start, |top| top.0), Self::Table(table)));
            }
            // Damage in one of several long fields leaves it open whether they are a table's.
            let may_be_record = fields.len() > 1 && fields.iter().any(|field| field.len() > 15);
            if grids_in(&line).iter().any(|grid| grid.is_ok() || !may_be_record) {
                return None;
            }
            may_be_json &= is_comment(&line) || !line.iter().any(|byte| b"[{(".contains(byte));
            above.extend((!is_rule(&line) && !line.trim_ascii().is_empty()).then_some((start, fields)));
            start = next;
        }
        None
    }
}

/// The commonest separator outside quotes and lists. Other text seldom has tabs, so those count double.
fn separator_of(line: &[u8]) -> u8 {
    let outside = line.split(|byte| b"\"[]".contains(byte)).step_by(2).flatten();
    let weight = |own: &u8| outside.clone().filter(|&byte| byte == own).count() << u8::from(*own == b'\t');
    b"|\t;,".iter().copied().max_by_key(weight).unwrap_or(b',')
}

/// Whether one of `fields` is a puzzle and nothing else.
fn has_puzzle(fields: &[Vec<u8>]) -> bool {
    let mut bare = fields.iter().filter(|field| !field.contains(&b' ') || !has_words(field));
    bare.any(|field| matches!(&grids_in(field)[..], [Ok(_)]))
}

/// Whether a line with these `names` is a header and no title, by the line that is `below` it.
fn is_header(names: &[Vec<u8>], separator: u8, input: &mut Input<'_>, mut below: usize) -> bool {
    while let Some((end, next)) = input.line_at(below).filter(|_| below < LONGEST_PREAMBLE) {
        let line = input.unread()[below..end].trim_ascii();
        let fields = Splitter::fields_of(line, separator, MOST_ITEMS);
        match names.iter().filter(|name| !name.is_empty()).count() {
            _ if line.is_empty() || is_rule(line) || (is_comment(line) && fields.len() == 1) => below = next,
            _ if fields.len() >= 4 && fields.iter().all(|field| field.len() <= 3) => return false,
            1 => return names.len() == fields.len() && (line[0] == b'"' || has_puzzle(&fields)),
            _ => return fields.len() > 1 || line[0] == b'"',
        }
    }
    false
}
