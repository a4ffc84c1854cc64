//! `ninefold dedupe`.

use super::canon::form_of;
use crate::cli::args::DedupeArgs;
use crate::cli::chunked::collect_pages;
use crate::cli::exit::Exit;
use crate::cli::input::Chunk;
use crate::cli::input::Name;
use crate::cli::input::sources_of;
use crate::cli::output::remark;
use crate::cli::report::Page;
use crate::cli::status::Status;
use crate::cli::text::{counted, number};
use crate::cli::write_back::{Desk, write_back};
use anyhow::ensure;
use hashbrown::hash_table::{Entry as Slot, HashTable};
use ninefold::{Board, Entry, Grid, Minlex};
use std::collections::HashMap;
use std::hash::BuildHasher;

/// The most different puzzles, which take about 5 GiB.
const MOST_PUZZLES: usize = 100_000_000;

/// A grid, two cells to a byte.
type Packed = [u8; 41];

/// What a puzzle is compared by.
enum Key {
    Classic(Packed),
    Other(Box<Board>),
}

#[derive(Clone, Copy)]
struct Dedupe {
    is_exact: bool,
}

#[derive(Default)]
struct Keys {
    minlex: Minlex,
    /// For each puzzle of a chunk, what it is compared by.
    keys: Vec<Option<Key>>,
}

/// The puzzles so far, each whole, and how many records have repeated one.
#[derive(Default)]
struct Seen {
    puzzles: Vec<Packed>,
    places: HashTable<u32>,
    hasher: hashbrown::DefaultHashBuilder,
    /// How many of those puzzles are those of `--against`.
    barred: usize,
    /// The puzzles that are no classic grid, and whether each is one of `--against`.
    others: HashMap<Box<Board>, bool>,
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
            Seen::default(),
            |seen: &mut Seen, keys, _| {
                keys.keys.drain(..).flatten().try_for_each(|key| seen.insert(key, true).map(drop))
            },
        )?;
        ensure!(totals.exit() < Exit::Error, "not all of --against could be read, so nothing was written");
        seen = Seen { barred: barred.puzzles.len(), ..barred };
    }
    let rewrite = move |chunk: &Chunk, page: &mut Page, desk: &mut Desk<Keys>| {
        desk.own.keys.clear();
        page.for_each_part(chunk, |page, part, entry| {
            entry.into_iter().for_each(|(name, entry)| dedupe.add_key(entry, &mut desk.own, page, name));
            desk.written.copy(part);
        });
    };
    let (totals, seen) = write_back(&arguments.records, options, 4096, rewrite, seen, keeps)?;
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
        let key = match entry {
            Ok(puzzle) if self.is_exact => {
                Ok(puzzle.board.as_grid().map_or_else(|| Key::Other(puzzle.board.clone().into()), pack))
            }
            _ => form_of(entry, &mut keys.minlex, "dedupe without --exact").map(|form| pack(&form)),
        };
        page.totals.add_status(key.as_ref().map_or_else(|verdict| verdict.status, |_| Status::Solved));
        keys.keys.push(key.map_err(|verdict| page.complain_about(name, &verdict)).ok());
    }
}

fn keeps(seen: &mut Seen, keys: &mut Keys, index: usize) -> anyhow::Result<bool> {
    let Some(key) = keys.keys[index].take() else { return Ok(true) };
    let Some(is_barred) = seen.insert(key, false)? else { return Ok(true) };
    *if is_barred { &mut seen.repeats_barred } else { &mut seen.repeats_earlier } += 1;
    Ok(false)
}

fn pack(grid: &Grid) -> Key {
    let values = grid.values();
    Key::Classic(std::array::from_fn(|at| values[at] << 4 | values[at + 40]))
}

impl Seen {
    /// Adds a puzzle. If it is there already, says whether it is one of `--against`.
    fn insert(&mut self, key: Key, is_barred: bool) -> anyhow::Result<Option<bool>> {
        let puzzle = match key {
            Key::Classic(puzzle) => puzzle,
            Key::Other(board) => {
                let known = self.others.get(&board).copied();
                self.others.entry(board).or_insert(is_barred);
                return Ok(known);
            }
        };
        let Self { puzzles, places, hasher, .. } = self;
        let is_same = |&place: &u32| puzzles[place as usize] == puzzle;
        match places
            .entry(hasher.hash_one(puzzle), is_same, |&place| hasher.hash_one(puzzles[place as usize]))
        {
            Slot::Occupied(known) => Ok(Some((*known.get() as usize) < self.barred)),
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
