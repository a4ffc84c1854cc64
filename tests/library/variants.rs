//! Reading variants.

use ninefold::read::Note;
use ninefold::{Board, Cause, Count, Entry, Limit, ReadOptions, Reader, Rule};
use std::time::Duration;

const TYPED: &str =
    "Saturday killer\nrules diagonal\ncages\na a b b\nc d d a\nc e e a\nb b c c\nsums 3 7 6 5 4 5 7 3\n";
const TEXT: &str = ".Shape~4x4.Diagonal~1.Diagonal~-1.Cage~3~R1C1~R1C2.Cage~7~R1C3~R1C4.Cage~6~R2C1~R3C1\
    .Cage~5~R2C2~R2C3.Cage~4~R2C4~R3C4.Cage~5~R3C2~R3C3.Cage~7~R4C1~R4C2.Cage~3~R4C3~R4C4";
const CLASSIC: &str = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const JSON: &str = r#"{"size":4,"title":"é","grid":[[{"value":1,"given":true},{"value":2},{},{}],[{},{},{},{}],[{},{},{},{}],[{},{},{},{}]],"killercage":[{"cells":["R1C1","R1C2"],"value":"4"}],"odd":[{"cell":"R4C4"}]}"#;
const LINK: &str = "https://www.f-puzzles.com/?load=N4IgzglgXgpiBcAWANCALhNAbO8QEuRUBzAJwgBMEBta0ANwEMsBXXARhInpgDsE0pNgF9kDZmwQAmUcFnCAusjryx8pSrVa5GudvVKQAawhYcpAMaNiuOiAswzYGiABK7AMLsibz1JCGTKy4IIggiqgA9hRU8HYOZghuiB5hisJAA==";
const JSON_AS_TEXT: &str = ".Shape~4x4.Cage~4~R1C1~R1C2.~R1C1_1~R4C4_1_3";

fn read(text: &str) -> Vec<Entry> {
    Reader::new(text.as_bytes()).collect()
}

fn texts(text: &str) -> Vec<String> {
    let show =
        |entry: Entry| entry.map_or_else(|error| error.to_string(), |puzzle| puzzle.board.to_puzzle_text());
    read(text).into_iter().map(show).collect()
}

#[test]
fn a_killer_reads_the_same_however_it_is_written() {
    let lines = TEXT.replace('.', "\n.");
    let forms = [
        TYPED.into(),
        TYPED.replace('\n', "\r\n"),
        TYPED.replace(' ', ","),
        TYPED.replace(' ', "\t"),
        TYPED.replace("cages", "\nCages:").replace("sums 3 7 6", "\nSums\n3, 7, 6,\n"),
        TYPED.replace("a a b b\nc d d a\nc e e a\nb b c c", "aa|bb\ncd|da\n--+--\nce|ea\nbb|cc"),
        TYPED.replace("rules diagonal", "Rules:\n  diagonal"),
        format!("{TYPED}\n. . . .\n. . . .\n\n. . . .\n. . . .\n"),
        format!("# a comment{lines}"),
        format!("7,{TEXT},hard"),
        format!("id,puzzle\n7,{TEXT}\n"),
        format!(r#"[{{"puzzle":"{TEXT}"}}]"#),
        format!(r#"["{TEXT}"]"#),
        format!("https://sigh.github.io/Interactive-Sudoku-Solver/?q={}", TEXT.replace('~', "%7E")),
    ];
    for form in forms {
        assert_eq!(texts(&form), [TEXT], "{form}");
        assert_eq!(
            texts(&format!("{form}\n\n{form}")).iter().filter(|&text| text == TEXT).count(),
            2,
            "{form}"
        );
    }
}

#[test]
fn variants_and_classic_puzzles_share_an_input() {
    assert_eq!(
        texts(&format!("{CLASSIC}\n{TEXT}\n{CLASSIC}\n{TYPED}{TYPED}\nNext one\n{CLASSIC}")),
        [CLASSIC, TEXT, CLASSIC, TEXT, TEXT, CLASSIC]
    );
    for title in [
        "Rules",
        "Rules: each row has every digit once",
        "Cages are not used",
        ".txt",
        "see https://sudokupad.app/abc",
    ] {
        assert_eq!(texts(&format!("{title}\n{CLASSIC}")), [CLASSIC], "{title}");
    }
    assert_eq!(texts(&format!("puzzle,from\n{CLASSIC},https://sudokupad.app/abc")), [CLASSIC]);
}

#[test]
fn titles_labels_and_spreadsheets() {
    for title in ["PUZZLE 2", "No. 2", "2.", "#2", "Пазл 2"] {
        assert_eq!(
            texts(&format!("{TYPED}\n{}", TYPED.replace("Saturday killer", title))),
            [TEXT, TEXT],
            "{title}"
        );
    }
    assert_eq!(
        texts(&format!("rules anti knight\n{CLASSIC}")),
        texts(&format!("Rule: Anti-Knight\n{CLASSIC}"))
    );
    let jigsaw = include_str!("../../puzzles/jigsaw.txt");
    let expected = texts(jigsaw);
    assert!(expected[0].starts_with(".NoBoxes.Jigsaw~"));
    for form in [
        jigsaw.replace("\n\n", "\nClues:\n"),
        jigsaw.replace("\n\n", "\ngivens,,,,,,,,\n").replace(' ', ",").replace('.', ""),
        jigsaw.replace(' ', "\t").replace('.', ""),
    ] {
        assert_eq!(texts(&form), expected, "{form}");
    }
}

#[test]
fn f_puzzles_files_and_links() {
    let pad = LINK.replace("www.f-puzzles.com/?load=", "sudokupad.app/fpuzzles");
    for form in [
        JSON,
        &JSON.replace(',', ",\n"),
        &format!("[{JSON}]"),
        LINK,
        &LINK.replace('+', "%2B"),
        &LINK.replace('+', " "),
        &pad,
    ] {
        assert_eq!(texts(form), [JSON_AS_TEXT], "{form}");
    }
    let with = |more: &str| read(&JSON.replace(r#""odd""#, &format!(r#"{more},"odd""#))).remove(0);
    assert!(
        with(r#""ruleset":"Knights too""#)
            .unwrap()
            .notes
            .iter()
            .any(|note| matches!(note, Note::UnreadRules(_)))
    );
    assert!(!with(r#""line":[]"#).unwrap().notes.iter().any(|note| matches!(note, Note::UnreadRules(_))));
    assert_eq!(with(r#""clone":[{}]"#).unwrap_err().cause, Cause::UnknownRule("clone".into()));
    let stored = with(r#""solution":[1,3,2,4,2,4,1,3,3,1,4,2,4,2,3,1]"#).unwrap().stored_solution;
    assert_eq!(stored.unwrap().to_string(), "1324241331424231");
}

#[test]
fn both_killer_strings() {
    let short = "j<<<<<<<<".repeat(9);
    let long =
        format!("3x3::k:{}", (0..81).map(|cell| format!("{}:", 45 * 256 + cell / 9)).collect::<String>());
    assert_eq!(texts(&short), texts(&long));
    assert!(
        texts(&short)[0].starts_with(".Cage~45~R1C1~R1C2~R1C3~R1C4~R1C5~R1C6~R1C7~R1C8~R1C9.Cage~45~R2C1")
    );
    assert!(texts(&long.replace("::", ":d:"))[0].starts_with(".Diagonal~1.Diagonal~-1.Cage"));
    assert_eq!(texts(&short.replacen('j', ">", 1)), ["line 1: the arrows from r1c1 go round in a circle"]);
    assert_eq!(texts(&short[1..]).len(), 1);
    let slanted = format!("123456789{}1````````", "^".repeat(63));
    assert!(texts(&slanted)[0].contains("~R8C1~R9C2.Cage~2~R1C2"));
}

#[test]
fn what_is_not_understood_is_refused_with_its_line() {
    let cases = [
        (format!("{TEXT}.Zipper~R1C1~R1C2"), "line 1: the rule \"Zipper\" is not one that Ninefold knows"),
        (
            ".Thermo~R1C1~R1C2\n.GlobalEntropy".into(),
            "line 2: the rule \"GlobalEntropy\" is not one that Ninefold knows",
        ),
        (
            TYPED.replace("diagonal", "sandwich"),
            "line 2: the rule \"sandwich\" is not one that Ninefold knows",
        ),
        (format!("{TYPED}thermos\n"), "line 9: the rule \"thermos\" is not one that Ninefold knows"),
        (TYPED.replace("c e e a", "c e e a a"), "line 6: this row of the map has 5 cells, not 4"),
        (TYPED.replace(" 7 3\n", " 7\n"), "line 8: there are 8 cages, but 7 sums"),
        (format!("{TYPED}.Thermo~R1C1~R5C1"), "line 9: \"R5C1\" is not a cell of a 4×4 grid"),
        (
            "regions\naabb\naabb\nccdd\nccdc\n....\n....\n....\n...1".into(),
            "line 1: the jigsaw rule has 5 cells in the region of r3c1, not 4",
        ),
        (".X~R1C1~R3C3.AntiKing".into(), "line 1: the X rule names r1c1, but none of its neighbours"),
        (
            TYPED.replace("diagonal", "diagonal, Sudoku X"),
            "line 2: the rule \"sudoku\" is not one that Ninefold knows",
        ),
        (format!("{TYPED}WINDOKO"), "line 9: the rule \"windoko\" is not one that Ninefold knows"),
        (format!("{TYPED}.Thermo~R1C1 R1C2"), "line 9: \"R1C1 R1C2\" is not a cell of a 4×4 grid"),
        (format!("{TYPED}4"), "line 8: there are 8 cages, but 9 sums"),
        ("rules diagonal".into(), "line 1: no grid of givens follows these rules"),
        (LINK[..100].into(), "line 1: this link is damaged or cut short"),
    ];
    for (text, message) in cases {
        assert_eq!(texts(&text), [message]);
    }
    assert_eq!(read("https://sudokupad.app/abc123")[0].as_ref().unwrap_err().cause, Cause::NeedsNetwork);
}

#[test]
fn a_link_that_unpacks_to_too_much_is_refused() {
    // One character, and then again and again the word that is being defined.
    let codes = [(0, 2), (97, 8)].into_iter().chain((4..3000_u32).map(|code| (code, code.ilog2() + 1)));
    let bits: Vec<u32> = codes.flat_map(|(code, width)| (0..width).map(move |at| code >> at & 1)).collect();
    let letters = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let letter = |six: &[u32]| char::from(letters[six.iter().fold(0, |all, bit| all * 2 + bit) as usize]);
    let link = format!("https://www.f-puzzles.com/?load={}", bits.chunks(6).map(letter).collect::<String>());
    assert_eq!(read(&link)[0].as_ref().unwrap_err().cause, Cause::VariantTooLong);
}

#[test]
fn damaged_variants_never_panic() {
    let mut rng = fastrand::Rng::with_seed(1);
    let more =
        ".Quad~R1C1~1~2.Sandwich~3~R2.LittleKiller~5~R1C3.PillArrow~2~R1C1~R1C2~R2C2.Sum~1_=_2_-1~R1C1~R2C2";
    for _ in 0..4000 {
        let mut text = rng.choice([TYPED, &format!("{TEXT}{more}"), JSON, LINK]).unwrap().as_bytes().to_vec();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..text.len() - 3);
            text.splice(at..at + rng.usize(..3), rng.choice(b"0149-.~R \n\"\xc3").copied());
        }
        for puzzle in Reader::new(&text[..]).flatten().filter(|puzzle| puzzle.board.is_variant()) {
            let solved = puzzle.board.solve(std::time::Duration::from_millis(1));
            if let Some(solution) = solved.as_ref().ok().and_then(|solved| solved.outcome.solution()) {
                assert_eq!(puzzle.board.check_answer(solution), Ok(()));
            }
        }
    }
}

#[test]
fn options_add_rules_and_clashes_name_them() {
    let mut options = ReadOptions::default();
    options.rules = Rule::named("anti-king").unwrap();
    let text = format!("{CLASSIC}\n").repeat(3);
    assert!(Reader::with_options(text.as_bytes(), &options).all(|entry| entry.unwrap().board.is_variant()));
    let clash = |text: &str| text.parse::<Board>().unwrap().clash().unwrap().to_string();
    assert_eq!(clash(".AntiKing.~R3C3_5~R4C4_5"), "5 is at r3c3 and r4c4, against the anti-king rule");
    assert_eq!(clash(".Cage~4~R1C1~R1C2.~R1C1_1~R1C2_2"), "the digits from r1c1 to r1c2 break the cage rule");
}

#[test]
fn counting_goes_on_at_length_and_says_how_far_it_got() {
    let empty: Board = ".Shape~16x16.~R1C1_1".parse().unwrap();
    assert_eq!(empty.count(20_000, Limit::none()), Ok(Count::AtLeast(20_000)));
    let (limit, mut seen) = (Limit::none(), 0);
    let stopped = empty.for_each_solution(limit.clone(), |_| {
        seen += 1;
        if seen == 500 {
            limit.cancel();
        }
        std::ops::ControlFlow::Continue(())
    });
    assert_eq!(stopped.unwrap_err().found, seen);
}

/// How many solutions an empty 4×4 of f-puzzles has with `more` keys, and with `first` as its first cell.
fn count_with(first: &str, more: &str) -> String {
    let row = "[{},{},{},{}]";
    let json = format!(r#"{{"size":4,"grid":[[{first},{{}},{{}},{{}}],{row},{row},{row}]{more}}}"#);
    let board: Board = json.parse().unwrap();
    board.count(1000, Duration::MAX).unwrap().to_string()
}

#[test]
fn what_f_puzzles_leaves_unset_is_no_rule() {
    for more in [
        r#","antiking":0"#,
        r#","xv":[{"cells":["R2C1","R2C2"],"value":""}]"#,
        r#","littlekillersum":[{"cell":"R0C1","direction":"DR","value":"0"}]"#,
        r#","betweenline":[{"lines":[["R2C1","R2C2"]]}]"#,
        r#","solution":[2,1,4,3,4,3,2,1,1,2,3,4,3,4,1,2]"#,
    ] {
        assert_eq!(count_with(r#"{"value":2,"region":null}"#, more), "288", "{more}");
    }
}

#[test]
fn f_puzzles_rules_mean_what_its_editor_means() {
    let killer = r#","littlekillersum":[{"cell":"R3C0","direction":"UR","value":"3"}]"#;
    assert_eq!(count_with("{}", killer), "48");
    let pill = |cells: &str| {
        let arrow =
            format!(r#""arrow":[{{"cells":[{cells}],"lines":[["R1C1","R2C1","R3C2","R2C3","R4C4"]]}}]"#);
        count_with(r#"{"value":2,"given":true}"#, &format!(",{arrow}"))
    };
    // Four digits add up to 12, but never to 21 or more.
    assert_eq!(pill(r#""R1C1","R1C2""#), "0");
    assert_ne!(pill(r#""R1C2","R1C1""#), "0");
    let (row, moved) = ("[{},{},{},{}]", r#"[{},{"region":1},{"region":0},{}]"#);
    let jigsaw =
        format!(r#"{{"size":4,"grid":[[{{}},{{}},{{}},{{}}],{moved},{row},{row}],"disjointgroups":true}}"#);
    assert!(texts(&jigsaw)[0].contains(".AllDifferent~R1C1~R1C3~R3C1~R3C3"), "{:?}", texts(&jigsaw));
}

#[test]
fn wrapped_constraint_text_is_one_puzzle() {
    let whole = ".Shape~4x4.Cage~3~R1C1~R1C2.Thermo~R2C1~R3C1~R4C1.AntiKing.Diagonal~1";
    for wrapped in [
        whole.replace("~R4C1", "\n~R4C1"),
        whole.replace(".Thermo", "\n  .Thermo"),
        whole.replace(".Diagonal", "\n.Diagonal"),
    ] {
        assert_eq!(texts(&wrapped), [whole], "{wrapped}");
    }
    let apart = read(&whole.replace(".Thermo", "\n.Shape~4x4.Thermo"));
    assert!(matches!(&apart[..], [Ok(_), Ok(second)] if second.notes.contains(&Note::ReadApart)));
}

#[test]
fn a_puzzle_in_a_format_that_is_not_read_is_named() {
    let packed = "aB3".repeat(30);
    for (text, name) in [
        (format!("https://sudokumaker.app/?puzzle={packed}"), "SudokuMaker"),
        (format!("https://example.org/penpa-edit/#m=solve&p={packed}"), "Penpa+"),
        (format!("https://sudokupad.app/scl{packed}"), "SudokuPad"),
        (format!("https://www.sudokuwiki.org/sudoku.htm?bd=S9B{packed}"), "S9B"),
        (".Or.Thermo~R1C1~R1C2.Thermo~R1C2~R1C1.End".into(), "\"Or\""),
    ] {
        let found = texts(&format!("{text}\n{CLASSIC}\n"));
        assert!(matches!(&found[..], [error, next] if error.contains(name) && next == CLASSIC), "{found:?}");
    }
    let short = LINK.replace("www.f-puzzles.com/?load=", "sudokupad.app/fpuz");
    assert_eq!(texts(&short), [JSON_AS_TEXT]);
}

#[test]
fn pencil_marks_below_rules_count() {
    let text = "rules diagonal\n34 1234 1234 1234\n".to_owned() + &"1234 1234 1234 1234\n".repeat(3);
    assert_eq!(texts(&text), [".Shape~4x4.Diagonal~1.Diagonal~-1.~R1C1_3_4"]);
}
