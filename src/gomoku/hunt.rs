//! The hunt for a game that beats a player. Finding none proves nothing.

use crate::game::{Cell, Mark, Outcome, State, Variant, random};
use crate::gomoku::engine::{Engine, SearchLimits};
use crate::gomoku::net::Net;
use crate::limits::{Deadline, Limits, Undecided};
use crate::player::{Agent, OnFault, PlayerError, Referee, Start};

/// The hunter searches this much in its first game, and as much again for each that it has not won.
const FIRST_NODES: u64 = 5000;

/// Until there are so many marks, it draws its moves by lot, so that no two games are alike.
const DRAWN_MARKS: usize = 4;

/// What a hunt has found.
#[derive(Clone, Debug)]
pub struct Hunt {
    games: u64,
    lost: Option<State>,
}

impl Hunt {
    /// Lets an engine with `net` play O against `player`, until it wins or the time is up.
    ///
    /// The player always has X, because the board's value is not known here. Where X can force a
    /// win, an unbeatable player may lose as O; on no board may it lose as X.
    ///
    /// # Errors
    /// If the player fails, or a stop is requested.
    pub fn run(
        player: &mut dyn Agent,
        board: Variant,
        net: &Net,
        limits: &Limits,
    ) -> Result<Self, PlayerError> {
        let referee = Referee {
            board,
            on_fault: OnFault::Fail,
            stop: limits.stop().clone(),
        };
        let mut hunter = Hunter {
            engine: Engine::new(net.clone())
                .with_limits(&Limits::default().with_stop(limits.stop().clone())),
            nodes: 0,
            deadline: limits.start(),
        };
        let mut hunt = Self {
            games: 0,
            lost: None,
        };

        while hunt.lost.is_none() {
            hunter.nodes += FIRST_NODES;
            let start = Start {
                side: Mark::X,
                opening: Vec::new(),
                rng: random::generator(0, hunt.games),
            };

            let game = match referee.play([player, &mut hunter], start) {
                Err(PlayerError::Undecided(Undecided::Time)) => break,
                game => game?,
            };
            hunt.games += 1;

            if game.outcome == Outcome::Win(Mark::O) {
                let mut moves = game.moves.iter();
                hunt.lost = moves.try_fold(State::start(board), |it, &cell| it.after(cell));
            }
        }
        Ok(hunt)
    }

    /// How many games were finished.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The end of the game that the player lost, with its moves from the empty board.
    pub fn lost_game(&self) -> Option<&State> {
        self.lost.as_ref()
    }
}

struct Hunter {
    engine: Engine,
    nodes: u64,
    deadline: Deadline,
}

impl Agent for Hunter {
    fn pick(&mut self, position: &State, seed: u64) -> Result<Cell, PlayerError> {
        self.deadline.check()?;

        let cell = if position.moves().len() < DRAWN_MARKS {
            self.engine
                .net
                .sample(position, 1.0, &mut random::generator(seed, 0))
        } else {
            let thought = self
                .engine
                .choose(position, SearchLimits::nodes(self.nodes));
            thought.map(|thought| thought.best())
        };
        cell.ok_or(PlayerError::NoMove)
    }
}
