//! The arguments of `annotate`, `canon`, `dedupe` and `shuffle`.

use super::common::*;
use crate::cli::status::Status;
use clap::{Args, ValueEnum, ValueHint};
use std::num::NonZeroU64;
use std::path::PathBuf;

#[derive(Args)]
pub struct RecordArgs {
    /// A table, JSON or plain text, or - for standard input (the default)
    #[arg(value_name = "INPUT", value_hint = ValueHint::FilePath)]
    pub input: Option<PathBuf>,
    #[command(flatten)]
    pub threads: Threads,
}

/// A field that `annotate` can add.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Fact {
    Status,
    Solution,
    Check,
    Clues,
    Guesses,
    Count,
    Rating,
    Level,
    Technique,
    Pearl,
    Diamond,
    Canonical,
}

impl Fact {
    pub fn name(self) -> String {
        self.to_possible_value().map(|value| value.get_name().into()).unwrap_or_default()
    }
}

#[derive(Args)]
pub struct AnnotateArgs {
    /// The fields to add; check says how the stored solution fares
    #[arg(
        long,
        required_unless_present = "keep",
        value_name = "FIELD,...",
        value_delimiter = ',',
        ignore_case = true
    )]
    pub add: Vec<Fact>,
    /// Write back only the records with one of these statuses [default: all]
    #[arg(long, value_name = "STATUS,...", value_delimiter = ',', ignore_case = true)]
    pub keep: Vec<Status>,
    /// Stop count at this many solutions
    #[arg(long, value_name = "N", default_value = "1000000", value_parser = parse_count::<NonZeroU64>)]
    pub limit: NonZeroU64,
    #[command(flatten)]
    pub records: RecordArgs,
    #[command(flatten)]
    pub reading: ReadArgs,
}

#[derive(Args)]
pub struct CanonArgs {
    #[command(flatten)]
    pub inputs: Inputs,
    #[command(flatten)]
    pub threads: Threads,
    #[command(flatten)]
    pub fields: FieldArgs,
}

#[derive(Args)]
pub struct DedupeArgs {
    /// Also drop the puzzles of this file; can be given more than once
    #[arg(long, value_name = "FILE", value_hint = ValueHint::AnyPath)]
    pub against: Vec<PathBuf>,
    /// Drop only exact copies, not disguised ones
    #[arg(long)]
    pub exact: bool,
    #[command(flatten)]
    pub records: RecordArgs,
    #[command(flatten)]
    pub fields: FieldArgs,
}

#[derive(Args)]
pub struct ShuffleArgs {
    /// How many disguises of each record to write
    #[arg(short = 'n', long, value_name = "N", default_value = "1", value_parser = parse_count::<NonZeroU64>)]
    pub count: NonZeroU64,
    /// The same seed gives the same disguises [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub records: RecordArgs,
    #[command(flatten)]
    pub fields: FieldArgs,
}
