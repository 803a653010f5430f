//! A program as an agent: when it is started, how long it is waited for, and what a fault does to it.

use std::time::{Duration, Instant};

use super::fault::{Fault, FaultKind, Symptom};
use super::gomocup::{self, Client};
use super::launch::{Launch, StartError};
use super::lines::{self, Lenient};
use super::process::Process;
use crate::game::{Cell, State, Variant};
use crate::limits::Limits;
use crate::player::{Agent, PlayerError, usual_moves};

/// A plain minimax in Python, with no cache, takes up to half of this on the empty 3×3 board.
const TIME_FOR_THE_EMPTY_BOARD: Duration = Duration::from_secs(60);

/// Each mark makes its search at least so many times shorter.
const SHRINKING: u32 = 6;

/// Enough to import a large library, or to answer `START`.
const TIME_TO_LOAD: Duration = Duration::from_secs(10);

/// How long a bot may take to load before a game, on top of the time for a move.
const TIME_TO_WARM_UP: Duration = Duration::from_secs(3);

/// How a [`Program`] is run.
#[derive(Default)]
pub(crate) struct Settings {
    /// What to call the program if it cannot start a game.
    pub(crate) name: String,
    pub(crate) protocol: Protocol,
    /// Their time is allowed for each move, and their switch ends a wait early.
    pub(crate) limits: Limits,
    /// How much later than the time for a move an answer may be.
    pub(crate) grace: Duration,
    /// Otherwise the end of what it writes there is kept for the report of a [`Fault`].
    pub(crate) shows_stderr: bool,
    /// Whether the first moves on a small board get the time that a plain minimax needs.
    pub(crate) is_patient: bool,
    /// Whether it is started again after a fault. Otherwise every further question gets that fault.
    pub(crate) restarts: bool,
}

impl Settings {
    fn time_for(&self, state: &State) -> Duration {
        let time = self.limits.time().saturating_add(self.grace);

        if self.is_patient && state.board().small().is_some() {
            let marks = state.moves().len() as u32;
            time.max(TIME_FOR_THE_EMPTY_BOARD / SHRINKING.saturating_pow(marks))
        } else {
            time
        }
    }
}

/// How a program is spoken to.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Protocol {
    /// A line for a line, and anything else is a fault.
    #[default]
    Strict,
    /// The same, but other output is passed over, and a bad move leaves the program running.
    Lenient,
    Gomocup,
}

/// A program that answers positions.
///
/// Dropping it ends the program and, on Unix, the processes that the program started.
pub(crate) struct Program {
    settings: Settings,
    launch: Launch,
    /// What each protocol has learnt of it so far.
    reader: Lenient,
    client: Client,
    process: Option<Process>,
    /// Whether the running process has been heard from.
    is_warm: bool,
    /// How long the first start took, once that is known.
    time_to_load: Option<Duration>,
    last_fault: Option<Fault>,
}

impl Program {
    pub(crate) fn start(launch: Launch, settings: Settings) -> Result<Self, StartError> {
        Ok(Self {
            process: Some(Process::start(&launch, settings.shows_stderr)?),
            settings,
            launch,
            reader: Lenient::default(),
            client: Client::default(),
            is_warm: false,
            time_to_load: None,
            last_fault: None,
        })
    }

    /// A line that a leniently read program printed besides its answers, if there was any.
    pub(crate) fn chatter(&self) -> Option<&str> {
        self.reader.chatter.as_deref()
    }

    fn speaks(&self, protocol: Protocol) -> bool {
        self.settings.protocol == protocol
    }

    fn ask_within(&mut self, state: &State, extra: Duration) -> Result<Cell, PlayerError> {
        let (started, is_host) = (Instant::now(), self.launch.is_host);
        let loading = match self.time_to_load {
            _ if self.is_warm || !(is_host || self.speaks(Protocol::Lenient)) => Duration::ZERO,
            Some(time) => (2 * time).min(TIME_TO_LOAD),
            None => TIME_TO_LOAD,
        };
        let time = (self.settings.time_for(state)).saturating_add(loading.max(extra));

        let answer = self.talk(state, time, |it, process| match it.settings.protocol {
            Protocol::Strict => lines::ask_strictly(process, state),
            Protocol::Lenient => it.reader.ask(process, state),
            Protocol::Gomocup => it.client.ask(process, state),
        });

        // Only the first start gets the full time, or every timeout would take that long.
        let fault = answer.as_ref().err().and_then(Fault::of);
        self.time_to_load.get_or_insert(match fault {
            Some(fault) if fault.kind == FaultKind::TimedOut => Duration::ZERO,
            _ => started.elapsed(),
        });
        answer
    }

    fn start_game(&mut self, board: Variant) -> Result<(), PlayerError> {
        let move_time = self.settings.limits.time();
        let started = self.talk(&State::start(board), TIME_TO_LOAD, |it, process| {
            it.client.start(process, board, move_time)
        });

        started.map_err(|error| match Fault::of(&error) {
            Some(fault) => {
                let (name, command) = (&self.settings.name, gomocup::start(board));
                let why = format!("after {command}, {}", fault.summary());
                PlayerError::Failed(format!("{name} cannot start a game: {why}").into())
            }
            None => error,
        })
    }

    /// One exchange about `state`. It starts the program if need be, and ends it at a fault.
    fn talk<T>(
        &mut self,
        state: &State,
        time: Duration,
        exchange: impl FnOnce(&mut Self, &mut Process) -> Result<T, Symptom>,
    ) -> Result<T, PlayerError> {
        let mut process = match (self.process.take(), &self.last_fault) {
            (Some(process), _) => process,
            (None, Some(fault)) if !self.settings.restarts => return Err(self.blame(fault.clone())),
            (None, _) => Process::start(&self.launch, self.settings.shows_stderr)
                .map_err(|refusal| self.blame(refusal))?,
        };

        process.allow(self.settings.limits.clone().with_time(time));
        let answer = exchange(self, &mut process);
        let mut answer = answer.map_err(|symptom| Fault::new(symptom, state, time));

        self.is_warm = match &mut answer {
            Err(fault) if !(self.speaks(Protocol::Lenient) && fault.kind.is_an_answer()) => {
                process.end_at(fault);
                self.last_fault = Some(fault.clone());
                false
            }
            _ => true,
        };
        self.process = self.is_warm.then_some(process);
        answer.map_err(|fault| self.blame(fault))
    }

    /// A program that was ended by an interruption is not to blame.
    fn blame(&self, fault: impl std::error::Error + Send + Sync + 'static) -> PlayerError {
        match self.settings.limits.stop().check() {
            Ok(()) => PlayerError::Failed(Box::new(fault)),
            Err(stopped) => stopped.into(),
        }
    }
}

impl Agent for Program {
    /// A failure is a [`Fault`], or a [`StartError`] if the program cannot start again.
    fn pick(&mut self, state: &State, _seed: u64) -> Result<Cell, PlayerError> {
        if state.is_over() {
            return Err(PlayerError::NoMove);
        }
        if self.speaks(Protocol::Gomocup) && !self.client.can_follow(state) {
            self.start_game(state.board())?;
        }

        // A bot that gives one answer and leaves has done no wrong in a lenient reader's eyes.
        let may_have_left = self.is_warm && self.speaks(Protocol::Lenient);
        let is_plain_exit = |fault: &Fault| fault.kind == FaultKind::Ended && !fault.crashed();

        match self.ask_within(state, Duration::ZERO) {
            Err(error) if may_have_left && Fault::of(&error).is_some_and(is_plain_exit) => {
                self.ask_within(state, Duration::ZERO)
            }
            answer => answer,
        }
    }

    fn swap2(&mut self, state: &State, seed: u64) -> Result<Vec<Cell>, PlayerError> {
        if !self.speaks(Protocol::Gomocup) {
            return usual_moves(self, state, seed);
        } else if !self.client.can_follow(state) {
            self.start_game(state.board())?;
        }

        let time = self.settings.time_for(state);
        self.talk(state, time, |it, process| {
            it.client.ask_swap2(process, state)
        })
    }

    fn new_game(&mut self, board: Variant) -> Result<(), PlayerError> {
        match (self.settings.protocol, self.is_warm) {
            // A brain that has played may have left since, or may not take a second START.
            (Protocol::Gomocup, true) => self.start_game(board).or_else(|_| self.start_game(board)),
            (Protocol::Gomocup, false) => self.start_game(board),

            // A bot has no START, so a fresh one gets a question off the clock, which does not count.
            (_, false) if self.settings.restarts => {
                let _ = self.ask_within(&State::start(board), TIME_TO_WARM_UP);
                Ok(())
            }
            _ => Ok(()),
        }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // Some brains spin for ever if their input closes without this.
        if let (Protocol::Gomocup, Some(process)) = (self.settings.protocol, &mut self.process) {
            self.client.send(process, "END");
        }
    }
}
