//! The menu and the animation, in a pseudo-terminal.

use crate::*;
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use std::io::Read;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

/// Far longer than anything takes, so that a hang fails and a slow machine does not.
const PATIENCE: Duration = Duration::from_secs(15);
const MENU: &str = "? Ninefold";

struct Session {
    master: Box<dyn MasterPty + Send>,
    child: Box<dyn Child + Send + Sync>,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    modes: String,
}

fn size(rows: u16, cols: u16) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

impl Session {
    fn start(arguments: &[&str], term: &str, folder: &Path) -> Self {
        let pair = native_pty_system().openpty(size(200, 100)).unwrap();
        let modes = format!("{:?}", pair.master.get_termios());
        let mut command = CommandBuilder::new(BINARY);
        command.args(arguments);
        command.cwd(folder);
        command.env("TERM", term);
        command.env("HOME", folder);
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) = (pair.master.try_clone_reader().unwrap(), channel());
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send(buffer[..length].to_vec());
            }
        });
        Self {
            keys: pair.master.take_writer().unwrap(),
            master: pair.master,
            child,
            output,
            emulator: vt100::Parser::new(200.try_into().unwrap(), 100.try_into().unwrap(), 0),
            modes,
        }
    }

    fn menu(folder: &Path) -> Self {
        let mut session = Self::start(&[], "xterm", folder);
        session.send("", &[MENU, "q  Quit"]);
        session
    }

    fn screen(&self) -> String {
        self.emulator.screen().contents()
    }

    /// Types `keys`, and waits until the screen has `parts` in this order.
    #[track_caller]
    fn send(&mut self, keys: &str, parts: &[&str]) {
        self.keys.write_all(keys.as_bytes()).unwrap();
        let deadline = Instant::now() + PATIENCE;
        while parts.iter().try_fold(&*self.screen(), |rest, part| Some(rest.split_once(part)?.1)).is_none() {
            let Ok(bytes) = self.output.recv_timeout(deadline.saturating_duration_since(Instant::now()))
            else {
                break;
            };
            self.emulator.process(&bytes);
        }
        assert_has(&self.screen(), parts);
    }

    /// Types `keys`, and returns the exit code after checking that the terminal is as it was.
    #[track_caller]
    fn end(mut self, keys: &str) -> u32 {
        self.keys.write_all(keys.as_bytes()).unwrap();
        while let Ok(bytes) = self.output.recv_timeout(PATIENCE) {
            self.emulator.process(&bytes);
        }
        let code = self.child.wait().unwrap().exit_code();
        assert!(!self.emulator.screen().hide_cursor() && !self.emulator.screen().alternate_screen());
        assert_eq!(format!("{:?}", self.master.get_termios()), self.modes);
        code
    }
}

#[test]
fn keys_and_arrows_both_choose() {
    let mut session = Session::menu(Path::new("/"));
    session.send("3\r", &[DRAWN_ROW, "solved in", MENU]);
    session.send("\x1b[B\x1b[B\x1b[B\r", &["Directory"]);
    session.send("\r", &["21 solved", MENU]);
    session.send("7\r", &["Level", "extreme"]);
    session.send("med\r", &["medium", "└", MENU]);
    session.send("6\r", &["Rating: ", " medium ", MENU]);
    assert_eq!(session.end("q\r"), 0);
}

#[test]
fn paths_complete_and_a_wrong_one_returns_to_the_menu() {
    let folder = folder_with(&[("some folder/puzzle.txt", CLASSIC)]);
    let mut session = Session::menu(folder.path());
    session.send("1\r", &["File"]);
    session.send("nowhere\r", &["nowhere: No such file", MENU]);
    session.send("1\r", &["nowhere: No such file", "File"]);
    session.send("~/so\tp\t\r", &["~/some folder/puzzle.txt", DRAWN_ROW, MENU]);
    session.send("4\r", &["Directory"]);
    session.send("some\\ folder \r", &["1 puzzle: 1 solved", MENU]);
    assert_eq!(session.end("q\r"), 0);
}

#[test]
fn a_mistyped_row_is_asked_for_again() {
    let mut session = Session::menu(Path::new("/"));
    session.send("2\r", &["row 1>"]);
    session.send("5 3 0 0 7 0 0 0\r", &["8 cells, not 9. Is this grid 8×8?"]);
    session.send("\r", &["Row 1: this row has 8 cells", "row 1>"]);
    for (index, row) in spaced(CLASSIC).lines().enumerate() {
        if index == 4 {
            session.send("4 0 0 8 0 3 0 10 1\r", &["Row 5: cell 8 is \"10\"", "row 5>"]);
        }
        let next = if index < 8 { format!("row {}>", index + 2) } else { DRAWN_ROW.into() };
        session.send(&format!("{row}\r"), &[&next]);
    }
    session.send("", &["solved in", MENU]);
    assert_eq!(session.end("q\r"), 0);
}

#[test]
fn nothing_of_a_paste_reaches_the_next_prompt() {
    let mut session = Session::menu(Path::new("/"));
    session.send("2\r", &["row 1>"]);
    session.send(
        &format!("Grid 01\n{}\n3\nFrom the paper, page 4", spaced(CLASSIC)).replace('\n', "\r"),
        &["solved in", MENU, "1  Solve", "q  Quit"],
    );
    assert_eq!(session.screen().matches("solved in").count(), 1);
    assert_eq!(session.end("q\r"), 0);
}

#[test]
fn every_prompt_has_a_way_back_and_survives_ctrl_c() {
    assert_eq!(Session::menu(Path::new("/")).end("\x03"), 130);
    for (key, prompt, back) in [
        ("1\r", "File", "q\r"),
        ("2\r", "row 1>", "q\r"),
        ("4\r", "Directory", "q\r"),
        ("5\r", "placements", "q"),
        ("7\r", "Level", "q\r"),
    ] {
        let mut session = Session::menu(Path::new("/"));
        session.send(key, &[prompt]);
        session.send(back, &["Ninefold ·", MENU, "q  Quit"]);
        assert_eq!(session.end("q\r"), 0);

        let mut session = Session::menu(Path::new("/"));
        session.send(key, &[prompt]);
        assert_eq!(session.end("\x03"), 130, "{prompt}");
    }
}

#[test]
fn a_dumb_terminal_gets_the_numbered_menu() {
    let mut session = Session::start(&[], "dumb", Path::new("/"));
    session.send("9\r3\r", &["unknown choice", DRAWN_ROW, "Choice:"]);
    assert_eq!(session.end("q\r"), 0);
}

#[test]
fn the_animation_pauses_steps_and_skips() {
    let mut session = Session::start(&["watch", CLASSIC, "--speed", "0.5"], "xterm", Path::new("/"));
    session.send(" ", &["placements 1  backtracks 0  depth 1", "│ 5  3 [1]│", "paused"]);
    session.send("n", &["placements 2 ", "│ 5  3  1?│[2] 7  . │"]);
    session.send("++ ", &["2 steps/s"]);
    session.master.resize(size(5, 12)).unwrap();
    session.send("q", &[DRAWN_ROW, "4,208 placements"]);
    assert_eq!(session.end(""), 0);

    let mut session = Session::start(&["watch", CLASSIC, "--speed", "100000"], "xterm", Path::new("/"));
    session.send("", &["Brute force"]);
    assert_eq!(session.end(""), 0);
}
