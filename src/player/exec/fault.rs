//! The report on a program that broke the protocol.

use std::fmt;
use std::process::ExitStatus;
use std::time::Duration;

use super::process::MAX_ANSWER_BYTES;
use crate::game::Position;
use crate::text::shortened;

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
}

/// A program's failure to give a move. It prints as a short report with the likely cause.
///
/// It reaches the caller inside [`PlayerError::Failed`](crate::player::PlayerError::Failed).
#[derive(Clone, Debug, thiserror::Error)]
pub struct Fault {
    pub(super) kind: FaultKind,
    pub(super) position: Position,
    pub(super) output: String,
    pub(super) move_time: Duration,
    pub(super) status: Option<ExitStatus>,
    pub(super) stderr: String,
}

impl Fault {
    /// What went wrong.
    pub fn kind(&self) -> FaultKind {
        self.kind
    }

    /// The position that the program was asked about.
    pub fn position(&self) -> Position {
        self.position
    }

    fn symptom(&self) -> String {
        let output = format!("{:?}", shortened(&self.output, QUOTED_CHARACTERS));
        let seconds = self.move_time.as_secs_f64();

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
        }
    }

    fn crashed(&self) -> bool {
        self.status.is_some_and(|status| !status.success())
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(formatter, "the program {}", self.symptom())?;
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

fn is_word_for_nothing(text: &str) -> bool {
    ["None", "null", "nil", "undefined"].contains(&text.trim())
}

/// Such as `1 2` or `(1, 2)`.
fn is_pair_of_numbers(text: &str) -> bool {
    let words = text
        .split([' ', ',', '(', ')', '[', ']'])
        .filter(|word| !word.is_empty());

    words.clone().count() == 2 && words.into_iter().all(|word| word.parse::<u8>().is_ok())
}
