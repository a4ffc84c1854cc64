//! Tells someone who is stuck what has gone wrong, as far as they want to know.

use super::args::Reveal;
use super::text::{counted, list};
use ninefold::{Board, Candidate, Cell, Mistake};
use std::time::Duration;

/// How long each search for the cause may take.
const TIME: Duration = Duration::from_secs(2);

/// Why a position has no solution.
pub enum Trouble {
    Mistakes(Vec<Mistake>),
    /// Nothing says which digits are right. Without any one of these there is a solution.
    Suspects(Vec<Cell>),
}

impl Trouble {
    /// Of a board that has no solution, if there is anything to say.
    pub fn of(board: &Board) -> Option<Self> {
        let mistakes = board.mistakes(TIME).ok()?;
        if !mistakes.is_empty() {
            return Some(Self::Mistakes(mistakes));
        }
        let suspects = board.suspects(TIME).ok()?;
        (!suspects.is_empty() || board.is_plain()).then_some(Self::Suspects(suspects))
    }

    pub fn cells(&self) -> Vec<Cell> {
        match self {
            Self::Mistakes(mistakes) => mistakes.iter().map(|mistake| mistake.right.cell).collect(),
            Self::Suspects(cells) => cells.clone(),
        }
    }

    /// In words, as a clause.
    pub fn describe(&self, board: &Board, reveal: Reveal) -> String {
        match self {
            _ if reveal == Reveal::Where => "there is a mistake somewhere".into(),
            Self::Mistakes(mistakes) => {
                let each = mistakes.iter().map(|&mistake| describe_mistake(board, mistake, reveal));
                each.collect::<Vec<_>>().join("; ")
            }
            Self::Suspects(cells) if cells.is_empty() => "more than one digit is wrong".into(),
            Self::Suspects(cells) => {
                let digits =
                    list(cells.iter().map(|&cell| format!("the {} at {cell}", board.symbol(cell))), "or");
                format!("{}: it has a solution without {digits}", counted(cells.len() as u64, "suspect"))
            }
        }
    }
}

fn describe_mistake(board: &Board, mistake: Mistake, reveal: Reveal) -> String {
    let Candidate { cell, digit } = mistake.right;
    match reveal {
        _ if mistake.is_entry => format!("the {} at {cell} is wrong", board.symbol(cell)),
        Reveal::Step => format!("{digit} should not have been removed from {cell}"),
        _ => format!("{cell} needs a candidate that was removed"),
    }
}
