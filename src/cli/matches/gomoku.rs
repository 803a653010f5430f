//! One pair's games of five in a row.

use std::sync::Mutex;

use anyhow::{Context, Result};
use dooz::gomoku::{Board, Cell, Match, PlayedGame, Player, Position};
use dooz::player::PlayerError;
use dooz::record::Record;
use dooz::roster::{Loaded, PlayerName, Roster};
use dooz::store;
use dooz::verify::Tally;

use super::Args;
use crate::cli::interrupt;
use crate::cli::output::{self, UNSURE, note};

/// Past this many forfeits in a pair's games, the rest are only counted.
const MAX_REPORTED_FORFEITS: u64 = 10;

/// A player, of which each core gets a copy.
pub(super) struct Entrant<'a> {
    pub(super) name: String,
    roster: &'a Roster,
    written: &'a PlayerName,
    board: Board,
    /// The copy that was made to check the player before any game.
    first: Mutex<Option<Loaded<dyn Player>>>,
}

impl<'a> Entrant<'a> {
    pub(super) fn load(roster: &'a Roster, written: &'a PlayerName, board: Board) -> Result<Self> {
        let loaded = roster.load_gomoku(written, board)?;

        Ok(Self {
            name: loaded.name.clone(),
            roster,
            written,
            board,
            first: Mutex::new(Some(loaded)),
        })
    }

    fn make(&self) -> Result<Box<dyn Player>, PlayerError> {
        let first = self.first.lock().ok().and_then(|mut first| first.take());
        let load = || self.roster.load_gomoku(self.written, self.board);

        match first.map_or_else(load, Ok) {
            Ok(loaded) => Ok(Box::new(Named(loaded))),
            Err(error) => Err(PlayerError::Failed(error.into())),
        }
    }
}

/// A player that says who it is when it cannot start a game.
struct Named(Loaded<dyn Player>);

impl Player for Named {
    fn pick(&mut self, position: &Position, seed: u64) -> Result<Cell, PlayerError> {
        self.0.player.pick(position, seed)
    }

    fn prepare(&mut self, board: Board) -> Result<(), PlayerError> {
        self.0.player.prepare(board).map_err(|error| match error {
            PlayerError::Failed(fault) => {
                PlayerError::Failed(format!("{} cannot start a game: {fault}", self.0.name).into())
            }
            error => error,
        })
    }
}

pub(super) fn terms(args: &Args, roster: &Roster, board: Board) -> Result<Match> {
    let openings = args.read_openings(|input| dooz::read::gomoku_openings(input, board))?;
    let terms = Match::new(board, args.games)
        .with_seed(args.seed)
        .with_test(args.test())
        .with_longest_move(roster.longest_move())
        .with_stop(interrupt::stop());

    Ok(match openings {
        Some(openings) => terms.with_openings(openings),
        None => {
            let judge = store::gomoku::built_in().net().clone();
            terms.with_drawn_openings(args.opening_or(Match::DEFAULT_OPENING), judge)
        }
    })
}

pub(super) fn play(
    terms: &Match,
    args: &Args,
    [a, b]: [&Entrant; 2],
    mut keep: impl FnMut(&Record),
) -> Result<Tally> {
    let bar = output::progress_bar(Some(args.games.into()));
    bar.set_message(format!("{} v {}", a.name, b.name));
    let mut so_far = Tally::default();

    let threads = a.written.threads().max(b.written.threads());
    let terms = terms.clone().with_threads_per_game(threads);

    let tally = terms.play(&|| a.make(), &|| b.make(), |game| {
        let record = Record::of_gomoku([&a.name, &b.name], game);
        game.count_in(&mut so_far);
        bar.inc(1);
        keep(&record);

        if let Some(test) = args.test() {
            let (games, evidence) = (so_far.games(), test.evidence(&so_far));
            bar.set_message(format!(
                "{games} games, evidence {evidence:+.2} (it ends at ±1)"
            ));
        }

        if so_far.forfeits().iter().sum::<u64>() <= MAX_REPORTED_FORFEITS {
            bar.suspend(|| report_forfeit(so_far.games(), game, &record));
        }
    });

    tally.with_context(|| match so_far.games() {
        0 => "no game was finished".into(),
        games => {
            let (games, points) = (output::counted(games, "game"), so_far.overall().points());
            format!(
                "after {games}, in which {} took {} of the points",
                a.name,
                output::percent(points)
            )
        }
    })
}

fn report_forfeit(number: u64, game: &PlayedGame, record: &Record) {
    let Some(forfeit) = game.forfeit() else {
        return;
    };
    let loser = &record.players[game.end().to_move() as usize];

    note!(
        "{UNSURE}Forfeit{UNSURE:#} in game {number}, at move {}, by {loser}: {}",
        record.moves.len() + 1,
        output::harmless(&forfeit.to_string())
    );
}
