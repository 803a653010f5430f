//! The report on a program that broke the protocol.

use std::fmt;
use std::process::ExitStatus;
use std::time::Duration;

use super::process::{MAX_ANSWER_BYTES, Process};
use crate::game::text::{harmless, shortened};
use crate::game::{Cell, Position};

const QUOTED_CHARACTERS: usize = 60;
const STDERR_LINES: usize = 6;
const STDERR_LINE_CHARACTERS: usize = 160;

/// How a program failed to give a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FaultKind {
    /// It exited, crashed or closed its output.
    Ended,
    /// It printed nothing within the time for a move.
    TimedOut,
    /// Its answer came only once its input was closed.
    NotFlushed,
    /// It printed something, and did not end the line.
    NoLineEnd,
    /// It printed far more than an answer.
    Flood,
    /// It printed a line that is no cell.
    Noise,
    /// It printed more than one line for a position.
    ExtraLines,
    /// Its answers are legal only if cells are counted from 0.
    CountsFromZero,
    /// It named a cell that holds a mark.
    TakenCell,
    /// It gave a number that no cell has.
    OffBoard,
    /// A Python function could not be loaded, or raised an exception.
    Raised,
    /// A Python function returned something that is no free cell.
    Returned,
}

/// What went wrong, and the output that shows it.
pub(super) type Symptom = (FaultKind, String);

/// A program's failure to give a move. It prints as a short report with the likely cause.
///
/// It reaches the caller inside [`PlayerError::Failed`](crate::player::PlayerError::Failed).
#[derive(Clone, Debug, thiserror::Error)]
pub struct Fault {
    kind: FaultKind,
    position: Position,
    output: String,
    move_time: Duration,
    status: Option<ExitStatus>,
    stderr: String,
}

impl Fault {
    pub(super) fn new((kind, output): Symptom, position: &Position, move_time: Duration) -> Self {
        Self {
            kind,
            position: *position,
            output,
            move_time,
            status: None,
            stderr: String::new(),
        }
    }

    /// Ends the program, and adds how it went and its last words.
    pub(super) fn ending(self, process: &mut Process) -> Self {
        let status = process.end();
        process.await_last_words();

        Self {
            status: status.filter(is_own_doing),
            stderr: process.stderr(),
            ..self
        }
    }

    /// Whether the program has just come to its end, with no error.
    pub(super) fn is_plain_exit(&self) -> bool {
        self.kind == FaultKind::Ended && !self.crashed()
    }

    /// What went wrong.
    pub fn kind(&self) -> FaultKind {
        self.kind
    }

    /// The position that the program was asked about.
    pub fn position(&self) -> Position {
        self.position
    }

    /// What happened and why, on one line.
    pub(crate) fn summary(&self) -> String {
        let last_words = (self.stderr.lines().last()).filter(|_| self.crashed());
        let cause = match last_words {
            Some(line) => format!(", saying {:?}", shortened(line, STDERR_LINE_CHARACTERS)),
            None => format!("; likely cause: {}", self.likely_cause()),
        };
        harmless(&format!("it {}{cause}", self.symptom()))
    }

    fn symptom(&self) -> String {
        let output = format!("{:?}", shortened(&self.output, QUOTED_CHARACTERS));
        let seconds = self.move_time.as_millis() as f64 / 1000.0;

        match self.kind {
            FaultKind::Ended => match self.status {
                Some(status) if self.crashed() => format!("crashed ({status})"),
                Some(_) => "exited without an answer".into(),
                None => "was killed, or closed its output, without an answer".into(),
            },
            FaultKind::TimedOut => format!("gave no answer within {seconds} s"),
            FaultKind::NotFlushed => {
                format!("gave no answer within {seconds} s, then {output} once its input ended")
            }
            FaultKind::NoLineEnd => format!("printed {output}, but no new line within {seconds} s"),
            FaultKind::Flood => format!("flooded its output, starting with {output}"),
            FaultKind::Noise => format!("printed {output}, which is not a cell"),
            FaultKind::ExtraLines => format!("printed more than one line: {output}"),
            FaultKind::TakenCell => format!("answered {output}, an occupied cell"),
            FaultKind::CountsFromZero | FaultKind::OffBoard => {
                format!("answered {output}, which is not a free cell")
            }
            FaultKind::Raised | FaultKind::Returned => self.explanation().0.into(),
        }
    }

    fn likely_cause(&self) -> String {
        let last = self.position.board().cells().len();

        match self.kind {
            FaultKind::Ended if self.crashed() => "an error in the program or its command".into(),
            FaultKind::Ended => {
                "it does not loop, or quits here; it must answer until its input ends".into()
            }
            FaultKind::TimedOut => {
                "it hangs, waits for more input, does not flush, or needs more time".into()
            }
            FaultKind::NotFlushed => "it does not flush each answer (Python: print(cell, \
                flush=True)), reads all its input first, or is just too slow"
                .into(),
            FaultKind::NoLineEnd => "a prompt, or an answer without a new line after it".into(),
            FaultKind::Flood => format!(
                "it prints in a loop; an answer is one line of at most {MAX_ANSWER_BYTES} bytes"
            ),
            FaultKind::Noise if is_pair_of_numbers(&self.output) => format!(
                "it answers with a row and a column; print one number from 1 to {last}, row by row"
            ),
            FaultKind::Noise if is_word_for_nothing(&self.output) => {
                "it found no move here, and printed what its function returned".into()
            }
            FaultKind::Noise if self.output.trim().parse::<f64>().is_ok() => {
                format!("it prints a decimal; print a whole number from 1 to {last}")
            }
            FaultKind::Noise if self.output.trim().parse::<Position>().is_ok() => {
                format!("it answers with a board; print only the cell, from 1 to {last}")
            }
            FaultKind::Noise | FaultKind::ExtraLines => format!(
                "a prompt or debugging text; print only a cell from 1 to {last}, and send the \
                 rest to standard error"
            ),
            FaultKind::CountsFromZero => {
                format!("it counts cells from 0; they go from 1 to {last}, so add 1")
            }
            FaultKind::TakenCell => format!(
                "it does not check that the cell is free, or misreads the line; free here: {}",
                self.position.legal_moves()
            ),
            FaultKind::OffBoard => {
                format!("it numbers cells in another way; they go from 1 to {last}, row by row")
            }
            FaultKind::Raised | FaultKind::Returned => self.explanation().1.into(),
        }
    }

    /// The symptom and the cause, as a host has worded them.
    fn explanation(&self) -> (&str, &str) {
        self.output.split_once('\t').unwrap_or((&self.output, ""))
    }

    fn crashed(&self) -> bool {
        self.status.is_some_and(|status| !status.success())
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let subject = match self.kind {
            FaultKind::Raised | FaultKind::Returned => "function",
            _ => "program",
        };

        writeln!(formatter, "the {subject} {}", self.symptom())?;
        writeln!(formatter, "  position:      {}", question(&self.position))?;
        write!(formatter, "  likely cause:  {}", self.likely_cause())?;

        let lines: Vec<&str> = self.stderr.lines().collect();
        if !lines.is_empty() {
            write!(formatter, "\n  its standard error ended with:")?;
        }

        for line in &lines[lines.len().saturating_sub(STDERR_LINES)..] {
            let line = shortened(line, STDERR_LINE_CHARACTERS).replace(char::is_control, " ");
            write!(formatter, "\n    {line}")?;
        }
        Ok(())
    }
}

/// The line that asks about `position`.
pub(super) fn question(position: &Position) -> String {
    format!("{position} {}", position.to_move().letter())
}

/// Reads a host's line such as `!raised`, a tab, the symptom, a tab and the cause.
pub(super) fn hosts_symptom(line: &str) -> Option<Symptom> {
    let (word, text) = line.split_once('\t')?;

    let kind = match word {
        "!raised" => FaultKind::Raised,
        "!returned" => FaultKind::Returned,
        "!printed" => FaultKind::Noise,
        _ => return None,
    };
    Some((kind, text.to_owned()))
}

/// The same line as one sentence.
pub(crate) fn hosts_complaint(line: &str) -> Option<String> {
    hosts_symptom(line).map(|(_, text)| format!("it {}", text.replace('\t', "; likely cause: ")))
}

/// The free cell that an answer means if it counts from 0.
pub(super) fn cell_from_zero(position: &Position, answer: &str) -> Option<Cell> {
    let cell = position
        .board()
        .cell(usize::from(answer.parse::<u8>().ok()?) + 1);
    cell.filter(|&cell| position.legal_moves().contains(cell))
}

/// Whether a status is the program's own, and not the mark of our ending it.
fn is_own_doing(status: &ExitStatus) -> bool {
    #[cfg(unix)]
    return std::os::unix::process::ExitStatusExt::signal(status)
        != Some(rustix::process::Signal::KILL.as_raw());

    #[cfg(not(unix))]
    return status.code().is_some();
}

pub(super) fn is_word_for_nothing(text: &str) -> bool {
    ["None", "null", "nil", "undefined"].contains(&text.trim())
}

/// Such as `1 2` or `(1, 2)`.
fn is_pair_of_numbers(text: &str) -> bool {
    let words = text
        .split([' ', ',', '(', ')', '[', ']'])
        .filter(|word| !word.is_empty());

    words.clone().count() == 2 && words.into_iter().all(|word| word.parse::<u8>().is_ok())
}
