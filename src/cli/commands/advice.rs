//! What `hint`, `explain` and `rate` share: each says something about every proper classic position.

use crate::cli::args::{FieldArgs, PositionArgs, Reveal, StepsArgs, TextFormat};
use crate::cli::chunked::write_pages;
use crate::cli::draw;
use crate::cli::exit::Exit;
use crate::cli::input::Name;
use crate::cli::input::{Source, board_of};
use crate::cli::report::Page;
use crate::cli::report::record::{Record, Records};
use crate::cli::status::Status;
use crate::cli::trouble::{HOW_TO_CHECK, Trouble};
use crate::cli::verdict::{USUAL_TIMEOUT, Verdict};
use ninefold::{Board, Cell, Entry, NoSteps, Puzzle};

/// A command of this family, with its options.
pub trait Adviser: Send + Sync + 'static {
    type Advice;
    const COMMAND: &str;
    /// The most puzzles in a chunk.
    const MOST: usize;
    /// Whether its text starts with the puzzle's file and line.
    const NAMES_PLACE: bool = true;

    fn about(&self, board: &Board) -> Result<Self::Advice, NoSteps>;
    fn text(&self, advice: &Self::Advice) -> String;
    /// What to show above the message about a position that it has no advice for.
    fn text_without_advice(&self, _board: &Board) -> String {
        String::new()
    }
    /// Adds its own keys, which are null where there is no advice.
    fn write_json(&self, advice: Option<&Self::Advice>, record: &mut Record<'_>);
}

/// How to help with a position that has gone wrong.
pub struct Help {
    original: Option<Board>,
    reveal: Reveal,
}

impl Help {
    pub fn new(arguments: &PositionArgs, reveal: Reveal) -> anyhow::Result<Self> {
        let read = |path| board_of(path, FieldArgs::default().read_options());
        let original = arguments.from.as_deref().map(read).transpose()?.map(|board| board.givens());
        let is_classic = original.as_ref().is_none_or(|board| board.as_grid().is_some());
        anyhow::ensure!(is_classic, "--from takes a classic 9×9 puzzle");
        Ok(Self { original, reveal })
    }

    /// The position of `puzzle` with the givens of the original, if there is one.
    fn on_original(&self, puzzle: &Puzzle) -> Result<Option<Puzzle>, String> {
        let Some(original) = &self.original else { return Ok(None) };
        let board = puzzle.board.played_from(original).map_err(|error| error.to_string())?;
        let mut position = puzzle.clone();
        position.board = board;
        Ok(Some(position))
    }

    /// Finds out what is wrong with an unsolvable position, and says so in its verdict.
    fn diagnose(&self, verdict: &mut Verdict<'_>) -> Option<Trouble> {
        let board = &verdict.puzzle.filter(|_| verdict.status == Status::Unsolvable)?.board;
        let trouble = Trouble::of(board)?;
        let mut message = trouble.describe(board, self.reveal);
        match (&trouble, &verdict.message) {
            (Trouble::Mistakes(_), _) => verdict.status = Status::Mistake,
            (Trouble::Slips(_), Some(cause)) if self.reveal > Reveal::Where => {
                message = format!("{cause}. {message} {HOW_TO_CHECK}")
            }
            _ => {}
        }
        verdict.message = Some(message.into());
        Some(trouble).filter(|_| self.reveal > Reveal::Where)
    }
}

pub fn advise<A: Adviser>(
    adviser: A,
    help: Option<Help>,
    sources: Vec<Source>,
    arguments: &StepsArgs,
) -> anyhow::Result<Exit> {
    let (format, options) = (arguments.format, arguments.fields.read_options());
    let totals =
        write_pages(sources, options, arguments.threads, A::MOST, move |chunk, page, (): &mut ()| {
            page.for_each_entry(chunk, |page, name, entry| {
                write(&adviser, help.as_ref(), page, name, entry, format)
            });
        })?;
    Ok(totals.exit())
}

fn write<A: Adviser>(
    adviser: &A,
    help: Option<&Help>,
    page: &mut Page,
    name: &Name,
    entry: &Entry,
    format: TextFormat,
) {
    let position;
    let mut verdict = match Verdict::classic(entry, A::COMMAND) {
        Err(refusal) => *refusal,
        Ok(puzzle) => {
            position = help.map_or(Ok(None), |help| help.on_original(puzzle));
            match &position {
                Ok(position) => Verdict::untimed(position.as_ref().unwrap_or(puzzle), USUAL_TIMEOUT),
                Err(message) => Verdict::refused(puzzle.line, message.clone()),
            }
        }
    };
    let trouble = help.and_then(|help| help.diagnose(&mut verdict));
    let solved = verdict.puzzle.filter(|_| verdict.status == Status::Solved);
    let advice = solved.and_then(|puzzle| adviser.about(&puzzle.board).ok());
    match (format, &advice) {
        (TextFormat::Text, None) => {
            if let Some(puzzle) = verdict.puzzle {
                page.write(&adviser.text_without_advice(&puzzle.board));
            }
            return page.refuse(name, &verdict);
        }
        (TextFormat::Text, Some(advice)) if A::NAMES_PLACE => {
            page.write(&(draw::place(name, verdict.line) + &adviser.text(advice)))
        }
        (TextFormat::Text, Some(advice)) => page.write(&adviser.text(advice)),
        (TextFormat::Json, _) => Records::json(name).write(&mut page.out, &verdict, |record| {
            adviser.write_json(advice.as_ref(), record);
            if help.is_some() {
                let cells =
                    trouble.map(|trouble| trouble.cells().iter().map(Cell::to_string).collect::<Vec<_>>());
                record.json("mistakes", cells.as_ref().filter(|_| verdict.status == Status::Mistake));
                record.json("suspects", cells.as_ref().filter(|_| verdict.status == Status::Unsolvable));
            }
        }),
    }
    page.totals.add_status(verdict.status);
    if advice.is_none() {
        page.complain_about(name, &verdict);
    }
}
