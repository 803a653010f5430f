//! One pair's exact odds or games on a small board.

use anyhow::Result;
use dooz::game::Board;
use dooz::limits::Undecided;
use dooz::player::PlayerError;
use dooz::record::Record;
use dooz::roster::{Loaded, PlayerName, Roster};
use dooz::train::Goal;
use dooz::verify::{Match, OddsBySide, OddsError, exact_odds};

use super::Args;
use super::score::{Openings, Score};
use crate::cli::output::{self, note};

/// Beyond this many cells, the games are too many to weigh, or too few to stand for the players.
const MAX_EXACT_CELLS: usize = 16;

pub(super) struct Entrant {
    pub(super) loaded: Loaded,
    /// Whether it is a model that was trained towards a proof.
    is_meant_to_be_proved: bool,
}

impl Entrant {
    pub(super) fn load(roster: &Roster, name: &PlayerName, board: Board) -> Result<Self> {
        let model = roster.small_model(name, board)?.map(|found| found.model);

        Ok(Self {
            loaded: roster.load(name, board)?,
            is_meant_to_be_proved: model.is_some_and(|it| it.recipe().goal != Goal::Practice),
        })
    }
}

pub(super) struct Referee<'a> {
    args: &'a Args,
    board: Board,
    terms: Match,
}

impl<'a> Referee<'a> {
    pub(super) fn new(args: &'a Args, board: Board) -> Result<Self> {
        let openings = args.read_openings(|input| dooz::read::openings(input, board))?;
        let terms = Match::new(board, args.games)
            .with_seed(args.seed)
            .with_opening(args.opening_or(Match::DEFAULT_OPENING))
            .with_openings(openings.unwrap_or_default())
            .with_test(args.test())
            .with_limits(args.players.limits.limits());

        Ok(Self { args, board, terms })
    }

    /// The exact odds, unless games are asked for or needed.
    fn weigh(&self, a: &Loaded, b: &Loaded) -> Result<Option<OddsBySide>> {
        let wants_games =
            self.args.sample || self.args.save.is_some() || self.args.openings.is_some();
        if wants_games || self.args.test().is_some() || self.board.cells().len() > MAX_EXACT_CELLS {
            return Ok(None);
        }

        let message = format!("{} v {}: weighing every game", a.name, b.name);
        let spinner = output::progress_bar(None).with_message(message);
        let limits = self.args.players.limits.limits();
        let odds = exact_odds(&*a.player, &*b.player, self.board, &limits);
        drop(spinner);

        match odds {
            Ok(odds) => Ok(Some(odds)),
            Err(OddsError::Player(PlayerError::Undecided(limit)))
                if limit != Undecided::Stopped =>
            {
                note!("The exact odds are {limit}, so games are played instead.");
                Ok(None)
            }
            Err(OddsError::Player(error)) => Err(error.into()),
            Err(_) => Ok(None),
        }
    }

    pub(super) fn score(
        &self,
        pair: [&Entrant; 2],
        mut keep: impl FnMut(&Record),
    ) -> Result<Score> {
        let [a, b] = pair.map(|entrant| &entrant.loaded);
        if let Some(odds) = self.weigh(a, b)? {
            return Ok(Score::Exact(odds));
        }

        let bar = output::progress_bar(Some(self.args.games.into()))
            .with_message(format!("{} v {}", a.name, b.name));
        let mut openings = Openings::default();

        let tally = self.terms.play(&*a.player, &*b.player, |game| {
            bar.inc(1);
            if self.args.save.is_some() {
                keep(&Record::of_small(self.board, [&a.name, &b.name], game));
            }
            if self.args.openings.is_none() && game.opening() > 0 {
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
}
