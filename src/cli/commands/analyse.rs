//! `ninefold analyse`.

use super::rate::write_difficulty;
use crate::cli::args::{AnalyseArgs, TextFormat};
use crate::cli::chunked::write_pages;
use crate::cli::draw::{self, CellText, inked};
use crate::cli::exit::Exit;
use crate::cli::input::Name;
use crate::cli::input::sources_of;
use crate::cli::output::{Ink, wrapped};
use crate::cli::report::Page;
use crate::cli::report::record::{Record, Records};
use crate::cli::report::step::CandidateRecord;
use crate::cli::text::{counted, list};
use crate::cli::verdict::{Verdict, time_for};
use ninefold::{Analysis, Board, Candidate, Cell, Count, Difficulty, DigitSet, Entry, Stopped, Symmetry};
use std::time::Duration;

struct Report<'a> {
    board: &'a Board,
    analysis: Analysis,
    count: Count,
    difficulty: Option<Difficulty>,
}

pub fn run(arguments: &AnalyseArgs) -> anyhow::Result<Exit> {
    let (sources, options) = (sources_of(&arguments.inputs.inputs), arguments.reading.read_options()?);
    let (format, most, timeout) = (arguments.format, arguments.limit.get(), arguments.reading.timeout());
    let totals = write_pages(sources, options, arguments.threads, 64, move |chunk, page, (): &mut ()| {
        page.for_each_entry(chunk, |page, name, entry| write(page, name, entry, format, most, timeout));
    })?;
    Ok(totals.exit())
}

fn write(page: &mut Page, name: &Name, entry: &Entry, format: TextFormat, most: u64, timeout: Duration) {
    let (mut verdict, mut report) = (Verdict::timed(entry, timeout), None);
    if let Some(puzzle) =
        verdict.puzzle.filter(|_| verdict.effort.is_some_and(|effort| effort.guesses.is_some()))
    {
        match Report::of(&puzzle.board, most, time_for(&puzzle.board, timeout)) {
            Ok(made) => report = Some(made),
            Err(stopped) => verdict = Verdict::of(puzzle, Err(stopped)),
        }
    }
    match (format, &report) {
        (TextFormat::Text, None) => return page.refuse(name, &verdict),
        (TextFormat::Text, Some(report)) => {
            page.write(&(draw::place(name, verdict.line) + &report.text(&verdict)))
        }
        (TextFormat::Json, _) => Records::json(name).write(&mut page.out, &verdict, |record| {
            record.board("solution", verdict.solution.as_ref());
            write_json(report.as_ref(), verdict.solution.as_ref(), record);
        }),
    }
    page.totals.add_status(verdict.status);
    if report.is_none() {
        page.complain_about(name, &verdict);
    }
}

impl<'a> Report<'a> {
    fn of(board: &'a Board, most: u64, time: Duration) -> Result<Self, Stopped> {
        let analysis = board.analyse(time)?;
        let count = match analysis {
            Analysis::Unsolvable { .. } => Count::Exactly(0),
            Analysis::Unique { .. } => Count::Exactly(1),
            Analysis::Multiple { .. } => {
                board.count(most.max(2), time).unwrap_or_else(|stopped| Count::AtLeast(stopped.found.max(2)))
            }
        };
        let difficulty =
            (count == Count::Exactly(1)).then(|| board.steps().ok()).flatten().map(|steps| steps.rate());
        Ok(Self { board, analysis, count, difficulty })
    }

    fn symmetries(&self) -> Vec<String> {
        let clues = self.board.filled_cells();
        let holds = |symmetry: &&Symmetry| symmetry.holds(self.board.shape(), &clues);
        Symmetry::ALL[1..].iter().filter(holds).map(Symmetry::to_string).collect()
    }

    fn text(&self, verdict: &Verdict<'_>) -> String {
        let (board, mut text) = (self.board, String::new());
        let clue = |&cell: &Cell| format!("{} at {cell}", board.symbol(cell));
        let or_none = |items: Vec<String>, joint: &str| {
            if items.is_empty() { "none".into() } else { list(items, joint) }
        };
        let mut facts = vec![("Status", Ink::from(verdict.status).paint(verdict.status.word()))];
        facts.extend(verdict.note().map(|note| ("Note", note.to_owned())));
        facts.extend([("Solutions", self.count.to_string()), ("Clues", board.clues().to_string())]);
        match &self.analysis {
            Analysis::Multiple { candidates, fixes } => {
                text += &picture(board, candidates);
                let fixed = candidates.iter().filter(|digits| digits.len() == 1).count() - board.clues();
                let fix =
                    |fix: &Candidate| format!("{} at {}", board.symbols().spell(Some(fix.digit)), fix.cell);
                facts.push((
                    "Fixed",
                    format!("{}, marked +, and the same in every solution", counted(fixed as u64, "blank")),
                ));
                facts.push(("One more clue makes it proper", or_none(fixes.iter().map(fix).collect(), "or")));
            }
            Analysis::Unique { redundant, minimal } => {
                draw::marked_board(&mut text, board, board, redundant);
                facts.push(("Symmetry", or_none(self.symmetries(), "and")));
                facts.push((
                    "Redundant clues, marked +",
                    or_none(redundant.iter().map(clue).collect(), "and"),
                ));
                if !redundant.is_empty() {
                    facts.push((
                        "A minimal form",
                        format!("{} ({})", minimal.to_puzzle_text(), counted(minimal.clues() as u64, "clue")),
                    ));
                }
                let level = || Some(board.level().ok()?.to_string());
                facts.extend(
                    self.difficulty
                        .map(|difficulty| difficulty.to_string())
                        .or_else(level)
                        .map(|rating| ("Rating", rating)),
                );
            }
            Analysis::Unsolvable { conflict } if conflict.is_empty() => facts.push((
                "Conflict",
                "the rules or pencil marks allow no solution, even without givens".into(),
            )),
            Analysis::Unsolvable { conflict } => {
                draw::marked_board(&mut text, board, board, conflict);
                facts.push(("Conflict, marked +", list(conflict.iter().map(clue), "and")));
            }
        }
        text.extend(
            facts.iter().map(|(label, fact)| wrapped(&format!("{}: {fact}", Ink::Strong.paint(label)), 2)),
        );
        text + "\n"
    }
}

/// The givens, the cells that are fixed, and the digits that the others can take.
fn picture(board: &Board, candidates: &[DigitSet]) -> String {
    let joint = if board.symbols() == ninefold::Symbols::Numbers { "," } else { "" };
    let cell_text = |(cell, digits): (Cell, &DigitSet)| -> CellText {
        let symbols =
            digits.iter().map(|digit| board.symbols().spell(Some(digit))).collect::<Vec<_>>().join(joint);
        match (board.get(cell), digits.len()) {
            (Some(_), _) => inked(Ink::Strong, &format!(" {symbols} ")),
            (None, 1) => inked(Ink::Found, &format!("+{symbols} ")),
            (None, _) => inked(Ink::Doubtful, &format!(" {symbols} ")),
        }
    };
    draw::wide_cells(board.shape(), &board.shape().cells().zip(candidates).map(cell_text).collect::<Vec<_>>())
}

fn write_json(report: Option<&Report<'_>>, solution: Option<&Board>, record: &mut Record<'_>) {
    let names = |cells: &[Cell]| cells.iter().map(Cell::to_string).collect::<Vec<_>>();
    let (mut candidates, mut fixes, mut redundant, mut minimal, mut conflict) =
        (None, None, None, None, None);
    match report.map(|report| &report.analysis) {
        Some(Analysis::Multiple { candidates: sets, fixes: clues }) => {
            candidates = Some(
                sets.iter()
                    .map(|set| set.iter().map(|digit| digit.get()).collect())
                    .collect::<Vec<Vec<u8>>>(),
            );
            fixes = Some(clues.iter().map(CandidateRecord::from).collect::<Vec<_>>());
        }
        Some(Analysis::Unique { redundant: cells, minimal: puzzle }) => {
            candidates =
                solution.map(|solution| solution.values().iter().map(|&value| vec![value]).collect());
            redundant = Some(names(cells));
            minimal = Some(if puzzle.is_plain() { puzzle.to_string() } else { puzzle.to_puzzle_text() });
        }
        Some(Analysis::Unsolvable { conflict: cells }) => conflict = Some(names(cells)),
        None => {}
    }
    let count = report.map(|report| report.count);
    record.number("count", count.map(|(Count::Exactly(count) | Count::AtLeast(count))| count));
    record.json("more", count.map(|count| matches!(count, Count::AtLeast(_))));
    record.number("clues", report.map(|report| report.board.clues() as u64));
    record.json("symmetry", report.map(Report::symmetries));
    record.json("candidates", candidates);
    record.json("fixes", fixes);
    record.json("redundant", redundant);
    record.json("minimal", minimal);
    record.json("conflict", conflict);
    write_difficulty(report.and_then(|report| report.difficulty.as_ref()), record);
}
