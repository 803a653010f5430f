//! The program's side of a game: its moves, its scores and, for a path memory, its learning.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use super::game::Game;
use crate::analysis::{self, Scores};
use crate::arena::loader::{Found, Loaded, Loader, PlayerName};
use crate::cli::args::PlayerArgs;
use crate::cli::files::OutputFile;
use crate::cli::{advice, output};
use crate::formats::store::{self, Lock};
use crate::game::{BoardChoice, Cell, State, Variant};
use crate::train::LearnerKind;

pub(super) struct Opponent {
    pub(super) name: PlayerName,
    pub(super) agent: Loaded,
    pub(super) board: Variant,
    pub(super) seed: u64,
    pub(super) source_of_estimates: Option<String>,
    /// The file of a path memory that learns from these games.
    pub(super) memory_file: Option<(PathBuf, Lock)>,
    flags: PlayerArgs,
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
        let memory_file = learns.then(|| memory_file(found.as_ref(), board));

        Ok(Self {
            memory_file: memory_file.transpose()?,
            source_of_estimates: found.and_then(|it| it.model.recipe().source_of_estimates()),
            agent: loader.load(&name, board)?,
            name,
            board,
            seed,
            flags: flags.clone(),
            loader,
            moves_made: 0,
        })
    }

    pub(super) fn scores(&self, state: &State) -> Result<Scores> {
        Ok(analysis::scores(&self.loader, &self.name, state)?)
    }

    pub(super) fn reply(&mut self, state: &State) -> Result<Cell> {
        let _spinner = output::progress_bar(None).with_message("thinking");

        // Each move has a seed of its own, so that a rematch may go another way.
        self.moves_made += 1;
        let seed = self.seed.rotate_left(32) ^ self.moves_made;

        let cell = self.agent.player.pick(state, seed);
        cell.with_context(|| format!("your opponent made no move in {state}"))
    }

    /// Stores a finished game, if it learns. Returns how many steps the saved memory then holds.
    pub(super) fn learn(&mut self, game: &Game) -> Result<Option<usize>> {
        let Some((path, _)) = (self.memory_file.as_ref()).filter(|_| game.state.is_over()) else {
            return Ok(None);
        };
        let (start, board) = (game.opening.start.small(), self.board);
        let failure = format!("this game was not learned into {}", path.display());

        // The file is read afresh, since the first reading came before the lock.
        let mut model = store::load(path).context(failure.clone())?;
        ensure!(
            start.is_some_and(|start| model.learn_game(&start, game.moves())),
            "{failure}: it no longer holds a path memory for {board}"
        );
        store::save_over(&model, path).context(failure)?;

        // A loader reads each file only once.
        self.loader = self.flags.loader(&[]);
        self.agent = self.loader.load(&self.name, self.board)?;
        Ok(Some(model.parameters()))
    }
}

/// The file that `--learn` saves to, once it is known to be a path memory that can be written.
fn memory_file(found: Option<&Found>, board: Variant) -> Result<(PathBuf, Lock)> {
    let flags = advice::flags(board);
    ensure!(
        board.small().is_some(),
        "--learn is for path memories, on boards up to 8x8: here a net learns by `dooz train{flags}`"
    );

    let obstacle = match found.map(|it| (&it.name, it.model.recipe().learner, &it.path)) {
        Some((name, LearnerKind::Paths, Some(path))) => {
            OutputFile::check(path, false, store::is_model_file)?;
            let lock = Lock::take(path).with_context(|| format!("cannot write {name}"))?;
            return Ok((path.clone(), lock));
        }
        Some((name, LearnerKind::Paths, None)) => format!("{name} has no file to save to"),
        Some((name, kind, _)) => {
            format!("{name} is a {}, which learns by `dooz train`", kind.noun())
        }
        None => "this player has no memory".into(),
    };

    bail!(
        "--learn needs a saved path memory, and {obstacle}.\n  \
         Make one with `dooz train --learner paths{flags}`, then run `dooz play {} --learn`.",
        store::default_path(board, LearnerKind::Paths).display()
    )
}
