//! The items of the menu.

use super::list::Choice;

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

const ITEMS: [(Item, &str, &str); 10] = [
    (Item::File, "1", "Solve a puzzle from a file"),
    (Item::Type, "2", "Type or paste a puzzle (stdin)"),
    (Item::Default, "3", "Solve the default puzzle"),
    (Item::Sweep, "4", "Sweep a directory"),
    (Item::Watch, "5", "Watch a puzzle being backtracked"),
    (Item::Explain, "6", "Explain a puzzle, step by step"),
    (Item::Generate, "7", "Generate a puzzle"),
    (Item::Hint, "8", "Get a hint"),
    (Item::Play, "9", "Play a puzzle"),
    (Item::Quit, "q", "Quit"),
];

impl Item {
    pub fn of_key(text: &str) -> Option<Self> {
        ITEMS.into_iter().find(|(_, key, _)| text.trim().eq_ignore_ascii_case(key)).map(|(item, ..)| item)
    }

    pub fn choices() -> Vec<Choice<Self>> {
        let choice = |(item, key, label)| {
            let words: &[&str] = if item == Self::Quit { &["quit", "exit"] } else { &[] };
            Choice::new(item, key, label).with_words(words)
        };
        ITEMS.into_iter().map(choice).collect()
    }
}
