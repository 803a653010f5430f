//! From a player's name on the command line to the player.

mod any;
mod exec;
mod gomoku;
mod searches;
mod spec;

use anyhow::{Context, Result};
use dooz::game::Board;
use dooz::gomoku::AsSmall;
use dooz::net::Lookahead;
use dooz::player::{Minimax, Player, Random, Rules};
use dooz::store::AnyModel;
use dooz::variant::Variant;

use super::args::{BoardArgs, LimitArgs};
use super::models::{self, Found};
use super::output;
pub(crate) use any::AnyPlayer;
pub(crate) use gomoku::{LoadedEngine, gomoku_net, is_native};
pub(crate) use spec::{HELP, PlayerSpec};

/// The flags of every command that takes a player.
#[derive(clap::Args, Clone)]
pub(crate) struct PlayerArgs {
    #[command(flatten)]
    pub(crate) board: BoardArgs,

    #[command(flatten)]
    pub(crate) limits: LimitArgs,

    #[command(flatten)]
    pub(crate) exec: exec::ExecArgs,

    /// Let a search of this many moves check a net's choices, for a stronger game
    #[arg(long, value_name = "MOVES", value_parser = clap::value_parser!(u8).range(1..=8))]
    #[arg(num_args = 0..=1, default_missing_value = "4")]
    pub(crate) lookahead: Option<u8>,
}

/// A player that is ready to move.
pub(crate) struct Loaded<P: ?Sized = dyn Player> {
    /// What to call it in a report. It is safe to print.
    pub(crate) name: String,
    pub(crate) player: Box<P>,
}

impl PlayerArgs {
    /// The game to play. A small model among `specs` decides it, and else the flags do. What
    /// they leave out comes from a model for five in a row, or is 15×15 for an engine, or 3×3.
    pub(crate) fn board_for(&self, specs: &[PlayerSpec]) -> Result<Variant> {
        let mut fallback = None;

        for spec in specs {
            match gomoku::named_model(spec)? {
                Some(Found {
                    model: AnyModel::Small(model),
                    name,
                    ..
                }) if !spec.plays_only_five() => {
                    self.board.agree_with(model.board(), &name)?;
                    return Ok(model.board().into());
                }
                found => fallback = fallback.or(found.map(|found| found.model.variant())),
            }
        }

        let is_five = specs.iter().any(PlayerSpec::plays_only_five);
        match fallback.or(is_five.then(|| dooz::gomoku::Board::default().into())) {
            Some(fallback) => self.board.variant_or(fallback),
            None => self.board.variant(),
        }
    }

    /// The flags to read positions by, for this player. A position gives its own size, unless the
    /// player is a model for one small board.
    pub(crate) fn board_flags_for(&self, spec: &PlayerSpec) -> Result<BoardArgs> {
        let board = || self.board_for(std::slice::from_ref(spec));

        Ok(if is_native(spec)? {
            BoardArgs {
                size: self.board.size,
                ..board()?.into()
            }
        } else if spec.model().is_some() {
            board()?.into()
        } else {
            self.board
        })
    }

    /// Makes the player for `board`. A saved model for another board is refused.
    pub(crate) fn load(&self, spec: &PlayerSpec, board: Board) -> Result<Loaded> {
        let limits = self.limits.limits();

        let (name, player): (String, Box<dyn Player>) = match spec {
            PlayerSpec::Net => return self.use_model(models::net(board)?),
            PlayerSpec::File(path) if !is_native(spec)? => {
                let found = models::open(path)?;
                models::check_board(&found, board)?;
                return self.use_model(found);
            }
            PlayerSpec::Random => ("random".into(), Box::new(Random::new())),
            PlayerSpec::Rules => ("rules".into(), Box::new(Rules::new())),
            PlayerSpec::Minimax => ("minimax".into(), Box::new(Minimax::new(limits))),
            PlayerSpec::AlphaBeta(depth) => (
                format!("alphabeta:{depth}"),
                searches::alphabeta(depth, limits)?,
            ),
            PlayerSpec::Mcts(playouts) => (
                format!("mcts:{playouts}"),
                searches::mcts(playouts, limits)?,
            ),
            PlayerSpec::Exec(command) => {
                (format!("exec:{command}"), exec::start(command, &self.exec)?)
            }
            PlayerSpec::File(_) | PlayerSpec::Engine(_) | PlayerSpec::Brain(_) => {
                let loaded = self.load_gomoku(spec, Variant::from(board).try_into()?)?;
                (loaded.name, Box::new(AsSmall::new(loaded.player)))
            }
        };
        Ok(Loaded {
            name: output::harmless(&name),
            player,
        })
    }

    /// The player of a model that is open already.
    pub(crate) fn use_model(&self, found: Found) -> Result<Loaded> {
        let Found { name, model, .. } = found;
        let Some(moves) = self.lookahead else {
            return Ok(Loaded {
                name,
                player: Box::new(model),
            });
        };

        let net = model
            .net()
            .with_context(|| format!("--lookahead needs a net, and {name} is a path memory"))?;
        Ok(Loaded {
            name: format!("{name} with a {moves}-move search"),
            player: Box::new(Lookahead::new(net.clone(), moves, self.limits.limits())),
        })
    }
}
