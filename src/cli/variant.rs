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

/// A generated variant as one would type it from a newspaper, which reads back.
pub fn as_typed(board: &Board) -> String {
    let (shape, rules) = (board.shape(), board.rules());
    let map = |symbol: &dyn Fn(Cell) -> String| -> String {
        let cells: Vec<String> = shape.cells().map(symbol).collect();
        cells.chunks(shape.size()).map(|row| row.join(" ") + "\n").collect()
    };
    let letter = |number: usize| char::from(b'a' + number as u8).to_string();
    let mut names: Vec<String> = rules.extra().iter().map(|rule| rule.kind.to_string()).collect();
    names.retain(|name| Rule::named(name).is_ok());
    names.dedup();
    let mut text = if names.is_empty() { String::new() } else { format!("rules {}\n", names.join(" ")) };
    if rules.find(RuleKind::Jigsaw).is_some() || shape.box_height() > shape.box_width() {
        text += &format!("regions\n{}", map(&|cell| letter(rules.region(cell))));
    }
    let cages: Vec<&Rule> = rules.extra().iter().filter(|rule| rule.kind == RuleKind::Cage).collect();
    if cages.is_empty() {
        return text + &map(&|cell| board.symbol(cell).into());
    }
    // Each cage takes the first letter that none beside it has.
    let mut letters = vec![None; shape.area()];
    for cage in &cages {
        let beside = cage.cells.iter().flat_map(|&cell| shape.neighbours(cell));
        let taken: Vec<usize> = beside.filter_map(|cell| letters[shape.index(cell)]).collect();
        let own = (0..=taken.len()).find(|number| !taken.contains(number));
        cage.cells.iter().for_each(|&cell| letters[shape.index(cell)] = own);
    }
    let cage_map = map(&|cell| letters[shape.index(cell)].map_or(".".into(), letter));
    format!("{text}cages\n{cage_map}sums {}\n", spaced(cages.iter().flat_map(|cage| &cage.numbers)))
}
