//! `dooz analyze`: the value and the best moves of one position, or of a file of them.

mod candidates;
mod format;
mod stream;

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};

use super::args::{PLAYERS, PlayerArgs, parse_mark};
use super::board_view::{BoardView, coloured, labels, line_labels};
use super::output::{self, BAD, FAINT, GOOD, STRONG, note, say};
use super::{Exit, advice, input, interrupt};
use crate::analysis::{Analysis, Analyst};
use crate::arena::loader::PlayerName;
use crate::formats::{Marks, ReadError, Reader};
use crate::game::{Cells, Mark, Outcome, State, Variant};
use crate::limits::Undecided;
use crate::solve::Value;
use format::{Format, Formatter};

const EXAMPLES: &str = "\
Examples:
  dooz analyze o../xxo/.x.                      the value, the best moves and the net's move
  dooz analyze '[[1,-1,0],[0,1,0],[0,0,0]]'     a list from Python, numpy or JSON
  dooz analyze x.../.o../..../.... -k 4         a position gives its own size
  dooz analyze h8i9j10 --size 15x15 --player engine   a list of moves, and the engine's line
  dooz analyze h8i9j10 --size 15x15 --top 5     the best five moves, or every defence to a threat
  dooz analyze game.sgf --top 5 --infinite      the same, thinking until Ctrl-C
  dooz analyze --file games.csv --format csv    a board in each row; - is standard input
  dooz analyze --file data.csv --marks 1,0,-1   1 is X, 0 is O and -1 is empty

An empty cell is . - _ b, a space or its own number. In numbers, 1 is X, -1 or 2 is O and 0 is empty.
A bad row is reported with its line, the other rows still come out, and the exit code is 2.";

/// A time that nobody waits for: some four months.
const FOR_EVER: Duration = Duration::from_secs(10_000_000);

#[derive(clap::Args)]
#[command(after_help = format!("{PLAYERS}\n\n{EXAMPLES}"))]
#[command(mut_arg("time_limit", |arg| arg.help("Give up on a position after this long [default: 3]")))]
#[command(mut_arg("size", |arg| arg.help("The board's size, up to 20x20 [default: the position's own]")))]
pub(super) struct Args {
    /// The position, such as xo./.x./..., typed, drawn or listed, or with --size its moves; - reads it from standard input
    #[arg(allow_hyphen_values = true)]
    #[arg(required_unless_present = "file", conflicts_with = "file")]
    position: Option<String>,

    /// A file with a board or a list of moves in each row; - is standard input
    #[arg(long, value_name = "FILE")]
    file: Option<PathBuf>,

    /// Whose move to show [default: net, where there is one for the board]
    #[arg(long, value_name = "PLAYER")]
    player: Option<PlayerName>,

    /// Compare the best N moves, and list every defence to a threat
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=Analyst::MAX_TOP as i64))]
    top: Option<u16>,

    /// With --top: think until Ctrl-C, or until all is decided
    #[arg(long, requires = "top", conflicts_with_all = ["file", "move_time", "time_limit"])]
    infinite: bool,

    /// The side to move, where the marks leave it open
    #[arg(long, value_name = "x|o", value_parser = parse_mark)]
    to_move: Option<Mark>,

    /// The signs for X, O and an empty cell, such as 1,0,-1
    #[arg(long, value_name = "X,O,EMPTY", allow_hyphen_values = true)]
    marks: Option<Marks>,

    /// How to write the rows [default: table]
    #[arg(long, value_enum)]
    format: Option<Format>,

    #[command(flatten)]
    players: PlayerArgs,
}

pub(super) fn run(args: &Args, json: bool) -> Result<Exit> {
    ensure!(
        !json || args.format.is_none_or(|format| format == Format::Json),
        "--json and --format ask for different outputs: leave one out"
    );
    let format = args.format.or(json.then_some(Format::Json));

    let mut loader = args.players.loader(args.player.as_slice());
    loader.move_time = loader.move_time.or(args.infinite.then_some(FOR_EVER));

    let mut board = args.players.board.choice();
    if let Some(name) = &args.player {
        board = loader.choice_for(name, board)?;
    }

    // A size or a k that no board has is one fault, and not one in each row.
    board.check()?;

    let reader = Reader {
        board,
        to_move: args.to_move,
        marks: args.marks.clone(),
    };
    let mut analyst = Analyst::new(args.player.clone(), loader);
    analyst.top = args.top.map_or(0, usize::from);

    let Some(text) = &args.position else {
        let path = args.file.as_deref().context("give a position or --file")?;
        return stream::run(path, &reader, &mut analyst, format.unwrap_or_default());
    };
    let state = input::state(text, &reader).map_err(|error| match error.downcast_ref() {
        Some(fault @ ReadError::WrongSize(..)) => {
            anyhow!(advice::unread(args.player.as_ref(), fault))
        }
        _ => error,
    })?;

    match answer(&state, &mut analyst, format)? {
        Exit::Interrupted if args.infinite => Ok(Exit::Done),
        exit => Ok(exit),
    }
}

fn answer(state: &State, analyst: &mut Analyst, format: Option<Format>) -> Result<Exit> {
    if analyst.top > 0 {
        interrupt::catch();
    }

    let spinner = output::progress_bar(None).with_message("solving");
    let show = |so_far: &_| candidates::show_progress(&spinner, state.board(), so_far);
    let analysis = analyst.analyze_aloud(state, &show)?;
    let player = analyst.names.first();
    drop(spinner);

    if let Some(format) = format {
        let mut formatter = Formatter::new(format, analyst.top);
        let fields = formatter.fields(&analysis);
        say!("{}", formatter.row(&fields, None, "").trim_end())?;

        if let Some((player, _)) = player.zip(analysis.choice) {
            note!("Move by {player}.");
        }
    } else {
        explain(state, &analysis, player)?;
    }

    match analysis.limit.map(|it| (it, advice::on_limit(it))) {
        _ if !analysis.is_partial => return Ok(Exit::Done),
        Some((Undecided::Stopped, _)) => return Ok(Exit::Interrupted),
        Some((reason, advice)) => note!("Part of the answer is {reason}{advice}."),
        None => note!("The sharp moves are out of reach: too many games can follow."),
    }
    Ok(Exit::Undecided)
}

fn explain(state: &State, analysis: &Analysis, player: Option<&String>) -> io::Result<()> {
    let (mover, board, is_small) = (state.to_move(), state.board(), state.small().is_some());
    let status = match state.outcome() {
        None => format!("{mover} to move"),
        Some(Outcome::Win(winner)) => format!("{winner} has won"),
        Some(Outcome::Draw) => "the game is drawn".into(),
    };

    let best = analysis.sharp.or(analysis.optimal).unwrap_or_default();
    let (title, suggested) = match board {
        Variant::CLASSIC => (state.to_string(), Vec::from_iter(best)),
        _ if is_small => (format!("{state} on {board}"), Vec::from_iter(best)),
        _ => (board.to_string(), Vec::from_iter(analysis.choice)),
    };
    let view = BoardView::new(state, None, &suggested);
    say!("{title}: {STRONG}{status}{STRONG:#}\n\n{view}")?;

    if state.is_over() {
        return Ok(());
    }

    let unknown = || coloured(None);
    let (whose, sharpest) = match analysis.value {
        Some(Value::Win) => (format!(" for {mover}"), "the quickest win"),
        Some(Value::Loss) => (format!(" for {mover}"), "the latest loss"),
        _ => (String::new(), "the best chance against random play"),
    };
    say!("\nValue    {}{whose}", coloured(analysis.value))?;

    if is_small {
        let names = |cells| labels(board, cells);
        let sharp = |cells| format!("{}  {FAINT}({sharpest}){FAINT:#}", names(cells));

        say!("Optimal  {}", analysis.optimal.map_or_else(unknown, names))?;
        say!("Sharp    {}", analysis.sharp.map_or_else(unknown, sharp))?;
    }

    let choice = analysis.choice.map_or_else(unknown, |cell| {
        let (name, holds) = (board.cell_name(cell), |cells: Cells| cells.contains(cell));

        match (analysis.optimal.map(holds), analysis.sharp.map(holds)) {
            (_, Some(true)) => format!("{name}, which is {GOOD}sharp{GOOD:#}"),
            (Some(true), _) => format!("{name}, which is optimal"),
            (Some(false), _) => format!("{name}, which is {BAD}a mistake{BAD:#}"),
            (None, _) => name,
        }
    });
    match player {
        Some(player) => say!("Move     {choice}  {FAINT}by {player}{FAINT:#}")?,
        None => {
            say!("Move     {FAINT}no net knows this board: train one, or give --player{FAINT:#}")?
        }
    }

    if let Some(comparison) = &analysis.comparison {
        candidates::explain(state, comparison)?;
    } else if let Some(engine) = &analysis.engine {
        say!("Engine   for {mover} it sees {}", engine.outlook())?;
        say!("Line     {}", line_labels(board, &engine.line))?;
    } else if !is_small {
        say!("{FAINT}For a search, with the best moves and their lines, add --top 3.{FAINT:#}")?;
    }
    Ok(())
}
