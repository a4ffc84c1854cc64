//! `ninefold` with no command: the menu, or what its input calls for.

use super::solve::{Layout, solve, solve_paths};
use crate::cli::args::SolveArgs;
use crate::cli::exit::Exit;
use crate::cli::input::Source;
use crate::cli::menu::{self, Item};
use std::io::{self, BufRead, BufReader, Cursor, IsTerminal, Read};

pub fn run(arguments: &SolveArgs) -> anyhow::Result<Exit> {
    if *arguments != SolveArgs::default() {
        return Ok(solve_paths(&arguments.inputs.inputs, arguments.options)?.exit());
    }
    if io::stdin().is_terminal() {
        return menu::run();
    }
    let (mut rest, mut head) = (BufReader::new(ninefold::decode(io::stdin())), Vec::new());
    let is_menu = starts_with_menu_key(&mut rest, &mut head)?;
    let stream = Cursor::new(head).chain(rest);
    if is_menu {
        menu::run_script(stream)
    } else {
        Ok(solve(vec![Source::stdin(stream)], arguments.options, Layout::Boxes)?.exit())
    }
}

/// Whether the first line is a menu key, and not the number of a grid below it. What has to be read
/// to tell is left in `head`.
fn starts_with_menu_key(input: &mut impl BufRead, head: &mut Vec<u8>) -> io::Result<bool> {
    let mut input = input.take(4096);
    let mut next_line = || -> io::Result<Option<String>> {
        let start = head.len();
        Ok((input.read_until(b'\n', head)? > 0)
            .then(|| String::from_utf8_lossy(&head[start..]).trim().to_owned()))
    };
    match next_line()?.as_deref().and_then(Item::of_key) {
        None => return Ok(false),
        Some(Item::Quit | Item::Type) => return Ok(true),
        Some(_) => {}
    }
    while let Some(line) = next_line()? {
        if !line.is_empty() {
            return Ok(!menu::starts_grid(&line));
        }
    }
    Ok(true)
}
