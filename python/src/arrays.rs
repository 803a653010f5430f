//! numpy arrays. They are made from bytes, so the package is not tied to a version of numpy.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyByteArray, PyTuple};

static NDARRAY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();

pub(crate) type Array<'py> = PyResult<Bound<'py, PyAny>>;

/// An array of its own memory, whose elements of type `dtype` are in `bytes`.
pub(crate) fn of_bytes<'py>(
    py: Python<'py>,
    bytes: &[u8],
    dtype: &str,
    shape: &[usize],
) -> Array<'py> {
    let make = NDARRAY.import(py, "numpy", "ndarray")?;
    make.call1((PyTuple::new(py, shape)?, dtype, PyByteArray::new(py, bytes)))
}

pub(crate) fn of_floats<'py>(
    py: Python<'py>,
    values: impl IntoIterator<Item = f32>,
    shape: &[usize],
) -> Array<'py> {
    let bytes: Vec<u8> = values.into_iter().flat_map(f32::to_ne_bytes).collect();
    of_bytes(py, &bytes, "f4", shape)
}
