//! Leaves the terminal as it was found, and looks at what has been typed.

use crossterm::{cursor, execute, terminal};
use std::io::{self, Read};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

/// How long the pieces of one paste may lie apart.
const PASTE_GAP: Duration = Duration::from_millis(30);

static IS_FULL_SCREEN: AtomicBool = AtomicBool::new(false);
#[cfg(unix)]
static MODES: OnceLock<rustix::termios::Termios> = OnceLock::new();

/// From now on, Ctrl-C and a request to terminate restore the terminal before they end the program.
pub fn guard() -> anyhow::Result<()> {
    static IS_GUARDED: OnceLock<()> = OnceLock::new();
    if IS_GUARDED.set(()).is_ok() {
        #[cfg(unix)]
        if let Ok(modes) = rustix::termios::tcgetattr(io::stdin()) {
            MODES.get_or_init(|| modes);
        }
        ctrlc::set_handler(|| interrupt())?;
    }
    Ok(())
}

/// Ends the program as Ctrl-C does.
pub fn interrupt() -> ! {
    // Holding both streams keeps any other thread from drawing, or from getting here too.
    let _streams = (io::stdout().lock(), io::stderr().lock());
    leave_full_screen();
    let _ = console::Term::stderr().show_cursor();
    #[cfg(unix)]
    if let Some(modes) = MODES.get() {
        let _ = rustix::termios::tcsetattr(io::stdin(), rustix::termios::OptionalActions::Flush, modes);
    }
    super::output::remark("");
    std::process::exit(130)
}

/// The alternate screen, with keys read as they are pressed, until it is dropped.
pub struct FullScreen(());

impl FullScreen {
    pub fn enter() -> anyhow::Result<Self> {
        guard()?;
        terminal::enable_raw_mode()?;
        IS_FULL_SCREEN.store(true, Relaxed);
        let screen = Self(());
        execute!(io::stdout(), terminal::EnterAlternateScreen, terminal::DisableLineWrap, cursor::Hide)?;
        Ok(screen)
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        leave_full_screen();
    }
}

fn leave_full_screen() {
    if IS_FULL_SCREEN.swap(false, Relaxed) {
        let _ =
            execute!(io::stdout(), cursor::Show, terminal::EnableLineWrap, terminal::LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}

/// Whether standard input has something to read, or gets it within the gaps of a paste.
#[cfg(unix)]
pub fn is_input_waiting() -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    let (stdin, gap) = (io::stdin(), Timespec::try_from(PASTE_GAP).ok());
    poll(&mut [PollFd::new(&stdin, PollFlags::IN)], gap.as_ref()).is_ok_and(|ready| ready > 0)
}

/// Whether standard input has something to read, or gets it within the gaps of a paste.
#[cfg(not(unix))]
pub fn is_input_waiting() -> bool {
    io::IsTerminal::is_terminal(&io::stdin()) && crossterm::event::poll(PASTE_GAP).unwrap_or(false)
}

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
            crossterm::event::read()?;
        }
    }
    Ok(waiting)
}
