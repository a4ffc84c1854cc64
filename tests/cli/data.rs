//! `annotate`, `canon`, `dedupe` and `shuffle`.

use crate::*;
use serde_json::{Value, json};

fn out(arguments: &[&str], input: &str) -> String {
    run(arguments, input).out
}

fn disguised(puzzle: &str) -> String {
    out(&["shuffle", "--seed", "1"], puzzle).trim().into()
}

fn numbers(puzzle: &str, blank: i32) -> Vec<i32> {
    puzzle.chars().map(|cell| cell.to_digit(10).map_or(blank, |digit| digit as i32)).collect()
}

#[test]
fn annotate_keeps_every_row_and_field() {
    let cut = &CLASSIC[1..];
    let input = format!(
        "id;Status;quiz;note\r\n1;a;{CLASSIC};\"x;\"\"y\"\"\nz\"\r\n# remark\r\n2;b;{cut};\r\n3;c;{CLASHING}"
    );
    let annotated = run(&["annotate", "--add", "status,clues,solution"], &input);
    assert_eq!(
        annotated.out,
        format!(
            "id;Status;quiz;note;ninefold_status;clues;solution\r\n\
             1;a;{CLASSIC};\"x;\"\"y\"\"\nz\";solved;30;{ANSWER}\r\n# remark\r\n\
             2;b;{cut};;unreadable;;\r\n3;c;{CLASHING};;unsolvable;2;\r\n"
        )
    );
    assert_has(&annotated.err, &["stdin:5: unreadable", "3 puzzles: 1 solved, 1 unsolvable, 1 unreadable"]);
    assert_eq!(annotated.code, 2);
    assert_eq!(
        out(&["annotate", "--add", "count"], &format!("{CLASSIC}\t\t\n")),
        format!("{CLASSIC}\t\t\t1\n")
    );
}

#[test]
fn annotate_puts_its_fields_under_their_names_in_a_long_row() {
    let input = format!("note,puzzle\na,{CLASSIC}\n\"b,c\",{CLASSIC},more\n");
    assert_eq!(
        out(&["annotate", "--add", "clues"], &input),
        format!("note,puzzle,clues\na,{CLASSIC},30\n\"b,c\",{CLASSIC},30,more\n")
    );
    assert_eq!(
        out(
            &["annotate", "--add", "clues"],
            &format!("note,puzzle\na,{CLASSIC}\n9\" by 9\",{CLASSIC},6\" b\"\n")
        ),
        format!("note,puzzle,clues\na,{CLASSIC},30\n\"9\"\" by 9\"\"\",{CLASSIC},30,\"6\"\" b\"\"\"\n")
    );
}

#[test]
fn annotate_keeps_the_statuses_that_are_asked_for() {
    let rows = [format!("{CLASHING},solved\r\n"), format!("{CLASSIC},\"a\r\nb\"\r\n")];
    let kept = run(&["annotate", "--keep", "solved"], &format!("puzzle,status\r\n{}", rows.concat()));
    assert_eq!((kept.out, kept.code), (format!("puzzle,status\r\n{}", rows[1]), 1));
    let lines = format!("{CLASSIC}\n{TWO_SOLUTIONS}\n{CLASHING}\n");
    assert_eq!(
        out(&["annotate", "--add", "count", "--keep", "multiple,unsolvable"], &lines),
        format!("puzzle,count\n{TWO_SOLUTIONS},2\n{CLASHING},0\n")
    );
}

#[test]
fn the_solution_that_annotate_adds_does_not_depend_on_the_other_fields() {
    let open = format!("{}{}", &CLASSIC[..27], ".".repeat(54));
    let with_guesses = out(&["annotate", "--add", "solution,guesses"], &open);
    assert_has(&with_guesses, &[out(&["annotate", "--add", "solution"], &open).lines().last().unwrap()]);
}

#[test]
fn shuffle_disguises_every_answer_and_leaves_the_minlex_form() {
    let form = out(&["canon", CLASSIC], "");
    let header = "prompt,model,puzzle,solution,canonical\n";
    let table = |puzzle: &str, answer: &str| {
        format!("{header}Solve {puzzle},It is {answer}.,{puzzle},{answer},{form}")
    };
    let shuffled = out(&["shuffle", "--seed", "1"], &table(CLASSIC, ANSWER));
    assert_eq!(shuffled, table(&disguised(CLASSIC), &disguised(ANSWER)));
}

#[test]
fn annotate_adds_every_fact_to_json_and_to_text() {
    let all =
        ["annotate", "--add", "status,solution,check,clues,guesses,count,rating,level,technique,canonical"];
    let record = &json_lines(&out(&all, &json!({"count": "mine", "puzzle": CLASSIC}).to_string()))[0];
    let expected = json!({
        "count": "mine", "puzzle": CLASSIC, "status": "solved", "solution": ANSWER, "check": "missing", "clues": 30,
        "guesses": 0, "ninefold_count": 1, "rating": 1.2, "level": "easy", "technique": "hidden single in a box",
        "canonical": out(&["canon", CLASSIC], "").trim(),
    });
    assert_eq!(*record, expected);
    let list =
        out(&["annotate", "--add", "level"], &format!("{:#}", json!({"puzzles": [CLASSIC, TWO_SOLUTIONS]})));
    let expected =
        json!({"puzzles": [{"puzzle": CLASSIC, "level": "easy"}, {"puzzle": TWO_SOLUTIONS, "level": null}]});
    assert_eq!(serde_json::from_str::<Value>(&list).unwrap(), expected);
    assert_eq!(
        out(&["annotate", "--add", "count"], &spaced(CLASSIC)),
        format!("puzzle,count\n{CLASSIC},1\n")
    );
}

#[test]
fn check_scores_a_column_of_answers() {
    let other = out(&["count", "--list", TWO_SOLUTIONS], "").lines().last().unwrap().to_owned();
    let answers = [ANSWER, &ANSWER.replacen("534", "543", 1), CLASSIC, "I give up", &ANSWER[1..], ""];
    let mut input = format!("puzzle,solution,model\n{TWO_SOLUTIONS},,{other}\n");
    input.extend(answers.map(|answer| format!("{CLASSIC},{ANSWER},{answer}\n")));
    let scored = run(&["annotate", "--add", "check", "--solution-field", "model"], &input);
    let checks: Vec<&str> = scored.out.lines().filter_map(|line| line.rsplit(',').next()).collect();
    assert_eq!(
        checks,
        ["check", "correct", "correct", "wrong", "incomplete", "malformed", "malformed", "missing"]
    );
    assert_has(&scored.err, &["28.57% of 7 answers correct"]);
    assert_eq!(scored.code, 1);
}

#[test]
fn canon_keeps_its_lines_aligned() {
    let forms = run(&["canon"], &format!("{CLASSIC}\n{CLASHING}\n{}\n", disguised(CLASSIC)));
    let lines: Vec<&str> = forms.out.lines().collect();
    assert_eq!((lines[0].len(), lines[1], lines[2], forms.code), (81, "unsolvable", lines[0], 1));
}

#[test]
fn what_needs_the_symmetry_of_a_classic_grid_refuses_other_puzzles() {
    for command in ["canon", "dedupe", "shuffle"] {
        for (input, cause) in [("puzzles/killer.txt", "is a variant"), ("1..4..1..3..4..3", "is 4×4")] {
            let refused = run(&[command, input], "");
            assert_has(&refused.err, &[command, cause]);
            assert_eq!(refused.code, 2);
        }
    }
}

#[test]
fn dedupe_keeps_the_first_of_each_class() {
    let (copy, cut) = (disguised(CLASSIC), &CLASSIC[1..]);
    let rows = [CLASSIC, cut, &copy, TWO_SOLUTIONS, cut, CLASSIC];
    let table = |kept: &[usize]| {
        kept.iter().fold("n,puzzle\n".to_owned(), |text, &n| text + &format!("{n},{}\n", rows[n]))
    };
    let all = table(&[0, 1, 2, 3, 4, 5]);
    let deduped = run(&["dedupe"], &all);
    assert_eq!(deduped.out, table(&[0, 1, 3, 4]));
    assert_has(&deduped.err, &["Dropped 2 of 6 records"]);
    assert_eq!(out(&["dedupe", "--exact"], &all), table(&[0, 1, 2, 3, 4]));
    assert_eq!(out(&["dedupe", "--against", &copy], &all), table(&[1, 3, 4]));
    assert_eq!(out(&["dedupe", "--against", "no such file"], &all), "");
}

#[test]
fn json_stays_valid_whichever_records_go() {
    for kept in 0..8 {
        let record = |n: usize| json!({"n": n, "puzzle": if kept >> n & 1 == 1 { &ANSWER[..81 - n] } else { &CLASSIC[..81 - n] }.to_owned() + &".".repeat(n)});
        let document = |records: Vec<Value>| json!({"a": 1, "items": records, "z": [2]});
        let barred: String = (0..3).map(|n| format!("{}{}\n", &CLASSIC[..81 - n], ".".repeat(n))).collect();
        let folder = folder_with(&[("barred", &barred)]);
        let against = folder.path().join("barred");
        let (all, rest) = (document((0..3).map(record).collect()), (0..3).filter(|n| kept >> n & 1 == 1));
        for text in [format!("{all}"), format!("{all:#}\n")] {
            let deduped = out(&["dedupe", "--against", against.to_str().unwrap()], &text);
            assert_eq!(
                serde_json::from_str::<Value>(&deduped).unwrap(),
                document(rest.clone().map(record).collect())
            );
            let copies: Value = serde_json::from_str(&out(&["shuffle", "-n", "3"], &text)).unwrap();
            assert_eq!(copies["items"].as_array().unwrap().len(), 9);
        }
    }
}

#[test]
fn shuffle_keeps_the_spelling_and_the_pairs() {
    let input = format!("id,quiz,answer\n7,{},{ANSWER}\n", CLASSIC.replace('.', "0"));
    let shuffled = out(&["shuffle", "-n", "9000", "--seed", "2", "--threads", "3"], &input);
    assert_eq!(shuffled, out(&["shuffle", "-n", "9000", "--seed", "2", "--threads", "1"], &input));
    assert!(!shuffled.contains('.') && shuffled.lines().skip(1).all(|line| line.starts_with("7,")));
    assert_has(&run(&["annotate", "--add", "check"], &shuffled).err, &["100% of 9,000 answers"]);
    assert_has(&run(&["dedupe", "--exact"], &shuffled).err, &["Dropped 0 "]);
    assert_has(&run(&["dedupe"], &shuffled).err, &["Dropped 8,999 "]);

    let rows = |puzzle: &str| json!({"grid": numbers(puzzle, -1).chunks(9).collect::<Vec<_>>(), "id": 1});
    assert_eq!(
        json_lines(&out(&["shuffle", "--seed", "1"], &rows(CLASSIC).to_string())),
        [rows(&disguised(CLASSIC))]
    );
    assert_eq!(disguised(&spaced(CLASSIC)), disguised(CLASSIC));
}

#[test]
fn a_damaged_record_is_written_back_once_as_it_is() {
    let (good, broken) =
        (format!("{{\"puzzle\": \"{CLASSIC}\"}}\n"), format!("{{\"puzzle\": \"{CLASSIC}, \"id\":\n"));
    let input = [&good[..], &broken, &good].concat();
    for (arguments, lines) in
        [(&["shuffle", "-n", "2"][..], 5), (&["dedupe"], 2), (&["annotate", "--add", "clues"], 3)]
    {
        let written = run(arguments, &input);
        assert_eq!(
            (written.out.matches(&broken).count(), written.out.lines().count(), written.code),
            (1, lines, 2)
        );
    }
}

#[test]
fn what_cannot_be_written_back_is_refused() {
    let columns = json!({"puzzles": [CLASSIC, CLASSIC], "solutions": [ANSWER, ANSWER]}).to_string();
    let xml = format!("<set><game data=\"{CLASSIC}\"/></set>");
    for (input, cause) in [(columns, "several puzzles"), (xml, "XML")] {
        let refused = run(&["dedupe"], &input);
        assert_has(&refused.err, &[cause]);
        assert_eq!(refused.code, 2);
    }
}

#[test]
fn every_row_and_field_of_a_table_is_written_back() {
    let (long, tall) = ("word ".repeat(20_000), "line\n".repeat(200));
    let table = format!("note,puzzle\n\"{tall}\",{CLASSIC}\n{long},{TWO_SOLUTIONS}\n");
    assert!(out(&["dedupe"], &table) == table);
    let annotated = out(&["annotate", "--add", "count"], &table);
    assert!(annotated == format!("note,puzzle,count\n\"{tall}\",{CLASSIC},1\n{long},{TWO_SOLUTIONS},2\n"));
    let column = format!("puzzle\n{CLASSIC}\n");
    assert_eq!(out(&["dedupe"], &format!("{column}{CLASSIC}\n")), column);
    assert_eq!(out(&["annotate", "--add", "clues"], &column), format!("puzzle,clues\n{CLASSIC},30\n"));
}

#[test]
fn annotate_keeps_the_other_fields_of_a_line_and_of_a_table_with_bars() {
    let annotated = |input: &str| out(&["annotate", "--add", "clues"], input);
    assert_eq!(annotated(&format!("00ab12 {CLASSIC} 1.2\n")), format!("00ab12 {CLASSIC} 1.2 30\n"));
    assert_eq!(
        annotated(&format!("|id|puzzle|\n|---|---|\n|7|{CLASSIC}|\n")),
        format!("|id|puzzle|clues|\n|---|---|---|\n|7|{CLASSIC}|30|\n")
    );
}

#[test]
fn a_chat_is_one_record_with_one_disguise() {
    let messages = [("user", format!("Solve this:\n{}", spaced(CLASSIC))), ("assistant", ANSWER.into())];
    let chat = json!({"messages": messages.map(|(role, content)| json!({"role": role, "content": content}))});
    let shuffled = out(&["shuffle", "--seed", "1"], &format!("{chat}\n"));
    let prompt = format!("Solve this:\n{}", spaced(&disguised(CLASSIC)));
    assert_eq!(json_lines(&shuffled)[0]["messages"][0]["content"], prompt);
    assert_eq!(json_lines(&out(&["solve", "-f", "json"], &shuffled))[0]["status"], "solved");
    assert_eq!(out(&["dedupe"], &format!("{chat}\n{shuffled}")), format!("{chat}\n"));
}

#[test]
fn shuffle_moves_a_mask_and_refuses_a_grid_that_it_cannot_disguise() {
    let mask = |puzzle: &str| puzzle.replace(char::is_numeric, "1").replace('.', "0");
    let row = |puzzle: &str| format!("puzzle,mask\n{puzzle},{}\n", mask(puzzle));
    assert_eq!(out(&["shuffle", "--seed", "1"], &row(CLASSIC)), row(&disguised(CLASSIC)));
    let refused = run(&["shuffle"], &format!("puzzle,prompt\n{CLASSIC},Solve {}\n", &CLASSIC[1..]));
    assert_has(&refused.err, &["\"prompt\" cannot be disguised"]);
    assert_eq!(refused.code, 2);
}

#[test]
fn exact_copies_of_any_size_are_dropped() {
    let small = "1..4..1..3..4..3\n";
    assert_eq!(out(&["dedupe", "--exact"], &small.repeat(2)), small);
}

#[test]
fn what_is_written_reads_back_as_the_same_puzzles() {
    let puzzles = |input: &str| {
        let records = json_lines(&out(&["solve", "-f", "json"], input));
        Vec::from_iter(records.iter().map(|record| (record["status"].clone(), record["solution"].clone())))
    };
    let turned = out(&["generate", "--size", "6", "--box", "3x2", "-n", "5", "--seed", "1"], "");
    assert_eq!(Vec::from_iter(puzzles(&turned).into_iter().map(|(status, _)| status)), ["solved"; 5]);
    assert_eq!(puzzles(&out(&["annotate", "--add", "canonical"], CLASSIC)), puzzles(CLASSIC));
    let sizes = format!("{CLASSIC}\n.Shape~4x4.~R1C1_1~R1C4_4~R2C3_1~R3C2_3~R4C1_4~R4C4_3\n\n{turned}");
    for command in [&["solve", "-f", "csv"][..], &["solve", "-f", "json"], &["annotate", "--add", "clues"]] {
        assert_eq!(puzzles(&out(command, &sizes)), puzzles(&sizes), "{command:?}");
    }
}

#[test]
fn a_timeout_in_annotate_sets_the_exit_code() {
    let empty = vec!["0"; 625].join(",");
    let annotated = run(&["annotate", "--size", "25", "--add", "count", "--timeout", "0.001"], &empty);
    assert_has(&annotated.err, &["timeout"]);
    assert_eq!(annotated.code, 1);
}

#[test]
fn unread_rules_are_mentioned_in_every_format() {
    let record = json!({"puzzle": CLASSIC, "cages": [{"sum": 8, "cells": [0, 1]}]}).to_string();
    for format in ["grid", "line", "csv", "json"] {
        assert_has(&run(&["solve", "-f", format], &record).err, &["`cages` were not read"]);
    }
}
