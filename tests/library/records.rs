//! Tables, JSON, XML and lists. In the cases, `$P`, `$Q` and `$R` are puzzles, and `$W` is a complete grid.

use crate::layouts::rows_of;
use crate::*;
use ninefold::read::Note;
use ninefold::{Cause, Field, ReadOptions};

fn expand(text: &str) -> String {
    let zeros = CLASSIC.replace('.', "0");
    let rows: Vec<String> = rows_of(&zeros).iter().map(String::from_iter).collect();
    let listed =
        |cells: &str| format!("[{}]", cells.chars().map(String::from).collect::<Vec<_>>().join(", "));
    text.replace("$P", CLASSIC)
        .replace("$Q", INKALA)
        .replace("$R", SPARSE)
        .replace("$W", ANSWER)
        .replace("$Zeros", &zeros)
        .replace("$Cut", &CLASSIC[..26])
        .replace("$Lines", &rows.join("\n"))
        .replace("$Flat", &listed(&zeros))
        .replace(
            "$Nested",
            &format!("[{}]", rows.iter().map(|row| listed(row)).collect::<Vec<_>>().join(",\n")),
        )
}

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    let mut failures = Vec::new();
    for (text, expected) in cases {
        let bytes = expand(text);
        let found: Vec<_> = Reader::new(bytes.as_bytes()).collect();
        let slowly: Vec<_> = Reader::new(Dribble(bytes.as_bytes(), 1)).collect();
        if outline(found.clone()).join(" ") != expand(expected) || found != slowly {
            failures.push(format!("{text:?} gives {:?}", read(bytes)));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn every_row_of_a_table_is_one_result() {
    check(&[
        ("id,puzzle\n1,$P\n2,\n3,NaN\n4,5.30E+80\n\n,\n#5,$Q\n# a comment\n", "$P ! ! ! $Q"),
        ("id,puzzle\n1,\n2,$P\n", "! $P"),
        ("$P\tone; two\n530070000600195000098\tthree\n", "$P !"),
        ("```csv\nid,puzzle\n1,$P\n```\nFrom the paper\n", "$P"),
        ("1,,easy\n2,NaN,hard\n3,$P,easy\n4,$Cut,easy\n", "! ! $P !"),
        ("name;uuid;id;grid\n#N/A;a;0;\nb;c;1;$P\n", "! $P"),
        ("solution\tpuzzle\n[6, 9]\t$P\n$W\t$P\n", "! $P=$W"),
        ("a,b,c\n1,$P,x\n#2,$Q,\"x,y\n", "$P !"),
        ("puzzle,note\n$P,\"open\n$Q,b\n$Cut,\"c\"\n$R,\"two \"\"\nlines\"\n", "! $R"),
        ("id,puzzle,solution\n1,$P,$W\n$P,$W\n2,$W\n", "$P=$W ! $W"),
        ("id,puzzle\n1,$P\n2,$Q\n3,$W,$P\n", "$P $Q !"),
        ("a;b\n1;\n2;$P\n", "! $P"),
        ("My puzzles,,\n,,\nid,grid,level\n1,$P,easy\nid,grid,level\n2,$Q,hard\n", "$P $Q"),
        ("$P,Daily #1,$W\n", "$P=$W"),
        ("5.30E+80,$W\n", "!"),
        ("5,30E+80;$W\n$P;$W\n", "! $P=$W"),
        ("1,$W\n2,$W\n", "$W $W"),
        ("$P,$W\n,$W\n$Q,\n$P,$Cut\n$P,$P\n", "$P=$W ! $Q ! !"),
        ("$P,$Q\n$R,$P,$Q\n", "$P $Q $R $P $Q"),
        ("puzzle\tsolutions\n$P\t1\n$Q\t1\n", "$P $Q"),
        ("puzzle,solutions\n$P,53\n$P,$W\n", "$P $P=$W"),
        ("puzzle,mask,stamp\n$P,$Q,2024-03-05_12-34-00.123456_0000\n", "$P"),
        ("id,puzzle\n1,\"$Lines\"\n2,\"$Flat\"\n3,\"$Nested\"\n", "$P $P $P"),
        ("name,puzzle\n\"unclosed,$P\nnext,$Q\n", "!"),
        ("$Flat;[7, 12, 80]\n$Flat;[3]\n", "$P $P"),
        ("id,puzzle\n1,$P\n2", "$P !"),
        ("puzzle\n$P\nNaN\n\"\"\n5.30E+80\n$Q\n", "$P ! ! ! $Q"),
        ("Puzzle,Easy,,,,,,,\n$Lines\n", "$P"),
    ]);
}

#[test]
fn json_records_are_found_at_any_depth() {
    check(&[
        (r##"[{"name":"Daily #1","puzzle":"$P"},{"name":"Daily #2","puzzle":"$Q"}]"##, "$P $Q"),
        ("{\n \"puzzle\": \"$P\",\n \"solution\": \"$W\"\n}", "$P=$W"),
        (r#"{"data":{"items":[{"q":"$P"},{"q":null},{"q":"$Cut"},{}]},"authors":[{"id":1}]}"#, "$P ! ! !"),
        (r#"{"puzzle":{"grid":$Nested},"solution":{"grid":"$W"}}"#, "$P=$W"),
        ("```json\n{\"puzzle\":\"$P\"}\n```\n", "$P"),
        (r#"{"easy":"$P","hard":"$Q"}"#, "$P $Q"),
        (r#"{"a":{"puzzle":"$P"},"b":{"puzzle":""},"c":{"puzzle":"$P","solution":"$W"}}"#, "$P ! $P=$W"),
        (r#"{"puzzles":["$P","$Q"],"solutions":["$W","$W"]}"#, "$P=$W $Q=$W"),
        (r#"["$P",null,"","$Q"]"#, "$P ! ! $Q"),
        (r#"[[1,"$P","$W"],[2,"","$W"]]"#, "$P=$W !"),
        ("[$Nested,$Nested,[[5,3]],$Flat]", "$P $P ! $P"),
        (r#"{"question":"Solve this","input":"$P","order":[1,2,3],"solution":null}"#, "$P"),
        ("{\"version\":1}\n{\"id\":1,\"grid\":$Zeros,\"rating\":NaN}\n{\"id\":2}\n", "$P !"),
        ("A title\n{\"board\":\n$Nested}\n", "$P"),
        ("{\"board\": $Nested, // as in source code\n}", "!"),
        ("[{'name': 'Daily #1', 'p': '$P'}, {'name': 'No. # two', 'p': '$Q'}]", "$P $Q"),
    ]);
}

#[test]
fn broken_json_is_one_error_after_the_records_before_it() {
    check(&[
        (r#"[{"puzzle":"$P"},{"puzzle":"$Q","solution":"53"#, "$P !"),
        ("[\"$P\",\"$Q\",", "$P $Q !"),
        ("{\"puzzle\":\"$P\"}\n{\"puzzle\":\"$Cut\n{\"puzzle\":\"$Q\"}\n", "$P ! $Q"),
        ("{\"puzzle\":\n{\"puzzle\":\"$Q\"}\n{\"id\":1,\n{\"puzzle\":\"$R\"}\n", "! $Q ! $R"),
        ("{\"puzzle\":\"$P\" oops}\n{\"puzzle\":\"$Q\"}\n{\"puz", "! $Q !"),
    ]);
}

#[test]
fn xml_elements_and_html_tables() {
    let cell = |cell: &char| {
        if *cell == '.' { "<td>&nbsp;".into() } else { format!("<td class=a><b>{cell}</b></td>") }
    };
    let rows = rows_of(CLASSIC)
        .into_iter()
        .zip(1..)
        .map(|(row, number)| format!("<tr><th>{number}{}\n", row.iter().map(cell).collect::<String>()));
    let table = format!("<TABLE border=1><tbody>{}</tbody></TABLE>", rows.collect::<String>());
    check(&[
        (
            "<?xml version=\"1.0\"?>\n<a><g n=\"&#233;\" data=\"$P\"/><g data=\"\"/><g data=\"$Q\"/></a>",
            "$P ! $Q",
        ),
        (
            "<games><!-- <g>$R</g> --><g><puzzle>\n$Lines\n</puzzle><solution>$W</solution></g><g><puzzle/></g></games>",
            "$P=$W !",
        ),
        ("<games><game data=\"$P\"/><game data=\"$Cut", "$P !"),
        ("<Easy>\n$Lines\n", "$P"),
        (&table, "$P"),
        (&format!("<!DOCTYPE html>\n<html><body><p>Today<br>{table}\n<pre>\n$Q\n</pre>"), "$P $Q"),
        (&table.replacen("<td>&nbsp;", "", 1), "!"),
    ]);
}

#[test]
fn nothing_that_looks_like_cells_is_passed_over() {
    check(&[
        ("49158\n$P\n$Cut\n53..7\n$Q\n3\n", "$P ! ! $Q"),
        ("$Zeros\n5300700006001\n$Zeros\n", "$P ! $P"),
        ("1 $P\n2 53..7....6..195...\n3 $Q\n", "$P ! $Q"),
        ("Grid 01\n$Lines\nGrid 02\n2000000", "$P !"),
        ("$Lines\nGrid 02\n. . . | . . . | .", "$P !"),
        ("$Lines\n---------\n. . .  . . .  .", "$P !"),
        ("$Lines\n\n53..7", "$P !"),
        ("$P\n1..4..1..3..4..3\n$Q\n", "$P ! $Q"),
        ("$Lines\n\n1 . . 4\n. . 1 .\n. 3 . .\n4 . . 3\n\n$Lines\n", "$P ! $P"),
        ("1 . . 4\n. . 1 .\n. 3 . .\n4 . . 3\nNext\n$Lines\n", "1..4..1..3..4..3 $P"),
        ("[State]\n$P\n$Lines\n", "$P $P"),
        ("[Puzzle]\n$Lines\n[State]\n$Lines\n[Puzzle]\n$Q\n", "$P $Q"),
        ("$P 340282366920938463463374607431768211456\n", "$P"),
        ("5.30E+80 $W\n", "!"),
        ("9 9\n1.\n$Lines\n170531\n$Lines\n", "$P $P"),
        ("https://example.com/play#?bd=$Zeros&x=1\n", "$P"),
    ]);
}

#[test]
fn wide_blanks_and_small_lists() {
    let small = "1..4..1..3..4..3";
    check(&[
        ("01,00,00,04\n00,00,01,00\n00,03,00,00\n04,00,00,03\n", small),
        ("01 __ __ 04\n.. .. 01 ..\n-- 03 -- --\n04 __ __ 03\n", small),
        ("[[1,0,0,4,],[0,0,1,0,],[0,3,0,0,],[4,0,0,3,],]", small),
        ("grid = [\n [1,0,0,4,],\n [0,0,1,0,],\n [0,3,0,0,],\n [4,0,0,3,],\n],\n", small),
        (&format!("[{}]", vec![format!("[{}]", ["*"; 9].join(",")); 9].join(",")), &".".repeat(81)),
    ]);
}

#[test]
fn fields_can_be_chosen_by_name_or_number() {
    let with = |puzzle: &str, solution: &str, text: &str| {
        let mut options = ReadOptions::default();
        options.puzzle_field = Some(Field::new(puzzle));
        options.solution_field = Some(Field::new(solution));
        Reader::with_options(expand(text).as_bytes(), &options).collect::<Vec<_>>()
    };
    for (puzzle, solution) in [("B", "c"), ("2", "3")] {
        for text in ["puzzle,b,c\n$Q,$P,$W\n", r#"{"puzzle":"$Q","b":"$P","c":"$W"}"#] {
            assert_eq!(outline(with(puzzle, solution, text)), [expand("$P=$W")], "{text}");
        }
    }
    for (puzzle, solution) in [("typo", "c"), ("b", "typo")] {
        let found = with(puzzle, solution, "a,b,c\n$Q,$P,$W\n");
        assert!(matches!(&found[..], [Err(error)] if error.cause == Cause::NoSuchField("typo".into())));
    }
}

#[test]
fn a_rounded_number_and_an_empty_solution_are_named() {
    assert!(read("puzzle,id\n5.30E+80,1\n")[0].starts_with("line 2: a spreadsheet has rounded the grid"));
    let text = expand("puzzle,solution\n$P,\n$P,$W\n");
    assert!(
        Reader::new(text.as_bytes())
            .flatten()
            .map(|puzzle| *puzzle.notes == [Note::EmptySolution])
            .eq([true, false])
    );
}

#[test]
fn large_documents_keep_their_order() {
    let list = |record: &str| expand(&vec![record; 3000].join(","));
    for text in [
        format!(r#"{{"easy":["{INKALA}"],"hard":[{}]}}"#, list(r#"{"q":"$P","a":"$W"}"#)),
        format!("<all><b q=\"{INKALA}\"/>{}</all>", list("<b q=\"$P\" a=\"$W\"/>")),
    ] {
        let found = outline(Reader::new(text.as_bytes()));
        assert_eq!((found.len(), found[0].as_str()), (3001, INKALA));
        assert!(found[1..].iter().all(|entry| *entry == expand("$P=$W")));
    }
}

#[test]
fn a_byte_order_mark_inside_xml_is_a_space_however_it_arrives() {
    let (start, end) = ("<all><puzzle>\u{feff}", format!("{CLASSIC}</puzzle></all>"));
    assert_eq!(read(format!("{start}{end}")), [CLASSIC]);
    let in_parts = std::io::Read::chain(start.as_bytes(), end.as_bytes());
    assert_eq!(outline(ninefold::Reader::new(in_parts)), [CLASSIC]);
}

#[test]
fn json_may_have_any_number_of_empty_lines() {
    for (before, ending) in [("", "\n"), ("", "\r"), (r#""id": 18"#, "\n"), (r#""id": 18"#, "\r")] {
        let (gap, comma) = (ending.repeat(100), if before.is_empty() { "" } else { "," });
        assert_eq!(read(format!(r#"{{{before}{gap}{comma}"puzzle": "{CLASSIC}"}}"#)), [CLASSIC]);
    }
}

#[test]
fn a_list_of_solutions_is_paired_or_refused() {
    let list = |text: &str, count: usize| format!("{:?}", vec![text; count]);
    let keyed = |text: &str| {
        format!("{{{}}}", Vec::from_iter((0..3000).map(|row| format!("\"{row}\":\"{text}\""))).join(","))
    };
    let (puzzles, solutions) = (list(CLASSIC, 3000), list(ANSWER, 3000));
    for text in [
        format!(r#"{{"puzzle":{puzzles},"solution":{solutions}}}"#),
        format!(r#"{{"set":{{"solutions":{solutions},"puzzles":{puzzles}}}}}"#),
        format!(r#"{{"puzzle":{},"solution":{}}}"#, keyed(CLASSIC), keyed(ANSWER)),
    ] {
        assert!(outline(Reader::new(text.as_bytes())) == vec![expand("$P=$W"); 3000]);
    }
    let uneven = read(format!(r#"{{"puzzles":{puzzles},"solutions":{}}}"#, list(ANSWER, 10)));
    assert!(matches!(&uneven[3000..], [error] if error.contains("cannot be paired")), "{:?}", uneven.last());
    assert_eq!(read(format!(r#"{{"easy":{puzzles},"hard":{puzzles}}}"#)).len(), 6000);
}

#[test]
fn an_answer_never_stands_in_for_a_puzzle() {
    let parities = CLASSIC.replace('.', "E");
    check(&[
        (&format!(r#"{{"problem":"{parities}","solution":"$W"}}"#), "!"),
        (&format!("id,cells,full\n1,$P,$W\n2,{parities},$W\n"), "$P=$W !"),
        (r#"{"shape":"spiral","answer":"$W"}"#, "!"),
    ]);
    let mut options = ReadOptions::default();
    options.puzzle_field = Some(Field::new("first"));
    let text = expand("{\"first\":\"$P\"}\n{\"second\":\"$Q\"}\n");
    assert_eq!(outline(Reader::with_options(text.as_bytes(), &options)), [CLASSIC, "!"]);
}

#[test]
fn other_fields_may_be_long_and_nested() {
    let (long, tall) = ("word ".repeat(20_000), "line\n".repeat(200));
    let chat = r#"{"messages":[{"role":"user","content":"Solve $P"},{"role":"assistant","content":"$W"}]}"#;
    check(&[
        (&format!("puzzle,note,solution\n$P,{long},$W\n$Q,\"{tall}\",$W\n"), "$P=$W $Q=$W"),
        (&format!(r#"{{"puzzle":"$P","note":{{"text":"{long}"}},"solution":"$W"}}"#), "$P=$W"),
        (&format!("{chat}\n{chat}\n"), "$P=$W $P=$W"),
    ]);
}

#[test]
fn comments_sizes_and_later_sections_do_no_harm() {
    let listed = expand("$Flat").replace('0', "_").replace('[', "x = array2d(1..n, 1..n, [\n% 1\n");
    check(&[
        (&format!("{listed});\nn = 9;\n"), "$P"),
        ("[Puzzle]\n$Lines\n[Second]\n$Q\n[Puzzle]\n$Lines\n", "$P $Q $P"),
        (r#"{"puzzle":"4 4\n1 - - 4\n- - 1 -\n- 3 - -\n4 - - 3"}"#, "1..4..1..3..4..3"),
    ]);
}
