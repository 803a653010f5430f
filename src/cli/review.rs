//! `dooz review`: a game, move by move.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::args::{BoardArgs, megabytes, parse_seconds};
use super::files::OutputFile;
use super::output::{self, BAD, FAINT, STRONG, note, say};
use super::{Exit, input, interrupt};
use crate::analysis::{Effort, Review, Reviewer, Standing};
use crate::arena::loader::Models;
use crate::limits::Limits;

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

    /// The positions to search for an ordinary move [default: 200000, less past 40 moves]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,

    /// The time for such a move, in place of nodes; the review may then differ from run to run
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, conflicts_with = "nodes")]
    move_time: Option<Duration>,

    /// The net for five in a row [default: the built-in one]
    #[arg(long)]
    model: Option<PathBuf>,

    /// Draw the numbered board beside the win chance, as .png or .svg
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Replace a file that dooz did not draw
    #[arg(long, requires = "out")]
    force: bool,

    /// The most memory for a search's tables; without --nodes or --move-time, at most 128 are used
    #[arg(long, value_name = "MB", default_value = "1024", value_parser = megabytes())]
    memory: u32,
}

pub(super) fn run(args: &Args, json: bool) -> Result<Exit> {
    let picture = (args.out.as_ref()).map(|path| OutputFile::check_picture(path, args.force));
    let picture = picture.transpose()?;

    interrupt::watch();
    let record = input::game(&args.source, args.game, args.board.choice(), None)?;
    ensure!(
        !record.moves.is_empty(),
        "there is no move to review: for a position, use `dooz analyze`"
    );

    let load = |path| Models::default().engine_net(Some(path), record.board());
    let model = args.model.as_deref().map(load).transpose()?;
    let limits = Limits::default().with_megabytes(args.memory as usize);

    let reviewer = Reviewer {
        limits: limits.with_stop(interrupt::stop()),
        effort: (args.nodes.map(Effort::Nodes)).or(args.move_time.map(Effort::Time)),
        net: model.as_ref().map(|(_, net)| net.clone()),
    };

    interrupt::catch();
    let bar = output::progress_bar(Some(record.moves.len() as u64));
    bar.set_message("reviewing, from the last move back");
    let review = reviewer.review(&record, |done| bar.set_position(done as u64));
    drop(bar);

    if json {
        review.moves.iter().try_for_each(output::json)?;
    } else {
        let net = model.as_ref().map_or("the built-in net", |(name, _)| name);
        print(&review, net)?;
    }

    if let Some((file, format)) = picture {
        file.write(&crate::draw::board::review(&review, format)?)?;
        note!("Picture saved to {}", output::shown(file.path()));
    }

    Ok(if interrupt::stop().is_requested() {
        note!("Interrupted.");
        Exit::Interrupted
    } else if review.undecided_moves() > 0 {
        note!("To reach the earlier moves, allow more with --nodes N or --move-time SECONDS.");
        Exit::Undecided
    } else {
        Exit::Done
    })
}

fn print(review: &Review, net: &str) -> io::Result<()> {
    let name = |cell| review.record.board().cell_name(cell);
    let is_estimate = |it: &Standing| it.value.is_none() && it.win_chance.is_some();

    say!("{STRONG}{}{STRONG:#}", review.title())?;
    say!("Before and after are for the side that moves. Win, draw and loss are proved.")?;
    if review.standings.iter().any(is_estimate) {
        say!("~ marks a win chance that is an estimate, by the engine with {net}.")?;
    }
    say!("\n{FAINT}move  played  best     before      after{FAINT:#}")?;

    for made in &review.moves {
        let (number, side, before, after) = (made.number, made.side, made.before, made.after);
        let better = made.best.filter(|&best| best != made.played);
        let (played, better) = (name(made.played), better.map(name).unwrap_or_default());

        let remark = match made.remark(name) {
            Some(remark) if made.mistake => format!("  {BAD}mistake:{BAD:#} {remark}"),
            Some(remark) => format!("  {remark}"),
            None => String::new(),
        };
        say!("{number:>4}  {side} {played:<5} {better:<4} {before:>10} {after:>10}{remark}")?;
    }
    say!("\n{}", review.summary(name).join("\n"))
}
