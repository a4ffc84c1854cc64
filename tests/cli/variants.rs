//! Variants on the command line.

use crate::*;

const KILLER: &str = include_str!("../../puzzles/killer.txt");
const JIGSAW: &str = include_str!("../../puzzles/jigsaw.txt");
const DIAGONAL: &str = include_str!("../../puzzles/diagonal.txt");

#[test]
fn regions_are_drawn_and_other_rules_listed() {
    let out = run(&[], ".Shape~4x4.NoBoxes.Jigsaw~aaabcabbccdbcddd.Cage~3~R1C1~R1C2.~R4C4_1_3").out;
    let picture = "\
┌───────────┬───┐
│ .   .   . │ . │
├───┐   ┌───┘   │
│ . │ . │ .   . │
│   └───┼───┐   │
│ .   . │ . │ . │
│   ┌───┘   └───┤
│ . │ .   .   . │
└───┴───────────┘
";
    assert!(out.contains(picture), "{out}");
    assert!(out.contains("cage: 3 at r1c1 r1c2\nonly: 1 3 at r4c4\n"), "{out}");
}

#[test]
fn records_read_back_with_their_rules() {
    let all = [KILLER, JIGSAW, DIAGONAL].join("\nNext\n");
    let solutions = run(&["-f", "line"], &all).out;
    assert_eq!(solutions.lines().map(str::len).collect::<Vec<_>>(), [81; 3]);
    for format in ["json", "csv"] {
        assert_eq!(run(&["-f", "line"], &run(&["-f", format], &all).out).out, solutions);
    }
}

#[test]
fn messages_say_what_may_be_missing() {
    let message = |text: &str| run(&["-f", "json"], text).out;
    assert!(message(&DIAGONAL.replace("rules diagonal", "")).contains("just one with --rules diagonal"));
    let drawn = format!(r#"{{"size":4,"ruleset":"More","grid":[{}]}}"#, ["[{},{},{},{}]"; 4].join(","));
    assert!(message(&drawn).contains("its drawings and prose were not read"));
}

#[test]
fn commands_for_classic_puzzles_say_so() {
    for command in ["hint", "explain", "rate", "watch"] {
        let result = run(&[command], DIAGONAL);
        assert!(result.err.contains(&format!("{command} is for classic puzzles")), "{}", result.err);
    }
}

#[test]
fn a_timeout_holds_and_says_how_many_were_found() {
    let result = run(&["count", "--limit", "1000000000000", "--timeout", "0.2"], ".AntiKing");
    assert_eq!(result.out, "timeout\n");
    assert!(result.err.contains("solutions found"), "{}", result.err);
}

#[test]
fn a_killer_without_a_solution_says_what_to_fix() {
    let killer = std::fs::read_to_string("puzzles/killer.txt").unwrap();
    let wrong_sum = run(&[], &killer.replace("3 7 16", "4 7 16")).out;
    assert_has(
        &wrong_sum,
        &["the sums add up to 406, not 405", "Did you mean the sum 3 for the cage at r1c1"],
    );
    let joined = run(&[], &format!("{killer}\n{}", spaced(CLASSIC))).out;
    assert_has(&joined, &["lines 13 to 21 were taken as this killer's givens"]);
}

#[test]
fn constraint_lines_that_were_read_apart_say_how_to_join_them() {
    let lines = ".Shape~4x4.AntiKnight\n.Shape~4x4.Cage~3~R1C1~R1C2\n.Shape~4x4.Diagonal~1\n";
    for command in ["solve", "count"] {
        assert_eq!(run(&[command], lines).err.matches("indent every line but the first").count(), 1);
    }
}
