//! Draws a plain search as it goes, at a pace that keys control.

use super::timeline::{Scene, Timeline};
use super::{Counters, MOST_PLACEMENTS};
use crate::cli::args::WatchArgs;
use crate::cli::output::Ink;
use crate::cli::screen::{Action, CellView, GridView, Screen, span};
use crate::cli::text::number;
use crossterm::event::KeyCode;
use ninefold::backtrack::{Move, search};
use ninefold::{Cell, Grid, Shape};
use ratatui::text::{Line, Text};
use std::io;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

/// Speeds are in steps a second.
const FIRST_SPEED: f64 = 2.0;
const SLOWEST: f64 = 0.5;
const FASTEST: f64 = 1e8;
/// Up to this speed, rejected digits and dead ends are steps too.
const TEACHING_SPEED: f64 = 20.0;
/// Until a key or an option sets the speed, it doubles in this many seconds: slowly while it teaches.
const SLOW_DOUBLING: f64 = 4.0;
const FAST_DOUBLING: f64 = 1.5;
const FRAME: Duration = Duration::from_millis(33);

pub fn play(puzzle: &Grid, arguments: &WatchArgs) -> io::Result<()> {
    let mut screen = Screen::enter()?;
    let mut show = Show {
        puzzle,
        timeline: Timeline::new(puzzle),
        speed: arguments.speed.unwrap_or(FIRST_SPEED).clamp(SLOWEST, FASTEST),
        speeds_up: arguments.speed.is_none(),
        is_paused: arguments.paused,
        seeks_dead_end: false,
        steps_due: 0.0,
        last_frame: Instant::now(),
    };
    let mut outcome = Ok(());
    search(puzzle, |step| {
        show.timeline.push(step);
        show.catch_up(&mut screen).unwrap_or_else(|error| {
            outcome = Err(error);
            ControlFlow::Break(())
        })
    });
    outcome
}

struct Show<'a> {
    puzzle: &'a Grid,
    timeline: Timeline,
    speed: f64,
    speeds_up: bool,
    is_paused: bool,
    /// Whether it runs on, with nothing drawn, until it is at a dead end.
    seeks_dead_end: bool,
    /// The steps to take before the next frame.
    steps_due: f64,
    last_frame: Instant,
}

impl Show<'_> {
    /// Shows all moves that are known. Breaks to skip to the end.
    fn catch_up(&mut self, screen: &mut Screen) -> io::Result<ControlFlow<()>> {
        while !self.timeline.is_at_end() {
            if self.seeks_dead_end {
                self.timeline.forward(true);
                self.seeks_dead_end = !matches!(self.timeline.scene(), Scene::DeadEnd(_));
                continue;
            }
            if self.steps_due >= 1.0 {
                self.steps_due -= 1.0;
                self.timeline.forward(self.is_paused || self.speed <= TEACHING_SPEED);
                continue;
            }
            screen.draw(|frame| frame.render_widget(&self.view(), frame.area()))?;
            match screen.action(FRAME.saturating_sub(self.last_frame.elapsed()))? {
                Some(Action::Back | Action::Quit) => return Ok(ControlFlow::Break(())),
                Some(Action::Key(key)) => self.obey(key),
                _ => {}
            }
            self.let_time_pass();
        }
        let is_within_limit = self.timeline.counters.placements < MOST_PLACEMENTS;
        Ok(if is_within_limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    }

    fn let_time_pass(&mut self) {
        let seconds = self.last_frame.elapsed().min(FRAME * 2).as_secs_f64();
        self.last_frame = Instant::now();
        if self.is_paused {
            return;
        }
        self.steps_due += self.speed * seconds;
        if self.speeds_up {
            let doubling = if self.speed <= TEACHING_SPEED { SLOW_DOUBLING } else { FAST_DOUBLING };
            self.speed = (self.speed * (seconds / doubling).exp2()).min(FASTEST);
        }
    }

    fn obey(&mut self, key: KeyCode) {
        match key {
            KeyCode::Char(' ') => self.is_paused = !self.is_paused,
            KeyCode::Char('n' | 'N') | KeyCode::Right => {
                self.is_paused = true;
                self.steps_due = 1.0;
            }
            KeyCode::Char('d' | 'D') => {
                self.is_paused = true;
                self.seeks_dead_end = true;
            }
            KeyCode::Char('b' | 'B') | KeyCode::Left => {
                self.is_paused = true;
                self.timeline.back();
            }
            KeyCode::Char('+' | '=') | KeyCode::Up => self.scale_speed(2.0),
            KeyCode::Char('-' | '_') | KeyCode::Down => self.scale_speed(0.5),
            _ => {}
        }
    }

    fn scale_speed(&mut self, factor: f64) {
        self.speed = (self.speed * factor).clamp(SLOWEST, FASTEST);
        self.speeds_up = false;
    }

    fn view(&self) -> GridView {
        let (scene, grid) = (self.timeline.scene(), &self.timeline.grid);
        let cell_view = |here: Cell| match (scene, grid.get(here)) {
            (Scene::Moved(Move::Place(cell, digit)), _) if cell == here => {
                CellView::new(digit, Ink::Good, ['[', ']'])
            }
            (Scene::Moved(Move::Undo(cell, digit)) | Scene::Rejected { cell, digit, .. }, _)
                if cell == here =>
            {
                CellView::new(digit, Ink::Bad, ['x', 'x'])
            }
            (Scene::Rejected { by, digit, .. }, _) if by == here => {
                CellView::new(digit, Ink::Doubtful, ['>', '<'])
            }
            _ if self.dead_end() == Some(here) => CellView::new('!', Ink::Bad, ['[', ']']),
            (_, None) => CellView::unmarked('.', Ink::Faint),
            (_, Some(digit)) if self.puzzle.get(here).is_none() => {
                CellView::new(digit, Ink::Found, [' ', '?'])
            }
            (_, Some(digit)) => CellView::unmarked(digit, Ink::Strong),
        };
        let Counters { placements, backtracks } = self.timeline.counters;
        let pace = match self.speed {
            _ if self.is_paused => "paused".into(),
            ..1.0 => format!("{:.1} steps/s", self.speed),
            _ => format!("{} steps/s", number(self.speed as u64)),
        };
        let legend = [
            (Ink::Strong, "5", "given"),
            (Ink::Found, "5?", "on trial"),
            (Ink::Good, "[5]", "just tried"),
            (Ink::Bad, "x5x", "ruled out"),
            (Ink::Doubtful, ">5<", "why"),
            (Ink::Bad, "[!]", "dead end"),
        ];
        let legend = legend
            .into_iter()
            .flat_map(|(ink, sample, meaning)| [span(ink, sample), format!(" {meaning}  ").into()]);
        let keys = "Space pause  → step  ← back  d next dead end  + - speed  q skip to the end";
        GridView {
            heading: format!(
                "placements {}  backtracks {}  depth {}  {pace}",
                number(placements),
                number(backtracks),
                placements - backtracks
            )
            .into(),
            shape: Shape::CLASSIC,
            has_column_labels: false,
            cells: Cell::classic().map(cell_view).collect(),
            row_notes: Vec::new(),
            focus: 0,
            footer: Text::from(vec![
                self.caption().into(),
                Line::default(),
                legend.collect(),
                span(Ink::Faint, keys).into(),
            ]),
        }
    }

    /// The cell in which nothing fits, while the search backs away from it.
    fn dead_end(&self) -> Option<Cell> {
        match self.timeline.scene() {
            Scene::DeadEnd(cell) => Some(cell),
            Scene::Moved(Move::Undo(undone, _)) => {
                Cell::classic().find(|&cell| cell > undone && self.timeline.grid.get(cell).is_none())
            }
            _ => None,
        }
    }

    fn caption(&self) -> String {
        match self.timeline.scene() {
            Scene::Start => "Take the first empty cell, and try its digits from 1 up.".into(),
            Scene::Rejected { cell, digit, by, house } => {
                format!("{digit} does not fit in {cell}: {house} has one at {by}.")
            }
            Scene::DeadEnd(cell) => {
                format!("Dead end: no digit is left for {cell}, so an earlier one is wrong.")
            }
            Scene::Moved(Move::Place(cell, digit)) => format!("{digit} fits in {cell}: try it, and go on."),
            Scene::Moved(Move::Undo(cell, digit)) => {
                format!("Go back: take {digit} out of {cell}, and try the next digit there.")
            }
        }
    }
}
