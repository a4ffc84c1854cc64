//! The command line. Data flows one way: input, reader, solver, verdict, report.

mod args;
mod chunked;
mod commands;
mod draw;
mod exit;
mod file;
mod input;
mod keys;
mod menu;
mod output;
mod pager;
mod picture;
mod pipeline;
mod progress;
mod report;
mod screen;
mod status;
mod terminal;
mod text;
mod trouble;
mod variant;
mod verdict;
mod write_back;

use args::{Arguments, Command, SolveArgs};
use exit::Exit;
use output::WriteError;
use std::process::ExitCode;

/// Runs the program on its arguments.
pub fn run() -> ExitCode {
    let arguments = Arguments::of_program();
    output::choose_colour(arguments.color);
    dispatch(arguments).unwrap_or_else(|error| report(&error)).into()
}

/// Reports an error that ends the program. A closed pipe is none.
fn report(error: &anyhow::Error) -> Exit {
    if let Some(exit) = error.downcast_ref().and_then(WriteError::quiet_exit) {
        return exit;
    }
    output::complain(&text::described(error));
    Exit::Error
}

fn dispatch(Arguments { command, bare, .. }: Arguments) -> anyhow::Result<Exit> {
    anyhow::ensure!(
        command.is_none() || bare == SolveArgs::default(),
        "put inputs and options after the command, as in: ninefold solve --format line FILE"
    );
    match command {
        None => commands::bare::run(&bare),
        Some(Command::Menu) => menu::run(),
        Some(Command::Solve(arguments)) => commands::solve::run(&arguments),
        Some(Command::Sweep(arguments)) => commands::solve::run_sweep(&arguments),
        Some(Command::Count(arguments)) => commands::count::run(&arguments),
        Some(Command::Watch(arguments)) => commands::watch::run(&arguments),
        Some(Command::Hint(arguments)) => commands::hint::run(&arguments),
        Some(Command::Play(arguments)) => commands::play::run(&arguments),
        Some(Command::Explain(arguments)) => commands::explain::run(&arguments),
        Some(Command::Rate(arguments)) => commands::rate::run(&arguments),
        Some(Command::Generate(arguments)) => commands::generate::run(&arguments),
        Some(Command::Analyse(arguments)) => commands::analyse::run(&arguments),
        Some(Command::Sheet(arguments)) => commands::sheet::run(&arguments),
        Some(Command::Annotate(arguments)) => commands::annotate::run(&arguments),
        Some(Command::Canon(arguments)) => commands::canon::run(&arguments),
        Some(Command::Dedupe(arguments)) => commands::dedupe::run(&arguments),
        Some(Command::Shuffle(arguments)) => commands::shuffle::run(&arguments),
        Some(Command::Completions { shell }) => commands::manual::completions(shell),
        Some(Command::Man { command }) => commands::manual::man_page(command.as_deref()),
    }
}
