//! Draws a plain search as it goes, at a pace that keys control.

use super::{Counters, MOST_PLACEMENTS};
use crate::cli::draw;
use crate::cli::output::{Ink, print};
use crate::cli::terminal::{self, FullScreen};
use crate::cli::text::number;
use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use ninefold::backtrack::{Ending, Move, search};
use ninefold::{Cell, Grid, Shape, Symbols};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

/// Steps a second. The default puzzle's 8,365 steps take 20 seconds.
const USUAL_SPEED: f64 = 420.0;
const SLOWEST: f64 = 0.5;
const FASTEST: f64 = 1e8;
/// A search of more placements than this doubles its speed every second, until a key sets it.
const LONG_SEARCH: u64 = 6_000;
const FRAME: Duration = Duration::from_millis(33);

pub fn play(puzzle: &Grid, speed: Option<f64>) -> anyhow::Result<()> {
    let mut trial = Counters::default();
    let is_long = search(puzzle, |step| trial.count(step, LONG_SEARCH)) == Ending::Stopped;
    let _screen = FullScreen::enter()?;
    let mut show = Show {
        puzzle,
        grid: *puzzle,
        counters: Counters::default(),
        speed: speed.unwrap_or(USUAL_SPEED).clamp(SLOWEST, FASTEST),
        speeds_up: is_long && speed.is_none(),
        is_paused: false,
        credit: 0.0,
        last_frame: Instant::now(),
        drawn: String::new(),
    };
    let mut outcome = Ok(());
    search(puzzle, |step| {
        show.apply(step)?;
        if show.credit >= 1.0 {
            return ControlFlow::Continue(());
        }
        show.wait_for_turn(step).unwrap_or_else(|error| {
            outcome = Err(error);
            ControlFlow::Break(())
        })
    });
    outcome
}

struct Show<'a> {
    puzzle: &'a Grid,
    grid: Grid,
    counters: Counters,
    speed: f64,
    speeds_up: bool,
    is_paused: bool,
    /// The steps that may be taken before the next frame.
    credit: f64,
    last_frame: Instant,
    drawn: String,
}

impl Show<'_> {
    fn apply(&mut self, step: Move) -> ControlFlow<()> {
        match step {
            Move::Place(cell, digit) => self.grid.set(cell, Some(digit)),
            Move::Undo(cell, _) => self.grid.set(cell, None),
        }
        self.credit = (self.credit - 1.0).max(0.0);
        self.counters.count(step, MOST_PLACEMENTS)
    }

    /// Draws frames and reads keys until the next step is due. Breaks to skip to the end.
    fn wait_for_turn(&mut self, step: Move) -> anyhow::Result<ControlFlow<()>> {
        while self.credit < 1.0 {
            self.draw(step)?;
            if event::poll(FRAME.saturating_sub(self.last_frame.elapsed()))?
                && self.obey(&event::read()?).is_break()
            {
                return Ok(ControlFlow::Break(()));
            }
            let elapsed = std::mem::replace(&mut self.last_frame, Instant::now())
                .elapsed()
                .min(FRAME * 2)
                .as_secs_f64();
            if !self.is_paused {
                self.credit += self.speed * elapsed;
                self.speed = (self.speed * if self.speeds_up { elapsed.exp2() } else { 1.0 }).min(FASTEST);
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn obey(&mut self, event: &Event) -> ControlFlow<()> {
        let key = match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => key,
            _ => {
                // A resized window may have lost what it showed.
                self.drawn.clear();
                return ControlFlow::Continue(());
            }
        };
        match key.code {
            KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => terminal::interrupt(),
            KeyCode::Char('q' | 'Q') | KeyCode::Esc => return ControlFlow::Break(()),
            KeyCode::Char(' ') => self.is_paused ^= true,
            KeyCode::Char('n' | 'N') => (self.is_paused, self.credit) = (true, 1.0),
            KeyCode::Char('+' | '=') => {
                (self.speed, self.speeds_up) = ((self.speed * 2.0).min(FASTEST), false)
            }
            KeyCode::Char('-' | '_') => {
                (self.speed, self.speeds_up) = ((self.speed / 2.0).max(SLOWEST), false)
            }
            _ => {}
        }
        ControlFlow::Continue(())
    }

    /// Writes over the last frame without clearing it first, which would flicker.
    fn draw(&mut self, step: Move) -> anyhow::Result<()> {
        let (columns, rows) = crossterm::terminal::size()
            .ok()
            .filter(|&(columns, rows)| columns > 0 && rows > 0)
            .unwrap_or((80, 24));
        let picture = self.picture(step);
        let lines = picture
            .lines()
            .take(rows.into())
            .map(|line| console::truncate_str(line, usize::from(columns) - 1, ""));
        let frame = format!("\x1b[H{}\x1b[J", lines.collect::<Vec<_>>().join("\x1b[K\r\n"));
        if frame != self.drawn {
            print(&frame)?;
            self.drawn = frame;
        }
        Ok(())
    }

    fn picture(&self, step: Move) -> String {
        let Counters { placements, backtracks } = self.counters;
        let mut text = format!(
            "placements {}  backtracks {}  depth {}\n",
            number(placements),
            number(backtracks),
            placements - backtracks
        );
        draw::frame(&mut text, Shape::CLASSIC, 3, "", |out, index| {
            let spell = |value: u8| Symbols::FromOne.spell(value);
            let is_here = |cell: Cell| cell.index() == index;
            match (step, self.puzzle.values()[index], self.grid.values()[index]) {
                (Move::Place(cell, digit), ..) if is_here(cell) => {
                    Ink::Good.write(out, &format!("[{digit}]"))
                }
                (Move::Undo(cell, digit), ..) if is_here(cell) => Ink::Bad.write(out, &format!("x{digit}x")),
                (_, 0, 0) => Ink::Faint.write(out, " . "),
                (_, 0, trial) => Ink::Found.write(out, &format!(" {}?", spell(trial))),
                (_, given, _) => Ink::Strong.write(out, &format!(" {} ", spell(given))),
            }
        });
        let pace = match self.speed {
            _ if self.is_paused => "paused".into(),
            ..1.0 => format!("{:.1} steps/s", self.speed),
            _ => format!("{} steps/s", number(self.speed as u64)),
        };
        let action = match step {
            Move::Place(cell, digit) => format!("try {digit} at {cell}"),
            Move::Undo(cell, digit) => format!("dead end: undo {digit} at {cell}"),
        };
        let key = [
            (Ink::Strong, "5", "given"),
            (Ink::Found, "5?", "trial"),
            (Ink::Good, "[5]", "current"),
            (Ink::Bad, "x5x", "undone"),
        ];
        let key = key.map(|(ink, sample, meaning)| format!("{} {meaning}", ink.paint(sample))).join("  ");
        format!(
            "{text}{action:26}{pace}\n{key}\n{}",
            Ink::Faint.paint("space pause  n step  + faster  - slower  q skip to the end")
        )
    }
}
