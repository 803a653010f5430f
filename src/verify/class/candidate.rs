//! A submission as a player, which keeps a list of its failures.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use crate::game::{self, Board, Cell, Cells, Distinct, Position};
use crate::limits::Undecided;
use crate::player::exec::{Fault, FaultKind, Launch, Program, Protocol, Settings};
use crate::player::{Player, PlayerError};

/// A bot first gets so many positions from past the opening, to see whether it runs at all.
const TRIALS: usize = 24;

/// A bot that has never given a move is given up after so many crashes, or so many timeouts.
const MAX_CRASHES: u32 = 48;
const MAX_TIMEOUTS: u32 = 3;

pub(super) struct Candidate {
    settings: Settings,
    state: Mutex<State>,
}

struct State {
    program: Program,
    moves: u64,
    crashes: u32,
    timeouts: u32,
    failures: FxHashMap<Position, Fault>,
}

impl Candidate {
    /// Starts the bot, and tries it on positions for which `is_asked` holds.
    pub(super) fn try_out(
        launch: Launch,
        settings: &Settings,
        board: Board,
        is_asked: impl Fn(&Position) -> bool,
    ) -> Result<Self, PlayerError> {
        let at_first = Settings {
            is_patient: false,
            ..settings.clone()
        };
        let program = Program::launch(launch, Protocol::Lenient(Default::default()), at_first);

        let candidate = Self {
            settings: settings.clone(),
            state: Mutex::new(State {
                program: program.map_err(|refusal| PlayerError::Failed(refusal.into()))?,
                moves: 0,
                crashes: 0,
                timeouts: 0,
                failures: FxHashMap::default(),
            }),
        };

        let positions: Vec<Position> = game::all_positions(board, Distinct::Classes)
            .filter(|it| !it.is_over() && is_asked(it) && it.fewest_marks_first().0 >= 2)
            .collect();

        for position in positions
            .iter()
            .rev()
            .step_by(positions.len().div_ceil(TRIALS).max(1))
        {
            // The last timeout is left for the empty board.
            if candidate.state().timeouts + 1 < MAX_TIMEOUTS {
                candidate.ask(position)?;
            }
        }

        candidate.state().failures.clear();
        Ok(candidate)
    }

    /// How many legal moves it has made.
    pub(super) fn moves(&self) -> u64 {
        self.state().moves
    }

    pub(super) fn has_passed_its_trials(&self) -> bool {
        self.moves() * 2 > TRIALS as u64
    }

    pub(super) fn is_given_up(&self) -> bool {
        let state = self.state();
        state.moves == 0 && (state.crashes >= MAX_CRASHES || state.timeouts >= MAX_TIMEOUTS)
    }

    /// Its failures, and a line of its debugging output.
    pub(super) fn into_notes(self) -> (Vec<Fault>, Option<String>) {
        let mut state = self.state();
        let chatter = state.program.chatter().map(String::from);

        (
            state.failures.drain().map(|(_, fault)| fault).collect(),
            chatter,
        )
    }

    /// Gives no cell where the bot has failed.
    fn ask(&self, position: &Position) -> Result<Option<Cell>, PlayerError> {
        let mut state = self.state();

        match state.program.ask(&(*position).into()) {
            Ok(cell) => {
                // Only a bot that is known to work is waited for in the opening.
                state.program.settings.is_patient = self.settings.is_patient;
                state.moves += 1;
                Ok(Some(cell))
            }
            Err(error) => {
                let fault = Fault::of(&error).cloned().ok_or(error)?;
                state.timeouts += u32::from(fault.kind == FaultKind::TimedOut);
                state.crashes +=
                    u32::from(matches!(fault.kind, FaultKind::Ended | FaultKind::Flood));
                state.failures.insert(*position, fault);
                Ok(None)
            }
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Player for Candidate {
    fn choices(&self, position: &Position) -> Result<Cells, PlayerError> {
        if self.is_given_up() {
            return Err(Undecided::Time.into());
        }
        self.ask(position)?
            .map(Cells::from)
            .ok_or(PlayerError::NoMove)
    }
}
