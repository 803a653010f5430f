//! The program's side of a game: its moves and, for a path memory, its learning.

use crate::game::Cell;
use std::path::{Path, PathBuf};

use crate::arena::loader::{self, Found, Loaded, Loader, Models, PlayerName};
use crate::formats::store::{self, Lock};
use crate::game::{State, Variant};
use crate::train::LearnerKind;
use anyhow::{Context, Result, bail, ensure};

use super::game::Game;
use super::scorer::Scorer;
use crate::cli::files::OutputFile;
use crate::cli::output;
use crate::cli::players::PlayerArgs;

pub(super) struct Opponent {
    pub(super) board: Variant,
    pub(super) seed: u64,
    pub(super) scorer: Scorer,
    /// Whether it is the engine at the strength that nobody chose.
    pub(super) is_default_engine: bool,
    /// The file of a path memory that learns from these games.
    memory_file: Option<(PathBuf, Lock)>,
    player: Loaded,
    loader: Loader,
    moves_made: u64,
}

impl Opponent {
    pub(super) fn load(
        name: &PlayerName,
        flags: &PlayerArgs,
        learns: bool,
        seed: u64,
    ) -> Result<Self> {
        let names = std::slice::from_ref(name);
        let loader = flags.loader(names);

        let board = loader.board_for(names, flags.board.choice())?;
        let found = board.small().map(|small| loader.small_model(name, small));
        let found = found.transpose()?.flatten();

        let memory_file = learns.then(|| memory_file(found.as_ref(), board));
        let memory_file = memory_file.transpose()?;

        let (player, scorer) = match found {
            Some(found) => {
                let scorer = Scorer::Own(found.model.clone());
                (loader.use_model(found)?.into(), scorer)
            }
            None => (
                loader.load(name, board)?,
                Scorer::stand_in(name, &loader, board)?,
            ),
        };

        Ok(Self {
            board,
            seed,
            scorer,
            is_default_engine: *name == PlayerName::Engine(Default::default()),
            memory_file,
            player,
            loader,
            moves_made: 0,
        })
    }

    pub(super) fn name(&self) -> &str {
        &self.player.name
    }

    pub(super) fn learns(&self) -> bool {
        self.memory_file.is_some()
    }

    pub(super) fn source_of_estimates(&self) -> Option<String> {
        match &self.scorer {
            Scorer::Own(model) => model.recipe().source_of_estimates(),
            _ => None,
        }
    }

    pub(super) fn reply(&mut self, position: &State) -> Result<Cell> {
        let _spinner = output::progress_bar(None).with_message("thinking");

        // Each move draws its own lot, so that a rematch may go another way.
        self.moves_made += 1;
        let lot = self.seed.rotate_left(32) ^ self.moves_made;

        let cell = self.player.player.pick(position, lot);
        cell.with_context(|| format!("your opponent made no move in {position}"))
    }

    /// Stores a finished game, if it learns. Returns how many steps the saved memory holds.
    pub(super) fn learn(&mut self, game: &Game) -> Result<Option<usize>> {
        let Some((path, _)) = &self.memory_file else {
            return Ok(None);
        };
        let found = store_game(path, game).context("this game was not learned")?;
        let steps = found.model.parameters();

        self.scorer = Scorer::Own(found.model.clone());
        self.player = self.loader.use_model(found)?.into();
        Ok(Some(steps))
    }
}

/// The file that `--learn` saves to, once it is known to be a path memory that can be written.
fn memory_file(found: Option<&Found>, board: Variant) -> Result<(PathBuf, Lock)> {
    ensure!(
        board.small().is_some(),
        "--learn is for path memories, on boards up to 8x8: here a net learns by `dooz train{}`",
        crate::cli::advice::flags(board)
    );

    let obstacle = match found {
        Some(Found { name, model, .. }) if model.recipe().learner != LearnerKind::Paths => {
            format!(
                "{name} is a {}, which learns by `dooz train`",
                model.recipe().learner.noun()
            )
        }
        Some(Found {
            name,
            path: Some(path),
            ..
        }) => {
            OutputFile::check(path, false, store::is_model_file)?;
            let lock = Lock::take(path).with_context(|| format!("cannot write {name}"))?;
            return Ok((path.clone(), lock));
        }
        Some(Found { name, .. }) => format!("{name} has no file to save to"),
        None => "this player has no memory".into(),
    };

    bail!(
        "--learn needs a saved path memory, and {obstacle}.\n  \
         Make one with `dooz train --learner paths{}`, then run `dooz play {} --learn`.",
        crate::cli::advice::flags(board),
        loader::default_path(board, LearnerKind::Paths).display()
    )
}

/// The file is read afresh, since the first reading came before the lock.
fn store_game(path: &Path, game: &Game) -> Result<Found> {
    let mut found = Models::default().open(path)?.small()?;
    let (name, board) = (&found.name, game.board);

    let mut learn = |(start, moves): (_, Vec<_>)| found.model.learn_game(&start, &moves);
    ensure!(
        game.small_moves().is_some_and(&mut learn),
        "{name} no longer holds a path memory for {board}"
    );
    store::save(&found.model, path).with_context(|| format!("cannot write {name}"))?;
    Ok(found)
}
