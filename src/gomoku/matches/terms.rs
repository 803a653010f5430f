//! A match: many games, several at a time.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc;
use std::time::Duration;

use rand::RngExt;

use super::game::{PlayedGame, Referee};
use crate::game::random::{self, Generator};
use crate::game::{Mark, State, Variant};
use crate::gomoku::engine::{Engine, SearchLimits};
use crate::gomoku::net::Net;
use crate::gomoku::opening;
use crate::limits::Stop;
use crate::player::{Agent, PlayerError};
use crate::verify::{GainTest, Tally};

/// A drawn opening is the most level of this many, each judged by a search of so many nodes.
const OPENING_TRIES: usize = 16;
const OPENING_NODES: u64 = 1000;

/// Makes a player. A match needs one for each game that it plays at the same time.
pub type Entrant<'a> = dyn Fn() -> Result<Box<dyn Agent>, PlayerError> + Sync + 'a;

/// The terms of a match. Games come in pairs: one opening, played from both sides.
///
/// ```
/// use dooz::gomoku::{Variant, Match};
/// use dooz::player::{Random, Rules};
///
/// let terms = Match::new(Variant::GOMOKU, 10).with_seed(7);
/// let tally = terms.play(&|| Ok(Box::new(Rules::new())), &|| Ok(Box::new(Random::new())), |_| {})?;
///
/// assert_eq!((tally.games(), tally.forfeits()), (10, [0, 0]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Match {
    board: Variant,
    games: u32,
    seed: u64,
    openings: Openings,
    longest_move: Duration,
    threads_per_game: usize,
    test: Option<GainTest>,
    stop: Stop,
}

#[derive(Clone, Debug)]
enum Openings {
    Listed(Vec<State>),
    Drawn { marks: usize, judge: Net },
}

/// A game's number, and what became of it.
type Report = (u32, Result<PlayedGame, PlayerError>);

impl Match {
    /// How many marks a drawn opening should have.
    pub const DEFAULT_OPENING: usize = 4;

    /// A match of this many games in all, from the empty board, with seed 0 and no clock.
    pub fn new(board: Variant, games: u32) -> Self {
        Self {
            board,
            games,
            seed: 0,
            openings: Openings::Listed(Vec::new()),
            longest_move: Duration::MAX,
            threads_per_game: 1,
            test: None,
            stop: Stop::default(),
        }
    }

    /// Between players without a clock, the same seed gives the same games on any number of threads.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The games start from these positions in turn, and from the first again if they run out.
    #[must_use]
    pub fn with_openings(self, openings: Vec<State>) -> Self {
        let openings = Openings::Listed(openings);
        Self { openings, ..self }
    }

    /// The games start from so many marks, drawn by lot anywhere on the board, that an engine
    /// with the net `judge` finds level.
    #[must_use]
    pub fn with_drawn_openings(self, marks: usize, judge: Net) -> Self {
        let openings = Openings::Drawn { marks, judge };
        Self { openings, ..self }
    }

    /// A player that takes longer for a move forfeits the game.
    #[must_use]
    pub fn with_longest_move(self, longest_move: Duration) -> Self {
        Self {
            longest_move,
            ..self
        }
    }

    /// A player thinks on so many threads, so fewer games are played at the same time.
    #[must_use]
    pub fn with_threads_per_game(self, threads: usize) -> Self {
        Self {
            threads_per_game: threads.max(1),
            ..self
        }
    }

    /// The match ends as soon as this test has an answer, or else when its games run out.
    #[must_use]
    pub fn with_test(self, test: Option<GainTest>) -> Self {
        Self { test, ..self }
    }

    /// The switch that stops the match.
    #[must_use]
    pub fn with_stop(self, stop: Stop) -> Self {
        Self { stop, ..self }
    }

    /// Plays a game on each core, and hands the finished ones to `on_game`, in order.
    ///
    /// # Errors
    /// If a player cannot be made or cannot start a game, or a stop is requested. A fault within
    /// a game only forfeits that game. Even after an error, `on_game` gets every finished game.
    pub fn play(
        &self,
        player: &Entrant,
        opponent: &Entrant,
        mut on_game: impl FnMut(&PlayedGame),
    ) -> Result<Tally, PlayerError> {
        let next = AtomicU32::new(0);
        let mut tally = Tally::default();
        let is_answered =
            |tally: &Tally| self.test.is_some_and(|test| test.answer(tally).is_some());

        // The games that are under way at the answer do not count, so that it stands.
        let mut count = |game: PlayedGame| {
            if !is_answered(&tally) {
                game.count_in(&mut tally);
                on_game(&game);
            }
            if is_answered(&tally) {
                next.store(self.games, Ordering::Relaxed);
            }
        };

        let (mut early, mut due, mut failure) = (BTreeMap::new(), 0, None);
        let mut receive = |(number, result): Report| {
            match result {
                Ok(game) => _ = early.insert(number, game),
                Err(error) => _ = failure.get_or_insert(error),
            }
            while let Some(game) = early.remove(&due) {
                count(game);
                due += 1;
            }
        };

        match rayon::current_num_threads() / self.threads_per_game {
            0 | 1 => self.work([player, opponent], &next, &mut receive),
            at_once => std::thread::scope(|scope| {
                let (sender, reports) = mpsc::channel();

                for _ in 0..at_once.min(self.games as usize) {
                    let (sender, next) = (sender.clone(), &next);
                    let send = move |report| _ = sender.send(report);
                    scope.spawn(move || self.work([player, opponent], next, send));
                }
                drop(sender);
                reports.into_iter().for_each(&mut receive);
            }),
        }

        early.into_values().for_each(count);
        failure.map_or(Ok(tally), Err)
    }

    /// Takes games until there are none left. After an error, there are none left for anybody.
    fn work(&self, entrants: [&Entrant; 2], next: &AtomicU32, mut report: impl FnMut(Report)) {
        let take = |number| (number < self.games).then(|| number + 1);

        let mut play_all = || {
            let (mut player, mut opponent) = (entrants[0]()?, entrants[1]()?);

            while let Ok(number) = next.fetch_update(Ordering::Relaxed, Ordering::Relaxed, take) {
                let game = self.play_one(number, [&mut *player, &mut *opponent])?;
                report((number, Ok(game)));
            }
            Ok(())
        };

        if let Err(error) = play_all() {
            let number = next.swap(self.games, Ordering::Relaxed);
            report((number, Err(error)));
        }
    }

    fn play_one(
        &self,
        number: u32,
        players: [&mut dyn Agent; 2],
    ) -> Result<PlayedGame, PlayerError> {
        let (pair, side) = (number as usize / 2, Mark::BOTH[number as usize % 2]);
        let mut generator = random::generator(self.seed, pair as u64);
        let opening = self.opening(pair, &mut generator);

        // From here on the two games of a pair must not share their luck.
        let mut generator = random::generator(generator.random(), number.into());
        let referee = Referee {
            longest_move: self.longest_move,
            stop: &self.stop,
        };
        referee.play(players, side, opening, &mut generator)
    }

    fn opening(&self, pair: usize, generator: &mut Generator) -> State {
        match &self.openings {
            Openings::Listed(list) if list.is_empty() => State::start(self.board),
            Openings::Listed(list) => list[pair % list.len()].clone(),
            Openings::Drawn { marks, judge } => {
                let mut engine = Engine::new(judge.clone());

                opening::level(self.board, *marks, OPENING_TRIES, generator, |opening| {
                    let thought = engine.think(opening, SearchLimits::nodes(OPENING_NODES));
                    thought.map_or(0.0, |thought| thought.win_chance())
                })
            }
        }
    }
}
