//! One game between two players, under a referee.

use std::time::{Duration, Instant};

use rand::RngExt;

use super::exec::Fault;
use super::{Agent, Player, PlayerError};
use crate::game::random::{self, Generator};
use crate::game::{Board, Cell, Forfeit, Mark, Outcome, Position, State, Variant};
use crate::limits::Stop;

/// All that decides a game, besides its players.
pub(crate) struct Start {
    /// The first player's side.
    pub(crate) side: Mark,
    /// Legal moves from the empty board.
    pub(crate) opening: Vec<Cell>,
    pub(crate) rng: Generator,
}

impl Start {
    /// Games come in pairs: one opening, played from both sides. This generator draws that opening.
    pub(crate) fn rng_of_pair(seed: u64, number: u32) -> Generator {
        random::generator(seed, (number / 2).into())
    }

    /// A match's game with this number. From here on, the two games of a pair share no random numbers.
    pub(crate) fn new(number: u32, opening: Vec<Cell>, mut rng_of_pair: Generator) -> Self {
        Self {
            side: Mark::BOTH[number as usize % 2],
            opening,
            rng: random::generator(rng_of_pair.random(), number.into()),
        }
    }
}

/// A finished game.
pub struct PlayedGame {
    /// The first player's side.
    pub(crate) side: Mark,
    pub(crate) moves: Vec<Cell>,
    /// How many of the moves were the opening's.
    pub(crate) opening: usize,
    pub(crate) outcome: Outcome,
    pub(crate) forfeit: Option<Forfeit>,
}

pub(crate) struct Referee {
    pub(crate) board: Variant,
    /// With it, a slower move loses the game, as a crash or an illegal move does. Without it,
    /// those end the game with an error.
    pub(crate) longest_move: Option<Duration>,
    pub(crate) stop: Stop,
}

impl Referee {
    /// An agent that cannot even start the game is an error, and no forfeit.
    pub(crate) fn play(
        &self,
        mut agents: [&mut dyn Agent; 2],
        mut start: Start,
    ) -> Result<PlayedGame, PlayerError> {
        for agent in &mut agents {
            agent.new_game(self.board)?;
        }
        let mut state = State::start(self.board);
        for &cell in &start.opening {
            state.play(cell).map_err(|_| PlayerError::NoMove)?;
        }

        let mut forfeit = None;
        while !state.is_over() && forfeit.is_none() {
            let mover = &mut agents[usize::from(state.to_move() != start.side)];
            let started = Instant::now();
            let answer = mover.pick(&state, start.rng.random());

            // A player that was ended by an interruption is not to blame.
            self.stop.check()?;
            forfeit = self.accept(answer, started.elapsed(), &mut state)?;
        }

        Ok(PlayedGame {
            side: start.side,
            moves: state.moves().to_vec(),
            opening: start.opening.len(),
            outcome: (state.outcome()).unwrap_or(Outcome::Win(state.to_move().other())),
            forfeit,
        })
    }

    /// The same game on the compact position, where nothing is forfeited. Many threads can share
    /// such players, and a game may take under a microsecond.
    pub(crate) fn play_small(
        &self,
        board: Board,
        players: [&dyn Player; 2],
        mut start: Start,
    ) -> Result<PlayedGame, PlayerError> {
        let (opening, mut moves) = (start.opening.len(), start.opening);
        let mut position = (moves.iter()).fold(Position::start(board), |it, &cell| it.play(cell));
        moves.reserve(board.cells().len() - opening);

        loop {
            if let Some(outcome) = position.outcome() {
                return Ok(PlayedGame {
                    side: start.side,
                    moves,
                    opening,
                    outcome,
                    forfeit: None,
                });
            }
            self.stop.check()?;

            let mover = players[usize::from(position.to_move() != start.side)];
            let cell = mover.pick(&position, start.rng.random())?;
            position = position.after(cell).ok_or(PlayerError::NoMove)?;
            moves.push(cell);
        }
    }

    /// Makes the move, or says why it forfeits the game.
    fn accept(
        &self,
        answer: Result<Cell, PlayerError>,
        time: Duration,
        state: &mut State,
    ) -> Result<Option<Forfeit>, PlayerError> {
        let Some(longest_move) = self.longest_move else {
            state.play(answer?).map_err(|_| PlayerError::NoMove)?;
            return Ok(None);
        };

        Ok(match answer {
            Ok(_) if time > longest_move => {
                let reason = format!("it took {:.2} s for a move", time.as_secs_f64());
                Some(Forfeit::OnTime(reason))
            }
            Ok(cell) => (state.play(cell).err())
                .map(|refusal| Forfeit::ByFault(format!("it played cell {cell}, but {refusal}"))),
            Err(PlayerError::Failed(fault)) => Some(
                (fault.downcast_ref()).map_or(Forfeit::ByFault(fault.to_string()), Fault::forfeit),
            ),
            Err(error) => return Err(error),
        })
    }
}
