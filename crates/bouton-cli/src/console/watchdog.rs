//! Ends the process when the job cannot: it is blocked on a pipe, or does not know that nobody reads.

use std::io::ErrorKind;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::thread::sleep;
use std::time::Duration;

use bouton::{Budget, Error};

use super::signals::{CTRL_C, on_request_to_end};
use crate::output;

const POLL: Duration = Duration::from_millis(25);

/// How long a job may take to stop by itself, and to save or report what it has.
const GRACE: Duration = Duration::from_millis(600);

static WATCHED: Mutex<Option<Budget>> = Mutex::new(None);
static WRITES_FILE: AtomicBool = AtomicBool::new(false);
static SIGNAL: AtomicU8 = AtomicU8::new(CTRL_C);

/// The number of the signal that cancelled the job.
pub(super) fn signal() -> u8 {
    SIGNAL.load(Relaxed)
}

/// Says that results go to a file, so the job is worth finishing even if nobody reads its output.
pub fn writes_file() {
    WRITES_FILE.store(true, Relaxed);
}

fn watched() -> Option<Budget> {
    WATCHED
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .clone()
}

/// Watches `budget` in place of any earlier one, and says whether it is the first.
pub(super) fn watch(budget: &Budget) -> bool {
    let mut watched = WATCHED.lock().unwrap_or_else(PoisonError::into_inner);
    let is_first = watched.replace(budget.clone()).is_none();
    if is_first {
        on_request_to_end(|signal| {
            SIGNAL.store(signal, Relaxed);
            self::watched().inspect(Budget::cancel);
            sleep(GRACE);
            stop(Error::Cancelled);
        });
        let _ = std::thread::Builder::new().spawn(patrol);
    }
    is_first
}

fn patrol() {
    let mut overdue = None;
    loop {
        sleep(POLL);
        if !WRITES_FILE.load(Relaxed) && reader_is_gone() {
            stop(Error::Io(ErrorKind::BrokenPipe.into()));
        }
        match watched().map(|budget| budget.check()) {
            Some(Err(error))
                if overdue
                    .get_or_insert_with(std::time::Instant::now)
                    .elapsed()
                    >= GRACE =>
            {
                stop(error)
            }
            Some(Err(_)) => {}
            _ => overdue = None,
        }
    }
}

fn stop(error: Error) -> ! {
    output::abandon();
    std::process::exit(super::exit_code(Err(error)).into())
}

#[cfg(unix)]
fn reader_is_gone() -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    let stdout = std::io::stdout();
    // macOS reports a closed pipe only to one who asks for some event.
    let mut pipe = [PollFd::new(&stdout, PollFlags::OUT)];
    poll(&mut pipe, Some(&Timespec::default())).is_ok()
        && pipe[0]
            .revents()
            .intersects(PollFlags::ERR | PollFlags::HUP)
}

/// Elsewhere a closed pipe shows at the next write.
#[cfg(not(unix))]
fn reader_is_gone() -> bool {
    false
}
