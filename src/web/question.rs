//! What a request says of a game. The server keeps no games: each request brings its moves.

use crate::game::{Board, State, Variant};
use serde::Deserialize;

use super::refusal::Refusal;

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Question {
    board: String,
    /// Cells from the empty board, X first.
    pub(super) moves: Vec<usize>,
    pub(super) player: String,
    pub(super) seed: u64,
    /// The cell to play, if it is among a small board's player's equally good ones.
    pub(super) prefer: Option<usize>,
}

impl Default for Question {
    fn default() -> Self {
        Self {
            board: Board::classic().to_string(),
            moves: Vec::new(),
            player: "net".into(),
            seed: 0,
            prefer: None,
        }
    }
}

impl Question {
    pub(super) fn position(&self) -> Result<State, Refusal> {
        after(board(&self.board)?, &self.moves)
    }
}

/// Reads a board as it is printed: `4x5 k4`, or `15x15 k5 standard`.
pub(super) fn board(text: &str) -> Result<Variant, Refusal> {
    text.parse().map_err(Refusal::bad_input)
}

pub(super) fn after(board: Variant, moves: &[usize]) -> Result<State, Refusal> {
    let mut position = State::start(board);

    for number in moves {
        let cell = board.parse_cell(&number.to_string());
        let cell = cell.map_err(Refusal::bad_input)?;

        position = position.after(cell).ok_or_else(|| {
            Refusal::bad_input(if position.is_over() {
                "the game is over".into()
            } else {
                format!("cell {} is taken", board.cell_name(cell))
            })
        })?;
    }
    Ok(position)
}
