//! Why a name gives no player.

use crate::formats::store::{self, StoreError};
use crate::game::{Variant, VariantError};
use crate::player::PlayerError;
use crate::player::exec::StartError;

/// Why a player or a model cannot be had. A `String` in it is that one's name.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    /// The name is no player's, no file's and no built-in model's.
    #[error(
        "cannot open {0}: there is no such file or player. The players are net, random, rules, \
         minimax, alphabeta:DEPTH, mcts:PLAYOUTS, engine:LIMIT, exec:COMMAND, brain:COMMAND, \
         py:FILE, a model's path, and the built-in models {built_in}",
        built_in = store::built_in_names().collect::<Vec<_>>().join(", ")
    )]
    Unknown(String),
    /// A model's file cannot be opened.
    #[error("cannot open {0}: {1}")]
    Unreadable(String, StoreError),
    /// No net is trained or built in for this board.
    #[error("there is no model for {0}")]
    NoNet(Variant),
    /// The model plays the first board, and the second was asked for.
    #[error("{0} is a model for another board: it plays {1}, not {2}")]
    OtherBoard(String, Variant, Variant),
    /// The size, k or rule that was given is not that of the model's board.
    #[error("{0} is for another board, {1}")]
    Contradicted(String, Variant),
    /// A model for five in a row was needed.
    #[error("{0} is a model for another board, {1}, and can play no other or guide an engine")]
    NotLarge(String, Variant),
    /// A search for small boards was asked to play a large one.
    #[error(
        "minimax, alphabeta and mcts play boards up to 8x8: the search for {0} is `engine`, \
         as in engine:200ms or engine:5000n"
    )]
    SmallSearch(Variant),
    /// A lookahead was asked of a model that is no net.
    #[error("a lookahead needs a net, and {0} is a path memory or a Q-table")]
    LookaheadWithoutNet(String),
    /// A lookahead was asked of a net for five in a row.
    #[error(
        "a lookahead is for the nets of boards up to 8x8: here, a net with a search is `engine`"
    )]
    LargeLookahead,
    /// The player refused the board.
    #[error(transparent)]
    Refused(PlayerError),
    /// A program was not started.
    #[error(transparent)]
    Exec(#[from] StartError),
    /// The board is not one that the player plays.
    #[error(transparent)]
    Board(#[from] VariantError),
}
