//! The arguments of `generate` and `sheet`.

use super::common::*;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum, ValueHint};
use ninefold::{Level, Symmetry};
use std::path::PathBuf;

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum PuzzleFormat {
    /// One line a puzzle
    #[default]
    Line,
    /// Boxed grids
    Grid,
}

#[derive(Args, Default)]
pub struct GenerateArgs {
    /// How many puzzles to make
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    pub count: u64,
    /// The level that each is rated as [default: any]
    #[arg(short, long, value_name = "LEVEL", ignore_case = true, value_parser = one_of(&Level::ALL))]
    pub difficulty: Option<Level>,
    /// The pattern of the clues; mirror is left and right, flip is top and bottom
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
    Letter,
}

#[derive(Args)]
pub struct SheetArgs {
    #[command(flatten)]
    pub inputs: Inputs,
    /// The PDF file to write
    #[arg(short, long, value_name = "FILE.pdf", value_hint = ValueHint::FilePath)]
    pub output: PathBuf,
    /// The grids on a page [default: 4, and fewer above 9×9]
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
