//! The arguments. Help, completions and the man page are all made from these definitions.

mod common;
mod data;
mod helping;
mod making;
mod solving;

pub use common::*;
pub use data::*;
pub use helping::*;
pub use making::*;
pub use solving::*;

use clap::{ColorChoice, CommandFactory, FromArgMatches, Parser, Subcommand};
use std::fmt::Write;

/// How `--help` groups the commands.
const JOBS: [(&str, &[&str]); 5] = [
    ("Solve", &["menu", "solve", "sweep", "count", "watch"]),
    ("Get help and play", &["hint", "explain", "rate", "play"]),
    ("Make puzzles", &["generate", "analyse", "sheet"]),
    ("Data sets", &["annotate", "canon", "dedupe", "shuffle"]),
    ("Manual", &["completions", "man", "help"]),
];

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
/// with a directory it sweeps it; both take the options of `solve`.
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
    Rate(RateArgs),
    /// Make new puzzles, each with exactly one solution
    Generate(GenerateArgs),
    /// Show why a grid has several solutions or none, or which clues are spare
    #[command(alias = "analyze")]
    Analyse(AnalyseArgs),
    /// Lay puzzles out as a PDF for printing, or as SVG
    Sheet(SheetArgs),
    /// Write each record back with more fields, such as its solution or its rating
    Annotate(AnnotateArgs),
    /// Print the form that a puzzle shares with all its disguises
    Canon(CanonArgs),
    /// Write back the records whose puzzle is no disguise of an earlier one
    Dedupe(DedupeArgs),
    /// Write each record back in random disguises
    Shuffle(ShuffleArgs),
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

impl Arguments {
    /// Parses the program's arguments, or ends it with help or an error.
    pub fn of_program() -> Self {
        let mut program = Self::command();
        // Building all commands for their help would slow every start.
        if std::env::args_os().any(|word| ["-h", "--help", "help"].iter().any(|help| word == *help)) {
            program = with_grouped_help(program);
        }
        Self::from_arg_matches(&program.get_matches()).unwrap_or_else(|error| error.exit())
    }
}

/// Lists the commands by job, and leaves the options of `solve` to its own help.
fn with_grouped_help(program: clap::Command) -> clap::Command {
    let (mut built, mut list) = (program.clone(), String::new());
    built.build();
    let (heading, name_style) = (built.get_styles().get_header(), built.get_styles().get_literal());
    for (job, names) in JOBS {
        let _ = writeln!(list, "{heading}{job}:{heading:#}");
        for command in names.iter().filter_map(|name| built.find_subcommand(name)) {
            let (name, about) = (command.get_name(), command.get_about().cloned().unwrap_or_default());
            let _ = writeln!(list, "  {name_style}{name:12}{name_style:#}{about}");
        }
        list.push('\n');
    }
    let start = "{about-with-newline}\n{usage-heading} {usage}\n\n";
    let template = format!("{start}{list}{heading}Options:{heading:#}\n{{options}}{{after-help}}");
    program.help_template(template).mut_args(|argument| {
        let is_for_solve = !argument.is_global_set() && !argument.is_positional();
        argument.hide(is_for_solve)
    })
}
