//! One game between two players, under a referee.

use std::time::{Duration, Instant};

use rand::RngExt;

use super::exec::Fault;
use super::{Agent, Player, PlayerError};
use crate::game::random::{self, Generator};
use crate::game::{
    Board, Cell, Forfeit, Mark, MoveError, Outcome, Position, State, Swap2, Variant,
};
use crate::limits::Stop;

/// All that decides a game, besides its players.
pub(crate) struct Start {
    /// The first player's side, unless swap2 changes it.
    pub(crate) side: Mark,
    /// Legal moves from the empty board.
    pub(crate) opening: Vec<Cell>,
    /// Whether swap2 goes on from there.
    pub(crate) has_swap2: bool,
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
            has_swap2: false,
            rng: random::generator(rng_of_pair.random(), number.into()),
        }
    }
}

/// A finished game.
pub struct PlayedGame {
    /// The first player's side.
    pub(crate) side: Mark,
    pub(crate) moves: Vec<Cell>,
    /// How many of the moves were given, and not the players' own.
    pub(crate) opening: usize,
    /// How far swap2 came, if it was played.
    pub(crate) swap2: Option<Swap2>,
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

        let mut swap2 = start.has_swap2.then(|| Swap2::at(&state)).transpose()?;

        let (outcome, forfeit) = loop {
            if let Some(outcome) = state.outcome() {
                break (outcome, None);
            }
            let mover = swap2.and_then(Swap2::asked).unwrap_or(state.to_move());
            let side = swap2.map_or(start.side, |it| it.side_of(start.side));
            let (agent, seed) = (&mut agents[usize::from(mover != side)], start.rng.random());

            let step = swap2.as_mut().filter(|step| step.asked().is_some());
            let forfeit = self.hear(*agent, step, &mut state, seed)?;
            if forfeit.is_some() {
                break (Outcome::Win(mover.other()), forfeit);
            }
        };

        Ok(PlayedGame {
            side: swap2.map_or(start.side, |it| it.side_of(start.side)),
            moves: state.moves().to_vec(),
            opening: start.opening.len(),
            swap2,
            outcome,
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
                    swap2: None,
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

    /// Makes the agent's move or its `step` of swap2, or says why it forfeits the game.
    fn hear(
        &self,
        agent: &mut dyn Agent,
        step: Option<&mut Swap2>,
        state: &mut State,
        seed: u64,
    ) -> Result<Option<Forfeit>, PlayerError> {
        let started = Instant::now();
        let answer = match step {
            Some(_) => agent.swap2(state, seed),
            None => agent.pick(state, seed).map(|cell| vec![cell]),
        };

        // A player that knows no swap2 is asked for its stones one by one.
        let count = answer.as_ref().map_or(1, |stones| stones.len().max(1));
        let time = started.elapsed() / count as u32;

        // A player that was ended by an interruption is not to blame.
        self.stop.check()?;

        let Some(longest_move) = self.longest_move else {
            place(&answer?, step, state).map_err(|forfeit| PlayerError::Failed(forfeit.into()))?;
            return Ok(None);
        };

        Ok(match answer {
            Ok(_) if time > longest_move => {
                let reason = format!("it took {:.2} s for a move", time.as_secs_f64());
                Some(Forfeit::OnTime(reason))
            }
            Ok(stones) => place(&stones, step, state).err(),
            Err(PlayerError::Failed(fault)) => Some(
                (fault.downcast_ref()).map_or(Forfeit::ByFault(fault.to_string()), Fault::forfeit),
            ),
            Err(error) => return Err(error),
        })
    }
}

/// Outside swap2, an answer is one stone.
fn place(stones: &[Cell], step: Option<&mut Swap2>, state: &mut State) -> Result<(), Forfeit> {
    if let Some(step) = step {
        *step = (step.answer(state, stones)).map_err(|why| Forfeit::ByFault(why.to_string()))?;
        return Ok(());
    }

    state.play(stones[0]).map_err(|refusal| match refusal {
        MoveError::Forbidden(foul) => Forfeit::Forbidden(stones[0], foul),
        _ => Forfeit::ByFault(format!("it played cell {}, but {refusal}", stones[0])),
    })
}
