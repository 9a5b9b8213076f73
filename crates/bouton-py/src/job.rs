//! Runs a call without the GIL, and stops it on Ctrl-C.
//!
//! Python handles signals only on its main thread and only when asked. So the work gets a thread
//! of its own, and the calling thread waits for it and asks in between.

use std::io::{self, Cursor, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::Duration;

use bouton::{Budget, Play, Result, Settings};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyIterator};

use crate::errors::exception;

const POLL: Duration = Duration::from_millis(50);

/// What a program's main thread has, which the library's limits on nesting assume.
const STACK_BYTES: usize = 8 << 20;

#[derive(FromPyObject)]
pub struct Job {
    misere: bool,
    engine: String,
    threads: Option<usize>,
    memory: Option<u64>,
    timeout: Option<f64>,
}

pub fn play(misere: bool) -> Play {
    if misere { Play::Misere } else { Play::Normal }
}

impl Job {
    pub fn run<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&Settings) -> Result<T> + Send,
    ) -> PyResult<T> {
        self.supervise(py, || Ok(None), |settings, _| work(settings))
    }

    /// Lets `work` read the bytes that `chunks` yields. They are drawn on the calling thread, where
    /// Ctrl-C also ends a blocked read.
    pub fn run_reading<T: Send>(
        &self,
        mut chunks: Bound<PyIterator>,
        work: impl FnOnce(&Settings, Input) -> Result<T> + Send,
    ) -> PyResult<T> {
        let py = chunks.py();
        let bytes = |chunk: Bound<PyAny>| Ok(chunk.cast::<PyBytes>()?.as_bytes().to_vec());
        self.supervise(py, || chunks.next().map(|c| bytes(c?)).transpose(), work)
    }

    fn supervise<T: Send>(
        &self,
        py: Python,
        mut next_chunk: impl FnMut() -> PyResult<Option<Vec<u8>>>,
        work: impl FnOnce(&Settings, Input) -> Result<T> + Send,
    ) -> PyResult<T> {
        let settings = &self.settings().map_err(exception)?;
        thread::scope(|scope| {
            let (request, mut requests) = channel();
            let (supply, chunks) = channel();
            let input = Input {
                request: request.clone(),
                chunks,
                unread: Cursor::default(),
            };
            let worker = thread::Builder::new().stack_size(STACK_BYTES);
            let worker = worker.spawn_scoped(scope, move || {
                // The channel closes when the work ends, even by a panic.
                let _open = request;
                work(settings, input)
            })?;
            let attended = loop {
                let requests = &mut requests;
                let served = match py.detach(move || requests.recv_timeout(POLL)) {
                    Ok(()) => next_chunk().map(|chunk| drop(supply.send(chunk))),
                    Err(RecvTimeoutError::Timeout) => Ok(()),
                    Err(RecvTimeoutError::Disconnected) => break Ok(()),
                };
                if let Err(raised) = served.and_then(|()| py.check_signals()) {
                    settings.budget.cancel();
                    break Err(raised);
                }
            };
            drop(supply);
            let result = py.detach(|| worker.join());
            let result = result.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            attended.and_then(|()| result.map_err(exception))
        })
    }

    fn settings(&self) -> Result<Settings> {
        let mut budget = Budget::default();
        if let Some(threads) = self.threads {
            budget = budget.with_threads(threads);
        }
        if let Some(bytes) = self.memory {
            budget = budget.with_memory(bytes);
        }
        if let Some(Ok(limit)) = self.timeout.map(Duration::try_from_secs_f64) {
            budget = budget.with_timeout(limit);
        }
        Ok(Settings::default()
            .with_play(play(self.misere))
            .with_engine(self.engine.parse()?)
            .with_budget(budget))
    }
}

/// The working thread's end of an iterator of bytes.
pub struct Input {
    request: Sender<()>,
    chunks: Receiver<Option<Vec<u8>>>,
    unread: Cursor<Vec<u8>>,
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.unread.position() == self.unread.get_ref().len() as u64 {
            self.request.send(()).map_err(io::Error::other)?;
            match self.chunks.recv().map_err(io::Error::other)? {
                Some(chunk) => self.unread = Cursor::new(chunk),
                None => return Ok(0),
            }
        }
        self.unread.read(buffer)
    }
}
