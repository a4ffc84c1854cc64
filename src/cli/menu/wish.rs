//! What puzzle the menu is asked to generate.

use super::list::{Choice, Reply};
use super::prompts::{Mode, Prompts};
use crate::cli::args::{GenerateArgs, PuzzleFormat};
use ninefold::{Level, Symmetry};

#[derive(Clone, Copy)]
pub enum Wish {
    Any,
    /// An easy puzzle with many clues.
    Beginner,
    Level(Level),
}

impl Wish {
    fn choices() -> Vec<Choice<Self>> {
        let beginner =
            Choice::new(Self::Beginner, "1", "beginner (about 40 clues)").with_words(&["beginner"]);
        let levels = (2..).zip(Level::ALL).map(|(key, level): (u8, Level)| {
            let name = level.to_string();
            Choice::new(Self::Level(level), &key.to_string(), &name).with_words(&[&name])
        });
        [beginner].into_iter().chain(levels).collect()
    }

    pub fn named(text: &str) -> Option<Self> {
        match text.trim() {
            word if word.eq_ignore_ascii_case("beginner") => Some(Self::Beginner),
            word => word.parse().ok().map(Self::Level),
        }
    }

    /// A script names a level, or leaves it open with an empty line.
    pub fn ask(prompts: &mut Prompts) -> anyhow::Result<Reply<Self>> {
        if prompts.mode != Mode::Script {
            return prompts.choose("Level", Self::choices());
        }
        let names = format!("beginner, {}", Level::ALL.map(|level| level.to_string()).join(", "));
        match prompts.line(&format!("Level ({names}; Enter for any, q goes back): "))? {
            None => Ok(Reply::Back),
            Some(line) if line.trim().is_empty() => Ok(Reply::Chosen(Self::Any)),
            Some(line) => match Self::named(&line) {
                Some(wish) => Ok(Reply::Chosen(wish)),
                None => anyhow::bail!("unknown level; the levels are {names}"),
            },
        }
    }

    pub fn arguments(self) -> GenerateArgs {
        let any = GenerateArgs { count: 1, format: PuzzleFormat::Grid, ..GenerateArgs::default() };
        match self {
            Self::Any => any,
            Self::Level(level) => GenerateArgs { difficulty: vec![level], ..any },
            Self::Beginner => GenerateArgs {
                difficulty: vec![Level::Easy],
                clues: Some(38..=42),
                symmetry: Symmetry::Rotate180,
                ..any
            },
        }
    }
}
