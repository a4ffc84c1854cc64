//! Single keys, read below the text that is on the screen.

use super::terminal;
use console::{Key, Term};
use std::io;
use std::sync::{Mutex, PoisonError};

/// A key that one prompt has read and left for the next, such as the first of a paste.
static UNREAD: Mutex<Option<Key>> = Mutex::new(None);

/// Leaves `key` for the next prompt.
pub fn put_back(key: Key) {
    *UNREAD.lock().unwrap_or_else(PoisonError::into_inner) = Some(key);
}

/// Shows `picture` until a key is pressed, and returns that key, or `None` for Esc and Ctrl-D.
/// Ctrl-C and Ctrl-Z do what they do in a shell.
pub fn key_after(picture: &str) -> io::Result<Option<Key>> {
    if let Some(key) = UNREAD.lock().unwrap_or_else(PoisonError::into_inner).take() {
        return Ok(Some(key));
    }
    let term = Term::stderr();
    loop {
        term.write_str(picture)?;
        let key = term.read_key_raw()?;
        let columns = usize::from(term.size().1);
        let lines: usize =
            picture.lines().map(|line| console::measure_text_width(line).div_ceil(columns).max(1)).sum();
        term.clear_line()?;
        term.clear_last_lines(lines.saturating_sub(1))?;
        match key {
            Key::CtrlC => terminal::interrupt(),
            Key::Char('\u{1a}') => terminal::suspend(),
            Key::Escape | Key::Char('\u{4}') => return Ok(None),
            Key::UnknownEscSeq(keys) if keys == ['\u{1b}'] => return Ok(None),
            key => return Ok(Some(key)),
        }
    }
}

/// As [`key_after`], for a question that one key answers. A character with more behind it starts a
/// paste: it is left for the menu, and counts as going back.
pub fn answer_to(question: &str) -> io::Result<Option<Key>> {
    match key_after(&console::style(question).dim().for_stderr().to_string())? {
        Some(Key::Char(key)) if key != ' ' && terminal::is_input_waiting() => {
            put_back(Key::Char(key));
            Ok(None)
        }
        Some(Key::Char(key)) => Ok(Some(Key::Char(key.to_ascii_lowercase()))),
        other => Ok(other),
    }
}
