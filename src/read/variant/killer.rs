//! The two strings that 9×9 killers are passed around in.

use super::draft::{Draft, number};
use crate::grid::{Rule, RuleKind, Shape};
use crate::read::types::{Cause, invalid};

/// In the short form, a cell has its cage's total or points at another cell of the cage. The arrows
/// stand here as they point from the middle of three rows of three.
const ARROWS: &[u8] = b"`^'< >,v.";
const TOTALS: &[u8] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij";

/// Whether `word` is a killer string, whole or damaged.
pub fn is_string(word: &[u8]) -> bool {
    let count = |among: &[u8]| word.iter().filter(|byte| among.contains(byte)).count();
    let is_short = || count(b"<^>`'") >= 12 && count(TOTALS) + count(ARROWS) + 3 > word.len();
    (word.starts_with(b"3x3:") && word.len() > 8) || (word.len() >= 40 && count(TOTALS) >= 5 && is_short())
}

pub fn read(text: &str, line: u64, shape: Option<Shape>) -> Result<Draft, Cause> {
    let mut draft = Draft::new(9, shape)?;
    // For each cell: something that its cage is known by, and the total.
    let cages: Vec<(i32, i32)> = match *text.splitn(4, ':').collect::<Vec<_>>() {
        ["3x3", diagonals @ ("" | "d"), "k", values] => {
            draft.add(Rule::named("diagonal").into_iter().flatten().filter(|_| diagonals == "d"), line);
            let cage = |value| number(value).map(|value| (value, value.div_euclid(256)));
            values.trim_end_matches(':').split(':').map(cage).collect::<Result<_, _>>()?
        }
        ["3x3", ..] => return Err(invalid("a killer string starts with 3x3::k: or 3x3:d:k:")),
        _ if text.len() != 81 => vec![(0, 0); text.len()],
        _ => (0..81).map(|index| follow(text.as_bytes(), index)).collect::<Result<_, _>>()?,
    };
    if cages.len() != 81 {
        return Err(invalid(format!("this killer has {} cells, not 81", cages.len())));
    }
    for (first, cage) in cages.iter().enumerate().filter(|&(at, cage)| !cages[..at].contains(cage)) {
        let cells = (first..81).filter(|&at| cages[at] == *cage).map(|at| Shape::CLASSIC.cell(at));
        if cage.1 != 0 || !text.starts_with("3x3:") {
            draft.add([Rule::new(RuleKind::Cage, [cage.1], cells.collect::<Vec<_>>())], line);
        }
    }
    Ok(draft)
}

/// Follows the arrows from a cell to its total.
fn follow(text: &[u8], start: usize) -> Result<(i32, i32), Cause> {
    let shape = Shape::CLASSIC;
    let mut cell = shape.cell(start);
    for _ in 0..81 {
        let (index, symbol) = (shape.index(cell), text[shape.index(cell)]);
        if let Some(total) = TOTALS.iter().position(|&own| own == symbol) {
            return Ok((index as i32, total as i32));
        }
        let unknown = || invalid(format!("{cell} is {:?}, which is no total or arrow", char::from(symbol)));
        let arrow = ARROWS.iter().position(|&own| own == symbol).ok_or_else(unknown)? as isize;
        let next = shape.moved(cell, (arrow / 3 - 1, arrow % 3 - 1));
        cell = next.ok_or_else(|| invalid(format!("{cell} points out of the grid")))?;
    }
    Err(invalid(format!("the arrows from {} go round in a circle", shape.cell(start))))
}
