//! Makes a line of each bracketed list of cells, however it is laid out. That covers Python, NumPy, C,
//! JSON and MiniZinc.

use super::block::Block;
use super::cells::LONGEST_LINE;
use super::chars::{Classes, Line, has_words, spans};
use super::lines::{self, LineKind};
use crate::read::input::MOST_ITEMS;

const OPENERS: &[u8] = b"[{(";
const BRACKETS: &[u8] = b"[{(]})";

/// The start of a list whose end has not come yet.
#[derive(Default)]
pub struct Lists {
    pub held: Vec<u8>,
    number: u64,
    column: usize,
}

fn read_line(block: &mut Block, line: Line<'_>) -> LineKind {
    lines::read(block, line, Classes::of(line.text))
}

impl Lists {
    pub fn read(&mut self, block: &mut Block, line: Line<'_>) -> LineKind {
        let (mut rest, text) = (line, line.text);
        if !self.held.is_empty() {
            // In MiniZinc, `%` starts a comment.
            let end = text.iter().position(|byte| b"[{(]})%".contains(byte)).unwrap_or(text.len());
            let next = text.get(end).copied().filter(|&next| next != b'%');
            let goes_on = !next.is_some_and(|next| OPENERS.contains(&next)) && !has_words(&text[..end]);
            if goes_on && self.held.len() + end < LONGEST_LINE {
                self.held.extend([b'\n'].iter().chain(&text[..end]).chain(&next));
                let Some(_) = next else { return LineKind::Row };
                rest = line.part(end + 1..text.len());
            }
            self.finish(block);
        }
        let is_open = |&at: &usize| OPENERS.contains(&rest.text[at]) && !has_words(&rest.text[at..]);
        if let Some(at) = rest.text.iter().rposition(|byte| BRACKETS.contains(byte)).filter(is_open) {
            *self = Self { held: rest.text[at..].into(), number: rest.number, column: rest.column + at };
            rest = rest.part(0..at);
        }
        let is_leftover = rest.text.len() < text.len() && rest.text.iter().all(|byte| b" \t,".contains(byte));
        if is_leftover || read_lists(block, rest) { LineKind::Row } else { read_line(block, rest) }
    }

    /// Reads what it holds: as a list if that has ended, and else as the lines that it came in.
    pub fn finish(&mut self, block: &mut Block) {
        let Self { held, number, column } = std::mem::take(self);
        if !held.is_empty() && !read_lists(block, Line { text: &held, number, column }) {
            for (text, number) in held.split(|&byte| byte == b'\n').zip(number..) {
                read_line(block, Line { text, number, column: 0 });
            }
        }
    }
}

/// Reads the innermost lists of `line` that have no words, if one of them has at least four items.
fn read_lists(block: &mut Block, line: Line<'_>) -> bool {
    let is_opener = |at: usize| line.text.get(at).map(|byte| OPENERS.contains(byte));
    let items = |list: &[u8]| list.split(|byte| b" ,\t\n".contains(byte)).filter(|own| own != b"").count();
    let lists = spans(line.text, |byte| BRACKETS.contains(&byte))
        .filter(|at| is_opener(at.start.wrapping_sub(1)) == Some(true) && is_opener(at.end) == Some(false))
        .map(|place| line.part(place))
        .filter(|list| !has_words(list.text))
        .skip_while(|list| items(list.text) < 2);
    if !lists.clone().any(|list| items(list.text) >= 4) {
        return false;
    }
    // Four rows on one line are a grid by themselves, in which a short row is no title.
    let is_whole = lists.clone().nth(3).is_some();
    is_whole.then(|| block.end());
    for list in lists.take(MOST_ITEMS) {
        let inner = list.text.trim_ascii_end();
        let mut rows: Vec<_> = spans(inner, |byte| b"\"'".contains(&byte)).skip(1).step_by(2).collect();
        // Either each string is a row, or the list is one.
        if rows.is_empty() || rows.iter().any(|row| row.len() < 4) {
            rows.splice(.., std::iter::once(0..inner.strip_suffix(b",").unwrap_or(inner).len()));
        }
        for row in rows {
            read_line(block, list.part(row));
            if let Some(short) = block.rows.last_mut().filter(|row| is_whole && row.marks.len() < 4) {
                (short.is_number, short.is_empty) = (false, false);
            }
        }
    }
    is_whole.then(|| block.end());
    true
}
