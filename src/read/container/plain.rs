//! Plain text, in which a puzzle is a line or a block of rows.

use crate::grid::Grid;
use crate::read::input::{Input, MOST_ITEMS, Role};
use crate::read::text::{Found, Line, Text, plain_line};
use crate::read::types::{Cause, Entry, Puzzle, pair};

pub fn step(text: &mut Text, input: &mut Input<'_>, out: &mut Vec<Entry>, wanted: usize) -> bool {
    // Lines of 81 plain cells are most of what is ever read.
    let (first, takes_plain) = (out.len(), text.is_between_puzzles());
    while takes_plain
        && out.len() < wanted
        && let Some((cells, length)) = plain_line(input.unread())
    {
        // Filling the grid in its place saves copying it, which takes longer than reading it.
        out.push(Ok(Puzzle::new(input.line, Grid::EMPTY.into())));
        if let Some(grid) = out.last_mut().and_then(|entry| entry.as_mut().ok()?.board.as_grid_mut()) {
            *grid = Grid::of_plain_cells(cells);
        }
        input.log.iter_mut().for_each(|log| log.spans.push((Role::Record, input.line..input.line + 1)));
        input.pass(length, 1);
    }
    while out.len() == first && text.block.found.is_empty() {
        let Some((end, next)) = input.line_at(0) else {
            text.finish();
            hand_over(text, input, out);
            return false;
        };
        text.take(Line { text: &input.unread()[..end], number: input.line, column: 0 });
        input.pass(next, u64::from(next > end));
        if !input.is_ready() {
            break;
        }
    }
    hand_over(text, input, out);
    true
}

/// Makes entries of what has been found. Grids that start on one line are paired.
fn hand_over(text: &mut Text, input: &mut Input<'_>, out: &mut Vec<Entry>) {
    if text.block.found.len() > MOST_ITEMS {
        text.block.found.clear();
        input.end_at(0, Cause::TooLong);
    }
    let mut all = text.block.found.drain(..).peekable();
    while let Some(Found { entry, lines, .. }) = all.next() {
        let first = out.len();
        out.push(entry);
        while let Some(next) = all.next_if(|next| next.lines.start == lines.start) {
            out.push(next.entry);
        }
        if out.len() > first + 1 {
            let grids = out.split_off(first);
            out.extend(pair(grids, text.block.options.keeps_bad_solutions));
        }
        let spans = std::iter::repeat_n((Role::Record, lines), out.len() - first);
        input.log.iter_mut().for_each(|log| log.spans.extend(spans.clone()));
    }
}
