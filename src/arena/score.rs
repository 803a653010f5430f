//! How the first player of a pair did.

use serde::Serialize;
use serde_json::{Value, json};

use super::tally::{Tally, elo};
use crate::game::{Board, Mark, Position, Swap2, Variant};
use crate::player::{PlayedGame, Player};
use crate::verify::Odds;

/// A pair's result.
#[derive(Clone, Debug)]
pub struct Score {
    pub(crate) names: [String; 2],
    pub(crate) board: Variant,
    /// The shares over both sides.
    pub overall: Odds,
    /// The shares as X and as O, if it had that side in any game.
    pub(crate) sides: [Option<Odds>; 2],
    /// The games that were played. Without any, every game was weighed by its chance.
    pub(crate) sample: Option<Sample>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Sample {
    pub(crate) tally: Tally,
    /// The answer of the SPRT, if there is one.
    pub(crate) gain_shown: Option<bool>,
    /// Whether the match was ended because it brought no new game.
    pub(crate) is_exhausted: bool,
    /// Where the solver was asked: in how many games it found the opening level.
    pub(crate) level: Option<u64>,
    /// For each player that was trained towards a proof.
    pub(crate) strayed: [Strayed; 2],
    pub(crate) choices: Option<Choices>,
}

/// The games in which swap2 came to a choice of sides, and how they went for whoever chose.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Choices {
    pub(crate) games: u64,
    pub(crate) chooser_points: Option<f64>,
    pub(crate) took_x: u64,
    /// The second player added two stones, and so the first chose.
    pub(crate) added_two: u64,
    #[serde(skip)]
    points: f64,
}

/// The games in which the opening made a move that the player would not have made. No proof covers them.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Strayed {
    pub(crate) games: u64,
    pub(crate) lost: u64,
}

impl Sample {
    pub(super) fn note_opening(
        &mut self,
        game: &PlayedGame,
        is_level: Option<bool>,
        proved: [Option<(&dyn Player, Board)>; 2],
    ) {
        if let Some(is_level) = is_level {
            *self.level.get_or_insert(0) += u64::from(is_level);
        }
        if let (Some(choices), Some(Swap2::Chosen { by, side })) = (&mut self.choices, game.swap2) {
            choices.games += 1;
            choices.took_x += u64::from(side == Mark::X);
            choices.added_two += u64::from(by == Mark::X);
            choices.points += f64::from(game.outcome.score_for(side) + 1) / 2.0;
            choices.chooser_points = Some(choices.points / choices.games as f64);
        }

        for (seat, side) in [game.side, game.side.other()].into_iter().enumerate() {
            if proved[seat].is_some_and(|(player, board)| strays(game, player, board, side)) {
                self.strayed[seat].games += 1;
                self.strayed[seat].lost += u64::from(game.outcome.score_for(side) < 0);
            }
        }
    }
}

fn strays(game: &PlayedGame, player: &dyn Player, board: Board, side: Mark) -> bool {
    let mut position = Position::start(board);

    game.moves[..game.opening].iter().any(|&cell| {
        let before = position;
        position = position.play(cell);
        before.to_move() == side && player.choices(&before).is_ok_and(|it| !it.contains(cell))
    })
}

impl Score {
    /// The object that `dooz match --json` prints.
    pub fn to_json(&self) -> Value {
        let sample = self.sample.as_ref();
        let tally = sample.map(|sample| &sample.tally);
        let shares = |odds: Odds| odds.to_json(sample.is_none());

        let mut object = shares(self.overall);
        object["exact"] = json!(sample.is_none());
        object["games"] = json!(tally.map(Tally::games));
        object["distinct_games"] = json!(tally.map(Tally::distinct_games));
        object["exhausted"] = json!(sample.map(|it| it.is_exhausted));
        object["interval"] = json!(tally.map(Tally::interval));
        object["elo"] = json!(tally.and_then(|_| elo(self.overall.points())));
        object["elo_interval"] = json!(tally.map(|it| it.interval().map(elo)));
        object["forfeits"] = json!(tally.map(|it| by_player(it.forfeits)));
        object["gain_shown"] = json!(sample.and_then(|it| it.gain_shown));
        object["level_games"] = json!(sample.and_then(|it| it.level));
        object["outside_proof"] = json!(sample.map(|it| by_player(it.strayed)));
        object["swap2"] = json!(sample.and_then(|it| it.choices));
        object["a"] = json!(self.names[0]);
        object["b"] = json!(self.names[1]);
        object["board"] = json!(self.board);
        object["x"] = json!(self.sides[0].map(shares));
        object["o"] = json!(self.sides[1].map(shares));
        object
    }
}

fn by_player([a, b]: [impl Serialize; 2]) -> Value {
    json!({ "a": a, "b": b })
}
