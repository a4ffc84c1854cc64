//! The menu's questions, asked with dialoguer or a line at a time.

use super::Item;
use super::keyboard::Keyboard;
use super::paths::{PathCompletion, typed_path};
use crate::cli::output::{complain, print, remark};
use crate::cli::pager::key_after;
use crate::cli::terminal;
use console::{Key, Term, style};
use dialoguer::theme::{ColorfulTheme, Theme};
use dialoguer::{FuzzySelect, Input};
use ninefold::Level;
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

const BEGINNER: &str = "beginner (about 40 clues)";

/// What puzzle to generate.
pub enum Wish {
    Any,
    Level(Level),
    Beginner,
}

impl Wish {
    pub fn named(text: &str) -> Option<Self> {
        let word = text.split(" (").next().unwrap_or(text).trim();
        if word.eq_ignore_ascii_case("beginner") {
            Some(Self::Beginner)
        } else {
            word.parse().ok().map(Self::Level)
        }
    }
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

    /// The item that was chosen, or `None` after reporting an unknown choice. The last `unseen`
    /// lines on the screen are a result.
    pub fn item(&mut self, unseen: usize) -> anyhow::Result<Option<Item>> {
        let labels = Item::ALL.map(|(_, key, label)| format!("{key}  {label}"));
        if self.mode == Mode::Full {
            // Typed words choose the item that they match best.
            let labels = labels.map(|label| label.replace("Quit", "Quit (exit)"));
            return Self::select_item(&labels, unseen).map(Some);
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
    pub fn level(&mut self) -> anyhow::Result<Option<Wish>> {
        let names: Vec<String> = Level::ALL.iter().map(Level::to_string).chain([BEGINNER.into()]).collect();
        if self.mode == Mode::Full {
            let labels = [&names[..], &["q  Back".into()]].concat();
            let chosen = select("Level: a name or ↑↓, then Enter; Esc goes back", &labels, None)?;
            return Ok(chosen.and_then(|index| Wish::named(&labels[index])));
        }
        let names = names.join(", ");
        let Some(line) = self.line(&format!("Level ({names}; Enter for any, q goes back): "))? else {
            return Ok(None);
        };
        let wish = Wish::named(&line).or(line.trim().is_empty().then_some(Wish::Any));
        anyhow::ensure!(wish.is_some(), "unknown level; the levels are {names}");
        Ok(wish)
    }

    /// Asks for a path, which may be empty, until `check` takes it. `None` means going back.
    /// Without a full terminal it is asked for once, and not checked.
    pub fn path(
        &mut self,
        what: &str,
        keys: &str,
        check: impl Fn(&Path) -> io::Result<()>,
    ) -> anyhow::Result<Option<PathBuf>> {
        if self.mode != Mode::Full {
            return Ok(self.line(&format!("{what} ({keys}q goes back): "))?.map(|text| typed_path(&text)));
        }
        remark(&format!("{}", style(format!("{keys}Tab completes, Esc or q goes back")).dim().for_stderr()));
        let mut text = String::new();
        loop {
            let Some(answer) = input(what, text)?.filter(|text| Item::of_key(text) != Some(Item::Quit))
            else {
                return Ok(None);
            };
            let path = typed_path(&answer);
            let Some(error) = check(&path).err().filter(|_| !answer.trim().is_empty()) else {
                return Ok(Some(path));
            };
            complain(&format!("{}: {error}", answer.trim()));
            // It may be the first line of a paste.
            self.keyboard.take_rest()?;
            text = answer;
        }
    }

    /// Offers the items, but first waits for a key if they would push `unseen` lines off the screen.
    fn select_item(labels: &[String], unseen: usize) -> anyhow::Result<Item> {
        let mut first_key = None;
        if unseen > 0 && unseen + labels.len() + 2 > usize::from(Term::stderr().size().0) {
            let prompt = style("Press Enter for the menu, or an item's key").dim().for_stderr();
            first_key = key_after(&prompt.to_string())?.filter(|key| matches!(key, Key::Char('!'..='~')));
        }
        let mut prompt = "Ninefold: a key or ↑↓, then Enter";
        loop {
            match select(prompt, labels, first_key.take())? {
                Some(index) => return Ok(Item::ALL[index].0),
                None => prompt = "Ninefold: a key or ↑↓, then Enter; q quits",
            }
        }
    }
}

// Dialoguer passes over Ctrl-D and Ctrl-Z, and its text input also over Esc. So each prompt is first
// only drawn, and dialoguer takes over from the first key that is none of these
// or, for text, that moves the cursor.

/// Offers `labels`, and returns the index of the one chosen. `None` means going back.
fn select(prompt: &str, labels: &[String], first_key: Option<Key>) -> anyhow::Result<Option<usize>> {
    let (theme, mut picture) = (ColorfulTheme::default(), String::new());
    theme.format_fuzzy_select_prompt(&mut picture, prompt, "", 0)?;
    for (index, label) in labels.iter().enumerate() {
        picture.push('\n');
        theme.format_select_prompt_item(&mut picture, label, index == 0)?;
    }
    let select = FuzzySelect::with_theme(&theme).with_prompt(prompt).items(labels).default(0).report(false);
    let key = if first_key.is_some() { first_key } else { key_after(&picture)? };
    let chosen = match key {
        None => None,
        Some(Key::Enter) => Some(0),
        Some(Key::ArrowDown | Key::Tab) => answer(select.default(1).interact_opt())?,
        Some(Key::ArrowUp | Key::BackTab) => answer(select.default(labels.len() - 1).interact_opt())?,
        Some(Key::Char(key @ '!'..='~')) => answer(select.with_initial_text(key).interact_opt())?,
        Some(_) => answer(select.interact_opt())?,
    };
    if let Some(index) = chosen {
        let mut report = String::new();
        theme.format_input_prompt_selection(
            &mut report,
            prompt.split(':').next().unwrap_or(prompt),
            &labels[index],
        )?;
        remark(&report);
    }
    Ok(chosen)
}

/// Asks for a path, starting from `text`. `None` means going back.
fn input(what: &str, mut text: String) -> anyhow::Result<Option<String>> {
    let (theme, mut prompt) = (ColorfulTheme::default(), String::new());
    theme.format_input_prompt(&mut prompt, what, None)?;
    loop {
        match key_after(&format!("{prompt}{text}"))? {
            None => return Ok(None),
            Some(Key::Enter) => return Ok(Some(text)),
            Some(Key::Tab) => text = PathCompletion::complete(&text).unwrap_or(text),
            Some(Key::Backspace) => drop(text.pop()),
            Some(Key::Char('\u{15}')) => text.clear(),
            Some(Key::Char(key)) if !key.is_control() => text.push(key),
            Some(_) => break,
        }
    }
    let completion = PathCompletion { prompt };
    let input =
        Input::<String>::with_theme(&theme).with_prompt(what).allow_empty(true).with_initial_text(text);
    Ok(Some(answer(input.completion_with(&completion).interact_text())?))
}

fn answer<T>(result: dialoguer::Result<T>) -> anyhow::Result<T> {
    match result {
        Err(dialoguer::Error::IO(error)) if error.kind() == io::ErrorKind::Interrupted => {
            terminal::interrupt()
        }
        result => Ok(result?),
    }
}
