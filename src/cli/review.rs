//! `dooz review`: a game, move by move.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use crate::analysis::review::{GameReview, ReviewedMove, Reviewer, Standing};
use crate::arena::loader::Models;
use crate::limits::Limits;
use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::args::{BoardArgs, megabytes, parse_seconds};
use super::board_view::label;
use super::files::OutputFile;
use super::output::{self, BAD, FAINT, STRONG, note, say};
use super::{Exit, interrupt, records};

const EXAMPLES: &str = "\
Examples:
  dooz review '5 2 1 9 7 4 3'                  a game of 3x3, exactly
  dooz review h8i9j8i8i7j9g9 --size 15x15      five in a row
  dooz review games.sgf --game 3 --out g.png   the third game of a file, and its picture";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A list of moves, or a file of SGF, .psq, CSV or such lists; - is standard input
    #[arg(value_name = "GAME", allow_hyphen_values = true)]
    source: PathBuf,

    /// Which of the file's games [default: 1]
    #[arg(long, value_name = "N")]
    game: Option<usize>,

    #[command(flatten)]
    board: BoardArgs,

    /// The time for a move, on average
    #[arg(long, value_name = "SECONDS", default_value = "0.25", value_parser = parse_seconds)]
    move_time: Duration,

    /// The net for five in a row [default: the one trained here, else the built-in one]
    #[arg(long)]
    model: Option<PathBuf>,

    /// Draw the numbered board beside the win chance, as .png or .svg
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Replace a file that dooz did not draw
    #[arg(long, requires = "out")]
    force: bool,

    /// The most memory for a search's tables
    #[arg(long, value_name = "MB", default_value = "1024", value_parser = megabytes())]
    memory: u32,
}

pub(super) fn run(args: &Args, json: bool) -> Result<Exit> {
    let picture = (args.out.as_ref()).map(|path| OutputFile::check_picture(path, args.force));
    let picture = picture.transpose()?;

    interrupt::watch();
    let record = records::game(&args.source, args.game, args.board.choice(), None)?;
    ensure!(
        !record.moves.is_empty(),
        "there is no move to review: for a position, use `dooz analyze`"
    );

    let limits = Limits::default().with_megabytes(args.memory as usize);
    let mut reviewer =
        Reviewer::new(limits.with_stop(interrupt::stop())).with_move_time(args.move_time);

    let net = match (&args.model, record.start.gomoku()) {
        (Some(path), _) => Some(Models::default().open(path)?.large()?),
        (None, Some(start)) => Some(Models::default().large_net(start.board())?),
        (None, None) => None,
    };
    if let Some(net) = &net {
        reviewer = reviewer.with_net(net.model.net().clone());
    }

    interrupt::catch();
    let bar = output::progress_bar(Some(record.moves.len() as u64));
    bar.set_message("reviewing, from the last move back");
    let review = reviewer.review(&record, |done| bar.set_position(done as u64));
    drop(bar);

    if json {
        let mut moves = review.moves().iter();
        moves.try_for_each(|made| output::json(&to_json(made, &review)))?;
    } else {
        print(&review, net.as_ref().map_or("", |net| &net.name))?;
    }

    if let Some((file, format)) = picture {
        file.write(&crate::draw::review::draw(&review, format)?)?;
        note!("Picture saved to {}", super::input::name(file.path()));
    }

    Ok(if interrupt::stop().is_requested() {
        note!("Interrupted.");
        Exit::Interrupted
    } else if review.undecided_moves() > 0 {
        note!("To reach the earlier moves, allow more with --move-time SECONDS or --memory MB.");
        Exit::Undecided
    } else {
        Exit::Done
    })
}

fn print(review: &GameReview, net: &str) -> io::Result<()> {
    let name = |cell| label(review.record().board(), cell);

    say!("{STRONG}{}{STRONG:#}", review.title())?;
    say!("Before and after are for the side that moves. Win, draw and loss are proved.")?;
    if review.has_estimates() {
        let net = output::harmless(net);
        say!("~ marks a win chance that is an estimate, by the engine with {net}.")?;
    }
    say!("\n{FAINT}move  played  best     before      after{FAINT:#}")?;

    for made in review.moves() {
        let best = made.best().filter(|&best| best != made.played());
        let remark = match made.remark(name) {
            Some(remark) if made.is_mistake() => format!("  {BAD}mistake:{BAD:#} {remark}"),
            Some(remark) => format!("  {remark}"),
            None => String::new(),
        };

        say!(
            "{:>4}  {} {:<5} {:<4} {:>10} {:>10}{remark}",
            made.number(),
            made.side(),
            name(made.played()),
            best.map(name).unwrap_or_default(),
            made.before(),
            made.after(),
        )?;
    }
    say!("\n{}", review.summary(name).join("\n"))
}

fn to_json(made: &ReviewedMove, review: &GameReview) -> Value {
    let value = |standing: Standing| standing.value().map(|value| value.to_string());

    json!({
        "number": made.number(),
        "side": made.side().letter(),
        "played": made.played(),
        "best": made.best(),
        "win_chance": made.after().win_chance(),
        "value": value(made.after()),
        "win_chance_before": made.before().win_chance(),
        "value_before": value(made.before()),
        "mistake": made.is_mistake(),
        "missed_win": made.missed_win(),
        "allowed_win": made.allowed_win(),
        "decisive": review.decisive_move() == Some(made),
    })
}
