//! What is said to be wrong with a puzzle that has no solution.

use crate::*;
use ninefold::{Board, Cell, Digit, Generator, Limit, Order, Outcome, Shape, WrongSum};

const KILLER: &str = include_str!("../../puzzles/killer.txt");

fn meant(text: &str) -> Vec<String> {
    text.parse::<Board>().unwrap().repairs(Limit::none()).unwrap().iter().map(ToString::to_string).collect()
}

fn is_unsolvable(board: &Board) -> bool {
    board.solve(Limit::none()).unwrap().outcome == Outcome::Unsolvable
}

/// `puzzle` after one slip of this kind.
fn slipped(puzzle: &Board, kind: usize, rng: &mut fastrand::Rng) -> Board {
    let (shape, size) = (puzzle.shape(), puzzle.shape().size());
    let digit = Digit::new(rng.u8(1..=size as u8));
    let (filled, blank): (Vec<Cell>, Vec<Cell>) = shape.cells().partition(|&cell| puzzle.get(cell).is_some());
    let cell = rng.choice(filled).unwrap();
    match kind {
        0 => puzzle.with_given(cell, digit),
        1 => puzzle.with_given(rng.choice(blank).unwrap(), digit),
        2 => {
            let other = rng.choice(shape.neighbours(cell).collect::<Vec<_>>()).unwrap();
            puzzle.with_given(cell, puzzle.get(other)).with_given(other, puzzle.get(cell))
        }
        _ => {
            let mut values = puzzle.values().to_vec();
            values[cell.row() * size..][..size].rotate_left(if rng.bool() { 1 } else { size - 1 });
            Board::new(shape, puzzle.symbols(), &values).unwrap()
        }
    }
}

#[test]
fn the_true_slip_is_always_among_those_found() {
    let rng = &mut fastrand::Rng::with_seed(1);
    let mut tried = [0; 4];
    for (size, count) in [(9, 80), (6, 20)] {
        for puzzle in Generator::new(3).boards(Shape::of_size(size).unwrap(), 0..count).unwrap() {
            for (kind, tried) in tried.iter_mut().enumerate() {
                let typed = slipped(&puzzle, kind, rng);
                let repairs = typed.repairs(Limit::none()).unwrap();
                assert_eq!(
                    repairs.iter().any(|repair| repair.puzzle == puzzle),
                    is_unsolvable(&typed),
                    "{typed}"
                );
                for repair in &repairs {
                    assert!(matches!(
                        repair.puzzle.solve(Limit::none()).unwrap().outcome,
                        Outcome::Unique(_)
                    ));
                }
                *tried += usize::from(!repairs.is_empty());
            }
        }
    }
    assert!(tried.iter().all(|&count| count > 30), "{tried:?}");
}

#[test]
fn a_wrong_or_swapped_sum_is_found() {
    let mut order = Order::new(Generator::new(5), Shape::of_size(6).unwrap());
    order.has_cages = true;
    for killer in order.boards(0..6, std::time::Duration::MAX).unwrap() {
        let text = killer.to_puzzle_text();
        for (place, _) in text.match_indices(".Cage~") {
            let (before, rest) = text.split_at(place + 6);
            let (total, after) = rest.split_once('~').unwrap();
            let typed: Board =
                format!("{before}{}~{after}", total.parse::<u8>().unwrap() + 1).parse().unwrap();
            assert!(
                typed.repairs(Limit::none()).unwrap().iter().any(|repair| repair.puzzle == killer),
                "{text}"
            );
        }
    }
    let swapped = meant(&KILLER.replace("3 7 16 20", "3 7 20 16"));
    assert_eq!(swapped[0], "the sums 16 20 for the cages at r1c5 and r1c7");
}

#[test]
fn repairs_say_what_was_meant() {
    assert_eq!(meant(&CLASSIC.replace("79", "97"))[0], "7 9 at r9c8 and r9c9");
    assert_eq!(meant(&CLASSIC.replace(".98....6.", "..98....6"))[0], "row 3 one cell further left");
    assert!(meant(&CLASSIC.replacen("53.", "531", 1)).contains(&"a blank at r1c3".into()));
    assert!(meant(&CLASSIC.replacen("53.", "55.", 1).replace("79", "77")).is_empty());
}

#[test]
fn sums_that_cannot_be_right_are_named() {
    let wrong = |from: &str, to: &str| -> Vec<String> {
        let board: Board = KILLER.replace(from, to).parse().unwrap();
        board.wrong_sums().iter().map(WrongSum::to_string).collect()
    };
    assert_eq!(wrong("3 7 16", "4 7 16"), ["the sums add up to 406, not 405"]);
    assert_eq!(
        wrong("3 7 16", "2 8 16"),
        ["the cage at r1c1 has the sum 2, but its cells make only 3 to 17"]
    );
    assert!(wrong("3 7 16", "? 8 16").is_empty());
}

#[test]
fn wrong_entries_in_a_variant_are_mistakes() {
    let board: Board = format!("{KILLER}+9........\n{}", ".........\n".repeat(8)).parse().unwrap();
    let cells: Vec<_> =
        board.mistakes(Limit::none()).unwrap().iter().map(|it| it.right.cell.to_string()).collect();
    assert_eq!(cells, ["r1c1"]);
}
