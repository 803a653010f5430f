//! A player for a board of any size.

use anyhow::{Context, Result};
use dooz::any::AnyPosition;
use dooz::player::PlayerError;
use dooz::variant::Variant;

use super::gomoku::LoadedGomoku;
use super::{Loaded, PlayerArgs, PlayerSpec};

pub(crate) enum AnyPlayer {
    Small(Loaded),
    Large(LoadedGomoku),
}

impl PlayerArgs {
    pub(crate) fn load_any(&self, spec: &PlayerSpec, board: Variant) -> Result<AnyPlayer> {
        if let Some(small) = board.small() {
            return self.load(spec, small).map(AnyPlayer::Small);
        }

        let mut loaded = self.load_gomoku(spec, board.try_into()?)?;
        let prepared = loaded.player.prepare(board.try_into()?);
        prepared.with_context(|| format!("{} cannot play {board}", loaded.name))?;
        Ok(AnyPlayer::Large(loaded))
    }
}

impl AnyPlayer {
    /// What to call it in a report. It is safe to print.
    pub(crate) fn name(&self) -> &str {
        match self {
            Self::Small(loaded) => &loaded.name,
            Self::Large(loaded) => &loaded.name,
        }
    }

    /// The number of the cell that it plays.
    pub(crate) fn pick(&mut self, position: &AnyPosition, seed: u64) -> Result<usize, PlayerError> {
        match (self, position) {
            (Self::Small(loaded), AnyPosition::Small(position)) => {
                Ok(loaded.player.pick(position, seed)?.number())
            }
            (Self::Large(loaded), AnyPosition::Large(position)) => {
                Ok(loaded.player.pick(position, seed)?.number())
            }
            _ => Err(PlayerError::NoMove),
        }
    }
}
