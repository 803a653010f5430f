//! A game as a file states it, and the checks that make a record of it.

use std::collections::BTreeMap;

use crate::formats::boards::{Noted, Reader, set_up};
use crate::formats::error::{ReadError, malformed};
use crate::formats::sheet::LOST_LETTER;
use crate::game::move_list::{self, Move, Place};
use crate::game::{BoardChoice, FIVE, Forfeit, Mark, Note, Outcome, Record, Rule, Variant};

pub(super) type Parser = fn(&str) -> Result<Draft, ReadError>;

#[derive(Default)]
pub(super) struct Draft {
    pub(super) size: Option<(usize, usize)>,
    pub(super) k: Option<usize>,
    /// The rule's name or number, if the record has one.
    pub(super) rule: String,
    /// Another game that the record says it is of.
    pub(super) other_game: Option<String>,
    pub(super) players: [String; 2],
    pub(super) outcome: Option<Outcome>,
    /// Why the loser lost, should the game not have ended on the board.
    pub(super) forfeit: Option<Forfeit>,
    pub(super) set_up: BTreeMap<Place, Mark>,
    pub(super) to_move: Option<Mark>,
    pub(super) moves: Vec<Move>,
    /// The moves as a list instead, which cannot be read before the board is known.
    pub(super) list: Option<String>,
    pub(super) opening: usize,
}

impl Draft {
    /// Without a `usual` board, the record is another program's, where five in a row win.
    pub(super) fn finish(
        self,
        reader: &Reader,
        usual: Option<Variant>,
    ) -> Result<Record, ReadError> {
        let (board, note) = self.board(reader.board, usual)?;
        let (start, mut notes) = self.start(board, reader.to_move)?;

        let mut end = start.clone();
        let played = match &self.list {
            Some(list) => end.replay(list),
            None => end.play_all(self.moves).map(|()| None),
        };
        let moves = end.moves()[start.moves().len()..].to_vec();

        notes.extend(note);
        notes.extend(played.map_err(|fault| ReadError::Moves(fault, board))?);
        if self.players.iter().any(|name| name.contains(LOST_LETTER)) {
            notes.push(Note::LostLetter);
        }

        // An opening leaves the game open.
        let is_played = end.is_over() && self.opening >= moves.len();
        let opening = if is_played { 0 } else { self.opening };

        // The result on the board comes before the one that the file states.
        let is_cut_short = !end.is_over() && matches!(self.outcome, Some(Outcome::Win(_)));
        Ok(Record {
            start,
            players: (self.players).map(|it| it.split_whitespace().collect::<Vec<_>>().join(" ")),
            opening: opening.min(moves.len()),
            moves,
            outcome: end.outcome().or(self.outcome),
            forfeit: self.forfeit.filter(|_| is_cut_short),
            notes,
        })
    }

    /// The game that is played, and a note if part of that had to be assumed.
    fn board(
        &self,
        choice: BoardChoice,
        usual: Option<Variant>,
    ) -> Result<(Variant, Option<Note>), ReadError> {
        if let Some(((rows, columns), chosen)) = self.size.zip(choice.size)
            && (rows, columns) != chosen
        {
            let found = format!("{rows} rows of {columns}");
            return Err(ReadError::WrongSize(found, chosen));
        }

        let stated = BoardChoice {
            size: self.size.or(choice.size),
            k: choice.k.or(self.k),
            rule: choice.rule.map(Ok).or_else(|| self.rule()).transpose()?,
        };
        let size = stated.size.unwrap_or(Variant::GOMOKU.size());
        let k = if size.0.max(size.1) >= FIVE { FIVE } else { 3 };

        let board = match usual {
            Some(usual) => stated.or(usual)?,
            None => Variant::new(size, stated.k.or(Some(k)), stated.rule.unwrap_or_default())?,
        };

        // Each size leaves one thing open besides: the rule on a large board, and k on a small one.
        let (size, rule) = (
            format!("{}x{}", board.rows(), board.columns()),
            board.rule(),
        );
        let (is_named, name) = match board.small() {
            None => (
                stated.rule.is_some(),
                format!("{size} under the {rule} rule"),
            ),
            Some(_) => (stated.k.is_some(), board.to_string()),
        };
        let is_known = is_named && stated.size.is_some() || board == Variant::CLASSIC;
        Ok((board, (!is_known).then_some(Note::Board(name))))
    }

    fn rule(&self) -> Option<Result<Rule, ReadError>> {
        // The numbers are Gomocup's.
        let rule = match self.rule.trim().to_lowercase().as_str() {
            _ if let Some(game) = &self.other_game => {
                let reason = format!("it is a game of {game}, not of marks in a row, GM[4]");
                return Some(Err(ReadError::OtherRule(reason)));
            }
            "" => return None,
            "0" | "gomoku" | "free" | "free-style" => Ok(Rule::Freestyle),
            "1" => Ok(Rule::Standard),
            "4" => "renju".parse::<Rule>(),
            name => name.parse(),
        };
        Some(rule.map_err(|fault| ReadError::OtherRule(fault.to_string())))
    }

    fn start(&self, board: Variant, asked: Option<Mark>) -> Result<Noted, ReadError> {
        let mut marks = vec![None; board.cells().len()];
        for (&(row, column), &side) in &self.set_up {
            let Some(cell) = board.cell_at(row, column) else {
                let name = move_list::name((row, column));
                return malformed(format!("the set-up mark {name:?} is not on the board"));
            };
            marks[cell.index()] = Some(side);
        }

        let has_moves = self.list.is_some() || !self.moves.is_empty();
        match set_up(board, &marks, asked.filter(|_| !has_moves).or(self.to_move)) {
            // Where nothing names the side to move, it is the one with fewer marks.
            Err(ReadError::Uneven(_)) => {
                let crosses = self.set_up.values().filter(|&&side| side == Mark::X);
                let fewer = Mark::BOTH[usize::from(crosses.count() * 2 > self.set_up.len())];
                set_up(board, &marks, Some(fewer))
            }
            start => start,
        }
    }
}
