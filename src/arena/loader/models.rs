//! Finding the model that a name means, and why a name may give no player.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use crate::formats::store::{self, StoreError};
use crate::formats::{self, ReadError};
use crate::game::text::harmless;
use crate::game::{Board, BoardChoice, Cells, Position, Swap2Error, Variant, VariantError};
use crate::gomoku::{self, Proof};
use crate::limits::locked;
use crate::player::exec::StartError;
use crate::player::{Nature, Player, PlayerError, Seal};
use crate::train::{LearnerKind, Model};

/// A model, and where it came from.
#[derive(Clone, Debug)]
pub struct Found {
    /// What to call it in a report. It is safe to print.
    pub name: String,
    /// The model, which all who have opened it share.
    pub model: Arc<Model>,
    /// Its file, unless it is built in.
    pub path: Option<PathBuf>,
}

impl Found {
    fn new(name: String, model: Model, path: Option<PathBuf>) -> Self {
        let model = Arc::new(model);
        Self { name, model, path }
    }

    pub(crate) fn for_board(self, board: Variant) -> Result<Self, LoadError> {
        match self.model.plays(board) {
            true => Ok(self),
            false => Err(LoadError::OtherBoard(self.name, self.model.board(), board)),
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

impl Player for Found {
    fn choices(&self, position: &Position) -> Result<Cells, PlayerError> {
        self.model.choices(position)
    }

    fn promises(&self, seal: Seal) -> Option<Nature> {
        self.model.promises(seal)
    }
}

/// Finds saved and built-in models, and saved proofs.
///
/// It and its clones read each file once, so that every game of a match gets the same weights,
/// even while a run saves new ones.
#[derive(Clone, Debug, Default)]
pub struct Models {
    opened: Arc<Mutex<BTreeMap<PathBuf, Found>>>,
    proofs: Arc<Mutex<BTreeMap<PathBuf, Arc<Proof>>>>,
    /// Those that are in no file.
    given: Vec<Found>,
    /// Every model is then a given or a built-in one, even the player `net`.
    pub(crate) ignores_files: bool,
}

impl Models {
    /// From now on the path `name` means this model, whatever file it may name.
    pub fn add(&mut self, name: &str, model: Model) {
        self.given.push(Found::new(harmless(name), model, None));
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
    pub fn open(&self, path: &Path) -> Result<Found, LoadError> {
        let name = harmless(&path.to_string_lossy());
        let mut opened = locked(&self.opened);

        let given = self.given.iter().find(|it| it.name == name);
        if let Some(found) = given.or(opened.get(path)) {
            return Ok(found.clone());
        }

        let found = if !self.ignores_files && path.exists() {
            let model = store::load(path).map_err(|it| LoadError::Unreadable(name.clone(), it))?;
            Found::new(name, model, Some(path.to_owned()))
        } else {
            let model = store::built_in_named(&name).ok_or(LoadError::Unknown(name.clone()))?;
            Found::new(format!("{name} (built in)"), model, None)
        };
        opened.insert(path.to_owned(), found.clone());
        Ok(found)
    }

    pub(super) fn proof(&self, path: &Path) -> Result<Arc<Proof>, LoadError> {
        let (name, mut proofs) = (harmless(&path.to_string_lossy()), locked(&self.proofs));

        if self.ignores_files {
            return Err(LoadError::Unknown(name));
        } else if !proofs.contains_key(path) {
            let proof = formats::proof(path).map_err(|why| LoadError::NoProof(name, why))?;
            proofs.insert(path.to_owned(), proof.into());
        }
        Ok(proofs[path].clone())
    }

    /// The built-in models that each play one board only, and their boards.
    pub(crate) fn built_in_by_board() -> impl Iterator<Item = (&'static str, Board)> {
        store::built_in_names()
            .filter_map(|name| Some((name, store::built_in_named(name)?.board().small()?)))
    }
}

fn built_in_net(board: Variant) -> Result<Found, LoadError> {
    let model = store::built_in(board).ok_or(LoadError::NoNet(board))?;
    let name = format!("net (built in, {})", model.board());

    Ok(Found::new(name, model, None))
}

/// Why a player or a model cannot be had. A `String` in it is that one's name.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum LoadError {
    #[error(
        "cannot open {0}: there is no such file or player. The players are net, random, rules, \
         minimax, alphabeta:DEPTH, mcts:PLAYOUTS, engine:LIMIT, proof:FILE, exec:COMMAND, \
         brain:COMMAND, py:FILE, a model's path, and the built-in models {built_in}",
        built_in = store::built_in_names().collect::<Vec<_>>().join(", ")
    )]
    Unknown(String),
    #[error("cannot open {0}: {1}")]
    Unreadable(String, StoreError),
    #[error("cannot read {0}: {1}")]
    NoProof(String, ReadError),
    #[error("there is no model for {0}")]
    NoNet(Variant),
    #[error("{0} is a model for another board: it plays {1}, not {2}")]
    OtherBoard(String, Variant, Variant),
    /// The size, k or rule that was given is not that of the model's board.
    #[error("{0} is for another board, {1}")]
    Contradicted(String, Variant),
    #[error("{0} is a model for another board, {1}, and can play no other or guide an engine")]
    NotLarge(String, Variant),
    #[error(
        "minimax, alphabeta and mcts play boards up to 8x8: the search for {0} is `engine`, \
         as in engine:200ms or engine:5000n"
    )]
    SmallSearch(Variant),
    #[error("a lookahead needs a net, and {0} is a path memory or a Q-table")]
    LookaheadWithoutNet(String),
    #[error(
        "a lookahead is for the nets of boards up to 8x8: here, a net with a search is `engine`"
    )]
    LargeLookahead,
    #[error("only a saved path memory learns as it plays, and {0} is none")]
    NoMemory(String, Variant),
    #[error("only a path memory learns as it plays, and those are for boards up to 8x8")]
    LargeMemory(Variant),
    /// The player refused the board.
    #[error(transparent)]
    Refused(PlayerError),
    #[error(transparent)]
    Exec(#[from] StartError),
    #[error(transparent)]
    Board(#[from] VariantError),
    #[error(transparent)]
    Swap2(#[from] Swap2Error),
    #[error("opening {0} of the list: {1}")]
    Offer(usize, Swap2Error),
}
