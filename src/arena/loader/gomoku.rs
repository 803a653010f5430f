//! Makes the players of five in a row.

use super::name::EngineNet;
use super::{AnyPlayer, EngineName, Loaded, PlayerName, Roster, RosterError};
use crate::game::variant::Variant;
use crate::gomoku::{
    Board, Budget, Engine, EnginePlayer, FromSmall, Net, Player, Program, Strength,
};
use crate::player::{Random, Rules};

impl Roster {
    /// Makes the player for a board of any size.
    ///
    /// # Errors
    /// If its model cannot be opened, its program does not start, or it cannot play this board.
    pub fn load_any(&self, name: &PlayerName, board: Variant) -> Result<AnyPlayer, RosterError> {
        if let Some(small) = board.small() {
            return self.load(name, small).map(AnyPlayer::Small);
        }

        let mut loaded = self.load_gomoku(name, board.try_into()?)?;
        match loaded.player.prepare(board.try_into()?) {
            Ok(()) => Ok(AnyPlayer::Large(loaded)),
            Err(fault) => Err(RosterError::Refused(loaded.name, board, fault)),
        }
    }

    /// Makes the player for five in a row on `board`, which may be a small one.
    ///
    /// # Errors
    /// If its model cannot be opened, its program does not start, or it cannot play this board.
    pub fn load_gomoku(
        &self,
        name: &PlayerName,
        board: Board,
    ) -> Result<Loaded<dyn Player>, RosterError> {
        // A program is made below on every board: that kind starts again after a fault.
        if let Some(small) = Variant::from(board).small()
            && !self.is_for_five(name)?
            && !name.is_program()
        {
            let Loaded { name, player } = self.load(name, small)?;
            return Ok(Loaded::new(name, Box::new(FromSmall::new(player))));
        }

        if let Some(launch) = self.launch_of(name)? {
            let program = Program::start(launch, &self.settings_for(name), false)?;
            return Ok(Loaded::new(name, Box::new(program.with_grace(self.grace))));
        }

        let player: Box<dyn Player> = match name {
            PlayerName::Random => Box::new(Random::new()),
            PlayerName::Rules => Box::new(Rules::new()),
            PlayerName::Function(function) => Box::new(function.clone()),
            PlayerName::Brain(command) => {
                let program = Program::brain(command, &self.settings_for(name));
                Box::new(program.map_err(RosterError::Brain)?.with_grace(self.grace))
            }
            PlayerName::Engine(engine) => {
                let Loaded { name, player } = self.load_engine(engine, board)?;
                return Ok(Loaded::new(name, player));
            }
            PlayerName::Net | PlayerName::Model(_) if self.lookahead.is_some() => {
                return Err(RosterError::LargeLookahead);
            }
            _ => {
                let net = self.gomoku_net(name, board)?;
                let Loaded { name, player } = net.ok_or(RosterError::SmallSearch(board.into()))?;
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
        board: Board,
    ) -> Result<Loaded<EnginePlayer>, RosterError> {
        let strength = match (&name.limit, self.move_time) {
            (Some((_, strength)), _) => *strength,
            (None, Some(time)) => Budget::time(time).into(),
            (None, None) => Strength::default(),
        };
        let clocks = self.move_time.into_iter().chain(self.time_limit);

        let net = self.net_of(&name.net, board)?;
        let engine = Engine::new(*net.player)
            .with_table_bytes(self.limits.bytes())
            .with_stop(self.limits.stop().clone());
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
        board: Board,
    ) -> Result<Option<Loaded<Net>>, RosterError> {
        let net = match name {
            PlayerName::Net => EngineNet::Usual,
            PlayerName::Model(path) => EngineNet::Model(path.clone()),
            PlayerName::Engine(engine) => engine.net.clone(),
            _ => return Ok(None),
        };
        self.net_of(&net, board).map(Some)
    }

    fn net_of(&self, net: &EngineNet, board: Board) -> Result<Loaded<Net>, RosterError> {
        let found = match net {
            EngineNet::Usual => self.models.large_net(board)?,
            EngineNet::Model(path) => self.models.open(path)?.large()?,
            EngineNet::Untrained => {
                return Ok(Loaded::new(
                    "the untrained net",
                    Box::new(Net::untrained(1)),
                ));
            }
        };
        Ok(Loaded::new(found.name, Box::new(found.model.net().clone())))
    }
}
