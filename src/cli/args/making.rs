//! The arguments of `generate`, `analyse` and `sheet`.

use super::common::*;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum, ValueHint};
use ninefold::{Level, Rating, Rule, Symmetry, Technique};
use std::fmt::Display;
use std::num::NonZeroU64;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum PuzzleFormat {
    /// One line a puzzle
    #[default]
    Line,
    /// Boxed grids
    Grid,
}

/// One word of `generate --rules`.
#[derive(Clone, PartialEq)]
pub enum Kind {
    Killer,
    Jigsaw,
    Rules(Vec<Rule>),
}

fn parse_kind(word: &str) -> Result<Kind, String> {
    match &*word.to_lowercase() {
        "killer" => Ok(Kind::Killer),
        "jigsaw" => Ok(Kind::Jigsaw),
        _ => Rule::named(word).map(Kind::Rules).map_err(|error| format!("{error}, killer, jigsaw")),
    }
}

fn parse_range<T: FromStr<Err: Display> + Ord>(text: &str) -> Result<RangeInclusive<T>, String> {
    let (least, most) = text.split_once('-').unwrap_or((text, text));
    let parse = |text: &str| text.trim().parse::<T>().map_err(|error| error.to_string());
    Some(parse(least)?..=parse(most)?)
        .filter(|range| !range.is_empty())
        .ok_or("give the lower end first".into())
}

#[derive(Args)]
pub struct AnalyseArgs {
    #[command(flatten)]
    pub inputs: Inputs,
    /// Stop counting at this many solutions
    #[arg(long, value_name = "N", default_value = "100000", value_parser = parse_count::<NonZeroU64>)]
    pub limit: NonZeroU64,
    /// How to write the results
    #[arg(short, long, value_enum, default_value_t)]
    pub format: super::TextFormat,
    #[command(flatten)]
    pub threads: Threads,
    #[command(flatten)]
    pub reading: ReadArgs,
}

#[derive(Args, Default)]
pub struct GenerateArgs {
    /// How many puzzles to make
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    pub count: u64,
    /// The level that each is rated as; with several, -n of each in that order. For beginners, add --clues 40 to easy [default: any]
    #[arg(short, long, value_name = "LEVEL", value_delimiter = ',', ignore_case = true, value_parser = one_of(&Level::ALL))]
    pub difficulty: Vec<Level>,
    /// How many clues each has, as N or MIN-MAX [default: as few as it happens to need]
    #[arg(long, value_name = "N", value_parser = parse_range::<usize>)]
    pub clues: Option<RangeInclusive<usize>>,
    /// What each is rated as, such as 4.2 or 7.5-8.5
    #[arg(long, value_name = "MIN-MAX", value_parser = parse_range::<Rating>)]
    pub rating: Option<RangeInclusive<Rating>>,
    /// A technique that each needs, such as Swordfish or hidden-pair
    #[arg(long, value_name = "NAME")]
    pub technique: Option<Technique>,
    /// A grid whose digits mark the places of the clues
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub pattern: Option<PathBuf>,
    /// Make variants: killer, jigsaw, diagonal, windoku, anti-knight, anti-king, non-consecutive, disjoint
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = parse_kind)]
    pub rules: Vec<Kind>,
    /// Give up after this long without a new puzzle [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub timeout: Option<Duration>,
    /// The symmetry of the clues; mirror is left and right, flip is top and bottom
    #[arg(long, default_value_t, ignore_case = true, value_parser = one_of(&Symmetry::ALL))]
    pub symmetry: Symmetry,
    /// The same seed gives the same puzzles [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How to write the puzzles
    #[arg(short, long, value_enum, default_value_t)]
    pub format: PuzzleFormat,
    #[command(flatten)]
    pub threads: Threads,
    #[command(flatten)]
    pub shape: ShapeArgs,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum Paper {
    #[default]
    A4,
    A5,
    Letter,
    /// Six by nine inches
    #[value(name = "6x9", alias = "6×9")]
    SixByNine,
}

#[derive(Args)]
pub struct SheetArgs {
    #[command(flatten)]
    pub inputs: Inputs,
    /// A .pdf file, - for a PDF on standard output, or a .svg file for each puzzle
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub output: PathBuf,
    /// The grids on a page; 1 is large print [default: 4 on A4, and fewer on small paper or above 9×9]
    #[arg(long, value_name = "N", value_parser = PossibleValuesParser::new(["1", "2", "4", "6"]).try_map(|text| text.parse::<usize>()))]
    pub per_page: Option<usize>,
    /// The size of the pages
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub paper: Paper,
    /// A heading for every page
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub title: Option<String>,
    /// Add the answers, on pages at the end
    #[arg(long)]
    pub solutions: bool,
    /// Replace the file if it exists
    #[arg(long)]
    pub force: bool,
    #[command(flatten)]
    pub threads: Threads,
    #[command(flatten)]
    pub reading: ReadArgs,
}
