//! What a solution has to obey.

use super::{Cell, House, HouseKind, Rule, RuleError, RuleKind, Shape};
use std::sync::Arc;

/// The rules of a puzzle: those of standard Sudoku, and any number of others.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    shape: Shape,
    /// Never an empty list.
    extra: Option<Arc<[Rule]>>,
}

impl Rules {
    /// Standard Sudoku: each row, column and box has every digit once.
    pub const fn standard(shape: Shape) -> Self {
        Self { shape, extra: None }
    }

    /// These rules and `more`, if they fit the grid.
    pub fn with(&self, more: impl IntoIterator<Item = Rule>) -> Result<Self, RuleError> {
        let mut extra = self.extra().to_vec();
        for rule in more {
            rule.check(self.shape)?;
            if rule.cells.is_empty() && extra.contains(&rule) {
                continue;
            }
            if rule.kind == RuleKind::Jigsaw && extra.iter().any(|other| other.kind == rule.kind) {
                return Err(RuleError { kind: rule.kind, problem: "is given twice".into() });
            }
            extra.push(rule);
        }
        Ok(Self { shape: self.shape, extra: (!extra.is_empty()).then(|| extra.into()) })
    }

    /// The same rules, with boxes in place of regions that are boxes either way round.
    pub(crate) fn with_regions_as_boxes(self) -> Self {
        for shape in [self.shape, self.shape.turned()] {
            let boxes =
                [RuleKind::NoBoxes.into(), Rule::jigsaw(shape.cells().map(|cell| shape.houses_of(cell)[0]))];
            // Disjoint sets go by the boxes that the rules were stated for.
            let keeps_meaning = shape == self.shape || self.find(RuleKind::DisjointSets).is_none();
            if keeps_meaning && boxes.iter().all(|rule| self.extra().contains(rule)) {
                let extra: Vec<Rule> =
                    self.extra().iter().filter(|rule| !boxes.contains(rule)).cloned().collect();
                return Self { shape, extra: (!extra.is_empty()).then(|| extra.into()) };
            }
        }
        self
    }

    /// Rules that neighbours with no dot between them are not consecutive if it `bans_step`, and are not
    /// 1:2 if it `bans_ratio`. Any dot lifts both.
    pub(crate) fn bans_without_dots(&self, bans_step: bool, bans_ratio: bool) -> Vec<Rule> {
        use RuleKind::{AntiConsecutive, BlackDot, Pair, StrictKropki, WhiteDot};
        let has = |kinds: &[RuleKind]| self.extra().iter().any(|rule| kinds.contains(&rule.kind));
        let is_banned =
            |low: i32, high: i32| (bans_step && high == low + 1) || (bans_ratio && high == 2 * low);
        let ban = |pair: &[Cell; 2]| Rule::pair(self.shape, pair, |a, b| !is_banned(a.min(b), a.max(b)));
        match (bans_step, bans_ratio) {
            (false, false) => Vec::new(),
            (true, false) if !has(&[WhiteDot, BlackDot, Pair]) => vec![AntiConsecutive.into()],
            (true, true) if !has(&[Pair]) => vec![StrictKropki.into()],
            _ => self.neighbours_without(&[WhiteDot, BlackDot, Pair]).iter().map(ban).collect(),
        }
    }

    /// Rules that cells differ if they are at the same place in their regions, in reading order.
    pub(crate) fn disjoint_groups(&self) -> Vec<Rule> {
        let (shape, size) = (self.shape, self.shape.size());
        if shape.cells().all(|cell| self.region(cell) == shape.houses_of(cell)[0].number()) {
            return vec![RuleKind::DisjointSets.into()];
        }
        let (mut groups, mut counts) = (vec![Vec::new(); size], vec![0; size]);
        for cell in shape.cells() {
            groups[counts[self.region(cell)]].push(cell);
            counts[self.region(cell)] += 1;
        }
        groups.into_iter().map(|cells| Rule::new(RuleKind::AllDifferent, [], cells)).collect()
    }

    /// The size of the grid, and its boxes.
    pub const fn shape(&self) -> Shape {
        self.shape
    }

    /// The rules beyond those of standard Sudoku.
    pub fn extra(&self) -> &[Rule] {
        self.extra.as_deref().unwrap_or_default()
    }

    /// The first rule of this kind.
    pub fn find(&self, kind: RuleKind) -> Option<&Rule> {
        self.extra().iter().find(|rule| rule.kind == kind)
    }

    /// The number of the jigsaw region of `cell`, or else of its box, counted from 0.
    pub fn region(&self, cell: Cell) -> usize {
        match self.find(RuleKind::Jigsaw) {
            Some(jigsaw) => jigsaw.numbers[self.shape.index(cell)] as usize,
            None => self.shape.houses_of(cell)[0].number(),
        }
    }

    /// The other cells of the row, the column and the box of `cell`.
    pub fn peers(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        let (shape, has_boxes) = (self.shape, self.find(RuleKind::NoBoxes).is_none());
        let (height, width) = if has_boxes { (shape.box_height(), shape.box_width()) } else { (1, 1) };
        let (top, left) = (cell.row() / height * height, cell.column() / width * width);
        let in_row = move |row: usize| {
            let columns = match row {
                _ if row == cell.row() => 0..shape.size(),
                _ if (top..top + height).contains(&row) => left..left + width,
                _ => cell.column()..cell.column() + 1,
            };
            columns.map(move |column| shape.cell(row * shape.size() + column))
        };
        (0..shape.size()).flat_map(in_row).filter(move |&other| other != cell)
    }

    /// Each box, column and row that holds every digit once, with its cells in reading order.
    pub fn houses(&self) -> Vec<(House, Vec<Cell>)> {
        let size = self.shape.size();
        let all = HouseKind::ALL.into_iter().flat_map(|kind| (0..size).map(move |number| kind.house(number)));
        let mut houses: Vec<_> = all.map(|house| (house, Vec::with_capacity(size))).collect();
        for cell in self.shape.cells() {
            for house in self.shape.houses_of(cell) {
                houses[house.kind as usize * size + house.number()].1.push(cell);
            }
        }
        houses.drain(..if self.find(RuleKind::NoBoxes).is_some() { size } else { 0 });
        houses
    }
}
