//! `ninefold dedupe`.

use super::canon::form_of;
use crate::cli::args::DedupeArgs;
use crate::cli::chunked::collect_pages;
use crate::cli::exit::Exit;
use crate::cli::input::Name;
use crate::cli::input::sources_of;
use crate::cli::output::remark;
use crate::cli::records::{Record, RecordChunk, Rewrite, Rewritten, write_back};
use crate::cli::report::Page;
use crate::cli::status::Status;
use crate::cli::text::{counted, number};
use crate::cli::verdict::Verdict;
use anyhow::ensure;
use hashbrown::hash_table::{Entry as Slot, HashTable};
use ninefold::{Entry, Format, Grid, Minlex};
use std::hash::BuildHasher;

/// The most different puzzles, which take about 5 GiB.
const MOST_PUZZLES: usize = 100_000_000;

/// A grid, two cells to a byte.
type Packed = [u8; 41];

#[derive(Clone, Copy)]
struct Dedupe {
    is_exact: bool,
}

#[derive(Default)]
struct Keys {
    minlex: Minlex,
    /// For each puzzle of a chunk, what it is compared by.
    keys: Vec<Option<Packed>>,
}

/// The puzzles so far, each whole, and how many records have repeated one.
#[derive(Default)]
struct Seen {
    puzzles: Vec<Packed>,
    places: HashTable<u32>,
    hasher: hashbrown::DefaultHashBuilder,
    /// How many of the puzzles are those of `--against`.
    barred: usize,
    repeats_barred: u64,
    repeats_earlier: u64,
}

pub fn run(arguments: &DedupeArgs) -> anyhow::Result<Exit> {
    let (dedupe, options) = (Dedupe { is_exact: arguments.exact }, arguments.fields.read_options());
    let mut seen = Seen::default();
    if !arguments.against.is_empty() {
        let (totals, barred) = collect_pages(
            sources_of(&arguments.against),
            options.clone(),
            arguments.records.threads,
            8192,
            move |chunk, page, keys: &mut Keys| {
                page.for_each_entry(chunk, |page, name, entry| dedupe.add_key(entry, keys, page, name))
            },
            |seen: &mut Seen, keys| {
                keys.keys.drain(..).flatten().try_for_each(|key| seen.insert(key).map(drop))
            },
        )?;
        ensure!(totals.exit() < Exit::Error, "not all of --against could be read, so nothing was written");
        seen = Seen { barred: barred.puzzles.len(), ..barred };
    }
    let (totals, seen) = write_back(&arguments.records, options, dedupe, seen)?;
    let dropped = seen.repeats_barred + seen.repeats_earlier;
    let mut summary = format!("Dropped {} of {}", number(dropped), counted(totals.puzzles(), "record"));
    if !arguments.against.is_empty() {
        summary += &format!(", {} of them for --against", number(seen.repeats_barred));
    }
    remark(&format!("{summary}; kept {}.", number(totals.puzzles() - dropped)));
    Ok(totals.exit())
}

impl Dedupe {
    fn add_key(self, entry: &Entry, keys: &mut Keys, page: &mut Page, name: &Name) {
        let grid = if self.is_exact {
            Verdict::plain_grid(entry, "dedupe")
        } else {
            form_of(entry, &mut keys.minlex, "dedupe")
        };
        page.totals.add_status(grid.as_ref().map_or_else(|verdict| verdict.status, |_| Status::Solved));
        keys.keys.push(grid.map_err(|verdict| page.complain_about(name, &verdict)).ok().map(pack));
    }
}

impl Rewrite for Dedupe {
    type Memory = Keys;
    type Judge = Seen;

    fn rewrite(&self, chunk: &RecordChunk, keys: &mut Keys, out: &mut Rewritten) {
        keys.keys.clear();
        for record in chunk.records() {
            out.add(&record, record.before, |text, page| {
                self.add_key(record.entry, keys, page, &chunk.name);
                write(&record, text);
            });
        }
    }

    fn keeps(seen: &mut Seen, keys: &mut Keys, index: usize) -> anyhow::Result<bool> {
        let Some(key) = keys.keys[index] else { return Ok(true) };
        let Some(earlier) = seen.insert(key)? else { return Ok(true) };
        *if earlier < seen.barred { &mut seen.repeats_barred } else { &mut seen.repeats_earlier } += 1;
        Ok(false)
    }
}

/// A record stays as it is, but for a puzzle in plain text that is not on a line of its own.
fn write(record: &Record<'_>, out: &mut Vec<u8>) {
    let Some(puzzle) = record.entry.as_ref().ok().filter(|_| *record.format == Format::Text) else {
        return out.extend_from_slice(record.text);
    };
    let boards = [&puzzle.board].into_iter().chain(puzzle.stored_solution.as_deref());
    let grids: Option<Vec<Grid>> = boards.clone().map(|board| board.as_grid().copied()).collect();
    if grids.is_some_and(|grids| record.places_in_line(&grids).is_some()) {
        return out.extend_from_slice(record.text);
    }
    out.extend_from_slice(
        boards.map(|board| board.to_puzzle_text()).collect::<Vec<_>>().join(",").as_bytes(),
    );
}

fn pack(grid: Grid) -> Packed {
    let values = grid.values();
    std::array::from_fn(|at| values[at] << 4 | values[at + 40])
}

impl Seen {
    /// Adds `puzzle`, or returns the place that it already has.
    fn insert(&mut self, puzzle: Packed) -> anyhow::Result<Option<usize>> {
        let Self { puzzles, places, hasher, .. } = self;
        let is_same = |&place: &u32| puzzles[place as usize] == puzzle;
        match places
            .entry(hasher.hash_one(puzzle), is_same, |&place| hasher.hash_one(puzzles[place as usize]))
        {
            Slot::Occupied(known) => Ok(Some(*known.get() as usize)),
            Slot::Vacant(slot) => {
                ensure!(
                    puzzles.len() < MOST_PUZZLES,
                    "dedupe takes at most {}",
                    counted(MOST_PUZZLES as u64, "different puzzle")
                );
                slot.insert(puzzles.len() as u32);
                puzzles.push(puzzle);
                Ok(None)
            }
        }
    }
}
