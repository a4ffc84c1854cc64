//! Finds the one way in which rows make whole grids: without headers, spacers, labels and margins.

use super::row::{Row, RowKind};
use crate::grid::{Board, Shape};
use crate::read::mark::{Boards, Mark};
use crate::read::{Cause, ReadError};

/// The rows of whole grids, if there are any. Headers, spacers and rules may stand around grids and
/// between bands, and what recurs in the same place is one of these even if it could be a row.
pub fn pick_rows<'a>(rows: &[&'a Row], shape: Shape) -> Result<Option<Vec<&'a Row>>, Cause> {
    if rows.len() == shape.size() || !rows.iter().any(|row| row.is_doubtful()) {
        return Ok(rows.len().is_multiple_of(shape.size()).then(|| rows.to_vec()));
    }
    // Bit `n` stands for a spacer after band `n`: after all of them, none, or one.
    let gaps = shape.box_width() - 1;
    let after_all = (1 << gaps) - 1;
    let after_some: Vec<u32> = [0].into_iter().chain((0..gaps).map(|band| 1 << band)).collect();
    let leading = rows.iter().take(16).take_while(|row| row.is_doubtful()).count();
    let is_same =
        |a: &[&Row], b: &[&Row]| a.iter().map(|row| row.marks()).eq(b.iter().map(|row| row.marks()));
    for between_grids in (0..4).rev() {
        for patterns in [&[after_all][..usize::from(gaps > 1)], &after_some] {
            let starts =
                patterns.iter().flat_map(|&pattern| (0..=leading).map(move |start| (pattern, start)));
            let mut readings: Vec<_> = starts
                .filter_map(|(pattern, start)| follow(rows, start, pattern, between_grids, shape))
                .collect();
            // A lone line of the grid's own blanks is a row if it can be.
            let strokes = |rows: &Vec<&Row>| rows.iter().filter(|row| row.kind == RowKind::Strokes).count();
            let Some(most) = readings.iter().map(strokes).max() else { continue };
            readings.retain(|reading| strokes(reading) == most);
            if readings.iter().any(|other| !is_same(&readings[0], other)) {
                return Err(Cause::Ambiguous("an empty or counting row may or may not belong to it"));
            }
            return Ok(readings.pop());
        }
    }
    let firm = rows.iter().copied().filter(|row| !matches!(row.kind, RowKind::Spacer | RowKind::Strokes));
    Ok(Some(firm.collect::<Vec<_>>()).filter(|firm| firm.len() == shape.size()))
}

/// The rows that are left without `start` at the start, any number at the end, and those between.
fn follow<'a>(
    mut rows: &[&'a Row],
    start: usize,
    after_bands: u32,
    between: usize,
    shape: Shape,
) -> Option<Vec<&'a Row>> {
    let is_blank = |row: &&Row| matches!(row.kind, RowKind::Spacer | RowKind::Strokes);
    let (mut picked, mut before) = (Vec::new(), start);
    loop {
        rows.split_off(..before).filter(|rows| rows.iter().all(|row| row.is_doubtful()))?;
        for band in 0..shape.box_width() {
            picked.extend(rows.split_off(..shape.box_height())?);
            if after_bands >> band & 1 == 1 {
                rows.split_off_first().filter(|row| is_blank(row))?;
            }
        }
        if rows.iter().all(is_blank) {
            return Some(picked);
        }
        before = between;
    }
}

/// Whether the rows list candidates. A single list is more likely a slip.
pub fn are_pencilled(rows: &[&Row]) -> bool {
    rows.iter().map(|row| row.pencilled).sum::<usize>() > 1
}

/// Reads exactly as many rows as a grid has.
pub fn read_grid(rows: &[&Row], has_header: bool, boards: &mut Boards) -> Result<Board, ReadError> {
    let (size, line) = (boards.shape.size(), rows[0].place.line);
    let is_pencilled = are_pencilled(rows);
    let is_square = rows.iter().all(|row| row.count == size && row.fault.is_none());
    let is_plain = is_square
        && !(rows.iter().any(|row| row.has(Mark::is_empty))
            && rows.iter().any(|row| row.has(Mark::is_written_blank)));
    let columns = (!is_plain)
        .then(|| Columns::of(rows, has_header, size))
        .transpose()
        .map_err(|cause| cause.at(line))?;
    let mut marks = [Mark::EMPTY; 625];
    for (row, cells) in rows.iter().zip(marks.chunks_mut(size)) {
        let cut = columns.as_ref().map_or(Ok(row.marks()), |columns| columns.cut(row, size, is_pencilled));
        cells.copy_from_slice(cut.map_err(|cause| cause.at(row.place.line))?);
    }
    boards
        .make(&marks[..size * size], rows.iter().map(|row| row.spelling).collect())
        .map_err(|cause| cause.at(line))
}

/// The number of cells that most of the first rows have.
pub fn usual_count(rows: &[&Row]) -> usize {
    let counts = rows.iter().take(25).map(|row| row.count);
    counts.clone().max_by_key(|&count| counts.clone().filter(|&other| other == count).count()).unwrap_or(0)
}

/// Which of a row's fields are cells.
struct Columns {
    /// 1 if the first field is a label.
    labels: usize,
    /// How many fields a row has.
    count: usize,
    /// The first cell, if empty fields are blanks. Otherwise each row loses those at its ends.
    first: Option<usize>,
}

/// How many fields at the start are empty, and the fields between those and the empty ones at the end.
fn trim(marks: &[Mark]) -> (usize, &[Mark]) {
    let end = marks.iter().rposition(|&mark| mark != Mark::EMPTY).map_or(0, |last| last + 1);
    let start = marks[..end].iter().take_while(|&&mark| mark == Mark::EMPTY).count();
    (start, &marks[start..end])
}

impl Columns {
    fn of(all_rows: &[&Row], has_header: bool, size: usize) -> Result<Self, Cause> {
        let rows: Vec<&Row> = all_rows.iter().copied().filter(|row| row.kind != RowKind::Spacer).collect();
        let count = usual_count(if rows.is_empty() { all_rows } else { &rows });
        let firsts = all_rows.iter().map(|row| row.marks().first().copied().unwrap_or(Mark::EMPTY));
        let are_named = firsts.clone().all(|mark| mark == Mark::BAD);
        let labels = usize::from(count > size && (are_named || Mark::count_up(firsts)));
        let (mut left, mut right, mut has_written_blanks, mut has_inner_gaps) = (count, count, false, false);
        for fields in rows.iter().map(|row| row.marks().get(labels..).unwrap_or_default()) {
            let (start, written) = trim(fields);
            if !written.is_empty() {
                left = left.min(start);
                right = right.min(fields.len() - start - written.len());
            }
            has_written_blanks |= written.iter().any(|mark| mark.is_written_blank());
            has_inner_gaps |= written.contains(&Mark::EMPTY);
        }
        if labels == 1 && count == size + 1 && right > 0 && !has_header && !are_named {
            return Err(Cause::Ambiguous(
                "its first column may be labels, or its last may be trailing separators",
            ));
        }
        let extra = count.saturating_sub(labels + size);
        let first = match extra {
            _ if has_written_blanks && !has_inner_gaps => None,
            _ if left == 0 || left + right < extra => Some(0),
            1 if right > 0 => Some(0),
            _ if right == 0 || left + right == extra || extra == 0 => Some(left.min(extra)),
            _ => return Err(Cause::Ambiguous("empty columns on both sides may or may not belong to it")),
        };
        Ok(Self { labels, count, first })
    }

    fn cut<'a>(&self, row: &'a Row, size: usize, is_pencilled: bool) -> Result<&'a [Mark], Cause> {
        let fields = row.marks().get(self.labels..).unwrap_or_default();
        let is_bad = |&mark: &Mark| mark == Mark::BAD || (!is_pencilled && mark.set().is_some());
        if let Some(index) = fields.iter().position(is_bad).filter(|_| self.labels == 1) {
            return Err(Cause::BadCell { cell: index + 1, text: "...".into(), size });
        } else if let Some(fault) = row.fault(is_pencilled).filter(|_| self.labels == 0) {
            return Err(fault.clone());
        }
        let (start, written) = trim(fields);
        let is_full = written.len() == size && !written.contains(&Mark::EMPTY);
        let found = match self.first {
            None if row.kind == RowKind::Spacer && fields.len() >= size => return Ok(&fields[..size]),
            // A full row is clear whether or not it has the others' trailing separator.
            _ if is_full && self.first.is_none_or(|first| start <= first) => return Ok(written),
            None => written.len(),
            Some(_) if row.count != self.count => {
                (row.count + size).saturating_sub(self.count.max(size + self.labels))
            }
            Some(first) => match fields.get(first..).and_then(|fields| fields.split_at_checked(size)) {
                Some((cells, rest)) if trim(rest).1.is_empty() => return Ok(cells),
                _ => fields.len().saturating_sub(first),
            },
        };
        Err(Cause::RowLength { found, expected: size })
    }
}
