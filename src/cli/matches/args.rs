//! The flags of `match`.

use std::path::PathBuf;

use crate::arena::contest::{Contest, ContestError, Terms};
use crate::arena::loader::{Loader, PlayerName};
use crate::game::Variant;
use crate::verify::GainTest;
use anyhow::{Context, Result};
use clap::builder::ArgPredicate;

use crate::cli::input;
use crate::cli::players::{self, PlayerArgs};

const EXAMPLES: &str = "\
Examples:
  dooz match net random                                  exact odds, as X and as O
  dooz match net mcts:5000 --size 8x8 -k 5 --games 400   seeded games, with a 95% interval
  dooz match engine:5000n:new.dooz engine:5000n --gain 20   play until it is clear which is stronger
  dooz match net rules random minimax                    a cross table
  dooz match rules 'exec:python3 bot.py' --save games.csv
  dooz match engine brain:./pbrain-wine --size 15x15 --move-time 0.2 --save games.sgf";

#[derive(clap::Args)]
#[command(after_help = format!("{}\n\n{EXAMPLES}", players::HELP))]
pub(crate) struct Args {
    /// Two players, or up to 32 for a cross table
    #[arg(value_name = "PLAYER", required = true)]
    pub(super) names: Vec<PlayerName>,

    /// How many games each pair plays in all, where there are no exact odds [default: 200, or up to 20,000 with --gain]
    #[arg(
        long,
        value_name = "N",
        default_value_t = 200,
        hide_default_value = true
    )]
    #[arg(default_value_if("gain", ArgPredicate::IsPresent, "20000"))]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=Terms::MAX_GAMES as i64))]
    pub(super) games: u32,

    /// Stop as soon as the games show that the first player is stronger, or rule out a lead of this size
    #[arg(long, value_name = "ELO", value_parser = clap::value_parser!(u16).range(1..=400))]
    gain: Option<u16>,

    /// The same seed gives the same games
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub(super) seed: u64,

    /// How many moves of each game are drawn by lot [default: 2, or 4 under the referee of five in a row]
    #[arg(long, value_name = "MOVES")]
    #[arg(value_parser = clap::value_parser!(u8).range(0..=Terms::MAX_OPENING as i64))]
    pub(super) opening: Option<u8>,

    /// Start from these openings in turn, each from both sides: a line such as h8i9j10 for each
    #[arg(long, value_name = "FILE", conflicts_with = "opening")]
    pub(super) openings: Option<PathBuf>,

    /// Play games even where exact odds are possible
    #[arg(long)]
    pub(super) sample: bool,

    /// Play games, and save them: as SGF if the name ends in .sgf, else as CSV
    #[arg(long, value_name = "FILE", visible_alias = "out")]
    pub(super) save: Option<PathBuf>,

    /// Replace a file that holds something else
    #[arg(long, requires = "save")]
    pub(super) force: bool,

    #[command(flatten)]
    pub(super) players: PlayerArgs,
}

impl Args {
    pub(super) fn test(&self) -> Option<GainTest> {
        self.gain.map(|gain| GainTest::new(gain.into()))
    }

    pub(super) fn contest<'a>(&'a self, loader: &'a Loader, board: Variant) -> Result<Contest<'a>> {
        let path = self.openings.as_deref();
        let context = || {
            let name = path.map(input::name).unwrap_or_default();
            format!("cannot use the openings in {name}")
        };

        let mut terms = Terms::default();
        terms.games = self.games;
        terms.seed = self.seed;
        terms.opening = self.opening.map(usize::from);
        terms.openings = path.map(input::open).transpose().with_context(context)?;
        terms.test = self.test();
        terms.wants_games = self.sample || self.save.is_some();

        match Contest::new(loader, &self.names, board, terms) {
            Err(ContestError::Openings(fault)) => Err(fault).with_context(context),
            contest => Ok(contest?),
        }
    }

    /// How the games are played, where a drawn opening has so many moves.
    pub(super) fn describe(&self, opening: usize) -> String {
        let openings = match (&self.openings, opening) {
            (Some(path), _) => format!("from the openings in {}", input::name(path)),
            (None, 0) => "from the empty board".into(),
            (None, moves) => format!("with {moves}-move openings"),
        };
        let clock =
            (self.players.move_time).map(|time| format!(", {} s a move", time.as_secs_f64()));

        format!(
            "{openings}, sides alternating{}, seed {}",
            clock.unwrap_or_default(),
            self.seed
        )
    }
}
