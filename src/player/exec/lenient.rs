//! Asks a program for moves with more patience: other output is passed over, and after a crash or
//! a timeout the program is started again.

use std::time::{Duration, Instant};

use super::fault::{
    Fault, FaultKind, Symptom, cell_from_zero, hosts_symptom, is_word_for_nothing, question,
};
use super::launch::{Launch, StartError};
use super::process::{Process, Silence};
use super::settings::{Settings, TIME_TO_LOAD};
use crate::game::{Cell, Position};
use crate::limits::Deadline;

/// The most that a program may print before one answer.
const MAX_CHATTER_BYTES: usize = 16 << 20;

/// A program that prints other numbers too has given its answer once it is quiet for this long.
const QUIET: Duration = Duration::from_millis(3);

#[derive(Debug)]
pub(crate) struct Lenient {
    launch: Launch,
    settings: Settings,
    process: Option<Process>,
    /// What a move may take besides if the program must start again, once the first start has shown it.
    time_to_load: Option<Duration>,
    /// Whether every answer so far is a free cell if it counts from 0.
    may_count_from_zero: bool,
    prints_other_numbers: bool,
    chatter: Option<String>,
}

impl Lenient {
    pub(crate) fn new(launch: Launch, settings: Settings) -> Self {
        Self {
            launch,
            settings,
            process: None,
            time_to_load: None,
            may_count_from_zero: true,
            prints_other_numbers: false,
            chatter: None,
        }
    }

    /// A line that it printed besides its answers, if there was any.
    pub(crate) fn chatter(&self) -> Option<&str> {
        self.chatter.as_deref()
    }

    pub(crate) fn set_settings(&mut self, settings: Settings) {
        self.settings = settings;
    }

    /// The outer error says that the program cannot be started.
    pub(crate) fn ask(&mut self, position: &Position) -> Result<Result<Cell, Fault>, StartError> {
        let has_answered = self.process.is_some();

        match self.ask_once(position)? {
            // A program that gives one answer and leaves has done no wrong here.
            Err(fault) if has_answered && fault.is_plain_exit() => self.ask_once(position),
            answer => Ok(answer),
        }
    }

    fn ask_once(&mut self, position: &Position) -> Result<Result<Cell, Fault>, StartError> {
        let started = Instant::now();
        let (mut process, extra) = match self.process.take() {
            Some(process) => (process, Duration::ZERO),
            None => (
                Process::start(&self.launch, false)?,
                self.time_to_load.unwrap_or(TIME_TO_LOAD),
            ),
        };

        let limits = self.settings.limits_for(position, extra);
        let answer = self.listen(&mut process, position, &limits.start());
        let fault = |symptom| Fault::new(symptom, position, limits.time());

        // Only the first start gets the full time, or every timeout would take that long.
        self.time_to_load.get_or_insert(match answer {
            Err((FaultKind::TimedOut, _)) => Duration::ZERO,
            _ => started.elapsed() * 2,
        });

        Ok(match answer {
            Ok(line) => {
                if self.chatter.is_none() {
                    self.chatter = process.stderr().lines().last().map(String::from);
                }
                self.process = Some(process);
                self.judge(line, position).map_err(fault)
            }
            Err(symptom) => Err(fault(symptom).ending(&mut process)),
        })
    }

    /// The line that is meant as the answer.
    fn listen(
        &mut self,
        process: &mut Process,
        position: &Position,
        deadline: &Deadline,
    ) -> Result<String, Symptom> {
        for stale in process.take_waiting_lines(Duration::ZERO) {
            self.prints_other_numbers |= self.is_answer(&stale, position);
            self.chatter.get_or_insert(stale);
        }
        process.send(&format!("{}\n", question(position)));
        let mut bytes = 0;

        loop {
            let line = process.read_line(deadline).map_err(|silence| {
                let kind = match silence {
                    Silence::Late => FaultKind::TimedOut,
                    Silence::Flood => FaultKind::Flood,
                    Silence::Closed => {
                        process.await_last_words();
                        FaultKind::Ended
                    }
                };
                (kind, process.unread(Duration::ZERO))
            })?;

            if self.is_answer(&line, position) {
                return Ok(self.last_answer(line, process, position, deadline));
            }

            bytes += line.len() + 1;
            if bytes > MAX_CHATTER_BYTES {
                return Err((FaultKind::Flood, line));
            }
            self.chatter.get_or_insert(line);
        }
    }

    fn last_answer(
        &self,
        mut answer: String,
        process: &mut Process,
        position: &Position,
        deadline: &Deadline,
    ) -> String {
        while self.prints_other_numbers && deadline.check().is_ok() {
            let lines = process.take_waiting_lines(QUIET);
            if lines.is_empty() {
                break;
            }
            answer = (lines.into_iter().rfind(|it| self.is_answer(it, position))).unwrap_or(answer);
        }
        answer
    }

    fn is_answer(&self, line: &str, position: &Position) -> bool {
        position.board().parse_cell(line).is_ok()
            || line.parse::<i64>().is_ok()
            || is_word_for_nothing(line)
            || self.launch.is_host && hosts_symptom(line).is_some()
    }

    fn judge(&mut self, line: String, position: &Position) -> Result<Cell, Symptom> {
        if let Some(symptom) = hosts_symptom(&line) {
            return Err(symptom);
        }
        let is_number = line.parse::<i64>().is_ok();
        self.may_count_from_zero &= cell_from_zero(position, &line).is_some();

        let kind = match position.board().parse_cell(&line) {
            Ok(cell) if position.legal_moves().contains(cell) => return Ok(cell),
            _ if self.may_count_from_zero => FaultKind::CountsFromZero,
            Ok(_) => FaultKind::TakenCell,
            Err(_) if is_number => FaultKind::OffBoard,
            Err(_) => FaultKind::Noise,
        };
        Err((kind, line))
    }
}
