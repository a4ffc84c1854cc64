//! Every kind of rule against brute force, with a definition of its own.

use fastrand::Rng;
use ninefold::{Board, Cell, Limit, Rule, RuleKind, RuleKind::*, Shape, Symbols};
use std::ops::ControlFlow;

/// All ways to fill the blanks so that no row, column or box has a repeat.
fn fillings(shape: Shape, values: &mut Vec<u8>, has_boxes: bool, all: &mut Vec<Vec<u8>>) {
    let Some(index) = values.iter().position(|&value| value == 0) else { return all.push(values.clone()) };
    let own = shape.houses_of(shape.cell(index));
    let sees = |cell: Cell| (usize::from(!has_boxes)..3).any(|kind| shape.houses_of(cell)[kind] == own[kind]);
    let seen: Vec<u8> =
        shape.cells().filter(|&cell| sees(cell)).map(|cell| values[shape.index(cell)]).collect();
    for value in (1..=shape.size() as u8).filter(|value| !seen.contains(value)) {
        values[index] = value;
        fillings(shape, values, has_boxes, all);
    }
    values[index] = 0;
}

fn gap(a: Cell, b: Cell) -> (usize, usize) {
    let (rows, columns) = (a.row().abs_diff(b.row()), a.column().abs_diff(b.column()));
    (rows.min(columns), rows.max(columns))
}

fn obeys(rule: &Rule, rules: &[Rule], shape: Shape, grid: &[u8]) -> bool {
    let (size, cells) = (shape.size(), &rule.cells);
    let at = |cell: Cell| i32::from(grid[shape.index(cell)]);
    let v: Vec<i32> = cells.iter().map(|&cell| at(cell)).collect();
    let (number, sum) = (rule.numbers.first().copied().unwrap_or(0), v.iter().sum::<i32>());
    let everywhere = |holds: &dyn Fn(Cell, Cell) -> bool| {
        shape.cells().all(|a| shape.cells().all(|b| a == b || holds(a, b)))
    };
    let differ = |see: &dyn Fn(Cell, Cell) -> bool| everywhere(&|a, b| at(a) != at(b) || !see(a, b));
    let unmarked = |kinds: &[RuleKind], holds: &dyn Fn(i32, i32) -> bool| {
        let is_marked = |a, b| {
            rules
                .iter()
                .any(|rule| kinds.contains(&rule.kind) && rule.cells.contains(&a) && rule.cells.contains(&b))
        };
        everywhere(&|a, b| gap(a, b) != (0, 1) || is_marked(a, b) || holds(at(a), at(b)))
    };
    let neighbours = |holds: &dyn Fn(i32, i32) -> bool| {
        (0..v.len()).all(|j| (0..j).all(|i| gap(cells[i], cells[j]) != (0, 1) || holds(v[i], v[j])))
    };
    let are_different = differ(&|a, b| cells.contains(&a) && cells.contains(&b));
    let (height, width) = (shape.box_height(), shape.box_width());
    match rule.kind {
        NoBoxes => true,
        Diagonal => differ(&|a, b| {
            [a, b].iter().all(|cell| {
                if number == 1 { cell.row() + cell.column() + 1 == size } else { cell.row() == cell.column() }
            })
        }),
        Jigsaw => differ(&|a, b| rule.numbers[shape.index(a)] == rule.numbers[shape.index(b)]),
        Windoku => {
            let window = |at: usize| [1, 5].into_iter().find(|&start| (start..start + width).contains(&at));
            let of = |cell: Cell| window(cell.row()).zip(window(cell.column()));
            differ(&|a, b| of(a).is_some() && of(a) == of(b))
        }
        DisjointSets => {
            differ(&|a, b| a.row() % height == b.row() % height && a.column() % width == b.column() % width)
        }
        AntiKnight => differ(&|a, b| gap(a, b) == (1, 2)),
        AntiKing => differ(&|a, b| gap(a, b).1 == 1),
        AntiConsecutive => unmarked(&[], &|a, b| a != b + 1),
        StrictKropki => unmarked(&[WhiteDot, BlackDot], &|a, b| a != b + 1 && a != 2 * b),
        StrictXV => unmarked(&[X, V], &|a, b| ![5, 10].contains(&(a + b))),
        AllDifferent => are_different,
        Cage => are_different && (number == 0 || sum == number),
        Sum if rule.numbers.len() == 1 => sum == number,
        Sum => v.iter().zip(&rule.numbers[1..]).map(|(value, factor)| value * factor).sum::<i32>() == number,
        LittleKiller => {
            let (row, column) = (cells[0].row(), cells[0].column());
            let is_falling = column == 0 || (column == size - 1 && row > 0);
            let is_on = |cell: &Cell| {
                if is_falling {
                    cell.row() + column == cell.column() + row
                } else {
                    cell.row() + cell.column() == row + column
                }
            };
            shape.cells().filter(is_on).map(at).sum::<i32>() == number
        }
        Arrow => sum == 2 * v[0],
        PillArrow => 10 * at(cells[0].min(cells[1])) + at(cells[0].max(cells[1])) == sum - v[0] - v[1],
        Thermo => v.is_sorted_by(|a, b| a < b),
        WhiteDot => neighbours(&|a, b| (a - b).abs() == 1),
        BlackDot => neighbours(&|a, b| a.max(b) == 2 * a.min(b)),
        X => neighbours(&|a, b| a + b == 10),
        V => neighbours(&|a, b| a + b == 5),
        GreaterThan => neighbours(&|a, b| a > b),
        Whisper => v.is_sorted_by(|a, b| (a - b).abs() >= number),
        Renban => are_different && v.iter().all(|a| v.iter().all(|b| a - b < v.len() as i32)),
        Palindrome => v.iter().eq(v.iter().rev()),
        Between => {
            let ends = [v[0], v[v.len() - 1]];
            v[1..v.len() - 1]
                .iter()
                .all(|value| ends.iter().any(|end| end < value) && ends.iter().any(|end| end > value))
        }
        RegionSumLine => {
            let parts = cells.chunk_by(|&a, &b| shape.houses_of(a)[0] == shape.houses_of(b)[0]);
            parts.map(|part| part.iter().map(|&cell| at(cell)).sum::<i32>()).is_sorted_by(|a, b| a == b)
        }
        Quad => {
            let square = shape.cells().filter(|&cell| {
                cell.row() >= cells[0].row()
                    && cell.column() >= cells[0].column()
                    && gap(cell, cells[0]).1 <= 1
            });
            let mut rest: Vec<i32> = square.map(at).collect();
            rule.numbers
                .iter()
                .all(|digit| rest.iter().position(|own| own == digit).map(|at| rest.remove(at)).is_some())
        }
        Sandwich => {
            let crusts: Vec<usize> = (0..size).filter(|&at| [1, size as i32].contains(&v[at])).collect();
            v[crusts[0] + 1..crusts[1]].iter().sum::<i32>() == number
        }
        Pair => v.is_sorted_by(|a, b| {
            let bit = (a - 1) as usize * size + (b - 1) as usize;
            rule.numbers[bit / 6] >> (bit % 6) & 1 == 1
        }),
        kind => panic!("{kind} has no definition here"),
    }
}

fn random_rule(kind: RuleKind, shape: Shape, rng: &mut Rng) -> Rule {
    let (size, top) = (shape.size(), shape.size() as i32);
    let length = if matches!(kind, Sum | PillArrow) { rng.usize(2..20) } else { rng.usize(1..6) };
    let mut cells = vec![shape.cell(rng.usize(..shape.area()))];
    while cells.len() < length {
        let last = cells[cells.len() - 1];
        cells.extend(rng.choice(shape.cells().filter(|&cell| gap(cell, last).1 == 1).collect::<Vec<_>>()));
    }
    let total = rng.i32(0..=top * length as i32);
    match kind {
        NoBoxes | Windoku | DisjointSets | AntiKnight | AntiKing | AntiConsecutive | StrictKropki
        | StrictXV => kind.into(),
        Diagonal => Rule::new(kind, [rng.i32(0..2) * 2 - 1], []),
        Jigsaw => {
            let mut regions: Vec<i32> =
                shape.cells().map(|cell| shape.houses_of(cell)[0].number() as i32).collect();
            regions.swap(rng.usize(size * size / 2..size * size), rng.usize(size * size / 2..size * size));
            Rule::new(kind, regions, [])
        }
        Sum if rng.bool() => Rule::new(
            kind,
            [vec![total - top], cells.iter().map(|_| rng.i32(-1..=2)).collect()].concat(),
            cells,
        ),
        Cage | Sum => Rule::new(kind, [total], cells),
        LittleKiller => Rule::new(kind, [total], &cells[..1]),
        PillArrow => Rule::new(kind, [2], cells),
        Whisper => Rule::new(kind, [rng.i32(1..top)], cells),
        Quad => Rule::new(kind, cells.iter().map(|_| rng.i32(1..=top)).collect::<Vec<_>>(), &cells[..1]),
        Sandwich => {
            let along: fn(Cell) -> usize = if rng.bool() { Cell::row } else { Cell::column };
            Rule::new(
                kind,
                [total],
                shape.cells().filter(|&cell| along(cell) == along(cells[0])).collect::<Vec<_>>(),
            )
        }
        Pair => {
            Rule::new(kind, (0..shape.area().div_ceil(6)).map(|_| rng.i32(0..64)).collect::<Vec<_>>(), cells)
        }
        _ => Rule::new(kind, [], cells),
    }
}

const KINDS: [RuleKind; 29] = [
    Diagonal,
    Jigsaw,
    Windoku,
    DisjointSets,
    AntiKnight,
    AntiKing,
    AntiConsecutive,
    StrictKropki,
    StrictXV,
    AllDifferent,
    Cage,
    Sum,
    LittleKiller,
    Arrow,
    PillArrow,
    Thermo,
    WhiteDot,
    BlackDot,
    X,
    V,
    GreaterThan,
    Whisper,
    Renban,
    Palindrome,
    Between,
    RegionSumLine,
    Quad,
    Sandwich,
    Pair,
];

/// Checks a variant whose `grids` are all that obey the standard rules. Returns how many obey its own.
fn check(board: &Board, grids: &[Vec<u8>]) -> usize {
    let (shape, rules, text) = (board.shape(), board.rules().extra(), board.to_puzzle_text());
    let is_solution = |grid: &&Vec<u8>| rules.iter().all(|rule| obeys(rule, rules, shape, grid));
    let expected: Vec<Vec<u8>> = grids.iter().filter(is_solution).cloned().collect();
    for board in [board, &text.parse().unwrap()] {
        let mut found = Vec::new();
        let visit = |solution: &Board| {
            found.push(solution.values().to_vec());
            ControlFlow::Continue(())
        };
        board.for_each_solution(Limit::none(), visit).unwrap();
        found.sort();
        assert_eq!(found, expected, "{text}");
    }
    for grid in grids.iter().take(8).chain(expected.first()) {
        let answer = Board::new(shape, Symbols::Numbers, grid).unwrap();
        assert_eq!(board.check_answer(&answer).is_ok(), expected.contains(grid), "{text} {answer}");
    }
    expected.len()
}

/// A puzzle with many solutions, and those.
fn open_puzzle(shape: Shape, has_boxes: bool, rng: &mut Rng) -> (Board, Vec<Vec<u8>>) {
    let empty = Board::new(shape, Symbols::Numbers, &vec![0; shape.area()]).unwrap();
    let mut values = empty.solve(Limit::none()).unwrap().outcome.solution().unwrap().values().to_vec();
    loop {
        values[rng.usize(..shape.area())] = 0;
        let mut grids = Vec::new();
        fillings(shape, &mut values, has_boxes, &mut grids);
        if grids.len() >= if shape.size() > 6 { 12 } else { 200 } {
            return (Board::new(shape, Symbols::Numbers, &values).unwrap(), grids);
        }
    }
}

#[test]
fn each_rule_has_the_solutions_that_brute_force_finds() {
    let mut rng = Rng::with_seed(1);
    let mut narrowing = std::collections::HashSet::new();
    for shape in
        ["4x4", "6x6", "6x6 with 3x2 boxes", "9x9", "12x12"].map(|text| text.parse::<Shape>().unwrap())
    {
        let (puzzle, grids) = open_puzzle(shape, true, &mut rng);
        for kind in KINDS {
            for _ in 0..if random_rule(kind, shape, &mut rng).cells.is_empty() { 2 } else { 30 } {
                let Ok(board) = puzzle.clone().with_rules([random_rule(kind, shape, &mut rng)]) else {
                    continue;
                };
                narrowing.extend((1..grids.len()).contains(&check(&board, &grids)).then_some(kind));
            }
        }
    }
    // No small grid obeys the others by themselves; the next test has them.
    let missing: Vec<_> = KINDS.into_iter().filter(|kind| !narrowing.contains(kind)).collect();
    assert!(
        missing.iter().all(|kind| [AntiKing, AntiConsecutive, StrictKropki, StrictXV].contains(kind)),
        "{missing:?}"
    );
}

#[test]
fn rules_that_a_grid_obeys_work_together() {
    let mut rng = Rng::with_seed(2);
    for round in 0..60 {
        let (shape, has_boxes) = (Shape::ALL[round % 2], round % 3 > 0);
        let (puzzle, grids) = open_puzzle(shape, has_boxes, &mut rng);
        let grid = rng.choice(&grids).unwrap();
        let mut rules = Vec::from_iter((!has_boxes).then(|| Rule::from(NoBoxes)));
        let [marks, strict] =
            if round % 4 < 2 { [[X, V], [StrictXV; 2]] } else { [[WhiteDot, BlackDot], [StrictKropki; 2]] };
        if round % 5 == 0 {
            let pairs = shape.cells().flat_map(|a| {
                shape.cells().filter(move |&b| a < b && gap(a, b) == (0, 1)).map(move |b| [a, b])
            });
            rules.extend(
                pairs
                    .flat_map(|pair| marks.map(|kind| Rule::new(kind, [], pair)))
                    .filter(|rule| obeys(rule, &[], shape, grid)),
            );
            rules.push(strict[0].into());
        }
        for _ in 0..40 {
            let kind = if round % 7 < 3 { Cage } else { *rng.choice(&KINDS[2..]).unwrap() };
            let rule = random_rule(kind, shape, &mut rng);
            if puzzle.rules().with([rule.clone()]).is_ok() && obeys(&rule, &rules, shape, grid) {
                rules.push(rule);
            }
        }
        assert!(check(&puzzle.with_rules(rules).unwrap(), &grids) >= 1);
    }
}

#[test]
fn sums_derived_from_cages_lose_no_solution() {
    let (mut rng, shape) = (Rng::with_seed(3), Shape::ALL[0]);
    let (empty, mut grids) = (Board::new(shape, Symbols::FromOne, &[0; 16]).unwrap(), Vec::new());
    fillings(shape, &mut vec![0; 16], true, &mut grids);
    let mut counts = Vec::new();
    for _ in 0..200 {
        let grid = rng.choice(&grids).unwrap();
        let cage = |mut rule: Rule| {
            rule.numbers = vec![rule.cells.iter().map(|&cell| i32::from(grid[shape.index(cell)])).sum()];
            Rule { kind: Sum, ..rule }
        };
        let cages: Vec<_> = (0..2).map(|_| cage(random_rule(Cage, shape, &mut rng))).collect();
        counts.push(check(&empty.clone().with_rules(cages).unwrap(), &grids));
    }
    assert!(counts.iter().filter(|&&count| count > 20).count() > 20);
}
