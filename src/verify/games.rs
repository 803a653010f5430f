//! A match of seeded games, for players or boards that rule exact odds out.

use rand::RngExt;

use super::opening::{Opening, Openings};
use super::{GainTest, Tally, asking};
use crate::game::random::{self, Generator};
use crate::game::{Board, Cell, Mark, Outcome, Position};
use crate::limits::{Deadline, Limits, Undecided};
use crate::player::{Player, PlayerError};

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
    test: Option<GainTest>,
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
            test: None,
            limits: Limits::default(),
        }
    }

    /// The same seed gives the same games, on any number of threads.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How many moves of each game are drawn by lot: among those that keep the board's value,
    /// or anywhere if the solver [cannot tell](PlayedGame::is_level).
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

    /// The match ends as soon as this test has an answer, or else when its games run out.
    #[must_use]
    pub fn with_test(self, test: Option<GainTest>) -> Self {
        Self { test, ..self }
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
        let mut openings = Openings::new(self.board, self.opening, &self.limits);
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
            let draw = |number| self.start(number, &mut openings);
            let batch: Vec<Start> = numbers
                .by_ref()
                .take(size)
                .map(draw)
                .collect::<Result<_, _>>()?;
            let play = |start: &Start| self.play_one(start, players, &stop);

            for game in asking::for_each(&players, &batch, play)? {
                tally.add(&game);
                on_game(&game);

                if self.test.is_some_and(|test| test.answer(&tally).is_some()) {
                    return Ok(tally);
                }
            }
        }
        Ok(tally)
    }

    /// Openings are drawn in order, so that they do not depend on the threads.
    fn start(&self, number: u32, openings: &mut Openings) -> Result<Start, Undecided> {
        let pair = u64::from(number / 2);
        let mut generator = random::generator(self.seed, pair);

        let opening = match self.listed.len() {
            0 => openings.draw(&mut generator)?,
            count => Opening {
                moves: self.listed[pair as usize % count].clone(),
                is_level: false,
            },
        };

        Ok(Start {
            side: Mark::BOTH[number as usize % 2],
            opening,
            // From here on the two games of a pair must not share their luck.
            luck: random::generator(generator.random(), u64::from(number)),
        })
    }

    fn play_one(
        &self,
        start: &Start,
        [player, opponent]: [&dyn Player; 2],
        stop: &Deadline,
    ) -> Result<PlayedGame, PlayerError> {
        let (side, mut generator) = (start.side, start.luck.clone());
        let mut moves = start.opening.moves.clone();

        let mut position = Position::start(self.board);
        let mut play = |&&cell: &&Cell| position.try_play(cell).map(|next| position = next);
        let opening = moves.iter().take_while(|cell| play(cell).is_ok()).count();
        moves.truncate(opening);

        loop {
            if let Some(outcome) = position.outcome() {
                return Ok(PlayedGame {
                    board: self.board,
                    side,
                    moves,
                    opening,
                    is_level: start.opening.is_level,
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

struct Start {
    side: Mark,
    opening: Opening,
    luck: Generator,
}

/// One finished game of a match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayedGame {
    board: Board,
    side: Mark,
    moves: Vec<Cell>,
    opening: usize,
    is_level: bool,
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

    /// Whether the solver has shown that the opening keeps the value of the empty board.
    pub fn is_level(&self) -> bool {
        self.is_level
    }

    /// Whether the opening made a move for `side` that `player` would not have made. No
    /// [proof](crate::proof) covers such a game.
    ///
    /// # Errors
    /// If the player cannot answer.
    pub fn strays_from(&self, player: &dyn Player, side: Mark) -> Result<bool, PlayerError> {
        let mut position = Position::start(self.board);

        for &cell in &self.moves[..self.opening] {
            if position.to_move() == side && !player.choices(&position)?.contains(cell) {
                return Ok(true);
            }
            position = position.play(cell);
        }
        Ok(false)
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
