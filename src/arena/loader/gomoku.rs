//! Makes the players of five in a row.

use super::name::EngineNet;
use super::{EngineName, LoadError, Loaded, Loader, PlayerName};
use crate::game::Variant;
use crate::gomoku::{Engine, EnginePlayer, Net, SearchLimits, Strength};
use crate::player::{Agent, Random, Rules};

impl Loader {
    /// Makes the player for a board of any size.
    ///
    /// # Errors
    /// If its model cannot be opened, its program does not start, or it cannot play this board.
    pub fn load(&self, name: &PlayerName, board: Variant) -> Result<Loaded, LoadError> {
        if let Some(small) = board.small()
            && !self.is_for_five(name)?
        {
            return self.load_player(name, small).map(Loaded::from);
        }

        let mut loaded = self.make(name, board.five()?)?;
        match loaded.player.new_game(board) {
            Ok(()) => Ok(loaded),
            Err(fault) => Err(LoadError::Refused(fault)),
        }
    }

    /// Makes the player for five in a row on `board`, which may be a small one. It starts no game.
    pub(crate) fn make(&self, name: &PlayerName, board: Variant) -> Result<Loaded, LoadError> {
        if self.lookahead.is_some() && name.plays_only_five() {
            return Err(LoadError::LargeLookahead);
        }
        if let Some(program) = self.program(name, true)? {
            return Ok(Loaded::new(name, Box::new(program)));
        }
        if let Some(small) = board.small()
            && !self.is_for_five(name)?
        {
            return self.load_player(name, small).map(Loaded::from);
        }

        let player: Box<dyn Agent> = match name {
            PlayerName::Random => Box::new(Random::new()),
            PlayerName::Rules => Box::new(Rules::new()),
            PlayerName::Function(function) => Box::new(function.clone()),
            PlayerName::Engine(engine) => {
                let Loaded { name, player } = self.load_engine(engine, board)?;
                return Ok(Loaded::new(name, player));
            }
            PlayerName::Net | PlayerName::Model(_) if self.lookahead.is_some() => {
                return Err(LoadError::LargeLookahead);
            }
            _ => {
                let net = self.gomoku_net(name, board)?;
                let Loaded { name, player } = net.ok_or(LoadError::SmallSearch(board))?;
                return Ok(Loaded::new(name, player));
            }
        };
        Ok(Loaded::new(name, player))
    }

    /// Makes an engine for `board`.
    ///
    /// # Errors
    /// If its model cannot be opened, or is not one for five in a row.
    pub fn load_engine(
        &self,
        name: &EngineName,
        board: Variant,
    ) -> Result<Loaded<EnginePlayer>, LoadError> {
        let strength = match (&name.limit, self.move_time) {
            (Some((_, strength)), _) => *strength,
            (None, Some(time)) => SearchLimits::time(time).into(),
            (None, None) => Strength::default(),
        };
        let clocks = self.move_time.into_iter().chain(self.time_limit);

        let net = self.net_of(&name.net, board)?;
        let engine = Engine::new(*net.player).with_limits(&self.limits);
        let player = EnginePlayer::new(engine, clocks.fold(strength, Strength::within));

        let name = format!("{name} with {}", net.name);
        Ok(Loaded::new(name, Box::new(player)))
    }

    /// The net for five in a row that the player is or has, if any.
    ///
    /// # Errors
    /// If its model cannot be opened, or is not one for five in a row.
    pub fn gomoku_net(
        &self,
        name: &PlayerName,
        board: Variant,
    ) -> Result<Option<Loaded<Net>>, LoadError> {
        let net = match name {
            PlayerName::Net => EngineNet::Usual,
            PlayerName::Model(path) => EngineNet::Model(path.clone()),
            PlayerName::Engine(engine) => engine.net.clone(),
            _ => return Ok(None),
        };
        self.net_of(&net, board).map(Some)
    }

    fn net_of(&self, net: &EngineNet, board: Variant) -> Result<Loaded<Net>, LoadError> {
        let (name, net) = match net {
            EngineNet::Usual => self.models.engine_net(None, board)?,
            EngineNet::Model(path) => self.models.engine_net(Some(path), board)?,
            EngineNet::Untrained => {
                return Ok(Loaded::new(
                    "the untrained net",
                    Box::new(Net::untrained(1)),
                ));
            }
        };
        Ok(Loaded::new(name, Box::new(net)))
    }
}
