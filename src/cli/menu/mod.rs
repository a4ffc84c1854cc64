//! The menu: a loop over items, each of which asks its question and runs a command's own code.

mod keyboard;
mod paths;
mod prompts;
mod typing;

use super::args::{GenerateArgs, PuzzleFormat, SolveOptions, StepsArgs, WatchArgs};
use super::commands::advice::advise;
use super::commands::explain::Explain;
use super::commands::generate::generate;
use super::commands::solve::{Layout, solve, solve_paths, sweep};
use super::commands::watch;
use super::exit::Exit;
use super::input::{DEFAULT_PUZZLE, Source};
use super::output::{self, WriteError};
use super::report::Totals;
use super::terminal;
use clap::ValueEnum;
use keyboard::Keyboard;
use ninefold::{Board, Level};
use prompts::{Mode, Prompts};
use std::io::{self, IsTerminal, Read};
pub use typing::starts_grid;

#[derive(Clone, Copy, PartialEq)]
pub enum Item {
    File,
    Type,
    Default,
    Sweep,
    Watch,
    Explain,
    Generate,
    Quit,
}

impl Item {
    const ALL: [(Self, &str, &str); 8] = [
        (Self::File, "1", "Solve a puzzle from a file"),
        (Self::Type, "2", "Type or paste a puzzle (stdin)"),
        (Self::Default, "3", "Solve the default puzzle"),
        (Self::Sweep, "4", "Sweep a directory"),
        (Self::Watch, "5", "Watch the last puzzle being backtracked"),
        (Self::Explain, "6", "Explain the last puzzle"),
        (Self::Generate, "7", "Generate a puzzle"),
        (Self::Quit, "q", "Quit"),
    ];

    /// Whether `line` is an answer that its prompt would act on.
    pub fn is_answered_by(self, line: &str) -> bool {
        match self {
            Self::File | Self::Sweep => paths::typed_path(line).exists(),
            Self::Generate => Level::from_str(line, true).is_ok(),
            _ => false,
        }
    }

    pub fn of_key(text: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|(_, key, _)| text.trim().eq_ignore_ascii_case(key)).map(|(item, ..)| item)
    }
}

/// Runs the menu on standard input.
pub fn run() -> anyhow::Result<Exit> {
    if !io::stdin().is_terminal() {
        return run_script(io::stdin());
    }
    let mode =
        if io::stderr().is_terminal() && !output::is_dumb_terminal() { Mode::Full } else { Mode::Plain };
    if mode == Mode::Full {
        terminal::guard()?;
    }
    Menu::new(mode, io::stdin())?.run().map(|_| Exit::Success)
}

/// Runs the numbered menu on lines that no person is typing.
pub fn run_script(answers: impl Read + 'static) -> anyhow::Result<Exit> {
    Menu::new(Mode::Script, answers)?.run()
}

struct Menu {
    prompts: Prompts,
    last_puzzle: Board,
}

impl Menu {
    fn new(mode: Mode, answers: impl Read + 'static) -> anyhow::Result<Self> {
        Ok(Self { prompts: Prompts::new(mode, Keyboard::new(answers)), last_puzzle: DEFAULT_PUZZLE.parse()? })
    }

    fn run(mut self) -> anyhow::Result<Exit> {
        let mut worst = Exit::Success;
        loop {
            let outcome = match self.prompts.item() {
                Ok(Some(Item::Quit)) => return Ok(worst),
                Ok(Some(item)) => self.act(item),
                Ok(None) => Ok(Exit::Error),
                Err(error) => return Err(error),
            };
            worst = worst.max(match outcome {
                Ok(exit) => exit,
                Err(error) if error.is::<WriteError>() => return Err(error),
                Err(error) => {
                    output::complain(&format!("{error:#}"));
                    Exit::Error
                }
            });
        }
    }

    /// Going back from a prompt counts as success.
    fn act(&mut self, item: Item) -> anyhow::Result<Exit> {
        let options = &SolveOptions::default();
        let totals: Option<Totals> = match item {
            Item::File => match self.prompts.path("File (Tab completes, q goes back)")? {
                Some(path) if path.as_os_str().is_empty() => None,
                // A path of `-` would take the menu's own input.
                Some(path) if path.as_os_str() == "-" => return self.act(Item::Type),
                Some(path) => Some(solve_paths(&[path], options)?),
                None => None,
            },
            Item::Type => typing::read_grid(&mut self.prompts)?
                .map(|text| solve(vec![Source::text("stdin", text)], options, Layout::Boxes))
                .transpose()?,
            Item::Default => {
                Some(solve(vec![Source::text("default", DEFAULT_PUZZLE)], options, Layout::Boxes)?)
            }
            Item::Sweep => {
                let directory =
                    self.prompts.path("Directory (Enter for the default puzzles, q goes back)")?;
                directory
                    .map(|path| {
                        sweep(Some(path.as_path()).filter(|path| !path.as_os_str().is_empty()), options)
                    })
                    .transpose()?
            }
            Item::Watch => {
                return watch::watch(
                    self.last_source(),
                    &WatchArgs::default(),
                    self.prompts.mode != Mode::Script,
                );
            }
            Item::Explain => return advise::<Explain>(self.last_source(), &StepsArgs::default()),
            Item::Generate => return self.generate(),
            Item::Quit => None,
        };
        let Some(mut totals) = totals else { return Ok(Exit::Success) };
        if let Some(puzzle) = totals.last_puzzle.take() {
            self.last_puzzle = puzzle;
        }
        Ok(totals.exit())
    }

    fn generate(&mut self) -> anyhow::Result<Exit> {
        if let Some(difficulty) = self.prompts.level()? {
            let arguments =
                GenerateArgs { count: 1, difficulty, format: PuzzleFormat::Grid, ..GenerateArgs::default() };
            generate(&arguments)?.into_iter().for_each(|puzzle| self.last_puzzle = puzzle);
        }
        Ok(Exit::Success)
    }

    fn last_source(&self) -> Vec<Source> {
        vec![Source::text("last puzzle", self.last_puzzle.to_string())]
    }
}
