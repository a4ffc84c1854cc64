//! The menu: a loop over items, each of which asks its question and runs a command's own code.

mod editor;
mod item;
mod keyboard;
mod list;
mod paths;
mod prompts;
mod typing;
mod wish;

use super::args::{FieldArgs, HintArgs, PositionArgs, Reveal, SolveOptions, WatchArgs};
use super::commands::explain::explain;
use super::commands::generate::generate;
use super::commands::hint::hint;
use super::commands::play::play;
use super::commands::solve::{View, solve, solve_paths, sweep};
use super::commands::watch::watch;
use super::exit::Exit;
use super::input::{NamedPuzzle, Source, first_puzzle, sources_of};
use super::output::{self, WriteError};
use super::report::Totals;
use super::text::{described, printable};
use super::{draw, pager, terminal};
use anyhow::Context;
use console::Key;
use editor::Editor;
pub use item::Item;
use keyboard::Keyboard;
use list::{Choice, Reply};
use prompts::{Mode, Prompts};
use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
pub use typing::starts_grid;
use wish::Wish;

/// Whether `line` is an answer that the prompt of `item` would act on.
pub fn is_answer(item: Item, line: &str) -> bool {
    match item {
        Item::File | Item::Sweep => paths::typed_path(line).exists(),
        Item::Generate => Wish::named(line).is_some(),
        _ => false,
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
    Menu::new(mode, io::stdin()).run().map(|_| Exit::Success)
}

/// Runs the numbered menu on lines that no person is typing.
pub fn run_script(answers: impl Read + 'static) -> anyhow::Result<Exit> {
    Menu::new(Mode::Script, answers).run()
}

/// Where an item gets its puzzle.
#[derive(Clone, Copy)]
enum Origin {
    Last,
    File,
    Typed,
}

struct Menu {
    prompts: Prompts,
    editor: Editor,
    last: NamedPuzzle,
}

impl Menu {
    fn new(mode: Mode, answers: impl Read + 'static) -> Self {
        Self {
            prompts: Prompts::new(mode, Keyboard::new(answers)),
            editor: Editor::new(),
            last: NamedPuzzle::default(),
        }
    }

    fn run(mut self) -> anyhow::Result<Exit> {
        let pages = self.prompts.mode == Mode::Full && io::stdout().is_terminal();
        let (mut worst, mut unseen) = (Exit::Success, 0);
        loop {
            let reply = self.prompts.item(unseen)?;
            if pages {
                pager::start();
            }
            let outcome = match reply {
                Reply::Chosen(Item::Quit) => return Ok(worst),
                Reply::Chosen(item) => self.act(item),
                Reply::Pasted(text) => self.solve_typed(Some(text)),
                Reply::Back => Ok(Exit::Error),
            };
            unseen = pager::finish();
            worst = worst.max(match outcome.map_err(anyhow::Error::downcast::<WriteError>) {
                Ok(exit) => exit,
                Err(Ok(error)) => match error.quiet_exit() {
                    // The user has left the pager.
                    Some(exit) if pages => exit,
                    _ => return Err(error.after(worst).into()),
                },
                Err(Err(error)) => {
                    output::complain(&described(&error));
                    Exit::Error
                }
            });
        }
    }

    /// Going back from a prompt counts as success.
    fn act(&mut self, item: Item) -> anyhow::Result<Exit> {
        match item {
            Item::File => self.solve_file(),
            Item::Type => self.solve_typed(None),
            Item::Default => self.solve(NamedPuzzle::default().source()),
            Item::Sweep => self.sweep(),
            Item::Generate => self.generate(),
            Item::Watch | Item::Explain | Item::Hint | Item::Play if !self.pick_puzzle()? => {
                Ok(Exit::Success)
            }
            Item::Watch => {
                watch(vec![self.last.source()], &WatchArgs::default(), self.prompts.mode != Mode::Script)
            }
            Item::Explain => explain(vec![self.last.source()], &PositionArgs::default()),
            Item::Hint => self.hint(),
            Item::Play => self.play(),
            Item::Quit => Ok(Exit::Success),
        }
    }

    fn solve(&mut self, source: Source) -> anyhow::Result<Exit> {
        Ok(self.remember(solve(vec![source], &SolveOptions::default(), View::Boxes)?))
    }

    fn remember(&mut self, mut totals: Totals) -> Exit {
        if let Some(puzzle) = totals.last_puzzle.take() {
            self.last = puzzle;
        }
        totals.exit()
    }

    /// Answers a reply that chose nothing.
    fn otherwise<T>(&mut self, reply: Reply<T>) -> anyhow::Result<Exit> {
        match reply {
            Reply::Pasted(text) => self.solve_typed(Some(text)),
            _ => Ok(Exit::Success),
        }
    }

    /// A path of `-` would take the menu's own input, so it stands for typing.
    fn ask_for_file(&mut self) -> anyhow::Result<Reply<PathBuf>> {
        let exists = |path: &Path| if path == "-" { Ok(()) } else { path.metadata().map(drop) };
        Ok(match self.prompts.path("File", "", exists)? {
            Reply::Chosen(path) if path.as_os_str().is_empty() => Reply::Back,
            reply => reply,
        })
    }

    fn solve_file(&mut self) -> anyhow::Result<Exit> {
        match self.ask_for_file()? {
            Reply::Chosen(path) if path == Path::new("-") => self.solve_typed(None),
            Reply::Chosen(path) if path.is_dir() => self.sweep_and_offer_grids(Some(&path)),
            Reply::Chosen(path) => Ok(self.remember(solve_paths(&[path], &SolveOptions::default())?)),
            reply => self.otherwise(reply),
        }
    }

    /// Has a puzzle typed, or a `paste` mended if it needs that. `None` means going back.
    fn typed(&mut self, paste: Option<String>) -> anyhow::Result<Option<Source>> {
        pager::mark_seen();
        let text = match (self.prompts.mode, paste) {
            (Mode::Full, paste) => self.editor.edit(paste, &self.last)?,
            (_, None) => typing::read_grid(&mut self.prompts)?,
            (_, paste) => paste,
        };
        let name = if self.prompts.mode == Mode::Script { "stdin" } else { "typed puzzle" };
        Ok(text.map(|text| Source::text(name, text)))
    }

    fn solve_typed(&mut self, paste: Option<String>) -> anyhow::Result<Exit> {
        self.typed(paste)?.map_or(Ok(Exit::Success), |source| self.solve(source))
    }

    fn sweep(&mut self) -> anyhow::Result<Exit> {
        let exists = |path: &Path| path.metadata().map(drop);
        match self.prompts.path("Directory", "Enter for the default puzzles, ", exists)? {
            Reply::Chosen(path) if path.as_os_str().is_empty() => self.sweep_and_offer_grids(None),
            Reply::Chosen(path) => self.sweep_and_offer_grids(Some(&path)),
            reply => self.otherwise(reply),
        }
    }

    fn sweep_and_offer_grids(&mut self, directory: Option<&Path>) -> anyhow::Result<Exit> {
        let totals = sweep(directory, &SolveOptions::default(), View::Table)?;
        let question = "Press Enter for the menu, or g to see each puzzle with its solution";
        if totals.puzzles() > 0 && self.prompts.offer(Some(Key::Char('g')), question)? {
            sweep(directory, &SolveOptions::default(), View::Boxes)?;
        }
        Ok(totals.exit())
    }

    /// Asks a person which puzzle an item is for, and makes that the last one. Says whether there is one.
    fn pick_puzzle(&mut self) -> anyhow::Result<bool> {
        if self.prompts.mode == Mode::Script {
            return Ok(true);
        }
        let choices = vec![
            Choice::new(Origin::Last, "1", &format!("The last one: {}", self.last.name)),
            Choice::new(Origin::File, "2", "One from a file"),
            Choice::new(Origin::Typed, "3", "One that you type or paste"),
        ];
        let source = match self.prompts.choose("Which puzzle", choices)? {
            Reply::Chosen(Origin::Last) => return Ok(true),
            Reply::Chosen(Origin::File) => match self.ask_for_file()? {
                Reply::Chosen(path) if path == Path::new("-") => self.typed(None)?,
                Reply::Chosen(path) => sources_of(&[path]).into_iter().next(),
                Reply::Pasted(text) => self.typed(Some(text))?,
                Reply::Back => None,
            },
            Reply::Chosen(Origin::Typed) => self.typed(None)?,
            Reply::Pasted(text) => self.typed(Some(text))?,
            Reply::Back => None,
        };
        let Some(source) = source else { return Ok(false) };
        self.last = first_puzzle(vec![source], FieldArgs::default().read_options())?;
        Ok(true)
    }

    /// At a full terminal, gives a hint away in stages.
    fn hint(&mut self) -> anyhow::Result<Exit> {
        let is_staged = self.prompts.mode == Mode::Full;
        let give = |reveal: Reveal| {
            hint(vec![self.last.source()], &HintArgs { reveal, shows_grid: is_staged, ..HintArgs::default() })
        };
        if is_staged && has_stages(&self.last) {
            for reveal in [Reveal::Where, Reveal::Technique] {
                let exit = give(reveal)?;
                if !self.prompts.offer(Some(Key::Enter), "Enter tells more; Esc goes back")? {
                    return Ok(exit);
                }
            }
        }
        give(Reveal::Step)
    }

    /// Afterwards, the last puzzle is the position that the player has left.
    fn play(&mut self) -> anyhow::Result<Exit> {
        anyhow::ensure!(self.prompts.mode == Mode::Full, "play needs a terminal that can move its cursor");
        if let Some(board) = play(Some(self.last.board.clone()))? {
            self.last = NamedPuzzle { name: "your game".into(), board };
        }
        Ok(Exit::Success)
    }

    fn generate(&mut self) -> anyhow::Result<Exit> {
        let wish = match Wish::ask(&mut self.prompts)? {
            Reply::Chosen(wish) => wish,
            reply => return self.otherwise(reply),
        };
        let board = generate(&wish.arguments())?.1.context("no puzzle was made")?;
        self.last = NamedPuzzle { name: "generated puzzle".into(), board };
        if self.prompts.mode != Mode::Full {
            return Ok(Exit::Success);
        }
        let mut text = String::new();
        draw::board(&mut text, &self.last.board, &self.last.board);
        // An existing file is never replaced; its name is asked for again.
        let save =
            |path: &Path| File::create_new(path)?.write_all(console::strip_ansi_codes(&text).as_bytes());
        match self.prompts.path("Save it as", "A file to save it in; Enter skips, ", save)? {
            Reply::Chosen(path) if path.as_os_str().is_empty() => {}
            Reply::Chosen(path) => {
                output::remark(&format!("Saved as {}.", printable(&path.to_string_lossy())))
            }
            reply => return self.otherwise(reply),
        }
        if self.prompts.offer(Some(Key::Char('y')), "Play it now? y plays; Enter goes to the menu")? {
            return self.play();
        }
        Ok(Exit::Success)
    }
}

/// Whether there is a step or a mistake to give away. Anything else is said at once.
fn has_stages(puzzle: &NamedPuzzle) -> bool {
    let board = &puzzle.board;
    board.digits().is_some() && !board.is_complete() && board.givens().steps().is_ok()
}
