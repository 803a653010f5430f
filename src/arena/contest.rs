//! Sets players against each other by their names: by exact odds where it can, and else by games.

use super::loader::{LoadError, Loaded, Loader, PlayerName};
use super::openings::{Openings, Solver};
use super::runner::{self, Table};
use super::score::{Sample, Score};
use super::tally::{Seen, Sprt, Tally};
use crate::formats::store;
use crate::game::{Board, Cell, Variant};
use crate::gomoku::opening;
use crate::limits::Undecided;
use crate::player::{Agent, Coverage, OnFault, PlayedGame, Player, PlayerError, Referee};
use crate::train::Goal;
use crate::verify::{OddsBySide, OddsError, exact_odds};

/// Beyond this many cells, the games are too many to weigh, or too few to stand for the players.
const MAX_EXACT_CELLS: usize = 16;

/// How many moves are drawn on a small board by default.
const SMALL_OPENING: usize = 2;

/// Players that may yet vary must repeat themselves for so many games before the match gives up.
const MAX_REPEATS: u64 = 20;

/// How the games are played. By default there are 200, with seed 0.
#[derive(Clone, Debug)]
pub struct MatchSettings {
    /// How many games each pair plays in all, where there are no exact odds.
    pub games: u32,
    /// Between players without a clock, the same seed gives the same games on any number of threads.
    pub seed: u64,
    /// How many moves of each game are drawn by lot: by default 2, or 4 in five in a row.
    pub opening: Option<usize>,
    /// Legal openings to take in turn, in place of drawn ones.
    pub openings: Vec<Vec<Cell>>,
    /// A pair's games end as soon as this has an answer.
    pub sprt: Option<Sprt>,
    /// Whether games are played even where exact odds are possible.
    pub wants_games: bool,
}

impl MatchSettings {
    /// The most games that a front should take.
    pub const MAX_GAMES: u32 = 10_000_000;

    /// The longest drawn opening that a front should take.
    pub const MAX_OPENING: usize = 16;
}

impl Default for MatchSettings {
    fn default() -> Self {
        Self {
            games: 200,
            seed: 0,
            opening: None,
            openings: Vec::new(),
            sprt: None,
            wants_games: false,
        }
    }
}

/// What happens while a pair is scored.
pub enum Event<'a> {
    /// The exact odds have reached a limit, so games are played instead.
    TooManyToWeigh(Undecided),
    /// A game has ended, and these are the first player's results so far.
    Game(&'a PlayedGame, &'a Tally),
    /// The next game may take a while to come.
    Pause,
}

/// Players that are ready to meet.
///
/// ```
/// use dooz::arena::{Contest, MatchSettings, loader::Loader};
/// use dooz::game::Variant;
///
/// let (loader, names) = (Loader::default(), ["minimax".parse()?, "random".parse()?]);
/// let mut contest = Contest::new(&loader, &names, Variant::CLASSIC, MatchSettings::default())?;
///
/// assert_eq!(contest.play([0, 1], |_| {})?.overall.loss().value(), 0.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Contest<'a> {
    pub(crate) names: Vec<String>,
    pub(crate) settings: MatchSettings,
    loader: &'a Loader,
    referee: Referee,
    /// The board, unless a player is made for five in a row, whose referee then has them all.
    small: Option<Board>,
    entrants: Vec<Entrant<'a>>,
}

struct Entrant<'a> {
    written: &'a PlayerName,
    /// A copy that is not playing. The first is made to check the player before any game.
    idle: Option<Box<dyn Agent>>,
    is_meant_to_be_proved: bool,
}

impl<'a> Contest<'a> {
    /// Makes the players.
    ///
    /// # Errors
    /// If a player cannot be made.
    pub fn new(
        loader: &'a Loader,
        players: &'a [PlayerName],
        board: Variant,
        settings: MatchSettings,
    ) -> Result<Self, LoadError> {
        let mut small = board.small();
        for player in players {
            if loader.is_for_five(player)? {
                small = None;
            }
        }

        let mut contest = Self {
            names: Vec::new(),
            settings,
            loader,
            referee: Referee {
                board,
                on_fault: small.map_or(OnFault::Forfeit(loader.longest_move()), |_| OnFault::Fail),
                stop: loader.search_limits().stop().clone(),
            },
            small,
            entrants: Vec::new(),
        };

        for written in players {
            let model = small.map(|board| loader.small_model(written, board));
            let model = model.transpose()?.flatten();
            let Loaded { name, player } = contest.load(written)?;

            contest.names.push(name);
            contest.entrants.push(Entrant {
                written,
                idle: Some(player),
                is_meant_to_be_proved: model
                    .is_some_and(|found| found.model.recipe().goal != Goal::Practice),
            });
        }
        Ok(contest)
    }

    /// How many moves a drawn opening has.
    pub(crate) fn opening(&self) -> usize {
        (self.settings.opening).unwrap_or(self.small.map_or(opening::MARKS, |_| SMALL_OPENING))
    }

    /// How the first of two players does, given their places in the list.
    ///
    /// # Errors
    /// If a player cannot start a game, fails outside five in a row, or a stop is requested.
    pub fn play(
        &mut self,
        pair: [usize; 2],
        mut on_event: impl FnMut(Event) + Send,
    ) -> Result<Score, PlayerError> {
        let idle = pair.map(|place| self.entrants[place].idle.take());
        let agents = self.seat(pair, idle)?;
        let names = pair.map(|place| self.names[place].clone());
        let board = self.referee.board;

        let (Some(small), [Some(a), Some(b)]) =
            (self.small, agents.each_ref().map(|it| it.as_player()))
        else {
            let sample = self.play_agents(pair, agents, &mut on_event)?;
            return Ok(Score::sampled(names, board, sample));
        };

        let score = match self.weigh(small, [a, b], &mut on_event) {
            Ok(Some(odds)) => Ok(Score::exact(names, board, odds)),
            Ok(None) => (self.play_players(pair, small, [a, b], &mut on_event))
                .map(|sample| Score::sampled(names, board, sample)),
            Err(error) => Err(error),
        };

        // A small board's players keep what they have solved for their next opponent.
        for (place, agent) in pair.into_iter().zip(agents) {
            self.entrants[place].idle = Some(agent);
        }
        score
    }

    fn load(&self, name: &PlayerName) -> Result<Loaded, LoadError> {
        match self.small {
            Some(board) => self.loader.load_player(name, board).map(Loaded::from),
            None => self.loader.make(name, self.referee.board.five()?),
        }
    }

    /// Copies of two players, as far as none are `idle`.
    fn seat(
        &self,
        [a, b]: [usize; 2],
        [idle_a, idle_b]: [Option<Box<dyn Agent>>; 2],
    ) -> Result<[Box<dyn Agent>; 2], PlayerError> {
        let copy = |place: usize| match self.load(self.entrants[place].written) {
            Ok(loaded) => Ok(loaded.player),
            Err(error) => Err(PlayerError::Failed(error.into())),
        };
        Ok([
            idle_a.map_or_else(|| copy(a), Ok)?,
            idle_b.map_or_else(|| copy(b), Ok)?,
        ])
    }

    /// The exact odds, if they are wanted and within reach.
    fn weigh(
        &self,
        board: Board,
        [a, b]: [&dyn Player; 2],
        on_event: &mut (dyn FnMut(Event) + Send),
    ) -> Result<Option<OddsBySide>, PlayerError> {
        let settings = &self.settings;
        let needs_games =
            settings.wants_games || settings.sprt.is_some() || !settings.openings.is_empty();
        if needs_games || board.cells().len() > MAX_EXACT_CELLS {
            return Ok(None);
        }

        match exact_odds(a, b, board, &self.loader.search_limits()) {
            Ok(odds) => Ok(Some(odds)),
            Err(OddsError::Player(PlayerError::Undecided(limit)))
                if limit != Undecided::Stopped =>
            {
                on_event(Event::TooManyToWeigh(limit));
                Ok(None)
            }
            Err(OddsError::Player(error)) => Err(error),
            Err(OddsError::NotListed) => Ok(None),
        }
    }

    /// Each table gets its own copies of the agents.
    fn play_agents(
        &self,
        pair: [usize; 2],
        first: [Box<dyn Agent>; 2],
        on_event: &mut (dyn FnMut(Event) + Send),
    ) -> Result<Sample, PlayerError> {
        // A function of the caller's is asked on the caller's thread, so it has all cores to itself.
        let [a, b] = pair.map(|place| match self.entrants[place].written {
            PlayerName::Function(_) => usize::MAX,
            name => name.threads(),
        });
        let is_repeatable = first.iter().all(|agent| agent.is_repeatable());

        let copies = (1..self.tables(a.max(b))).map(|_| self.seat(pair, [None, None]));
        let referee = &self.referee;
        let table = |[mut a, mut b]: [Box<dyn Agent>; 2]| -> Table {
            Box::new(move |start| referee.play([&mut *a, &mut *b], start))
        };
        let tables = [Ok(first)]
            .into_iter()
            .chain(copies)
            .map(|it| it.map(table));

        let max_repeats = if is_repeatable { 0 } else { MAX_REPEATS };
        self.sample(
            tables.collect::<Result<_, _>>()?,
            max_repeats,
            [None; 2],
            on_event,
        )
    }

    /// All tables share the players.
    fn play_players(
        &self,
        pair: [usize; 2],
        board: Board,
        players: [&dyn Player; 2],
        on_event: &mut (dyn FnMut(Event) + Send),
    ) -> Result<Sample, PlayerError> {
        // A player that is only observed may have a memory, so it gets its games in order.
        let may_remember = (players.iter()).any(|it| it.nature().coverage() == Coverage::Observed);
        let count = self.tables(if may_remember { usize::MAX } else { 1 });

        let referee = &self.referee;
        let table = |_| -> Table { Box::new(move |it| referee.play_small(board, players, it)) };
        let is_proved = |seat: usize| self.entrants[pair[seat]].is_meant_to_be_proved;
        let proved = [0, 1].map(|seat| is_proved(seat).then_some((players[seat], board)));

        self.sample(
            (0..count).map(table).collect(),
            MAX_REPEATS,
            proved,
            on_event,
        )
    }

    /// How many games go at a time, if each takes so many threads.
    fn tables(&self, threads: usize) -> usize {
        let tables = rayon::current_num_threads() / threads;
        tables.min(self.settings.games as usize).max(1)
    }

    fn sample(
        &self,
        tables: Vec<Table>,
        max_repeats: u64,
        proved: [Option<(&dyn Player, Board)>; 2],
        on_event: &mut (dyn FnMut(Event) + Send),
    ) -> Result<Sample, PlayerError> {
        let MatchSettings {
            games, seed, sprt, ..
        } = self.settings;
        let judge;
        let openings = match self.small {
            _ if !self.settings.openings.is_empty() => Openings::Listed(&self.settings.openings),
            Some(board) => {
                let solver = Solver::new(board, self.loader.search_limits());
                Openings::Solved(self.opening(), solver.into())
            }
            None => {
                judge = store::gomoku_net();
                Openings::Judged(self.opening(), self.referee.board, &judge)
            }
        };

        let round = openings.round();
        let (mut sample, mut seen) = (Sample::default(), Seen::new(round.is_some()));

        runner::run(tables, openings, games, seed, |finished| {
            let goes_on = finished.iter().all(|(game, is_level)| {
                sample.add(game, *is_level, &mut seen, proved);
                let tally = &sample.tally;
                on_event(Event::Game(game, tally));

                sample.gain_shown = sprt.and_then(|sprt| sprt.answer(tally));
                sample.is_exhausted = tally.is_monotonous()
                    && tally.games() < games.into()
                    && round.is_some_and(|round| tally.games() >= round + max_repeats);
                sample.gain_shown.is_none() && !sample.is_exhausted
            });
            on_event(Event::Pause);
            goes_on
        })?;
        Ok(sample)
    }
}
