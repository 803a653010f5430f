//! `verify` on a board over 8×8, where a player can be refuted but never proved.

use std::io;

use crate::gomoku::Hunt;

use crate::cli::board_view::BoardView;
use crate::cli::output::{BAD, UNSURE, counted, say};

pub(super) fn print(hunt: &Hunt) -> io::Result<()> {
    let Some(game) = hunt.lost_game() else {
        let games = counted(hunt.games(), "game");
        say!(
            "{UNSURE}Undecided:{UNSURE:#} as X it lost none of the {games} that the engine finished against it."
        )?;
        say!("That proves nothing, and no proof is within reach on this board.")?;
        return say!("Look for longer with --time-limit SECONDS, or measure it with `dooz match`.");
    };

    let last = game.moves().last().copied();
    let view = BoardView::any(game.clone()).last_move(last);
    let moves: String = game
        .moves()
        .iter()
        .map(|&cell| game.board().coordinate(cell))
        .collect();

    say!("{BAD}Beatable:{BAD:#} as X it loses this game.\n\n{view}\n")?;
    say!("Moves: {moves}")
}
