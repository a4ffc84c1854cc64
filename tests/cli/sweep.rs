use crate::*;

#[test]
fn the_bundled_puzzles_are_proper_here_and_elsewhere() {
    let here = run(&["sweep"], "");
    let elsewhere = run_in(folder_with(&[]).path(), &["sweep"]);
    assert_has(
        &here.out,
        &["./puzzles", "24 puzzles: 24 solved; 5 stored solutions confirmed", "Total ", "mean ", "slowest "],
    );
    assert_has(&elsewhere.out, &["built-in", "24 puzzles: 24 solved; 5 stored solutions confirmed"]);
    assert_eq!((here.code, elsewhere.code), (0, 0));
}

#[test]
fn files_come_in_natural_order_and_others_are_skipped() {
    let folder = folder_with(&[
        ("p10.txt", CLASSIC),
        ("p2.txt", CLASSIC),
        ("p3/a.txt", CLASSIC),
        (".hidden/x.txt", CLASHING),
        ("README", "Read me"),
        ("x.png", "PNG\0"),
        ("y.xlsx", "PK\x03\x04"),
    ]);
    let run = run_in(folder.path(), &["."]);
    assert_has(
        &run.out,
        &[
            "p2.txt",
            "p3",
            "p10.txt",
            "README",
            "skipped",
            "x.png",
            "skipped",
            "save the sheet as CSV",
            "3 puzzles: 3 solved; 3 files skipped",
        ],
    );
    assert_eq!(run.code, 0);
    assert_eq!(run_in(folder.path(), &["y.xlsx"]).code, 2);
    assert_eq!(run_in(folder_with(&[("README", "Read me")]).path(), &["."]).code, 2);
}

#[test]
fn source_code_is_skipped_and_damaged_puzzles_are_not() {
    let code = "import math\n\ndef table():\n    \"\"\"Some numbers, and a sentence about them.\"\"\"\n    return [\n        1, 0, 2, 0, 3, 0, 4, 0,\n    ]\n";
    let identity = format!("{code}matrix = [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]\n");
    let folder = folder_with(&[
        ("a.py", code),
        ("b.py", &identity),
        ("c.csv", "name,data\nfirst,1\nsecond,\n"),
        ("d.txt", &spaced(CLASSIC)[2..]),
        ("do.txt", &spaced(CLASSIC).replace('0', "o").replace(' ', "")),
        ("e.py", &format!("{code}puzzle = '{CLASSIC}'\n")),
    ]);
    let run = run_in(folder.path(), &["."]);
    assert_has(
        &run.out,
        &["d.txt:1", "unreadable", "do.txt:1", "unreadable", "e.py", "source code", "4 files skipped"],
    );
}

#[test]
fn solution_files_pair_by_name_and_position() {
    let wrong = ANSWER.replacen("534", "543", 1);
    let (puzzles, answers) = (format!("{CLASSIC}\n").repeat(4), format!("{ANSWER}\n{wrong}\n{CLASSIC}\n"));
    let folder =
        folder_with(&[("a.txt", &puzzles), ("a_solution.txt", &answers), ("b_solution.txt", ANSWER)]);
    for arguments in
        [&["-f", "json", "."][..], &["-f", "json", "a_solution.txt", "./a.txt", "b_solution.txt"]]
    {
        let run = run_in(folder.path(), arguments);
        let rows: Vec<String> = json_lines(&run.out)
            .iter()
            .map(|row| {
                format!("{}:{} {}", row["source"], row["line"], row["status"]).replace(['"', '/', '\\'], "")
            })
            .collect();
        let rows: Vec<&str> = rows.iter().map(|row| row.trim_start_matches('.')).collect();
        assert_eq!(
            rows,
            [
                "a.txt:1 solved",
                "a.txt:2 mismatch",
                "a_solution.txt:3 unreadable",
                "a.txt:4 solved",
                "b_solution.txt:1 solved"
            ]
        );
        assert_has(&run.err, &["has blank cells", "fewer solutions than there are puzzles"]);
    }
}

#[cfg(unix)]
#[test]
fn odd_entries_are_reported_and_the_sweep_goes_on() {
    let folder = folder_with(&[("a.txt", &CLASSIC[1..]), ("z.txt", CLASSIC)]);
    for (target, link) in
        [("nowhere", "broken"), ("z.txt", "link.txt"), (".", "loop"), ("nowhere", ".hidden")]
    {
        std::os::unix::fs::symlink(target, folder.path().join(link)).unwrap();
    }
    assert!(Command::new("mkfifo").arg(folder.path().join("fifo")).status().unwrap().success());
    let run = run_in(folder.path(), &["sweep", "."]);
    assert_has(
        &run.out,
        &[
            "a.txt",
            "unreadable",
            "a broken link",
            "fifo",
            "skipped",
            "link.txt",
            "solved",
            "loops back",
            "z.txt",
            "solved",
            "2 errors",
        ],
    );
    assert_eq!(run.code, 2);
}

#[cfg(target_os = "linux")]
#[test]
fn names_stay_text() {
    use std::os::unix::ffi::OsStrExt;
    let folder = folder_with(&[("=1+1,\"x\".txt", CLASSIC), ("a\x1b[2J\u{9b}\n.txt", &CLASSIC[1..])]);
    std::fs::write(folder.path().join(std::ffi::OsStr::from_bytes(b"z\xff.txt")), CLASSIC).unwrap();
    for format in ["grid", "json", "csv"] {
        let run = run_in(folder.path(), &["-f", format, "."]);
        assert!(!(run.out.clone() + &run.err).contains(['\x1b', '\u{9b}']), "{format}");
        assert_has(&run.out, &["unreadable", "z\u{fffd}.txt", "solved"]);
    }
    assert_has(
        &run_in(folder.path(), &["-f", "csv", "=1+1,\"x\".txt"]).out,
        &["\n\"'=1+1,\"\"x\"\".txt\",1,53"],
    );
}

#[test]
fn grids_can_be_shown_in_place_of_the_table() {
    let folder = folder_with(&[("one.txt", CLASSIC), ("two.txt", &format!("{CLASSIC}\n{CLASSIC}\n"))]);
    let grids = run_in(folder.path(), &["sweep", ".", "--grids"]).out;
    assert_has(&grids, &["one.txt\nPuzzle", DRAWN_ROW, "two.txt:1\n", DRAWN_ROW, "two.txt:2\n", "3 solved"]);
}

#[test]
fn a_grid_that_has_lost_a_row_is_not_skipped() {
    let eight: String = spaced(CLASSIC).split_inclusive('\n').skip(1).collect();
    let notes = "A few words about this puzzle.\n".repeat(30);
    let run = run_in(folder_with(&[("cut.txt", &(notes + &eight))]).path(), &["."]);
    assert_has(&run.out, &["cut.txt:31", "unreadable", "8 of 9 rows"]);
    assert_eq!(run.code, 2);
}
