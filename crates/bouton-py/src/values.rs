//! Integers of any size and JSON, to and from Python.
//!
//! Large integers cross in hexadecimal, because Python refuses decimals past 4,300 digits.

use std::fmt::Display;

use bouton::Integer;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyInt, PyString};
use serde_json::Value;

pub struct Int(pub Integer);

pub struct Json(pub Value);

/// A result's fields, and the result in words.
pub type Report = (Json, String);

pub fn report<T: Display>(result: &T, to_json: fn(&T) -> Value) -> Report {
    (Json(to_json(result)), result.to_string())
}

fn value_error(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

impl FromPyObject<'_, '_> for Int {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(small) = object.extract::<i64>() {
            return Ok(Self(small.into()));
        }
        let digits: String = object.call_method1("__format__", ("x",))?.extract()?;
        let large = Integer::from_str_radix(&digits, 16);
        large.map(Self).map_err(value_error)
    }
}

impl FromPyObject<'_, '_> for Json {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let value = |item: Bound<PyAny>| Ok(item.extract::<Self>()?.0);
        Ok(Self(if object.is_none() {
            Value::Null
        } else if object.is_instance_of::<PyBool>() {
            object.is_truthy()?.into()
        } else if object.is_instance_of::<PyString>() {
            object.extract::<String>()?.into()
        } else if object.is_instance_of::<PyInt>() {
            let digits = object.extract::<Int>()?.0.to_string();
            Value::Number(digits.parse().map_err(value_error)?)
        } else if let Ok(fields) = object.cast::<PyDict>() {
            let field =
                |(key, item): (Bound<PyAny>, _)| Ok((key.extract::<String>()?, value(item)?));
            fields.iter().map(field).collect::<PyResult<_>>()?
        } else {
            object
                .try_iter()?
                .map(|item| value(item?))
                .collect::<PyResult<_>>()?
        }))
    }
}

impl<'py> IntoPyObject<'py> for Int {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        match i64::try_from(&self.0) {
            Ok(small) => small.into_bound_py_any(py),
            Err(_) => py.get_type::<PyInt>().call1((format!("{:x}", self.0), 16)),
        }
    }
}

impl<'py> IntoPyObject<'py> for Json {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        match self.0 {
            Value::Null => Ok(py.None().into_bound(py)),
            Value::Bool(truth) => truth.into_bound_py_any(py),
            Value::String(text) => text.into_bound_py_any(py),
            Value::Number(number) => match number.as_str().parse() {
                Ok(integer) => Int(integer).into_pyobject(py),
                Err(_) => number.as_f64().into_bound_py_any(py),
            },
            Value::Array(items) => Vec::from_iter(items.into_iter().map(Self)).into_pyobject(py),
            Value::Object(fields) => {
                let dict = PyDict::new(py);
                for (key, value) in fields {
                    dict.set_item(key, Self(value))?;
                }
                Ok(dict.into_any())
            }
        }
    }
}
