use super::*;

fn editor(size: (u16, u16)) -> Session {
    let mut session = Session::menu_in(Path::new("/"), size);
    session.send("2\r", &["Type or paste a", EDITOR]);
    session
}

/// Types rows more slowly than a paste arrives.
fn type_rows<'a>(session: &mut Session, rows: impl IntoIterator<Item = &'a str>) {
    for row in rows {
        let before = session.screen();
        session.keys.write_all(format!("{row}\r").as_bytes()).unwrap();
        session.wait("the row", |session| session.screen() != before);
    }
}

fn marked_paste(text: &str) -> String {
    format!("\x1b[200~{}\x1b[201~", text.replace('\n', "\r"))
}

#[test]
fn rows_are_typed_as_in_a_file() {
    let compact = spaced(CLASSIC).replace(' ', "");
    let csv = spaced(CLASSIC).replace(' ', ",").replace('0', "");
    for text in [spaced(CLASSIC), spaced(CLASSIC).replace('0', "-1"), compact.replace('0', "-"), csv] {
        let mut session = editor(SMALL);
        type_rows(&mut session, text.lines());
        session.send("", &["│ 6 . . │ 1 9 5 │", "solved in", PAUSE]);
        assert_eq!(session.end("q\r"), 0);
    }
}

#[test]
fn short_rows_long_rows_and_clashes_are_marked_and_mended() {
    for size in [SMALL, LARGE] {
        let mut session = editor(size);
        session.send("5 3 0 0 7 0 0\r", &["← 7 cells", "Row 1 has 7 cells, not 9"]);
        session.send("\x1b[A\x1b[F\x1b[D0 0 4\r", &["4 ← 10 cells", "Row 1 has 10 cells"]);
        session.send("\x1b[A\x1b[F\x1b[3~\r5", &["│!5! 3 ", "│!5![ ]"]);
        session.snapshot("editor");
        session.send("u", &["│ 5  3 ", "│[ ]"]);
        type_rows(&mut session, spaced(CLASSIC).replace("7 9\n", "7 7\n").lines().skip(1));
        session.send("", &["!7!!7!", "Unsolvable: 7 is twice in row 9"]);
        session.send("\x1b[D\x1b[3~", &["7 [ ]│"]);
        session.send("\x1b[A\x1b[B9\r", &[DRAWN_ROW, "solved in"]);
    }
}

#[test]
fn the_rows_after_a_short_one_keep_their_places() {
    let mut session = editor(SMALL);
    type_rows(&mut session, spaced(CLASSIC).replacen(" 0\n", "\n", 1).lines());
    session.send("", &["← 8 cells", "│ 6  .  . │", "Row 1 has 8 cells, not 9. Type the rest"]);
    session.send("0\r", &[DRAWN_ROW, "solved in"]);
}

#[test]
fn the_last_puzzle_can_be_brought_back() {
    let mut session = editor(SMALL);
    session.send("", &["u brings back default puzzle"]);
    session.send("u", &["│[5] 3  . │"]);
    session.send("\r", &[DRAWN_ROW, "solved in"]);
}

#[test]
fn a_paste_solves_at_once_and_none_of_it_reaches_the_menu() {
    let text = format!("Grid 01\n{}\n3\nFrom the paper, page 4", spaced(CLASSIC));
    for paste in [marked_paste(&text), text.replace('\n', "\r"), marked_paste(CLASSIC), CLASSIC.into()] {
        let mut session = editor(LARGE);
        session.send(&paste, &[DRAWN_ROW, "solved in", "1  Solve", MENU]);
        assert_eq!(session.screen().matches("solved in").count(), 1);
        assert_eq!(session.end("q\r"), 0);
    }
    let large = run(&["generate", "--size", "16", "--seed", "1"], "").out;
    editor(LARGE).send(&marked_paste(&large), &["Solution", "solved in"]);
}

#[test]
fn a_damaged_paste_stays_to_be_mended() {
    let mut session = editor(SMALL);
    session.send(
        &marked_paste(&format!("Title\n{}", spaced(CLASSIC).replace("0 0 3\n", "0 0\n"))),
        &["← 8 cells", "line 5", "8 cells"],
    );
    session.snapshot("damaged_paste");
    session.send("3\r", &[DRAWN_ROW, "solved in"]);

    let mut session = editor(SMALL);
    session.send(&marked_paste(&CLASSIC[..80]), &["80 cells, not 81"]);
    session.send("9\r", &[DRAWN_ROW, "solved in"]);

    let mut session = editor(SMALL);
    session.send(
        &marked_paste(&CLASSIC.replacen("53.", "531", 1)),
        &["[5] 3  1 │", "Unsolvable: no givens clash"],
    );
    session.send("\x1b[C\x1b[C\x7f\r", &[DRAWN_ROW, "solved in"]);
}

#[test]
fn other_sizes_can_be_typed() {
    let mut session = editor(SMALL);
    session.send("1 . . 4\r", &["press y for a 4×4 grid"]);
    session.send("y", &["a 4×4 puzzle"]);
    type_rows(&mut session, [". . 1 .", ". 3 . .", "4 . . 3"]);
    session.send("", &["│ 1 2 │ 3 4 │", "solved in"]);

    let mut session = editor(SMALL);
    type_rows(&mut session, ["1004", "0010", "0300", "4003"]);
    session.send("", &["Row 4 has 4 cells", "press y for a 4×4 grid"]);
    session.send("y", &["│ 1 2 │ 3 4 │", "solved in"]);

    let mut session = editor(SMALL);
    session.send("z", &["a 12×12 puzzle"]);
    session.send("12 0 1 10 -1 ", &["│ 12   0   1  10 │  . [  ]"]);
    session.send("s", &["Puzzle", "└", "Space next page"]);
    session.send(" ", &["One of its solutions", "│  12   2   1  10 │", "└", "multiple"]);
}

#[test]
fn what_was_typed_comes_back() {
    let mut session = editor(SMALL);
    session.send("53o", &["'o' means nothing here"]);
    session.send("007", &["'o' means nothing here"]);
    for back in ["\x1b", "q"] {
        session.send(back, &[MENU]);
        session.send("2\r", &["what you typed before", "│ 5  3  . │ .  7 [ ]│"]);
    }
    session.send(&marked_paste(&CLASSIC.replace("79", "97")), &["mean 7 9 at r9c8 and r9c9"]);
    session.send("q", &[MENU]);
    session.send("2\r", &["what you typed before", " 9  7 │"]);
    session.send("n", &["│[ ]"]);
}

#[test]
fn the_only_repair_can_be_taken() {
    let mut session = editor(SMALL);
    session
        .send(&marked_paste(&CLASSIC.replace(".98....6.", "..98....6")), &["Did you mean row 3", "Press y"]);
    session.send("y", &[DRAWN_ROW, "solved in"]);
}

#[test]
fn a_cell_can_be_inserted_or_removed_within_a_row() {
    let mut session = editor(SMALL);
    session.send("53070000", &["│ 5  3  . │ 7  .  . │ .  . [ ]│"]);
    session.send("\x1b[H\x1b[Ci", &["│ 5 [ ] 3 │ .  7  . │ .  .  . │"]);
    session.send("r", &["│ 5 [3] . │ 7  .  . │ .  .    │"]);
    session.send("\x1b[C\x1b[2~0", &["│ 5  3  . │[.] 7  . │ .  .  . │"]);
}
