//! Draws one grid, with the rules that can be drawn.

use super::drawing::{Label, Mark, Pen, Point};
use super::font::Font;
use crate::cli::variant::has_own_regions;
use ninefold::{Board, Cell, Rule, RuleKind, Shape, Symbols};

/// As shares of a cell's side: how far a cage's outline lies inside its cells, and the size of its total.
const CAGE_INSET: f32 = 0.09;
const TOTAL_SIZE: f32 = 0.26;
const WINDOW_GRAY: f32 = 0.87;
const SIDES: [(isize, isize); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

/// The names for the caption of a puzzle's rules, or what can be neither drawn nor named.
pub fn rule_names(board: &Board) -> Result<Vec<String>, String> {
    use RuleKind::*;
    let (rules, mut names, mut caged) = (board.rules(), Vec::new(), Vec::new());
    if board.has_marks() {
        return Err("pencil marks".into());
    }
    for rule in rules.extra() {
        let name = match rule.kind {
            Jigsaw if rules.find(NoBoxes).is_none() => return Err("regions as well as boxes".into()),
            NoBoxes if rules.find(Jigsaw).is_some() => continue,
            Cage if rule.cells.iter().any(|&cell| !is_first_use(&mut caged, cell)) => {
                return Err("cages that overlap".into());
            }
            Cage if !board.shape().is_connected(&rule.cells) => return Err("a cage in several pieces".into()),
            Cage => "killer".into(),
            // Its groups go by boxes, which would not be there to see.
            DisjointSets if has_own_regions(board) => return Err("the disjoint rule without boxes".into()),
            Diagonal | Jigsaw | NoBoxes | Windoku | DisjointSets | AntiKnight | AntiKing
            | AntiConsecutive => rule.kind.to_string(),
            kind => return Err(format!("the {kind} rule")),
        };
        names.extend(Some(name).filter(|name| !names.contains(name)));
    }
    Ok(names)
}

fn is_first_use(used: &mut Vec<Cell>, cell: Cell) -> bool {
    let is_first = !used.contains(&cell);
    used.push(cell);
    is_first
}

/// Where a grid goes.
#[derive(Clone, Copy)]
pub struct Square {
    pub corner: Point,
    pub side: f32,
}

struct Canvas<'a> {
    marks: &'a mut Vec<Mark>,
    corner: Point,
    shape: Shape,
    /// The side of a cell.
    cell: f32,
}

/// Draws `shown`, which is `puzzle` or its solution.
pub fn draw(marks: &mut Vec<Mark>, square: Square, puzzle: &Board, shown: &Board) {
    let shape = puzzle.shape();
    let mut canvas = Canvas { marks, corner: square.corner, shape, cell: square.side / shape.size() as f32 };
    let of_kind = |kind: RuleKind| puzzle.rules().extra().iter().filter(move |rule| rule.kind == kind);
    of_kind(RuleKind::Windoku).for_each(|_| canvas.windows());
    of_kind(RuleKind::Diagonal).for_each(|rule| canvas.diagonal(rule));
    canvas.borders(puzzle, (square.side / 110.0).clamp(1.5, 3.5));
    of_kind(RuleKind::Cage).for_each(|rule| canvas.cage(rule));
    canvas.digits(puzzle, shown);
}

impl Canvas<'_> {
    /// Counted in cells.
    fn point(&self, row: f32, column: f32) -> Point {
        Point { x: self.corner.x + column * self.cell, y: self.corner.y + row * self.cell }
    }

    /// The `side` of a cell that faces this way, drawn `inset` inside it. Each end lies as far
    /// inside the cell as `shortening` says for the way that it faces.
    fn edge(
        &self,
        cell: Cell,
        side: (isize, isize),
        inset: f32,
        shortening: impl Fn((isize, isize)) -> f32,
    ) -> [Point; 2] {
        [(side.1, side.0), (-side.1, -side.0)].map(|end| {
            let offset = |side: isize, along: isize| {
                0.5 + side as f32 * (0.5 - inset) + along as f32 * (0.5 - shortening(end))
            };
            self.point(
                cell.row() as f32 + offset(side.0, end.0),
                cell.column() as f32 + offset(side.1, end.1),
            )
        })
    }

    fn windows(&mut self) {
        let width = self.shape.box_width();
        let starts = || (0..width - 1).map(|window| (1 + window * (width + 1)) as f32);
        for (top, left) in starts().flat_map(|top| starts().map(move |left| (top, left))) {
            self.marks.push(Mark::Patch(
                WINDOW_GRAY,
                [self.point(top, left), self.point(top + width as f32, left + width as f32)],
            ));
        }
    }

    fn diagonal(&mut self, rule: &Rule) {
        let size = self.shape.size() as f32;
        let start = if rule.numbers == [1] { size } else { 0.0 };
        let line = [self.point(start, 0.0), self.point(size - start, size)];
        self.marks.push(Mark::Lines(Pen { width: self.cell / 22.0, gray: 0.75, dash: None }, vec![line]));
    }

    /// Thin lines between all cells, and `heavy` ones round the boxes or regions.
    fn borders(&mut self, puzzle: &Board, heavy: f32) {
        let (rules, size) = (puzzle.rules(), self.shape.size() as f32);
        let offsets = (1..self.shape.size()).map(|line| line as f32);
        let thin = offsets.flat_map(|at| {
            [[self.point(at, 0.0), self.point(at, size)], [self.point(0.0, at), self.point(size, at)]]
        });
        self.marks.push(Mark::Lines(Pen { width: 0.5, gray: 0.45, dash: None }, thin.collect()));
        let has_regions = !has_own_regions(puzzle) || rules.find(RuleKind::Jigsaw).is_some();
        let is_border = |&(cell, side): &(Cell, (isize, isize))| match self.shape.moved(cell, side) {
            Some(next) => has_regions && next > cell && rules.region(next) != rules.region(cell),
            None => true,
        };
        let sides = self.shape.cells().flat_map(|cell| SIDES.map(|side| (cell, side))).filter(is_border);
        let lines = sides.map(|(cell, side)| self.edge(cell, side, 0.0, |_| 0.0)).collect();
        self.marks.push(Mark::Lines(Pen { width: heavy, gray: 0.0, dash: None }, lines));
    }

    /// A dashed outline, with a gap in its first corner for the total.
    fn cage(&mut self, rule: &Rule) {
        let is_inside =
            |cell: Cell, step| self.shape.moved(cell, step).is_some_and(|next| rule.cells.contains(&next));
        let Some(&first) = rule.cells.iter().min() else { return };
        let at = self.point(
            first.row() as f32 + 0.08 + TOTAL_SIZE * Font::Regular.digit_height(),
            first.column() as f32 + 0.08,
        );
        let total = rule.numbers.first().filter(|&&total| total > 0);
        let total =
            total.map(|total| Label::new(total.to_string(), Font::Regular, TOTAL_SIZE * self.cell, at));
        let mut lines = Vec::new();
        for (cell, side) in rule.cells.iter().flat_map(|&cell| SIDES.map(|side| (cell, side))) {
            let shortening = |end: (isize, isize)| match &total {
                Some(label) if cell == first && (side, end) == ((-1, 0), (0, -1)) => {
                    0.11 + label.width() / self.cell
                }
                Some(_) if cell == first && (side, end) == ((0, -1), (-1, 0)) => 0.07 + TOTAL_SIZE,
                _ if !is_inside(cell, end) => CAGE_INSET,
                // At an inner corner the outline reaches into the next cell.
                _ if is_inside(cell, (side.0 + end.0, side.1 + end.1)) => -CAGE_INSET,
                _ => 0.0,
            };
            lines.extend((!is_inside(cell, side)).then(|| self.edge(cell, side, CAGE_INSET, shortening)));
        }
        let width = (self.cell / 60.0).max(0.5);
        self.marks.push(Mark::Lines(Pen { width, gray: 0.0, dash: Some(self.cell / 16.0) }, lines));
        self.marks.extend(total.map(Mark::Label));
    }

    /// In a solution, givens are bold and the rest gray.
    fn digits(&mut self, puzzle: &Board, shown: &Board) {
        let has_cages = puzzle.rules().find(RuleKind::Cage).is_some();
        let size = self.cell * if has_cages || shown.symbols() == Symbols::Numbers { 0.48 } else { 0.6 };
        for cell in shown.filled_cells() {
            let is_given = puzzle.get(cell).is_some();
            let font = if is_given && shown.clues() > puzzle.clues() { Font::Bold } else { Font::Regular };
            let middle = self
                .point(cell.row() as f32 + if has_cages { 0.55 } else { 0.5 }, cell.column() as f32 + 0.5);
            let at = Point { y: middle.y + size * font.digit_height() / 2.0, ..middle };
            let gray = if is_given { 0.0 } else { 0.3 };
            self.marks.push(Mark::Label(Label {
                gray,
                is_centred: true,
                ..Label::new(shown.symbol(cell), font, size, at)
            }));
        }
    }
}
