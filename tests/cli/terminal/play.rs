//! The game. Only on Linux does `XDG_DATA_HOME` say where it is saved.
#![cfg(target_os = "linux")]

use super::*;

const SAVED: &str = include_str!("saved_game_1.json");
const FILE: &str = "ninefold/game.json";
const KEYS: &str = "? keys";

fn play(folder: &Path, arguments: &[&str], size: (u16, u16)) -> Session {
    Session::start(BINARY, &[&["play", "--color", "never"], arguments].concat(), size, "xterm", folder)
}

fn saved(folder: &Path) -> String {
    std::fs::read_to_string(folder.join(FILE)).unwrap()
}

#[test]
fn digits_notes_undo_and_the_mouse() {
    let folder = folder_with(&[]);
    let mut session = play(folder.path(), &[CLASSIC], SMALL);
    session.send("", &["│ 5  3 [.]│", KEYS]);
    session.send("5", &["│ 5! 3 [5!│"]);
    session.send("c", &["The 5 at r1c3 is wrong."]);
    session.send("u", &["│ 5  3 [.]│"]);
    session.send("rx4ln26", &["writing notes", "+4 │[²⁶]"]);
    session.send("n\x1b[B\x1b[B6kk", &["r1c4: 2\n"]);
    session.send("\x1b[<0;3;4M", &["r1c1", "│[5]", "5=│"]);
    session.send("\x1b[<0;2;16M", &["r1c1 is a given."]);
    session.send("a", &["²⁴⁷⁸", "¹²³"]);
    session.send("?", &["undo, redo", "5x wrong", "see each other", "q leave"]);
    assert_eq!(session.end("q"), 0);
}

#[test]
fn hints_come_in_three_stages_and_finish_the_game() {
    let folder = folder_with(&[]);
    let mut session = play(folder.path(), &[CLASSIC], LARGE);
    session.send("t", &["Look at box 2.\n"]);
    session.send("t", &["hidden single in a box."]);
    session.send("t", &[" x  7 >8<", "so r1c6 is 8."]);
    session.send(&"ttt\r".repeat(51), &["Solved in"]);
    assert_eq!(session.end("q"), 0);
    assert!(!folder.path().join(FILE).exists());
}

#[test]
fn a_half_solved_grid_goes_on_from_its_original_and_a_new_game_follows() {
    let folder = folder_with(&[("ninefold/.ninefoldAb12Cd", "left by a killed game")]);
    let mut session = play(folder.path(), &[&ANSWER.replacen('4', ".", 1), "--from", CLASSIC], SMALL);
    session.send("", &["│ 5  3 [.]│+6  7 +8 │"]);
    session.send("4", &["Solved in", "n new puzzle"]);
    session.send("n", &["Easy", "[.]", KEYS]);
    assert_eq!(session.end("q"), 0);
    assert!(
        !saved(folder.path()).contains(CLASSIC) && !folder.path().join("ninefold/.ninefoldAb12Cd").exists()
    );
}

#[test]
fn a_game_of_format_1_opens_whole_and_survives_a_kill() {
    let folder = folder_with(&[(FILE, SAVED)]);
    let mut session = play(folder.path(), &[], SMALL);
    session.send("", &["Easy  4:", "+4 │[²⁶]"]);
    session.send("6", &["+4 │[6]"]);
    let mut second = play(folder.path(), &[], SMALL);
    second.send("", &["another Ninefold is playing", "without saving"]);
    session.child.kill().unwrap();
    session.child.wait().unwrap();
    play(folder.path(), &[CLASSIC], SMALL).send("", &["+4 │+6 "]);
}

#[test]
fn an_unfinished_game_is_lost_only_by_choice() {
    let folder = folder_with(&[(FILE, SAVED)]);
    let asking = |size: &str| {
        let mut session = play(folder.path(), &["--size", size], SMALL);
        session.send("", &["An unfinished game", "d discards"]);
        session
    };
    assert_eq!((asking("9").end("\r"), saved(folder.path()).as_str()), (0, SAVED));
    let mut resumed = asking("9");
    resumed.send("r", &["+4 │[²⁶]"]);
    resumed.end("q");
    asking("6").send("d", &["6×6", KEYS]);
    assert_has(&saved(folder.path()), &["\"boxes\":[2,3]"]);
}

#[test]
fn a_save_that_cannot_be_opened_is_reported_and_kept() {
    for (text, cause) in [
        (SAVED[..100].to_owned(), "damaged"),
        (SAVED.replace("\"26\"", "\"2x\""), "damaged"),
        (SAVED.replace("\"..4", "\"1.4"), "damaged"),
        (SAVED.replace("\"version\":1", "\"version\":2"), "later"),
    ] {
        let folder = folder_with(&[(FILE, &text)]);
        let mut session = play(folder.path(), &[CLASSIC], LARGE);
        session.send("", &["game.json", cause, "without saving"]);
        session.send("p", &["not being saved"]);
        session.send("4", &["[4]"]);
        assert_eq!((session.end("q"), saved(folder.path())), (0, text));
    }
}

#[test]
fn the_menu_hints_and_plays() {
    let folder = folder_with(&[]);
    let mut session = Session::menu_in(folder.path(), LARGE);
    session.send("9\r\r", &[KEYS]);
    session.send("1", &["[1]"]);
    session.send("q", &["The game is saved", MENU]);
    session.send("8\r\r", &["┌", "There is a mistake somewhere", "tells more"]);
    session.send("\r", &["The 1 at r1c3 is wrong", "tells more"]);
    session.send("\x1b", &["is wrong", MENU]);
    assert_eq!(session.end("q\r"), 0);
}
