//! The flags of every command that takes a player.

use std::time::Duration;

use crate::arena::loader::{Loader, PlayerName};
use crate::formats::ReadError;

use super::args::{BoardArgs, LimitArgs, parse_seconds};
use super::forms::FormArgs;
use super::interrupt;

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
                         default), 4x1s (on four threads), 5000n (nodes), or beginner, easy,
                         medium or hard
  exec:COMMAND           another program: for a line such as `xo./.x./... o` it prints a cell
  py:FILE[:FUNCTION]     a Python function; the --py flags say how it is called
  brain:COMMAND          five in a row: another program, which speaks the Gomocup protocol";

#[derive(clap::Args, Clone)]
pub(crate) struct PlayerArgs {
    #[command(flatten)]
    pub(crate) board: BoardArgs,

    #[command(flatten)]
    pub(crate) limits: LimitArgs,

    /// How long a program or an engine may take for a move [default: 5 for exec: and py:, else 1]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, display_order = 810)]
    pub(crate) move_time: Option<Duration>,

    /// In five in a row: how late a move may be before it loses on time
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, display_order = 811)]
    #[arg(default_value = "0.1")]
    grace: Duration,

    /// Show what a program writes to its standard error
    #[arg(long, display_order = 812)]
    show_stderr: bool,

    #[command(flatten)]
    form: FormArgs,

    /// Let a search of this many moves check a net's choices, for a stronger game
    #[arg(long, value_name = "MOVES", value_parser = clap::value_parser!(u8).range(1..=8))]
    #[arg(num_args = 0..=1, default_missing_value = "4")]
    pub(crate) lookahead: Option<u8>,
}

impl PlayerArgs {
    /// The loader that is to make these players.
    pub(crate) fn loader(&self, names: &[PlayerName]) -> Loader {
        if names.iter().any(PlayerName::is_program) {
            interrupt::watch();
        }

        Loader {
            time_limit: self.limits.time_limit,
            move_time: self.move_time,
            grace: self.grace,
            lookahead: self.lookahead,
            shows_stderr: self.show_stderr,
            form: self.form.form(),
            ..Loader::new(self.limits.limits())
        }
    }
}

/// Why a position for a player was not read. A saved model sets the size, so it is named.
pub(crate) fn explain(player: Option<&PlayerName>, fault: &ReadError) -> String {
    match (player, fault) {
        (Some(model @ PlayerName::Model(_)), ReadError::WrongSize(..)) => {
            format!("{model} is a model for another board: {fault}")
        }
        _ => super::input::explain(fault),
    }
}
