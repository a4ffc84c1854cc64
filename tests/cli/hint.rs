//! `hint` and `explain`, for someone who is halfway through a puzzle.

use crate::*;
use serde_json::json;

fn wrong() -> String {
    CLASSIC.replacen("53.", "531", 1)
}

/// A puzzle that needs a chain, with its steps, as far as it goes without removing candidates.
fn stuck() -> (String, Vec<serde_json::Value>) {
    let puzzle = run(&["generate", "-d", "expert", "--seed", "1"], "").out;
    let mut steps =
        json_lines(&run(&["explain", "-f", "json"], &puzzle).out)[0]["steps"].as_array().unwrap().clone();
    let easy = steps.iter().take_while(|step| !step["placed"].is_null()).count();
    let mut stuck = puzzle.trim().as_bytes().to_vec();
    for step in steps.drain(..easy) {
        let cell = step["placed"]["cell"].as_str().unwrap().as_bytes();
        stuck[usize::from((cell[1] - b'1') * 9 + cell[3] - b'1')] =
            step["placed"]["digit"].to_string().as_bytes()[0];
    }
    (String::from_utf8(stuck).unwrap(), steps)
}

#[test]
fn each_stage_gives_away_no_more_than_it_should() {
    let hint = |reveal: &str, format: &str| run(&["hint", "--reveal", reveal, "-f", format, CLASSIC], "").out;
    assert_eq!(hint("where", "text"), "argument\nLook at box 2.\n\n");
    assert_has(&hint("technique", "text"), &["box 2", "hidden single in a box.\n\n"]);
    assert_has(&hint("step", "text"), &[" x  7 [8]", "8*│ x  x  x ", "8*", "so r1c6 is 8."]);
    let record = &json_lines(&hint("where", "json"))[0];
    assert_eq!(
        [&record["where"], &record["technique"], &record["steps"]],
        [&json!("box 2"), &json!(null), &json!(null)]
    );
}

#[test]
fn a_hint_goes_on_from_the_pencil_marks() {
    let (stuck, steps) = stuck();
    assert_has(
        &run(&["hint", &stuck], "").out,
        &["after - go\n1/", " remove ", "┌", "[ ] the digit to place"],
    );
    let deleted = steps[0]["removed"].as_array().unwrap().iter();
    let deleted: Vec<_> = deleted
        .map(|gone| format!("{}{}", gone["digit"], gone["cell"].as_str().unwrap().replace(['r', 'c'], "")))
        .collect();
    let position = format!(":0000:x:{stuck}:{}::", deleted.join(" "));
    assert_eq!(
        json_lines(&run(&["explain", "-f", "json", &position], "").out)[0]["steps"],
        json!(steps[1..])
    );
    let all = |position: &str| {
        json_lines(&run(&["hint", "--all", "-f", "json", position], "").out)[0]["steps"].clone()
    };
    assert!(
        all(&stuck).as_array().unwrap().contains(&steps[0])
            && !all(&position).as_array().unwrap().contains(&steps[0])
    );
}

#[test]
fn a_wrong_entry_is_a_mistake() {
    let entered = CLASSIC.replacen("53.", "53+1", 1);
    for arguments in [&["hint", &entered][..], &["explain", &entered], &["hint", "--from", CLASSIC, &wrong()]]
    {
        let text = run(arguments, "");
        assert_eq!((text.out.as_str(), text.code), ("mistake\n", 1));
        assert_has(&text.err, &["The 1 at r1c3 is wrong"]);
        assert_eq!(
            json_lines(&run(&[arguments, &["-f", "json"]].concat(), "").out)[0]["mistakes"],
            json!(["r1c3"])
        );
    }
    let vague = run(&["hint", "--reveal", "where", "-f", "json", &entered], "");
    assert!(vague.out.contains("\"mistake\"") && !(vague.out + &vague.err).contains("r1c3"));
    assert_has(
        &run(&["hint", &format!(":0000:x:{CLASSIC}:413::")], "").err,
        &["mistake", "4 should not have been removed from r1c3"],
    );
    assert_has(
        &run(&["hint", "--from", &wrong(), ANSWER], "").err,
        &["r1c3 is 4 here, but 1 in the original"],
    );
    assert_has(&run(&["hint", "--from", &wrong(), CLASSIC], "").err, &["only a part of the original"]);
}

#[test]
fn without_the_original_single_slips_are_tried() {
    let record = &json_lines(&run(&["hint", "-f", "json", &wrong()], "").out)[0];
    assert_eq!(record["status"], "unsolvable");
    assert!(record["suspects"].as_array().unwrap().contains(&json!("r1c3")));
    assert_has(&run(&[&wrong()], "").out, &["unsolvable", "Did you mean ", " at r1c3", "--from ORIGINAL"]);
    let swapped = CLASSIC.replace("79", "97");
    assert_has(&run(&[&swapped], "").out, &["Did you mean 7 9 at r9c8 and r9c9"]);
    assert!(!run(&["-f", "json", &swapped], "").out.contains("Did you mean"));
    let twice = run(&[&swapped.replacen("53.", "55.", 1)], "").out;
    assert_has(&twice, &["more than one digit is wrong", "--from ORIGINAL"]);
}

#[test]
fn solve_and_count_obey_pencil_marks() {
    let position = format!(":0000:x:{TWO_SOLUTIONS}:427::");
    assert_eq!([run(&["count", TWO_SOLUTIONS], "").out, run(&["count", &position], "").out], ["2\n", "1\n"]);
    let json = run(&["solve", "-f", "json", &position], "");
    assert_eq!((json.code, run(&["count"], &json.out).out.as_str()), (0, "1\n"));
}
