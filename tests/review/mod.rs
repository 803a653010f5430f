//! Records of games, and `review`.

mod command;
mod records;
mod renju;
mod verdicts;

use dooz::formats::Records;
use dooz::game::{BoardChoice, Record};

/// X has an open three after move 5, and O's move 6 ignores it.
const IGNORED_THREE: &str = "h8 h9 i8 i9 j8 a1 k8 l8 g8";

fn size(side: usize) -> BoardChoice {
    BoardChoice {
        size: Some((side, side)),
        ..Default::default()
    }
}

fn read_game(file: impl AsRef<[u8]>, number: usize, choice: BoardChoice) -> Result<Record, String> {
    let game = Records::read(file.as_ref()).and_then(|records| records.game(number, choice));
    game.map_err(|fault| fault.to_string())
}

#[track_caller]
fn first_game(file: impl AsRef<[u8]>) -> Record {
    read_game(file, 1, BoardChoice::default()).unwrap()
}
