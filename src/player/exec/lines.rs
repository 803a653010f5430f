//! The `exec:` protocol, a line for a line: read strictly to find a bot's slips, or leniently to mark it.

use std::time::Duration;

use super::fault::{FaultKind, MAX_ANSWER_BYTES, Symptom, is_word_for_nothing, question};
use super::process::{GRACE, Process};
use crate::game::{Cell, State};

/// How long to listen for a further line after a bad one.
const AFTERTHOUGHT: Duration = Duration::from_millis(50);

/// So many answers in a row that are free cells if counted from 0 are hardly chance.
const TELLING_ANSWERS: usize = 8;

/// The most that a leniently read program may print before one answer.
const MAX_CHATTER_BYTES: usize = 16 << 20;

/// A program that prints other numbers too has given its answer once it is quiet for this long.
const QUIET: Duration = Duration::from_millis(3);

pub(super) fn ask_strictly(process: &mut Process, state: &State) -> Result<Cell, Symptom> {
    process.send(&question(state));
    let line = process.read_line().map_err(|it| explain(it, process))?;

    if let Some(symptom) = hosts_symptom(&line).filter(|_| process.is_host) {
        return Err(symptom);
    }
    let cell = free_cell(state, &line);
    let surplus = process.unread(cell.map_or(AFTERTHOUGHT, |_| Duration::ZERO));

    match cell {
        Ok(cell) if surplus.is_empty() => Ok(cell),
        _ if surplus.len() > MAX_ANSWER_BYTES / 2 => Err((FaultKind::Flood, line)),
        Err(kind @ (FaultKind::Noise | FaultKind::Forbidden(..))) => Err((kind, line)),
        Err(kind) if surplus.is_empty() => match counts_from_zero(process, state, &line) {
            true => Err((FaultKind::CountsFromZero, line)),
            false => Err((kind, line)),
        },
        _ => Err((FaultKind::ExtraLines, format!("{line}\n{surplus}"))),
    }
}

fn explain(symptom: Symptom, process: &mut Process) -> Symptom {
    match symptom {
        (FaultKind::TimedOut, partial) if !partial.is_empty() => (FaultKind::NoLineEnd, partial),
        (FaultKind::TimedOut, _) => {
            // An answer that sat in a buffer comes out when the program finishes.
            process.close_input();

            match process.unread(GRACE) {
                late if late.is_empty() => (FaultKind::TimedOut, late),
                late => (FaultKind::NotFlushed, late),
            }
        }
        symptom => symptom,
    }
}

/// One bad answer says little. So play on, and see if all answers are legal counted from 0.
fn counts_from_zero(process: &mut Process, state: &State, first: &str) -> bool {
    let (mut game, mut answer) = (state.clone(), first.to_owned());
    process.allow(process.limits.clone());

    while let Some(next) = after_cell_from_zero(&game, &answer) {
        game = next;
        if game.is_over() {
            return true;
        }

        process.send(&question(&game));
        match process.read_line() {
            Ok(line) => answer = line,
            Err(_) => {
                let answers = game.moves().len() - state.moves().len();
                return first == "0" || answer == "0" || answers >= TELLING_ANSWERS;
            }
        }
    }
    false
}

/// What a lenient reader has learnt of a program.
#[derive(Default)]
pub(super) struct Lenient {
    pub(super) chatter: Option<String>,
    /// Whether some answer is no free cell if it is counted from 0.
    counts_from_one: bool,
    prints_other_numbers: bool,
}

impl Lenient {
    pub(super) fn ask(&mut self, process: &mut Process, state: &State) -> Result<Cell, Symptom> {
        let is_host = process.is_host;
        let is_answer = |line: &String| {
            free_cell(state, line) != Err(FaultKind::Noise)
                || is_word_for_nothing(line)
                || is_host && hosts_symptom(line).is_some()
        };

        for stale in process.take_waiting_lines(Duration::ZERO) {
            self.prints_other_numbers |= is_answer(&stale);
            self.chatter.get_or_insert(stale);
        }
        process.send(&question(state));
        let mut bytes = 0;

        let mut answer = loop {
            let line = process.read_line()?;
            bytes += line.len() + 1;

            if is_answer(&line) {
                break line;
            } else if bytes > MAX_CHATTER_BYTES {
                return Err((FaultKind::Flood, line));
            }
            self.chatter.get_or_insert(line);
        };

        while self.prints_other_numbers
            && process.deadline.check().is_ok()
            && let lines = process.take_waiting_lines(QUIET)
            && !lines.is_empty()
        {
            answer = lines.into_iter().rfind(is_answer).unwrap_or(answer);
        }
        if self.chatter.is_none() {
            self.chatter = process.stderr().lines().last().map(String::from);
        }

        if let Some(symptom) = hosts_symptom(&answer) {
            return Err(symptom);
        }
        self.counts_from_one |= after_cell_from_zero(state, &answer).is_none();

        free_cell(state, &answer).map_err(|kind| match self.counts_from_one {
            true => (kind, answer),
            false => (FaultKind::CountsFromZero, answer),
        })
    }
}

fn free_cell(state: &State, answer: &str) -> Result<Cell, FaultKind> {
    match state.board().parse_cell(answer) {
        Ok(cell) if state.mark_at(cell).is_some() => Err(FaultKind::TakenCell),
        Ok(cell) => (state.foul(cell)).map_or(Ok(cell), |it| Err(FaultKind::Forbidden(cell, it))),
        Err(_) if answer.parse::<i64>().is_ok() => Err(FaultKind::OffBoard),
        Err(_) => Err(FaultKind::Noise),
    }
}

fn after_cell_from_zero(state: &State, answer: &str) -> Option<State> {
    let index: u16 = answer.parse().ok()?;
    state.after(state.board().cell(usize::from(index) + 1)?)
}

/// Reads a host's line such as `!raised`, a tab, the symptom, a tab and the cause.
fn hosts_symptom(line: &str) -> Option<Symptom> {
    let (word, text) = line.split_once('\t')?;

    let kind = match word {
        "!raised" => FaultKind::Raised,
        "!returned" => FaultKind::Returned,
        "!printed" => FaultKind::Noise,
        _ => return None,
    };
    Some((kind, text.to_owned()))
}
