use super::*;

#[test]
fn a_result_stays_whole_until_the_user_goes_on() {
    for (size, below) in [(SMALL, PAUSE), (LARGE, MENU)] {
        let mut session = Session::menu_in(Path::new("/"), size);
        session.snapshot("menu");
        session.send("3\r", &["default puzzle\n", "Puzzle", DRAWN_ROW, "solved in", below]);
        session.snapshot("default_puzzle");
        assert_eq!(session.end("q\r"), 0);
    }
}

#[test]
fn a_space_before_an_items_key_is_passed_over() {
    let mut session = Session::menu();
    session.send(" ", &[MENU]);
    session.send("3\r", &["default puzzle\n", "solved in"]);
    assert_eq!(session.end("q\r"), 0);
}

#[test]
fn the_sweep_fits_and_long_output_is_paged() {
    let mut session = Session::menu();
    session.send("\x1b[B\x1b[B\x1b[B\r", &["Directory"]);
    session.send("\r", &["Sweeping", "classic.txt", "confirmed", "Space next page"]);
    session.snapshot("sweep");
    session.send(" ", &["24 solved", "g to see each puzzle"]);
    session.send("g", &["classic.txt", DRAWN_ROW, "Space next page"]);
    session.send("q", &[MENU]);
    session.send("6\r", &["The last one: default puzzle"]);
    session.send("\r", &["default puzzle", "  1. Hidden single", "Space next page"]);
    session.snapshot("explain");
    session.send("\x1b[F", &["└", "Rating: ", PAUSE]);
    session.send("6\r", &[WHICH]);
    session.send("1\r", &["Space next page"]);
    session.send("q", &["  1. Hidden single", MENU]);
    assert_eq!(session.end("q\r"), 0);
}

#[test]
fn a_hint_with_candidates_fits() {
    for puzzle in ["puzzles/famous_inkala.txt", "puzzles/expert_1.txt"] {
        let mut session =
            Session::start(BINARY, &["hint", puzzle], (300, 80), "xterm", &std::env::current_dir().unwrap());
        session.send("", &["└", "the digit to place"]);
        session.wait("the end", |session| session.child.try_wait().unwrap().is_some());
        session.settle();
        assert!((0..300).all(|row| !session.emulator.screen().row_wrapped(row)), "{}", session.screen());
    }
}

#[test]
fn a_generated_puzzle_can_be_saved_and_replaces_no_file() {
    let folder = folder_with(&[("old.txt", "mine")]);
    let mut session = Session::menu_in(folder.path(), SMALL);
    session.send("7\r", &["Level", "beginner", "easy", "extreme"]);
    session.send("med\r", &["└", "Save it as"]);
    session.send("old.txt\r", &["file exists", "old.txt"]);
    session.send(&format!("{}new.txt\r", "\x7f".repeat(7)), &["Saved as new.txt", "Play it now?"]);
    session.send("n", &["Saved as new.txt", MENU]);
    assert_eq!(session.end("q\r"), 0);
    assert_has(&run_in(folder.path(), &["rate", "new.txt"]).out, &[" medium "]);
    assert_eq!(std::fs::read_to_string(folder.path().join("old.txt")).unwrap(), "mine");
}

#[test]
fn paths_complete_and_a_wrong_one_is_kept() {
    let folder = folder_with(&[("数独 folder/puzzle.txt", CLASSIC), ("数独 folder/pzz.txt", CLASSIC)]);
    let mut session = Session::menu_in(folder.path(), SMALL);
    session.send("1\r", &["File"]);
    session.send("~/数\tp\t", &["puzzle.txt  pzz.txt", "File › ~/数独 folder/p"]);
    session.send("ux\r", &["no such file", "File › ~/数独 folder/pux"]);
    session.send("\x7f\x1b[D\t", &["File › ~/数独 folder/puzzle.txt"]);
    session.send("\r", &[DRAWN_ROW, PAUSE]);
    session.send("4\r", &["Directory"]);
    session.send("数独\\ folder \r", &["2 puzzles: 2 solved", PAUSE]);
    assert_eq!(session.end("q\r"), 0);
}

#[test]
fn every_prompt_has_a_way_back_and_survives_ctrl_c() {
    assert_eq!(Session::menu().end("\x03"), 130);
    assert_eq!(Session::menu().end("exit\r"), 0);
    let (path, list, screen) = (&["q\r"][..], &["\x1b", "\x04", "q\r"][..], &["\x1b", "\x04", "q"][..]);
    for (key, prompt, ways) in [
        ("1\r", "File ›", path),
        ("2\r", EDITOR, screen),
        ("4\r", "Directory ›", path),
        ("7\r", "extreme", list),
        ("8\r", WHICH, list),
    ] {
        for back in ways {
            let mut session = Session::menu();
            session.send(key, &[prompt]);
            session.send(back, &["Ninefold ·", MENU]);
            session.send("\x1b", &["q quits", MENU]);
            assert_eq!(session.end("q\r"), 0);
        }
        let mut session = Session::menu();
        session.send(key, &[prompt]);
        assert_eq!(session.end("\x03"), 130, "{prompt}");
    }
}

#[test]
fn a_dumb_terminal_gets_the_numbered_menu_and_types_row_by_row() {
    let mut session = Session::start(BINARY, &[], (200, 80), "dumb", Path::new("/"));
    session.send("0\r2\r", &["unknown choice", "row 1>"]);
    session.send("5 3 0 0 7 0 0 10 0\r", &["Row 1: cell 8 is \"10\"", "row 1>"]);
    session.send(&spaced(CLASSIC), &[DRAWN_ROW, "Choice:"]);
    assert_eq!(session.end("q\r"), 0);
}

#[test]
fn stray_keys_get_a_line_of_help_and_hide_no_item() {
    for (start, items) in
        [("", ["1  Solve", MENU]), ("7\r", ["beginner", "extreme"]), ("8\r", [WHICH, "Back"])]
    {
        let mut session = Session::menu();
        session.send(start, &items);
        for keys in ["12", "explain", "!"] {
            session.send(keys, &[items[0], items[1], &format!("unknown choice {keys:?}")]);
            session.send("\r", &[items[0], items[1], "unknown choice"]);
        }
        session.send("\x1b[6~", &[items[0], items[1], "does nothing here"]);
        session.send("2", &[items[0], "❯ 2", items[1]]);
    }
}

#[test]
fn a_paste_is_solved_at_every_prompt() {
    let prompts = [("", MENU), ("3\r", PAUSE), ("1\r", "File ›"), ("4\r", "Directory ›"), ("7\r", "extreme")];
    let others = [("4\r\r", "Space next page"), ("7\r1\r", "Save it as ›"), ("8\r\r", "Enter tells more")];
    for (keys, prompt) in prompts.into_iter().chain(others) {
        for paste in [spaced(CLASSIC).replace('\n', "\r"), format!("{CLASSIC}\r")] {
            let folder = folder_with(&[]);
            let mut session = Session::menu_in(folder.path(), SMALL);
            session.send(keys, &[prompt]);
            session.send(&paste, &["typed puzzle\nPuzzle", DRAWN_ROW, "solved in", PAUSE]);
            assert_eq!((session.end("q\r"), folder.path().read_dir().unwrap().count()), (0, 0), "{prompt}");
        }
    }
    Session::menu().send(&CLASSIC[..80], &["80 cells, not 81", EDITOR]);
}

#[test]
fn a_hint_needs_no_solution_first_and_each_stage_shows_the_grid() {
    let folder = folder_with(&[("mine.txt", CLASSIC)]);
    for (keys, prompt, answer) in
        [("2\r", "File ›", "mine.txt\r"), ("3\r", EDITOR, CLASSIC), ("", WHICH, CLASSIC)]
    {
        let mut session = Session::menu_in(folder.path(), SMALL);
        session.send("8\r", &[WHICH]);
        session.send(keys, &[prompt]);
        session.send(answer, &["┌", "│ 5  3  . │ .* 7* .*│", "└", "Look at box 2.", "tells more"]);
        session.send("\r", &["┌", "└", "The technique", "tells more"]);
        session.send("\r", &["┌", "└", "so r1c6 is 8.", PAUSE]);
        assert!(!session.screen().contains(DRAWN_ROW));
    }
}

#[test]
fn each_picture_of_a_hint_is_seen_whole() {
    let mut session = Session::menu();
    session.send("8\r", &[WHICH]);
    let puzzle = run(&["-f", "json", "puzzles/famous_inkala.txt"], "").out;
    session.send(json_lines(&puzzle)[0]["puzzle"].as_str().unwrap(), &["Look at", "tells more"]);
    session.send("\r", &["The technique", "tells more"]);
    session.send("\r", &["┌", "└", "\n1/", "Space next page"]);
    assert!(!session.screen().contains("\n2/"));
}
