//! `count`, `watch`, `explain`, `rate`, `generate` and the generated manuals.

use crate::*;
use serde_json::json;

#[test]
fn count_prints_a_line_for_each_puzzle() {
    let input = format!("{CLASSIC}\n{TWO_SOLUTIONS}\n{CLASHING}\n{}\n", ".".repeat(81));
    let counted = run(&["count", "--limit", "500"], &input);
    assert_eq!((counted.out.as_str(), counted.code), ("1\n2\n0\n500+\n", 0));
    let damaged = run(&["count"], &format!("{}\n{CLASSIC}\n", &CLASSIC[1..]));
    assert_eq!((damaged.out.as_str(), damaged.code), ("unreadable\n1\n", 2));
    assert_has(&run(&["count", &"0".repeat(16)], "").err, &["unreadable", "16 rows"]);
    assert_eq!(run(&["count", "--size", "4", &"0".repeat(16)], "").out, "288\n");
    let listed = run(&["count", "--list", "--limit", "5"], &input);
    assert_eq!(listed.err, "stdin:4: stopped at 5 solutions; --limit allows more\n");
    let listed = listed.out;
    assert_eq!((listed.lines().count(), listed.lines().next()), (8, Some(ANSWER)));
    assert_eq!(run(&["-f", "line"], &listed).out, listed);
}

#[test]
fn watch_compares_three_methods() {
    let run = run(&["watch", CLASSIC], "");
    assert_has(
        &run.out,
        &[
            DRAWN_ROW,
            "Brute force",
            "9^51",
            "not run",
            "4,208 placements, 4,157 backtracks",
            "Ninefold",
            "0 guesses",
        ],
    );
    assert_eq!((run.code, crate::run(&["watch", TWO_SOLUTIONS], "").code), (0, 1));
}

#[test]
fn watch_gives_up_without_claiming_that_there_is_no_solution() {
    // Peter Norvig's grid, which the real solver proves unsolvable.
    let run = run(
        &["watch", ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4........."],
        "",
    );
    assert_has(
        &run.out,
        &["Plain backtracking  gave up", "150,000,000 placements", "Ninefold            unsolvable"],
    );
    assert_eq!(run.code, 1);
}

#[test]
fn rate_keeps_its_lines_aligned() {
    let input = format!("{CLASSIC}\n{TWO_SOLUTIONS}\n{CLASHING}\n{ANSWER}\n");
    let rated = run(&["rate"], &input);
    assert_eq!(
        (rated.out.as_str(), rated.code),
        ("1.2 easy hidden single in a box\nmultiple\nunsolvable\n0.0 easy none\n", 1)
    );
    assert_eq!(run(&["rate"], &format!("{CLASSIC},{}", ANSWER.replacen("534", "543", 1))).out, "mismatch\n");
    let records = json_lines(&run(&["rate", "-f", "json"], &input).out);
    assert_eq!((&records[0]["rating"], &records[0]["level"]), (&json!(1.2), &json!("easy")));
    assert_eq!((&records[1]["status"], records[1].get("rating")), (&json!("multiple"), Some(&json!(null))));
}

#[test]
fn explain_sums_up_inner_chains_and_json_has_them_whole() {
    let text = run(&["explain", "puzzles/famous_inkala.txt"], "").out;
    assert_has(&text, &["Now, by forcing chain", "Rating: 10.7 extreme nested forcing chains"]);
    assert!(!text.contains("rial"));
    let record: serde_json::Value =
        serde_json::from_str(&run(&["explain", "-f", "json", "puzzles/famous_inkala.txt"], "").out).unwrap();
    let mut inner =
        record["steps"].as_array().unwrap().iter().flat_map(|step| step["inner"].as_array().unwrap());
    assert!(inner.any(|step| step["technique"] == "forcing chain" && step["links"][1].is_string()));
    assert_eq!([&record["rating"], &record["pearl"], &record["diamond"]], [10.7, 10.7, 9.7]);
}

#[test]
fn rate_stops_at_a_cap() {
    let out = run(&["rate", "--cap", "9.0", "puzzles/hard_1.txt", "puzzles/famous_inkala.txt"], "").out;
    assert_eq!(out, "4.2 hard XY-Wing\n9.0+ extreme unknown\n");
    assert_eq!(run(&["rate", "--cap", "1", "puzzles/famous_inkala.txt"], "").out, "1.0+ unknown unknown\n");
}

#[test]
fn a_seed_fixes_the_series() {
    let series = |count: &str, threads: &str| {
        run(&["generate", "--seed", "5", "-n", count, "--threads", threads], "").out
    };
    let long = series("700", "3");
    assert!(
        long.lines().count() == 700 && long == series("700", "1") && long.starts_with(&series("10", "2"))
    );
    assert_ne!(run(&["generate"], "").out, run(&["generate"], "").out);
}

#[test]
fn manuals_come_from_the_arguments() {
    assert_has(&run(&["--help"], "").out, &["Solve:", "Data sets:", "Examples:", "Exit status:"]);
    let (help, page) = (run(&["--help"], "").out, run(&["man"], "").out);
    let commands = page.lines().filter_map(|line| line.strip_prefix("ninefold\\-")?.strip_suffix("(1)"));
    assert!(commands.map(|name| assert_has(&help, &[&format!("\n  {name} ")])).count() > 10);
    assert_has(&run(&["completions", "bash"], "").out, &["--difficulty"]);
    assert_has(&run(&["man"], "").out, &[".TH ninefold", "sweep"]);
    assert_has(&run(&["man", "sheet"], "").out, &[".TH ninefold-sheet", "solutions"]);
}
