use super::*;

#[test]
fn it_shows_why_a_digit_fails_and_steps_both_ways() {
    for size in [SMALL, LARGE] {
        let mut session = Session::command(&["watch", "--paused"], size);
        session.send("", &["placements 0", "paused", "first empty cell", "skip to the end"]);
        session.send("n", &["placements 1 ", "│ 5  3 [1]│", "1 fits in r1c3"]);
        session.send("\x1b[C", &["│ 5  3 >1<│x1x 7", "1 does not fit in r1c4: row 1 has one at r1c3."]);
        session.snapshot("rejected");
        session.send("d", &["[!]│", "no digit is left for r1c9"]);
        session.snapshot("dead_end");
        session.send("n", &["backtracks 1", "x9x[!]", "Go back: take 9 out of r1c8"]);
        session.send("b", &["backtracks 0", "Dead end"]);
        session.send(&"\x1b[D".repeat(60), &["placements 0", "first empty cell"]);
        session.send("++ ", &["8 steps/s"]);
        session.master.resize(pty_size((5, 12))).unwrap();
        session.send("q", &["Ninefold"]);
        assert_eq!(session.end(""), 0);
    }
}

#[test]
fn it_ends_with_the_comparison() {
    let mut session = Session::command(&["watch", CLASSIC, "--speed", "100000"], SMALL);
    session.send("", &["Brute force", "4,208 placements"]);
    assert_eq!(session.end(""), 0);
}
