//! The one form of every error: an HTTP status, and `{"error": MESSAGE}`.
//!
//! The library says what is wrong, and this adds the field of the page that helps.

use std::fmt::Display;

use serde_json::{Value, json};

use super::bounds::QUESTION_TIME;
use crate::analysis::AnalysisError;
use crate::arena::loader::LoadError;
use crate::formats::ReadError;
use crate::player::PlayerError;

pub(super) type Answer<T = Value> = Result<T, Refusal>;

pub(super) struct Refusal {
    pub(super) status: u16,
    pub(super) body: Value,
}

/// Refuses as bad input whatever does not hold.
pub(super) fn require(holds: bool, message: &str) -> Answer<()> {
    holds.then_some(()).ok_or(Refusal::bad_input(message))
}

impl Refusal {
    pub(super) fn new(status: u16, message: impl Display) -> Self {
        let body = json!({ "error": message.to_string() });
        Self { status, body }
    }

    pub(super) fn bad_input(message: impl Display) -> Self {
        Self::new(400, message)
    }

    pub(super) fn not_found(message: impl Display) -> Self {
        Self::new(404, message)
    }

    /// The request is sound, but its answer needs more than the limits allow.
    pub(super) fn out_of_reach(message: impl Display) -> Self {
        Self::new(422, message)
    }

    /// Adds the line and the column of a fault in the user's text.
    pub(super) fn at(mut self, spot: Option<(usize, usize)>) -> Self {
        if let Some((line, column)) = spot {
            (self.body["line"], self.body["column"]) = (line.into(), column.into());
        }
        self
    }

    pub(super) fn unread_record(error: ReadError) -> Self {
        let mut cause = &error;
        if let ReadError::Game(_, inner) = cause {
            cause = inner;
        }

        let advice = match cause {
            ReadError::CellCount(_) | ReadError::OpenSize(_) => " under “Board”",
            ReadError::WrongSize(..) => ": choose that under “Board”",
            ReadError::Moves(..) | ReadError::OtherK(..) => "; “Board” can say otherwise",
            ReadError::OtherRule(_) => "; a choice under “Board” reads its moves all the same",
            _ => "",
        };
        Self::bad_input(format!("cannot read the record: {error}{advice}"))
    }

    /// Search has no field for the size, so the library's advice to give one is of no use there.
    pub(super) fn unread_position(error: ReadError) -> Self {
        let reason = match &error {
            ReadError::CellCount(it) => format!("no square board has {it}: put / between the rows"),
            ReadError::OpenSize(it) => format!("{it}: write the position instead, as xo./.x./..."),
            ReadError::OtherK(_, k) => format!("{error}: set “In a row” to {k}"),
            ReadError::OtherCoding(..) => format!("{error}; here, write x, o and a dot"),
            ReadError::TooLarge(_) => {
                format!("{error} here. Five in a row is under Play, Review and Learn")
            }
            _ => error.to_string(),
        };
        let neither = "this is neither a tree in brackets nor a position";
        Self::bad_input(format!("{neither}: {reason}"))
    }

    pub(super) fn unknown_player() -> Self {
        Self::bad_input(
            "there is no such player. The models are net, the built-in names and run:NUMBER@GAMES; \
             random, rules, minimax, alphabeta:DEPTH, mcts:PLAYOUTS and engine:LIMIT:MODEL make \
             moves. The page opens no file and runs no exec: player",
        )
    }
}

impl From<AnalysisError> for Refusal {
    fn from(error: AnalysisError) -> Self {
        match error {
            AnalysisError::Loader(error) => error.into(),
            error => Self::bad_input(error),
        }
    }
}

impl From<LoadError> for Refusal {
    fn from(error: LoadError) -> Self {
        match error {
            LoadError::Unknown(_) => Self::unknown_player(),
            LoadError::NoNet(board) => {
                Self::bad_input(format!("no net is built in for {board}: train one first"))
            }
            error => Self::bad_input(error),
        }
    }
}

impl From<PlayerError> for Refusal {
    fn from(error: PlayerError) -> Self {
        match error {
            PlayerError::Undecided(_) => Self::out_of_reach(format!(
                "this move is out of reach within {} seconds: choose another opponent",
                QUESTION_TIME.as_secs()
            )),
            error => Self::new(500, error),
        }
    }
}
