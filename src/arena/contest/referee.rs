//! Chooses the referee, and lets it score one pair at a time.

use serde_json::{Value, json};

use super::{ContestError, Event, Score, Terms, gomoku, small};
use crate::arena::loader::{LoadError, Loader, PlayerName};
use crate::game::{Mark, Variant};
use crate::player::PlayerError;
use crate::verify::{GainTest, Odds, Tally};

/// Players that are ready to meet.
pub struct Contest<'a> {
    board: Variant,
    names: Vec<String>,
    opening: usize,
    test: Option<GainTest>,
    referee: Referee<'a>,
}

enum Referee<'a> {
    Small(Box<small::Referee>),
    Gomoku(Box<gomoku::Referee<'a>>),
}

impl<'a> Contest<'a> {
    /// Makes the players. If one is made for five in a row, that game's referee has them all.
    ///
    /// # Errors
    /// If a player cannot be made, or the openings cannot be read.
    pub fn new(
        loader: &'a Loader,
        players: &'a [PlayerName],
        board: Variant,
        terms: Terms,
    ) -> Result<Self, ContestError> {
        let mut is_for_five = false;
        for player in players {
            is_for_five |= loader.is_for_five(player)?;
        }
        let test = terms.test;

        let (names, opening, referee) = match board.small().filter(|_| !is_for_five) {
            Some(board) => {
                let referee = small::Referee::new(loader, players, board, terms)?;
                (
                    referee.names(),
                    referee.opening,
                    Referee::Small(referee.into()),
                )
            }
            None => {
                let board = board.five().map_err(LoadError::from)?;
                let referee = gomoku::Referee::new(loader, players, board, terms)?;
                (
                    referee.names(),
                    referee.opening,
                    Referee::Gomoku(referee.into()),
                )
            }
        };

        Ok(Self {
            board,
            names,
            opening,
            test,
            referee,
        })
    }

    /// What to call the players.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// How many moves a drawn opening has.
    pub fn opening(&self) -> usize {
        self.opening
    }

    /// How the first of two players does, given their places in the list.
    ///
    /// # Errors
    /// If a player fails outside a game of five in a row, or a stop is requested.
    ///
    /// # Panics
    /// If a place is not in the list.
    pub fn play(
        &self,
        pair: [usize; 2],
        mut on_event: impl FnMut(Event),
    ) -> Result<Score, PlayerError> {
        match &self.referee {
            Referee::Small(referee) => referee.score(pair, &mut on_event),
            Referee::Gomoku(referee) => referee.score(pair, &mut on_event),
        }
    }

    /// The object that `dooz match --json` prints for a pair.
    pub fn to_json(&self, [first, second]: [usize; 2], score: &Score) -> Value {
        let (tally, openings) = (score.tally(), score.openings());
        let shares = |odds: Odds| odds.to_json(tally.is_none());

        let mut object = shares(score.overall());
        object["exact"] = json!(tally.is_none());
        object["games"] = json!(tally.map(Tally::games));
        object["interval"] = json!(tally.map(Tally::interval));
        object["elo"] = json!(tally.and_then(Tally::elo));
        object["elo_interval"] = json!(tally.map(Tally::elo_interval));
        object["forfeits"] = json!(tally.map(|it| by_player(it.forfeits())));
        object["gain_shown"] = json!(tally.and_then(|it| self.test?.answer(it)));
        object["level_games"] = json!(openings.and_then(|it| it.level));
        object["outside_proof"] = json!(openings.map(|it| by_player(it.strayed)));
        object["a"] = json!(self.names.get(first));
        object["b"] = json!(self.names.get(second));
        object["board"] = json!(self.board.to_string());
        object["x"] = json!(score.playing(Mark::X).map(shares));
        object["o"] = json!(score.playing(Mark::O).map(shares));
        object
    }
}

fn by_player([a, b]: [impl serde::Serialize; 2]) -> Value {
    json!({ "a": a, "b": b })
}
