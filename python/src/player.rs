//! `dooz.Player`: one of dooz's own players, as a function.

use std::sync::{Mutex, PoisonError};

use dooz::arena::loader::{Loaded, Loader, PlayerName};
use dooz::game::Variant;
use pyo3::prelude::*;

use crate::errors::{self, refusal};
use crate::model::Model;
use crate::position::Position;

/// A player by its name, such as "minimax" or "engine:200ms". Calling it gives its cell.
///
/// With a `model`, the name is "net" for that model alone, or an engine's that it is to guide.
#[pyclass(frozen, module = "dooz")]
pub(crate) struct Player {
    name: String,
    model: Option<Py<Model>>,
    loaded: Mutex<Option<(Variant, Loaded)>>,
}

#[pymethods]
impl Player {
    #[new]
    #[pyo3(signature = (name="net", model=None))]
    pub(crate) fn new(name: &str, model: Option<Py<Model>>) -> PyResult<Self> {
        let takes_model = match name.parse().map_err(refusal)? {
            PlayerName::Net => true,
            PlayerName::Engine(_) => name.matches(':').count() < 2,
            _ => false,
        };
        if model.is_some() && !takes_model {
            return Err(refusal(
                "a model goes with the name \"net\", or with one such as \"engine:200ms\"",
            ));
        }

        Ok(Self {
            name: name.to_owned(),
            model,
            loaded: Mutex::default(),
        })
    }

    /// The seed breaks ties.
    #[pyo3(signature = (position, seed=0))]
    fn __call__(&self, py: Python, position: &Position, seed: u64) -> PyResult<usize> {
        let (position, board) = (&position.0, position.0.board());
        if position.is_over() {
            return Err(refusal("the game is over"));
        }

        py.detach(|| {
            let mut loaded = self.loaded.lock().unwrap_or_else(PoisonError::into_inner);

            let mut player = match loaded.take() {
                Some((own, player)) if own == board => player,
                _ => {
                    let (loader, name) = self.join(Loader::default(), "model")?;
                    loader.load(&name, board).map_err(errors::of_loader)?
                }
            };

            let cell = player
                .player
                .pick(position, seed)
                .map_err(errors::of_player)?;
            *loaded = Some((board, player));
            Ok(cell.number())
        })
    }

    fn __getnewargs__(&self, py: Python) -> (&str, Option<Py<Model>>) {
        (
            &self.name,
            self.model.as_ref().map(|model| model.clone_ref(py)),
        )
    }

    fn __repr__(&self) -> String {
        format!("<Player {}>", self.name)
    }
}

impl Player {
    /// The player's name in a loader that has its model under `model_name`.
    pub(crate) fn join(&self, loader: Loader, model_name: &str) -> PyResult<(Loader, PlayerName)> {
        let Some(model) = &self.model else {
            return Ok((loader, self.name.parse().map_err(refusal)?));
        };

        let name = match self.name.split_once(':').unwrap_or((&self.name, "")) {
            ("engine", limit) => format!("engine:{limit}:{model_name}"),
            _ => model_name.to_owned(),
        };
        let loader = loader.with_model(model_name, model.get().0.compact());
        Ok((loader, name.parse().map_err(refusal)?))
    }
}
