//! Puzzles that carry their own rules, and so also their own size. `docs/variants.md` has the forms.

mod draft;
pub mod fpuzzles;
pub mod iss;
mod killer;
mod link;
mod map;
mod typed;

pub use typed::{Heading, Typed};

use super::types::{Cause, Entry};
use crate::grid::Shape;

/// The variant that is one word of the `text` on `line`, and the rest of that text.
pub fn find(text: &str, line: u64, asked: Option<Shape>) -> Option<(Entry, String)> {
    if text.len() > draft::LONGEST && text.contains('~') {
        return Some((Err(Cause::VariantTooLong.at(line)), String::new()));
    }
    let words = || text.split([' ', '\t', ',', ';', '"']).filter(|word| !word.is_empty());
    // The short form of a killer can have commas in it.
    let mut longer = text.split([' ', '\t', '"', ';']).chain(words());
    if let Some(word) = longer.find(|word| killer::is_string(word.as_bytes())) {
        let draft = killer::read(word, line, asked).map_err(|cause| cause.at(line));
        return Some((draft.and_then(|draft| draft.puzzle(None, line)), text.replacen(word, "", 1)));
    }
    if words().any(iss::is_text) {
        let (parts, rest): (Vec<&str>, Vec<&str>) = words().partition(|word| iss::is_part(word));
        let draft = iss::read(&[(parts.concat(), line)], line, None, asked);
        return Some((draft.and_then(|draft| draft.puzzle(None, line)), rest.join(" ")));
    }
    let word = words().find(|word| link::is_link(word))?;
    // A short link in a sentence says where a puzzle is from.
    if !text.trim_start_matches('"').starts_with(word) && word.len() < 100 {
        return None;
    }
    // A plus in a link may have become a space.
    let link = text[text.find(word)?..].split(['\t', ',', '"']).next()?;
    Some((link::read(link, line, asked)?, text.replacen(word, "", 1)))
}
