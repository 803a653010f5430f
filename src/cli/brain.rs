//! `dooz brain`: the engine's end of the Gomocup protocol.

use std::io::{self, IsTerminal};

use anyhow::{Result, bail, ensure};

use super::Exit;
use super::output::note;
use crate::arena::loader::{Models, PlayerName};
use crate::game::Variant;
use crate::gomoku::Brain;

const EXAMPLES: &str = "\
Examples:
  printf 'START 15\\nTURN 7,7\\nEND\\n' | dooz brain
  dooz match 'brain:dooz brain my.dooz' engine --move-time 0.1   both ends of the protocol

A manager that takes no arguments, such as Piskvork, is given the program pbrain-dooz.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A model's path, a built-in model's name, or `net`: the one trained here, else the built-in one
    #[arg(default_value = "net")]
    model: PlayerName,

    /// Before each move, send a MESSAGE with the depth, the nodes, the win chance and the line
    #[arg(long)]
    messages: bool,
}

pub(super) fn run(args: &Args, json: bool) -> Result<Exit> {
    ensure!(!json, "the Gomocup protocol is not JSON: leave out --json");

    let models = Models::default();
    let chosen = match &args.model {
        PlayerName::Net => None,
        PlayerName::Model(path) => Some(models.engine_net(Some(path), Variant::GOMOKU)?.1),
        _ => bail!("a brain is the engine with a model: give `net` or a model's path"),
    };

    // A manager may read standard error as part of the protocol, so only a person is told more.
    let is_typed = io::stdin().is_terminal();
    if is_typed {
        note!("Type commands such as START 15, BEGIN and TURN 7,7. END leaves.");
    }

    let net_for = |board| {
        if let Some(net) = &chosen {
            return Ok(net.clone());
        }
        let found = models.engine_net(None, board);
        let (name, net) = found.map_err(|error| error.to_string())?;

        if is_typed {
            note!("Playing with {name}.");
        }
        Ok(net)
    };

    let mut brain = Brain::new(net_for);
    brain.is_talkative = args.messages;
    brain.serve(io::stdin(), io::stdout())?;
    Ok(Exit::Done)
}
