//! `generate` to order, and `analyse`.

use crate::*;
use serde_json::json;

#[test]
fn several_levels_come_in_their_order() {
    let puzzles = run(&["generate", "-d", "hard,easy", "-n", "2", "--clues", "30"], "").out;
    let fields = run(&["annotate", "--add", "level,clues"], &puzzles).out;
    let fields: Vec<&str> = fields.lines().skip(1).map(|line| &line[82..]).collect();
    assert_eq!(fields, ["hard,30", "hard,30", "easy,30", "easy,30"]);
}

#[test]
fn an_impossible_order_is_refused_at_once() {
    let two_empty_rows = ".".repeat(18) + &ANSWER[18..];
    for (arguments, cause) in [
        (&["--clues", "16"][..], "at least 17 clues"),
        (&["--clues", "30", "--symmetry", "rotate90"], "that many clues"),
        (&["--pattern", CLASSIC, "--symmetry", "mirror"], "does not have the symmetry mirror"),
        (&["--pattern", CLASSIC, "--clues", "25"], "the pattern has 30 clues"),
        (&["--pattern", &two_empty_rows], "could swap"),
        (&["--rating", "1.3-1.4"], "no puzzle has such a rating"),
        (&["--rating", "7.5-8", "-d", "easy"], "no puzzle has such a rating and is easy"),
        (&["--technique", "swordfish", "-d", "hard,medium"], "at least 3.8"),
        (&["--size", "4", "-d", "hard"], "none is hard"),
        (&["--size", "6", "-d", "expert"], "easy or hard"),
        (&["--rules", "killer", "--clues", "20"], "no clues"),
        (&["--rules", "anti-king", "--size", "4"], "no 4×4 grid obeys"),
    ] {
        let refused = run(&[&["generate"], arguments].concat(), "");
        assert_has(&refused.err, &[cause]);
        assert_eq!((refused.out.as_str(), refused.code), ("", 2));
    }
}

#[test]
fn a_search_gives_up_and_keeps_what_it_has_made() {
    let arguments = ["generate", "-d", "easy,extreme", "--clues", "78", "--timeout", "1", "--threads", "1"];
    let given_up = run(&arguments, "");
    assert_has(&given_up.err, &["gave up", "1 of 2 puzzles"]);
    assert_eq!((given_up.out.lines().count(), given_up.code), (1, 1));
}

#[test]
fn variants_read_back_in_both_formats() {
    for rules in ["killer", "jigsaw,anti-knight", "diagonal,killer", "disjoint"] {
        let solutions = ["line", "grid"].map(|format| {
            let puzzles = run(
                &["generate", "--rules", rules, "--size", "6", "-n", "3", "--seed", "1", "-f", format],
                "",
            );
            run(&["-f", "line"], &puzzles.out)
        });
        assert_eq!((solutions[0].code, solutions[0].out.lines().count()), (0, 3));
        assert_eq!(solutions[0].out, solutions[1].out);
    }
}

#[test]
fn analyse_has_something_to_say_about_every_status() {
    let input = format!("{TWO_SOLUTIONS}\n{CLASSIC}\n{CLASHING}\n");
    let records = json_lines(&run(&["analyze", "-f", "json"], &input).out);
    assert_eq!([&records[0]["count"], &records[0]["candidates"][15]], [&json!(2), &json!([4, 6])]);
    assert!(records[0]["fixes"].as_array().unwrap().contains(&json!({"cell": "r2c7", "digit": 4})));
    assert_eq!(
        [&records[1]["symmetry"], &records[1]["redundant"][0]],
        [&json!(["rotate180"]), &json!("r1c1")]
    );
    assert_eq!(records[2]["conflict"], json!(["r1c1", "r1c2"]));
    let text = run(&["analyse"], &input);
    assert_has(
        &text.out,
        &["Solutions: 2", "4 at r2c7", "A minimal form", "1.2 easy", "1 at r1c1 and 1 at r1c2"],
    );
    assert_eq!(text.code, 1);
    assert_has(&run(&["analyse", "puzzles/jigsaw.txt"], "").out, &["Solutions: 1", "Redundant"]);
}

#[test]
fn solve_marks_where_two_solutions_differ_and_still_reads_back() {
    let shown = run(&[TWO_SOLUTIONS], "").out;
    let grid = shown.split_once("solutions\n").unwrap().1.split_once("multiple").unwrap().0;
    assert_eq!((grid.matches('+').count(), run(&["count"], grid).out.as_str()), (6, "1\n"));
}
