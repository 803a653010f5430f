//! Whole games: reading a record, writing it as SGF, and reviewing it.

use crate::analysis::{Review, Reviewer};
use crate::formats::Records;
use crate::game::{BoardChoice, Record, State, Variant};
use axum::Json;
use axum::response::Response;
use serde::Deserialize;
use serde_json::{Value, json};

use super::bounds::{QUESTION_TIME, REVIEW_TIME};
use super::events::Events;
use super::question;
use super::refusal::{Answer, Refusal, Sent};
use super::state::Shared;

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
    fn read(self) -> Result<(Record, usize), Refusal> {
        let parse = |board: &Option<String>| board.as_deref().map(question::board).transpose();
        let (board, usual_board) = (parse(&self.board)?, parse(&self.usual_board)?);

        let (mut record, games) = match &self.record {
            None => {
                let board = board.unwrap_or(crate::game::Board::classic().into());
                let end = question::after(board, &self.moves)?;
                (Record::new(State::start(board), end.moves().to_vec()), 1)
            }
            Some(_) if !self.moves.is_empty() => {
                return Err(Refusal::bad_input("give moves or a record, not both"));
            }
            Some(file) => file.game(self.game.unwrap_or(1), board, usual_board)?,
        };

        record.players = self.players.unwrap_or(record.players);
        Ok((record, games))
    }
}

impl File {
    fn game(
        &self,
        number: usize,
        board: Option<Variant>,
        usual_board: Option<Variant>,
    ) -> Result<(Record, usize), Refusal> {
        let unread = |error| Refusal::bad_input(format!("cannot read the record: {error}"));
        let bytes = match self {
            Self::Text(text) => text.as_bytes(),
            Self::Bytes(bytes) => bytes,
        };

        let mut records = Records::read(bytes).map_err(unread)?;
        if let Some(board) = usual_board {
            records = records.with_usual_board(board);
        }

        let choice = board.map(BoardChoice::from).unwrap_or_default();
        let record = records.game(number, choice).map_err(unread)?;
        Ok((record, records.count()))
    }
}

pub(super) async fn record(server: Shared, sent: Sent<Source>) -> Answer {
    let Json(source) = sent?;

    let read = move |_| {
        let (record, games) = source.read()?;
        let end = record.positions().pop();

        Ok(Json(json!({
            "games": games,
            "board": record.board().to_string(),
            "players": record.players,
            "start": record.start.to_string(),
            "to_move": record.start.to_move().letter(),
            "moves": record.moves,
            "winning_line": end.map(|end| end.winning_line()),
            "sgf": record.to_played_sgf(),
        })))
    };
    server.workers.ask(QUESTION_TIME, read).await
}

/// An event for each move that is done, and then the review.
pub(super) async fn review(server: Shared, sent: Sent<Source>) -> Result<Response, Refusal> {
    let Json(source) = sent?;
    let (record, _) = server.workers.ask(QUESTION_TIME, |_| source.read()).await?;

    if record.moves.is_empty() {
        let message = "there is no move to review: a position alone belongs under Search";
        return Err(Refusal::bad_input(message));
    }

    let review = move |limits, events: &Events| {
        let reviewer = Reviewer {
            limits,
            ..Reviewer::default()
        };

        let tell = |done| events.send(json!({ "event": "progress", "done": done }));
        events.send(describe(&reviewer.review(&record, tell)));
        Ok(())
    };
    server.workers.follow(REVIEW_TIME, review)
}

fn describe(review: &Review) -> Value {
    let name = |cell| review.record.board().cell_name(cell);

    let moves = review.moves.iter().map(|made| {
        json!({
            "number": made.number,
            "side": made.side,
            "played": made.played,
            "best": made.best,
            "mistake": made.mistake,
            "remark": made.remark(name),
        })
    });

    json!({
        "event": "review",
        "summary": review.summary(name),
        "standings": review.standings,
        "moves": moves.collect::<Value>(),
    })
}
