//! `ninefold sheet`: puzzles to a PDF, or to SVG files.

mod drawing;
mod font;
mod grid;
mod layout;
mod pdf;
mod svg;

use crate::cli::args::SheetArgs;
use crate::cli::chunked::collect_pages;
use crate::cli::exit::Exit;
use crate::cli::file::write_whole;
use crate::cli::input::Name;
use crate::cli::input::{Source, sources_of};
use crate::cli::output::{print, remark};
use crate::cli::report::{Page, Totals};
use crate::cli::status::Status;
use crate::cli::text::{counted, printable};
use crate::cli::verdict::Verdict;
use anyhow::{Context, bail, ensure};
use ninefold::{Board, Entry, Level, Shape};
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The most puzzles in one run, whose pages are put together in memory.
const MOST_PUZZLES: usize = 2_000;

/// A proper puzzle, ready to print.
struct Printed {
    number: usize,
    puzzle: Board,
    solution: Board,
    level: Option<Level>,
    /// Its size, level and rules, as far as they are worth saying.
    caption: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Target {
    Pdf,
    StandardOutput,
    Svg,
}

pub fn run(arguments: &SheetArgs) -> anyhow::Result<Exit> {
    let (output, name) = (&arguments.output, name_of(&arguments.output));
    let target = match output.extension().map(|ending| ending.to_ascii_lowercase()) {
        _ if output == Path::new("-") => Target::StandardOutput,
        Some(ending) if ending == "pdf" => Target::Pdf,
        Some(ending) if ending == "svg" => Target::Svg,
        _ => bail!(
            "{name}: --output takes a name that ends in .pdf or .svg, or - for a PDF on standard output"
        ),
    };
    ensure!(
        target != Target::StandardOutput || !io::stdout().is_terminal(),
        "a PDF is not for a terminal; redirect it"
    );
    let title = arguments.title.as_deref().filter(|title| !title.trim().is_empty());
    let title = title.map(|title| font::checked_title(title, target != Target::Svg)).transpose()?;
    let sources = sources_of(&arguments.inputs.inputs);
    let files = sources.iter().flat_map(|source| [Some(source), source.answers.as_deref()]).flatten();
    let inputs: Vec<PathBuf> = files.filter_map(Source::file).map(PathBuf::from).collect();
    let destination =
        |path: &Path| destination(path, arguments.force, &inputs).with_context(|| name_of(path));
    let save = |path: &Path, bytes: &[u8]| {
        write_whole(path, bytes, arguments.force).with_context(|| format!("cannot write {}", name_of(path)))
    };
    let pdf_path = (target == Target::Pdf).then(|| destination(output)).transpose()?;

    let (totals, puzzles) = read_puzzles(sources, arguments)?;
    let count = counted(puzzles.len() as u64, "puzzle");
    if puzzles.is_empty() {
        remark(&format!("There is no proper puzzle to print, so {name} was not written."));
    } else if target == Target::Svg {
        let files = svg_files(output, &puzzles, arguments.solutions);
        let paths = files.iter().map(|(path, ..)| destination(path)).collect::<anyhow::Result<Vec<_>>>()?;
        for (path, &(_, printed, is_answer)) in paths.iter().zip(&files) {
            save(path, svg::write(&layout::alone(printed, title.as_deref(), is_answer)).as_bytes())?;
        }
        let last = files[1..].last().map(|(path, ..)| format!(" to {}", name_of(path)));
        remark(&format!("Wrote {}{}: {count}.", name_of(&files[0].0), last.unwrap_or_default()));
    } else {
        let pages = layout::book(&puzzles, title.as_deref(), arguments);
        let bytes = pdf::write(&pages, title.as_deref())?;
        let name = if pdf_path.is_some() { &name } else { "a PDF" };
        pdf_path.map_or_else(|| Ok(print(&bytes)?), |path| save(&path, &bytes))?;
        remark(&format!("Wrote {name}: {count} on {}.", counted(pages.len() as u64, "page")));
    }
    Ok(totals.exit())
}

fn name_of(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}

/// The path for each puzzle and any answer, which says which it is.
fn svg_files<'a>(
    output: &Path,
    puzzles: &'a [Printed],
    has_answers: bool,
) -> Vec<(PathBuf, &'a Printed, bool)> {
    let digits = puzzles.len().to_string().len();
    let file = |printed: &'a Printed, is_answer: bool| {
        let mut name = output.file_stem().unwrap_or_default().to_owned();
        name.push(if puzzles.len() > 1 { format!("-{:0digits$}", printed.number) } else { String::new() });
        name.push(if is_answer { "-solution." } else { "." });
        name.extend(output.extension());
        (output.with_file_name(name), printed, is_answer)
    };
    let kinds = &[false, true][..1 + usize::from(has_answers)];
    puzzles.iter().flat_map(|printed| kinds.iter().map(move |&is_answer| file(printed, is_answer))).collect()
}

fn read_puzzles(sources: Vec<Source>, arguments: &SheetArgs) -> anyhow::Result<(Totals, Vec<Printed>)> {
    let timeout = arguments.reading.timeout();
    collect_pages(
        sources,
        arguments.reading.read_options()?,
        arguments.threads,
        16,
        move |chunk, page, proper: &mut Vec<Printed>| {
            page.for_each_entry(chunk, |page, name, entry| {
                proper.extend(prepare(page, name, entry, timeout))
            });
        },
        Vec::new(),
        |puzzles: &mut Vec<Printed>, proper: &mut Vec<Printed>, _| {
            for printed in proper.drain(..) {
                puzzles.push(Printed { number: puzzles.len() + 1, ..printed });
            }
            let most = counted(MOST_PUZZLES as u64, "puzzle");
            ensure!(puzzles.len() <= MOST_PUZZLES, "a sheet takes at most {most}; nothing was written");
            Ok(())
        },
    )
}

/// An entry as it is printed, or else a report of why it is not.
fn prepare(page: &mut Page, name: &Name, entry: &Entry, timeout: Duration) -> Option<Printed> {
    let rules =
        entry.as_ref().ok().map(|puzzle| grid::rule_names(&puzzle.board).map_err(|what| (puzzle.line, what)));
    let verdict = match &rules {
        Some(Err((line, what))) => Verdict::refused(*line, format!("a sheet cannot show {what}")),
        _ => Verdict::timed(entry, timeout),
    };
    page.totals.add_status(verdict.status);
    if verdict.status != Status::Solved {
        page.complain_about(name, &verdict);
        return None;
    }
    let puzzle = verdict.puzzle?.board.clone();
    let (level, size) = (puzzle.level().ok(), puzzle.shape().size());
    let size = (puzzle.shape() != Shape::CLASSIC).then(|| format!("{size}×{size}"));
    let words: Vec<String> =
        size.into_iter().chain(level.map(|level| level.to_string())).chain(rules?.ok()?).collect();
    Some(Printed { number: 0, puzzle, solution: verdict.solution?, level, caption: words.join(", ") })
}

/// The file to write: `output`, or what it links to.
fn destination(output: &Path, force: bool, inputs: &[PathBuf]) -> anyhow::Result<PathBuf> {
    match output.symlink_metadata() {
        Err(_) => Ok(output.into()),
        Ok(_) if !output.is_file() => bail!("this is not a regular file"),
        Ok(_) if !force => bail!("the file exists; --force replaces it"),
        Ok(_) if is_input(output, inputs) => {
            bail!("this is one of the inputs, which --force does not replace")
        }
        Ok(_) => Ok(output.canonicalize()?),
    }
}

/// Whether puzzles are read from the file at `path`. An earlier sheet holds none, and may lie among them.
fn is_input(path: &Path, inputs: &[PathBuf]) -> bool {
    let Ok(mut file) = same_file::Handle::from_path(path) else { return false };
    let mut start = [0; 4];
    let is_sheet = file.as_file_mut().read_exact(&mut start).is_ok() && [b"%PDF", b"<svg"].contains(&&start);
    let is_same = |input: io::Result<same_file::Handle>| input.is_ok_and(|input| input == file);
    !is_sheet
        && (is_same(same_file::Handle::stdin())
            || inputs.iter().map(same_file::Handle::from_path).any(is_same))
}
