//! Full screens: drawing on them, and the keys that mean the same on all.

mod grid;

pub use grid::{CellView, GridView, Spot};

use super::output::Ink;
use super::terminal;
use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::backend::CrosstermBackend;
use ratatui::layout::Position;
use ratatui::style::{Color, Style};
use ratatui::text::Span;
use ratatui::{Frame, Terminal};
use std::io::{self, BufWriter, Write};
use std::time::Duration;

/// Crossterm reads nothing if it may not wait at all.
const LEAST_WAIT: Duration = Duration::from_millis(1);

/// What the user did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Key(KeyCode),
    Paste(String),
    /// The left mouse button, on a screen that has asked for it.
    Click(Position),
    /// Esc.
    Back,
    /// Ctrl-D or `q`.
    Quit,
}

/// The alternate screen, until it is dropped.
pub struct Screen(Terminal<CrosstermBackend<BufWriter<Box<dyn Write>>>>);

impl Screen {
    pub fn enter() -> io::Result<Self> {
        let screen = Self(Terminal::new(CrosstermBackend::new(BufWriter::new(terminal::stream())))?);
        terminal::enter_full_screen()?;
        Ok(screen)
    }

    /// Reports clicks from now on, which keeps the user from selecting text.
    pub fn with_mouse(self) -> io::Result<Self> {
        terminal::capture_mouse().map(|()| self)
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut Frame<'_>)) -> io::Result<()> {
        if terminal::was_suspended() {
            let area = self.0.get_frame().area();
            self.0.resize(area)?;
        }
        // A signal must not leave the screen in the middle of a frame.
        let _streams = (io::stdout().lock(), io::stderr().lock());
        self.0.draw(draw).map(drop)
    }

    /// Waits up to `patience` for a key or a paste. Ctrl-C and Ctrl-Z do what they do in a shell.
    pub fn action(&mut self, patience: Duration) -> io::Result<Option<Action>> {
        if !event::poll(patience.max(LEAST_WAIT))? {
            return Ok(None);
        }
        let key = match event::read()? {
            Event::Paste(text) => return Ok(Some(Action::Paste(text))),
            Event::Key(key) if key.kind != KeyEventKind::Release => key,
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
                return Ok(Some(Action::Click(Position::new(mouse.column, mouse.row))));
            }
            _ => return Ok(None),
        };
        Ok(match (key.code, key.modifiers == KeyModifiers::CONTROL) {
            (KeyCode::Char('c'), true) => terminal::interrupt(),
            (KeyCode::Char('z'), true) => {
                terminal::suspend();
                None
            }
            (KeyCode::Esc, _) => Some(Action::Back),
            (KeyCode::Char('d'), true) | (KeyCode::Char('q' | 'Q'), false) => Some(Action::Quit),
            (KeyCode::Char('j'), true) => Some(Action::Key(KeyCode::Enter)),
            (KeyCode::Char('h'), true) => Some(Action::Key(KeyCode::Backspace)),
            (_, true) => None,
            (code, false) => Some(Action::Key(code)),
        })
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // Keys that are left over would act on the next screen.
        while event::poll(LEAST_WAIT).unwrap_or(false) && event::read().is_ok() {}
        terminal::leave_full_screen();
    }
}

pub fn has_colour() -> bool {
    console::colors_enabled() || console::colors_enabled_stderr()
}

/// `text` in `ink`, if colour is on.
pub fn span(ink: Ink, text: impl Into<String>) -> Span<'static> {
    let plain = Style::new();
    let style = match ink {
        _ if !has_colour() => plain,
        Ink::Plain => plain,
        Ink::Strong => plain.bold(),
        Ink::Faint => plain.dim(),
        Ink::Found => plain.fg(Color::Cyan),
        Ink::Good => plain.fg(Color::Green).bold(),
        Ink::Doubtful => plain.fg(Color::Yellow).bold(),
        Ink::Alike => plain.reversed(),
        Ink::Bad => plain.fg(Color::Red).bold(),
    };
    Span::styled(text.into(), style)
}
