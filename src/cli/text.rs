//! Small pieces of text for people.

use std::borrow::Cow;
use std::time::Duration;

/// Text from outside, with everything that could steer a terminal written as an escape.
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers = |character: char| {
        character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    if !text.contains(steers) {
        return text.into();
    }
    text.chars()
        .map(
            |character| {
                if steers(character) { character.escape_default().collect() } else { String::from(character) }
            },
        )
        .collect()
}

/// What the system says went wrong, without its error number.
pub fn reason(error: &(impl ToString + ?Sized)) -> String {
    let text = error.to_string();
    text.split_once(" (os error ").map_or(text.clone(), |(words, _)| words.to_lowercase())
}

/// An error and its causes.
pub fn described(error: &anyhow::Error) -> String {
    let parts = error
        .chain()
        .map(|cause| cause.downcast_ref::<std::io::Error>().map_or_else(|| cause.to_string(), reason));
    parts.collect::<Vec<_>>().join(": ")
}

/// A time in a fitting unit, such as `1.9 µs`.
pub fn duration(time: Duration) -> String {
    let nanos = time.as_nanos();
    let (unit, name) = match nanos {
        ..1_000 => return format!("{nanos} ns"),
        1_000..999_950 => (1_000, "µs"),
        999_950..999_950_000 => (1_000_000, "ms"),
        _ => (1_000_000_000, "s"),
    };
    let tenths = (nanos * 10 + unit / 2) / unit;
    format!("{}.{} {name}", tenths / 10, tenths % 10)
}

/// A number with its thousands marked, such as `49,158`.
pub fn number(number: u64) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", self::number(number / 1000), number % 1000)
    }
}

/// `1 puzzle`, `2 puzzles`, `3 guesses`.
pub fn counted(count: u64, noun: &str) -> String {
    let ending = match count {
        1 => "",
        _ if noun.ends_with('s') => "es",
        _ => "s",
    };
    format!("{} {noun}{ending}", number(count))
}

/// `a`, `a or b`, `a, b or c`, with `last_joint` for "or".
pub fn list(items: impl IntoIterator<Item = String>, last_joint: &str) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {last_joint} {last}", items.join(", ")) }
}

/// `text` with a capital as its first letter.
pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_take_a_fitting_unit() {
        let shown =
            [999, 1_949, 999_949, 999_950, 61_250_000_000].map(|nanos| duration(Duration::from_nanos(nanos)));
        assert_eq!(shown, ["999 ns", "1.9 µs", "999.9 µs", "1.0 ms", "61.3 s"]);
    }

    #[test]
    fn numbers_have_thousands_and_plurals() {
        assert_eq!([counted(1, "guess"), counted(1_002_003, "guess")], ["1 guess", "1,002,003 guesses"]);
    }
}
