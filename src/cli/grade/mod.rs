//! `dooz grade`: mark a folder of bots.

mod outputs;
mod report;

use std::path::PathBuf;
use std::time::Duration;

use crate::game::Mark;
use crate::verify::class::{Exam, Submissions};
use anyhow::{Context, Result};

use super::args::{BoardArgs, LimitArgs, parse_mark, parse_seconds};
use super::forms::FormArgs;
use super::output::{self, counted, harmless, note, say, shown};
use super::{Exit, interrupt};
use outputs::Outputs;

const EXAMPLES: &str = "\
Examples:
  dooz grade class --out marks               best_move(board) functions, and exec: programs
  dooz grade class --out marks --py-cs50     CS50's minimax(board)
  dooz grade class --out marks --as o --py-board nested --py-returns row-col

Each bot runs in a scratch copy of its folder, but with your rights: this is no sandbox.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("rule", |arg| arg.hide(true)))]
#[command(mut_arg("size", |arg| arg.help("The board's size, up to 12 cells [default: 3x3]")))]
#[command(mut_arg("time_limit", |arg| arg.help("The time for each bot, after which its marks are partial [default: 300]")))]
#[command(mut_arg("memory", |arg| arg.help("The memory for each bot, on Linux [default: 1024]")))]
pub(super) struct Args {
    /// A folder with a file or a subfolder for each student
    folder: PathBuf,

    /// The folder for gradebook.csv and the reports
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,

    /// Ask only for the moves of this side
    #[arg(long = "as", value_name = "x|o", value_parser = parse_mark)]
    side: Option<Mark>,

    #[command(flatten)]
    board: BoardArgs,

    /// Replace files there even if dooz did not write them
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    limits: LimitArgs,

    /// The time for a move [default: 2, but 10 after one mark and 60 on the empty board]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, display_order = 810)]
    move_time: Option<Duration>,

    #[command(flatten)]
    form: FormArgs,
}

pub(super) fn run(args: &Args, json: bool) -> Result<Exit> {
    let mut exam = Exam::default();
    exam.board = args.board.board()?;
    exam.side = args.side;
    exam.form = args.form.form();
    exam.limits = args.limits.limits_or(exam.limits);
    exam.move_time = args.move_time;

    let class = Submissions::find(&args.folder, &exam.form.function, Some(&args.out))
        .with_context(|| format!("cannot mark {}", args.folder.display()))?;
    let outputs = Outputs::check(&args.out, &class, args.force)?;

    interrupt::catch();
    let bar = output::progress_bar(Some(class.names().len() as u64));
    let all = exam.mark_all(&class, |marks| {
        bar.inc(1);
        bar.set_message(format!("marked {}", report::name(marks)));
    })?;
    drop(bar);

    outputs.write(&all, &exam)?;
    if json {
        all.iter()
            .try_for_each(|marks| output::json(&marks.to_json()))?;
    } else {
        report::print_table(&all)?;
        let reports = counted(all.len() as u64, "report");
        say!(
            "\nWrote {} and {reports} beside it.",
            shown(outputs.gradebook())
        )?;
    }

    if !class.others().is_empty() {
        note!(
            "These files have no row: {}",
            harmless(&class.others().join(", "))
        );
    }
    Ok(if interrupt::stop().is_requested() {
        Exit::Interrupted
    } else {
        Exit::Done
    })
}
