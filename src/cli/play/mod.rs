//! `dooz play`: a game in the terminal.

mod game;
mod opponent;
mod session;
mod text;

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::args::{PLAYERS, PlayerArgs, parse_mark, parse_seconds};
use super::{Exit, input, interrupt};
use crate::arena::loader::PlayerName;
use crate::game::{Mark, Record, State, Swap2, Variant};
use game::{Game, SavedGames};
use opponent::Opponent;
use session::Session;

const EXAMPLES: &str = "\
Examples:
  dooz play                                      you are X, against the net
  dooz play rules --as o                         the paper's rules start
  dooz play --size 15x15                         five in a row, against the engine
  dooz play engine:beginner                      the same at its lowest level
  dooz play --size 15x15 --rule renju            X has forbidden moves
  dooz play --swap2 --as o                       the engine offers three stones, and you choose
  dooz play dooz-out/3x3-k3-paths.dooz --learn   a path memory learns from your games
  dooz play --save games.sgf                     keep your games, for `dooz review`
  dooz play --from games.sgf --at 5              try move 5 again
  printf '1\\n9\\nwhy\\n' | dooz play --seed 1      moves from a pipe";

#[derive(clap::Args)]
#[command(after_help = format!("{}\n\n{PLAYERS}\n\n{EXAMPLES}", text::HELP))]
pub(super) struct Args {
    /// Your opponent [default: net, or engine with a side over 8 or with --swap2]
    player: Option<PlayerName>,

    /// Your side [default: the side to move, which on an empty board is X]
    #[arg(long = "as", value_name = "x|o", value_parser = parse_mark)]
    side: Option<Mark>,

    /// Open by swap2: as X you offer three stones, and as O you get the offer
    #[arg(long, conflicts_with_all = ["from", "learn"])]
    swap2: bool,

    /// Start from a position, a list of moves, or a file that `dooz review` reads
    #[arg(long, value_name = "GAME", allow_hyphen_values = true)]
    from: Option<PathBuf>,

    /// Which of that file's games [default: 1]
    #[arg(long, value_name = "N", requires = "from")]
    game: Option<usize>,

    /// The number of the first move to play anew [default: the one after the last]
    #[arg(long, value_name = "MOVE", requires = "from")]
    at: Option<usize>,

    /// Add each game to this file of SGF, move by move
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Replace a file that holds something else than games of `play`
    #[arg(long, requires = "save")]
    force: bool,

    /// Let a saved path memory learn from each finished game, and save it
    #[arg(long, conflicts_with = "from")]
    learn: bool,

    /// Breaks your opponent's ties [default: another seed each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// How long minimax or the engine may search for `hint`, `why` and the first mistake
    #[arg(long, value_name = "SECONDS", default_value = "0.5", value_parser = parse_seconds)]
    advice_time: Duration,

    #[command(flatten)]
    players: PlayerArgs,
}

pub(super) fn run(args: &Args, json: bool) -> Result<Exit> {
    // Games are saved at once, so Ctrl-C has nothing to wait for.
    interrupt::watch();

    let given = given_game(args)?;
    let choice = (given.as_ref()).map_or(args.players.board.choice(), |it| it.board().into());
    let name = match &args.player {
        Some(name) => name.clone(),
        None if args.swap2 => PlayerName::Engine(Default::default()),
        None => PlayerName::usual_opponent(choice.or(Variant::CLASSIC)?),
    };

    // A fresh seed comes from the system's randomness, and is short enough to type in again.
    let fresh_seed = RandomState::new().hash_one(()) % 1_000_000;
    let seed = args.seed.unwrap_or(fresh_seed);
    let opponent = Opponent::load(name, &args.players, choice, args.learn, seed)?;

    let opening = given.unwrap_or_else(|| Record::new(State::start(opponent.board), Vec::new()));
    let swap2 = args.swap2.then(|| Swap2::at(&opening.start)).transpose()?;
    let saved = (args.save.as_ref()).map(|path| SavedGames::open(path, args.force));

    let session = Session {
        opponent,
        advice_limits: args.players.limits.limits().with_time(args.advice_time),
        game: Game::new(opening, args.side, swap2),
        saved: saved.transpose()?,
        json,
    };
    session.run().map(|()| Exit::Done)
}

fn given_game(args: &Args) -> Result<Option<Record>> {
    let Some(source) = &args.from else {
        return Ok(None);
    };
    ensure!(
        source != "-",
        "standard input is for your moves: give --from a file, or the game itself"
    );

    let choice = args.players.board.choice();
    let names = args.player.as_slice();
    let players_board = args.players.loader(names).board_for(names, choice);
    let usual_board = players_board.ok().filter(|_| !names.is_empty());

    let mut record = input::game(source, args.game, choice, usual_board)?;
    let next = record.moves.len() + 1;
    let at = args.at.unwrap_or(next);
    ensure!(
        (1..=next).contains(&at),
        "--at {at} is out of range: here it goes from 1 to {next}"
    );

    record.moves.truncate(at - 1);
    ensure!(
        !record.positions()[at - 1].is_over(),
        "that game is over: start from an earlier move, with --at MOVE"
    );
    Ok(Some(record))
}
