//! A list to choose from, by a key and Enter or by the arrows and Enter.
//!
//! Dialoguer's `Select` ignores keys and its `FuzzySelect` hides items, so the keys are read here.

use crate::cli::keys::key_after;
use crate::cli::output::remark;
use crate::cli::terminal;
use console::{Key, style};
use dialoguer::theme::{ColorfulTheme, Theme};

/// The cells of the smallest puzzle. Fewer characters in a burst are fast typing, and no paste.
const SHORTEST_PASTE: usize = 16;
/// How many letters of a word are enough to choose by.
const SHORTEST_WORD: usize = 3;

/// What a prompt gets.
pub enum Reply<T> {
    Chosen(T),
    Pasted(String),
    Back,
}

pub struct Choice<T> {
    pub value: T,
    key: String,
    label: String,
    /// What may be typed in place of the key.
    words: Vec<String>,
}

impl<T> Choice<T> {
    pub fn new(value: T, key: &str, label: &str) -> Self {
        Self { value, key: key.into(), label: label.into(), words: Vec::new() }
    }

    pub fn with_words(self, words: &[&str]) -> Self {
        Self { words: words.iter().map(|&word| word.into()).collect(), ..self }
    }

    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Choice<U> {
        Choice { value: convert(self.value), key: self.key, label: self.label, words: self.words }
    }

    pub fn line(&self) -> String {
        format!("{}  {}", self.key, self.label)
    }

    pub fn is_named_by(&self, text: &str) -> bool {
        let text = text.trim().to_lowercase();
        text == self.key || (text.len() >= SHORTEST_WORD && self.may_be_named_by(&text))
    }

    /// Whether `text` is its key, or the start of one of its words.
    fn may_be_named_by(&self, text: &str) -> bool {
        let text = text.trim().to_lowercase();
        self.words.iter().chain([&self.key]).any(|word| word.starts_with(&text))
    }
}

/// The one line of help for `text`, which names none of `choices`.
pub fn help<T>(text: &str, choices: &[Choice<T>]) -> String {
    let text: String = text.trim().chars().take(SHORTEST_PASTE).collect();
    let keys: Vec<&str> = choices.iter().map(|choice| choice.key.as_str()).collect();
    format!("unknown choice {text:?}; the keys are {}", keys.join(" "))
}

/// Shows `choices` under `title` until one is chosen.
pub fn choose<T: Copy>(title: &str, choices: &[Choice<T>]) -> anyhow::Result<Reply<T>> {
    let (mut typed, mut marked, mut problem) = (String::new(), 0, None);
    loop {
        let key = key_after(&picture(title, choices, marked, &typed, problem.as_deref())?)?;
        problem = None;
        match key {
            None if typed.is_empty() => return Ok(Reply::Back),
            None | Some(Key::Char('\u{15}')) => typed.clear(),
            Some(Key::Enter) if typed.trim().is_empty() || choices[marked].is_named_by(&typed) => {
                let mut report = String::new();
                ColorfulTheme::default().format_select_prompt_selection(
                    &mut report,
                    title,
                    &choices[marked].label,
                )?;
                remark(&report);
                return Ok(Reply::Chosen(choices[marked].value));
            }
            Some(Key::Enter) => problem = Some(help(&std::mem::take(&mut typed), choices)),
            Some(key @ (Key::ArrowDown | Key::ArrowUp)) => {
                let step = if key == Key::ArrowDown { 1 } else { choices.len() - 1 };
                marked = (marked + step) % choices.len();
                typed.clear();
            }
            Some(Key::Backspace) => drop(typed.pop()),
            Some(Key::Char(key)) if !key.is_control() => typed.push(key),
            Some(Key::Tab) => typed.push('\t'),
            Some(_) => problem = Some("that key does nothing here".into()),
        }
        if let Some(index) = choices.iter().position(|choice| choice.is_named_by(&typed)) {
            marked = index;
        } else if !choices.iter().any(|choice| choice.may_be_named_by(&typed)) {
            let burst = String::from_utf8_lossy(&terminal::take_waiting_input()?).into_owned();
            typed += &burst;
            if burst.len() > 1 && typed.len() >= SHORTEST_PASTE {
                return Ok(Reply::Pasted(typed));
            }
            problem = Some(help(&typed, choices));
            if typed.contains(char::is_control) {
                typed.clear();
            }
        }
    }
}

fn picture<T>(
    title: &str,
    choices: &[Choice<T>],
    marked: usize,
    typed: &str,
    problem: Option<&str>,
) -> Result<String, std::fmt::Error> {
    let (theme, mut picture) = (ColorfulTheme::default(), String::new());
    theme.format_select_prompt(&mut picture, title)?;
    for (index, choice) in choices.iter().enumerate() {
        picture.push('\n');
        theme.format_select_prompt_item(&mut picture, &choice.line(), index == marked)?;
    }
    if let Some(problem) = problem {
        picture.push('\n');
        theme.format_error(&mut picture, problem)?;
    }
    let keys = style("A key or ↑↓, then Enter:").dim().for_stderr();
    Ok(format!("{picture}\n{keys} {}", typed.replace('\t', " ")))
}
