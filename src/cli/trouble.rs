//! Tells someone who is stuck what has gone wrong, as far as they want to know.

use super::args::Reveal;
use super::text::{counted, list};
use ninefold::{Board, Candidate, Cell, Mistake, Repair};
use std::time::Duration;

/// How long each search for the cause may take.
const TIME: Duration = Duration::from_secs(2);
/// The most repairs that are spelt out.
const MOST_REPAIRS: usize = 3;

/// How to tell a wrong entry from a wrong given.
pub const HOW_TO_CHECK: &str = "If you filled in some of the digits yourself, write + before each of those, \
    or check them with `ninefold hint GRID --from ORIGINAL`.";

/// Why a position has no solution.
pub enum Trouble {
    Mistakes(Vec<Mistake>),
    /// Nothing says which digits are right, so these are the single slips that would explain it.
    Slips(Vec<Repair>),
}

impl Trouble {
    /// Of a board that has no solution, if there is anything to say.
    pub fn of(board: &Board) -> Option<Self> {
        let mistakes = board.mistakes(TIME).ok()?;
        if !mistakes.is_empty() {
            return Some(Self::Mistakes(mistakes));
        }
        let repairs = board.repairs(TIME).ok()?;
        // Entries and pencil marks are not tried, so with those an empty list says nothing.
        (!repairs.is_empty() || *board == board.givens()).then_some(Self::Slips(repairs))
    }

    /// The cells of the mistakes, or those that some repair changes.
    pub fn cells(&self) -> Vec<Cell> {
        let mut cells: Vec<Cell> = match self {
            Self::Mistakes(mistakes) => mistakes.iter().map(|mistake| mistake.right.cell).collect(),
            Self::Slips(repairs) => repairs.iter().flat_map(|repair| repair.cells.clone()).collect(),
        };
        cells.sort();
        cells.dedup();
        cells
    }

    /// In whole sentences.
    pub fn describe(&self, board: &Board, reveal: Reveal) -> String {
        match self {
            _ if reveal == Reveal::Where => "There is a mistake somewhere.".into(),
            Self::Mistakes(mistakes) => {
                let each = mistakes.iter().map(|&mistake| describe_mistake(board, mistake, reveal));
                each.collect::<Vec<_>>().join(" ")
            }
            Self::Slips(repairs) if repairs.is_empty() => {
                let what = if board.is_variant() { "digit or rule" } else { "digit" };
                format!("No single slip explains it, so more than one {what} is wrong or missing.")
            }
            Self::Slips(repairs) => describe_repairs(repairs),
        }
    }
}

fn describe_mistake(board: &Board, mistake: Mistake, reveal: Reveal) -> String {
    let Candidate { cell, digit } = mistake.right;
    match reveal {
        _ if mistake.is_entry => format!("The {} at {cell} is wrong.", board.symbol(cell)),
        Reveal::Step => format!("{digit} should not have been removed from {cell}."),
        _ => format!("{cell} needs a candidate that was removed."),
    }
}

fn describe_repairs(repairs: &[Repair]) -> String {
    let (shown, others) = repairs.split_at(repairs.len().min(MOST_REPAIRS));
    let question = format!("Did you mean {}?", list(shown.iter().map(Repair::to_string), "or"));
    match (shown.len(), others.len()) {
        (1, _) => format!("{question} That is the only single slip that explains it."),
        (_, 0) => format!("{question} These are the single slips that explain it."),
        (_, more) => {
            format!("{question} {} would explain it too.", counted(more as u64, "other single slip"))
        }
    }
}
