//! Flags that several commands share.

use std::time::Duration;

use anyhow::Result;

use super::forms::FormArgs;
use super::interrupt;
use crate::arena::loader::{Loader, PlayerName};
use crate::formats::Reader;
use crate::game::{Board, BoardChoice, Mark, Rule, Variant, parse_size};
use crate::limits::Limits;

const MAX_SECONDS: f64 = 1e7;
const MAX_MEGABYTES: i64 = 1 << 20;

#[derive(clap::Args, Clone, Copy, Default)]
pub(crate) struct BoardArgs {
    /// The board's size, up to 20x20; with a side over 8 the game is five in a row [default: 3x3, or
    /// 15x15 under renju]
    #[arg(long, value_name = "ROWSxCOLS", value_parser = parse_size)]
    pub(crate) size: Option<(usize, usize)>,

    /// How many marks in a row win [default: 3, or 5 with a side over 8]
    #[arg(short, value_name = "K")]
    pub(crate) k: Option<usize>,

    /// With a side over 8: in freestyle five or more win, and in standard exactly five. Renju forbids
    /// X two threes, two fours and an overline [default: freestyle]
    #[arg(long, value_name = "freestyle|standard|renju")]
    pub(crate) rule: Option<Rule>,
}

impl BoardArgs {
    pub(crate) fn choice(&self) -> BoardChoice {
        let Self { size, k, rule } = *self;
        BoardChoice { size, k, rule }
    }

    pub(crate) fn variant(&self) -> Result<Variant> {
        Ok(self.choice().or(Variant::CLASSIC)?)
    }

    /// The board, for a command that takes none over 8×8.
    pub(crate) fn board(&self) -> Result<Board> {
        Ok(self.variant()?.try_into()?)
    }

    /// A reader of positions, for a command that takes no board over 8×8.
    pub(crate) fn small_reader(&self) -> Result<Reader> {
        if self.rule.is_some_and(|rule| rule != Rule::Freestyle) {
            self.board()?;
        }
        Ok(self.choice().into())
    }
}

#[derive(clap::Args, Clone, Copy)]
pub(crate) struct LimitArgs {
    /// Give up on a search or a proof after this long [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, display_order = 800)]
    pub(crate) time_limit: Option<Duration>,

    /// The most memory for a search's tables [default: 1024]
    #[arg(long, value_name = "MB", display_order = 801)]
    #[arg(value_parser = megabytes())]
    pub(crate) memory: Option<u32>,
}

impl LimitArgs {
    pub(crate) fn limits(&self) -> Limits {
        self.limits_or(Limits::default())
    }

    /// The limits that the flags ask for; what they leave out comes from `fallback`.
    pub(crate) fn limits_or(&self, fallback: Limits) -> Limits {
        let time = self.time_limit.unwrap_or(fallback.time());
        let megabytes = self.memory.map_or(fallback.megabytes(), |it| it as usize);

        fallback
            .with_time(time)
            .with_megabytes(megabytes)
            .with_stop(interrupt::stop())
    }
}

/// The list of players, for the help of each command that takes one.
pub(crate) const PLAYERS: &str = "\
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
  proof:FILE             five in a row: the winning side of a proof from `dooz solve`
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

pub(crate) fn megabytes() -> clap::builder::RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(1..=MAX_MEGABYTES)
}

pub(crate) fn parse_seconds(text: &str) -> Result<Duration, String> {
    let is_in_range = |&seconds: &f64| seconds > 0.0 && seconds <= MAX_SECONDS;
    let seconds = text.parse().ok().filter(is_in_range);
    let advice = || format!("give a number of seconds above 0 and up to {MAX_SECONDS}");

    seconds.map(Duration::from_secs_f64).ok_or_else(advice)
}

/// For flags such as `--as` and `--to-move`.
pub(crate) fn parse_mark(text: &str) -> Result<Mark, String> {
    match text {
        "x" | "X" => Ok(Mark::X),
        "o" | "O" => Ok(Mark::O),
        _ => Err("give x or o".into()),
    }
}
