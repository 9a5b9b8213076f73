//! Ends the process when the job cannot: it is blocked on a pipe, or does not know that nobody reads.

use std::io::ErrorKind;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::thread::sleep;
use std::time::Duration;

use bouton::{Budget, Error};

use crate::output;

const POLL: Duration = Duration::from_millis(25);

/// How long a job may take to stop by itself, and to save or report what it has.
const GRACE: Duration = Duration::from_millis(600);

static WATCHED: Mutex<Option<Budget>> = Mutex::new(None);
static WRITES_FILE: AtomicBool = AtomicBool::new(false);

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
        // Without a handler Ctrl-C still ends the process.
        let _ = ctrlc::set_handler(|| {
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
    let mut pipe = [PollFd::new(&stdout, PollFlags::empty())];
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
