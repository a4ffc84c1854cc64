//! The menu's questions: on a full terminal, or a line at a time.

use super::item::Item;
use super::keyboard::Keyboard;
use super::list::{self, Choice, Reply};
use super::paths::{PathCompletion, typed_path};
use crate::cli::input::is_puzzle_text;
use crate::cli::output::{complain, print, remark};
use crate::cli::text::reason;
use crate::cli::{keys, pager, terminal};
use console::{Key, Term, style};
use dialoguer::Input;
use dialoguer::theme::{ColorfulTheme, Theme};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// A terminal that can move its cursor.
    Full,
    /// A person at a terminal that cannot.
    Plain,
    /// No terminal: nothing is asked twice.
    Script,
}

pub struct Prompts {
    pub mode: Mode,
    pub keyboard: Keyboard,
    /// Whether input has ended, which quits.
    has_ended: bool,
}

impl Prompts {
    pub fn new(mode: Mode, keyboard: Keyboard) -> Self {
        Self { mode, keyboard, has_ended: false }
    }

    /// Shows text where the person is looking.
    pub fn show(&self, text: &str) -> anyhow::Result<()> {
        if self.mode == Mode::Plain && !io::stdout().is_terminal() {
            return Ok(io::stderr().write_all(text.as_bytes())?);
        }
        Ok(print(text)?)
    }

    /// Reads a line. `None` means going back: by `q`, or because input has ended.
    pub fn line(&mut self, prompt: &str) -> anyhow::Result<Option<String>> {
        self.show(prompt)?;
        let line = self.keyboard.line()?;
        self.has_ended = line.is_none();
        if !prompt.is_empty() && (line.is_none() || self.mode == Mode::Script) {
            self.show("\n")?;
        }
        Ok(line.filter(|line| Item::of_key(line) != Some(Item::Quit)))
    }

    /// Asks for an item, or gets a paste. The last `unseen` lines on the screen are a result, which
    /// the menu must not push off it. In a script, `Back` is an unknown choice.
    pub fn item(&mut self, unseen: usize) -> anyhow::Result<Reply<Item>> {
        let choices = Item::choices();
        if self.has_ended {
            return Ok(Reply::Chosen(Item::Quit));
        }
        if self.mode != Mode::Full {
            return Ok(self.choose_by_line("Ninefold", &choices)?.unwrap_or(Reply::Chosen(Item::Quit)));
        }
        // The list also has a title, a line of help and a prompt.
        if unseen > 0 && unseen + choices.len() + 3 > usize::from(Term::stderr().size().0) {
            self.offer(None, "Press Enter for the menu, or an item's key")?;
        }
        let mut title = "Ninefold";
        loop {
            match list::choose(title, &choices)? {
                Reply::Back => title = "Ninefold (q quits)",
                reply => return Ok(reply),
            }
        }
    }

    /// Asks a person for one of `choices`.
    pub fn choose<T: Copy>(&mut self, title: &str, choices: Vec<Choice<T>>) -> anyhow::Result<Reply<T>> {
        if self.mode != Mode::Full {
            return Ok(self
                .choose_by_line(&format!("{title} (q goes back)"), &choices)?
                .unwrap_or(Reply::Back));
        }
        let places = choices.into_iter().map(|choice| choice.map(Some));
        let choices: Vec<_> = places.chain([Choice::new(None, "q", "Back").with_words(&["back"])]).collect();
        Ok(match list::choose(title, &choices)? {
            Reply::Chosen(Some(value)) => Reply::Chosen(value),
            Reply::Pasted(text) => Reply::Pasted(text),
            Reply::Chosen(None) | Reply::Back => Reply::Back,
        })
    }

    /// `None` stands for `q`. An unknown choice is reported, and only a person is asked again.
    fn choose_by_line<T: Copy>(
        &mut self,
        title: &str,
        choices: &[Choice<T>],
    ) -> anyhow::Result<Option<Reply<T>>> {
        let lines: String = choices.iter().map(|choice| choice.line() + "\n").collect();
        self.show(&format!("{title}\n{lines}"))?;
        while let Some(line) = self.line("Choice: ")? {
            if line.trim().is_empty() {
                continue;
            }
            if let Some(choice) = choices.iter().find(|choice| choice.is_named_by(&line)) {
                return Ok(Some(Reply::Chosen(choice.value)));
            }
            if let Some(text) = self.paste_from(&line)? {
                return Ok(Some(Reply::Pasted(text)));
            }
            complain(&list::help(&line, choices));
            if self.mode == Mode::Script {
                return Ok(Some(Reply::Back));
            }
        }
        Ok(None)
    }

    /// Takes all that came to a terminal together with `line`, and returns both if they hold a puzzle.
    fn paste_from(&mut self, line: &str) -> io::Result<Option<String>> {
        // What follows a mistyped key may be the right one.
        if self.mode == Mode::Script || line.trim().len() < 4 {
            return Ok(None);
        }
        let text = format!("{line}\n{}", self.keyboard.take_rest()?);
        Ok(is_puzzle_text(text.trim()).then_some(text))
    }

    /// Whether a person at a full terminal answers `question` with the key `yes`. An item's key or a
    /// paste is left for the menu.
    pub fn offer(&self, yes: Option<Key>, question: &str) -> io::Result<bool> {
        if self.mode != Mode::Full {
            return Ok(false);
        }
        let key = keys::answer_to(question)?;
        pager::mark_seen();
        if let Some(Key::Char(key @ ('1'..='9' | 'q'))) = key {
            keys::put_back(Key::Char(key));
        }
        Ok(key.is_some() && key == yes)
    }

    /// Asks for a path, which may be empty, until `check` takes it. A script is asked once, and its
    /// answer is not checked.
    pub fn path(
        &mut self,
        what: &str,
        keys: &str,
        check: impl Fn(&Path) -> io::Result<()>,
    ) -> anyhow::Result<Reply<PathBuf>> {
        if self.mode == Mode::Full {
            remark(&format!("{}", style(format!("{keys}Tab completes, q goes back")).dim().for_stderr()));
        }
        let mut answer = String::new();
        loop {
            let line = match self.mode {
                Mode::Full => {
                    Some(input(what, answer)?).filter(|text| Item::of_key(text) != Some(Item::Quit))
                }
                _ => self.line(&format!("{what} ({keys}q goes back): "))?,
            };
            let Some(line) = line else { return Ok(Reply::Back) };
            let path = typed_path(&line);
            if self.mode == Mode::Script || line.trim().is_empty() {
                return Ok(Reply::Chosen(path));
            }
            if !path.exists()
                && let Some(text) = self.paste_from(&line)?
            {
                return Ok(Reply::Pasted(text));
            }
            match check(&path) {
                Ok(()) => return Ok(Reply::Chosen(path)),
                Err(error) => complain(&format!("{}: {}", line.trim(), reason(&error))),
            }
            answer = line;
        }
    }
}

/// Asks for a path, starting from `text`.
fn input(what: &str, text: String) -> anyhow::Result<String> {
    let (theme, mut prompt) = (ColorfulTheme::default(), String::new());
    theme.format_input_prompt(&mut prompt, what, None)?;
    let completion = PathCompletion { prompt };
    let input =
        Input::<String>::with_theme(&theme).with_prompt(what).allow_empty(true).with_initial_text(text);
    match input.completion_with(&completion).report(false).interact_text() {
        Err(dialoguer::Error::IO(error)) if error.kind() == io::ErrorKind::Interrupted => {
            terminal::interrupt()
        }
        answer => Ok(answer?),
    }
}
