//! The program's side of a game: its moves, its scores and, for a path memory, its learning.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::game::Game;
use crate::analysis::{self, Scores};
use crate::arena::loader::{Loaded, Loader, Models, PlayerName};
use crate::cli::args::PlayerArgs;
use crate::cli::files::OutputFile;
use crate::cli::output;
use crate::formats::store::{self, Lock};
use crate::game::{BoardChoice, Cell, State, Variant};
use crate::player::Agent;

pub(super) struct Opponent {
    pub(super) name: PlayerName,
    pub(super) agent: Loaded,
    pub(super) board: Variant,
    pub(super) seed: u64,
    pub(super) source_of_estimates: Option<String>,
    /// The file of a path memory that learns from these games.
    pub(super) memory_file: Option<(PathBuf, Lock)>,
    loader: Loader,
    moves_made: u64,
}

impl Opponent {
    pub(super) fn load(
        name: PlayerName,
        flags: &PlayerArgs,
        choice: BoardChoice,
        learns: bool,
        seed: u64,
    ) -> Result<Self> {
        let names = std::slice::from_ref(&name);
        let loader = flags.loader(names);
        let board = loader.board_for(names, choice)?;

        let found = loader.model_for(&name, board)?;
        let memory_file = learns.then(|| reserve(loader.memory_file(&name, board)?));

        Ok(Self {
            memory_file: memory_file.transpose()?,
            source_of_estimates: found.and_then(|it| it.model.recipe().source_of_estimates()),
            agent: loader.load(&name, board)?,
            name,
            board,
            seed,
            loader,
            moves_made: 0,
        })
    }

    pub(super) fn scores(&self, state: &State) -> Result<Scores> {
        Ok(analysis::scores(&self.loader, &self.name, state)?)
    }

    pub(super) fn reply(&mut self, state: &State) -> Result<Cell> {
        let cell = self.think(|agent, seed| agent.pick(state, seed));
        cell.context("your opponent made no move")
    }

    pub(super) fn answer_swap2(&mut self, state: &State) -> Result<Vec<Cell>> {
        let stones = self.think(|agent, seed| agent.swap2(state, seed));
        stones.context("your opponent gave no answer to swap2")
    }

    fn think<T>(&mut self, ask: impl FnOnce(&mut dyn Agent, u64) -> T) -> T {
        let _spinner = output::progress_bar(None).with_message("thinking");

        // Each move has a seed of its own, so that a rematch may go another way.
        self.moves_made += 1;
        let seed = self.seed.rotate_left(32) ^ self.moves_made;
        ask(&mut *self.agent.player, seed)
    }

    /// Stores a finished game, if it learns. Returns how many steps the saved memory then holds.
    pub(super) fn learn(&mut self, game: &Game) -> Result<Option<usize>> {
        let Some((path, _)) = (self.memory_file.as_ref()).filter(|_| game.state.is_over()) else {
            return Ok(None);
        };
        let board = self.board;
        let failure = format!("this game was not learned into {}", path.display());

        // The file is read afresh, since the first reading came before the lock.
        let mut model = store::load(path).context(failure.clone())?;
        ensure!(
            model.learn_game(&game.opening.start, game.moves()),
            "{failure}: it no longer holds a path memory for {board}"
        );
        store::save_over(&model, path).context(failure)?;

        // A loader reads each file only once.
        self.loader.models = Models::default();
        self.agent = self.loader.load(&self.name, self.board)?;
        Ok(Some(model.parameters()))
    }
}

/// Makes sure of the file that `--learn` saves to, before the game.
fn reserve(path: PathBuf) -> Result<(PathBuf, Lock)> {
    OutputFile::check(&path, false, store::is_model_file)?;
    let lock =
        Lock::take(&path).with_context(|| format!("cannot write {}", output::shown(&path)))?;
    Ok((path, lock))
}
