//! `ninefold` with no command: the menu, or what its input calls for.

use super::solve::{View, solve, solve_paths};
use crate::cli::args::{Arguments, SolveArgs};
use crate::cli::exit::Exit;
use crate::cli::input::Source;
use crate::cli::menu::{self, Item};
use clap::CommandFactory;
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::{self, BufRead, BufReader, Cursor, IsTerminal, Read};
use std::path::Path;

pub fn run(arguments: &SolveArgs) -> anyhow::Result<Exit> {
    if let Some((word, command)) = arguments.inputs.inputs.first().and_then(|input| mistyped_command(input)) {
        anyhow::bail!("{word:?} is neither a file nor a command; did you mean `ninefold {command}`?");
    }
    if *arguments != SolveArgs::default() {
        return Ok(solve_paths(&arguments.inputs.inputs, &arguments.options)?.exit());
    }
    if io::stdin().is_terminal() {
        return menu::run();
    }
    let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(io::stdin());
    let (mut rest, mut head) = (BufReader::new(text), Vec::new());
    let is_menu = starts_with_menu_key(&mut rest, &mut head)?;
    let stream = Cursor::new(head).chain(rest);
    if is_menu {
        menu::run_script(stream)
    } else {
        Ok(solve(vec![Source::stdin(stream)], &arguments.options, View::Boxes)?.exit())
    }
}

/// The word that `input` is, and the command that is like it, if there is no such file.
fn mistyped_command(input: &Path) -> Option<(&str, String)> {
    let word = input.to_str().filter(|word| word.chars().all(char::is_alphabetic) && !input.exists())?;
    let program = Arguments::command();
    let names = program.get_subcommands().map(clap::Command::get_name).chain(["help"]);
    let distances = names.map(|name| (strsim::damerau_levenshtein(&word.to_lowercase(), name), name));
    let (_, name) = distances.min().filter(|&(distance, name)| distance * 2 <= name.len())?;
    Some((word, name.into()))
}

/// Whether the first line is a menu key, and not a number above grids. What has to be read
/// to tell is left in `head`.
fn starts_with_menu_key(input: &mut impl BufRead, head: &mut Vec<u8>) -> io::Result<bool> {
    let mut input = input.take(4096);
    let mut next_line = || -> io::Result<Option<String>> {
        let start = head.len();
        Ok((input.read_until(b'\n', head)? > 0)
            .then(|| String::from_utf8_lossy(&head[start..]).trim().to_owned()))
    };
    let item = match next_line()?.as_deref().and_then(Item::of_key) {
        None => return Ok(false),
        Some(Item::Quit) => return Ok(true),
        Some(item) => item,
    };
    let (mut has_title, mut has_grid) = (false, false);
    while let Some(line) = next_line()? {
        match Item::of_key(&line) {
            Some(Item::Quit) => return Ok(true),
            // These may also be the size of the grids below.
            Some(Item::Hint | Item::Play) => has_title = true,
            Some(_) if !has_grid => return Ok(true),
            Some(_) => {}
            None if line.is_empty() => {}
            // Item 2 takes a grid, so only a title that no `q` follows tells its number from a count.
            None if menu::starts_grid(&line) && (item != Item::Type || !has_title) => {
                return Ok(item == Item::Type);
            }
            None if menu::starts_grid(&line) => has_grid = true,
            None if menu::is_answer(item, &line) => return Ok(true),
            None => has_title = true,
        }
    }
    Ok(!has_grid)
}
