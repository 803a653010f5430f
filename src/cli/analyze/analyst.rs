//! Asking the oracle and the player about a position.

use anyhow::Result;
use dooz::game::{Board, Cell, Cells, Position};
use dooz::limits::Undecided;
use dooz::player::PlayerError;
use dooz::read::ReadError;
use dooz::solve::{Oracle, Value};
use rustc_hash::FxHashMap;

use crate::cli::models;
use crate::cli::players::{Loaded, PlayerArgs, PlayerSpec};

/// Answers are remembered up to this number, which is more than 3×3 has positions.
const MAX_REMEMBERED: usize = 20_000;

/// What is known of a position. A finished game has none of it.
#[derive(Clone, Copy, Default)]
pub(super) struct Analysis {
    pub(super) value: Option<Value>,
    pub(super) optimal: Option<Cells>,
    pub(super) sharp: Option<Cells>,
    /// The player's choice with the lowest number, so that it is repeatable.
    pub(super) choice: Option<Cell>,
    /// Whether something above is missing from a game that goes on, because it is out of reach.
    pub(super) is_partial: bool,
    /// The limit that was reached, if allowing more may help.
    pub(super) limit: Option<Undecided>,
}

pub(super) struct Analyst {
    /// The player that was asked for. Without one, a board may well have no net.
    spec: Option<PlayerSpec>,
    args: PlayerArgs,
    players: Vec<(Board, Option<Loaded>)>,
    oracle: Oracle,
    remembered: FxHashMap<Position, Analysis>,
}

impl Analyst {
    pub(super) fn new(spec: Option<PlayerSpec>, args: PlayerArgs) -> Self {
        Self {
            spec,
            oracle: Oracle::new(args.limits.limits()),
            args,
            players: Vec::new(),
            remembered: FxHashMap::default(),
        }
    }

    pub(super) fn analyze(&mut self, position: &Position) -> Result<Analysis> {
        if let Some(&analysis) = self.remembered.get(position) {
            return Ok(analysis);
        }

        let mut analysis = Analysis::default();
        let player = self.player_for(position.board())?;

        if !position.is_over() {
            match player.map(|loaded| loaded.player.choices(position)) {
                Some(Err(PlayerError::Undecided(reason))) => analysis.give_up(reason)?,
                choices => analysis.choice = choices.transpose()?.and_then(Cells::first),
            }
            if let Err(reason) = self.ask_oracle(position, &mut analysis) {
                analysis.give_up(reason)?;
            }
        }

        if self.remembered.len() >= MAX_REMEMBERED {
            self.remembered.clear();
        }
        self.remembered.insert(*position, analysis);
        Ok(analysis)
    }

    fn ask_oracle(
        &mut self,
        position: &Position,
        analysis: &mut Analysis,
    ) -> Result<(), Undecided> {
        // The value is often within reach where the list of all optimal moves is not.
        analysis.value = Some(self.oracle.value(position)?);

        let verdict = self.oracle.verdict(position)?;
        analysis.optimal = Some(verdict.optimal());
        analysis.sharp = verdict.sharp();
        analysis.is_partial |= verdict.sharp().is_none();
        Ok(())
    }

    /// The player for `board`, which is made when first needed.
    pub(super) fn player_for(&mut self, board: Board) -> Result<Option<&Loaded>> {
        // Only a net depends on the board, and an outside program must be started only once.
        let is_shared = !matches!(self.spec, None | Some(PlayerSpec::Net));
        let known = self
            .players
            .iter()
            .position(|(own, _)| is_shared || *own == board);

        if known.is_none() {
            let loaded = match &self.spec {
                Some(spec) => Some(self.args.load(spec, board)?),
                None => models::find_net(board)?
                    .map(|net| self.args.use_model(net))
                    .transpose()?,
            };
            self.players.push((board, loaded));
        }
        Ok(self.players[known.unwrap_or(self.players.len() - 1)]
            .1
            .as_ref())
    }

    /// Why a position for this analyst's player was not read.
    pub(super) fn explain(&self, fault: &ReadError) -> String {
        match &self.spec {
            Some(spec) => spec.explain(fault),
            None => fault.to_string(),
        }
    }

    /// The names of the players that were asked so far.
    pub(super) fn player_names(&self) -> Vec<&str> {
        let loaded = self
            .players
            .iter()
            .filter_map(|(_, loaded)| loaded.as_ref());
        loaded.map(|loaded| loaded.name.as_str()).collect()
    }
}

impl Analysis {
    /// Notes that a limit was reached. Ctrl-C is passed on.
    fn give_up(&mut self, reason: Undecided) -> Result<(), Undecided> {
        if reason == Undecided::Stopped {
            return Err(reason);
        }

        self.is_partial = true;
        self.limit = Some(reason);
        Ok(())
    }
}
