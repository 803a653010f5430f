//! An engine's conclusion, in words.

use crate::game::{Cell, Variant};
use crate::gomoku::SearchResult;

use super::board_view::labels;

/// A longer line says little, and does not fit the screen.
const MAX_SHOWN_MOVES: usize = 16;

/// How the game stands for the side to move. Only what is proved is said to be certain.
pub(crate) fn outlook(thought: &SearchResult) -> String {
    let result = if thought.win_chance() > 0.5 {
        "win"
    } else {
        "loss"
    };

    match thought.moves_to_five() {
        Some(1) => "a win at once".into(),
        Some(moves) if thought.proved_value().is_some() => {
            format!("a certain {result} within {moves} moves")
        }
        Some(moves) => format!("a {result} within {moves} moves, by its estimate"),
        None => format!(
            "a win chance of {:.0}%, by its estimate",
            100.0 * thought.win_chance()
        ),
    }
}

/// The cells' numbers of the moves that it expects.
pub(crate) fn numbers(thought: &SearchResult) -> Vec<Cell> {
    thought.line.to_vec()
}

pub(crate) fn line(board: Variant, thought: &SearchResult) -> String {
    labels(board, numbers(thought).into_iter().take(MAX_SHOWN_MOVES))
}
