//! The hunt for a game that beats a player. Finding none proves nothing.

use crate::game::{Cell, Mark, Outcome, State, Variant, random};
use crate::gomoku::{Engine, Net, SearchLimits};
use crate::limits::{Deadline, Limits, Undecided};
use crate::player::{Agent, PlayerError, Referee, Start};

/// The hunter searches this much in its first game, and as much again for each that it has not won.
const FIRST_NODES: u64 = 5000;

/// Until there are so many marks, it draws its moves by lot, so that no two games are alike.
const DRAWN_MARKS: usize = 4;

/// Lets an engine with `net` play O against `player`, until it wins or the time is up. Gives how many
/// games were finished, and the moves of the one that the player lost.
///
/// The player always has X, because the board's value is not known here. Where X can force a
/// win, as it can under renju too on 15×15, an unbeatable player may lose as O.
pub(crate) fn hunt(
    player: &mut dyn Agent,
    board: Variant,
    net: Net,
    limits: &Limits,
) -> Result<(u64, Option<Vec<Cell>>), PlayerError> {
    let referee = Referee {
        board,
        longest_move: None,
        stop: limits.stop().clone(),
    };
    let mut hunter = Hunter {
        engine: Engine::new(net),
        nodes: 0,
        deadline: limits.start(),
    };
    hunter.engine.stop = limits.stop().clone();
    let mut games = 0;

    loop {
        hunter.nodes += FIRST_NODES;
        let start = Start {
            side: Mark::X,
            opening: Vec::new(),
            has_swap2: false,
            rng: random::generator(0, games),
        };

        match referee.play([player, &mut hunter], start) {
            Ok(game) if game.outcome == Outcome::Win(Mark::O) => {
                return Ok((games + 1, Some(game.moves)));
            }
            Ok(_) => games += 1,
            Err(PlayerError::Undecided(Undecided::Time)) => return Ok((games, None)),
            Err(error) => return Err(error),
        }
    }
}

struct Hunter {
    engine: Engine,
    nodes: u64,
    deadline: Deadline,
}

impl Agent for Hunter {
    fn pick(&mut self, state: &State, seed: u64) -> Result<Cell, PlayerError> {
        self.deadline.check()?;
        let (engine, limits) = (&mut self.engine, SearchLimits::nodes(self.nodes));

        let cell = if state.moves().len() < DRAWN_MARKS {
            (engine.net).sample(state, 1.0, &mut random::generator(seed, 0))
        } else {
            engine.choose(state, limits, None).map(|it| it.best())
        };
        cell.ok_or(PlayerError::NoMove)
    }
}
