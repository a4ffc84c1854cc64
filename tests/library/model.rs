//! Boards, shapes, names, limits and errors.

use crate::*;
use ninefold::{Board, Cell, Count, Digit, DigitSet, Level, Limit, Outcome, Shape, Symbols, Symmetry};
use std::time::Duration;

fn cell(row: usize, column: usize) -> Cell {
    Cell::new(row - 1, column - 1).unwrap()
}

#[test]
fn shapes_levels_and_symmetries_parse_what_they_print() {
    for shape in Shape::ALL.into_iter().flat_map(|shape| [shape, shape.turned()]) {
        assert_eq!(shape.to_string().parse(), Ok(shape));
        assert!(shape.cells().is_sorted() && shape.cells().map(|cell| shape.index(cell)).eq(0..shape.area()));
    }
    assert_eq!("4×4".parse::<Shape>().unwrap().size(), 4);
    assert!(Level::ALL.iter().all(|level| level.to_string().to_uppercase().parse() == Ok(*level)));
    assert!(Symmetry::ALL.iter().all(|symmetry| symmetry.to_string().parse() == Ok(*symmetry)));
    assert_eq!(
        "hrad".parse::<Level>().unwrap_err().to_string(),
        "\"hrad\" is not one of easy, medium, hard, expert, extreme"
    );
}

#[test]
fn boards_that_differ_only_in_spelling_are_equal() {
    let board = |symbols| Board::new(Shape::of_size(16).unwrap(), symbols, &[12; 256]).unwrap();
    assert_ne!(board(Symbols::FromOne).to_string(), board(Symbols::Numbers).to_string());
    assert_eq!(std::collections::HashSet::from([board(Symbols::FromOne), board(Symbols::Numbers)]).len(), 1);
}

#[test]
fn givens_entries_and_marks_are_told_apart_and_obeyed() {
    let (puzzle, blank) = (Board::from(grid(CLASSIC)), cell(1, 3));
    let mut board = puzzle.clone();
    assert!(
        !board.enter(cell(1, 1), None)
            && !board.enter(blank, Digit::new(10))
            && board.enter(blank, Digit::new(1))
    );
    assert!(board.is_given(cell(1, 1)) && !board.is_given(blank) && board.get(blank) == Digit::new(1));
    assert_eq!(board.count(2, Limit::none()), Ok(Count::Exactly(0)));
    board.enter(blank, None);
    assert_eq!((&board, board.as_grid()), (&puzzle, puzzle.as_grid()));

    for (marks, is_solvable) in [([1, 2], false), ([2, 4], true)] {
        board.mark(blank, marks.into_iter().filter_map(Digit::new).collect::<DigitSet>());
        assert_eq!(board.solve(Limit::none()).unwrap().outcome != Outcome::Unsolvable, is_solvable);
        assert_eq!(board.check_answer(&grid(ANSWER).into()).is_ok(), is_solvable);
    }
}

#[test]
fn every_clash_is_listed() {
    let clashes = Board::from(grid(&CLASSIC.replace("53..7....", "55..7...3"))).clashes();
    let expected = [
        "5 is twice in row 1, at r1c1 and r1c2",
        "5 is twice in box 1, at r1c1 and r1c2",
        "3 is twice in column 9, at r1c9 and r4c9",
    ];
    assert_eq!(clashes.iter().map(ToString::to_string).collect::<Vec<_>>(), expected);
}

#[test]
fn an_endless_count_stops_at_its_limit_or_when_it_is_cancelled() {
    for shape in [Shape::CLASSIC, Shape::of_size(16).unwrap()] {
        let empty = Board::new(shape, Symbols::FromOne, &vec![0; shape.area()]).unwrap();
        assert!(empty.count(u64::MAX, Duration::ZERO).is_err());
        let limit = Limit::none();
        let outcome = empty.for_each_solution(limit.clone(), |_| {
            limit.cancel();
            std::ops::ControlFlow::Continue(())
        });
        assert!(outcome.unwrap_err().found > 0);
    }
}

#[test]
fn a_failed_read_keeps_its_kind_and_message() {
    struct Broken;
    impl std::io::Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
            Err(std::io::Error::other("unplugged"))
        }
    }
    let error = Reader::new(Broken).next().unwrap().unwrap_err();
    assert_eq!(error.cause, ninefold::Cause::Io(std::io::ErrorKind::Other, "unplugged".into()));
}
