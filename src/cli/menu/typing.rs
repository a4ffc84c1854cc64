//! Takes a grid a line at a time, where there is no screen for the editor.

use super::item::Item;
use super::prompts::{Mode, Prompts};
use crate::cli::input::is_puzzle_text;
use ninefold::read::row_of;
use ninefold::{Cause, ReadOptions, Reader, Shape};
use std::path::Path;

/// The most text that one grid prompt takes.
const MOST_BYTES: usize = 16 << 20;

/// The text of a grid, for the reader. `None` means going back.
pub fn read_grid(prompts: &mut Prompts) -> anyhow::Result<Option<String>> {
    prompts.show(
        "Type or paste nine rows, or all 81 cells on one line.\n0, -1 or . is a blank; q goes back.\n",
    )?;
    let mut grid = Typed { text: String::new(), rows: 0, shape: Shape::CLASSIC };
    let is_given =
        if prompts.mode == Mode::Script { grid.read_script(prompts)? } else { grid.read_terminal(prompts)? };
    Ok(is_given.then_some(grid.text))
}

/// Whether a line that follows a menu key starts a grid, rather than answering a prompt.
pub fn starts_grid(line: &str) -> bool {
    // A rule or a counting header is no puzzle by itself, and no answer to a prompt either.
    let is_drawn = line.len() >= 6 && !line.chars().any(char::is_alphabetic);
    is_puzzle_text(line.trim()) || (is_drawn && !Path::new(line.trim()).exists())
}

struct Typed {
    text: String,
    /// The rows so far, good or damaged.
    rows: usize,
    shape: Shape,
}

impl Typed {
    fn push(&mut self, line: &str) -> anyhow::Result<()> {
        anyhow::ensure!(self.text.len() < MOST_BYTES, "more than 16 MiB were given; put them in a file");
        self.rows += usize::from(row_of(line, self.shape).is_some());
        self.text.extend([line, "\n"]);
        Ok(())
    }

    /// The size that `line` is a first row of, if that is not nine.
    fn other_size(&self, line: &str) -> Option<Shape> {
        let fits = |shape: &Shape| matches!(row_of(line, *shape), Some(Ok(_)));
        Shape::ALL.into_iter().find(fits).filter(|_| self.rows == 0 && !fits(&Shape::CLASSIC))
    }

    /// Whether the text has a whole puzzle, or damage that more rows would not mend.
    fn is_finished(&self) -> bool {
        let is_final = |cause: &Cause| {
            self.rows >= self.shape.size() || matches!(cause, Cause::LineLength { .. }) || self.rows == 0
        };
        let options = ReadOptions::default().with_shape((self.rows > 1).then_some(self.shape));
        Reader::with_options(self.text.as_bytes(), &options).any(|entry| {
            entry.map_or_else(
                |error| !matches!(error.cause, Cause::TooFewRows { .. }) && is_final(&error.cause),
                |_| true,
            )
        })
    }

    /// Reads the grid and whatever came with it, up to the next menu key.
    fn read_script(&mut self, prompts: &mut Prompts) -> anyhow::Result<bool> {
        while (prompts.keyboard.is_line_waiting() || !self.is_finished())
            && let Some(line) = prompts.keyboard.line()?
        {
            let is_first = self.text.trim().is_empty();
            let ends_grid = match Item::of_key(&line) {
                None => false,
                Some(Item::Quit) if is_first => return Ok(false),
                Some(Item::Quit | Item::Type) => !is_first,
                // A number above a grid is its title.
                Some(_) => !is_first && !prompts.keyboard.peek()?.is_some_and(starts_grid),
            };
            if ends_grid {
                prompts.keyboard.put_back(line);
                break;
            }
            self.shape = self.other_size(&line).unwrap_or(self.shape);
            self.push(&line)?;
        }
        Ok(true)
    }

    /// A typed row is judged at once. A paste is left to the reader, which sees all of it.
    fn read_terminal(&mut self, prompts: &mut Prompts) -> anyhow::Result<bool> {
        let mut is_pasted = false;
        loop {
            // The last row of a paste is often on the screen already, waiting for Enter.
            let is_on_screen = is_pasted && self.rows + 1 == self.shape.size();
            let prompt = if is_on_screen || prompts.keyboard.is_line_waiting() {
                String::new()
            } else {
                format!("row {}> ", self.rows + 1)
            };
            let Some(line) = prompts.line(&prompt)? else {
                prompts.keyboard.take_rest()?;
                return Ok(false);
            };
            is_pasted = prompt.is_empty() || prompts.keyboard.is_line_waiting();
            if let Some(shape) = self.other_size(&line).filter(|_| self.shape == Shape::CLASSIC) {
                let what = if shape.size() == 16 && Reader::new(line.as_bytes()).any(|entry| entry.is_ok()) {
                    Shape::ALL[0]
                } else {
                    shape
                };
                if is_pasted
                    || confirm(
                        prompts,
                        &format!("That is {} cells, not 9. Is this grid {what}?", shape.size()),
                    )?
                {
                    self.shape = what;
                }
            }
            match row_of(&line, self.shape) {
                Some(Err(cause)) if !is_pasted => {
                    prompts.show(&format!("Row {}: {cause}. Type it again.\n", self.rows + 1))?;
                    continue;
                }
                None if !is_pasted && self.rows > 0 && line.chars().any(char::is_alphabetic) => {
                    prompts.show(&format!(
                        "Row {}: that is not a row of {} cells. Type it again.\n",
                        self.rows + 1,
                        self.shape.size()
                    ))?;
                    continue;
                }
                _ => self.push(&line)?,
            }
            if !prompts.keyboard.is_line_waiting() && self.is_finished() {
                self.text += &prompts.keyboard.take_rest()?;
                return Ok(true);
            }
        }
    }
}

fn confirm(prompts: &mut Prompts, question: &str) -> anyhow::Result<bool> {
    let answer = prompts.line(&format!("{question} [y/N] "))?;
    Ok(answer.is_some_and(|answer| ["y", "yes"].contains(&answer.trim().to_lowercase().as_str())))
}
