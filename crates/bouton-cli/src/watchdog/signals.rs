//! The signals that ask the process to end.

/// Calls `end`, on a thread of its own, with the number of the first such signal. If that cannot
/// be arranged, they still end the process.
#[cfg(unix)]
pub(super) fn on_request_to_end(end: fn(u8)) {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    /// A job under nohup must outlive its terminal. Only Linux tells that without unsafe code.
    fn hangup_would_kill() -> Option<bool> {
        let status = std::fs::read_to_string("/proc/self/status").ok()?;
        let ignored = status
            .lines()
            .find_map(|line| line.strip_prefix("SigIgn:"))?;
        Some(u128::from_str_radix(ignored.trim(), 16).ok()? >> (SIGHUP - 1) & 1 == 0)
    }

    let hangup = (hangup_would_kill() == Some(true)).then_some(SIGHUP);
    let signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM].into_iter().chain(hangup));
    if let Ok(mut signals) = signals {
        let wait = move || signals.forever().for_each(|signal| end(signal as u8));
        let _ = std::thread::Builder::new().spawn(wait);
    }
}

#[cfg(not(unix))]
pub(super) fn on_request_to_end(end: fn(u8)) {
    let _ = ctrlc::set_handler(move || end(crate::console::CTRL_C));
}
