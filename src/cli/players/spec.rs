//! A player's name, as it is written on the command line.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use dooz::read::ReadError;

/// The list of players, for the help of each command that takes one.
pub(crate) const HELP: &str = "\
Players:
  net                    the model trained here for this board, else the built-in one
  PATH                   a saved model
  random, rules          any legal move; the paper's rule weights
  minimax                any optimal move (up to 8x8, like the next two)
  alphabeta:DEPTH        a search of limited depth
  mcts:PLAYOUTS          Monte Carlo tree search
  engine[:LIMIT[:MODEL]] five in a row: a search guided by a net. LIMIT is 200ms, 1s (the
                         default), 5000n (nodes), or beginner, easy, medium or hard
  exec:COMMAND           another program: for a line such as `xo./.x./... o` it prints a cell
  brain:COMMAND          five in a row: another program, which speaks the Gomocup protocol";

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
    Engine(EngineSpec),
    Exec(String),
    Brain(String),
}

/// What follows `engine`. A part that is left out is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct EngineSpec {
    pub(super) limit: String,
    pub(super) model: String,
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
            ("engine", rest) => {
                let (limit, model) = rest.split_once(':').unwrap_or((rest, ""));
                let (limit, model) = (limit.into(), model.into());
                Self::Engine(EngineSpec { limit, model })
            }
            ("exec", command) => Self::Exec(command.into()),
            ("brain", command) => Self::Brain(command.into()),
            _ => Self::File(text.into()),
        })
    }
}

impl PlayerSpec {
    /// The saved or built-in model that it names.
    pub(crate) fn model(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            Self::Engine(engine) => engine.model(),
            _ => None,
        }
    }

    pub(crate) fn plays_only_five(&self) -> bool {
        matches!(self, Self::Engine(_) | Self::Brain(_))
    }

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

impl EngineSpec {
    /// The model that guides it, unless that is `net`.
    pub(super) fn model(&self) -> Option<&Path> {
        (!["", "net"].contains(&self.model.as_str())).then(|| Path::new(&self.model))
    }
}
