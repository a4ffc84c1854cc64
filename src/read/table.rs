//! Finds the one way in which a block of rows makes whole grids.

use super::mark::{Mark, Speller, Spelling};
use super::row::{Doubt, Row};
use super::{Cause, Entry, Puzzle, ReadError};
use crate::Shape;

/// Passes on the grids in `rows`, or one error if they make no whole grids.
pub fn read_grids(rows: &[&Row], speller: &mut Speller, emit: &mut impl FnMut(Entry)) {
    let size = speller.shape.size();
    if rows.len() == size {
        return emit(read_grid(rows, false, speller));
    }
    match pick_rows(rows, speller.shape) {
        Ok(picked) => {
            let has_header = rows[0].doubt == Doubt::Header && picked[0].line != rows[0].line;
            picked.chunks(size).for_each(|grid| emit(read_grid(grid, has_header, speller)));
        }
        Err(error) => emit(Err(error)),
    }
}

fn pencil_marks(rows: &[&Row]) -> Result<(), ReadError> {
    let is_pencilled = rows.iter().map(|row| row.pencilled).sum::<usize>() > 1;
    if is_pencilled { Err(Cause::PencilMarks.at(rows[0].line)) } else { Ok(()) }
}

/// Drops the headers, spacers and rules. They may stand around grids and between bands.
fn pick_rows<'a>(rows: &[&'a Row], shape: Shape) -> Result<Vec<&'a Row>, ReadError> {
    let size = shape.size();
    let bands = shape.box_width();
    // Bit `n` puts a spacer after band `n`: everywhere, nowhere, or in one place.
    let everywhere = (1 << (bands - 1)) - 1;
    let band_patterns = [everywhere, 0].into_iter().chain((0..bands - 1).map(|band| 1 << band));
    let leading = rows.iter().take(16).take_while(|row| row.doubt != Doubt::None).count();
    let same =
        |a: &[&Row], b: &[&Row]| a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.marks() == b.marks());
    let mut readings: Vec<Vec<&Row>> = Vec::new();
    // Rows that recur between all grids, or all bands, are spacers even if they could be rows. A
    // lone line of the grid's own blanks is a row if it can be.
    'search: for drops_rules in [false, true] {
        for between in (0..4).rev() {
            for pattern in band_patterns.clone() {
                let spare = Spare { bands: pattern, between, rules: drops_rules || pattern == everywhere };
                for reading in (0..=leading).filter_map(|lead| spare.follow(rows, lead, shape)) {
                    if readings.len() < 2 && !readings.iter().any(|known| same(known, &reading)) {
                        readings.push(reading);
                    }
                }
                if pattern == everywhere && bands > 2 && !readings.is_empty() {
                    break 'search;
                }
            }
            if !readings.is_empty() {
                break 'search;
            }
        }
    }
    let firm: Vec<&Row> =
        rows.iter().copied().filter(|row| !matches!(row.doubt, Doubt::Spacer | Doubt::Rule)).collect();
    match (readings.pop(), readings.is_empty()) {
        (Some(reading), true) => return Ok(reading),
        (Some(_), false) => {
            return Err(
                Cause::Ambiguous("an empty or counting row may or may not belong to it").at(rows[0].line)
            );
        }
        (None, _) if firm.len() == size => return Ok(firm),
        (None, _) => pencil_marks(rows)?,
    }
    let usual = usual_count(&firm);
    // Labels, margins or trailing separators can make all rows longer.
    let is_padded = |row: &Row| {
        row.count == usual && (usual == size + 1 || (usual > size && row.marks().contains(&Mark::EMPTY)))
    };
    let is_odd = |row: &&&Row| !is_padded(row) || row.marks()[1..].contains(&Mark::BAD);
    let damage = firm.iter().filter(is_odd).find_map(|row| Some(row.problem(size)?.at(row.line)));
    let (found, expected) = (rows.len(), size);
    let count = if found < size {
        Cause::TooFewRows { found, expected }
    } else {
        Cause::TooManyRows { found, expected }
    };
    Err(damage.unwrap_or(count.at(rows[0].line)))
}

/// Where a block has rows that belong to no grid.
struct Spare {
    /// Bit `n` stands for one after band `n` of each grid.
    bands: u32,
    /// How many there are between grids.
    between: usize,
    /// Whether lines that are all of the grid's own blank may be among them.
    rules: bool,
}

impl Spare {
    /// The rows that are left if `lead` more go at the start, and any number at the end.
    fn follow<'a>(&self, mut rows: &[&'a Row], lead: usize, shape: Shape) -> Option<Vec<&'a Row>> {
        let is_filler = |row: &&Row| row.doubt == Doubt::Spacer || (row.doubt == Doubt::Rule && self.rules);
        let (mut picked, mut before) = (Vec::new(), lead);
        loop {
            rows.split_off(..before)
                .filter(|rows| rows.iter().all(|row| is_filler(row) || row.doubt == Doubt::Header))?;
            for band in 0..shape.box_width() {
                picked.extend(rows.split_off(..shape.box_height())?);
                if self.bands >> band & 1 == 1 {
                    rows.split_off_first().filter(|row| is_filler(row))?;
                }
            }
            if rows.iter().all(is_filler) {
                return Some(picked);
            }
            before = self.between;
        }
    }
}

/// The number of cells that most of the first rows have.
fn usual_count(rows: &[&Row]) -> usize {
    let counts = rows.iter().take(25).map(|row| row.count);
    counts.clone().max_by_key(|&count| counts.clone().filter(|&other| other == count).count()).unwrap_or(0)
}

/// Reads exactly as many rows as a grid has.
fn read_grid(rows: &[&Row], has_header: bool, speller: &mut Speller) -> Entry {
    let (size, line) = (speller.shape.size(), rows[0].line);
    pencil_marks(rows)?;
    let is_square = rows.iter().all(|row| row.count == size && row.fault.is_none());
    let has = |is_wanted: fn(Mark) -> bool| {
        rows.iter().any(|row| row.marks().iter().fold(false, |any, &mark| any | is_wanted(mark)))
    };
    let is_plain = is_square && !(has(|mark| mark == Mark::EMPTY) && has(Mark::is_written_blank));
    let columns = (!is_plain).then(|| Columns::of(rows, has_header, size)).transpose()?;
    let mut marks = [Mark::EMPTY; 625];
    for (row, cells) in rows.iter().zip(marks.chunks_mut(size)) {
        let cut = columns.as_ref().map_or(Ok(row.marks()), |columns| columns.cut(row, size));
        cells.copy_from_slice(cut.map_err(|cause| cause.at(row.line))?);
    }
    let spelling = rows.iter().fold(Spelling::default(), |spelling, row| spelling.and(row.spelling));
    let board = speller.board(&marks[..size * size], spelling).map_err(|cause| cause.at(line))?;
    Ok(Puzzle { line, board, stored_solution: None })
}

/// Which of a row's fields are cells.
struct Columns {
    /// 1 if the first field is a label.
    labels: usize,
    /// If empty fields are blanks: how many fields a row has, and which is the first cell.
    /// Otherwise they are margins, and every row is trimmed by itself.
    frame: Option<(usize, usize)>,
}

/// The empty fields at the start and at the end.
fn margins(marks: &[Mark]) -> (usize, usize) {
    let is_empty = |mark: &&Mark| **mark == Mark::EMPTY;
    let start = marks.iter().take_while(is_empty).count();
    (start, marks[start..].iter().rev().take_while(is_empty).count())
}

fn trimmed(marks: &[Mark]) -> &[Mark] {
    let (start, end) = margins(marks);
    &marks[start..marks.len() - end]
}

impl Columns {
    fn of(all_rows: &[&Row], has_header: bool, size: usize) -> Result<Self, ReadError> {
        let ambiguous = |why| Err(Cause::Ambiguous(why).at(all_rows[0].line));
        let rows: Vec<&Row> = all_rows.iter().copied().filter(|row| row.doubt != Doubt::Spacer).collect();
        let count = usual_count(if rows.is_empty() { all_rows } else { &rows });
        let firsts = all_rows.iter().map(|row| row.marks().first().copied().unwrap_or(Mark::EMPTY));
        let are_named = firsts.clone().all(|mark| mark == Mark::BAD);
        let labels = usize::from(count > size && (are_named || Mark::count_up(firsts)));
        let fields = rows.iter().map(|row| row.marks().get(labels..).unwrap_or_default());
        let (left, right) = fields
            .clone()
            .filter(|fields| !trimmed(fields).is_empty())
            .map(margins)
            .fold((count, count), |a, b| (a.0.min(b.0), a.1.min(b.1)));
        if labels == 1 && count == size + 1 && right > 0 && !has_header && !are_named {
            return ambiguous("its first column may be labels, or its last may be trailing separators");
        }
        let has_written_blanks = fields.clone().flatten().any(|mark| mark.is_written_blank());
        if has_written_blanks && !fields.clone().any(|fields| trimmed(fields).contains(&Mark::EMPTY)) {
            return Ok(Self { labels, frame: None });
        }
        let extra = count.saturating_sub(labels + size);
        let first = match extra {
            _ if left == 0 || left + right < extra => 0,
            1 if right > 0 => 0,
            _ if right == 0 || left + right == extra || extra == 0 => left.min(extra),
            _ => return ambiguous("empty columns on both sides may or may not belong to it"),
        };
        Ok(Self { labels, frame: Some((count, first)) })
    }

    fn cut<'a>(&self, row: &'a Row, size: usize) -> Result<&'a [Mark], Cause> {
        let fields = row.marks().get(self.labels..).unwrap_or_default();
        if let Some(fault) = row.fault.as_deref().filter(|_| self.labels == 0) {
            return Err(fault.clone());
        }
        if let Some(index) = fields.iter().position(|&mark| mark == Mark::BAD) {
            return Err(Cause::bad_cell(index, b"...", size));
        }
        let (written, short) = (trimmed(fields), |found| Cause::RowLength { found, expected: size });
        let found = match self.frame {
            None if row.doubt == Doubt::Spacer => return fields.get(..size).ok_or(short(row.count)),
            None if written.len() == size => return Ok(written),
            // A full row is clear whether or not it has the others' trailing separator.
            Some((_, first))
                if written.len() == size && !written.contains(&Mark::EMPTY) && margins(fields).0 <= first =>
            {
                return Ok(written);
            }
            None => written.len(),
            Some((count, _)) if row.count != count => {
                (row.count + size).saturating_sub(count.max(size + self.labels))
            }
            Some((_, first)) => match fields.get(first..).and_then(|fields| fields.split_at_checked(size)) {
                Some((cells, rest)) if trimmed(rest).is_empty() => return Ok(cells),
                _ => fields.len() - first,
            },
        };
        Err(short(found))
    }
}
