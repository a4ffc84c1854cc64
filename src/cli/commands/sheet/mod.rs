//! `ninefold sheet`: puzzles to a PDF file.

mod font;
mod pdf;

use crate::cli::args::SheetArgs;
use crate::cli::chunked::collect_pages;
use crate::cli::exit::Exit;
use crate::cli::file::write_whole;
use crate::cli::input::{Source, sources_of};
use crate::cli::output::remark;
use crate::cli::status::Status;
use crate::cli::text::{counted, printable};
use crate::cli::verdict::Verdict;
use anyhow::{Context, bail, ensure};
use ninefold::{Board, Level};
use std::io::Read;
use std::path::{Path, PathBuf};

/// The most puzzles in one file, which is put together in memory.
const MOST_PUZZLES: usize = 2_000;

/// A proper puzzle, ready to print.
struct Printed {
    puzzle: Board,
    solution: Board,
    /// Only 9×9 puzzles have one.
    level: Option<Level>,
}

pub fn run(arguments: &SheetArgs) -> anyhow::Result<Exit> {
    let title = arguments
        .title
        .as_deref()
        .filter(|title| !title.trim().is_empty())
        .map(font::encode_title)
        .transpose()?;
    let name = printable(&arguments.output.to_string_lossy()).into_owned();
    let path = destination(&arguments.output, arguments.force).with_context(|| name.clone())?;

    let sources = sources_of(&arguments.inputs.inputs);
    ensure!(!is_input(&path, &sources), "{name}: this is one of the inputs, which --force does not replace");

    let timeout = arguments.reading.timeout();
    let (totals, puzzles) = collect_pages(
        sources,
        arguments.reading.read_options()?,
        arguments.threads,
        16,
        move |chunk, page, proper: &mut Vec<Printed>| {
            page.for_each_entry(chunk, |page, name, entry| {
                let verdict = match entry {
                    Ok(puzzle) if !puzzle.board.is_plain() => Verdict::not_plain(puzzle, "sheet"),
                    _ => Verdict::timed(entry, timeout),
                };
                page.totals.add_status(verdict.status);
                match (verdict.status, verdict.puzzle, &verdict.solution) {
                    (Status::Solved, Some(puzzle), Some(solution)) => {
                        let level = puzzle.board.digits().and_then(|grid| grid.level().ok());
                        proper.push(Printed {
                            puzzle: puzzle.board.clone(),
                            solution: solution.clone(),
                            level,
                        });
                    }
                    _ => page.complain_about(name, &verdict),
                }
            });
        },
        |puzzles: &mut Vec<Printed>, proper| {
            puzzles.append(proper);
            ensure!(
                puzzles.len() <= MOST_PUZZLES,
                "a sheet takes at most {}; nothing was written",
                counted(MOST_PUZZLES as u64, "puzzle")
            );
            Ok(())
        },
    )?;
    if puzzles.is_empty() {
        remark(&format!("There is no proper puzzle to print, so {name} was not written."));
        return Ok(totals.exit());
    }
    let (bytes, pages) = pdf::render(&puzzles, title.as_deref(), arguments);
    write_whole(&path, &bytes, arguments.force).with_context(|| format!("cannot write {name}"))?;
    remark(&format!(
        "Wrote {name}: {} on {}.",
        counted(puzzles.len() as u64, "puzzle"),
        counted(pages as u64, "page")
    ));
    Ok(totals.exit())
}

/// The file to write: `output`, or what it links to.
fn destination(output: &Path, force: bool) -> anyhow::Result<PathBuf> {
    match output.symlink_metadata() {
        Err(_) => Ok(output.into()),
        Ok(_) if !output.is_file() => bail!("this is not a regular file"),
        Ok(_) if !force => bail!("the file exists; --force replaces it"),
        Ok(_) => Ok(output.canonicalize()?),
    }
}

/// Whether puzzles are read from the file at `path`. A PDF holds none, and may lie among them.
fn is_input(path: &Path, sources: &[Source]) -> bool {
    let Ok(mut file) = same_file::Handle::from_path(path) else { return false };
    let mut start = [0; 4];
    let is_pdf = file.as_file_mut().read_exact(&mut start).is_ok() && &start == b"%PDF";
    let mut paths = sources
        .iter()
        .flat_map(|source| [Some(source), source.answers.as_deref()])
        .flatten()
        .filter_map(Source::file);
    !is_pdf
        && (same_file::Handle::stdin().is_ok_and(|stdin| stdin == file)
            || paths.any(|path| same_file::Handle::from_path(path).is_ok_and(|input| input == file)))
}
