//! Stops the menu's output at each full screen, so that nothing scrolls away unseen.

use super::keys::answer_to;
use console::{Key, Term};
use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

const PROMPT: &str = "-- Space next page, ↓ next line, End all the rest, q back --";

/// Present while output is paged.
static PAGER: Mutex<Option<Pager>> = Mutex::new(None);

#[derive(Default)]
struct Pager {
    /// The lines that have been written since the user last went on.
    unseen: usize,
    shows_all: bool,
    has_quit: bool,
}

fn pager() -> MutexGuard<'static, Option<Pager>> {
    PAGER.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Pages all output from now on. Once the user has seen enough, writing fails as to a closed pipe.
pub fn start() {
    *pager() = Some(Pager::default());
}

/// Notes that the user has read the screen.
pub fn mark_seen() {
    if let Some(pager) = &mut *pager() {
        pager.unseen = 0;
    }
}

/// Stops paging, and returns how many lines the user has yet to see.
pub fn finish() -> usize {
    pager().take().filter(|pager| !pager.has_quit).map_or(0, |pager| pager.unseen)
}

pub fn write(stream: &mut impl Write, text: &[u8]) -> io::Result<()> {
    match PAGER.try_lock().as_deref_mut() {
        Ok(Some(pager)) => pager.write(stream, &String::from_utf8_lossy(text))?,
        _ => stream.write_all(text)?,
    }
    stream.flush()
}

impl Pager {
    fn write(&mut self, stream: &mut impl Write, text: &str) -> io::Result<()> {
        let (rows, columns) = Term::stderr().size();
        let room = usize::from(rows).max(2) - 1;
        let height =
            |line: &str| console::measure_text_width(line.trim_end()).div_ceil(columns.into()).max(1);
        let lines: Vec<&str> = text.split_inclusive('\n').collect();
        for (index, line) in lines.iter().enumerate() {
            // A grid that fits on a page goes on one, with the lines above and below it.
            let is_above_grid = lines.get(index + 1).is_some_and(|next| next.contains('┌'));
            let grid =
                lines[index..].iter().take(room - 1).position(|line| is_above_grid && line.contains('└'));
            let needed = grid.map_or(height(line), |last| last + 2);
            if self.unseen + needed > room && !self.shows_all && !self.has_quit {
                stream.flush()?;
                self.wait(room)?;
            }
            if self.has_quit {
                return Err(io::ErrorKind::BrokenPipe.into());
            }
            stream.write_all(line.as_bytes())?;
            self.unseen += height(line);
        }
        Ok(())
    }

    fn wait(&mut self, room: usize) -> io::Result<()> {
        match answer_to(PROMPT)? {
            None | Some(Key::Char('q')) => self.has_quit = true,
            Some(Key::End) => self.shows_all = true,
            Some(Key::ArrowDown) => self.unseen = room - 1,
            Some(_) => self.unseen = 0,
        }
        Ok(())
    }
}
