use crate::*;
use serde_json::json;
use std::io::{BufRead, BufReader, Read};

/// One puzzle of each status that a 9×9 can have.
fn mixed() -> String {
    format!(
        "{CLASSIC}\n{TWO_SOLUTIONS}\n{CLASHING}\n{CLASSIC},{}\n{}\n",
        ANSWER.replacen("534", "543", 1),
        &CLASSIC[1..]
    )
}

#[test]
fn a_piped_grid_is_shown_with_its_solution_and_time() {
    let run = run(&[], &spaced(CLASSIC).replace(" 0", " -1"));
    assert_has(&run.out, &["Puzzle", "│ 5 3 . │", "Solution", DRAWN_ROW, "solved in ", "s, 0 guesses"]);
    assert_eq!((run.code, run.err.as_str(), run.out.contains('\x1b')), (0, "", false));
}

#[test]
fn line_format_has_one_line_for_each_puzzle() {
    let run = run(&["solve", "--format", "line"], &mixed());
    let lines: Vec<&str> = run.out.lines().collect();
    assert_eq!(
        [lines[0], &lines[1][..24], lines[2], lines[3], lines[4]],
        [ANSWER, "multiple 349618572782359", "unsolvable", &format!("mismatch {ANSWER}"), "unreadable"]
    );
    assert_has(
        &run.err,
        &[
            "stdin:3: unsolvable: 1 is twice in row 1, at r1c1 and r1c2",
            "stdin:4: mismatch: the stored solution has 4 at r1c2, where 3 belongs",
            "stdin:5: unreadable",
        ],
    );
    assert_eq!((run.code, lines.len()), (2, 5));
}

#[test]
fn exit_codes() {
    for (input, code) in
        [(CLASSIC, 0), (ANSWER, 0), (TWO_SOLUTIONS, 1), (CLASHING, 1), (&CLASSIC[1..], 2), ("hello", 2)]
    {
        assert_eq!(run(&["solve"], input).code, code, "{input}");
    }
    assert_has(&run(&[], "").err, &["no puzzle found", "5 3 0 0 7"]);
    assert_has(&run(&["-f", "line", "solve"], CLASSIC).err, &["after the command"]);
    let missing = run(&["-f", "line", "no-such-file.txt", CLASSIC], "");
    assert_eq!((missing.code, missing.out.trim()), (2, ANSWER));
    assert_has(&missing.err, &["no-such-file.txt: "]);
}

#[test]
fn a_data_set_has_its_fields_chosen_and_its_empty_solutions_counted() {
    let table = format!("puzzle,mine,key\n{CLASHING},{CLASSIC},{ANSWER}\n{CLASHING},{CLASSIC},\n");
    let run = run(&["solve", "--puzzle-field", "mine", "--solution-field", "3"], &table);
    assert_has(&run.out, &["2 solved; 1 stored solution confirmed; 1 puzzle had no stored solution"]);
    assert_eq!(run.code, 0);
}

#[test]
fn an_argument_can_be_a_link() {
    let link = format!("https://www.sudokuwiki.org/sudoku.htm?bd={}", CLASSIC.replace('.', "0"));
    assert_eq!(run(&["-f", "line", &link], "").out.trim(), ANSWER);
}

#[test]
fn json_and_csv_have_the_same_fields() {
    let records = json_lines(&run(&["solve", "-f", "json"], &mixed()).out);
    let (elapsed, message) = (&records[0]["elapsed_ns"], "this puzzle has 80 cells, not 81");
    assert!(elapsed.is_u64());
    assert_eq!(
        records[0],
        json!({"source": "stdin", "line": 1, "puzzle": CLASSIC, "status": "solved", "solution": ANSWER, "guesses": 0, "elapsed_ns": elapsed, "message": null})
    );
    assert_eq!(
        records[4],
        json!({"source": "stdin", "line": 5, "puzzle": null, "status": "unreadable", "solution": null, "guesses": null, "elapsed_ns": null, "message": message})
    );

    let text = run(&["solve", "-f", "csv"], &mixed()).out;
    let mut table = csv::Reader::from_reader(text.as_bytes());
    let keys = table.headers().unwrap().clone();
    assert_eq!(keys.len(), 8);
    for (row, record) in table.records().zip(&records) {
        for (key, field) in keys.iter().zip(&row.unwrap()).filter(|(key, _)| *key != "elapsed_ns") {
            assert_eq!(field, record[key].to_string().replace("null", "").trim_matches('"'));
        }
    }
}

#[test]
fn our_own_output_reads_back_aligned() {
    for size in ["4", "9", "16", "25"] {
        let puzzles = run(&["generate", "-n", "2", "--size", size, "--seed", "1"], "").out;
        let solutions = run(&["-f", "line"], &puzzles).out;
        let grids = run(&["generate", "-n", "2", "--size", size, "--seed", "1", "-f", "grid"], "").out;
        for text in ["line", "json", "csv"]
            .map(|format| run(&["-f", format], &puzzles).out)
            .into_iter()
            .chain([grids])
        {
            assert_eq!(run(&["-f", "line"], &text).out, solutions, "{text}");
        }
    }
    for format in ["line", "json", "csv"] {
        let again = run(&["-f", "line"], &run(&["-f", format], &mixed()).out).out;
        assert_eq!((again.lines().count(), again.lines().last()), (5, Some("unreadable")), "{again}");
    }
}

#[test]
fn output_keeps_its_order_at_any_thread_count() {
    let puzzles = run(&["generate", "-n", "3000", "--seed", "1"], "").out;
    let input: String = puzzles
        .lines()
        .map(|line| format!("{line}\n{}\n", line.replacen(char::is_numeric, ".", 1)))
        .collect();
    let alone = run(&["-f", "line", "--threads", "1"], &input).out;
    assert!(alone == run(&["-f", "line", "--threads", "7"], &input).out && alone.lines().count() == 6000);
    let records = json_lines(&run(&["-f", "json", "--threads", "7"], &input).out);
    assert!(records.iter().map(|record| record["puzzle"].as_str().unwrap()).eq(input.lines()));
}

#[test]
fn a_waiting_program_gets_each_answer_with_the_pipe_open() {
    let record = format!(r#"{{"id": 1, "puzzle": "{CLASSIC}"}}"#);
    let mut child = command(&["solve", "-f", "line"]).spawn().unwrap();
    let (mut stdin, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (question, answer) in [
        (&CLASSIC[1..], "unreadable"),
        (CLASSIC, ANSWER),
        (&CLASSIC[..20], "unreadable"),
        (CLASHING, "unsolvable"),
        (&record, ANSWER),
    ]
    .repeat(20)
    {
        writeln!(stdin, "{question}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(stdin);
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn a_closed_pipe_ends_an_endless_run_quietly() {
    let empty = ".".repeat(81);
    for arguments in
        [&["generate", "-n", "999999999999"][..], &["count", "--list", "--limit", "999999999999", &empty]]
    {
        let mut child = command(arguments).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
    }
}

#[test]
fn a_closed_pipe_ends_a_run_whose_input_stays_open() {
    let mut child = command(&["solve", "-f", "line", "--threads", "4"]).spawn().unwrap();
    let (mut stdin, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for _ in 0..500 {
        writeln!(stdin, "{CLASSIC}").unwrap();
        answers.next().unwrap().unwrap();
    }
    drop(answers);
    writeln!(stdin, "{CLASSIC}").unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(0));
}

#[test]
fn a_closed_pipe_keeps_the_code_earned_so_far() {
    let folder =
        folder_with(&[("bad.txt", &format!("{CLASHING}\n{}", format!("{CLASSIC}\n").repeat(50_000)))]);
    let mut child = command(&["solve", "-f", "line", "bad.txt"]).current_dir(folder.path()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 11]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(
        (output.status.code(), output.stderr.iter().filter(|&&byte| byte == b'\n').count()),
        (Some(1), 1)
    );
}

#[test]
fn messages_lead_with_what_helps() {
    assert_has(&run(&["slove", "x.txt"], "").err, &["did you mean `ninefold solve`"]);
    assert_has(
        &run(&["solve"], CLASHING).out,
        &["unsolvable: 1 is twice in row 1, at r1c1 and r1c2 (", "0 guesses)"],
    );
    let unclear = format!("1A{}", ".".repeat(254));
    assert_has(&run(&["solve"], &unclear).err, &["say which with --symbols"]);
    assert_eq!(
        run(&["hint"], &unclear).err,
        "ninefold: stdin:1: unreadable: hint is for 9×9 puzzles, and this one is 16×16\n"
    );
    assert!(!run(&["watch"], &"1..4..1..3..4..3\n".repeat(2)).err.contains("watched"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let run = finish(command(&["solve"]).stdout(std::fs::File::create("/dev/full").unwrap()), CLASSIC);
    assert_has(&run.err, &["cannot write the output"]);
    assert_eq!(run.code, 2);
}

#[test]
fn colour_can_be_forced() {
    assert_has(&run(&["--color", "always"], CLASSIC).out, &["\x1b[1m5\x1b[0m", "\x1b[36m4\x1b[0m"]);
}

#[test]
fn other_sizes_have_their_flags() {
    let puzzle = run(&["generate", "--box", "3x2", "--seed", "1"], "").out;
    let turned = run(&["-f", "line", "--box", "3x2"], &puzzle).out;
    assert_has(&run(&["solve"], &turned).out, &["unsolvable", "try --box 3x2"]);
    assert_eq!(run(&["solve", "--box", "3x2"], &turned).code, 0);
    assert_eq!(run(&["solve", "--box", "3x2", "--size", "8"], &turned).code, 2);
    let slow = run(&["-f", "line", "--timeout", "0.000000001"], &["0"; 625].join(","));
    assert_eq!((slow.out.as_str(), slow.code), ("timeout\n", 1));
    for name in ["hint", "explain", "rate", "watch"] {
        assert_has(&run(&[name], &turned).err, &[name, "is for 9×9"]);
    }
    assert_has(&run(&["generate", "--size", "12", "--difficulty", "easy"], "").err, &["up to 9×9"]);
}
