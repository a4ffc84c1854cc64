//! Frames rows into grids by counting, and holds them until it is certain where a grid ends.
//!
//! That is at a title, or at a separator that exceeds all those inside the grid: an empty line where
//! bands have rules between them, two where they have one.

use super::chars::Classes;
use super::layout::{are_pencilled, pick_rows, read_grid, usual_count};
use super::row::{Row, RowKind, Separator};
use crate::grid::Shape;
use crate::read::Cause;
use crate::read::input::Place;
use crate::read::mark::Mark;
use crate::read::results::{Results, is_sound};

/// The most rows that are held while nothing separates their grids.
const LONGEST_RUN: usize = 10_000;
/// How many grids at the end of such a run show whether it is still in step.
const CHECKED_GRIDS: usize = 50;
/// The most headers, spacers and rules that one grid has among its rows.
const MOST_DOUBTFUL: usize = 8;

#[derive(Default)]
pub struct Block {
    rows: Vec<Row>,
    /// What has come since the last row.
    separator: Separator,
    /// Whether the rows go on a run that has been refused.
    is_refused: bool,
    /// How many rows there were before the last boundary.
    last_count: usize,
}

impl Block {
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Whether the next row would go on a grid that has begun.
    pub fn is_inside_grid(&self, shape: Shape) -> bool {
        !self.rows.len().is_multiple_of(shape.size()) && self.separator == Separator::default()
    }

    #[inline]
    pub fn push(&mut self, mut row: Row, results: &mut Results) {
        let recent = &self.rows[self.rows.len().saturating_sub(results.shape().size())..];
        if row.kind == RowKind::Strokes
            && recent
                .iter()
                .any(|row| !row.is_doubtful() && (row.has(Mark::is_empty) || row.has(Mark::is_written_blank)))
            && !blank_strokes(recent.iter()).intersects(row.strokes)
        {
            return self.separate(Separator::RULE, results);
        }
        row.before = std::mem::take(&mut self.separator);
        self.rows.push(row);
        if self.rows.len() >= LONGEST_RUN {
            self.shorten_run(results);
        }
    }

    pub fn separate(&mut self, separator: Separator, results: &mut Results) {
        self.separator = self.separator.combine(separator, u8::saturating_add);
        self.emit_certain_grid(Some(self.separator), results);
    }

    pub fn finish(&mut self, results: &mut Results) {
        self.emit_certain_grid(None, results);
        self.emit(self.rows.len(), results);
        self.is_refused = false;
    }

    /// If the last rows are a grid between certain boundaries, emits what is before it and then it.
    fn emit_certain_grid(&mut self, closing: Option<Separator>, results: &mut Results) {
        let (shape, count) = (results.shape(), self.rows.len());
        let mut inside = Separator::default();
        for start in (count.saturating_sub(shape.size() + MOST_DOUBTFUL)..count).rev() {
            if closing.is_some_and(|closing| !closing.exceeds(inside)) {
                return;
            }
            // With two bands a grid, the halves of two grids look like one.
            let may_be_half = shape.box_width() == 2 && start % shape.size() == shape.box_height();
            let is_set_apart = start == 0 || (self.rows[start].before.exceeds(inside) && !may_be_half);
            if count - start >= shape.size() && is_set_apart && is_regular_grid(&self.rows[start..], shape) {
                self.emit(start, results);
                return self.emit(count - start, results);
            }
            inside = inside.combine(self.rows[start].before, u8::max);
        }
    }

    fn emit(&mut self, count: usize, results: &mut Results) {
        if count == 0 {
            return;
        }
        let rows = without_rules(&self.rows[..count], results.shape());
        // Where a title splits a grid, spacers below it must not pass for the rows above it.
        let spacers = rows.iter().take_while(|row| row.kind == RowKind::Spacer).count();
        let is_rest = count == results.shape().size() && spacers > 0 && spacers == self.last_count;
        if !std::mem::take(&mut self.is_refused) {
            frame(&rows[if is_rest { spacers } else { 0 }..], results);
        }
        self.last_count = rows.iter().filter(|row| !row.is_doubtful()).count();
        self.rows.drain(..count);
    }

    /// Emits the start of a very long run if its end is still in step, and otherwise refuses the run.
    /// Rows that are out of step nearly always clash.
    fn shorten_run(&mut self, results: &mut Results) {
        let (shape, size) = (results.shape(), results.shape().size());
        let rows = without_rules(&self.rows, shape);
        if self.is_refused || rows.len() <= 2 * CHECKED_GRIDS * size || !has_whole_row(&rows, shape) {
            let is_refused = self.is_refused;
            self.emit(self.rows.len(), results);
            self.is_refused = is_refused;
            return;
        }
        for end in (rows.len() - size - MOST_DOUBTFUL..rows.len()).rev() {
            let Ok(Some(picked)) = pick_rows(&rows[..end], shape) else { continue };
            let (start, last) = picked.split_at(picked.len().saturating_sub(CHECKED_GRIDS * size));
            let clashes = |grid: &&[&Row]| {
                read_grid(grid, true, &mut results.boards).is_ok_and(|board| !is_sound(&board))
            };
            if !start.is_empty() && last.chunks(size).filter(clashes).count() * 2 < CHECKED_GRIDS {
                emit_grids(start, rows[0].kind == RowKind::Counting, false, results);
                let kept = self.rows.partition_point(|row| row.place.start < last[0].place.start);
                self.rows.drain(..kept.max(1));
                return;
            }
        }
        results.push(Err(Cause::OutOfStep.at(rows[0].place.line)), span(&rows));
        self.is_refused = true;
        self.rows.clear();
    }
}

/// Which of `-`, `_` and `*` are blanks in those rows that cannot be rules.
fn blank_strokes<'a>(rows: impl Iterator<Item = &'a Row>) -> Classes {
    rows.filter(|row| row.kind != RowKind::Strokes).map(|row| row.strokes).collect()
}

/// The rows less those that are rules, since no other row uses their blank.
fn without_rules(rows: &[Row], shape: Shape) -> Vec<&Row> {
    let is_empty_grid = rows.len() == shape.size() && rows.iter().all(|row| row.kind == RowKind::Strokes);
    let blanks = if is_empty_grid { Classes::STROKE } else { blank_strokes(rows.iter()) };
    rows.iter().filter(|row| row.kind != RowKind::Strokes || row.strokes.intersects(blanks)).collect()
}

/// Whether the rows are one grid, with the same separator at each band's end and the same elsewhere.
fn is_regular_grid(rows: &[Row], shape: Shape) -> bool {
    let is_firm = |row: &Row| !row.is_doubtful();
    if rows.len() == shape.size()
        && rows[1..].iter().all(|row| is_firm(row) && row.before == rows[1].before)
        && is_firm(&rows[0])
    {
        return true;
    }
    let Ok(Some(rows)) = pick_rows(&without_rules(rows, shape), shape) else { return false };
    let like = |index: usize| if index.is_multiple_of(shape.box_height()) { shape.box_height() } else { 1 };
    rows.len() == shape.size() && (1..rows.len()).all(|index| rows[index].before == rows[like(index)].before)
}

fn has_whole_row(rows: &[&Row], shape: Shape) -> bool {
    rows.iter().any(|row| !row.is_doubtful() && row.kind != RowKind::Scrap && row.count >= shape.size())
}

fn span(rows: &[&Row]) -> Place {
    Place { end: rows[rows.len() - 1].place.end, ..rows[0].place }
}

/// The indices of the rows that have a separator before them, other than double spacing.
fn breaks(rows: &[&Row]) -> Vec<usize> {
    let spacing = match rows {
        [_, second, third, ..] if second.before == third.before => second.before,
        _ => Separator::default(),
    };
    (1..rows.len()).filter(|&index| rows[index].before.exceeds(spacing)).collect()
}

/// Gives results for all the rows between two certain boundaries.
fn frame(rows: &[&Row], results: &mut Results) {
    let (shape, size) = (results.shape(), results.shape().size());
    let headers = rows.iter().filter(|row| row.kind == RowKind::Counting).count();
    if rows.len() != size && headers < 2 && rows.iter().all(|row| row.is_doubtful()) {
        return;
    }
    if rows.iter().all(|row| row.count == rows[0].count)
        && rows[0].count != size
        && rows.len().is_multiple_of(rows[0].count)
        && Shape::of_size(rows[0].count).is_ok()
    {
        let cause = Cause::OtherSize { found: rows[0].count, expected: size };
        return rows
            .chunks(rows[0].count)
            .for_each(|grid| results.push(Err(cause.clone().at(grid[0].place.line)), span(grid)));
    }
    match pick_rows(rows, shape) {
        Err(cause) => results.push(Err(cause.at(rows[0].place.line)), span(rows)),
        Ok(Some(picked)) => {
            let breaks = breaks(&picked);
            let is_in_place =
                |at: &usize| at.is_multiple_of(shape.box_height()) || at.is_multiple_of(shape.box_width());
            let are_in_place = breaks.iter().all(is_in_place);
            if are_in_place
                || breaks.iter().filter(|at| at.is_multiple_of(size)).count() + 1 == picked.len() / size
            {
                let has_header = rows[0].kind == RowKind::Counting && !std::ptr::eq(rows[0], picked[0]);
                emit_grids(&picked, has_header, !are_in_place, results);
            } else {
                salvage(rows, results);
            }
        }
        Ok(None) => salvage(rows, results),
    }
}

/// Where the framing `is_in_doubt`, a grid that clashes is refused: it may be parts of two.
fn emit_grids(rows: &[&Row], has_header: bool, is_in_doubt: bool, results: &mut Results) {
    for grid in rows.chunks(results.shape().size()) {
        let board = match read_grid(grid, has_header, &mut results.boards) {
            Ok(board) if is_in_doubt && !is_sound(&board) => Err(Cause::OutOfStep.at(grid[0].place.line)),
            board => board,
        };
        results.push(board, span(grid));
    }
}

/// Takes the grids that can be counted off from either end of damaged rows, as far as separators
/// confirm the count, and refuses the rest.
fn salvage(rows: &[&Row], results: &mut Results) {
    let (shape, size, band) = (results.shape(), results.shape().size(), results.shape().box_height());
    // With no good row near them, a few lines that are partly cells are text.
    if rows.len() < size / 2 && rows.iter().all(|row| row.fault(row.count == size).is_some()) {
        return;
    }
    let is_scrap = |row: &&&Row| row.kind == RowKind::Scrap;
    let first = rows.iter().take_while(is_scrap).count();
    let end = rows.len() - rows[first..].iter().rev().take_while(is_scrap).count();
    if end - first < rows.len() && (end - first).is_multiple_of(size) {
        rows[..first].chunks(1).for_each(|scrap| refuse(scrap, results));
        frame(&rows[first..end], results);
        return rows[end..].chunks(1).for_each(|scrap| refuse(scrap, results));
    }
    let breaks = breaks(rows);
    let head = breaks.iter().take_while(|at| at.is_multiple_of(band)).last().map_or(0, |at| at / size * size);
    let from_end =
        breaks.iter().rev().map(|at| rows.len() - at).take_while(|count| count.is_multiple_of(band));
    let tail = from_end.last().map_or(0, |count| count / size * size);
    // If whole bands are lost, every separator is in place and none says where.
    let is_located = !rows.len().is_multiple_of(band) || breaks.iter().any(|at| !at.is_multiple_of(band));
    let damaged = if is_located && shape.box_width() > 2 { head..rows.len() - tail } else { 0..rows.len() };
    emit_grids(&rows[..damaged.start], false, false, results);
    let grids = (damaged.len() + size / 2) / size;
    let mut start = damaged.start;
    for at in breaks.into_iter().filter(|at| grids > 1 && damaged.contains(at)) {
        if at - start + 1 >= damaged.len() / grids && (damaged.end - at) * 2 > size {
            refuse(&rows[start..at], results);
            start = at;
        }
    }
    refuse(&rows[start..damaged.end], results);
    emit_grids(&rows[damaged.end..], false, false, results);
}

/// Gives one result for rows that make no grid.
fn refuse(rows: &[&Row], results: &mut Results) {
    let (found, expected) = (rows.len(), results.shape().size());
    let usual = usual_count(rows);
    // Labels, margins or trailing separators can make all rows longer.
    let is_padded = |row: &Row| {
        found > 1
            && row.count == usual
            && usual > expected
            && (usual == expected + 1 || row.has(Mark::is_empty))
    };
    let is_odd =
        |row: &&&Row| !row.is_doubtful() && (!is_padded(row) || row.marks()[1..].contains(&Mark::BAD));
    let is_pencilled = are_pencilled(rows);
    let bad_row = rows
        .iter()
        .filter(is_odd)
        .find_map(|row| Some(row.problem(expected, is_pencilled)?.at(row.place.line)));
    let count = match found {
        _ if found < expected => Cause::TooFewRows { found, expected },
        _ if found < expected * 2 && found > expected => Cause::TooManyRows { found, expected },
        _ => Cause::OutOfStep,
    };
    results.push(Err(bad_row.unwrap_or(count.at(rows[0].place.line))), span(rows));
}
