//! Whose scores `why` shows, and `hint` where no search can say more.

use crate::arena::loader::{Loader, PlayerName};
use crate::formats::store;
use crate::game::{State, Variant};
use crate::gomoku;
use crate::net::{CellScore, Init, Net};
use crate::train::{LearnerKind, Model};
use anyhow::{Result, bail};

pub(super) enum Scorer {
    /// The opponent's own.
    Own(Model),
    /// The built-in net's, for an opponent that has none.
    BuiltIn(Model),
    /// The rule weights, as the untrained net holds them.
    Rules(Net),
    /// A net for five in a row, and what to call it.
    Gomoku(gomoku::Net, &'static str),
}

pub(super) type Score = CellScore;

impl Scorer {
    /// The scorer for an opponent that is no small board's model.
    pub(super) fn stand_in(name: &PlayerName, loader: &Loader, board: Variant) -> Result<Self> {
        let is_rules = *name == PlayerName::Rules;

        if let Ok(board) = board.five()
            && let Some(net) = loader.gomoku_net(name, board)?
        {
            return Ok(Self::Gomoku(*net.player, "the net"));
        }
        let Some(small) = board.small() else {
            return Ok(if is_rules {
                Self::Gomoku(gomoku::Net::default(), "the rule player")
            } else {
                Self::Gomoku(store::gomoku::built_in().net().clone(), "the built-in net")
            });
        };

        Ok(match store::built_in(small) {
            Some(model) if !is_rules => Self::BuiltIn(model),
            _ => Self::Rules(Net::new(small, 0, 1, Init::Rules, 0)?),
        })
    }

    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::Own(model) => match model.recipe().learner {
                LearnerKind::Paths => "the path memory",
                LearnerKind::Q => "the Q-table",
                _ => "the net",
            },
            Self::BuiltIn(_) => "the built-in net",
            Self::Rules(_) => "the rule player",
            Self::Gomoku(_, name) => name,
        }
    }

    /// The heading for the learned part of its scores.
    pub(super) fn learned_part(&self) -> &'static str {
        match self {
            Self::Own(model) if model.net().is_none() => "stored",
            Self::Own(model) if model.recipe().learner == LearnerKind::Classic => "cells",
            _ => "hidden",
        }
    }

    /// The scores of the legal moves, the highest first.
    pub(super) fn ranking(&self, position: &State) -> Result<Vec<Score>> {
        let mut scores: Vec<Score> = match (self, position.small(), position.gomoku()) {
            (Self::Own(model) | Self::BuiltIn(model), Some(small), _) => model.scores(&small)?,
            (Self::Rules(net), Some(small), _) => net.scores(&small)?,
            (Self::Gomoku(net, _), _, Some(position)) => net.scores(position),
            _ => bail!("{} cannot score {}", self.name(), position.board()),
        };

        scores.sort_by(|first, second| second.total.total_cmp(&first.total));
        Ok(scores)
    }
}
