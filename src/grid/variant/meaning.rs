//! What each kind of rule means, as constraints.

use super::{Constraint, Relation, Rule, RuleKind};
use crate::grid::{Cell, Digit, Rules, Shape};

impl Rule {
    /// Its constraints, as one of `rules`.
    pub(crate) fn constraints(&self, rules: &Rules) -> Vec<Constraint> {
        use Constraint::{Different, Run};
        use RuleKind::*;
        let (shape, cells) = (rules.shape(), &self.cells[..]);
        let (size, number) = (shape.size(), self.numbers.first().copied().unwrap_or(0));
        let related = |pairs: Vec<[Cell; 2]>, allows: &dyn Fn(i32, i32) -> bool| -> Vec<Constraint> {
            let relation = Relation::of(size, allows);
            pairs.into_iter().map(|pair| Constraint::Pair(pair, relation.clone())).collect()
        };
        let steps = || cells.windows(2).map(|step| [step[0], step[1]]).collect();
        let differing = |pairs: Vec<[Cell; 2]>| pairs.iter().map(|pair| Different(pair.into())).collect();
        let (height, width) = (shape.box_height(), shape.box_width());
        match self.kind {
            NoBoxes => Vec::new(),
            Diagonal => {
                let row = |column: usize| if number == 1 { size - 1 - column } else { column };
                vec![Different((0..size).map(|column| Cell::at(row(column), column)).collect())]
            }
            Jigsaw => groups(shape, |cell| Some(self.numbers[shape.index(cell)] as usize)),
            Windoku => groups(shape, |cell| {
                let window = |at: usize| (!at.is_multiple_of(width + 1)).then_some(at / (width + 1));
                let [band, stack] = [window(cell.row())?, window(cell.column())?];
                (band.max(stack) < width - 1).then_some(band * width + stack)
            }),
            DisjointSets => groups(shape, |cell| Some(cell.row() % height * width + cell.column() % width)),
            AntiKnight => differing(moves(shape, &[(1, 2), (1, -2), (2, 1), (2, -1)])),
            AntiKing => differing(moves(shape, &[(1, 1), (1, -1)])),
            AntiConsecutive => related(rules.neighbours_without(&[]), &|a, b| a.abs_diff(b) != 1),
            StrictKropki => related(rules.neighbours_without(&[WhiteDot, BlackDot]), &|a, b| {
                a.abs_diff(b) != 1 && a != 2 * b && b != 2 * a
            }),
            StrictXV => related(rules.neighbours_without(&[X, V]), &|a, b| a + b != 5 && a + b != 10),
            AllDifferent | Cage if number == 0 => vec![Different(self.distinct_cells())],
            AllDifferent | Cage => vec![Different(self.distinct_cells()), balance(cells, &[], number)],
            Sum if self.numbers.len() == 1 => vec![balance(cells, &[], number)],
            Sum => {
                let terms = cells.iter().copied().zip(self.numbers[1..].iter().copied());
                vec![Constraint::Sum(terms.collect(), number)]
            }
            LittleKiller => vec![balance(&self.little_killer(shape), &[], number)],
            Arrow => vec![balance(&cells[1..], &cells[..1], 0)],
            PillArrow => {
                let (pill, shaft) = cells.split_at(number as usize);
                let mut pill = pill.to_vec();
                pill.sort();
                let places = pill.into_iter().rev().zip([-1, -10, -100]);
                vec![Constraint::Sum(shaft.iter().map(|&cell| (cell, 1)).chain(places).collect(), 0)]
            }
            Thermo => related(steps(), &|a, b| a < b)
                .into_iter()
                .chain([Different(self.distinct_cells())])
                .collect(),
            WhiteDot => related(self.neighbours(), &|a, b| a.abs_diff(b) == 1),
            BlackDot => related(self.neighbours(), &|a, b| a == 2 * b || b == 2 * a),
            X => related(self.neighbours(), &|a, b| a + b == 10),
            V => related(self.neighbours(), &|a, b| a + b == 5),
            GreaterThan => related(self.neighbours(), &|a, b| a > b),
            Whisper => related(steps(), &|a, b| (a - b).abs() >= number),
            Renban => vec![Different(cells.into()), Run(cells.into())],
            Palindrome => {
                let mirrored = cells.iter().zip(cells.iter().rev()).take(cells.len() / 2);
                related(mirrored.map(|(&a, &b)| [a, b]).collect(), &|a, b| a == b)
            }
            Between => vec![Constraint::Between(cells.into())],
            RegionSumLine => {
                let stretches: Vec<_> = cells.chunk_by(|&a, &b| rules.region(a) == rules.region(b)).collect();
                let shortest = (0..stretches.len()).min_by_key(|&at| stretches[at].len()).unwrap_or(0);
                let others = (0..stretches.len()).filter(|&at| at != shortest);
                others.map(|at| balance(stretches[at], stretches[shortest], 0)).collect()
            }
            Quad => {
                let square = (0..4).map(|at| Cell::at(cells[0].row() + at / 2, cells[0].column() + at % 2));
                let digits = self.numbers.iter().filter_map(|&number| Digit::new(number as u8));
                vec![Constraint::Contains(square.collect(), digits.collect())]
            }
            Sandwich => vec![Constraint::Sandwich(cells.into(), number)],
            Pair => related(steps(), &|a, b| {
                let bit = (a as usize - 1) * size + b as usize - 1;
                self.numbers.get(bit / 6).is_some_and(|six| six >> (bit % 6) & 1 == 1)
            }),
        }
    }

    /// A rule that each of `cells` and the next are a pair that it `allows`.
    pub(crate) fn pair(shape: Shape, cells: &[Cell], allows: impl Fn(i32, i32) -> bool) -> Self {
        let mut numbers = vec![0; shape.area().div_ceil(6)];
        for (bit, pair) in shape.cells().enumerate() {
            numbers[bit / 6] |=
                i32::from(allows(pair.row() as i32 + 1, pair.column() as i32 + 1)) << (bit % 6);
        }
        Self::new(RuleKind::Pair, numbers, cells)
    }

    /// A cell that is listed twice counts twice in a sum, but need not differ from itself.
    pub(super) fn distinct_cells(&self) -> Vec<Cell> {
        let mut cells = self.cells.clone();
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// The pairs of its cells that share a side, the earlier one first.
    fn neighbours(&self) -> Vec<[Cell; 2]> {
        let pairs = self
            .cells
            .iter()
            .enumerate()
            .flat_map(|(at, &first)| self.cells[at + 1..].iter().map(move |&second| [first, second]));
        pairs.filter(|[first, second]| first.touches(*second)).collect()
    }

    /// The diagonal that starts at its cell, if that is on the edge.
    pub(super) fn little_killer(&self, shape: Shape) -> Vec<Cell> {
        let (start, last) = (self.cells[0], shape.size() - 1);
        let step = match (start.row(), start.column()) {
            (_, 0) => (1, 1),
            (0, _) => (1, -1),
            (_, column) if column == last => (-1, -1),
            (row, _) if row == last => (-1, 1),
            _ => return Vec::new(),
        };
        shape.ray(start, step)
    }
}

impl Rules {
    /// The pairs of cells that share a side, and that no rule of these `kinds` joins.
    pub(crate) fn neighbours_without(&self, kinds: &[RuleKind]) -> Vec<[Cell; 2]> {
        let marking = self.extra().iter().filter(|rule| kinds.contains(&rule.kind));
        let mut marked: Vec<_> =
            marking.flat_map(Rule::neighbours).map(|[a, b]| [a.min(b), a.max(b)]).collect();
        marked.sort();
        let mut pairs = moves(self.shape(), &[(0, 1), (1, 0)]);
        pairs.retain(|pair| marked.binary_search(pair).is_err());
        pairs
    }
}

/// The `added` cells less the `subtracted` ones make the `total`.
fn balance(added: &[Cell], subtracted: &[Cell], total: i32) -> Constraint {
    let terms = added.iter().map(|&cell| (cell, 1)).chain(subtracted.iter().map(|&cell| (cell, -1)));
    Constraint::Sum(terms.collect(), total)
}

/// The cells of each group differ.
fn groups(shape: Shape, group_of: impl Fn(Cell) -> Option<usize>) -> Vec<Constraint> {
    let mut groups = vec![Vec::new(); shape.size()];
    shape
        .cells()
        .filter_map(|cell| Some((group_of(cell)?, cell)))
        .for_each(|(at, cell)| groups[at].push(cell));
    groups.into_iter().filter(|group| !group.is_empty()).map(Constraint::Different).collect()
}

/// The pairs of cells that are one of these `steps` apart.
fn moves(shape: Shape, steps: &[(isize, isize)]) -> Vec<[Cell; 2]> {
    let from = |cell: Cell| steps.iter().filter_map(move |&step| Some([cell, shape.moved(cell, step)?]));
    shape.cells().flat_map(from).collect()
}
