//! What a reader had to assume, for the user to check.

use std::fmt;

use super::Mark;

/// Something that an input left open and how it was taken. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Note {
    /// The record does not name its board or its rule, and this game was assumed.
    Board(String),
    /// Pairs of numbers were taken for offsets, though they could be cells.
    Offsets,
    /// Pairs of numbers were taken for the Gomocup protocol's cells.
    ProtocolCells,
    /// A drawing numbers its rows from the bottom.
    FromTheBottom,
    /// The sides have not taken turns, and this one is to move.
    Puzzle(Mark),
    /// The file has this many games, and the first was taken.
    FirstOf(usize),
    /// The first and the last line that were passed over.
    Titles(u64, u64),
    /// The first and the last column that were taken for the cells, from 1.
    Columns(usize, usize),
    /// A label or a name has bytes that are not UTF-8.
    LostLetter,
}

impl fmt::Display for Note {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&match self {
            Self::Board(board) => format!("The game is not named in full: {board} was assumed."),
            Self::Offsets => "The pairs were taken for offsets from the centre. For the \
                protocol's cells, put no comma between the pairs: 7,7 6,6."
                .into(),
            Self::ProtocolCells => "The pairs were taken for the protocol's cells, x,y from 0. \
                For offsets from the centre, put a comma between the pairs: 0,0, 1,1."
                .into(),
            Self::FromTheBottom => "The drawing numbers its rows from the bottom. Each cell \
                keeps its name, so it is shown with its first row at the top."
                .into(),
            Self::Puzzle(side) => {
                format!("The sides have not taken turns: it was read as a puzzle, {side} to move.")
            }
            Self::FirstOf(games) => format!("This is the first of {games} games."),
            Self::Titles(first, last) if first == last => {
                format!("Line {first} holds no board, and was taken for a title.")
            }
            Self::Titles(first, last) => {
                format!("Lines {first} to {last} hold no board, and were taken for titles.")
            }
            Self::Columns(first, last) => format!(
                "Columns {first} to {last} were taken for the cells. \
                 If others are, call them c1, c2, … in a header."
            ),
            Self::LostLetter => "A label or a name lost a letter, because the file is not in \
                UTF-8. Save it as UTF-8 to keep every letter."
                .into(),
        })
    }
}
