//! `ninefold completions` and `ninefold man`.

use crate::cli::args::Arguments;
use crate::cli::exit::Exit;
use crate::cli::output::print;
use anyhow::Context;
use clap::CommandFactory;

pub fn completions(shell: clap_complete::Shell) -> anyhow::Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "ninefold", &mut script);
    print(script)?;
    Ok(Exit::Success)
}

pub fn man_page(name: Option<&str>) -> anyhow::Result<Exit> {
    let mut program = Arguments::command().disable_help_subcommand(true);
    program.build();
    let command = match name {
        Some(name) => {
            program.find_subcommand(name).with_context(|| format!("there is no command {name:?}"))?
        }
        None => &program,
    };
    let mut page = Vec::new();
    clap_mangen::Man::new(command.clone()).render(&mut page)?;
    print(page)?;
    Ok(Exit::Success)
}
