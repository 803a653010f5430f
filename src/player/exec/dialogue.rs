//! Asks a program for moves, and works out what went wrong when it gives none.

use std::process::ExitStatus;
use std::time::Duration;

use super::fault::{Fault, FaultKind, question};
use super::process::{GRACE, MAX_ANSWER_BYTES, Process, Silence};
use crate::game::{Board, Cell, Position};
use crate::limits::{Deadline, Limits, Undecided};
use crate::player::PlayerError;

/// How long to listen for a further line after a bad one.
const AFTERTHOUGHT: Duration = Duration::from_millis(50);

#[derive(Debug)]
pub(super) struct Dialogue {
    process: Process,
    limits: Limits,
    fault: Option<Fault>,
}

/// What went wrong, and the output that shows it.
type Symptom = (FaultKind, String);

impl Dialogue {
    pub(super) fn new(process: Process, limits: Limits) -> Self {
        Self {
            process,
            limits,
            fault: None,
        }
    }

    pub(super) fn ask(&mut self, position: &Position) -> Result<Cell, PlayerError> {
        let fault = match self.fault.take() {
            Some(fault) => fault,
            None => match self.exchange(position) {
                Ok(cell) => return Ok(cell),
                Err(symptom) => self.give_up(position, symptom),
            },
        };
        self.fault = Some(fault.clone());

        // A program that was ended by an interruption is not to blame.
        if self.limits.start().check() == Err(Undecided::Stopped) {
            return Err(Undecided::Stopped.into());
        }
        Err(PlayerError::Failed(Box::new(fault)))
    }

    fn exchange(&mut self, position: &Position) -> Result<Cell, Symptom> {
        let line = match self.request(position, &self.limits.start()) {
            Ok(line) => line,
            Err(silence) => return Err(self.explain_silence(silence)),
        };

        let cell = position.board().parse_cell(&line).ok();
        let legal = cell.filter(|&cell| position.legal_moves().contains(cell));
        let patience = legal.map_or(AFTERTHOUGHT, |_| Duration::ZERO);
        let surplus = self.process.unread(patience);
        let is_number = line.parse::<i64>().is_ok();

        let kind = match legal {
            Some(cell) if surplus.is_empty() => return Ok(cell),
            _ if surplus.len() > MAX_ANSWER_BYTES / 2 => FaultKind::Flood,
            _ if cell.is_none() && !is_number => FaultKind::Noise,
            _ if !surplus.is_empty() => {
                return Err((FaultKind::ExtraLines, format!("{line}\n{surplus}")));
            }
            _ if is_number && self.counts_from_zero(position, &line) => FaultKind::CountsFromZero,
            _ if cell.is_some() => FaultKind::TakenCell,
            _ => FaultKind::OffBoard,
        };
        Err((kind, line))
    }

    fn request(&mut self, position: &Position, deadline: &Deadline) -> Result<String, Silence> {
        self.process.send(&format!("{}\n", question(position)));
        self.process.read_line(deadline)
    }

    fn explain_silence(&mut self, silence: Silence) -> Symptom {
        let partial = self.process.unread(Duration::ZERO);

        let kind = match silence {
            Silence::Flood => FaultKind::Flood,
            Silence::Closed => {
                self.process.await_last_words();
                FaultKind::Ended
            }
            Silence::Late if !partial.is_empty() => FaultKind::NoLineEnd,
            Silence::Late => {
                // An answer that sat in a buffer comes out when the program finishes.
                self.process.close_input();
                let late = self.process.unread(GRACE);

                if !late.is_empty() {
                    return (FaultKind::NotFlushed, late);
                }
                return (FaultKind::TimedOut, late);
            }
        };
        (kind, partial)
    }

    /// One bad answer says little. So play on, and see if all answers are legal counted from 0.
    fn counts_from_zero(&mut self, position: &Position, answer: &str) -> bool {
        let deadline = self.limits.start();
        let mut position = *position;
        let mut answer = answer.to_owned();

        loop {
            let cell = cell_from_zero(position.board(), &answer);
            match cell.and_then(|cell| position.try_play(cell).ok()) {
                None => return false,
                Some(next) if next.is_over() => return true,
                Some(next) => position = next,
            }

            match self.request(&position, &deadline) {
                Ok(line) => answer = line,
                Err(_) => return answer == "0",
            }
        }
    }

    fn give_up(&mut self, position: &Position, (kind, output): Symptom) -> Fault {
        let status = self.process.end();
        self.process.await_last_words();

        Fault {
            kind,
            position: *position,
            output,
            move_time: self.limits.time(),
            status: status.filter(is_own_doing),
            stderr: self.process.stderr(),
        }
    }
}

fn cell_from_zero(board: Board, answer: &str) -> Option<Cell> {
    board.cell(usize::from(answer.parse::<u8>().ok()?) + 1)
}

/// Whether a status is the program's own, and not the mark of our ending it.
fn is_own_doing(status: &ExitStatus) -> bool {
    #[cfg(unix)]
    return std::os::unix::process::ExitStatusExt::signal(status)
        != Some(rustix::process::Signal::KILL.as_raw());

    #[cfg(not(unix))]
    return status.code().is_some();
}
