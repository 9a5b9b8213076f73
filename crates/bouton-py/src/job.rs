//! Runs a request without the GIL, and stops it on Ctrl-C.
//!
//! Python handles signals only on its main thread and only when asked. So the work gets a thread
//! of its own, and the calling thread waits for it and asks in between. A job on one `Ruleset`
//! stays on the calling thread, where Ctrl-C reaches the user's function too.

use std::io::{self, Cursor, Read};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::Duration;

use bouton::request::Request;
use bouton::{Checked, Error, Game, Settings, Shortfall};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyIterator};

use crate::errors::exception;
use crate::ruleset::{Adapter, Rules};
use crate::values::Json;

const POLL: Duration = Duration::from_millis(50);

/// What a program's main thread has, which the library's limits on nesting assume.
const STACK_BYTES: usize = 8 << 20;

/// A dict of a request's fields, whose `game` may be the rules of a `Ruleset`.
pub struct Job {
    pub request: Request,
    rules: Option<Arc<Adapter>>,
    /// Is raised when the job runs. Raised sooner, it would get a note about a private argument.
    refusal: Option<PyErr>,
}

impl FromPyObject<'_, '_> for Job {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let fields = object.cast::<PyDict>()?.copy()?;
        let game = fields.get_item("game")?;
        let rules = game.and_then(|game| Some(game.cast::<Rules>().ok()?.get().0.clone()));
        if rules.is_some() {
            fields.del_item("game")?;
        }
        let (request, refusal) = match Request::new(&fields.extract::<Json>()?.0) {
            Ok(request) => (request, None),
            Err(fault) => (Request::default(), Some(exception(fault))),
        };
        for warning in request.warnings() {
            // The package's own frame lies between this one and the user's.
            object
                .py()
                .import("warnings")?
                .call_method1("warn", (warning, object.py().None(), 2))?;
        }
        Ok(Self {
            request,
            rules,
            refusal,
        })
    }
}

impl Job {
    fn settings(&self, others: &[Self]) -> PyResult<Settings> {
        match [self]
            .into_iter()
            .chain(others)
            .find_map(|job| job.refusal.as_ref())
        {
            Some(refusal) => Err(Python::attach(|py| refusal.clone_ref(py))),
            None => Ok(self.request.settings()),
        }
    }

    pub fn game(&self) -> Checked<Game> {
        (self.rules.as_ref()).map_or_else(|| self.request.game(), |rules| Ok(rules.game()))
    }

    pub fn run<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&Settings) -> Checked<T> + Send,
    ) -> PyResult<T> {
        match self.rules {
            Some(_) => self.sharing_memory(&[], |settings| Ok(work(settings))),
            None => self.run_with(py, &[], work),
        }
    }

    /// For a job that plays the games of `others` too.
    pub fn run_with<T: Send>(
        &self,
        py: Python,
        others: &[Self],
        work: impl FnOnce(&Settings) -> Checked<T> + Send,
    ) -> PyResult<T> {
        self.sharing_memory(others, |settings| {
            supervise(py, settings, || Ok(None), |settings, _| work(settings))
        })
    }

    /// Gives the engines and each `Ruleset` an equal share of the memory.
    fn sharing_memory<T>(
        &self,
        others: &[Self],
        run: impl FnOnce(&Settings) -> PyResult<Checked<T>>,
    ) -> PyResult<T> {
        let mut settings = self.settings(others)?;
        let mut rulesets = Vec::from_iter(others.iter().chain([self]).flat_map(|job| &job.rules));
        rulesets.sort_by_key(|rules| Arc::as_ptr(rules));
        rulesets.dedup_by_key(|rules| Arc::as_ptr(rules));
        if rulesets.is_empty() {
            return run(&settings)?.map_err(exception);
        }
        let (allowed, shares) = (settings.budget.memory(), rulesets.len() as u64 + 1);
        settings.budget = settings.budget.with_memory(allowed / shares);
        rulesets
            .iter()
            .for_each(|rules| rules.reset(settings.budget.clone()));
        let result = run(&settings);
        rulesets
            .iter()
            .for_each(|rules| rules.reset(Default::default()));
        result?.map_err(|fault| match fault.error() {
            Error::Unknown(Shortfall::Memory { needed, .. }) => {
                let needed = needed * u128::from(shares);
                exception(Error::Unknown(Shortfall::Memory { needed, allowed }))
            }
            _ => exception(fault),
        })
    }

    /// Lets `work` read the bytes that `chunks` yields. They are drawn on the calling thread, where
    /// Ctrl-C also ends a blocked read.
    pub fn run_reading<T: Send>(
        &self,
        mut chunks: Bound<PyIterator>,
        work: impl FnOnce(&Settings, Input) -> Checked<T> + Send,
    ) -> PyResult<T> {
        let py = chunks.py();
        let bytes = |chunk: Bound<PyAny>| Ok(chunk.cast::<PyBytes>()?.as_bytes().to_vec());
        let next_chunk = || chunks.next().map(|chunk| bytes(chunk?)).transpose();
        supervise(py, &self.settings(&[])?, next_chunk, work)?.map_err(exception)
    }
}

fn supervise<T: Send>(
    py: Python,
    settings: &Settings,
    mut next_chunk: impl FnMut() -> PyResult<Option<Vec<u8>>>,
    work: impl FnOnce(&Settings, Input) -> Checked<T> + Send,
) -> PyResult<Checked<T>> {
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
        attended.map(|()| result)
    })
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
