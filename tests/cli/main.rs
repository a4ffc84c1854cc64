//! The binary, as users run it.

mod commands;
mod data;
mod formats;
mod hint;
mod making;
mod menu;
mod readme;
mod sheet;
mod solve;
mod sweep;
#[cfg(unix)]
mod terminal;
mod variants;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

const BINARY: &str = env!("CARGO_BIN_EXE_ninefold");
const CLASSIC: &str = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const ANSWER: &str = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
/// The first row of `ANSWER`, as it is drawn.
const DRAWN_ROW: &str = "│ 5 3 4 │ 6 7 8 │ 9 1 2 │";
const TWO_SOLUTIONS: &str =
    "349618572782359...651742389273895...195476238864231957527164893918523764436987125";
const CLASHING: &str = "11...............................................................................";

struct Run {
    code: i32,
    out: String,
    err: String,
}

fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(BINARY);
    command
        .args(arguments)
        .env_remove("NO_COLOR")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

fn finish(command: &mut Command, input: &str) -> Run {
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.to_owned());
    std::thread::spawn(move || stdin.write_all(input.as_bytes()));
    let output = child.wait_with_output().unwrap();
    Run {
        code: output.status.code().unwrap(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

fn run(arguments: &[&str], input: &str) -> Run {
    finish(&mut command(arguments), input)
}

fn run_in(folder: &Path, arguments: &[&str]) -> Run {
    finish(command(arguments).current_dir(folder), "")
}

/// Nine rows of nine, with spaces between the cells and 0 for a blank.
fn spaced(puzzle: &str) -> String {
    puzzle
        .replace('.', "0")
        .char_indices()
        .map(|(index, cell)| format!("{cell}{}", if index % 9 == 8 { '\n' } else { ' ' }))
        .collect()
}

fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    folder
}

fn json_lines(text: &str) -> Vec<serde_json::Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        rest = rest
            .split_once(part)
            .unwrap_or_else(|| panic!("{part:?} is missing or out of order in:\n{text}"))
            .1;
    }
}

/// `text` with `TIME` for each time and the spaces before it.
fn without_times(text: &str) -> String {
    let mut plain = text.to_owned();
    for unit in [" ns", " µs", " ms"] {
        let parts = plain.split_inclusive(unit).map(|part| match part.strip_suffix(unit) {
            Some(start) if start.ends_with(char::is_numeric) => {
                start
                    .trim_end_matches(|character: char| character.is_numeric() || character == '.')
                    .trim_end()
                    .to_owned()
                    + " TIME"
            }
            _ => part.to_owned(),
        });
        plain = parts.collect();
    }
    plain
}
