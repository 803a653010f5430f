//! Asks a program for moves, and works out what went wrong when it gives none.

use std::time::Duration;

use super::fault::{Fault, FaultKind, Symptom, cell_from_zero, hosts_symptom, question};
use super::launch::{Launch, StartError};
use super::process::{GRACE, MAX_ANSWER_BYTES, Process, Silence};
use super::settings::{Settings, TIME_TO_LOAD};
use crate::game::{Cell, Position};
use crate::limits::{Deadline, Undecided};
use crate::player::PlayerError;

/// How long to listen for a further line after a bad one.
const AFTERTHOUGHT: Duration = Duration::from_millis(50);

#[derive(Debug)]
pub(super) struct Dialogue {
    process: Process,
    settings: Settings,
    is_host: bool,
    /// What its next move may take on top of the usual time.
    time_to_load: Duration,
    fault: Option<Fault>,
}

impl Dialogue {
    pub(super) fn start(launch: &Launch, settings: &Settings) -> Result<Self, StartError> {
        Ok(Self {
            process: Process::start(launch, settings.shows_stderr)?,
            settings: settings.clone(),
            is_host: launch.is_host,
            time_to_load: TIME_TO_LOAD * u32::from(launch.is_host),
            fault: None,
        })
    }

    pub(super) fn ask(&mut self, position: &Position) -> Result<Cell, PlayerError> {
        let limits = (self.settings).limits_for(position, std::mem::take(&mut self.time_to_load));

        let fault = match self.fault.take() {
            Some(fault) => fault,
            None => match self.exchange(position, &limits.start()) {
                Ok(cell) => return Ok(cell),
                Err(symptom) => {
                    Fault::new(symptom, position, limits.time()).ending(&mut self.process)
                }
            },
        };
        self.fault = Some(fault.clone());

        // A program that was ended by an interruption is not to blame.
        if limits.stop().is_requested() {
            return Err(Undecided::Stopped.into());
        }
        Err(PlayerError::Failed(Box::new(fault)))
    }

    fn exchange(&mut self, position: &Position, deadline: &Deadline) -> Result<Cell, Symptom> {
        let line = match self.request(position, deadline) {
            Ok(line) => line,
            Err(silence) => return Err(self.explain_silence(silence)),
        };

        if let Some(symptom) = hosts_symptom(&line).filter(|_| self.is_host) {
            return Err(symptom);
        }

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
        let deadline = self.settings.limits.start();
        let mut position = *position;
        let mut answer = answer.to_owned();

        loop {
            let cell = cell_from_zero(&position, &answer);
            match cell.map(|cell| position.play(cell)) {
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
}
