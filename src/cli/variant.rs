//! Shows what a variant has besides its digits: its regions, and a list of its other rules.

use super::output::{Ink, wrapped};
use ninefold::{Board, Cell, Rule, RuleKind};

/// By the lines that leave it: 1 up, 2 down, 4 left and 8 right.
const JUNCTIONS: [&str; 16] =
    [" ", "│", "│", "│", "─", "┘", "┐", "┤", "─", "└", "┌", "├", "─", "┴", "┬", "┼"];

/// Whether the boxes of an ordinary grid would misrepresent it.
pub fn has_own_regions(board: &Board) -> bool {
    [RuleKind::Jigsaw, RuleKind::NoBoxes].into_iter().any(|kind| board.rules().find(kind).is_some())
}

/// Draws a line round each region. `write_cell` writes the two columns of the cell with an index.
pub fn draw_regions(out: &mut String, board: &Board, write_cell: impl Fn(&mut String, usize)) {
    let (rules, size) = (board.rules(), board.shape().size());
    let is_jigsaw = rules.find(RuleKind::Jigsaw).is_some();
    // Counted from 1, so that the rows and columns outside the grid have numbers too.
    let region = |row: usize, column: usize| {
        let cell = Cell::new(row.checked_sub(1)?, column.checked_sub(1)?)?;
        board.shape().contains(cell).then(|| if is_jigsaw { rules.region(cell) } else { 0 })
    };
    let has_wall = |row: usize, column: usize| region(row, column) != region(row, column + 1);
    let has_floor = |row: usize, column: usize| region(row, column) != region(row + 1, column);
    for row in 0..=size {
        for column in (0..=size).filter(|_| row > 0) {
            if column > 0 {
                write_cell(out, (row - 1) * size + column - 1);
                out.push(' ');
            }
            Ink::Faint.write(out, if has_wall(row, column) { "│" } else { " " });
        }
        out.extend((row > 0).then_some('\n'));
        let mut line = String::new();
        for column in 0..=size {
            let lines = [
                has_wall(row, column),
                has_wall(row + 1, column),
                has_floor(row, column),
                has_floor(row, column + 1),
            ];
            line += JUNCTIONS[lines.iter().rev().fold(0, |bits, &line| bits * 2 + usize::from(line))];
            line += if column == size {
                ""
            } else if lines[3] {
                "───"
            } else {
                "   "
            };
        }
        Ink::Faint.write(out, &line);
        out.push('\n');
    }
}

/// A paragraph for each kind of rule that is not drawn.
pub fn list_rules(out: &mut String, board: &Board) {
    let mut kinds: Vec<(String, Vec<String>)> = Vec::new();
    let mut add = |name: String, detail: String| match kinds.iter_mut().find(|(known, _)| *known == name) {
        Some((_, details)) => details.push(detail),
        None => kinds.push((name, vec![detail])),
    };
    for rule in board.rules().extra() {
        match rule.kind {
            RuleKind::Jigsaw if board.rules().find(RuleKind::NoBoxes).is_none() => {
                add("rules".into(), "boxes".into())
            }
            RuleKind::Jigsaw | RuleKind::NoBoxes => {}
            RuleKind::Diagonal if rule.numbers == [1] => add("rules".into(), "rising diagonal".into()),
            RuleKind::Diagonal => add("rules".into(), "falling diagonal".into()),
            kind if rule.cells.is_empty() => add("rules".into(), kind.to_string()),
            kind => add(kind.to_string(), details(rule)),
        }
    }
    for cell in board.shape().cells().filter(|&cell| board.marks(cell) != board.shape().digits()) {
        add("only".into(), format!("{} at {cell}", spaced(board.marks(cell).iter())));
    }
    for (name, details) in kinds {
        *out += &wrapped(&format!("{}: {}", Ink::Strong.paint(&name), details.join("; ")), 2);
    }
}

fn details(rule: &Rule) -> String {
    let cells = match (rule.kind, &rule.cells[..]) {
        (RuleKind::Sandwich, [first, .., last]) => format!("{first} to {last}"),
        (_, cells) => spaced(cells),
    };
    match (rule.kind, &rule.numbers[..]) {
        (RuleKind::Pair, _) | (RuleKind::Cage, [0]) | (_, []) => cells,
        (RuleKind::Sum, [total, factors @ ..]) if !factors.is_empty() => {
            format!("{total} at {cells} times {}", spaced(factors))
        }
        (_, numbers) => format!("{} at {cells}", spaced(numbers)),
    }
}

fn spaced(items: impl IntoIterator<Item: ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}
