//! Finding the model that a name means.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::LoadError;
use crate::formats::store::{self, StoreError};
use crate::game::text::harmless;
use crate::game::{BoardChoice, Variant};
use crate::gomoku;
use crate::train::{LearnerKind, Model};

/// A model, and where it came from.
#[derive(Clone, Debug)]
pub struct Found {
    /// What to call it in a report. It is safe to print.
    pub name: String,
    /// The model.
    pub model: Model,
    /// Its file, unless it is built in.
    pub path: Option<PathBuf>,
}

impl Found {
    fn new(name: String, model: Model, path: Option<PathBuf>) -> Self {
        Self { name, model, path }
    }

    /// Checks that the model plays `board`.
    pub(crate) fn for_board(self, board: Variant) -> Result<Self, LoadError> {
        if self.model.plays(board) {
            Ok(self)
        } else {
            Err(LoadError::OtherBoard(self.name, self.model.board(), board))
        }
    }

    /// The game that the model is to play. One for five in a row plays any size and rule.
    pub(crate) fn board(&self, choice: BoardChoice) -> Result<Variant, LoadError> {
        let own = self.model.board();

        match (self.model.gomoku_net(), choice.or(own)) {
            (Some(_), chosen) => Ok(chosen?),
            (None, Ok(chosen)) if chosen == own => Ok(own),
            (None, _) => Err(LoadError::Contradicted(self.name.clone(), own)),
        }
    }
}

/// Finds saved and built-in models.
///
/// It and its clones read each file once, so that every game of a match gets the same weights,
/// even while a run saves new ones.
#[derive(Clone, Debug, Default)]
pub struct Models {
    read: Arc<Mutex<Vec<(PathBuf, Model)>>>,
    /// Those that are in no file, by their names.
    given: Vec<(String, Arc<Model>)>,
    /// Every model is then a given or a built-in one, even the player `net`.
    pub(crate) ignores_files: bool,
}

impl Models {
    /// From now on the path `name` means this model, whatever file it may name.
    pub fn add(&mut self, name: &str, model: Model) {
        self.given.push((harmless(name), Arc::new(model)));
    }

    /// The player `net`: the model trained here for `board`, else the built-in one.
    pub(crate) fn net(&self, board: Variant) -> Result<Found, LoadError> {
        let path = store::default_path(board, LearnerKind::Perceptron);
        if self.ignores_files || !path.exists() {
            return built_in_net(board);
        }

        let found = self.open(&path)?.for_board(board)?;
        let name = format!("net (trained here: {})", found.name);
        Ok(Found { name, ..found })
    }

    /// The net that guides an engine on `board`, and its name: the one at `path`, else the usual one.
    pub(crate) fn engine_net(
        &self,
        path: Option<&Path>,
        board: Variant,
    ) -> Result<(String, gomoku::Net), LoadError> {
        let Found { name, model, .. } = match (path, board.small()) {
            (Some(path), _) => self.open(path)?,
            (None, None) => self.net(board)?,
            // Up to 8×8, `net` is of a kind that guides no engine.
            (None, Some(_)) => built_in_net(Variant::GOMOKU)?,
        };

        match model.gomoku_net() {
            Some(net) => Ok((name, net.clone())),
            None => Err(LoadError::NotLarge(name, model.board())),
        }
    }

    /// The model in a file, or else the built-in one of that name.
    ///
    /// # Errors
    /// If there is neither, or the file holds no whole model.
    pub fn open(&self, path: &Path) -> Result<Found, LoadError> {
        let name = harmless(&path.to_string_lossy());

        if let Some((_, model)) = self.given.iter().find(|(given, _)| *given == name) {
            return Ok(Found::new(name, Model::clone(model), None));
        }
        if !self.ignores_files && path.exists() {
            return match self.read_once(path) {
                Ok(model) => Ok(Found::new(name, model, Some(path.to_owned()))),
                Err(fault) => Err(LoadError::Unreadable(name, fault)),
            };
        }

        match store::built_in_named(&name) {
            Some(model) => Ok(Found::new(format!("{name} (built in)"), model, None)),
            None => Err(LoadError::Unknown(name)),
        }
    }

    fn read_once(&self, path: &Path) -> Result<Model, StoreError> {
        let mut read = self.read.lock().unwrap_or_else(PoisonError::into_inner);

        if let Some((_, model)) = read.iter().find(|(known, _)| known == path) {
            return Ok(model.clone());
        }

        let model = store::load(path)?;
        read.push((path.to_owned(), model.clone()));
        Ok(model)
    }
}

fn built_in_net(board: Variant) -> Result<Found, LoadError> {
    let model = store::built_in(board).ok_or(LoadError::NoNet(board))?;
    let name = format!("net (built in, {})", model.board());

    Ok(Found::new(name, model, None))
}
