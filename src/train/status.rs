//! How a run stands, and why it cannot go on, on a board of any size.

use super::RecipeError;
use crate::limits::Undecided;
use crate::net::Adam;

/// A run whose weights pass this has diverged.
pub(crate) const MAX_WEIGHT: f32 = 1e6;

/// Where a run stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// There is more to do.
    Learning,
    /// The goal is met.
    GoalMet,
    /// The games that were asked for are played.
    Finished,
    /// The recipe's `max_games` are played, and the goal is not met.
    GaveUp,
}

/// Why training cannot start or go on. The model stays as it was after the last whole step.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TrainError {
    /// The recipe is not valid.
    #[error(transparent)]
    Recipe(#[from] RecipeError),
    /// The model was saved without what resuming needs.
    #[error("it is a compact model, without what resuming needs; train again from its recipe")]
    Compact,
    /// A resumed run was given another value for these keys.
    #[error("a resumed run may change only games and max_games, not {0}")]
    RecipeChanged(String),
    /// The model has played more games than were asked for in all.
    #[error("it has played {0} games already; games counts from the start of the run")]
    AlreadyPlayed(u64),
    /// The weights grew out of bounds.
    #[error("the weights grew out of bounds; lower learning_rate")]
    Diverged,
    /// The teacher or the prover reached a limit, or the run was stopped.
    #[error(transparent)]
    Undecided(#[from] Undecided),
}

impl TrainError {
    /// Whether a model that has `played` so many games can go on, up to `games` in all, by a recipe
    /// in which these keys have `changed`.
    pub(crate) fn check_resuming(
        can_resume: bool,
        mut changed: Vec<String>,
        games: Option<u64>,
        played: u64,
    ) -> Result<(), Self> {
        changed.retain(|key| key != "games" && key != "max_games");

        if !can_resume {
            Err(Self::Compact)
        } else if !changed.is_empty() {
            Err(Self::RecipeChanged(changed.join(" and ")))
        } else if games.is_some_and(|games| games < played) {
            Err(Self::AlreadyPlayed(played))
        } else {
            Ok(())
        }
    }

    pub(crate) fn check_bounds(weights: &[f32], adam: &Adam) -> Result<(), Self> {
        let is_bounded = weights.iter().all(|weight| weight.abs() <= MAX_WEIGHT);
        (is_bounded && adam.is_finite())
            .then_some(())
            .ok_or(Self::Diverged)
    }
}
