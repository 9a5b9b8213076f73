//! Limits on time, memory and threads, with cancellation and progress.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use fearless_simd::Level;
use sysinfo::{Process, ProcessRefreshKind, ProcessesToUpdate};

use crate::error::{Error, Result, Shortfall};
use crate::technique::Technique;

/// More threads than this are never started, whatever is asked.
const MAX_THREADS: usize = 256;

/// What a job may use.
///
/// Clones share cancellation, progress and the count of work, so another thread can watch or
/// stop a job. By default there is no time limit, every core is used, and memory is limited to
/// three quarters of what the machine, its container or `ulimit` allows.
#[derive(Clone, Debug, Default)]
pub struct Budget {
    timeout: Option<(Instant, Duration)>,
    memory: Option<u64>,
    /// The bytes of `memory` that the caller keeps for itself.
    held: u128,
    /// Each byte counts this many times more, since the job has only a share of the memory.
    other_shares: u128,
    threads: Option<usize>,
    /// A bit for each technique that is switched off.
    switched_off: u32,
    /// The count of work at which a job has had its turn.
    ration: Option<u64>,
    shared: Arc<Shared>,
}

#[derive(Debug, Default)]
struct Shared {
    /// The budget that this one is a part of.
    parent: Option<Arc<Shared>>,
    cancelled: AtomicBool,
    work: AtomicU64,
    done: AtomicU64,
    total: AtomicU64,
}

impl Budget {
    /// Limits the time, counted from this call.
    #[must_use]
    pub fn with_timeout(mut self, limit: Duration) -> Self {
        self.timeout = Some((Instant::now(), limit));
        self
    }

    /// Limits the memory, in bytes.
    #[must_use]
    pub fn with_memory(mut self, bytes: u64) -> Self {
        self.memory = Some(bytes);
        self
    }

    /// Limits the threads. Answers do not depend on their number.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.threads = Some(threads.clamp(1, MAX_THREADS));
        self
    }

    /// Switches a technique off.
    #[must_use]
    pub fn without(mut self, technique: Technique) -> Self {
        self.switched_off |= 1 << technique as u32;
        self
    }

    pub(crate) fn allows(&self, technique: Technique) -> bool {
        self.switched_off >> technique as u32 & 1 == 0
    }

    /// The processor's instructions that a job may use.
    pub(crate) fn level(&self) -> Level {
        match self.allows(Technique::Vectors) {
            true => Level::new(),
            false => Level::baseline(),
        }
    }

    /// The memory limit in bytes.
    pub fn memory(&self) -> u64 {
        self.memory.unwrap_or_else(default_memory)
    }

    /// The memory limit, if one was set.
    pub(crate) fn given_memory(&self) -> Option<u64> {
        self.memory
    }

    /// The most threads that a job may start.
    pub fn threads(&self) -> usize {
        static CORES: OnceLock<usize> = OnceLock::new();
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        self.threads
            .unwrap_or_else(|| *CORES.get_or_init(|| cores().min(MAX_THREADS)))
    }

    /// Makes every job on this budget or a clone of it return [`Error::Cancelled`] soon.
    pub fn cancel(&self) {
        self.shared.cancelled.store(true, Relaxed);
    }

    /// Fails if the job was cancelled or its time is up.
    pub fn check(&self) -> Result<()> {
        if self.lineage().any(|shared| shared.cancelled.load(Relaxed)) {
            return Err(Error::Cancelled);
        }
        match self.timeout {
            Some((since, limit)) if since.elapsed() >= limit => {
                Err(Error::Unknown(Shortfall::Time(limit)))
            }
            _ if self.ration.is_some_and(|ration| self.work() >= ration) => {
                Err(Error::beyond("the search has had its turn"))
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn has_timeout(&self) -> bool {
        self.timeout.is_some()
    }

    /// The same budget, for about so many more steps of work.
    pub(crate) fn rationed(&self, steps: u64) -> Self {
        Self {
            ration: Some(self.work().saturating_add(steps)),
            ..self.clone()
        }
    }

    /// The share of the running job that is done, if its engine can tell.
    pub fn progress(&self) -> Option<f64> {
        let total = self.shared.total.load(Relaxed);
        (total > 0).then(|| (self.shared.done.load(Relaxed) as f64 / total as f64).min(1.0))
    }

    /// The steps that engines have taken so far. The unit is each engine's own, such as a
    /// position searched or a word of bits read, and may change between releases.
    pub fn work(&self) -> u64 {
        self.shared.work.load(Relaxed)
    }

    /// The same budget, for work that runs while `bytes` more stay in memory.
    pub(crate) fn beside(&self, bytes: u128) -> Self {
        Self {
            held: self.with_held(bytes),
            ..self.clone()
        }
    }

    /// The same budget, less the memory that the program takes before any job. A very small limit
    /// cannot be kept anyway, so most of it is left to the job.
    pub(crate) fn beside_program(&self) -> Self {
        const PROGRAM: u64 = 16 << 20;
        self.beside(self.memory.map_or(0, |bytes| PROGRAM.min(bytes / 2)).into())
    }

    /// The same budget, with one of so many `parts` of the memory that is not held.
    pub(crate) fn share(&self, parts: u128) -> Self {
        Self {
            other_shares: (self.other_shares + 1) * parts - 1,
            ..self.clone()
        }
    }

    fn with_held(&self, bytes: u128) -> u128 {
        (bytes.saturating_mul(self.other_shares + 1)).saturating_add(self.held)
    }

    /// The same limits for one of several jobs. It has its own count of work and its own progress,
    /// and is cancelled with this budget, or alone.
    pub(crate) fn child(&self) -> Self {
        let shared = Shared {
            parent: Some(self.shared.clone()),
            ..Shared::default()
        };
        Self {
            shared: shared.into(),
            ..self.clone()
        }
    }

    fn lineage(&self) -> impl Iterator<Item = &Shared> {
        std::iter::successors(Some(&*self.shared), |shared| shared.parent.as_deref())
    }

    /// The same budget, with its time counted from now.
    pub(crate) fn restarted(mut self) -> Self {
        self.timeout = self.timeout.map(|(_, limit)| (Instant::now(), limit));
        self
    }

    /// Fails unless `bytes` fit. Call it before allocating.
    pub(crate) fn admit(&self, bytes: u128) -> Result<()> {
        // Asking the system takes longer than a small job does.
        const ALWAYS_THERE: u128 = 32 << 20;
        let bytes = self.with_held(bytes);
        if self.memory.is_none() && bytes <= ALWAYS_THERE {
            return Ok(());
        }
        let allowed = self.memory();
        if bytes > u128::from(allowed).min(isize::MAX as u128) {
            return Err(Error::Unknown(Shortfall::Memory {
                needed: bytes,
                allowed,
            }));
        }
        Ok(())
    }

    /// A total of 0 says that progress is not known.
    pub(crate) fn report(&self, done: u64, total: u64) {
        self.shared.done.store(done, Relaxed);
        self.shared.total.store(total, Relaxed);
    }

    pub(crate) fn meter(&self) -> Meter<'_> {
        Meter {
            budget: self,
            unchecked: 0,
        }
    }
}

/// Counts one thread's work, and checks the budget every so often.
pub(crate) struct Meter<'a> {
    budget: &'a Budget,
    unchecked: u64,
}

impl Meter<'_> {
    /// A step should take between a nanosecond and a few microseconds.
    #[inline]
    pub(crate) fn tick(&mut self, steps: u64) -> Result<()> {
        const STEPS_PER_CHECK: u64 = 1 << 14;
        self.unchecked += steps;
        if self.unchecked < STEPS_PER_CHECK {
            return Ok(());
        }
        self.flush();
        self.budget.check()
    }

    pub(crate) fn admit(&self, bytes: usize) -> Result<()> {
        self.budget.admit(bytes as u128)
    }

    fn flush(&mut self) {
        self.budget
            .shared
            .work
            .fetch_add(std::mem::take(&mut self.unchecked), Relaxed);
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.flush();
    }
}

fn default_memory() -> u64 {
    const WHEN_UNKNOWN: u64 = 2 << 30;
    static BYTES: OnceLock<u64> = OnceLock::new();
    *BYTES.get_or_init(|| machine_memory().map_or(WHEN_UNKNOWN, |bytes| bytes / 4 * 3))
}

fn machine_memory() -> Option<u64> {
    let mut system = sysinfo::System::new().ok()?;
    system.refresh_memory();
    let installed = Some(system.total_memory()).filter(|&bytes| bytes > 0)?;
    // A batch scheduler or systemd limits the process's own group, a container the root group.
    let pid = sysinfo::get_current_pid().ok();
    let sizes = ProcessRefreshKind::nothing().with_memory().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(pid.as_slice()), false, sizes);
    let process = pid.and_then(|pid| system.process(pid));
    let own = process.and_then(|process| process.cgroup_limits());
    let groups = own.into_iter().chain(system.cgroup_limits());
    let limits = groups.map(|group| group.total_memory);
    limits
        .chain(process.and_then(room_under_ulimit))
        .chain([installed])
        .min()
}

/// What `ulimit -v` and `ulimit -d` leave, beyond what the process has already.
#[cfg(unix)]
fn room_under_ulimit(process: &Process) -> Option<u64> {
    use rustix::process::{Resource, getrlimit};

    let room = |(resource, used)| Some(getrlimit(resource).current?.saturating_sub(used));
    let uses = [
        (Resource::As, process.virtual_memory()),
        (Resource::Data, process.memory()),
    ];
    uses.into_iter().filter_map(room).min()
}

#[cfg(not(unix))]
fn room_under_ulimit(_: &Process) -> Option<u64> {
    None
}
