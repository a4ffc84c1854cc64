//! Pictures of hints, whose marks say without colour what their inks say with it.

use super::draw::{self, CellText, inked};
use super::output::{Ink, wrapped};
use ninefold::{Board, Cell, DigitSet, Hint, House, Symbols};

/// What a cell has to do with a hint.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// The step places this cell's digit.
    Placed,
    /// Its digit or its candidates are the reason.
    Used,
    /// A blank that cannot take a hidden single's digit.
    Blocked,
    Bystander,
}

/// Gives the role of any cell.
pub fn roles(hint: &Hint) -> impl Fn(Cell) -> Role {
    let used = hint.step.cells();
    let is_used = move |cell: Cell| used.contains(&cell) && hint.board.get(cell).is_none();
    move |cell: Cell| match &hint.blockers {
        _ if hint.step.placed.is_some_and(|placed| placed.cell == cell) => Role::Placed,
        Some(blockers) if blockers.contains(&cell) => Role::Used,
        Some(_) if is_used(cell) => Role::Blocked,
        None if is_used(cell) => Role::Used,
        _ => Role::Bystander,
    }
}

/// The candidates that a hint removes from `cell`.
pub fn removed_from(hint: &Hint, cell: Cell) -> DigitSet {
    hint.step.removed.iter().filter(|removed| removed.cell == cell).map(|removed| removed.digit).collect()
}

fn listed(digits: DigitSet) -> String {
    digits.iter().map(|digit| Symbols::FromOne.spell(Some(digit))).collect()
}

/// The grid before a hint's step, and the key to its marks.
pub fn of_hint(hint: &Hint) -> String {
    let roles: Vec<Role> = Cell::classic().map(roles(hint)).collect();
    let cell_text = |(cell, &role): (Cell, &Role)| -> CellText {
        let removed = removed_from(hint, cell);
        let pick = |usual: Ink| if role == Role::Used { Ink::Doubtful } else { usual };
        let mut text = match (role, hint.board.get(cell), hint.step.placed) {
            (Role::Placed, _, Some(placed)) => return inked(Ink::Good, &format!("[{}]", placed.digit)),
            (Role::Blocked, ..) => inked(Ink::Bad, " x"),
            (_, Some(digit), _) => inked(pick(Ink::Strong), &format!(" {digit}")),
            _ if hint.blockers.is_some() => inked(Ink::Faint, " ."),
            _ => inked(pick(Ink::Found), &format!(" {}", listed(hint.board.candidates(cell) - removed))),
        };
        if !removed.is_empty() {
            text.extend(inked(Ink::Bad, &format!("-{}", listed(removed))));
        }
        text.push((pick(Ink::Plain), if role == Role::Used { '*' } else { ' ' }));
        text
    };
    let has = |wanted: Role| roles.contains(&wanted);
    let key = [
        (has(Role::Used), "* the reason"),
        (has(Role::Blocked), "x ruled out"),
        (!hint.step.removed.is_empty(), "candidates after - go"),
        (has(Role::Placed), "[ ] the digit to place"),
    ];
    let key: Vec<&str> = key.into_iter().filter(|&(is_used, _)| is_used).map(|(_, text)| text).collect();
    draw::wide_cells(hint.board.shape(), &Cell::classic().zip(&roles).map(cell_text).collect::<Vec<_>>())
        + &wrapped(&Ink::Faint.paint(&key.join("   ")), 0)
}

/// A classic board with only its digits, and a mark in each cell of `house`.
pub fn of_digits(board: &Board, house: Option<House>) -> String {
    let cell_text = |cell: Cell| match board.symbol(cell) {
        symbol if house.is_some_and(|house| board.shape().houses_of(cell).contains(&house)) => {
            inked(Ink::Doubtful, &format!(" {symbol}*"))
        }
        "." => inked(Ink::Faint, " . "),
        symbol => inked(Ink::Strong, &format!(" {symbol} ")),
    };
    draw::wide_cells(board.shape(), &Cell::classic().map(cell_text).collect::<Vec<_>>())
}

/// A classic board with the candidates of its blanks.
pub fn of_candidates(board: &Board) -> String {
    let cell_text = |cell: Cell| match board.get(cell) {
        Some(digit) => inked(Ink::Strong, &format!(" {digit} ")),
        None => inked(Ink::Found, &format!(" {} ", listed(board.candidates(cell)))),
    };
    draw::wide_cells(board.shape(), &Cell::classic().map(cell_text).collect::<Vec<_>>())
}
