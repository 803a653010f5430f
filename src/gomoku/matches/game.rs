//! One game, under a referee.

use std::time::{Duration, Instant};

use rand::RngExt;

use crate::game::random::Generator;
use crate::game::{Cell, Forfeit, Mark, Outcome, State};
use crate::limits::{Stop, Undecided};
use crate::player::{Agent, PlayerError};
use crate::verify::Tally;

/// One finished game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayedGame {
    side: Mark,
    opening: usize,
    end: State,
    forfeit: Option<Forfeit>,
}

impl PlayedGame {
    /// The side that the match's first player had.
    pub fn side(&self) -> Mark {
        self.side
    }

    /// The position at the end, with all the moves that led to it.
    pub fn end(&self) -> &State {
        &self.end
    }

    /// How many of the first moves were the opening's, and not the players'.
    pub fn opening(&self) -> usize {
        self.opening
    }

    /// How the game ended.
    pub fn outcome(&self) -> Outcome {
        let by_forfeit = Outcome::Win(self.end.to_move().other());
        self.end.outcome().unwrap_or(by_forfeit)
    }

    /// Why the loser forfeited the game, if it did.
    pub fn forfeit(&self) -> Option<&Forfeit> {
        self.forfeit.as_ref()
    }

    /// The game as it is saved.
    pub(crate) fn record(&self) -> crate::game::Record {
        crate::game::Record {
            opening: self.opening,
            outcome: Some(self.outcome()),
            forfeit: self.forfeit.clone(),
            ..crate::game::Record::new(State::start(self.end.board()), self.end.moves().to_vec())
        }
    }

    /// Adds the game to the first player's results.
    pub fn count_in(&self, tally: &mut Tally) {
        tally.count(self.side, self.outcome());

        if self.forfeit.is_some() {
            tally.count_forfeit(usize::from(self.end.to_move() != self.side));
        }
    }
}

pub(super) struct Referee<'a> {
    /// A move that takes longer loses the game.
    pub(super) longest_move: Duration,
    pub(super) stop: &'a Stop,
}

impl Referee<'_> {
    /// Plays on from `opening`, with the first of `players` on `side`.
    pub(super) fn play(
        &self,
        mut players: [&mut dyn Agent; 2],
        side: Mark,
        opening: State,
        generator: &mut Generator,
    ) -> Result<PlayedGame, PlayerError> {
        for player in &mut players {
            player.new_game(opening.board())?;
        }

        let mut game = PlayedGame {
            side,
            opening: opening.moves().len(),
            end: opening,
            forfeit: None,
        };

        while !game.end.is_over() && game.forfeit.is_none() {
            let mover = &mut players[usize::from(game.end.to_move() != side)];
            let started = Instant::now();
            let answer = mover.pick(&game.end, generator.random());

            // A player that was ended by an interruption is not to blame.
            if self.stop.is_requested() {
                return Err(Undecided::Stopped.into());
            }
            game.forfeit = match answer {
                Ok(cell) => self.accept(cell, started.elapsed(), &mut game.end).err(),
                Err(PlayerError::Failed(fault)) => Some(match fault.downcast() {
                    Ok(forfeit) => *forfeit,
                    Err(fault) => Forfeit::by_fault(fault.to_string()),
                }),
                Err(error) => return Err(error),
            };
        }
        Ok(game)
    }

    fn accept(&self, cell: Cell, time: Duration, position: &mut State) -> Result<(), Forfeit> {
        if time > self.longest_move {
            let seconds = time.as_secs_f64();
            return Err(Forfeit::on_time(format!(
                "it took {seconds:.2} s for a move"
            )));
        }

        position
            .play(cell)
            .map_err(|refusal| Forfeit::by_fault(format!("it played cell {cell}, but {refusal}")))
    }
}
