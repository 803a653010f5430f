//! From a player's name, such as `net`, `alphabeta:4` or `exec:./bot`, to the player.
//!
//! ```
//! use dooz::arena::loader::Loader;
//! use dooz::game::{State, Variant};
//!
//! let loader = Loader::new(Default::default());
//! let mut loaded = loader.load(&"alphabeta:2".parse()?, Variant::CLASSIC)?;
//! let must_block = State::from_moves(Variant::CLASSIC, "1 5 2")?;
//!
//! assert_eq!(loaded.player.pick(&must_block, 0)?.number(), 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod models;
mod name;

use std::path::PathBuf;
use std::time::Duration;

use crate::game::text::harmless;
use crate::game::{Board, BoardChoice, Cell, State, Variant};
use crate::gomoku::{self, Engine, EnginePlayer, SearchLimits, Strength};
use crate::limits::Limits;
use crate::net::Lookahead;
use crate::player::exec::python::{self, Form};
use crate::player::exec::{Launch, Program, Protocol, Settings};
use crate::player::{Agent, AlphaBeta, Asked, Mcts, Minimax, Player, PlayerError, Random, Rules};
use crate::train::LearnerKind;
pub use models::{Found, LoadError, Models};
pub use name::{EngineName, Function, NameError, PlayerName};

/// Makes players from their names. It opens the files and starts the programs that they name.
#[derive(Clone, Debug)]
pub struct Loader {
    /// Where searches give up. An engine keeps to its own limit instead.
    pub limits: Limits,
    /// No search takes longer than this, not even an engine's.
    pub time_limit: Option<Duration>,
    /// How long a program or an engine may take for a move. Without it, that is 5 seconds for
    /// `exec:` and `py:`, and else one. A `py:` player then gets more in the opening.
    pub move_time: Option<Duration>,
    /// Where models are found.
    pub models: Models,
    /// How late a move may be in five in a row.
    pub(crate) grace: Duration,
    /// A search of so many moves checks the choices of a small board's net.
    pub(crate) lookahead: Option<u8>,
    pub(crate) shows_stderr: bool,
    pub(crate) form: Form,
}

/// A player that is ready to move.
pub struct Loaded<P: ?Sized = dyn Agent> {
    /// What to call it in a report. It is safe to print.
    pub name: String,
    /// The player.
    pub player: Box<P>,
}

impl<P: ?Sized> Loaded<P> {
    fn new(name: impl ToString, player: Box<P>) -> Self {
        let name = harmless(&name.to_string());
        Self { name, player }
    }
}

impl Loaded {
    /// The first preferred cell among the moves that it lists as equally good, or else its own pick.
    pub(crate) fn pick_preferring(
        &mut self,
        state: &State,
        seed: u64,
        is_preferred: impl Fn(&Cell) -> bool,
    ) -> Result<Cell, PlayerError> {
        if let Some((player, position)) = self.player.as_player().zip(state.small())
            && let Some(cell) = player.choices(&position)?.iter().find(is_preferred)
        {
            return Ok(cell);
        }
        self.player.pick(state, seed)
    }
}

impl Loader {
    /// A loader with the usual settings.
    pub fn new(limits: Limits) -> Self {
        Self {
            limits,
            time_limit: None,
            move_time: None,
            models: Models::default(),
            grace: Duration::from_millis(100),
            lookahead: None,
            shows_stderr: false,
            form: Form::default(),
        }
    }

    /// Makes the player, ready for a game on `board`.
    pub fn load(&self, name: &PlayerName, board: Variant) -> Result<Loaded, LoadError> {
        let mut loaded = match board.small() {
            Some(small) if !self.is_for_five(name)? => self.as_agent(name, small)?,
            _ => self.load_for_five(name, board)?,
        };

        loaded.player.new_game(board).map_err(LoadError::Refused)?;
        Ok(loaded)
    }

    /// Makes the player for proofs and exact odds, which ask about positions in any order.
    pub(crate) fn load_player(
        &self,
        name: &PlayerName,
        board: Board,
    ) -> Result<Loaded<dyn Player>, LoadError> {
        if self.is_for_five(name)? {
            let Loaded { name, player } = self.load_for_five(name, board.into())?;
            return Ok(Loaded::new(&name, Box::new(Asked::new(&name, player))));
        }

        let limits = self.search_limits();
        let player: Box<dyn Player> = match *name {
            PlayerName::Random => Box::new(Random),
            PlayerName::Rules => Box::new(Rules),
            PlayerName::Minimax => Box::new(Minimax::new(limits)),
            PlayerName::AlphaBeta(depth) => Box::new(AlphaBeta::new(depth as usize, limits)),
            PlayerName::Mcts(playouts) => Box::new(Mcts::new(playouts, limits)),
            PlayerName::Function(ref function) => Box::new(function.clone()),
            _ => match self.model_for(name, board.into())? {
                Some(found) => return self.model_player(found),
                None => Box::new(Asked::new(name, self.program(name, false)?)),
            },
        };
        Ok(Loaded::new(name, player))
    }

    /// Makes the player for games of five in a row, in which a fault forfeits only one of them.
    pub(crate) fn load_for_five(
        &self,
        name: &PlayerName,
        board: Variant,
    ) -> Result<Loaded, LoadError> {
        let (found, board) = (self.model_for(name, board)?, board.five()?);
        let net = (found.as_ref()).and_then(|it| Some((&it.name, it.model.gomoku_net()?)));

        if self.lookahead.is_some() && (name.plays_only_five() || net.is_some()) {
            return Err(LoadError::LargeLookahead);
        }
        if let Some((name, net)) = net {
            return Ok(Loaded::new(name, Box::new(net.clone())));
        }

        let player: Box<dyn Agent> = match (name, board.small()) {
            _ if name.is_program() => self.program(name, true)?,
            (_, Some(small)) if !self.is_for_five(name)? => return self.as_agent(name, small),
            (PlayerName::Random, _) => Box::new(Random),
            (PlayerName::Rules, _) => Box::new(gomoku::Net::default()),
            (PlayerName::Function(function), _) => Box::new(function.clone()),
            (PlayerName::Proof(file), _) => Box::new(self.models.proof(file)?),
            (PlayerName::Engine(engine), _) => {
                let Loaded { name, player } = self.load_engine(engine, board)?;
                return Ok(Loaded::new(name, player));
            }
            _ => return Err(LoadError::SmallSearch(board)),
        };
        Ok(Loaded::new(name, player))
    }

    pub(crate) fn load_engine(
        &self,
        name: &EngineName,
        board: Variant,
    ) -> Result<Loaded<EnginePlayer>, LoadError> {
        let strength = match (&name.limit, self.move_time) {
            (Some((_, strength)), _) => *strength,
            (None, time) => SearchLimits::time(time.unwrap_or(Duration::from_secs(1))).into(),
        };
        let clocks = self.move_time.into_iter().chain(self.time_limit);

        let (net_name, net) = self.engine_net(name, board.five()?)?;
        let engine = Engine::new(net).with_limits(&self.limits);
        let player = EnginePlayer::new(engine, clocks.fold(strength, Strength::within));

        let name = format!("{} with {net_name}", PlayerName::Engine(name.clone()));
        Ok(Loaded::new(name, Box::new(player)))
    }

    pub(crate) fn engine_net(
        &self,
        name: &EngineName,
        board: Variant,
    ) -> Result<(String, gomoku::Net), LoadError> {
        if name.is_untrained {
            return Ok(("the untrained net".into(), gomoku::Net::untrained(1)));
        }
        self.models.engine_net(name.model.as_deref(), board)
    }

    pub(crate) fn model_for(
        &self,
        name: &PlayerName,
        board: Variant,
    ) -> Result<Option<Found>, LoadError> {
        match name {
            PlayerName::Net => self.models.net(board).map(Some),
            PlayerName::Model(path) => self.models.open(path)?.for_board(board).map(Some),
            _ => Ok(None),
        }
    }

    /// The file of the path memory that is to learn from the games that it plays.
    pub(crate) fn memory_file(
        &self,
        name: &PlayerName,
        board: Variant,
    ) -> Result<PathBuf, LoadError> {
        board.small().ok_or(LoadError::LargeMemory(board))?;

        let found = self.model_for(name, board)?;
        let memory = found.filter(|it| it.model.recipe().learner == LearnerKind::Paths);
        (memory.and_then(|it| it.path)).ok_or(LoadError::NoMemory(name.to_string(), board))
    }

    fn as_agent(&self, name: &PlayerName, board: Board) -> Result<Loaded, LoadError> {
        let Loaded { name, player } = self.load_player(name, board)?;
        Ok(Loaded::new(name, Box::new(player)))
    }

    fn model_player(&self, found: Found) -> Result<Loaded<dyn Player>, LoadError> {
        let name = found.name.clone();

        match (self.lookahead, found.model.net()) {
            (None, _) => Ok(Loaded::new(name, Box::new(found))),
            (Some(_), None) => Err(LoadError::LookaheadWithoutNet(name)),
            (Some(moves), Some(net)) => Ok(Loaded::new(
                format!("{name} with a {moves}-move search"),
                Box::new(Lookahead::new(net.clone(), moves, self.search_limits())),
            )),
        }
    }

    /// In five in a row a program has some grace, and is started again after a fault.
    fn program(&self, name: &PlayerName, plays_five: bool) -> Result<Box<dyn Agent>, LoadError> {
        let (launch, protocol, usual_seconds) = match name {
            PlayerName::Exec(command) => (Launch::parse(command)?, Protocol::Strict, 5),
            PlayerName::Brain(command) => (Launch::parse(command)?, Protocol::Gomocup, 1),
            PlayerName::Python(file, function) => {
                let mut form = self.form.clone();
                form.function = function.clone().or(form.function);
                (python::function(file, &form)?, Protocol::Strict, 5)
            }
            _ => return Err(LoadError::Unknown(name.to_string())),
        };

        let time = self.move_time.unwrap_or(Duration::from_secs(usual_seconds));
        let settings = Settings {
            name: name.to_string(),
            protocol,
            limits: self.limits.clone().with_time(time),
            grace: self.grace * u32::from(plays_five),
            shows_stderr: self.shows_stderr,
            is_patient: launch.is_host && self.move_time.is_none(),
            restarts: plays_five,
        };
        Ok(Box::new(Program::start(launch, settings)?))
    }

    /// The time after which any player's move is too late. Without a clock, none ever is.
    pub(crate) fn longest_move(&self) -> Duration {
        (self.move_time).map_or(Duration::MAX, |time| time + self.grace)
    }

    pub(crate) fn search_limits(&self) -> Limits {
        let time = self.time_limit.unwrap_or(self.limits.time());
        self.limits.clone().with_time(time)
    }

    /// The game that these players are to play. A small model among them decides it, and else
    /// `choice` does. What that leaves open comes from a proof or a model for five in a row, or is 15×15
    /// for an engine, or 3×3.
    pub fn board_for(
        &self,
        names: &[PlayerName],
        choice: BoardChoice,
    ) -> Result<Variant, LoadError> {
        let mut fallback = None;

        for name in names {
            if let PlayerName::Proof(file) = name {
                fallback = Some(self.models.proof(file)?.position.board());
            }
            let Some(path) = name.model() else { continue };
            let found = self.models.open(path)?;

            if !self.is_for_five(name)? {
                return found.board(choice);
            }
            fallback.get_or_insert(found.model.board());
        }

        let usual = match names.iter().any(PlayerName::plays_only_five) {
            true => Variant::GOMOKU,
            false => Variant::CLASSIC,
        };
        Ok(choice.or(fallback.unwrap_or(usual))?)
    }

    /// What is settled of the board for this player, before a position gives its own size.
    pub(crate) fn choice_for(
        &self,
        name: &PlayerName,
        choice: BoardChoice,
    ) -> Result<BoardChoice, LoadError> {
        let is_for_five = self.is_for_five(name)?;
        if !is_for_five && name.model().is_none() {
            return Ok(choice);
        }

        let mut settled = BoardChoice::from(self.board_for(std::slice::from_ref(name), choice)?);
        if is_for_five {
            settled.size = choice.size;
        }
        Ok(settled)
    }

    /// Whether the player is made for five in a row, on a board of whatever size.
    pub(crate) fn is_for_five(&self, name: &PlayerName) -> Result<bool, LoadError> {
        let open = |path| self.models.open(path);
        let model = name.model().map(open).transpose()?;

        Ok(name.plays_only_five() || model.is_some_and(|it| it.model.gomoku_net().is_some()))
    }
}
