//! One pair's exact odds or games on a small board.

use super::{ContestError, Event, Openings, Score, Terms};
use crate::arena::loader::{LoadError, Loaded, Loader, PlayerName};
use crate::formats;
use crate::game::{Board, Record, State};
use crate::limits::{Limits, Undecided};
use crate::player::{Player, PlayerError};
use crate::train::Goal;
use crate::verify::{Match, OddsBySide, OddsError, Tally, exact_odds};

/// Beyond this many cells, the games are too many to weigh, or too few to stand for the players.
const MAX_EXACT_CELLS: usize = 16;

struct Entrant {
    loaded: Loaded<dyn Player>,
    /// Whether it is a model that was trained towards a proof.
    is_meant_to_be_proved: bool,
}

impl Entrant {
    fn load(loader: &Loader, name: &PlayerName, board: Board) -> Result<Self, LoadError> {
        let found = loader.small_model(name, board)?;

        Ok(Self {
            is_meant_to_be_proved: (found.as_ref())
                .is_some_and(|found| found.model.recipe().goal != Goal::Practice),
            loaded: found.map_or_else(
                || loader.load_player(name, board),
                |it| loader.use_model(it),
            )?,
        })
    }
}

pub(super) struct Referee {
    pub(super) opening: usize,
    board: Board,
    entrants: Vec<Entrant>,
    games: Match,
    limits: Limits,
    may_weigh: bool,
    draws_openings: bool,
}

impl Referee {
    pub(super) fn new(
        loader: &Loader,
        players: &[PlayerName],
        board: Board,
        terms: Terms,
    ) -> Result<Self, ContestError> {
        let listed = terms.openings.map(|text| formats::openings(text, board));
        let draws_openings = listed.is_none();
        let opening = terms.opening.unwrap_or(Match::DEFAULT_OPENING);

        let games = Match::new(board, terms.games)
            .with_seed(terms.seed)
            .with_opening(opening)
            .with_openings(listed.transpose()?.unwrap_or_default())
            .with_test(terms.test)
            .with_limits(loader.search_limits());

        let needs_games = terms.wants_games || !draws_openings || terms.test.is_some();
        let load = |name| Entrant::load(loader, name, board);

        Ok(Self {
            opening,
            board,
            entrants: players.iter().map(load).collect::<Result<_, _>>()?,
            games,
            limits: loader.search_limits(),
            may_weigh: !needs_games && board.cells().len() <= MAX_EXACT_CELLS,
            draws_openings,
        })
    }

    pub(super) fn names(&self) -> Vec<String> {
        let names = self.entrants.iter().map(|it| it.loaded.name.clone());
        names.collect()
    }

    pub(super) fn score(
        &self,
        places: [usize; 2],
        on_event: &mut dyn FnMut(Event),
    ) -> Result<Score, PlayerError> {
        let pair = places.map(|place| &self.entrants[place]);
        let [a, b] = pair.map(|entrant| &entrant.loaded);

        if self.may_weigh
            && let Some(odds) = self.weigh(a, b, on_event)?
        {
            return Ok(Score::Exact(odds));
        }

        let (mut so_far, mut openings) = (Tally::default(), Openings::default());

        let tally = self.games.play(&*a.player, &*b.player, |game| {
            let mut record = Record::new(State::start(self.board.into()), game.moves().to_vec())
                .between([&a.name, &b.name], game.side());
            record.opening = game.opening();
            so_far.add(game);
            on_event(Event::Game(&record, &so_far));

            if self.draws_openings && game.opening() > 0 {
                *openings.level.get_or_insert(0) += u64::from(game.is_level());
            }

            for (place, side) in [game.side(), game.side().other()].into_iter().enumerate() {
                let player = &*pair[place].loaded.player;

                if pair[place].is_meant_to_be_proved
                    && game.strays_from(player, side).unwrap_or(false)
                {
                    openings.strayed[place].games += 1;
                    openings.strayed[place].lost += u64::from(game.outcome().score_for(side) < 0);
                }
            }
        })?;
        Ok(Score::Played(tally, openings))
    }

    fn weigh(
        &self,
        a: &Loaded<dyn Player>,
        b: &Loaded<dyn Player>,
        on_event: &mut dyn FnMut(Event),
    ) -> Result<Option<OddsBySide>, PlayerError> {
        match exact_odds(&*a.player, &*b.player, self.board, &self.limits) {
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
}
