//! The game that `review` and `play --from` are given: a file, standard input, or the text itself.

use std::path::Path;

use crate::formats::Records;
use crate::game::{BoardChoice, Record, Variant};
use anyhow::{Context, Result};

use super::input;
use super::output::{count, note};

/// Reads the game with this number, or else the first. A list of moves is on `usual_board`,
/// unless `choice` says otherwise.
pub(crate) fn game(
    source: &Path,
    number: Option<usize>,
    choice: BoardChoice,
    usual_board: Option<Variant>,
) -> Result<Record> {
    let is_file = input::is_file(source);

    let read = || -> Result<Record> {
        let mut records = if is_file {
            Records::read(input::open(source)?)?
        } else {
            Records::read(source.as_os_str().as_encoded_bytes())?
        };
        records.usual_board = usual_board;

        if number.is_none() && records.count() > 1 {
            let games = count(records.count() as u64);
            note!("This is the first of {games} games; --game N takes another.");
        }
        let record = records.game(number.unwrap_or(1), choice)?;
        input::tell(&record.notes);
        Ok(record)
    };

    read().context(if is_file {
        format!("cannot read {}", input::name(source))
    } else {
        "the argument is no file, so it was read as a game".into()
    })
}
