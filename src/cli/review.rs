//! `dooz review`: a game, move by move.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};

use super::args::{BoardArgs, megabytes, parse_seconds};
use super::files::OutputFile;
use super::output::{self, BAD, FAINT, STRONG, note, say};
use super::{Exit, exit, input, interrupt};
use crate::analysis::{Effort, Review, Reviewer, Standing};
use crate::arena::loader::Models;
use crate::game::Record;
use crate::game::sgf::SgfKind;
use crate::limits::Limits;

const EXAMPLES: &str = "\
Examples:
  dooz review '5 2 1 9 7 4 3'                  a game of 3x3, exactly
  dooz review h8i9j8i8i7j9g9 --size 15x15      five in a row
  dooz review games.sgf --game 3 --out g.png   the third game of a file, and its picture
  dooz review games.sgf --all --save notes.sgf every game, annotated for an SGF viewer";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = clap::ArgGroup::new("files").multiple(true))]
pub(super) struct Args {
    /// A list of moves, or a file of SGF, .psq, CSV or such lists; - is standard input
    #[arg(value_name = "GAME", allow_hyphen_values = true)]
    source: PathBuf,

    /// Which of the file's games [default: 1]
    #[arg(long, value_name = "N")]
    game: Option<usize>,

    /// Take every game of the file, up to 1,000; each picture's name gets its game's number
    #[arg(long, conflicts_with = "game")]
    all: bool,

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
    #[arg(long, value_name = "FILE", group = "files")]
    out: Option<PathBuf>,

    /// Write the game as SGF, with comments, and the better and the punishing lines as variations
    #[arg(long, value_name = "FILE", group = "files")]
    save: Option<PathBuf>,

    /// Replace a file that no review wrote
    #[arg(long, requires = "files")]
    force: bool,

    /// The most memory for a search's tables; without --nodes or --move-time, at most 128 are used
    #[arg(long, value_name = "MB", default_value = "1024", value_parser = megabytes())]
    memory: u32,
}

pub(super) fn run(args: &Args, json: bool) -> Result<Exit> {
    let check = |path| OutputFile::check(path, args.force, |it| SgfKind::REVIEW.is_start(it));
    let saved = args.save.as_deref().map(check).transpose()?;

    interrupt::watch();
    let records = input::records(&args.source, None)?;
    let unread = || input::unread(&args.source);
    let numbers = match (args.all, args.game.unwrap_or(1)) {
        (true, _) => records.every_game().with_context(unread)?,
        (false, number) => number..=number,
    };
    if !args.all && args.game.is_none() && records.count() > 1 {
        let games = output::count(records.count() as u64);
        note!("This is the first of {games} games; --game N takes another, and --all every one.");
    }

    let (mut told, mut exit, mut is_saved) = (Vec::new(), Exit::Done, false);
    for number in numbers {
        // A game that cannot be read spoils no other.
        let record = match records.played_game(number, args.board.choice()) {
            Ok(record) => record,
            Err(fault) => {
                exit = exit::report(&anyhow::Error::new(fault).context(unread()));
                continue;
            }
        };
        let mut notes = record.notes.clone();
        notes.retain(|it| !told.contains(it));
        input::tell(&notes);
        told.extend(notes);

        let place = args.all.then_some((number, records.count()));
        let review = review(args, &record, place, json)?;

        if let Some(file) = &saved {
            file.append(review.to_sgf().as_bytes())?;
            is_saved = true;
        }
        if interrupt::stop().is_requested() {
            exit = Exit::Interrupted;
            break;
        } else if review.undecided_moves() > 0 && exit == Exit::Done {
            exit = Exit::Undecided;
        }
    }

    if let Some(file) = saved.filter(|_| is_saved) {
        note!("Annotated SGF saved to {}", output::shown(file.path()));
    }
    match exit {
        Exit::Interrupted => note!("Interrupted."),
        Exit::Undecided => {
            note!("To reach the earlier moves, allow more with --nodes N or --move-time SECONDS.");
        }
        _ => {}
    }
    Ok(exit)
}

/// Reviews one game, and shows and draws it. Among several it has a `place`: so many of so many.
fn review(
    args: &Args,
    record: &Record,
    place: Option<(usize, usize)>,
    json: bool,
) -> Result<Review> {
    let picture = args.out.as_ref().map(|path| match place {
        Some((number, _)) => OutputFile::check_picture(&numbered(path, number), args.force),
        None => OutputFile::check_picture(path, args.force),
    });
    let picture = picture.transpose()?;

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
    let review = reviewer.review(record, |done| bar.set_position(done as u64));
    drop(bar);

    if json {
        for mut row in review.moves.iter().map(|made| serde_json::json!(made)) {
            if let Some((fields, (number, _))) = row.as_object_mut().zip(place) {
                fields.shift_insert(0, "game".into(), number.into());
            }
            output::json(&row)?;
        }
    } else {
        if let Some((number, count)) = place {
            let gap = if number > 1 { "\n" } else { "" };
            say!("{gap}Game {number} of {count}")?;
        }
        let net = model.as_ref().map_or("the built-in net", |(name, _)| name);
        print(&review, net)?;
    }

    if let Some((file, format)) = picture {
        file.write(&crate::draw::board::review(&review, format)?)?;
        note!("Picture saved to {}", output::shown(file.path()));
    }
    Ok(review)
}

/// `g.png` becomes `g-3.png`.
fn numbered(path: &Path, number: usize) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}."));
    name.push(path.extension().unwrap_or_default());
    path.with_file_name(name)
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
        let better = made.best.filter(|_| made.best != made.played);
        let (played, better) = (made.name(name), better.map(name).unwrap_or_default());

        let remark = match made.remark(name) {
            Some(remark) if made.mistake => format!("  {BAD}mistake:{BAD:#} {remark}"),
            Some(remark) => format!("  {remark}"),
            None => String::new(),
        };
        say!("{number:>4}  {side} {played:<5} {better:<4} {before:>10} {after:>10}{remark}")?;

        for line in made.lines(name) {
            say!("{:8}{line}", "")?;
        }
    }
    say!("\n{}", review.summary(name).join("\n"))
}
