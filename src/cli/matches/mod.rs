//! `dooz match`: exact odds or seeded games between two players, or a cross table of more.

mod gomoku;
mod saved;
mod score;
mod small;
mod table;

use std::collections::HashSet;
use std::io::Read;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use dooz::player::PlayerError;
use dooz::read::OpeningsError;
use dooz::store::Record;
use dooz::variant::Variant;

use super::analyze::input;
use super::players::{self, PlayerArgs, PlayerSpec};
use super::{Exit, exit, interrupt, output};
use saved::SavedGames;
use score::{Pairing, Results, Score};

const MAX_PLAYERS: usize = 32;
const MAX_GAMES: i64 = 10_000_000;
const MAX_SAVED_GAMES: u64 = 1_000_000;
const MAX_OPENING: i64 = 16;

const EXAMPLES: &str = "\
Examples:
  dooz match net random                                  exact odds, as X and as O
  dooz match net mcts:5000 --size 8x8 -k 5 --games 400   seeded games, with a 95% interval
  dooz match net rules random minimax                    a cross table
  dooz match rules 'exec:python3 bot.py' --save games.csv
  dooz match engine brain:./pbrain-wine --size 15x15 --move-time 0.2 --save games.sgf";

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

    /// How many moves of each game are drawn by lot [default: 2, or 4 under the referee of five in a row]
    #[arg(long, value_name = "MOVES")]
    #[arg(value_parser = clap::value_parser!(u8).range(0..=MAX_OPENING))]
    opening: Option<u8>,

    /// Start from these openings in turn, each from both sides: a line such as h8i9j10 for each
    #[arg(long, value_name = "FILE", conflicts_with = "opening")]
    openings: Option<PathBuf>,

    /// Play games even where exact odds are possible
    #[arg(long)]
    sample: bool,

    /// Play games, and save them: as SGF if the name ends in .sgf, else as CSV
    #[arg(long, value_name = "FILE", visible_alias = "out")]
    save: Option<PathBuf>,

    /// Replace a file that holds something else
    #[arg(long, requires = "save")]
    force: bool,

    #[command(flatten)]
    players: PlayerArgs,
}

impl Args {
    fn opening_or(&self, usual: usize) -> usize {
        self.opening.map_or(usual, usize::from)
    }

    fn read_openings<T>(
        &self,
        read: impl FnOnce(Box<dyn Read>) -> Result<T, OpeningsError>,
    ) -> Result<Option<T>> {
        let Some(path) = &self.openings else {
            return Ok(None);
        };

        let openings = input::open(path).and_then(|input| Ok(read(input)?));
        openings
            .map(Some)
            .with_context(|| format!("cannot use the openings in {}", input::name(path)))
    }

    /// How the games are played, where a drawn opening has so many moves unless told otherwise.
    fn describe(&self, usual_opening: usize) -> String {
        let openings = match (&self.openings, self.opening_or(usual_opening)) {
            (Some(path), _) => format!("from the openings in {}", input::name(path)),
            (None, 0) => "from the empty board".into(),
            (None, moves) => format!("with {moves}-move openings"),
        };
        let clock =
            (self.players.exec.move_time).map(|time| format!(", {} s a move", time.as_secs_f64()));

        format!(
            "{} {openings}, sides alternating{}, seed {}",
            output::counted(self.games.into(), "game"),
            clock.unwrap_or_default(),
            self.seed
        )
    }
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
    let saved = (args.save.as_ref()).map(|path| SavedGames::new(path, args.force));
    let mut saved = saved.transpose()?;

    // Games that were played are saved, even if the match was cut short.
    let results = play_all(args, board, |record| {
        if let Some(saved) = &mut saved {
            saved.add(record);
        }
    });
    saved.map(SavedGames::write).transpose()?;
    let results = results?;

    match results.pairings.as_slice() {
        pairings if json => {
            for pairing in pairings {
                output::json(&pairing.to_json(&results))?;
            }
        }
        [only] if count == 2 => only.print(&results)?,
        _ => table::print(&results)?,
    }
    Ok(if results.is_whole() {
        Exit::Done
    } else {
        Exit::BadInput
    })
}

fn play_all(args: &Args, board: Variant, mut keep: impl FnMut(&Record)) -> Result<Results> {
    let natives = args.specs.iter().map(players::is_native);
    let has_native = natives.collect::<Result<Vec<_>>>()?.contains(&true);

    if let Some(small) = board.small().filter(|_| !has_native) {
        let referee = small::Referee::new(args, small)?;
        let load = |spec| args.players.load(spec, small);
        let players: Vec<_> = args.specs.iter().map(load).collect::<Result<_>>()?;

        return Ok(Results {
            board,
            names: players.iter().map(|player| player.name.clone()).collect(),
            pairings: pair_all(&players, |pair| referee.score(pair, &mut keep))?,
            terms: args.describe(dooz::verify::Match::DEFAULT_OPENING),
        });
    }

    let terms = gomoku::terms(args, board.try_into()?)?;
    let load = |spec| gomoku::Entrant::load(args, spec, board.try_into()?);
    let players: Vec<_> = args.specs.iter().map(load).collect::<Result<_>>()?;

    Ok(Results {
        board,
        names: players.iter().map(|player| player.name.clone()).collect(),
        pairings: pair_all(&players, |pair| {
            gomoku::play(&terms, pair, &mut keep).map(Score::Played)
        })?,
        terms: args.describe(dooz::gomoku::Match::DEFAULT_OPENING),
    })
}

fn pair_all<P>(
    players: &[P],
    mut score: impl FnMut([&P; 2]) -> Result<Score>,
) -> Result<Vec<Pairing>> {
    let mut pairings = Vec::new();
    let mut reported = HashSet::new();
    interrupt::catch();

    for (first, a) in players.iter().enumerate() {
        for (second, b) in players.iter().enumerate().skip(first + 1) {
            match score([a, b]) {
                Ok(score) => pairings.push(Pairing {
                    first,
                    second,
                    score,
                }),
                // One broken program must not cost the others their table.
                Err(error) if players.len() > 2 && is_programs_fault(&error) => {
                    if reported.insert(format!("{error:#}")) {
                        exit::report(&error);
                    }
                }
                Err(error) => return Err(error),
            }
        }
    }
    Ok(pairings)
}

fn is_programs_fault(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(PlayerError::Failed(_)))
}
