//! From a player's name on the command line to the player.

mod exec;
mod searches;

use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Result};
use dooz::game::Board;
use dooz::net::Lookahead;
use dooz::player::{Minimax, Player, Random, Rules};
use dooz::read::ReadError;

use super::args::{BoardArgs, LimitArgs};
use super::models::{self, Found};
use super::output;

/// The list of players, for the help of each command that takes one.
pub(crate) const HELP: &str = "\
Players:
  net               the model trained here for this board, else the built-in one
  PATH              a saved model
  random, rules     any legal move; the paper's rule weights
  minimax           any optimal move
  alphabeta:DEPTH   a search of limited depth
  mcts:PLAYOUTS     Monte Carlo tree search
  exec:COMMAND      another program: for a line such as `xo./.x./... o` it prints a cell";

/// A player as it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PlayerSpec {
    Net,
    File(PathBuf),
    Random,
    Rules,
    Minimax,
    AlphaBeta(String),
    Mcts(String),
    Exec(String),
}

impl FromStr for PlayerSpec {
    type Err = std::convert::Infallible;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(match text.split_once(':').unwrap_or((text, "")) {
            ("net", "") => Self::Net,
            ("random", "") => Self::Random,
            ("rules", "") => Self::Rules,
            ("minimax", "") => Self::Minimax,
            ("alphabeta", depth) => Self::AlphaBeta(depth.into()),
            ("mcts", playouts) => Self::Mcts(playouts.into()),
            ("exec", command) => Self::Exec(command.into()),
            _ => Self::File(text.into()),
        })
    }
}

impl PlayerSpec {
    /// Why a position for this player was not read. A saved model sets the size, so it is named.
    pub(crate) fn explain(&self, fault: &ReadError) -> String {
        match (self, fault) {
            (Self::File(path), ReadError::WrongSize { .. }) => {
                format!("{} is a model for another board: {fault}", path.display())
            }
            _ => fault.to_string(),
        }
    }
}

/// The flags of every command that takes a player.
#[derive(clap::Args, Clone)]
pub(crate) struct PlayerArgs {
    #[command(flatten)]
    pub(crate) board: BoardArgs,

    #[command(flatten)]
    pub(crate) limits: LimitArgs,

    #[command(flatten)]
    exec: exec::ExecArgs,

    /// Let a search of this many moves check a net's choices, for a stronger game
    #[arg(long, value_name = "MOVES", value_parser = clap::value_parser!(u8).range(1..=8))]
    #[arg(num_args = 0..=1, default_missing_value = "4")]
    lookahead: Option<u8>,
}

/// A player that is ready to move.
pub(crate) struct Loaded {
    /// What to call it in a report. It is safe to print.
    pub(crate) name: String,
    pub(crate) player: Box<dyn Player>,
}

impl PlayerArgs {
    /// The board to play on: the one that a saved model among `specs` is for, else the flags'.
    pub(crate) fn board_for(&self, specs: &[PlayerSpec]) -> Result<Board> {
        for spec in specs {
            if let PlayerSpec::File(path) = spec {
                let found = models::open(path)?;
                self.board.agree_with(found.model.board(), &found.name)?;
                return Ok(found.model.board());
            }
        }
        self.board.board()
    }

    /// Makes the player for `board`. A saved model for another board is refused.
    pub(crate) fn load(&self, spec: &PlayerSpec, board: Board) -> Result<Loaded> {
        let limits = self.limits.limits();

        let (name, player): (String, Box<dyn Player>) = match spec {
            PlayerSpec::Net => return self.use_model(models::net(board)?),
            PlayerSpec::File(path) => {
                let found = models::open(path)?;
                models::check_board(&found, board)?;
                return self.use_model(found);
            }
            PlayerSpec::Random => ("random".into(), Box::new(Random::new())),
            PlayerSpec::Rules => ("rules".into(), Box::new(Rules::new())),
            PlayerSpec::Minimax => ("minimax".into(), Box::new(Minimax::new(limits))),
            PlayerSpec::AlphaBeta(depth) => (
                format!("alphabeta:{depth}"),
                searches::alphabeta(depth, limits)?,
            ),
            PlayerSpec::Mcts(playouts) => (
                format!("mcts:{playouts}"),
                searches::mcts(playouts, limits)?,
            ),
            PlayerSpec::Exec(command) => {
                (format!("exec:{command}"), exec::start(command, &self.exec)?)
            }
        };
        Ok(Loaded {
            name: output::harmless(&name),
            player,
        })
    }

    /// The player of a model that is open already.
    pub(crate) fn use_model(&self, found: Found) -> Result<Loaded> {
        let Found { name, model, .. } = found;
        let Some(moves) = self.lookahead else {
            return Ok(Loaded {
                name,
                player: Box::new(model),
            });
        };

        let net = model
            .net()
            .with_context(|| format!("--lookahead needs a net, and {name} is a path memory"))?;
        Ok(Loaded {
            name: format!("{name} with a {moves}-move search"),
            player: Box::new(Lookahead::new(net.clone(), moves, self.limits.limits())),
        })
    }
}
