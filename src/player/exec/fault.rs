//! The report on a program that broke its protocol.

use std::fmt;
use std::process::ExitStatus;
use std::time::Duration;

use crate::game::text::{harmless, shortened};
use crate::game::{Cell, Forfeit, Foul, Position, State};
use crate::player::PlayerError;

pub(super) const MAX_ANSWER_BYTES: usize = 4096;

/// What a program sees on a free cell that renju forbids to it.
const FORBIDDEN: &str = "!";

const QUOTED_CHARACTERS: usize = 60;
const STDERR_LINES: usize = 6;
const STDERR_LINE_CHARACTERS: usize = 160;

/// How a program failed to give a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
    /// It named a cell that renju forbids.
    Forbidden(Cell, Foul),
    /// It gave a number that no cell has.
    OffBoard,
    /// A Python function could not be loaded, or raised an exception.
    Raised,
    /// A Python function returned something that is no free cell.
    Returned,
    /// It gave an answer that the Gomocup protocol does not allow there.
    BrokeProtocol,
}

impl FaultKind {
    pub(crate) fn is_late(self) -> bool {
        matches!(self, Self::TimedOut | Self::NotFlushed | Self::NoLineEnd)
    }

    /// Whether the program did answer, and so is ready for the next question.
    pub(super) fn is_an_answer(self) -> bool {
        !(self.is_late() || matches!(self, Self::Ended | Self::Flood))
    }
}

/// What went wrong, and the output that shows it.
pub(super) type Symptom = (FaultKind, String);

/// A program's failure to give a move. It prints as a short report with the likely cause.
#[derive(Clone, Debug, thiserror::Error)]
pub struct Fault {
    /// What went wrong.
    pub kind: FaultKind,
    /// What the program was asked about.
    pub position: State,
    output: String,
    move_time: Duration,
    pub(super) status: Option<ExitStatus>,
    pub(super) stderr: String,
}

impl Fault {
    pub(super) fn new((kind, output): Symptom, position: &State, move_time: Duration) -> Self {
        Self {
            kind,
            position: position.clone(),
            output,
            move_time,
            status: None,
            stderr: String::new(),
        }
    }

    /// The fault in an outside program's error, if it is one.
    pub fn of(error: &PlayerError) -> Option<&Self> {
        error.failure()
    }

    pub(crate) fn summary(&self) -> String {
        let last_words = (self.stderr.lines().last()).filter(|_| self.crashed());

        harmless(&match (last_words, self.explain()) {
            (Some(line), (symptom, _)) => {
                let line = shortened(line, STDERR_LINE_CHARACTERS);
                format!("it {symptom}, saying {line:?}")
            }
            (None, (symptom, cause)) if cause.is_empty() => format!("it {symptom}"),
            (None, (symptom, cause)) => format!("it {symptom}; likely cause: {cause}"),
        })
    }

    pub(crate) fn forfeit(&self) -> Forfeit {
        match self.kind {
            FaultKind::Forbidden(cell, foul) => Forfeit::Forbidden(cell, foul),
            kind if kind.is_late() => Forfeit::OnTime(self.summary()),
            _ => Forfeit::ByFault(self.summary()),
        }
    }

    /// What the program did, and the likely cause.
    fn explain(&self) -> (String, String) {
        let (output, last) = (quoted(&self.output), self.position.board().cells().len());
        let within = format!("within {} s", self.move_time.as_millis() as f64 / 1000.0);
        let quits = "it does not loop, or quits here; it must answer until its input ends";

        let (symptom, cause): (&str, &str) = match self.kind {
            FaultKind::Ended => match self.status {
                Some(status) if self.crashed() => (
                    &format!("crashed ({status})"),
                    "an error in the program or its command",
                ),
                Some(_) => ("exited without an answer", quits),
                None => ("was killed, or closed its output, without an answer", quits),
            },
            FaultKind::TimedOut => (
                &format!("gave no answer {within}"),
                "it hangs, waits for more input, does not flush, or needs more time",
            ),
            FaultKind::NotFlushed => (
                &format!("gave no answer {within}, then {output} once its input ended"),
                "it does not flush each answer (Python: print(cell, flush=True)), \
                 reads all its input first, or is just too slow",
            ),
            FaultKind::NoLineEnd => (
                &format!("printed {output}, but no new line {within}"),
                "a prompt, or an answer without a new line after it",
            ),
            FaultKind::Flood => (
                &format!("flooded its output, starting with {output}"),
                &format!(
                    "it prints in a loop; an answer is one line of at most {MAX_ANSWER_BYTES} bytes"
                ),
            ),
            FaultKind::Noise => (
                &format!("printed {output}, which is not a cell"),
                &cause_of_noise(self.output.trim(), last),
            ),
            FaultKind::ExtraLines => (
                &format!("printed more than one line: {output}"),
                &cause_of_noise("", last),
            ),
            FaultKind::CountsFromZero => (
                &format!("answered {output}, which is not a free cell"),
                &format!("it counts cells from 0; they go from 1 to {last}, so add 1"),
            ),
            FaultKind::TakenCell => (
                &format!("answered {output}, an occupied cell"),
                &format!(
                    "it does not check that the cell is free, or misreads the line; free here: {}",
                    free_cells(&self.position)
                ),
            ),
            FaultKind::Forbidden(_, foul) => (
                &format!("answered {output}, which is forbidden: it makes {foul}"),
                &format!("it takes a cell that is shown as {FORBIDDEN} for a free one"),
            ),
            FaultKind::OffBoard => (
                &format!("answered {output}, which is not a free cell"),
                &format!("it numbers cells in another way; they go from 1 to {last}, row by row"),
            ),
            // These come in words already, with a tab before the cause.
            FaultKind::Raised | FaultKind::Returned | FaultKind::BrokeProtocol => {
                self.output.split_once('\t').unwrap_or((&self.output, ""))
            }
        };
        (symptom.into(), cause.into())
    }

    pub(super) fn crashed(&self) -> bool {
        self.status.is_some_and(|status| !status.success())
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (symptom, cause) = self.explain();
        let subject = match self.kind {
            FaultKind::Raised | FaultKind::Returned => "function",
            _ => "program",
        };

        writeln!(formatter, "the {subject} {symptom}")?;
        write!(formatter, "  position:      {}", question(&self.position))?;
        if !cause.is_empty() {
            write!(formatter, "\n  likely cause:  {cause}")?;
        }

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

fn cause_of_noise(output: &str, last: usize) -> String {
    let words = output.split([' ', ',', '(', ')', '[', ']']);
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();

    if words.len() == 2 && words.iter().all(|word| word.parse::<u8>().is_ok()) {
        format!("it answers with a row and a column; print one number from 1 to {last}, row by row")
    } else if is_word_for_nothing(output) {
        "it found no move here, and printed what its function returned".into()
    } else if output.parse::<f64>().is_ok() {
        format!("it prints a decimal; print a whole number from 1 to {last}")
    } else if output.parse::<Position>().is_ok() {
        format!("it answers with a board; print only the cell, from 1 to {last}")
    } else {
        format!(
            "a prompt or debugging text; print only a cell from 1 to {last}, and send the rest to \
             standard error"
        )
    }
}

/// A forbidden cell has a sign of its own, so a bot that looks for dots needs to know no renju.
pub(super) fn question(state: &State) -> String {
    let mut line = format!("{state} {}", state.to_move().letter());

    for (cell, _) in state.forbidden() {
        let place = cell.index() + state.board().row_and_column(cell).0;
        line.replace_range(place..=place, FORBIDDEN);
    }
    line
}

/// Another program's text, short and with its control characters spelt out.
pub(crate) fn quoted(text: &str) -> String {
    format!("{:?}", shortened(text, QUOTED_CHARACTERS))
}

pub(super) fn is_word_for_nothing(text: &str) -> bool {
    ["None", "null", "nil", "undefined"].contains(&text)
}

fn free_cells(state: &State) -> String {
    let numbers: Vec<String> = state.legal_moves().map(|it| it.to_string()).collect();
    shortened(&numbers.join(" "), QUOTED_CHARACTERS)
}
