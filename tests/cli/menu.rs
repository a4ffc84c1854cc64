//! The numbered menu, without a terminal.

use crate::*;

#[test]
fn each_source_solves() {
    let folder = folder_with(&[("my puzzle.txt", CLASSIC)]);
    let scripts = [
        "3\nq\n",
        "3\n",
        "1\nmy puzzle.txt\nq\n",
        "1\n'my puzzle.txt'\n",
        &format!("2\n{}q\n", spaced(CLASSIC)),
        &format!("2\n{CLASSIC}\nq\n"),
    ];
    for script in scripts {
        let run = finish(command(&[]).current_dir(folder.path()), script);
        assert_has(&run.out, &["1  Solve a puzzle from a file", "q  Quit", DRAWN_ROW, "solved in"]);
        assert_eq!((run.code, run.err.as_str()), (0, ""), "{script}");
    }
    assert_has(&run(&[], "4\n\n4\npuzzles\nq\n").out, &["24 solved", "24 solved"]);
}

#[test]
fn a_number_above_a_grid_is_a_title() {
    for text in [format!("1\n{}", spaced(CLASSIC)), format!("3\n\n{CLASSIC}\n")] {
        let run = run(&[], &text);
        assert_eq!((run.code, run.out.contains("Quit"), run.out.matches("solved in").count()), (0, false, 1));
    }
    for count in ["2", "3"] {
        let run = run(&[], &format!("{count}\nGrid 01\n{0}Grid 02\n{0}", spaced(CLASSIC)));
        assert_eq!((run.code, run.out.contains("Quit"), run.out.matches("solved in").count()), (0, false, 2));
    }
    let numbered = run(&[], &format!("2\n{0}3\n{0}3\nq\n", spaced(CLASSIC)));
    assert_has(&numbered.out, &["stdin:1", "stdin:11", "default puzzle\n"]);
    assert_eq!(numbered.code, 0);
}

#[test]
fn errors_return_to_the_menu_and_set_the_exit_code() {
    let short_row = spaced(CLASSIC).replacen("0 0\n", "0\n", 1);
    let ten_rows = spaced(CLASSIC) + "1 0 0 0 0 0 0 0 0\n";
    let cases = [
        ("1\nnowhere.txt\n".into(), 2),
        ("9\n".into(), 2),
        ("7\nimpossible\n".into(), 2),
        (format!("2\n{short_row}"), 2),
        (format!("2\n{ten_rows}"), 2),
        (format!("2\n{CLASHING}\n"), 1),
        ("1\nq\n2\nq\n4\nq\n7\nq\n".into(), 0),
    ];
    for (script, code) in cases {
        let run = run(&["menu"], &format!("{script}3\nq\n"));
        assert_eq!((run.code, run.out.matches("solved in").count()), (code, 1), "{script}");
    }
}

#[test]
fn later_items_use_the_last_puzzle() {
    assert_has(&run(&["menu"], "5\n6\n").out, &["4,208 placements", "Rating: 1.2 easy"]);
    assert_has(&run(&["menu"], "7\nhard\n6\n").out, &["Rating: ", " hard "]);
    assert_has(&run(&["menu"], "2\n1..4\n..1.\n.3..\n4..3\n6\n").err, &["explain is for 9×9"]);
}
