//! `ninefold play`.

mod game;
mod save;
mod table;
mod view;

use crate::cli::args::{PlayArgs, Reveal};
use crate::cli::commands::generate::random_seed;
use crate::cli::exit::Exit;
use crate::cli::input::board_of;
use crate::cli::keys::answer_to;
use crate::cli::output::{complain, is_dumb_terminal, remark};
use crate::cli::screen::{Action, Screen, Spot};
use crate::cli::terminal;
use crate::cli::text::{capitalised, counted, described, reason};
use crate::cli::trouble::{HOW_TO_CHECK, Trouble};
use anyhow::{Context, bail, ensure};
use console::Key;
use crossterm::event::KeyCode;
use game::Game;
use ninefold::{Board, Generator, Level, Limit, Outcome, Shape};
use ratatui::layout::Rect;
use save::Slot;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::time::{Duration, Instant};
use table::Table;
use view::clock;

/// How often the screen is drawn while nothing happens.
const FRAME: Duration = Duration::from_millis(200);
/// A longer frame means that the program or the computer was asleep, which is no playing time.
const LONGEST_FRAME: Duration = Duration::from_secs(2);
/// How often the clock is saved while no move is made.
const CLOCK_SAVES: Duration = Duration::from_secs(10);

pub fn run(arguments: &PlayArgs) -> anyhow::Result<Exit> {
    let shape = arguments.shape.shape()?;
    let piped = (!io::stdin().is_terminal()).then_some(Path::new("-"));
    let wanted = match (&arguments.input, piped) {
        (None, _) if arguments.difficulty.is_some() || (shape.is_some() && piped.is_none()) => {
            Some(new_puzzle(shape.unwrap_or(Shape::CLASSIC), arguments.difficulty)?)
        }
        (input, piped) => {
            let options = arguments.fields.read_options().with_shape(shape);
            input.as_deref().or(piped).map(|input| board_of(input, options)).transpose()?
        }
    };
    let wanted = match (&arguments.from, wanted) {
        (None, wanted) => wanted,
        (Some(original), Some(position)) => Some(
            position.played_from(&board_of(original, arguments.fields.read_options().with_shape(shape))?)?,
        ),
        (Some(_), None) => bail!("name the half-solved grid too, as in: ninefold play GRID --from ORIGINAL"),
    };
    play(wanted).map(|_| Exit::Success)
}

fn new_puzzle(shape: Shape, level: Option<Level>) -> anyhow::Result<Board> {
    ensure!(shape.size() <= 9, "play is for classic puzzles up to 9×9");
    let level = level.unwrap_or(Level::Easy);
    Generator::new(random_seed()).with_level(level).boards(shape, 0..1)?.pop().context("no puzzle was made")
}

/// Plays `wanted`, or else the saved game or a new one. Returns the position that the player has
/// left, unless they went back before playing.
pub fn play(wanted: Option<Board>) -> anyhow::Result<Option<Board>> {
    wanted.as_ref().map(check_is_playable).transpose()?;
    ensure!(
        io::stderr().is_terminal() && !is_dumb_terminal(),
        "play needs a terminal that can move its cursor"
    );
    terminal::guard()?;
    let (slot, saved) = match open_saved() {
        Ok((slot, saved)) => (Some(slot), saved),
        Err(error) => {
            complain(&described(&error));
            ensure!(
                ask("p plays without saving; any other key goes back")? == Some('p'),
                "nothing was played"
            );
            (None, None)
        }
    };
    let (game, time) = match (saved, wanted) {
        (Some((game, time)), Some(wanted)) if wanted != game.board.givens() && wanted != game.position() => {
            let blanks = game.board.shape().area() - game.board.clues();
            remark(&format!(
                "An unfinished game is saved: {} to fill, after {}.",
                counted(blanks as u64, "cell"),
                clock(time)
            ));
            match ask("r resumes it; d discards it for the new puzzle; any other key goes back")? {
                Some('r') => (game, time),
                Some('d') => (Game::new(wanted), Duration::ZERO),
                _ => return Ok(None),
            }
        }
        (Some(saved), _) => saved,
        (None, Some(wanted)) => (Game::new(wanted), Duration::ZERO),
        (None, None) => (Game::new(new_puzzle(Shape::CLASSIC, None)?), Duration::ZERO),
    };
    let mut table = Table::new(game, time);
    while run_screen(&mut table, slot.as_ref())? == Leaving::ForNewGame {
        let givens = table.game.board.givens();
        table = Table::new(Game::new(new_puzzle(givens.shape(), givens.level().ok())?), Duration::ZERO);
    }
    if let Some(slot) = &slot {
        slot.store(&table.game, table.time)
            .with_context(|| format!("cannot save {}", slot.path.display()))?;
    }
    if table.game.is_won() {
        remark(&format!("Solved in {}.", clock(table.time)));
    } else if slot.is_some() {
        remark("The game is saved; `ninefold play` goes on with it.");
    }
    Ok(Some(table.game.position()))
}

fn check_is_playable(board: &Board) -> anyhow::Result<()> {
    ensure!(!board.is_variant() && board.shape().size() <= 9, "play is for classic puzzles up to 9×9");
    match board.givens().solve(Limit::none())?.outcome {
        Outcome::Unique(_) => Ok(()),
        Outcome::Multiple(_) => bail!("the givens of this puzzle have more than one solution"),
        Outcome::Unsolvable => {
            let trouble = Trouble::of(board).map(|trouble| trouble.describe(board, Reveal::Technique));
            bail!(
                "the givens of this puzzle have no solution. {} {HOW_TO_CHECK}",
                trouble.unwrap_or_default()
            )
        }
    }
}

fn open_saved() -> anyhow::Result<(Slot, Option<(Game, Duration)>)> {
    let slot = Slot::open()?;
    let kept = || format!("{} is kept, and no game is saved until it is moved away", slot.path.display());
    let saved = slot.load().with_context(kept)?;
    Ok((slot, saved))
}

fn ask(choices: &str) -> io::Result<Option<char>> {
    Ok(if let Some(Key::Char(key)) = answer_to(choices)? { Some(key) } else { None })
}

#[derive(PartialEq)]
enum Leaving {
    ForGood,
    ForNewGame,
}

/// Plays until the player leaves, and saves every move.
fn run_screen(table: &mut Table, slot: Option<&Slot>) -> io::Result<Leaving> {
    let givens = table.game.board.givens();
    let level = givens.level().ok().filter(|_| givens.shape() == Shape::CLASSIC);
    let title = level.map_or_else(|| givens.shape().to_string(), |level| capitalised(&level.to_string()));
    let mut screen = Screen::enter()?.with_mouse()?;
    let mut warning = slot.is_none().then(|| "This game is not being saved.  ? keys  q leave".to_owned());
    let mut saved: Option<(Game, Duration)> = None;
    loop {
        let is_saved = saved
            .as_ref()
            .is_some_and(|(game, time)| *game == table.game && table.time < *time + CLOCK_SAVES);
        if let Some(slot) = slot.filter(|_| !is_saved) {
            warning = slot
                .store(&table.game, table.time)
                .err()
                .map(|error| format!("Not saved: {}", reason(&error)));
            saved = Some((table.game.clone(), table.time));
        }
        let (start, mut area) = (Instant::now(), Rect::ZERO);
        screen.draw(|frame| {
            area = frame.area();
            frame.render_widget(&table.view(area, &title, warning.as_deref()), area);
        })?;
        let action = screen.action(FRAME)?;
        if !table.game.is_won() && start.elapsed() < LONGEST_FRAME {
            table.time += start.elapsed();
        }
        match action {
            Some(Action::Quit) => return Ok(Leaving::ForGood),
            Some(Action::Key(KeyCode::Char('n' | 'N'))) if table.game.is_won() => {
                return Ok(Leaving::ForNewGame);
            }
            Some(Action::Back) => table.press(KeyCode::Esc),
            Some(Action::Key(key)) => table.press(key),
            Some(Action::Click(at)) => match table.view(area, &title, warning.as_deref()).spot(area, at) {
                Some(Spot::Cell(index)) => table.cursor = givens.shape().cell(index),
                Some(Spot::Footer(at)) => table.press(table.button_at(at).unwrap_or(KeyCode::Null)),
                None => {}
            },
            Some(Action::Paste(_)) | None => {}
        }
    }
}
