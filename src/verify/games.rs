//! A match of seeded games, for players or boards that rule exact odds out.

use rand::RngExt;

use super::opening::Openings;
use super::{Tally, asking};
use crate::game::{Board, Cell, Mark, Outcome, Position};
use crate::limits::{Deadline, Limits};
use crate::player::{Player, PlayerError};
use crate::random;

/// How many games each thread gets between two reports.
const GAMES_PER_THREAD: usize = 8;

/// The terms of a match. Games come in pairs: one opening, played from both sides.
///
/// ```
/// use dooz::game::Board;
/// use dooz::player::{Minimax, Random};
/// use dooz::verify::Match;
///
/// let terms = Match::new(Board::classic(), 100).with_seed(7);
/// let tally = terms.play(&Minimax::default(), &Random::new(), |_game| {})?;
///
/// assert_eq!((tally.games(), tally.overall().loss().value()), (100, 0.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Match {
    board: Board,
    games: u32,
    seed: u64,
    opening: usize,
    listed: Vec<Vec<Cell>>,
    limits: Limits,
}

impl Match {
    /// How many moves are drawn by lot, unless [`with_opening`](Self::with_opening) says otherwise.
    pub const DEFAULT_OPENING: usize = 2;

    /// A match of this many games in all, with seed 0.
    pub fn new(board: Board, games: u32) -> Self {
        Self {
            board,
            games,
            seed: 0,
            opening: Self::DEFAULT_OPENING,
            listed: Vec::new(),
            limits: Limits::default(),
        }
    }

    /// The same seed gives the same games, on any number of threads.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How many moves of each game are drawn by lot: among the optimal moves on a board of up to
    /// 20 cells, and anywhere on a larger one.
    #[must_use]
    pub fn with_opening(self, opening: usize) -> Self {
        Self { opening, ..self }
    }

    /// The games start with these moves in turn, and no opening is drawn. An opening is followed
    /// for as long as its moves are legal.
    #[must_use]
    pub fn with_openings(self, listed: Vec<Vec<Cell>>) -> Self {
        Self { listed, ..self }
    }

    /// The limits for choosing an opening, and the switch that stops the match.
    /// The players keep to limits of their own.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Plays the games on all cores, and hands each to `on_game`, in order.
    ///
    /// # Errors
    /// If a player fails, a limit is reached, or a stop is requested.
    pub fn play(
        &self,
        player: &dyn Player,
        opponent: &dyn Player,
        mut on_game: impl FnMut(&PlayedGame),
    ) -> Result<Tally, PlayerError> {
        let openings = Openings::new(self.board, self.opening, &self.limits);
        let stop = self
            .limits
            .clone()
            .with_time(std::time::Duration::MAX)
            .start();
        let players = [player, opponent];

        let mut tally = Tally::default();
        let mut numbers = 0..self.games;

        while !numbers.is_empty() {
            let size = GAMES_PER_THREAD * rayon::current_num_threads();
            let batch: Vec<u32> = numbers.by_ref().take(size).collect();
            let play = |&number: &u32| self.play_one(number, players, &openings, &stop);

            for game in asking::for_each(&players, &batch, play)? {
                tally.add(&game);
                on_game(&game);
            }
        }
        Ok(tally)
    }

    fn play_one(
        &self,
        number: u32,
        [player, opponent]: [&dyn Player; 2],
        openings: &Openings,
        stop: &Deadline,
    ) -> Result<PlayedGame, PlayerError> {
        let (pair, side) = (u64::from(number / 2), Mark::BOTH[number as usize % 2]);
        let mut generator = random::generator(self.seed, pair);
        let mut moves = match self.listed.len() {
            0 => openings.draw(&mut generator)?,
            count => self.listed[pair as usize % count].clone(),
        };

        let mut position = Position::start(self.board);
        let mut play = |&&cell: &&Cell| position.try_play(cell).map(|next| position = next);
        let opening = moves.iter().take_while(|cell| play(cell).is_ok()).count();
        moves.truncate(opening);

        // From here on the two games of a pair must not share their luck.
        let mut generator = random::generator(generator.random(), u64::from(number));

        loop {
            if let Some(outcome) = position.outcome() {
                return Ok(PlayedGame {
                    side,
                    moves,
                    opening,
                    outcome,
                });
            }
            stop.check()?;

            let is_players_turn = position.to_move() == side;
            let mover = if is_players_turn { player } else { opponent };
            let cell = asking::pick(mover, &position, generator.random())?;

            moves.push(cell);
            position = position.play(cell);
        }
    }
}

/// One finished game of a match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayedGame {
    side: Mark,
    moves: Vec<Cell>,
    opening: usize,
    outcome: Outcome,
}

impl PlayedGame {
    /// The side that the match's first player had.
    pub fn side(&self) -> Mark {
        self.side
    }

    /// The moves from the empty board, X first.
    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    /// How many of the first moves were drawn by lot.
    pub fn opening(&self) -> usize {
        self.opening
    }

    /// How the game ended.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }
}

impl Tally {
    /// Counts one more game.
    pub fn add(&mut self, game: &PlayedGame) {
        self.count(game.side, game.outcome);
    }
}
