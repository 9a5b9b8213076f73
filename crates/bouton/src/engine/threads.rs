//! What the engines' threads have in common.

use std::sync::Mutex;
use std::thread::{self, ScopedJoinHandle};

/// What a program's main thread has, which the limits on recursion assume.
const STACK_BYTES: usize = 8 << 20;

/// The thread's result. If it panicked, so does the caller.
pub(super) fn joined<T>(thread: ScopedJoinHandle<T>) -> T {
    thread
        .join()
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// Runs `work` on up to so many threads, the caller's among them. A thread that cannot be started
/// is not missed.
fn on_threads(threads: usize, work: &(dyn Fn() + Sync)) {
    thread::scope(|scope| {
        let builder = || thread::Builder::new().stack_size(STACK_BYTES);
        let others =
            Vec::from_iter((1..threads).map_while(|_| builder().spawn_scoped(scope, work).ok()));
        work();
        others.into_iter().for_each(joined);
    });
}

/// Runs `work` on each job, on up to so many threads. The jobs are begun in order.
pub(crate) fn share_out<T>(
    jobs: impl ExactSizeIterator<Item = T> + Send,
    threads: usize,
    work: impl Fn(T) + Sync,
) {
    let (threads, jobs) = (threads.min(jobs.len()), Mutex::new(jobs));
    let next = || jobs.lock().ok()?.next();
    on_threads(threads, &|| std::iter::from_fn(next).for_each(&work));
}
