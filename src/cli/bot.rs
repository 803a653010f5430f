//! `dooz bot`: the other end of the `exec:` protocol.

use crate::game::Cell;
use std::io::{self, BufRead, IsTerminal, Read};

use crate::arena::loader::{Loaded, Loader, PlayerName};
use crate::game::{State, Variant};
use anyhow::{Context, Result, anyhow, ensure};
use serde_json::json;

use super::args::BoardArgs;
use super::exit::{self, Exit};
use super::output::{self, note, say};
use super::players::{self, PlayerArgs};

const MAX_LINE_BYTES: usize = 4096;

const EXAMPLES: &str = "\
Examples:
  echo 'xo./.x./... o' | dooz bot                  the net's move: 9
  echo 'xx../oo../x.../.... o' | dooz bot rules -k 4
  dooz verify 'exec:dooz bot minimax'              both ends of the protocol";

#[derive(clap::Args)]
#[command(after_help = format!("{}\n\n{EXAMPLES}", players::HELP))]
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
    let mut bot = Bot::new(args)?;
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
        match bot
            .answer(&line, number)
            .with_context(|| format!("line {number}"))
        {
            Ok(cell) if json => output::json(&json!({ "move": cell }))?,
            Ok(cell) => say!("{cell}")?,
            Err(error) if is_typed => _ = exit::report(&error),
            Err(error) => return Err(error),
        }
    }
    Ok(Exit::Done)
}

struct Bot<'a> {
    args: &'a Args,
    loader: Loader,
    flags: BoardArgs,
    /// The player for the board that was last asked about.
    current: Option<(Variant, Loaded)>,
}

impl<'a> Bot<'a> {
    fn new(args: &'a Args) -> Result<Self> {
        let (names, given) = (std::slice::from_ref(&args.player), args.players.board);
        let loader = args.players.loader(names);
        let flags = BoardArgs::from(loader.choice_for(&args.player, given.choice())?);
        let mut current = None;

        // Loading now shows a wrong name at once. Otherwise the first line must give the size.
        if flags.size.is_some() || given.k.is_none() && given.rule.is_none() {
            let board = loader.board_for(names, given.choice())?;
            current = Some((board, loader.load(&args.player, board)?));
        }

        Ok(Self {
            args,
            loader,
            flags,
            current,
        })
    }

    fn answer(&mut self, line: &[u8], number: u64) -> Result<Cell> {
        ensure!(
            line.len() <= MAX_LINE_BYTES,
            "it is longer than {MAX_LINE_BYTES} bytes; send one position a line"
        );

        let text = String::from_utf8_lossy(line);
        let position = (self.flags.reader())
            .state(text.trim_end_matches(['\r', '\n']))
            .map_err(|fault| anyhow!(players::explain(Some(&self.args.player), &fault)))?;
        ensure!(
            !position.is_over(),
            "the game in {position} is over, so there is no move"
        );

        let board = position.board();
        let loaded = match &mut self.current {
            Some((current, loaded)) if *current == board => loaded,
            other => {
                &mut other
                    .insert((board, self.loader.load(&self.args.player, board)?))
                    .1
            }
        };

        let lot = if self.args.vary {
            number
        } else {
            fingerprint(&position)
        };
        Ok(loaded
            .player
            .pick(&position, self.args.seed.rotate_left(32) ^ lot)?)
    }
}

fn fingerprint(position: &State) -> u64 {
    crc32fast::hash(position.to_string().as_bytes()).into()
}
