use crate::layouts::rows_of;
use crate::*;
use ninefold::Cause;
use std::io::Read;

fn spaced(puzzle: &str) -> String {
    separated(puzzle, "0", " ")
}

fn separated(puzzle: &str, blank: &str, joint: &str) -> String {
    let row = |row: &Vec<char>| {
        row.iter().map(|cell| cell.to_string().replace('.', blank)).collect::<Vec<_>>().join(joint) + "\n"
    };
    rows_of(puzzle).iter().map(row).collect()
}

fn first_lines(text: &str, count: usize) -> String {
    text.split_inclusive('\n').take(count).collect()
}

#[test]
fn errors_have_their_line_and_cause() {
    let good = spaced(CLASSIC);
    let cases = [
        (good.replace("6 0 0 1 9 5 0 0 0", "6 0 0 1 9 5 0 0"), "line 2: this row has 8 cells, not 9"),
        (good.replace("6 0 0 1 9 5 0 0 0", "6 0 0 1 9 5 0 0 0 0"), "line 2: this row has 10 cells, not 9"),
        (good.replace("6 0 0 1 9 5 0 0 0", "6 0 0"), "line 2: this row has 3 cells, not 9"),
        (
            good.replace("6 0 0 1", "6 10 0 1"),
            "line 2: cell 2 is \"10\", which is neither a blank nor a value from 1 to 9",
        ),
        (
            good.replace("6 0 0 1", "6 -2 0 1"),
            "line 2: cell 2 is \"-2\", which is neither a blank nor a value from 1 to 9",
        ),
        (
            good.replace("6 0 0 1", "6 \x1b 0 1"),
            "line 2: cell 2 is \"\\u{1b}\", which is neither a blank nor a value from 1 to 9",
        ),
        (good.replace("6 0 0 1", "60 0 1"), "line 2: this row has 8 cells, not 9"),
        (first_lines(&good, 8), "line 1: the grid that starts here is cut short: it has 8 of 9 rows"),
        (
            good.clone() + "1 0 0 0 0 0 0 0 0\n",
            "line 1: 10 rows follow each other from here, but a grid has 9",
        ),
        (
            good.replacen('0', "12", 5),
            "line 1: this grid has both blanks and pencil marks; give each cell a digit or its candidates",
        ),
        (separated(CLASSIC, "0", ",").replace("7,9\n", "7,"), "line 9: this row has 8 cells, not 9"),
        (CLASSIC[1..].into(), "line 1: this puzzle has 80 cells, not 81"),
        (format!("{CLASSIC}."), "line 1: this puzzle has 82 cells, not 81"),
        (
            format!("{CLASSIC},{}", &ANSWER[1..]),
            "line 1: the stored solution is damaged: this puzzle has 80 cells, not 81",
        ),
        ("PK\x03\x04rest".into(), "line 1: a workbook or archive, not text; save the sheet as CSV"),
        ("GIF89a\0\0".into(), "line 1: not a text file"),
    ];
    for (text, error) in cases {
        assert_eq!(read(&text), [error], "{text}");
    }
}

#[test]
fn damage_is_never_passed_over() {
    let split = format!("{} {}", &INKALA[..40], &INKALA[41..]);
    let damaged = [
        format!("{split},{ANSWER}"),
        format!("{},{ANSWER}", CLASSIC.replace('.', "o")),
        split.clone(),
        separated(CLASSIC, "o", " "),
        separated(CLASSIC, "o", ""),
        CLASSIC.replace('.', "#"),
        SPARSE.replace('.', "#"),
        separated(CLASSIC, "N/A", ","),
    ];
    for text in damaged {
        let found = read(format!("{CLASSIC} {ANSWER}\n{text}\n{SPARSE}\n"));
        assert!(
            matches!(&found[..], [a, b, c] if a == CLASSIC && b.starts_with("line 2:") && c == SPARSE),
            "{text}: {found:?}"
        );
    }
    assert_eq!(
        read(format!(r#"["{CLASSIC}","{split}","{SPARSE}"]"#)),
        [CLASSIC, "line 1: this puzzle has 40 cells, not 81", SPARSE]
    );
    let hashes = read(separated(CLASSIC, "#", ""));
    assert!(!hashes.is_empty() && hashes.iter().all(|entry| entry.starts_with("line")), "{hashes:?}");
    assert_eq!(read(format!("{CLASSIC}\n").repeat(9) + "\0\n" + SPARSE).len(), 10);
}

#[test]
fn of_several_stored_solutions_a_wrong_one_is_kept() {
    let wrong = ANSWER.replacen("534", "543", 1);
    let found: Vec<_> = Reader::new(format!("{CLASSIC},{ANSWER},{wrong}").as_bytes()).flatten().collect();
    assert!(matches!(&found[..], [puzzle] if puzzle.stored_solution.as_ref().unwrap().to_string() == wrong));
}

#[test]
fn titles_and_headers_that_look_like_more() {
    let columns = (0..81).map(|column| column.to_string()).collect::<Vec<_>>().join(",");
    assert_eq!(read(format!("{columns}\n{}", spaced(CLASSIC).trim().replace([' ', '\n'], ","))), [CLASSIC]);
    for label in ["N:", "N.", "Row N:"] {
        let row = |(row, number): (&str, u8)| format!("{} {row}\n", label.replace('N', &number.to_string()));
        assert_eq!(read(String::from_iter(separated(CLASSIC, ".", "").lines().zip(1..).map(row))), [CLASSIC]);
    }
    assert_eq!(read(format!("Puzzle 102030405\n{CLASSIC}\n").repeat(10)), [CLASSIC; 10]);
    assert_eq!(read(format!("####1####\n{}", spaced(CLASSIC))), [CLASSIC]);
    assert_eq!(read(CLASSIC.replace('.', "□")), [CLASSIC]);
    assert_eq!(read(format!("The answer is {ANSWER}.")), [ANSWER]);
    assert_eq!(read(format!("No.,3,,,,,,,\n{}", separated(CLASSIC, "", ","))), [CLASSIC]);
    assert_eq!(read(format!("multiple puzzles from the paper\n{}", spaced(CLASSIC))), [CLASSIC]);
}

#[test]
fn a_short_row_never_borrows_from_a_long_one() {
    let text = spaced(CLASSIC).replace("0 0 0 0\n6 0 0 1", "0 0 0\n0 6 0 0 1");
    assert_eq!(read(&text), ["line 1: this row has 8 cells, not 9"]);
    let nested = format!("[[{}]]", text.trim().replace('\n', "],[").replace(' ', ","));
    assert_eq!(read(nested), ["line 1: this row has 8 cells, not 9"]);
}

#[test]
fn text_is_no_puzzle() {
    let rule = "-".repeat(81);
    let prose = "Version 1.2.3 of 2024-01-15\n\n| set | 0.96 | 1.28 |\n\n123456\n";
    for text in ["", "\n\n", &rule, prose, &format!("# {CLASSIC}"), "Order 1000002000030400"] {
        assert_eq!(read(text), [""; 0], "{text}");
    }
}

#[test]
fn grids_may_follow_each_other_with_nothing_between() {
    assert_eq!(read(spaced(CLASSIC) + &spaced(SPARSE)), [CLASSIC, SPARSE]);
    assert!(read((spaced(CLASSIC) + &spaced(SPARSE)).repeat(3000)) == [CLASSIC, SPARSE].repeat(3000));
    let out_of_step = first_lines(&spaced(INKALA), 8) + &(spaced(CLASSIC) + &spaced(INKALA)).repeat(3000);
    let found = read(out_of_step + "Next\n" + CLASSIC);
    let (last, errors) = found.split_last().unwrap();
    assert!(last == CLASSIC && errors.iter().all(|error| error.contains("rows follow")), "{}", errors[0]);
}

#[test]
fn what_stands_at_the_same_place_in_every_grid_is_a_separator() {
    let ruled = [SPARSE, CLASSIC, INKALA].map(|puzzle| separated(puzzle, "-", "") + "---------\n");
    assert_eq!(read(ruled.concat().repeat(3)), [SPARSE, CLASSIC, INKALA].repeat(3));
    assert_eq!(read("---------\n".repeat(21_600)), [""; 0]);
    let banded = spaced(CLASSIC).replace("6 0\n", "6 0\n\n").replace("0 6\n", "0 6\n\n");
    assert_eq!(read(banded.repeat(3)), [CLASSIC; 3]);
}

#[test]
fn spacers_are_dropped_only_in_one_way() {
    let (sparse, spacer) = (separated(SPARSE, "", ","), ",,,,,,,,\n");
    assert_eq!(read(format!("My puzzle,,,,,,,,\n{spacer}{sparse}")), [SPARSE]);
    for count in [2, 9, 10, 2500] {
        assert!(read(vec![sparse.as_str(); count].join(spacer)) == vec![SPARSE; count], "{count}");
    }
    assert!(read(sparse + spacer)[0].contains("10 rows follow each other"));
}

#[test]
fn a_cut_among_grids_in_bands_joins_no_two() {
    let banded = |puzzle: &str| {
        spaced(puzzle)
            .split_inclusive('\n')
            .collect::<Vec<_>>()
            .chunks(3)
            .map(|band| band.concat() + "\n")
            .collect::<String>()
    };
    for (kept, gap) in [(5, "\n"), (5, "\n\n"), (6, "\n"), (10, "\n")] {
        let found = read(first_lines(&banded(INKALA), kept) + gap + &banded(CLASSIC) + &banded(INKALA));
        assert!(found[0].starts_with("line 1:"), "{kept}: {found:?}");
        let is_known = |entry: &String| entry == CLASSIC || entry == INKALA || entry.starts_with("line");
        assert!(found.iter().all(is_known), "{kept}: {found:?}");
    }
}

#[test]
fn a_complete_grid_beside_a_puzzle_is_its_solution() {
    let pairs =
        [format!("{CLASSIC},{ANSWER}\n"), format!("{ANSWER} {CLASSIC}\n"), format!("{CLASSIC}:1:{ANSWER}\n")];
    for text in pairs
        .map(|line| line.repeat(3))
        .into_iter()
        .chain([format!(r#"{{"q":"{CLASSIC}","a":"{ANSWER}"}},"#).repeat(3)])
    {
        let found: Vec<_> = Reader::new(text.as_bytes())
            .map(Result::unwrap)
            .map(|puzzle| (puzzle.board.to_string(), puzzle.stored_solution.unwrap().to_string()))
            .collect();
        assert_eq!(found, vec![(CLASSIC.to_string(), ANSWER.to_string()); 3], "{text}");
    }
    assert_eq!(read(format!("{CLASSIC} {INKALA} {SPARSE} # {CLASSIC}")), [CLASSIC, INKALA, SPARSE]);
}

#[test]
fn program_dialects() {
    let compact = separated(CLASSIC, ".", "");
    assert_eq!(
        read(format!("#A Someone\n[Puzzle]\n{compact}[State]\n{}", separated(ANSWER, ".", ""))),
        [CLASSIC]
    );
    assert_eq!(read(format!("{compact}\nI001\nE450023\nE480123\nE481123\n")), [CLASSIC]);
    assert_eq!(read(separated(CLASSIC, ".", " ").replace('7', "+7")), [CLASSIC]);
    assert_eq!(read(CLASSIC.replace('7', "+7")), [CLASSIC]);
}

#[test]
fn an_endless_line_is_refused_and_a_long_one_is_read() {
    let mut endless = Reader::new(CLASSIC.as_bytes().chain(&b"\n"[..]).chain(std::io::repeat(b'1')));
    assert!(endless.next().unwrap().is_ok());
    assert_eq!(endless.map(|entry| entry.unwrap_err().cause).collect::<Vec<_>>(), [Cause::TooLong]);
    for bracket in ["]", "[]", "[],"] {
        assert_eq!(read(bracket.repeat(1_000_000) + "\n" + CLASSIC), [CLASSIC]);
    }
    assert_eq!(
        read(
            "[".repeat(1_000_000)
                + "
" + CLASSIC
        ),
        [CLASSIC]
    );
    assert!(matches!(&read("1 ".repeat(5_000_000))[..], [error] if error.contains("cells, not 81")));
    assert_eq!(read(format!("\"{CLASSIC}\",").repeat(5000)).len(), 5000);
}

#[test]
fn parsing_wants_exactly_one_puzzle() {
    assert_eq!(spaced(CLASSIC).parse(), Ok(grid(CLASSIC)));
    assert_eq!("hello".parse::<Grid>().unwrap_err().cause, Cause::NoPuzzle);
    assert_eq!(format!("{CLASSIC}\n{INKALA}").parse::<Grid>().unwrap_err().cause, Cause::SecondPuzzle);
}
