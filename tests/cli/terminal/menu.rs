use super::*;

#[test]
fn a_result_stays_whole_until_the_user_goes_on() {
    for (size, below) in [(SMALL, PAUSE), (LARGE, MENU)] {
        let mut session = Session::menu_in(Path::new("/"), size);
        session.snapshot("menu");
        session.send("3\r", &["default:1", "Puzzle", DRAWN_ROW, "solved in", below]);
        session.snapshot("default_puzzle");
        assert_eq!(session.end("q\r"), 0);
    }
}

#[test]
fn a_space_before_an_items_key_is_passed_over() {
    let mut session = Session::menu();
    session.send(" ", &[MENU]);
    session.send("3\r", &["default:1", "solved in"]);
    assert_eq!(session.end("q\r"), 0);
}

#[test]
fn the_sweep_fits_and_long_output_is_paged() {
    let mut session = Session::menu();
    session.send("\x1b[B\x1b[B\x1b[B\r", &["Directory"]);
    session.send("\r", &["Sweeping", "classic.txt", "confirmed", "Space next page"]);
    session.snapshot("sweep");
    session.send(" ", &["24 solved", MENU]);
    session.send("6\r", &["last puzzle", "  1. Hidden single", "Space next page"]);
    session.snapshot("explain");
    session.send("\x1b[F", &["└", "Rating: ", PAUSE]);
    session.send("6\r", &["Space next page"]);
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
    session.send("7\r", &["Level", "extreme"]);
    session.send("med\r", &["└", "Save it as"]);
    session.send("old.txt\r", &["File exists", "old.txt"]);
    session.send("\x15new.txt\r", &["Saved as new.txt", "Play it now?"]);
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
    session.send("ux\r", &["No such file", "File › ~/数独 folder/pux"]);
    session.send("\x7f\x1b[D\t", &["File › ~/数独 folder/puzzle.txt"]);
    session.send("\r", &[DRAWN_ROW, PAUSE]);
    session.send("4\r", &["Directory"]);
    session.send("数独\\ folder \r", &["2 puzzles: 2 solved", MENU]);
    assert_eq!(session.end("q\r"), 0);
}

#[test]
fn every_prompt_has_the_same_ways_back_and_survives_ctrl_c() {
    assert_eq!(Session::menu().end("\x03"), 130);
    assert_eq!(Session::menu().end("exit\r"), 0);
    for (key, prompt) in [("1\r", "File"), ("2\r", EDITOR), ("4\r", "Directory"), ("7\r", "Level")] {
        for back in ["\x1b", "\x04", if key == "2\r" { "q" } else { "q\r" }] {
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
