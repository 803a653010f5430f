//! Sets players against each other by their names: by exact odds where it can, and else by games.

use super::loader::{LoadError, Loaded, Loader, PlayerName};
use super::openings::{Openings, Solver};
use super::runner::{self, Table};
use super::score::{Choices, Sample, Score};
use super::tally::{Seen, Sprt, Tally};
use crate::game::{Board, Cell, Mark, Swap2, Variant};
use crate::gomoku::opening;
use crate::limits::Undecided;
use crate::player::{Agent, Coverage, PlayedGame, Player, PlayerError, Referee, Start};
use crate::train::Goal;
use crate::verify::exact_odds;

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
    /// Whether the players open each game by swap2. An opening is then its first 3 or 5 stones, and
    /// by default there is none.
    pub swap2: bool,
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
            swap2: false,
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
/// let (loader, names) = (Loader::new(Default::default()), ["minimax".parse()?, "random".parse()?]);
/// let mut contest = Contest::new(&loader, &names, Variant::CLASSIC, MatchSettings::default())?;
///
/// assert_eq!(contest.play([0, 1], |_| {})?.overall.loss().value(), 0.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Contest<'a> {
    pub(crate) names: Vec<String>,
    pub(crate) settings: MatchSettings,
    loader: &'a Loader,
    written: &'a [PlayerName],
    referee: Referee,
    /// The board, unless a player or swap2 is for five in a row, whose referee then has them all.
    small: Option<Board>,
    /// On a small board: each player, which all tables share, and whether it is meant to be proved.
    players: Vec<(Box<dyn Player>, bool)>,
    /// In five in a row each table has its own copies. These were made to check the names.
    spares: Vec<Option<Box<dyn Agent>>>,
}

impl<'a> Contest<'a> {
    /// Makes the players.
    pub fn new(
        loader: &'a Loader,
        written: &'a [PlayerName],
        board: Variant,
        settings: MatchSettings,
    ) -> Result<Self, LoadError> {
        let mut small = board.small();
        if settings.swap2 {
            Swap2::after(board, settings.opening.unwrap_or(0))?;
            for (number, offer) in (1..).zip(&settings.openings) {
                Swap2::after(board, offer.len()).map_err(|why| LoadError::Offer(number, why))?;
            }
            small = None;
        }
        for name in written {
            if loader.is_for_five(name)? {
                small = None;
            }
        }
        let (mut names, mut players, mut spares) = (Vec::new(), Vec::new(), Vec::new());

        for name in written {
            if let Some(board) = small {
                let model = loader.model_for(name, board.into())?;
                let has_goal = model.is_some_and(|it| it.model.recipe().goal != Goal::Practice);
                let Loaded { name, player } = loader.load_player(name, board)?;
                names.push(name);
                players.push((player, has_goal));
            } else {
                let Loaded { name, player } = loader.load_for_five(name, board)?;
                names.push(name);
                spares.push(Some(player));
            }
        }

        Ok(Self {
            names,
            settings,
            loader,
            written,
            referee: Referee {
                board,
                longest_move: small.is_none().then(|| loader.longest_move()),
                stop: loader.search_limits().stop().clone(),
            },
            small,
            players,
            spares,
        })
    }

    pub(crate) fn opening(&self) -> usize {
        self.settings.opening.unwrap_or(match self.small {
            Some(_) => SMALL_OPENING,
            None if self.settings.swap2 => 0,
            None => opening::MARKS,
        })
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
        let (names, board) = (pair.map(|it| self.names[it].clone()), self.referee.board);
        let score = |overall, sides, sample| Score {
            names,
            board,
            overall,
            sides,
            sample,
        };
        let mut spares = pair.map(|place| self.spares.get_mut(place)?.take());
        let mut max_repeats = MAX_REPEATS;
        let (referee, mut tables) = (&self.referee, Vec::<Table>::new());

        if let Some(small) = self.small {
            let players = pair.map(|place| &*self.players[place].0);
            if self.may_weigh(small, players) {
                match exact_odds(players[0], players[1], small, &self.loader.search_limits()) {
                    Ok(odds) => {
                        let sides = Mark::BOTH.map(|side| Some(odds.playing(side)));
                        return Ok(score(odds.overall(), sides, None));
                    }
                    Err(PlayerError::Undecided(limit)) if limit != Undecided::Stopped => {
                        on_event(Event::TooManyToWeigh(limit));
                    }
                    Err(error) => return Err(error),
                }
            }
            for _ in 0..self.tables(pair) {
                let table = move |start| referee.play_small(small, players, start);
                tables.push(Box::new(table));
            }
        } else {
            let has_swap2 = self.settings.swap2;
            let mut copy = |seat: usize| match spares[seat].take() {
                Some(spare) => Ok(spare),
                None => (self.loader.load_for_five(&self.written[pair[seat]], board))
                    .map(|loaded| loaded.player)
                    .map_err(|error| PlayerError::Failed(error.into())),
            };
            for _ in 0..self.tables(pair) {
                let (mut a, mut b) = (copy(0)?, copy(1)?);
                // Even such players draw their offers by lot.
                if a.is_repeatable() && b.is_repeatable() && !has_swap2 {
                    max_repeats = 0;
                }
                let table =
                    move |start| referee.play([&mut *a, &mut *b], Start { has_swap2, ..start });
                tables.push(Box::new(table));
            }
        }

        let sample = self.sample(pair, tables, max_repeats, &mut on_event)?;
        let sides = Mark::BOTH.map(|side| sample.tally.playing(side));
        Ok(score(sample.tally.overall(), sides, Some(sample)))
    }

    /// Whether exact odds are wanted, and may be within reach.
    fn may_weigh(&self, board: Board, players: [&dyn Player; 2]) -> bool {
        let settings = &self.settings;
        let needs_games =
            settings.wants_games || settings.sprt.is_some() || !settings.openings.is_empty();
        let is_listed = |player: &dyn Player| player.nature().coverage == Coverage::Listed;

        !needs_games && players.into_iter().all(is_listed) && board.cells().len() <= MAX_EXACT_CELLS
    }

    /// How many games go at a time. A function is asked on its caller's thread, and a shared player
    /// that is only observed may have a memory, so those get their games in order.
    fn tables(&self, pair: [usize; 2]) -> usize {
        let threads = |place: usize| match (&self.written[place], self.players.get(place)) {
            (PlayerName::Function(_), _) => usize::MAX,
            (_, Some((it, _))) if it.nature().coverage == Coverage::Observed => usize::MAX,
            (name, _) => name.threads(),
        };

        let tables = rayon::current_num_threads() / threads(pair[0]).max(threads(pair[1]));
        tables.min(self.settings.games as usize).max(1)
    }

    fn sample(
        &self,
        pair: [usize; 2],
        tables: Vec<Table>,
        max_repeats: u64,
        on_event: &mut (dyn FnMut(Event) + Send),
    ) -> Result<Sample, PlayerError> {
        let (games, sprt) = (self.settings.games, self.settings.sprt);
        let openings = Openings {
            board: self.referee.board,
            seed: self.settings.seed,
            listed: &self.settings.openings,
            moves: self.opening(),
            has_swap2: self.settings.swap2,
            solver: (self.small).map(|board| Solver::new(board, self.loader.search_limits())),
        };
        let proved = pair.map(|place| {
            let (player, has_goal) = self.players.get(place)?;
            has_goal.then_some((&**player, self.small?))
        });

        // After so many games the same starts come again. Drawn ones never come round.
        let listed = openings.listed.len() as u64;
        let round = (openings.moves == 0 || listed > 0).then_some(2 * listed.max(1));
        let (mut sample, mut seen) = (Sample::default(), Seen::default());
        sample.tally.starts = round.and(Some(0));
        sample.choices = self.settings.swap2.then(Choices::default);

        runner::run(tables, openings, games, |finished| {
            let goes_on = finished.iter().all(|(game, is_level)| {
                sample.note_opening(game, *is_level, proved);
                let tally = &mut sample.tally;
                tally.add(game, &mut seen);
                on_event(Event::Game(game, tally));

                let is_past =
                    |round: u64| (round + max_repeats..games.into()).contains(&tally.games());
                sample.gain_shown = sprt.and_then(|sprt| sprt.answer(tally));
                sample.is_exhausted = tally.is_monotonous() && round.is_some_and(is_past);
                sample.gain_shown.is_none() && !sample.is_exhausted
            });
            on_event(Event::Pause);
            goes_on
        })?;
        Ok(sample)
    }
}
