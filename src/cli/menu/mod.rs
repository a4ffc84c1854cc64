//! The menu: a loop over items, each of which asks its question and runs a command's own code.

mod editor;
mod keyboard;
mod paths;
mod prompts;
mod typing;

use super::args::{GenerateArgs, HintArgs, PositionArgs, PuzzleFormat, Reveal, SolveOptions, WatchArgs};
use super::commands::explain::explain;
use super::commands::generate::generate;
use super::commands::hint::hint;
use super::commands::play::play;
use super::commands::solve::{View, solve, solve_paths, sweep};
use super::commands::watch;
use super::exit::Exit;
use super::input::{DEFAULT_PUZZLE, Source};
use super::output::{self, WriteError};
use super::text::printable;
use super::{draw, pager, terminal};
use anyhow::Context;
use console::Key;
use keyboard::Keyboard;
use ninefold::{Board, Level, Symmetry};
use prompts::{Mode, Prompts, Wish};
use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;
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
    Hint,
    Play,
    Quit,
}

impl Item {
    const ALL: [(Self, &str, &str); 10] = [
        (Self::File, "1", "Solve a puzzle from a file"),
        (Self::Type, "2", "Type or paste a puzzle (stdin)"),
        (Self::Default, "3", "Solve the default puzzle"),
        (Self::Sweep, "4", "Sweep a directory"),
        (Self::Watch, "5", "Watch the last puzzle being backtracked"),
        (Self::Explain, "6", "Explain the last puzzle"),
        (Self::Generate, "7", "Generate a puzzle"),
        (Self::Hint, "8", "Get a hint for the last puzzle"),
        (Self::Play, "9", "Play the last puzzle"),
        (Self::Quit, "q", "Quit"),
    ];

    /// Whether `line` is an answer that its prompt would act on.
    pub fn is_answered_by(self, line: &str) -> bool {
        match self {
            Self::File | Self::Sweep => paths::typed_path(line).exists(),
            Self::Generate => Wish::named(line).is_some(),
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
    /// How many lines of the last result are on the screen for the user to read.
    unseen: usize,
}

impl Menu {
    fn new(mode: Mode, answers: impl Read + 'static) -> anyhow::Result<Self> {
        let prompts = Prompts::new(mode, Keyboard::new(answers));
        Ok(Self { prompts, last_puzzle: DEFAULT_PUZZLE.parse()?, unseen: 0 })
    }

    fn run(mut self) -> anyhow::Result<Exit> {
        let mut worst = Exit::Success;
        loop {
            let outcome = match self.prompts.item(std::mem::take(&mut self.unseen)) {
                Ok(Some(Item::Quit)) => return Ok(worst),
                Ok(Some(item)) => self.act(item),
                Ok(None) => Ok(Exit::Error),
                Err(error) if error.is::<WriteError>() => Err(error),
                Err(error) => return Err(error),
            };
            worst = worst.max(match outcome.map_err(anyhow::Error::downcast::<WriteError>) {
                Ok(exit) => exit,
                Err(Ok(error)) => match error.quiet_exit() {
                    // The user has left the pager.
                    Some(exit) if self.pages() => exit,
                    _ => return Err(error.after(worst).into()),
                },
                Err(Err(error)) => {
                    output::complain(&format!("{error:#}"));
                    Exit::Error
                }
            });
        }
    }

    fn pages(&self) -> bool {
        self.prompts.mode == Mode::Full && io::stdout().is_terminal()
    }

    /// Runs a command, with its output paged at a terminal.
    fn show<T>(&mut self, command: impl FnOnce() -> T) -> T {
        if !self.pages() {
            return command();
        }
        let (outcome, unseen) = pager::paged(command);
        self.unseen = unseen;
        outcome
    }

    /// Going back from a prompt counts as success.
    fn act(&mut self, item: Item) -> anyhow::Result<Exit> {
        let options = &SolveOptions::default();
        let exists = |path: &Path| if path.as_os_str() == "-" { Ok(()) } else { path.metadata().map(drop) };
        let last = self.last();
        let mut totals = match item {
            Item::File => match self.prompts.path("File", "", exists)? {
                // A path of `-` would take the menu's own input.
                Some(path) if path.as_os_str() == "-" => return self.act(Item::Type),
                Some(path) if !path.as_os_str().is_empty() => self.show(|| solve_paths(&[path], options))?,
                _ => return Ok(Exit::Success),
            },
            Item::Type => {
                let text = if self.prompts.mode == Mode::Full {
                    editor::edit(&self.last_puzzle)?
                } else {
                    typing::read_grid(&mut self.prompts)?
                };
                let Some(text) = text else { return Ok(Exit::Success) };
                self.show(|| solve(vec![Source::text("stdin", text)], options, View::Boxes))?
            }
            Item::Default => {
                self.show(|| solve(vec![Source::text("default", DEFAULT_PUZZLE)], options, View::Boxes))?
            }
            Item::Sweep => {
                let directory =
                    self.prompts.path("Directory", "Enter for the default puzzles, ", |path| {
                        path.metadata().map(drop)
                    })?;
                let Some(directory) = directory else { return Ok(Exit::Success) };
                self.show(|| {
                    sweep(Some(directory.as_path()).filter(|path| !path.as_os_str().is_empty()), options)
                })?
            }
            Item::Watch => {
                let may_animate = self.prompts.mode != Mode::Script;
                return self.show(|| watch::watch(last, &WatchArgs::default(), may_animate));
            }
            Item::Explain => return self.show(|| explain(last, &PositionArgs::default())),
            Item::Hint => return self.hint(),
            Item::Play => return self.play().map(|()| Exit::Success),
            Item::Generate => return self.generate().map(|()| Exit::Success),
            Item::Quit => return Ok(Exit::Success),
        };
        if let Some(puzzle) = totals.last_puzzle.take() {
            self.last_puzzle = puzzle;
        }
        Ok(totals.exit())
    }

    fn last(&self) -> Vec<Source> {
        vec![Source::text("last puzzle", self.last_puzzle.to_puzzle_text())]
    }

    /// At a full terminal, gives a hint away in stages.
    fn hint(&mut self) -> anyhow::Result<Exit> {
        let is_staged = self.prompts.mode == Mode::Full && self.last_puzzle.digits().is_some();
        for reveal in [Reveal::Where, Reveal::Technique].into_iter().filter(|_| is_staged) {
            let exit = hint(self.last(), &HintArgs { reveal, ..HintArgs::default() })?;
            if self.last_puzzle.is_complete()
                || pager::key_after("Enter tells more; Esc goes back")? != Some(Key::Enter)
            {
                return Ok(exit);
            }
        }
        let last = self.last();
        self.show(|| hint(last, &HintArgs::default()))
    }

    /// Afterwards, the last puzzle is the position that the player has left.
    fn play(&mut self) -> anyhow::Result<()> {
        anyhow::ensure!(self.prompts.mode == Mode::Full, "play needs a terminal that can move its cursor");
        if let Some(position) = play(Some(self.last_puzzle.clone()))? {
            self.last_puzzle = position;
        }
        Ok(())
    }

    fn generate(&mut self) -> anyhow::Result<()> {
        let Some(wish) = self.prompts.level()? else { return Ok(()) };
        let mut arguments = GenerateArgs { count: 1, format: PuzzleFormat::Grid, ..GenerateArgs::default() };
        match wish {
            Wish::Any => {}
            Wish::Level(level) => arguments.difficulty = vec![level],
            Wish::Beginner => {
                arguments.difficulty = vec![Level::Easy];
                arguments.clues = Some(38..=42);
                arguments.symmetry = Symmetry::Rotate180;
            }
        }
        self.last_puzzle = generate(&arguments)?.1.context("no puzzle was made")?;
        if self.prompts.mode != Mode::Full {
            return Ok(());
        }
        let mut text = String::new();
        draw::board(&mut text, &self.last_puzzle, &self.last_puzzle);
        // An existing file is never replaced; its name is asked for again.
        let save =
            |path: &Path| File::create_new(path)?.write_all(console::strip_ansi_codes(&text).as_bytes());
        if let Some(path) = self
            .prompts
            .path("Save it as", "A file to save it in; Enter skips, ", save)?
            .filter(|path| path.exists())
        {
            output::remark(&format!("Saved as {}.", printable(&path.to_string_lossy())));
        }
        if let Some(Key::Char('y' | 'Y')) = pager::key_after("Play it now? y plays; any other key goes back")?
        {
            return self.play();
        }
        Ok(())
    }
}
