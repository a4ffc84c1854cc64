//! Times the solver on puzzle files, beside any other solvers, or else every job on generated
//! puzzles. `docs/performance.md` has the method.
//!
//! ```text
//! cargo bench -- [FILE]... [--peer 'NAME=COMMAND {}']... [--level NAME] [--rounds N]
//! ```

mod jobs;
mod sets;

use anyhow::{Context, ensure};
use clap::Parser;
use ninefold::{Batch, Grid, Outcome, Solver};
use sets::Set;
use std::fs::File;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

#[derive(Parser)]
struct Arguments {
    /// Files of 9×9 puzzles [default: generated sets, and then the other jobs]
    files: Vec<PathBuf>,
    /// Another solver, as NAME=COMMAND with {} for the file. It prints a line with a solution for each
    /// puzzle. If it ends its standard error with a number, that is taken as its own µs a puzzle
    #[arg(long)]
    peer: Vec<String>,
    /// The instruction set for the library's columns, such as avx2 [default: the best]
    #[arg(long)]
    level: Option<String>,
    /// How often each column is timed, in turn with the others. The best time counts
    #[arg(long, default_value_t = 5)]
    rounds: usize,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

/// About how long the program runs on its file, so that its start does not count.
const PROCESS_TIME: Duration = Duration::from_secs(1);

fn main() -> anyhow::Result<()> {
    let arguments = Arguments::parse();
    let wanted = |name: &str| arguments.level.as_deref().is_none_or(|level| level == name);
    let (level, solver) =
        Solver::all().into_iter().find(|(name, _)| wanted(name)).context("this CPU has no such level")?;
    let peers: Option<Vec<(&str, &str)>> = arguments.peer.iter().map(|peer| peer.split_once('=')).collect();
    let peers = peers.context("a peer is NAME=COMMAND")?;
    let sets = if arguments.files.is_empty() {
        sets::generated()
    } else {
        arguments.files.iter().map(|file| Set::read(file)).collect::<anyhow::Result<_>>()?
    };

    println!("µs a puzzle on one thread, uniqueness proved, library at {level}\n");
    let names: String = peers.iter().map(|(name, _)| format!(" {name} |")).collect();
    println!("| Set | Guesses | Single | Batch | Process |{names}\n|---|{}", "--:|".repeat(4 + peers.len()));
    for set in sets {
        let cells: String = measure(&set, solver, &peers, arguments.rounds)?
            .iter()
            .map(|micros| format!(" {micros:.3} |"))
            .collect();
        let guesses: u64 = set.puzzles.iter().map(|puzzle| solver.solve(puzzle).guesses).sum();
        println!("| {} | {:.1} |{cells}", set.name, guesses as f64 / set.puzzles.len() as f64);
    }
    if arguments.files.is_empty() { jobs::print(solver, arguments.rounds) } else { Ok(()) }
}

/// The best time of each column.
fn measure(set: &Set, solver: Solver, peers: &[(&str, &str)], rounds: usize) -> anyhow::Result<Vec<f64>> {
    let folder = tempfile::tempdir()?;
    let [short_file, long_file, output] = ["short", "long", "output"].map(|name| folder.path().join(name));
    let (puzzles, start) = (&set.puzzles, Instant::now());
    let outcomes = Batch::new(solver).solve(puzzles).to_vec();
    let copies = PROCESS_TIME.div_duration_f64(start.elapsed()).ceil().min(200.0) as usize;
    for (puzzle, outcome) in puzzles.iter().zip(&outcomes) {
        let alone = solver.solve(puzzle).outcome;
        ensure!(
            alone == *outcome || matches!((alone, outcome), (Outcome::Multiple(_), Outcome::Multiple(_))),
            "the drivers differ on {puzzle}"
        );
        [alone, *outcome]
            .iter()
            .filter_map(Outcome::solution)
            .try_for_each(|solution| sets::validate(puzzle, solution))?;
    }
    let text: String = puzzles.iter().map(|puzzle| format!("{puzzle}\n")).collect();
    std::fs::write(&short_file, &text)?;
    std::fs::write(&long_file, text.repeat(copies))?;

    let mut batch = Batch::new(solver);
    let mut best = vec![f64::INFINITY; 3 + peers.len()];
    for _ in 0..rounds {
        let mut times = vec![
            micros_each(puzzles.len(), || {
                puzzles.iter().for_each(|puzzle| _ = black_box(solver.solve(puzzle)))
            }),
            micros_each(puzzles.len(), || _ = black_box(batch.solve(puzzles))),
        ];
        let mut ours = Command::new(env!("CARGO_BIN_EXE_ninefold"));
        ours.args(["solve", "--format", "line", "--threads", "1"]).arg(&long_file);
        times.push(run(&mut ours, &output, puzzles, &outcomes, copies)?);
        for (name, line) in peers {
            let mut peer = Command::new("sh");
            peer.arg("-c").arg(line.replace("{}", &short_file.to_string_lossy()));
            times.push(run(&mut peer, &output, puzzles, &outcomes, 1).with_context(|| name.to_string())?);
        }
        best.iter_mut().zip(times).for_each(|(best, time)| *best = best.min(time));
    }
    Ok(best)
}

fn micros_each(count: usize, work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e6 / count as f64
}

/// Times a program whose input has `copies` of `puzzles`, and checks its answers to the proper ones.
fn run(
    command: &mut Command,
    output: &Path,
    puzzles: &[Grid],
    outcomes: &[Outcome],
    copies: usize,
) -> anyhow::Result<f64> {
    // Writing over an old file has the file system wait for the disk when it is closed.
    let _ = std::fs::remove_file(output);
    command.stdout(File::create(output)?).stderr(Stdio::piped());
    let start = Instant::now();
    let remarks = command.output()?.stderr;
    let micros = start.elapsed().as_secs_f64() * 1e6 / (puzzles.len() * copies) as f64;

    let printed = std::fs::read_to_string(output)?;
    ensure!(printed.lines().count() == puzzles.len() * copies, "it did not print one line a puzzle");
    for (line, (puzzle, outcome)) in printed.lines().zip(puzzles.iter().zip(outcomes)) {
        ensure!(
            !matches!(outcome, Outcome::Unique(solution) if !line.contains(&solution.to_string())),
            "wrong answer to {puzzle}"
        );
    }
    Ok(String::from_utf8_lossy(&remarks).lines().last().and_then(|line| line.parse().ok()).unwrap_or(micros))
}
