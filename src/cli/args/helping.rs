//! The arguments of `hint`, `explain`, `rate` and `play`.

use super::common::*;
use clap::{Args, ValueEnum, ValueHint};
use ninefold::Level;
use std::path::PathBuf;

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum TextFormat {
    /// For people
    #[default]
    Text,
    /// JSON Lines
    Json,
}

#[derive(Args, Default)]
pub struct StepsArgs {
    #[command(flatten)]
    pub inputs: Inputs,
    /// How to write the results
    #[arg(short, long, value_enum, default_value_t)]
    pub format: TextFormat,
    #[command(flatten)]
    pub threads: Threads,
    #[command(flatten)]
    pub fields: FieldArgs,
}

#[derive(Args)]
pub struct RateArgs {
    #[command(flatten)]
    pub steps: StepsArgs,
    /// Stop as soon as a rating is known to be higher than this, and print this with a plus
    #[arg(long, value_name = "RATING")]
    pub cap: Option<ninefold::Rating>,
}

#[derive(Args, Default)]
pub struct PositionArgs {
    #[command(flatten)]
    pub steps: StepsArgs,
    /// The puzzle as it was printed, so that your entries can be told from its givens
    #[arg(long, value_name = "ORIGINAL", value_hint = ValueHint::FilePath)]
    pub from: Option<PathBuf>,
}

/// How much of a hint is given away.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Reveal {
    /// Only a row, column or box
    Where,
    /// Also the name of the technique
    Technique,
    /// The whole answer
    #[default]
    Step,
}

#[derive(Args, Default)]
pub struct HintArgs {
    /// How much to give away
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub reveal: Reveal,
    /// List every step that the position has now, up to the simple chains
    #[arg(long)]
    pub all: bool,
    /// Whether the grid is drawn even where no step is.
    #[arg(skip)]
    pub shows_grid: bool,
    #[command(flatten)]
    pub position: PositionArgs,
}

#[derive(Args)]
pub struct PlayArgs {
    /// A file, a one-line puzzle, or - for standard input [default: the saved game, or a new puzzle]
    #[arg(value_name = "INPUT", value_hint = ValueHint::FilePath)]
    pub input: Option<PathBuf>,
    /// The puzzle as it was printed, so that INPUT's other digits count as your entries
    #[arg(long, value_name = "ORIGINAL", conflicts_with = "difficulty", value_hint = ValueHint::FilePath)]
    pub from: Option<PathBuf>,
    /// Play a new puzzle of this level
    #[arg(short, long, value_name = "LEVEL", conflicts_with = "input", ignore_case = true, value_parser = one_of(&Level::ALL))]
    pub difficulty: Option<Level>,
    #[command(flatten)]
    pub fields: FieldArgs,
    #[command(flatten)]
    pub shape: ShapeArgs,
}
