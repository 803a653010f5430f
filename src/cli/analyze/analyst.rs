//! Asking the oracle and the player about a position.

use std::time::Duration;

use anyhow::Result;
use dooz::any::AnyPosition;
use dooz::game::{Cell, Cells, Position};
use dooz::gomoku::{Budget, Engine, Net, Thought};
use dooz::limits::Undecided;
use dooz::player::PlayerError;
use dooz::read::ReadError;
use dooz::solve::{Oracle, Value};
use dooz::variant::Variant;
use rustc_hash::FxHashMap;

use crate::cli::models;
use crate::cli::players::{AnyPlayer, LoadedEngine, PlayerArgs, PlayerSpec};

/// One hard position must not make the command feel hung.
const TIME_FOR_A_POSITION: Duration = Duration::from_secs(3);

/// Answers are remembered up to this number, which is more than 3×3 has positions.
const MAX_REMEMBERED: usize = 20_000;

/// What is known of a position. A finished game has none of it.
#[derive(Clone, Default)]
pub(super) struct Analysis {
    pub(super) value: Option<Value>,
    pub(super) optimal: Option<Cells>,
    pub(super) sharp: Option<Cells>,
    /// The player's move. Ties are always broken in the same way, so that it is repeatable.
    pub(super) choice: Option<usize>,
    /// What the player thinks, if it is the engine.
    pub(super) thought: Option<Thought>,
    /// Whether something above is missing from a game that goes on, because it is out of reach.
    pub(super) is_partial: bool,
    /// The limit that was reached, if allowing more may help.
    pub(super) limit: Option<Undecided>,
}

enum Adviser {
    Player(AnyPlayer),
    Engine(LoadedEngine),
}

pub(super) struct Analyst {
    /// The player that was asked for. Without one, a board may well have no net.
    spec: Option<PlayerSpec>,
    args: PlayerArgs,
    advisers: Vec<(Variant, Option<Adviser>)>,
    oracle: Oracle,
    remembered: FxHashMap<Position, Analysis>,
}

impl Analyst {
    pub(super) fn new(spec: Option<PlayerSpec>, mut args: PlayerArgs) -> Self {
        let mut limits = args.limits;
        limits.time_limit.get_or_insert(TIME_FOR_A_POSITION);

        // An engine has a limit of its own, which this default must not cut short.
        if !matches!(spec, Some(PlayerSpec::Engine(_))) {
            args.limits = limits;
        }

        Self {
            spec,
            oracle: Oracle::new(limits.limits()),
            args,
            advisers: Vec::new(),
            remembered: FxHashMap::default(),
        }
    }

    pub(super) fn analyze(&mut self, position: &AnyPosition) -> Result<Analysis> {
        if let Some(analysis) = position
            .small()
            .and_then(|small| self.remembered.get(small))
        {
            return Ok(analysis.clone());
        }

        let mut analysis = Analysis::default();
        let adviser = self.adviser_for(position.variant())?;

        if !position.is_over() {
            match adviser.map(|adviser| adviser.advise(position, &mut analysis)) {
                Some(Err(PlayerError::Undecided(reason))) => analysis.give_up(reason)?,
                advised => _ = advised.transpose()?,
            }
            if let Err(reason) = self.ask_oracle(position, &mut analysis) {
                analysis.give_up(reason)?;
            }
        }

        if self.remembered.len() >= MAX_REMEMBERED {
            self.remembered.clear();
        }
        self.remembered
            .extend(position.small().map(|&small| (small, analysis.clone())));
        Ok(analysis)
    }

    pub(super) fn has_engine(&self) -> bool {
        matches!(self.spec, Some(PlayerSpec::Engine(_)))
    }

    fn ask_oracle(
        &mut self,
        position: &AnyPosition,
        analysis: &mut Analysis,
    ) -> Result<(), Undecided> {
        let position = match position {
            AnyPosition::Small(small) => small,
            AnyPosition::Large(large) => {
                // Here only a win by fours is certain, and to find it takes no net and no budget.
                let thought = Engine::new(Net::default()).choose(large, Budget::nodes(1));
                analysis.value = thought.and_then(|thought| thought.proved_value());
                return Ok(());
            }
        };

        // The value is often within reach where the list of all optimal moves is not.
        analysis.value = Some(self.oracle.value(position)?);

        let verdict = self.oracle.verdict(position)?;
        analysis.optimal = Some(verdict.optimal());
        analysis.sharp = verdict.sharp();
        analysis.is_partial |= verdict.sharp().is_none();
        Ok(())
    }

    /// The player for `board`, which is made when first needed.
    fn adviser_for(&mut self, board: Variant) -> Result<Option<&mut Adviser>> {
        // An outside program is started only once, however many small boards it is asked about.
        let is_shared = self
            .spec
            .as_ref()
            .is_some_and(|spec| *spec != PlayerSpec::Net && !spec.plays_only_five());
        let serves = |own: Variant| {
            own == board || is_shared && own.small().is_some() && board.small().is_some()
        };
        let known = self.advisers.iter().position(|&(own, _)| serves(own));

        let place = known.unwrap_or(self.advisers.len());
        if known.is_none() {
            let adviser = self.load(board)?;
            self.advisers.push((board, adviser));
        }
        Ok(self.advisers[place].1.as_mut())
    }

    fn load(&self, board: Variant) -> Result<Option<Adviser>> {
        let player = match (&self.spec, board.small()) {
            (Some(PlayerSpec::Engine(spec)), _) => {
                return Ok(Some(Adviser::Engine(
                    self.args.load_engine(spec, board.try_into()?)?,
                )));
            }
            (None, Some(small)) => match models::find_net(small)? {
                Some(net) => AnyPlayer::Small(self.args.use_model(net)?),
                None => return Ok(None),
            },
            (spec, _) => self
                .args
                .load_any(spec.as_ref().unwrap_or(&PlayerSpec::Net), board)?,
        };
        Ok(Some(Adviser::Player(player)))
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
        let advisers = self
            .advisers
            .iter()
            .filter_map(|(_, adviser)| adviser.as_ref());
        advisers.map(Adviser::name).collect()
    }
}

impl Adviser {
    fn name(&self) -> &str {
        match self {
            Self::Player(player) => player.name(),
            Self::Engine(loaded) => &loaded.name,
        }
    }

    fn advise(
        &mut self,
        position: &AnyPosition,
        analysis: &mut Analysis,
    ) -> Result<(), PlayerError> {
        analysis.choice = match (self, position) {
            (Self::Player(AnyPlayer::Small(loaded)), AnyPosition::Small(small)) => {
                loaded.player.choices(small)?.first().map(Cell::number)
            }
            (Self::Player(player), _) => Some(player.pick(position, 0)?),
            (
                Self::Engine(LoadedEngine {
                    engine, strength, ..
                }),
                _,
            ) => {
                let think = |position| engine.think(&position, strength.budget());
                analysis.thought = position.gomoku().and_then(think);
                analysis
                    .thought
                    .as_ref()
                    .map(|thought| thought.best().number())
            }
        };
        Ok(())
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
