//! Whole games: reading a record, writing it as SGF, and reviewing it.

use serde::Deserialize;
use serde_json::json;

use super::play::{self, Context};
use super::refusal::{Answer, Refusal, require};
use crate::analysis::Reviewer;
use crate::formats::Records;
use crate::game::sgf::SgfKind;
use crate::game::{BoardChoice, Record, State, Variant};

/// A game, as `moves` or as a `record`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Source {
    moves: Vec<usize>,
    record: Option<File>,
    /// Which of the record's games, from 1.
    game: Option<usize>,
    /// It overrules the record's k and rule.
    board: Option<String>,
    /// The board of a bare list of moves, unless `board` is given.
    usual_board: Option<String>,
    /// The names of X and O, in place of the record's.
    players: Option<[String; 2]>,
    /// How many stones were placed before swap2 settled the sides. Nobody is blamed for them.
    swap2: Option<usize>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a record is a text, or a list of bytes")]
enum File {
    Text(String),
    /// A file that is not UTF-8. SGF names its own encoding.
    Bytes(Vec<u8>),
}

impl Source {
    /// The game, and how many the record holds.
    fn read(self) -> Answer<(Record, usize)> {
        let (board, usual_board) = (play::board(&self.board)?, play::board(&self.usual_board)?);
        let bytes = self.record.map(|file| match file {
            File::Text(text) => text.into_bytes(),
            File::Bytes(bytes) => bytes,
        });

        let (mut record, games) = match bytes {
            None => {
                let start = State::start(board.unwrap_or(Variant::CLASSIC));
                let end = play::after(start.clone(), &self.moves)?;
                (Record::between(start, &end), 1)
            }
            Some(bytes) => {
                require(self.moves.is_empty(), "give moves or a record, not both")?;
                let mut records = Records::read(&bytes[..]).map_err(Refusal::unread_record)?;
                records.usual_board = usual_board;

                let choice = board.map(BoardChoice::from).unwrap_or_default();
                let record = records.game(self.game.unwrap_or(1), choice);
                (record.map_err(Refusal::unread_record)?, records.count())
            }
        };

        if let Some(stones) = self.swap2 {
            let fits = [3, 5].contains(&stones) && stones <= record.moves.len();
            require(fits, "swap2 settles the sides after 3 or 5 of the moves")?;
            (record.opening, record.swap2) = (stones, true);
        }
        record.players = self.players.unwrap_or(record.players);
        Ok((record, games))
    }
}

pub(super) fn record(source: Source) -> Answer {
    let (record, games) = source.read()?;

    Ok(json!({
        "games": games,
        "board": record.board(),
        "players": record.players,
        "start": record.start,
        "to_move": record.start.to_move(),
        "moves": record.played(),
        "winning_line": record.end().winning_line(),
        "sgf": record.sgf(SgfKind::PLAY, &[]),
    }))
}

/// An event for each move that is done, and then the review: the same as the command line's.
pub(super) fn review(source: Source, Context { limits, tell, .. }: Context) -> Answer {
    let (record, _) = source.read()?;
    let message = "there is no move to review: a position alone belongs under Search";
    require(!record.moves.is_empty(), message)?;

    let reviewer = Reviewer {
        limits,
        ..Reviewer::default()
    };
    let review = reviewer.review(&record, |done| {
        tell(json!({ "event": "progress", "done": done }))
    });

    // What a stop has left out would make it another review than the command line's.
    if reviewer.limits.stop().is_requested() {
        let message = "the review takes too long here: use `dooz review` for this game";
        return Err(Refusal::out_of_reach(message));
    }

    let mut answer = review.to_json();
    answer["event"] = json!("review");
    Ok(answer)
}
