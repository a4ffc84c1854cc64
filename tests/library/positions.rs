//! Positions: entries and pencil marks, as they are read and as hints go on from them.

use crate::*;
use ninefold::{
    Board, Candidate, Cell, Digit, DigitSet, Generator, Level, Limit, Outcome, Reader, Shape, Step,
};

fn cell(row: usize, column: usize) -> Cell {
    Cell::new(row - 1, column - 1).unwrap()
}

fn solution_of(board: &Board) -> Board {
    let Outcome::Unique(solution) = board.solve(Limit::none()).unwrap().outcome else { panic!("{board}") };
    solution
}

/// The digit or the candidates of each cell.
fn sets(board: &Board) -> Vec<DigitSet> {
    board.shape().cells().map(|cell| board.get(cell).map_or(board.candidates(cell), DigitSet::from)).collect()
}

fn listed(digits: DigitSet) -> String {
    digits.iter().map(|digit| digit.to_string()).collect()
}

fn in_places(digits: DigitSet) -> String {
    Digit::classic()
        .map(|digit| if digits.contains(digit) { digit.to_string() } else { ".".into() })
        .collect()
}

/// A hard puzzle where its singles end, less a share of its false candidates.
fn stuck(puzzle: &Grid, share: f32, random: &mut fastrand::Rng) -> Board {
    let (mut board, solution) = (Board::from(*puzzle), solution_of(&Board::from(*puzzle)));
    for placed in puzzle.steps().unwrap().map_while(|step| step.placed) {
        board.enter(placed.cell, Some(placed.digit));
    }
    for cell in Cell::classic() {
        for digit in board.candidates(cell).iter().filter(|&digit| solution.get(cell) != Some(digit)) {
            if random.f32() < share && board.candidates(cell).len() > 2 {
                board.mark(cell, board.marks(cell) - digit);
            }
        }
    }
    board
}

fn positions(count: u64) -> Vec<Board> {
    let mut random = fastrand::Rng::with_seed(16);
    let puzzles = Generator::new(16).with_level(Level::Extreme).grids(0..count);
    puzzles.iter().map(|puzzle| stuck(puzzle, random.f32() * 0.2, &mut random)).collect()
}

#[track_caller]
fn assert_sound(step: &Step, solution: &Board) {
    let is_true = |candidate: &Candidate| solution.get(candidate.cell) == Some(candidate.digit);
    assert!(step.placed.iter().all(is_true) && !step.removed.iter().any(is_true), "{solution}: {step}");
}

#[test]
fn every_way_to_write_pencil_marks_reads_alike() {
    for board in positions(20) {
        let expected = sets(&board);
        let (lists, places): (Vec<_>, Vec<_>) =
            expected.iter().map(|&set| (listed(set), in_places(set))).unzip();
        let rows = |cells: &[String], joint: &str| -> Vec<String> {
            cells.chunks(9).map(|row| row.join(joint)).collect()
        };
        let barred: Vec<String> =
            lists.chunks(3).map(|triad| format!("| {:<20}", triad.join("  "))).collect();
        let bands: Vec<String> = barred.chunks(3).map(|row| row.concat() + "|\n").collect();
        let boxed =
            |rule: &str| bands.chunks(3).fold(rule.to_owned(), |text, band| text + &band.concat() + rule);
        let annotate = |(at, list): (usize, &String)| match (list.len(), at % 4) {
            (2.., 0) => format!("*{list}"),
            (2.., 1) => format!("{list}b"),
            (2.., 2) => format!("{}-{}", &list[1..], &list[..1]),
            _ => list.clone(),
        };
        let annotated: Vec<String> = lists.iter().enumerate().map(annotate).collect();
        let labelled =
            rows(&lists, " ").into_iter().zip('A'..).map(|(row, label)| format!("r{label} {row}\n"));
        for text in [
            boxed("+------+------+------+\n"),
            boxed(" *--------------------*\r\n"),
            labelled.collect(),
            rows(&annotated, "  ").join("\n"),
            rows(&lists, " ").join("\n"),
            rows(&lists, ",").join("\n"),
            rows(&places, " ").join("\n"),
            lists.join(" "),
            lists.join(","),
            places.join(" "),
            places.concat(),
            places.concat().replace('.', "0"),
            format!("id,puzzle\n7,{}\n", places.concat()),
            format!("{{\"puzzle\": \"{}\"}}", lists.join(" ")),
            board.to_puzzle_text(),
        ] {
            assert_eq!(text.parse::<Board>().map(|read| sets(&read)).as_ref(), Ok(&expected), "{text}");
        }
        assert_eq!(board.to_puzzle_text().parse(), Ok(board));
    }
}

#[test]
fn entries_are_told_from_givens() {
    let line = CLASSIC.replacen("53.", "53+4", 1);
    let spaced = |sign: &str| {
        let cells = CLASSIC
            .chars()
            .enumerate()
            .map(|(at, own)| if at == 2 { format!("{sign}4") } else { own.into() });
        cells.collect::<Vec<_>>().chunks(9).map(|row| row.join(" ") + "\n").collect::<String>()
    };
    for text in [line.clone(), format!(":0000:x:{line}:::"), spaced("+"), spaced("u")] {
        let board: Board = text.parse().unwrap();
        assert_eq!((board.givens(), board.get(cell(1, 3))), (grid(CLASSIC).into(), Digit::new(4)), "{text}");
    }
}

#[test]
fn damaged_pencil_marks_name_their_cause() {
    let lists: Vec<String> = sets(&grid(CLASSIC).into()).into_iter().map(listed).collect();
    let rows: String = lists.chunks(9).map(|row| row.join(" ") + "\n").collect();
    let error = |text: &str| {
        Reader::new(text.as_bytes()).map(|entry| entry.unwrap_err().to_string()).collect::<Vec<_>>()
    };
    assert_eq!(
        error(&rows.replacen("247", "2a7", 1)),
        ["line 2: cell 2 is \"2a7\", which is neither a blank nor a value from 1 to 9"]
    );
    assert_eq!(error(&rows.replacen("247 ", "", 1)), ["line 2: this row has 8 cells, not 9"]);
    assert_eq!(error(&lists[1..].join(" ")), ["line 1: this puzzle has 80 cells, not 81"]);
    assert!(error(&format!(":0000:x:{CLASSIC}:113 40::"))[0].contains("\"40\" is not a deleted candidate"));
}

#[test]
fn every_step_from_pencil_marks_is_sound_and_new() {
    for board in positions(60) {
        let (solution, steps) = (solution_of(&board), board.steps().unwrap());
        for step in steps.alternatives().into_iter().chain(steps) {
            assert_sound(&step, &solution);
            assert!(step.removed.iter().all(|gone| board.candidates(gone.cell).contains(gone.digit)));
        }
    }
}

#[test]
fn steps_are_sound_where_only_the_marks_make_the_solution_unique() {
    let mut random = fastrand::Rng::with_seed(3);
    for puzzle in Generator::new(3).grids(0..12) {
        let (solution, mut board) = (solution_of(&puzzle.into()), Board::from(Grid::EMPTY));
        while let Outcome::Multiple(_) = board.solve(Limit::none()).unwrap().outcome {
            for _ in 0..10 {
                let (cell, digit) =
                    (Shape::CLASSIC.cell(random.usize(..81)), Digit::new(random.u8(1..=9)).unwrap());
                board.mark(cell, (board.marks(cell) - digit) | solution.get(cell).unwrap());
            }
        }
        board.steps().unwrap().for_each(|step| assert_sound(&step, &solution));
    }
}

#[test]
fn a_hint_has_only_steps_that_hold_without_the_others() {
    let (mut shown, mut taken) = (0, 0);
    for board in positions(80) {
        let hints = board.hints().unwrap();
        shown += hints.len();
        taken += board.steps().unwrap().take_while(|step| step.placed.is_none()).count() + 1;
        assert!(hints.last().unwrap().step.placed.is_some());
        hints.iter().for_each(|hint| assert_sound(&hint.step, &solution_of(&board)));
        for hint in
            hints.iter().filter(|hint| hint.step.branches().is_empty() && !hint.step.rating.is_beyond())
        {
            let all = hint.board.steps().unwrap().alternatives();
            let is_found = |gone: &Candidate| all.iter().any(|step| step.removed.contains(gone));
            assert!(hint.step.removed.iter().all(is_found), "{}", hint.step);
            assert!(all.iter().any(|step| step.placed == hint.step.placed), "{}", hint.step);
        }
    }
    assert!(shown < taken);
}

#[test]
fn a_hidden_single_names_the_digits_that_rule_the_rest_out() {
    let hints = Board::from(grid(CLASSIC)).hints().unwrap();
    assert_eq!(hints[0].blockers, Some(vec![cell(5, 4), cell(3, 3)]));
}

#[test]
fn hints_finish_a_small_board() {
    for shape in [4, 6, 8].map(|size| Shape::of_size(size).unwrap()) {
        for mut board in Generator::new(1).boards(shape, 0..3).unwrap() {
            let solution = solution_of(&board);
            while let Some(placed) = board.hints().unwrap().pop().and_then(|hint| hint.step.placed) {
                board.enter(placed.cell, Some(placed.digit));
            }
            assert_eq!(board.values(), solution.values());
        }
    }
}

#[test]
fn mistakes_point_at_the_wrong_cell() {
    let mut board: Board = CLASSIC.replacen("53.", "53+1", 1).parse().unwrap();
    board.mark(cell(1, 4), [2, 4].into_iter().filter_map(Digit::new).collect());
    let mistakes = board.mistakes(Limit::none()).unwrap();
    let found: Vec<_> =
        mistakes.iter().map(|it| (it.right.cell, it.right.digit.get(), it.is_entry)).collect();
    assert_eq!(found, [(cell(1, 3), 4, true), (cell(1, 4), 6, false)]);

    let plain: Board = CLASSIC.replacen("53.", "531", 1).parse().unwrap();
    assert_eq!(plain.mistakes(Limit::none()), Ok(Vec::new()));
}
