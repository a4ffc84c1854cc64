//! The two strings that 9×9 killers are passed around in.

use super::draft::{Draft, number};
use super::invalid;
use crate::grid::{Rule, RuleKind, Shape};
use crate::read::Cause;

/// In the short form, a cell has its cage's total or points at another cell of the cage.
const ARROWS: [(u8, (isize, isize)); 8] = [
    (b'<', (0, -1)),
    (b'>', (0, 1)),
    (b'^', (-1, 0)),
    (b'v', (1, 0)),
    (b'`', (-1, -1)),
    (b'\'', (-1, 1)),
    (b',', (1, -1)),
    (b'.', (1, 1)),
];

/// Whether `word` is a killer string, whole or damaged.
pub fn is_string(word: &[u8]) -> bool {
    let count = |is_wanted: fn(&u8) -> bool| word.iter().filter(|byte| is_wanted(byte)).count();
    let is_short = || {
        count(|byte| b"<^>`'".contains(byte)) >= 12
            && count(u8::is_ascii_alphanumeric) >= 5
            && count(|byte| !byte.is_ascii_alphanumeric() && ARROWS.iter().all(|arrow| arrow.0 != *byte)) < 3
    };
    (word.starts_with(b"3x3:") && word.len() > 8)
        || ((40..120).contains(&word.len())
            && memchr::memchr3(b'^', b'<', b'`', word).is_some()
            && is_short())
}

pub fn read(text: &str, line: u64, shape: Option<Shape>) -> Result<Draft, Cause> {
    let mut draft = Draft::new(9, shape)?;
    // For each cell: something that its cage is known by, and the total.
    let cages: Vec<(i32, i32)> = match *text.splitn(4, ':').collect::<Vec<_>>() {
        ["3x3", diagonals @ ("" | "d"), "k", values] => {
            let both = Rule::named("diagonal").into_iter().flatten().filter(|_| diagonals == "d");
            draft.rules.extend(both.map(|rule| (rule, line)));
            let cage = |value| number(value).map(|value| (value, value.div_euclid(256)));
            values.trim_end_matches(':').split(':').map(cage).collect::<Result<_, _>>()?
        }
        ["3x3", ..] => return Err(invalid("a killer string starts with 3x3::k: or 3x3:d:k:")),
        _ if text.len() != 81 => return Err(wrong_length(text.chars().count())),
        _ => (0..81).map(|index| follow(text.as_bytes(), index)).collect::<Result<_, _>>()?,
    };
    if cages.len() != 81 {
        return Err(wrong_length(cages.len()));
    }
    let is_long = text.starts_with("3x3:");
    for (first, cage) in cages.iter().enumerate().filter(|&(at, cage)| !cages[..at].contains(cage)) {
        let cells =
            (first..81).filter(|&index| cages[index] == *cage).map(|index| Shape::CLASSIC.cell(index));
        if cage.1 != 0 || !is_long {
            draft.rules.push((Rule::new(RuleKind::Cage, [cage.1], cells.collect::<Vec<_>>()), line));
        }
    }
    Ok(draft)
}

fn wrong_length(found: usize) -> Cause {
    invalid(format!("this killer has {found} cells, not 81"))
}

/// Follows the arrows from a cell to its total.
fn follow(text: &[u8], start: usize) -> Result<(i32, i32), Cause> {
    let shape = Shape::CLASSIC;
    let mut cell = shape.cell(start);
    for _ in 0..81 {
        let (index, symbol) = (shape.index(cell), text[shape.index(cell)]);
        let total = match (symbol, ARROWS.iter().find(|arrow| arrow.0 == symbol)) {
            (_, Some(&(_, step))) => {
                cell = shape
                    .moved(cell, step)
                    .ok_or_else(|| invalid(format!("{cell} points out of the grid")))?;
                continue;
            }
            (b'0'..=b'9', _) => symbol - b'0',
            (b'A'..=b'Z', _) => symbol - b'A' + 10,
            (b'a'..=b'j', _) => symbol - b'a' + 36,
            _ => {
                return Err(invalid(format!(
                    "{cell} is {:?}, which is no total and no arrow",
                    char::from(symbol)
                )));
            }
        };
        return Ok((index as i32, total.into()));
    }
    Err(invalid(format!("the arrows from {} go round in a circle", shape.cell(start))))
}
