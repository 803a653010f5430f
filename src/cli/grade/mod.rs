//! `dooz grade`: mark a class's bots.

mod report;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::args::{BoardArgs, LimitArgs, parse_mark, parse_seconds};
use super::files::checked;
use super::forms::FormArgs;
use super::output::{self, counted, harmless, note, say, shown};
use super::{Exit, interrupt};
use crate::formats::store::Output;
use crate::game::Mark;
use crate::limits::Limits;
use crate::verify::class::{Class, Exam, Marks, Obstacle};

const GRADEBOOK: &str = "gradebook.csv";

/// With its number and its ending, a report's name stays within what file systems take.
const MAX_STEM_BYTES: usize = 200;

const EXAMPLES: &str = "\
Examples:
  dooz grade class --out marks                    Python functions in any form, and exec: programs
  dooz grade submissions.zip --out marks          a download from Canvas or Moodle
  dooz grade class --out marks --helper game.py   a file of yours that the bots import
  dooz grade class --out marks --py-cs50          only CS50's minimax(board) counts

Each bot runs in a scratch copy of its own files, but with your rights: this is no sandbox.
The exit code is 2 if this machine has failed a bot, as by lacking a package.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("rule", |arg| arg.hide(true)))]
#[command(mut_arg("size", |arg| arg.help("The board's size, up to 12 cells [default: 3x3]")))]
#[command(mut_arg("time_limit", |arg| arg.help("The time for each bot, after which its marks are partial [default: 300]")))]
#[command(mut_arg("memory", |arg| arg.help("The memory for each bot, on Linux [default: 1024]")))]
pub(super) struct Args {
    /// A folder or a zip, with a file, a zip or a subfolder for each student
    folder: PathBuf,

    /// The folder for gradebook.csv and the reports
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,

    /// A file of yours, or a folder of them, that each bot gets beside it. It may be repeated
    #[arg(long, value_name = "PATH")]
    helper: Vec<PathBuf>,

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
    let exam = Exam {
        board: args.board.board()?,
        side: args.side,
        form: args.form.form(),
        limits: (args.limits).limits_or(Limits::default().with_time(Exam::USUAL_TIME)),
        move_time: args.move_time,
    };

    interrupt::catch();
    let function = exam.form.function.as_deref().unwrap_or("best_move");
    let class = Class::find(&args.folder, &args.out, &args.helper, function)
        .with_context(|| format!("cannot mark {}", args.folder.display()))?;
    let mut files = Files::check(&args.out, &class, args.force)?;

    let bar = output::progress_bar(Some(class.submissions.len() as u64));
    let mut places: Vec<Option<Marks>> = class.submissions.iter().map(|_| None).collect();
    let (mut printed, mut trouble) = (0, None);

    // If a result cannot be saved, the marking goes on, and the marks are still printed.
    exam.mark_all(&class, |place, marks| {
        bar.inc(1);
        bar.set_message(format!("marked {}", report::name(&marks.bot)));
        trouble = trouble.take().or(files.add(place, &marks).err());
        places[place] = Some(marks);

        while let Some(Some(marks)) = places.get(printed).filter(|_| json) {
            let line = bar.suspend(|| output::json(marks));
            trouble = trouble.take().or(line.err().map(Into::into));
            printed += 1;
        }
    })?;
    drop(bar);

    // The rows were added as they came. This puts them in the order of the names.
    let all: Vec<Marks> = places.into_iter().flatten().collect();
    if files.written > 0 {
        let rows = Marks::csv_header() + &String::from_iter(all.iter().map(Marks::to_csv));
        trouble = trouble.or(files.gradebook.write(rows.as_bytes()).err().map(Into::into));
    }
    if !json {
        report::print_table(&all)?;
    }
    trouble.map_or(Ok(()), Err)?;

    if !json && files.written > 0 {
        let (gradebook, reports) = (args.out.join(GRADEBOOK), counted(files.written, "report"));
        say!("\nWrote {} and {reports} beside it.", shown(&gradebook))?;
    }
    let mut outputs = std::iter::once(&files.gradebook).chain(&files.reports);
    if let Some(folder) = outputs.find_map(|it| it.earlier.as_deref()?.parent()) {
        let folder = shown(folder);
        note!("The files that were replaced are kept in {folder}.");
    }
    conclude(&class, &all)
}

/// Tells the teacher what to do about the bots that lack marks.
fn conclude(class: &Class, all: &[Marks]) -> Result<Exit> {
    if !class.others.is_empty() {
        let names = harmless(&class.others.join(", "));
        note!("These files have no row: {names}");
    }
    if interrupt::stop().is_requested() {
        return Ok(Exit::Interrupted);
    }

    if all.iter().any(|it| it.partial && it.obstacle.is_none()) {
        note!("Some marks are partial; allow more with --time-limit SECONDS.");
    }
    let mut obstacles = all.iter().filter_map(|it| it.obstacle.as_ref());
    if obstacles.clone().any(|it| matches!(it, Obstacle::Work(_))) {
        note!(
            "If a bot without marks is a Python function, the --py flags can say how to call it."
        );
    }

    if let Some(first) = obstacles.find(|it| matches!(it, Obstacle::Machine(_))) {
        bail!(
            "this machine could not mark every bot: {first}. Install what is missing, free some disk, \
             hand out your files with --helper PATH, or allow more with --memory MB, and mark again"
        );
    }
    Ok(Exit::Done)
}

/// The gradebook, and a report for each student.
struct Files {
    gradebook: Output,
    reports: Vec<Output>,
    written: u64,
}

impl Files {
    fn check(folder: &Path, class: &Class, force: bool) -> Result<Self> {
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot make the folder {}", folder.display()))?;

        let mut taken = HashSet::new();
        let reports = class.submissions.iter().map(|it| {
            let path = folder.join(free_name(&it.student, &mut taken));
            checked(&path, force, |it| it.starts_with(report::START.as_bytes()))
        });

        Ok(Self {
            reports: reports.collect::<Result<_, _>>()?,
            gradebook: checked(&folder.join(GRADEBOOK), force, |start| {
                start.starts_with(b"bot,unbeatable,")
            })?,
            written: 0,
        })
    }

    /// A bot that was interrupted replaces nothing.
    fn add(&mut self, place: usize, marks: &Marks) -> Result<()> {
        if matches!(marks.obstacle, Some(Obstacle::Interrupted)) {
            return Ok(());
        }

        let header = (self.written == 0).then(Marks::csv_header);
        self.gradebook
            .append((header.unwrap_or_default() + &marks.to_csv()).as_bytes())?;
        self.written += 1;
        Ok(self.reports[place].write(report::text(marks)?.as_bytes())?)
    }
}

/// The name of a student's report. It differs from the others even where case does not count.
fn free_name(student: &str, taken: &mut HashSet<String>) -> String {
    let is_unsafe = |it: char| it.is_control() || r#"/\:*?"<>|"#.contains(it);
    let stem = student.replace(is_unsafe, "_");
    let stem = &stem[..stem.floor_char_boundary(MAX_STEM_BYTES)];

    let mut names = (1..).map(|number| match number {
        1 => format!("{stem}.txt"),
        _ => format!("{stem}-{number}.txt"),
    });
    (names.find(|name| taken.insert(name.to_lowercase()))).unwrap_or_default()
}
