//! Paths as people type them, drag them in and complete them.

use crate::cli::output::remark;
use crate::cli::text::printable;
use console::{Term, measure_text_width};
use std::path::{MAIN_SEPARATOR, PathBuf, is_separator};

/// The path that `text` means: as typed if that exists, else without the quotes or backslashes that
/// a terminal adds to a dragged file, and with `~` for the home directory.
pub fn typed_path(text: &str) -> PathBuf {
    let text = text.trim();
    let unquoted = ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote));
    let as_shell_word = shell_words::split(text)
        .ok()
        .filter(|words| cfg!(unix) && words.len() == 1)
        .map(|words| words.concat());
    let readings = [Some(text), unquoted, as_shell_word.as_deref()].into_iter().flatten().map(with_home);
    readings.clone().find(|path| path.exists()).unwrap_or_else(|| with_home(unquoted.unwrap_or(text)))
}

fn with_home(text: &str) -> PathBuf {
    let in_home = text.strip_prefix('~').filter(|rest| rest.is_empty() || rest.starts_with(is_separator));
    match (in_home, std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest.trim_start_matches(is_separator)),
        _ => text.into(),
    }
}

/// The most names that Tab lists.
const MOST_CHOICES: usize = 40;

/// Completes a path as far as all the names that fit agree, and lists them if there are several.
pub struct PathCompletion {
    /// The prompt as it is drawn, which is drawn again below a list.
    pub prompt: String,
}

impl PathCompletion {
    /// Completes `input`. The cursor must be at the start of an empty line, and is there again afterwards.
    fn complete(input: &str) -> Option<String> {
        let (folder, start) = input.split_at(input.rfind(is_separator).map_or(0, |at| at + 1));
        let entries = with_home(if folder.is_empty() { "." } else { folder }).read_dir().ok()?;
        let fitting = entries.flatten().filter_map(|entry| {
            let mut name = entry.file_name().into_string().ok()?;
            let fits = name.starts_with(start)
                && (!start.is_empty() || !name.starts_with('.'))
                && printable(&name) == name;
            name.extend((fits && entry.path().is_dir()).then_some(MAIN_SEPARATOR));
            fits.then_some(name)
        });
        let mut names: Vec<String> = fitting.collect();
        names.sort();
        let (first, last) = (names.first()?, names.last()?);
        let common: String =
            first.chars().zip(last.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a).collect();
        if names.len() > 1 {
            let more =
                (names.len() > MOST_CHOICES).then(|| format!("and {} more", names.len() - MOST_CHOICES));
            names.truncate(MOST_CHOICES);
            names.extend(more);
            remark(&format!("  {}", names.join("  ")));
        }
        Some(format!("{folder}{common}"))
    }
}

impl dialoguer::Completion for PathCompletion {
    fn get(&self, input: &str) -> Option<String> {
        let term = Term::stderr();
        let width = measure_text_width(&self.prompt) + measure_text_width(input);
        term.clear_line()
            .and(term.clear_last_lines(width.saturating_sub(1) / usize::from(term.size().1)))
            .ok()?;
        let completed = Self::complete(input).unwrap_or(input.into());
        // Dialoguer now erases a column for each character of `input`, however wide that was.
        term.write_str(&format!("{}{}", self.prompt, " ".repeat(input.chars().count()))).ok()?;
        Some(completed)
    }
}
