//! A Python function as a ruleset.
//!
//! The library's positions are lists of numbers. A tuple of whole numbers is its own list, so
//! regions work. Any other value gets a list that starts with a mark which no such tuple has.

use std::panic::AssertUnwindSafe;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bouton::{Budget, Error, Game, GeneralGame, OptionList, Result, Ruleset, Shortfall};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyList, PyTuple};
use rustc_hash::FxHashMap;

use crate::errors::InputError;

/// Is followed by a whole number, which is the position.
const NUMBER: u64 = u64::MAX;
/// Is followed by the object's length, and its place among the objects that were met.
const OBJECT: u64 = u64::MAX - 1;

type Parts = Vec<Vec<u64>>;

/// The rules of one `bouton.Ruleset`, and the translation of its positions.
#[pyclass(frozen, module = "bouton._native")]
pub struct Rules(pub Arc<Adapter>);

pub struct Adapter {
    name: String,
    python: AssertUnwindSafe<Objects>,
    job: Mutex<Memory>,
    object_bytes: AtomicU64,
    visits: AtomicU64,
}

struct Objects {
    function: Py<PyAny>,
    parts_class: Py<PyAny>,
    met: Py<PyList>,
    places: Py<PyDict>,
}

/// What is kept while a job runs.
#[derive(Default)]
struct Memory {
    budget: Budget,
    /// The engine may list a position's options several times, and the function is called once.
    options: FxHashMap<Box<[u64]>, Arc<[Parts]>>,
    bytes: u64,
}

#[pymethods]
impl Rules {
    #[new]
    fn new(py: Python, name: String, function: Py<PyAny>, parts_class: Py<PyAny>) -> Self {
        let (met, places) = (PyList::empty(py).unbind(), PyDict::new(py).unbind());
        Self(Arc::new(Adapter {
            name,
            python: AssertUnwindSafe(Objects {
                function,
                parts_class,
                met,
                places,
            }),
            job: Mutex::default(),
            object_bytes: 0.into(),
            visits: 0.into(),
        }))
    }

    /// The position as a request gives it.
    fn encode(&self, position: Bound<PyAny>) -> PyResult<Parts> {
        let parts = self.0.parts(&position)?;
        // No numbers stand for no parts, since a request needs at least one.
        Ok(if parts.is_empty() {
            vec![Vec::new()]
        } else {
            parts
        })
    }

    /// The position that a result gives as one list of numbers, or as several.
    fn decode<'py>(&self, numbers: Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let py = numbers.py();
        let Ok(parts) = numbers.extract::<Parts>() else {
            return self.0.object(py, &numbers.extract::<Vec<u64>>()?);
        };
        let parts = parts.iter().map(|part| self.0.object(py, part));
        let parts = PyTuple::new(py, parts.collect::<PyResult<Vec<_>>>()?)?;
        self.0.python.parts_class.bind(py).call1(parts)
    }
}

fn whole(object: &Bound<PyAny>) -> Option<u64> {
    let number: i64 = object.cast_exact::<PyInt>().ok()?.extract().ok()?;
    number.try_into().ok()
}

impl Adapter {
    pub fn game(self: &Arc<Self>) -> Game {
        Game::General(GeneralGame::new(self.clone()))
    }

    /// Forgets the last job's options, and keeps within `budget` from now on.
    pub fn reset(&self, budget: Budget) {
        *self.memory() = Memory {
            budget,
            ..Memory::default()
        };
    }

    fn memory(&self) -> MutexGuard<'_, Memory> {
        self.job.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn parts(&self, position: &Bound<PyAny>) -> PyResult<Parts> {
        if !self.is_parts(position)? {
            return Ok(vec![self.numbers(position)?]);
        }
        position
            .try_iter()?
            .map(|part| self.numbers(&part?))
            .collect()
    }

    fn is_parts(&self, object: &Bound<PyAny>) -> PyResult<bool> {
        object.is_instance(self.python.parts_class.bind(object.py()))
    }

    fn numbers(&self, position: &Bound<PyAny>) -> PyResult<Vec<u64>> {
        let tuple = position
            .cast_exact::<PyTuple>()
            .ok()
            .filter(|tuple| !tuple.is_empty());
        if let Some(numbers) =
            tuple.and_then(|tuple| tuple.iter().map(|item| whole(&item)).collect())
        {
            return Ok(numbers);
        }
        if let Some(number) = whole(position) {
            return Ok(vec![NUMBER, number]);
        }
        let py = position.py();
        if position.get_type().getattr("__hash__")?.is_none() {
            let kind = position.get_type().name()?;
            return Err(InputError::new_err(format!(
                "a position must be hashable, and a {kind} is not; use a tuple or a frozenset"
            )));
        }
        let (met, places) = (self.python.met.bind(py), self.python.places.bind(py));
        if let Some(known) = places.get_item(position)? {
            let (length, place) = known.extract()?;
            return Ok(vec![OBJECT, length, place]);
        }
        let (length, place) = (position.len().unwrap_or(0) as u64, met.len() as u64);
        met.append(position)?;
        places.set_item(position, (length, place))?;
        // The object, its members, and its entries here.
        self.object_bytes.fetch_add(256 + 64 * length, Relaxed);
        Ok(vec![OBJECT, length, place])
    }

    fn object<'py>(&self, py: Python<'py>, numbers: &[u64]) -> PyResult<Bound<'py, PyAny>> {
        match *numbers {
            [] => self.python.parts_class.bind(py).call0(),
            [NUMBER, number] => Ok(number.into_pyobject(py)?.into_any()),
            [OBJECT, _, place] => self.python.met.bind(py).get_item(place as usize),
            _ => Ok(PyTuple::new(py, numbers)?.into_any()),
        }
    }

    /// Calls the function, and keeps its options while there is room for them.
    fn call(&self, py: Python, from: &[u64]) -> Result<Arc<[Parts]>> {
        let budget = self.memory().budget.clone();
        let given =
            (self.python.function.bind(py)).call1((self.object(py, from).map_err(raised)?,));
        let given = given.map_err(raised)?;
        if self.is_parts(&given).map_err(raised)? {
            return Err(Error::Invalid(
                "the function must yield or list the options, and Parts(...) is one option; return [Parts(...)]".into(),
            ));
        }
        let (mut options, mut bytes) = (Vec::new(), 128 + size_of_val(from) as u64);
        let mut listed = given.try_iter().map_err(raised)?;
        loop {
            py.check_signals().map_err(raised)?;
            // An iterator written in C runs no bytecode, and only bytecode lets other threads run.
            if (options.len() + 1).is_multiple_of(4096) {
                py.eval(c"None", None, None).map_err(raised)?;
            }
            budget.check()?;
            let (needed, allowed) = (bytes + self.object_bytes.load(Relaxed), budget.memory());
            if needed > allowed {
                return Err(Error::Unknown(Shortfall::Memory {
                    needed: needed.into(),
                    allowed,
                }));
            }
            let Some(option) = listed.next() else { break };
            let parts = option
                .and_then(|option| self.parts(&option))
                .map_err(raised)?;
            bytes += 48
                + parts
                    .iter()
                    .map(|part| 48 + size_of_val(&part[..]) as u64)
                    .sum::<u64>();
            options.push(parts);
        }
        let (options, mut memory) = (Arc::<[Parts]>::from(options), self.memory());
        if memory.bytes + bytes + self.object_bytes.load(Relaxed) > budget.memory() {
            (memory.options, memory.bytes) = (FxHashMap::default(), 0);
        }
        memory.bytes += bytes;
        memory.options.insert(from.into(), options.clone());
        Ok(options)
    }

    /// Lets Ctrl-C through where the function is not being called.
    fn heed_signals(&self) -> Result<()> {
        if !self.visits.fetch_add(1, Relaxed).is_multiple_of(256) {
            return Ok(());
        }
        Python::attach(|py| py.check_signals()).map_err(raised)
    }
}

fn raised(exception: PyErr) -> Error {
    Error::Io(std::io::Error::other(exception))
}

impl Ruleset for Adapter {
    fn name(&self) -> &str {
        &self.name
    }

    fn options(&self, from: &[u64], out: &mut OptionList<'_>) -> Result<()> {
        if from.is_empty() {
            return Ok(());
        }
        self.heed_signals()?;
        let known = self.memory().options.get(from).cloned();
        let options = known.map_or_else(|| Python::attach(|py| self.call(py, from)), Ok)?;
        options.iter().try_for_each(|parts| out.push_parts(parts))
    }

    fn size(&self, position: &[u64]) -> u64 {
        match *position {
            [NUMBER, size] | [OBJECT, size, _] => size,
            _ => position
                .iter()
                .fold(0, |total, &number| total.saturating_add(number)),
        }
    }

    fn excludes(&self, _position: &[u64]) -> Result<Option<&str>> {
        self.heed_signals().map(|()| None)
    }

    fn show(&self, position: &[u64]) -> String {
        let shown =
            Python::attach(|py| PyResult::Ok(self.object(py, position)?.repr()?.to_string()));
        shown.unwrap_or_else(|_| "a position".into())
    }
}
