//! The menu's questions, asked with dialoguer or a line at a time.

use super::Item;
use super::keyboard::Keyboard;
use super::paths::{PathCompletion, typed_path};
use crate::cli::output::{complain, print};
use crate::cli::terminal;
use clap::ValueEnum;
use dialoguer::theme::ColorfulTheme;
use dialoguer::{FuzzySelect, Input};
use ninefold::Level;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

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
        if self.mode == Mode::Full || (self.mode == Mode::Plain && !io::stdout().is_terminal()) {
            return Ok(io::stderr().write_all(text.as_bytes())?);
        }
        Ok(print(text)?)
    }

    /// Reads a line. `None` means going back: by `q`, or because input has ended.
    pub fn line(&mut self, prompt: &str) -> anyhow::Result<Option<String>> {
        self.show(prompt)?;
        let line = self.keyboard.line()?;
        // At a full terminal, Ctrl-D leaves only the prompt.
        self.has_ended = line.is_none() && self.mode != Mode::Full;
        if !prompt.is_empty() && (line.is_none() || self.mode == Mode::Script) {
            self.show("\n")?;
        }
        Ok(line.filter(|line| Item::of_key(line) != Some(Item::Quit)))
    }

    /// The item that was chosen, or `None` after reporting an unknown choice.
    pub fn item(&mut self) -> anyhow::Result<Option<Item>> {
        let labels = Item::ALL.map(|(_, key, label)| format!("{key}  {label}"));
        if self.mode == Mode::Full {
            return Ok(Some(select("Ninefold", &labels)?.map_or(Item::Quit, |index| Item::ALL[index].0)));
        }
        if self.has_ended {
            return Ok(Some(Item::Quit));
        }
        self.show(&format!("Ninefold\n{}\n", labels.join("\n")))?;
        loop {
            let Some(line) = self.line("Choice: ")? else { return Ok(Some(Item::Quit)) };
            match Item::of_key(&line) {
                None if line.trim().is_empty() => continue,
                None => complain(&format!(
                    "unknown choice {:?}",
                    line.trim().chars().take(20).collect::<String>()
                )),
                item => return Ok(item),
            }
            return Ok(None);
        }
    }

    /// Asks for a level, which may be left open. `None` means going back.
    pub fn level(&mut self) -> anyhow::Result<Option<Option<Level>>> {
        let names = Level::ALL.map(|level| level.to_string());
        if self.mode == Mode::Full {
            let labels = [&names[..], &["q  Back".into()]].concat();
            return Ok(select("Level", &labels)?
                .and_then(|index| Level::ALL.get(index))
                .map(|&level| Some(level)));
        }
        let Some(line) = self.line(&format!("Level ({}; Enter for any, q goes back): ", names.join(", ")))?
        else {
            return Ok(None);
        };
        let level = Level::from_str(line.trim(), true).ok();
        anyhow::ensure!(
            level.is_some() || line.trim().is_empty(),
            "unknown level; the levels are {}",
            names.join(", ")
        );
        Ok(Some(level))
    }

    /// Asks for a path, which may be empty. `None` means going back.
    pub fn path(&mut self, prompt: &str) -> anyhow::Result<Option<PathBuf>> {
        if self.mode != Mode::Full {
            return Ok(self
                .line(&format!("{}: ", prompt.replace("Tab completes, ", "")))?
                .map(|text| typed_path(&text)));
        }
        let theme = ColorfulTheme::default();
        let input = Input::<String>::with_theme(&theme)
            .with_prompt(prompt)
            .allow_empty(true)
            .completion_with(&PathCompletion);
        let text = answer(input.interact_text())?;
        let path = (Item::of_key(&text) != Some(Item::Quit)).then(|| typed_path(&text));
        if path.as_ref().is_some_and(|path| !text.is_empty() && !path.exists()) {
            // It may be the first line of a paste.
            self.keyboard.take_rest()?;
        }
        Ok(path)
    }
}

/// Offers `labels`, and returns the index of the one chosen, unless Esc was pressed.
fn select(prompt: &str, labels: &[String]) -> anyhow::Result<Option<usize>> {
    let theme = ColorfulTheme::default();
    answer(FuzzySelect::with_theme(&theme).with_prompt(prompt).items(labels).default(0).interact_opt())
}

fn answer<T>(result: dialoguer::Result<T>) -> anyhow::Result<T> {
    match result {
        Err(dialoguer::Error::IO(error)) if error.kind() == io::ErrorKind::Interrupted => {
            terminal::interrupt()
        }
        result => Ok(result?),
    }
}
