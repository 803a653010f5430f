//! From a player's name on the command line to the player.

mod exec;
mod searches;

use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Result, bail};
use dooz::game::Board;
use dooz::limits::Limits;
use dooz::player::{Minimax, Player, Random, Rules};

use super::args::{BoardArgs, LimitArgs};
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

/// The flags of every command that takes a player.
#[derive(clap::Args, Clone)]
pub(crate) struct PlayerArgs {
    #[command(flatten)]
    pub(crate) board: BoardArgs,

    #[command(flatten)]
    pub(crate) limits: LimitArgs,

    #[command(flatten)]
    exec: exec::ExecArgs,
}

/// A player that is ready to move.
pub(crate) struct Loaded {
    /// What to call it in a report. It is safe to print.
    pub(crate) name: String,
    pub(crate) player: Box<dyn Player>,
}

impl PlayerArgs {
    /// The board to play on: the one that a saved model among `specs` is for, else the flags'.
    pub(crate) fn board_for(&self, _specs: &[PlayerSpec]) -> Result<Board> {
        self.board.board()
    }

    /// Makes the player for `board`. A saved model for another board is refused.
    pub(crate) fn load(&self, spec: &PlayerSpec, board: Board) -> Result<Loaded> {
        let limits = self.limits.limits();

        match spec {
            PlayerSpec::Exec(command) => Ok(Loaded::new(
                format!("exec:{command}"),
                exec::start(command, &self.exec)?,
            )),
            _ => load_within(spec, board, limits),
        }
    }
}

impl Loaded {
    fn new(name: impl AsRef<str>, player: Box<dyn Player>) -> Self {
        Self {
            name: output::harmless(name.as_ref()),
            player,
        }
    }
}

fn load_within(spec: &PlayerSpec, _board: Board, limits: Limits) -> Result<Loaded> {
    Ok(match spec {
        PlayerSpec::Random => Loaded::new("random", Box::new(Random::new())),
        PlayerSpec::Rules => Loaded::new("rules", Box::new(Rules::new())),
        PlayerSpec::Minimax => Loaded::new("minimax", Box::new(Minimax::new(limits))),
        PlayerSpec::AlphaBeta(depth) => Loaded::new(
            format!("alphabeta:{depth}"),
            searches::alphabeta(depth, limits)?,
        ),
        PlayerSpec::Mcts(playouts) => Loaded::new(
            format!("mcts:{playouts}"),
            searches::mcts(playouts, limits)?,
        ),
        _ => bail!("models are not built yet"),
    })
}
