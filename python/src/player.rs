//! `dooz.Player`: one of dooz's own players, as a function.

use std::sync::{Mutex, PoisonError};

use dooz::arena::loader::{Loaded, Loader, PlayerName};
use dooz::game::Variant;
use dooz::limits::{Limits, Stop};
use pyo3::prelude::*;

use crate::errors::{self, refusal};
use crate::model::Model;
use crate::position::Position;
use crate::threads;

/// A player by its name, such as "minimax" or "engine:200ms". Calling it gives its cell.
///
/// With a `model`, the name is "net" for that model alone, or an engine's that it is to guide.
#[pyclass(frozen, module = "dooz")]
pub(crate) struct Player {
    name: String,
    model: Option<Py<Model>>,
    /// The agent, with its board and the switch that ends its move.
    loaded: Mutex<Option<(Variant, Loaded, Stop)>>,
    /// Whether a move may take long. The others take less time than starting a thread.
    is_slow: bool,
}

#[pymethods]
impl Player {
    #[new]
    #[pyo3(signature = (name="net", model=None))]
    pub(crate) fn new(name: &str, model: Option<Py<Model>>) -> PyResult<Self> {
        use PlayerName::{Model, Net, Random, Rules};

        let parsed = name.parse().map_err(refusal)?;
        let takes_model = match parsed {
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
            is_slow: !matches!(parsed, Net | Model(_) | Random | Rules),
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

            let (_, mut agent, stop) = match loaded.take() {
                Some(ready) if ready.0 == board => ready,
                _ => {
                    let stop = Stop::default();
                    let loader = Loader::new(Limits::default().with_stop(stop.clone()));
                    let (loader, name) = self.join(loader, "model")?;
                    (
                        board,
                        loader.load(&name, board).map_err(errors::of_loader)?,
                        stop,
                    )
                }
            };

            let mut pick = || agent.player.pick(position, seed);
            let cell = match self.is_slow {
                true => threads::heeding_signals(&stop, pick)?,
                false => pick(),
            };
            let cell = cell.map_err(errors::of_player)?;

            // After a failure or a stop, the next move gets a fresh agent.
            *loaded = Some((board, agent, stop));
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
    pub(crate) fn join(
        &self,
        mut loader: Loader,
        model_name: &str,
    ) -> PyResult<(Loader, PlayerName)> {
        let Some(model) = &self.model else {
            return Ok((loader, self.name.parse().map_err(refusal)?));
        };

        let name = match self.name.split_once(':').unwrap_or((&self.name, "")) {
            ("engine", limit) => format!("engine:{limit}:{model_name}"),
            _ => model_name.to_owned(),
        };
        loader.models.add(model_name, model.get().0.compact());
        Ok((loader, name.parse().map_err(refusal)?))
    }
}
