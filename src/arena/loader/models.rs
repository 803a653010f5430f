//! Finding the model that a name means.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::LoadError;
use crate::formats::store::{self, AnyModel, StoreError};
use crate::game::text::harmless;
use crate::game::{Board, BoardChoice, Variant};
use crate::gomoku;
use crate::train::{LearnerKind, Model};

/// Where training saves when it is given no path, and where `net` looks first.
pub const DEFAULT_FOLDER: &str = "dooz-out";

/// The model's path in the [`DEFAULT_FOLDER`]: `dooz-out/3x3-k3.dooz`.
pub fn default_path(board: impl Into<Variant>, learner: LearnerKind) -> PathBuf {
    let board = board.into().to_string().replace(' ', "-");
    let suffix = match learner {
        LearnerKind::Perceptron => "",
        LearnerKind::Paths => "-paths",
        LearnerKind::Classic => "-classic",
        LearnerKind::Q => "-q",
    };

    Path::new(DEFAULT_FOLDER).join(format!("{board}{suffix}.dooz"))
}

/// A model, and where it came from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Found<M = Model> {
    /// What to call it in a report. It is safe to print.
    pub name: String,
    /// The model.
    pub model: M,
    /// Its file, unless it is built in.
    pub path: Option<PathBuf>,
}

impl<M> Found<M> {
    fn new(name: String, model: M, path: Option<PathBuf>) -> Self {
        Self { name, model, path }
    }

    fn trained_here(self) -> Self {
        let name = format!("net (trained here: {})", self.name);
        Self { name, ..self }
    }
}

impl Found {
    /// Checks that the model plays `board`.
    pub(super) fn for_board(self, board: Board) -> Result<Self, LoadError> {
        match self.model.board() {
            own if own == board => Ok(self),
            own => Err(LoadError::OtherBoard(self.name, own, board)),
        }
    }
}

impl Found<AnyModel> {
    /// The game that the model is to play. One for five in a row plays any size and rule.
    ///
    /// # Errors
    /// If `choice` contradicts a small model's own board, or is no game.
    pub fn board(&self, choice: BoardChoice) -> Result<Variant, LoadError> {
        let own = self.model.variant();

        match (self.model.small(), choice.or(own)) {
            (None, chosen) => Ok(chosen?),
            (Some(_), Ok(chosen)) if chosen == own => Ok(own),
            (Some(model), _) => Err(LoadError::Contradicted(self.name.clone(), model.board())),
        }
    }

    /// The model as one for a small board.
    ///
    /// # Errors
    /// If it is of the other kind.
    pub fn small(self) -> Result<Found, LoadError> {
        match self.model {
            AnyModel::Small(model) => Ok(Found::new(self.name, *model, self.path)),
            AnyModel::Large(_) => Err(LoadError::NotSmall(self.name)),
        }
    }

    /// The model as one for five in a row.
    ///
    /// # Errors
    /// If it is of the other kind.
    pub fn large(self) -> Result<Found<gomoku::Model>, LoadError> {
        match self.model {
            AnyModel::Large(model) => Ok(Found::new(self.name, *model, self.path)),
            AnyModel::Small(model) => Err(LoadError::NotLarge(self.name, model.board())),
        }
    }
}

/// Finds saved and built-in models.
///
/// It and its clones read each file once, so that every game of a match gets the same weights,
/// even while a run saves new ones.
#[derive(Clone, Debug, Default)]
pub struct Models {
    read: Arc<Mutex<Vec<(PathBuf, AnyModel)>>>,
    /// Those that are in no file, by their names.
    given: Vec<(String, Arc<AnyModel>)>,
}

impl Models {
    pub(super) fn with(mut self, name: &str, model: AnyModel) -> Self {
        self.given.push((harmless(name), Arc::new(model)));
        self
    }

    /// The player `net`: the model trained here for `board`, else the built-in one.
    ///
    /// # Errors
    /// If there is neither, or the one trained here is damaged or for another board.
    pub fn net(&self, board: Board) -> Result<Found, LoadError> {
        let path = default_path(board, LearnerKind::Perceptron);
        if path.exists() {
            return Ok(self.open(&path)?.small()?.for_board(board)?.trained_here());
        }

        let model = store::built_in(board).ok_or(LoadError::NoNet(board))?;
        Ok(Found::new(format!("net (built in, {board})"), model, None))
    }

    /// The net for five in a row: the one trained here for `board`, else the built-in one.
    ///
    /// # Errors
    /// If the one trained here is damaged or of the other kind.
    pub fn large_net(&self, board: Variant) -> Result<Found<gomoku::Model>, LoadError> {
        let path = default_path(board, LearnerKind::Perceptron);

        // Up to 8×8, that path is for the small boards' kind of net.
        if path.exists() && Variant::from(board).small().is_none() {
            return Ok(self.open(&path)?.large()?.trained_here());
        }

        let model = store::gomoku::built_in();
        let name = format!("net (built in, {})", model.board());
        Ok(Found::new(name, model, None))
    }

    /// The model in a file, or else the built-in one of that name.
    ///
    /// # Errors
    /// If there is neither, or the file holds no whole model.
    pub fn open(&self, path: &Path) -> Result<Found<AnyModel>, LoadError> {
        let name = harmless(&path.to_string_lossy());

        if let Some((_, model)) = self.given.iter().find(|(given, _)| *given == name) {
            return Ok(Found::new(name, AnyModel::clone(model), None));
        }
        if path.exists() {
            return match self.read_once(path) {
                Ok(model) => Ok(Found::new(name, model, Some(path.to_owned()))),
                Err(fault) => Err(LoadError::Unreadable(name, fault)),
            };
        }

        let small = store::built_in_named(&name).map(AnyModel::from);
        let large = || (name == store::gomoku::BUILT_IN_NAME).then(store::gomoku::built_in);

        match small.or_else(|| large().map(AnyModel::from)) {
            Some(model) => Ok(Found::new(format!("{name} (built in)"), model, None)),
            None => Err(LoadError::Unknown(name)),
        }
    }

    fn read_once(&self, path: &Path) -> Result<AnyModel, StoreError> {
        let mut read = self.read.lock().unwrap_or_else(PoisonError::into_inner);

        if let Some((_, model)) = read.iter().find(|(known, _)| known == path) {
            return Ok(model.clone());
        }

        let model = store::load_any(path)?;
        read.push((path.to_owned(), model.clone()));
        Ok(model)
    }
}
