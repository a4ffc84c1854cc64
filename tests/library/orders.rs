//! Puzzles to order, and what setters are told about theirs.

use crate::*;
use ninefold::{
    Analysis, Board, Candidate, Cell, Generator, Level, Limit, Order, Outcome, Rule, RuleKind, Shape,
    Symmetry, Technique,
};
use std::time::Duration;

fn shape(size: usize) -> Shape {
    Shape::of_size(size).unwrap()
}

fn order(size: usize, wish: impl FnOnce(&mut Order)) -> Order {
    let mut order = Order::new(Generator::new(18), shape(size));
    wish(&mut order);
    order
}

fn outcome(board: &Board) -> Outcome<Board> {
    board.solve(Limit::none()).unwrap().outcome
}

/// Three proper puzzles, each of which depends only on its number.
#[track_caller]
fn made(order: &Order) -> Vec<Board> {
    let puzzles = order.boards(0..3, Duration::MAX).unwrap();
    assert!(puzzles.iter().all(|puzzle| matches!(outcome(puzzle), Outcome::Unique(_))));
    assert_eq!(puzzles[2..], order.boards(2..3, Duration::MAX).unwrap());
    puzzles
}

#[test]
fn clues_rating_and_symmetry_combine() {
    for (clues, symmetry) in
        [(21..=21, Symmetry::None), (38..=42, Symmetry::Rotate90), (24..=25, Symmetry::Mirror)]
    {
        let ratings = "2.0".parse().unwrap()..="4.2".parse().unwrap();
        let order = order(9, |order| {
            order.clues = Some(clues.clone());
            order.rating = Some(ratings.clone());
            order.generator.symmetry = symmetry;
        });
        for puzzle in made(&order) {
            assert!(
                clues.contains(&puzzle.clues()) && symmetry.holds(puzzle.shape(), &puzzle.filled_cells())
            );
            assert!(ratings.contains(&puzzle.steps().unwrap().rate().rating));
        }
    }
}

#[test]
fn a_technique_is_needed_and_nothing_later_is() {
    for technique in [Technique::NakedSingle, Technique::HiddenPair, Technique::XyzWing, Technique::WWing] {
        for puzzle in made(&order(9, |order| order.technique = Some(technique))) {
            assert_eq!(puzzle.steps().unwrap().map(|step| step.technique).max(), Some(technique));
        }
    }
}

#[test]
fn a_pattern_is_kept() {
    let pattern = Board::from(grid(CLASSIC)).filled_cells();
    let order = order(9, |order| {
        order.pattern = Some(pattern.clone());
        order.generator.level = Some(Level::Medium);
    });
    assert!(
        made(&order)
            .iter()
            .all(|puzzle| puzzle.filled_cells() == pattern && puzzle.level() == Ok(Level::Medium))
    );
}

#[test]
fn a_small_puzzle_is_easy_exactly_if_singles_finish_it() {
    for (size, level) in
        [(4, Level::Easy), (6, Level::Easy), (6, Level::Hard), (8, Level::Easy), (8, Level::Hard)]
    {
        for mut board in made(&order(size, |order| order.generator.level = Some(level))) {
            while let Some(hint) =
                board.hints().unwrap().pop().filter(|hint| hint.step.technique != Technique::Trial)
            {
                board.enter(hint.step.placed.unwrap().cell, hint.step.placed.map(|placed| placed.digit));
            }
            assert_eq!(board.is_complete(), level == Level::Easy);
        }
    }
}

#[test]
fn killers_and_jigsaws_have_well_formed_cages_and_regions() {
    for size in [6, 9] {
        for killer in made(&order(size, |order| order.has_cages = true)) {
            let mut cells: Vec<Cell> =
                killer.rules().extra().iter().flat_map(|cage| cage.cells.clone()).collect();
            cells.sort();
            assert!(killer.clues() == 0 && cells.into_iter().eq(shape(size).cells()));
            let is_well_formed =
                |cage: &Rule| (2..=5).contains(&cage.cells.len()) && shape(size).is_connected(&cage.cells);
            assert!(killer.rules().extra().iter().all(is_well_formed));
        }
        let jigsaws = order(size, |order| {
            order.has_regions = true;
            order.rules = Rule::named("anti-king").unwrap();
        });
        for jigsaw in made(&jigsaws) {
            let region = |number| {
                Vec::from_iter(shape(size).cells().filter(|&cell| jigsaw.rules().region(cell) == number))
            };
            assert!((0..size).all(|number| shape(size).is_connected(&region(number))));
            assert!(
                jigsaw.rules().find(RuleKind::AntiKing).is_some()
                    && jigsaw.rules().find(RuleKind::NoBoxes).is_some()
            );
        }
    }
}

#[test]
fn analysis_agrees_with_the_list_of_solutions() {
    for puzzle in Generator::new(18).grids(0..20).into_iter().map(Board::from) {
        let open = puzzle.with_given(puzzle.filled_cells()[3], None);
        let solutions = naive::solutions(open.values(), 3, 3, usize::MAX);
        let Ok(Analysis::Multiple { candidates, fixes }) = open.analyse(Limit::none()) else {
            panic!("{open}")
        };
        for (index, cell) in Cell::classic().enumerate() {
            for digit in Shape::CLASSIC.digits().iter() {
                let count = solutions.iter().filter(|solution| solution[index] == digit.get()).count();
                assert_eq!(
                    (candidates[index].contains(digit), fixes.contains(&Candidate { cell, digit })),
                    (count > 0, count == 1)
                );
            }
        }
    }
}

#[test]
fn nothing_can_go_from_a_minimal_form_or_a_conflict() {
    let classic = Board::from(grid(CLASSIC));
    let Ok(Analysis::Unique { redundant, minimal }) = classic.analyse(Limit::none()) else { panic!() };
    let is_spare = |board: &Board, cell: Cell| outcome(&board.with_given(cell, None)) == outcome(&classic);
    assert_eq!(
        redundant,
        Vec::from_iter(classic.filled_cells().into_iter().filter(|&cell| is_spare(&classic, cell)))
    );
    assert!(
        outcome(&minimal) == outcome(&classic)
            && !minimal.filled_cells().iter().any(|&cell| is_spare(&minimal, cell))
    );

    for (wrong, most) in [("531", 30), ("535", 2)] {
        let wrong: Board = CLASSIC.replacen("53.", wrong, 1).parse().unwrap();
        let Ok(Analysis::Unsolvable { conflict }) = wrong.analyse(Limit::none()) else { panic!() };
        let alone = conflict
            .iter()
            .fold(Board::from(Grid::EMPTY), |board, &cell| board.with_given(cell, wrong.get(cell)));
        assert!(conflict.len() <= most && outcome(&alone) == Outcome::Unsolvable);
        assert!(conflict.iter().all(|&cell| outcome(&alone.with_given(cell, None)) != Outcome::Unsolvable));
    }
}
