//! What `hint`, `explain` and `rate` share: each says something about every proper classic puzzle.

use crate::cli::args::{StepsArgs, TextFormat};
use crate::cli::chunked::write_pages;
use crate::cli::draw;
use crate::cli::exit::Exit;
use crate::cli::input::{Source, sources_of};
use crate::cli::report::Page;
use crate::cli::report::record::{Record, Records};
use crate::cli::status::Status;
use crate::cli::verdict::Verdict;
use ninefold::{Board, Entry, Grid, Improper};

/// What a command of this family says about a proper puzzle.
pub trait Advice: Sized {
    const COMMAND: &str;
    /// The most puzzles in a chunk.
    const MOST: usize;
    /// Whether its text starts with the puzzle's file and line.
    const NAMES_PLACE: bool = true;

    fn about(grid: &Grid) -> Result<Self, Improper>;
    fn text(&self) -> String;
    /// Adds its own keys, which are null where there is no advice.
    fn write_json(advice: Option<&Self>, record: &mut Record<'_>);
}

pub fn run<A: Advice>(arguments: &StepsArgs) -> anyhow::Result<Exit> {
    advise::<A>(sources_of(&arguments.inputs.inputs), arguments)
}

pub fn advise<A: Advice>(sources: Vec<Source>, arguments: &StepsArgs) -> anyhow::Result<Exit> {
    let (format, options) = (arguments.format, arguments.fields.read_options());
    let totals =
        write_pages(sources, options, arguments.threads, A::MOST, move |chunk, page, (): &mut ()| {
            page.for_each_entry(chunk, |page, name, entry| write::<A>(page, name, entry, format));
        })?;
    Ok(totals.exit())
}

fn write<A: Advice>(page: &mut Page, name: &str, entry: &Entry, format: TextFormat) {
    let (verdict, advice) = judge::<A>(entry);
    match (format, &advice) {
        (TextFormat::Text, None) => return page.refuse(name, &verdict),
        (TextFormat::Text, Some(advice)) if A::NAMES_PLACE => {
            page.write(&(draw::place(name, verdict.line) + &advice.text()))
        }
        (TextFormat::Text, Some(advice)) => page.write(&advice.text()),
        (TextFormat::Json, _) => Records::json(name)
            .write(&mut page.out, &verdict, |record| A::write_json(advice.as_ref(), record)),
    }
    page.totals.add_status(verdict.status);
    if advice.is_none() {
        page.complain_about(name, &verdict);
    }
}

/// The verdict on an entry, and the advice if it is solved.
fn judge<A: Advice>(entry: &Entry) -> (Verdict<'_>, Option<A>) {
    let (puzzle, grid) = match Verdict::classic(entry, A::COMMAND) {
        Ok(classic) => classic,
        Err(refusal) => return (*refusal, None),
    };
    let verdict = Verdict::of(puzzle, Ok(grid.solve().map(Board::from)));
    let advice = (verdict.status == Status::Solved).then(|| A::about(grid).ok()).flatten();
    (verdict, advice)
}
