//! Records of games: SGF, Piskvork's `.psq`, lists of moves, and tables of such lists.

mod charset;
mod draft;
mod error;
mod lists;
mod psq;
mod sgf;

use std::io::Read;

use super::{Reader, TextError};
use crate::game::{Board, BoardChoice, Record, Variant};
use error::Fault;
pub use error::RecordError;

const MAX_GAMES: usize = 1_000_000;

/// The games in a file. Only the one that is asked for is checked.
///
/// ```
/// use dooz::formats::Records;
///
/// let file = "(;GM[4]SZ[15];B[hh];W[ii]) (;GM[4]SZ[9]PB[Ada];B[aa](;W[ba])(;W[ca]))";
/// let records = Records::read(file.as_bytes())?;
/// let second = records.game(2, Default::default())?;
///
/// assert_eq!(records.count(), 2);
/// assert_eq!((second.players[0].as_str(), second.moves), ("Ada", vec![1, 2]));
/// # Ok::<(), dooz::formats::RecordError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Records {
    form: Form,
    /// The text of each game.
    games: Vec<String>,
    usual_board: Option<Variant>,
}

#[derive(Clone, Debug)]
enum Form {
    Sgf,
    Psq,
    Lists(lists::Layout),
    /// One board: a game that starts there, and has no moves yet.
    Position,
}

impl Records {
    /// The most bytes in a file.
    pub const MAX_BYTES: u64 = 64 << 20;

    /// Finds the form of `input` from what it holds, and where each game is.
    ///
    /// # Errors
    /// If it is not text, or passes 64 MB or 1,000,000 games.
    pub fn read(input: impl Read) -> Result<Self, RecordError> {
        let mut bytes = Vec::new();
        (input.take(Self::MAX_BYTES + 1).read_to_end(&mut bytes)).map_err(TextError::Io)?;
        let text = super::text(bytes.as_slice(), Self::MAX_BYTES)?;

        // A name in a table of ours may look like anything.
        let is_foreign = !text.starts_with(Record::CSV_HEADER);

        let (form, games) = if is_foreign && sgf::is_in(&text) {
            let text = charset::declared(&bytes).unwrap_or(text);
            (Form::Sgf, counted(sgf::games(&text))?)
        } else if is_foreign && psq::is_in(&text) {
            (Form::Psq, counted(psq::games(&text))?)
        } else if let Some((layout, games)) = lists::games(&text, MAX_GAMES + 1)? {
            (Form::Lists(layout), counted(games.into_iter())?)
        } else {
            (Form::Position, vec![text])
        };

        Ok(Self {
            form,
            games,
            usual_board: None,
        })
    }

    /// The same, with lists of moves played on this board unless another is chosen.
    #[must_use]
    pub fn with_usual_board(mut self, board: Variant) -> Self {
        self.usual_board = Some(board);
        self
    }

    /// How many games there are.
    pub fn count(&self) -> usize {
        self.games.len()
    }

    /// The game with this number, from 1. `choice` gives what the record leaves open of its
    /// board, and overrules its k and its rule.
    ///
    /// # Errors
    /// If there is no such game, it is not one that dooz plays, or a move is not legal.
    pub fn game(&self, number: usize, choice: BoardChoice) -> Result<Record, RecordError> {
        let text = self.games.get(number.wrapping_sub(1));
        let text = text.ok_or(RecordError::NoSuchGame(number, self.count()))?;

        let record = match &self.form {
            Form::Sgf => sgf::draft(text).and_then(|draft| draft.finish(choice)),
            Form::Psq => psq::draft(text).and_then(|draft| draft.finish(choice)),
            Form::Lists(layout) => self.listed_game(layout, text, choice),
            Form::Position => return position(text, choice),
        };
        record.map_err(|fault| RecordError::Game(number, fault.to_string()))
    }

    fn listed_game(
        &self,
        layout: &lists::Layout,
        row: &str,
        choice: BoardChoice,
    ) -> Result<Record, Fault> {
        let board = choice.or(self.usual_board.unwrap_or(Board::classic().into()))?;
        let record = layout.record(row, board)?;

        // A short game of a larger board may happen to be legal on 3×3. Most of the others are not.
        let is_guess = choice.size.is_none() && self.usual_board.is_none();
        let sample = self.games.iter().take(100);
        let misfits = (sample.clone()).filter(|row| layout.record(row, board).is_err());

        if is_guess && misfits.count() * 2 > sample.len() {
            return Err(Fault::NoSize);
        }
        Ok(record)
    }
}

fn counted(games: impl Iterator<Item = impl Into<String>>) -> Result<Vec<String>, RecordError> {
    let games: Vec<String> = games.take(MAX_GAMES + 1).map(Into::into).collect();

    match games.len() {
        0 => Err(RecordError::NoGame),
        1..=MAX_GAMES => Ok(games),
        _ => Err(RecordError::TooMany(MAX_GAMES)),
    }
}

fn position(text: &str, choice: BoardChoice) -> Result<Record, RecordError> {
    let reader = Reader::new().with_size(choice.size).with_k(choice.k);
    let is_board = super::likeness::resembles_board(text.trim());

    match reader.any_position(text, choice.rule.unwrap_or_default()) {
        Ok(start) => Ok(Record::new(start, Vec::new())),
        Err(fault) if is_board || fault.is_about_play() => Err(fault.into()),
        Err(_) => Err(RecordError::NoGame),
    }
}
