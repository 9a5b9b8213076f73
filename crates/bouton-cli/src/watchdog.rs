//! Ends the process when the job cannot: it is blocked on a pipe, or does not know that nobody reads.

mod signals;

use std::io::ErrorKind;
use std::sync::{Mutex, PoisonError};
use std::thread::sleep;
use std::time::Duration;

use bouton::{Budget, Error};

use crate::{console, output};
use signals::on_request_to_end;

const POLL: Duration = Duration::from_millis(25);

/// How long a job may take to stop by itself, and to save or report what it has.
const GRACE: Duration = Duration::from_millis(600);

static WATCHED: Mutex<Option<Budget>> = Mutex::new(None);

fn watched() -> Option<Budget> {
    WATCHED
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .clone()
}

/// Cancels `budget`, in place of any earlier one, on Ctrl-C, SIGTERM or SIGHUP, and shows its progress.
///
/// The process ends if the job outlives such a signal, its time limit or the reader of its output.
pub fn watch(budget: &Budget) {
    let mut watched = WATCHED.lock().unwrap_or_else(PoisonError::into_inner);
    if watched.replace(budget.clone()).is_none() {
        on_request_to_end(|signal| {
            console::cancelled_by(signal);
            self::watched().inspect(Budget::cancel);
            sleep(GRACE);
            stop(Error::Cancelled);
        });
        let _ = std::thread::Builder::new().spawn(patrol);
        console::show_progress(budget);
    }
}

fn patrol() {
    let mut overdue = None;
    loop {
        sleep(POLL);
        if !console::is_writing_file() && reader_is_gone() {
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
    std::process::exit(console::exit_code(Err(error)).into())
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
