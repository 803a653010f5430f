//! The program's side of a game: its moves and, for a path memory, its learning.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use dooz::any::AnyPosition;
use dooz::game::Position;
use dooz::store;
use dooz::train::LearnerKind;
use dooz::variant::Variant;

use super::game::Game;
use super::scorer::Scorer;
use crate::cli::files::OutputFile;
use crate::cli::models::{self, Found};
use crate::cli::output;
use crate::cli::players::{self, AnyPlayer, PlayerArgs, PlayerSpec};

pub(super) struct Opponent<'a> {
    pub(super) board: Variant,
    pub(super) seed: u64,
    pub(super) scorer: Scorer,
    /// Whether it is the engine at the strength that nobody chose.
    pub(super) is_default_engine: bool,
    /// The file of a path memory that learns from these games.
    memory_file: Option<PathBuf>,
    player: AnyPlayer,
    flags: &'a PlayerArgs,
    moves_made: u64,
}

impl<'a> Opponent<'a> {
    pub(super) fn load(
        spec: &PlayerSpec,
        flags: &'a PlayerArgs,
        learns: bool,
        seed: u64,
    ) -> Result<Self> {
        let board = flags.board_for(std::slice::from_ref(spec))?;
        let found = match (spec, board.small()) {
            (PlayerSpec::Net, Some(small)) => Some(models::net(small)?),
            (PlayerSpec::File(path), _) if !players::is_native(spec)? => Some(models::open(path)?),
            _ => None,
        };

        let memory_file = learns.then(|| memory_file(found.as_ref(), board));
        let memory_file = memory_file.transpose()?;

        let (player, scorer) = match found {
            Some(found) => {
                let scorer = Scorer::Own(found.model.clone());
                (AnyPlayer::Small(flags.use_model(found)?), scorer)
            }
            None => (flags.load_any(spec, board)?, Scorer::stand_in(spec, board)?),
        };

        Ok(Self {
            board,
            seed,
            scorer,
            is_default_engine: *spec == PlayerSpec::Engine(Default::default()),
            memory_file,
            player,
            flags,
            moves_made: 0,
        })
    }

    pub(super) fn name(&self) -> &str {
        self.player.name()
    }

    pub(super) fn learns(&self) -> bool {
        self.memory_file.is_some()
    }

    pub(super) fn has_estimated_labels(&self) -> bool {
        matches!(&self.scorer, Scorer::Own(model) if model.recipe().has_estimated_labels())
    }

    pub(super) fn reply(&mut self, position: &AnyPosition) -> Result<usize> {
        let _spinner = output::progress_bar(None).with_message("thinking");

        // Each move draws its own lot, so that a rematch may go another way.
        self.moves_made += 1;
        let lot = self.seed.rotate_left(32) ^ self.moves_made;

        let cell = self.player.pick(position, lot);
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
        self.player = AnyPlayer::Small(self.flags.use_model(found)?);
        Ok(Some(steps))
    }
}

/// The file that `--learn` saves to, once it is known to be a path memory that can be written.
fn memory_file(found: Option<&Found>, board: Variant) -> Result<PathBuf> {
    ensure!(
        board.small().is_some(),
        "--learn is for path memories, on boards up to 8x8: here a net learns by `dooz train{}`",
        models::board_flags(board)
    );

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

    let own = found.model.board();
    let moves: Vec<_> = game
        .cells()
        .into_iter()
        .filter_map(|cell| own.cell(cell))
        .collect();

    ensure!(
        board == own.into() && found.model.learn_game(&Position::start(own), &moves),
        "{name} no longer holds a path memory for {board}"
    );
    store::save(&found.model, path).with_context(|| format!("cannot write {name}"))?;
    Ok(found)
}
