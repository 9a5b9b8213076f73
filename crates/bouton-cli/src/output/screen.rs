//! Standard output, written in whole lines so that a job can stop at any moment.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, Once, PoisonError, TryLockError};
use std::thread;
use std::time::{Duration, Instant};

use crate::console;

const BUFFER: usize = 1 << 16;

/// A longer line is written in parts.
const LONGEST_HELD: usize = 4 << 20;

/// Linux writes this much to a pipe whole or not at all.
const ATOMIC_WRITE: usize = 4096;

const LONGEST_WAIT: Duration = Duration::from_millis(40);

static PENDING: Mutex<Pending> = Mutex::new(Pending {
    bytes: Vec::new(),
    whole: 0,
    failure: None,
});
static STOPPED: AtomicBool = AtomicBool::new(false);

struct Pending {
    bytes: Vec<u8>,
    /// The length of the whole lines among the bytes.
    whole: usize,
    /// What went wrong in the background.
    failure: Option<io::Error>,
}

fn pending() -> MutexGuard<'static, Pending> {
    while STOPPED.load(Relaxed) {
        thread::park();
    }
    PENDING.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Pending {
    /// Writes the whole lines, or `everything`.
    fn send(&mut self, everything: bool) -> io::Result<()> {
        let length = if everything {
            self.bytes.len()
        } else {
            self.whole
        };
        let result = match self.failure.take() {
            Some(failure) => Err(failure),
            None if length == 0 => Ok(()),
            None if console::shares_terminal() => {
                console::without_bar(|| write_lines(&self.bytes[..length]))
            }
            None => write_lines(&self.bytes[..length]),
        };
        self.bytes.drain(..length);
        self.whole = 0;
        result
    }
}

fn write_lines(mut bytes: &[u8]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    while !bytes.is_empty() && !STOPPED.load(Relaxed) {
        let (head, tail) = bytes.split_at(bytes.len().min(ATOMIC_WRITE));
        let end = |&byte: &u8| byte == b'\n';
        let last =
            (head.iter().rposition(end)).or_else(|| Some(head.len() + tail.iter().position(end)?));
        let lines;
        (lines, bytes) = bytes.split_at(last.map_or(bytes.len(), |last| last + 1));
        out.write_all(lines)?;
    }
    out.flush()
}

pub(super) struct Screen;

impl Write for Screen {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut pending = pending();
        if let Some(last) = bytes.iter().rposition(|&byte| byte == b'\n') {
            pending.whole = pending.bytes.len() + last + 1;
        }
        pending.bytes.extend_from_slice(bytes);
        if pending.whole >= BUFFER || pending.bytes.len() >= LONGEST_HELD {
            let everything = pending.whole == 0;
            pending.send(everything)?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        pending().send(true)
    }
}

/// From now on no whole line waits long, however slowly the next one comes.
pub(super) fn keep_flowing() {
    static STARTED: Once = Once::new();
    let flow = || loop {
        thread::sleep(LONGEST_WAIT);
        let mut pending = pending();
        pending.failure = pending.send(false).err();
    };
    STARTED.call_once(|| _ = thread::Builder::new().spawn(flow));
}

/// Writes the whole lines of a job that failed, and drops the rest.
pub(super) fn cut_short() {
    let mut pending = pending();
    // The job's own failure is the one to report.
    let _ = pending.send(false);
    pending.bytes.clear();
}

/// Lets a write that is under way end, unless it is blocked, and allows no other.
pub(super) fn stop() {
    STOPPED.store(true, Relaxed);
    let since = Instant::now();
    while matches!(PENDING.try_lock(), Err(TryLockError::WouldBlock))
        && since.elapsed() < 2 * LONGEST_WAIT
    {
        thread::sleep(Duration::from_millis(1));
    }
}
