//! Paths as people type them, drag them in and complete them.

use crate::cli::text::printable;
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

/// Completes a path as far as all the names that fit agree.
pub struct PathCompletion;

impl dialoguer::Completion for PathCompletion {
    fn get(&self, input: &str) -> Option<String> {
        let (folder, start) = input.split_at(input.rfind(is_separator).map_or(0, |at| at + 1));
        let entries = with_home(if folder.is_empty() { "." } else { folder }).read_dir().ok()?;
        let names = entries.flatten().filter_map(|entry| {
            let mut name = entry.file_name().into_string().ok()?;
            let fits = name.starts_with(start)
                && (!start.is_empty() || !name.starts_with('.'))
                && printable(&name) == name;
            name.extend((fits && entry.path().is_dir()).then_some(MAIN_SEPARATOR));
            fits.then_some(name)
        });
        let common = names
            .reduce(|a, b| a.chars().zip(b.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a).collect())?;
        Some(format!("{folder}{common}"))
    }
}
