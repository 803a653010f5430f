//! `dooz match`: exact odds or seeded games between two players, or a cross table of more.

mod saved;
mod score;
mod table;

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use dooz::game::Board;
use dooz::limits::{Limits, Undecided};
use dooz::player::PlayerError;
use dooz::verify::{Match, OddsBySide, OddsError, Tally, exact_odds};

use super::output::{self, note};
use super::players::{self, Loaded, PlayerArgs, PlayerSpec};
use super::{Exit, exit, interrupt};
use saved::SavedGames;
use score::{Pairing, Score};

/// Beyond this many cells, the games are too many to weigh, or too few to stand for the players.
const MAX_EXACT_CELLS: usize = 16;

const MAX_PLAYERS: usize = 32;
const MAX_GAMES: i64 = 10_000_000;
const MAX_SAVED_GAMES: u64 = 1_000_000;
const MAX_OPENING: i64 = 16;

const EXAMPLES: &str = "\
Examples:
  dooz match net random                                  exact odds, as X and as O
  dooz match net mcts:5000 --size 8x8 -k 5 --games 400   seeded games, with a 95% interval
  dooz match net rules random minimax                    a cross table
  dooz match rules 'exec:python3 bot.py' --save games.csv";

#[derive(clap::Args)]
#[command(after_help = format!("{}\n\n{EXAMPLES}", players::HELP))]
pub(super) struct Args {
    /// Two players, or up to 32 for a cross table
    #[arg(value_name = "PLAYER", required = true)]
    specs: Vec<PlayerSpec>,

    /// How many games each pair plays in all, where there are no exact odds
    #[arg(long, value_name = "N", default_value_t = 200)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=MAX_GAMES))]
    games: u32,

    /// The same seed gives the same games
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// How many moves of each game are drawn by lot
    #[arg(long, value_name = "MOVES", default_value_t = Match::DEFAULT_OPENING as u8)]
    #[arg(value_parser = clap::value_parser!(u8).range(0..=MAX_OPENING))]
    opening: u8,

    /// Play games even where exact odds are possible
    #[arg(long)]
    sample: bool,

    /// Play games, and save them as move lists in a CSV file
    #[arg(long, value_name = "FILE", visible_alias = "out")]
    save: Option<PathBuf>,

    /// Replace a file that holds something else
    #[arg(long, requires = "save")]
    force: bool,

    #[command(flatten)]
    players: PlayerArgs,
}

pub(super) fn run(args: &Args, json: bool) -> Result<Exit> {
    let count = args.specs.len();
    ensure!(
        (2..=MAX_PLAYERS).contains(&count),
        "a match takes from 2 to {MAX_PLAYERS} players, as in `dooz match net random`"
    );

    let games = u64::from(args.games) * (count * (count - 1) / 2) as u64;
    ensure!(
        args.save.is_none() || games <= MAX_SAVED_GAMES,
        "at most {} games can be saved; lower --games",
        output::count(MAX_SAVED_GAMES)
    );

    let board = args.players.board_for(&args.specs)?;
    let saved = args
        .save
        .as_ref()
        .map(|path| SavedGames::new(path, args.force));
    let mut referee = Referee {
        args,
        board,
        limits: args.players.limits.limits(),
        saved: saved.transpose()?,
        faults: HashSet::new(),
    };

    let load = |spec| args.players.load(spec, board);
    let players: Vec<Loaded> = args.specs.iter().map(load).collect::<Result<_>>()?;

    // Games that were played are saved, even if the match was cut short.
    interrupt::catch();
    let pairings = referee.pair_all(&players);
    referee.saved.map(SavedGames::write).transpose()?;
    let pairings = pairings?;

    let names: Vec<&str> = players.iter().map(|loaded| loaded.name.as_str()).collect();
    match pairings.as_slice() {
        _ if json => {
            for pairing in &pairings {
                output::json(&pairing.to_json(&names, board))?;
            }
        }
        [only] if count == 2 => only.print(&names, board, args)?,
        _ => table::print(&pairings, &names, board, args)?,
    }
    Ok(if referee.faults.is_empty() {
        Exit::Done
    } else {
        Exit::BadInput
    })
}

struct Referee<'a> {
    args: &'a Args,
    board: Board,
    limits: Limits,
    saved: Option<SavedGames>,
    /// The reports on broken programs that were printed so far.
    faults: HashSet<String>,
}

fn is_programs_fault(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(PlayerError::Failed(_)))
}

impl Referee<'_> {
    fn pair_all(&mut self, players: &[Loaded]) -> Result<Vec<Pairing>> {
        let mut pairings = Vec::new();

        for (first, a) in players.iter().enumerate() {
            for (second, b) in players.iter().enumerate().skip(first + 1) {
                match self.score(a, b) {
                    Ok(score) => pairings.push(Pairing {
                        first,
                        second,
                        score,
                    }),
                    // One broken program must not cost the others their table.
                    Err(error) if players.len() > 2 && is_programs_fault(&error) => {
                        if self.faults.insert(error.to_string()) {
                            exit::report(&error);
                        }
                    }
                    Err(error) => return Err(error),
                }
            }
        }
        Ok(pairings)
    }

    fn score(&mut self, a: &Loaded, b: &Loaded) -> Result<Score> {
        Ok(match self.weigh(a, b)? {
            Some(odds) => Score::Exact(odds),
            None => Score::Played(self.play(a, b)?),
        })
    }

    /// The exact odds, unless games are asked for or needed.
    fn weigh(&self, a: &Loaded, b: &Loaded) -> Result<Option<OddsBySide>> {
        let wants_games = self.args.sample || self.saved.is_some();
        if wants_games || self.board.cells().len() > MAX_EXACT_CELLS {
            return Ok(None);
        }

        let message = format!("{} v {}: weighing every game", a.name, b.name);
        let spinner = output::progress_bar(None).with_message(message);
        let odds = exact_odds(&*a.player, &*b.player, self.board, &self.limits);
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

    fn play(&mut self, a: &Loaded, b: &Loaded) -> Result<Tally> {
        let terms = Match::new(self.board, self.args.games)
            .with_seed(self.args.seed)
            .with_opening(self.args.opening.into())
            .with_limits(self.limits.clone());

        let bar = output::progress_bar(Some(self.args.games.into()))
            .with_message(format!("{} v {}", a.name, b.name));

        Ok(terms.play(&*a.player, &*b.player, |game| {
            bar.inc(1);
            if let Some(saved) = &mut self.saved {
                saved.add(&a.name, &b.name, game);
            }
        })?)
    }
}
