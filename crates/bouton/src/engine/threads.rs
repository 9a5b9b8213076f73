//! What the engines' threads have in common.

use std::thread::ScopedJoinHandle;

/// The thread's result. If it panicked, so does the caller.
pub(super) fn joined<T>(thread: ScopedJoinHandle<T>) -> T {
    thread
        .join()
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
