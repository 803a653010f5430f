//! The program's side of a game: its moves, its scores and, for a path memory, its learning.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use dooz::game::{Board, Cell, Position};
use dooz::net::{CellScore, Init, Net};
use dooz::store;
use dooz::train::{LearnerKind, Model};

use super::game::Game;
use crate::cli::files::OutputFile;
use crate::cli::models::{self, Found};
use crate::cli::output;
use crate::cli::players::{Loaded, PlayerArgs, PlayerSpec};

pub(super) struct Opponent<'a> {
    pub(super) board: Board,
    pub(super) seed: u64,
    pub(super) scorer: Scorer,
    /// The file of a path memory that learns from these games.
    memory_file: Option<PathBuf>,
    loaded: Loaded,
    flags: &'a PlayerArgs,
    moves_made: u64,
}

/// Whose scores `why` shows.
pub(super) enum Scorer {
    /// The opponent's own.
    Own(Model),
    /// The built-in net's, for an opponent that has none.
    BuiltIn(Model),
    /// The rule weights, as the untrained net holds them.
    Rules(Net),
}

impl Scorer {
    fn stand_in(spec: &PlayerSpec, board: Board) -> Result<Self> {
        Ok(match store::built_in(board) {
            Some(model) if *spec != PlayerSpec::Rules => Self::BuiltIn(model),
            _ => Self::Rules(Net::new(board, 0, 1, Init::Rules, 0)?),
        })
    }

    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::Own(_) if self.is_path_memory() => "the path memory",
            Self::Own(_) => "the net",
            Self::BuiltIn(_) => "the built-in net",
            Self::Rules(_) => "the rule player",
        }
    }

    pub(super) fn is_path_memory(&self) -> bool {
        matches!(self, Self::Own(model) if model.net().is_none())
    }

    /// The scores of the legal moves, the highest first.
    pub(super) fn ranking(&self, position: &Position) -> Result<Vec<CellScore>> {
        let mut scores = match self {
            Self::Own(model) | Self::BuiltIn(model) => model.scores(position)?,
            Self::Rules(net) => net.scores(position)?,
        };

        scores.sort_by(|first, second| second.total.total_cmp(&first.total));
        Ok(scores)
    }
}

impl<'a> Opponent<'a> {
    pub(super) fn load(
        spec: &PlayerSpec,
        flags: &'a PlayerArgs,
        learns: bool,
        seed: u64,
    ) -> Result<Self> {
        let found = match spec {
            PlayerSpec::Net => Some(models::net(flags.board.board()?)?),
            PlayerSpec::File(path) => Some(models::open(path)?),
            _ => None,
        };

        let board = match &found {
            Some(found) => {
                flags.board.agree_with(found.model.board(), &found.name)?;
                found.model.board()
            }
            None => flags.board.board()?,
        };
        let memory_file = learns.then(|| memory_file(found.as_ref(), board));
        let memory_file = memory_file.transpose()?;

        let (scorer, loaded) = match found {
            Some(found) => (Scorer::Own(found.model.clone()), flags.use_model(found)?),
            None => (Scorer::stand_in(spec, board)?, flags.load(spec, board)?),
        };

        Ok(Self {
            board,
            seed,
            scorer,
            memory_file,
            loaded,
            flags,
            moves_made: 0,
        })
    }

    pub(super) fn name(&self) -> &str {
        &self.loaded.name
    }

    pub(super) fn learns(&self) -> bool {
        self.memory_file.is_some()
    }

    pub(super) fn has_estimated_labels(&self) -> bool {
        matches!(&self.scorer, Scorer::Own(model) if model.recipe().has_estimated_labels())
    }

    pub(super) fn reply(&mut self, position: &Position) -> Result<Cell> {
        let _spinner = output::progress_bar(None).with_message("thinking");

        // Each move draws its own lot, so that a rematch may go another way.
        self.moves_made += 1;
        let lot = self.seed.rotate_left(32) ^ self.moves_made;

        let cell = self.loaded.player.pick(position, lot);
        cell.with_context(|| format!("your opponent made no move in {position}"))
    }

    /// Stores a finished game, if it learns. Returns how many steps the saved memory holds.
    pub(super) fn learn(&mut self, game: &Game) -> Result<Option<usize>> {
        let Some(path) = &self.memory_file else {
            return Ok(None);
        };
        let found = store_game(path, game).context("this game was not learned")?;
        let steps = found.model.parameters();

        self.scorer = Scorer::Own(found.model.clone());
        self.loaded = self.flags.use_model(found)?;
        Ok(Some(steps))
    }
}

/// The file that `--learn` saves to, once it is known to be a path memory that can be written.
fn memory_file(found: Option<&Found>, board: Board) -> Result<PathBuf> {
    let obstacle = match found {
        Some(Found { name, model, .. }) if model.net().is_some() => {
            format!("{name} is a perceptron, which learns from a teacher's labels")
        }
        Some(Found {
            path: Some(path), ..
        }) => {
            OutputFile::check(path, false, store::is_model_file)?;
            return Ok(path.clone());
        }
        Some(Found { name, .. }) => format!("{name} has no file to save to"),
        None => "this player has no memory".into(),
    };

    bail!(
        "--learn needs a saved path memory, and {obstacle}.\n  \
         Make one with `dooz train --learner paths{}`, then run `dooz play {} --learn`.",
        models::board_flags(board),
        models::default_path(board, LearnerKind::Paths).display()
    )
}

/// The file is read afresh, to keep what another game or a training run has saved meanwhile.
fn store_game(path: &Path, game: &Game) -> Result<Found> {
    let mut found = models::open(path)?;
    let (name, board) = (&found.name, game.board);

    ensure!(
        found
            .model
            .learn_game(&Position::start(board), &game.cells()),
        "{name} no longer holds a path memory for {board}"
    );
    store::save(&found.model, path).with_context(|| format!("cannot write {name}"))?;
    Ok(found)
}
