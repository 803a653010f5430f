//! The library's errors as Python's, each with the argument that helps.

use std::fmt::Display;
use std::io;
use std::path::Path;

use dooz::analysis::AnalysisError;
use dooz::arena::loader::LoadError;
use dooz::formats::ReadError;
use dooz::formats::store::{SaveError, StoreError};
use dooz::limits::Undecided;
use dooz::player::{
    self,
    exec::{Fault, FaultKind},
};
use pyo3::exceptions::{
    PyKeyboardInterrupt, PyMemoryError, PyRuntimeError, PyTimeoutError, PyValueError,
};
use pyo3::prelude::*;

pyo3::create_exception!(
    dooz,
    PlayerError,
    PyRuntimeError,
    "A player gave no legal move."
);

pub(crate) fn refusal(reason: impl Display) -> PyErr {
    PyValueError::new_err(reason.to_string())
}

pub(crate) fn of_player(error: player::PlayerError) -> PyErr {
    if let player::PlayerError::Undecided(limit) = error {
        return of_limit(limit);
    }

    let advice = match Fault::of(&error).map(|fault| &fault.kind) {
        Some(FaultKind::TimedOut | FaultKind::NotFlushed) => {
            "\n  If it is only slow, allow more with move_time=SECONDS."
        }
        _ => "",
    };
    PlayerError::new_err(format!("{error}{advice}"))
}

pub(crate) fn of_limit(limit: Undecided) -> PyErr {
    match limit {
        Undecided::Stopped => PyKeyboardInterrupt::new_err(()),
        Undecided::Memory => PyMemoryError::new_err(format!("{limit}; allow more with memory=MB")),
        _ => PyTimeoutError::new_err(format!("{limit}; allow more with time_limit=SECONDS")),
    }
}

pub(crate) fn of_loader(error: LoadError) -> PyErr {
    let advice = match &error {
        LoadError::Unreadable(name, StoreError::Io(cause)) => return of_file(name.as_ref(), cause),
        LoadError::NoNet(_) => ": make one with dooz.train, or name another player",
        LoadError::Contradicted(..) => ": leave out size=, k= and rule=, or make them match",
        LoadError::NotLarge(..) => "; dooz.train(size=15) makes one that can",
        _ => "",
    };
    refusal(format!("{error}{advice}"))
}

pub(crate) fn of_analysis(error: AnalysisError) -> PyErr {
    let advice = match error {
        AnalysisError::Loader(error) => return of_loader(error),
        AnalysisError::Player(error) => return of_player(error),
        AnalysisError::Stopped(limit) => return of_limit(limit),
        AnalysisError::Ungradable(..) => {
            ": leave out require=, or measure the player with dooz.match"
        }
        AnalysisError::SecondPlayer(_) => ": leave out side=",
        _ => "",
    };
    refusal(format!("{error}{advice}"))
}

pub(crate) fn of_reading(error: ReadError) -> PyErr {
    let cause = match &error {
        ReadError::Game(_, cause) => cause,
        other => other,
    };
    let advice = match cause {
        ReadError::OtherRule(_) => "; rule= reads its moves as five in a row",
        ReadError::Mark(_) => ", or set marks=\"X,O,EMPTY\"",
        ReadError::CellCount(_) | ReadError::OpenSize(_) => " with size=",
        ReadError::WrongSize(..) => ": change size=, or leave it out",
        ReadError::OtherCoding(_, marks) => &format!(": give marks={marks:?}"),
        ReadError::OtherK(_, k) => &format!(": give k={k}"),
        ReadError::Uneven(_) => ": give to_move=",
        ReadError::Moves(..) => "; size=, k= and rule= set the board",
        _ => "",
    };
    refusal(format!("{error}{advice}"))
}

pub(crate) fn of_saving(SaveError { path, reason }: SaveError) -> PyErr {
    let (kind, advice) = match &reason {
        StoreError::Oversized(_) => return refusal(reason),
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
