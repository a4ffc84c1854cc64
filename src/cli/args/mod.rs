//! The arguments. Help, completions and the man page are all made from these definitions.

use super::status::Status;
use super::verdict::USUAL_TIMEOUT;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ColorChoice, Parser, Subcommand, ValueEnum, ValueHint};
use ninefold::{Field, Level, ReadOptions, Rule, Shape, Symbols, Symmetry, UnknownName};
use std::fmt::Display;
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

const EXAMPLES: &str = "\
Examples:
  ninefold                                  Open the menu
  ninefold < puzzle.txt                     Solve a grid; 0, -1 and . are blanks
  ninefold sweep                            Solve everything in puzzles/
  ninefold solve --format line big.txt      One solution a line, at full speed
  ninefold hint puzzle.txt                  Show the next step, not the answer
  ninefold play                             Play a new puzzle, or go on with the last
  ninefold generate -n 6 --difficulty hard | ninefold sheet --output week.pdf

Exit status:
  0  Every puzzle has exactly one solution
  1  Some puzzle has none or several, timed out, or has a mistake or a wrong stored solution
  2  Something could not be read or written, or the command was wrong";

/// A very fast Sudoku solver that also counts, explains, rates, generates and prints.
///
/// With no arguments it opens a menu, or solves what is piped in. With files it solves them, and
/// with a directory it sweeps it.
#[derive(Parser)]
#[command(name = "ninefold", version, after_help = EXAMPLES, max_term_width = 100)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub bare: SolveArgs,
    /// When to use colour; auto follows the terminal and NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", display_order = 100)]
    pub color: ColorChoice,
}

#[derive(Subcommand)]
pub enum Command {
    /// Open the menu, also without a terminal
    Menu,
    /// Solve every puzzle, and check that its solution is the only one
    Solve(SolveArgs),
    /// Solve every puzzle under a directory
    Sweep(SweepArgs),
    /// Count each puzzle's solutions, or list them
    Count(CountArgs),
    /// Animate plain backtracking, then compare it with brute force and with Ninefold
    Watch(WatchArgs),
    /// Show the next step that a person would take
    Hint(HintArgs),
    /// Play a puzzle, with notes and hints; the game is saved as you go
    Play(PlayArgs),
    /// Show every step to the solution
    Explain(PositionArgs),
    /// Rate each puzzle by its hardest step
    Rate(StepsArgs),
    /// Make new puzzles, each with exactly one solution
    Generate(GenerateArgs),
    /// Lay puzzles out in a PDF file for printing
    Sheet(SheetArgs),
    /// Print a completion script for a shell
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
    /// Print the man page, in roff
    Man {
        /// Print this command's page instead of the main one
        command: Option<String>,
    },
}

#[derive(Args, Default, PartialEq)]
pub struct Inputs {
    /// A file, a directory, a one-line puzzle or a link that holds one, or - for standard input (the default)
    #[arg(value_name = "INPUT", value_hint = ValueHint::AnyPath)]
    pub inputs: Vec<PathBuf>,
}

#[derive(Args, Clone, Copy, Default, PartialEq)]
pub struct Threads {
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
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
    puzzle_field: Option<Field>,
    /// The column or key of the stored solutions
    #[arg(long, value_name = "FIELD", help_heading = "Data sets")]
    solution_field: Option<Field>,
}

impl FieldArgs {
    /// Status words stand for puzzles, so that a pipeline from `--format line` stays aligned.
    pub fn read_options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.puzzle_field = self.puzzle_field.clone();
        options.solution_field = self.solution_field.clone();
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
    #[command(flatten)]
    pub options: SolveOptions,
}

#[derive(Args)]
pub struct CountArgs {
    #[command(flatten)]
    pub inputs: Inputs,
    /// Stop at this many solutions of a puzzle
    #[arg(long, value_name = "N", default_value = "1000000")]
    pub limit: NonZeroU64,
    /// Print the solutions, one a line, instead of their number
    #[arg(long)]
    pub list: bool,
    #[command(flatten)]
    pub threads: Threads,
    #[command(flatten)]
    pub reading: ReadArgs,
}

#[derive(Args, Default)]
pub struct WatchArgs {
    /// A file, a one-line puzzle, or - for standard input (the default)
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
    #[command(flatten)]
    pub position: PositionArgs,
}

#[derive(Args)]
pub struct PlayArgs {
    /// A file, a one-line puzzle, or - for standard input [default: the saved game, or a new puzzle]
    #[arg(value_name = "INPUT", value_hint = ValueHint::FilePath)]
    pub input: Option<PathBuf>,
    /// Play a new puzzle of this level
    #[arg(short, long, value_name = "LEVEL", conflicts_with = "input", ignore_case = true, value_parser = one_of(&Level::ALL))]
    pub difficulty: Option<Level>,
    #[command(flatten)]
    pub fields: FieldArgs,
    #[command(flatten)]
    pub shape: ShapeArgs,
}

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

/// Takes one of `values` by its name, and lists the names in help and completions.
fn one_of<T>(values: &[T]) -> impl TypedValueParser<Value = T> + use<T>
where
    T: Clone + Display + FromStr<Err = UnknownName> + Send + Sync + 'static,
{
    PossibleValuesParser::new(values.iter().map(T::to_string)).try_map(|text| text.parse::<T>())
}

fn parse_size(text: &str) -> Result<Shape, ninefold::ShapeError> {
    Shape::of_size(text.parse().unwrap_or(0))
}

fn parse_positive(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|number: &f64| number.is_finite() && *number > 0.0)
        .ok_or("give a number above 0")
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    Ok(Duration::try_from_secs_f64(parse_positive(text)?).unwrap_or(Duration::MAX))
}
