//! How a game looks.

use super::game::Notes;
use super::table::{Panel, Table};
use crate::cli::args::Reveal;
use crate::cli::draw::{CellText, inked};
use crate::cli::output::Ink;
use crate::cli::picture::{self, Role};
use crate::cli::report::step;
use crate::cli::screen::{CellView, GridView, has_colour, span};
use crossterm::event::KeyCode;
use ninefold::{Cell, Digit, DigitSet};
use ratatui::layout::{Position, Rect};
use ratatui::text::Line;
use std::time::Duration;

const KEYS: &str = "\
arrows, h j k l, click  move           u, r  undo, redo    m  more text
1 to 9  write;  0, Space, Del  erase   c     check for mistakes
n  write notes instead, or digits      t     hint; again for more; Enter does it
a  fill in all notes, kept up to date  q     leave; the game is saved
[5] cursor  ¹²³ notes  +5 yours  5= same digit  5! clash  5x wrong
Notes are candidates. Cells see each other if they share a row, column or box.";

/// Notes are small, so that one is not taken for an entry.
const NOTES: [char; 9] = ['¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
/// The width of a button in the footer's first line.
const BUTTON: usize = 4;
/// The lines of the screen that are not the panel's text, besides the grid's rows and rules.
const OTHER_LINES: usize = 4;

/// `4:07`, or `1:04:07`.
pub fn clock(time: Duration) -> String {
    let (minutes, seconds) = (time.as_secs() / 60, time.as_secs() % 60);
    if minutes < 60 {
        format!("{minutes}:{seconds:02}")
    } else {
        format!("{}:{:02}:{seconds:02}", minutes / 60, minutes % 60)
    }
}

impl Table {
    /// `title` names the puzzle, and `warning` says why it is not being saved.
    pub fn view(&self, area: Rect, title: &str, warning: Option<&str>) -> GridView {
        let shape = self.game.board.shape();
        let clashes = self.game.board.clashes();
        let clashing: Vec<Cell> = clashes.iter().flat_map(|clash| [clash.first, clash.second]).collect();
        let mode =
            if self.writes_notes { span(Ink::Doubtful, "writing notes") } else { "writing digits".into() };
        let notes: String = self.game.notes(self.cursor).iter().map(|digit| format!(" {digit}")).collect();
        let place = format!("  {}{}{notes}", self.cursor, if notes.is_empty() { "" } else { ":" });
        let heading =
            [span(Ink::Strong, title), format!("  {}  ", clock(self.time)).into(), mode, place.into()];
        let room =
            usize::from(area.height).saturating_sub(shape.size() + shape.box_width() + 1 + OTHER_LINES);
        let mut footer = vec![self.buttons()];
        footer.extend(self.panel_lines(area.width.into(), room.max(2)));
        footer.push(
            warning.map_or_else(|| span(Ink::Faint, self.next_keys()), |text| span(Ink::Bad, text)).into(),
        );
        GridView {
            heading: Line::from_iter(heading),
            shape,
            has_column_labels: true,
            cells: shape.cells().map(|cell| self.cell_view(cell, clashing.contains(&cell))).collect(),
            row_notes: (1..=shape.size()).map(|row| span(Ink::Faint, format!(" r{row}")).into()).collect(),
            focus: shape.index(self.cursor),
            footer: footer.into(),
        }
    }

    /// The keys that the footer's first line has buttons for.
    fn button_keys(&self) -> impl Iterator<Item = char> {
        ('1'..='9').take(self.game.board.shape().size()).chain(['x', 'n', 'u', 't'])
    }

    /// The key that a click at this place in the footer stands for.
    pub fn button_at(&self, at: Position) -> Option<KeyCode> {
        self.button_keys().nth(usize::from(at.x) / BUTTON).filter(|_| at.y == 0).map(KeyCode::Char)
    }

    /// A digit that has all its places is faint.
    fn buttons(&self) -> Line<'static> {
        let board = &self.game.board;
        let button = |key: char| {
            let count =
                board.values().iter().filter(|&&value| key.to_digit(10) == Some(value.into())).count();
            span(if count < board.shape().size() { Ink::Plain } else { Ink::Faint }, format!("({key}) "))
        };
        self.button_keys().map(button).collect()
    }

    fn next_keys(&self) -> &'static str {
        match self.panel {
            _ if self.game.is_won() => "n new puzzle of the same level  q leave",
            Panel::Hint(ref hint, Reveal::Step)
                if hint.step.placed.is_none() && self.game.notes != Notes::Filled =>
            {
                "Enter fill in all notes and do it  Esc close  * reason  notes after - go"
            }
            Panel::Hint(_, Reveal::Step) => {
                "Enter do it  Esc close  * reason  x ruled out  notes after - go  >5< place"
            }
            Panel::Trouble(_, Reveal::Technique | Reveal::Step) => "Enter take it back  Esc close",
            Panel::Hint(..) | Panel::Trouble(..) => "t tell me more  Esc close",
            _ => "x erase  n notes  a all notes  u undo  c check  t hint  ? keys  q leave",
        }
    }

    /// The panel's text, as much as fits in `room` lines of `width`.
    fn panel_lines(&self, width: usize, room: usize) -> Vec<Line<'static>> {
        let (ink, text) = match &self.panel {
            Panel::Remark(_) if self.game.is_won() => (Ink::Good, format!("Solved in {}.", clock(self.time))),
            Panel::Remark(text) => (Ink::Plain, text.clone()),
            Panel::Keys => (Ink::Plain, KEYS.into()),
            Panel::Hint(hint, Reveal::Step) => {
                let links = step::links(&hint.step)
                    .into_iter()
                    .map(|(indent, link)| format!("\n{:indent$}{link}", ""));
                (
                    Ink::Plain,
                    format!("{}. {}{}", step::heading(&hint.step), hint.step, links.collect::<String>()),
                )
            }
            Panel::Hint(hint, reveal) => (Ink::Plain, step::pointer(&hint.step, *reveal)),
            Panel::Trouble(trouble, reveal) => (Ink::Bad, trouble.describe(&self.game.board, *reveal)),
        };
        let lines = textwrap::wrap(&text, width);
        let pages: Vec<_> = lines.chunks(if lines.len() > room { room - 1 } else { room }).collect();
        let page = self.panel_page % pages.len();
        let more = (pages.len() > 1)
            .then(|| span(Ink::Doubtful, format!("page {} of {}; m turns it", page + 1, pages.len())));
        pages[page].iter().map(|line| span(ink, line.to_string())).chain(more).map(Line::from).collect()
    }

    fn cell_view(&self, cell: Cell, clashes: bool) -> CellView {
        let board = &self.game.board;
        let chosen = board.get(self.cursor);
        let is_alike = chosen.is_some() && board.get(cell) == chosen && cell != self.cursor;
        let mut view = match board.get(cell) {
            Some(digit) if board.is_given(cell) => CellView::unmarked(digit, Ink::Strong),
            Some(digit) => CellView::new(digit, Ink::Found, [if has_colour() { ' ' } else { '+' }, ' ']),
            None => {
                let ink_of = |digit: Digit| if Some(digit) == chosen { Ink::Alike } else { Ink::Plain };
                CellView { text: notes_text(self.game.notes(cell), ink_of), marks: [(Ink::Plain, ' '); 2] }
            }
        };
        match &self.panel {
            Panel::Hint(hint, Reveal::Step) => show_hint(&mut view, hint, cell),
            Panel::Hint(hint, _) if board.shape().houses_of(cell).contains(&hint.step.house()) => {
                flag(&mut view, Ink::Doubtful, '*')
            }
            Panel::Trouble(trouble, reveal) if *reveal > Reveal::Where && trouble.cells().contains(&cell) => {
                flag(&mut view, Ink::Bad, 'x')
            }
            _ if clashes => flag(&mut view, Ink::Bad, '!'),
            Panel::Hint(..) => {}
            _ if is_alike => flag(&mut view, Ink::Alike, if has_colour() { ' ' } else { '=' }),
            _ => {}
        }
        if cell == self.cursor {
            let [_, right] = view.marks;
            view.marks = [(Ink::Good, '['), if right.1 == ' ' { (Ink::Good, ']') } else { right }];
        }
        view
    }
}

/// Gives a cell an ink, and the mark that stands for it.
fn flag(view: &mut CellView, ink: Ink, mark: char) {
    view.text.iter_mut().for_each(|(own, _)| *own = ink);
    view.marks[1] = (if mark == ' ' { Ink::Plain } else { ink }, mark);
}

fn notes_text(digits: DigitSet, ink_of: impl Fn(Digit) -> Ink) -> CellText {
    if digits.is_empty() {
        return inked(Ink::Faint, ".");
    }
    digits.iter().map(|digit| (ink_of(digit), NOTES[usize::from(digit.get()) - 1])).collect()
}

/// A step that needs candidates shows them all, whatever notes the player has.
fn show_hint(view: &mut CellView, hint: &ninefold::Hint, cell: Cell) {
    let (role, removed) = (picture::roles(hint)(cell), picture::removed_from(hint, cell));
    match (role, hint.step.placed) {
        (Role::Placed, Some(placed)) => return *view = CellView::new(placed.digit, Ink::Good, ['>', '<']),
        (Role::Blocked, _) => return *view = CellView::unmarked('x', Ink::Bad),
        (Role::Used, _) => flag(view, Ink::Doubtful, '*'),
        _ => {}
    }
    if hint.blockers.is_none() && hint.board.get(cell).is_none() {
        let usual = if role == Role::Used { Ink::Doubtful } else { Ink::Plain };
        view.text = notes_text(hint.board.candidates(cell) - removed, |_| usual);
    }
    if !removed.is_empty() {
        view.text.push((Ink::Bad, '-'));
        view.text.extend(notes_text(removed, |_| Ink::Bad));
    }
}
