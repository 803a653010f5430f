//! Why a question about a position or a player has no answer.

use crate::arena::loader::LoadError;
use crate::game::Variant;
use crate::limits::Undecided;
use crate::player::PlayerError;
use crate::verify::Requirement;

/// Why an analysis or an audit was not begun, or not finished.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum AnalysisError {
    #[error(transparent)]
    Loader(#[from] LoadError),
    #[error(transparent)]
    Player(#[from] PlayerError),
    #[error("the analysis was not finished")]
    Stopped(#[from] Undecided),
    /// No way was found to call this Python player, for this reason.
    #[error("{0} {1}")]
    NoForm(String, String),
    #[error("nobody knows the {0} moves on {1}")]
    Ungradable(Requirement, Variant),
    #[error("on {0} even an unbeatable player may lose as O")]
    SecondPlayer(Variant),
    #[error("a proof is written only for five in a row, and {0} is not")]
    NoWrittenProof(Variant),
    #[error("a win by fours belongs to five in a row, and {0} is not")]
    NoFours(Variant),
    #[error("the game is over, so there is nothing to prove")]
    NothingToProve,
}
