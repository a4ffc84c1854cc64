//! The menu and the screens, in a pseudo-terminal. Every wait has a time limit.

mod editor;
mod menu;
mod play;
mod signals;
mod watch;

use crate::*;
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use std::io::Read;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

/// Far longer than anything takes, so that a hang fails and a slow machine does not.
const PATIENCE: Duration = Duration::from_secs(20);
const SMALL: (u16, u16) = (24, 80);
const LARGE: (u16, u16) = (40, 120);
/// The last line of the menu, and the line that stands in for it below a long result.
const MENU: &str = "q  Quit";
const PAUSE: &str = "Press Enter for the menu";
const EDITOR: &str = "Esc back";
const WHICH: &str = "The last one: ";

struct Session {
    master: Box<dyn MasterPty + Send>,
    child: Box<dyn Child + Send + Sync>,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    modes: String,
}

fn pty_size((rows, cols): (u16, u16)) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

impl Session {
    fn start(program: &str, arguments: &[&str], size: (u16, u16), term: &str, folder: &Path) -> Self {
        let pair = native_pty_system().openpty(pty_size(size)).unwrap();
        let modes = format!("{:?}", pair.master.get_termios());
        let mut command = CommandBuilder::new(program);
        command.args(arguments);
        command.cwd(folder);
        command.env("TERM", term);
        command.env("HOME", folder);
        command.env("XDG_DATA_HOME", folder);
        command.env("PS1", "shell> ");
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) = (pair.master.try_clone_reader().unwrap(), channel());
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send(buffer[..length].to_vec());
            }
        });
        let emulator = vt100::Parser::new(size.0.try_into().unwrap(), size.1.try_into().unwrap(), 0);
        Self { keys: pair.master.take_writer().unwrap(), master: pair.master, child, output, emulator, modes }
    }

    fn command(arguments: &[&str], size: (u16, u16)) -> Self {
        Self::start(BINARY, arguments, size, "xterm", Path::new("/"))
    }

    fn menu_in(folder: &Path, size: (u16, u16)) -> Self {
        let mut session = Self::start(BINARY, &[], size, "xterm", folder);
        session.send("", &[MENU]);
        session
    }

    fn menu() -> Self {
        Self::menu_in(Path::new("/"), SMALL)
    }

    /// The screen as it looks, with a line for each row.
    fn screen(&self) -> String {
        let rows = self.emulator.screen().rows(0, 200).map(|row| row.trim_end().to_owned());
        rows.collect::<Vec<_>>().join("\n").trim_end().into()
    }

    /// Waits until `is_done` holds.
    #[track_caller]
    fn wait(&mut self, what: &str, mut is_done: impl FnMut(&mut Self) -> bool) {
        let deadline = Instant::now() + PATIENCE;
        while !is_done(self) {
            assert!(Instant::now() < deadline, "waited in vain for {what} on:\n{}", self.screen());
            if let Ok(bytes) = self.output.recv_timeout(Duration::from_millis(5)) {
                self.emulator.process(&bytes);
            }
        }
    }

    fn settle(&mut self) {
        while let Ok(bytes) = self.output.recv_timeout(Duration::from_millis(20)) {
            self.emulator.process(&bytes);
            if self.emulator.screen().alternate_screen() {
                break;
            }
        }
    }

    /// Types `keys`, and waits until the screen has `parts` in this order.
    #[track_caller]
    fn send(&mut self, keys: &str, parts: &[&str]) {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self.wait(&format!("{parts:?}"), |session| {
            parts.iter().try_fold(&*session.screen(), |rest, part| Some(rest.split_once(part)?.1)).is_some()
        });
        self.settle();
    }

    /// Compares the screen, without its times, with the one that is kept under `name`.
    #[track_caller]
    fn snapshot(&self, name: &str) {
        let (rows, columns) = self.emulator.screen().size();
        insta::assert_snapshot!(format!("{name}_{columns}x{rows}"), without_times(&self.screen()));
    }

    fn has_first_modes(&self) -> bool {
        let screen = self.emulator.screen();
        !screen.hide_cursor()
            && !screen.alternate_screen()
            && format!("{:?}", self.master.get_termios()) == self.modes
    }

    /// Types `keys`, and returns the exit code after checking that the terminal is as it was.
    #[track_caller]
    fn end(mut self, keys: &str) -> u32 {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self.wait("the end", |session| session.child.try_wait().unwrap().is_some());
        self.wait("the terminal to be restored", |session| session.has_first_modes());
        self.child.wait().unwrap().exit_code()
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}
