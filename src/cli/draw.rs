//! Boxed grids.

use super::output::Ink;
use super::text::printable;
use ninefold::{Board, Shape, Symbols};

/// The line that says where a puzzle is.
pub fn place(name: &str, line: u64) -> String {
    Ink::Faint.paint(&format!("{}:{line}", printable(name))) + "\n"
}

/// Draws a grid whose cells each take `width` columns, with `padding` before a bar.
/// `cell` appends the cell with an index.
pub fn frame(
    out: &mut String,
    shape: Shape,
    width: usize,
    padding: &str,
    mut cell: impl FnMut(&mut String, usize),
) {
    let bar = "─".repeat(shape.box_width() * width + padding.len());
    let rule = |out: &mut String, [left, middle, right]: [&str; 3]| {
        let mut line = String::with_capacity(bar.len() * 6);
        (0..shape.box_height()).for_each(|stack| line.extend([if stack == 0 { left } else { middle }, &bar]));
        line.push_str(right);
        Ink::Faint.write(out, &line);
        out.push('\n');
    };
    for row in 0..shape.size() {
        if row % shape.box_height() == 0 {
            rule(out, if row == 0 { ["┌", "┬", "┐"] } else { ["├", "┼", "┤"] });
        }
        for stack in 0..shape.box_height() {
            Ink::Faint.write(out, "│");
            (0..shape.box_width())
                .for_each(|column| cell(out, row * shape.size() + stack * shape.box_width() + column));
            out.push_str(padding);
        }
        Ink::Faint.write(out, "│");
        out.push('\n');
    }
    rule(out, ["└", "┴", "┘"]);
}

/// Draws `board`, with the cells that `givens` has set apart from the rest.
pub fn board(out: &mut String, board: &Board, givens: &Board) {
    let width = if board.symbols() == Symbols::Numbers { 3 } else { 2 };
    frame(out, board.shape(), width, " ", |out, index| {
        let value = board.values()[index];
        let ink = match (value, givens.values()[index]) {
            (0, _) => Ink::Faint,
            (_, 0) => Ink::Found,
            _ => Ink::Strong,
        };
        let symbol = board.symbols().spell(value);
        out.push_str(&"  "[..width - symbol.len()]);
        ink.write(out, symbol);
    });
}

/// Draws a puzzle and a solution under their titles: side by side if `columns` have room for that.
pub fn puzzle_and_solution(
    out: &mut String,
    puzzle: &Board,
    solution: Option<(&str, &Board)>,
    columns: usize,
) {
    let titled = |out: &mut String, title: &str, shown: &Board| {
        out.extend([title, "\n"]);
        board(out, shown, puzzle);
    };
    let start = out.len();
    titled(out, "Puzzle", puzzle);
    let Some((title, solution)) = solution else { return };
    let middle = out.len();
    titled(out, title, solution);
    if columns == 0 {
        return;
    }
    let width = out[start..].lines().nth(1).map_or(0, console::measure_text_width);
    if width * 2 + 3 <= columns {
        let (right, left) = (out.split_off(middle), out.split_off(start));
        for (left, right) in left.lines().zip(right.lines()) {
            out.extend([&*console::pad_str(left, width + 3, console::Alignment::Left, None), right, "\n"]);
        }
    }
}

/// The width of the terminal on standard output, or 0 if there is none.
pub fn terminal_columns() -> usize {
    console::Term::stdout().size_checked().map_or(0, |(_, columns)| columns.into())
}
