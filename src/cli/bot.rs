//! `dooz bot`: the other end of the `exec:` protocol.

use std::io::{self, BufRead, IsTerminal, Read};

use anyhow::{Context, Result, anyhow, ensure};

use super::args::{PLAYERS, PlayerArgs};
use super::output::{self, note, say};
use super::{Exit, advice, exit};
use crate::arena::loader::PlayerName;
use crate::formats::Reader;
use crate::game::State;

const MAX_LINE_BYTES: usize = 4096;

const EXAMPLES: &str = "\
Examples:
  echo 'xo./.x./... o' | dooz bot                  the net's move: 9
  echo 'xx../oo../x.../.... o' | dooz bot rules -k 4
  dooz verify 'exec:dooz bot minimax'              both ends of the protocol";

#[derive(clap::Args)]
#[command(after_help = format!("{PLAYERS}\n\n{EXAMPLES}"))]
pub(super) struct Args {
    /// The player that answers
    #[arg(default_value = "net")]
    player: PlayerName,

    /// Breaks ties: with one seed, a position always gets the same answer
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Break ties afresh for each line, so that a position can get different answers
    #[arg(long)]
    vary: bool,

    #[command(flatten)]
    players: PlayerArgs,
}

pub(super) fn run(args: &Args, json: bool) -> Result<Exit> {
    let names = std::slice::from_ref(&args.player);
    let given = args.players.board.choice();
    let loader = args.players.loader(names);
    let reader = Reader::from(loader.choice_for(&args.player, given)?);
    let load = |board| anyhow::Ok((board, loader.load(&args.player, board)?.player));

    // Loading now shows a wrong name at once. Otherwise the first line must give the size.
    let mut current = None;
    if reader.board.size.is_some() || given.k.is_none() && given.rule.is_none() {
        current = Some(load(loader.board_for(names, given)?)?);
    }

    let mut answer = |line: &[u8], number: u64| -> Result<_> {
        let state = read(line, &reader, &args.player)?;
        let (_, player) = match &mut current {
            Some(current) if current.0 == state.board() => current,
            other => other.insert(load(state.board())?),
        };

        let fingerprint = crc32fast::hash(state.to_string().as_bytes()).into();
        let seed = if args.vary { number } else { fingerprint };
        Ok(player.pick(&state, args.seed.rotate_left(32) ^ seed)?)
    };

    let mut input = io::stdin().lock();
    let is_typed = input.is_terminal();
    if is_typed {
        note!("Type a position such as `xo./.x./... o` on each line. Ctrl-D ends.");
    }

    for number in 1.. {
        let mut line = Vec::new();
        let mut limited = input.by_ref().take(MAX_LINE_BYTES as u64 + 1);
        if output::is_closed() || limited.read_until(b'\n', &mut line)? == 0 {
            break;
        }
        if line.trim_ascii().is_empty() && line.len() <= MAX_LINE_BYTES {
            continue;
        }

        // A program would wait for ever for a skipped answer, so only a person gets another try.
        match answer(&line, number).with_context(|| format!("line {number}")) {
            Ok(cell) if json => output::json(&serde_json::json!({ "move": cell }))?,
            Ok(cell) => say!("{cell}")?,
            Err(error) if is_typed => _ = exit::report(&error),
            Err(error) => return Err(error),
        }
    }
    Ok(Exit::Done)
}

fn read(line: &[u8], reader: &Reader, player: &PlayerName) -> Result<State> {
    ensure!(
        line.len() <= MAX_LINE_BYTES,
        "it is longer than {MAX_LINE_BYTES} bytes; send one position a line"
    );

    let text = String::from_utf8_lossy(line);
    let state = reader.state(text.trim_end_matches(['\r', '\n']));
    let state = state.map_err(|fault| anyhow!(advice::unread(Some(player), &fault)))?;

    ensure!(
        !state.is_over(),
        "the game in {state} is over, so there is no move"
    );
    Ok(state)
}
