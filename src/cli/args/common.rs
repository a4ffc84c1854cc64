//! The arguments that many commands share, and the parsers of values.

use crate::cli::status::Status;
use crate::cli::verdict::USUAL_TIMEOUT;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum, ValueHint};
use ninefold::{Field, ReadOptions, Rule, Shape, Symbols, UnknownName};
use std::fmt::Display;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

#[derive(Args, Default, PartialEq)]
pub struct Inputs {
    /// A file, a directory, a one-line puzzle or a link that holds one, or - for standard input (the default)
    #[arg(value_name = "INPUT", value_hint = ValueHint::AnyPath)]
    pub inputs: Vec<PathBuf>,
}

#[derive(Args, Clone, Copy, Default, PartialEq)]
pub struct Threads {
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = parse_count::<NonZeroUsize>)]
    pub threads: Option<NonZeroUsize>,
}

impl Threads {
    pub fn count(self) -> NonZeroUsize {
        const MOST: NonZeroUsize = NonZeroUsize::new(256).unwrap();
        self.threads
            .or_else(|| std::thread::available_parallelism().ok())
            .unwrap_or(NonZeroUsize::MIN)
            .min(MOST)
    }
}

#[derive(Args, Clone, Copy, Default, PartialEq)]
pub struct ShapeArgs {
    /// The number of rows: 4, 6, 8, 9, 12, 16 or 25
    #[arg(long, value_name = "N", value_parser = parse_size, help_heading = "Other sizes")]
    size: Option<Shape>,
    /// The height and width of a box, such as 3x2 [default: no higher than wide]
    #[arg(long = "box", value_name = "HxW", value_parser = Shape::parse_box, help_heading = "Other sizes")]
    boxes: Option<Shape>,
}

impl ShapeArgs {
    pub fn shape(self) -> anyhow::Result<Option<Shape>> {
        if let (Some(size), Some(boxes)) = (self.size, self.boxes) {
            anyhow::ensure!(
                size.size() == boxes.size(),
                "--box makes a grid of {} rows, but --size asks for {size}",
                boxes.size()
            );
        }
        Ok(self.boxes.or(self.size))
    }
}

/// Which fields of a data set to read.
#[derive(Args, Clone, Default, PartialEq)]
pub struct FieldArgs {
    /// The column or key of the puzzles: a name, or a number from 1 [default: found by itself]
    #[arg(long, value_name = "FIELD", help_heading = "Data sets")]
    puzzle_field: Option<String>,
    /// The column or key of the stored solutions
    #[arg(long, value_name = "FIELD", help_heading = "Data sets")]
    solution_field: Option<String>,
}

impl FieldArgs {
    /// Status words stand for puzzles, so that a pipeline from `--format line` stays aligned.
    pub fn read_options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.puzzle_field = self.puzzle_field.as_deref().map(Field::new);
        options.solution_field = self.solution_field.as_deref().map(Field::new);
        options.placeholders = &Status::WORDS;
        options
    }
}

/// What the reader and the solver need to know, for a command that takes every size.
#[derive(Args, Clone, Default, PartialEq)]
pub struct ReadArgs {
    #[command(flatten)]
    fields: FieldArgs,
    #[command(flatten)]
    shape: ShapeArgs,
    /// What single symbols stand for above 9×9
    #[arg(long, value_name = "SET", ignore_case = true, help_heading = "Other sizes")]
    symbols: Option<SymbolSet>,
    /// Rules to add to every puzzle: diagonal, windoku, anti-knight, anti-king, non-consecutive, disjoint
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = Rule::named, help_heading = "Variants")]
    rules: Vec<NamedRules>,
    /// How long a variant or a puzzle above 9×9 may take [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, help_heading = "Variants")]
    timeout: Option<Duration>,
}

/// What one word of `--rules` stands for. Written out, clap would take it for a list of occurrences.
type NamedRules = Vec<Rule>;

impl ReadArgs {
    pub fn read_options(&self) -> anyhow::Result<ReadOptions> {
        let mut options = self.fields.read_options().with_shape(self.shape.shape()?);
        options.symbols = self.symbols.map(|set| match set {
            SymbolSet::FromOne => Symbols::FromOne,
            SymbolSet::FromZero => Symbols::FromZero,
        });
        options.rules = self.rules.concat();
        Ok(options)
    }

    pub fn timeout(&self) -> Duration {
        self.timeout.unwrap_or(USUAL_TIMEOUT)
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum SymbolSet {
    /// 1 to 9, then A to G; 0 is a blank
    #[value(name = "1-G", alias = "1-9A-G")]
    FromOne,
    /// Hexadoku's 0 to 9, then A to F
    #[value(name = "0-F", aliases = ["0-9A-F", "hex"])]
    FromZero,
}

/// Takes one of `values` by its name, and lists the names in help and completions.
pub fn one_of<T>(values: &[T]) -> impl TypedValueParser<Value = T> + use<T>
where
    T: Clone + Display + FromStr<Err = UnknownName> + Send + Sync + 'static,
{
    PossibleValuesParser::new(values.iter().map(T::to_string)).try_map(|text| text.parse::<T>())
}

fn parse_size(text: &str) -> Result<Shape, ninefold::ShapeError> {
    Shape::of_size(text.parse().unwrap_or(0))
}

pub fn parse_count<T: std::str::FromStr>(text: &str) -> Result<T, &'static str> {
    text.parse().map_err(|_| "give a whole number above 0")
}

pub fn parse_positive(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|number: &f64| number.is_finite() && *number > 0.0)
        .ok_or("give a number above 0")
}

pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    Ok(Duration::try_from_secs_f64(parse_positive(text)?).unwrap_or(Duration::MAX))
}
