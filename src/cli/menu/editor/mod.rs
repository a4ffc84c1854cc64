//! The screen on which a puzzle is typed, pasted and mended.

mod draft;

use crate::cli::args::{FieldArgs, Reveal};
use crate::cli::input::NamedPuzzle;
use crate::cli::output::Ink;
use crate::cli::screen::{Action, CellView, GridView, Screen, span};
use crate::cli::status::Status;
use crate::cli::terminal::PASTE_GAP_MS;
use crate::cli::text::{capitalised, counted};
use crate::cli::trouble::Trouble;
use crate::cli::verdict::Verdict;
use crossterm::event::KeyCode;
use draft::Draft;
use ninefold::{Board, Cause, Entry, Puzzle, Reader, Shape};
use ratatui::text::{Line, Text};
use std::io;
use std::time::Duration;

const KEYS: [&str; 2] = [
    "0 . -1 blank   Enter next row   arrows move   s done   Esc back",
    "Del clear   i insert a cell   r remove one   u undo   n new grid   z size",
];
/// How long to try a grid before leaving it to the solver with its own time limit.
const TRIAL_TIME: Duration = Duration::from_secs(1);
/// How often the screen is drawn while nothing happens, in case it has been resized or suspended.
const IDLE: Duration = Duration::from_millis(200);

/// The actions that come together. More text than a row is a paste that the terminal has not marked.
fn next_actions(screen: &mut Screen) -> io::Result<Vec<Action>> {
    let (mut actions, mut patience) = (Vec::new(), IDLE);
    while let Some(action) = screen.action(patience)? {
        actions.push(action);
        patience = Duration::from_millis(if actions.len() > 2 { PASTE_GAP_MS.into() } else { 0 });
    }
    let character = |action: &Action| match action {
        Action::Key(KeyCode::Char(character)) => Some(*character),
        Action::Key(KeyCode::Enter) => Some('\n'),
        Action::Key(KeyCode::Tab) => Some('\t'),
        Action::Quit => Some('q'),
        _ => None,
    };
    let text: Option<String> = actions.iter().map(character).collect();
    let paste = text.filter(|text| {
        text.trim().contains('\n')
            || text.len() > 60
            || (text.len() > 15 && text.trim().parse::<Board>().is_ok())
    });
    Ok(paste.map_or(actions, |text| vec![Action::Paste(text)]))
}

/// It lasts as long as the menu, so that a grid is kept until it has been solved.
pub struct Editor {
    draft: Draft,
    history: Vec<Draft>,
    /// Whether the draft is one from an earlier visit, and has not been touched since.
    is_kept: bool,
    /// Why the last key or the grid was not taken.
    problem: Option<String>,
    /// What to say about a character in the cursor's row that was passed over.
    stray: Option<String>,
    /// The draft that `y` changes to: one of another size, or a mended one.
    offer: Option<Draft>,
}

impl Editor {
    pub fn new() -> Self {
        let draft = Draft::new(Shape::CLASSIC);
        Self { draft, history: Vec::new(), is_kept: false, problem: None, stray: None, offer: None }
    }

    /// The text of the puzzles that are typed, or of a `paste`, which is shown only if it needs
    /// mending. `None` means going back. Undoing in a new grid gives the `last` puzzle.
    pub fn edit(&mut self, paste: Option<String>, last: &NamedPuzzle) -> io::Result<Option<String>> {
        self.is_kept = !self.draft.is_empty();
        if !self.is_kept {
            *self = Self::new();
            self.history.extend(last.board.is_plain().then(|| Draft::of_board(&last.board)));
        }
        if let Some(puzzles) = paste.and_then(|text| self.change(|editor| editor.paste(text))) {
            return Ok(Some(puzzles));
        }
        let mut screen = Screen::enter()?;
        loop {
            screen.draw(|frame| frame.render_widget(&self.view(&last.name), frame.area()))?;
            for action in next_actions(&mut screen)? {
                let puzzles = match action {
                    Action::Back | Action::Quit => return Ok(None),
                    Action::Click(_) => None,
                    Action::Key(key) => self.change(|editor| editor.press(key)),
                    Action::Paste(text) => self.change(|editor| editor.paste(text)),
                };
                if puzzles.is_some() {
                    return Ok(puzzles);
                }
            }
        }
    }

    /// Makes a change that can be undone. It may give the puzzles to solve.
    fn change(&mut self, change: impl FnOnce(&mut Self) -> Option<String>) -> Option<String> {
        let (before, steps) = (self.draft.clone(), self.history.len());
        self.problem = None;
        let puzzles = change(self);
        self.is_kept = false;
        if self.history.len() == steps && self.draft.rows != before.rows {
            self.history.push(before);
        }
        puzzles
    }

    fn press(&mut self, key: KeyCode) -> Option<String> {
        let (draft, offer) = (&mut self.draft, self.offer.take());
        let stray = self.stray.take();
        match key {
            KeyCode::Enter => return self.enter(stray),
            KeyCode::Char('s' | 'S') => return self.submit(self.draft.text()),
            KeyCode::Char('y' | 'Y') if offer.is_some() => {
                *draft = offer?;
                return self.enter(None);
            }
            KeyCode::Char('z' | 'Z') => {
                let larger = Shape::ALL.into_iter().find(|shape| shape.size() > draft.shape.size());
                *draft = Draft::new(larger.unwrap_or(Shape::ALL[0]));
            }
            KeyCode::Char('n' | 'N') => *draft = Draft::new(draft.shape),
            KeyCode::Char('i' | 'I') | KeyCode::Insert => draft.insert(),
            KeyCode::Char('r' | 'R') => draft.remove(),
            KeyCode::Char('u' | 'U') => *draft = self.history.pop()?,
            KeyCode::Char(key) if draft.type_key(key) => self.stray = stray,
            KeyCode::Char(key) => {
                let size = draft.shape.size();
                self.stray = Some(format!("{key:?} means nothing here: type 1 to {size}, or 0 for a blank."));
            }
            KeyCode::Tab => drop(draft.type_key('\t')),
            KeyCode::Backspace => draft.backspace(),
            KeyCode::Delete => draft.delete(),
            KeyCode::Up => draft.move_by(-1, 0),
            KeyCode::Down => draft.move_by(1, 0),
            KeyCode::Left => draft.move_by(0, -1),
            KeyCode::Right => draft.move_by(0, 1),
            KeyCode::Home => draft.move_by(0, isize::MIN),
            KeyCode::End => draft.move_by(0, isize::MAX),
            _ => self.problem = Some("That key means nothing here.".into()),
        }
        None
    }

    /// Ends a row: goes on to the next that needs typing, or solves if there is none.
    fn enter(&mut self, stray: Option<String>) -> Option<String> {
        let draft = &mut self.draft;
        draft.end_line();
        let (size, ended) = (draft.shape.size(), draft.row);
        let Some(row) = (ended..size).chain(0..ended).find(|&row| !draft.is_row_whole(row)) else {
            return self.submit(self.draft.text());
        };
        let count = draft.count(row);
        self.stray = stray;
        self.offer = if count > 0 { draft.in_other_size() } else { None };
        // Someone who looks at the paper, and not at the screen, types the next row regardless.
        let goes_on = row == ended && count > 0 && row + 1 < size && draft.count(row + 1) == 0;
        draft.go_to_row(if goes_on { row + 1 } else { row });
        if count > 0 {
            let advice = match &self.offer {
                Some(offer) => format!("Go up to mend it, or press y for a {} grid.", offer.shape),
                None if goes_on => "Go up to mend it, now or later.".into(),
                None if count < size => "Type the rest, or insert a cell with i.".into(),
                None => "Go to the cell that is too many, and press r.".into(),
            };
            let cells = counted(count as u64, "cell");
            self.problem = Some(format!("Row {} has {cells}, not {size}. {advice}", row + 1));
        }
        None
    }

    fn paste(&mut self, text: String) -> Option<String> {
        self.stray = None;
        let entries = read(&text);
        if entries.len() > 1 && entries.iter().any(Result::is_ok) || matches!(entries[..], [Ok(_)]) {
            return self.submit(text);
        }
        // The paste is damaged, or it is more rows for those that are there.
        let error = entries.into_iter().find_map(Result::err);
        if let Some(error) = error
            .as_ref()
            .filter(|error| matches!(error.cause, Cause::UnknownRule(_) | Cause::Rule(_) | Cause::Invalid(_)))
        {
            self.problem = Some(format!("In line {} of the paste, {}.", error.line, error.cause));
            return None;
        }
        if self.is_kept {
            self.draft = Draft::new(Shape::CLASSIC);
        }
        let error = error.filter(|_| self.draft.is_empty());
        let size = match error.as_ref().map(|error| &error.cause) {
            Some(&Cause::LineLength { expected, .. }) => expected.isqrt(),
            Some(
                &(Cause::RowLength { expected, .. }
                | Cause::TooFewRows { expected, .. }
                | Cause::TooManyRows { expected, .. }
                | Cause::BadCell { size: expected, .. }),
            ) => expected,
            _ => 9,
        };
        if let Some(shape) = Shape::of_size(size).ok().filter(|_| self.draft.is_empty() && size != 9) {
            self.draft = Draft::new(shape);
        }
        self.draft.type_lines(&text);
        let unfinished = (0..self.draft.shape.size()).find(|&row| !self.draft.is_row_whole(row));
        if let Some(row) = unfinished {
            self.draft.go_to_row(row);
        }
        match error {
            Some(error) => {
                self.problem = Some(format!("In line {} of the paste, {}.", error.line, error.cause))
            }
            None if self.draft.is_empty() => self.problem = Some("There is no puzzle in the paste.".into()),
            None if unfinished.is_none() => return self.submit(self.draft.text()),
            None => {}
        }
        None
    }

    /// Gives `text` back, unless it is one puzzle that needs mending.
    fn submit(&mut self, text: String) -> Option<String> {
        let entries = read(&text);
        let [entry] = &entries[..] else { return Some(text) };
        // The editor holds only digits, so mending would lose rules, pencil marks and which are entries.
        if entry
            .as_ref()
            .is_ok_and(|puzzle| !puzzle.board.is_plain() || puzzle.board != puzzle.board.givens())
        {
            return Some(text);
        }
        let verdict = Verdict::timed(entry, TRIAL_TIME);
        let is_draft = text == self.draft.text();
        if !matches!(verdict.status, Status::Unreadable | Status::Unsolvable) {
            // A grid with several solutions may lack a digit, so it is kept too.
            if is_draft && verdict.status == Status::Solved {
                self.draft = Draft::new(Shape::CLASSIC);
            }
            return Some(text);
        }
        let mut problem =
            format!("{}: {}.", capitalised(verdict.status.word()), verdict.note().unwrap_or_default());
        if let Some(Puzzle { board, .. }) = verdict.puzzle {
            if !is_draft {
                self.draft = Draft::of_board(board);
            }
            if let Some(trouble) = Trouble::of(board) {
                problem += &format!(" {}", trouble.describe(board, Reveal::Technique));
                if let Trouble::Slips(repairs) = &trouble
                    && let [repair] = &repairs[..]
                {
                    problem += " Press y to take it.";
                    self.offer = Some(Draft::of_board(&repair.puzzle));
                }
            }
        }
        self.problem = Some(problem);
        None
    }

    /// `last` names the puzzle that undoing in a new grid gives.
    fn view(&self, last: &str) -> GridView {
        let (draft, size) = (&self.draft, self.draft.shape.size());
        let clashing = draft.clashing_cells();
        let cell_view = |index: usize| {
            let (row, column) = (index / size, index % size);
            let symbol = draft.rows[row][column].as_deref().unwrap_or(" ");
            let (ink, marks) = match symbol {
                _ if clashing.contains(&draft.shape.cell(index)) => (Ink::Bad, ['!', '!']),
                "." => (Ink::Faint, [' ', ' ']),
                _ => (Ink::Strong, [' ', ' ']),
            };
            let symbol = format!("{symbol:>0$}", if size > 9 { 2 } else { 1 });
            match (row, column) == (draft.row, draft.column) {
                true if ink == Ink::Bad => CellView::new(symbol, ink, ['[', '!']),
                true => CellView::new(symbol, Ink::Good, ['[', ']']),
                false => CellView::new(symbol, ink, marks),
            }
        };
        let row_note = |row: usize| {
            let (count, extra) = (draft.count(row), &draft.rows[row][size..]);
            let extra: String = extra.iter().flatten().take(9).map(|symbol| format!(" {symbol}")).collect();
            let is_being_typed = row == draft.row && self.problem.is_none() && extra.is_empty();
            match count {
                _ if draft.is_row_whole(row) && is_being_typed && draft.column == size => {
                    span(Ink::Good, " [Enter]").into()
                }
                _ if draft.is_row_whole(row) || is_being_typed || count == 0 => Line::default(),
                _ => span(Ink::Bad, format!("{extra} ← {}", counted(count as u64, "cell"))).into(),
            }
        };
        let mut heading = Line::from(span(Ink::Strong, format!("Type or paste a {} puzzle", draft.shape)));
        match &self.history[..] {
            _ if self.is_kept => heading.push_span(span(Ink::Faint, "; this is what you typed before")),
            [_] if draft.is_empty() => heading.push_span(span(Ink::Faint, format!("; u brings back {last}"))),
            _ => {}
        }
        let problems: Vec<&str> = self.stray.iter().chain(&self.problem).map(String::as_str).collect();
        GridView {
            heading,
            shape: draft.shape,
            has_column_labels: false,
            cells: (0..size * size).map(cell_view).collect(),
            row_notes: (0..size).map(row_note).collect(),
            focus: draft.row * size + draft.column.min(size - 1),
            footer: Text::from(vec![
                span(Ink::Bad, problems.join(" ")).into(),
                span(Ink::Faint, KEYS[0]).into(),
                span(Ink::Faint, KEYS[1]).into(),
            ]),
        }
    }
}

fn read(text: &str) -> Vec<Entry> {
    Reader::with_options(text.as_bytes(), &FieldArgs::default().read_options()).take(100).collect()
}
