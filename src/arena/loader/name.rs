//! A player's name, as people write it, and the function that a program may give in its place.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use crate::game::{Cell, Cells, Position, State, Variant};
use crate::gomoku::{Strength, StrengthError};
use crate::player::{Agent, Player, PlayerError};

/// No game is longer than the largest small board has cells.
const MAX_DEPTH: u32 = 64;
const MAX_PLAYOUTS: u32 = 1_000_000_000;

/// A player as it was written. Reading a name opens no file and starts no program.
#[derive(Clone, Debug, PartialEq)]
pub enum PlayerName {
    /// `net`: the model trained here for the board, else the built-in one.
    Net,
    /// A saved model's path, or a built-in model's name.
    Model(PathBuf),
    /// `random`
    Random,
    /// `rules`
    Rules,
    /// `minimax`
    Minimax,
    /// `alphabeta:DEPTH`
    AlphaBeta(u32),
    /// `mcts:PLAYOUTS`
    Mcts(u32),
    /// `engine[:LIMIT[:MODEL]]`
    Engine(EngineName),
    /// `proof:FILE`
    Proof(PathBuf),
    /// `exec:COMMAND`
    Exec(String),
    /// `brain:COMMAND`
    Brain(String),
    /// `py:FILE[:FUNCTION]`
    Python(PathBuf, Option<String>),
    /// A function of the calling program's. No text names one.
    Function(Function),
}

/// What follows `engine`. By default: nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct EngineName {
    /// The limit as it was written, and what that means.
    pub(super) limit: Option<(String, Strength)>,
    pub(super) model: Option<PathBuf>,
    pub(super) is_untrained: bool,
}

/// Why a name was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    /// `alphabeta` has no depth, or one that is out of range.
    #[error("the player needs a depth from 1 to {MAX_DEPTH} after its colon, as in alphabeta:4")]
    Depth,
    /// `mcts` has no number of playouts, or one that is out of range.
    #[error(
        "the player needs a number of playouts from 1 to 1,000,000,000 after its colon, \
         as in mcts:1000"
    )]
    Playouts,
    /// An engine's limit is none.
    #[error(transparent)]
    Limit(#[from] StrengthError),
}

impl FromStr for PlayerName {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let up_to = |most: u32, amount: &str, error: NameError| match amount.trim().parse() {
            Ok(amount) if (1..=most).contains(&amount) => Ok(amount),
            _ => Err(error),
        };
        let is_in_word = |it: char| it.is_alphanumeric() || it == '_';

        Ok(match text.split_once(':').unwrap_or((text, "")) {
            ("net", "") => Self::Net,
            ("random", "") => Self::Random,
            ("rules", "") => Self::Rules,
            ("minimax", "") => Self::Minimax,
            ("alphabeta", depth) => Self::AlphaBeta(up_to(MAX_DEPTH, depth, NameError::Depth)?),
            ("mcts", playouts) => Self::Mcts(up_to(MAX_PLAYOUTS, playouts, NameError::Playouts)?),
            ("engine", rest) => Self::Engine(EngineName::parse(rest)?),
            ("proof", file) if text != "proof" => Self::Proof(file.into()),
            ("exec", command) => Self::Exec(command.into()),
            ("brain", command) => Self::Brain(command.into()),
            ("py", rest) => match rest.rsplit_once(':') {
                Some((file, name)) if !name.is_empty() && name.chars().all(is_in_word) => {
                    Self::Python(file.into(), Some(name.into()))
                }
                _ => Self::Python(rest.into(), None),
            },
            _ => Self::Model(text.into()),
        })
    }
}

impl EngineName {
    fn parse(text: &str) -> Result<Self, StrengthError> {
        let (limit, net) = text.split_once(':').unwrap_or((text, ""));

        Ok(Self {
            limit: match limit {
                "" => None,
                limit => Some((limit.to_owned(), limit.parse()?)),
            },
            model: (!["", "net", "untrained"].contains(&net)).then(|| net.into()),
            is_untrained: net == "untrained",
        })
    }
}

impl PlayerName {
    /// Whom a person plays unless told otherwise: the net, with a search where it needs one.
    pub(crate) fn usual_opponent(board: Variant) -> Self {
        (board.small()).map_or(Self::Engine(Default::default()), |_| Self::Net)
    }

    pub(crate) fn is_program(&self) -> bool {
        matches!(self, Self::Exec(_) | Self::Brain(_) | Self::Python(..))
    }

    /// Whether the name alone says that the game is five in a row.
    pub(crate) fn plays_only_five(&self) -> bool {
        matches!(self, Self::Engine(_) | Self::Proof(_) | Self::Brain(_))
    }

    /// How many threads it thinks on, as far as the name says.
    pub(crate) fn threads(&self) -> usize {
        match self {
            Self::Engine(engine) => engine.limit.as_ref().map_or(1, |it| it.1.limits.threads),
            _ => 1,
        }
    }

    pub(crate) fn model(&self) -> Option<&Path> {
        match self {
            Self::Model(path) => Some(path),
            Self::Engine(engine) => engine.model.as_deref(),
            _ => None,
        }
    }
}

/// Prints the name as it is written, less an engine's model.
impl fmt::Display for PlayerName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Net => write!(formatter, "net"),
            Self::Model(path) => write!(formatter, "{}", path.display()),
            Self::Random => write!(formatter, "random"),
            Self::Rules => write!(formatter, "rules"),
            Self::Minimax => write!(formatter, "minimax"),
            Self::AlphaBeta(depth) => write!(formatter, "alphabeta:{depth}"),
            Self::Mcts(playouts) => write!(formatter, "mcts:{playouts}"),
            Self::Engine(engine) => match &engine.limit {
                Some((written, _)) => write!(formatter, "engine:{written}"),
                None => write!(formatter, "engine"),
            },
            Self::Proof(file) => write!(formatter, "proof:{}", file.display()),
            Self::Exec(command) => write!(formatter, "exec:{command}"),
            Self::Brain(command) => write!(formatter, "brain:{command}"),
            Self::Python(file, None) => write!(formatter, "py:{}", file.display()),
            Self::Python(file, Some(name)) => write!(formatter, "py:{}:{name}", file.display()),
            Self::Function(function) => formatter.pad(&function.name),
        }
    }
}

type Choose = dyn Fn(&State) -> Result<Cell, PlayerError> + Send + Sync;

/// A function from a position to a cell. It is asked one position at a time, on the thread
/// that started the work.
#[derive(Clone)]
pub struct Function {
    name: String,
    choose: Arc<Choose>,
}

impl Function {
    /// `name` is what reports call it.
    pub fn new(
        name: impl Into<String>,
        choose: impl Fn(&State) -> Result<Cell, PlayerError> + Send + Sync + 'static,
    ) -> Self {
        let (name, choose) = (name.into(), Arc::new(choose));
        Self { name, choose }
    }
}

impl Player for Function {
    fn choices(&self, position: &Position) -> Result<Cells, PlayerError> {
        if position.is_over() {
            return Ok(Cells::NONE);
        }

        let number = (self.choose)(&(*position).into())?.number();
        (position.board().cell(number).map(Cells::from)).ok_or(PlayerError::NoMove)
    }
}

impl Agent for Function {
    fn pick(&mut self, position: &State, _seed: u64) -> Result<Cell, PlayerError> {
        (self.choose)(position)
    }
}

impl PartialEq for Function {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.choose, &other.choose)
    }
}

impl fmt::Debug for Function {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Function").field(&self.name).finish()
    }
}
