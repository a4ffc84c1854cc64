//! Interactive Sudoku Solver's text: constraints that start with `.`, and have `~` before each argument.

use super::draft::{Draft, Drafted, Item, number};
use crate::grid::{CELL_LETTERS, Cell, KEY_LETTERS, Rule, RuleKind, Shape};
use crate::read::types::{Cause, excerpt, invalid};

/// Whether a word is such text, and not a row of cells or a file's extension.
pub fn is_text(word: &str) -> bool {
    // Each `.` may also start nothing.
    let text = word.trim_start_matches('.').as_bytes();
    let (name, rest) = text.split_at(text.iter().take_while(|byte| byte.is_ascii_alphabetic()).count());
    let is_known = || RuleKind::of_keyword(&word[word.len() - text.len()..][..name.len()]).is_some();
    let is_word = name.iter().any(|byte| (b'h'..=b'w').contains(byte));
    let is_name = matches!(name, [b'A'..=b'Z', _, ..]) && (is_word || is_known());
    match (name, rest) {
        _ if text.len() == word.len() => false,
        ([], _) => matches!(rest, [b'~', b'R' | b'r', ..]),
        (_, [b'~', next, ..]) => next.is_ascii_alphanumeric() || *next == b'-',
        (_, [] | [b'.', b'A'..=b'Z' | b'~', ..]) => is_name && word.len() - text.len() <= 2,
        _ => false,
    }
}

/// How many constraints start on a line, if it is such text and nothing else.
pub fn count_constraints(text: &str) -> Option<usize> {
    let goes_on = matches!(text.as_bytes(), [b'~', b'R' | b'r' | b'0'..=b'9', ..]);
    let has_only_parts = || text.split_whitespace().all(is_part) && !text.contains([',', ';']);
    let is_all_text = (goes_on || is_text(text.split_whitespace().next()?)) && has_only_parts();
    is_all_text.then(|| if goes_on { 0 } else { text.matches('.').count() })
}

/// Whether a word beside such text belongs to it, if only by a slip such as a space for a `~`.
pub fn is_part(word: &str) -> bool {
    word.starts_with('.') || word.contains('~') || matches!(word.as_bytes(), [b'R' | b'r', _, b'C' | b'c', _])
}

/// Reads the `lines` of a puzzle that starts on `line`. It has `size` rows, if that is known.
pub fn read(lines: &[Item], line: u64, mut size: Option<usize>, asked: Option<Shape>) -> Drafted {
    let all = || lines.iter().flat_map(|(text, line)| text.split('.').map(move |text| (text.trim(), *line)));
    for (text, line) in all().filter_map(|(text, line)| Some((text.strip_prefix("Shape~")?, line))) {
        let own = (1..100).find(|own| text == format!("{own}x{own}"));
        let unfit = || invalid(format!("the shape {:?} does not fit a Sudoku here", excerpt(text))).at(line);
        size = Some(own.filter(|&own| size.is_none_or(|size| size == own)).ok_or_else(unfit)?);
    }
    let size = size.or(asked.map(Shape::size)).unwrap_or(9);
    let mut draft = Draft::new(size, asked).map_err(|cause| cause.at(line))?;
    for (text, line) in all().filter(|(text, _)| !text.is_empty() && !text.starts_with("Shape~")) {
        add(&mut draft, text, line).map_err(|cause| cause.at(line))?;
    }
    Ok(draft)
}

fn add(draft: &mut Draft, text: &str, line: u64) -> Result<(), Cause> {
    use RuleKind::*;
    let mut arguments: Vec<&str> = text.split('~').map(str::trim).collect();
    let name = arguments.remove(0);
    if name.is_empty() || name == "Given" {
        return arguments.into_iter().try_for_each(|given| {
            let mut parts = given.split('_');
            let cell = cell(draft, parts.next().unwrap_or_default())?;
            draft.allow(cell, parts.map(number).collect::<Result<Vec<_>, _>>()?)
        });
    }
    let kind = RuleKind::of_keyword(name).ok_or_else(|| Cause::UnknownRule(excerpt(name)))?;
    let cells = |names: &[&str]| names.iter().map(|name| cell(draft, name)).collect::<Result<Vec<_>, _>>();
    let numbers = |texts: &[&str]| texts.iter().map(|text| number(text)).collect::<Result<Vec<_>, _>>();
    let rule = match (kind, &arguments[..]) {
        (Jigsaw, [layout] | [_, layout]) => Rule::jigsaw(layout.chars().take(1000)),
        (Diagonal, _) => Rule::new(kind, numbers(&arguments)?, []),
        (Quad, [corner, digits @ ..]) => Rule::new(kind, numbers(digits)?, cells(&[corner])?),
        (Sandwich, [total, house]) => Rule::new(kind, [number(total)?], line_of(draft, house)?),
        (Whisper, [first, ..]) if number(first).is_err() => Rule::new(kind, [5], cells(&arguments)?),
        (Sum | Cage | LittleKiller | PillArrow | Whisper, [first, rest @ ..]) => {
            let parts: Vec<&str> = first.split('_').filter(|&part| part != "=").collect();
            Rule::new(kind, numbers(&parts)?, cells(rest)?)
        }
        (Pair, [key, rest @ ..]) => {
            let place = |letter: u8| KEY_LETTERS.iter().position(|&own| own == letter);
            let key: Vec<i32> = key.bytes().map(|letter| place(letter).map_or(-1, |at| at as i32)).collect();
            let groups = rest.split(|item| item.is_empty() || item.starts_with('_'));
            for group in groups.filter(|group| !group.is_empty()) {
                let cells = group.iter().map(|name| cell(draft, name)).collect::<Result<Vec<_>, _>>()?;
                draft.add([Rule::new(kind, key.clone(), cells)], line);
            }
            return Ok(());
        }
        _ => Rule::new(kind, [], cells(&arguments)?),
    };
    draft.add([rule], line);
    Ok(())
}

fn cell(draft: &Draft, name: &str) -> Result<Cell, Cause> {
    let index = |letter: u8| CELL_LETTERS.iter().position(|own| own.eq_ignore_ascii_case(&letter));
    let [b'R' | b'r', row, b'C' | b'c', column] = *name.as_bytes() else { return draft.cell(name, None) };
    draft.cell(name, index(row).zip(index(column)))
}

/// The cells of a row such as `R1`, or of a column such as `C1`.
fn line_of(draft: &Draft, name: &str) -> Result<Vec<Cell>, Cause> {
    let is_row = name.starts_with(['R', 'r']);
    let (first, step) = if is_row { (format!("{name}C1"), (0, 1)) } else { (format!("R1{name}"), (1, 0)) };
    Ok(draft.shape.ray(cell(draft, &first)?, step))
}
