//! Interactive Sudoku Solver's text: constraints that start with `.`, and have `~` before each argument.

use super::draft::{Draft, number};
use super::invalid;
use crate::grid::{CELL_LETTERS, Cell, KEY_LETTERS, Rule, RuleKind, Shape};
use crate::read::error::excerpt;
use crate::read::{Cause, ReadError};

/// Whether a word that starts with `.` is such text, and not a row of cells or a file's extension.
pub fn is_text(word: &[u8]) -> bool {
    // Each `.` may also start nothing.
    let word = if word.starts_with(b"..") && word.contains(&b'~') { &word[1..] } else { word };
    let name = word[1..].iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
    let lower = word[1..=name].iter().filter(|byte| byte.is_ascii_lowercase()).count();
    match word[1..].split_at(name) {
        ([], rest) => matches!(rest, [b'~', b'R' | b'r', ..]),
        (_, [b'~', next, ..]) => next.is_ascii_alphanumeric() || *next == b'-',
        ([first, ..], [] | [b'.', b'A'..=b'Z' | b'~', ..]) => first.is_ascii_uppercase() && lower >= 4,
        _ => false,
    }
}

/// Whether a word beside such text belongs to it, if only by a slip such as a space for a `~`.
pub fn is_part(word: &str) -> bool {
    word.starts_with('.') || word.contains('~') || matches!(word.as_bytes(), [b'R' | b'r', _, b'C' | b'c', _])
}

/// Reads the `lines` of one puzzle. It has `size` rows, unless it says otherwise.
pub fn read(lines: &[(&str, u64)], size: Option<usize>, shape: Option<Shape>) -> Result<Draft, ReadError> {
    let constraints =
        || lines.iter().flat_map(|&(text, line)| text.split('.').map(move |text| (text.trim(), line)));
    let stated = constraints().find_map(|(text, line)| Some((text.strip_prefix("Shape~")?, line)));
    let usual = size.or(shape.map(Shape::size)).unwrap_or(9);
    let (size, line) =
        stated.map_or((Ok(usual), lines.first().map_or(0, |first| first.1)), |(text, line)| {
            let own = text
                .split_once('x')
                .filter(|(height, width)| height == width)
                .and_then(|sides| sides.0.parse().ok());
            let unfit =
                || invalid(format!("the shape {:?} does not fit a Sudoku here", excerpt(text.as_bytes())));
            (own.filter(|&own| size.is_none_or(|size| size == own)).ok_or_else(unfit), line)
        });
    let mut draft = size.and_then(|size| Draft::new(size, shape)).map_err(|cause| cause.at(line))?;
    for (text, line) in constraints().filter(|(text, _)| !text.is_empty() && !text.starts_with("Shape~")) {
        add(&mut draft, text, line).map_err(|cause| cause.at(line))?;
    }
    Ok(draft)
}

fn add(draft: &mut Draft, text: &str, line: u64) -> Result<(), Cause> {
    use RuleKind::*;
    let mut arguments = text.split('~').map(str::trim);
    let name = arguments.next().unwrap_or_default();
    let arguments: Vec<&str> = arguments.collect();
    if name.is_empty() || name == "Given" {
        return arguments.into_iter().try_for_each(|given| {
            let mut parts = given.split('_');
            let cell = cell(draft, parts.next().unwrap_or_default())?;
            draft.allow(cell, parts.map(number).collect::<Result<Vec<_>, _>>()?)
        });
    }
    let kind = RuleKind::of_keyword(name).ok_or_else(|| Cause::UnknownRule(excerpt(name.as_bytes())))?;
    let cells = |names: &[&str]| names.iter().map(|name| cell(draft, name)).collect::<Result<Vec<_>, _>>();
    let numbers = |texts: &[&str]| texts.iter().map(|text| number(text)).collect::<Result<Vec<_>, _>>();
    let rule = match (kind, &arguments[..]) {
        (Jigsaw, [layout] | [_, layout]) => Rule::new(kind, regions(layout.chars()), []),
        (Diagonal, _) => Rule::new(kind, numbers(&arguments)?, []),
        (Quad, [corner, digits @ ..]) => Rule::new(kind, numbers(digits)?, cells(&[corner])?),
        (Sandwich, [total, house]) => Rule::new(kind, [number(total)?], line_of(draft, house)?),
        (Whisper, [first, ..]) if number(first).is_err() => Rule::new(kind, [5], cells(&arguments)?),
        (Sum, [total, rest @ ..]) => {
            let parts: Vec<&str> = total.split('_').filter(|&part| part != "=").collect();
            Rule::new(kind, numbers(&parts)?, cells(rest)?)
        }
        (Cage | LittleKiller | PillArrow | Whisper, [first, rest @ ..]) => {
            Rule::new(kind, [number(first)?], cells(rest)?)
        }
        (Pair, [key, rest @ ..]) => {
            let six_bits =
                |letter: u8| KEY_LETTERS.iter().position(|&own| own == letter).map_or(-1, |at| at as i32);
            let key: Vec<i32> = key.bytes().map(six_bits).collect();
            let groups =
                rest.split(|item| item.is_empty() || item.starts_with('_')).filter(|group| !group.is_empty());
            let rules = groups.map(|group| Ok((Rule::new(kind, key.clone(), cells(group)?), line)));
            let rules = rules.collect::<Result<Vec<_>, Cause>>()?;
            draft.rules.extend(rules);
            return Ok(());
        }
        _ => Rule::new(kind, [], cells(&arguments)?),
    };
    draft.rules.push((rule, line));
    Ok(())
}

/// Numbers the regions of a map in the order in which they first appear.
pub fn regions<T: PartialEq>(symbols: impl Iterator<Item = T>) -> Vec<i32> {
    let mut seen = Vec::new();
    let number = |symbol: T| {
        let at = seen.iter().position(|known| *known == symbol).unwrap_or(seen.len());
        seen.extend((at == seen.len()).then_some(symbol));
        at as i32
    };
    symbols.take(1000).map(number).collect()
}

fn index(letter: u8) -> Option<usize> {
    CELL_LETTERS.iter().position(|own| own.eq_ignore_ascii_case(&letter))
}

fn cell(draft: &Draft, name: &str) -> Result<Cell, Cause> {
    let place = match *name.as_bytes() {
        [b'R' | b'r', row, b'C' | b'c', column] => index(row).zip(index(column)),
        _ => None,
    };
    draft.cell(name, place)
}

fn line_of(draft: &Draft, name: &str) -> Result<Vec<Cell>, Cause> {
    let place = |at: usize| match *name.as_bytes() {
        [b'R' | b'r', row] => Some((index(row)?, at)),
        [b'C' | b'c', column] => Some((at, index(column)?)),
        _ => None,
    };
    (1..=draft.shape.size()).map(|at| draft.cell(name, place(at))).collect()
}
