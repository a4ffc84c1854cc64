//! A game's state, and the moves that change it.

use ninefold::{Board, Cell, Digit, DigitSet, Hint, Mistake};

#[derive(Clone, PartialEq)]
pub struct Game {
    /// Its pencil marks lack what has been taken out of filled notes.
    pub board: Board,
    pub notes: Notes,
}

#[derive(Clone, PartialEq)]
pub enum Notes {
    /// What the player has written in each cell, which need not be all its candidates.
    Written(Vec<DigitSet>),
    /// Every blank shows its candidates.
    Filled,
}

impl Game {
    /// The game that goes on from `board`, with its pencil marks as notes.
    pub fn new(board: Board) -> Self {
        let notes = if board.has_marks() { Notes::Filled } else { Self::no_notes(&board) };
        Self { board, notes }
    }

    fn no_notes(board: &Board) -> Notes {
        Notes::Written(vec![DigitSet::EMPTY; board.shape().area()])
    }

    pub fn is_won(&self) -> bool {
        self.board.is_complete() && self.board.clash().is_none()
    }

    /// The notes that `cell` shows.
    pub fn notes(&self, cell: Cell) -> DigitSet {
        match &self.notes {
            Notes::Written(notes) if self.board.get(cell).is_none() => notes[self.board.shape().index(cell)],
            _ => self.board.candidates(cell),
        }
    }

    /// The position that hints and checks go by. Notes under a digit do not count.
    pub fn position(&self) -> Board {
        let (mut board, shape) = (self.board.clone(), self.board.shape());
        for cell in shape.cells().filter(|&cell| self.board.get(cell).is_some()) {
            board.mark(cell, shape.digits());
        }
        board
    }

    /// Writes `digit` in `cell`, which takes it out of the notes around.
    pub fn enter(&mut self, cell: Cell, digit: Digit) {
        if self.board.enter(cell, Some(digit))
            && let Notes::Written(notes) = &mut self.notes
        {
            for index in self.board.rules().peers(cell).map(|peer| self.board.shape().index(peer)) {
                notes[index] = notes[index] - digit;
            }
        }
    }

    pub fn toggle_note(&mut self, cell: Cell, digit: Digit) {
        let toggled = |digits: DigitSet| if digits.contains(digit) { digits - digit } else { digits | digit };
        let index = self.board.shape().index(cell);
        match &mut self.notes {
            Notes::Written(notes) => notes[index] = toggled(notes[index]),
            Notes::Filled => self.board.mark(cell, toggled(self.board.marks(cell))),
        }
    }

    /// Takes the entry out of `cell` or, if it has none, puts its notes back to how they started.
    pub fn erase(&mut self, cell: Cell) {
        let shape = self.board.shape();
        match &mut self.notes {
            _ if self.board.get(cell).is_some() => drop(self.board.enter(cell, None)),
            Notes::Written(notes) => notes[shape.index(cell)] = DigitSet::EMPTY,
            Notes::Filled => self.board.mark(cell, shape.digits()),
        }
    }

    /// Fills in all notes, or clears those that were filled in.
    pub fn toggle_filled_notes(&mut self) {
        let shape = self.board.shape();
        self.notes = if self.notes == Notes::Filled { Self::no_notes(&self.board) } else { Notes::Filled };
        for cell in shape.cells() {
            self.board.mark(cell, shape.digits());
        }
    }

    /// Does what a hint says. Removals need filled notes.
    pub fn follow(&mut self, hint: &Hint) {
        for removed in &hint.step.removed {
            self.notes = Notes::Filled;
            self.board.mark(removed.cell, self.board.marks(removed.cell) - removed.digit);
        }
        if let Some(placed) = hint.step.placed {
            self.enter(placed.cell, placed.digit);
        }
    }

    pub fn mend(&mut self, mistake: Mistake) {
        let cell = mistake.right.cell;
        self.board.enter(cell, None);
        self.board.mark(cell, self.board.marks(cell) | mistake.right.digit);
    }
}
