//! Leaves the terminal as it was found, whatever ends or stops the program.

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture, KeyCode,
};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use std::io::{self, IsTerminal, Read, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub use system::{guard, is_input_waiting, suspend};

static IS_FULL_SCREEN: AtomicBool = AtomicBool::new(false);
static HAS_MOUSE: AtomicBool = AtomicBool::new(false);
static WAS_SUSPENDED: AtomicBool = AtomicBool::new(false);

/// The stream that screens are drawn on.
pub fn stream() -> Box<dyn Write> {
    if io::stdout().is_terminal() { Box::new(io::stdout()) } else { Box::new(io::stderr()) }
}

/// Goes to the alternate screen, with keys read as they are pressed.
pub fn enter_full_screen() -> io::Result<()> {
    guard()?;
    terminal::enable_raw_mode()?;
    IS_FULL_SCREEN.store(true, Relaxed);
    // A program that was killed leaves the terminal on the alternate screen, with text on it.
    execute!(stream(), EnterAlternateScreen, Clear(ClearType::All))?;
    // Where pastes are not marked, they are known by their speed.
    let _ = execute!(stream(), EnableBracketedPaste);
    Ok(())
}

/// Has a full screen get the mouse's clicks, until it is left.
pub fn capture_mouse() -> io::Result<()> {
    HAS_MOUSE.store(true, Relaxed);
    execute!(stream(), EnableMouseCapture)
}

/// Says whether there was a full screen to leave.
pub fn leave_full_screen() -> bool {
    let was_full_screen = IS_FULL_SCREEN.swap(false, Relaxed);
    if HAS_MOUSE.swap(false, Relaxed) {
        let _ = execute!(stream(), DisableMouseCapture);
    }
    if was_full_screen {
        let _ = execute!(stream(), cursor::Show, LeaveAlternateScreen, DisableBracketedPaste);
        let _ = terminal::disable_raw_mode();
    }
    was_full_screen
}

/// Whether the program has been stopped and continued since the last call, so that its screen is lost.
pub fn was_suspended() -> bool {
    WAS_SUSPENDED.swap(false, Relaxed)
}

/// Ends the program as Ctrl-C does.
pub fn interrupt() -> ! {
    end_with(130)
}

fn end_with(code: i32) -> ! {
    // Holding both streams keeps any other thread from drawing, or from getting here too.
    let _streams = (io::stdout().lock(), io::stderr().lock());
    leave_full_screen();
    system::restore_modes();
    let _ = execute!(stream(), cursor::Show);
    let _ = writeln!(io::stderr());
    std::process::exit(code)
}

#[cfg(unix)]
mod system {
    use super::{
        HAS_MOUSE, WAS_SUSPENDED, capture_mouse, end_with, enter_full_screen, leave_full_screen, stream,
    };
    use nix::poll::{PollFd, PollFlags, poll};
    use nix::sys::signal::{SigSet, Signal, raise};
    use nix::sys::termios::{SetArg, Termios, tcgetattr, tcsetattr};
    use std::fs::File;
    use std::io;
    use std::os::fd::AsFd;
    use std::sync::atomic::Ordering::Relaxed;
    use std::sync::{Mutex, Once};

    /// The terminal, and its modes when the program started.
    static ORIGINAL: Mutex<Option<(File, Termios)>> = Mutex::new(None);

    /// From now on, signals restore the terminal before they end or stop the program.
    ///
    /// They go to a thread of their own. On any other they would interrupt the reading of a key,
    /// which dialoguer takes for Ctrl-C; so would the handler that crossterm leaves for resizing.
    pub fn guard() -> io::Result<()> {
        static ONCE: Once = Once::new();
        let mut outcome = Ok(());
        ONCE.call_once(|| outcome = watch_signals());
        outcome
    }

    fn watch_signals() -> io::Result<()> {
        if let (Ok(terminal), Ok(mut original)) = (File::open("/dev/tty"), ORIGINAL.lock()) {
            *original = tcgetattr(&terminal).ok().map(|modes| (terminal, modes));
        }
        let signals = SigSet::from_iter([
            Signal::SIGHUP,
            Signal::SIGINT,
            Signal::SIGQUIT,
            Signal::SIGTERM,
            Signal::SIGTSTP,
        ]);
        signals.thread_block()?;
        std::thread::Builder::new().spawn(move || {
            while let Ok(signal) = signals.wait() {
                if signal == Signal::SIGTSTP { suspend() } else { end_with(128 + signal as i32) }
            }
        })?;
        Ok(SigSet::from(Signal::SIGWINCH).thread_block()?)
    }

    /// Puts back the original modes, and returns those that were in force.
    pub fn restore_modes() -> Option<Termios> {
        let original = ORIGINAL.lock().ok()?;
        let (terminal, modes) = original.as_ref()?;
        let current = tcgetattr(terminal).ok();
        tcsetattr(terminal, SetArg::TCSAFLUSH, modes).ok().and(current)
    }

    /// Stops the program as Ctrl-Z does, until it is continued.
    pub fn suspend() {
        let _streams = (io::stdout().lock(), io::stderr().lock());
        let had_mouse = HAS_MOUSE.load(Relaxed);
        let was_full_screen = leave_full_screen();
        let modes = restore_modes();
        let _ = crossterm::execute!(stream(), crossterm::cursor::Show);
        let stop = SigSet::from(Signal::SIGTSTP);
        let _ = stop.thread_unblock().and(raise(Signal::SIGTSTP)).and(stop.thread_block());
        if let (Some(modes), Ok(Some((terminal, _)))) = (modes, ORIGINAL.lock().as_deref()) {
            let _ = tcsetattr(terminal, SetArg::TCSANOW, &modes);
        }
        if was_full_screen {
            let _ = enter_full_screen();
            WAS_SUSPENDED.store(true, Relaxed);
        }
        if had_mouse {
            let _ = capture_mouse();
        }
    }

    /// Whether standard input has something to read, or gets it within the gaps of a paste.
    pub fn is_input_waiting() -> bool {
        let stdin = io::stdin();
        poll(&mut [PollFd::new(stdin.as_fd(), PollFlags::POLLIN)], super::PASTE_GAP_MS)
            .is_ok_and(|ready| ready > 0)
    }
}

#[cfg(not(unix))]
mod system {
    use std::io::{self, IsTerminal};
    use std::time::Duration;

    pub fn guard() -> io::Result<()> {
        Ok(())
    }

    pub fn restore_modes() {}

    pub fn suspend() {}

    pub fn is_input_waiting() -> bool {
        io::stdin().is_terminal()
            && crossterm::event::poll(Duration::from_millis(super::PASTE_GAP_MS.into())).unwrap_or(false)
    }
}

/// How many milliseconds the pieces of one paste may lie apart.
pub const PASTE_GAP_MS: u8 = 30;

/// Takes what is waiting at the terminal, a last line that has no end included.
pub fn take_waiting_input() -> io::Result<Vec<u8>> {
    let mut waiting = Vec::new();
    if cfg!(unix) {
        terminal::enable_raw_mode()?;
        // As large as the standard library's buffer, so that nothing stays behind in that.
        let mut buffer = [0; 8192];
        while is_input_waiting()
            && let Ok(length @ 1..) = io::stdin().read(&mut buffer)
        {
            waiting.extend_from_slice(&buffer[..length]);
        }
        terminal::disable_raw_mode()?;
    } else {
        while is_input_waiting() {
            match crossterm::event::read()?.as_key_press_event().map(|key| key.code) {
                Some(KeyCode::Char(key)) => waiting.extend(key.to_string().bytes()),
                Some(KeyCode::Enter) => waiting.push(b'\n'),
                Some(KeyCode::Tab) => waiting.push(b'\t'),
                _ => {}
            }
        }
    }
    Ok(waiting)
}
