//! One long call. It runs without the GIL, and another thread can stop it.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use dooz::analysis::{Analyst, Audit};
use dooz::arena::loader::{Function, Loader, PlayerName};
use dooz::arena::{Contest, MatchSettings, Sprt};
use dooz::formats::store::{Run, Training};
use dooz::formats::{self, ReadError};
use dooz::game::{BoardChoice, State};
use dooz::limits::{Limits, Stop, Undecided};
use dooz::player::PlayerError;
use dooz::train::{Recipe, Status, TrainError};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::errors::{self, refusal};
use crate::model::Model;
use crate::player::Player;
use crate::position::{self, Position, cell_count};
use crate::{review, solving, threads};

const MAX_SECONDS: f64 = 1e7;

/// Up to this many cells, a function is called so often that the GIL is kept in between.
const MAX_CELLS_WITH_THE_GIL: usize = 9;

#[pyclass(frozen, module = "dooz._native")]
pub(crate) struct Job {
    board: BoardChoice,
    time_limit: Option<Duration>,
    move_time: Option<Duration>,
    megabytes: Option<usize>,
    stop: Stop,
    /// What a function has raised. It ends the job, and comes back as itself.
    raised: Arc<OnceLock<PyErr>>,
}

#[pymethods]
impl Job {
    #[new]
    #[pyo3(signature = (size=None, k=None, rule=None, time_limit=None, move_time=None, memory=None))]
    fn new(
        size: Option<&Bound<PyAny>>,
        k: Option<usize>,
        rule: Option<&str>,
        time_limit: Option<f64>,
        move_time: Option<f64>,
        memory: Option<usize>,
    ) -> PyResult<Self> {
        Ok(Self {
            board: position::board_choice(size, k, rule)?,
            time_limit: seconds("time_limit", time_limit)?,
            move_time: seconds("move_time", move_time)?,
            megabytes: memory
                .map(|it| within("memory", it, 1, 1 << 20))
                .transpose()?,
            stop: Stop::default(),
            raised: Arc::default(),
        })
    }

    fn stop(&self) {
        self.stop.request();
    }

    /// The report as JSON, and the exception that has cut it short, if one has.
    fn verify(
        &self,
        player: &Bound<PyAny>,
        require: &str,
        side: Option<&str>,
    ) -> PyResult<(String, Option<PyErr>)> {
        let (loader, name) = self.enter(self.loader(), player, "model")?;
        let names = std::slice::from_ref(&name);
        let board = loader
            .board_for(names, self.board)
            .map_err(errors::of_loader)?;

        let mut audit = Audit::new(require.parse().map_err(refusal)?, position::side(side)?);
        let run = || {
            audit
                .run(&loader, &name, self.board, |_| {})
                .map_err(errors::of_analysis)
        };

        let is_function = matches!(name, PlayerName::Function(_));
        let ending = if is_function && cell_count(board) <= MAX_CELLS_WITH_THE_GIL {
            threads::here(run)
        } else {
            work(player.py(), names, run)
        };
        Ok((
            serde_json::json!(audit).to_string(),
            self.conclude(player.py(), ending).err(),
        ))
    }

    #[allow(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn play(
        &self,
        py: Python,
        players: [Bound<PyAny>; 2],
        games: usize,
        seed: u64,
        opening: Option<usize>,
        openings: Option<String>,
        swap2: bool,
        gain: Option<usize>,
        sample: bool,
    ) -> PyResult<String> {
        let (loader, a) = self.enter(self.loader(), &players[0], "model a")?;
        let (loader, b) = self.enter(loader, &players[1], "model b")?;
        let names = [a, b];
        let board = loader
            .board_for(&names, self.board)
            .map_err(errors::of_loader)?;

        let play = || {
            let most_moves = MatchSettings::MAX_OPENING;
            let opening = opening.map(|it| within("opening", it, 0, most_moves));
            let gain = gain.map(|it| within("gain", it, 1, 400)).transpose()?;
            let openings = openings.map(|text| formats::openings(text.as_bytes(), board));
            let openings = (openings.transpose())
                .map_err(|error| refusal(format!("cannot use the openings: {error}")))?;

            let settings = MatchSettings {
                games: within("games", games, 1, MatchSettings::MAX_GAMES as usize)? as u32,
                seed,
                opening: opening.transpose()?,
                openings: openings.unwrap_or_default().0,
                swap2,
                sprt: gain.map(|it| Sprt { gain: it as f64 }),
                wants_games: sample,
            };
            let mut contest =
                Contest::new(&loader, &names, board, settings).map_err(errors::of_loader)?;
            let score = contest.play([0, 1], |_| {}).map_err(errors::of_player)?;
            Ok(score.to_json().to_string())
        };
        self.conclude(py, work(py, &names, play))
    }

    fn analyze(
        &self,
        py: Python,
        position: &Position,
        player: Option<&Bound<PyAny>>,
        top: Option<usize>,
    ) -> PyResult<String> {
        let top = top.map_or(Ok(0), |it| within("top", it, 1, Analyst::MAX_TOP))?;
        let (loader, name) = self.enter_any(player)?;
        self.conclude(
            py,
            py.detach(|| threads::here(|| solving::analyze(&position.0, loader, name, top))),
        )
    }

    fn solve(
        &self,
        py: Python,
        position: &Position,
        player: Option<&Bound<PyAny>>,
        by: Option<&str>,
    ) -> PyResult<String> {
        let ((loader, name), limits) = (self.enter_any(player)?, self.limits(Limits::default()));
        self.conclude(
            py,
            work(py, name.as_slice(), || {
                solving::solve(&position.0, &limits, &loader, name.as_ref(), by)
            }),
        )
    }

    fn review(
        &self,
        py: Python,
        source: review::Source,
        game: Option<usize>,
        nodes: Option<usize>,
        model: Option<&Model>,
    ) -> PyResult<Vec<(String, String)>> {
        let limits = self.limits(Limits::default());
        let reviewer = review::reviewer(limits, nodes, self.move_time, model)?;

        let reviews = || review::review(&source, game, self.board, &reviewer);
        self.conclude(py, work(py, &[], reviews))
    }

    fn solved<'py>(
        &self,
        py: Python<'py>,
        classes: bool,
        ongoing: bool,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let limits = self.limits(Limits::default());
        let table =
            py.detach(|| solving::Table::of(self.board, classes, ongoing, &limits, &self.stop));

        self.conclude(py, table)?.into_arrays(py)
    }

    /// The model, and a warning if it has fallen short. After a Ctrl-C, the exception holds the model.
    fn train(
        &self,
        py: Python,
        file: Option<PathBuf>,
        keys: &str,
        resume: Option<&Model>,
    ) -> PyResult<(Model, Option<String>)> {
        let file = file
            .map(|path| read_recipe(&path))
            .transpose()?
            .unwrap_or_default();

        let recipe = match resume {
            Some(model) => model.0.recipe_to_resume(&[&file, keys]),
            None => Recipe::from_toml_layers([&file, keys]),
        };
        let recipe = recipe.map_err(refusal)?;

        let usual = Training::new(recipe);
        let time = self.time_limit.or(usual.time);
        let training = Training {
            resumed: resume.map(|model| model.0.clone()),
            time,
            limits: self.limits(usual.limits.with_time(time.unwrap_or(Duration::MAX))),
            ..usual
        };

        let mut runs = work(py, &[], || training.run(&mut |_| {}).map_err(refusal))?;
        let Run { model, ending, .. } = runs.remove(0);
        let model = Model(model);

        if let Err(interruption) = self.conclude(py, Ok(())) {
            interruption.value(py).setattr("model", model)?;
            return Err(interruption);
        }

        let warning = match ending {
            Ok(Status::OutOfTime) => Some("the time ran out before the goal was met".into()),
            Ok(Status::GaveUp) => Some("max_games were played, and the goal is not met".into()),
            Ok(_) => None,
            Err(TrainError::Undecided(limit)) => Some(format!("training ended early: {limit}")),
            Err(error) => return Err(refusal(error)),
        };
        Ok((model, warning))
    }
}

impl Job {
    fn limits(&self, usual: Limits) -> Limits {
        let time = self.time_limit.unwrap_or(usual.time());
        let megabytes = self.megabytes.unwrap_or(usual.megabytes());

        usual
            .with_time(time)
            .with_megabytes(megabytes)
            .with_stop(self.stop.clone())
    }

    fn loader(&self) -> Loader {
        let mut loader = Loader::new(self.limits(Limits::default()));
        (loader.time_limit, loader.move_time) = (self.time_limit, self.move_time);
        loader
    }

    fn enter_any(&self, player: Option<&Bound<PyAny>>) -> PyResult<(Loader, Option<PlayerName>)> {
        let Some(player) = player else {
            return Ok((self.loader(), None));
        };
        self.enter(self.loader(), player, "model")
            .map(|(loader, name)| (loader, Some(name)))
    }

    /// The name by which the loader knows a model, a name, a path or a function.
    fn enter(
        &self,
        loader: Loader,
        player: &Bound<PyAny>,
        model_name: &str,
    ) -> PyResult<(Loader, PlayerName)> {
        if let Ok(player) = player.cast::<Player>() {
            player.get().join(loader, model_name)
        } else if let Ok(model) = player.cast::<Model>() {
            Player::new("net", Some(model.clone().unbind()))?.join(loader, model_name)
        } else if player.is_instance_of::<PyString>() {
            Ok((loader, player.extract::<&str>()?.parse().map_err(refusal)?))
        } else if player.is_callable() {
            Ok((loader, PlayerName::Function(self.function(player)?)))
        } else if let Ok(path) = player.extract() {
            Ok((loader, PlayerName::Model(path)))
        } else {
            let expected = "a player is a function from a Position to a cell, a Model, or a name such as \"minimax\"";
            Err(PyTypeError::new_err(format!(
                "{expected}, not {}",
                player.get_type().name()?
            )))
        }
    }

    fn function(&self, function: &Bound<PyAny>) -> PyResult<Function> {
        let name = match function.getattr_opt("__name__")? {
            Some(name) => name.to_string(),
            None => function.get_type().name()?.to_string(),
        };
        let (function, raised, stop) = (
            function.clone().unbind(),
            self.raised.clone(),
            self.stop.clone(),
        );

        Ok(Function::new(name, move |position: &State| {
            let cell = Python::attach(|py| {
                let answer = function.bind(py).call1((Position(position.clone()),))?;
                position::free_cell(position, &answer)
            });

            let cell = cell.map_err(|exception| {
                let _ = raised.set(exception);
                stop.request();
                PlayerError::Failed("the function has raised an exception".into())
            })?;

            // A forbidden move costs only its game.
            position::foul(position, cell)
                .map_or(Ok(cell), |it| Err(PlayerError::Failed(it.into())))
        }))
    }

    /// A function's exception, or a signal's, comes before the library's own answer.
    fn conclude<T>(&self, py: Python, ending: PyResult<T>) -> PyResult<T> {
        if let Some(exception) = self.raised.get() {
            return Err(exception.clone_ref(py));
        }
        py.check_signals()?;

        if self.stop.is_requested() {
            return Err(errors::of_limit(Undecided::Stopped));
        }
        ending
    }
}

/// Works without the GIL. A function among the players keeps the work on the caller's thread.
fn work<T: Send>(
    py: Python,
    players: &[PlayerName],
    work: impl FnOnce() -> PyResult<T> + Send,
) -> PyResult<T> {
    if players
        .iter()
        .any(|it| matches!(it, PlayerName::Function(_)))
    {
        py.detach(|| threads::here(work))
    } else {
        py.detach(|| threads::on_all_cores(work))
    }
}

fn read_recipe(path: &std::path::Path) -> PyResult<String> {
    formats::recipe(path).map_err(|error| match error {
        ReadError::Io(cause) => errors::of_file(path, &cause),
        error => refusal(error),
    })
}

fn seconds(name: &str, seconds: Option<f64>) -> PyResult<Option<Duration>> {
    match seconds {
        Some(seconds) if !(seconds > 0.0 && seconds <= MAX_SECONDS) => Err(refusal(format!(
            "{name} is a number of seconds above 0 and up to {MAX_SECONDS}"
        ))),
        _ => Ok(seconds.map(Duration::from_secs_f64)),
    }
}

fn within(name: &str, number: usize, least: usize, most: usize) -> PyResult<usize> {
    if !(least..=most).contains(&number) {
        return Err(refusal(format!("{name} goes from {least} to {most}")));
    }
    Ok(number)
}
