//! What `hint`, `explain` and `rate` share: each says something about every proper 9×9 puzzle.

use crate::cli::args::{StepsArgs, TextFormat};
use crate::cli::chunked::write_pages;
use crate::cli::exit::Exit;
use crate::cli::input::{Source, sources_of};
use crate::cli::report::Page;
use crate::cli::report::record::push_json;
use crate::cli::status::Status;
use crate::cli::verdict::Verdict;
use ninefold::{Board, Entry, Grid, Improper};
use serde::Serialize;

/// A puzzle and where it is.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub name: &'a str,
    pub line: u64,
    pub grid: &'a Grid,
}

/// The keys that every JSON line of these commands has, around those of `T`.
#[derive(Serialize)]
struct Record<'a, T> {
    source: &'a str,
    line: u64,
    puzzle: Option<String>,
    status: &'static str,
    #[serde(flatten)]
    details: T,
    message: Option<&'a str>,
}

/// What a command of this family says about a proper puzzle.
pub trait Advice {
    const COMMAND: &str;
    /// The most puzzles in a chunk.
    const MOST: usize;
    /// Its own JSON keys, which by default are null.
    type Details: Serialize + Default;

    fn text(subject: Subject<'_>) -> Result<String, Improper>;
    fn details(grid: &Grid) -> Result<Self::Details, Improper>;
}

pub fn run<A: Advice>(arguments: &StepsArgs) -> anyhow::Result<Exit> {
    advise::<A>(sources_of(&arguments.inputs.inputs), arguments)
}

pub fn advise<A: Advice>(sources: Vec<Source>, arguments: &StepsArgs) -> anyhow::Result<Exit> {
    let format = arguments.format;
    let totals = write_pages(
        sources,
        arguments.fields.read_options(),
        arguments.threads,
        A::MOST,
        move |chunk, page, (): &mut ()| {
            page.for_each_entry(chunk, |page, name, entry| {
                match (write::<A>(page, name, entry, format), format) {
                    (Ok(()), _) => page.totals.add_status(Status::Solved),
                    (Err(verdict), TextFormat::Text) => page.refuse(name, &verdict),
                    (Err(verdict), TextFormat::Json) => {
                        let (puzzle, message) = (
                            verdict.puzzle.map(|puzzle| puzzle.board.to_string()),
                            verdict.message.as_deref(),
                        );
                        push_line(
                            page,
                            &Record {
                                source: name,
                                line: verdict.line,
                                puzzle,
                                status: verdict.status.word(),
                                details: A::Details::default(),
                                message,
                            },
                        );
                        page.totals.add_status(verdict.status);
                        page.complain_about(name, &verdict);
                    }
                }
            });
        },
    )?;
    Ok(totals.exit())
}

fn write<'a, A: Advice>(
    page: &mut Page,
    name: &str,
    entry: &'a Entry,
    format: TextFormat,
) -> Result<(), Box<Verdict<'a>>> {
    let (puzzle, grid) = Verdict::classic(entry, A::COMMAND)?;
    // Solving again gives the reason in the words that every command uses.
    let judge = || Box::new(Verdict::of(puzzle, Ok(grid.solve().map(Board::from))));
    let improper = |_: Improper| judge();
    if let Some(verdict) =
        puzzle.stored_solution.as_ref().map(|_| judge()).filter(|verdict| verdict.status != Status::Solved)
    {
        return Err(verdict);
    }
    match format {
        TextFormat::Text => {
            page.write(&A::text(Subject { name, line: puzzle.line, grid }).map_err(improper)?)
        }
        TextFormat::Json => {
            let (details, status) = (A::details(grid).map_err(improper)?, Status::Solved.word());
            push_line(
                page,
                &Record {
                    source: name,
                    line: puzzle.line,
                    puzzle: Some(grid.to_string()),
                    status,
                    details,
                    message: None,
                },
            );
        }
    }
    Ok(())
}

fn push_line(page: &mut Page, record: &impl Serialize) {
    push_json(&mut page.out, record);
    page.write("\n");
}
