//! Records of games: SGF, the files of Piskvork and Yixin, score sheets, and lists of moves.

mod draft;
mod lists;
mod programs;
mod sgf;

use std::io::Read;
use std::ops::RangeInclusive;

use encoding_rs::UTF_8;

use super::boards::{Reader, resembles_board};
use super::error::{ReadError, malformed};
use super::sheet;
use crate::game::{BoardChoice, Note, Record, Rule, State, Variant, move_list};
use draft::{Game, MAX_GAMES, Parser};
pub use lists::openings;

/// The most games that are all gone through at one request.
const MAX_AT_ONCE: usize = 1000;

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
/// assert_eq!((second.players[0].as_str(), second.moves.len()), ("Ada", 2));
/// # Ok::<(), dooz::formats::ReadError>(())
/// ```
pub struct Records {
    form: Form,
    games: Vec<Game>,
    /// Lists of moves are played on this board unless another is chosen.
    pub(crate) usual_board: Option<Variant>,
}

enum Form {
    Program(Parser),
    Lists(lists::Layout),
    /// One board: a game that starts there, and has no moves yet.
    Position,
}

impl Records {
    pub(crate) const MAX_BYTES: u64 = 64 << 20;

    /// Finds the form of `input` from what it holds, and where each game is.
    /// It takes up to 64 MB and 1,000,000 games.
    pub fn read(mut input: impl Read) -> Result<Self, ReadError> {
        let bytes = sheet::bytes(&mut input, Self::MAX_BYTES)?;
        Self::find(&bytes, &sheet::decode(&bytes, UTF_8))
    }

    fn find(bytes: &[u8], text: &str) -> Result<Self, ReadError> {
        let (form, games) = if sgf::is_start(text) {
            let text = sgf::decode(bytes);
            let games = Game::each(&text, sgf::games(&text));
            (Form::Program(sgf::draft), games)
        } else if let Some((parse, games)) = programs::games(text) {
            (Form::Program(parse), games)
        } else if !text.trim_start().starts_with('{')
            && let Some((layout, games)) = lists::games(text)?
        {
            (Form::Lists(layout), games)
        } else {
            (Form::Position, vec![Game::new(text, 0)])
        };

        match games.len() {
            0 => Err(ReadError::NoGame),
            1..=MAX_GAMES => Ok(Self {
                form,
                games,
                usual_board: None,
            }),
            _ => malformed(format!("it passes the limit of {MAX_GAMES} games")),
        }
    }

    /// How many games there are.
    pub fn count(&self) -> usize {
        self.games.len()
    }

    /// The game with this number, from 1. `choice` gives what the record leaves open of its
    /// board, and overrules its k and its rule.
    pub fn game(&self, number: usize, choice: BoardChoice) -> Result<Record, ReadError> {
        self.game_for(number, &choice.into())
    }

    /// The same, for a review: a position alone will not do.
    pub fn played_game(&self, number: usize, choice: BoardChoice) -> Result<Record, ReadError> {
        let record = self.game(number, choice)?;

        if record.played().iter().all(Option::is_none) {
            return Err(ReadError::Game(number, Box::new(ReadError::NoMove)));
        }
        Ok(record)
    }

    /// The numbers of all the games, unless there are over 1,000.
    pub fn every_game(&self) -> Result<RangeInclusive<usize>, ReadError> {
        match self.count() {
            count @ ..=MAX_AT_ONCE => Ok(1..=count),
            count => malformed(format!(
                "its {count} games pass the limit of {MAX_AT_ONCE} at once: \
                 take one, or split the file"
            )),
        }
    }

    fn game_for(&self, number: usize, reader: &Reader) -> Result<Record, ReadError> {
        let count = self.count();
        let Some(game) = self.games.get(number.wrapping_sub(1)) else {
            return malformed(format!(
                "it has no game {number}: its games go from 1 to {count}"
            ));
        };

        let record = match &self.form {
            Form::Program(parse) => parse(&game.text).and_then(|it| it.finish(game, reader, None)),
            Form::Lists(layout) => self.listed_game(layout, game, reader),
            Form::Position => return position(&game.text, reader),
        };
        record.map_err(|fault| ReadError::Game(number, Box::new(fault)))
    }

    fn listed_game(
        &self,
        layout: &lists::Layout,
        row: &Game,
        reader: &Reader,
    ) -> Result<Record, ReadError> {
        if !row.text.contains(char::is_numeric) {
            return malformed("it holds no move: if it is a row of units, delete it");
        }
        let usual = self.usual_board.or(match reader.board.rule {
            None | Some(Rule::Freestyle) => Some(Variant::CLASSIC),
            Some(Rule::Standard | Rule::Renju) => Some(Variant::GOMOKU),
        });
        let read = |row: &Game| layout.draft(&row.text).finish(row, reader, usual);
        let record = read(row)?;

        // A short game of a larger board may happen to be legal on 3×3. Most of the others are not.
        let is_guess = reader.board.size.is_none() && self.usual_board.is_none();
        let sample = self.games.iter().take(100);
        let misfits = sample.clone().filter(|row| read(row).is_err());

        if is_guess && record.board() == Variant::CLASSIC && misfits.count() * 2 > sample.len() {
            return Err(ReadError::OpenSize("the file's games are not all of 3x3"));
        }
        Ok(record)
    }
}

fn position(text: &str, reader: &Reader) -> Result<Record, ReadError> {
    match reader.noted(text) {
        Ok((start, notes)) => Ok(Record {
            notes,
            ..Record::new(start, Vec::new())
        }),
        Err(fault) if resembles_board(text.trim()) || fault.is_about_play() => Err(fault),
        Err(_) => Err(ReadError::NoGame),
    }
}

impl Reader {
    /// The state that a file or a text stands for, with what was assumed: a board, the end of a
    /// list of moves, or the end of the first game in a record.
    pub fn read(&self, mut input: impl Read) -> Result<(State, Vec<Note>), ReadError> {
        let bytes = sheet::bytes(&mut input, Records::MAX_BYTES)?;
        let text = sheet::decode(&bytes, UTF_8);
        let records = Records::find(&bytes, &text)?;

        // Rows of numbers and bare lists are what is typed, and are read and refused as that.
        let is_typed = match &records.form {
            Form::Lists(lists::Layout::Bare) => {
                records.count() == 1 || !move_list::is_list(&records.games[0].text, false)
            }
            form => matches!(form, Form::Position),
        };
        if is_typed {
            return self.noted(&text);
        }

        // A board with a title or a number on each line may look like a record.
        match self.drawn(&text) {
            Err(fault) if !fault.is_about_play() => {}
            board => return board,
        }

        let mut record = records.game_for(1, self)?;
        let (end, next) = (record.end(), record.moves.len() + 1);
        let forbidden = record.forbidden_move();

        (record.notes).extend(forbidden.map(|(_, foul)| Note::Forbidden(next, foul)));
        (record.notes).extend((records.count() > 1).then(|| Note::FirstOf(records.count())));

        self.check_mover(&end).map(|()| (end, record.notes))
    }
}
