use super::*;

fn kill(signal: &str, process: impl ToString) {
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -{signal} {}", process.to_string())])
            .status()
            .unwrap()
            .success()
    );
}

#[test]
fn resizing_after_a_screen_does_not_end_the_menu() {
    let mut session = Session::menu();
    session.send("5\r\r", &["placements"]);
    session.send("q", &["Brute force", PAUSE]);
    for size in [(30, 90), SMALL] {
        session.master.resize(pty_size(size)).unwrap();
        session.settle();
    }
    session.send("3\r", &["default puzzle\n", "solved in"]);
    assert_eq!(session.end("q\r"), 0);
}

#[test]
fn each_signal_restores_the_terminal_and_has_its_own_code() {
    for (signal, code) in [("HUP", 129), ("INT", 130), ("QUIT", 131), ("TERM", 143)] {
        for (keys, shown) in [("3", "3  Solve"), ("2\r", EDITOR)] {
            let mut session = Session::menu();
            session.send(keys, &[shown]);
            kill(signal, session.child.process_id().unwrap());
            assert_eq!(session.end(""), code, "{signal}");
        }
    }
}

#[test]
fn it_stops_and_goes_on_under_a_shell() {
    for (keys, shown) in [("", MENU), ("2\r", "Esc back")] {
        for is_by_key in [true, false] {
            let mut session = Session::start("sh", &["-i"], SMALL, "xterm", Path::new("/"));
            session.send("", &["shell>"]);
            session.send(&format!("'{BINARY}'\r"), &[MENU]);
            session.send(keys, &[shown]);
            if is_by_key {
                session.send("\x1a", &[])
            } else {
                kill("TSTP", session.master.process_group_leader().unwrap())
            }
            session.send("", &["Stopped", "shell>"]);
            assert!(!session.emulator.screen().alternate_screen());
            session.send("stty -a | grep -o '.icanon.'\r", &["\n icanon"]);
            session.send("fg\r", &[]);
            session
                .wait("raw mode", |session| format!("{:?}", session.master.get_termios()) != session.modes);
            session.send("", &[shown]);
            session.send("\x03", &[]);
            session.wait("the shell", |session| session.screen().ends_with("shell>"));
            session.send("echo code $?\r", &["code 130"]);
        }
    }
}
