//! Boxed grids.

use super::output::Ink;
use super::variant;
use crate::cli::input::Name;
use ninefold::{Board, Cell, Digit, Shape, Symbols};
use std::iter::repeat_n;

/// The line that says where a puzzle is.
pub fn place(name: &Name, line: u64) -> String {
    Ink::Faint.paint(&name.of_puzzle(line)) + "\n"
}

/// A part of a boxed grid.
pub enum Piece<'a> {
    Rule(&'a str),
    /// One line of the cell with this index.
    Cell {
        index: usize,
        line: usize,
    },
    /// With the row whose first line it ends.
    LineEnd {
        row: Option<usize>,
    },
}

/// Goes through a boxed grid in reading order. Its columns have these `widths`, each box has
/// `padding` on its right, and `height` gives the lines of a row.
pub fn frame(
    shape: Shape,
    widths: &[usize],
    padding: usize,
    height: impl Fn(usize) -> usize,
    mut draw: impl FnMut(Piece<'_>),
) {
    let bars: Vec<String> = widths
        .chunks(shape.box_width())
        .map(|stack| "─".repeat(stack.iter().sum::<usize>() + padding))
        .collect();
    let rule = |[left, middle, right]: [&str; 3]| [left, &bars.join(middle), right].concat();
    let (top, between) = (rule(["┌", "┬", "┐"]), rule(["├", "┼", "┤"]));
    let box_end = " ".repeat(padding) + "│";
    for row in 0..shape.size() {
        if row % shape.box_height() == 0 {
            draw(Piece::Rule(if row == 0 { &top } else { &between }));
            draw(Piece::LineEnd { row: None });
        }
        for line in 0..height(row) {
            draw(Piece::Rule("│"));
            for stack in 0..bars.len() {
                let first = row * shape.size() + stack * shape.box_width();
                for index in first..first + shape.box_width() {
                    draw(Piece::Cell { index, line });
                }
                draw(Piece::Rule(&box_end));
            }
            draw(Piece::LineEnd { row: (line == 0).then_some(row) });
        }
    }
    draw(Piece::Rule(&rule(["└", "┴", "┘"])));
    draw(Piece::LineEnd { row: None });
}

/// Draws `board`, with the cells that `givens` has set apart from the rest.
pub fn board(out: &mut String, board: &Board, givens: &Board) {
    marked_board(out, board, givens, &[]);
}

/// As [`board`], with a plus before some cells. That is how an entry is written, so the grid reads back.
pub fn marked_board(out: &mut String, board: &Board, givens: &Board, marked: &[Cell]) {
    let (values, given, symbols) = (board.values(), givens.values(), board.symbols());
    let write_cell = |out: &mut String, index: usize, width: usize| {
        let value = values[index];
        let ink = match (value, given[index]) {
            (0, _) => Ink::Faint,
            (_, 0) => Ink::Found,
            _ => Ink::Strong,
        };
        let symbol = symbols.spell(Digit::new(value));
        let padding = &"   "[..width - symbol.len()];
        if !marked.is_empty() && marked.contains(&board.shape().cell(index)) {
            return Ink::Doubtful.write(out, &format!("{}+{symbol}", padding.get(1..).unwrap_or_default()));
        }
        padding.chars().for_each(|space| out.push(space));
        ink.write(out, symbol);
    };
    if variant::has_own_regions(givens) {
        return variant::draw_regions(out, givens, |out, index| write_cell(out, index, 2));
    }
    let width = 2 + usize::from(board.symbols() == Symbols::Numbers) + usize::from(!marked.is_empty());
    let draw = |piece: Piece<'_>| match piece {
        Piece::Rule(text) => Ink::Faint.write(out, text),
        Piece::LineEnd { .. } => out.push('\n'),
        Piece::Cell { index, .. } => write_cell(out, index, width),
    };
    frame(board.shape(), &vec![width; board.shape().size()], 1, |_| 1, draw);
}

/// The characters of a cell, each with its ink.
pub type CellText = Vec<(Ink, char)>;

pub fn inked(ink: Ink, text: &str) -> CellText {
    // Room for what callers add.
    let mut cell = Vec::with_capacity(text.len() + 4);
    cell.extend(text.chars().map(|character| (ink, character)));
    cell
}

/// The line above a boxed grid that names its columns.
pub fn column_labels(shape: Shape, widths: &[usize]) -> String {
    let label = |(column, &width): (usize, &usize)| {
        let bar = if column % shape.box_width() == 0 { " " } else { "" };
        format!("{bar}{:^width$}", format!("c{}", column + 1))
    };
    widths.iter().enumerate().map(label).collect::<String>().trim_end().into()
}

/// Draws a grid whose cells hold several characters. Each column is as wide as it needs to be,
/// and cells that would take the grid past 80 columns go on in a second line.
pub fn wide_cells(shape: Shape, cells: &[CellText]) -> String {
    let size = shape.size();
    let column_width =
        |column: usize| cells.iter().skip(column).step_by(size).map(Vec::len).max().unwrap_or(0);
    let mut widths: Vec<usize> = (0..size).map(column_width).collect();
    while widths.iter().sum::<usize>() > 73.max(size * 4) {
        if let Some(widest) = widths.iter_mut().max() {
            *widest -= 1;
        }
    }
    let height = |row: usize| {
        (0..size).map(|column| cells[row * size + column].len().div_ceil(widths[column])).max().unwrap_or(1)
    };
    let mut out = Ink::Faint.paint(&column_labels(shape, &widths)) + "\n";
    frame(shape, &widths, 0, height, |piece| match piece {
        Piece::Rule(text) => Ink::Faint.write(&mut out, text),
        Piece::LineEnd { row: Some(row) } => out += &(Ink::Faint.paint(&format!(" r{}", row + 1)) + "\n"),
        Piece::LineEnd { row: None } => out.push('\n'),
        Piece::Cell { index, line } => {
            let width = widths[index % size];
            let part = cells[index].chunks(width).nth(line).unwrap_or_default();
            let spare = width - part.len();
            out.extend(repeat_n(' ', spare / 2));
            for (ink, character) in part {
                ink.write(&mut out, character.encode_utf8(&mut [0; 4]));
            }
            out.extend(repeat_n(' ', spare - spare / 2));
        }
    });
    out
}

/// Draws a puzzle and a solution under their titles: side by side if `columns` have room for that.
pub fn puzzle_and_solution(
    out: &mut String,
    puzzle: &Board,
    solution: Option<(&str, &Board)>,
    marked: &[Cell],
    columns: usize,
) {
    let titled = |out: &mut String, title: &str, shown: &Board, marked: &[Cell]| {
        out.extend([title, "\n"]);
        marked_board(out, shown, puzzle, marked);
    };
    let start = out.len();
    titled(out, "Puzzle", puzzle, &[]);
    let Some((title, solution)) = solution else { return };
    let middle = out.len();
    titled(out, title, solution, marked);
    if columns == 0 {
        return;
    }
    let width_at = |start: usize| out[start..].lines().nth(1).map_or(0, console::measure_text_width);
    let width = width_at(start);
    if width + 3 + width_at(middle) <= columns {
        let (right, left) = (out.split_off(middle), out.split_off(start));
        for (left, right) in left.lines().zip(right.lines()) {
            out.extend([&*console::pad_str(left, width + 3, console::Alignment::Left, None), right, "\n"]);
        }
    }
}
