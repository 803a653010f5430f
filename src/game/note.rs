//! What a reader had to assume, for the user to check.

use super::{Foul, Mark};

/// Something that an input left open and how it was taken. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum Note {
    #[error("The game is not named in full: {0} was assumed.")]
    Board(String),
    #[error(
        "The pairs were taken for offsets from the centre. \
         For the protocol's cells, put no comma between the pairs: 7,7 6,6."
    )]
    Offsets,
    #[error(
        "The pairs were taken for the protocol's cells, x,y from 0. \
         For offsets from the centre, put a comma between the pairs: 0,0, 1,1."
    )]
    ProtocolCells,
    #[error(
        "The drawing numbers its rows from the bottom. dooz keeps its names, with row 1 on top."
    )]
    FromTheBottom,
    #[error("The sides have not taken turns: it was read as a puzzle, {0} to move.")]
    Puzzle(Mark),
    #[error("Move {0} is forbidden, as it makes {1}. It loses, so the game ends before it.")]
    Forbidden(usize, Foul),
    #[error("The record goes on after the forbidden move {0}. The rest was left out.")]
    PlayedOn(usize),
    #[error("This is the first of {0} games.")]
    FirstOf(usize),
    #[error("The text down to line {0} holds no board, and was taken for a title.")]
    Titles(u64),
    /// Other columns than these, counted from 1, would do as well.
    #[error(
        "Columns {0} to {1} were taken for the cells. If others are, call them c1, c2, … in a header."
    )]
    Columns(usize, usize),
    #[error("A label or a name lost a letter, because the file is not in UTF-8: save it as UTF-8.")]
    LostLetter,
}
