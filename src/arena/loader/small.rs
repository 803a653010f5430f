//! Makes the players of the small boards.

use super::{Found, LoadError, Loaded, Loader, PlayerName};
use crate::game::{Board, Cells, Position, Variant};
use crate::net::Lookahead;
use crate::player::exec::{Fault, FaultKind};
use crate::player::{Asked, Player, PlayerError};

impl Loader {
    /// Makes the player for `board`.
    ///
    /// # Errors
    /// If its model cannot be opened or is for another board, or its program does not start.
    pub fn load_player(
        &self,
        name: &PlayerName,
        board: Board,
    ) -> Result<Loaded<dyn Player>, LoadError> {
        if let Some(player) = name.plain_player(self.search_limits()) {
            return Ok(Loaded::new(name, player));
        }
        if let Some(found) = self.small_model(name, board)? {
            return self.use_model(found);
        }
        if !name.plays_only_five()
            && let Some(program) = self.program(name, false)?
        {
            let program = Named {
                name: name.to_string(),
                program: Asked::new(Box::new(program)),
            };
            return Ok(Loaded::new(name, Box::new(program)));
        }

        let Loaded { name, player } = self.make(name, Variant::from(board).five()?)?;
        Ok(Loaded::new(name, Box::new(Asked::new(player))))
    }

    /// The model that the player is, if that is one for a small board.
    ///
    /// # Errors
    /// If it cannot be opened, or is for another board.
    pub fn small_model(&self, name: &PlayerName, board: Board) -> Result<Option<Found>, LoadError> {
        match name {
            PlayerName::Net => self.models.net(board.into()).map(Some),
            PlayerName::Model(path) => {
                let found =
                    Some(self.models.open(path)?).filter(|it| it.model.gomoku_net().is_none());
                found.map(|found| found.for_board(board.into())).transpose()
            }
            _ => Ok(None),
        }
    }

    /// The player of a model that is open already.
    ///
    /// # Errors
    /// If a lookahead is asked for, and the model is no net.
    pub fn use_model(
        &self,
        Found { name, model, .. }: Found,
    ) -> Result<Loaded<dyn Player>, LoadError> {
        match (self.lookahead, model.net()) {
            (None, _) => Ok(Loaded::new(name, Box::new(model))),
            (Some(_), None) => Err(LoadError::LookaheadWithoutNet(name)),
            (Some(moves), Some(net)) => Ok(Loaded::new(
                format!("{name} with a {moves}-move search"),
                Box::new(Lookahead::new(net.clone(), moves, self.search_limits())),
            )),
        }
    }
}

/// A program whose faults say which player it is, and name the flag that may help.
struct Named {
    name: String,
    program: Asked,
}

impl Player for Named {
    fn choices(&self, position: &Position) -> Result<Cells, PlayerError> {
        self.program.choices(position).map_err(|error| {
            let PlayerError::Failed(fault) = error else {
                return error;
            };

            let advice = match fault.downcast_ref().map(|fault: &Fault| fault.kind) {
                Some(FaultKind::TimedOut | FaultKind::NotFlushed) => {
                    "\n  If it is only slow, allow more with --move-time SECONDS."
                }
                _ => "",
            };
            PlayerError::Failed(format!("{}: {fault}{advice}", self.name).into())
        })
    }
}
