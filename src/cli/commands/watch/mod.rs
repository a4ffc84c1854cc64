//! `ninefold watch`: plain backtracking on show, then three methods compared.

mod animation;
mod timeline;

use crate::cli::args::WatchArgs;
use crate::cli::chunked::conclude;
use crate::cli::draw;
use crate::cli::exit::Exit;
use crate::cli::input::{Chunk, Feed, Name, NamedPuzzle, Source, sources_of};
use crate::cli::output::{Ink, columns, is_dumb_terminal, remark, wrapped};
use crate::cli::progress::Progress;
use crate::cli::report::{Page, grid::status_line};
use crate::cli::text::{counted, duration, number};
use crate::cli::verdict::{Verdict, warm_up};
use ninefold::backtrack::{Ending, Move, search};
use ninefold::{Entry, Grid, Outcome};
use std::io::IsTerminal;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

/// Plain backtracking gives up after this many placements, which take a few seconds.
const MOST_PLACEMENTS: u64 = 150_000_000;

/// The moves of a plain search so far.
#[derive(Clone, Copy, Default)]
struct Counters {
    placements: u64,
    backtracks: u64,
}

impl Counters {
    /// Counts a move, and breaks at `most` placements.
    #[inline]
    fn count(&mut self, step: Move, most: u64) -> ControlFlow<()> {
        match step {
            Move::Place(..) => self.placements += 1,
            Move::Undo(..) => self.backtracks += 1,
        }
        if self.placements < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

pub fn run(arguments: &WatchArgs) -> anyhow::Result<Exit> {
    if arguments.input.is_none() && std::io::stdin().is_terminal() {
        return watch(vec![NamedPuzzle::default().source()], arguments, true);
    }
    watch(sources_of(arguments.input.as_slice()), arguments, true)
}

/// Watches the first puzzle of `sources`. There is an animation if `may_animate` and a terminal allow.
pub fn watch(sources: Vec<Source>, arguments: &WatchArgs, may_animate: bool) -> anyhow::Result<Exit> {
    let (mut feed, mut chunk, mut page) =
        (Feed::new(sources, arguments.fields.read_options()), Chunk::default(), Page::default());
    let mut first: Option<(Name, Entry)> = None;
    while first.is_none() {
        feed.fill(&mut chunk, 2);
        if chunk.is_empty() {
            break;
        }
        page.for_each_entry(&chunk, |_, name, entry| {
            first = first.take().or_else(|| Some((name.clone(), entry.clone())))
        });
    }
    if let Some((name, entry)) = &first {
        match Verdict::plain_grid(entry, "watch") {
            Ok(ref grid) => {
                if may_animate
                    && std::io::stdout().is_terminal()
                    && !is_dumb_terminal()
                    && grid.clash().is_none()
                {
                    animation::play(grid, arguments)?;
                }
                warm_up();
                let verdict = Verdict::timed(entry, Duration::MAX);
                page.write(&comparison(grid, &verdict));
                page.totals.add_status(verdict.status);
            }
            Err(verdict) => {
                page.complain_about(name, &verdict);
                page.totals.add_status(verdict.status);
            }
        }
    }
    page.print(&Progress::new(|| None)).map_err(|error| error.after(page.totals.exit()))?;
    if chunk.entries.len() > 1 && first.is_some_and(|(_, entry)| Verdict::plain_grid(&entry, "watch").is_ok())
    {
        remark("Only the first puzzle of the input was watched.");
    }
    Ok(conclude(page.totals).exit())
}

fn comparison(grid: &Grid, verdict: &Verdict<'_>) -> String {
    let mut text = String::new();
    let title =
        if matches!(grid.solve(), Outcome::Multiple(_)) { "One of its solutions" } else { "Solution" };
    draw::puzzle_and_solution(
        &mut text,
        &(*grid).into(),
        verdict.solution.as_ref().map(|solution| (title, solution)),
        &[],
        columns().unwrap_or(0),
    );

    let blanks = 81 - grid.clues();
    let grids = 9_f64.powi(blanks as i32);
    let grids = if grids < 1e12 {
        format!("= {}", number(grids as u64))
    } else {
        format!("≈ {grids:.1e}").replace('e', " × 10^")
    };
    let brute =
        format!("9^{blanks} {grids} grids for {} (computed, not run)", counted(blanks as u64, "blank"));

    let (mut counters, start) = (Counters::default(), Instant::now());
    let ending = search(grid, |step| counters.count(step, MOST_PLACEMENTS));
    let moves = format!(
        "{}, {}, {}",
        counted(counters.placements, "placement"),
        counted(counters.backtracks, "backtrack"),
        duration(start.elapsed())
    );
    let plain = match ending {
        Ending::Filled(_) => format!("{moves}, to the first solution"),
        Ending::NoSolution => format!("{moves}, to find no solution"),
        Ending::Stopped => format!("gave up at its limit: {moves}"),
    };
    for (method, result) in
        [("Brute force", brute), ("Plain backtracking", plain), ("Ninefold", status_line(verdict))]
    {
        text += &wrapped(&format!("{}{result}", Ink::Strong.paint(&format!("{method:20}"))), 20);
    }
    text + "\n"
}
