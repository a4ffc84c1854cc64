//! A game as it is played: the cursor, the clock, undo, and what each key does.

use super::game::{Game, Notes};
use crate::cli::args::Reveal;
use crate::cli::trouble::Trouble;
use crossterm::event::KeyCode;
use ninefold::{Cell, Digit, Hint};
use std::time::Duration;

/// What is shown below the grid.
pub enum Panel {
    Remark(String),
    Keys,
    Hint(Box<Hint>, Reveal),
    Trouble(Trouble, Reveal),
}

pub struct Table {
    pub game: Game,
    pub time: Duration,
    pub cursor: Cell,
    pub writes_notes: bool,
    pub panel: Panel,
    /// How many pages of the panel's text have been turned.
    pub panel_page: usize,
    undone: Vec<Game>,
    earlier: Vec<Game>,
}

impl Table {
    pub fn new(game: Game, time: Duration) -> Self {
        let shape = game.board.shape();
        let cursor = shape.cells().find(|&cell| game.board.get(cell).is_none()).unwrap_or(shape.cell(0));
        let panel = Panel::Remark(String::new());
        Self {
            game,
            time,
            cursor,
            writes_notes: false,
            panel,
            panel_page: 0,
            undone: Vec::new(),
            earlier: Vec::new(),
        }
    }

    pub fn press(&mut self, key: KeyCode) {
        let key =
            if let KeyCode::Char(letter) = key { KeyCode::Char(letter.to_ascii_lowercase()) } else { key };
        let cursor = self.cursor;
        match key {
            KeyCode::Up | KeyCode::Char('k') => self.move_by(-1, 0),
            KeyCode::Down | KeyCode::Char('j') => self.move_by(1, 0),
            KeyCode::Left | KeyCode::Char('h') => self.move_by(0, -1),
            KeyCode::Right | KeyCode::Char('l') => self.move_by(0, 1),
            KeyCode::Char('?') if !matches!(self.panel, Panel::Keys) => self.show(Panel::Keys),
            KeyCode::Esc | KeyCode::Char('?') => self.say(""),
            KeyCode::PageDown | KeyCode::Char('m') => self.panel_page += 1,
            KeyCode::PageUp => self.panel_page = self.panel_page.saturating_sub(1),
            KeyCode::Char('u') => self.retrace(true),
            KeyCode::Char('r') => self.retrace(false),
            _ if self.game.is_won() => {}
            KeyCode::Char(symbol @ '1'..='9') => self.write(symbol as u8 - b'0'),
            KeyCode::Char('0' | '.' | ' ' | 'x') | KeyCode::Backspace | KeyCode::Delete => {
                self.change_cell(|game| game.erase(cursor))
            }
            KeyCode::Char('n') => self.writes_notes = !self.writes_notes,
            KeyCode::Char('a') => self.change(Game::toggle_filled_notes),
            KeyCode::Char('c') => self.check(),
            KeyCode::Char('t') => self.hint(),
            KeyCode::Enter => self.follow_hint(),
            _ => {}
        }
    }

    fn show(&mut self, panel: Panel) {
        self.panel = panel;
        self.panel_page = 0;
    }

    pub fn say(&mut self, remark: &str) {
        self.show(Panel::Remark(remark.into()));
    }

    /// Goes round at the edges.
    fn move_by(&mut self, down: isize, right: isize) {
        let shape = self.game.board.shape();
        let moved = |at: usize, by: isize| (at + shape.size()).saturating_add_signed(by) % shape.size();
        self.cursor =
            shape.cell(moved(self.cursor.row(), down) * shape.size() + moved(self.cursor.column(), right));
    }

    /// Makes a move that can be undone.
    fn change(&mut self, change: impl FnOnce(&mut Game)) {
        let before = self.game.clone();
        change(&mut self.game);
        if self.game != before {
            self.earlier.push(before);
            self.undone.clear();
            self.say("");
        }
    }

    fn change_cell(&mut self, change: impl FnOnce(&mut Game)) {
        if self.game.board.is_given(self.cursor) {
            return self.say(&format!("{} is a given.", self.cursor));
        }
        self.change(change);
    }

    fn write(&mut self, value: u8) {
        let (board, cell) = (&self.game.board, self.cursor);
        let Some(digit) = Digit::new(value).filter(|&digit| board.shape().digits().contains(digit)) else {
            return;
        };
        let blocker = board.rules().peers(cell).find(|&peer| board.get(peer) == Some(digit));
        match blocker {
            _ if !self.writes_notes => self.change_cell(|game| game.enter(cell, digit)),
            _ if board.get(cell).is_some() => self.say("Only a blank cell takes notes."),
            Some(blocker) if self.game.notes == Notes::Filled => {
                self.say(&format!("There is a {digit} at {blocker}."))
            }
            _ => self.change(|game| game.toggle_note(cell, digit)),
        }
    }

    /// Undoes or redoes a move, and goes to its cell.
    fn retrace(&mut self, is_undo: bool) {
        let (from, to) = if is_undo {
            (&mut self.earlier, &mut self.undone)
        } else {
            (&mut self.undone, &mut self.earlier)
        };
        let Some(game) = from.pop() else {
            return self.say(if is_undo { "Nothing to undo." } else { "Nothing to redo." });
        };
        let changed =
            game.board.shape().cells().find(|&cell| game.board.get(cell) != self.game.board.get(cell));
        self.cursor = changed.unwrap_or(self.cursor);
        to.push(std::mem::replace(&mut self.game, game));
        self.say("");
    }

    fn check(&mut self) {
        match Trouble::of(&self.game.position()) {
            Some(trouble @ Trouble::Mistakes(_)) => self.show(Panel::Trouble(trouble, Reveal::Technique)),
            _ => self.say("No mistakes so far."),
        }
    }

    /// Starts a hint, or takes it a stage further.
    fn hint(&mut self) {
        if let Panel::Hint(_, reveal) | Panel::Trouble(_, reveal) = &mut self.panel {
            *reveal = if *reveal == Reveal::Where { Reveal::Technique } else { Reveal::Step };
            return;
        }
        let position = self.game.position();
        if let Some(hint) = position.hints().ok().and_then(|hints| hints.into_iter().next()) {
            self.show(Panel::Hint(hint.into(), Reveal::Where));
        } else if let Some(trouble) = Trouble::of(&position) {
            self.show(Panel::Trouble(trouble, Reveal::Where));
        }
    }

    fn follow_hint(&mut self) {
        match &self.panel {
            Panel::Hint(hint, Reveal::Step) => {
                let hint = hint.clone();
                self.cursor = hint.step.placed.map_or(self.cursor, |placed| placed.cell);
                self.change(|game| game.follow(&hint));
            }
            Panel::Trouble(Trouble::Mistakes(mistakes), Reveal::Technique | Reveal::Step) => {
                let mistakes = mistakes.clone();
                self.change(|game| mistakes.into_iter().for_each(|mistake| game.mend(mistake)));
            }
            _ => {}
        }
    }
}
