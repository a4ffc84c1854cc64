//! The arguments of `solve`, `sweep`, `count` and `watch`.

use super::common::*;
use clap::{Args, ValueEnum, ValueHint};
use std::num::NonZeroU64;
use std::path::PathBuf;

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Format {
    /// For people: boxed grids, or a table for a sweep
    #[default]
    Grid,
    /// One line a puzzle: its solution, or its status. The fastest
    Line,
    /// JSON Lines, with each puzzle's time
    Json,
    /// The same fields as CSV
    Csv,
}

#[derive(Args, Default, PartialEq)]
pub struct SolveOptions {
    /// How to write the results
    #[arg(short, long, value_enum, default_value_t)]
    pub format: Format,
    #[command(flatten)]
    pub threads: Threads,
    #[command(flatten)]
    pub reading: ReadArgs,
}

#[derive(Args, Default, PartialEq)]
pub struct SolveArgs {
    #[command(flatten)]
    pub inputs: Inputs,
    #[command(flatten)]
    pub options: SolveOptions,
}

#[derive(Args, Default)]
pub struct SweepArgs {
    /// Where to look [default: ./puzzles if it exists, else the built-in puzzles]
    #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub directory: Option<PathBuf>,
    /// Show each puzzle with its solution, in place of the table
    #[arg(long, conflicts_with = "format")]
    pub grids: bool,
    #[command(flatten)]
    pub options: SolveOptions,
}

#[derive(Args)]
pub struct CountArgs {
    #[command(flatten)]
    pub inputs: Inputs,
    /// Stop at this many solutions of a puzzle
    #[arg(long, value_name = "N", default_value = "1000000", value_parser = parse_count::<NonZeroU64>)]
    pub limit: NonZeroU64,
    /// Print the solutions, one a line, instead of their number. This uses one thread
    #[arg(long)]
    pub list: bool,
    #[command(flatten)]
    pub threads: Threads,
    #[command(flatten)]
    pub reading: ReadArgs,
}

#[derive(Args, Default)]
pub struct WatchArgs {
    /// A file, a one-line puzzle, or - for standard input [default: what is piped in, or else the default puzzle]
    #[arg(value_name = "INPUT", value_hint = ValueHint::FilePath)]
    pub input: Option<PathBuf>,
    /// Steps a second [default: 2 at first, and rising]
    #[arg(long, value_name = "STEPS", value_parser = parse_positive)]
    pub speed: Option<f64>,
    /// Wait for a key before the first step
    #[arg(long)]
    pub paused: bool,
    #[command(flatten)]
    pub fields: FieldArgs,
}
