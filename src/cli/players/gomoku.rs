//! Makes the players of five in a row.

use anyhow::{Result, anyhow, bail};
use dooz::gomoku::{
    Board, Budget, Engine, EnginePlayer, FromSmall, Net, Player, Program, Strength,
};
use dooz::player::{Random, Rules};
use dooz::store::AnyModel;
use dooz::variant::Variant;

use super::spec::EngineSpec;
use super::{Loaded, PlayerArgs, PlayerSpec};
use crate::cli::{interrupt, models, output};

/// The model of an engine that has learned nothing.
const UNTRAINED: &str = "untrained";

pub(crate) type LoadedGomoku = Loaded<dyn Player>;

/// An engine that is ready to think.
pub(crate) struct LoadedEngine {
    pub(crate) name: String,
    pub(crate) engine: Engine,
    pub(crate) strength: Strength,
}

impl PlayerArgs {
    /// Makes the player for five in a row on `board`, which may be a small one.
    pub(crate) fn load_gomoku(&self, spec: &PlayerSpec, board: Board) -> Result<LoadedGomoku> {
        // An `exec:` player is made below on every board: that kind starts again after a fault.
        if let Some(small) = Variant::from(board).small()
            && !is_native(spec)?
            && !matches!(spec, PlayerSpec::Exec(_))
        {
            let Loaded { name, player } = self.load(spec, small)?;
            return Ok(Loaded {
                name,
                player: Box::new(FromSmall::new(player)),
            });
        }

        let (name, player): (String, Box<dyn Player>) = match spec {
            PlayerSpec::Net | PlayerSpec::File(_) if self.lookahead.is_some() => {
                bail!(
                    "--lookahead is for the nets of boards up to 8x8: here, a net with a search is `engine`"
                )
            }
            PlayerSpec::Net => {
                let found = models::large_net(board)?;
                (found.name, Box::new(found.model.net().clone()))
            }
            PlayerSpec::File(path) => {
                let found = models::open_large(path)?;
                (found.name, Box::new(found.model.net().clone()))
            }
            PlayerSpec::Random => ("random".into(), Box::new(Random::new())),
            PlayerSpec::Rules => ("rules".into(), Box::new(Rules::new())),
            PlayerSpec::Minimax | PlayerSpec::AlphaBeta(_) | PlayerSpec::Mcts(_) => bail!(
                "minimax, alphabeta and mcts play boards up to 8x8: the search for {board} is \
                 `engine`, as in engine:200ms or engine:5000n"
            ),
            PlayerSpec::Engine(engine) => {
                let LoadedEngine {
                    name,
                    engine,
                    strength,
                } = self.load_engine(engine, board)?;
                (name, Box::new(EnginePlayer::new(engine, strength)))
            }
            PlayerSpec::Exec(command) => {
                let program = Program::exec(command, &self.exec.for_exec())?;
                (
                    format!("exec:{command}"),
                    Box::new(program.with_grace(self.exec.grace)),
                )
            }
            PlayerSpec::Brain(command) => {
                let program = Program::brain(command, &self.exec.for_brain())
                    .map_err(|error| anyhow!(error.to_string().replace("exec:", "brain:")))?;
                (
                    format!("brain:{command}"),
                    Box::new(program.with_grace(self.exec.grace)),
                )
            }
        };
        Ok(Loaded {
            name: output::harmless(&name),
            player,
        })
    }

    pub(crate) fn load_engine(&self, spec: &EngineSpec, board: Board) -> Result<LoadedEngine> {
        let move_time = self.exec.move_time;
        let strength = match spec.limit.as_str() {
            "" => move_time.map_or_else(Strength::default, |time| Budget::time(time).into()),
            limit => limit.parse()?,
        };

        let (net_name, net) = engines_net(spec, board)?;
        let megabytes = self.limits.limits().megabytes();
        let engine = Engine::new(net).with_table_bytes(megabytes.saturating_mul(1 << 20));
        let clocks = move_time.into_iter().chain(self.limits.time_limit);
        let colon = if spec.limit.is_empty() { "" } else { ":" };

        Ok(LoadedEngine {
            name: output::harmless(&format!("engine{colon}{} with {net_name}", spec.limit)),
            engine: engine.with_stop(interrupt::stop()),
            strength: clocks.fold(strength, Strength::within),
        })
    }
}

/// The net for five in a row that this player is or has, if any.
pub(crate) fn gomoku_net(spec: &PlayerSpec, board: Variant) -> Result<Option<Net>> {
    let found = match spec {
        PlayerSpec::Engine(engine) => return Ok(Some(engines_net(engine, board.try_into()?)?.1)),
        PlayerSpec::Net if board.small().is_none() => models::large_net(board.try_into()?)?,
        PlayerSpec::File(path) if is_native(spec)? => models::open_large(path)?,
        _ => return Ok(None),
    };
    Ok(Some(found.model.net().clone()))
}

/// The net's name, and the net.
fn engines_net(spec: &EngineSpec, board: Board) -> Result<(String, Net)> {
    if spec.model == UNTRAINED {
        return Ok(("the untrained net".into(), Net::untrained(1)));
    }

    let found = spec
        .model()
        .map_or_else(|| models::large_net(board), models::open_large)?;
    Ok((found.name, found.model.net().clone()))
}

/// The model that `spec` names, if it names one that is saved or built in.
pub(super) fn named_model(spec: &PlayerSpec) -> Result<Option<models::Found<AnyModel>>> {
    let is_untrained = matches!(spec, PlayerSpec::Engine(engine) if engine.model == UNTRAINED);
    spec.model()
        .filter(|_| !is_untrained)
        .map(models::open_any)
        .transpose()
}

/// Whether the player is made for five in a row, and so plays even small boards by that module.
pub(crate) fn is_native(spec: &PlayerSpec) -> Result<bool> {
    if spec.plays_only_five() {
        return Ok(true);
    }
    Ok(named_model(spec)?.is_some_and(|found| matches!(found.model, AnyModel::Large(_))))
}
