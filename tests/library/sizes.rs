use crate::*;
use fastrand::Rng;
use ninefold::{Board, Count, Digit, Generator, Outcome, ReadOptions, Shape, Symbols};
use std::time::Duration;

const LONG: Duration = Duration::MAX;

fn puzzle(shape: Shape, number: u64) -> Board {
    Generator::new(6).boards(shape, number..number + 1).unwrap().remove(0)
}

fn rows(board: &Board, symbols: Symbols, blank: &str, joint: &str) -> String {
    let cell = |&value: &u8| if value == 0 { blank } else { symbols.spell(Digit::new(value)) };
    board
        .values()
        .chunks(board.shape().size())
        .map(|row| row.iter().map(cell).collect::<Vec<_>>().join(joint) + "\n")
        .collect()
}

#[test]
fn every_size_is_recognised_in_every_spelling() {
    for shape in Shape::ALL {
        let board = puzzle(shape, 0);
        let mut texts = vec![board.to_string(), format!("Puzzle 1\n{board}\n")];
        texts.extend(
            [("0", " "), ("-1", "\t"), ("", ","), ("00", " ")]
                .into_iter()
                .filter(|&(blank, _)| blank != "00" || shape.size() > 9)
                .map(|(blank, joint)| rows(&board, Symbols::Numbers, blank, joint)),
        );
        if shape.size() <= 16 {
            texts.extend([rows(&board, Symbols::FromOne, ".", ""), rows(&board, Symbols::FromOne, "0", " ")]);
        }
        for (symbols, width) in
            [(Symbols::Numbers, if shape.size() > 9 { 3 } else { 2 }), (Symbols::FromZero, 2)]
        {
            let cell = |&value: &u8| format!("{:>width$}", symbols.spell(Digit::new(value)).replace('.', ""));
            let row = |row: &[u8]| {
                row.chunks(shape.box_width())
                    .map(|cells| format!("|{} ", cells.iter().map(cell).collect::<String>()))
                    .collect::<String>()
                    + "|\n"
            };
            if symbols == Symbols::Numbers || shape.size() == 16 {
                texts.push(board.values().chunks(shape.size()).map(row).collect());
            }
        }
        for text in texts {
            assert_eq!(
                text.parse::<Board>().map(|read| read.values().to_vec()),
                Ok(board.values().to_vec()),
                "{text}"
            );
        }
    }
}

#[test]
fn a_list_of_small_puzzles_is_no_large_grid() {
    for shape in &Shape::ALL[..3] {
        for count in 1..40 {
            let lines: Vec<String> =
                (count..count * 2).map(|number| puzzle(*shape, number).to_string()).collect();
            assert_eq!(read(lines.join("\n") + "\n"), lines);
        }
    }
}

#[test]
fn two_small_tables_with_spaces_as_blanks_are_no_8x8() {
    let table = "+-----+-----+\n|   1 |   4 |\n|     | 3   |\n+-----+-----+\n|   2 |   3 |\n| 4   |     |\n+-----+-----+\n";
    assert_eq!(read(table.repeat(3)), [".1.4..3..2.34..."; 3]);
}

#[test]
fn the_size_does_not_depend_on_where_a_read_ends() {
    for padding in 400..600 {
        let found = read(format!("#{}\n..1....2.1.....3\n{CLASSIC}\n", "-".repeat(padding)));
        assert_eq!(found[1], CLASSIC, "{padding}");
    }
}

#[test]
fn hexadoku_keeps_its_symbols_or_is_refused_as_unclear() {
    let board = puzzle(Shape::of_size(16).unwrap(), 1);
    let hexadoku: Board = rows(&board, Symbols::FromZero, ".", "").parse().unwrap();
    assert_eq!((hexadoku.symbols(), hexadoku.values()), (Symbols::FromZero, board.values()));
    let solution = hexadoku.solve(LONG).unwrap().outcome.solution().unwrap().clone();
    assert_eq!(solution.to_string().parse(), Ok(solution));

    let unclear = hexadoku.to_string().replace('0', ".");
    assert!(read(&unclear)[0].contains("1-G or 0-F"));
    let mut options = ReadOptions::default();
    options.symbols = Some(Symbols::FromZero);
    assert_eq!(
        Reader::with_options(unclear.as_bytes(), &options).next().unwrap().unwrap().board.symbols(),
        Symbols::FromZero
    );
}

#[test]
fn a_cut_puzzle_is_no_smaller_one() {
    let cut = "line 2: this grid is 8×8, but 9×9 was expected";
    assert_eq!(read(format!("{CLASSIC}\n{}\n", &CLASSIC.replace('9', ".")[..64])), [CLASSIC, cut]);
    assert_eq!(read(&CLASSIC[..64]), ["line 1: this puzzle has 64 cells, not 81"]);
}

#[test]
fn small_boards_agree_with_the_naive_solver() {
    let mut rng = Rng::with_seed(7);
    for (height, width) in [(2, 2), (2, 3), (3, 2), (2, 4), (4, 2)] {
        let shape = Shape::of_box(height, width).unwrap();
        for number in 0..40 {
            let mut values = puzzle(shape, number).values().to_vec();
            assert_eq!(naive::solutions(&values, height, width, 2).len(), 1);
            (0..number % 4).for_each(|_| {
                values[rng.usize(..shape.area())] = rng.u8(..=shape.size() as u8) * rng.u8(..2)
            });
            let expected = naive::solutions(&values, height, width, 500);
            let board = Board::new(shape, Symbols::FromOne, &values).unwrap();
            assert_eq!(
                board.count(500, LONG).unwrap().to_string().trim_end_matches('+'),
                expected.len().to_string(),
                "{board}"
            );
            assert_eq!(matches!(board.solve(LONG).unwrap().outcome, Outcome::Unique(_)), expected.len() == 1);
        }
    }
    assert_eq!(
        Board::new(Shape::ALL[0], Symbols::FromOne, &[0; 16]).unwrap().count(1000, LONG),
        Ok(Count::Exactly(288))
    );
}

/// Splitting on a cell must split the count, wherever backtracking hands over to SAT.
#[test]
fn counts_of_large_boards_add_up() {
    let shape = Shape::of_size(16).unwrap();
    let count =
        |values: &[u8]| Board::new(shape, Symbols::FromOne, values).unwrap().count(3000, LONG).unwrap();
    let mut checked = 0;
    for number in 0..6 {
        let mut values = puzzle(shape, number).values().to_vec();
        let cell = values.iter().position(|&value| value != 0).unwrap();
        let parts: Vec<Count> =
            (1..=16).map(|value| count(&[&values[..cell], &[value], &values[cell + 1..]].concat())).collect();
        values[cell] = 0;
        if let Count::Exactly(whole) = count(&values) {
            assert_eq!(parts.iter().map(|part| part.to_string().parse::<u64>().unwrap()).sum::<u64>(), whole);
            checked += 1;
        }
    }
    assert!(checked > 2);
}

#[test]
fn a_half_filled_giant_is_solved_or_times_out_but_is_never_unsolvable() {
    let (shape, mut rng) = (Shape::of_size(25).unwrap(), Rng::with_seed(8));
    let Outcome::Unique(full) = puzzle(shape, 0).solve(LONG).unwrap().outcome else { panic!("not proper") };
    let values: Vec<u8> =
        full.values().iter().map(|&value| if rng.u8(..100) < 35 { value } else { 0 }).collect();
    let board = Board::new(shape, Symbols::Numbers, &values).unwrap();
    assert!(board.solve(Duration::ZERO).is_err());
    let Outcome::Multiple(solution) = board.solve(LONG).unwrap().outcome else {
        panic!("it has many solutions")
    };
    assert_eq!(board.check_answer(&solution), Ok(()));
}
