//! What all players are made with, and which game a set of them means.

use std::time::Duration;

use super::{Found, LoadError, Models, PlayerName};
use crate::game::{BoardChoice, Variant};
use crate::limits::Limits;
use crate::player::exec::python::{self, Form};
use crate::player::exec::{Launch, Program, Protocol, Settings, StartError};
use crate::train::Model;

/// Makes players from their names. It opens the files and starts the programs that they name.
#[derive(Clone, Debug)]
pub struct Loader {
    pub(super) models: Models,
    pub(super) limits: Limits,
    pub(super) time_limit: Option<Duration>,
    pub(super) move_time: Option<Duration>,
    pub(super) grace: Duration,
    pub(super) lookahead: Option<u8>,
    shows_stderr: bool,
    pub(crate) form: Form,
}

impl Default for Loader {
    fn default() -> Self {
        Self::new(Limits::default())
    }
}

impl Loader {
    /// A loader whose searches give up at `limits`. An engine keeps to its own limit instead.
    pub fn new(limits: Limits) -> Self {
        Self {
            models: Models::default(),
            limits,
            time_limit: None,
            move_time: None,
            grace: Duration::from_millis(100),
            lookahead: None,
            shows_stderr: false,
            form: Form::default(),
        }
    }

    /// No search takes longer than this, not even an engine's.
    #[must_use]
    pub fn with_time_limit(mut self, time_limit: Option<Duration>) -> Self {
        self.time_limit = time_limit;
        self
    }

    /// How long a program or an engine may take for a move. Without it, that is 5 seconds for
    /// `exec:` and `py:`, and else one. A `py:` player then gets more in the opening.
    #[must_use]
    pub fn with_move_time(self, move_time: Option<Duration>) -> Self {
        Self { move_time, ..self }
    }

    /// How late a program's move may be in five in a row.
    #[must_use]
    pub fn with_grace(self, grace: Duration) -> Self {
        Self { grace, ..self }
    }

    /// A search of so many moves checks the choices of a small board's net.
    #[must_use]
    pub fn with_lookahead(self, lookahead: Option<u8>) -> Self {
        Self { lookahead, ..self }
    }

    /// Whether programs share this process's standard error.
    #[must_use]
    pub fn showing_stderr(mut self, shows_stderr: bool) -> Self {
        self.shows_stderr = shows_stderr;
        self
    }

    /// How the functions of `py:` players are called.
    #[must_use]
    pub(crate) fn with_form(self, form: Form) -> Self {
        Self { form, ..self }
    }

    /// The path `name` means this model, whatever file it may name.
    #[must_use]
    pub fn with_model(mut self, name: &str, model: Model) -> Self {
        self.models = self.models.with(name, model);
        self
    }

    /// It opens no file: every model is a given or a built-in one, even the player `net`.
    #[cfg(feature = "serve")]
    pub(crate) fn without_files(mut self) -> Self {
        self.models.ignores_files = true;
        self
    }

    /// The time after which any player's move is too late. Without a clock, none ever is.
    pub fn longest_move(&self) -> Duration {
        self.move_time
            .map_or(Duration::MAX, |time| time + self.grace)
    }

    /// The game that these players are to play. A small model among them decides it, and else
    /// `choice` does. What that leaves open comes from a model for five in a row, or is 15×15
    /// for an engine, or 3×3.
    ///
    /// # Errors
    /// If a model cannot be opened, or `choice` contradicts it or is no game.
    pub fn board_for(
        &self,
        names: &[PlayerName],
        choice: BoardChoice,
    ) -> Result<Variant, LoadError> {
        let mut fallback = None;

        for name in names {
            let Some(found) = self.model_of(name)? else {
                continue;
            };
            if found.model.gomoku_net().is_none() && !name.plays_only_five() {
                return found.board(choice);
            }
            fallback.get_or_insert(found.model.board());
        }

        let usual = if names.iter().any(PlayerName::plays_only_five) {
            Variant::GOMOKU
        } else {
            Variant::CLASSIC
        };
        Ok(choice.or(fallback.unwrap_or(usual))?)
    }

    /// What is settled of the board for this player, before a position gives its own size.
    ///
    /// # Errors
    /// As for [`board_for`](Self::board_for).
    pub fn choice_for(
        &self,
        name: &PlayerName,
        choice: BoardChoice,
    ) -> Result<BoardChoice, LoadError> {
        let is_for_five = self.is_for_five(name)?;
        if !is_for_five && name.model().is_none() {
            return Ok(choice);
        }

        let mut settled = BoardChoice::from(self.board_for(std::slice::from_ref(name), choice)?);
        if is_for_five {
            settled.size = choice.size;
        }
        Ok(settled)
    }

    /// Whether the player is made for five in a row, and so plays even small boards by
    /// [that module](crate::gomoku).
    ///
    /// # Errors
    /// If its model cannot be opened.
    pub fn is_for_five(&self, name: &PlayerName) -> Result<bool, LoadError> {
        let is_large = |found: Found| found.model.gomoku_net().is_some();
        Ok(name.plays_only_five() || self.model_of(name)?.is_some_and(is_large))
    }

    fn model_of(&self, name: &PlayerName) -> Result<Option<Found>, LoadError> {
        name.model().map(|path| self.models.open(path)).transpose()
    }

    /// The same, where a search with no [time limit](Self::with_time_limit) gets this long.
    pub(crate) fn with_usual_time(mut self, time: Duration) -> Self {
        self.limits = self.limits.with_time(time);
        self
    }

    pub(crate) fn search_limits(&self) -> Limits {
        let time = self.time_limit.unwrap_or(self.limits.time());
        self.limits.clone().with_time(time)
    }

    /// Starts the player, if it is a program. In five in a row it has some grace, and is started
    /// again after a fault.
    pub(super) fn program(
        &self,
        name: &PlayerName,
        plays_five: bool,
    ) -> Result<Option<Program>, StartError> {
        let (launch, protocol, usual_seconds) = match name {
            PlayerName::Exec(command) => (Launch::parse(command)?, Protocol::Strict, 5),
            PlayerName::Brain(command) => (
                Launch::parse(command)?,
                Protocol::Gomocup(Default::default()),
                1,
            ),
            PlayerName::Python(file, function) => {
                let mut form = self.form.clone();
                form.function = function.clone().or(form.function);
                (python::function(file, &form)?, Protocol::Strict, 5)
            }
            _ => return Ok(None),
        };

        let time = self.move_time.unwrap_or(Duration::from_secs(usual_seconds));
        let settings = Settings {
            name: name.to_string(),
            limits: self.limits.clone().with_time(time),
            grace: self.grace * u32::from(plays_five),
            shows_stderr: self.shows_stderr,
            is_patient: launch.is_host && self.move_time.is_none(),
            restarts: plays_five,
        };
        Program::launch(launch, protocol, settings).map(Some)
    }
}
