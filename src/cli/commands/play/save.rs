//! The saved game. `docs/play.md` describes its format, which every later release must still open.

use super::game::{Game, Notes};
use crate::cli::file::{remove_drafts, write_whole};
use anyhow::{Context, bail, ensure};
use ninefold::{Board, Digit, DigitSet, Limit, Outcome, Shape, Symbols};
use serde::{Deserialize, Serialize};
use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::path::PathBuf;
use std::time::Duration;

const VERSION: u64 = 1;
/// Many times what a game takes.
const LARGEST: u64 = 1 << 20;

#[derive(Deserialize)]
struct Header {
    version: u64,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u64,
    /// The height and width of a box.
    boxes: [usize; 2],
    givens: String,
    entries: String,
    notes: StoredNotes,
    seconds: u32,
}

/// The digits of each cell.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredNotes {
    Written(Vec<String>),
    FilledWithout(Vec<String>),
}

/// The place of the saved game, which no other Ninefold can use while this exists.
pub struct Slot {
    pub path: PathBuf,
    _lock: File,
}

impl Slot {
    pub fn open() -> anyhow::Result<Self> {
        let folder =
            dirs::data_dir().context("there is no data directory to save the game in")?.join("ninefold");
        let lock = fs::create_dir_all(&folder).and_then(|()| File::create(folder.join("game.lock")));
        let lock = lock.with_context(|| format!("cannot save the game in {}", folder.display()))?;
        // A file system without locks is no reason not to play.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            bail!("another Ninefold is playing the saved game");
        }
        // A draft that stays does no harm to the game.
        let _ = remove_drafts(&folder);
        Ok(Self { path: folder.join("game.json"), _lock: lock })
    }

    /// The saved game and its time, if there is one.
    pub fn load(&self) -> anyhow::Result<Option<(Game, Duration)>> {
        let mut text = Vec::new();
        match File::open(&self.path).and_then(|file| file.take(LARGEST).read_to_end(&mut text)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            outcome => outcome.context("the saved game cannot be read")?,
        };
        const DAMAGED: &str = "the saved game is damaged";
        let Header { version } = serde_json::from_slice(&text).context(DAMAGED)?;
        ensure!(version <= VERSION, "the saved game is from a later version of Ninefold (format {version})");
        let stored: Stored = serde_json::from_slice(&text).context(DAMAGED)?;
        Ok(Some((stored.game().context(DAMAGED)?, Duration::from_secs(stored.seconds.into()))))
    }

    /// Saves a game that goes on, and forgets one that is won.
    pub fn store(&self, game: &Game, time: Duration) -> io::Result<()> {
        if game.is_won() {
            return if self.path.exists() { fs::remove_file(&self.path) } else { Ok(()) };
        }
        write_whole(&self.path, (serde_json::to_string(&Stored::of(game, time))? + "\n").as_bytes(), true)
    }
}

impl Stored {
    fn of(game: &Game, time: Duration) -> Self {
        let (board, shape) = (&game.board, game.board.shape());
        let listed = |digits: DigitSet| digits.iter().map(|digit| digit.to_string()).collect();
        let notes = match &game.notes {
            Notes::Written(notes) => StoredNotes::Written(notes.iter().copied().map(listed).collect()),
            Notes::Filled => StoredNotes::FilledWithout(
                shape.cells().map(|cell| listed(shape.digits() - board.marks(cell))).collect(),
            ),
        };
        Self {
            version: VERSION,
            boxes: [shape.box_height(), shape.box_width()],
            givens: board.givens().to_string(),
            entries: shape
                .cells()
                .map(|cell| if board.is_given(cell) { "." } else { board.symbol(cell) })
                .collect(),
            notes,
            seconds: time.as_secs().try_into().unwrap_or(u32::MAX),
        }
    }

    fn game(&self) -> anyhow::Result<Game> {
        let shape = Shape::of_box(self.boxes[0], self.boxes[1])?;
        ensure!(self.version > 0 && shape.size() <= 9, "no game has this version and size");
        let mut board = read_digits(&self.givens, shape)?;
        ensure!(
            matches!(board.solve(Limit::none())?.outcome, Outcome::Unique(_)),
            "its puzzle is not proper"
        );
        let entries = read_digits(&self.entries, shape)?;
        for cell in shape.cells().filter(|&cell| entries.get(cell).is_some()) {
            ensure!(board.enter(cell, entries.get(cell)), "{cell} is both a given and an entry");
        }
        let notes = match &self.notes {
            StoredNotes::Written(lists) => Notes::Written(read_sets(lists, shape)?),
            StoredNotes::FilledWithout(lists) => {
                for (cell, gone) in shape.cells().zip(read_sets(lists, shape)?) {
                    board.mark(cell, shape.digits() - gone);
                }
                Notes::Filled
            }
        };
        Ok(Game { board, notes })
    }
}

fn read_digits(text: &str, shape: Shape) -> anyhow::Result<Board> {
    let values: Vec<u8> = text.replace('.', "0").bytes().map(|byte| byte.wrapping_sub(b'0')).collect();
    Board::new(shape, Symbols::FromOne, &values).with_context(|| format!("its digits are not a {shape} grid"))
}

fn read_sets(lists: &[String], shape: Shape) -> anyhow::Result<Vec<DigitSet>> {
    let digit =
        |byte: u8| Digit::new(byte.wrapping_sub(b'0')).filter(|&digit| shape.digits().contains(digit));
    let sets: Option<Vec<DigitSet>> = lists.iter().map(|list| list.bytes().map(digit).collect()).collect();
    sets.filter(|sets| sets.len() == shape.area())
        .with_context(|| format!("its notes do not fit a {shape} grid"))
}
