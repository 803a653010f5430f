//! The library's errors as Python's, in words that name arguments and not flags.

use std::fmt::Display;
use std::io;
use std::path::Path;

use dooz::arena::loader::LoadError;
use dooz::formats::store::{SaveError, StoreError};
use dooz::limits::Undecided;
use pyo3::exceptions::{PyKeyboardInterrupt, PyRuntimeError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;

pyo3::create_exception!(
    dooz,
    PlayerError,
    PyRuntimeError,
    "A player gave no legal move."
);

const ARGUMENTS: [(&str, &str); 8] = [
    ("--size", "size="),
    (" -k", " k="),
    ("--rule", "rule="),
    ("--to-move", "to_move="),
    ("--marks", "marks="),
    ("--require", "require="),
    ("--as", "side="),
    ("--move-time", "move_time="),
];

pub(crate) fn refusal(reason: impl Display) -> PyErr {
    PyValueError::new_err(reworded(reason))
}

pub(crate) fn of_player(error: dooz::player::PlayerError) -> PyErr {
    match error {
        dooz::player::PlayerError::Undecided(limit) => of_limit(limit),
        error => PlayerError::new_err(reworded(error)),
    }
}

pub(crate) fn of_limit(limit: Undecided) -> PyErr {
    match limit {
        Undecided::Stopped => PyKeyboardInterrupt::new_err(()),
        Undecided::Memory => {
            pyo3::exceptions::PyMemoryError::new_err(format!("{limit}; allow more with memory=MB"))
        }
        _ => PyTimeoutError::new_err(format!("{limit}; allow more with time_limit=SECONDS")),
    }
}

pub(crate) fn of_loader(error: LoadError) -> PyErr {
    match error {
        LoadError::Unreadable(name, StoreError::Io(cause)) => of_file(Path::new(&name), &cause),
        error => refusal(error),
    }
}

pub(crate) fn of_saving(SaveError { path, reason }: SaveError) -> PyErr {
    let (kind, advice) = match &reason {
        StoreError::Io(cause) => (cause.kind(), ""),
        StoreError::Occupied => (
            io::ErrorKind::AlreadyExists,
            ", or replace it with force=True",
        ),
        StoreError::NoFolder(_) => (io::ErrorKind::NotFound, ""),
        StoreError::Folder => (io::ErrorKind::IsADirectory, ""),
        StoreError::ReadOnly => (io::ErrorKind::PermissionDenied, ""),
        _ => (io::ErrorKind::Other, ""),
    };
    of_file(&path, &io::Error::new(kind, format!("{reason}{advice}")))
}

pub(crate) fn of_file(path: &Path, cause: &io::Error) -> PyErr {
    io::Error::new(cause.kind(), format!("{}: {cause}", path.display())).into()
}

/// A command between backticks stays as it is.
fn reworded(message: impl Display) -> String {
    let message = message.to_string();

    let parts = message.split('`').enumerate().map(|(place, part)| {
        let rename = |part: String, &(flag, argument): &(&str, &str)| {
            part.replace(flag, argument).replace("= ", "=")
        };
        let arguments = if place % 2 == 0 { &ARGUMENTS[..] } else { &[] };

        arguments.iter().fold(part.to_owned(), rename)
    });
    parts.collect::<Vec<_>>().join("`")
}
