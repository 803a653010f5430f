//! `dooz solve`: the proved value of a position or a board, and the check of a proof.

mod watch;

use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::args::{BoardArgs, LimitArgs, parse_mark};
use super::board_view::{BoardView, labels};
use super::files::OutputFile;
use super::output::{self, BAD, GOOD, STRONG, counted, note, say};
use super::{Exit, input};
use crate::analysis::{self, Solution};
use crate::formats::store::{self, Journal};
use crate::formats::{self, Reader};
use crate::game::{MAX_SIDE, Mark, Outcome, State, parse_size};
use crate::gomoku::{CheckError, Notes, Progress, Proof};
use crate::limits::Limits;
use crate::solve::Value;
use watch::Watch;

const EXAMPLES: &str = "\
Examples:
  dooz solve --size 5x5 -k 4                  an empty board
  dooz solve x.../.o../..../.... -k 3         a position
  dooz solve --size 8x8 -k 5 --time-limit 5   past the limit it is undecided: exit code 3
  dooz solve h8a1i8o1i9h7 --size 15x15        a forced win or loss in five in a row
  dooz solve puzzle.sgf --proof win.txt       the last position of a record, and its proof
  dooz solve 'x: h8 i8 j8 o: g8' --to-move x  a list of stones
  dooz solve puzzle.sgf --by fours            only a win by fours (VCF); exit code 3 if there is none
  dooz solve --check win.txt                  exit code 1 if the proof does not hold";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The position, such as xo./.x./..., with --size its moves, a list of stones, or a record's file; - is standard input [default: the empty board]
    #[arg(allow_hyphen_values = true)]
    position: Option<String>,

    /// The side to move, where the marks leave it open
    #[arg(long, value_name = "x|o", value_parser = parse_mark)]
    to_move: Option<Mark>,

    #[command(flatten)]
    board: BoardArgs,

    /// Look only for this kind of win, for the side to move
    #[arg(long, value_name = "KIND")]
    by: Option<By>,

    /// Write the proof of a win or a loss in five in a row; until then FILE.notes keeps the work
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,

    /// Replace that file even if it is no proof
    #[arg(long, requires = "proof")]
    force: bool,

    /// Check a proof by the rules alone
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["position", "to_move", "size", "k", "rule", "by", "proof"])]
    check: Option<PathBuf>,

    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum By {
    /// Each move is a four (VCF)
    Fours,
}

pub(super) fn run(args: &Args, json: bool) -> Result<Exit> {
    if let Some(path) = &args.check {
        return check(path, &args.limits.limits(), json);
    }

    let state = read_state(args)?;
    let board = state.board();
    let file = args.proof.as_deref().map(|path| {
        Solution::check_provable(&state)?;
        OutputFile::check(path, args.force, Proof::is_start)
    });
    let file = file.transpose()?;

    let (journal, notes) = match file.as_ref().filter(|it| !store::is_device(it.path())) {
        Some(file) => Journal::open(file.path(), board).map(|(it, notes)| (Some(it), notes))?,
        None => (None, Notes::new(board)),
    };
    let (limits, watch) = (args.limits.limits(), Watch::new(&state, journal));
    let hear = |progress: Progress| watch.hear(progress);

    let solution = match args.by {
        Some(By::Fours) => analysis::solve_by_fours(&state, limits)?,
        None => analysis::solve_aloud(&state, limits, file.is_some(), &notes, &hear),
    };
    let journal = watch.end()?;

    // The file comes first, so that it is there even if nobody reads the answer.
    let saved = (file.as_ref().zip(solution.proof.as_ref())).map(|(file, proof)| save(proof, file));
    match journal.filter(|it| it.path.exists()) {
        Some(journal) if matches!(saved, Some(Ok(_))) => journal.remove(),
        Some(journal) => {
            let name = output::shown(&journal.path);
            note!("What is proved so far is kept in {name}. The same command goes on from there.");
        }
        None => {}
    }
    let is_decided = solution.value.is_some() || state.is_over();

    if json {
        output::json(&solution)?;
    } else if is_decided {
        print(&state, &solution)?;
    }

    let effort = format!("{board}, after {}", counted(solution.nodes, "node"));
    if let Some(reason) = solution.limit {
        return Err(reason).context(effort);
    }
    if solution.wins_by_fours == Some(false) {
        let mover = state.to_move();
        note!("{effort}: {mover} has no win by fours. Leave out --by to look for any other.");
        return Ok(Exit::Undecided);
    } else if !is_decided {
        let advice = match solution.has_exact_value() {
            true => "; a draw has no proof, so leave out --proof for the exact value",
            false => ", and no moves are left to try",
        };
        note!("{effort}: undecided. No forced win or loss was found{advice}.");
        return Ok(Exit::Undecided);
    }

    if let Some(saved) = saved {
        note!("{}", saved?);
    }
    Ok(Exit::Done)
}

fn read_state(args: &Args) -> Result<State> {
    let Some(text) = &args.position else {
        let board = args.board.variant()?;
        let marks = vec![None; board.cells().len()];
        return Ok(State::from_marks(board, &marks, args.to_move)?);
    };

    let is_size = text.contains('x')
        && !text.starts_with('0')
        && parse_size(text).is_ok_and(|(rows, columns)| rows.max(columns) <= MAX_SIDE);
    ensure!(
        !is_size,
        "{text} is a size, not a position: write --size {text}"
    );

    let (path, mut start) = (Path::new(text), Vec::new());
    if path.is_file() {
        input::open(path)?.take(64).read_to_end(&mut start)?;
    }
    ensure!(
        !Proof::is_start(&start),
        "{text} is a proof: write --check {text}"
    );

    let mut reader = Reader::from(args.board.choice());
    reader.to_move = args.to_move;
    input::state(text, &reader)
}

/// Returns what to tell the user.
fn save(proof: &Proof, file: &OutputFile) -> Result<String> {
    let (text, name) = (proof.to_string(), output::shown(file.path()));
    ensure!(
        text.len() as u64 <= Proof::MAX_BYTES,
        "cannot write {name}: a proof takes at most {} MB; prove a later position of the main line",
        Proof::MAX_BYTES >> 20
    );

    file.write(text.as_bytes())?;
    let steps = counted(proof.steps() as u64, "step");
    Ok(format!("Wrote a proof of {steps} to {name}."))
}

fn print(state: &State, solution: &Solution) -> Result<()> {
    let (board, mover) = (state.board(), state.to_move());
    let line = solution.line.as_deref().unwrap_or_default();
    let mut view = BoardView::new(state, None, line);

    if line.len() > 1 {
        let moves = labels(board, line.iter().copied());
        view.line = line.into();
        say!("{view}\n\nThe main line, in which {mover} has the odd numbers: {moves}")?;
    } else {
        say!("{view}\n")?;
    }
    if let Some((cell, foul)) = solution.forbidden_block() {
        let name = board.cell_name(cell);
        say!("X may not block at {name}, which would make {foul}.")?;
    }

    let verdict = match (solution.value.zip(solution.best), state.outcome()) {
        (Some((value, cell)), _) => {
            let merit = match value {
                Value::Win if solution.wins_by_fours.is_some() => "wins by fours",
                Value::Win => "wins",
                Value::Draw => "holds it",
                Value::Loss => "is no worse than any other move",
            };
            let name = board.cell_name(cell);
            format!("a {STRONG}{value}{STRONG:#} for {mover}, who is to move; {name} {merit}")
        }
        (None, Some(Outcome::Win(winner))) => format!("the game is over, and {winner} has won"),
        (None, _) => "the game is over, and drawn".into(),
    };

    let time = output::duration(Duration::from_secs_f64(solution.seconds));
    let nodes = counted(solution.nodes, "node");
    Ok(say!("{board}: {verdict}.\nSearched {nodes} in {time}.")?)
}

fn check(path: &Path, limits: &Limits, json: bool) -> Result<Exit> {
    let name = input::name(path);
    let proof = formats::proof(path).with_context(|| format!("cannot read {name}"))?;
    let (state, value) = (&proof.position, proof.value());

    let spinner = output::progress_bar(None).with_message("checking");
    let started = Instant::now();
    let flaw = match proof.check(limits) {
        Ok(()) => Ok(None),
        Err(CheckError::Fails(flaw)) => Ok(Some(flaw)),
        Err(CheckError::Undecided(reason)) => Err(reason),
    };
    let time = started.elapsed();
    drop(spinner);

    if json {
        output::json(&json!({
            "holds": flaw.as_ref().ok().map(Option::is_none),
            "board": state.board(),
            "position": state,
            "value": value,
            "steps": proof.steps(),
            "flaw": flaw.as_ref().ok(),
            "seconds": time.as_secs_f64(),
        }))?;
    }
    let flaw = flaw.with_context(|| format!("the check of {name}"))?;

    if !json {
        let (board, mover) = (state.board(), state.to_move());
        let steps = counted(proof.steps() as u64, "step");
        let time = output::duration(time);

        say!("{}\n", BoardView::new(state, None, &[]))?;
        say!("The claim: on {board}, a {value} for {mover}, who is to move.")?;
        match &flaw {
            None => say!("The proof {GOOD}holds{GOOD:#}. Checked {steps} in {time}.")?,
            Some(flaw) => say!("The proof {BAD}does not hold{BAD:#}: {flaw}.")?,
        }
    }
    Ok(flaw.map_or(Exit::Done, |_| Exit::NotMet))
}
