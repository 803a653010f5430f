//! One pair's games of five in a row.

use std::sync::Mutex;

use super::{ContestError, Event, Openings, Score, Terms};
use crate::arena::loader::{LoadError, Loaded, Loader, PlayerName};
use crate::formats;
use crate::formats::store;
use crate::game::{Cell, State, Variant};
use crate::gomoku::Match;
use crate::player::{Agent, PlayerError};
use crate::verify::Tally;

pub(super) struct Referee<'a> {
    pub(super) opening: usize,
    entrants: Vec<Entrant<'a>>,
    games: Match,
}

impl<'a> Referee<'a> {
    pub(super) fn new(
        loader: &'a Loader,
        players: &'a [PlayerName],
        board: Variant,
        terms: Terms,
    ) -> Result<Self, ContestError> {
        let opening = terms.opening.unwrap_or(Match::DEFAULT_OPENING);
        let games = Match::new(board, terms.games)
            .with_seed(terms.seed)
            .with_test(terms.test)
            .with_longest_move(loader.longest_move())
            .with_stop(loader.search_limits().stop().clone());

        let games = match terms.openings {
            Some(text) => games.with_openings(formats::gomoku_openings(text, board)?),
            None => games.with_drawn_openings(opening, store::gomoku::built_in().net().clone()),
        };
        let load = |name| Entrant::load(loader, name, board);

        Ok(Self {
            opening,
            entrants: players.iter().map(load).collect::<Result<_, _>>()?,
            games,
        })
    }

    pub(super) fn names(&self) -> Vec<String> {
        self.entrants.iter().map(|it| it.name.clone()).collect()
    }

    pub(super) fn score(
        &self,
        places: [usize; 2],
        on_event: &mut dyn FnMut(Event),
    ) -> Result<Score, PlayerError> {
        let [a, b] = places.map(|place| &self.entrants[place]);
        let mut so_far = Tally::default();

        // A function of the caller's is asked on the caller's thread, so it has all cores to itself.
        let threads = |entrant: &Entrant| match entrant.written {
            PlayerName::Function(_) => usize::MAX,
            name => name.threads(),
        };
        let games = (self.games.clone()).with_threads_per_game(threads(a).max(threads(b)));

        let tally = games.play(&|| a.make(), &|| b.make(), |game| {
            game.count_in(&mut so_far);
            on_event(Event::Game(
                &game.record().between([&a.name, &b.name], game.side()),
                &so_far,
            ));
        })?;
        Ok(Score::Played(tally, Openings::default()))
    }
}

/// A player, of which each core gets a copy.
struct Entrant<'a> {
    name: String,
    loader: &'a Loader,
    written: &'a PlayerName,
    board: Variant,
    /// The copy that was made to check the player before any game.
    first: Mutex<Option<Loaded<dyn Agent>>>,
}

impl<'a> Entrant<'a> {
    fn load(
        loader: &'a Loader,
        written: &'a PlayerName,
        board: Variant,
    ) -> Result<Self, LoadError> {
        let loaded = loader.load_gomoku(written, board)?;

        Ok(Self {
            name: loaded.name.clone(),
            loader,
            written,
            board,
            first: Mutex::new(Some(loaded)),
        })
    }

    fn make(&self) -> Result<Box<dyn Agent>, PlayerError> {
        let first = self.first.lock().ok().and_then(|mut first| first.take());
        let load = || self.loader.load_gomoku(self.written, self.board);

        match first.map_or_else(load, Ok) {
            Ok(loaded) => Ok(Box::new(Named(loaded))),
            Err(error) => Err(PlayerError::Failed(error.into())),
        }
    }
}

/// A player that says who it is when it cannot start a game.
struct Named(Loaded<dyn Agent>);

impl Agent for Named {
    fn pick(&mut self, position: &State, seed: u64) -> Result<Cell, PlayerError> {
        self.0.player.pick(position, seed)
    }

    fn new_game(&mut self, board: Variant) -> Result<(), PlayerError> {
        self.0.player.new_game(board).map_err(|error| match error {
            PlayerError::Failed(fault) => {
                PlayerError::Failed(format!("{} cannot start a game: {fault}", self.0.name).into())
            }
            error => error,
        })
    }
}
